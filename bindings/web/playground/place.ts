// Finds where in a scene the cursor stands, in TOML or JSON that may be half written.

/** A table of the text, with the values that are plain words or strings. Of a list of tables, it has the last. */
export class Table extends Map<string, Table | string> {
  /** The table under a key, which is made if there is none or if it is `fresh`. */
  child(key: string, fresh = false): Table {
    const known = this.get(key);
    const own = known instanceof Table && !fresh ? known : new Table();
    this.set(key, own);
    return own;
  }
}

/** The keys that lead from the top, each with the table that it is a key of. Lists are passed over. */
export type Route = [Table, string][];

export interface Place {
  /** For a key, it leads to `table`. For a value, its last key is the one that is being given. */
  route: Route;
  table: Table;
  wants: "key" | "heading" | "value";
  /** The word or the string that is being written, with any quotes. */
  from: number;
  to: number;
}

interface Scope {
  sort: "table" | "list" | "heading";
  route: Route;
  table: Table;
  /** The parts of the key that is being written, and whether its value has begun. */
  key: string[];
  hasValue: boolean;
}

const TOKENS =
  /#.*|\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w$-]+|\n|\S/g;

function follow({ route, table }: Scope, keys: string[], isLastFresh = false): Pick<Scope, "route" | "table"> {
  for (const [index, key] of keys.entries()) {
    route = [...route, [table, key]];
    table = table.child(key, isLastFresh && index === keys.length - 1);
  }
  return { route, table };
}

function open(sort: Scope["sort"], at: Pick<Scope, "route" | "table">): Scope {
  return { sort, route: at.route, table: at.table, key: [], hasValue: false };
}

function placeIn(scope: Scope, from: number, to: number): Place {
  const last = scope.hasValue ? scope.key.at(-1) : undefined;
  const { route, table } = follow(scope, last === undefined ? scope.key : scope.key.slice(0, -1));
  if (last !== undefined) return { route: [...route, [table, last]], table, wants: "value", from, to };
  return { route, table, wants: scope.sort === "heading" ? "heading" : "key", from, to };
}

/** There is no place inside a comment. The whole text is read, since a node's `kind` may come after the cursor. */
export function placeAt(text: string, cursor: number, isJson: boolean): Place | undefined {
  const top = { route: [], table: new Table() };
  const outer: Scope[] = [];
  let scope = open("table", top);
  let place: Place | undefined;
  let isListed = false;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const [end, isWord, isComment] = [index + token.length, /^["'\w$-]/.test(token), /^(#|\/[/*])/.test(token)];
    if (!place && index >= cursor) place = placeIn(scope, cursor, cursor);
    if (!place && end >= cursor && isComment) return undefined;
    if (!place && end >= cursor && isWord) {
      place = placeIn(scope, index, end);
      if (!scope.hasValue) scope.key.push("");
    } else if (isWord) {
      const word = token.replace(/^["']|["']$/g, "");
      const last = scope.key.at(-1);
      if (!scope.hasValue) scope.key.push(word);
      else if (scope.sort === "table" && last !== undefined)
        follow(scope, scope.key.slice(0, -1)).table.set(last, word);
    } else if (token === "=" || token === ":") {
      scope.hasValue = true;
    } else if (token === "{") {
      outer.push(scope);
      scope = open("table", follow(scope, scope.key, true));
    } else if (token === "[" && scope.hasValue) {
      outer.push(scope);
      scope = { ...scope, sort: "list" };
    } else if (token === "[" && !isJson && outer.length === 0) {
      isListed = scope.sort === "heading";
      scope = open("heading", top);
    } else if (token === "]" && scope.sort === "heading") {
      scope = open("table", follow(scope, scope.key, isListed));
    } else if (token === "]" || token === "}") {
      scope = outer.pop() ?? scope;
    } else if (
      scope.sort !== "list" &&
      (token === "," || token === "\n") &&
      !(isJson && token === "\n" && scope.hasValue)
    ) {
      scope = open("table", scope);
    }
  }
  return place ?? placeIn(scope, cursor, cursor);
}
