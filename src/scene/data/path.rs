//! Places in the data, and the other things that an expression can depend on.

use std::sync::Arc;

use serde_json::Value as Json;
use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    Key(Arc<str>),
    Index(usize),
    /// Every item of a list, so that reading them all takes one entry.
    Each,
    /// These three are no part of the data. Each stands alone in its path.
    Variable(u64),
    Language,
    Clock(TimeUnit),
}

pub type Path = SmallVec<[Segment; 4]>;

/// The finest part of the time that an expression has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TimeUnit {
    Second = 1,
    Minute = 60,
    Hour = 3600,
    Day = 86_400,
}

impl TimeUnit {
    pub const ALL: [Self; 4] = [Self::Second, Self::Minute, Self::Hour, Self::Day];
}

/// How much of the value at a path has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    /// A plain value, or the mere fact that it is a list or a table.
    Value,
    /// Its length or its keys.
    Shape,
    Whole,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reading(pub Path, pub Depth);

impl Reading {
    pub fn of(segment: Segment) -> Self {
        Self(Path::from_iter([segment]), Depth::Value)
    }

    pub fn whole(path: Path) -> Self {
        Self(path, Depth::Whole)
    }
}

pub(super) fn child<'a>(value: &'a Json, segment: &Segment) -> Option<&'a Json> {
    match segment {
        Segment::Key(key) => value.as_object()?.get(&**key),
        Segment::Index(index) => value.as_array()?.get(*index),
        Segment::Each | Segment::Variable(_) | Segment::Language | Segment::Clock(_) => None,
    }
}

pub(super) fn find<'a>(root: &'a Json, path: &[Segment]) -> Option<&'a Json> {
    path.iter().try_fold(root, child)
}

pub(super) fn find_mut<'a>(root: &'a mut Json, path: &[Segment]) -> Option<&'a mut Json> {
    path.iter().try_fold(root, |value, segment| match segment {
        Segment::Key(key) => value.as_object_mut()?.get_mut(&**key),
        Segment::Index(index) => value.as_array_mut()?.get_mut(*index),
        Segment::Each | Segment::Variable(_) | Segment::Language | Segment::Clock(_) => None,
    })
}

/// A path as an expression would have it.
pub(super) fn spell(path: &[Segment]) -> String {
    let part = |segment: &Segment| match segment {
        Segment::Key(key) => format!(".{key}"),
        Segment::Index(index) => format!("[{index}]"),
        Segment::Each | Segment::Variable(_) | Segment::Language | Segment::Clock(_) => String::new(),
    };
    String::from_iter(path.iter().map(part)).trim_start_matches('.').to_owned()
}
