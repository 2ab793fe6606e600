import { lazily } from "../components/lazily";

export const ShareDialog = lazily("ShareDialog", () => import("./ShareDialog"));
