//! The keys by which every node is placed, and makes room for its content.

use super::data::Data;
use super::form::{Form, Reader};
use super::key::{Key, Keys};
use super::node_keys::skin;
use super::syntax::Scope;
use crate::geometry::Extent;
use crate::limits;
use crate::ui::{Node, Tracks};

/// The keys that make room inside a node, the root included.
pub(super) fn padding() -> Keys<Node> {
    Keys::<Node>::new()
        .with(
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
        .scoped(Scope::Node)
}

/// The keys that place a node in its parent, which the root does not have.
pub(super) fn placement() -> Keys<Node> {
    let (point, extents) = (Form::length().pair("[x, y]"), Form::extent().pair("[width, height]"));
    let factor = Form::number(limits::SCALE.range());
    let sides = Form::number(limits::DESIGN_SIDE.range()).pair("a number or [width, height]");
    let cells = Form::whole(1..=Tracks::MOST.into()).map(|cells| cells as u16, |&cells| cells.into());
    Keys::<Node>::new()
        .with(Key::new(
            "position",
            "[x, y]: numbers, or percentages of the parent. Takes the node out of the flow.",
            point.clone().optional(),
            <Node>::position,
            |node, position| match position {
                Some([x, y]) => node.set_position(x, y),
                None => node.clear_position(),
            },
        ))
        .with(Key::new(
            "anchor",
            "The point of its own box that sits at `position`, and its pivot, as fractions.",
            factor.clone().pair("[x, y]"),
            <Node>::anchor,
            |node, [x, y]| node.set_anchor(x, y),
        ))
        .with(Key::new(
            "offset",
            "[x, y]: moves it from where layout puts it. Percentages are of its own size.",
            point,
            <Node>::offset,
            |node, [x, y]| node.set_offset(x, y),
        ))
        .with(
            Key::new(
                "size",
                "[width, height], padding included: numbers, percentages or `auto`.",
                extents.clone(),
                <Node>::size,
                |node, [width, height]| node.set_size(width, height),
            )
            .with_start(|node, view| {
                let ([width, height], laid_out) = (node.size(), view.rect());
                [(width, laid_out.width), (height, laid_out.height)]
                    .map(|(own, side)| if own == Extent::Auto { Extent::Units(side) } else { own })
            }),
        )
        .with(Key::new(
            "min-size",
            "The least [width, height]; `auto` is no limit.",
            extents.clone(),
            <Node>::min_size,
            |node, [width, height]| node.set_min_size(width, height),
        ))
        .with(Key::new(
            "max-size",
            "The greatest [width, height]; `auto` is no limit. Text wraps at that width.",
            extents,
            <Node>::max_size,
            |node, [width, height]| node.set_max_size(width, height),
        ))
        .with(Key::new(
            "aspect-ratio",
            "Width over height, or [width, height]. It decides a side that nothing else does.",
            Form::number(limits::ASPECT_RATIO.range()).or(sides.map(|[w, h]| w / h, |&ratio| [ratio, 1.0])).optional(),
            <Node>::aspect_ratio,
            Node::set_aspect_ratio,
        ))
        .with(Key::new(
            "margin",
            "Room around it in the flow, written as `padding` is. It may be negative.",
            Form::sides(limits::COORDINATE),
            <Node>::margin,
            Node::set_margin,
        ))
        .with(Key::new(
            "align-self",
            "Overrides its parent's `align-items`.",
            Form::align_items().optional(),
            <Node>::align_self,
            Node::set_align_self,
        ))
        .with(Key::new(
            "grid-span",
            "The columns, or [columns, rows], that it takes in a grid.",
            one_or_pair(cells, "a number or [columns, rows]", |columns| [columns, 1]),
            <Node>::grid_span,
            |node, [columns, rows]| node.set_grid_span(columns, rows),
        ))
        .with(Key::new(
            "focusable",
            "Overrides whether it takes the focus.",
            Form::flag().optional(),
            <Node>::focusable,
            Node::set_focusable,
        ))
        .with(Key::new(
            "shortcut",
            "The keys that click it, such as `Control+S` or `F5`.",
            Form::shortcut().optional(),
            |node: &Node| node.shortcut().cloned(),
            Node::set_shortcut,
        ))
        .with(Key::new(
            "z",
            "Its order among its siblings. Below 0 is behind the parent.",
            Form::whole(i32::MIN..=i32::MAX),
            <Node>::z,
            Node::set_z,
        ))
        .with(Key::new(
            "rotation",
            "Degrees clockwise about its `anchor`. It does not affect layout.",
            Form::coordinate(),
            <Node>::rotation,
            Node::set_rotation,
        ))
        .with(Key::new(
            "scale",
            "A factor, or [x, y], about its `anchor`. It does not affect layout.",
            one_or_pair(factor, "a number or [x, y]", |both| [both; 2]),
            <Node>::scale,
            |node, [x, y]| node.set_scale(x, y),
        ))
        .with(Key::new(
            "grow",
            "Its share of the spare room in a row or a column.",
            Form::distance(),
            <Node>::grow,
            Node::set_grow,
        ))
        .scoped(Scope::Placement)
}

/// A pair, or one value that `spread` makes a pair of.
fn one_or_pair<T: Copy + PartialEq + 'static>(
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
