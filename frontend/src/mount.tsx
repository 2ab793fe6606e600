import "@fontsource-variable/inter";
import "@mantine/core/styles.css";
import "./styles.css";

import { MantineProvider } from "@mantine/core";
import { StrictMode, type ReactNode } from "react";
import { createRoot } from "react-dom/client";

import { cssVariables, theme } from "./theme";

const nonce = document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? "";

export function mount(page: ReactNode) {
  // Where the scroll lock of dialogs looks for it.
  Object.assign(globalThis, { __webpack_nonce__: nonce });
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <MantineProvider
        theme={theme}
        cssVariablesResolver={cssVariables}
        forceColorScheme="light"
        getStyleNonce={() => nonce}
      >
        {page}
      </MantineProvider>
    </StrictMode>,
  );
}
