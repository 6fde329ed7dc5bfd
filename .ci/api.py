"""Lists a crate's public API, one promise a line: `api.py RUSTDOC_JSON CARGO_METADATA_JSON`.

Items are named by their public paths, and arguments by their types alone, so moving a private module or renaming an
argument changes nothing. What would break a program by growing, such as the variants of an exhaustive enum, shares one
line, so that only a compatible change leaves every old line standing.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

STABLE_AUTO_TRAITS = {"Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"}


def enclosed(opening: str, parts: Iterable[str], closing: str = "", separator: str = ", ") -> str:
    """The parts between two marks, or nothing if there are none."""
    inside = separator.join(parts)
    return opening + inside + closing if inside else ""


def variant_of(value: Json | str) -> tuple[str, Any]:
    """The name and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class Api:
    """The items that a user can reach, and how each is written."""

    def __init__(self, crate: Json) -> None:
        self.index: dict[int, Json] = {int(key): item for key, item in crate["index"].items()}
        self.origins: dict[int, Json] = {int(key): origin for key, origin in crate["paths"].items()}
        self.exports = sorted(self.walk(crate["root"], "rimlight"), key=lambda pair: (pair[0].count(":"), pair[0]))
        self.names = {key: path for path, key in reversed(self.exports)}
        self.self_type = ""

    def walk(self, module: int, prefix: str) -> Iterator[tuple[str, int]]:
        """Each public path under a module, with the item that it leads to."""
        for key in self.index[module]["inner"]["module"]["items"]:
            name, use = self.index[key]["name"], self.index[key]["inner"].get("use")
            if use and use["is_glob"]:
                yield from self.walk(use["id"], prefix)
                continue
            if use:
                name, key = use["name"], use["id"]
            yield f"{prefix}::{name}", key
            if key in self.index and "module" in self.index[key]["inner"]:
                yield from self.walk(key, f"{prefix}::{name}")

    def lines(self) -> Iterator[str]:
        # Writing a signature can find an item that has no public path, which `name` then appends.
        for path, key in self.exports:
            if key in self.index and self.names[key] == path:
                yield from self.item(path.removeprefix("rimlight::"), self.index[key])
            else:
                yield f"{path.removeprefix('rimlight::')} = {self.name(key)}"

    def name(self, key: int) -> str:
        origin = self.origins[key]
        crate, *modules, name = origin["path"]
        if origin["crate_id"] != 0:
            # Deeper modules are private, and move between versions of Rust.
            return "::".join(["std" if crate in ("core", "alloc") else crate, *modules[:1], name])
        if key not in self.names:
            self.names[key] = f"(private)::{name}"
            if key in self.index:
                self.exports.append((self.names[key], key))
        return self.names[key].removeprefix("rimlight::")

    def item(self, path: str, item: Json, context: str = "") -> Iterator[str]:
        kind, inner = variant_of(item["inner"])
        match kind:
            case "module" | "macro":
                yield f"{path}: {kind}"
            case "function":
                yield f"{path}: {self.function(inner)}{context}"
                if inner["header"]["is_const"]:
                    yield f"{path}: const fn{context}"
            case "constant" | "assoc_const":
                yield f"{path}: const {self.type(inner['type'])}{context}"
            case "static":
                yield f"{path}: static {self.type(inner['type'])}"
            case "type_alias" | "assoc_type":
                bounds = enclosed(": ", [self.bounds(inner.get("bounds", []))])
                value = f" = {self.type(inner['type'])}" if inner["type"] else ""
                yield f"{path}: type{self.generics(inner['generics'])}{bounds}{value}{context}"
            case "struct" | "enum":
                yield f"{path}: {kind}{self.generics(inner['generics'])}"
                yield from self.fields(path, item) if kind == "struct" else self.variants(path, item)
                yield from self.impls(path, inner["impls"])
            case "trait":
                yield from self.trait(path, inner)
            case _:
                sys.exit(f"api.py cannot list {path}, which is a {kind}")

    def fields(self, path: str, item: Json) -> Iterator[str]:
        """Those of a struct or a variant."""
        shape, content = variant_of(variant_of(item["inner"])[1]["kind"])
        keys = content["fields"] if isinstance(content, dict) else content or []
        fields = [self.index[key] for key in keys if key is not None]
        for field in fields:
            yield f"{path}.{field['name']}: {self.type(field['inner']['struct_field'])}"
        has_private = None in keys or isinstance(content, dict) and content["has_stripped_fields"]
        if not has_private and "non_exhaustive" not in item["attrs"]:
            names = ", ".join(sorted(field["name"] for field in fields))
            if content is None:
                yield f"{path}: has no fields"
            else:
                yield f"{path}: has exactly " + (f"({names})" if shape == "tuple" else f"{{ {names} }}")

    def variants(self, path: str, item: Json) -> Iterator[str]:
        inner = item["inner"]["enum"]
        variants = [self.index[key] for key in inner["variants"]]
        for variant in variants:
            yield f"{path}::{variant['name']}: variant"
            yield from self.fields(f"{path}::{variant['name']}", variant)
        if not inner["has_stripped_variants"] and "non_exhaustive" not in item["attrs"]:
            yield f"{path}: is exactly {' | '.join(variant['name'] for variant in variants)}"

    def trait(self, path: str, inner: Json) -> Iterator[str]:
        unsafe, parents = "unsafe " * inner["is_unsafe"], enclosed(": ", [self.bounds(inner["bounds"])])
        yield f"{path}: {unsafe}trait{self.generics(inner['generics'])}{parents}"
        if inner["is_dyn_compatible"]:
            yield f"{path}: dyn compatible"
        required = []
        for member in (self.index[key] for key in inner["items"]):
            yield from self.item(f"{path}::{member['name']}", member)
            kind, content = variant_of(member["inner"])
            if not content[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
                required.append(member["name"])
        yield f"{path}: requires {{ {', '.join(sorted(required))} }}"
        yield from self.impls(path, inner["implementations"])

    def impls(self, path: str, keys: list[int]) -> Iterator[str]:
        for impl in (self.index[key]["inner"]["impl"] for key in keys):
            trait = impl["trait"]
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            if impl["is_synthetic"] and self.origins[trait["id"]]["path"][-1] not in STABLE_AUTO_TRAITS:
                continue
            owner, generics = self.type(impl["for"]), self.generics(impl["generics"])
            members = [self.index[key] for key in impl["items"]]
            if trait:
                header = f"impl{generics} {self.path(trait)} for {owner}"
                yield f"{path}: {header}"
                members = [member for member in members if "assoc_type" in member["inner"]]
            else:
                header = f"impl{generics} {owner}"
            context = "" if header == f"impl {path}" else f" in {header}"
            self.self_type = owner
            for member in members:
                yield from self.item(f"{path}::{member['name']}", member, context)
            self.self_type = ""

    def function(self, inner: Json) -> str:
        qualifiers = "".join(f"{word} " for word in ("async", "unsafe") if inner["header"][f"is_{word}"])
        inputs = [self.type(type_) + " as self" * (name == "self") for name, type_ in inner["sig"]["inputs"]]
        arguments = ", ".join(inputs).replace("Self as self", "self")
        generics = self.generics(inner["generics"]) if "generics" in inner else ""
        return f"{qualifiers}fn{generics}({arguments}){self.output(inner['sig']['output'])}"

    def output(self, type_: Json | None) -> str:
        return f" -> {self.type(type_)}" if type_ else ""

    def generics(self, generics: Json) -> str:
        """The parameters and then all their bounds, whether those stand beside them or in a `where` clause."""
        parameters, clauses = [], []
        for parameter in generics["params"]:
            name, (kind, inner) = parameter["name"], variant_of(parameter["kind"])
            if kind == "lifetime":
                parameters.append(name)
                clauses += [f"{name}: {other}" for other in inner["outlives"]]
            elif kind == "const":
                parameters.append(f"const {name}: {self.type(inner['type'])}")
            elif not inner["is_synthetic"]:
                parameters.append(name + (f" = {self.type(inner['default'])}" if inner["default"] else ""))
                clauses += [f"{name}: {self.bounds([bound])}" for bound in inner["bounds"]]
        for kind, inner in map(variant_of, generics["where_predicates"]):
            if kind == "lifetime_predicate":
                clauses += [f"{inner['lifetime']}: {other}" for other in inner["outlives"]]
            else:
                clauses += [f"{self.type(inner['type'])}: {self.bounds([bound])}" for bound in inner["bounds"]]
        return enclosed("<", filter(None, [", ".join(parameters), enclosed("where ", sorted(clauses))]), ">", " ")

    def bounds(self, bounds: list[Json]) -> str:
        written = []
        for kind, inner in map(variant_of, bounds):
            if kind == "trait_bound":
                written.append("?" * (inner["modifier"] == "maybe") + self.path(inner["trait"]))
            elif kind == "use":
                written.append(f"use<{', '.join(variant_of(captured)[1] for captured in inner)}>")
            else:
                written.append(inner)
        return " + ".join(sorted(written))

    def path(self, path: Json) -> str:
        return self.name(path["id"]) + self.arguments(path["args"])

    def arguments(self, arguments: Json | None) -> str:
        if not arguments:
            return ""
        kind, inner = variant_of(arguments)
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}){self.output(inner['output'])}"
        written = [self.term(argument) for argument in inner["args"] if argument != {"lifetime": "'_"}]
        for constraint in inner["constraints"]:
            relation, other = variant_of(constraint["binding"])
            value = f" = {self.term(other)}" if relation == "equality" else f": {self.bounds(other)}"
            written.append(constraint["name"] + value)
        return enclosed("<", written, ">")

    def term(self, term: Json) -> str:
        kind, inner = variant_of(term)
        if kind == "type":
            return self.type(inner)
        return str(inner if kind == "lifetime" else inner["expr"])

    def type(self, type_: Json) -> str:
        kind, inner = variant_of(type_)
        match kind:
            case "generic" | "primitive":
                return str(inner)
            case "resolved_path":
                path = self.path(inner)
                return "Self" if path == self.self_type else path
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] not in (None, "'_") else ""
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "raw_pointer":
                return f"*{'mut' if inner['is_mutable'] else 'const'} {self.type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, inner))}{',' * (len(inner) == 1)})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                traits = sorted(self.path(bound["trait"]) for bound in inner["traits"])
                return f"dyn {' + '.join(filter(None, [*traits, inner['lifetime']]))}"
            case "function_pointer":
                return self.function(inner)
            case "qualified_path":
                trait = f" as {self.path(inner['trait'])}" if inner["trait"] and inner["trait"]["path"] else ""
                return f"<{self.type(inner['self_type'])}{trait}>::{inner['name']}{self.arguments(inner['args'])}"
        sys.exit(f"api.py cannot write a type of the kind {kind}")


def features(metadata: Json) -> Iterator[str]:
    """Each Cargo feature, and the others that it turns on."""
    table: dict[str, list[str]] = next(own for own in metadata["packages"] if own["name"] == "rimlight")["features"]
    for feature in table:
        yield f"feature {feature}"
        enabled = [feature]
        for name in enabled:
            enabled += [other for other in table[name] if other in table and other not in enabled]
        yield from (f"feature {feature} enables {other}" for other in enabled[1:])


if __name__ == "__main__":
    rustdoc, metadata = (json.loads(Path(file).read_bytes()) for file in sys.argv[1:])
    print(*sorted({*Api(rustdoc).lines(), *features(metadata)}), sep="\n")
