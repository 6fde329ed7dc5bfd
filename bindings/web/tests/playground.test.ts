// The playground in Chromium. With SHOTS naming a folder, it also saves pictures of the page there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { deflateSync } from "node:zlib";

import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";

import { REPOSITORY, examples } from "../scripts/examples.js";
import { browse, colorAt, eventually } from "./browser.js";

const open = await browse("site");

async function start(t: TestContext, link = "", options?: BrowserContextOptions): Promise<Page> {
  const page = await open(t, link, options);
  await page.locator(".cm-content").waitFor();
  return page;
}

async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function shoot(page: Page, name: string): Promise<void> {
  if (!process.env.SHOTS) return;
  await page.waitForTimeout(400);
  await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`), fullPage: true });
}

const textsOf = (page: Page, selector: string): Promise<string[]> => page.locator(selector).allTextContents();
const linkOf = (held: unknown): string => `#${deflateSync(JSON.stringify(held)).toString("base64url")}`;
const projectOf = (scene: string, main = "a.toml"): object => ({
  example: "",
  main,
  texts: { [main]: scene },
  size: "",
  format: "",
});

async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const own = new DataTransfer();
      own.items.add(new File([Uint8Array.from(bytes)], name));
      return own;
    },
    [name, [...bytes]] as const,
  );
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await page.locator("#notice", { hasText: name }).waitFor();
}

test("the screen follows the text, and an error stands at its line while the last scene stays", async (t) => {
  const page = await start(t);
  await shoot(page, "desktop");
  await write(page, 'background = "#123456"');
  await eventually(() => colorAt(page, 5, 5), "18,52,86");
  await write(
    page,
    'background = "red"\nchildren = [\n  { kind = "label", text = "😀", colour = "red" },\n  { kind = "lable" },\n]',
  );
  await eventually(() => textsOf(page, ".cm-lintRange-error"), ["colour", '"lable"']);
  assert.match((await textsOf(page, "#problems li"))[0] ?? "", /^start\.toml:3:33: .*did you mean `color`/);
  assert.equal(await colorAt(page, 5, 5), "18,52,86");
  await page.locator("#problems button").last().click();
  assert.match((await textsOf(page, ".cm-activeLine"))[0] ?? "", /lable/);
  await shoot(page, "errors");
  await page.keyboard.press("Control+z");
  await eventually(() => textsOf(page, "#problems li"), []);
});

test("keys and values are completed from the schema", async (t) => {
  const page = await start(t);
  await write(page, "[[children]]\n");
  for (const [typed, label] of [
    ["kin", "kind"],
    ["lab", "label"],
    ["\noverf", "overflow"],
    ['"ell', "ellipsis"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.locator(".cm-tooltip-autocomplete [aria-selected]", { hasText: label }).waitFor();
    if (label === "overflow") await shoot(page, "completion");
    // The editor takes no choice just after its list has changed.
    await page.waitForTimeout(300);
    await page.keyboard.press("Enter");
  }
  assert.deepEqual(await textsOf(page, ".cm-line"), ["[[children]]", 'kind = "label"', 'overflow = "ellipsis"']);
});

test("each example loads with no error or warning, and draws", async (t) => {
  const page = await start(t);
  for (const { example, main } of examples().reverse()) {
    await page.selectOption("#example", example);
    await eventually(() => textsOf(page, "#files [aria-current=true]"), [main]);
    const hasColors = (canvas: HTMLCanvasElement): boolean =>
      new Set(
        new Uint32Array(
          canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0),
        ),
      ).size > 2;
    await eventually(() => page.locator("canvas").evaluate(hasColors), true);
    await shoot(page, `example-${example}`);
    assert.deepEqual(await textsOf(page, "#problems li, #log .error, #log .warning"), [], example);
  }
});

test("a panel's size and format are shown and saved, with the bytes of the golden", async (t) => {
  const page = await start(t);
  await page.selectOption("#example", "sign");
  await eventually(() => page.locator("canvas").getAttribute("width"), "800");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const golden = PNG.sync.read(readFileSync(join(REPOSITORY, "examples/room-sign/sign.inks2-planes.golden.png")));
  assert.equal(saved.suggestedFilename(), "sign.png");
  assert(PNG.sync.read(readFileSync(await saved.path())).data.equals(golden.data));
  const shown = await page.locator("canvas").evaluate((own: HTMLCanvasElement) => own.toDataURL().split(",")[1] ?? "");
  assert(PNG.sync.read(Buffer.from(shown, "base64")).data.equals(golden.data));

  await write(page, 'background = "red"');
  await page.selectOption("#format", "gray8");
  await page.selectOption("#size", "128x64");
  await eventually(() => page.locator("canvas").getAttribute("width"), "128");
  await eventually(async () => /^([1-9]\d),\1,\1$/.test(await colorAt(page, 5, 5)), true);
});

test("the log has what a click on a shrunken panel fires, and the answer to a step", async (t) => {
  const scene = 'children = [{ kind = "button", id = "far", position = [1720, 880], size = [200, 200] }]';
  const page = await start(t, linkOf({ ...projectOf(scene), size: "1920x1080" }));
  await eventually(() => page.locator("canvas").getAttribute("width"), "1920");
  const box = await page.locator("canvas").boundingBox();
  await page.locator("canvas").click({ position: { x: (box?.width ?? 0) - 20, y: (box?.height ?? 0) - 20 } });
  for (const step of ['{"get": "far", "keys": ["size"]}', '{"get": "near"}']) {
    await page.fill("#step", step);
    await page.press("#step", "Enter");
  }
  const [clicked, got, refused] = await textsOf(page, "#log li");
  assert.deepEqual(
    [clicked, got],
    ['{"event":"clicked","id":"far"}', '{"event":"got","id":"far","keys":{"size":[200,200]}}'],
  );
  assert.match(refused ?? "", /^error: .*`near`/);
});

test("a font, a picture and a scene can be dropped, and a bad file is named", async (t) => {
  const page = await start(t);
  const children =
    '[{ kind = "image", source = "dot.png", size = [40, 40] }, { kind = "label", text = "12", font = "my segments.ttf" }]';
  await drop(page, "mine.toml", Buffer.from(`\ufeffchildren = ${children}\r\n`));
  assert.match((await textsOf(page, "#problems li")).join(), /mine\.toml:1:.*dot\.png/);
  await drop(
    page,
    "dot.png",
    PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([9, 8, 7, 255]) })),
  );
  await drop(page, "my segments.ttf", readFileSync(join(REPOSITORY, "tests/frozen/format-1/fonts/segments.ttf")));
  await eventually(() => colorAt(page, 35, 35), "9,8,7");
  assert.deepEqual(await textsOf(page, "#problems li, #log li"), []);
  await drop(page, "dot.png", Buffer.from("no picture"));
  await eventually(async () => /dot\.png/.test((await textsOf(page, "#problems li")).join()), true);
  await drop(page, "latin.toml", Buffer.from([0x23, 0xe9]));
  assert.match((await textsOf(page, "#notice")).join(), /not UTF-8/);
});

test("a dropped file loses no edit, and only a scene takes the scene's place", async (t) => {
  const page = await start(t);
  await write(page, 'background = "#010203"');
  await drop(page, "start.toml", Buffer.from("include = './part.toml'\nbackground = '#040506'"));
  await drop(page, "part.toml", Buffer.from("components.card = { kind = 'box', children = [] }"));
  await drop(page, "prices.json", Buffer.from('{"tea": 2}'));
  await drop(page, "bad.ttf", Buffer.from("no font"));
  await eventually(() => colorAt(page, 5, 5), "4,5,6");
  assert.deepEqual(await textsOf(page, "#problems li"), []);
  await page.click("#files >> text=prices.json");
  await page.click("#run");
  await page.locator("#problems", { hasText: "`tea`" }).waitFor();
  await page.evaluate(() => history.go(-4));
  await eventually(() => colorAt(page, 5, 5), "1,2,3");
});

test("a link holds the scene and its panel, and Back returns from another example", async (t) => {
  const [page, scene] = [await start(t), 'background = "#123456" # Grüße 😀'];
  await write(page, scene);
  await page.selectOption("#size", "320x240");
  await page.click("#share");
  await page.locator("#notice", { hasText: "copied" }).waitFor();
  const other = await start(t, new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
  await eventually(() => colorAt(other, 319, 239), "18,52,86");
  assert.deepEqual([await textsOf(other, ".cm-line"), await other.inputValue("#size")], [[scene], "320x240"]);

  await page.selectOption("#example", "table");
  await eventually(() => textsOf(page, "#files button"), ["table.scene.toml"]);
  await page.goBack();
  await eventually(() => textsOf(page, ".cm-line"), [scene]);
});

test("text from a scene or a link stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const scene = `children = [{ kind = "button", id = "a", on.clicked = { emit = "a", value = "'${markup}'" }, font = "${markup}" }]`;
  const texts = { [`${markup}.toml`]: scene, "steps.jsonl": `{"click": "a"}\n{"get": "${markup}"}` };
  const page = await start(t, linkOf({ example: markup, main: `${markup}.toml`, texts, size: markup, format: markup }));
  for (const part of ["#files", "#problems", "#log"]) await page.locator(part, { hasText: markup }).waitFor();
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
});

test("a link that cannot be opened says why, and leaves a playground that works", async (t) => {
  const links = [
    ["#not%20base64", "damaged"],
    [linkOf(projectOf("background = 'red'")).slice(0, -9), "cut short"],
    [linkOf({ texts: { a: 1 }, main: "a" }), "no scene"],
    [linkOf(null), "no scene"],
    [linkOf(projectOf(" ".repeat(5 << 20))), "more than 4 MiB"],
  ];
  for (const [link, hasText] of links) {
    const page = await start(t, link);
    await page.locator("#notice", { hasText }).waitFor();
    assert.deepEqual(await textsOf(page, "#files button"), ["start.toml"]);
  }
});

test("at a phone's width nothing sticks out, and a finger works the scene", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
  const page = await start(t, "", { ...phone, colorScheme: "dark" });
  await eventually(() => page.locator("canvas").getAttribute("width"), "1080");
  const box = await page.locator("canvas").boundingBox();
  await page.locator("canvas").tap({ position: { x: 180, y: (box?.height ?? 0) / 2 + 55 } });
  await eventually(() => textsOf(page, "#log li"), ['{"event":"clicked","id":"more"}']);
  await shoot(page, "phone");
  await page.selectOption("#example", "kiosk");
  await eventually(() => page.locator("canvas").getAttribute("width"), "1280");
  await shoot(page, "phone-kiosk");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
