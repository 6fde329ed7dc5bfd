//! rimlight's side of each workload that `benches/peers` also gives to other renderers, through its public API.

use std::hint::black_box;

use rimlight::Length::Percent;
use rimlight::*;

use crate::scenes::*;

/// Something that can be timed.
pub trait Workload {
    /// Does the work of frame `number`, from the first change to the last pixel.
    fn frame(&mut self, number: usize);

    /// The last frame, to show that two contenders drew the same scene.
    fn picture(&self) -> Option<Bitmap> {
        None
    }
}

pub struct FrameCopy([Vec<u8>; 2]);

impl FrameCopy {
    pub fn new() -> Self {
        Self([vec![1; BYTES], vec![2; BYTES]])
    }
}

impl Workload for FrameCopy {
    fn frame(&mut self, _: usize) {
        let [from, to] = black_box(&mut self.0);
        to.copy_from_slice(from);
    }
}

pub struct Screen<F> {
    ui: Ui,
    pixels: Vec<u8>,
    age: usize,
    change: F,
}

pub fn screen<F: FnMut(&mut Ui, usize)>(ui: Ui, age: usize, change: F) -> Screen<F> {
    Screen { ui, pixels: vec![0; BYTES], age, change }
}

impl<F: FnMut(&mut Ui, usize)> Workload for Screen<F> {
    fn frame(&mut self, number: usize) {
        (self.change)(&mut self.ui, number);
        let target = Target::new(&mut self.pixels, WIDTH, HEIGHT, PixelFormat::Rgba8888).with_age(self.age);
        assert!(!self.ui.draw(target).expect("the target is sound").damage().is_empty());
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(WIDTH, HEIGHT, &self.pixels).ok()
    }
}

pub fn page(background: Color) -> Ui {
    let mut ui = Ui::new();
    let root = ui.root();
    ui[root].set_background(background);
    ui
}

/// The dashboard, and the label that changes in it.
pub fn cards() -> (Ui, Handle<Label>) {
    let mut ui = page(PAGE);
    let root = ui.root();
    let value = add_cards(&mut ui, root);
    (ui, value)
}

pub fn add_cards(ui: &mut Ui, parent: NodeId) -> Handle<Label> {
    let grid = ui.add(parent, Column::new().with_size(Percent(100.0), Percent(100.0)).with_padding(GAP).with_gap(GAP));
    let mut values = Vec::new();
    for row in 0..ROWS {
        let line = ui.add(grid, Row::new().with_gap(GAP).with_grow(1.0));
        for index in row * COLUMNS..(row + 1) * COLUMNS {
            let card = Column::new().with_size(0.0, Extent::Auto).with_grow(1.0).with_justify(Justify::SpaceBetween);
            let card = card.with_padding(GAP).with_background(CARD).with_border(1.0, EDGE).with_radius(RADIUS);
            let card = ui.add(line, card);
            let labels = card_texts(index).into_iter().zip(CARD_LABELS);
            let labels = labels
                .map(|(text, (size, color))| ui.add(card, Label::new(text).with_font_size(size).with_color(color)));
            values.push(labels.collect::<Vec<_>>()[1]);
            let bar = |width: Extent, color| {
                Panel::new().with_size(width, BAR_HEIGHT).with_radius(BAR_HEIGHT / 2.0).with_background(color)
            };
            let track = ui.add(card, bar(Extent::Auto, EDGE));
            ui.add(track, bar(Extent::Percent(level(index) as f32), ACCENT));
        }
    }
    values[CHANGING_CARD]
}

pub fn dashboard() -> impl Workload {
    screen(cards().0, 0, |_, _| {})
}

pub fn changing(ui: Ui, label: Handle<Label>) -> impl Workload {
    screen(ui, 1, move |ui, frame| ui[label].set_text(reading(frame)))
}

pub fn one_value() -> impl Workload {
    let (ui, value) = cards();
    changing(ui, value)
}

/// Striped rows of two labels fill the screen, and scroll.
pub fn scroll(count: usize) -> impl Workload {
    let mut ui = page(PAGE);
    let list = List::new(count, |ui, row, index| {
        ui[row].set_background(STRIPES[index % 2]);
        ui[row].set_padding([0.0, ROW_PADDING]);
        let [left, right] = row_texts(index).map(|text| Label::new(text).with_font_size(ROW_FONT_SIZE));
        ui.add(row, left.with_color(ROW_COLORS[0]).with_grow(1.0));
        ui.add(row, right.with_color(ROW_COLORS[1]));
    });
    let list = list.with_row_height(ROW_HEIGHT as f32).with_scroll_bars(false);
    let list = ui.add(ui.root(), list.with_size(Percent(100.0), Percent(100.0)));
    screen(ui, 1, move |ui, frame| ui[list].set_scroll(scroll_offset(count, frame) as f64))
}

/// The wheel turns over the middle of a list whose rows have one to three lines.
pub fn measured(count: usize) -> impl Workload {
    let mut ui = page(PAGE);
    let list = List::new(count, |ui, row, index| {
        ui[row].set_background(STRIPES[index % 2]);
        ui[row].set_padding([6.0, ROW_PADDING]);
        let lines = Vec::from_iter((0..=index % 3).map(|line| format!("Line {line} of entry {:03}", index % 1000)));
        ui.add(row, Label::new(lines.join("\n")).with_font_size(ROW_FONT_SIZE).with_color(ROW_COLORS[0]));
    });
    let mut list = list.with_measures_rows(true).with_size(Percent(100.0), Percent(100.0));
    list.scroll_to_row(count / 2);
    ui.add(ui.root(), list);
    screen(ui, 1, move |ui, frame| {
        let by = if frame / 1000 % 2 == 0 { 7.0 } else { -7.0 };
        ui.input(rimlight::Input::Wheel(rimlight::PixelPoint::new(50.0, 50.0), rimlight::Wheel::Pixels(0.0, by)));
    })
}

/// Outlined labels all move. If they are `changing`, they all get a new text too.
pub fn labels(changing: bool) -> impl Workload {
    let mut ui = page(FIELD);
    let label = |index| Label::new(label_text(index)).with_font_size(LABEL_SIZE).with_color(Color::WHITE);
    let labels: Vec<_> =
        (0..LABELS).map(|index| ui.add(ui.root(), label(index).with_outline(LABEL_OUTLINE, Color::BLACK))).collect();
    screen(ui, 1, move |ui, frame| {
        for (index, &label) in labels.iter().enumerate() {
            let position = label_position(index, frame);
            ui[label].set_position(position.x, position.y);
            if changing {
                ui[label].set_text(new_label_text(index, frame));
            }
        }
    })
}
