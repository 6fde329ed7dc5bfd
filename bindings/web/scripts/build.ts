// Builds the package in `dist` and the playground in `site`. Further arguments go to Cargo, as `--features dictionaries` may.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { build } from "esbuild";

import { REPOSITORY, examples } from "./examples.js";

const TARGET = "wasm32-unknown-unknown";

interface CargoMessage {
  filenames?: string[];
}

/** Returns the module's path. */
function compile(): string {
  const words = ["build", "--locked", "--package", "rimlight-web", "--profile", "web", "--target", TARGET];
  words.push("--config", `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`);
  words.push(...process.argv.slice(2));
  const output = execFileSync("cargo", [...words, "--message-format=json-render-diagnostics"], {
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const made = output
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as CargoMessage).filenames ?? []);
  const module = made.find((path) => path.endsWith("rimlight_web.wasm"));
  if (!module) throw new Error("Cargo has made no module");
  return module;
}

function report(): void {
  const rows = readdirSync("site").map((name) => {
    const bytes = readFileSync(join("site", name));
    return { name, sizes: [bytes, gzipSync(bytes, { level: 9 }), brotliCompressSync(bytes)].map((own) => own.length) };
  });
  const all = [0, 1, 2].map((index) => rows.reduce((sum, row) => sum + (row.sizes[index] ?? 0), 0));
  console.log(["kB".padEnd(16), ...["plain", "gzip", "Brotli"].map((word) => word.padStart(8))].join(""));
  for (const { name, sizes } of [...rows, { name: "all", sizes: all }]) {
    console.log([name.padEnd(16), ...sizes.map((size) => (size / 1000).toFixed(0).padStart(8))].join(""));
  }
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const module = compile();
for (const folder of ["dist", "site"]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  copyFileSync(module, join(folder, "rimlight.wasm"));
}
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.package.json"], { stdio: "inherit" });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(REPOSITORY, name), join("dist", name));

const entryPoints = ["playground/main.ts", "playground/style.css"];
await build({ entryPoints, outdir: "site", bundle: true, minify: true, format: "esm" });
copyFileSync("playground/index.html", "site/index.html");
writeFileSync("site/examples.json", JSON.stringify(examples()));
report();
