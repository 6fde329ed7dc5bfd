//! A safe face on LVGL's objects and on `objects.c`.

use std::ffi::{CString, c_char, c_void};
use std::ptr::NonNull;

use rimlight::{Color, Point, Rect};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Object(NonNull<c_void>);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Font(NonNull<c_void>);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Label(pub Object);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Chart(Object);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Table(Object);

/// A chart, and one of its series.
#[derive(Clone, Copy)]
pub struct Series(Chart, NonNull<c_void>);

// SAFETY: these match the C declarations. Objects and fonts come only from LVGL and are never deleted, so they are
// always valid, and the program has one thread. LVGL draws only in `peer_refresh`.
unsafe extern "C" {
    fn peer_screen(pixels: *mut u8, width: i32, height: i32, depth: Depth) -> Object;
    fn peer_refresh(screen: Object);
    fn peer_font(path: *const c_char, size: u32) -> Option<Font>;
    fn lv_label_set_text(label: Label, text: *const c_char);
    fn lv_chart_set_next_value(chart: Chart, series: NonNull<c_void>, value: i32);
    fn peer_set_cell(table: Table, row: u32, column: u32, text: *const c_char);
    safe fn peer_table(
        parent: Object,
        rows: u32,
        columns: u32,
        width: i32,
        row_height: i32,
        font: Font,
        rule: u32,
    ) -> Table;
    pub safe fn peer_heap() -> usize;
    pub safe fn peer_column(parent: Object, width: i32, font: Font) -> Object;
    pub safe fn peer_column_label(column: Object) -> Label;
    pub safe fn peer_box(parent: Object, width: i32, height: i32, radius: i32) -> Object;
    safe fn peer_scroll_to(table: Table, y: i32);
    safe fn peer_chart(parent: Object, points: u32, max: i32, line_width: i32, grid: u32) -> Chart;
    safe fn peer_series(chart: Chart, color: u32) -> NonNull<c_void>;
    safe fn lv_obj_set_size(object: Object, width: i32, height: i32);
    safe fn peer_ascent(font: Font) -> i32;
    safe fn peer_label(parent: Object, font: Font, color: u32) -> Label;
    safe fn peer_set_background(object: Object, color: u32);
    safe fn peer_set_border(object: Object, width: i32, color: u32);
    safe fn peer_align_right(object: Object);
    safe fn peer_fix_width(label: Label, width: i32);
    safe fn peer_add_ring(label: Label, ring: &'static [[i32; 2]; 9]);
    safe fn lv_obj_set_pos(object: Object, x: i32, y: i32);
    safe fn lv_obj_invalidate(object: Object) -> i32;
}

fn hex(color: Color) -> u32 {
    u32::from_be_bytes(color.to_rgba()) >> 8
}

/// The bytes of a pixel.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Depth {
    Rgb565 = 2,
    /// Blue, green, red and a byte that means nothing.
    Xrgb8888 = 4,
}

pub struct Display {
    pixels: Vec<u8>,
    depth: Depth,
    pub size: [u32; 2],
    pub screen: Object,
}

impl Display {
    pub fn new(size: [u32; 2], depth: Depth) -> Self {
        let mut pixels = vec![0; (size[0] * size[1]) as usize * depth as usize];
        // SAFETY: the buffer has this size, and stays where it is for as long as `refresh` can be called.
        let screen = unsafe { peer_screen(pixels.as_mut_ptr(), size[0] as i32, size[1] as i32, depth) };
        Self { pixels, depth, size, screen }
    }

    pub fn refresh(&mut self) {
        // SAFETY: this writes to `pixels`, which nothing else has borrowed.
        unsafe { peer_refresh(self.screen) }
    }

    pub fn to_rgba(&self) -> Vec<u8> {
        match self.depth {
            Depth::Rgb565 => crate::panel::rgba_from_565(&self.pixels),
            Depth::Xrgb8888 => {
                self.pixels.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]).collect()
            }
        }
    }

    /// Inter. It is a method because LVGL starts with its first display.
    pub fn font(&self, size: f32) -> Font {
        let path = concat!(env!("INTER_PATH"), "\0");
        // SAFETY: the path ends in a NUL.
        unsafe { peer_font(path.as_ptr().cast(), size as u32) }.expect("Inter is a font")
    }
}

impl Font {
    /// The top left corner of a label whose baseline starts at `origin`.
    pub fn corner(self, origin: Point) -> Point {
        Point::new(origin.x, origin.y - peer_ascent(self) as f32)
    }
}

impl Object {
    /// Adds a box whose corner is at `rect` less `from`.
    pub fn add_box(self, rect: Rect, from: Point, radius: f32, color: Option<Color>) -> Self {
        let child = peer_box(self, rect.width as i32, rect.height as i32, radius as i32);
        child.set_position(rect.origin() - from);
        if let Some(color) = color {
            child.set_background(color);
        }
        child
    }

    pub fn add_label(self, font: Font, color: Color, origin: Point) -> Label {
        let label = peer_label(self, font, hex(color));
        label.0.set_position(font.corner(origin));
        label
    }

    /// Adds a chart of lines from 0 to `max`, with a grid in this colour.
    pub fn add_chart(self, rect: Rect, points: usize, max: i32, line_width: f32, grid: Color) -> Chart {
        let chart = peer_chart(self, points as u32, max, line_width as i32, hex(grid));
        lv_obj_set_size(chart.0, rect.width as i32, rect.height as i32);
        chart.0.set_position(rect.origin());
        chart
    }

    /// Adds a table of equal columns and white text, with a rule of this colour under each row.
    pub fn add_table(self, rect: Rect, [rows, columns]: [usize; 2], row_height: f32, font: Font, rule: Color) -> Table {
        let table =
            peer_table(self, rows as u32, columns as u32, rect.width as i32, row_height as i32, font, hex(rule));
        lv_obj_set_size(table.0, rect.width as i32, rect.height as i32);
        table.0.set_position(rect.origin());
        table
    }

    pub fn set_background(self, color: Color) {
        peer_set_background(self, hex(color));
    }

    /// The positions of its children then count from inside the border.
    pub fn set_border(self, width: f32, color: Color) {
        peer_set_border(self, width as i32, hex(color));
    }

    pub fn set_position(self, at: Point) {
        lv_obj_set_pos(self, at.x as i32, at.y as i32);
    }

    /// Its position then runs from its parent's right edge to its own.
    pub fn align_right(self) {
        peer_align_right(self);
    }

    pub fn invalidate(self) {
        lv_obj_invalidate(self);
    }
}

impl Label {
    pub fn set_text(self, text: String) {
        let text = CString::new(text).expect("the text has no NUL");
        // SAFETY: the text ends in a NUL, and LVGL copies it.
        unsafe { lv_label_set_text(self, text.as_ptr()) }
    }

    /// A label that does not follow the size of its text takes a new one sooner.
    pub fn fix_width(self, width: f32) {
        peer_fix_width(self, width as i32);
    }

    pub fn add_ring(self, ring: &'static [[i32; 2]; 9]) {
        peer_add_ring(self, ring);
    }
}

impl Chart {
    pub fn add_series(self, color: Color) -> Series {
        Series(self, peer_series(self, hex(color)))
    }
}

impl Series {
    /// Adds a value, and drops the oldest.
    pub fn push(self, value: i32) {
        // SAFETY: the series is one of this chart's.
        unsafe { lv_chart_set_next_value(self.0, self.1, value) }
    }
}

impl Table {
    pub fn set_cell(self, row: usize, column: usize, text: String) {
        let text = CString::new(text).expect("the text has no NUL");
        // SAFETY: the text ends in a NUL, and LVGL copies it.
        unsafe { peer_set_cell(self, row as u32, column as u32, text.as_ptr()) }
    }

    pub fn scroll_to(self, y: usize) {
        peer_scroll_to(self, y as i32);
    }
}
