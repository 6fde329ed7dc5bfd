//! One face of a font file: its names, its place in its family, and its bytes.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ttf_parser::Tag;

use super::cmap::{self, CharacterMap};
use super::names::Names;
use super::outline::Outlines;
use super::{loss, woff};
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::unique::unique_id;

pub(super) type FontBytes = Cow<'static, [u8]>;

pub(super) const WEIGHT_AXIS: Tag = Tag::from_bytes(b"wght");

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
    pub bytes: Arc<FontBytes>,
    pub index: u32,
    /// It has at least one family.
    pub names: Names,
    pub traits: Traits,
    pub has_color: bool,
    pub map: Option<CharacterMap>,
    /// What keeps it from drawing any text.
    defect: Option<&'static str>,
    axes: Vec<Tag>,
    /// Sorted. There are none if it is shaped by Apple's tables, whose features have no tags.
    features: OnceCell<Option<Vec<Tag>>>,
    outlines: OnceCell<Outlines>,
    warned: RefCell<Vec<String>>,
}

impl Face {
    /// Every face in the file, and at least one.
    pub fn read(store: &Store, path: &Path) -> Result<Vec<Rc<Self>>> {
        Self::parse(&path.display().to_string(), store.read_asset(path, "read the font")?)
    }

    /// Every face in `bytes`, and at least one.
    pub fn parse(name: &str, bytes: FontBytes) -> Result<Vec<Rc<Self>>> {
        let mut bytes =
            woff::unpack(bytes).map_err(|cause| Error::new(ErrorKind::Invalid, format!("{name}: {cause}")))?;
        // One past the limit is enough for the file to be refused.
        let count = ttf_parser::fonts_in_collection(&bytes).unwrap_or(1).clamp(1, crate::limits::FACES as u32 + 1);
        let mut maps = Vec::new();
        for index in 0..count {
            let convert = || cmap::from_mac_roman(&ttf_parser::Face::parse(&bytes, index).ok().filter(is_whole)?);
            maps.extend(catch_unwind(convert).ok().flatten().map(|map| (index, map)));
        }
        for (index, map) in maps {
            cmap::replace(bytes.to_mut(), index, &map);
        }
        let bytes = Arc::new(bytes);
        let faces = (0..count).map(|index| Self::new(name, &bytes, index).map(Rc::new));
        faces.collect::<Result<_, _>>().map_err(|cause| {
            Error::new(ErrorKind::Invalid, format!("{name}: not a usable TrueType or OpenType font: {cause}"))
        })
    }

    fn new(name: &str, bytes: &Arc<FontBytes>, index: u32) -> Result<Self, String> {
        let face = catch_unwind(|| ttf_parser::Face::parse(bytes, index)).map_err(|_| "its tables are damaged")?;
        let face = face.map_err(|cause| cause.to_string())?;
        if !is_whole(&face) {
            return Err("the file is cut short".into());
        }
        let (mut names, map) = (Names::read(face.names()), CharacterMap::of(&face));
        if names.families.is_empty() {
            names.families.push(name.to_owned());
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
            names,
            traits,
            has_color: has_color(&face),
            map,
            defect: loss::defect(&face, map.is_some()),
            axes: face.variation_axes().into_iter().map(|axis| axis.tag).collect(),
            features: OnceCell::new(),
            outlines: OnceCell::new(),
            warned: RefCell::default(),
        })
    }

    pub fn family(&self) -> &str {
        &self.names.families[0]
    }

    /// Logs `complaint` after the font's name, unless that has been done.
    pub fn warn(&self, complaint: &str) {
        self.warn_of(complaint, "");
    }

    /// The same, with details that do not make it a new complaint.
    pub fn warn_of(&self, complaint: &str, details: impl std::fmt::Display) {
        if !self.warned.borrow().iter().any(|earlier| earlier == complaint) {
            self.warned.borrow_mut().push(complaint.to_owned());
            warn!("the font {} {complaint}{details}", quote(self.family()));
        }
    }

    /// Whether it can draw any text. If not, a warning says why.
    pub fn check(&self) -> bool {
        self.defect.inspect(|defect| self.warn_of(defect, ", so it is not used")).is_none()
    }

    pub fn has_axis(&self, tag: Tag) -> bool {
        self.axes.contains(&tag)
    }

    pub fn may_have_feature(&self, tag: Tag) -> bool {
        let read = || {
            let tables = ttf_parser::Face::parse(&self.bytes, self.index).ok()?.tables().clone();
            let features = [tables.gsub, tables.gpos].into_iter().flatten().flat_map(|layout| layout.features);
            let mut tags = Vec::from_iter(features.map(|feature| feature.tag));
            tags.extend((tables.kern.is_some() || tables.kerx.is_some()).then_some(Tag::from_bytes(b"kern")));
            tags.sort_unstable();
            tags.dedup();
            tables.morx.is_none().then_some(tags)
        };
        self.features.get_or_init(read).as_ref().is_none_or(|tags| tags.binary_search(&tag).is_ok())
    }

    /// `parsed` is this face, at any variation.
    pub fn outlines(&self, parsed: &ttf_parser::Face<'_>) -> &Outlines {
        self.outlines.get_or_init(|| Outlines::of(parsed))
    }

    /// rustybuzz and ttf-parser panic on some damaged tables. They change nothing of ours, so the text can go on.
    pub fn unless_damaged<T>(&self, read: impl FnOnce() -> T) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(read)).ok();
        if outcome.is_none() {
            self.warn("is damaged, and some text in it is drawn wrongly; replace it");
        }
        outcome
    }

    /// The face, ready to shape. If its tables are too damaged for that, it is one with no characters.
    pub fn shaper(&self) -> rustybuzz::Face<'_> {
        let bare = || {
            let raw = ttf_parser::RawFace::parse(&self.bytes, self.index).ok()?;
            let [head, hhea, maxp] = [b"head", b"hhea", b"maxp"].map(|tag| raw.table(Tag::from_bytes(tag)));
            let tables = ttf_parser::RawFaceTables { head: head?, hhea: hhea?, maxp: maxp?, ..Default::default() };
            ttf_parser::Face::from_raw_tables(tables).ok().map(rustybuzz::Face::from_face)
        };
        let whole = self.unless_damaged(|| rustybuzz::Face::from_slice(&self.bytes, self.index));
        whole.flatten().or_else(bare).expect("these tables were parsed when the face was loaded")
    }
}

fn is_whole(face: &ttf_parser::Face<'_>) -> bool {
    let ttf_parser::RawFace { data, table_records } = face.raw_face();
    table_records.into_iter().all(|table| u64::from(table.offset) + u64::from(table.length) <= data.len() as u64)
}

/// Whether a face has a table of colour glyphs that can be drawn.
pub(super) fn has_color(face: &ttf_parser::Face<'_>) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
}
