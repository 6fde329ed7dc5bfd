//! Lets another widget hold a field and be edited as one, with the same handles and the same menu.

use std::ops::{Index, IndexMut};

use super::TextField;
use crate::{Context, Handle, NodeId, Ui, Widget};

/// A widget that is a field, or may hold one. It hands that its events, and calls [`Field::update`].
pub(in crate::widgets) trait Host: Widget {
    fn field(&self) -> Option<&TextField>;
    fn field_mut(&mut self) -> Option<&mut TextField>;
}

impl Host for TextField {
    fn field(&self) -> Option<&TextField> {
        Some(self)
    }

    fn field_mut(&mut self) -> Option<&mut TextField> {
        Some(self)
    }
}

/// What a field is to its node.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::widgets) enum Usage {
    /// The whole widget.
    Alone,
    /// The text of a control that has signals and children of its own.
    Inner,
    /// The selection of a label, which sets the shown text itself.
    Label,
}

/// The way from a node to its field.
#[derive(Clone, Copy)]
pub(super) struct Access {
    get: fn(&Ui, NodeId) -> Option<&TextField>,
    get_mut: fn(&mut Ui, NodeId) -> Option<&mut TextField>,
}

impl Access {
    pub fn of<W: Host>() -> Self {
        Self {
            get: |ui, node| W::field(ui.get(ui.downcast::<W>(node)?)?),
            get_mut: |ui, node| W::field_mut(ui.get_mut(ui.downcast::<W>(node)?)?),
        }
    }
}

/// Names the field of a node as a [`Handle`] names a widget, whatever its host.
#[derive(Clone, Copy)]
pub(in crate::widgets) struct Field {
    node: NodeId,
    access: Access,
}

impl Field {
    pub fn of<W: Host>(host: Handle<W>) -> Self {
        Self { node: host.into(), access: Access::of::<W>() }
    }

    pub fn get(self, ui: &Ui) -> Option<&TextField> {
        (self.access.get)(ui, self.node)
    }

    pub fn get_mut(self, ui: &mut Ui) -> Option<&mut TextField> {
        (self.access.get_mut)(ui, self.node)
    }

    /// Events of hover and focus may wait for a frame, so what shows and when it began are read from the node.
    pub fn update(self, ui: &mut Ui) {
        let (hovered, focused, now) = (ui.view(self).is_hovered(), ui.view(self).is_focused(), ui.time());
        if ui[self].hovered != hovered {
            ui[self].hovered = hovered;
        }
        if ui[self].focused != focused {
            let field = &mut ui[self];
            (field.focused, field.follows_caret, field.active_at) = (focused, focused, now);
            TextField::follow_menu_key(ui, self);
        }
        let right_to_left = ui.view(self).is_right_to_left();
        if ui[self].right_to_left != right_to_left {
            ui[self].right_to_left = right_to_left;
            ui[self].orient();
        }
        if !focused && (ui[self].has_handles || ui[self].menu.is_some()) {
            ui[self].close_overlays();
        }
        TextField::follow_casing(ui, self);
        TextField::arrange_handles(ui, self);
        TextField::arrange_menu(ui, self);
    }
}

impl From<Field> for NodeId {
    fn from(field: Field) -> Self {
        field.node
    }
}

const IS_THERE: &str = "a field is looked for before it is used";

impl Index<Field> for Ui {
    type Output = TextField;

    fn index(&self, field: Field) -> &TextField {
        field.get(self).expect(IS_THERE)
    }
}

impl IndexMut<Field> for Ui {
    fn index_mut(&mut self, field: Field) -> &mut TextField {
        field.get_mut(self).expect(IS_THERE)
    }
}

impl TextField {
    /// Has `change` run once this event has been dealt with, if the field is still there.
    pub(super) fn defer(&self, context: &mut Context<'_>, change: impl FnOnce(&mut Ui, Field) + 'static) {
        let field = Field { node: context.node(), access: self.access };
        context.defer(move |ui| {
            if field.get(ui).is_some() {
                change(ui, field);
            }
        });
    }

    /// Whether the user has edited the text since the host last [showed](Self::show) one, or is composing.
    pub(in crate::widgets) fn is_being_edited(&self) -> bool {
        self.is_edited || self.composition.is_some()
    }

    /// Whether its menu or an input method has the keys.
    pub(in crate::widgets) fn is_busy(&self) -> bool {
        self.composition.is_some() || self.menu.as_ref().is_some_and(|menu| menu.opening != super::Opening::Finger)
    }

    /// Whether the input that brought the focus is still being dealt with.
    pub(in crate::widgets) fn is_gaining_focus(&self) -> bool {
        self.gaining_focus
    }

    /// Replaces the text, and forgets the user's edits. The first of their next ones takes each `spacer` out.
    pub(in crate::widgets) fn show(&mut self, text: &str, spacer: Option<char>) {
        self.end_composition();
        self.set_text(text);
        self.clear_history();
        (self.is_edited, self.editor.spacer) = (false, spacer);
    }

    /// Keeps the text this far from the left and the right of the content box, from now on.
    pub(in crate::widgets) fn set_margins(&self, left: f32, right: f32) {
        self.margins.set([left, right]);
    }
}
