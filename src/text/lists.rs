//! The lists that a text style holds: font names, features and variations.

use std::sync::Arc;

use crate::error::quote;
use crate::limits::{FONT_CHOICES, cut_list};

/// Fonts in order of preference. It converts from one name, and from an array or a `Vec` of names.
///
/// A name is a family, the name of a loaded file with or without its extension, or the path of a font file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontList(Option<Arc<[String]>>);

impl FontList {
    /// The names, best first.
    pub fn names(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<S: Into<String>> FromIterator<S> for FontList {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let names: Arc<[String]> = cut_list(names.into_iter().map(Into::into), FONT_CHOICES, "fonts").into();
        Self((!names.is_empty()).then_some(names))
    }
}

impl From<&str> for FontList {
    fn from(name: &str) -> Self {
        [name].into()
    }
}

impl From<String> for FontList {
    fn from(name: String) -> Self {
        [name].into()
    }
}

impl<S: Into<String>, const N: usize> From<[S; N]> for FontList {
    fn from(names: [S; N]) -> Self {
        names.into_iter().collect()
    }
}

impl<S: Into<String>> From<Vec<S>> for FontList {
    fn from(names: Vec<S>) -> Self {
        names.into_iter().collect()
    }
}

/// The bytes of an OpenType tag, if `name` is one. Zeros fill up a short one, so that it reads back as it was written.
pub(crate) fn tag(name: &str) -> Option<[u8; 4]> {
    let is_tag = (1..=4).contains(&name.len()) && name.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    is_tag.then(|| std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0)))
}

macro_rules! tagged_values {
    ($(#[$doc:meta])* $name:ident: $value:ty, $to_bits:expr, $from_bits:expr) => {
        $(#[$doc])*
        ///
        /// It converts from an array of pairs. A tag that is not one to four ASCII characters is left out, with a warning.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(Option<Arc<[([u8; 4], u32)]>>);

        impl $name {
            /// Each tag with its value.
            pub fn iter(&self) -> impl Iterator<Item = (&str, $value)> {
                self.0.iter().flat_map(|list| list.iter()).map(|(tag, bits)| (str::from_utf8(tag).unwrap_or_default().trim_end_matches('\0'), $from_bits(*bits)))
            }

            /// Whether it sets nothing.
            pub fn is_empty(&self) -> bool {
                self.0.is_none()
            }
        }

        impl<'a> FromIterator<(&'a str, $value)> for $name {
            fn from_iter<I: IntoIterator<Item = (&'a str, $value)>>(pairs: I) -> Self {
                let pairs = cut_list(pairs, FONT_CHOICES, "OpenType tags").into_iter();
                let list: Arc<[_]> = pairs.filter_map(|(name, value)| Some((checked_tag(name)?, $to_bits(value)))).collect();
                Self((!list.is_empty()).then_some(list))
            }
        }

        impl<const N: usize> From<[(&str, $value); N]> for $name {
            fn from(pairs: [(&str, $value); N]) -> Self {
                pairs.into_iter().collect()
            }
        }
    };
}

fn checked_tag(name: &str) -> Option<[u8; 4]> {
    tag(name).or_else(|| {
        warn!("{} is not an OpenType tag of one to four characters", quote(name));
        None
    })
}

tagged_values! {
    /// OpenType features, such as `["tnum"]` for figures of equal width. `[("liga", 0)]` turns one off.
    FontFeatures: u32, u32::from, u32::from
}

tagged_values! {
    /// Values for a variable font's axes, such as `[("wdth", 75.0)]`.
    FontVariations: f32, |value| crate::limits::COORDINATE.clamp(value).to_bits(), f32::from_bits
}

/// Turns each of these features on.
impl<const N: usize> From<[&str; N]> for FontFeatures {
    fn from(tags: [&str; N]) -> Self {
        tags.map(|tag| (tag, 1)).into()
    }
}
