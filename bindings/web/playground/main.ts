// The playground: ties the editor, the stage and the page to one project.

import { RimlightError, Ui } from "../js/index.js";
import { Editor } from "./editor.js";
import { download, element, fill, log, make, notify, onFiles } from "./page.js";
import { fromBase64, fromLink, isScene, isText, toLink, type Example, type Project } from "./project.js";
import type { Schema } from "./schema.js";
import { Stage, asFault, isFont, type Files } from "./stage.js";

const SIZES = ["128x64", "296x128", "320x240", "480x320", "800x480", "480x800", "1024x600", "1280x800", "1920x1080"];
const TYPING_MILLISECONDS = 200;
const MOST_PROBLEMS = 50;

class Playground {
  readonly #examples: Example[];
  readonly #formats: string[];
  readonly #editor: Editor;
  readonly #stage = new Stage(element("canvas"), log);
  /** The fonts and bitmaps that the user has added. They stay for every project, and are too large for a link. */
  readonly #dropped = new Map<string, Uint8Array>();
  #project: Project;
  #errors: RimlightError[] = [];
  #runs = 0;
  #typing?: ReturnType<typeof setTimeout>;

  constructor(examples: [Example, ...Example[]], { schema, formats }: ReturnType<Ui["describe"]>) {
    [this.#examples, this.#project, this.#formats] = [examples, examples[0], formats];
    this.#editor = new Editor(element("editor"), schema as Schema, (text) => {
      this.#project.texts[this.#editor.path] = text;
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => void this.#change(), TYPING_MILLISECONDS);
    });
    fill(element("format"), [["", "Full colour"], ...formats.map((name) => [name, name] as const)]);

    const choice = (id: string): string => element<HTMLSelectElement>(id).value;
    element("example").onchange = () => void this.#choose(choice("example"));
    for (const id of ["size", "format"] as const) {
      element(id).onchange = () => {
        this.#project[id] = choice(id);
        this.#showPanel();
        void this.#saveLink();
      };
    }
    element("restart").onclick = () => void this.#run();
    element("run").onclick = () => {
      this.#project.main = this.#editor.path;
      this.#showFile(this.#project.main);
      void this.#change();
    };
    element("clear").onclick = () => element("log").replaceChildren();
    element("save").onclick = () => this.#savePicture();
    element("share").onclick = () => void this.#share();
    element("step").onkeydown = (event) => (event.key === "Enter" ? this.#step() : undefined);
    onFiles((files) => void this.#add(files));
    addEventListener("hashchange", () => void this.followLink());
  }

  async followLink(): Promise<void> {
    const [first = this.#project] = this.#examples;
    try {
      await this.#open(location.hash.length > 1 ? await fromLink(location.hash.slice(1)) : first);
    } catch (error) {
      await this.#open(first);
      notify(`This link cannot be opened: ${(error as Error).message}.`);
    }
  }

  #example(name = this.#project.example): Example | undefined {
    return this.#examples.find((own) => own.example === name);
  }

  /** Opens an example as a new entry in the history, so that Back returns to what was written. */
  async #choose(name: string): Promise<void> {
    const example = this.#example(name);
    if (!example) return;
    await this.#saveLink();
    history.pushState(null, "", `#${await toLink(example, example)}`);
    await this.#open(example);
  }

  async #open({ example, main, texts, size, format }: Project): Promise<void> {
    clearTimeout(this.#typing);
    const all = { [main]: "", ...this.#example(example)?.texts, ...texts };
    this.#project = { example, main, texts: all, size, format: this.#formats.includes(format) ? format : "" };
    const titles = this.#examples.map((own) => [own.example, own.title] as const);
    fill(element("example"), this.#example() ? titles : [[example, "Your scene"], ...titles]);
    element<HTMLSelectElement>("example").value = example;
    element("log").replaceChildren();
    this.#errors = [];
    this.#stage.clear();
    this.#showPanel();
    this.#showFile(main);
    await this.#run();
  }

  #showPanel(): void {
    const { format } = this.#project;
    const size = SIZES.includes(this.#project.size) ? this.#project.size : "";
    const [width = 0, height = 0] = size.split("x").map(Number);
    fill(element("size"), [["", "Any size"], ...SIZES.map((own) => [own, own.replace("x", " × ")] as const)]);
    [element<HTMLSelectElement>("size").value, element<HTMLSelectElement>("format").value] = [size, format];
    this.#stage.setPanel(size ? [width, height] : undefined, format || undefined);
  }

  #showFile(path: string): void {
    this.#editor.open(path, this.#project.texts[path] ?? "");
    this.#editor.mark(this.#errors);
    const tab = (own: string): HTMLElement =>
      make("button", { textContent: own, ariaCurrent: String(own === path), onclick: () => this.#showFile(own) });
    element("run").hidden = path === this.#project.main || !isScene(path);
    const hadFocus = element("files").contains(document.activeElement);
    element("files").replaceChildren(...Object.keys(this.#project.texts).map(tab));
    if (hadFocus) element("files").querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }

  async #change(): Promise<void> {
    await Promise.all([this.#saveLink(), this.#run()]);
  }

  async #run(): Promise<void> {
    const run = ++this.#runs;
    const ui = await Ui.create();
    if (run !== this.#runs) return;
    const { main, texts } = this.#project;
    const binaries = Object.entries(this.#example()?.binaries ?? {}).map(
      ([path, own]) => [path, fromBase64(own)] as const,
    );
    const files: Files = new Map<string, string | Uint8Array>([
      ...binaries,
      ...this.#dropped,
      ...Object.entries(texts),
    ]);
    // Those that still hold come again.
    for (const old of element("log").querySelectorAll(".warning")) old.remove();
    const { hasLoaded, errors } = this.#stage.run(ui, main, files);
    element("stage").classList.toggle("stale", !hasLoaded);
    this.#errors = errors.slice(0, MOST_PROBLEMS);
    this.#editor.mark(this.#errors);
    const item = (error: RimlightError): HTMLElement =>
      make("li", {}, make("button", { textContent: error.message, onclick: () => this.#goTo(error) }));
    element("problems").replaceChildren(...this.#errors.map(item));
  }

  #goTo(error: RimlightError): void {
    if (error.file === undefined || !Object.hasOwn(this.#project.texts, error.file)) return;
    this.#showFile(error.file);
    this.#editor.goTo(error);
  }

  #step(): void {
    try {
      this.#stage.ui?.step(element<HTMLInputElement>("step").value);
    } catch (error) {
      log({ event: "error", message: asFault(error).reason });
    }
  }

  /** This is a new entry in the history too, since a file may replace one that has been edited. */
  async #add(files: File[]): Promise<void> {
    const [hints, scenes]: [string[], string[]] = [[], []];
    const probe = await Ui.create();
    await this.#saveLink();
    history.pushState(null, "", location.href);
    const { texts } = this.#project;
    for (const file of files) {
      const { name } = file;
      try {
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (isFont(name)) probe.loadFont(name, bytes);
        const replaces = Object.hasOwn(texts, name);
        if (isText(name)) texts[name] = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
        else this.#dropped.set(name, bytes);
        if (isScene(name) && /\bchildren\b/.test(texts[name] ?? "")) scenes.push(name);
        const key = isFont(name) ? "font" : isScene(name) || /\.(ftl|jsonl)$/i.test(name) ? "" : "source";
        const use = key ? ` Use it as ${key} = ${JSON.stringify(name)}.` : "";
        hints.push(replaces ? `Replaced ${name}. Back returns to the old one.` : `Added ${name}.${use}`);
      } catch (error) {
        const cause = error instanceof TypeError ? "it is not UTF-8" : "it may be a folder";
        hints.push(error instanceof RimlightError ? `${error.message}.` : `${name} cannot be read: ${cause}.`);
      }
    }
    // A file that another names is a part of that.
    const isNamed = (name: string): boolean =>
      Object.entries(texts).some(([path, text]) => path !== name && text.replace(/^\s*#.*/gm, "").includes(name));
    this.#project.main = scenes.find((name) => !isNamed(name)) ?? this.#project.main;
    this.#showFile(this.#project.main);
    await this.#change();
    notify(hints.join(" "));
  }

  #savePicture(): void {
    try {
      const png = this.#stage.ui?.png(this.#project.format || undefined);
      if (png) download(`${this.#project.main.split(".")[0] || "scene"}.png`, new Blob([png], { type: "image/png" }));
      else notify("There is no picture until the scene loads.");
    } catch (error) {
      notify(asFault(error).message);
    }
  }

  async #saveLink(): Promise<void> {
    const project = this.#project;
    const link = await toLink(project, this.#example());
    if (project === this.#project) history.replaceState(null, "", `#${link}`);
  }

  async #share(): Promise<void> {
    await this.#saveLink();
    const lacks = this.#dropped.size > 0 ? ` It does not hold ${[...this.#dropped.keys()].join(", ")}.` : "";
    try {
      await navigator.clipboard.writeText(location.href);
      notify(`The link is copied.${lacks}`);
    } catch {
      notify(`The link is in the address bar.${lacks}`);
    }
  }
}

try {
  const [ui, examples] = await Promise.all([Ui.create(), fetch("examples.json").then((response) => response.json())]);
  const playground = new Playground(examples as [Example], ui.describe());
  element("notice").textContent = "";
  await playground.followLink();
} catch (error) {
  element("notice").textContent = `The playground cannot start: ${String(error)}`;
}
