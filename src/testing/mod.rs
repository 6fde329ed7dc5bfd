//! Drives a UI in a test, with no display and no system fonts, and compares it with golden images.

mod golden;

use std::ops::{Deref, DerefMut};
use std::path::Path;

use crate::{Image, KeyEvent, KeyState, Offscreen, PixelRect, Ui};

/// A [`Ui`] under test. It derefs to the `Ui`.
///
/// Frames are drawn by the same partial repaint that a window uses, and each is checked against a full repaint.
///
/// ```
/// use rimlight::testing::Harness;
/// use rimlight::{Color, Panel, Ui};
///
/// let mut ui = Ui::new();
/// let lamp = ui.add(ui.root(), Panel::new().with_size(8.0, 8.0).with_background(Color::RED));
/// ui.on_key(move |ui, _| {
///     ui[lamp].set_background(Color::GREEN);
///     true
/// });
/// let mut app = Harness::new(ui, 32, 32);
/// app.key("Enter");
/// assert_eq!(app.image().pixel(4, 4), Color::GREEN);
/// ```
#[derive(Debug)]
pub struct Harness {
    screen: Offscreen,
}

impl Harness {
    /// Puts `ui` on a screen of `width` by `height` pixels, and draws the first frame.
    ///
    /// # Panics
    /// If a side is zero.
    #[track_caller]
    pub fn new(mut ui: Ui, width: u32, height: u32) -> Self {
        assert!(width > 0 && height > 0, "a screen of {width}x{height} has no pixels to test");
        ui.set_system_fonts(false);
        ui.set_screen_size(width, height);
        let mut harness = Self { screen: Offscreen::new(ui) };
        harness.frame();
        harness
    }

    /// Draws a frame, and returns what it repainted.
    ///
    /// # Panics
    /// If the frame differs from a full repaint.
    #[track_caller]
    pub fn frame(&mut self) -> Vec<PixelRect> {
        let damage = self.screen.draw().damage().to_vec();
        if let Some(difference) = golden::Difference::between(&self.snapshot(), &self.screen.image()) {
            panic!("the partial repaint is not the same as a full one: {difference}");
        }
        damage
    }

    /// Draws a frame, and returns the whole screen.
    #[track_caller]
    pub fn image(&mut self) -> Image {
        self.frame();
        self.screen.image()
    }

    /// Presses and releases the key with this W3C name, and tells whether the press was used.
    pub fn key(&mut self, key: &str) -> bool {
        let used = self.input(KeyEvent::new(key, KeyState::Pressed));
        self.input(KeyEvent::new(key, KeyState::Released));
        used
    }

    /// Applies one line of steps, draws a frame, and returns what it repainted.
    ///
    /// # Panics
    /// If the line is not valid.
    #[cfg(feature = "scene")]
    #[track_caller]
    pub fn step(&mut self, line: &str) -> Vec<PixelRect> {
        if let Err(error) = line.parse().and_then(|step| self.apply(&step)) {
            panic!("{error}");
        }
        self.frame()
    }

    /// Draws a frame, and checks that every pixel equals the PNG's at `path`.
    ///
    /// With `RIMLIGHT_UPDATE=1` in the environment, it writes the golden instead, if it is missing or differs.
    ///
    /// # Panics
    /// If the golden is missing or differs. The frame, and a picture of the difference, are then written under
    /// `target/golden-failures`.
    #[track_caller]
    pub fn assert_golden(&mut self, path: impl AsRef<Path>) {
        let update = std::env::var_os("RIMLIGHT_UPDATE").is_some_and(|value| value == "1");
        let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        let (image, path) = (self.image(), path.as_ref());
        let outcome = match update {
            true => golden::update(&image, path),
            false => golden::check(&image, path, &Path::new(&target).join("golden-failures")),
        };
        if let Err(failure) = outcome {
            panic!("{failure}");
        }
    }
}

impl Deref for Harness {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        self.screen.ui()
    }
}

impl DerefMut for Harness {
    fn deref_mut(&mut self) -> &mut Ui {
        self.screen.ui_mut()
    }
}
