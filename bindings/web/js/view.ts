// Shows a Ui on a canvas: its size and density, its clock, and its frames.

import { Keyboard } from "./keyboard.js";
import { followPointers } from "./pointers.js";
import { hosts, type Ui } from "./ui.js";

export interface ViewOptions {
  /** The screen in pixels, as of a panel. Without it, the screen is the canvas's box in the display's own pixels. */
  size?: [number, number];
  /** Shows what a panel of this format would. */
  format?: string;
  /** Hears what goes wrong in a frame. By default that is reported as an uncaught error. */
  onError?: (error: unknown) => void;
}

/** Of the time that a hidden page has missed, this many seconds are played. */
const MOST_LATE = 1;
const MOST_SECONDS = 1e7;
const MOST_SIDE = 8192;

/** Draws a `Ui`'s damage to a canvas, and gives it the pointer, the keys and the time. A still scene costs nothing. */
export class View {
  readonly #ui: Ui;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #options: ViewOptions;
  readonly #keyboard: Keyboard;
  readonly #ending = new AbortController();
  /** The canvas's box in the display's pixels, and what the scene has been told of that. */
  #box: [number, number] = [0, 0];
  #fitted = "";
  #time = performance.now();
  #deadline = Infinity;
  /** The wall clock less the page's, and the time zone, as the scene has them. */
  #wall = { lead: NaN, zone: NaN };
  #frame = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #isBusy = false;
  /** Whether the canvas lacks the last frame. */
  #isBare = true;

  constructor(ui: Ui, canvas: HTMLCanvasElement, options: ViewOptions = {}) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new TypeError("this canvas has another sort of context already");
    if (hosts.has(ui)) throw new TypeError("this Ui has a View already; close that first");
    [this.#ui, this.#canvas, this.#context, this.#options] = [ui, canvas, context, options];
    const { signal } = this.#ending;
    this.#keyboard = new Keyboard(ui, canvas, signal);
    followPointers(ui, canvas, this.#keyboard, signal);
    this.#followBox(signal);
    const didLoad = (): void => {
      [this.#fitted, this.#time, this.#wall.lead, this.#isBare] = ["", performance.now(), NaN, true];
      this.#wake();
    };
    hosts.set(ui, { willChange: () => this.#wake(), didLoad });
    canvas.addEventListener("contextrestored", didLoad, { signal });
    didLoad();
  }

  /** Lets go of the canvas, which keeps its last frame. */
  close(): void {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    hosts.delete(this.#ui);
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }

  #followBox(signal: AbortSignal): void {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { width, height } = entry.contentRect;
      const exact = entry.devicePixelContentBoxSize?.[0];
      // The exact size is missing in Safari, and takes no account of a density that is emulated.
      const side = (length: number, stated = NaN): number => {
        const reckoned = length * devicePixelRatio;
        return Math.min(MOST_SIDE, Math.abs(stated - reckoned) <= 1 ? stated : Math.round(reckoned));
      };
      this.#box = [side(width, exact?.inlineSize), side(height, exact?.blockSize)];
      this.#wake();
    });
    const observe = (): void => {
      observer.disconnect();
      observer.observe(this.#canvas);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, { once: true, signal });
    };
    observe();
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Comes before any change, which must find the clock up to date. */
  #wake(): void {
    if (this.#ending.signal.aborted) return;
    this.#frame ||= requestAnimationFrame(() => this.#turn());
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      this.#tick();
      this.#fit();
    } finally {
      this.#isBusy = false;
    }
  }

  #tick(): void {
    const [time, now] = [performance.now(), new Date()];
    const seconds = Math.min((time - this.#time) / 1000, this.#deadline + MOST_LATE, MOST_SECONDS);
    const wall = { lead: now.getTime() - time, zone: now.getTimezoneOffset() };
    // The two clocks are never read at quite the same time, and following that noise would turn the scene's back.
    const isInStep = Math.abs(wall.lead - this.#wall.lead) < 100 && wall.zone === this.#wall.zone;
    if (!isInStep || seconds > this.#deadline + MOST_LATE / 2) {
      this.#wall = wall;
      this.#ui.setNow(new Date(now.getTime() - 1000 * seconds));
    }
    this.#time = time;
    this.#ui.advance(seconds);
  }

  #screen(): [number, number] {
    return this.#options.size ?? this.#box;
  }

  #fit(): void {
    const [width, height] = this.#screen();
    const scale = this.#options.size ? 1 : devicePixelRatio;
    const fitted = `${width} ${height} ${scale}`;
    if (fitted === this.#fitted || width === 0 || height === 0) return;
    this.#fitted = fitted;
    this.#ui.step({ resize: [width, height], scale });
  }

  #turn(): void {
    clearTimeout(this.#timer);
    try {
      this.#wake();
      this.#frame = 0;
      const [width, height] = this.#screen();
      if (width === 0 || height === 0) return;
      this.#ui.update();
      this.#draw(width, height);
      const state = this.#ui.update();
      if (this.#ending.signal.aborted) return;
      this.#canvas.style.cursor = state.cursor;
      this.#keyboard.follow(state);
      this.#deadline = state.deadline;
      if (state.needsFrame || state.deadline < 0.02) this.#frame ||= requestAnimationFrame(() => this.#turn());
      else if (state.deadline < Infinity) this.#sleep(Math.min(state.deadline, 3600));
    } catch (error) {
      this.#frame = 0;
      (this.#options.onError ?? reportError)(error);
    }
  }

  #sleep(seconds: number): void {
    this.#timer = setTimeout(() => (this.#frame ||= requestAnimationFrame(() => this.#turn())), 1000 * seconds);
  }

  #draw(width: number, height: number): void {
    const canvas = this.#canvas;
    const { pixels, damage } = this.#ui.draw(width, height, { format: this.#options.format, live: true });
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) this.#resize(width, height);
    const image = new ImageData(pixels, width, height);
    const isBare = isResized || this.#isBare;
    this.#isBare = false;
    for (const rect of isBare ? [{ x: 0, y: 0, width, height }] : damage) {
      this.#context.putImageData(image, 0, 0, rect.x, rect.y, rect.width, rect.height);
    }
  }

  #resize(width: number, height: number): void {
    const canvas = this.#canvas;
    const before = getComputedStyle(canvas);
    const kept = { width: before.width, height: before.height };
    [canvas.width, canvas.height] = [width, height];
    if (this.#options.size) return;
    // A side that CSS does not give follows the pixels, and would grow for ever on a dense display.
    for (const side of ["width", "height"] as const) {
      if (Math.abs(parseFloat(getComputedStyle(canvas)[side]) - parseFloat(kept[side])) > 1)
        canvas.style[side] = kept[side];
    }
  }
}
