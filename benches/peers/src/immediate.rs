//! The workloads for renderers that have no widgets. A text is shaped once, and kept for as long as it shows.

use rimlight::{Bitmap, Color, Point, Rect};

use crate::contenders::Task;
use crate::layout::*;
use crate::scenes::*;
use crate::typesetter::{Line, Typesetter};
use crate::workloads::Workload;

pub const SCREEN: Rect = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);

pub trait Canvas: 'static {
    /// Starts to repaint `area`, with `background`.
    fn begin(&mut self, area: Rect, background: Color);
    fn fill_box(&mut self, rect: Rect, radius: f32, color: Color);
    fn fill_text(&mut self, line: &Line, origin: Point, color: Color);
    /// Strokes the glyphs, to [`LABEL_OUTLINE`] beyond their edges.
    fn stroke_text(&mut self, line: &Line, origin: Point, color: Color);
    fn finish(&mut self) {}
    /// The frame, in RGBA.
    fn pixels(&self) -> &[u8];
}

struct Painted<C, F>(C, F);

impl<C: Canvas, F: FnMut(&mut C, usize)> Workload for Painted<C, F> {
    fn frame(&mut self, number: usize) {
        self.1(&mut self.0, number);
        self.0.finish();
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(WIDTH, HEIGHT, self.0.pixels()).ok()
    }
}

pub fn start(mut canvas: impl Canvas, task: Task) -> Box<dyn Workload> {
    let mut typesetter = Typesetter::new();
    match task {
        Task::Dashboard | Task::FirstFrame => Box::new(Painted(canvas, dashboard(&mut typesetter))),
        Task::OneValue => {
            dashboard(&mut typesetter)(&mut canvas, 0);
            canvas.finish();
            Box::new(Painted(canvas, one_value(typesetter)))
        }
        Task::Labels | Task::LabelsChanging => {
            Box::new(Painted(canvas, labels(typesetter, task == Task::LabelsChanging)))
        }
        Task::Scroll => Box::new(Painted(canvas, scroll(typesetter))),
        Task::Panel | Task::Chart | Task::Table | Task::Paragraph | Task::ParagraphWorld | Task::Photo => {
            unreachable!("a canvas has no widgets")
        }
    }
}

fn dashboard<C: Canvas>(typesetter: &mut Typesetter) -> impl FnMut(&mut C, usize) + use<C> {
    let shaped = |card: Card| (card.texts.each_ref().map(|text| typesetter.shape(&text.text, text.size)), card);
    let cards = Vec::from_iter(cards().map(shaped));
    move |canvas, _| {
        canvas.begin(SCREEN, PAGE);
        for (lines, card) in &cards {
            canvas.fill_box(card.rect, RADIUS, EDGE);
            canvas.fill_box(card.rect.inset(1.0), RADIUS - 1.0, CARD);
            canvas.fill_box(card.track, BAR_HEIGHT / 2.0, EDGE);
            canvas.fill_box(card.bar, BAR_HEIGHT / 2.0, ACCENT);
            for (line, text) in lines.iter().zip(&card.texts) {
                canvas.fill_text(line, text.origin, text.color);
            }
        }
    }
}

/// These renderers track no damage, so they are told which box holds the number's ink, and repaint only that.
fn one_value<C: Canvas>(mut typesetter: Typesetter) -> impl FnMut(&mut C, usize) {
    let Text { size, color, origin, .. } = card(CHANGING_CARD).texts[VALUE];
    let area = Rect::new(origin.x, origin.y - 26.0, CARD_TEXT_WIDTH, 28.0);
    move |canvas, frame| {
        canvas.begin(area, CARD);
        canvas.fill_text(&typesetter.shape(&reading(frame), size), origin, color);
    }
}

fn labels<C: Canvas>(mut typesetter: Typesetter, changing: bool) -> impl FnMut(&mut C, usize) {
    let mut lines = Vec::from_iter((0..LABELS).map(|label| typesetter.shape(&label_text(label), LABEL_SIZE)));
    move |canvas, frame| {
        canvas.begin(SCREEN, FIELD);
        for (label, line) in lines.iter_mut().enumerate() {
            if changing {
                *line = typesetter.shape(&new_label_text(label, frame), LABEL_SIZE);
            }
            let origin = label_origin(label, frame);
            canvas.stroke_text(line, origin, Color::BLACK);
            canvas.fill_text(line, origin, Color::WHITE);
        }
    }
}

fn scroll<C: Canvas>(mut typesetter: Typesetter) -> impl FnMut(&mut C, usize) {
    let mut slots: [Option<(usize, [Line; 2])>; ROW_SLOTS] = [const { None }; ROW_SLOTS];
    move |canvas, frame| {
        canvas.begin(SCREEN, PAGE);
        let offset = scroll_offset(LIST_ROWS, frame);
        for row in visible_rows(offset) {
            let slot = &mut slots[row % ROW_SLOTS];
            slot.take_if(|(shown, _)| *shown != row);
            let (_, [left, right]) =
                slot.get_or_insert_with(|| (row, row_texts(row).map(|text| typesetter.shape(&text, ROW_FONT_SIZE))));
            let top = (row * ROW_HEIGHT) as f32 - offset as f32;
            if let Some(color) = stripe(row) {
                canvas.fill_box(Rect::new(0.0, top, SCREEN.width, ROW_HEIGHT as f32), 0.0, color);
            }
            let baseline = top + row_baseline();
            canvas.fill_text(left, Point::new(ROW_PADDING, baseline), ROW_COLORS[0]);
            let start = (SCREEN.width - ROW_PADDING - right.width).round();
            canvas.fill_text(right, Point::new(start, baseline), ROW_COLORS[1]);
        }
    }
}
