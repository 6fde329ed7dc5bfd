//! Has fluent-bundle fill in a message.

use std::fmt;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::file::{File, Pattern};
use super::{Argument, isolate, number, plural};
use crate::limits;
use crate::locale::{Locale, with_parents};

/// A language's rules, and all that its messages can refer to.
pub(super) struct Bundle {
    fluent: FluentBundle<Arc<FluentResource>>,
    locale: Locale,
}

impl Bundle {
    /// Of two files that define an id, the first counts.
    pub fn new<'a>(language: &str, files: impl Iterator<Item = &'a Arc<File>>) -> Self {
        let without_extensions = with_parents(language).find_map(|tag| tag.parse().ok());
        let mut fluent = FluentBundle::new_concurrent(Vec::from_iter(without_extensions));
        // It would isolate every placeable, and so put marks in `Basket (3)`.
        fluent.set_use_isolating(false);
        fluent.set_formatter(Some(number::format));
        fluent.add_function("NUMBER", number::call).expect("the bundle is empty");
        fluent.add_function(plural::FUNCTION, plural::call).expect("the bundle is empty");
        for file in files {
            _ = fluent.add_resource(file.resource.clone());
        }
        Self { fluent, locale: Locale::new(language) }
    }

    /// The text, and the first thing that went wrong.
    pub fn fill_in(&self, pattern: &Pattern<'_>, arguments: &[(&str, Argument)]) -> (String, Option<String>) {
        // Of two with the same name, the first counts.
        let values = FluentArgs::from_iter(arguments.iter().rev().map(|(name, argument)| match argument {
            Argument::Text(text) => (*name, FluentValue::from(text)),
            Argument::Number(number) => (*name, FluentValue::from(number)),
        }));
        let (mut out, mut errors) =
            (Output { arguments, locale: &self.locale, text: String::new(), first: None }, vec![]);
        let fault = number::with_locale(&self.locale, || {
            // Only `Output` can fail, when it is full, and cutting the text warns of that.
            _ = self.fluent.write_pattern(&mut out, pattern, Some(&values), &mut errors);
        });
        (out.finish(), errors.first().map(ToString::to_string).or(fault))
    }
}

/// Gathers a message up to the limit of a text, and isolates the arguments that need it.
struct Output<'a> {
    arguments: &'a [(&'a str, Argument)],
    locale: &'a Locale,
    text: String,
    /// The argument that is all there is so far. Alone, it has nothing to reorder.
    first: Option<&'a str>,
}

impl Output<'_> {
    fn push_argument(&mut self, text: &str) {
        if isolate::is_needed(text, self.locale.is_right_to_left()) {
            isolate::push(&mut self.text, text);
        } else {
            self.text.push_str(text);
        }
    }

    fn finish(mut self) -> String {
        self.text.extend(self.first);
        self.text.truncate(limits::cut_text(&self.text, 0).len());
        self.text
    }
}

impl fmt::Write for Output<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if let Some(first) = self.first.take() {
            self.push_argument(first);
        }
        // An argument is lent to the bundle, and is known by its address. With marks put in beforehand, it would match no variant.
        let argument = self.arguments.iter().find_map(|(_, argument)| match argument {
            Argument::Text(text) if std::ptr::eq(text.as_str(), piece) => Some(text.as_str()),
            _ => None,
        });
        match argument {
            Some(_) if self.text.is_empty() => self.first = argument,
            Some(text) => self.push_argument(text),
            None => self.text.push_str(piece),
        }
        if self.text.len() > limits::TEXT_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}
