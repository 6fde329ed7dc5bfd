//! Turns the text of a scene or a step into values that know their place in it, and faults into errors at those places.

pub mod parse;

use std::path::Path;

use super::limits::SCRIPT_BYTES;
use crate::assets::Store;
use crate::error::{Error, ErrorKind, Location, Result};
use crate::property::{Data, Fault, Read};

pub type Parser = fn(&str) -> Read<Data>;

/// The parser for a scene file, by its name.
pub fn parser(path: &Path) -> Result<Parser> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "toml" => Ok(parse::toml),
        Some(extension) if extension == "json" => Ok(parse::json),
        _ => {
            let message = format!("{}: the name of a scene must end in .toml or .json", path.display());
            Err(Error::new(ErrorKind::Invalid, message))
        }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub first_line: usize,
    pub text: String,
}

impl Source {
    pub fn read(store: &Store, path: &Path, action: &str) -> Result<Self> {
        let bytes = store.read(path, action, SCRIPT_BYTES)?;
        Self::decode(&path.display().to_string(), 1, &bytes)
    }

    /// An empty file is sound TOML, but has most likely been cut short.
    pub fn read_scene(store: &Store, path: &Path) -> Result<Self> {
        let source = Self::read(store, path, "read the scene")?;
        if source.text.trim().is_empty() {
            warn!("{}", source.error(Fault::new(0, "the file is empty")));
        }
        Ok(source)
    }

    pub fn decode(name: &str, first_line: usize, bytes: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { name: name.to_owned(), first_line, text: text.into_owned() };
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some(at) => Err(source.error(Fault::new(at, "this is not UTF-8; save the file with that encoding"))),
            None => Ok(source),
        }
    }

    /// Parses it, and has `read` use the value.
    pub fn read_with<T>(&self, parse: Parser, read: impl FnOnce(Data) -> Read<T>) -> Result<T> {
        parse(&self.text).and_then(read).map_err(|fault| self.error(fault))
    }

    /// Has a fault keep its place in this text, through whatever text led here.
    pub fn place(&self, fault: Fault) -> Fault {
        Fault { place: fault.place.or_else(|| Some(Box::new(self.locate(fault.at)))), ..fault }
    }

    pub fn error(&self, fault: Fault) -> Error {
        self.place(fault).into_error()
    }

    /// Where a byte of the string or the key that starts at `start` stands, past its quotes and whatever it escapes.
    #[cfg(feature = "data")]
    pub fn byte_in_string(&self, start: usize, byte: usize) -> usize {
        let written = self.text.get(start..).unwrap_or_default();
        let quotes = ["\"\"\"\r\n", "\"\"\"\n", "\"\"\"", "\"", "'''\r\n", "'''\n", "'''", "'"];
        let quote = quotes.into_iter().find(|quote| written.starts_with(quote)).unwrap_or_default();
        let (mut rest, mut decoded) = (&written[quote.len()..], 0);
        while let Some(next) = rest.chars().next().filter(|_| decoded < byte) {
            let code = rest.strip_prefix("\\u").and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
            let (length, stands_for) = match code {
                _ if next != '\\' || !quote.starts_with('"') => (next.len_utf8(), next.len_utf8()),
                // Half of a surrogate pair stands for half of four bytes.
                Some(code) => (6, char::from_u32(code).map_or(2, char::len_utf8)),
                None => (2, 1),
            };
            (rest, decoded) = (rest.get(length..).unwrap_or_default(), decoded + stands_for);
        }
        self.text.len() - rest.len()
    }

    pub fn locate(&self, at: usize) -> Location {
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let line = self.first_line + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
        Location { file: self.name.clone(), line, column }
    }
}
