//! LVGL, rendering directly into the frame.

#[allow(unsafe_code, reason = "LVGL is written in C")]
mod objects;
mod panel;

use objects::{Depth, Display, Label};
use rimlight::{Bitmap, Color, Point, Rect};

use super::Task;
use crate::layout::*;
use crate::memory::{COLUMN_WIDTH, Texts};
use crate::scenes::*;
use crate::workloads::Workload;

type Change = Box<dyn FnMut(usize)>;

struct Screen(Display, Change);

impl Workload for Screen {
    fn frame(&mut self, number: usize) {
        self.1(number);
        self.0.refresh();
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(self.0.size[0], self.0.size[1], &self.0.to_rgba()).ok()
    }
}

pub fn start(task: Task) -> Box<dyn Workload> {
    let size = if task.is_panel() { crate::panel::SIZE } else { [WIDTH, HEIGHT] };
    let display = Display::new(size, if task == Task::Panel { Depth::Rgb565 } else { Depth::Xrgb8888 });
    let screen = display.screen;
    let change: Change = match task {
        Task::Dashboard | Task::FirstFrame => {
            dashboard(&display, cards());
            Box::new(move |_| screen.invalidate())
        }
        Task::Panel => {
            dashboard(&display, crate::panel::cards());
            Box::new(move |_| screen.invalidate())
        }
        Task::OneValue => {
            let value = dashboard(&display, cards())[CHANGING_CARD][VALUE];
            Box::new(move |frame| value.set_text(reading(frame)))
        }
        Task::Labels | Task::LabelsChanging => labels(&display, task == Task::LabelsChanging),
        Task::Scroll => scroll(&display),
        Task::Chart => panel::chart(&display),
        Task::Table => panel::table(&display),
        Task::Paragraph | Task::ParagraphWorld | Task::Photo => unreachable!("it is not given these"),
    };
    Box::new(Screen(display, change))
}

pub use objects::peer_heap as heap;

/// A column of boxes or labels, which has been drawn.
pub fn column(count: usize, text: Option<Texts>) -> impl Sized {
    let mut display = Display::new([WIDTH, HEIGHT], Depth::Xrgb8888);
    let column = objects::peer_column(display.screen, COLUMN_WIDTH as i32, display.font(16.0));
    for index in 0..count {
        match text {
            Some(text) => objects::peer_column_label(column).set_text(text(index)),
            None => objects::peer_box(column, 200, 20, 0).set_background(Color::RED),
        }
    }
    display.refresh();
    display
}

/// Builds a dashboard, and returns the labels of each card.
fn dashboard(display: &Display, cards: impl Iterator<Item = Card>) -> Vec<[Label; 3]> {
    display.screen.set_background(PAGE);
    let [small, large] = [0, VALUE].map(|line| display.font(CARD_LABELS[line].0));
    let add_card = |card: Card| {
        let parent = display.screen.add_box(card.rect, Point::ZERO, RADIUS, Some(CARD));
        parent.set_border(1.0, EDGE);
        let from = card.rect.inset(1.0).origin();
        parent.add_box(card.track, from, BAR_HEIGHT / 2.0, Some(EDGE));
        parent.add_box(card.bar, from, BAR_HEIGHT / 2.0, Some(ACCENT));
        card.texts.map(|Text { text, size, color, origin }| {
            let label = parent.add_label(if size == CARD_LABELS[0].0 { small } else { large }, color, origin - from);
            label.fix_width(CARD_TEXT_WIDTH);
            label.set_text(text);
            label
        })
    };
    cards.map(add_card).collect()
}

fn labels(display: &Display, changing: bool) -> Change {
    display.screen.set_background(FIELD);
    let font = display.font(LABEL_SIZE);
    let labels = Vec::from_iter((0..LABELS).map(|index| {
        let label = display.screen.add_label(font, Color::WHITE, Point::ZERO);
        label.fix_width(LABEL_WIDTH);
        label.set_text(label_text(index));
        label.add_ring(&RING);
        label
    }));
    Box::new(move |frame| {
        for (index, label) in labels.iter().enumerate() {
            label.0.set_position(font.corner(label_origin(index, frame)));
            if changing {
                label.set_text(new_label_text(index, frame));
            }
        }
    })
}

/// LVGL has no virtual list, so a screenful of rows is recycled on a tall sheet that moves.
fn scroll(display: &Display) -> Change {
    const { assert!(ROW_SLOTS.is_multiple_of(STRIPES.len()), "a recycled row must keep its stripe") };
    display.screen.set_background(PAGE);
    let font = display.font(ROW_FONT_SIZE);
    let rows = |count: usize| Rect::new(0.0, 0.0, WIDTH as f32, (count * ROW_HEIGHT) as f32);
    let sheet = display.screen.add_box(rows(LIST_ROWS), Point::ZERO, 0.0, None);
    let mut slots = Vec::from_iter((0..ROW_SLOTS).map(|slot| {
        let row = sheet.add_box(rows(1), Point::ZERO, 0.0, stripe(slot));
        let left = row.add_label(font, ROW_COLORS[0], Point::new(ROW_PADDING, row_baseline()));
        let right = row.add_label(font, ROW_COLORS[1], Point::new(-ROW_PADDING, row_baseline()));
        left.fix_width(ROW_TEXT_WIDTH);
        right.0.align_right();
        (None, row, [left, right])
    }));
    Box::new(move |frame| {
        let offset = scroll_offset(LIST_ROWS, frame);
        sheet.set_position(Point::new(0.0, -(offset as f32)));
        for index in visible_rows(offset) {
            let (shown, row, labels) = &mut slots[index % ROW_SLOTS];
            if shown.replace(index) != Some(index) {
                row.set_position(Point::new(0.0, (index * ROW_HEIGHT) as f32));
                labels.iter().zip(row_texts(index)).for_each(|(label, text)| label.set_text(text));
            }
        }
    })
}
