//! What dialogs, menus, toasts and tooltips have in common.

use std::cell::Cell;
use std::rc::Rc;

use super::look::is_plain;
use crate::{
    Context, Event, Handle, KeyEvent, Modifiers, NodeId, NodeView, PixelPoint, Shadow, Size, Skin, Theme, ThemeColor,
    Ui, Widget,
};

/// A shadow hardly shows on a dark page, so there the box is lighter than the page.
pub(super) fn floating_skin(theme: &Theme, em: f32) -> Skin {
    let is_dark = theme.color(ThemeColor::Background).contrast() == crate::Color::WHITE;
    let raised = theme.color(ThemeColor::Surface).mix(theme.color(ThemeColor::Border), 0.3);
    let skin = Skin::new().with_background(if is_dark { raised } else { theme.color(ThemeColor::Background) });
    skin.with_border(em / 16.0, ThemeColor::Border).with_tint(ThemeColor::Text)
}

pub(super) fn menu_skin(theme: &Theme, em: f32) -> Skin {
    floating_skin(theme, em).with_radius(theme.radius() * em / 13.0).with_padding(0.3125 * em)
}

/// Whether a key asks for a context menu.
pub(super) fn is_menu_key(key: &KeyEvent) -> bool {
    key.is_down() && matches!((key.key(), key.modifiers()), ("ContextMenu", _) | ("F10", Modifiers::SHIFT))
}

/// For the left and the right arrow, whether it points the way that the node is read.
pub(super) fn sideways(key: &KeyEvent, view: &NodeView<'_>) -> Option<bool> {
    (is_plain(key) && matches!(key.key(), "ArrowLeft" | "ArrowRight"))
        .then(|| (key.key() == "ArrowRight") != view.is_right_to_left())
}

/// What a key types, unless Alt is held, as it is in the shortcut of a menu's title.
pub(super) fn letter_of(key: &KeyEvent) -> Option<&str> {
    key.text().filter(|_| !key.modifiers().contains(Modifiers::ALT))
}

pub(super) fn lift(blur: f32) -> Shadow {
    Shadow::new().with_offset(0.0, blur / 4.0).with_blur(blur).with_opacity(0.2)
}

pub(super) fn is_dismissal(event: &Event) -> bool {
    matches!(event, Event::PressOutside) || matches!(event, Event::Key(key) if key.is_down() && key.key() == "Escape")
}

/// Brings layout up to date, so that no later question about it removes an overlay that has been found to be there.
pub(super) fn settle(ui: &mut Ui) {
    ui.rect(ui.root());
}

/// A node, and then each of its ancestors.
pub(super) fn lineage(ui: &Ui, node: impl Into<NodeId>) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node.into()), |&node| ui.parent(node))
}

/// Gives the focus back to the node that had it, or drops it if there was none or that cannot take it.
pub(super) fn give_focus_back(ui: &mut Ui, before: Option<NodeId>) {
    if !before.is_some_and(|node| ui.set_focus_in_place(node)) {
        ui.clear_focus();
    }
}

/// The visible part of the design in the units of an overlay on this node, which takes its scale.
pub(super) fn screen_for(ui: &Ui, node: NodeId) -> Size {
    let [x, y] =
        lineage(ui, node).fold([1.0; 2], |all, node| [0, 1].map(|axis| all[axis] * ui[node].scale()[axis].abs()));
    let visible = ui.viewport().visible();
    Size::new(visible.width / x.max(1e-3), visible.height / y.max(1e-3))
}

/// Whether two points of the screen are within so many logical pixels of each other.
pub(super) fn is_near(ui: &Ui, one: PixelPoint, other: PixelPoint, reach: f32) -> bool {
    (one.x - other.x).abs().max((one.y - other.y).abs()) <= reach * ui.scale_factor()
}

/// Has `change` run once the event has been dealt with, unless the widget's node has gone by then.
pub(super) fn later<W: Widget>(context: &mut Context<'_>, change: impl FnOnce(&mut Ui, Handle<W>) + 'static) {
    let node = context.node();
    context.defer(move |ui| {
        if let Some(own) = ui.downcast(node) {
            change(ui, own);
        }
    });
}

pub(super) fn hide(context: &mut Context<'_>) {
    let node = context.node();
    context.defer(move |ui| {
        if let Some(node) = ui.get_mut(node) {
            node.set_visible(false);
        }
    });
}

/// Has `hear` called with the events of a node's parent, for as long as the node is there.
pub(super) fn follow_parent<W: Widget>(ui: &mut Ui, node: Handle<W>, hear: fn(&mut Ui, Handle<W>, &Event) -> bool) {
    let Some(parent) = ui.parent(node) else { return };
    let id = Rc::new(Cell::new(None));
    let own = id.clone();
    id.set(Some(ui.on_event(parent, move |ui, event| {
        if ui.get(node).is_none() {
            if let Some(id) = own.take() {
                ui.remove_callback(id);
            }
            return false;
        }
        hear(ui, node, event)
    })));
}
