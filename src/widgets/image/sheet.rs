//! The frames of an animation that lie side by side in one picture.

use std::time::Duration;

use crate::{Form, Key, Keys, Painter, Rect, limits};

/// Divides an [`Image`](super::Image)'s picture into equal cells, which it plays in reading order.
///
/// ```
/// use rimlight::{Bitmap, Image, Sampling, SpriteSheet};
///
/// # let sheet = Bitmap::from_rgba(4, 2, &[255; 32])?;
/// let walker = Image::new(sheet).with_frames(SpriteSheet::new(4, 2, 12.0).with_count(7)).with_sampling(Sampling::Nearest);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SpriteSheet {
    columns: u32,
    rows: u32,
    fps: f32,
    count: Option<u32>,
    looping: bool,
}

impl SpriteSheet {
    const MOST: u32 = 16_384;

    /// A grid whose cells are all played, again and again, at this many a second. At 0 it stays on the first.
    pub fn new(columns: u32, rows: u32, fps: f32) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(1, Self::MOST));
        Self { columns, rows, fps: limits::FPS.clamp(fps), count: None, looping: true }
    }

    /// The same, with only the first so many cells in use.
    pub fn with_count(self, count: impl Into<Option<u32>>) -> Self {
        Self { count: count.into().map(|count| count.clamp(1, Self::MOST * Self::MOST)), ..self }
    }

    /// The same, starting again after the last frame, or else staying there.
    pub fn with_looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// The cells across.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The cells down.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The frames a second.
    pub fn fps(&self) -> f32 {
        self.fps
    }

    /// How many cells are in use, unless all are.
    pub fn count(&self) -> Option<u32> {
        self.count
    }

    /// Whether it starts again after the last frame.
    pub fn looping(&self) -> bool {
        self.looping
    }

    /// The frame to paint, of an animation that began at `start`.
    pub(super) fn frame(&self, painter: &mut Painter<'_>, start: Duration) -> u32 {
        let count = u64::from(self.count.unwrap_or(u32::MAX).min(self.columns * self.rows));
        // The period is rounded down, so that a frame is never late at a round time.
        let period = Duration::from_nanos((1e9 / f64::from(self.fps)) as u64);
        match self.looping {
            _ if self.fps == 0.0 || count == 1 => 0,
            true => (painter.ticks(start, period) % count) as u32,
            false => painter.ticks_up_to(start, period, count - 1) as u32,
        }
    }

    /// A frame's part of `whole`. Cells are whole pixels across, so what is left over at the right and the bottom is not shown.
    pub(super) fn cell(&self, whole: Rect, frame: u32) -> Rect {
        let sides = [whole.width / self.columns as f32, whole.height / self.rows as f32];
        let [width, height] = sides.map(|side| if side < 1.0 { side } else { side.floor() });
        let [column, row] = [frame % self.columns, frame / self.columns].map(|index| index as f32);
        Rect::new(whole.x + column * width, whole.y + row * height, width, height)
    }

    pub(super) fn form() -> Form<Self> {
        let whole = |most: u32| Form::whole(1..=most as i32).map(i32::unsigned_abs, |&count| count as i32);
        let fields = Keys::<Self>::new()
            .with_key(Key::new("columns", "The cells across.", whole(Self::MOST), Self::columns, |own, count| {
                own.columns = count
            }))
            .with_key(Key::new("rows", "The cells down.", whole(Self::MOST), Self::rows, |own, count| own.rows = count))
            .with_key(Key::new(
                "fps",
                "The frames a second. At 0 it stays on the first.",
                Form::number(limits::FPS.range()),
                Self::fps,
                |own, fps| own.fps = fps,
            ))
            .with_key(Key::new(
                "count",
                "How many of the cells are in use, if not all.",
                whole(Self::MOST * Self::MOST).optional(),
                Self::count,
                |own, count| own.count = count,
            ))
            .with_key(Key::new(
                "looping",
                "Whether it starts again after the last frame, or stays there.",
                Form::flag(),
                Self::looping,
                |own, looping| own.looping = looping,
            ));
        Form::table(|| Self::new(1, 1, 12.0), fields)
    }
}
