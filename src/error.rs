//! The one error type, which says what was wrong and where.

use std::fmt;
use std::path::Path;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A scene, step, font, picture or argument is not valid.
    Invalid,
    /// The display could not be opened or drawn to.
    Display,
    /// The [`Ui`](crate::Ui) at the other end has been dropped.
    Closed,
    /// A frame, a step or a scene is past the [limit of work](crate::Ui::set_work_limited).
    Overloaded,
}

/// A place in a text file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file's path, or a name for text that came from elsewhere.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character on that line, counted from 1.
    pub column: usize,
}

/// A failure. It displays as one line, which starts with `file:line:column` if it has a place.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    location: Option<Box<Location>>,
}

impl Error {
    /// An error with no place, as a widget of your own may give.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None }
    }

    /// A failure to do `action`, such as "read the font", with a file.
    pub(crate) fn io(path: &Path, action: &str, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("{}: cannot {action}: {cause}", path.display()))
    }

    pub(crate) fn at(self, location: Location) -> Self {
        Self { location: Some(Box::new(location)), ..self }
    }

    #[cfg(feature = "data")]
    pub(crate) fn into_parts(self) -> (ErrorKind, String, Option<Box<Location>>) {
        (self.kind, self.message, self.location)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What was wrong, on one line, without its [place](Self::location).
    pub fn message(&self) -> String {
        printable(&self.message)
    }

    /// Where in a scene or in steps it went wrong.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message())
    }
}

/// The same as `Display`, since this is what `unwrap`, and a `main` that returns the error, print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", printable(&self.file), self.line, self.column)
    }
}

impl std::error::Error for Error {}

/// A user's text as it stands in a message: in backticks, on one line, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Says that `name` is not a known `what`, and what may have been meant.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("unknown {what} {}{}", quote(name), suggestion(name, known))
}

/// The end of a message, which offers the known name that is nearest to `name` if one is near, or else all if they are few.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 64;
    const MOST: usize = 20_000;
    const FEW: usize = 12;
    let plain = |name: &str| name.chars().take(LONGEST).collect::<String>().to_lowercase().replace('_', "-");
    let (name, known) = (plain(name), Vec::from_iter(known.into_iter().take(MOST)));
    let likeness = |other: &'a str| {
        let spelt = plain(other);
        let edits = strsim::damerau_levenshtein(&name, &spelt);
        let is_part = name.len().min(spelt.len()) >= 4 && (spelt.contains(&name) || name.contains(&spelt));
        // Any two letters are one edit apart.
        let length = name.chars().count();
        let is_near = (edits <= length.max(3) / 3 && edits < length) || is_part;
        // A known name with a word added is nearer than one that differs by a whole word.
        let has_word_added = name.strip_prefix(&spelt).is_some_and(|rest| rest.starts_with('-'));
        let distance = if has_word_added { (edits as f64).min(3.5) } else { edits as f64 };
        is_near.then(|| (strsim::jaro_winkler(&name, &spelt) - distance, other))
    };
    match known.iter().copied().filter_map(likeness).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => did_you_mean(nearest),
        None if (1..=FEW).contains(&known.len()) => {
            format!("; the choice is {}", Vec::from_iter(known.into_iter().map(quote)).join(", "))
        }
        None => String::new(),
    }
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("; did you mean {}?", quote(name))
}

pub(crate) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// Whether it looks like a plain space, or like nothing, and is neither. Joiners are left out, since words need them.
pub(crate) fn is_unseen(character: char) -> bool {
    (character.is_whitespace() && !character.is_ascii())
        || matches!(character, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The end of a message about a text with such a character in it.
#[cfg(any(feature = "scene", feature = "translations"))]
pub(crate) fn unseen_hint(character: char) -> String {
    format!("; the invisible U+{:04X} stands here, so type this part again", u32::from(character))
}

/// The end of a message about what may be a word processor's quotation mark, where `straight` is the one to use.
#[cfg(feature = "scene")]
pub(crate) fn quote_hint(character: char, straight: char) -> Option<String> {
    "“”„‘’«»".contains(character).then(|| format!("; `{character}` is a typographic quote, so use `{straight}`"))
}

/// Spells out control characters, which a terminal would otherwise obey, and those that cannot be seen.
pub(crate) fn printable(text: &str) -> String {
    let spelt = |character: char| match character {
        _ if character.is_control() => character.escape_debug().to_string(),
        _ if is_unseen(character) => character.escape_unicode().to_string(),
        _ => character.to_string(),
    };
    text.chars().map(spelt).collect()
}
