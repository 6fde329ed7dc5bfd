//! What a date picker shows at one time: the days of a month, the months of a year, or twenty years.

use crate::{Date, DateStyle, Locale};

const YEARS: i32 = 20;

/// What each cell stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Day,
    Month,
    Year,
}

impl Unit {
    /// The columns and the rows of a page.
    pub fn grid(self) -> [i32; 2] {
        match self {
            Self::Day => [7, 6],
            Self::Month => [3, 4],
            Self::Year => [4, YEARS / 4],
        }
    }

    pub fn larger(self) -> Self {
        if self == Self::Day { Self::Month } else { Self::Year }
    }

    pub fn smaller(self) -> Self {
        if self == Self::Year { Self::Month } else { Self::Day }
    }

    /// The date so many cells on.
    pub fn step(self, date: Date, cells: i32) -> Option<Date> {
        match self {
            Self::Day => date.checked_add_days(cells),
            Self::Month => date.checked_add_months(cells),
            Self::Year => date.checked_add_months(12 * cells),
        }
    }

    /// The date so many pages on.
    pub fn turn(self, date: Date, pages: i32) -> Option<Date> {
        self.larger().step(date, if self == Self::Year { YEARS * pages } else { pages })
    }

    /// Whether two dates fall in one cell.
    pub fn joins(self, a: Date, b: Date) -> bool {
        match self {
            Self::Day => a == b,
            Self::Month => (a.year(), a.month()) == (b.year(), b.month()),
            Self::Year => a.year() == b.year(),
        }
    }

    /// Whether two dates belong to one page.
    pub fn shares_page(self, a: Date, b: Date) -> bool {
        if self == Self::Year { a.year() / YEARS == b.year() / YEARS } else { self.larger().joins(a, b) }
    }

    /// What a cell shows.
    pub fn label(self, date: Date, locale: &Locale) -> String {
        match self {
            Self::Day => locale.number(date.day().into(), None),
            Self::Month => locale.month_name(date),
            Self::Year => locale.year(date),
        }
    }

    /// What a screen reader calls a cell.
    pub fn name(self, date: Date, locale: &Locale) -> String {
        match self {
            Self::Day => locale.date(date.into(), DateStyle::Full),
            Self::Month => locale.month_and_year(date),
            Self::Year => locale.year(date),
        }
    }

    /// The heading of the page that a date belongs to.
    pub fn title(self, date: Date, locale: &Locale) -> String {
        if self != Self::Year {
            return self.larger().name(date, locale);
        }
        let year =
            |index| self.step(date, index - date.year() % YEARS).map(|date| locale.year(date)).unwrap_or_default();
        format!("{} – {}", year(0), year(YEARS - 1))
    }
}

/// Something to click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    /// It counts along each row in turn.
    Cell(i32),
    /// It turns this many pages.
    Arrow(i32),
    Title,
}

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub unit: Unit,
    /// The date that the keys move, and which the page is around.
    pub cursor: Date,
    pub first_weekday: u8,
    /// The least date and the greatest, in order.
    pub range: [Date; 2],
}

impl Page {
    /// Every cell, and then what is in the heading.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let [columns, rows] = self.unit.grid();
        (0..columns * rows).map(Spot::Cell).chain([Spot::Arrow(-1), Spot::Title, Spot::Arrow(1)])
    }

    pub fn cursor_cell(self) -> i32 {
        match self.unit {
            Unit::Day => {
                let before = i32::from(self.cursor.day()) - 1;
                before + (i32::from(self.cursor.weekday()) - before - i32::from(self.first_weekday)).rem_euclid(7)
            }
            Unit::Month => i32::from(self.cursor.month()) - 1,
            Unit::Year => self.cursor.year() % YEARS,
        }
    }

    pub fn clamp(self, date: Date) -> Date {
        date.clamp(self.range[0], self.range[1])
    }

    /// A date of the cell or the page that a spot leads to, unless the calendar ends before that.
    pub fn date(self, spot: Spot) -> Option<Date> {
        match spot {
            Spot::Cell(index) => self.unit.step(self.cursor, index - self.cursor_cell()),
            Spot::Arrow(pages) => self.unit.turn(self.cursor, pages),
            Spot::Title => Some(self.cursor),
        }
    }

    /// The date in range that a click on a spot leads to, unless it leads nowhere.
    pub fn target(self, spot: Spot) -> Option<Date> {
        let date = self.date(spot)?;
        let near = self.clamp(date);
        let is_open = match spot {
            Spot::Cell(_) => self.unit.joins(date, near),
            Spot::Arrow(_) => self.unit.shares_page(date, near),
            Spot::Title => true,
        };
        is_open.then_some(near)
    }

    pub fn name(self, spot: Spot, locale: &Locale) -> String {
        let name =
            |date| if let Spot::Cell(_) = spot { self.unit.name(date, locale) } else { self.unit.title(date, locale) };
        self.date(spot).map(name).unwrap_or_default()
    }
}
