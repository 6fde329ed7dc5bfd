//! Describes the keys that have to do with data.

use crate::KeyInfo;
use crate::property::{ANY, Data, KeyScope, Syntax};
use crate::scene::apply::structure::{BIND, COMPONENTS, DATA, FOR, INCLUDE, KEY, ON, SLOT, TRANSLATIONS, key};

/// Those that a file's top level has and that are read before its other keys.
pub const OF_A_FILE: &[&str] = &[INCLUDE, COMPONENTS, TRANSLATIONS, DATA];
/// Those that can be set on any node.
pub const OF_NODES: &[&str] = &[BIND, ON];

pub(super) fn table_of(values: Syntax) -> Syntax {
    Syntax::Map(Box::new([Syntax::Text, values]), ANY)
}

pub(super) fn expression() -> Syntax {
    Syntax::Like("expression", &["count + 1"])
}

pub(super) fn assignments() -> Syntax {
    table_of(expression().or(Syntax::Again("assignments", "table"))).named("assignments")
}

pub(super) fn patch_operation() -> Syntax {
    let operations = ["add", "remove", "replace", "move", "copy", "test"].map(|name| (name, ()));
    let pointer = Syntax::Pattern("^(/|$)", "/products/0/price");
    Syntax::Table(vec![
        KeyInfo::new("op", "What to do.", Syntax::choice(&operations)).needed(),
        KeyInfo::new("path", "Where, as a JSON Pointer.", pointer.clone()).needed(),
        KeyInfo::new("from", "Where `move` and `copy` take the value from.", pointer),
        KeyInfo::new("value", "What `add` and `replace` put there, and `test` expects.", Syntax::Anything),
    ])
}

pub fn keys() -> Vec<KeyInfo> {
    let sampled = |syntax: Syntax, sample: Data| Syntax::Sampled(Box::new(syntax), vec![sample]);
    let one = |name: &str, value: &str| Data::table([(name, value)]);
    [
        (
            INCLUDE,
            "Files whose components, styles and fonts the scene takes.",
            KeyScope::File,
            Syntax::Like("path", &["parts.toml"]).one_or_list(ANY),
        ),
        (
            COMPONENTS,
            "Nodes with `props`, which are used by name as kinds.",
            KeyScope::File,
            table_of(Syntax::Component),
        ),
        (
            TRANSLATIONS,
            "A folder of Fluent files, one for each language.",
            KeyScope::File,
            Syntax::Like("path", &["locales"]),
        ),
        (
            DATA,
            "The values that expressions read, by name.",
            KeyScope::Root,
            sampled(table_of(Syntax::Anything), one("name", "Tea")),
        ),
        (
            BIND,
            "Keys, and the expressions that give them their values.",
            KeyScope::Node,
            sampled(table_of(expression().or(Syntax::Null)), one("clip", "name is defined")),
        ),
        (
            ON,
            "Signals, and the steps that each one plays.",
            KeyScope::Node,
            sampled(table_of(Syntax::Step.one_or_list(ANY).or(Syntax::Null)), Data::NULL),
        ),
        (
            FOR,
            "Repeats the node for each item, as in `item in items`.",
            KeyScope::Addition,
            Syntax::Like("repeat", &["item in items"]),
        ),
        (
            KEY,
            "An expression that tells the items of `for` apart; the index by default.",
            KeyScope::Addition,
            expression(),
        ),
        (SLOT, "The slot that it goes in, as a child of a component.", KeyScope::Addition, Syntax::Text),
    ]
    .map(|(name, about, scope, syntax)| key(name, about, scope, syntax))
    .map(|key| KeyInfo { default: if key.name == DATA { Data::EMPTY } else { Data::NULL }, ..key })
    .into()
}

/// Why one of these keys cannot stand where no other of that name can.
pub fn explain(key: &str) -> Option<String> {
    let reason = match key {
        FOR => "`for` is given as a node is added, and the root cannot have it",
        KEY => "`key` tells the items of `for` apart, and only stands beside that",
        SLOT => "only a child of a component takes a `slot`",
        BIND | ON => return Some(format!("a style cannot give `{key}`")),
        INCLUDE | COMPONENTS | TRANSLATIONS => {
            return Some(format!("`{key}` can only stand at the top of a scene's file"));
        }
        DATA => "only the root has `data`",
        _ if key.starts_with("bind.") || key.starts_with("on.") => {
            r#"only TOML takes a dot as a step into a table; write it as "bind": {"text": "name"}"#
        }
        _ => return None,
    };
    Some(reason.to_owned())
}
