//! Measures the heap that each node of a long column takes after a frame, as the C library counts it.

use rimlight::{Color, Column, Extent, Label, Offscreen, Panel, Ui};

use crate::contenders::lvgl;
use crate::scenes::{HEIGHT, WIDTH};

pub const COLUMN_WIDTH: f32 = 600.0;
const SENTENCE: &str = "Passengers for the evening flight to Lisbon should wait near gate 12 upstairs";

/// The text of each label.
pub type Texts = fn(usize) -> String;

const NODES: [(&str, Option<Texts>); 3] = [
    ("box", None),
    ("short-label", Some(|index| format!("Order {index:05}"))),
    ("long-label", Some(|index| format!("{index:05}{SENTENCE} {SENTENCE}"))),
];

fn column(count: usize, text: Option<Texts>) -> Offscreen {
    let mut ui = Ui::new();
    ui.set_screen_size(WIDTH, HEIGHT);
    let column = ui.add(ui.root(), Column::new().with_size(COLUMN_WIDTH, Extent::Auto));
    for index in 0..count {
        match text {
            Some(text) => _ = ui.add(column, Label::new(text(index))),
            None => _ = ui.add(column, Panel::new().with_size(200.0, 20.0).with_background(Color::RED)),
        }
    }
    let mut screen = Offscreen::new(ui);
    screen.draw().expect("the column is within the limits");
    screen
}

/// The first column pays for what a contender sets up once, and the second for its frame and for what is on screen.
fn bytes_each<T>(column: impl Fn(usize) -> T) -> f64 {
    let [_, few, many] = [100, 100, 10_100].map(|count| {
        let (before, _kept) = (lvgl::heap(), column(count));
        lvgl::heap() as f64 - before as f64
    });
    (many - few) / 10_000.0
}

pub fn print(as_json: bool) {
    let mut rows = Vec::new();
    for (node, text) in NODES {
        let bytes = [bytes_each(|count| column(count, text)), bytes_each(|count| lvgl::column(count, text))];
        for (contender, bytes) in ["rimlight", "lvgl"].into_iter().zip(bytes) {
            rows.push(match as_json {
                true => format!(r#"{{"workload": "{node}", "contender": "{contender}", "bytes": {bytes:.0}}}"#),
                false => format!("{node:<12} {contender:<9} {bytes:>6.0} bytes"),
            });
        }
    }
    match as_json {
        true => println!("[{}]", rows.join(",\n ")),
        false => println!("{}", rows.join("\n")),
    }
}
