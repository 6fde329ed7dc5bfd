//! The text keys that nodes inherit, and spans, which take the same.

use super::batch::about;
use super::keys::{Key, band, each};
use super::value::{Data, Entry, Read, Value};
use crate::error::quote;
use crate::limits::{self, Limit};
use crate::scene::source::Fault;
use crate::text::{is_language_tag, tag};
use crate::{Brush, Direction, FontFeatures, FontList, FontStyle, FontVariations, Outline, Span, TextStyle};

pub(super) const INHERITED: &[Key<TextStyle>] = &[
    ("color", |style, value| value.optional(Value::color::<Brush>).map(|brush| style.set_color(brush))),
    ("underline", |style, value| value.optional(Value::boolean).map(|on| style.set_underline(on))),
    ("strike-through", |style, value| value.optional(Value::boolean).map(|on| style.set_strike_through(on))),
    ("font", |style, value| {
        value.one_or_list().iter().map(Value::string).collect::<Read<FontList>>().map(|list| style.set_font(list))
    }),
    ("font-size", |style, value| number(value, limits::FONT_SIZE).map(|size| style.set_font_size(size))),
    ("font-weight", |style, value| {
        number(value, limits::FONT_WEIGHT)
            .map(|weight| style.set_font_weight(weight.map(|weight| weight.round() as u16)))
    }),
    ("font-style", |style, value| {
        let choices = [("normal", FontStyle::Normal), ("italic", FontStyle::Italic), ("oblique", FontStyle::Italic)];
        value.optional(|value| value.choice("style", &choices)).map(|chosen| style.set_font_style(chosen))
    }),
    ("font-features", |style, value| features(value).map(|features| style.set_font_features(features))),
    ("font-variations", |style, value| {
        let axes = value.or(&[][..], |value| value.table("a table of axes such as { wdth = 75 }"))?;
        let axes =
            axes.iter().map(|Entry { key, at, value }| Ok((checked(key, *at)?, value.number(limits::COORDINATE)?)));
        axes.collect::<Read<FontVariations>>().map(|variations| style.set_font_variations(variations))
    }),
    ("line-height", |style, value| number(value, limits::LINE_HEIGHT).map(|height| style.set_line_height(height))),
    ("letter-spacing", |style, value| {
        number(value, limits::COORDINATE).map(|spacing| style.set_letter_spacing(spacing))
    }),
    ("language", |style, value| match value.optional(Value::string)? {
        Some(name) if !is_language_tag(name) => Err(value.expected(r#"a language tag such as "ja" or "zh-Hans""#)),
        name => {
            style.set_language(name);
            Ok(())
        }
    }),
    ("direction", |style, value| {
        let choices = [("auto", Direction::Auto), ("ltr", Direction::Ltr), ("rtl", Direction::Rtl)];
        value.optional(|value| value.choice("direction", &choices)).map(|direction| style.set_direction(direction))
    }),
];

fn number(value: &Value, limit: Limit) -> Read<Option<f32>> {
    value.optional(|value| value.number(limit))
}

fn checked(name: &str, at: usize) -> Read<&str> {
    tag(name)
        .map(|_| name)
        .ok_or_else(|| Fault::new(at, format!("{} is not an OpenType tag, which has four characters", quote(name))))
}

/// Tags to turn on, or a table that gives each a switch or the number of an alternative.
fn features(value: &Value) -> Read<FontFeatures> {
    let Data::Table(entries) = &value.data else {
        return value.one_or_list().iter().map(|name| Ok((checked(name.string()?, name.at)?, 1))).collect();
    };
    let setting =
        |value: &Value| value.boolean().map(i32::from).or_else(|_| value.integer(0, 255)).map(i32::unsigned_abs);
    entries.iter().map(|Entry { key, at, value }| Ok((checked(key, *at)?, setting(value)?))).collect()
}

pub(super) fn outlines(value: &Value) -> Read<Vec<Outline>> {
    each(value, |ring| band(ring, limits::EFFECT).map(|(width, color)| Outline::new(width, color)))
}

/// A string, or a table of `text` and its style.
pub(super) fn span(value: &Value) -> Read<Span> {
    if let Data::String(text) = &value.data {
        return Ok(Span::new(text));
    }
    // Direction belongs to a paragraph, not to a span.
    let keys = || INHERITED.iter().filter(|(name, _)| *name != "direction");
    let mut span = Span::default();
    for entry @ Entry { key, value, .. } in value.table("a span, which is a string or a table with `text`")? {
        let set = match key.as_str() {
            "text" => value.or("", Value::string).map(|text| span.set_text(text)),
            "outline" => {
                value.optional(outlines).map(|rings| rings.into_iter().for_each(|rings| span.set_outlines(rings)))
            }
            _ => match keys().find(|(name, _)| name == key) {
                Some((_, set)) => set(&mut span, value),
                None => return Err(entry.unknown(keys().map(|&(name, _)| name).chain(["text", "outline"]))),
            },
        };
        set.map_err(|fault| about(key, fault))?;
    }
    Ok(span)
}
