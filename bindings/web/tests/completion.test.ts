// What the editor offers at each sort of place. `|` marks the cursor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Ui } from "../js/index.js";
import { placeAt } from "../playground/place.js";
import { keysAt, valuesAt, type Schema } from "../playground/schema.js";

const schema = (await Ui.create(readFileSync("dist/rimlight.wasm"))).describe().schema as Schema;

function offered(marked: string): unknown[] {
  const place = placeAt(marked.replace("|", ""), marked.indexOf("|"), marked.startsWith("{"));
  if (!place) return [];
  const { route, table, wants } = place;
  const choices = wants === "value" ? valuesAt(schema, route) : keysAt(schema, route, table, wants === "heading");
  return choices.map((choice) => choice.value);
}

const CASES: [text: string, has: unknown[], lacks: unknown[]][] = [
  ["des|", ["design", "background"], ["text", "kind"]],
  ["[[children]]\n|", ["kind", "size"], ["design", "text"]],
  ['[[children]]\nkind = "|', ["label", "qr-code"], ["text"]],
  ["[[children]]\nkind = sl|", ["slider"], []],
  ['[[children]]\nkind = "label"\nout|', ["outline", "font-size"], ["min", "kind"]],
  ['[[children]]\nm|\nkind = "slider"', ["min", "max"], ["max-lines"]],
  ['[[children]]\nkind = "slider"\n[[children]]\nkind = "label"\n|', ["text"], ["min"]],
  ['[[children]]\nkind = "row"\n[[children.children]]\nkind = "image"\nfit = |', ["cover"], ["show-all"]],
  ['[[children]]\nkind = "label"\n[children.outline]\n|', ["width", "join"], ["text"]],
  ['children = [{ kind = "label", outline = [{ width = 1 }, { join = "|" }] }]', ["miter"], []],
  [
    'children = [\n  { kind = "slider" }, # a "{"\n  { kind = "label", text = "a, } #", | },\n]',
    ["outline"],
    ["min", "text"],
  ],
  ['[[children]]\nkind = "button"\non.|', ["clicked"], ["changed"]],
  ['[[children]]\nkind = "slider"\nbind.v|', ["value", "visible"], ["text"]],
  ["[[children]]\nvisible = |", [true, false], []],
  ["[styles.card]\nrad|", ["radius"], ["design"]],
  ['[components.card]\nkind = "column"\n|', ["props", "gap"], []],
  ["[[chi|", ["children", "design"], ["background"]],
  ["design = { size = [1, 2], fit = | }", ["show-all"], []],
  ["# des|", [], ["design"]],
  ['{"children": [{"kind": "label", "|"}]}', ["text"], ["min"]],
  ['{\n  "children": [\n    {\n      "ali|": "end",\n      "kind": "label"\n    }\n  ]\n}', ["align"], ["min"]],
  ['{"design":\n{"fit": |}}', ["expand"], []],
  ["constructor.__proto__.|", [], ["design"]],
];

for (const [text, has, lacks] of CASES) {
  test(JSON.stringify(text), () => {
    const found = offered(text);
    assert.deepEqual([has.filter((own) => !found.includes(own)), lacks.filter((own) => found.includes(own))], [[], []]);
  });
}
