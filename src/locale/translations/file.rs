//! Parses a Fluent file into its messages by id, and gives each fault its line and column.

use std::mem::discriminant;
use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{self, Entry};
use fluent_syntax::parser::{ErrorKind as Syntax, ParserError};
use foldhash::{HashMap, HashSet};

use super::{plural, precheck, vet};
use crate::error::{Error, ErrorKind, Location, Result, is_unseen, quote, unseen_hint};

pub(super) type Pattern<'a> = ast::Pattern<&'a str>;

/// Each fault costs a pass over the file, to find its line.
const MOST_FAULTS: usize = 200;

pub(super) struct File {
    pub resource: Arc<FluentResource>,
    /// Where each message and term is in the resource. A term is under its name without `-`, as it is in a bundle.
    entries: HashMap<String, usize>,
}

impl File {
    /// What is sound in the text, and its faults in order. It may not define again what the `earlier` files do.
    pub fn parse(name: &str, text: &str, earlier: &[Arc<File>]) -> Result<(Self, Vec<Error>)> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        if let Some(at) = text.find('\r') {
            return Err(error_at(name, &text, at, "a line ends in CR alone; save the file with LF or CRLF"));
        } else if let Some((at, message)) = precheck::first_fault(&text) {
            return Err(error_at(name, &text, at, message));
        }
        let (resource, errors) = FluentResource::try_new(text).map_or_else(|both| both, |all| (all, Vec::new()));
        let text = resource.source();
        let place = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
        let twice = |id: &str| (place(id), format!("{} is defined twice", quote(id)));
        let mut faults = Vec::from_iter(errors.iter().take(MOST_FAULTS).map(|error| describe(text, error)));
        let (mut entries, mut insertions) = (HashMap::default(), Vec::new());
        for (index, entry) in resource.entries().enumerate() {
            let (id, value, attributes) = match entry {
                Entry::Message(message) => (message.id.name, message.value.as_ref(), &message.attributes),
                Entry::Term(term) => (term.id.name, Some(&term.value), &term.attributes),
                Entry::Comment(_) | Entry::GroupComment(_) | Entry::ResourceComment(_) | Entry::Junk { .. } => continue,
            };
            let mut patterns = value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value));
            patterns.clone().for_each(|pattern| plural::insertions(pattern, text, &mut insertions));
            patterns
                .try_for_each(vet::pattern)
                .map_err(|(piece, message)| error_at(name, text, place(piece), message))?;
            let own = entries.get(id).and_then(|&index| resource.get_entry(index));
            match own.or_else(|| earlier.iter().find_map(|file| file.entry(id))) {
                Some(first) if discriminant(first) == discriminant(entry) => faults.push(twice(id)),
                Some(_) => faults.push((place(id), format!("{} names both a message and a term", quote(id)))),
                None => _ = entries.insert(id.to_owned(), index),
            }
            let mut seen = HashSet::default();
            faults.extend(attributes.iter().map(|own| own.id.name).filter(|id| !seen.insert(*id)).map(twice));
        }
        faults.sort();
        faults.truncate(MOST_FAULTS);
        let errors = faults.into_iter().map(|(at, message)| error_at(name, text, at, message)).collect();
        insertions.sort();
        let (mut amended, mut done) = (String::new(), 0);
        for (at, more) in insertions {
            amended.extend([&text[std::mem::replace(&mut done, at)..at], &more]);
        }
        let resource = FluentResource::try_new(amended + &text[done..]).unwrap_or_else(|(sound, _)| sound);
        Ok((Self { resource: resource.into(), entries }, errors))
    }

    /// That of a message, or of `message.attribute`.
    pub fn pattern(&self, id: &str) -> Option<&Pattern<'_>> {
        match id.split_once('.') {
            Some((id, name)) => Some(&self.message(id)?.attributes.iter().find(|own| own.id.name == name)?.value),
            None => self.message(id)?.value.as_ref(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.entries.keys().filter_map(|id| self.message(id)).flat_map(|message| {
            let id = message.id.name;
            let attributes = message.attributes.iter().map(move |own| format!("{id}.{}", own.id.name));
            message.value.is_some().then(|| id.to_owned()).into_iter().chain(attributes)
        })
    }

    fn message(&self, id: &str) -> Option<&ast::Message<&str>> {
        if let Entry::Message(message) = self.entry(id)? { Some(message) } else { None }
    }

    fn entry(&self, id: &str) -> Option<&Entry<&str>> {
        self.resource.get_entry(*self.entries.get(id)?)
    }
}

/// Where a syntax error is, and what to say of it.
fn describe(text: &str, error: &ParserError) -> (usize, String) {
    let message = match &error.kind {
        Syntax::ExpectedToken(sign) => format!("expected {}", quote(&sign.to_string())),
        Syntax::ExpectedCharRange { range } if range == "a-zA-Z" => {
            "expected a name, which starts with a letter from a to z; indent with spaces a line that goes on with a message".into()
        }
        Syntax::ExpectedMessageField { entry_id } | Syntax::ExpectedTermField { entry_id } => {
            format!("{} has no text", quote(entry_id))
        }
        Syntax::MissingDefaultVariant => "one variant must be the default; put `*` before it, as in `*[other]`".into(),
        Syntax::UnbalancedClosingBrace => "this `}` closes nothing; write `{\"}\"}` to show one".into(),
        other => {
            let mut message = other.to_string();
            message[..1].make_ascii_lowercase();
            message
        }
    };
    // The parser finds a brace unclosed only at the next entry, which is not the one at fault.
    let end = error.slice.as_ref().and_then(|entry| text.get(..entry.end)).map_or(text.len(), |to| to.trim_end().len());
    match false_space(text, error) {
        Some((at, '\t')) => (at, message + "; a tab stands here, where Fluent takes only spaces"),
        Some((at, unseen)) => (at, message + &unseen_hint(unseen)),
        None => (error.pos.start.min(end), message),
    }
}

/// The character that has led to an error by looking like a space, and where it is.
fn false_space(text: &str, error: &ParserError) -> Option<(usize, char)> {
    let at = match error.kind {
        // These are reported at the name, and the text that was meant to follow is on the next line.
        Syntax::ExpectedMessageField { .. } | Syntax::ExpectedTermField { .. } => {
            error.pos.start + text.get(error.pos.start..)?.find('\n')? + 1
        }
        _ => error.pos.start,
    };
    text.get(at..)?.chars().next().filter(|&own| own == '\t' || is_unseen(own)).map(|own| (at, own))
}

pub(super) fn error_at(name: &str, text: &str, at: usize, message: impl Into<String>) -> Error {
    let before = &text[..text.floor_char_boundary(at)];
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
    Error::new(ErrorKind::Invalid, message).at(Location { file: name.to_owned(), line, column })
}
