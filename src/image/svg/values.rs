//! Reads the values of the properties that hold colours.

use super::color::{self, CURRENT, Palette};
use super::css;

/// The properties that hold colours, each with its initial value. `color` is first, since the others may use it.
pub(super) const PROPERTIES: [(&str, &str); 8] = [
    ("color", "black"),
    ("fill", "black"),
    ("stroke", "none"),
    ("stop-color", "black"),
    ("flood-color", "black"),
    ("lighting-color", "white"),
    ("background-color", "transparent"),
    ("filter", "none"),
];

/// A part of a value.
pub(super) enum Piece {
    /// What resvg reads as it stands.
    Text(String),
    /// A colour that a [`Palette`] can work out.
    Color(String),
}

pub(super) fn holds_color(property: &str) -> bool {
    PROPERTIES.iter().any(|&(name, _)| name == property)
}

/// Whether resvg makes the right thing of a value, whatever node shows it.
pub(super) fn is_plain(property: &str, value: &str) -> bool {
    matches!(read(property, value).as_deref(), Some([Piece::Text(text)]) if text == value && text != CURRENT)
}

/// The pieces of a value that has no variable left in it, unless it is not valid.
pub(super) fn read(property: &str, value: &str) -> Option<Vec<Piece>> {
    let (_, initial) = PROPERTIES.into_iter().find(|&(name, _)| name == property)?;
    let (is_paint, text) = (matches!(property, "fill" | "stroke"), |text: &str| Piece::Text(text.to_owned()));
    let piece = match &*value.to_ascii_lowercase() {
        "inherit" => text("inherit"),
        "unset" | "revert" if is_paint || property == "color" => text("inherit"),
        "initial" | "unset" | "revert" => text(initial),
        keyword @ ("none" | "context-fill" | "context-stroke") if is_paint => text(keyword),
        _ if property == "filter" => return filter(value),
        _ if is_paint && value.starts_with("url(") => {
            let (server, fallback) = value.split_at_checked(css::find(&value[4..], b")") + 5)?;
            match fallback.trim() {
                "" | "none" => text(value),
                fallback if color::is_read_rightly(fallback) => text(value),
                fallback => return Some([text(server), text(" ")].into_iter().chain(one_color(fallback)).collect()),
            }
        }
        // SVG 1.1 lets a colour for print follow the one for the screen.
        _ => one_color(value.split(" icc-color(").next()?.trim_end())?,
    };
    Some(vec![piece])
}

fn one_color(text: &str) -> Option<Piece> {
    if text.eq_ignore_ascii_case(CURRENT) {
        Some(Piece::Text(CURRENT.into()))
    } else if color::is_read_rightly(text) {
        Some(Piece::Text(text.into()))
    } else {
        Palette::DEFAULT.evaluate(text).map(|_| Piece::Color(text.into()))
    }
}

/// A list of filters, of which `drop-shadow()` has a colour.
fn filter(value: &str) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    for function in css::words(value) {
        let Some(("drop-shadow", arguments)) = css::call(function) else {
            pieces.push(Piece::Text(format!("{function} ")));
            continue;
        };
        pieces.push(Piece::Text("drop-shadow(".into()));
        for word in css::words(arguments) {
            let is_length = word.starts_with(|sign: char| sign.is_ascii_digit() || "+-.".contains(sign));
            pieces
                .extend([if is_length { Piece::Text(word.into()) } else { one_color(word)? }, Piece::Text(" ".into())]);
        }
        pieces.push(Piece::Text(") ".into()));
    }
    let is_new = |piece: &Piece| !matches!(piece, Piece::Text(text) if text != CURRENT);
    Some(if pieces.iter().any(is_new) { pieces } else { vec![Piece::Text(value.into())] })
}
