//! The kinds of node that a scene can name, and the keys of each.

use std::any::Any;

use super::keys::{Key, each, number, shadow};
use super::text_keys::{outlines, span};
use super::value::{Read, Value};
use crate::limits;
use crate::ui::AnyNode;
use crate::{
    Align, AlignItems, Column, Flex, Justify, Label, Node, Overflow, Panel, Row, SafeArea, Text, VerticalAlign,
};

pub(super) struct Kind {
    pub name: &'static str,
    pub new: fn() -> Box<dyn AnyNode>,
    pub keys: &'static [Key],
}

pub(super) const KINDS: &[Kind] = &[
    Kind { name: "box", new: || Box::new(Panel::new()), keys: &[] },
    Kind { name: "row", new: || Box::new(Row::new()), keys: LINE },
    Kind { name: "column", new: || Box::new(Column::new()), keys: LINE },
    Kind { name: "safe-area", new: || Box::new(SafeArea::new()), keys: &[] },
    Kind { name: "label", new: || Box::new(Label::new("")), keys: LABEL },
];

impl Kind {
    /// The kind of a node in the tree. One whose widget is the app's own has the keys of a box.
    pub fn of(node: &Node) -> &'static Self {
        KINDS.iter().find(|kind| kind.name == node.kind()).unwrap_or(&KINDS[0])
    }
}

/// Changes the node's widget if it is a `W`.
fn with<W: Any>(node: &mut Node, change: impl FnOnce(&mut W)) {
    (&mut **node as &mut dyn Any).downcast_mut().map(change);
}

fn with_flex(node: &mut Node, change: impl Fn(&mut Flex)) {
    with(node, |row: &mut Row| change(row));
    with(node, |column: &mut Column| change(column));
}

const LINE: &[Key] = &[
    ("gap", |node, value| number(value, 0.0, limits::DISTANCE).map(|gap| with_flex(node, |flex| flex.set_gap(gap)))),
    ("align-items", |node, value| {
        use AlignItems::{Baseline, Center, End, Start, Stretch};
        let choices =
            [("stretch", Stretch), ("start", Start), ("center", Center), ("end", End), ("baseline", Baseline)];
        let align = value.or(Stretch, |value| value.choice("alignment", &choices));
        align.map(|align| with_flex(node, |flex| flex.set_align_items(align)))
    }),
    ("justify", |node, value| {
        let choices = [
            ("start", Justify::Start),
            ("center", Justify::Center),
            ("end", Justify::End),
            ("space-between", Justify::SpaceBetween),
            ("space-around", Justify::SpaceAround),
            ("space-evenly", Justify::SpaceEvenly),
        ];
        let justify = value.or(Justify::Start, |value| value.choice("justification", &choices));
        justify.map(|justify| with_flex(node, |flex| flex.set_justify(justify)))
    }),
];

fn with_text(node: &mut Node, change: impl FnOnce(&mut Text)) {
    with(node, |label: &mut Label| change(label));
}

const LABEL: &[Key] = &[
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
        let align = value.or(Start, |value| value.choice("alignment", &choices));
        align.map(|align| with_text(node, |text| text.set_align(align)))
    }),
    ("vertical-align", |node, value| {
        use VerticalAlign::{Bottom, Center, Top};
        let align =
            value.or(Top, |value| value.choice("alignment", &[("top", Top), ("center", Center), ("bottom", Bottom)]));
        align.map(|align| with_text(node, |text| text.set_vertical_align(align)))
    }),
    ("overflow", |node, value| {
        use Overflow::{Clip, Ellipsis, Shrink, Visible};
        let choices = [("visible", Visible), ("clip", Clip), ("ellipsis", Ellipsis), ("shrink", Shrink)];
        let overflow = value.or(Visible, |value| value.choice("overflow", &choices));
        overflow.map(|overflow| with_text(node, |text| text.set_overflow(overflow)))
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
