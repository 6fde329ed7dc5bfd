//! Maps characters to glyphs just as the shaper does, so that a font is never picked for a character that it then misses.

use ttf_parser::cmap::Subtable;
use ttf_parser::{Face, GlyphId, PlatformId, RawFace, Tag};

use super::names::mac_roman;

const SYMBOL: (PlatformId, u16) = (PlatformId::Windows, 0);
const MAC_ROMAN: (PlatformId, u16) = (PlatformId::Macintosh, 0);

/// The platforms and encodings that rustybuzz reads, best first. It uses only the best that a font has.
const ENCODINGS: [(PlatformId, u16); 10] = [
    SYMBOL,
    (PlatformId::Windows, 10),
    (PlatformId::Unicode, 6),
    (PlatformId::Unicode, 4),
    (PlatformId::Windows, 1),
    (PlatformId::Unicode, 3),
    (PlatformId::Unicode, 2),
    (PlatformId::Unicode, 1),
    (PlatformId::Unicode, 0),
    MAC_ROMAN,
];

/// The subtable of a face's `cmap` that text is shaped by.
#[derive(Clone, Copy)]
pub(super) struct CharacterMap {
    index: u16,
    /// Whether the font has only symbols, which stand at the codes of unrelated letters.
    pub is_symbolic: bool,
}

impl CharacterMap {
    pub fn of(face: &Face<'_>) -> Option<Self> {
        let all = face.tables().cmap?.subtables;
        let index = ENCODINGS.iter().find_map(|&wanted| all.into_iter().position(|own| encoding(&own) == wanted))?;
        let is_symbolic = encoding(&all.get(index as u16)?) == SYMBOL && !all.into_iter().any(|own| own.is_unicode());
        Some(Self { index: index as u16, is_symbolic })
    }

    fn subtable<'a>(self, face: &Face<'a>) -> Option<Subtable<'a>> {
        face.tables().cmap?.subtables.get(self.index)
    }

    /// A symbol font keeps its glyphs from U+F000 on, and gives them for the first 256 characters too.
    pub fn glyph(self, face: &Face<'_>, character: char) -> Option<GlyphId> {
        let (subtable, code) = (self.subtable(face)?, u32::from(character));
        let is_aliased = code <= 0xff && encoding(&subtable) == SYMBOL;
        let glyph = subtable.glyph_index(code).or_else(|| is_aliased.then(|| subtable.glyph_index(0xf000 + code))?);
        glyph.filter(|glyph| glyph.0 != 0)
    }
}

fn encoding(subtable: &Subtable<'_>) -> (PlatformId, u16) {
    (subtable.platform_id, subtable.encoding_id)
}

/// A whole `cmap` in Unicode for a face that has only Mac Roman. rustybuzz would take every character outside that
/// encoding for the one with code 0, which is blank.
pub(super) fn from_mac_roman(face: &Face<'_>) -> Option<Vec<u8>> {
    let subtable = CharacterMap::of(face)?.subtable(face).filter(|subtable| encoding(subtable) == MAC_ROMAN)?;
    let group = |byte: u8| {
        let (code, glyph) = (u32::from(mac_roman(byte)), subtable.glyph_index(byte.into())?);
        (glyph.0 != 0).then_some([code, code, glyph.0.into()])
    };
    let mut groups = Vec::from_iter((b' '..=u8::MAX).filter_map(group));
    groups.sort_unstable();
    let count = groups.len() as u32;
    // One subtable, for Unicode's whole range, in format 12.
    let header = [1, 4, 12, 12 << 16, 16 + 12 * count, 0, count];
    Some(header.into_iter().chain(groups.into_iter().flatten()).flat_map(u32::to_be_bytes).collect())
}

/// Adds `table` to the end of a font file, as the `cmap` of the face with this index.
pub(super) fn replace(file: &mut Vec<u8>, index: u32, table: &[u8]) -> Option<()> {
    let mut records = RawFace::parse(file, index).ok()?.table_records.into_iter();
    let place = records.position(|record| record.tag == Tag::from_bytes(b"cmap"))?;
    let directory = match ttf_parser::fonts_in_collection(file) {
        Some(_) => u32::from_be_bytes(*file.get(12 + 4 * index as usize..)?.first_chunk()?) as usize,
        None => 0,
    };
    let extent = [u32::try_from(file.len()).ok()?, table.len() as u32].map(u32::to_be_bytes);
    *file.get_mut(directory + 12 + 16 * place + 8..)?.first_chunk_mut::<8>()? =
        extent.as_flattened().try_into().ok()?;
    file.extend(table);
    Some(())
}
