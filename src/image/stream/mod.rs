//! A picture that another thread writes again and again, as from a camera.

mod frame;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, Weak};

pub use frame::{VideoFormat, VideoFrame, YuvColors};

use super::{Art, Bell, ImageSource, codec};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{PixelRect, PixelSize, Transform};
use crate::lock::lock;
use crate::raster::{Surface, Zoom, ZoomScratch, halve};

/// A picture that any thread can write frames to, as from a camera or a video. Whatever shows its [`source`](Self::source)
/// shows the latest.
///
/// Its buffers are reused, so a frame allocates nothing, and nothing of it is cached. It wakes a tree only while it is on screen.
/// Clones are the same stream.
///
/// ```
/// use rimlight::{Color, Image, PictureStream, Ui, VideoFormat, VideoFrame};
///
/// let camera = PictureStream::new(2, 2)?;
/// let mut ui = Ui::new();
/// ui.add(ui.root(), Image::new(camera.source()).with_size(100.0, 100.0));
/// std::thread::spawn(move || camera.write(VideoFrame::new(VideoFormat::Gray, &[0; 4]))).join().unwrap()?;
/// assert_eq!(ui.snapshot()?.pixel(50, 50), Color::BLACK);
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
pub struct PictureStream(ImageSource);

impl PictureStream {
    /// A stream of frames of this size, which shows nothing until the first is written.
    ///
    /// # Errors
    /// If a side is zero or longer than [`PixelSize::MAX_SIDE`], or there are more than 100 million pixels.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let size = codec::within_limits(width, height)
            .map_err(|cause| Error::new(ErrorKind::Invalid, format!("not a usable stream: {cause}")))?;
        let stream = Stream {
            size,
            kernels: Kernels {
                zoom: |surface, rect, zoom, scratch| surface.zoom(rect, zoom, scratch),
                sample_row: |zoom, back, x, y, row| zoom.sample_row(back, x, y, row),
            },
            state: Mutex::default(),
        };
        Ok(Self(ImageSource::new(Art::Stream(Box::new(stream)).into(), 1.0)))
    }

    /// What an [`Image`](crate::Image), a background or a painter shows it by. A span and a window's icon do not show a stream.
    pub fn source(&self) -> ImageSource {
        self.0.clone()
    }

    /// The width and the height of its frames.
    pub fn size(&self) -> PixelSize {
        self.stream().size
    }

    /// Converts a frame on this thread, and makes it the one to show, in place of any that has not been shown yet. It never waits
    /// for the screen.
    ///
    /// # Errors
    /// If the frame's bytes or its stride are too few for the stream's size. The last frame then stays.
    pub fn write(&self, frame: VideoFrame<'_>) -> Result<()> {
        let stream = self.stream();
        frame.check(stream.size)?;
        let mut state = lock(&stream.state);
        let unused = state.buffers.iter().position(|still| Arc::strong_count(still) == 1);
        let still = unused.map_or_else(Arc::default, |index| state.buffers.swap_remove(index));
        drop(state);
        still.fill(stream.size, frame);

        let mut state = lock(&stream.state);
        state.buffers.push(still.clone());
        state.latest = Some(still);
        // A waker is the program's own code, which must not run under the lock.
        while let Some(bell) = state.bells.pop() {
            drop(state);
            if let Some(bell) = bell.upgrade() {
                bell.ring();
            }
            state = lock(&stream.state);
        }
        Ok(())
    }

    fn stream(&self) -> &Stream {
        self.0.variant(1.0).stream().expect("it was made from one")
    }
}

impl fmt::Debug for PictureStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PictureStream({}x{})", self.size().width, self.size().height)
    }
}

pub(crate) struct Stream {
    size: PixelSize,
    pub kernels: Kernels,
    state: Mutex<State>,
}

/// What draws a frame. A stream carries them, so that a program with none does not link them.
pub(crate) struct Kernels {
    pub zoom: fn(&mut Surface<'_>, PixelRect, &Zoom<'_>, &mut ZoomScratch),
    pub sample_row: SampleRow,
}

type SampleRow = fn(&Zoom<'_>, Transform, i32, i32, &mut [[u8; 4]]);

#[derive(Default)]
struct State {
    latest: Option<Arc<Still>>,
    /// One that nothing else holds is free to be written.
    buffers: Vec<Arc<Still>>,
    /// Those of the trees that have the latest frame on screen. Each is rung once.
    bells: Vec<Weak<Bell>>,
}

impl Stream {
    pub fn size(&self) -> PixelSize {
        self.size
    }

    pub fn latest(&self) -> Option<Arc<Still>> {
        lock(&self.state).latest.clone()
    }

    /// Has `bell` rung as soon as there is a later frame than `shown`.
    pub fn watch(&self, shown: Option<&Arc<Still>>, bell: &Arc<Bell>) {
        let mut state = lock(&self.state);
        if state.latest.as_ref().map(Arc::as_ptr) != shown.map(Arc::as_ptr) {
            drop(state);
            bell.ring();
        } else if !state.bells.iter().any(|other| other.as_ptr() == Arc::as_ptr(bell)) {
            state.bells.push(Arc::downgrade(bell));
        }
    }
}

/// One frame of a stream.
#[derive(Default)]
pub(crate) struct Still(RwLock<Levels>);

/// A frame, and its halves.
#[derive(Default)]
pub(crate) struct Levels {
    pub all: Vec<(PixelSize, Vec<[u8; 4]>)>,
    /// How many of those are of this frame.
    made: usize,
    pub is_opaque: bool,
}

impl Still {
    fn fill(&self, size: PixelSize, frame: VideoFrame<'_>) {
        let mut levels = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if levels.all.is_empty() {
            levels.all.push((size, vec![[0; 4]; size.area()]));
        }
        (levels.is_opaque, levels.made) = (frame.convert(size, &mut levels.all[0].1), 1);
    }

    /// Makes sure that it has been halved this often.
    pub fn halve(&self, times: usize) {
        if self.read().made > times {
            return;
        }
        let Levels { all, made, .. } = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        all.resize_with(all.len().max(times + 1), Default::default);
        for level in *made..=times {
            let [(size, whole), half] = all.get_disjoint_mut([level - 1, level]).expect("the indices differ");
            half.0 = halve(whole, *size, &mut half.1);
        }
        *made = (*made).max(times + 1);
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Levels> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}
