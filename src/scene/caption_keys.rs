//! The keys of a label, which the controls that have a caption share.

use super::keys::{Key, each, shadow};
use super::text_keys::{outlines, span};
use super::value::{Read, Value};
use crate::{Align, Node, Overflow, Text, VerticalAlign, limits};

fn with_text(node: &mut Node, change: impl FnOnce(&mut Text)) {
    node.caption_mut().map(change);
}

pub(super) const CAPTION: &[Key] = &[
    // `text` and `spans` are two forms of one thing, so `null` for the form that is not in use changes nothing.
    ("text", |node, value| {
        let string = value.optional(Value::string)?;
        with_text(node, |text| {
            string.or(text.spans().is_empty().then_some("")).into_iter().for_each(|new| text.set_text(new))
        });
        Ok(())
    }),
    ("spans", |node, value| {
        let spans =
            value.optional(|value| value.list("a list of spans")?.iter().map(span).collect::<Read<Vec<_>>>())?;
        with_text(node, |text| {
            spans.or((!text.spans().is_empty()).then(Vec::new)).into_iter().for_each(|new| text.set_spans(new))
        });
        Ok(())
    }),
    ("outline", |node, value| outlines(value).map(|outlines| with_text(node, |text| text.set_outlines(outlines)))),
    ("shadow", |node, value| {
        each(value, |value| shadow(value, limits::EFFECT))
            .map(|shadows| with_text(node, |text| text.set_shadows(shadows)))
    }),
    ("align", |node, value| {
        use Align::{Center, End, Justify, Left, Right, Start};
        let choices = [
            ("start", Start),
            ("center", Center),
            ("end", End),
            ("left", Left),
            ("right", Right),
            ("justify", Justify),
        ];
        let align =
            value.or(if node.kind() == "button" { Center } else { Start }, |value| value.choice("alignment", &choices));
        align.map(|align| with_text(node, |text| text.set_align(align)))
    }),
    ("vertical-align", |node, value| {
        use VerticalAlign::{Bottom, Center, Top};
        let align = value.or(if node.kind() == "button" { Center } else { Top }, |value| {
            value.choice("alignment", &[("top", Top), ("center", Center), ("bottom", Bottom)])
        });
        align.map(|align| with_text(node, |text| text.set_vertical_align(align)))
    }),
    ("overflow", |node, value| {
        use Overflow::{Clip, Ellipsis, Marquee, Shrink, Visible};
        let choices =
            [("visible", Visible), ("clip", Clip), ("ellipsis", Ellipsis), ("shrink", Shrink), ("marquee", Marquee)];
        let overflow = value.or(if node.kind() == "menu-item" { Ellipsis } else { Visible }, |value| {
            value.choice("overflow", &choices)
        });
        overflow.map(|overflow| with_text(node, |text| text.set_overflow(overflow)))
    }),
    ("marquee-speed", |node, value| {
        let speed = value.optional(|value| value.number(limits::DISTANCE));
        speed.map(|speed| with_text(node, |text| text.set_marquee_speed(speed)))
    }),
    ("max-lines", |node, value| {
        let lines = value.optional(|value| value.integer(1, i32::MAX));
        lines.map(|lines| with_text(node, |text| text.set_max_lines(lines.map(i32::unsigned_abs))))
    }),
    ("min-font-size", |node, value| {
        value
            .optional(|value| value.number(limits::FONT_SIZE))
            .map(|size| with_text(node, |text| text.set_min_font_size(size)))
    }),
];
