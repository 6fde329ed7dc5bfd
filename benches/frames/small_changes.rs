//! Small changes, whose cost should not depend on how much else is on screen.

use std::collections::VecDeque;
use std::time::Duration;

use rimlight::Length::Percent;
use rimlight::*;

use crate::scenes::*;
use crate::workloads::{Workload, cards, changing, page, screen};

/// A spinner turns on a card of the dashboard, at 60 frames a second.
pub fn spinner() -> impl Workload {
    let (mut ui, value) = cards();
    ui.add(value, Spinner::new().with_font_size(24.0).with_position(Percent(100.0), 0.0).with_anchor(1.0, 0.0));
    screen(ui, 1, |ui, _| ui.advance(Duration::from_secs(1) / 60))
}

/// The mouse goes from one of `count` buttons to another. Nothing is drawn, so that hit-testing is most of the time.
pub fn pointer(count: usize) -> impl Workload {
    struct Moves(Ui, Vec<PixelPoint>);

    impl Workload for Moves {
        fn frame(&mut self, number: usize) {
            assert!(self.0.input(Input::Move(Pointer::Mouse, self.1[number * 37 % self.1.len()])));
        }
    }

    let mut ui = Ui::new();
    ui.set_screen_size(WIDTH, HEIGHT);
    let add = |index: usize| {
        let cell = index * 7919 % 10_000;
        let (x, y) = ((cell % 100) as f32 * 19.2, (cell / 100) as f32 * 10.8);
        ui.add(ui.root(), Button::new("").with_padding(0.0).with_size(18.0, 10.0).with_position(x, y));
        PixelPoint::new(x + 9.0, y + 5.0)
    };
    let centers = (0..count).map(add).collect();
    Moves(ui, centers)
}

/// One of `count` positioned siblings changes. They fill a grid in an order that has nothing to do with their places.
pub fn scattered(count: usize) -> impl Workload {
    let mut ui = page(Color::WHITE);
    let labels: Vec<_> = Vec::from_iter((0..count).map(|index| {
        let cell = index * 7919 % 10_000;
        let label = Label::new((index % 100).to_string()).with_font_size(8.0);
        ui.add(ui.root(), label.with_position((cell % 100) as f32 * 19.2, (cell / 100) as f32 * 10.8))
    }));
    changing(ui, labels[50])
}

/// One cell changes in a table of rows of ten nodes.
pub fn table(count: usize) -> impl Workload {
    let mut ui = page(Color::WHITE);
    let table = ui.add(ui.root(), Column::new().with_size(Percent(100.0), Extent::Auto));
    let mut cells = Vec::new();
    for row in 0..count / 10 {
        let line = ui.add(table, Row::new().with_gap(24.0));
        cells.extend((0..9).map(|cell| ui.add(line, Label::new(reading(row * 9 + cell)))));
    }
    changing(ui, cells[44])
}

/// One label changes in a single column of `count`.
pub fn column(count: usize) -> impl Workload {
    let mut ui = page(Color::WHITE);
    let column = ui.add(ui.root(), Column::new().with_size(400.0, Extent::Auto));
    let labels: Vec<_> = (0..count).map(|index| ui.add(column, Label::new(reading(index)))).collect();
    changing(ui, labels[20])
}

/// What a frame does to a long column.
#[derive(Clone, Copy)]
pub enum Edit {
    /// Adds a label at the end, or takes it away again.
    Append,
    /// Gives the third label a second line, or takes that away.
    Resize,
    /// Takes away the first label, and adds one at the end.
    Rotate,
    Scroll,
    /// Gives the column a width that it has not had lately, so that every label is laid out again.
    Widen,
}

/// A column of `count` labels, which takes its width from them, in a view that scrolls.
pub fn long_column(count: usize, edit: Edit) -> impl Workload {
    let mut ui = page(Color::WHITE);
    let view = ui.add(ui.root(), ScrollView::new().with_size(Percent(100.0), Percent(100.0)));
    let column = ui.add(view, Column::new().with_gap(2.0).with_align_self(AlignItems::Start));
    let label = |number: usize| Label::new(format!("Order {} is ready", reading(number % 50)));
    let mut labels = VecDeque::from_iter((0..count).map(|index| ui.add(column, label(index))));
    if let Edit::Append = edit {
        ui[view].scroll_to_end();
    }
    screen(ui, 1, move |ui, number| match edit {
        Edit::Append if number % 2 == 0 => labels.push_back(ui.add(column, label(number))),
        Edit::Append => _ = ui.remove(labels.pop_back().expect("one has been added")),
        Edit::Resize => ui[labels[2]].set_text(["Order\nis late", "Order is late"][number % 2]),
        Edit::Rotate => {
            ui.remove(labels.pop_front().expect("there are always as many"));
            labels.push_back(ui.add(column, label(count + number)));
        }
        Edit::Widen => ui[column].set_size(100.0 + (number % 2 * 200 + number % 19) as f32, Extent::Auto),
        Edit::Scroll => ui[view].set_scroll(0.0, (number % 100 * 7) as f64),
    })
}
