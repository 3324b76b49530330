// Bundles the front end into ../assets. With --check, only tells whether what is there matches the source.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

process.chdir(import.meta.dirname);
const ASSETS = "../assets";
const FONTS = {
  "inter.woff2": "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  "mono.woff2": "node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2",
};
const ALLOWED_LICENSES = ["MIT", "ISC", "BSD-3-Clause", "OFL-1.1"];

/** The licence of every package that has a part in the bundle. */
function notices(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean);
  const sections = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    if (!file || !ALLOWED_LICENSES.includes(license)) throw new Error(`${name} has no licence that we may bundle`);
    const text = readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim();
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return ["The usgraph editor includes these packages.\n", ...sections].join(`\n${"-".repeat(80)}\n`);
}

const bundle = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { editor: "src/main.tsx" },
  outdir: ASSETS,
  bundle: true,
  minify: true,
  lineLimit: 400,
  format: "esm",
  target: ["chrome120", "firefox120", "safari17.4"],
  external: ["*.woff2"],
  legalComments: "none",
  banner: { js: "/*! Built from tools/editor/web. The bundled packages' licences are in licenses.txt. */" },
  metafile: true,
  write: false,
});
const files = new Map([
  ...bundle.outputFiles.map((file) => [basename(file.path), file.contents]),
  ...readdirSync("static").map((name) => [name, readFileSync(join("static", name))]),
  ...Object.entries(FONTS).map(([name, path]) => [name, readFileSync(path)]),
  ["licenses.txt", Buffer.from(notices([...Object.keys(bundle.metafile.inputs), ...Object.values(FONTS)]))],
]);

mkdirSync(ASSETS, { recursive: true });
const present = readdirSync(ASSETS);
const stale = [...files].filter(
  ([name, bytes]) => !present.includes(name) || !readFileSync(join(ASSETS, name)).equals(bytes),
);
if (!process.argv.includes("--check")) {
  for (const [name, bytes] of stale) writeFileSync(join(ASSETS, name), bytes);
} else if (stale.length > 0) {
  console.error(`${stale.map(([name]) => name).join(", ")}: out of date. Run \`npm run build\` in tools/editor/web.`);
  process.exit(1);
}
