// What the JSON Schema of scenes allows at a place. It knows no key, so a new one needs no change here.

import type { Route, Table } from "./place.js";

export interface Schema {
  $ref?: string;
  definitions?: Record<string, Schema>;
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
}

export interface Choice<T> {
  value: T;
  description?: string;
}

/** Whether a table meets a condition, as far as that is one of keys and their constants. Any other is not met. */
function meets(condition: Schema, table?: Table): boolean {
  if (condition.not ?? condition.anyOf) return false;
  const constants = Object.entries(condition.properties ?? {});
  return (
    (condition.required ?? []).every((key) => table?.has(key)) &&
    constants.every(([key, own]) => table?.get(key) === own.const)
  );
}

/** The schemas with all that they refer to, their alternatives and their items. A branch that nothing matches is left out. */
function spread(root: Schema, schemas: Schema[], table?: Table): Schema[] {
  const found = new Set(schemas);
  for (const own of found) {
    const named = own.$ref === undefined ? undefined : root.definitions?.[own.$ref.split("/").at(-1) ?? ""];
    const then = own.if && meets(own.if, table) ? own.then : undefined;
    const branches = [...(own.allOf ?? []), ...(own.anyOf ?? [])].filter((branch) => !branch.not);
    for (const next of [named, then, own.items, ...branches]) if (next) found.add(next);
  }
  return [...found];
}

function under(schemas: Schema[], key: string): Schema[] {
  return schemas.flatMap(({ properties = {}, patternProperties = {}, additionalProperties }) => {
    const matched = Object.entries(patternProperties).filter(([pattern]) => new RegExp(pattern).test(key));
    const own = [...(Object.hasOwn(properties, key) ? [properties[key]] : []), ...matched.map(([, schema]) => schema)];
    return (own.length > 0 ? own : [additionalProperties]).filter((schema) => typeof schema === "object");
  });
}

function at(root: Schema, route: Route, table?: Table): Schema[] {
  return spread(
    root,
    route.reduce((all, [own, key]) => under(spread(root, all, own), key), [root]),
    table,
  );
}

/** The keys that a table may have and lacks, or with `holdsTables`, those that may have tables below them. */
export function keysAt(root: Schema, route: Route, table: Table, holdsTables = false): Choice<string>[] {
  const schemas = at(root, route, table);
  const names = schemas.flatMap((own) => [
    ...Object.keys(own.properties ?? {}),
    ...(own.propertyNames?.enum ?? []).map(String),
  ]);
  return [...new Set(names)].flatMap((value) => {
    const own = spread(root, under(schemas, value));
    const isTable = own.some((schema) => [schema.type].flat().includes("object"));
    const isOffered = holdsTables ? isTable : typeof table.get(value) !== "string";
    return isOffered ? [{ value, description: own.find((schema) => schema.description)?.description }] : [];
  });
}

/** The values that the route's last key takes, or else examples of them. */
export function valuesAt(root: Schema, route: Route): Choice<string | boolean>[] {
  const choices = at(root, route).flatMap((own): Choice<unknown>[] => {
    if (own.const !== undefined) return [{ value: own.const, description: own.description }];
    const flags = [own.type].flat().includes("boolean") ? [true, false] : [];
    return [...(own.enum ?? []), ...(own.examples ?? []), ...flags].map((value) => ({ value }));
  });
  const plain = choices.filter((own): own is Choice<string | boolean> =>
    ["string", "boolean"].includes(typeof own.value),
  );
  return plain.filter((own, index) => plain.findIndex((other) => other.value === own.value) === index);
}
