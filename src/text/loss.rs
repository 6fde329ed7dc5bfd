//! The reasons for which a font, or one of its glyphs, cannot be drawn.

use ttf_parser::{Face, Tag};

/// Why a glyph is not drawn as its font means it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loss {
    Outline,
    Components,
    /// The font has no outlines, and no picture of the glyph that can be read. A blank may be stored so.
    NoPicture,
    PictureFormat,
    Picture,
    Layers,
    Svg,
}

impl Loss {
    /// What follows the font's name in a warning.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Outline => "has outlines that cannot be read",
            Self::Components => "has variable composite glyphs (VARC), which are not supported",
            Self::NoPicture => "has bitmap glyphs that are missing, or in a format that is not supported",
            Self::PictureFormat => "has sbix glyphs in a format other than PNG, which is not supported",
            Self::Picture => "has PNG glyphs that cannot be decoded",
            Self::Layers => "has COLR glyphs that are damaged or too intricate",
            Self::Svg => "has SVG glyphs, which are not supported",
        }
    }
}

pub(super) fn table<'a>(face: &Face<'a>, tag: &[u8; 4]) -> Option<&'a [u8]> {
    face.raw_face().table(Tag::from_bytes(tag))
}

/// What keeps a face from drawing any text, to follow its name in a warning.
pub(super) fn defect(face: &Face<'_>, has_map: bool) -> Option<&'static str> {
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
    let has_pictures = tables.cbdt.is_some() || tables.sbix.is_some() || tables.ebdt.is_some() || tables.bdat.is_some();
    Some(match (has_outlines || has_pictures, has_map) {
        (true, true) => return None,
        (true, false) => "has no character map (cmap) for Unicode, symbols or Mac Roman",
        (false, _) if tables.svg.is_some() => "has only SVG glyphs, which are not supported",
        (false, _) if [b"glyf", b"CFF ", b"CFF2"].into_iter().any(|tag| table(face, tag).is_some()) => {
            "has a table of outlines that cannot be read"
        }
        (false, _) => "has no table of outlines or bitmaps",
    })
}

/// The tables that would change how text looks, and that the face has in a damaged or unknown form.
pub(super) fn unread_tables(face: &Face<'_>) -> impl Iterator<Item = &'static str> {
    let tables = face.tables();
    let read = [
        ("CBDT", tables.cbdt.is_some()),
        ("COLR", tables.colr.is_some()),
        ("GDEF", tables.gdef.is_some()),
        ("GPOS", tables.gpos.is_some()),
        ("GSUB", tables.gsub.is_some()),
        ("HVAR", tables.hvar.is_some()),
        ("avar", tables.avar.is_some()),
        ("fvar", tables.fvar.is_some()),
        ("gvar", tables.gvar.is_some()),
        ("hmtx", tables.hmtx.is_some()),
        ("kern", tables.kern.is_some()),
        ("morx", tables.morx.is_some()),
        ("sbix", tables.sbix.is_some()),
    ];
    let is_there =
        |tag: &str| face.raw_face().table(Tag::from_bytes_lossy(tag.as_bytes())).is_some_and(|own| !own.is_empty());
    read.into_iter().filter(move |&(tag, is_read)| !is_read && is_there(tag)).map(|(tag, _)| tag)
}
