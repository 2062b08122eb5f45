export default {
  // Relative addresses let the site live under any path.
  base: "./",
  build: { modulePreload: { polyfill: false }, chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
};
