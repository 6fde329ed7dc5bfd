// A scene, with no knowledge of the page. The numbers and the layouts here are those of rimlight.h.

import { Instance, RimlightError, bytesOf, checked, type Argument, type ModuleSource } from "./instance.js";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Step = Record<string, unknown>;
/** What the command would print, such as `{event: "changed", id: "gift", value: true}`. */
export type UiEvent = { event: string; id?: string | null } & Record<string, Json | undefined>;
/** A button of the mouse, or a finger's number. */
export type Pointer = keyof typeof BUTTONS | number;
export type Modifier = (typeof MODIFIERS)[number];

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Frame {
  /** Opaque RGBA, as `ImageData` takes it. It lasts until the next call on the `Ui`. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  /** What differs from the frame before. */
  damage: Rect[];
}

export interface State {
  needsFrame: boolean;
  /** The seconds until it changes by itself, or `Infinity`. */
  deadline: number;
  width: number;
  height: number;
  /** The caret in pixels, if the focus is in something that takes text. */
  caret: Rect | null;
  /** A value for CSS's `cursor`. */
  cursor: string;
  inputMode: "text" | "number" | "pin" | "password" | "none";
  hasQuit: boolean;
}

/** What shows a `Ui`, and must hear of each change. */
export interface Host {
  willChange(): void;
  didLoad(): void;
}

const ACTIONS = { press: 1, release: 2, move: 3, cancel: 4, repeat: 5 };
const BUTTONS = { left: -1, right: -2, middle: -3 };
const MODIFIERS = ["shift", "control", "alt", "meta"] as const;
const LIVE = 4;
const MOST_PIXELS = 8192 * 8192;

export const hosts = new WeakMap<Ui, Host>();

function toJson(value: unknown): string {
  if (typeof value !== "object" || value === null) {
    throw new RimlightError({ message: `expected an object or its JSON, and this is ${String(value)}` });
  }
  return JSON.stringify(value, (key, part: unknown) => {
    // JSON would make null of it, which restores a key's default.
    if (typeof part === "number" && !Number.isFinite(part)) {
      throw new RimlightError({ message: `\`${key}\` is ${part}, and a number must be finite` });
    }
    return ArrayBuffer.isView(part) ? Array.from(part as Float64Array) : part;
  });
}

function chosen<T extends string>(what: string, choices: Record<T, number>, name: T): number {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new RimlightError({ message: `\`${name}\` is no ${what}; the choice is ${Object.keys(choices).join(", ")}` });
}

function fromJson<T>(bytes: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(bytes)) as T;
}

/** A scene, its files and its clock. Each has a memory of its own, which goes when it is collected. */
export class Ui {
  readonly #instance: Instance;
  readonly #handle: number;
  readonly #listeners = new Set<(event: UiEvent) => void>();
  #isTelling = false;
  #buffer = { start: 0, length: 0 };
  /** The size and the format of the frame that the buffer holds. */
  #drawn = "";

  /** Makes an empty one. The module is by default `rimlight.wasm` beside this script, and is fetched once. */
  static async create(module: ModuleSource = new URL("rimlight.wasm", import.meta.url)): Promise<Ui> {
    return new Ui(await Instance.create(module));
  }

  private constructor(instance: Instance) {
    instance.call("rimlight_new", instance.scratch);
    [this.#instance, this.#handle] = [instance, instance.word(instance.scratch)];
    // Scenes then read the files that are added, even those that come later.
    this.addFile("", "");
  }

  /** The JSON Schema of scenes, and the names of the pixel formats. */
  describe(): { schema: Json; formats: string[] } {
    const { schema, formats } = fromJson<{ schema: string; formats: string[] }>(
      this.#instance.callForBytes("web_describe"),
    );
    return { schema: JSON.parse(schema) as Json, formats };
  }

  /** Gives it a file that scenes and steps may name, in place of any at that path. Nothing is ever fetched for them. */
  addFile(path: string, content: string | Uint8Array | ArrayBuffer): void {
    const bytes = bytesOf(content);
    this.#instance.call("rimlight_add_file", this.#handle, ...checked("string", { path }), bytes, bytes.length);
  }

  /** Loads a `.toml` or `.json` file that has been added. A scene that does not load leaves the last as it was. */
  load(path: string): void {
    this.#load("rimlight_load", path);
  }

  loadToml(scene: string): void {
    this.#load("rimlight_load_toml", scene);
  }

  /** Loads JSON text, or an object of that shape. */
  loadJson(scene: string | Record<string, unknown>): void {
    this.#load("rimlight_load_json", typeof scene === "string" ? scene : toJson(scene));
  }

  #load(name: string, scene: string): void {
    this.#instance.call(name, this.#handle, ...checked("string", { scene }));
    this.#drawn = "";
    hosts.get(this)?.didLoad();
    this.#tell();
  }

  /** Loads a font into the scene. Text can name it by `name` or by its family, and falls back on it. */
  loadFont(name: string, content: Uint8Array | ArrayBuffer): void {
    const bytes = bytesOf(content);
    this.#change("rimlight_load_font", ...checked("string", { name }), bytes, bytes.length);
  }

  /** All that is wrong with a scene's file, as `rimlight check` lists it. */
  check(path: string): RimlightError[] {
    const faults = fromJson<{ message: string }[]>(
      this.#instance.callForBytes("web_check", this.#handle, ...checked("string", { path })),
    );
    return faults.map((fault) => new RimlightError(fault));
  }

  /** Plays a step, or a list of them whole or not at all. A text is their JSON. */
  step(step: Step | Step[] | string): void {
    this.#change("rimlight_step", typeof step === "string" ? step : toJson(step));
  }

  /** Sets keys of a node, all or none. They are spelt as in a scene. */
  set(id: string, keys: Record<string, unknown>): void {
    if (Object.hasOwn(keys, "set")) throw new RimlightError({ message: "no node has the key `set`" });
    this.step({ set: id, ...keys });
  }

  /** All the keys of a node, or one. */
  get(id: string): Record<string, Json>;
  get(id: string, key: string): Json;
  get(id: string, key?: string): Json {
    checked("string", { id, key: key ?? "" });
    return JSON.parse(this.#instance.callForText("rimlight_get", this.#handle, id, key ?? null) ?? "") as Json;
  }

  /** Calls back whenever the node with this id fires this signal. Returns what ends that. */
  on(id: string, signal: string, listener: (event: UiEvent) => void): () => void {
    return this.onEvent((event) => {
      if (event.id === id && event.event === signal) listener(event);
    });
  }

  /** The same for every event, warnings among them. Listeners outlast a load. */
  onEvent(listener: (event: UiEvent) => void): () => void {
    const own = (event: UiEvent): void => listener(event);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  /** Gives input at a point in pixels. This and the other input tell whether the scene used it. */
  pointer(action: "press" | "release" | "move" | "cancel", pointer: Pointer, x: number, y: number): boolean {
    const which = typeof pointer === "number" ? pointer : chosen("button", BUTTONS, pointer);
    return this.#input("rimlight_pointer", chosen("action", ACTIONS, action), which, ...checked("number", { x, y }));
  }

  wheel(x: number, y: number, byX: number, byY: number): boolean {
    return this.#input("rimlight_wheel", ...checked("number", { x, y, byX, byY }));
  }

  /** `name` is that of `KeyboardEvent.key`. */
  key(action: "press" | "repeat" | "release", name: string, held: Modifier[] = []): boolean {
    const sum = MODIFIERS.reduce((all, own, index) => all + (held.includes(own) ? 1 << index : 0), 0);
    return this.#input("rimlight_key", chosen("action", ACTIONS, action), ...checked("string", { name }), sum, null);
  }

  /** Types text that came with no key. */
  type(text: string): boolean {
    return this.#input("rimlight_type", ...checked("string", { text }));
  }

  /** The text that the user has copied. The step `clipboard` sets it. */
  clipboard(): string {
    return this.#instance.callForText("rimlight_clipboard", this.#handle) ?? "";
  }

  /** Moves the scene's clock on. A `View` does that itself. */
  advance(seconds: number): void {
    this.#instance.call("rimlight_advance", this.#handle, ...checked("number", { seconds }));
    this.#tell();
  }

  /** Sets the wall clock, in the browser's time zone. */
  setNow(now: Date): void {
    this.#instance.call("rimlight_set_now", this.#handle, now.getTime() / 1000, -60 * now.getTimezoneOffset());
  }

  /** Brings the scene up to date without drawing it, and tells how it stands. */
  update(): State {
    const [instance, at] = [this.#instance, this.#instance.scratch];
    instance.call("rimlight_update", this.#handle, at);
    const [deadline, caret] = [instance.memory.getFloat64(at, true), this.#rect(at + 16)];
    const state = {
      deadline: deadline < 0 ? Infinity : deadline,
      width: instance.word(at + 8),
      height: instance.word(at + 12),
      caret: caret.height > 0 ? caret : null,
      cursor: instance.text(instance.word(at + 32)),
      inputMode: instance.text(instance.word(at + 36)) as State["inputMode"],
      needsFrame: instance.memory.getUint8(at + 40) !== 0,
      hasQuit: instance.memory.getUint8(at + 41) !== 0,
    };
    this.#tell();
    return state;
  }

  /**
   * Draws a frame, whose size becomes the screen's, as a panel of `format` would show it. One that is `live` leaves out what
   * costs too much, with an `error` event in place of an exception. Any events come with the next call.
   */
  draw(width: number, height: number, { format, live }: { format?: string; live?: boolean } = {}): Frame {
    if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height > MOST_PIXELS) {
      throw new RimlightError({ message: `no screen is ${width} by ${height} pixels` });
    }
    checked("string", { format: format ?? "" });
    const [instance, at, length] = [this.#instance, this.#instance.scratch, 4 * width * height];
    if (this.#buffer.length !== length) {
      if (this.#buffer.length > 0) instance.release(this.#buffer.start, this.#buffer.length);
      this.#buffer = { start: instance.allocate(length), length };
    }
    const { start } = this.#buffer;
    const drawn = `${width} ${height} ${format}`;
    const age = Number(drawn === this.#drawn);
    this.#drawn = "";
    instance.lend(["xbgr8888", format ?? null], ([own = 0, preview = 0]) => {
      const target = [start, length, own, width, height, 0, age, 0, live ? LIVE : 0, preview];
      new Uint32Array(instance.memory.buffer, at).set(target);
      instance.call("rimlight_draw", this.#handle, at, at + 40, at + 44);
    });
    this.#drawn = drawn;
    const first = instance.word(at + 40);
    const damage = Array.from({ length: instance.word(at + 44) }, (_, index) => this.#rect(first + 16 * index));
    return { pixels: new Uint8ClampedArray(instance.memory.buffer, start, length), damage };
  }

  /** A PNG of the screen, with any transparency, or as a panel of this format would show it. */
  png(format = "abgr8888"): Uint8Array<ArrayBuffer> {
    return this.#instance.callForBytes("web_png", this.#handle, ...checked("string", { format }));
  }

  #rect(at: number): Rect {
    const [x = 0, y = 0, width = 0, height = 0] = new Int32Array(this.#instance.memory.buffer, at, 4);
    return { x, y, width, height };
  }

  #input(name: string, ...given: Argument[]): boolean {
    const { scratch } = this.#instance;
    hosts.get(this)?.willChange();
    this.#instance.call(name, this.#handle, ...given, scratch);
    const isUsed = this.#instance.memory.getUint8(scratch) !== 0;
    this.#tell();
    return isUsed;
  }

  #change(name: string, ...given: Argument[]): void {
    hosts.get(this)?.willChange();
    this.#instance.call(name, this.#handle, ...given);
    this.#tell();
  }

  /** No listener runs inside another. What one throws is thrown once all have heard. */
  #tell(): void {
    if (this.#isTelling) return;
    this.#isTelling = true;
    const thrown: unknown[] = [];
    try {
      for (let event; (event = this.#instance.callForText("rimlight_poll_event", this.#handle));) {
        const parsed = JSON.parse(event) as UiEvent;
        for (const listener of [...this.#listeners]) {
          try {
            listener(parsed);
          } catch (error) {
            thrown.push(error);
          }
        }
      }
    } finally {
      this.#isTelling = false;
    }
    if (thrown.length > 0) throw thrown.length > 1 ? new AggregateError(thrown) : thrown[0];
  }
}
