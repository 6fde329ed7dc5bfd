//! One face of a font file: its names, its place in its family, and its bytes.

use std::borrow::Cow;
use std::path::Path;
use std::rc::Rc;

use ttf_parser::name_id;

use crate::error::{Error, ErrorKind, Result};

pub(super) type FontBytes = Cow<'static, [u8]>;

pub(super) const WEIGHT_AXIS: ttf_parser::Tag = ttf_parser::Tag::from_bytes(b"wght");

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
    /// How badly the face suits upright text of normal width at `weight`, in the order that CSS tries faces.
    pub fn mismatch(self, weight: u16) -> impl Ord {
        let nearest = weight.clamp(self.weights[0], self.weights[1]);
        let side = match weight {
            _ if nearest == weight => 0,
            ..400 => u8::from(nearest > weight),
            400..=500 if nearest > 500 => 2,
            _ => u8::from(nearest < weight),
        };
        (self.width > 5, self.width.abs_diff(5), self.slanted, side, nearest.abs_diff(weight))
    }
}

pub(super) struct Face {
    pub id: u64,
    pub bytes: Rc<FontBytes>,
    pub index: u32,
    /// Every name of its family, the usual one first. There is at least one.
    pub families: Vec<String>,
    pub traits: Traits,
}

impl Face {
    /// Every face in the file, and at least one.
    pub fn read(path: &Path) -> Result<Vec<Rc<Self>>> {
        let bytes = std::fs::read(path).map_err(|cause| Error::io(path, "read the font", cause))?;
        Self::parse(&path.display().to_string(), bytes.into())
    }

    /// Every face in `bytes`, and at least one.
    pub fn parse(name: &str, bytes: FontBytes) -> Result<Vec<Rc<Self>>> {
        let bytes = Rc::new(bytes);
        let count = ttf_parser::fonts_in_collection(&bytes).unwrap_or(1).max(1);
        let faces = (0..count).map(|index| Self::new(name, &bytes, index).map(Rc::new));
        faces.collect::<Result<_, _>>().map_err(|cause| {
            Error::new(ErrorKind::Invalid, format!("{name}: not a usable TrueType or OpenType font: {cause}"))
        })
    }

    fn new(name: &str, bytes: &Rc<FontBytes>, index: u32) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err("it is a WOFF web font; convert it to .ttf or .otf".into());
        }
        let face = ttf_parser::Face::parse(bytes, index).map_err(|cause| cause.to_string())?;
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
        Ok(Self { id: super::unique_id(), bytes: bytes.clone(), index, families, traits })
    }

    pub fn is_in_family(&self, family: &str) -> bool {
        self.families.iter().any(|name| name.eq_ignore_ascii_case(family))
    }
}
