//! Where the pieces of a date picker lie, and how they are drawn.

use super::DatePicker;
use super::page::{Page, Spot, Unit};
use crate::widgets::instruments::drawing::{centered_line, part_line};
use crate::widgets::look::{draw_sign, ink, mirrored, on_accent, pen, states_of_one};
use crate::{Locale, Look, NameStyle, NodeView, Painter, Path, Point, Rect, States, ThemeColor, Width};

/// The heading, the weekdays and six weeks.
pub(super) const ROWS: f32 = 8.0;
/// The opacity of what lies outside the range.
const OUT_OF_RANGE: f32 = 0.35;

/// A box that is given in the columns and the rows of a page of days.
fn area(view: &NodeView<'_>, [x, y, width, height]: [f32; 4]) -> Rect {
    let content = view.content_rect();
    let (column, row) = (content.width / 7.0, content.height / ROWS);
    mirrored(view, Rect::new(x * column, y * row, width * column, height * row).moved(content.origin()), content)
}

fn rect_of(view: &NodeView<'_>, unit: Unit, spot: Spot) -> Rect {
    let ([columns, rows], top) = (unit.grid(), if unit == Unit::Day { 2.0 } else { 1.0 });
    let (width, height) = (7.0 / columns as f32, (ROWS - top) / rows as f32);
    let cell = |index: i32| [(index % columns) as f32 * width, top + (index / columns) as f32 * height, width, height];
    let place = match spot {
        Spot::Cell(index) => cell(index),
        Spot::Arrow(pages) => [if pages < 0 { 0.0 } else { 6.0 }, 0.0, 1.0, 1.0],
        Spot::Title => [1.0, 0.0, 5.0, 1.0],
    };
    area(view, place)
}

pub(super) fn spot_at(view: &NodeView<'_>, page: Page, point: Point) -> Option<Spot> {
    page.spots().find(|&spot| rect_of(view, page.unit, spot).contains(point))
}

impl DatePicker {
    pub(super) fn paint_page(&self, painter: &mut Painter<'_>) {
        let (page, locale, em) = (self.page(), self.language.locale(), painter.font_size());
        let hovered = painter.mouse().and_then(|point| spot_at(painter, page, point));
        if page.unit == Unit::Day {
            Self::paint_weekdays(painter, page, &locale);
        }
        for (index, spot) in page.spots().enumerate() {
            let whole = rect_of(painter, page.unit, spot);
            painter.add_option(whole);
            let (rect, target) = (whole.inset(em / 16.0), page.target(spot));
            let is_cursor = spot == Spot::Cell(page.cursor_cell());
            let is_pointed = |pointed: Option<Spot>| target.is_some() && pointed == Some(spot);
            let pressed = self.pressed.map(|(spot, _)| spot);
            let states = states_of_one(painter, States::NONE, is_pointed(hovered), is_pointed(pressed))
                .with(States::FOCUSED, is_cursor && painter.is_focused())
                | States::NONE.with(States::DISABLED, target.is_none());
            let own = Look::new().with_color(painter.color()).with_radius(painter.radius());
            let own = if target.is_some() { own } else { own.with_opacity(OUT_OF_RANGE) };
            let (part, states, own, label) = match (spot, page.date(spot)) {
                (Spot::Title, _) => (Self::TITLE, states, own, page.name(spot, &locale)),
                (Spot::Arrow(_), _) => (Self::ARROW, states, own, String::new()),
                (Spot::Cell(_), None) => continue,
                (Spot::Cell(_), Some(date)) => {
                    let (part, own) = match page.unit {
                        unit if unit.joins(date, self.today.date()) => {
                            (Self::TODAY, own.with_border(em / 16.0, painter.accent()))
                        }
                        unit if unit.shares_page(date, page.cursor) => (Self::CELL, own),
                        _ => (Self::OTHER_DAY, own.with_color(ThemeColor::Muted)),
                    };
                    let is_chosen = self.value().is_some_and(|value| page.unit.joins(date, value));
                    let own = match is_chosen {
                        true => own.with_background(painter.accent()).with_color(on_accent(painter)),
                        false => own,
                    };
                    (part, states.with(States::SELECTED, is_chosen), own, page.unit.label(date, &locale))
                }
            };
            let shown = painter.nth_part(part, index, states, own);
            let tint = ink(painter).faded(shown.emphasis());
            let shown = shown.with_overlay(tint);
            if let Spot::Arrow(pages) = spot {
                draw_sign(painter, (part, &shown), rect, |painter, _, room| chevron(painter, room, pages));
            } else {
                painter.draw_part_with(&shown, rect, |painter, room| painter.text(&centered_line(label), room));
            }
            if is_cursor {
                painter.set_focus_ring(rect);
            }
        }
    }

    /// They are single letters if any short name is too wide for its column.
    fn paint_weekdays(painter: &mut Painter<'_>, page: Page, locale: &Locale) {
        // Any whole week will do, and the third is in the month.
        let week = || (14..21).filter_map(|index| page.date(Spot::Cell(index)));
        let line = |name| part_line(painter, Self::WEEKDAY, name, 0.8125 * painter.font_size());
        let names = |style| Vec::from_iter(week().map(|date| line(locale.weekday_name(date, style))));
        let [short, narrow] = [NameStyle::Short, NameStyle::Narrow].map(names);
        let room = painter.content_rect().width / 7.0 - 0.125 * painter.font_size();
        let fits = painter
            .measurer(Width::Natural)
            .inside_part(Self::WEEKDAY, |measurer| short.iter().all(|name| measurer.text(name).size().width <= room));
        for (column, name) in (if fits { short } else { narrow }).iter().enumerate() {
            let states = states_of_one(painter, States::NONE, false, false);
            let shown = painter.nth_part(Self::WEEKDAY, column, states, Look::new().with_color(ThemeColor::Muted));
            let rect = area(painter, [column as f32, 1.0, 1.0, 1.0]);
            painter.draw_part_with(&shown, rect, |painter, room| painter.text(name, room));
        }
    }
}

/// Draws a sign that points towards the pages that it turns to.
fn chevron(painter: &mut Painter<'_>, room: Rect, pages: i32) {
    let way = if (pages < 0) == painter.is_right_to_left() { 0.25 } else { -0.25 };
    let path = Path::builder().move_to(-way, -0.5).line_to(way, 0.0).line_to(-way, 0.5).build();
    let size = (0.65 * painter.font_size()).min(room.width).min(room.height);
    painter.stroke_path(&path.scaled(size, room.center()), pen(painter, 0.11), painter.color());
}
