// The editor: CodeMirror, with completion from the schema and errors at their lines.

import {
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { json } from "@codemirror/lang-json";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

import type { RimlightError } from "../js/index.js";
import { placeAt } from "./place.js";
import { keysAt, valuesAt, type Schema } from "./schema.js";

const LOOK = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-gutters": { border: "none", background: "var(--page)", color: "var(--muted)" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#8888aa18" },
    ".cm-cursor": { borderColor: "var(--text)" },
    ".cm-selectionBackground": { background: "#7f8cff44 !important" },
    ".cm-tooltip, .cm-panels": { border: "1px solid var(--line)", background: "var(--bar)", color: "var(--text)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--muted)" },
      { tag: tags.propertyName, color: "var(--accent)" },
      { tag: tags.string, color: "var(--string)" },
      { tag: [tags.number, tags.bool, tags.atom, tags.null], color: "var(--number)" },
    ]),
  ),
];

function complete(schema: Schema, isJson: boolean, context: CompletionContext): CompletionResult | null {
  const text = context.state.doc.toString();
  const place = placeAt(text, context.pos, isJson);
  if (!place) return null;
  const { route, table, wants, from, to } = place;
  if (from === to && !context.explicit) return null;
  const isQuoted = from < to && /["']/.test(text.charAt(from));
  const hasValue = /^\s*[=:.]/.test(text.slice(to));
  const option = (label: string, written: string, info?: string): Completion => ({
    label,
    info,
    apply: (view) => {
      // More may have been typed since.
      const own = placeAt(view.state.doc.toString(), view.state.selection.main.head, isJson) ?? place;
      const changes = { from: own.from, to: own.to, insert: written };
      view.dispatch({ changes, selection: { anchor: own.from + written.length }, userEvent: "input.complete" });
      if (written.endsWith(" ")) startCompletion(view);
    },
  });
  const sign = wants === "heading" || hasValue ? "" : isJson ? ": " : " = ";
  const options =
    wants === "value"
      ? valuesAt(schema, route).map((own) => option(String(own.value), JSON.stringify(own.value), own.description))
      : keysAt(schema, route, table, wants === "heading").map(({ value, description }) =>
          option(value, (isJson || value.startsWith("$") ? JSON.stringify(value) : value) + sign, description),
        );
  return { from: from + Number(isQuoted), options, validFor: /^[\w-]*$/ };
}

export class Editor {
  readonly #view: EditorView;
  readonly #schema: Schema;
  readonly #onEdit: (text: string) => void;
  /** Each file keeps its cursor and what can be undone. */
  readonly #states = new Map<string, EditorState>();
  #path = "";

  constructor(parent: HTMLElement, schema: Schema, onEdit: (text: string) => void) {
    [this.#view, this.#schema, this.#onEdit] = [new EditorView({ parent }), schema, onEdit];
  }

  get path(): string {
    return this.#path;
  }

  open(path: string, text: string): void {
    this.#states.set(this.#path, this.#view.state);
    const kept = this.#states.get(path);
    const isSame = kept?.doc.eq(kept.toText(text));
    this.#path = path;
    this.#view.setState(kept && isSame ? kept : EditorState.create({ doc: text, extensions: this.#extensions(path) }));
  }

  /** Marks those of the errors that are in the open file. */
  mark(errors: RimlightError[]): void {
    const own = errors.filter((error) => error.file === this.#path);
    const marks = own.map((error) => ({ ...this.#span(error), severity: "error" as const, message: error.reason }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(error: RimlightError): void {
    this.#view.dispatch({ selection: { anchor: this.#span(error).from }, scrollIntoView: true });
    this.#view.focus();
  }

  /** The word or the string at which an error starts. */
  #span({ line = 1, column = 1 }: RimlightError): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const start = [...text].slice(0, column - 1).join("").length;
    const length = /^("[^"]*"|[\w.-]+|.)/u.exec(text.slice(start))?.[0].length ?? 0;
    return { from: from + start, to: from + start + length };
  }

  #extensions(path: string): Extension[] {
    const ending = path.split(".").at(-1)?.toLowerCase();
    const autocomplete = (context: CompletionContext): CompletionResult | null =>
      complete(this.#schema, ending === "json", context);
    return [
      basicSetup,
      LOOK,
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => update.docChanged && this.#onEdit(update.state.doc.toString())),
      ending === "toml" ? StreamLanguage.define(toml) : ending?.startsWith("json") ? json() : [],
      ending === "toml" || ending === "json" ? EditorState.languageData.of(() => [{ autocomplete }]) : [],
    ];
  }
}
