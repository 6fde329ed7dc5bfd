//! What is wrong with a value, and the plain readers that say what they expected of one.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::data::{Content, Data, Entry, NULL};
use crate::error::{Error, ErrorKind, Location, quote, unknown};
use crate::limits::TEXT_BYTES;
use crate::work::{self, Work};

pub(crate) type Read<T> = Result<T, Fault>;

pub(crate) const MOST_SECONDS: f64 = 1e7;

/// What is wrong with a value, and where that stands. [`Data::fault`] makes one, and the user sees it as an [`Error`] with
/// the file, the line and the column.
#[derive(Debug)]
pub struct Fault {
    /// The byte of the text.
    pub(crate) at: usize,
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    /// Its place in another file than the one being read.
    pub(crate) place: Option<Box<Location>>,
}

impl Fault {
    pub(crate) fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, kind: ErrorKind::Invalid, message: message.into(), place: None }
    }

    /// One that says what an error does, at that error's own place if it has one.
    #[cfg(feature = "data")]
    pub(crate) fn of(at: usize, error: Error) -> Self {
        let (kind, message, place) = error.into_parts();
        Self { at, kind, message, place }
    }

    /// Names the key whose value is at fault.
    pub(crate) fn in_key(self, key: &str) -> Self {
        Self { message: format!("in {}: {}", quote(key), self.message), ..self }
    }

    /// The error, which has a place only if the fault has been given one.
    pub(crate) fn into_error(self) -> Error {
        let error = Error::new(self.kind, self.message);
        if let Some(place) = self.place { error.at(*place) } else { error }
    }
}

impl Entry {
    pub(crate) fn unknown<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Fault {
        Fault::new(self.at, unknown("key", &self.key, known))
    }
}

impl Data {
    /// Blames this value, or this part of one, as [`Form::try_map`](crate::Form::try_map) may.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }

    /// The fault "expected `what`, found …", which goes on to describe this value.
    pub fn expected(&self, what: &str) -> Fault {
        let found = match &self.content {
            Content::Null | Content::Unwritable => "null".to_owned(),
            Content::Bool(value) => value.to_string(),
            Content::Number(number) => format!("the number {number:?}").trim_end_matches(".0").to_owned(),
            Content::Text(text) => format!("the string {}", quote(text)),
            Content::Date => "a date".to_owned(),
            Content::List(items) => format!("a list of {}", items.len()),
            Content::Table(_) => "a table".to_owned(),
        };
        self.fault(format!("expected {what}, found {found}"))
    }

    /// Blames this value for an error that following it up gave.
    pub(crate) fn caused(&self, error: &Error) -> Fault {
        Fault { at: self.at, kind: error.kind(), message: error.to_string(), place: None }
    }

    /// Counts the work that this value leads to, and blames it if none is left.
    pub(crate) fn afford(&self, units: usize) -> Read<()> {
        Work::Nodes.spend(units, 1);
        work::spent_on().map_or(Ok(()), |task| Err(self.caused(&task.error("what has been read up to here"))))
    }

    /// What `read` makes of the value, unless it is `null`.
    pub(crate) fn optional<'a, T>(&'a self, read: impl FnOnce(&'a Self) -> Read<T>) -> Read<Option<T>> {
        self.present().map(read).transpose()
    }

    /// What `read` makes of the value, or `default` for `null`.
    pub(crate) fn or<'a, T>(&'a self, default: T, read: impl FnOnce(&'a Self) -> Read<T>) -> Read<T> {
        Ok(self.optional(read)?.unwrap_or(default))
    }

    pub(crate) fn boolean(&self) -> Read<bool> {
        self.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub(crate) fn string(&self) -> Read<&str> {
        match self.as_str() {
            Some(text) if text.len() > TEXT_BYTES => {
                Err(self.fault(format!("this string has {} bytes, and the limit is {TEXT_BYTES}", text.len())))
            }
            Some(text) => Ok(text),
            None => Err(self.expected("a string in quotes")),
        }
    }

    pub(crate) fn number(&self, range: RangeInclusive<f32>) -> Read<f32> {
        self.within(self.as_f64().ok_or_else(|| self.expected("a number"))?, range)
    }

    /// Checks a number that the value stands for.
    pub(crate) fn within(&self, number: f64, range: RangeInclusive<f32>) -> Read<f32> {
        let outside = || self.expected(&format!("a number from {} to {}", range.start(), range.end()));
        range.contains(&(number as f32)).then_some(number as f32).ok_or_else(outside)
    }

    pub(crate) fn whole(&self, range: RangeInclusive<i32>) -> Read<i32> {
        let whole = self.as_f64().filter(|&number| f64::from(number as i32) == number).map(|number| number as i32);
        let outside = || self.expected(&format!("a whole number from {} to {}", range.start(), range.end()));
        whole.filter(|whole| range.contains(whole)).ok_or_else(outside)
    }

    pub(crate) fn seconds(&self) -> Read<Duration> {
        match self.as_f64() {
            Some(seconds @ 0.0..=MOST_SECONDS) => Ok(Duration::from_secs_f64(seconds.abs())),
            _ => Err(self.expected(&format!("a number of seconds from 0 to {MOST_SECONDS}"))),
        }
    }

    pub(crate) fn parsed<T: FromStr<Err = Error>>(&self) -> Read<T> {
        self.string()?.parse().map_err(|error| self.caused(&error))
    }

    /// One of some names, each of which stands for a `T`.
    pub(crate) fn choice<T: Clone>(&self, what: &str, choices: &[(&str, T)]) -> Read<T> {
        let name = self.string()?;
        let chosen = choices.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone());
        chosen.ok_or_else(|| self.fault(unknown(what, name, choices.iter().map(|&(known, _)| known))))
    }

    pub(crate) fn list(&self, what: &str) -> Read<&[Self]> {
        self.as_list().ok_or_else(|| self.expected(what))
    }

    /// A list of two, described as `what`.
    pub(crate) fn pair<T>(&self, what: &str, mut read: impl FnMut(&Self) -> Read<T>) -> Read<[T; 2]> {
        match self.list(what)? {
            [first, second] => Ok([read(first)?, read(second)?]),
            _ => Err(self.expected(what)),
        }
    }

    /// The entries of a table, described as `what`.
    pub(crate) fn keys(&self, what: &str) -> Read<&[Entry]> {
        self.entries().ok_or_else(|| self.expected(what))
    }

    /// The entries of a table that has no other keys than `known`.
    pub(crate) fn only<'a>(&self, known: impl Iterator<Item = &'a str> + Clone) -> Read<&[Entry]> {
        let Some(entries) = self.entries() else {
            return Err(self.expected(&format!("a table of {}", Vec::from_iter(known.map(quote)).join(", "))));
        };
        match entries.iter().find(|entry| known.clone().all(|key| key != entry.key)) {
            Some(stray) => Err(stray.unknown(known)),
            None => Ok(entries),
        }
    }

    /// The value of each of `keys` in a table that has no others. One that is not given reads as `null`.
    pub(crate) fn fields<const N: usize>(&self, keys: [&str; N]) -> Read<[&Self; N]> {
        let entries = self.only(keys.into_iter())?;
        Ok(keys.map(|key| Entry::find(entries, key).unwrap_or(&NULL)))
    }

    /// A field of this table that may not be left out.
    pub(crate) fn required(&self, key: &str) -> Read<&Self> {
        self.get(key).and_then(Self::present).ok_or_else(|| self.fault(format!("the key {} is missing", quote(key))))
    }

    /// The value, unless it is a list or a table of more than `most` of `what`.
    pub(crate) fn at_most(&self, most: usize, what: &str) -> Read<&Self> {
        match self.as_list().map(<[_]>::len).or(self.entries().map(<[_]>::len)) {
            Some(count) if count > most => Err(self.fault(format!("expected at most {most} {what}, found {count}"))),
            _ => Ok(self),
        }
    }
}
