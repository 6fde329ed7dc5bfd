//! Slint's software renderer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Once};

use bytemuck::cast_slice_mut;
use rimlight::{Bitmap, Color, Point, Rect};
use slint::fontique_011::{fontique, shared_collection};
use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType, TargetPixel,
};
use slint::platform::{Platform, WindowAdapter};
use slint::{ComponentHandle, Model, ModelRc, ModelTracker, PhysicalSize, PlatformError, VecModel};

use super::Task;
use crate::layout::{self, ASCENT, LIST_ROWS, RING, VALUE};
use crate::scenes::*;
use crate::workloads::Workload;

slint::slint! {
    export { Dashboard, Labels, Orders } from "scenes.slint";
}

/// Slint starts soonest if it has no installed fonts to list, and lays text out without Parley.
pub const FIRST_FRAME_ENVIRONMENT: [(&str, &str); 2] =
    [("FONTCONFIG_FILE", concat!(env!("OUT_DIR"), "/fonts.conf")), ("SLINT_SOFTWARE_RENDERER_PARLEY_DISABLED", "1")];

thread_local! {
    /// The window for the next component that is made.
    static NEXT_WINDOW: RefCell<Option<Rc<MinimalSoftwareWindow>>> = const { RefCell::new(None) };
}

struct Offscreen;

impl Platform for Offscreen {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(NEXT_WINDOW.take().ok_or("no window was prepared")?)
    }
}

/// Opaque RGBA, blended two channels at a time. It is about a tenth faster than Slint's own pixel, but for a tenth
/// slower on the whole dashboard.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Pixel(u32);

impl TargetPixel for Pixel {
    fn blend(&mut self, color: PremultipliedRgbaColor) {
        const LANES: u32 = 0x00ff_00ff;
        let rest = 256 - u32::from(color.alpha);
        let below = ((self.0 & LANES) * rest) >> 8 & LANES | ((self.0 >> 8 & LANES) * rest) & !LANES;
        self.0 = below + bytemuck::cast::<_, u32>(color);
    }

    fn from_rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_ne_bytes([red, green, blue, 255]))
    }
}

struct Screen<C, F> {
    window: Rc<MinimalSoftwareWindow>,
    component: C,
    pixels: Vec<u32>,
    task: Task,
    change: F,
}

impl<C, F: FnMut(&C, usize)> Workload for Screen<C, F> {
    fn frame(&mut self, number: usize) {
        (self.change)(&self.component, number);
        self.window.request_redraw();
        let (pixels, stride) = (&mut self.pixels, WIDTH as usize);
        self.window.draw_if_needed(|renderer| {
            match self.task {
                Task::Dashboard | Task::FirstFrame => {
                    renderer.render(cast_slice_mut::<_, PremultipliedRgbaColor>(pixels), stride)
                }
                _ => renderer.render(cast_slice_mut::<_, Pixel>(pixels), stride),
            };
        });
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(WIDTH, HEIGHT, bytemuck::cast_slice::<_, u8>(&self.pixels)).ok()
    }
}

fn screen<C: ComponentHandle + 'static>(
    task: Task,
    component: impl FnOnce() -> Result<C, PlatformError>,
    change: impl FnMut(&C, usize) + 'static,
) -> Box<dyn Workload> {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        slint::platform::set_platform(Box::new(Offscreen)).expect("there is no other platform");
        shared_collection().register_fonts(fontique::Blob::new(Arc::new(damascene_fonts_inter::INTER_VARIABLE)), None);
    });
    // Partial rendering pays only where part of the screen stays as it was.
    let repaint = if task == Task::OneValue { RepaintBufferType::ReusedBuffer } else { RepaintBufferType::NewBuffer };
    let window = MinimalSoftwareWindow::new(repaint);
    NEXT_WINDOW.set(Some(window.clone()));
    let component = component().expect("the window was prepared");
    window.set_size(PhysicalSize::new(WIDTH, HEIGHT));
    component.show().expect("an off-screen window always shows");
    Box::new(Screen { window, component, pixels: vec![0; BYTES / 4], task, change })
}

pub fn start(task: Task) -> Box<dyn Workload> {
    match task {
        Task::Dashboard | Task::FirstFrame => screen(task, dashboard, |_, _| {}),
        Task::OneValue => screen(task, dashboard, |ui, frame| ui.set_changing_value(reading(frame).into())),
        Task::Labels | Task::LabelsChanging => screen(task, labels, move |ui, frame| {
            let (places, texts) = (ui.get_places(), ui.get_texts());
            for label in 0..LABELS {
                let Point { x, y } = corner(layout::label_origin(label, frame), LABEL_SIZE);
                places.set_row_data(label, Offset { x, y });
                if task == Task::LabelsChanging {
                    texts.set_row_data(label, new_label_text(label, frame).into());
                }
            }
        }),
        Task::Scroll => screen(task, orders, |ui, frame| ui.set_content_y(-(scroll_offset(LIST_ROWS, frame) as f32))),
        Task::Panel | Task::Chart | Task::Table | Task::Paragraph | Task::ParagraphWorld | Task::Photo => {
            unreachable!("it is not given these")
        }
    }
}

fn convert(color: Color) -> slint::Color {
    let [red, green, blue, alpha] = color.to_rgba();
    slint::Color::from_argb_u8(alpha, red, green, blue)
}

fn model<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(items))
}

/// The top left corner of a text whose baseline starts at `origin`.
fn corner(origin: Point, size: f32) -> Point {
    Point::new(origin.x, origin.y - (size * ASCENT).round())
}

fn card(card: layout::Card) -> Card {
    let place = |rect: Rect, from: Point| Place {
        x: rect.x - from.x,
        y: rect.y - from.y,
        width: rect.width,
        height: rect.height,
    };
    let from = card.rect.origin();
    let [title, value, note] = card.texts.map(|layout::Text { text, size, color, origin }| {
        let Point { x, y } = corner(origin, size) - from;
        Caption { text: text.into(), x, y, size, color: convert(color) }
    });
    let (track, bar) = (place(card.track, from), place(card.bar, from));
    Card { place: place(card.rect, Point::ZERO), title, value, note, track, bar }
}

fn dashboard() -> Result<Dashboard, PlatformError> {
    let ui = Dashboard::new()?;
    ui.set_cards(model(layout::cards().map(card)));
    ui.set_page(convert(PAGE));
    ui.set_surface(convert(CARD));
    ui.set_edge(convert(EDGE));
    ui.set_accent(convert(ACCENT));
    ui.set_radius(RADIUS);
    ui.set_changing_card(CHANGING_CARD as i32);
    ui.set_changing_value(card_texts(CHANGING_CARD)[VALUE].as_str().into());
    Ok(ui)
}

fn labels() -> Result<Labels, PlatformError> {
    let ui = Labels::new()?;
    ui.set_places(model(vec![Offset::default(); LABELS]));
    ui.set_texts(model((0..LABELS).map(|label| label_text(label).into())));
    ui.set_ring(model(RING.map(|[x, y]| Offset { x: x as f32, y: y as f32 })));
    ui.set_page(convert(FIELD));
    ui.set_size(LABEL_SIZE);
    ui.set_label_width(layout::LABEL_WIDTH);
    Ok(ui)
}

/// Makes a row when the list asks for it.
struct Rows;

impl Model for Rows {
    type Data = Row;

    fn row_count(&self) -> usize {
        LIST_ROWS
    }

    fn row_data(&self, row: usize) -> Option<Row> {
        let [left, right] = row_texts(row).map(Into::into);
        Some(Row { stripe: layout::stripe(row).map(convert).unwrap_or_default(), left, right })
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &()
    }
}

fn orders() -> Result<Orders, PlatformError> {
    let ui = Orders::new()?;
    ui.set_rows(ModelRc::new(Rows));
    ui.set_page(convert(PAGE));
    ui.set_left_color(convert(ROW_COLORS[0]));
    ui.set_right_color(convert(ROW_COLORS[1]));
    ui.set_size(ROW_FONT_SIZE);
    ui.set_row_height(ROW_HEIGHT as f32);
    ui.set_inset(ROW_PADDING);
    ui.set_text_y(corner(Point::new(0.0, layout::row_baseline()), ROW_FONT_SIZE).y);
    Ok(ui)
}
