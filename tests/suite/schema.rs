//! The schemas, held to the reader by an independent validator, and the shells' completions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;

use proptest::prelude::Rng;
use proptest::test_runner::TestRunner;
use rimlight::{ErrorKind, Step, Ui};
use serde_json::value::Index;
use serde_json::{Map, Value, json};
use toml::de::{DeTable, DeValue};

use crate::command::{folder, run};
use crate::common::seeded;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Styles and `set` repeat the keys of the kinds, so only one in this many of their probes is tried. Each key has more.
const STRIDE: usize = 5;

/// A value that is put together only when it is tried. Whole, those of `set` would take gigabytes.
#[derive(Clone)]
struct Probe(Rc<dyn Fn() -> Value>);

impl Probe {
    fn new(value: Value) -> Self {
        Self(Rc::new(move || value.clone()))
    }

    fn value(&self) -> Value {
        self.0()
    }

    /// The table or the list `outer`, with this at `place`.
    fn within(self, outer: &Self, place: impl Index + 'static) -> Self {
        let outer = outer.clone();
        Self(Rc::new(move || {
            let mut outer = outer.value();
            outer[&place] = self.value();
            outer
        }))
    }
}

pub struct Schema {
    json: Value,
    compiled: boon::Schemas,
    index: boon::SchemaIndex,
    /// How often each of the definitions that many keys share has been probed, and all its probes.
    visits: RefCell<BTreeMap<String, (usize, Vec<Probe>)>>,
}

impl Schema {
    /// The validator first holds it to the draft's own schema.
    pub fn new(text: &str) -> Self {
        let json: Value = serde_json::from_str(text).unwrap();
        let (mut compiler, mut compiled) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:rimlight", json.clone()).unwrap();
        let index = compiler.compile("urn:rimlight", &mut compiled).unwrap_or_else(|error| panic!("{error:#}"));
        Self { json, compiled, index, visits: RefCell::default() }
    }

    pub fn allows(&self, value: &Value) -> bool {
        self.compiled.validate(value, self.index).is_ok()
    }

    fn assert_allows(&self, value: &Value, name: &str) {
        self.compiled.validate(value, self.index).unwrap_or_else(|error| panic!("{name}: {error:#}"));
    }

    fn resolve<'a>(&'a self, part: &'a Value) -> &'a Value {
        part["$ref"].as_str().map_or(part, |path| self.json.pointer(&path[1..]).unwrap())
    }

    fn node(&self) -> &Value {
        &self.json["definitions"]["node"]
    }

    /// Each kind or verb, with the schema of its own keys.
    fn cases<'a>(&'a self, part: &'a Value) -> impl Iterator<Item = (&'a str, &'a Value)> {
        items(&part["then"]["allOf"]).iter().filter_map(|case| {
            let name = case["if"]["properties"]["kind"]["const"].as_str().or(case["if"]["required"][0].as_str())?;
            Some((name, self.resolve(&case["then"])))
        })
    }

    /// Values of every form that a part of the schema allows, at and past each bound. The first is allowed.
    fn probes<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Probe> {
        // Every part and every state has the same keys, and a theme has every key of every kind again. Past the first time,
        // each place takes its turn at a few of their probes.
        let is_repeated =
            |name: &&str| name.contains("look") || name.ends_with("/part") || name.ends_with("/styles-of-kinds");
        let Some(name) = part["$ref"].as_str().filter(is_repeated) else { return self.all_probes(part, above) };
        let known = self.visits.borrow_mut().remove(name);
        let (turn, all) = known.unwrap_or_else(|| (0, self.all_probes(part, above)));
        let stride = if turn == 0 && !name.ends_with("kinds") { 1 } else { 97 };
        let probes = all[..1].iter().chain(all.iter().skip(1 + turn % stride).step_by(stride)).cloned().collect();
        self.visits.borrow_mut().insert(name.to_owned(), (turn + 1, all));
        probes
    }

    fn all_probes<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Probe> {
        let part = self.resolve(part);
        if part == self.node() {
            return ["menu", "box", "a"].map(|kind| Probe::new(json!({ "kind": kind }))).into();
        } else if !above.is_empty() && part == &self.json["definitions"]["step"] {
            // Every step has a test of its own.
            return [json!({ "quit": false }), json!({ "stray": 1 })].map(Probe::new).into();
        } else if part == &self.json["definitions"]["component"] {
            return [json!({ "a": 1 }), json!(null), json!(1)]
                .map(|props| Probe::new(json!({ "kind": "box", "props": props })))
                .into();
        } else if above.contains(&part) {
            return vec![Probe::new(self.bases(part, above).remove(0))];
        }
        let above = &[above, &[part]].concat();
        let alternatives = items(&part["anyOf"]).iter().chain(items(&part["allOf"]));
        let mut found = Vec::from_iter(alternatives.flat_map(|own| self.probes(own, above)));
        found.extend(items(&part["enum"]).iter().cloned().map(Probe::new));
        for name in part["type"].as_array().map_or(std::slice::from_ref(&part["type"]), Vec::as_slice) {
            match name.as_str().unwrap_or_default() {
                "boolean" => found.push(Probe::new(json!(false))),
                "string" => found.push(Probe::new(part["examples"].get(0).cloned().unwrap_or(json!("a")))),
                "number" | "integer" => found.extend(numbers(part, name == "integer").into_iter().map(Probe::new)),
                "array" => found.extend(self.lists(part, above)),
                "object" => found.extend(self.tables(part, above)),
                _ => {}
            }
        }
        found
    }

    /// The probes of a part, and a value of each type.
    fn trials<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Probe> {
        let mut found = self.probes(part, above);
        found.extend([json!(null), json!(true), json!(0.5), json!([]), json!({})].map(Probe::new));
        // Only the reader can judge a colour, a path or a shortcut.
        let part = self.resolve(part);
        found.extend((part["examples"].is_null() || part["pattern"].is_string()).then(|| Probe::new(json!("a"))));
        found
    }

    fn lists<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Probe> {
        let item = |index: usize| part["items"].get(index).unwrap_or(part["items"].get(0).unwrap_or(&part["items"]));
        // Working out an item's probes takes far longer than copying the first of them.
        let forms = 0..items(&part["items"]).len().max(1);
        let firsts = Vec::from_iter(forms.map(|index| self.probes(item(index), above)[0].value()));
        let list =
            |length| Probe::new((0..length).map(|index| firsts.get(index).unwrap_or(&firsts[0]).clone()).collect());
        let least = part["minItems"].as_u64().unwrap_or(1) as usize;
        let mut found = vec![list(least), list(least - 1)];
        found.extend(most(&part["maxItems"]).flat_map(|most| [list(most), list(most + 1)]));
        for index in 0..least {
            for trial in self.trials(item(index), above) {
                found.push(trial.within(&found[0], index));
            }
        }
        found
    }

    /// A table that is allowed, and one with only the keys that are always required.
    fn bases<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Value> {
        let fill = |keys: &Value| {
            let keys = items(keys).iter().filter_map(Value::as_str);
            Value::from_iter(keys.map(|key| (key, self.probes(&part["properties"][key], above)[0].value())))
        };
        let one_of_several = part["then"]["allOf"][0]["anyOf"][0].get("required");
        one_of_several.into_iter().chain([&part["required"]]).map(fill).collect()
    }

    fn tables<'a>(&'a self, part: &'a Value, above: &[&'a Value]) -> Vec<Probe> {
        let mut found = Vec::from_iter(self.bases(part, above).into_iter().map(Probe::new));
        for base in found.clone() {
            for (key, own) in properties(part) {
                found.extend(self.trials(own, above).into_iter().map(|trial| trial.within(&base, key.clone())));
            }
        }
        match &part["additionalProperties"] {
            Value::Bool(false) => found.push(Probe::new(json!(null)).within(&found[0], "stray")),
            values if *values != json!({}) => {
                let names = self.all_probes(&part["propertyNames"], above);
                let key = names.first().and_then(|name| Some(name.value().as_str()?.to_owned())).unwrap_or("a".into());
                let trials = self.trials(values, above);
                let table =
                    |count| Probe::new((0..count).map(|key| (format!("{key:04}"), trials[0].value())).collect());
                found.extend(most(&part["maxProperties"]).flat_map(|most| [table(most), table(most + 1)]));
                let empty = Probe::new(json!({}));
                found.push(trials[0].clone().within(&empty, "a"));
                found.extend(trials.into_iter().map(|trial| trial.within(&empty, key.clone())));
            }
            _ => {}
        }
        found
    }

    /// Asserts that the schema and the reader agree, and tells whether they take the value.
    fn agree(&self, value: &Value, read: rimlight::Result<()>) -> bool {
        /// What hangs on the numbers in other keys, or on other nodes.
        const BEYOND_A_SCHEMA: [&str; 5] = [
            "`max` is below `min`",
            "cannot repeat forever",
            "only a list has rows",
            "an earlier column has the same `key`",
            "two items ",
        ];
        /// A step's schema knows neither the scene's components, nor its data, nor the kind of the node that it binds, nor what has fired,
        /// nor whether it stands in a file.
        const BEYOND_A_STEP: [&str; 8] = [
            "there is no series ",
            "the tree has no item with the key",
            "unknown kind `a`",
            "in `data`: the data has ",
            "in `bind`: unknown key `a`",
            "unknown signal `a`",
            "but none has fired",
            "only on a line of its own, in a file",
        ];
        let allowed = self.allows(value);
        match past_files(read) {
            Ok(()) => assert!(allowed, "only the reader takes {value}"),
            Err(error) => {
                let of_steps = BEYOND_A_STEP.iter().filter(|_| self.json["title"] == "rimlight steps");
                let excused = BEYOND_A_SCHEMA.iter().chain(of_steps).any(|reason| error.to_string().contains(reason));
                assert!(!allowed || excused, "only the schema takes {value}: {error}");
            }
        }
        allowed
    }

    fn agree_on_scene(&self, scene: &Value) -> bool {
        let picture = rimlight::Bitmap::from_rgba(1, 1, &[0; 4]).unwrap().to_png();
        let loader = rimlight::Loader::new().with_assets(rimlight::Bundle::new().with_file("picture.png", picture));
        self.agree(scene, loader.from_json(&scene.to_string()).map(drop))
    }

    /// The scene has the style and the template that probes name.
    fn agree_on_node(&self, node: &Value) -> bool {
        let template = json!({ "kind": "label", "id": "a" });
        let node = if node.get("items").is_some() && node["kind"] != "tree" {
            with(node, "template", template)
        } else {
            node.clone()
        };
        self.agree_on_scene(&json!({ "styles": { "a": {} }, "children": [node] }))
    }
}

/// A reader that has gone on to open a file has taken its name.
fn past_files(read: rimlight::Result<()>) -> rimlight::Result<()> {
    read.or_else(|error| if error.kind() == ErrorKind::Io { Ok(()) } else { Err(error) })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn properties(part: &Value) -> impl Iterator<Item = (&String, &Value)> {
    part["properties"].as_object().into_iter().flatten()
}

fn with(table: &Value, key: &str, value: Value) -> Value {
    let mut table = table.clone();
    table[key] = value;
    table
}

/// The longer lists are slow, and have a test of their own.
fn most(bound: &Value) -> impl Iterator<Item = usize> {
    bound.as_u64().filter(|&most| most <= 1000).map(|most| most as usize).into_iter()
}

fn numbers(part: &Value, whole: bool) -> Vec<Value> {
    let mut found = vec![json!(1)];
    for (bound, outwards) in [(&part["minimum"], -1.0), (&part["maximum"], 1.0)] {
        let past = |bound: f64| bound + outwards * if whole { 1.0 } else { (bound.abs() / 1e4).max(1e-6) };
        found.extend(bound.as_f64().into_iter().flat_map(|bound| [json!(bound), json!(past(bound))]));
    }
    found
}

fn from_toml(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => json!(text),
        DeValue::Integer(number) => json!(i64::from_str_radix(number.as_str(), number.radix()).unwrap()),
        DeValue::Float(number) => json!(number.as_str().parse::<f64>().unwrap()),
        DeValue::Boolean(flag) => json!(flag),
        DeValue::Datetime(_) => panic!("no key takes a date"),
        DeValue::Array(items) => items.iter().map(|item| from_toml(item.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, value)| (key.get_ref().to_string(), from_toml(value.get_ref()))).collect()
        }
    }
}

#[test]
fn every_example_and_golden_validates() {
    let (scenes, steps, mut count) = (Schema::new(&Ui::scene_schema()), Schema::new(&Step::schema()), 0);
    let with_gauge = Schema::new(&crate::examples::gauge::loader().scene_schema());
    let themes = Schema::new(&rimlight::Loader::new().theme_schema());
    for file in ["examples", "golden"].iter().flat_map(|name| walkdir::WalkDir::new(Path::new(ROOT).join(name))) {
        let path = file.unwrap().into_path();
        let (name, text) = (path.display().to_string(), || std::fs::read_to_string(&path).unwrap());
        let scenes = match path.parent().is_some_and(|folder| folder.ends_with("themes")) {
            true => &themes,
            false if path.ends_with("gauge/gauge.toml") => &with_gauge,
            false => &scenes,
        };
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("toml") => {
                scenes.assert_allows(&from_toml(&DeValue::Table(DeTable::parse(&text()).unwrap().into_inner())), &name)
            }
            Some("json") if path.ends_with("ordering/menu.json") => {
                steps.assert_allows(&json!({ "data": serde_json::from_str::<Value>(&text()).unwrap() }), &name)
            }
            Some("json") => scenes.assert_allows(&serde_json::from_str(&text()).unwrap(), &name),
            Some("jsonl") => (text().lines().map(str::trim))
                .filter(|line| !line.is_empty() && !line.starts_with("//"))
                .for_each(|line| steps.assert_allows(&serde_json::from_str(line).unwrap(), &name)),
            _ => continue,
        }
        count += 1;
    }
    assert!(count >= 28, "found only {count} files");
}

#[test]
fn the_manual_has_a_valid_step_for_most_verbs() {
    let (schema, manual) = (Schema::new(&Step::schema()), include_str!("../../docs/scenes.md"));
    let (manual, reports) = manual.split_once("### Reports of devices").unwrap();
    let reports = reports.lines().skip_while(|line| !line.starts_with("|---")).take_while(|line| !line.is_empty());
    for report in reports.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)) {
        schema.assert_allows(&json!({ "input": report.parse::<Value>().unwrap() }), report);
    }
    let quoted = manual.split('`').filter(|text| text.starts_with("{\""));
    let steps = Vec::from_iter(quoted.filter_map(|text| serde_json::from_str::<Value>(text).ok()));
    steps.iter().for_each(|step| schema.assert_allows(step, &step.to_string()));
    assert!(steps.len() >= 15);
    assert!(schema.allows(&json!(steps)) && !schema.allows(&json!([steps])) && !schema.allows(&json!({})));
}

#[test]
fn every_property_and_every_kind_has_a_line_of_description() {
    fn is_described(part: &Value) -> bool {
        part["description"].as_str().is_some_and(|text| text.ends_with('.') && !text.contains('\n'))
    }
    fn check(schema: &Schema, part: &Value) {
        for (key, own) in properties(part) {
            assert!(is_described(schema.resolve(own)), "`{key}` has no description");
        }
        // A condition offers no key.
        let keywords = part.as_object().into_iter().flatten().filter(|(key, _)| *key != "if");
        keywords.map(|(_, own)| own).chain(items(part)).for_each(|own| check(schema, own));
    }
    for schema in [Ui::scene_schema(), Step::schema()].map(|text| Schema::new(&text)) {
        check(&schema, &schema.json);
        let kinds = items(&schema.node()["properties"]["kind"]["anyOf"]);
        // The last stands for any component.
        assert!(kinds.len() == schema.cases(schema.node()).count() + 1 && kinds.iter().all(is_described));
    }
}

#[test]
fn schema_and_reader_agree_on_every_key_of_every_kind() {
    let (schema, mut runner) = (Schema::new(&Ui::scene_schema()), TestRunner::new(seeded(0)));
    let mut below = |count: usize| runner.rng().next_u32() as usize % count;
    let trials = |part, but: &[&str]| {
        let keys = properties(part).filter(|(key, _)| !but.contains(&key.as_str()));
        Vec::from_iter(keys.map(|(key, own)| (key, Vec::from_iter(schema.trials(own, &[]).iter().map(Probe::value)))))
    };
    let (common, kinds) =
        (trials(schema.node(), &["kind", "key", "slot"]), Vec::from_iter(schema.cases(schema.node())));
    let all_keys = BTreeSet::from_iter(kinds.iter().flat_map(|(_, own)| properties(own)).map(|(key, _)| key));
    for (number, &(kind, own)) in kinds.iter().enumerate() {
        let (node, own) = (json!({ "kind": kind }), trials(own, &["children"]));
        let agree = |key: &str, value: &Value| schema.agree_on_node(&with(&node, key, value.clone()));
        // Every kind has the same setter for a common key, so they take turns at its whole set of values.
        for (key, values) in own.iter().chain(common.iter().skip(number).step_by(kinds.len())) {
            let taken = values.iter().filter(|value| agree(key, value) && !value.is_null()).count();
            assert!(taken > 0, "a {kind} takes no `{key}`");
        }
        for (key, values) in &common {
            assert!(agree(key, &values[0]) && agree(key, &Value::Null), "a {kind} takes no `{key}`");
            agree(key, &values[below(values.len())]);
        }
        all_keys.iter().for_each(|key| _ = agree(key, &Value::Null));
        assert!(!agree("stray", &Value::Null));
        agree("children", &json!([{ "kind": "box" }]));
        let some = own.iter().chain(&common).filter(|_| below(4) > 0).map(|(key, values)| (*key, &values[0]));
        schema.agree_on_node(&some.fold(node.clone(), |node, (key, value)| with(&node, key, value.clone())));
    }
}

#[test]
fn schema_and_reader_agree_on_the_top_level_and_on_styles() {
    let schema = Schema::new(&Ui::scene_schema());
    for (key, part) in properties(&schema.json) {
        let base = if key == "style" { json!({ "styles": { "a": {} } }) } else { json!({}) };
        let trials = schema.trials(part, &[]).into_iter().step_by(if ["styles", "theme"].contains(&key.as_str()) {
            STRIDE
        } else {
            1
        });
        assert!(trials.filter(|trial| schema.agree_on_scene(&with(&base, key, trial.value()))).count() > 1, "{key}");
    }
    for (key, _) in properties(schema.node()) {
        schema.agree_on_scene(&json!({ key: null }));
        schema.agree_on_scene(&json!({ "styles": { "a": { key: null } } }));
    }
}

#[test]
fn schema_and_reader_agree_on_bindings_repeats_and_components() {
    let schema = Schema::new(&Ui::scene_schema());
    let slot = json!({ "kind": "slot", "name": "top" });
    let components = json!({ "card": { "props": { "name": "" }, "kind": "box", "children": [slot] } });
    let child = json!({ "kind": "label", "slot": "top" });
    let card = json!({ "kind": "card", "name": "a", "bind": { "name": "b" }, "children": [child] });
    assert!(schema.agree_on_scene(&json!({ "components": components, "children": [card] })));
    for (node, is_sound) in [
        (json!({ "kind": "label", "for": "a in b", "key": "a", "bind": { "text": "a", "color": null } }), true),
        (json!({ "kind": "list", "children": [{ "kind": "label", "for": "a in b" }] }), true),
        (json!({ "kind": "button", "on": { "clicked": [{ "assign": { "a": "1", "b": { "c": "2" } } }] } }), true),
        (json!({ "kind": "label", "key": null, "slot": null }), true),
        (json!({ "kind": "label", "key": "a" }), false),
        (json!({ "kind": "label", "bind": { "value": "a" } }), false),
        (json!({ "kind": "label", "bind": { "text": 1 } }), false),
        (json!({ "kind": "label", "props": {} }), false),
        (json!({ "kind": "button", "on": { "changed": [] } }), false),
        (json!({ "kind": "button", "on": { "clicked": { "asign": {} } } }), false),
        (card, false),
        (child, false),
        (slot, false),
    ] {
        assert_eq!(schema.agree_on_node(&node), is_sound, "{node}");
    }
}

#[test]
fn schema_and_reader_agree_on_every_mix_of_an_animations_keys() {
    let schema = Schema::new(&Ui::scene_schema());
    let all = json!({ "from": {}, "to": {}, "by": {}, "duration": 1, "delay": 1, "sequence": [], "parallel": [] });
    for mask in 0..1 << 7 {
        let keys = all.as_object().unwrap().clone().into_iter().enumerate();
        let nulled = Map::from_iter(keys.map(|(bit, (key, own))| (key, json!((mask >> bit & 1 == 1).then_some(own)))));
        let given = Map::from_iter(nulled.clone().into_iter().filter(|(_, own)| !own.is_null()));
        for animation in [nulled, given] {
            schema.agree_on_scene(&json!({ "animation": animation }));
        }
    }
}

#[test]
fn schema_and_reader_agree_on_every_step() {
    let schema = Schema::new(&Step::schema());
    // A step that is refused changes nothing, so its scene serves for the next.
    let untouched = RefCell::new(BTreeMap::new());
    let apply = |kind: &str, step: &Value| {
        let mut ui = untouched.borrow_mut().remove(kind).unwrap_or_else(|| {
            let mut node = json!({ "kind": kind, "id": "a" });
            if kind == "list" {
                node["template"] = json!({ "kind": "label", "id": "a" });
            }
            if kind == "chart" {
                node["series"] = json!([{}]);
            }
            let scene = json!({ "styles": { "a": {} }, "children": [{ "kind": "pages", "children": [node] }] });
            Ui::from_json(&scene.to_string()).unwrap()
        });
        let read = ui.apply(&step.to_string().parse().unwrap());
        if read.is_err() {
            untouched.borrow_mut().insert(kind.to_owned(), ui);
        }
        past_files(read)
    };
    let keys_of = |own| Vec::from_iter(properties(own).map(|(key, _)| (key, format!(r#""{key}":"#))));
    let kinds = Vec::from_iter(schema.cases(schema.node()).map(|(kind, own)| (kind, keys_of(own))));
    let mut tried = BTreeSet::new();
    let verbs = &schema.json["definitions"]["step"];
    for (verb, others) in schema.cases(verbs) {
        let (values, tables) = (schema.trials(&verbs["properties"][verb], &[]), schema.probes(others, &[]));
        let base = &tables[0].value();
        let steps = values.iter().map(|value| with(base, verb, value.value()));
        let mut taken = 0;
        let tables = tables.iter().step_by(if verb == "set" { STRIDE } else { 1 });
        for step in steps.chain(tables.map(|table| with(&table.value(), verb, values[0].value()))) {
            let text = step.to_string();
            if !tried.insert(text.clone()) {
                continue;
            }
            // The schema cannot know what an id names, so a step need only suit some node.
            let is_named = |(key, quoted): &(&String, String)| match verb {
                "set" if step.get("animation").is_none() => step.get(key).is_some(),
                "set" | "animate" => text.contains(quoted),
                _ => false,
            };
            let kinds = kinds.iter().filter(|(_, keys)| keys.iter().any(is_named)).map(|&(kind, _)| kind);
            let on_root = (step["set"] == "a").then(|| with(&step, "set", json!("root")));
            // Only the root has a theme, so only its refusal says what is wrong with one.
            let (root_first, root_last) = if step.get("theme").is_some() { (on_root, None) } else { (None, on_root) };
            let usual: &[&str] = match verb {
                "reveal" if step["item"].is_null() => &["list"],
                "reveal" => &["tree"],
                "append" if step.get("values").is_some() => &["chart"],
                "append" if step.get("parent").is_some() => &["tree"],
                "append" => &["list", "table", "tree"],
                _ => &["box"],
            };
            // A kind that takes no children would hide what is wrong with them.
            let kinds = kinds.filter(|&kind| step.get("children").is_none() || !["list", "table"].contains(&kind));
            let tries = kinds.chain(usual.iter().copied()).map(|kind| apply(kind, &step));
            let on_root = |step| apply("box", step);
            let mut tries = root_first.iter().map(on_root).chain(tries).chain(root_last.iter().map(on_root));
            let read = tries.next().unwrap().or_else(|first| tries.find(Result::is_ok).unwrap_or(Err(first)));
            taken += usize::from(schema.agree(&step, read));
        }
        assert!(taken > 0, "{verb}");
    }
    for step in [
        json!({ "click": "a", "touch": 0, "button": "left" }),
        json!({ "set": "a", "text": "", "spans": [] }),
        json!({ "wait": 1, "quit": true }),
    ] {
        assert!(!schema.agree(&step, apply("label", &step)));
    }
}

#[test]
fn a_scene_may_name_its_schema() {
    assert!(Ui::from_json(r#"{"$schema": "scene.schema.json"}"#).is_ok());
    assert!(Ui::from_toml(r#""$schema" = "scene.schema.json""#).is_ok());
    let error = Ui::from_json(r#"{"$schema": 7}"#).unwrap_err();
    assert_eq!(error.to_string(), "<scene>:1:13: in `$schema`: expected a string in quotes, found the number 7");
    assert!(Ui::new().apply(&r#"{"set": "root", "$schema": ""}"#.parse().unwrap()).is_err());
}

#[test]
fn a_list_past_its_limit_is_refused_in_files_in_steps_and_by_the_schema() {
    let schema = Schema::new(&Ui::scene_schema());
    for (kind, key, item, most, what) in [
        ("label", "outline", json!({ "width": 1 }), 16, "rings"),
        ("label", "shadow", json!({}), 16, "shadows"),
        ("box", "box-shadow", json!({}), 16, "shadows"),
        ("box", "font", json!("a"), 64, "fonts"),
        ("box", "font-features", json!("tnum"), 64, "features"),
        ("box", "font-features", json!(1), 64, "features"),
        ("box", "font-variations", json!(1), 64, "axes"),
        ("radio-group", "options", json!("a"), 1000, "options"),
        ("dropdown", "options", json!("a"), 1000, "options"),
        ("tabs", "options", json!("a"), 1000, "options"),
        ("label", "spans", json!("a"), 10_000, "spans"),
        ("canvas", "shapes", json!({ "path": "M0 0 h1" }), 10_000, "shapes"),
        ("box", "style", json!("a"), 64, "styles"),
    ] {
        let many = |count: usize| match item {
            Value::Number(_) => (0..count).map(|tag| (format!("{tag:04}"), item.clone())).collect(),
            _ => json!(vec![&item; count]),
        };
        assert!(schema.agree_on_node(&json!({ "kind": kind, key: many(most) })), "{key}");
        let node = json!({ "kind": kind, key: many(most + 1) });
        assert!(!schema.agree_on_node(&node), "{key}");
        let error = Ui::new().apply(&json!({ "add": "root", "node": node }).to_string().parse().unwrap()).unwrap_err();
        let message = format!("in `{key}`: expected at most {most} {what}, found {}", most + 1);
        assert!(error.to_string().ends_with(&message), "{error}");
    }
}

#[test]
fn the_command_prints_the_librarys_schemas() {
    let folder = folder(&[]);
    assert_eq!(run(&folder, "schema"), (0, Ui::scene_schema() + "\n", String::new()));
    assert_eq!(run(&folder, "schema --steps"), (0, Step::schema() + "\n", String::new()));
}

#[test]
fn completions_name_every_command_and_flag() {
    let folder = folder(&[]);
    let commands = ["render", "inspect", "show", "devices", "test", "check", "schema", "completions"];
    let help = commands.map(|command| run(&folder, &format!("{command} --help")).1).concat();
    let flags = help.split_whitespace().filter_map(|word| word.strip_prefix("--"));
    let names = Vec::from_iter(flags.map(|flag| flag.trim_end_matches(['.', ','])).chain(commands));
    assert!(names.contains(&"no-system-fonts"));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script, messages) = run(&folder, &format!("completions {shell}"));
        assert_eq!((status, messages.as_str()), (0, ""));
        names.iter().for_each(|name| assert!(script.contains(name), "{shell} lacks {name}"));
        std::fs::write(folder.path().join(shell), script).unwrap();
    }
    let zsh = std::fs::read_to_string(folder.path().join("zsh")).unwrap();
    assert!(zsh.contains(":OUT.png:_files'") && zsh.contains(":DIR:_files -/'"));
    assert_eq!(run(&folder, "completions csh").0, 2);
    if cfg!(unix) {
        assert!(Command::new("bash").arg("-n").arg(folder.path().join("bash")).status().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in [&["schema"][..], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_rimlight"));
        let output = command.args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
