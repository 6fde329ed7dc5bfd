//! The variants that keys offer when they are held.

use std::sync::{Arc, LazyLock};

use crate::error::quote;
use crate::{Error, ErrorKind, Form, Result};

const MOST_KEYS: usize = 1000;
const MOST_VARIANTS: usize = 24;

const LATIN: [&str; 19] = [
    "a à á â ä ã å ā ă ą æ",
    "c ç ć č",
    "d ď đ ð",
    "e è é ê ë ē ė ę ě ə",
    "g ğ ģ",
    "i ì í î ï ī į ı",
    "k ķ",
    "l ł ľ ĺ ļ",
    "n ñ ń ň ņ",
    "o ò ó ô ö õ ō ő ø œ",
    "r ř ŕ",
    "s ß ś š ş ș",
    "t ť ț þ",
    "u ù ú û ü ū ů ű ų",
    "y ý ÿ",
    "z ź ż ž",
    "- – —",
    "' ‘ ’",
    "\" “ ” „",
];

/// What the keys of a [`Keyboard`](crate::Keyboard) offer by a long press. Each entry is the text of a key and then its
/// variants, with spaces between them. Shift gives their capitals.
///
/// ```
/// use rimlight::{Keyboard, KeyboardAccents};
///
/// let keyboard = Keyboard::new().with_accents(KeyboardAccents::new(["е ё", "ь ъ", ".com .org .net"])?);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyboardAccents(Arc<[Vec<String>]>);

impl KeyboardAccents {
    /// The accented letters of European languages, and some dashes and quotes.
    pub fn latin() -> Self {
        static PARSED: LazyLock<KeyboardAccents> =
            LazyLock::new(|| KeyboardAccents::new(LATIN).expect("the built-in accents are sound"));
        PARSED.clone()
    }

    /// The Latin ones, with those of `entries` before them.
    pub(super) fn latin_after(entries: &[&str]) -> Self {
        let (latin, own) = (Self::latin(), Self::new(entries).expect("the built-in accents are sound"));
        let joined = own.0.iter().map(|words| {
            let rest = latin.of(&words[0]).iter().filter(|variant| !words.contains(variant));
            words.iter().chain(rest).cloned().collect()
        });
        Self(latin.0.iter().cloned().chain(joined).collect())
    }

    /// None for any key.
    pub fn none() -> Self {
        Self(Arc::default())
    }

    /// Those of these entries. Of two for one key, the later counts.
    ///
    /// # Errors
    /// If an entry has no variant, more than 24 or a control character, or there are over 1,000 entries.
    pub fn new(entries: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::parse(entries)
            .map_err(|(index, message)| Error::new(ErrorKind::Invalid, format!("entry {}: {message}", index + 1)))
    }

    /// The error has the index of the entry that is wrong.
    fn parse(entries: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, (usize, String)> {
        let mut parsed: Vec<Vec<String>> = Vec::new();
        for (index, entry) in entries.into_iter().enumerate() {
            let words = Vec::from_iter(entry.as_ref().split_whitespace().map(str::to_owned));
            let flaw = if index == MOST_KEYS {
                format!("at most {MOST_KEYS} keys may have accents")
            } else if words.len() < 2 {
                "give a key and then its variants, as in `e é è`".to_owned()
            } else if let Some(word) = words.iter().find(|word| word.contains(char::is_control)) {
                format!("{} has a control character", quote(word))
            } else if words.len() > 1 + MOST_VARIANTS {
                format!("the key {} has more than {MOST_VARIANTS} variants", quote(&words[0]))
            } else {
                parsed.push(words);
                continue;
            };
            return Err((index, flaw));
        }
        Ok(Self(parsed.into()))
    }

    /// `latin`, `none` or a list of entries.
    pub(super) fn form() -> Form<Self> {
        let entries = Form::pattern(r"\S\s+\S", "e é è").list(MOST_KEYS, "entries");
        let entries = entries.expecting("`latin`, `none` or a list of keys with their variants").try_map(
            |entries, data| {
                let entry = |index: usize| data.as_list().and_then(|entries| entries.get(index)).unwrap_or(data);
                Self::parse(entries).map_err(|(index, message)| entry(index).fault(message))
            },
            |own| own.0.iter().map(|words| words.join(" ")).collect(),
        );
        Form::choice("set of accents", &[("latin", Self::latin()), ("none", Self::none())]).or(entries)
    }

    pub(super) fn of(&self, key: &str) -> &[String] {
        self.0.iter().rfind(|words| words[0] == key).map_or(&[], |words| &words[1..])
    }
}
