import type { SyntheticEvent } from "react";

import { OUTAGE_RETRY_MS } from "../api/client";

const failures = new WeakMap<Element, number>();

/** For `onError`: brings a picture back after an outage. It asks ever less often, since it may have gone for good. */
export function reloadPicture({ currentTarget: picture }: SyntheticEvent<HTMLImageElement>) {
  failures.set(picture, (failures.get(picture) ?? 0) + 1);
  const reload = () => picture.isConnected && picture.setAttribute("src", picture.src);
  setTimeout(reload, OUTAGE_RETRY_MS * failures.get(picture)!);
}
