//! Finds the capital that Shift makes of a letter, which depends on the language.

use unicode_segmentation::UnicodeSegmentation;

use crate::{NodeId, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::widgets) enum Casing {
    #[default]
    Usual,
    /// `i` keeps its dot, since `ı` is another letter.
    Turkic,
    /// The dot that `i` keeps under an accent goes.
    Lithuanian,
    /// `ij` is one letter.
    Dutch,
}

impl Casing {
    pub const ALL: [Self; 4] = [Self::Usual, Self::Turkic, Self::Lithuanian, Self::Dutch];

    /// That of the language which is set on the keyboard itself, or else that of the field, or else the one that the
    /// keyboard inherits.
    pub fn of(ui: &Ui, keyboard: NodeId, field: Option<NodeId>) -> Self {
        let inherited =
            |node| std::iter::successors(node, |&node| ui.parent(node)).find_map(|node| ui[node].language());
        let tag = ui[keyboard].language().or_else(|| inherited(field)).or_else(|| inherited(Some(keyboard)));
        let language = tag.and_then(|tag| tag.split(['-', '_']).next()).unwrap_or_default();
        let is_any = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(language));
        if is_any(&["tr", "tur", "az", "aze", "crh", "gag", "tt", "tat"]) {
            Self::Turkic
        } else if is_any(&["lt", "lit"]) {
            Self::Lithuanian
        } else if is_any(&["nl", "nld"]) {
            Self::Dutch
        } else {
            Self::Usual
        }
    }

    /// The capital of `ß` is two letters, and that of `.com` is of no use, so such text stays as it is.
    pub fn capital(self, letter: &str) -> String {
        let capital = match self {
            Self::Dutch if letter == "ij" => return "IJ".to_owned(),
            Self::Turkic => letter.replace('i', "İ").to_uppercase(),
            Self::Lithuanian if letter.starts_with(['i', 'j', 'į']) => letter.replace('\u{307}', "").to_uppercase(),
            Self::Usual | Self::Lithuanian | Self::Dutch => letter.to_uppercase(),
        };
        if capital.graphemes(true).count() == 1 { capital } else { letter.to_owned() }
    }
}
