// Passes on keys, composed text and the clipboard. A canvas gets none of the last two, so an unseen field beside it has the focus.

import { contentBox } from "./pointers.js";
import type { Modifier, State, Ui } from "./ui.js";

const INPUT_MODES = { text: "text", password: "text", number: "decimal", pin: "numeric", none: "none" };
/** What a phone's keyboard says in place of a key. */
const EDITS: Record<string, string> = {
  deleteContentBackward: "Backspace",
  deleteContentForward: "Delete",
  insertLineBreak: "Enter",
};

function heldIn(event: KeyboardEvent | MouseEvent): Modifier[] {
  // Windows reports AltGr as Control and Alt. The module's commands go by Control, also on Apple's systems.
  const isGraphic = event.getModifierState("AltGraph");
  const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  const held: Record<Modifier, boolean> = {
    shift: event.shiftKey,
    control: !isGraphic && (event.ctrlKey || (isApple && event.metaKey)),
    alt: !isGraphic && event.altKey,
    meta: !isApple && event.metaKey,
  };
  return (Object.keys(held) as Modifier[]).filter((name) => held[name]);
}

export class Keyboard {
  readonly #ui: Ui;
  readonly #canvas: HTMLCanvasElement;
  readonly #field = document.createElement("input");
  #held = "";
  /** What the scene's clipboard had when it last agreed with the system's. */
  #copied = "";
  /** After Escape, Tab leaves the scene, around which it otherwise goes. */
  #mayLeave = false;
  #isRefocusing = false;
  #isComposing = false;

  constructor(ui: Ui, canvas: HTMLCanvasElement, signal: AbortSignal) {
    [this.#ui, this.#canvas] = [ui, canvas];
    const field = this.#field;
    Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false, inputMode: "none" });
    field.setAttribute("aria-label", canvas.getAttribute("aria-label") ?? "Scene");
    // A phone zooms in on a field with smaller letters.
    field.style.cssText =
      "position: fixed; left: 0; top: 0; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0; font-size: 16px; pointer-events: none";
    canvas.after(field);
    signal.addEventListener("abort", () => field.remove());

    const listen = <K extends keyof HTMLElementEventMap>(
      name: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ): void => field.addEventListener(name, listener, { signal });
    listen("keydown", (event) => this.#key(event));
    listen("keyup", (event) => this.#key(event));
    listen("beforeinput", (event) => {
      if (event.isComposing) return;
      event.preventDefault();
      const edit = EDITS[event.inputType];
      if (edit) this.#strike(edit, []);
      else if (event.data) ui.type(event.data);
    });
    listen("compositionupdate", ({ data }) => {
      this.#isComposing = true;
      const end = new TextEncoder().encode(data).length;
      ui.step({ input: { compose: data, cursor: [end, end] } });
    });
    listen("compositionend", ({ data }) => {
      [field.value, this.#isComposing] = ["", false];
      // The scene keeps what was being composed when the user turns to something else.
      if (this.#isRefocusing) return;
      ui.step({ input: { compose: "" } });
      if (data) ui.type(data);
    });
    // Their keys have been given to the scene by now. A page that is not secure has no other way to copy.
    for (const name of ["copy", "cut"] as const) {
      listen(name, (event) => {
        event.preventDefault();
        if (this.#copied) event.clipboardData?.setData("text/plain", this.#copied);
      });
    }
    listen("paste", (event) => {
      event.preventDefault();
      ui.step({ clipboard: (this.#copied = event.clipboardData?.getData("text/plain") ?? "") });
      this.#strike("v", ["control"]);
    });
    listen("blur", () => {
      if (this.#isRefocusing) return;
      this.#held = "";
      ui.step({ input: "focus-lost" });
    });
  }

  /** Comes before a press, and ends any composition. */
  focus(): void {
    this.#isRefocusing = true;
    if (this.#isComposing) this.#field.blur();
    this.#field.focus({ preventScroll: true });
    this.#isRefocusing = false;
  }

  noteModifiers(event: KeyboardEvent | MouseEvent): void {
    const held = heldIn(event);
    if (String(held) === this.#held) return;
    this.#held = String(held);
    this.#ui.step({ input: { modifiers: held } });
  }

  /** A browser opens its keyboard, and lets a page copy, only within a tap or a keystroke. */
  afterGesture(): void {
    const text = this.#ui.clipboard();
    // This is for a field's menu. A page that is not secure has no such clipboard, and the user may refuse it.
    if (text && text !== this.#copied) navigator.clipboard?.writeText(text).catch(() => undefined);
    this.#copied = text;
    this.follow(this.#ui.update());
  }

  /** Keeps the field at the caret, where an input method shows its candidates, and of the right sort. */
  follow({ caret, inputMode }: State): void {
    const field = this.#field;
    if (!field.isConnected) this.#canvas.after(field);
    if (caret) {
      const box = contentBox(this.#canvas);
      const scale = box.width / this.#canvas.width;
      const [left, top, height] = [box.x + caret.x * scale, box.y + caret.y * scale, caret.height * scale];
      Object.assign(field.style, { left: `${left}px`, top: `${top}px`, height: `${height}px` });
    }
    const type = inputMode === "password" || inputMode === "pin" ? "password" : "text";
    if (field.inputMode === INPUT_MODES[inputMode] && field.type === type) return;
    [field.inputMode, field.type] = [INPUT_MODES[inputMode], type];
    if (field.matches(":focus")) {
      this.#isRefocusing = true;
      field.blur();
      this.focus();
    }
  }

  #strike(name: string, held: Modifier[]): void {
    this.#ui.key("press", name, held);
    this.#ui.key("release", name, held);
  }

  #key(event: KeyboardEvent): void {
    // An input method has these. A browser that fills in a form sends keys with no name.
    if (event.isComposing || !event.key || ["Process", "Unidentified", "Dead"].includes(event.key)) return;
    this.noteModifiers(event);
    const [held, isDown] = [heldIn(event), event.type === "keydown"];
    const isCommand = held.includes("control") && !held.includes("alt");
    // On a layout such as Russian, a command goes by the Latin letter in the key's place.
    const latin = isCommand && event.key > "\u024f" ? /^Key([A-Z])$/.exec(event.code)?.[1] : undefined;
    const name = latin?.toLowerCase() ?? event.key;
    const command = isCommand ? name.toLowerCase() : "";
    const leaves = name === "Tab" && this.#mayLeave;
    if (isDown && name !== "Shift") this.#mayLeave = name === "Escape";
    // The event `paste` follows, with the text.
    if (leaves || command === "v" || (name === "Insert" && event.shiftKey)) return;
    // The same text may be copied again, after the system's clipboard has had another.
    const isCopy = command === "c" || command === "x";
    if (isDown && isCopy) this.#ui.step({ clipboard: (this.#copied = "") });
    const isUsed = this.#ui.key(isDown ? (event.repeat ? "repeat" : "press") : "release", name, held);
    // What the scene leaves is the browser's, as F5 is, but must not come again as an edit.
    if ((isUsed && !isCopy) || (!isCommand && ([...name].length === 1 || Object.values(EDITS).includes(name))))
      event.preventDefault();
    if (isDown) this.afterGesture();
  }
}
