//! Turns what the user types and presses into the field's value, or refuses it.

use std::iter::successors;

use super::NumberField;
use super::decimal::{Decimal, LIMIT};
use super::message::{Reason, Refusal};
use super::notation::{Notation, Reading};
use crate::widgets::look::is_plain;
use crate::{Action, Context, Event, Handle, NodeId, Role, Ui, Value, Widget, Width};

/// How many steps Page Up and Page Down take.
const PAGE: i8 = 10;

impl NumberField {
    /// The number that it shows while the user is not typing.
    pub(super) fn shown_number(&self) -> Option<Decimal> {
        self.reached.or_else(|| Some(self.scale.rounded(Decimal::of(self.value?))))
    }

    pub(super) fn written(&self, number: Decimal) -> String {
        self.notation.write(number, self.scale.decimals_of(number), self.grouping)
    }

    /// The group signs go with the first edit, which would leave them in the wrong places.
    pub(super) fn show_value(&mut self) {
        let text = self.shown_number().map(|number| self.written(number)).unwrap_or_default();
        self.field.show(&text, self.notation.group);
    }

    /// Drops what the user has typed, and any message about it.
    pub(super) fn restore(&mut self) {
        self.change(|own| {
            own.refusal = None;
            own.show_value();
        });
    }

    pub(super) fn take_event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.make_room(&{ **context }, &mut context.measurer(Width::Natural));
        match event {
            Event::Key(key) if is_plain(key) && !self.read_only() && !self.field.is_busy() => match key.key() {
                "Enter" => return self.enter(context),
                "Escape" if self.field.is_being_edited() => {
                    self.restore();
                    self.field.select_all();
                    return true;
                }
                "ArrowUp" => return self.take_steps(1, context),
                "ArrowDown" => return self.take_steps(-1, context),
                "PageUp" => return self.take_steps(PAGE, context),
                "PageDown" => return self.take_steps(-PAGE, context),
                _ => {}
            },
            Event::Action(action) if !self.read_only() => match action {
                Action::Increment => return self.take_steps(1, context),
                Action::Decrement => return self.take_steps(-1, context),
                Action::SetValue(value) => return self.take_value(value, context),
                _ => {}
            },
            Event::Press(press) if press.pointer.is_primary() => {
                self.selects_on_release = self.field.is_gaining_focus()
            }
            _ => {}
        }
        let (before, was_edited) = (self.text().to_owned(), self.field.is_being_edited());
        let used = self.field.event(event, context);
        match event {
            // The first digit is to replace the number, and not to land among its digits.
            Event::Focus if !was_edited => self.field.select_all(),
            Event::Release(_) if std::mem::take(&mut self.selects_on_release) && self.field.selection().is_empty() => {
                self.field.select_all();
            }
            Event::Blur if was_edited => {
                let text = self.text().to_owned();
                self.take_for_good(&text, self.read(&text), context);
            }
            Event::Blur => {}
            _ if self.text() != before || self.field.is_being_edited() != was_edited => {
                self.change(|own| own.refusal = None)
            }
            _ => {}
        }
        used
    }

    fn read(&self, text: &str) -> Result<Decimal, Reason> {
        // A unit that starts as a number does could be taken for the end of one.
        let unit = Some(self.unit().trim())
            .filter(|unit| !unit.starts_with(|own: char| own.is_numeric() || ".,".contains(own)));
        let text = unit.and_then(|unit| text.trim_end().strip_suffix(unit)).unwrap_or(text);
        let decimals = self.scale.most_decimals();
        let Reading { number, rival } = self.notation.read(text, decimals).ok_or(Reason::NoNumber)?;
        let number = self.checked(number)?;
        match rival.filter(|rival| decimals >= 3 && self.scale.range().contains(rival)) {
            Some(rival) => Err(Reason::Unclear([number, rival])),
            None => Ok(number),
        }
    }

    fn checked(&self, number: Decimal) -> Result<Decimal, Reason> {
        Some(self.scale.rounded(number)).filter(|number| self.scale.range().contains(number)).ok_or(Reason::OutOfRange)
    }

    fn accept(&mut self, number: Decimal, context: &mut Context<'_>) {
        let value = number.to_f64();
        if self.value.replace(value) != Some(value) {
            context.emit(Self::CHANGED, value);
        }
        self.reached = (self.repeating > 0).then_some(number);
        self.restore();
        self.field.select_all();
    }

    /// Leaves the text to be corrected, or typed over.
    fn refuse(&mut self, reason: Reason, context: &mut Context<'_>) {
        context.emit(Self::REFUSED, self.text().to_owned());
        self.change(|own| own.refusal = Some(Refusal { reason, dropped: None }));
        self.field.select_all();
    }

    fn enter(&mut self, context: &mut Context<'_>) -> bool {
        match self.field.is_being_edited().then(|| self.read(self.text())) {
            Some(Ok(number)) => self.accept(number, context),
            Some(Err(_)) if self.is_left_empty(self.text()) => self.restore(),
            Some(Err(reason)) => self.refuse(reason, context),
            None => self.field.select_all(),
        }
        true
    }

    fn is_left_empty(&self, text: &str) -> bool {
        self.value.is_none() && text.trim().is_empty()
    }

    /// Takes what the user cannot go on to correct. A field must not show a number that is not its value once they have left.
    fn take_for_good(&mut self, text: &str, read: Result<Decimal, Reason>, context: &mut Context<'_>) {
        self.restore();
        match read {
            Ok(number) => self.accept(number, context),
            Err(_) if self.is_left_empty(text) => {}
            Err(reason) => {
                context.emit(Self::REFUSED, text.to_owned());
                self.change(|own| own.refusal = Some(Refusal { reason, dropped: Some(text.to_owned()) }));
            }
        }
    }

    fn take_value(&mut self, value: &Value, context: &mut Context<'_>) -> bool {
        match value {
            Value::Text(text) => self.take_for_good(text, self.read(text), context),
            &Value::Number(number) => {
                let read =
                    if number.abs() <= LIMIT { self.checked(Decimal::of(number)) } else { Err(Reason::OutOfRange) };
                self.take_for_good(&number.to_string(), read, context);
            }
            Value::Bool(_) | Value::Index(_) => return false,
        }
        true
    }

    /// The number that a step starts from, which is the typed one if there is any.
    pub(super) fn start_of_steps(&self) -> Result<Option<Decimal>, Reason> {
        let is_typed = self.field.is_being_edited() && !self.text().trim().is_empty();
        if is_typed { self.read(self.text()).map(Some) } else { Ok(self.shown_number()) }
    }

    fn take_steps(&mut self, steps: i8, context: &mut Context<'_>) -> bool {
        match self.start_of_steps() {
            Ok(from) => match self.scale.stepped(from, steps) {
                Some(number) => self.accept(number, context),
                None => _ = self.enter(context),
            },
            Err(reason) if self.refusal.is_none() => self.refuse(reason, context),
            Err(_) => {}
        }
        true
    }

    /// Half a number must not be entered because a dialog has opened, or the field has been hidden or disabled. To open
    /// a menu is to leave the field.
    pub(super) fn drop_typing_if_interrupted(ui: &mut Ui, own: Handle<Self>) {
        if !ui[own].field.is_being_edited() || ui.view(own).is_focused() {
            return;
        }
        let lineage = Vec::from_iter(successors(Some(NodeId::from(own)), |&node| ui.parent(node)));
        let is_active = lineage.iter().all(|&node| ui[node].visible() && ui[node].enabled() && !ui[node].inert());
        let cover = ui.modal().filter(|modal| !lineage.contains(modal));
        if !is_active || cover.is_some_and(|modal| ui[modal].semantics().role != Role::Menu) {
            ui[own].restore();
        }
    }

    /// What is being typed is still read in the language in which it was begun.
    pub(super) fn follow_language(ui: &mut Ui, own: Handle<Self>) {
        let language = Notation::language_of(ui, own);
        if ui[own].notation.language != language && !ui[own].field.is_being_edited() {
            let notation = Notation::of(language);
            ui[own].change(|own| own.notation = notation);
        }
    }
}
