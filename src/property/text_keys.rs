//! The text keys that nodes inherit, and spans, which take the same.

use super::data::{Data, Entry};
use super::fault::{Fault, Read};
use super::form::{Form, Reader};
use super::key::{Key, Keys};
use super::syntax::{KeyScope, Syntax};
use crate::error::quote;
use crate::limits::{self, FONT_CHOICES};
use crate::paint::Span;
use crate::text::{
    Direction, FontFeatures, FontList, FontStyle, FontVariations, TextStyle, WordBreak, is_language_tag, tag,
};

pub(super) fn inherited() -> Keys<TextStyle> {
    let directions = [("auto", Direction::Auto), ("ltr", Direction::Ltr), ("rtl", Direction::Rtl)];
    of_spans()
        .with_key(Key::new(
            "direction",
            "Which way text runs; by default, as each paragraph's first letter does. `rtl` also mirrors layout.",
            Form::choice("direction", &directions).optional(),
            TextStyle::direction,
            TextStyle::set_direction,
        ))
        .with_key(Key::new(
            "word-break",
            "`keep-all` keeps the words of Korean, Chinese and Japanese whole where lines break.",
            Form::choice("word break", &[("normal", WordBreak::Normal), ("keep-all", WordBreak::KeepAll)]).optional(),
            TextStyle::word_break,
            TextStyle::set_word_break,
        ))
        .scoped(KeyScope::Inherited)
}

/// All but those that belong to a paragraph.
fn of_spans() -> Keys<TextStyle> {
    Keys::<TextStyle>::new()
        .with_key(Key::new(
            "color",
            "The CSS colour or gradient of text; the theme's by default.",
            Form::brush().optional(),
            |style: &TextStyle| style.color().cloned(),
            TextStyle::set_color,
        ))
        .with_key(Key::new(
            "underline",
            "Draws a line under text.",
            Form::flag().optional(),
            TextStyle::underline,
            TextStyle::set_underline,
        ))
        .with_key(Key::new(
            "strike-through",
            "Draws a line through text.",
            Form::flag().optional(),
            TextStyle::strike_through,
            TextStyle::set_strike_through,
        ))
        .with_key(Key::new(
            "font",
            "A font's family, file name or path, or a list of them to try in order.",
            Form::fonts().optional(),
            |style: &TextStyle| Some(style.font().clone()).filter(|list| !list.names().is_empty()),
            |style, list| style.set_font(list.unwrap_or_default()),
        ))
        .with_key(
            Key::new(
                "font-size",
                "Units to the em; 16 unless it is inherited.",
                Form::number(limits::FONT_SIZE.range()).optional(),
                TextStyle::font_size,
                TextStyle::set_font_size,
            )
            .with_start(|_, view| Some(view.font_size())),
        )
        .with_key(
            Key::new(
                "font-weight",
                "How heavy text is: 400 unless it is inherited, and 700 for bold.",
                Form::number(limits::FONT_WEIGHT.range()).optional(),
                |style: &TextStyle| style.font_weight().map(f32::from),
                |style, weight| style.set_font_weight(weight.map(|weight| weight.round() as u16)),
            )
            .with_start(|_, view| Some(view.style.font_weight().map_or(400.0, f32::from))),
        )
        .with_key(Key::new(
            "font-style",
            "Whether text is upright or slanted.",
            Form::choice("style", &[("normal", FontStyle::Normal), ("italic", FontStyle::Italic)]).optional(),
            TextStyle::font_style,
            TextStyle::set_font_style,
        ))
        .with_key(Key::new(
            "font-features",
            "OpenType features: tags to turn on, or a table that gives each a switch or the number of an alternative.",
            features().optional(),
            |style: &TextStyle| Some(style.font_features().clone()).filter(|list| !list.is_empty()),
            |style, list| style.set_font_features(list.unwrap_or_default()),
        ))
        .with_key(Key::new(
            "font-variations",
            "The values of a variable font's axes, by tag, such as `wdth`.",
            variations().optional(),
            |style: &TextStyle| Some(style.font_variations().clone()).filter(|list| !list.is_empty()),
            |style, list| style.set_font_variations(list.unwrap_or_default()),
        ))
        .with_key(
            Key::new(
                "line-height",
                "A multiple of the font size. By default, what the line's fonts ask for.",
                Form::number(limits::LINE_HEIGHT.range()).optional(),
                TextStyle::line_height,
                TextStyle::set_line_height,
            )
            .with_start(|_, view| view.style.line_height()),
        )
        .with_key(
            Key::new(
                "letter-spacing",
                "Units between letters. It turns ligatures off.",
                Form::coordinate().optional(),
                TextStyle::letter_spacing,
                TextStyle::set_letter_spacing,
            )
            .with_start(|_, view| Some(view.style.letter_spacing().unwrap_or(0.0))),
        )
        .with_key(Key::new(
            "language",
            "A BCP 47 tag, which picks a font's local forms.",
            language().optional(),
            |style: &TextStyle| style.language().map(str::to_owned),
            |style, tag| match tag {
                Some(tag) => style.set_language(tag),
                None => style.clear_language(),
            },
        ))
}

impl Form<FontList> {
    /// A font's family, file name or path, or a list of them to try in order.
    pub fn fonts() -> Self {
        let read = |name: &Data, reader: &mut Reader<'_>| {
            name.string().inspect(|_| reader.files.font(name)).map(str::to_owned)
        };
        let name = Form::new(Syntax::Font, read, |name| name.as_str().into());
        name.one_or_list(FONT_CHOICES, "fonts").map(FontList::from, |list| list.names().to_vec())
    }
}

fn language() -> Form<String> {
    let check = |tag: String, data: &Data| match is_language_tag(&tag) {
        true => Ok(tag),
        false => Err(data.expected(r#"a language tag such as "ja" or "zh-Hans""#)),
    };
    Form::pattern("^[A-Za-z]{2}[A-Za-z0-9]{0,6}([-_][A-Za-z0-9]{1,8})*$", "zh-Hans").try_map(check, String::clone)
}

const TAG: Syntax = Syntax::Pattern("^[ -~]{1,4}$", "tnum");

fn checked(name: &str, at: usize) -> Read<&str> {
    let fault = || Fault::new(at, format!("{} is not an OpenType tag, which has one to four characters", quote(name)));
    tag(name).map(|_| name).ok_or_else(fault)
}

/// Tags to turn on, or a table that gives each a switch or the number of an alternative.
fn features() -> Form<FontFeatures> {
    const LAST: i32 = 255;
    let read = |data: &Data, _: &mut Reader<'_>| {
        let Some(entries) = data.at_most(FONT_CHOICES, "features")?.entries() else {
            return data.one_or_list().iter().map(|name| Ok((checked(name.string()?, name.at)?, 1))).collect();
        };
        let setting = |own: &Data| own.boolean().map(u32::from).or_else(|_| own.whole(0..=LAST).map(i32::unsigned_abs));
        entries.iter().map(|Entry { key, at, value }| Ok((checked(key, *at)?, setting(value)?))).collect()
    };
    let write = |features: &FontFeatures| match features.iter().all(|(_, setting)| setting == 1) {
        true => features.iter().map(|(tag, _)| tag).collect(),
        false => by_tag(features.iter()),
    };
    let table = Syntax::Map(Box::new([TAG, Syntax::Flag.or(Syntax::Whole(0, LAST))]), FONT_CHOICES);
    Form::new(TAG.one_or_list(FONT_CHOICES).or(table), read, write)
}

fn variations() -> Form<FontVariations> {
    let read = |data: &Data, _: &mut Reader<'_>| {
        let axes = data.keys("a table of axes such as { wdth = 75 }")?;
        data.at_most(FONT_CHOICES, "axes")?;
        axes.iter().map(|own| Ok((checked(&own.key, own.at)?, own.value.number(limits::COORDINATE.range())?))).collect()
    };
    let syntax = Syntax::Map(Box::new([TAG, Syntax::number(limits::COORDINATE.range())]), FONT_CHOICES);
    Form::new(syntax, read, |axes: &FontVariations| by_tag(axes.iter()))
}

/// Rust may have given a tag twice, and the later one counts.
fn by_tag<'a>(pairs: impl Iterator<Item = (&'a str, impl Into<Data>)>) -> Data {
    let mut kept = Vec::new();
    for (tag, value) in pairs {
        kept.retain(|&(other, _)| other != tag);
        kept.push((tag, value));
    }
    Data::table(kept)
}

/// A string, or a table of `text` and its style.
pub(super) fn span() -> Form<Span> {
    let fields = of_spans()
        .inside(|span: &Span| &span.style, |span| &mut span.style)
        .with_key(Key::new(
            "text",
            "The characters of this span.",
            Form::text(),
            |span: &Span| span.text().to_owned(),
            Span::set_text,
        ))
        .with_key(Key::new(
            "outline",
            "Rings in place of the label's; an empty list gives it none.",
            Form::outlines().optional(),
            |span: &Span| span.outlines().map(<[_]>::to_vec),
            |span, rings| {
                if let Some(rings) = rings {
                    span.set_outlines(rings);
                }
            },
        ))
        .with_key(Key::new(
            "shadow",
            "Shadows in place of the label's; an empty list gives it none.",
            Form::text_shadows().optional(),
            |span: &Span| span.shadows().map(<[_]>::to_vec),
            |span, shadows| {
                if let Some(shadows) = shadows {
                    span.set_shadows(shadows)
                }
            },
        ))
        .with_key(Key::new(
            "ruby",
            "A reading, at half its size above it, or to its right in a column.",
            Form::text(),
            |span: &Span| span.ruby().to_owned(),
            Span::set_ruby,
        ))
        .with_key(Key::new(
            "source",
            "A picture as high as the font size, in place of the text, which is still read out.",
            Form::picture().optional(),
            |span: &Span| span.source().cloned(),
            Span::set_source,
        ));
    let Form { syntax, read, write, .. } = Form::wide_table(Span::default, fields);
    let read = move |data: &Data, reader: &mut Reader<'_>| match data.as_str() {
        Some(text) => Ok(Span::new(text)),
        None => data.keys("a span, which is a string or a table with `text`").and_then(|_| read(data, reader)),
    };
    let write = move |span: &Span| if *span == Span::new(span.text()) { span.text().into() } else { write(span) };
    Form::new(Syntax::Text.or(syntax.named("span")), read, write)
}
