// Bundles site_js into the folder given, and prints the npm packages that ended up in it.
import { build } from "esbuild";

const common = {
  bundle: true,
  minify: true,
  metafile: true,
  charset: /** @type {const} */ ("utf8"),
  target: "es2022",
  outdir: process.argv[2],
};

const results = await Promise.all([
  // A classic script, because browsers refuse module scripts on file:// pages.
  build({ ...common, entryPoints: { page: "site_js/main.js" }, format: "iife" }),
  build({
    ...common,
    entryPoints: ["site_js/python/worker.js"],
    format: "esm",
    // Pyodide imports these under Node only.
    external: ["node:*", "ws"],
    // Keeps the worker's whole data: URL out of every stack trace.
    footer: { js: "//# sourceURL=descente-worker.js" },
  }),
]);

const packages = results
  .flatMap(({ metafile }) => Object.values(metafile?.outputs ?? {}))
  .flatMap((output) => Object.keys(output.inputs))
  .flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
console.log(JSON.stringify([...new Set(packages)].sort()));
