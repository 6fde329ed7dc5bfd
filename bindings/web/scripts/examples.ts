// The playground's examples, which are the repository's own scenes.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { isText, type Example } from "../playground/project.js";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

interface Extras {
  /** Files and folders beside the scene. */
  files?: string[];
  /** A file of JSON that a backend would send as data. */
  data?: string;
  /** A font from a package. */
  font?: string;
  size?: string;
  format?: string;
}

/** The files at or below a path, each by its path from the folder. */
export function filesAt(folder: string, path: string): string[] {
  if (!statSync(join(folder, path)).isDirectory()) return [path];
  return readdirSync(join(folder, path))
    .sort()
    .flatMap((name) => filesAt(folder, path ? `${path}/${name}` : name));
}

function example(
  title: string,
  scene: string,
  { files = [], data, font, size = "", format = "" }: Extras = {},
): Example {
  const [folder, main] = [join(REPOSITORY, dirname(scene)), basename(scene)];
  const read = (path: string, encoding: "utf8" | "base64"): string => readFileSync(join(folder, path), encoding);
  const paths = [main, ...files.flatMap((path) => filesAt(folder, path))];
  // Pictures would crowd the tabs.
  const isEdited = (path: string): boolean => isText(path) && !path.endsWith(".svg");
  const texts = Object.fromEntries(paths.filter(isEdited).map((path) => [path, read(path, "utf8")]));
  const binaries = Object.fromEntries(
    paths.filter((path) => !isEdited(path)).map((path) => [path, read(path, "base64")]),
  );
  if (font) binaries[basename(font)] = readFileSync(new URL(import.meta.resolve(font)), "base64");
  if (data) texts["steps.jsonl"] = `${JSON.stringify({ data: JSON.parse(read(data, "utf8")) })}\n`;
  return { example: main.split(".")[0] ?? main, title, main, texts, binaries, size, format };
}

export function examples(): Example[] {
  return [
    example("Hello World", "bindings/web/playground/start.toml"),
    example("Shadows and strokes", "examples/scenes/shadow-and-stroke.toml"),
    example("Moving letters", "golden/moving-letters.scene.toml"),
    example("Menu board", "examples/scenes/menu-board.toml", { files: ["pictures"], size: "1280x800" }),
    example("Now serving, in JSON", "examples/scenes/now-serving.json"),
    example("Sign-in form", "examples/scenes/sign-in.toml", { size: "800x480" }),
    example("Burger kiosk", "examples/ordering/kiosk.toml", {
      files: ["parts.toml", "locales", "pictures"],
      data: "menu.json",
      font: "@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-500-normal.woff2",
      size: "1280x800",
    }),
    example("E-paper room sign", "examples/room-sign/sign.scene.toml", {
      files: ["themes", "lighthouse.jpg"],
      size: "800x480",
      format: "inks2",
    }),
    example("Charts", "golden/charts.scene.toml"),
    example("Table", "golden/table.scene.toml"),
  ];
}
