//! LVGL's side of the workloads of a control panel.

use rimlight::{Color, Point, Rect};

use super::Change;
use super::objects::Display;
use crate::panel::*;
use crate::scenes::{CARD, EDGE, MUTED, PAGE, ROW_FONT_SIZE, ROW_HEIGHT};

/// The labels and the legend lie outside the chart, so they are drawn only once.
pub fn chart(display: &Display) -> Change {
    const PLOT: Rect = Rect::new(41.0, 12.0, 749.0, 419.0);
    let (screen, font) = (display.screen, display.font(12.0));
    screen.set_background(PAGE);
    let label = |text: String, color, x, y| screen.add_label(font, color, Point::new(x, y)).set_text(text);
    for tick in 0..=5 {
        label((FULL_SCALE * tick / 5).to_string(), MUTED, 6.0, PLOT.bottom() + 4.0 - PLOT.height * tick as f32 / 5.0);
    }
    for tick in 0..=6 {
        label((POINTS * tick / 6).to_string(), MUTED, PLOT.x - 14.0 + PLOT.width * tick as f32 / 6.0, 450.0);
    }
    let chart = screen.add_chart(PLOT, POINTS, FULL_SCALE, LINE_WIDTH, EDGE);
    let lines = Vec::from_iter(SERIES.into_iter().enumerate().map(|(series, (name, color))| {
        let left = 260.0 + 76.0 * series as f32;
        screen.add_box(Rect::new(left, 467.0, 12.0, 3.0), Point::ZERO, 0.0, Some(color));
        label(name.into(), Color::WHITE, left + 18.0, 472.0);
        let line = chart.add_series(color);
        (0..POINTS).for_each(|index| line.push(sample(series, index)));
        line
    }));
    Box::new(move |frame| {
        for (series, line) in lines.iter().enumerate() {
            line.push(sample(series, POINTS + frame));
        }
    })
}

/// LVGL's table has no fixed header, so that is a box of labels above it.
pub fn table(display: &Display) -> Change {
    let ([width, height], row_height) = (SIZE.map(|side| side as f32), ROW_HEIGHT as f32);
    let (screen, font) = (display.screen, display.font(ROW_FONT_SIZE));
    screen.set_background(PAGE);
    let header = screen.add_box(Rect::new(0.0, 0.0, width, row_height), Point::ZERO, 0.0, Some(CARD));
    for (column, title) in TITLES.into_iter().enumerate() {
        let left = 12.0 + width * column as f32 / TITLES.len() as f32;
        header.add_label(font, MUTED, Point::new(left, 26.0)).set_text(title.into());
    }
    let rect = Rect::new(0.0, row_height, width, height - row_height);
    let table = screen.add_table(rect, [TABLE_ROWS, TITLES.len()], row_height, font, EDGE);
    for row in 0..TABLE_ROWS {
        (0..TITLES.len()).for_each(|column| table.set_cell(row, column, cell(row, column)));
    }
    Box::new(move |frame| table.scroll_to(table_offset(frame)))
}
