//! Carries out what keys, input methods and assistive technology ask of a field.

use std::ops::Range;

use super::TextField;
use super::bindings::{Command, Motion, Unit, is_alt_shortcut};
use super::editor::Editor;
use super::history::Run;
use super::host::Usage;
use super::segments::{backspace_start, ceil, cleaned, floor, paragraph_at};
use super::view::{Composition, View};
use super::words::Words;
use crate::{Action, Caret, Context, KeyEvent, KeyState, Point, Value};

impl TextField {
    pub(super) fn key(&mut self, event: &KeyEvent, context: &mut Context<'_>) -> bool {
        self.declines_text = is_alt_shortcut(event);
        if event.is_down() && !["Shift", "Control", "Alt", "Meta"].contains(&event.key()) {
            if self.work_menu(event, context) {
                return true;
            }
            self.close_overlays();
        }
        let command = Command::of(event, self.multiline()).filter(|_| event.is_down());
        let Some(command) = command.filter(|command| !(self.read_only && command.edits())) else { return false };
        // While an input method composes, the keys are its own.
        if self.composition.is_none() && (command != Command::Submit || event.state() == KeyState::Pressed) {
            self.obey(command, context);
        }
        true
    }

    fn obey(&mut self, command: Command, context: &mut Context<'_>) {
        let selected = self.selection();
        match command {
            Command::Move(motion) => self.go(motion, false, context),
            Command::Extend(motion) => self.go(motion, true, context),
            Command::Delete { unit, forwards } if selected.is_empty() => {
                let to = match (unit, forwards) {
                    (Unit::Grapheme, false) => backspace_start(self.text(), selected.start),
                    _ => self.along(unit, forwards, &self.view(context)).index(),
                };
                let run = (unit == Unit::Grapheme).then_some(if forwards { Run::Deleting } else { Run::Backspacing });
                self.edit(context, |editor| editor.replace(to.min(selected.start)..to.max(selected.end), "", run));
            }
            Command::Delete { .. } => self.edit(context, |editor| editor.replace(selected, "", None)),
            Command::BreakLine => self.insert("\n", None, context),
            Command::Submit => {
                self.editor.end_run();
                if self.usage == Usage::Alone {
                    context.emit(Self::SUBMITTED, self.text().to_owned());
                }
            }
            Command::SelectAll => {
                // The view stays, as the user has not asked to go to the end.
                self.hold_view(context);
                self.select_all();
                self.follows_caret = false;
            }
            Command::Cut | Command::Copy if self.password || selected.is_empty() => {}
            Command::Cut | Command::Copy => {
                context.clipboard().set_text(&self.text()[selected.clone()]);
                if command == Command::Cut {
                    self.edit(context, |editor| editor.replace(selected, "", None));
                }
            }
            Command::Paste => {
                let text = context.clipboard().text().unwrap_or_default();
                self.insert(&text, None, context);
            }
            Command::Undo => {
                self.edit(context, Editor::undo);
                self.is_edited = self.editor.can_undo();
            }
            Command::Redo => self.edit(context, Editor::redo),
        }
    }

    pub(super) fn type_text(&mut self, text: &str, context: &mut Context<'_>) -> bool {
        let takes = !std::mem::take(&mut self.declines_text) && !self.read_only;
        if takes {
            self.insert(text, Some(Run::Typing), context);
        }
        takes
    }

    pub(super) fn compose(&mut self, text: &str, cursor: Option<Range<usize>>, context: &mut Context<'_>) -> bool {
        // Input methods end compositions that never began, which must not scroll anything.
        if !self.read_only && (self.composition.is_some() || !text.is_empty()) {
            self.hold_view(context);
            let place = |index: usize| text.get(..index).map_or(0, |start| cleaned(start, false).len());
            let (cursor, text) = (cursor.map(|cursor| place(cursor.start)..place(cursor.end)), cleaned(text, false));
            self.composition = (!text.is_empty()).then_some(Composition { text, cursor });
            // A drag cannot go on through text that is not the field's.
            self.grip = None;
            self.close_overlays();
            self.refresh();
            self.show_caret(context);
        }
        !self.read_only
    }

    /// Keeps what is being composed, and tells whether there was any.
    pub(super) fn commit(&mut self, context: &mut Context<'_>) -> bool {
        let Some(text) = self.composition.as_ref().map(|own| own.text.clone()) else { return false };
        self.insert(&text, Some(Run::Typing), context);
        true
    }

    pub(super) fn act(&mut self, action: &Action, context: &mut Context<'_>) -> bool {
        match action {
            Action::SetValue(Value::Text(text)) if !self.read_only => {
                self.edit(context, |editor| editor.replace(0..editor.text().len(), text, None));
            }
            &Action::SetSelection(anchor, caret) => {
                let [anchor, caret] = [anchor, caret].map(|index| self.unmasked(Caret::before(index)).index());
                self.set_selection(anchor..caret);
                self.show_caret(context);
            }
            Action::Cut if !self.read_only => self.obey(Command::Cut, context),
            Action::Copy => self.obey(Command::Copy, context),
            Action::Paste if !self.read_only => self.obey(Command::Paste, context),
            Action::SelectAll => self.obey(Command::SelectAll, context),
            _ => return false,
        }
        true
    }

    /// Puts text in place of the selection. Text that comes to nothing leaves the selection be.
    fn insert(&mut self, text: &str, run: Option<Run>, context: &mut Context<'_>) {
        let (selected, is_nothing) = (self.selection(), cleaned(text, true).is_empty());
        self.edit(context, |editor| !is_nothing && editor.replace(selected, text, run));
        // Typing a digit over the same one changes no text, and is the start of a number all the same.
        self.is_edited |= !is_nothing;
    }

    /// Makes a change on the user's behalf. `change` tells whether the text is now different.
    fn edit(&mut self, context: &mut Context<'_>, change: impl FnOnce(&mut Editor) -> bool) {
        self.hold_view(context);
        if change(&mut self.editor) {
            self.is_edited = true;
            if self.usage == Usage::Alone {
                context.emit(Self::CHANGED, self.text().to_owned());
            }
        }
        (self.composition, self.column, self.grip) = (None, None, None);
        self.close_overlays();
        self.refresh();
        self.show_caret(context);
    }

    fn go(&mut self, motion: Motion, extend: bool, context: &mut Context<'_>) {
        let (view, selection, column) = (self.hold_view(context), self.editor.selection(), self.column.take());
        let collapses = !extend && !selection.range().is_empty();
        let ends = [Caret::before(selection.range().start), Caret::after(selection.range().end)];
        let caret = match motion {
            Motion::Sideways { unit: Unit::Grapheme, right } if collapses => {
                let [start, end] = ends.map(|end| view.layout.caret_rect(self.masked(end)));
                let end_is_right = match start.y == end.y {
                    true => start.x <= end.x,
                    false => !view.layout.is_right_to_left(self.masked(selection.caret)),
                };
                ends[usize::from(right == end_is_right)]
            }
            Motion::Sideways { unit, right } => self.sideways(unit, right, &view),
            Motion::Vertical { unit, down } => {
                let from = if collapses { ends[usize::from(down)] } else { selection.caret };
                let line = view.layout.caret_rect(self.masked(from));
                let (sign, x) = (if down { 1.0 } else { -1.0 }, *self.column.insert(column.unwrap_or(line.x)));
                let page = if unit == Unit::Page { view.content.height } else { 0.0 };
                let y = line.center().y + sign * page.max(line.height / 2.0 + 0.5);
                self.scroll.y += sign * page;
                match (view.frame.y..view.frame.bottom()).contains(&y) {
                    true => self.unmasked(view.layout.caret_at(Point::new(x, y))),
                    false => self.along(Unit::All, down, &view),
                }
            }
            Motion::Along { unit, forwards } => self.along(unit, forwards, &view),
        };
        self.editor.select(if extend { selection.anchor } else { caret.index() }, caret);
        self.show_caret(context);
    }

    /// The next grapheme's far edge on screen, or the next word's.
    fn sideways(&self, unit: Unit, right: bool, view: &View) -> Caret {
        let from = self.editor.selection().caret;
        let mut words = Words::of(if self.password { "" } else { self.text() });
        let mut is_far_edge = |caret: Caret| {
            let word = words.word_at(caret.index().saturating_sub(caret.is_after().into()));
            word.is_some_and(|word| caret.index() == if caret.is_after() { word.end } else { word.start })
        };
        let mut last = None;
        let carets: &mut dyn Iterator<Item = _> = match right {
            true => &mut view.layout.carets_right_of(self.masked(from)),
            false => &mut view.layout.carets_left_of(self.masked(from)),
        };
        for (caret, passed) in carets {
            last = Some(caret);
            if unit == Unit::Grapheme || passed && is_far_edge(caret) {
                break;
            }
        }
        last.map_or(from, |caret| self.unmasked(caret))
    }

    /// The next edge of a unit in the order that the text is read, or the one before.
    fn along(&self, unit: Unit, forwards: bool, view: &View) -> Caret {
        let (text, from) = (self.text(), self.editor.selection().caret);
        let at = from.index();
        let around = match unit {
            Unit::Grapheme => floor(text, at.saturating_sub(1))..ceil(text, at + 1),
            Unit::Word if !self.password && forwards => at..Words::of(text).end_after(at),
            Unit::Word if !self.password => Words::of(text).start_before(at)..at,
            Unit::Line if !self.password => {
                // The spaces that end a paragraph are on no line if they do not fit.
                let (line, end) = (view.layout.line_range(from), paragraph_at(text, at).end);
                line.start..if text[line.end.min(end)..end].trim().is_empty() { end } else { line.end }
            }
            _ => 0..text.len(),
        };
        if forwards { Caret::after(around.end) } else { Caret::before(around.start) }
    }
}
