//! Decides when a field's menu opens, what it offers, and what keys do in it.
//!
//! The menu is not modal. The field keeps the focus, and so its selection, its input method and a docked keyboard.

use std::time::Duration;

use super::TextField;
use super::host::{Field, Usage};
use super::segments::cleaned;
use crate::widgets::floating::{is_menu_key, is_near};
use crate::{Action, Clipboard, Context, KeyEvent, Menu, NodeId, Point, Ui};

/// A finger that comes down this soon after it lifted, and within so many logical pixels, has bounced or is tapping twice.
const BOUNCE_TIME: Duration = Duration::from_millis(400);
const BOUNCE_REACH: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    /// As a bar over the selection, of only the items that can be used.
    Finger,
    /// As a column at this point of the field.
    Mouse(Point),
    /// As a column under the selection.
    Key,
}

#[derive(Clone)]
pub(super) struct OpenMenu {
    pub opening: Opening,
    /// The system's clipboard may be slow, so it is asked once.
    can_paste: bool,
    /// The item that the arrow keys have reached.
    pub lit: Option<Action>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Item {
    pub action: Action,
    pub caption: String,
    pub enabled: bool,
}

pub(super) fn has_text(clipboard: &mut dyn Clipboard) -> bool {
    clipboard.text().is_some_and(|text| !cleaned(&text, true).is_empty())
}

impl TextField {
    /// Gives the field the focus and opens its menu, unless the app has given it another. Tells whether it is open.
    pub(super) fn open_menu(ui: &mut Ui, field: Field, opening: Opening) -> bool {
        if field.get(ui).is_none_or(|own| own.edit_menu.is_none()) {
            return false;
        }
        let is_replaced =
            ui.children(field).filter_map(|child| ui.downcast::<Menu>(child)).any(|own| ui[own].context());
        if is_replaced || ui[field].composition.is_some() || !ui.set_focus_in_place(field) {
            return false;
        }
        let can_paste = !ui[field].read_only && has_text(ui.clipboard());
        ui[field].menu = Some(OpenMenu { opening, can_paste, lit: None });
        let first = ui[field].usable_actions().into_iter().next().filter(|_| opening == Opening::Key);
        ui[field].light(first);
        true
    }

    /// Listens for the menu key while the field has the focus. As the latest of the callbacks for keys, this hears it only
    /// if no menu, shortcut or callback of the app's has used it.
    pub(super) fn follow_menu_key(ui: &mut Ui, field: Field) {
        if let Some(id) = ui[field].attached.menu_key.take() {
            ui.remove_callback(id);
        }
        if ui[field].focused {
            let id = ui.on_key(move |ui, key| {
                is_menu_key(key) && ui.focus() == Some(field.into()) && Self::open_menu(ui, field, Opening::Key)
            });
            ui.bind_callback(id, field);
            ui[field].attached.menu_key = Some(id);
        }
    }

    /// What the menu shows, which is nothing while it is closed.
    pub(super) fn menu_items(&self) -> Vec<Item> {
        let Some((menu, captions)) = self.menu.as_ref().zip(self.edit_menu.as_ref()) else { return Vec::new() };
        let can_copy = !self.password && !self.selection().is_empty();
        let all = [
            (Action::Cut, captions.cut(), can_copy && !self.read_only),
            (Action::Copy, captions.copy(), can_copy),
            (Action::Paste, captions.paste(), menu.can_paste && !self.read_only),
            (Action::SelectAll, captions.select_all(), self.selection().len() < self.text().len()),
        ];
        all.into_iter()
            .filter(|(action, ..)| self.usage != Usage::Label || matches!(action, Action::Copy | Action::SelectAll))
            .filter(|&(_, caption, enabled)| !caption.is_empty() && (enabled || menu.opening != Opening::Finger))
            .map(|(action, caption, enabled)| Item { action, caption: caption.to_owned(), enabled })
            .collect()
    }

    fn usable_actions(&self) -> Vec<Action> {
        self.menu_items().into_iter().filter(|item| item.enabled).map(|item| item.action).collect()
    }

    pub(super) fn light(&mut self, action: Option<Action>) {
        if let Some(menu) = &mut self.menu {
            menu.lit = action;
        }
    }

    /// Takes a key that goes down, and tells whether the menu used it. A finger's bar uses only Escape.
    pub(super) fn work_menu(&mut self, key: &KeyEvent, context: &mut Context<'_>) -> bool {
        let Some(OpenMenu { opening, lit, .. }) = self.menu.clone() else { return false };
        let mut usable = self.usable_actions();
        match key.key() {
            "Escape" => self.close_overlays(),
            _ if opening == Opening::Finger => return false,
            name @ ("ArrowDown" | "ArrowUp" | "Home" | "End") => {
                if matches!(name, "ArrowUp" | "End") {
                    usable.reverse();
                }
                let here =
                    usable.iter().position(|own| lit.as_ref() == Some(own)).filter(|_| name.starts_with("Arrow"));
                self.light(here.and_then(|here| usable.get(here + 1)).or(usable.first()).cloned());
            }
            "Enter" | " " => {
                self.close_overlays();
                if let Some(action) = lit.filter(|lit| usable.contains(lit)) {
                    self.act(&action, context);
                }
            }
            "Tab" => self.close_overlays(),
            _ => return false,
        }
        true
    }

    /// Notes that a finger has lifted at a point of `node`.
    pub(super) fn note_lift(ui: &mut Ui, field: Field, node: NodeId, at: Point) {
        let lift = (ui.time(), ui.node_to_screen(node, at));
        if let Some(field) = field.get_mut(ui) {
            field.attached.last_lift = Some(lift);
        }
    }

    /// Whether a finger that comes down at a point of an item cannot be aiming at it, as the bar has only just come there.
    pub(super) fn is_bounce(ui: &mut Ui, field: Field, item: NodeId, at: Point) -> bool {
        let at = ui.node_to_screen(item, at);
        let last = field.get(ui).and_then(|field| field.attached.last_lift);
        last.is_some_and(|(time, last)| {
            ui.time().saturating_sub(time) <= BOUNCE_TIME && is_near(ui, last, at, BOUNCE_REACH)
        })
    }

    /// Carries out an item that was clicked. A finger that selects all goes on to do something with that, so its bar stays.
    pub(super) fn choose(ui: &mut Ui, field: Field, action: Action) {
        let is_bar = ui[field].menu.as_ref().is_some_and(|menu| menu.opening == Opening::Finger);
        if is_bar && action == Action::SelectAll {
            ui[field].has_handles = true;
        } else {
            ui[field].menu = None;
        }
        ui.perform(field, action);
    }
}
