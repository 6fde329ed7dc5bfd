// Chromium, and a server of what has been built.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";

import { chromium, type BrowserContextOptions, type Page } from "playwright-core";

import { serve } from "../scripts/serve.js";

const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export type Opener = (test: TestContext, path?: string, options?: BrowserContextOptions) => Promise<Page>;

/** Each page that this opens must throw nothing, and fetch nothing from elsewhere. */
export async function browse(folder: string): Promise<Opener> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((own) => join(own, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "install chromium, or name it in CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const { server, address } = await serve(folder, 0);
  after(async () => {
    await browser.close();
    server.close();
  });
  return async (test, path = "", options = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
    const faults: string[] = [];
    await context.route(
      (url) => !url.href.startsWith(address),
      (route) => {
        faults.push(route.request().url());
        return route.abort();
      },
    );
    // tsx wraps each named function in a call of this, also those that are sent to the page.
    await context.addInitScript("globalThis.__name = (own) => own");
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address + path);
    return page;
  };
}

/** The colour of a canvas at a pixel, as `r,g,b`. */
export function colorAt(page: Page, x: number, y: number): Promise<string> {
  return page
    .locator("canvas")
    .evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => String(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3)),
      [x, y] as const,
    );
}

export async function eventually<T>(read: () => Promise<T>, expected: T): Promise<void> {
  for (let tries = 0; tries < 300; tries++) {
    if (JSON.stringify(await read()) === JSON.stringify(expected)) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.deepEqual(await read(), expected);
}
