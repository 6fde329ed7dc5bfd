//! The keys by which every node is placed, and makes room for its content.

use super::data::Data;
use super::form::{Form, Reader};
use super::key::{Key, Keys};
use super::node_keys::skin;
use super::syntax::KeyScope;
use crate::geometry::{Extent, Insets};
use crate::limits;
use crate::paint::NodeView;
use crate::ui::{BoxSizing, Node, PositionFrom, Tracks};

/// The keys that make room inside a node, the root included.
pub(super) fn padding() -> Keys<Node> {
    Keys::<Node>::new()
        .with_key(
            Key::new(
                "padding",
                "Room inside its box: a number, [vertical, horizontal] or [top, right, bottom, left].",
                Form::insets().optional(),
                <Node>::padding,
                |node, padding| match padding {
                    Some(padding) => node.set_padding(padding),
                    None => node.clear_padding(),
                },
            )
            .with_start(|node, view| Some(node.padding().unwrap_or_else(|| skin(node, view).padding))),
        )
        .with_key(
            Key::new(
                "padding-start",
                "Overrides the left of `padding`, or the right under `rtl`.",
                Form::distance().optional(),
                <Node>::padding_start,
                Node::set_padding_start,
            )
            .with_start(|node, view| node.padding_start().or_else(|| Some(inline_padding(node, view)[0]))),
        )
        .with_key(
            Key::new(
                "padding-end",
                "Overrides the right of `padding`, or the left under `rtl`.",
                Form::distance().optional(),
                <Node>::padding_end,
                Node::set_padding_end,
            )
            .with_start(|node, view| node.padding_end().or_else(|| Some(inline_padding(node, view)[1]))),
        )
        .scoped(KeyScope::Node)
}

/// The keys that place a node in its parent, which the root does not have.
pub(super) fn placement() -> Keys<Node> {
    let (point, extents) = (Form::length().pair("[x, y]"), Form::extent().pair("[width, height]"));
    let factor = Form::number(limits::SCALE.range());
    let sides = Form::number(limits::DESIGN_SIDE.range()).pair("a number or [width, height]");
    let cells = Form::whole(1..=Tracks::MOST.into()).map(|cells| cells as u16, |&cells| cells.into());
    Keys::<Node>::new()
        .with_key(Key::new(
            "position",
            "[x, y]: numbers, or percentages of the parent. Takes the node out of the flow.",
            point.clone().optional(),
            <Node>::position,
            |node, position| match position {
                Some([x, y]) => node.set_position(x, y),
                None => node.clear_position(),
            },
        ))
        .with_key(Key::new(
            "position-from",
            "The side from which the x of `position` and of `anchor` are measured.",
            Form::choice("side", SIDES),
            <Node>::position_from,
            Node::set_position_from,
        ))
        .with_key(Key::new(
            "anchor",
            "The point of its own box that sits at `position`, and its pivot, as fractions.",
            factor.clone().pair("[x, y]"),
            <Node>::anchor,
            |node, [x, y]| node.set_anchor(x, y),
        ))
        .with_key(Key::new(
            "offset",
            "[x, y]: moves it from where layout puts it. Percentages are of its own size.",
            point,
            <Node>::offset,
            |node, [x, y]| node.set_offset(x, y),
        ))
        .with_key(
            Key::new(
                "size",
                "[width, height], padding included: numbers, percentages or `auto`.",
                extents.clone(),
                <Node>::size,
                |node, [width, height]| node.set_size(width, height),
            )
            .with_start(|node, view| {
                let is_of_content = node.box_sizing() == Some(BoxSizing::ContentBox);
                let ([width, height], laid_out) =
                    (node.size(), if is_of_content { view.content_rect() } else { view.rect() });
                [(width, laid_out.width), (height, laid_out.height)]
                    .map(|(own, side)| if own == Extent::Auto { Extent::Units(side) } else { own })
            }),
        )
        .with_key(Key::new(
            "min-size",
            "The least [width, height]; `auto` is no limit.",
            extents.clone(),
            <Node>::min_size,
            |node, [width, height]| node.set_min_size(width, height),
        ))
        .with_key(Key::new(
            "max-size",
            "The greatest [width, height]; `auto` is no limit. Text wraps at that width.",
            extents,
            <Node>::max_size,
            |node, [width, height]| node.set_max_size(width, height),
        ))
        .with_key(Key::new(
            "aspect-ratio",
            "Width over height, or [width, height]. It decides a side that nothing else does.",
            Form::number(limits::ASPECT_RATIO.range()).or(sides.map(|[w, h]| w / h, |&ratio| [ratio, 1.0])).optional(),
            <Node>::aspect_ratio,
            Node::set_aspect_ratio,
        ))
        .with_key(Key::new(
            "transfer-limits",
            "Has the least and the greatest height limit an `auto` width too, through `aspect-ratio`.",
            Form::flag(),
            <Node>::transfer_limits,
            Node::set_transfer_limits,
        ))
        .with_key(Key::new(
            "box-sizing",
            "As in CSS: `content-box` adds the padding to its sizes, and `border-box` grows only to hold it.",
            Form::choice("box", BOXES).optional(),
            <Node>::box_sizing,
            Node::set_box_sizing,
        ))
        .with_key(Key::new(
            "margin",
            "Room around it in the flow, written as `padding` is. A side may be negative, or `auto`.",
            Form::margins(),
            <Node>::margins,
            |node, [top, right, bottom, left]| node.set_margins(top, right, bottom, left),
        ))
        .with_key(
            Key::new(
                "margin-start",
                "Overrides the left of `margin`, or the right under `rtl`.",
                Form::margin().optional(),
                <Node>::margin_start,
                |node, margin| match margin {
                    Some(margin) => node.set_margin_start(margin),
                    None => node.clear_margin_start(),
                },
            )
            .with_start(|node, view| node.margin_start().or(Some(start_and_end(node.margins(), view)[0]))),
        )
        .with_key(
            Key::new(
                "margin-end",
                "Overrides the right of `margin`, or the left under `rtl`.",
                Form::margin().optional(),
                <Node>::margin_end,
                |node, margin| match margin {
                    Some(margin) => node.set_margin_end(margin),
                    None => node.clear_margin_end(),
                },
            )
            .with_start(|node, view| node.margin_end().or(Some(start_and_end(node.margins(), view)[1]))),
        )
        .with_key(Key::new(
            "align-self",
            "Overrides its parent's `align-items`.",
            Form::align_items().optional(),
            <Node>::align_self,
            Node::set_align_self,
        ))
        .with_key(Key::new(
            "justify-self",
            "Overrides its grid's `justify-items`.",
            Form::align_items().optional(),
            <Node>::justify_self,
            Node::set_justify_self,
        ))
        .with_key(Key::new(
            "grid-column",
            "The line of a grid's columns at which it starts, or [start, end]. The first is 1, and the last -1.",
            Form::grid_lines().optional(),
            <Node>::grid_column,
            |node, lines| match lines {
                Some(lines) => node.set_grid_column(lines),
                None => node.clear_grid_column(),
            },
        ))
        .with_key(Key::new(
            "grid-row",
            "The line of a grid's rows at which it starts, or [start, end].",
            Form::grid_lines().optional(),
            <Node>::grid_row,
            |node, lines| match lines {
                Some(lines) => node.set_grid_row(lines),
                None => node.clear_grid_row(),
            },
        ))
        .with_key(Key::new(
            "grid-span",
            "The columns, or [columns, rows], that it takes in a grid.",
            one_or_pair(cells, "a number or [columns, rows]", |columns| [columns, 1]),
            <Node>::grid_span,
            |node, [columns, rows]| node.set_grid_span(columns, rows),
        ))
        .with_key(Key::new(
            "focusable",
            "Overrides whether it takes the focus.",
            Form::flag().optional(),
            <Node>::focusable,
            Node::set_focusable,
        ))
        .with_key(Key::new(
            "shortcut",
            "The keys that click it, such as `Control+S` or `F5`.",
            Form::shortcut().optional(),
            |node: &Node| node.shortcut().cloned(),
            Node::set_shortcut,
        ))
        .with_key(Key::new(
            "z",
            "Its order among its siblings. Below 0 is behind the parent.",
            Form::whole(i32::MIN..=i32::MAX),
            <Node>::z,
            Node::set_z,
        ))
        .with_key(Key::new(
            "rotation",
            "Degrees clockwise about its `anchor`. It does not affect layout.",
            Form::coordinate(),
            <Node>::rotation,
            Node::set_rotation,
        ))
        .with_key(Key::new(
            "scale",
            "A factor, or [x, y], about its `anchor`. It does not affect layout.",
            one_or_pair(factor, "a number or [x, y]", |both| [both; 2]),
            <Node>::scale,
            |node, [x, y]| node.set_scale(x, y),
        ))
        .with_key(Key::new(
            "grow",
            "Its share of the spare room in a row or a column.",
            Form::distance(),
            <Node>::grow,
            Node::set_grow,
        ))
        .with_key(Key::new(
            "shrink",
            "How readily it shrinks in a row or a column: 1 by default, but 0 for a `size` that is a number.",
            Form::distance().optional(),
            <Node>::shrink,
            Node::set_shrink,
        ))
        .with_key(Key::new(
            "basis",
            "Its length along a row or a column before it grows or shrinks. `auto` leaves that to `size`.",
            Form::extent(),
            <Node>::basis,
            Node::set_basis,
        ))
        .scoped(KeyScope::Placement)
}

const SIDES: &[(&str, PositionFrom)] = &[
    ("left", PositionFrom::Left),
    ("right", PositionFrom::Right),
    ("start", PositionFrom::Start),
    ("end", PositionFrom::End),
];
const BOXES: &[(&str, BoxSizing)] = &[("border-box", BoxSizing::BorderBox), ("content-box", BoxSizing::ContentBox)];

/// Of four sides that run clockwise from the top, those at which a node's lines start and end.
fn start_and_end<T>([_, right, _, left]: [T; 4], view: &NodeView<'_>) -> [T; 2] {
    if view.is_right_to_left() { [right, left] } else { [left, right] }
}

/// What `padding`, or else the node's widget, gives its start and its end.
fn inline_padding(node: &Node, view: &NodeView<'_>) -> [f32; 2] {
    let Insets { top, right, bottom, left } = node.padding().unwrap_or_else(|| skin(node, view).padding);
    start_and_end([top, right, bottom, left], view)
}

/// A pair, or one value that `spread` makes a pair of.
pub(super) fn one_or_pair<T: Copy + PartialEq + 'static>(
    one: Form<T>,
    what: &'static str,
    spread: fn(T) -> [T; 2],
) -> Form<[T; 2]> {
    let pair = one.clone().pair(what);
    let read = move |data: &Data, reader: &mut Reader<'_>| match data.as_list() {
        Some(_) => (pair.read)(data, reader),
        None => (one.read)(data, reader).map(spread),
    };
    let write = move |both: &[T; 2]| if *both == spread(both[0]) { (one.write)(&both[0]) } else { (pair.write)(both) };
    Form::new(one.syntax.or(pair.syntax), read, write).blended(pair.blending)
}
