//! A calendar from which to pick a day.

mod page;
mod paint;
mod today;

use self::page::{Page, Spot, Unit};
use self::paint::{ROWS, spot_at};
use self::today::Today;
use super::language::Language;
use crate::builders::builders;
use crate::widgets::hold::Hold;
use crate::{
    Action, Context, Data, Date, Event, Form, Handle, Interaction, Key, KeyEvent, Kind, Measurement, Measurer,
    Modifiers, Node, Painter, Part, Pointer, Role, Semantics, Signal, Size, Skin, Theme, Ui, Value, Widget, Width,
};

const WEEKDAYS: [(&str, u8); 7] =
    [("monday", 1), ("tuesday", 2), ("wednesday", 3), ("thursday", 4), ("friday", 5), ("saturday", 6), ("sunday", 7)];
/// How far a swipe must go to turn the page, in ems.
const SWIPE: f32 = 2.5;

/// A month of the Gregorian calendar in the node's language, from which the user picks a day. It is one stop for Tab.
///
/// ```
/// use rimlight::{Date, DatePicker, Ui};
///
/// let mut ui = Ui::new();
/// let arrival = ui.add(ui.root(), DatePicker::new().with_min(Date::new(2025, 3, 10)).with_language("de"));
/// ui.on(arrival, DatePicker::CHANGED, |_, date| assert!(date.year() >= 2025));
/// ```
#[derive(Clone, Debug)]
pub struct DatePicker {
    /// As it was set, so that it does not matter whether the range is set before it or after.
    value: Option<Date>,
    min: Option<Date>,
    max: Option<Date>,
    first_weekday: Option<u8>,
    unit: Unit,
    /// Where the user has turned to, away from the value.
    cursor: Option<Date>,
    /// What the last press fell on, and the date that it led to then.
    pressed: Option<(Spot, Date)>,
    swiping: Option<Pointer>,
    language: Language,
    today: Today,
    hold: Hold,
}

impl DatePicker {
    /// The user changed the value to this date. Each arrow key sends one.
    pub const CHANGED: Signal<Self, Date> = Signal::new("changed");
    /// The user clicked this day, or pressed Enter or Space on it, even if it was the value already.
    pub const PICKED: Signal<Self, Date> = Signal::new("picked");
    /// The heading, which leads to the months and the years.
    pub const TITLE: Part =
        Part::new("title", "The heading, which leads to the months and the years.").with_font_weight(600);
    /// A button that turns the page. A picture replaces its sign.
    pub const ARROW: Part = Part::new("arrow", "A button that turns the page. A picture replaces its sign.");
    /// The name of a day of the week.
    pub const WEEKDAY: Part = Part::new("weekday", "The name of a day of the week.");
    /// A day, a month or a year. Its `size` is that of a day. The value's is selected, and one out of range is disabled.
    pub const CELL: Part = Part::new(
        "cell",
        "A day, a month or a year. Its `size` is that of a day. The value's is selected, and one out of range is disabled.",
    );
    /// The cell that holds today. It adds to the style of `cell`.
    pub const TODAY: Part =
        Part::new("today", "The cell that holds today. It adds to the style of `cell`.").based_on(Self::CELL);
    /// A day of the month before or after. It adds to the style of `cell`.
    pub const OTHER_DAY: Part =
        Part::new("other-day", "A day of the month before or after. It adds to the style of `cell`.")
            .based_on(Self::CELL);

    /// A picker with no value, which shows the month of [today](Ui::now).
    pub fn new() -> Node<Self> {
        Node::new(Self {
            value: None,
            min: None,
            max: None,
            first_weekday: None,
            unit: Unit::Day,
            cursor: None,
            pressed: None,
            swiping: None,
            language: Language::default(),
            today: Today::unknown(),
            hold: Hold::default(),
        })
    }

    /// The chosen day, which is in the range.
    pub fn value(&self) -> Option<Date> {
        let [min, max] = self.range();
        self.value.map(|date| date.clamp(min, max))
    }

    /// Sets the chosen day. If that is a change, the picker turns to its month.
    pub fn set_value(&mut self, date: impl Into<Option<Date>>) {
        let before = self.value();
        self.value = date.into();
        if self.value() != before {
            (self.unit, self.cursor) = (Unit::Day, None);
        }
    }

    /// The earliest day that can be chosen.
    pub fn min(&self) -> Option<Date> {
        self.min
    }

    /// Sets the earliest day that can be chosen.
    pub fn set_min(&mut self, date: impl Into<Option<Date>>) {
        self.min = date.into();
    }

    /// The latest day that can be chosen.
    pub fn max(&self) -> Option<Date> {
        self.max
    }

    /// Sets the latest day that can be chosen. While that is before the earliest, only the earliest can be.
    pub fn set_max(&mut self, date: impl Into<Option<Date>>) {
        self.max = date.into();
    }

    /// The day with which its weeks start, if that is set.
    pub fn first_weekday(&self) -> Option<u8> {
        self.first_weekday
    }

    /// Sets the day with which its weeks start, from 1 for Monday to 7 for Sunday. By default that follows the language.
    pub fn set_first_weekday(&mut self, weekday: impl Into<Option<u8>>) {
        self.first_weekday = weekday.into().map(|weekday| weekday.clamp(1, 7));
    }

    fn range(&self) -> [Date; 2] {
        let min = self.min.unwrap_or(Date::MIN);
        [min, self.max.unwrap_or(Date::MAX).max(min)]
    }

    fn page(&self) -> Page {
        let range @ [min, max] = self.range();
        let cursor = self.cursor.or(self.value).unwrap_or(self.today.date()).clamp(min, max);
        let first_weekday = self.first_weekday.unwrap_or_else(|| self.language.locale().first_weekday());
        Page { unit: self.unit, cursor, first_weekday, range }
    }

    fn choose(&mut self, date: Date, context: &mut Context<'_>) {
        // The app's value may lie outside the range.
        let before = self.value;
        (self.value, self.cursor) = (Some(date), None);
        if before != Some(date) {
            context.emit(Self::CHANGED, date);
        }
    }

    /// Does what a click on a spot does, and tells whether that is anything.
    fn activate(&mut self, spot: Spot, context: &mut Context<'_>) -> bool {
        let Some(date) = self.page().target(spot) else { return false };
        match (spot, self.unit) {
            (Spot::Cell(_), Unit::Day) => {
                self.choose(date, context);
                context.emit(Self::PICKED, date);
            }
            (Spot::Cell(_), unit) => (self.unit, self.cursor) = (unit.smaller(), Some(date)),
            (Spot::Arrow(_), _) => self.cursor = Some(date),
            (Spot::Title, Unit::Year) => self.unit = Unit::Day,
            (Spot::Title, unit) => self.unit = unit.larger(),
        }
        true
    }

    fn key(&mut self, key: &KeyEvent, context: &mut Context<'_>) -> bool {
        let page @ Page { unit, cursor, .. } = self.page();
        let (columns, cell) = (unit.grid()[0], page.cursor_cell());
        let forwards = if context.is_right_to_left() { -1 } else { 1 };
        let date = match (key.key(), key.modifiers()) {
            ("ArrowLeft", Modifiers::NONE) => unit.step(cursor, -forwards),
            ("ArrowRight", Modifiers::NONE) => unit.step(cursor, forwards),
            ("ArrowUp", Modifiers::NONE) => unit.step(cursor, -columns),
            ("ArrowDown", Modifiers::NONE) => unit.step(cursor, columns),
            ("Home", Modifiers::NONE) => unit.step(cursor, -(cell % columns)),
            ("End", Modifiers::NONE) => unit.step(cursor, columns - 1 - cell % columns),
            ("PageUp", Modifiers::NONE) => unit.turn(cursor, -1),
            ("PageDown", Modifiers::NONE) => unit.turn(cursor, 1),
            ("PageUp", Modifiers::SHIFT) => unit.larger().turn(cursor, -1),
            ("PageDown", Modifiers::SHIFT) => unit.larger().turn(cursor, 1),
            ("Enter" | " ", Modifiers::NONE) => return self.activate(Spot::Cell(cell), context),
            ("ArrowUp", Modifiers::PRIMARY) => return self.show(unit.larger()),
            ("ArrowDown", Modifiers::PRIMARY) => return self.show(unit.smaller()),
            ("Escape", Modifiers::NONE) => return self.show(Unit::Day),
            _ => return false,
        };
        let date = page.clamp(date.unwrap_or(cursor));
        match unit {
            Unit::Day => self.choose(date, context),
            Unit::Month | Unit::Year => self.cursor = Some(date),
        }
        true
    }

    /// Tells whether that is a change.
    fn show(&mut self, unit: Unit) -> bool {
        std::mem::replace(&mut self.unit, unit) != unit
    }
}

impl Node<DatePicker> {
    builders! { DatePicker:
        with_value = set_value(date: impl Into<Option<Date>>);
        with_min = set_min(date: impl Into<Option<Date>>);
        with_max = set_max(date: impl Into<Option<Date>>);
        with_first_weekday = set_first_weekday(weekday: impl Into<Option<u8>>);
    }
}

/// A string such as `"2024-12-31"`.
impl From<Date> for Data {
    fn from(date: Date) -> Self {
        date.to_string().into()
    }
}

/// A date, of which any time is dropped. An empty string is none, as null is.
fn date_form(example: &'static str) -> Form<Option<Date>> {
    let text = Form::pattern(r"^(\d{4}-\d\d-\d\d([Tt ].+)?)?$", example);
    text.expecting(r#"a date in quotes, such as "2024-12-31""#).optional().try_map(
        |text, data| {
            let date = text.filter(|text| !text.is_empty()).map(|text| text.parse::<Date>());
            date.transpose().map_err(|error| data.fault(error.to_string()))
        },
        |date| date.map(|date| date.to_string()),
    )
}

impl DatePicker {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("date-picker", "A calendar in the node's language, from which to pick a day.", Self::new)
            .with_key(
                Key::new(
                    "value",
                    "The chosen day of a date picker.",
                    date_form("2024-12-24"),
                    Self::value,
                    Self::set_value,
                )
                .editable(),
            )
            .with_key(Key::new(
                "min",
                "The earliest day that can be chosen.",
                date_form("2024-12-05"),
                Self::min,
                Self::set_min,
            ))
            .with_key(Key::new(
                "max",
                "The latest day that can be chosen.",
                date_form("2025-06-30"),
                Self::max,
                Self::set_max,
            ))
            .with_key(Key::new(
                "first-weekday",
                "The day with which a week starts. Unset, it follows the language.",
                Form::choice("weekday", &WEEKDAYS).optional(),
                Self::first_weekday,
                Self::set_first_weekday,
            ))
            .with_signal(Self::CHANGED, "The user changed the day; the value is `value`. Each arrow key sends one.")
            .with_signal(Self::PICKED, "The user clicked a day, or pressed Enter or Space on it; the value is `value`.")
            .with_part(Self::TITLE)
            .with_part(Self::ARROW)
            .with_part(Self::WEEKDAY)
            .with_part(Self::CELL)
            .with_part(Self::TODAY)
            .with_part(Self::OTHER_DAY)
    }
}

impl Widget for DatePicker {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.today.follow(painter);
        self.paint_page(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let cell = measurer.part_size(Self::CELL, Size::new(2.625 * em, 2.25 * em));
        let (natural, least) = (7.0 * cell.width, 7.0 * cell.width.min(1.75 * em));
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => least,
            Width::AtMost(width) => width.min(natural).max(least),
        };
        Measurement::new(width, ROWS * cell.height)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(theme.radius() * em / 16.0)
    }

    fn update(ui: &mut Ui, own: Handle<Self>) {
        if let Some(language) = ui[own].language.changed(ui, own) {
            ui[own].language = language;
        }
        if let Some(today) = ui[own].today.changed(ui) {
            ui[own].today = today;
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if self.hold.shuts_out(event, context) {
            return true;
        }
        let page = self.page();
        let under = |point| spot_at(context, page, point).and_then(|spot| Some((spot, page.target(spot)?)));
        match event {
            Event::Press(at) if at.pointer.is_primary() => self.pressed = under(at.position),
            Event::Click(at) => {
                let (pressed, under) = (self.pressed.take(), under(at.position));
                // The page may have turned under the pointer.
                if let Some((spot, _)) = under.filter(|_| pressed == under) {
                    self.activate(spot, context);
                }
            }
            Event::DragStart(at) if at.pointer.is_touch() => {
                let moved = at.position - at.start;
                if moved.x.abs() <= moved.y.abs() {
                    return false;
                }
                (self.swiping, self.pressed) = (Some(at.pointer), None);
            }
            Event::Release(at) if self.swiping == Some(at.pointer) => {
                self.swiping = None;
                let moved = at.position.x - at.start.x;
                if moved.abs() >= SWIPE * context.font_size() {
                    self.activate(
                        Spot::Arrow(if (moved < 0.0) == context.is_right_to_left() { -1 } else { 1 }),
                        context,
                    );
                }
            }
            Event::Cancel(pointer) if self.swiping == Some(*pointer) => self.swiping = None,
            Event::Key(key) if key.is_down() => return self.key(key, context),
            Event::Action(Action::Decrement) => return self.activate(Spot::Arrow(-1), context),
            Event::Action(Action::Increment) => return self.activate(Spot::Arrow(1), context),
            &Event::Action(Action::SetValue(Value::Index(Some(index)))) => {
                return page.spots().nth(index).is_some_and(|spot| self.activate(spot, context));
            }
            Event::Action(Action::SetValue(Value::Text(text))) => {
                let Some(date) = text.parse().ok().filter(|&date| page.clamp(date) == date) else { return false };
                self.unit = Unit::Day;
                self.choose(date, context);
            }
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        let (page, locale) = (self.page(), self.language.locale());
        let holds_value = |&index: &i32| page.date(Spot::Cell(index)).is_some_and(|date| self.value() == Some(date));
        let [columns, rows] = page.unit.grid();
        let index =
            if page.unit == Unit::Day { (0..columns * rows).find(holds_value) } else { Some(page.cursor_cell()) };
        Semantics {
            description: page.name(Spot::Title, &locale),
            options: page.spots().map(|spot| page.name(spot, &locale)).collect(),
            ..Semantics::new(Role::Calendar).with_value(Value::Index(index.map(|index| index as usize)))
        }
    }

    fn kind(&self) -> &'static str {
        "date-picker"
    }
}
