//! Keeps the messages of each language, and finds the one to show.

mod bundle;
mod file;
mod folder;
mod isolate;
mod number;
mod plural;
mod precheck;
mod vet;

use std::fmt;
use std::sync::Arc;

use self::bundle::Bundle;
use self::file::{File, Pattern};
use super::recent::Recent;
use super::with_parents;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::text::is_language_tag;

/// A value that a message shows, or chooses its words by.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument {
    /// Shown as it is, and never read as Fluent.
    Text(String),
    /// Written as the language does, and picks a plural form.
    Number(f64),
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

/// The number that is written the same, so that `2.675_f32` is rounded as `2.675` is.
impl From<f32> for Argument {
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(number.into()))
    }
}

macro_rules! from_numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Argument {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}

from_numbers!(f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// Messages in any number of languages, from [Fluent](https://projectfluent.org) files. A clone shares the files.
///
/// ```
/// use rimlight::Translations;
///
/// let mut translations = Translations::new();
/// translations.add("de", "de.ftl", "seats = { $count ->\n [one] Ein Platz\n *[other] { $count } Plätze\n }")?;
/// let seats = |count: u32| translations.message("de-AT", "seats", &[("count", count.into())]).unwrap();
/// assert_eq!([seats(1), seats(12)], ["Ein Platz", "12 Plätze"]);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Translations {
    languages: Vec<Language>,
    fallback_language: Option<String>,
    /// By the tag that was asked for. Clones share them until one of them changes.
    bundles: Arc<Recent<Bundle>>,
}

#[derive(Clone)]
struct Language {
    tag: String,
    files: Vec<Arc<File>>,
}

impl Translations {
    /// No messages yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the text of a Fluent file to the messages of a language. `name` stands for the file in errors.
    ///
    /// # Errors
    /// If `language` is not a language tag, the text has a syntax error, or an id is defined twice in the language. Then
    /// nothing is added.
    pub fn add(&mut self, language: &str, name: &str, ftl: &str) -> Result<()> {
        let (file, faults) = self.parse(language, name, ftl)?;
        faults.into_iter().next().map_or(Ok(()), Err)?;
        self.insert(language, file);
        Ok(())
    }

    /// What is sound in a file, and what is not.
    fn parse(&self, language: &str, name: &str, ftl: &str) -> Result<(File, Vec<Error>)> {
        if !is_language_tag(language) {
            let message = format!("{name}: {} is not a language tag, such as `en` or `de-CH`", quote(language));
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        File::parse(name, ftl, self.files_of(language))
    }

    fn insert(&mut self, language: &str, file: File) {
        self.bundles = Arc::default();
        match self.languages.iter_mut().find(|known| is_same_tag(&known.tag, language)) {
            Some(known) => known.files.push(file.into()),
            None => self.languages.push(Language { tag: language.replace('_', "-"), files: vec![file.into()] }),
        }
    }

    /// Whether the other is a clone of it that has not changed.
    #[cfg(feature = "data")]
    pub(crate) fn is(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|all| all.languages.iter().flat_map(|own| &own.files).map(Arc::as_ptr));
        self.fallback_language == other.fallback_language && own.eq(others)
    }

    /// The language in which a message is looked for last.
    pub fn fallback_language(&self) -> Option<&str> {
        self.fallback_language.as_deref()
    }

    /// Sets the language in which a message is looked for last. At first there is none.
    pub fn set_fallback_language(&mut self, language: &str) {
        self.bundles = Arc::default();
        self.fallback_language = Some(language.to_owned());
    }

    /// The tags of the languages that have a file, in the order that they were added.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|language| &*language.tag)
    }

    /// The ids of the messages in this very language, in the order of the alphabet. An attribute's is `id.attribute`.
    pub fn ids(&self, language: &str) -> Vec<String> {
        let mut ids = Vec::from_iter(self.files_of(language).iter().flat_map(|file| file.ids()));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Whether the language or a parent tag has the message. The fallback language does not count.
    pub fn has(&self, language: &str, id: &str) -> bool {
        self.pattern(language, id).is_some()
    }

    /// A message in the language, or else in a parent tag, such as `de` for `de-CH`, or else in the fallback language.
    ///
    /// What cannot be filled in, such as a missing argument, is shown by its name in braces, with a warning.
    pub fn message(&self, language: &str, id: &str, arguments: &[(&str, Argument)]) -> Option<String> {
        let mut languages = std::iter::once(language).chain(self.fallback_language());
        let (language, pattern) = languages.find_map(|language| Some((language, self.pattern(language, id)?)))?;
        let bundle = self.bundles.get(language, || {
            let languages = std::iter::once(language).chain(self.fallback_language());
            Bundle::new(language, languages.flat_map(|language| self.files_with_parents(language)))
        });
        let (text, fault) = bundle.fill_in(pattern, arguments);
        if let Some(fault) = fault {
            warn!("in the message {} for {}: {fault}", quote(id), quote(language));
        }
        Some(text)
    }

    fn pattern(&self, language: &str, id: &str) -> Option<&Pattern<'_>> {
        self.files_with_parents(language).find_map(|file| file.pattern(id))
    }

    fn files_with_parents(&self, language: &str) -> impl Iterator<Item = &Arc<File>> {
        with_parents(language).flat_map(|tag| self.files_of(tag))
    }

    fn files_of(&self, language: &str) -> &[Arc<File>] {
        self.languages.iter().find(|known| is_same_tag(&known.tag, language)).map_or(&[], |known| &known.files)
    }
}

impl fmt::Debug for Translations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Translations")
            .field("languages", &Vec::from_iter(self.languages()))
            .field("fallback_language", &self.fallback_language)
            .finish()
    }
}

fn is_same_tag(one: &str, other: &str) -> bool {
    let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    one.len() == other.len() && one.bytes().map(plain).eq(other.bytes().map(plain))
}
