//! Writes `docs/keys.md` from the table of properties.

use rimlight::{Data, KeyInfo, KeyScope, KindInfo, Loader, Ui};

const PATH: &str = "docs/keys.md";

const OPENING: &str = "# Keys

<!-- Written from the declarations of the keys by `RIMLIGHT_UPDATE=1 cargo test --all-features --test suite manual::keys`. -->

Every key of a [scene](scenes.md), by the nodes that have it. An empty default is `null`: the key is unset, and inherits or
follows the theme. A key that *blends* can be [animated](animation.md#animations). One that is *editable* is changed by the
user too, and a [reload](live.md#reloading) keeps what they made of it. [Limits](limits.md) has the range of each number.
";

const SCOPES: [(KeyScope, &str, &str); 7] = [
    (KeyScope::File, "Of a file", "These stand at the top level, and no step can set them."),
    (KeyScope::Root, "Of the root", "These stand at the top level too, and hold for the whole screen."),
    (KeyScope::Node, "Of every node", "The root has these too."),
    (
        KeyScope::Placement,
        "Of every node but the root",
        "Beside its `kind`, these name a node and place it in its parent.",
    ),
    (
        KeyScope::Addition,
        "Of a node as it is added",
        "These are for [data and components](data.md). No step can set them later.",
    ),
    (KeyScope::Inherited, "Of text", "Any node may set these, for itself and those below it that do not."),
    (KeyScope::Caption, "Of a caption", "A label has these, and so has any other kind with a caption."),
];

const OF_A_STATE: &str =
    "A [state](themes.md#states) takes these. `outline` and `shadow` are for a kind with a caption, and `tint` and
`source` for an image.";
const OF_A_PART: &str =
    "Each kind above lists its [parts](themes.md#parts), and every kind has one more. Any part takes the keys below.";

/// The tables of the fields of values, each with the keys that take such a value.
type Tables = Vec<(Vec<String>, String)>;

fn written(value: &Data) -> String {
    format!("`{}`", serde_json::to_string(value).unwrap().replace(',', ", ").replace("\":", "\": "))
}

fn default(key: &KeyInfo) -> String {
    match key.default_value() {
        _ if key.is_required() => "Required".to_owned(),
        value if value.is_null() => String::new(),
        value => written(value),
    }
}

fn table(keys: &[&KeyInfo], tables: &mut Tables) -> String {
    table_within(None, keys, tables)
}

/// `outer` is the key whose fields these are.
fn table_within(outer: Option<&str>, keys: &[&KeyInfo], tables: &mut Tables) -> String {
    let mut text = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n".to_owned();
    for key in keys {
        let marks = [(key.blends(), " *Blends.*"), (key.is_editable(), " *Editable.*")];
        let marks = String::from_iter(marks.iter().filter(|mark| mark.0).map(|mark| mark.1));
        text += &format!("| `{}` | {} | {} | {}{marks} |\n", key.name(), key.form(), default(key), key.about());
        // The fields of these are the keys of nodes, or of an animation again.
        let is_of_nodes = ["styles", "kinds", "from", "to", "by", "sequence", "parallel"].contains(&key.name());
        if !key.fields().is_empty() && !is_of_nodes && !["states", "parts"].contains(&key.name()) {
            let fields = table_within(Some(key.name()), &key.fields(), tables).replace(" *Blends.*", "");
            let is_taken =
                tables.iter().any(|(names, other)| *other != fields && names.iter().any(|own| own == key.name()));
            let name =
                outer.filter(|_| is_taken).map_or(key.name().to_owned(), |outer| format!("{outer}.{}", key.name()));
            match tables.iter_mut().find(|(_, other)| *other == fields) {
                Some((names, _)) if names.contains(&name) => {}
                Some((names, _)) => names.push(name),
                None => tables.push((vec![name], fields)),
            }
        }
    }
    text
}

fn of_scope<'a>(keys: impl IntoIterator<Item = &'a KeyInfo>, scope: KeyScope) -> Vec<&'a KeyInfo> {
    keys.into_iter().filter(|key| key.scope() == scope).collect()
}

fn kind(kind: &KindInfo, shared: &[KeyInfo], tables: &mut Tables) -> String {
    let mut text = format!("\n### `{}`\n\n{}", kind.name(), kind.about());
    if !of_scope(kind.keys(), KeyScope::Caption).is_empty() {
        text += " It has the [keys of a caption](#of-a-caption).";
    }
    let ui = Ui::from_toml(&format!("children = [{{ kind = '{}' }}]", kind.name())).unwrap();
    let new = ui.properties(ui.children(ui.root()).next().unwrap());
    let is_own = |name| of_scope(kind.keys(), KeyScope::Kind).iter().any(|key| key.name() == name);
    let values = shared.iter().filter(|key| !is_own(key.name())).filter_map(|key| Some((key, new.get(key.name())?)));
    let differing = values.filter(|(key, value)| *value != key.default_value());
    let defaults = Vec::from_iter(differing.map(|(key, value)| format!("`{}` is {}", key.name(), written(value))));
    if !defaults.is_empty() {
        text += &format!(" By default {}.", defaults.join(", and "));
    }
    text += "\n";
    let mut own = of_scope(kind.keys(), KeyScope::Kind);
    own.retain(|key| !["states", "parts"].contains(&key.name()));
    if !own.is_empty() {
        text += &table(&own, tables);
    }
    if !kind.parts().is_empty() {
        text += "\n| Part | What it is |\n|---|---|\n";
        text.extend(kind.parts().iter().map(|part| format!("| `{}` | {} |\n", part.name(), part.about())));
    }
    if !kind.signals().is_empty() {
        text += "\n| Signal | When |\n|---|---|\n";
        text.extend(kind.signals().iter().map(|signal| format!("| `{}` | {} |\n", signal.name(), signal.about())));
    }
    text
}

fn page(loader: &Loader) -> String {
    let (mut text, mut tables, mut shared) = (OPENING.to_owned(), Tables::new(), loader.shared_keys());
    let label = loader.kinds().find(|kind| kind.name() == "label").unwrap();
    shared.extend(label.keys().filter(|key| key.name() != "states").cloned());
    for (scope, heading, about) in SCOPES {
        let keys = of_scope(&shared, scope);
        text += &format!("\n## {heading}\n\n{about}\n{}", table(&keys, &mut tables));
    }
    text += "\n## Of each kind\n";
    text.extend(loader.kinds().map(|own| kind(own, &shared, &mut tables)));
    let field = |key: &KeyInfo, name| (*key.fields().iter().find(|own| own.name() == name).unwrap()).clone();
    let style = shared.iter().find(|key| key.name() == "styles").unwrap();
    let (look, ring) = (field(style, "states"), field(&field(style, "parts"), "focus-ring"));
    text +=
        &format!("\n## Of a state\n\n{OF_A_STATE}\n{}", table(&look.fields(), &mut tables).replace(" *Blends.*", ""));
    text += &format!(
        "\n## Of a part\n\n{OF_A_PART}\n\n| Part | What it is |\n|---|---|\n| `focus-ring` | {} |\n",
        ring.about()
    );
    text += &table(&ring.fields(), &mut tables).replace(" *Blends.*", "");
    text += "\n## Inside tables\n\nSome keys take a table, or a list of tables, with keys of its own.\n";
    for (names, fields) in tables {
        text +=
            &format!("\n### In {}\n{fields}", Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", "));
    }
    text
}

#[test]
fn the_tables_of_keys_are_those_that_the_kinds_declare() {
    let page = page(&Loader::new());
    if std::env::var_os("RIMLIGHT_UPDATE").is_some_and(|update| update == "1") {
        std::fs::write(PATH, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(PATH).unwrap() == page,
        "{PATH} is out of date; its first lines say how to write it"
    );
}
