//! The keys of every node's look and input.

use super::form::Form;
use super::key::{Key, Keys};
use super::syntax::{KeyScope, Syntax};
use crate::color::Color;
use crate::input::{Cursor, Shortcut};
use crate::limits;
use crate::paint::NodeView;
use crate::style::Border;
use crate::ui::{Node, Skin};

/// The keys of every node, the root included.
pub(super) fn appearance() -> Keys<Node> {
    Keys::<Node>::new()
        .with_key(Key::new(
            "visible",
            "Whether it is shown. A hidden node takes no space.",
            Form::flag(),
            <Node>::visible,
            Node::set_visible,
        ))
        .with_key(Key::new(
            "opacity",
            "How opaque the node and its children are, as one picture.",
            Form::number(limits::OPACITY.range()),
            <Node>::opacity,
            Node::set_opacity,
        ))
        .with_key(Key::new(
            "background",
            "A CSS colour or gradient that fills its box.",
            Form::brush().optional(),
            |node: &Node| node.background().cloned(),
            Node::set_background,
        ))
        .with_key(
            Key::new(
                "border",
                "A line inside the box and over the background. It takes no room.",
                Form::border().optional(),
                |node: &Node| node.own_border().cloned(),
                |node, border| match border {
                    Some(border) => node.set_border(border.width(), border.color().clone()),
                    None => node.clear_border(),
                },
            )
            .with_start(|node, view| {
                let border = node.own_border().cloned().or_else(|| skin(node, view).border);
                Some(border.unwrap_or(Border::new(0.0, Color::TRANSPARENT)))
            }),
        )
        .with_key(
            Key::new(
                "radius",
                "The radius of its corners, or four clockwise from the top left.",
                Form::radius().optional(),
                <Node>::radius,
                |node, radius| match radius {
                    Some(radius) => node.set_radius(radius),
                    None => node.clear_radius(),
                },
            )
            .with_start(|node, view| Some(node.radius().unwrap_or_else(|| skin(node, view).radius))),
        )
        .with_key(Key::new(
            "enabled",
            "If false, it and its children are faded and take no input.",
            Form::flag(),
            <Node>::enabled,
            Node::set_enabled,
        ))
        .with_key(Key::new(
            "inert",
            "If true, input passes it and its children by, though they look as before.",
            Form::flag(),
            <Node>::inert,
            Node::set_inert,
        ))
        .with_key(Key::new(
            "cursor",
            "The mouse cursor over its controls.",
            cursor().optional(),
            <Node>::cursor,
            Node::set_cursor,
        ))
        .with_key(Key::new(
            "accessible-name",
            "What a screen reader calls it.",
            Form::text().optional(),
            |node: &Node| node.accessible_name().map(str::to_owned),
            |node, name| match name {
                Some(name) => node.set_accessible_name(name),
                None => node.clear_accessible_name(),
            },
        ))
        .with_key(Key::new(
            "clip",
            "Cuts the content and the children to the inside of the border.",
            Form::flag(),
            <Node>::clip,
            Node::set_clip,
        ))
        .with_key(Key::new(
            "box-shadow",
            "The shadow of its box, or a list with the topmost first.",
            Form::box_shadows(),
            |node: &Node| node.box_shadows().to_vec(),
            Node::set_box_shadows,
        ))
        .scoped(KeyScope::Node)
}

pub(super) fn skin(node: &Node, view: &NodeView<'_>) -> Skin {
    node.skin(view.theme(), view.font_size())
}

impl Form<Shortcut> {
    /// A key with its modifiers, such as `"Control+S"`.
    pub fn shortcut() -> Self {
        let write = |keys: &Shortcut| keys.to_string().into();
        Self::new(Syntax::Like("shortcut", &["Control+S", "F5", "Shift++"]), |data, _| data.parsed(), write)
    }
}

pub(super) fn cursor() -> Form<Cursor> {
    Form::choice("cursor", Cursor::NAMED)
}
