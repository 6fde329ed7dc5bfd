//! Drives a UI in a test, with no display and no system fonts, and compares it with golden images.

mod golden;
mod locator;

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::time::Duration;

pub use locator::{Locator, id};

use crate::{Image, Input, Offscreen, PixelPoint, PixelRect, Pointer, Ui, Wheel};

/// A [`Ui`] under test. It derefs to the `Ui`.
///
/// Frames are drawn by the same partial repaint that a window uses, and each is checked against a full repaint.
///
/// ```
/// use rimlight::testing::{Harness, id};
/// use rimlight::{Button, Ui};
///
/// let mut ui = Ui::new();
/// let buy = ui.add(ui.root(), Button::new("Buy").with_id("buy"));
/// ui.on(buy, Button::CLICKED, move |ui, ()| ui[buy].set_text("Bought"));
/// let mut app = Harness::new(ui, 160, 60);
/// app.click(id("buy"));
/// assert_eq!(app[buy].text(), "Bought");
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

    /// Presses and releases the mouse. This and the other actions draw a frame, and tell whether the input was used.
    ///
    /// # Panics
    /// If `target` finds nothing on screen, as do the other actions.
    #[track_caller]
    pub fn click(&mut self, target: impl Into<Locator>) -> bool {
        let at = target.into().point(self);
        self.press(at) | self.release(at)
    }

    /// Presses the mouse.
    #[track_caller]
    pub fn press(&mut self, target: impl Into<Locator>) -> bool {
        self.point(target, |at| Input::Press(Pointer::Mouse, at))
    }

    /// Moves the mouse.
    #[track_caller]
    pub fn move_to(&mut self, target: impl Into<Locator>) -> bool {
        self.point(target, |at| Input::Move(Pointer::Mouse, at))
    }

    /// Releases the mouse.
    #[track_caller]
    pub fn release(&mut self, target: impl Into<Locator>) -> bool {
        self.point(target, |at| Input::Release(Pointer::Mouse, at))
    }

    /// Scrolls by `x` and `y` screen pixels with the mouse at `target`.
    #[track_caller]
    pub fn wheel(&mut self, target: impl Into<Locator>, x: f32, y: f32) -> bool {
        self.point(target, |at| Input::Wheel(at, Wheel::Pixels(x, y)))
    }

    /// Gives the input that `input` makes for the point of `target`, as for a finger or another button.
    #[track_caller]
    pub fn point(&mut self, target: impl Into<Locator>, input: impl FnOnce(PixelPoint) -> Input) -> bool {
        let at = target.into().point(self);
        self.act(|ui| ui.input(input(at)))
    }

    /// Presses and releases a key, given as a [`Shortcut`](crate::Shortcut) is: `"Enter"`, `"Shift+Tab"`.
    ///
    /// # Panics
    /// If that is not a key.
    #[track_caller]
    pub fn key(&mut self, key: &str) -> bool {
        match key.parse() {
            Ok(key) => self.act(|ui| ui.strike(&key)),
            Err(error) => panic!("{error}"),
        }
    }

    /// Strikes a key for each grapheme. A line break is Enter, and a tab is Tab.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> bool {
        self.act(|ui| ui.type_keys(text))
    }

    /// Advances the clock, and draws a frame.
    #[track_caller]
    pub fn wait(&mut self, time: Duration) {
        self.act(|ui| ui.advance(time));
    }

    #[track_caller]
    fn act<T>(&mut self, action: impl FnOnce(&mut Ui) -> T) -> T {
        let result = action(self);
        self.frame();
        result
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
