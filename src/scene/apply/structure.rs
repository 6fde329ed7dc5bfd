//! The keys that have no getter and setter, because they are about files, styles or other nodes.

use crate::Style;
use crate::property::{ANY, Data, KeyInfo, KeyScope, Syntax, VARIANTS};

/// The newest format that this release reads.
pub const VERSION: i32 = 1;

pub const KIND: &str = "kind";
pub const ID: &str = "id";
pub const CHILDREN: &str = "children";
pub const STYLE: &str = "style";
pub const ANIMATION: &str = "animation";
pub const ITEMS: &str = "items";
pub const ITEM_KEY: &str = "item-key";
pub const TEMPLATE: &str = "template";

pub const BIND: &str = "bind";
pub const ON: &str = "on";
pub const FOR: &str = "for";
pub const KEY: &str = "key";
pub const SLOT: &str = "slot";
#[cfg(any(feature = "data", feature = "schema"))]
pub const PROPS: &str = "props";
pub const DATA: &str = "data";

pub const INCLUDE: &str = "include";
pub const COMPONENTS: &str = "components";
pub const TRANSLATIONS: &str = "translations";
pub const FONTS: &str = "fonts";
pub const STYLES: &str = "styles";

/// Only a file has these, at its top level.
pub const OF_A_FILE: [&str; 4] = ["version", FONTS, STYLES, "$schema"];

pub(super) fn key(name: &'static str, about: &'static str, scope: KeyScope, syntax: Syntax) -> KeyInfo {
    KeyInfo { scope, ..KeyInfo::new(name, about, syntax) }
}

/// `by_name` is the form of the styles.
pub fn of_a_file(by_name: Syntax) -> [KeyInfo; 4] {
    let [version, fonts, styles, schema] = OF_A_FILE;
    let font_files = Syntax::Like("path", &["font.ttf"]).one_or_list(ANY);
    [
        (version, "The version of the format. A newer one is refused.", Syntax::Whole(1, VERSION)),
        (fonts, "Font files to load, by their paths from the scene.", font_files),
        (styles, "Sets of keys by name, which nodes take through `style`.", by_name),
        (schema, "Where an editor finds this schema. rimlight ignores it.", Syntax::Text),
    ]
    .map(|(name, about, syntax)| key(name, about, KeyScope::File, syntax))
}

pub fn id() -> KeyInfo {
    key(ID, "A unique name, by which steps, events and Rust know the node.", KeyScope::Placement, Syntax::Text)
}

pub fn children() -> KeyInfo {
    let nodes = Syntax::Sampled(Box::new(Syntax::Node.list(0, ANY)), vec![Data::NULL]);
    key(CHILDREN, "The nodes inside it, in order.", KeyScope::Node, nodes)
}

pub fn style() -> KeyInfo {
    let about = "The name of one of the scene's `styles`, or a list in which the later ones win.";
    key(
        STYLE,
        about,
        KeyScope::Node,
        Syntax::Sampled(Box::new(Syntax::Text.one_or_list(Style::MOST)), vec![Data::NULL]),
    )
}

pub fn variants(syntax: Syntax) -> KeyInfo {
    KeyInfo::new(VARIANTS, "A style for the nodes of each `variant`, which lies just over this one.", syntax)
}

pub fn animation(syntax: Syntax) -> KeyInfo {
    key(ANIMATION, "An animation that starts when this is set.", KeyScope::Node, syntax.named("animation"))
}
