//! One face of a font file: its names, its place in its family, and its bytes.

use std::borrow::Cow;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;

use ttf_parser::name_id;

use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::unique::unique_id;

pub(super) type FontBytes = Cow<'static, [u8]>;

pub(super) const WEIGHT_AXIS: ttf_parser::Tag = ttf_parser::Tag::from_bytes(b"wght");

/// Which face of a family text would like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wish {
    pub weight: u16,
    pub italic: bool,
}

/// What tells the faces of one family apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    /// The lightest and the boldest weight that it can take.
    pub weights: [u16; 2],
    pub slanted: bool,
    /// From 1, the narrowest, to 9; 5 is normal.
    pub width: u16,
}

impl Traits {
    /// How badly the face suits text of normal width, in the order that CSS tries faces.
    pub fn mismatch(self, Wish { weight, italic }: Wish) -> impl Ord {
        let nearest = weight.clamp(self.weights[0], self.weights[1]);
        let side = match weight {
            _ if nearest == weight => 0,
            ..400 => u8::from(nearest > weight),
            400..=500 if nearest > 500 => 2,
            _ => u8::from(nearest < weight),
        };
        (self.width > 5, self.width.abs_diff(5), self.slanted != italic, side, nearest.abs_diff(weight))
    }
}

pub(super) struct Face {
    pub id: u64,
    pub bytes: Rc<FontBytes>,
    pub index: u32,
    /// Every name of its family, the usual one first. There is at least one.
    pub families: Vec<String>,
    pub traits: Traits,
    pub has_color: bool,
    reported_damage: Cell<bool>,
}

impl Face {
    /// Every face in the file, and at least one.
    pub fn read(store: &Store, path: &Path) -> Result<Vec<Rc<Self>>> {
        Self::parse(&path.display().to_string(), store.read_asset(path, "read the font")?)
    }

    /// Every face in `bytes`, and at least one.
    pub fn parse(name: &str, bytes: FontBytes) -> Result<Vec<Rc<Self>>> {
        let bytes = Rc::new(bytes);
        let count = ttf_parser::fonts_in_collection(&bytes).unwrap_or(1).max(1);
        // One past the limit is enough for the file to be refused.
        let faces =
            (0..count.min(crate::limits::FACES as u32 + 1)).map(|index| Self::new(name, &bytes, index).map(Rc::new));
        faces.collect::<Result<_, _>>().map_err(|cause| {
            Error::new(ErrorKind::Invalid, format!("{name}: not a usable TrueType or OpenType font: {cause}"))
        })
    }

    fn new(name: &str, bytes: &Rc<FontBytes>, index: u32) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err("it is a WOFF web font; convert it to .ttf or .otf".into());
        }
        let face = catch_unwind(|| ttf_parser::Face::parse(bytes, index)).map_err(|_| "its tables are damaged")?;
        let face = face.map_err(|cause| cause.to_string())?;
        let mut records = face.raw_face().table_records.into_iter();
        if records.any(|table| u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64) {
            return Err("the file is cut short".into());
        }
        let mut names: Vec<_> = face.names().into_iter().collect();
        names.retain(|name| [name_id::TYPOGRAPHIC_FAMILY, name_id::FAMILY].contains(&name.name_id));
        names.sort_by_key(|name| (name.name_id == name_id::FAMILY, name.language().primary_language() != "English"));
        let mut families: Vec<_> = names.iter().filter_map(ttf_parser::name::Name::to_string).collect();
        if families.is_empty() {
            families.push(name.to_owned());
        }
        let axis = face.variation_axes().into_iter().find(|axis| axis.tag == WEIGHT_AXIS);
        let weights = axis.map_or([face.weight().to_number(); 2], |axis| {
            [axis.min_value.min(axis.max_value) as u16, axis.max_value as u16]
        });
        let traits =
            Traits { weights, slanted: face.is_italic() || face.is_oblique(), width: face.width().to_number() };
        Ok(Self {
            id: unique_id(),
            bytes: bytes.clone(),
            index,
            families,
            traits,
            has_color: has_color(&face),
            reported_damage: Cell::new(false),
        })
    }

    /// rustybuzz and ttf-parser panic on some damaged tables. They change nothing of ours, so the text can go on.
    pub fn unless_damaged<T>(&self, read: impl FnOnce() -> T) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(read)).ok();
        if outcome.is_none() && !self.reported_damage.replace(true) {
            log::warn!(
                "the font {} is damaged, and some text in it is drawn wrongly; replace it",
                quote(&self.families[0])
            );
        }
        outcome
    }

    /// The face, ready to shape. If its tables are too damaged for that, it is one with no characters.
    pub fn shaper(&self) -> rustybuzz::Face<'_> {
        let bare = || {
            let raw = ttf_parser::RawFace::parse(&self.bytes, self.index).ok()?;
            let [head, hhea, maxp] = [b"head", b"hhea", b"maxp"].map(|tag| raw.table(ttf_parser::Tag::from_bytes(tag)));
            let tables = ttf_parser::RawFaceTables { head: head?, hhea: hhea?, maxp: maxp?, ..Default::default() };
            ttf_parser::Face::from_raw_tables(tables).ok().map(rustybuzz::Face::from_face)
        };
        let whole = self.unless_damaged(|| rustybuzz::Face::from_slice(&self.bytes, self.index));
        whole.flatten().or_else(bare).expect("these tables were parsed when the face was loaded")
    }

    pub fn is_in_family(&self, family: &str) -> bool {
        self.families.iter().any(|name| name.eq_ignore_ascii_case(family))
    }
}

/// Whether a face has a table of colour glyphs that can be drawn.
pub(super) fn has_color(face: &ttf_parser::Face<'_>) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
}
