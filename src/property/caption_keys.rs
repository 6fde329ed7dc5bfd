//! The keys of a label, which every widget that has a caption shares.

use std::sync::LazyLock;

use super::data::Data;
use super::form::Form;
use super::key::{Key, Keys};
use super::syntax::KeyScope;
use super::text_keys::span;
use super::{lettering_keys, look_keys};
use crate::limits;
use crate::paint::{Align, Span, Text, VerticalAlign};
use crate::text::Overflow;
use crate::ui::Node;

pub(super) fn keys() -> Keys<Node> {
    static KEYS: LazyLock<Keys<Node>> = LazyLock::new(|| {
        let mut keys = of_text();
        keys.0.extend(lettering_keys::keys().0);
        let mut keys = keys.scoped(KeyScope::Caption).inside_some(
            |node: &Node| node.caption(),
            |node| node.caption_mut(),
            Box::default,
        );
        keys.0.extend(look_keys::states_key(&["outline", "shadow"]).scoped(KeyScope::Caption).0);
        keys
    });
    KEYS.clone()
}

fn of_text() -> Keys<Text> {
    Keys::<Text>::new()
        .with_key(Key::new(
            "text",
            "The text that it shows, which is never markup.",
            Form::text().optional(),
            |text: &Text| text.spans().is_empty().then(|| text.text().to_owned()),
            |text, new| text.set_text(new.unwrap_or_default()),
        ))
        .with_key(
            Key::new(
                "spans",
                "Rich text, in place of `text`: strings, and tables of `text` and its style.",
                spans().optional(),
                |text: &Text| Some(text.spans().to_vec()).filter(|spans| !spans.is_empty()),
                |text, new| text.set_spans(new.unwrap_or_default()),
            )
            .excluding("text"),
        )
        .with_key(Key::new(
            "outline",
            "A ring around the letters, or a list with the innermost first.",
            Form::outlines(),
            |text: &Text| text.outlines().to_vec(),
            Text::set_outlines,
        ))
        .with_key(Key::new(
            "shadow",
            "The shadow of the letters, or a list with the topmost first.",
            Form::text_shadows(),
            |text: &Text| text.shadows().to_vec(),
            Text::set_shadows,
        ))
        .with_key(Key::new(
            "align",
            "Where each line of text lies across the box.",
            Form::choice("alignment", ALIGNS),
            Text::align,
            Text::set_align,
        ))
        .with_key(Key::new(
            "vertical-align",
            "Where the text lies between the top and the bottom of the box.",
            Form::choice("alignment", VERTICAL_ALIGNS),
            Text::vertical_align,
            Text::set_vertical_align,
        ))
        .with_key(Key::new(
            "overflow",
            "What becomes of text that does not fit.",
            Form::choice("overflow", OVERFLOWS),
            Text::overflow,
            Text::set_overflow,
        ))
        .with_key(
            Key::new(
                "marquee-speed",
                "How fast a marquee scrolls, in units a second; three times the font size by default.",
                Form::distance().optional(),
                Text::marquee_speed,
                Text::set_marquee_speed,
            )
            .with_start(|text, view| Some(text.marquee_speed().unwrap_or(3.0 * view.font_size()))),
        )
        .with_key(Key::new(
            "max-lines",
            "Drops the lines after this many.",
            Form::count().optional(),
            Text::max_lines,
            Text::set_max_lines,
        ))
        .with_key(Key::new(
            "min-font-size",
            "The size at which `shrink` turns to an ellipsis.",
            Form::number(limits::FONT_SIZE.range()),
            Text::min_font_size,
            Text::set_min_font_size,
        ))
}

fn spans() -> Form<Vec<Span>> {
    let check = |spans: Vec<Span>, data: &Data| match spans.iter().map(|span| span.text().len()).sum::<usize>() {
        bytes if bytes > limits::TEXT_BYTES => {
            Err(data.fault(format!("these spans have {bytes} bytes, and the limit is {}", limits::TEXT_BYTES)))
        }
        _ => Ok(spans),
    };
    span().list(limits::SPANS, "spans").try_map(check, Vec::clone)
}

const ALIGNS: &[(&str, Align)] = &[
    ("start", Align::Start),
    ("center", Align::Center),
    ("end", Align::End),
    ("left", Align::Left),
    ("right", Align::Right),
    ("justify", Align::Justify),
];

const VERTICAL_ALIGNS: &[(&str, VerticalAlign)] =
    &[("top", VerticalAlign::Top), ("center", VerticalAlign::Center), ("bottom", VerticalAlign::Bottom)];

const OVERFLOWS: &[(&str, Overflow)] = &[
    ("visible", Overflow::Visible),
    ("clip", Overflow::Clip),
    ("ellipsis", Overflow::Ellipsis),
    ("shrink", Overflow::Shrink),
    ("marquee", Overflow::Marquee),
];
