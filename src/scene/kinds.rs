//! The kinds of node that a scene can name, and the keys of each.

use std::any::Any;

use super::keys::{Key, band, number};
use super::value::{Read, Value};
use crate::limits;
use crate::ui::AnyNode;
use crate::{
    Align, AlignItems, Color, Column, Flex, Justify, Label, Node, Outline, Panel, Row, SafeArea, Shadow, VerticalAlign,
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
    (&mut node.widget as &mut dyn Any).downcast_mut().map(change);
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

const LABEL: &[Key] = &[
    ("text", |node, value| {
        value.or("", Value::string).map(|text| with(node, |label: &mut Label| label.set_text(text)))
    }),
    ("outline", |node, value| {
        let outlines = each(value, |ring| band(ring, limits::EFFECT).map(|(width, color)| Outline::new(width, color)));
        outlines.map(|outlines| with(node, |label: &mut Label| label.set_outlines(outlines)))
    }),
    ("shadow", |node, value| {
        each(value, shadow).map(|shadows| with(node, |label: &mut Label| label.set_shadows(shadows)))
    }),
    ("align", |node, value| {
        use Align::{Center, End, Left, Right, Start};
        let choices = [("start", Start), ("center", Center), ("end", End), ("left", Left), ("right", Right)];
        let align = value.or(Start, |value| value.choice("alignment", &choices));
        align.map(|align| with(node, |label: &mut Label| label.set_align(align)))
    }),
    ("vertical-align", |node, value| {
        use VerticalAlign::{Bottom, Center, Top};
        let align =
            value.or(Top, |value| value.choice("alignment", &[("top", Top), ("center", Center), ("bottom", Bottom)]));
        align.map(|align| with(node, |label: &mut Label| label.set_vertical_align(align)))
    }),
];

fn each<T>(value: &Value, read: impl Fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    value.one_or_list().iter().map(read).collect()
}

fn shadow(value: &Value) -> Read<Shadow> {
    let [offset, blur, color, opacity] = value.fields(["offset", "blur", "color", "opacity"])?;
    let [x, y] = offset.or([0.0; 2], |offset| offset.pair("[x, y]", |at| at.number(limits::COORDINATE)))?;
    Ok(Shadow::new()
        .with_offset(x, y)
        .with_blur(number(blur, 0.0, limits::EFFECT)?)
        .with_color(color.or(Color::BLACK, Value::color)?)
        .with_opacity(number(opacity, 1.0, limits::OPACITY)?))
}
