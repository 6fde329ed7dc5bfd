//! A label's text as a field that only selects.

use std::iter::successors;
use std::ops::Range;

use super::bindings::{Command, Motion, Unit};
use super::host::{Field, Host, Usage};
use super::{EditMenu, TextField};
use crate::{Context, Event, Handle, KeyEvent, Painter, Pointer, PointerEvent, Role, Text, Ui, Widget};

#[derive(Clone)]
pub(in crate::widgets) struct SelectableText {
    /// Its shown text is the label's, which the editor follows.
    field: TextField,
    /// One that is off stays until its handles and its menu have gone, and for as long as it has captions to keep.
    pub is_on: bool,
}

impl SelectableText {
    pub fn new<W: Host>(text: Text) -> Self {
        let mut field = TextField::hosted::<W>(Usage::Label);
        field.set_multiline(true);
        (field.read_only, field.shown) = (true, text);
        field.editor.follow(field.shown.text());
        Self { field, is_on: false }
    }

    pub fn field(&self) -> &TextField {
        &self.field
    }

    pub fn field_mut(&mut self) -> &mut TextField {
        &mut self.field
    }

    pub fn text(&self) -> &Text {
        &self.field.shown
    }

    pub fn text_mut(&mut self) -> &mut Text {
        &mut self.field.shown
    }

    /// The byte at which the selection starts, and that of the caret.
    pub fn ends(&self) -> [usize; 2] {
        let selection = self.field.editor.selection_in(self.text().text());
        if self.is_on { [selection.anchor, selection.caret.index()] } else { [0, 0] }
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.field.follow_shown();
        self.field.set_selection(range);
    }

    pub fn paint(&self, painter: &mut Painter<'_>) {
        match self.is_on && painter.is_focused() {
            true => self.field.draw(painter),
            false => painter.text(self.text(), painter.content_rect()),
        }
    }

    /// Whatever selects nothing is left to what is around the label, such as a list.
    pub fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if !self.is_on {
            return false;
        }
        self.field.follow_shown();
        match event {
            Event::Click(_) => return false,
            Event::Key(key) if self.field.menu.is_none() => return self.key(key, context),
            // What was selected before the focus left must not flash up under a finger that has come to scroll.
            Event::Press(press) if press.pointer.is_touch() && self.field.gaining_focus => self.select(0..0),
            _ => {}
        }
        let used = self.field.event(event, context);
        if let &(Event::Release(PointerEvent { pointer, .. })
        | Event::DragStart(PointerEvent { pointer, .. })
        | Event::Cancel(pointer)) = event
            && pointer.is_primary()
            && self.field.grip.is_none()
            && self.field.selection().is_empty()
        {
            self.field.defer(context, move |ui, field| pass_focus_on(ui, field, pointer));
        }
        used
    }

    fn key(&mut self, key: &KeyEvent, context: &mut Context<'_>) -> bool {
        let (before, selected) = (self.field.editor.selection(), self.field.selection());
        match Command::of(key, true).filter(|_| key.is_down()) {
            Some(Command::Move(Motion::Vertical { unit, down })) => {
                let line = self.field.view(context).layout.line_range(before.caret);
                let has_more = if down { line.end < self.field.text().trim_end().len() } else { line.start > 0 };
                unit == Unit::Line && has_more && self.field.key(key, context)
            }
            Some(Command::Move(_)) => {
                self.field.key(key, context) && (!selected.is_empty() || self.field.selection() != selected)
            }
            Some(Command::Copy) => !selected.is_empty() && self.field.key(key, context),
            Some(Command::Extend(_) | Command::SelectAll) => self.field.key(key, context),
            _ => false,
        }
    }

    /// `own` finds it in its host. Tells whether the host can do without it.
    pub fn update<W: Host>(ui: &mut Ui, host: Handle<W>, own: fn(&W) -> Option<&Self>) -> bool {
        let (field, Some(is_on)) = (Field::of(host), own(&ui[host]).map(|own| own.is_on)) else { return false };
        if ui[field].text() != ui[field].shown.text() {
            ui[field].follow_shown();
        }
        if !is_on && (ui[field].has_handles || ui[field].menu.is_some()) {
            ui[field].close_overlays();
        }
        field.update(ui);
        !is_on && ui[field].edit_menu == Some(EditMenu::new())
    }
}

/// After a pointer has selected nothing, leaves the focus where a plain label would have, so that a list has its keys and
/// does not take the row to be in use. Outside a list, the mouse may have come to place the caret.
fn pass_focus_on(ui: &mut Ui, field: Field, pointer: Pointer) {
    let around = Vec::from_iter(successors(ui.parent(field), |&node| ui.parent(node)));
    let is_due = pointer.is_touch() || around.iter().any(|&node| ui[node].semantics().role == Role::ListItem);
    if is_due && ui.focus() == Some(field.into()) && !around.into_iter().any(|node| ui.set_focus_in_place(node)) {
        ui.clear_focus();
    }
}

impl TextField {
    /// Has the editor hold the shown text.
    fn follow_shown(&mut self) {
        if !self.editor.follow(self.shown.text()) {
            (self.grip, self.column) = (None, None);
            self.close_overlays();
        }
    }
}
