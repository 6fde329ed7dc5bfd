//! The workloads of a control panel's screen, which only rimlight and LVGL have widgets for: their data, and rimlight's side.

use rimlight::Length::Percent;
use rimlight::{
    Bitmap, Chart, ChartAxis, ChartSeries, Color, Label, Panel, PartStyle, PixelFormat, Rect, Table, TableColumn,
    Target, Theme, Ui,
};

use crate::layout::{ASCENT, Card, Text, card_among};
use crate::scenes::{ACCENT, BAR_HEIGHT, CARD, EDGE, PAGE, RADIUS, ROW_HEIGHT, reading};
use crate::workloads::{Workload, page};

pub const SIZE: [u32; 2] = [800, 480];

/// Twelve of the large dashboard's cards.
pub fn cards() -> impl Iterator<Item = Card> {
    (0..12).map(|index| card_among([4, 3], SIZE, index))
}

pub fn rgba_from_565(bytes: &[u8]) -> Vec<u8> {
    let widen = |level: u16, most: u16| ((level & most) * 255 / most) as u8;
    let pixels = bytes.as_chunks().0.iter().map(|&pixel| u16::from_le_bytes(pixel));
    pixels.flat_map(|pixel| [widen(pixel >> 11, 31), widen(pixel >> 5, 63), widen(pixel, 31), 255]).collect()
}

pub const POINTS: usize = 600;
pub const LINE_WIDTH: f32 = 2.0;
/// The name and the colour of each series.
pub const SERIES: [(&str, Color); 4] = [
    ("Inlet", Color::rgb(0x5b, 0x9d, 0xff)),
    ("Outlet", Color::rgb(0xe0, 0x7b, 0x00)),
    ("Bearing", Color::rgb(0x3d, 0xb8, 0x8b)),
    ("Motor", Color::rgb(0xc6, 0x4f, 0xb4)),
];
/// The end of the y axis.
pub const FULL_SCALE: i32 = 1000;

/// A sensor's reading: two slow waves, and noise of a fiftieth of the scale.
#[expect(clippy::disallowed_methods, reason = "no golden depends on it")]
pub fn sample(series: usize, index: usize) -> i32 {
    let wave = |period: usize| (index as f64 / period as f64 + series as f64).sin();
    let noise = (index * index * 7919 + series * 104_729 + index * 31) % 1009 % 21;
    (190.0 + 200.0 * series as f64 + 110.0 * wave(40 + 17 * series) + 40.0 * wave(9 + 2 * series)) as i32 + noise as i32
}

pub const TITLES: [&str; 5] = ["Time", "Source", "Event", "Reading", "State"];
pub const TABLE_ROWS: usize = 1000;

/// The first and the fourth column differ in every row.
pub fn cell(row: usize, column: usize) -> String {
    match column {
        0 => format!("{:02}:{:02}:{:02}", 8 + row * 7 / 3600, row * 7 / 60 % 60, row * 7 % 60),
        1 => format!("Pump station {}", 1 + row * 5 % 48),
        2 => ["Valve opened", "Pressure high", "Filter changed", "Flow steady"][row * 3 % 4].to_owned(),
        3 => reading(row * 7919 % 100_000),
        _ => ["Open", "Seen", "Closed"][row % 3].to_owned(),
    }
}

/// The table scrolls by 7 pixels a frame from its top, and starts again after 5,000 frames.
pub fn table_offset(frame: usize) -> usize {
    frame % 5000 * 7
}

struct Screen<F> {
    ui: Ui,
    pixels: Vec<u8>,
    change: F,
}

fn screen(ui: Ui, change: impl FnMut(&mut Ui, usize)) -> impl Workload {
    Screen { ui, pixels: vec![0; (SIZE[0] * SIZE[1] * 4) as usize], change }
}

impl<F: FnMut(&mut Ui, usize)> Workload for Screen<F> {
    fn frame(&mut self, number: usize) {
        (self.change)(&mut self.ui, number);
        let target = Target::new(&mut self.pixels, SIZE[0], SIZE[1], PixelFormat::Rgba8888).with_age(1);
        assert!(!self.ui.draw(target).expect("the target is sound").damage().is_empty());
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(SIZE[0], SIZE[1], &self.pixels).ok()
    }
}

struct Dashboard {
    ui: Ui,
    pixels: Vec<u8>,
}

impl Workload for Dashboard {
    fn frame(&mut self, _: usize) {
        let target = Target::new(&mut self.pixels, SIZE[0], SIZE[1], PixelFormat::Rgb565);
        assert!(!self.ui.draw(target).expect("the target is sound").damage().is_empty());
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(SIZE[0], SIZE[1], &rgba_from_565(&self.pixels)).ok()
    }
}

/// All of the cards are repainted in 16 bits, with the dither.
pub fn dashboard() -> impl Workload {
    let mut ui = page(PAGE);
    for Card { rect, texts, track, bar } in cards() {
        let rounded = |own: Rect, radius, color| {
            Panel::new().with_size(own.width, own.height).with_radius(radius).with_background(color)
        };
        let card = ui.add(ui.root(), rounded(rect, RADIUS, CARD).with_border(1.0, EDGE).with_position(rect.x, rect.y));
        for Text { text, size, color, origin } in texts {
            let label = Label::new(text).with_font_size(size).with_color(color);
            ui.add(card, label.with_position(origin.x - rect.x, origin.y - (size * ASCENT).round() - rect.y));
        }
        for (own, color) in [(track, EDGE), (bar, ACCENT)] {
            ui.add(card, rounded(own, BAR_HEIGHT / 2.0, color).with_position(own.x - rect.x, own.y - rect.y));
        }
    }
    Dashboard { ui, pixels: vec![0; PixelFormat::Rgb565.frame_bytes(SIZE[0], SIZE[1])] }
}

/// Each series gains a value and loses its oldest, so every line moves.
pub fn chart() -> impl Workload {
    let mut ui = page(PAGE);
    ui.set_theme(Theme::dark());
    let series = SERIES.into_iter().enumerate().map(|(series, (name, color))| {
        let values = (0..POINTS).map(|index| sample(series, index));
        ChartSeries::new(values).with_name(name).with_color(color).with_width(LINE_WIDTH)
    });
    let axis = |max: f64, ticks| ChartAxis::new().with_min(0.0).with_max(max).with_ticks(ticks);
    let chart = Chart::new().with_series(series).with_size(Percent(100.0), Percent(100.0));
    let chart = ui.add(ui.root(), chart.with_x_axis(axis(POINTS as f64, 6)).with_y_axis(axis(FULL_SCALE.into(), 5)));
    screen(ui, move |ui, frame| {
        for series in 0..SERIES.len() {
            ui[chart].append(series, [sample(series, POINTS + frame)], Some(POINTS));
        }
    })
}

/// Rows of five cells scroll under a header.
pub fn table() -> impl Workload {
    let mut ui = page(PAGE);
    ui.set_theme(Theme::dark());
    let column = |key: &str| TITLES.iter().position(|&title| title == key).expect("a column's key is its title");
    let table = Table::new(TITLES.map(|title| TableColumn::new(title, title)))
        .with_items(TABLE_ROWS, move |row, key| cell(row, column(key)).into())
        .with_part_style(Table::ROW, PartStyle::new().with_size(None, ROW_HEIGHT as f32));
    let table = ui.add(ui.root(), table.with_size(Percent(100.0), Percent(100.0)));
    ui[table].set_scroll_bars(false);
    screen(ui, move |ui, frame| ui[table].set_scroll(table_offset(frame) as f64))
}
