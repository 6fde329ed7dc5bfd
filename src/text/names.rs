//! The names by which a face can be asked for.

use ttf_parser::name::{self, Name};
use ttf_parser::{PlatformId, name_id};

#[derive(Default)]
pub(super) struct Names {
    /// The usual name of its family, and then any others, such as one that includes a width or a weight.
    pub families: Vec<String>,
    /// The names of this face alone: its full name, its PostScript name, and its family's with its style's.
    pub own: Vec<String>,
}

impl Names {
    pub fn read(table: name::Names<'_>) -> Self {
        let with_ids = |ids: &[u16]| {
            let mut names = Vec::from_iter(table.into_iter().filter(|name| ids.contains(&name.name_id)));
            names.sort_by_key(|name| {
                let place = ids.iter().position(|&id| id == name.name_id);
                (!name.is_unicode(), place, name.language().primary_language() != "English")
            });
            Vec::from_iter(names.iter().filter_map(decode))
        };
        let families = with_ids(&[name_id::TYPOGRAPHIC_FAMILY, name_id::FAMILY, name_id::WWS_FAMILY]);
        let styles = with_ids(&[name_id::TYPOGRAPHIC_SUBFAMILY, name_id::SUBFAMILY]);
        let mut own = with_ids(&[name_id::FULL_NAME, name_id::POST_SCRIPT_NAME]);
        own.extend(families.first().zip(styles.first()).map(|(family, style)| format!("{family} {style}")));
        Self { families, own }
    }

    pub fn has_family(&self, family: &str) -> bool {
        self.families.iter().any(|name| name.eq_ignore_ascii_case(family))
    }

    pub fn has_own(&self, own: &str) -> bool {
        self.own.iter().any(|name| name.eq_ignore_ascii_case(own))
    }
}

fn decode(name: &Name<'_>) -> Option<String> {
    match (name.platform_id, name.encoding_id) {
        (PlatformId::Macintosh, 0) => Some(name.name.iter().map(|&byte| mac_roman(byte)).collect()),
        _ => name.to_string(),
    }
}

/// The character that a byte stands for in the encoding of old Macintosh fonts.
pub(super) fn mac_roman(byte: u8) -> char {
    const UPPER_HALF: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
        ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{f8ff}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";
    byte.checked_sub(0x80).and_then(|place| UPPER_HALF.chars().nth(place.into())).unwrap_or(byte.into())
}
