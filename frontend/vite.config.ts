import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  base: "/static/app/",
  build: {
    outDir: "../webapp/static/app",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    assetsInlineLimit: 0, // the content security policy admits no inlined fonts
    chunkSizeWarningLimit: 700,
  },
});
