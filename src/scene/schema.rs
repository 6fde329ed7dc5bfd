//! Writes the tables of keys and of steps as JSON Schema, in draft 7, which editors know best.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use super::apply::events::TAG;
use super::apply::expect::EXPECT;
use super::apply::structure::{
    ANIMATION, BIND, CHILDREN, COMPONENTS, FOR, ID, INCLUDE, KEY, KIND, ON, PROPS, SLOT, TEMPLATE,
};
use super::apply::verbs::{self, Others};
use super::apply::{Subject, animation, pose, theme, theme_keys};
use crate::property::{ANY, Rule, Syntax, VARIANTS};
use crate::{KeyInfo, KeyScope, KindInfo, Loader, Step, Ui};

const ROOT_POSES: &str = "poses-of-the-root";
const KIND_ABOUT: &str = "What the node is, which decides the other keys that it has.";

impl Ui {
    /// A JSON Schema, in draft 7, of a scene file in JSON or TOML. It describes every key, for an editor to show.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("scene.schema.json");
    /// std::fs::write(path, rimlight::Ui::scene_schema())?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn scene_schema() -> String {
        Loader::new().scene_schema()
    }
}

impl Step {
    /// A JSON Schema, in draft 7, of one line of steps.
    ///
    /// ```
    /// assert!(rimlight::Step::schema().contains(r#""wait""#));
    /// ```
    pub fn schema() -> String {
        Loader::new().step_schema()
    }
}

impl Loader {
    /// The same as [`Ui::scene_schema`], with this loader's kinds.
    pub fn scene_schema(&self) -> String {
        let mut writer = Writer::new(self);
        let scene = table(
            writer.shared(&writer.keys(|key| !matches!(key.scope, KeyScope::Placement | KeyScope::Addition))),
            &[],
        );
        let (poses, names) =
            (writer.poses(ROOT_POSES, self.registry.plain(), true), writer.names(self.registry.plain(), true));
        let scene = bound(scene, json!([poses, names, writer.without_components()]));
        writer.finish("rimlight scene", "A screen: its root's keys, and the nodes below it.", scene)
    }

    /// A JSON Schema, in draft 7, of a [theme's file](Self::load_theme), with this loader's kinds.
    pub fn theme_schema(&self) -> String {
        let mut writer = Writer::new(self);
        let of_a_file = writer.keys(|key| ["version", "$schema"].contains(&key.name));
        let theme = writer.form(&Syntax::Table([theme_keys::fields(&self.registry), of_a_file].concat()));
        writer.finish("rimlight theme", "A look: its colours, and its styles for kinds and parts.", theme)
    }

    /// The same as [`Step::schema`], with this loader's kinds.
    pub fn step_schema(&self) -> String {
        let mut writer = Writer::new(self);
        let step = writer.define("step", Writer::step);
        let line = json!({ "anyOf": [step, { "type": "array", "items": step }] });
        writer.finish("rimlight steps", "A step, or a list of steps that is applied whole or not at all.", line)
    }
}

/// The rules that some keys declare, each once.
fn rules<'a>(keys: impl IntoIterator<Item = &'a KeyInfo>) -> Vec<Rule> {
    distinct(keys.into_iter().filter_map(|key| Some(Rule::Apart(key.excludes?, vec![key.name]))))
}

struct Writer<'a> {
    loader: &'a Loader,
    shared_keys: Vec<KeyInfo>,
    definitions: Map<String, Json>,
}

impl<'a> Writer<'a> {
    fn new(loader: &'a Loader) -> Self {
        Self { loader, shared_keys: loader.shared_keys(), definitions: Map::new() }
    }

    /// Some of the keys that belong to no one kind.
    fn keys(&self, wanted: impl Fn(&KeyInfo) -> bool) -> Vec<KeyInfo> {
        self.shared_keys.iter().filter(|key| wanted(key)).cloned().collect()
    }

    /// The keys of every kind, once for each kind that has them.
    fn keys_of_kinds(&self) -> Vec<KeyInfo> {
        self.loader.kinds().flat_map(KindInfo::keys).cloned().collect()
    }

    fn finish(self, title: &str, about: &str, body: Json) -> String {
        let head =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title, "description": about });
        format!("{:#}", merge(merge(head, body), json!({ "definitions": self.definitions })))
    }

    /// Refers to a definition, and writes it the first time.
    fn define(&mut self, name: &str, write: impl FnOnce(&mut Self) -> Json) -> Json {
        if !self.definitions.contains_key(name) {
            // The name is taken first, since a definition may refer to itself.
            self.definitions.insert(name.to_owned(), Json::Null);
            self.definitions[name] = write(self);
        }
        reference(name)
    }

    fn node(&mut self) -> Json {
        let (loader, of_kinds) = (self.loader, self.keys_of_kinds());
        let kinds = loader.kinds().map(|kind| json!({ "const": kind.name, "description": kind.about }));
        let component = json!({ "type": "string", "description": "A component, or `slot` in one." });
        let kinds = Json::from_iter(kinds.chain(cfg!(feature = "data").then_some(component)));
        let mut properties = Map::from_iter([(KIND.to_owned(), json!({ "description": KIND_ABOUT, "anyOf": kinds }))]);
        // A key that some kind has its own form of is described for each kind.
        let of_nodes = self.keys(|key| !matches!(key.scope, KeyScope::File | KeyScope::Root)).into_iter();
        let (varying, common): (Vec<_>, _) = of_nodes.partition(|key| of_kinds.iter().any(|own| own.name == key.name));
        properties.extend(self.shared(&common));
        let common = Vec::from_iter(properties.keys().map(String::as_str).chain([PROPS]));
        let cases = loader.registry.kinds().iter().map(|kind| {
            let keys = self.define(&format!("kind.{}", kind.name), |writer| {
                described(kind.about, also(writer.kind(kind, &varying), &common))
            });
            json!({ "if": { "required": [KIND], "properties": { KIND: { "const": kind.name } } }, "then": keys })
        });
        let cases = Json::from_iter(cases.chain([rule(&Rule::Need(vec![KEY], FOR))]));
        // Taplo checks a `then`, but offers no key from one. It does offer those of an alternative that cannot match,
        // which validators and other editors pass over.
        let offered = json!([{}, { "not": {}, "properties": self.shared(&[of_kinds, varying].concat()) }]);
        bound(json!({ "type": "object", "required": [KIND], "properties": properties, "anyOf": offered }), cases)
    }

    /// The table of a kind's own keys, and of those in `varying` that it has no form of.
    fn kind(&mut self, kind: &Arc<KindInfo>, varying: &[KeyInfo]) -> Json {
        let others = varying.iter().filter(|key| kind.keys().all(|own| own.name != key.name));
        let mut properties = self.shared(&Vec::from_iter(kind.keys().chain(others).cloned()));
        if kind.item_view.is_some() {
            let grounded = Vec::from_iter(self.loader.kinds().filter(|kind| !kind.floats).map(|kind| kind.name));
            let child = json!({ "properties": { KIND: { "description": KIND_ABOUT, "not": { "enum": grounded } } } });
            let child = json!({ "if": { "not": given(FOR) }, "then": child });
            let about =
                "It makes its own rows, so only a node with `for`, and what floats, such as a menu, can stand here.";
            properties
                .insert(CHILDREN.to_owned(), described(about, json!({ "type": ["array", "null"], "items": child })));
        }
        let poses = self.poses(&format!("poses.{}", kind.name), kind, false);
        bound(
            table(properties, &[]),
            rules(kind.keys()).iter().map(rule).chain([poses, self.names(kind, false)]).collect(),
        )
    }

    /// Narrows a node's `bind` to the keys of its kind, and its `on` to the signals.
    fn names(&self, kind: &Arc<KindInfo>, is_root: bool) -> Json {
        let subject = Subject { registry: self.loader.registry.clone(), kind: kind.clone(), is_root };
        let names = [subject.names().filter(|&name| name != TEMPLATE).collect(), subject.signals()];
        let [keys, signals] = names.map(|names| json!({ "propertyNames": { "enum": names } }));
        json!({ "patternProperties": { any_of(&[BIND]): keys, any_of(&[ON]): signals } })
    }

    /// Holds a scene that can have no component to the kinds that are known.
    fn without_components(&mut self) -> Json {
        const NAME: &str = "nodes-of-known-kinds";
        let (kinds, below) = (Vec::from_iter(self.loader.kinds().map(|kind| kind.name)), any_of(&[CHILDREN, TEMPLATE]));
        let known = json!({ "items": reference(NAME), "patternProperties": {
            any_of(&[KIND]): { "enum": kinds }, any_of(&[SLOT]): { "type": "null" }, any_of(&[PROPS]): false, below: reference(NAME),
        } });
        let has_none = json!({ "not": { "anyOf": [given(COMPONENTS), given(INCLUDE)] } });
        json!({ "if": has_none, "then": self.define(NAME, |_| known) })
    }

    fn component(&mut self) -> Json {
        let props = described("Its props, with their defaults.", json!({ "type": ["object", "null"] }));
        json!({ "allOf": [self.define("node", Self::node)], "properties": { PROPS: props } })
    }

    /// Narrows the poses in a node's `animation` to the keys of its kind. Patterns do that, since editors offer no key
    /// from those.
    fn poses(&mut self, name: &str, kind: &Arc<KindInfo>, is_root: bool) -> Json {
        let subject = Subject { registry: self.loader.registry.clone(), kind: kind.clone(), is_root };
        let blending = subject.registry.all_keys().map(|key| &key.info).filter(|key| key.blends());
        let foreign = distinct(blending.map(|key| key.name).filter(|name| !pose::takes(&subject, name)));
        let animation = self.define(name, |writer| {
            let [plain, added] = [false, true].map(|added| {
                let own = kind.keys().filter(|key| key.blends() && key.scope == KeyScope::Kind);
                let own = own.map(|key| {
                    (any_of(&[key.name]), writer.property(&[&crate::property::animation::form(key, added)]))
                });
                json!({ "patternProperties": Map::from_iter(own.chain([(any_of(&foreign), json!(false))])) })
            });
            let parts = json!({ "items": reference(name) });
            json!({ "patternProperties": { "^(from|to)$": plain, "^by$": added, "^(sequence|parallel)$": parts } })
        });
        json!({ "patternProperties": { any_of(&[ANIMATION]): animation } })
    }

    /// The same for each style in a theme's `kinds`, and for its variants.
    fn poses_in_styles_of_kinds(&mut self) -> Json {
        let registry = &self.loader.registry;
        let kinds = registry.kinds().iter().map(|kind| (kind.name, format!("poses.{}", kind.name), kind, false));
        let kinds = kinds.chain([(theme::ROOT, ROOT_POSES.to_owned(), registry.plain(), true)]);
        let narrowed = kinds.map(|(name, definition, kind, is_root)| {
            let mut poses = self.poses(&definition, kind, is_root);
            poses["patternProperties"][any_of(&[VARIANTS])] = json!({ "additionalProperties": poses.clone() });
            (any_of(&[name]), poses)
        });
        json!({ "patternProperties": Map::from_iter(narrowed) })
    }

    fn step(&mut self) -> Json {
        let settable = [
            self.keys_of_kinds(),
            self.keys(|key| !matches!(key.scope, KeyScope::File | KeyScope::Addition) && key.name != ID),
        ]
        .concat();
        let (mut properties, mut cases) = (Map::new(), Vec::new());
        let appended =
            Vec::from_iter(self.loader.kinds().map(super::apply::append::keys_for).filter(|keys| !keys.is_empty()));
        for verb in verbs::all() {
            let own = described(verb.about, self.form(&(verb.form)()));
            let others = match verb.others {
                Others::Table(keys) => keys(),
                Others::Keys => Syntax::Ruled(Box::new(Syntax::Gathered(settable.clone())), rules(&settable)),
                Others::Appended => Syntax::Gathered(
                    appended.iter().flatten().map(|key| KeyInfo { required: false, ..key.clone() }).collect(),
                ),
                Others::Animation => animation::syntax(&self.loader.registry),
            };
            let (mut when, mut then) =
                (json!({ "required": [verb.name] }), also(self.form(&others), &[verb.name, TAG]));
            if matches!(verb.others, Others::Appended) {
                let tables =
                    appended.iter().map(|keys| also(self.form(&Syntax::Table(keys.clone())), &[verb.name, TAG]));
                then = bound(then, json!([{ "anyOf": Json::from_iter(tables) }]));
            }
            // Beside `set` or `expect`, a verb's name may be that of a key.
            if settable.iter().any(|key| key.name == verb.name) {
                when["not"] = json!({ "anyOf": [{ "required": ["set"] }, { "required": [EXPECT] }] });
                then["properties"][verb.name] = own;
            } else {
                properties.insert(verb.name.to_owned(), own);
            }
            cases.push(json!({ "if": when, "then": then }));
        }
        let about =
            "Any value. The event `done` carries it once the step is applied and drawn, or else its `error` does.";
        properties.insert(TAG.to_owned(), described(about, json!({})));
        let some_verb = Json::from_iter(verbs::all().map(|verb| json!({ "required": [verb.name] })));
        bound(json!({ "type": "object", "properties": properties, "anyOf": some_verb }), cases.into())
    }

    /// The value of a key, which several kinds may declare.
    fn property(&mut self, keys: &[&KeyInfo]) -> Json {
        let forms = keys.iter().flat_map(|key| [Some(&*key.syntax), (!key.required).then_some(&Syntax::Null)]);
        let value = self.either(forms.flatten());
        let mut property = described(&distinct(keys.iter().map(|key| key.about)).join(" "), value);
        if let [default] = distinct(keys.iter().map(|key| &key.default))[..] {
            put(&mut property, "default", default.present().map(|default| json!(default)));
        }
        property
    }

    /// Properties that other tables have too, each as a reference.
    fn shared(&mut self, keys: &[KeyInfo]) -> Map<String, Json> {
        let refer = |key: &str| {
            let property = self.property(&Vec::from_iter(keys.iter().filter(|own| own.name == key)));
            let mut name = format!("key.{}", key.trim_start_matches('$'));
            let stem = name.clone();
            for number in 2.. {
                if self.definitions.get(&name).is_none_or(|other| *other == property) {
                    break;
                }
                name = format!("{stem}.{number}");
            }
            (key.to_owned(), self.define(&name, |_| property))
        };
        distinct(keys.iter().map(|key| key.name)).into_iter().map(refer).collect()
    }

    fn form(&mut self, form: &Syntax) -> Json {
        match form {
            Syntax::Null => json!({ "type": "null" }),
            Syntax::Flag => json!({ "type": "boolean" }),
            &Syntax::Number(min, max) => range("number", min, max),
            &Syntax::Whole(min, max) => range("integer", min.into(), max.into()),
            Syntax::Text | Syntax::Font => json!({ "type": "string" }),
            Syntax::Like(_, examples) => json!({ "type": "string", "examples": examples[..1] }),
            Syntax::Picture => json!({ "type": "string", "examples": ["picture.png"] }),
            Syntax::Pattern(pattern, example) => json!({ "type": "string", "pattern": pattern, "examples": [example] }),
            &Syntax::Amount(min, _, unit) => {
                let sign = if min < 0.0 { "[+-]" } else { r"\+" };
                let pattern = format!(r"^\s*{sign}?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*{unit}\s*$");
                json!({ "type": "string", "pattern": pattern, "examples": [format!("1{unit}")] })
            }
            Syntax::Word(word) => json!({ "enum": [word] }),
            Syntax::Choice(words) => json!({ "enum": words }),
            Syntax::Tuple(items) => list(items.iter().map(|item| self.form(item)).collect(), items.len(), items.len()),
            Syntax::List(item, least, most) => list(self.form(item), *least, *most),
            Syntax::Either(forms) => self.either(forms),
            Syntax::Table(keys) => {
                table(keys.iter().map(|key| (key.name.to_owned(), self.property(&[key]))).collect(), keys)
            }
            Syntax::Gathered(keys) => table(self.shared(keys), keys),
            Syntax::Map(parts, most) => {
                let [key, value] = &**parts;
                let mut map = json!({ "type": "object", "additionalProperties": self.form(value) });
                put(&mut map, "propertyNames", (!matches!(key, Syntax::Text)).then(|| self.form(key)));
                put(&mut map, "maxProperties", (*most != ANY).then_some(*most));
                map
            }
            Syntax::Ruled(table, rules) => bound(self.form(table), rules.iter().map(rule).collect()),
            Syntax::Node => self.define("node", Self::node),
            Syntax::Component => self.define("component", Self::component),
            Syntax::Step => self.define("step", Self::step),
            Syntax::Anything => json!({}),
            Syntax::Named(name @ theme_keys::STYLES_OF_KINDS, form) => {
                self.define(name, |writer| bound(writer.form(form), json!([writer.poses_in_styles_of_kinds()])))
            }
            Syntax::Named(name, form) => self.define(name, |writer| writer.form(form)),
            Syntax::Again(name, _) => reference(name),
            Syntax::Sampled(form, _) => self.form(form),
        }
    }

    fn alternatives(&mut self, form: &Syntax) -> Vec<Json> {
        match form {
            Syntax::Either(forms) => forms.iter().flat_map(|form| self.alternatives(form)).collect(),
            Syntax::Sampled(form, _) => self.alternatives(form),
            _ => vec![self.form(form)],
        }
    }

    /// Joins what it can into one schema, in which an editor can tell what is wrong. Of an `anyOf` it may say only
    /// that nothing matched.
    fn either<'s>(&mut self, forms: impl IntoIterator<Item = &'s Syntax>) -> Json {
        let mut joined: Vec<Json> = Vec::new();
        for new in distinct(forms.into_iter().flat_map(|form| self.alternatives(form))) {
            match joined.iter_mut().find_map(|old| join(old, &new).map(|both| (old, both))) {
                Some((old, both)) => *old = both,
                None => joined.push(new),
            }
        }
        if joined.len() == 1 { joined.remove(0) } else { json!({ "anyOf": joined }) }
    }
}

/// One schema for what either allows, if there is a plain one. A keyword for one type says nothing of the others.
fn join(old: &Json, new: &Json) -> Option<Json> {
    if let Some(words) = old["enum"].as_array() {
        return (new["type"] == "null").then(|| json!({ "enum": ([&words[..], &[Json::Null]].concat()) }));
    }
    let types = |schema: &Json| match &schema["type"] {
        Json::Array(types) => Some(types.clone()),
        Json::String(_) => Some(vec![schema["type"].clone()]),
        _ => None,
    };
    let types = [types(old)?, types(new)?].concat();
    let families = types.iter().map(|name| if name == "integer" { Some("number") } else { name.as_str() });
    (distinct(families).len() == types.len()).then(|| merge(merge(old.clone(), new.clone()), json!({ "type": types })))
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn range(name: &str, min: f64, max: f64) -> Json {
    let mut range = json!({ "type": name });
    for (keyword, bound) in [("minimum", min), ("maximum", max)] {
        put(&mut range, keyword, bound.is_finite().then(|| json!(crate::Data::from(bound))));
    }
    range
}

fn list(items: Json, least: usize, most: usize) -> Json {
    let mut list = json!({ "type": "array", "items": items });
    put(&mut list, "minItems", (least > 0).then_some(least));
    put(&mut list, "maxItems", (most != ANY).then_some(most));
    list
}

/// A table with no other keys than `properties`, which needs those of `keys` that are required.
fn table(properties: Map<String, Json>, keys: &[KeyInfo]) -> Json {
    let required = Vec::from_iter(keys.iter().filter(|key| key.required).map(|key| key.name));
    let mut table = json!({ "type": "object", "additionalProperties": false });
    put(&mut table, "required", (!required.is_empty()).then_some(required));
    put(&mut table, "properties", (!properties.is_empty()).then_some(properties));
    table
}

/// A regular expression for just these keys.
fn any_of(keys: &[&str]) -> String {
    format!("^({})$", keys.join("|"))
}

/// Lets a table have keys that the schema around it describes, which `additionalProperties` would not see.
fn also(table: Json, keys: &[&str]) -> Json {
    merge(table, json!({ "patternProperties": { any_of(keys): {} } }))
}

/// Holds a table to some conditions. Taplo offers no key of a table that has an `allOf` of its own.
fn bound(table: Json, conditions: Json) -> Json {
    merge(table, json!({ "if": { "type": "object" }, "then": { "allOf": conditions } }))
}

/// A table that has a key which is not null. An editor would offer one that `properties` named, whether the table has it or not.
fn given(key: &str) -> Json {
    json!({ "required": [key], "patternProperties": { any_of(&[key]): { "not": { "type": "null" } } } })
}

fn rule(rule: &Rule) -> Json {
    let any = |keys: &[&str]| json!({ "anyOf": Json::from_iter(keys.iter().map(|key| given(key))) });
    match rule {
        Rule::Apart(key, others) => json!({ "not": { "allOf": [given(key), any(others)] } }),
        Rule::Need(keys, key) => json!({ "if": any(keys), "then": given(key) }),
        Rule::AnyOf(keys) => any(keys),
    }
}

fn described(about: &str, schema: Json) -> Json {
    // Draft 7 ignores whatever stands beside a reference.
    let schema = if schema.get("$ref").is_some() { json!({ "allOf": [schema] }) } else { schema };
    merge(json!({ "description": about }), schema)
}

fn merge(mut schema: Json, more: Json) -> Json {
    if let (Json::Object(keywords), Json::Object(more)) = (&mut schema, more) {
        keywords.extend(more);
    }
    schema
}

fn put(schema: &mut Json, keyword: &str, value: Option<impl Into<Json>>) {
    if let Some(value) = value {
        schema[keyword] = value.into();
    }
}

/// The first of each, in order.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut found = Vec::new();
    for item in items {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}
