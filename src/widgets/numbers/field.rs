//! What a number field holds, and how the program reads and changes that.

use std::fmt;

use super::decimal::{Decimal, LIMIT, MOST_DECIMALS};
use super::message::{Message, Refusal};
use super::notation::Notation;
use super::scale::Scale;
use super::step_button::StepButton;
use crate::builders::builders;
use crate::widgets::keyboard::NumberSigns;
use crate::widgets::text_field::{Field, Host, Usage};
use crate::{
    Align, Context, Direction, EditMenu, Event, Handle, InputMode, Interaction, Measurement, Measurer, Node, Painter,
    Part, Role, Semantics, Signal, Skin, States, Text, TextField, TextStyle, Theme, Ui, Value, Widget,
};

/// A number to type or to step, written as its node's language writes numbers.
///
/// What the user types becomes its value on Enter or on leaving, if it is a number in its range. Anything else is refused,
/// and never made to fit.
///
/// ```
/// use rimlight::{Action, NumberField, Ui};
///
/// let mut ui = Ui::new();
/// let pressure = NumberField::new().with_min(0.0).with_max(10.0).with_decimals(1).with_step(0.1).with_unit("bar");
/// let pressure = ui.add(ui.root(), pressure.with_value(0.2));
/// ui.perform(pressure, Action::Increment);
/// assert_eq!((ui[pressure].value(), ui[pressure].text()), (Some(0.3), "0.3"));
/// ```
#[derive(Clone)]
pub struct NumberField {
    pub(super) field: TextField,
    pub(super) value: Option<f64>,
    pub(super) scale: Scale,
    pub(super) notation: Notation,
    pub(super) unit: Text,
    pub(super) grouping: bool,
    buttons: bool,
    invalid: bool,
    pub(super) refusal: Option<Refusal>,
    /// How many step buttons are repeating, and the number that they have reached. Data that lags does not set that back.
    pub(super) repeating: u8,
    pub(super) reached: Option<Decimal>,
    /// Whether the press that brought the focus is still down.
    pub(super) selects_on_release: bool,
    pub(super) attached: Attached,
}

/// The nodes that it has added.
#[derive(Default)]
pub(super) struct Attached {
    pub buttons: [Option<Handle<StepButton>>; 2],
    pub message: Option<Handle<Message>>,
}

/// A copy must not work the nodes of the original.
impl Clone for Attached {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn finite(number: impl Into<Option<f64>>) -> Option<f64> {
    number.into().filter(|number| number.is_finite()).map(|number| number.clamp(-LIMIT, LIMIT))
}

impl NumberField {
    /// The user gave it this new value: by Enter, by leaving, or by a step.
    pub const CHANGED: Signal<Self, f64> = Signal::new("changed");
    /// The user entered this text, which is not a number in its range. The value is as it was.
    pub const REFUSED: Signal<Self, String> = Signal::new("refused");
    /// Each of the step buttons, with its sign.
    pub const BUTTON: Part = Part::new("button", "Each of the step buttons, with its sign.");
    /// The button that steps down, over `button`.
    pub const DECREASE: Part =
        Part::new("decrease", "The button that steps down, over `button`.").based_on(Self::BUTTON);
    /// The button that steps up, over `button`.
    pub const INCREASE: Part = Part::new("increase", "The button that steps up, over `button`.").based_on(Self::BUTTON);
    /// The unit after the number.
    pub const UNIT: Part = Part::new("unit", "The unit after the number.");
    /// The note that tells what it takes, once it has refused something.
    pub const MESSAGE: Part = Part::new("message", "The note that tells what it takes, once it has refused something.");

    /// An empty field for any number, which steps by 1. It also has the parts of a [`TextField`] of one line.
    pub fn new() -> Node<Self> {
        let mut field = TextField::hosted::<Self>(Usage::Inner);
        field.set_input_mode(InputMode::Number);
        field.set_align(Align::Center);
        Node::new(Self {
            field,
            value: None,
            scale: Scale { min: None, max: None, step: 1.0, decimals: None },
            notation: Notation::default(),
            unit: Text::default().with_style(TextStyle::new().with_direction(Direction::Auto)).with_even_lines(true),
            grouping: true,
            buttons: true,
            invalid: false,
            refusal: None,
            repeating: 0,
            reached: None,
            selects_on_release: false,
            attached: Attached::default(),
        })
    }

    /// The number that was last set or entered, whatever is being typed.
    pub fn value(&self) -> Option<f64> {
        self.value
    }

    /// Sets the number. With none, or one that is not finite, it is empty. One outside its range is shown as it is, and
    /// marked as wrong. Whatever the user is typing stays.
    pub fn set_value(&mut self, value: impl Into<Option<f64>>) {
        self.change(|own| own.value = finite(value));
    }

    /// What it shows, without the unit: its value, or what the user is typing.
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// The least number that the user can enter.
    pub fn min(&self) -> Option<f64> {
        self.scale.min
    }

    /// Sets the least number that the user can enter.
    pub fn set_min(&mut self, min: impl Into<Option<f64>>) {
        self.change(|own| own.scale.min = finite(min));
    }

    /// The greatest number that the user can enter.
    pub fn max(&self) -> Option<f64> {
        self.scale.max
    }

    /// Sets the greatest number that the user can enter. While that is below the least, they can enter only the least.
    pub fn set_max(&mut self, max: impl Into<Option<f64>>) {
        self.change(|own| own.scale.max = finite(max));
    }

    /// What a button or an arrow key adds or takes away.
    pub fn step(&self) -> f64 {
        self.scale.step
    }

    /// Sets what a button or an arrow key adds or takes away, which is never less than one in the last decimal. A step
    /// of zero or less is 1.
    pub fn set_step(&mut self, step: f64) {
        self.change(|own| own.scale.step = finite(step).filter(|&step| step > 0.0).unwrap_or(1.0));
    }

    /// How many decimals it shows, if that is fixed.
    pub fn decimals(&self) -> Option<u8> {
        self.scale.decimals
    }

    /// Sets how many decimals it shows and rounds what is typed to, at most 9. With `None` it shows those of the number,
    /// up to 6, and at least those of the step. It has more if no number in its range has so few.
    pub fn set_decimals(&mut self, decimals: impl Into<Option<u8>>) {
        self.change(|own| own.scale.decimals = decimals.into().map(|decimals| decimals.min(MOST_DECIMALS)));
    }

    /// What it shows after the number.
    pub fn unit(&self) -> &str {
        self.unit.text()
    }

    /// Sets what it shows after the number.
    pub fn set_unit(&mut self, unit: impl AsRef<str>) {
        self.unit.set_text(unit);
    }

    /// Whether it shows the thousands apart.
    pub fn grouping(&self) -> bool {
        self.grouping
    }

    /// Sets whether it shows the thousands apart, as it does by default. A year or a port should not.
    pub fn set_grouping(&mut self, grouping: bool) {
        self.change(|own| own.grouping = grouping);
    }

    /// Whether it has step buttons while it is not read-only.
    pub fn buttons(&self) -> bool {
        self.buttons
    }

    /// Sets whether it has step buttons, as it does by default. The keys step it either way.
    pub fn set_buttons(&mut self, buttons: bool) {
        self.buttons = buttons;
    }

    /// The hint that shows while it is empty.
    pub fn placeholder(&self) -> &str {
        self.field.placeholder()
    }

    /// Sets the hint that shows while it is empty.
    pub fn set_placeholder(&mut self, placeholder: impl AsRef<str>) {
        self.field.set_placeholder(placeholder);
    }

    /// Whether the program has marked it as wrong.
    pub fn invalid(&self) -> bool {
        self.invalid
    }

    /// Marks it as wrong, for a reason that only the program knows.
    pub fn set_invalid(&mut self, invalid: bool) {
        self.change(|own| own.invalid = invalid);
    }

    /// Whether the user can only select and copy.
    pub fn read_only(&self) -> bool {
        self.field.read_only()
    }

    /// Sets whether the user can only select and copy. What they were typing is then dropped.
    pub fn set_read_only(&mut self, read_only: bool) {
        self.field.set_read_only(read_only);
        if read_only {
            self.restore();
        }
    }

    /// Where the number and its unit sit between left and right.
    pub fn align(&self) -> Align {
        self.field.align()
    }

    /// Sets where the number and its unit sit between left and right, which is in the middle by default.
    pub fn set_align(&mut self, align: Align) {
        self.field.set_align(align);
    }

    /// The captions of its menu, unless it has none.
    pub fn edit_menu(&self) -> Option<&EditMenu> {
        self.field.edit_menu()
    }

    /// Sets the captions of its menu of edits. With `None` there is no menu.
    pub fn set_edit_menu(&mut self, menu: impl Into<Option<EditMenu>>) {
        self.field.set_edit_menu(menu);
    }

    /// Makes a change, and shows what follows from it as far as that leaves the user's typing alone.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        if !self.field.is_being_edited() {
            self.show_value();
        }
        self.field.set_invalid(self.is_wrong());
    }

    pub(super) fn is_wrong(&self) -> bool {
        let is_outside = |number| !self.field.is_being_edited() && !self.scale.range().contains(&number);
        self.invalid || self.refusal.is_some() || self.shown_number().is_some_and(is_outside)
    }

    pub(super) fn has_buttons(&self) -> bool {
        self.buttons && !self.read_only()
    }

    /// What an on-screen keyboard needs to have for it.
    pub(in crate::widgets) fn signs(&self) -> NumberSigns {
        let decimal = (self.scale.most_decimals() > 0).then_some(self.notation.decimal);
        let minus = self.scale.min.is_none_or(|min| min < 0.0).then_some('-');
        NumberSigns { digits: self.notation.digits, decimal, minus }
    }
}

impl Node<NumberField> {
    builders! { NumberField:
        with_value = set_value(value: impl Into<Option<f64>>);
        with_min = set_min(min: impl Into<Option<f64>>);
        with_max = set_max(max: impl Into<Option<f64>>);
        with_step = set_step(step: f64);
        with_decimals = set_decimals(decimals: impl Into<Option<u8>>);
        with_unit = set_unit(unit: impl AsRef<str>);
        with_grouping = set_grouping(grouping: bool);
        with_buttons = set_buttons(buttons: bool);
        with_placeholder = set_placeholder(placeholder: impl AsRef<str>);
        with_invalid = set_invalid(invalid: bool);
        with_read_only = set_read_only(read_only: bool);
        with_align = set_align(align: Align);
        with_edit_menu = set_edit_menu(menu: impl Into<Option<EditMenu>>);
    }
}

impl Host for NumberField {
    fn field(&self) -> Option<&TextField> {
        Some(&self.field)
    }

    fn field_mut(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }
}

impl Widget for NumberField {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.draw(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        self.measure_all(measurer)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        self.field.skin(theme, em)
    }

    fn states(&self) -> States {
        self.field.states()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Text
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.take_event(event, context)
    }

    fn update(ui: &mut Ui, own: Handle<Self>) {
        Self::drop_typing_if_interrupted(ui, own);
        Self::follow_language(ui, own);
        StepButton::arrange(ui, own);
        Message::arrange(ui, own);
        Field::of(own).update(ui);
    }

    /// Its value is the text while that is being typed.
    fn semantics(&self) -> Semantics {
        let (Scale { min, max, .. }, field) = (self.scale, self.field.semantics());
        Semantics {
            role: Role::NumberField,
            value: if self.field.is_being_edited() { field.value.clone() } else { self.value.map(Value::Number) },
            range: min.or(max).map(|_| [min.unwrap_or(-LIMIT), max.unwrap_or(LIMIT)]),
            description: self.unit().to_owned(),
            ..field
        }
    }

    fn kind(&self) -> &'static str {
        "number-field"
    }
}

impl fmt::Debug for NumberField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NumberField").field("value", &self.value).field("text", &self.text()).finish_non_exhaustive()
    }
}
