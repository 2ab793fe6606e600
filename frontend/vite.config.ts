import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  // WhiteNoise serves the compressed copy of a file where there is one.
  plugins: [react(), compression({ algorithms: ["gzip"] })],
  base: "/static/app/",
  logLevel: "warn",
  html: { cspNonce: "STYLE_NONCE" }, // the server puts a new one in each page
  build: {
    outDir: "../webapp/static/app",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "share.html"] },
    license: { fileName: "licenses.txt" },
    assetsInlineLimit: 0, // the content security policy admits no inlined fonts
    chunkSizeWarningLimit: 700,
  },
});
