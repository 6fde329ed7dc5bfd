//! Parses a Fluent file into its patterns by id, and gives each fault its line and column.

use std::sync::Arc;

use fluent_syntax::ast::{self, Entry};
use fluent_syntax::parser::{self, ErrorKind as Syntax, ParserError};
use foldhash::{HashMap, HashSet};

use super::{is_term, precheck};
use crate::error::{Error, ErrorKind, Location, Result, quote};

pub(super) type Pattern<'a> = ast::Pattern<&'a str>;

/// Each fault costs a pass over the file, to find its line.
const MOST_FAULTS: usize = 200;

#[derive(Default)]
struct Contents<'a> {
    /// Under `id`, `id.attribute`, `-term` or `-term.attribute`.
    patterns: HashMap<String, Pattern<'a>>,
    /// The messages and terms, with those that have only attributes.
    entries: HashSet<String>,
}

self_cell::self_cell!(
    pub(super) struct File {
        owner: String,
        #[covariant]
        dependent: Contents,
    }
);

impl File {
    /// What is sound in the text, and its faults in order. It may not define again what the `earlier` files do.
    pub fn parse(name: &str, text: &str, earlier: &[Arc<File>]) -> Result<(Self, Vec<Error>)> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        if let Some((at, message)) = precheck::first_fault(&text) {
            return Err(error_at(name, &text, at, message));
        }
        let mut faults = Vec::new();
        let file = Self::new(text, |text| {
            let (resource, errors) = parser::parse_runtime(&**text).map_or_else(|both| both, |all| (all, Vec::new()));
            faults.extend(errors.iter().take(MOST_FAULTS).map(|error| describe(text, error)));
            let mut contents = Contents::default();
            for entry in resource.body {
                contents.add(entry, earlier, |id| {
                    let at = id.as_ptr().addr() - text.as_ptr().addr();
                    faults.push((at, format!("{} is defined twice", quote(id))));
                });
            }
            contents
        });
        faults.sort();
        faults.truncate(MOST_FAULTS);
        let errors = faults.into_iter().map(|(at, message)| error_at(name, file.borrow_owner(), at, message)).collect();
        Ok((file, errors))
    }

    pub fn pattern(&self, id: &str) -> Option<&Pattern<'_>> {
        self.borrow_dependent().patterns.get(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.borrow_dependent().patterns.keys().map(String::as_str).filter(|id| !is_term(id))
    }
}

impl<'a> Contents<'a> {
    fn add(&mut self, entry: Entry<&'a str>, earlier: &[Arc<File>], mut on_duplicate: impl FnMut(&'a str)) {
        let (sign, name, value, attributes) = match entry {
            Entry::Message(message) => ("", message.id.name, message.value, message.attributes),
            Entry::Term(term) => ("-", term.id.name, Some(term.value), term.attributes),
            Entry::Comment(_) | Entry::GroupComment(_) | Entry::ResourceComment(_) | Entry::Junk { .. } => return,
        };
        let id = format!("{sign}{name}");
        if earlier.iter().any(|file| file.borrow_dependent().entries.contains(&id)) || !self.entries.insert(id.clone())
        {
            return on_duplicate(name);
        }
        for attribute in attributes {
            if self.patterns.insert(format!("{id}.{}", attribute.id.name), attribute.value).is_some() {
                on_duplicate(attribute.id.name);
            }
        }
        self.patterns.extend(value.map(|value| (id, value)));
    }
}

/// Where a syntax error is, and what to say of it.
fn describe(text: &str, error: &ParserError) -> (usize, String) {
    let message = match &error.kind {
        Syntax::ExpectedToken(sign) => format!("expected {}", quote(&sign.to_string())),
        Syntax::ExpectedCharRange { range } if range == "a-zA-Z" => {
            "expected a name, which starts with a letter from a to z; indent a line that goes on with a message".into()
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
    (error.pos.start.min(end), message)
}

pub(super) fn error_at(name: &str, text: &str, at: usize, message: impl Into<String>) -> Error {
    let before = &text[..text.floor_char_boundary(at)];
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
    Error::new(ErrorKind::Invalid, message).at(Location { file: name.to_owned(), line, column })
}
