import { createTheme, type CSSVariablesResolver } from "@mantine/core";

export const FONT = '"Inter Variable", system-ui, sans-serif';
export const INK = "#1c2430";
export const ACCENT = "#0f6b64";

export const theme = createTheme({
  fontFamily: FONT,
  headings: { fontFamily: FONT, fontWeight: "650" },
  black: INK,
  primaryColor: "brand",
  primaryShade: 7,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    ModalHeader: { defaultProps: { role: "none" } }, // it would count as a second banner of the page
    Notification: {
      defaultProps: { closeButtonProps: { "aria-label": "Dismiss" } },
      styles: { description: { color: INK } },
    },
  },
  colors: {
    // prettier-ignore
    brand: ["#ebf7f5", "#d5eeea", "#aadcd5", "#7bc8be", "#4fb2a7", "#2b9a8f", "#178279", ACCENT, "#0b5751", "#08433f"],
  },
});

// Mantine's own greys and reds for these are too pale to read at small sizes.
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { "--mantine-color-dimmed": "#5d6673", "--mantine-color-error": "#c92a2a" },
  dark: {},
});
