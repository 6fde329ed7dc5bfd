//! A screen in memory, repainted as a window's is.

use std::fmt;

use crate::{Bitmap, Frame, PixelFormat, PixelSize, Result, Target, Ui};

/// A [`Ui`] with a buffer of its own, which follows the `Ui`'s screen size and is repainted only where it changes.
///
/// ```
/// use rimlight::{Label, Offscreen, Ui};
///
/// let mut screen = Offscreen::new(Ui::new());
/// screen.draw()?;
/// let ui = screen.ui_mut();
/// ui.add(ui.root(), Label::new("Hi"));
/// assert_eq!(screen.draw()?.damage().len(), 1);
/// assert_eq!(screen.bitmap()?, screen.ui_mut().snapshot()?);
/// # Ok::<(), rimlight::Error>(())
/// ```
pub struct Offscreen {
    ui: Ui,
    size: PixelSize,
    pixels: Vec<[u8; 4]>,
    format: PixelFormat,
    /// Whether the last frame has all that it should.
    is_whole: bool,
}

impl Offscreen {
    /// A screen on which nothing has been drawn yet.
    pub fn new(ui: Ui) -> Self {
        Self { ui, size: PixelSize::default(), pixels: Vec::new(), format: PixelFormat::Rgba8888, is_whole: false }
    }

    /// The same screen, whose [bitmap](Self::bitmap) shows what a panel of this format would.
    #[must_use]
    pub fn with_format(self, format: PixelFormat) -> Self {
        Self { format, ..Self::new(self.ui) }
    }

    /// The format of the panel that it stands for.
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The tree.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// The tree, to change. Draw it through [`draw`](Self::draw) only, which counts on having drawn the last frame.
    pub fn ui_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }

    /// Gives the tree back.
    pub fn into_ui(self) -> Ui {
        self.ui
    }

    /// Runs what other threads have sent, and draws a frame.
    ///
    /// # Errors
    /// If it is past the [limit of work](Ui::set_work_limited), a picture cannot be decoded, or there are more
    /// [inks](Ui::set_inks) than its format has numbers for.
    pub fn draw(&mut self) -> Result<Frame<'_>> {
        self.ui.receive();
        let size = self.ui.screen_size();
        let age = usize::from(std::mem::replace(&mut self.size, size) == size);
        self.pixels.resize(size.area(), [0; 4]);
        let frame = self.ui.draw_checked(Target::showing(&mut self.pixels, size, self.format).with_age(age));
        self.is_whole = frame.is_ok();
        frame
    }

    /// Puts another tree on the screen, with the memory and the caches of the one before.
    #[cfg(all(feature = "scene", feature = "testing"))]
    pub(crate) fn replace_ui(&mut self, ui: Ui) {
        let old = std::mem::replace(&mut self.ui, ui);
        self.ui.adopt_caches(old);
        self.size = PixelSize::default();
    }

    /// The last frame as it lies in memory, premultiplied.
    #[cfg(feature = "testing")]
    pub(crate) fn last_frame(&self) -> (PixelSize, &[[u8; 4]]) {
        (self.size, &self.pixels)
    }

    /// The last frame, which is drawn now if there has been none, or if it failed.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    pub fn bitmap(&mut self) -> Result<Bitmap> {
        if !self.is_whole || self.ui.renderer.overload().is_some() {
            // All is repainted, since a picture that fails is met only where there is damage.
            self.size = PixelSize::default();
            self.draw()?;
        }
        Ok(Bitmap::from_premultiplied(self.size, self.pixels.clone()))
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Offscreen").field("ui", &self.ui).finish_non_exhaustive()
    }
}
