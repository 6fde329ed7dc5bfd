// The package as `npm pack` ships it: its goldens and its errors, and a View in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";

import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";

import type * as Package from "../js/index.js";
import { REPOSITORY, filesAt } from "../scripts/examples.js";
import { browse, colorAt, eventually } from "./browser.js";

declare const ui: Package.Ui;
declare const view: Package.View;
declare const events: Package.UiEvent[];
declare const painted: number[][];

const folder = mkdtempSync(join(tmpdir(), "rimlight-"));
after(() => rmSync(folder, { recursive: true }));
const archive = execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { encoding: "utf8" }).trim();
execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", folder, join(folder, archive)]);
const installed = join(folder, "node_modules/rimlight/dist");
const { Ui, RimlightError } = (await import(pathToFileURL(join(installed, "index.js")).href)) as typeof Package;
const module = await WebAssembly.compile(readFileSync(join(installed, "rimlight.wasm")));
writeFileSync(
  join(folder, "empty.html"),
  "<!doctype html><body style='margin: 0'><canvas></canvas><button>Next</button>",
);
const open = await browse(folder);

function linesOf(path: string): string[] {
  const lines = readFileSync(path, "utf8").split("\n");
  return lines
    .filter((line) => line.trim() && !line.trim().startsWith("//"))
    .flatMap((line) =>
      line.startsWith('{"include"') ? linesOf(join(dirname(path), JSON.parse(line).include)) : [line],
    );
}

test("each golden has the same bytes in Chromium, as a PNG and after partial repaints", async (t) => {
  const paths = ["golden", "tests/frozen", "examples/room-sign", "examples/scenes"].flatMap((top) =>
    filesAt(REPOSITORY, top),
  );
  const page = await open(t, "empty.html");
  const files = paths.filter((path) => !path.endsWith(".golden.png") && !path.startsWith("golden/harness"));
  const given = files.map((path) => [path, readFileSync(join(REPOSITORY, path), "base64")] as const);
  await page.evaluate(async (files) => {
    const { Ui } = await import("/node_modules/rimlight/dist/index.js" as string);
    Object.assign(globalThis, { ui: await Ui.create() });
    for (const [path, bytes] of files)
      ui.addFile(
        path,
        Uint8Array.from(atob(bytes), (own) => own.charCodeAt(0)),
      );
  }, given);

  const goldens = paths.filter((path) => path.endsWith(".golden.png"));
  const differing = [];
  for (const golden of goldens) {
    const parts = basename(golden).split(".").slice(0, -2);
    const format = /^(mono1|gray4|inks2.*)$/.test(parts.at(-1) ?? "") ? parts.pop() : undefined;
    const scene = paths.find((path) => path.startsWith(`${dirname(golden)}/${parts[0]}.scene.`)) ?? "";
    const steps = parts.length > 1 ? linesOf(join(REPOSITORY, dirname(golden), `${parts.join(".")}.steps.jsonl`)) : [];
    const { png, frame } = await page.evaluate(
      ({ scene, steps, format }) => {
        const draw = (): Uint8ClampedArray => ui.draw(ui.update().width, ui.update().height, { format }).pixels;
        const base64 = (bytes: ArrayLike<number>): string =>
          btoa(Array.from(bytes, (own) => String.fromCharCode(own)).join(""));
        ui.load(scene);
        for (const step of steps) {
          draw();
          if (!ui.update().hasQuit) ui.step(step);
        }
        return { frame: base64(draw()), png: base64(ui.png(format)) };
      },
      { scene, steps, format },
    );
    const expected = PNG.sync.read(readFileSync(join(REPOSITORY, golden))).data;
    const isOpaque = expected.every((byte, index) => index % 4 < 3 || byte === 255);
    const isSame = PNG.sync.read(Buffer.from(png, "base64")).data.equals(expected);
    if (!isSame || (isOpaque && !Buffer.from(frame, "base64").equals(expected))) differing.push(golden);
  }
  assert(goldens.length > 150);
  assert.deepEqual(differing, []);
});

test("bad input names its cause, and changes nothing", async () => {
  const ui = await Ui.create(module);
  ui.loadJson({ children: [{ kind: "label", id: "total", text: "4.20" }] });
  const refusals: [() => unknown, RegExp][] = [
    [() => ui.set("totl", {}), /did you mean `total`/],
    [() => ui.set("total", { text: "1", opacity: NaN }), /`opacity` is NaN/],
    [() => ui.get("total", "txt"), /did you mean `text`/],
    [() => ui.load("missing.toml"), /missing\.toml/],
    [() => ui.loadToml("children = []\0 and more"), /U\+0000/],
    [() => ui.step({ add: "root", node: { kind: "image", source: "/etc/hostname" } }), /no such file/],
    [() => ui.draw(0, 10), /no screen is 0 by 10/],
    [() => ui.draw(20000, 10), /16384/],
    [() => ui.png("grey4"), /gray4/],
    [() => ui.advance("1" as never), /`seconds` must be a number/],
    [() => ui.get(5 as never), /`id` must be a string/],
    [() => ui.loadToml(4e9 as never), /`scene` must be a string/],
    [() => ui.step(undefined as never), /expected an object/],
    [() => ui.pointer("down" as never, "left", 0, 0), /`down` is no action/],
    [() => ui.addFile("a", new Blob(["a"]) as never), /Blob/],
    [() => ui.advance(-1), /`seconds`/],
    [() => ui.pointer("move", "left", NaN, 0), /finite/],
  ];
  for (const [act, words] of refusals) {
    assert.throws(act, (error) => error instanceof RimlightError && words.test(error.message), String(act));
    assert.equal(ui.get("total", "text"), "4.20");
  }
  const place = { file: "<scene>", line: 2, column: 22, reason: /^unknown kind/ };
  assert.throws(() => ui.loadToml("\nchildren = [{ kind = 'lable' }]"), place);
});

test("the deepest scene that is allowed fits the stack", async () => {
  const ui = await Ui.create(module);
  let node: Record<string, unknown> = { kind: "label", text: "deep" };
  for (let depth = 1; depth < 100; depth++) node = { kind: depth % 2 ? "grid" : "row", children: [node] };
  ui.loadJson({ children: [node] });
  assert(ui.draw(80, 30).pixels.some((byte) => byte < 100));
});

test("listeners hear events in order, never inside one another, until they are ended", async () => {
  const ui = await Ui.create(module);
  ui.loadToml(
    "children = [{ kind = 'row', children = [{ kind = 'button', id = 'a' }, { kind = 'button', id = 'b' }] }]",
  );
  const heard: unknown[] = [];
  const end = ui.on("a", "clicked", () => {
    ui.step({ click: "b" });
    heard.push("a is done");
  });
  ui.onEvent((event) => heard.push(event.id));
  ui.step({ click: "a" });
  end();
  ui.step({ click: "a" });
  assert.deepEqual(heard, ["a is done", "a", "b", "a"]);

  ui.onEvent(() => assert.fail("planted"));
  ui.onEvent(() => heard.push("after the fault"));
  assert.throws(() => ui.step({ click: "b" }), /planted/);
  assert.equal(heard.at(-1), "after the fault");
});

const FORM = `
background = "#102030"
children = [
  { kind = "button", id = "buy", text = "Buy", position = [10, 10], size = [80, 30], cursor = "pointer" },
  { kind = "text-field", id = "name", position = [10, 50], size = [120, 30] },
  { kind = "box", id = "lamp", position = [150, 10], size = [20, 20], background = "red" },
  { kind = "scroll-view", id = "view", position = [200, 0], size = [100, 150], children = [{ kind = "box", size = [90, 900] }] },
]`;

async function show(
  t: TestContext,
  options?: BrowserContextOptions,
  style = "width: 300px; height: 150px",
): Promise<Page> {
  const page = await open(t, "empty.html", options);
  await page.locator("canvas").evaluate(
    async (canvas: HTMLCanvasElement, [scene, style]) => {
      const { Ui, View } = await import("/node_modules/rimlight/dist/index.js" as string);
      Object.assign(globalThis, { ui: await Ui.create(), events: [], painted: [] });
      const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
      const put = context.putImageData.bind(context) as (...given: unknown[]) => void;
      context.putImageData = (...given: unknown[]) => (painted.push(given.slice(3) as number[]), put(...given));
      canvas.style.cssText = style;
      ui.loadToml(scene);
      ui.onEvent((event) => events.push(event));
      Object.assign(globalThis, { view: new View(ui, canvas) });
    },
    [FORM, style] as const,
  );
  await eventually(() => colorAt(page, 2, 2), "16,32,48");
  return page;
}

const clicks = (page: Page): Promise<number> =>
  page.evaluate(() => events.filter((own) => own.event === "clicked").length);
const typed = (page: Page): Promise<unknown> => page.evaluate(() => ui.get("name", "text"));

test("a View paints only the damage, and a still scene asks for no frame", async (t) => {
  const page = await show(t);
  await page.evaluate(() => ((painted.length = 0), ui.set("lamp", { background: "lime" })));
  await eventually(() => colorAt(page, 160, 20), "0,255,0");
  assert.deepEqual(await page.evaluate(() => painted), [[150, 10, 20, 20]]);
  const asked = await page.evaluate(async () => {
    let count = 0;
    const ask = requestAnimationFrame;
    await new Promise((resolve) => ask(() => ask(resolve)));
    window.requestAnimationFrame = (callback) => (count++, ask(callback));
    await new Promise((resolve) => setTimeout(resolve, 300));
    return count;
  });
  assert.equal(asked, 0);
});

test("an animation that starts after a rest plays from its start, and the wall clock is the browser's", async (t) => {
  const page = await show(t, { timezoneId: "Asia/Tokyo" });
  await page.waitForTimeout(1200);
  await page.evaluate(
    () => ((painted.length = 0), ui.step({ animate: "lamp", to: { background: "blue" }, duration: 1 })),
  );
  await eventually(() => colorAt(page, 160, 20), "0,0,255");
  assert((await page.evaluate(() => painted.length)) > 1);
  const [shown, expected] = await page.evaluate(() => {
    ui.step({ add: "root", node: { kind: "label", id: "day", bind: { text: "now | date" } } });
    return [ui.get("day", "text"), new Date().toLocaleDateString("en", { dateStyle: "medium" })];
  });
  assert.equal(shown, expected);
});

for (const style of ["width: 300px; height: 150px; border: 7px solid; padding: 5px", ""]) {
  test(`at twice the density it has twice the pixels, and the mouse hits what is under it: ${style || "no style"}`, async (t) => {
    const [page, inset] = [await show(t, { deviceScaleFactor: 2 }, style), style ? 12 : 0];
    assert.deepEqual([await colorAt(page, 300, 20), await colorAt(page, 299, 20)], ["255,0,0", "16,32,48"]);
    await page.mouse.click(inset + 91, inset + 25);
    await page.mouse.click(inset + 88, inset + 25, { button: "right" });
    await page.mouse.click(inset + 88, inset + 25);
    assert.equal(await clicks(page), 1);
    const read = (): Promise<unknown> =>
      page.locator("canvas").evaluate((own: HTMLCanvasElement) => [own.width, own.height, own.style.cursor]);
    await eventually(read, [600, 300, "pointer"]);
    await page.mouse.move(inset + 250, inset + 50);
    await page.mouse.wheel(0, 80);
    await eventually(() => page.evaluate(() => (ui.get("view", "scroll") as number[])[1] !== 0), true);
  });
}

test("it follows the canvas's size, and lets go when it is closed", async (t) => {
  const page = await show(t, {}, "width: 50vw; height: 150px");
  await page.setViewportSize({ width: 1000, height: 600 });
  await eventually(() => page.evaluate(() => ui.update().width), 500);
  await page.evaluate(() => view.close());
  await page.mouse.click(50, 25);
  assert.deepEqual([await clicks(page), await page.locator("input").count()], [0, 0]);
});

test("a finger taps, scrolls, and is cancelled", async (t) => {
  const page = await show(t, { hasTouch: true });
  const devices = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...at: number[]): Promise<unknown> =>
    devices.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.length ? [{ x: at[0] ?? 0, y: at[1] ?? 0 }] : [],
    });
  await touch("touchStart", 50, 25);
  await touch("touchCancel");
  await page.touchscreen.tap(50, 25);
  await eventually(() => clicks(page), 1);
  await touch("touchStart", 250, 120);
  for (const y of [100, 80, 60, 40]) await touch("touchMove", 250, y);
  await eventually(() => page.evaluate(() => ((ui.get("view", "scroll") as number[])[1] ?? 0) >= 60), true);
  await touch("touchEnd");
  await page.touchscreen.tap(50, 65);
  assert.equal(await page.locator("input:focus").getAttribute("inputmode"), "text");
});

test("keys, an input method and the clipboard reach a field", async (t) => {
  const page = await show(t);
  await page.mouse.click(50, 65);
  await page.keyboard.type("Grüße x");
  await page.keyboard.press("Backspace");
  const devices = await page.context().newCDPSession(page);
  await devices.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await devices.send("Input.insertText", { text: "日本" });
  assert.equal(await typed(page), "Grüße 日本");

  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+x");
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), "Grüße 日本");
  await page.evaluate(() => navigator.clipboard.writeText("pasted"));
  await page.keyboard.press("Control+v");
  await eventually(() => typed(page), "pasted");
});

test("what is being composed is kept once when the user clicks", async (t) => {
  const page = await show(t);
  const devices = await page.context().newCDPSession(page);
  for (const [text, x, y] of [
    ["one", 120, 65],
    ["two", 50, 25],
  ] as const) {
    await page.mouse.click(120, 65);
    await devices.send("Input.imeSetComposition", { text, selectionStart: 3, selectionEnd: 3 });
    await page.mouse.click(x, y);
    assert.equal(await page.locator("input").inputValue(), "");
    await page.waitForTimeout(500);
  }
  assert.equal(await typed(page), "onetwo");
});

test("cutting and pasting work on a page that is not secure, and on a canvas that is added late", async (t) => {
  const page = await show(t);
  await page.evaluate(async () => {
    const { View } = await import("/node_modules/rimlight/dist/index.js" as string);
    await navigator.clipboard.writeText("old");
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    view.close();
    const canvas = document.createElement("canvas");
    new View(ui, canvas);
    document.querySelector("canvas")?.replaceWith(canvas);
  });
  await eventually(() => colorAt(page, 2, 2), "16,32,48");
  await page.mouse.click(50, 65);
  await page.keyboard.type("new");
  for (const key of ["a", "x", "v", "v"]) await page.keyboard.press(`Control+${key}`);
  assert.equal(await typed(page), "newnew");
});

test("Tab goes round the scene, and leaves it after Escape", async (t) => {
  const page = await show(t);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await clicks(page), 1);
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator("input:focus").count(), 1);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator("button:focus").count(), 1);
});

test("the manual's page counts clicks", async (t) => {
  const manual = readFileSync(join(REPOSITORY, "docs/browser.md"), "utf8");
  writeFileSync(join(folder, "till.html"), /```html\n([^]*?)```/.exec(manual)?.[1] ?? "");
  const page = await open(t, "till.html");
  await eventually(() => colorAt(page, 2, 2), "32,48,64");
  await page.locator("canvas").click({ position: { x: 160, y: 150 } });
  await eventually(() => page.title(), "2.40");
});
