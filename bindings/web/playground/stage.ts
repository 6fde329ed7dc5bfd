// Runs a project on the canvas.

import { RimlightError, Ui, View, type UiEvent } from "../js/index.js";

/** A file that is played after each load, in place of a backend. */
const STEPS = "steps.jsonl";
const FONT = /\.(ttf|otf|ttc|otc|woff2?)$/i;

export const isFont = (path: string): boolean => FONT.test(path);

export type Files = Map<string, string | Uint8Array>;

export function asFault(error: unknown): RimlightError {
  return error instanceof RimlightError ? error : new RimlightError({ message: String(error) });
}

function loadFonts(ui: Ui, files: Files): RimlightError[] {
  return [...files].flatMap(([path, content]) => {
    try {
      if (isFont(path) && typeof content !== "string") ui.loadFont(path, content);
      return [];
    } catch (error) {
      return [asFault(error)];
    }
  });
}

function play(ui: Ui, steps: string): RimlightError[] {
  return steps.split("\n").flatMap((step, index) => {
    try {
      if (step.trim() && !step.trim().startsWith("//")) ui.step(step);
      return [];
    } catch (error) {
      const { reason, column = 1 } = asFault(error);
      return [
        new RimlightError({
          message: `${STEPS}:${index + 1}:${column}: ${reason}`,
          file: STEPS,
          line: index + 1,
          column,
        }),
      ];
    }
  });
}

export class Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #onEvent: (event: UiEvent) => void;
  #view?: View;
  #panel: { size?: [number, number]; format?: string } = {};
  /** The last scene that loaded. */
  ui?: Ui;

  constructor(canvas: HTMLCanvasElement, onEvent: (event: UiEvent) => void) {
    [this.#canvas, this.#onEvent] = [canvas, onEvent];
  }

  /** Shows a scene in place of the last, if it loads. `ui` is a new one, so that no fault and no file outlasts its scene. */
  run(ui: Ui, main: string, files: Files): { hasLoaded: boolean; errors: RimlightError[] } {
    try {
      for (const [path, content] of files) ui.addFile(path, content);
      ui.load(main);
    } catch (error) {
      return { hasLoaded: false, errors: this.#check(ui, main, [asFault(error)]) };
    }
    const errors = [...this.#check(ui, main, []), ...loadFonts(ui, files)];
    ui.onEvent(this.#onEvent);
    this.ui = ui;
    this.#show();
    const steps = files.get(STEPS);
    return { hasLoaded: true, errors: [...errors, ...(typeof steps === "string" ? play(ui, steps) : [])] };
  }

  setPanel(size?: [number, number], format?: string): void {
    this.#panel = { size, format };
    const stage = this.#canvas.parentElement;
    stage?.classList.toggle("panel", size !== undefined);
    stage?.style.setProperty("--width", String(size?.[0]));
    stage?.style.setProperty("--height", String(size?.[1]));
    this.#show();
  }

  /** Takes the last scene off the canvas. */
  clear(): void {
    this.#view?.close();
    this.ui = undefined;
    this.#canvas.getContext("2d", { alpha: false })?.reset();
  }

  #check(ui: Ui, main: string, known: RimlightError[]): RimlightError[] {
    try {
      const found = ui.check(main);
      return found.length > 0 ? found : known;
    } catch (error) {
      return known.length > 0 ? known : [asFault(error)];
    }
  }

  #show(): void {
    this.#view?.close();
    const onError = (error: unknown): void => this.#onEvent({ event: "error", message: asFault(error).message });
    try {
      this.#view = this.ui && new View(this.ui, this.#canvas, { ...this.#panel, onError });
    } catch (error) {
      onError(error);
    }
  }
}
