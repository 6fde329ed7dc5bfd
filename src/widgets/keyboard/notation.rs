//! Reads one key of a layout from the word that stands for it.

use std::ops::RangeInclusive;

use super::casing::Casing;
use crate::error::quote;

const WIDTHS: RangeInclusive<f32> = 0.25..=20.0;

/// The name of the page that `{symbols}` turns to.
pub(super) const SYMBOLS: &str = "?123";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Function {
    Type {
        plain: String,
        /// What the layout has it type with Shift, in place of its capital.
        shifted: Option<String>,
    },
    Space,
    Backspace,
    Enter,
    Tab,
    Left,
    Right,
    Shift,
    CapsLock,
    Hide,
    /// Turns to the page of this name.
    Page(String),
    /// Leaves room.
    Gap,
}

const NAMED: [(&str, Function); 10] = [
    ("space", Function::Space),
    ("backspace", Function::Backspace),
    ("enter", Function::Enter),
    ("tab", Function::Tab),
    ("left", Function::Left),
    ("right", Function::Right),
    ("shift", Function::Shift),
    ("caps-lock", Function::CapsLock),
    ("hide", Function::Hide),
    ("gap", Function::Gap),
];

/// One key of a layout.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct KeySpec {
    pub function: Function,
    /// What it shows in place of its icon.
    pub caption: Option<String>,
    /// In widths of a letter. With none it is 1, but a space bar fills its row.
    pub width: Option<f32>,
}

impl KeySpec {
    pub fn plain(function: Function) -> Self {
        Self { function, caption: None, width: None }
    }

    /// The error says what is wrong with the word.
    pub fn parse(word: &str) -> Result<Self, String> {
        if word.contains(char::is_control) {
            return Err(format!("the key {} has a control character", quote(word)));
        }
        let (body, width) = match word.rsplit_once('*') {
            Some((body, width)) if !body.is_empty() && !body.ends_with('|') && !width.is_empty() => {
                let (least, most) = (WIDTHS.start(), WIDTHS.end());
                let fault =
                    || format!("the width after `*` in {} must be a number from {least} to {most}", quote(word));
                (body, Some(width.parse().ok().filter(|width| WIDTHS.contains(width)).ok_or_else(fault)?))
            }
            _ => (word, None),
        };
        let key = match body.strip_prefix('{').filter(|rest| rest.starts_with(char::is_alphabetic)) {
            Some(rest) => {
                named(rest.strip_suffix('}').ok_or_else(|| format!("{} lacks its closing `}}`", quote(word)))?)?
            }
            None => Self::plain(typing(body)?),
        };
        Ok(Self { width, ..key })
    }
}

fn named(inside: &str) -> Result<KeySpec, String> {
    let word = quote(&format!("{{{inside}}}"));
    let (name, caption) = match inside.split_once(':') {
        Some((_, "")) => return Err(format!("{word} has nothing after its `:`")),
        Some((name, caption)) => (name, Some(caption.to_owned())),
        None => (inside, None),
    };
    let function = match (name, &caption) {
        ("page", Some(page)) => Function::Page(page.clone()),
        ("page", None) => return Err(format!("{word} needs the name of a page, as in `{{page:ABC}}`")),
        ("symbols", _) => Function::Page(SYMBOLS.to_owned()),
        _ => NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, function)| function).ok_or_else(|| {
            let known = NAMED.map(|(known, _)| known).join(", ");
            format!("unknown key {word}; the names are {known}, symbols and page")
        })?,
    };
    Ok(KeySpec { function, caption, width: None })
}

fn typing(body: &str) -> Result<Function, String> {
    let bar = body.char_indices().skip(1).find(|&(_, character)| character == '|');
    let (plain, shifted) = match bar.map(|(at, _)| (&body[..at], &body[at + 1..])) {
        Some((_, "")) => return Err(format!("{} has nothing after its `|` to type with Shift", quote(body))),
        // `a|A` is the same key as `a`.
        Some((plain, shifted)) if Casing::ALL.iter().all(|casing| casing.capital(plain) == shifted) => (plain, None),
        Some((plain, shifted)) => (plain, Some(shifted.to_owned())),
        None => (body, None),
    };
    Ok(Function::Type { plain: plain.to_owned(), shifted })
}
