// One instance of the module, and the passing of values to and from its C ABI.

/** The module: its address, its bytes, or what has been compiled of those. */
export type ModuleSource = URL | string | BufferSource | WebAssembly.Module;

interface Fault {
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

/** A scene, a step or an argument is not valid. It has a `file`, a `line` and a `column` if it has a place in a text. */
export class RimlightError extends Error {
  override readonly name = "RimlightError";
  readonly file?: string;
  readonly line?: number;
  /** It counts characters, not UTF-16 units, from 1. */
  readonly column?: number;
  /** The message without the place. */
  readonly reason: string;

  constructor({ message, file, line, column }: Fault) {
    super(message);
    [this.file, this.line, this.column] = [file, line, column];
    const place = `${file}:${line}:${column}: `;
    this.reason = message.startsWith(place) ? message.slice(place.length) : message;
  }
}

/** A number is passed as it is, and text or bytes as a pointer to a copy. */
export type Argument = number | string | Uint8Array | null;

/** A number is a pointer to the module, and a text becomes one, so a program with no types must not confuse them. */
export function checked<T extends string | number>(type: "string" | "number", values: Record<string, T>): T[] {
  return Object.entries(values).map(([name, value]) => {
    if (typeof value === type) return value;
    throw new RimlightError({ message: `\`${name}\` must be a ${type}, and is of the type ${typeof value}` });
  });
}

export function bytesOf(content: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new RimlightError({ message: "a file is a string or bytes; of a Blob, give `await blob.arrayBuffer()`" });
}

type Exported = (...numbers: number[]) => number;

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function download(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new RimlightError({ message: `${address}: the server answered ${response.status}` });
  return WebAssembly.compile(await response.arrayBuffer());
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  const address = String(source);
  const module = compiled.get(address) ?? download(address);
  compiled.set(address, module);
  module.catch(() => compiled.delete(address));
  return module;
}

export class Instance {
  readonly #exports: WebAssembly.Exports;
  /** Why it has stopped, if it has. Nothing is unwound after a panic, so its memory can no longer be trusted. */
  #fault?: RimlightError;
  /** Room for what a function takes or gives through a pointer. */
  readonly scratch: number;

  static async create(source: ModuleSource): Promise<Instance> {
    return new Instance(await WebAssembly.instantiate(await compile(source)));
  }

  private constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
    this.scratch = this.allocate(64);
  }

  /** A view of the memory, which lasts until the next call. */
  get memory(): DataView<ArrayBuffer> {
    return new DataView((this.#exports.memory as WebAssembly.Memory).buffer);
  }

  word(at: number): number {
    return this.memory.getUint32(at, true);
  }

  text(start: number): string {
    const bytes = new Uint8Array(this.memory.buffer, start);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  allocate(length: number): number {
    return this.#invoke("web_allocate", [Math.ceil(length / 8)]);
  }

  release(start: number, length: number): void {
    this.#invoke("web_release", [start, Math.ceil(length / 8)]);
  }

  /** Runs `work` with each argument as a number. */
  lend<T>(given: Argument[], work: (numbers: number[]) => T): T {
    if (given.some((own) => typeof own === "string" && own.includes("\0"))) {
      throw new RimlightError({ message: "this text has the character U+0000; write it as \\u0000" });
    }
    const copies: [number, number][] = [];
    const numbers = given.map((own) => {
      if (own === null || typeof own === "number") return own ?? 0;
      const bytes = typeof own === "string" ? new TextEncoder().encode(own) : own;
      // New memory is all zeros, so a text has its end.
      const start = this.allocate(bytes.length + 1);
      new Uint8Array(this.memory.buffer).set(bytes, start);
      copies.push([start, bytes.length + 1]);
      return start;
    });
    try {
      return work(numbers);
    } finally {
      if (!this.#fault) for (const [start, length] of copies) this.release(start, length);
    }
  }

  /** Calls a function that returns a status. */
  call(name: string, ...given: Argument[]): void {
    if (this.lend(given, (numbers) => this.#invoke(name, numbers)) !== 0) {
      throw new RimlightError(JSON.parse(this.text(this.#invoke("rimlight_error_event", []))) as Fault);
    }
  }

  /** Calls one whose last argument receives a text or null. */
  callForText(name: string, ...given: Argument[]): string | null {
    this.call(name, ...given, this.scratch);
    return this.word(this.scratch) === 0 ? null : this.text(this.word(this.scratch));
  }

  /** Calls one whose last argument receives a start and a length. */
  callForBytes(name: string, ...given: Argument[]): Uint8Array<ArrayBuffer> {
    this.call(name, ...given, this.scratch);
    return new Uint8Array(this.memory.buffer, this.word(this.scratch), this.word(this.scratch + 4)).slice();
  }

  #invoke(name: string, numbers: number[]): number {
    if (this.#fault) throw this.#fault;
    const exported = (own: string): Exported => this.#exports[own] as Exported;
    try {
      return exported(name)(...numbers) >>> 0;
    } catch (trap) {
      const said = this.text(exported("rimlight_error")() >>> 0);
      const cause = said.startsWith("stopped by") ? said : `stopped by a lack of memory or of stack (${String(trap)})`;
      throw (this.#fault = new RimlightError({ message: `${cause}; make a new Ui` }));
    }
  }
}
