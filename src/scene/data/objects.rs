//! What an expression sees of the data and of the clock. Each notes what is read of it.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use serde_json::Value as Json;

use super::convert::value_of;
use super::evaluate::{Around, Failure};
use super::path::{Depth, Path, Reading, Segment, TimeUnit, find};
use crate::Moment;
use crate::work::Work;

/// The data, and the evaluation that is going on. minijinja asks that its objects can be shared between threads.
pub(super) struct Shared {
    store: Mutex<Store>,
    run: Mutex<Run>,
}

pub(super) struct Store {
    pub root: Json,
    /// About how much memory that takes.
    pub bytes: usize,
}

#[derive(Default)]
pub(super) struct Run {
    pub around: Around,
    pub readings: Vec<Reading>,
    /// Whether something that was read is undefined or null.
    pub has_met_nothing: bool,
    /// What went wrong where no error could be given back.
    pub failure: Option<Failure>,
    /// How many bound props have been evaluated.
    pub props: usize,
    pub missing_messages: Vec<String>,
}

impl Run {
    /// Going through a list reads the same few paths over and over.
    fn note(&mut self, reading: Reading) {
        if !self.readings.iter().rev().take(8).any(|known| *known == reading) {
            if self.readings.len() == self.readings.capacity() && self.readings.len() >= 64 {
                self.tidy();
                self.readings.reserve(self.readings.len());
            }
            self.readings.push(reading);
        }
    }

    /// Has each reading once, in order.
    pub fn tidy(&mut self) {
        self.readings.sort_unstable();
        self.readings.dedup();
    }
}

impl Shared {
    pub fn new() -> Self {
        Self { store: Mutex::new(Store { root: Json::Object(Default::default()), bytes: 0 }), run: Mutex::default() }
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn run(&self) -> MutexGuard<'_, Run> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, reading: Reading) {
        self.run().note(reading);
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("data")
    }
}

impl Object for Shared {}

/// A place in the data, and the same with each index that came of going through a whole list left open.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub path: Path,
    pub watched: Path,
}

impl Place {
    pub fn at(path: Path) -> Self {
        Self { watched: path.clone(), path }
    }

    pub fn child(&self, segment: Segment, watched: Segment) -> Self {
        let mut child = self.clone();
        child.path.push(segment);
        child.watched.push(watched);
        child
    }

    /// The value there. A list or a table is not copied, and is read only as far as it is used.
    pub fn read(self, shared: &Arc<Shared>) -> Value {
        let value = match find(&shared.store().root, &self.path) {
            // The evaluation then fails.
            own if !Work::Nodes.spend(300 + own.and_then(Json::as_str).map_or(0, str::len), 1) => {
                return Value::UNDEFINED;
            }
            Some(own @ (Json::Array(_) | Json::Object(_))) => Err(own.is_array()),
            other => Ok(other.map_or(Value::UNDEFINED, value_of)),
        };
        let mut run = shared.run();
        run.note(Reading(self.watched.clone(), Depth::Value));
        run.has_met_nothing |= value.as_ref().is_ok_and(|own| own.is_undefined() || own.is_none());
        value.unwrap_or_else(|is_list| Value::from_object(Cursor { shared: shared.clone(), place: self, is_list }))
    }
}

/// A list or a table in the data.
pub(super) struct Cursor {
    pub shared: Arc<Shared>,
    pub place: Place,
    pub is_list: bool,
}

impl Cursor {
    /// Has `look` called with the value, of which it reads so much.
    pub fn look<T>(&self, depth: Depth, look: impl FnOnce(&Json) -> T) -> T {
        self.shared.note(Reading(self.place.watched.clone(), depth));
        look(find(&self.shared.store().root, &self.place.path).unwrap_or(&Json::Null))
    }

    pub fn len(&self) -> usize {
        self.look(Depth::Shape, |own| {
            own.as_array().map(Vec::len).or(own.as_object().map(|own| own.len())).unwrap_or(0)
        })
    }
}

impl fmt::Debug for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.path.fmt(f)
    }
}

/// The segment that a subscript stands for. A table's keys are strings, whatever they look like.
pub(super) fn segment_of(key: &Value, is_in_list: bool) -> Option<Segment> {
    match key.as_str() {
        Some(key) => (!is_in_list).then(|| Segment::Key(key.into())),
        None if is_in_list => key.as_usize().filter(|_| key.is_number()).map(Segment::Index),
        None => key.as_i64().filter(|_| key.is_number()).map(|number| Segment::Key(number.to_string().into())),
    }
}

impl Object for Cursor {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.is_list { ObjectRepr::Seq } else { ObjectRepr::Map }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let segment = segment_of(key, self.is_list)?;
        Some(self.place.child(segment.clone(), segment).read(&self.shared)).filter(|own| !own.is_undefined())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let own = self.clone();
        let item = move |index| own.place.child(Segment::Index(index), Segment::Each).read(&own.shared);
        let keys =
            |table: &Json| table.as_object().into_iter().flatten().map(|(key, _)| Value::from(key.as_str())).collect();
        match self.is_list {
            true => Enumerator::RevIter(Box::new((0..self.len()).map(item))),
            false => Enumerator::Values(self.look(Depth::Shape, keys)),
        }
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.len())
    }
}

/// `loop`, which tells where an item stands, among how many.
#[derive(Debug, PartialEq)]
pub(super) struct Position(pub usize, pub usize);

impl Object for Position {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "index" => Some((self.0 + 1).into()),
            "index0" => Some(self.0.into()),
            "first" => Some((self.0 == 0).into()),
            "last" => Some((self.0 + 1 == self.1).into()),
            "length" => Some(self.1.into()),
            _ => None,
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["index", "index0", "first", "last", "length"])
    }
}

/// `now`.
#[derive(Debug)]
pub(super) struct Now(pub Arc<Shared>);

impl Now {
    /// The time, of which nothing finer than `unit` may be used.
    pub fn read(&self, unit: TimeUnit) -> Moment {
        self.0.note(Reading::of(Segment::Clock(unit)));
        let now = self.0.run().around.now;
        Moment::new(now.unix_seconds().floor(), now.offset_seconds())
    }
}

impl Object for Now {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(match key.as_str()? {
            "year" => self.read(TimeUnit::Day).year().into(),
            "month" => self.read(TimeUnit::Day).month().into(),
            "day" => self.read(TimeUnit::Day).day().into(),
            "weekday" => self.read(TimeUnit::Day).weekday().into(),
            "hour" => self.read(TimeUnit::Hour).hour().into(),
            "minute" => self.read(TimeUnit::Minute).minute().into(),
            "second" => self.read(TimeUnit::Second).second().into(),
            "timestamp" => (self.read(TimeUnit::Second).unix_seconds() as i64).into(),
            _ => return None,
        })
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.read(TimeUnit::Second))
    }
}
