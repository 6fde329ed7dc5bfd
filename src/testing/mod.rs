//! Drives a UI in a test, with no display and no system fonts, and compares it with golden images.

#[cfg(feature = "scene")]
mod cases;
mod culprits;
mod difference;
mod golden;
mod locator;
mod png_match;
#[cfg(feature = "scene")]
mod suite;

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::time::Duration;

pub use culprits::Culprit;
pub use difference::Tolerance;
pub use golden::{Failure, Verdict};
pub use locator::{Locator, id, role, text};
#[cfg(feature = "scene")]
pub use suite::{Outcome, Results, Suite};

use crate::{Bitmap, Input, NodeId, Offscreen, PixelPoint, PixelRect, Pointer, Ui, Wheel};
use difference::Difference;
use golden::Judge;
use locator::{Spot, describe};

const ADVICE: &str = "If what was drawn is right, run again with RIMLIGHT_UPDATE=1.";
const FRAME: Duration = Duration::from_micros(16_667);

/// Holds the last frame to one for which every widget is measured and painted again.
fn check_repaint(screen: &mut Offscreen) -> Result<(), String> {
    let (drawn, format, ui) = (screen.bitmap().map_err(|error| error.to_string())?, screen.format(), screen.ui_mut());
    let fresh = ui.fresh_snapshot(format).map_err(|error| error.to_string())?;
    let Some(difference) = Difference::between(&fresh, &drawn, Tolerance::default()) else {
        return Ok(());
    };
    let suspect = if let Difference::Pixels { bounds, .. } = difference { ui.painter_of(bounds) } else { None };
    let advice = suspect
        .map(|node| format!("; does {} paint or measure something that is not in its own fields?", describe(ui, node)));
    Err(format!("the partial repaint is not the same as a fresh render: {difference}{}", advice.unwrap_or_default()))
}

/// Draws a frame, and holds it to the PNG at `golden` as [`Harness::assert_golden`] does, for a caller that must not panic.
pub fn check_golden(screen: &mut Offscreen, golden: impl AsRef<Path>, tolerance: Tolerance) -> Verdict {
    match screen.draw() {
        Ok(_) => Judge { tolerance, ..Judge::from_environment() }.judge(screen, golden.as_ref()),
        Err(error) => Verdict::of_error(error),
    }
}

#[track_caller]
fn or_panic<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(fault) => panic!("{fault}"),
    }
}

/// A [`Ui`] under test. It derefs to the `Ui`.
///
/// Frames are drawn by the same partial repaint that a window uses, and each is checked against a fresh render. The clock
/// moves only when it is told to, and the scale factor is the `Ui`'s. Each action first runs what other threads
/// have sent.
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
    judge: Judge,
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
        #[cfg(feature = "scene")]
        ui.keep_events();
        let mut harness = Self { screen: Offscreen::new(ui), judge: Judge::from_environment() };
        harness.frame();
        harness
    }

    /// Draws a frame, and returns what it repainted.
    ///
    /// # Panics
    /// If the frame differs from a fresh render.
    #[track_caller]
    pub fn frame(&mut self) -> Vec<PixelRect> {
        let damage = or_panic(self.screen.draw()).damage().to_vec();
        or_panic(check_repaint(&mut self.screen));
        damage
    }

    /// Draws a frame, and returns the whole screen.
    #[track_caller]
    pub fn bitmap(&mut self) -> Bitmap {
        self.frame();
        or_panic(self.screen.bitmap())
    }

    /// Presses and releases the mouse. This and the other actions draw a frame, and tell whether the input was used.
    ///
    /// # Panics
    /// If `target` does not find just one node, or that is hidden or covered, as do the other actions. One that has been
    /// scrolled away is brought into view first.
    #[track_caller]
    pub fn click(&mut self, target: impl Into<Locator>) -> bool {
        let at = self.aim(target.into(), true);
        self.press(at) | self.release(at)
    }

    /// The same with a finger.
    #[track_caller]
    pub fn tap(&mut self, target: impl Into<Locator>) -> bool {
        let (at, finger) = (self.aim(target.into(), true), Pointer::Touch(0));
        self.point(at, |at| Input::Press(finger, at)) | self.point(at, |at| Input::Release(finger, at))
    }

    /// Drags with the mouse, in eight frames, and rests before it lets go, so that nothing is flung. It takes a third of
    /// a second on the clock.
    #[track_caller]
    pub fn drag(&mut self, from: impl Into<Locator>, to: impl Into<Locator>) -> bool {
        let (from, to) = (self.aim(from.into(), true), self.aim(to.into(), false));
        let mut used = self.press(from);
        for part in (1..=8_u8).map(|eighths| f32::from(eighths) / 8.0) {
            self.advance(FRAME);
            used |= self.move_to(PixelPoint::new(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part));
        }
        self.advance(12 * FRAME);
        self.release(to) | used
    }

    /// The one node that `locator` finds.
    ///
    /// # Panics
    /// If it finds none, with a list of what is there; or several.
    #[track_caller]
    pub fn locate(&mut self, locator: impl Into<Locator>) -> NodeId {
        self.update();
        locator.into().one(self).0
    }

    /// Every node that `locator` finds, in the order that they are read.
    pub fn locate_all(&mut self, locator: impl Into<Locator>) -> Vec<NodeId> {
        self.update();
        locator.into().preferred(self).into_iter().map(|(node, _)| node).collect()
    }

    /// The point for a locator. With `reach`, a pointer there must get to its node.
    #[track_caller]
    fn aim(&mut self, locator: Locator, reach: bool) -> PixelPoint {
        self.update();
        if let Some(point) = locator.as_point() {
            return point;
        }
        let (node, option) = match locator.one(self) {
            (node, Some(Spot::Painted(text))) => return self.aim_at_painted(node, &text, reach),
            (node, Some(Spot::Option(index))) => (node, Some(index)),
            (node, None) => (node, None),
        };
        if reach && self.click_point(node).is_none() {
            self.reveal(node);
        }
        if let Some(index) = option.filter(|_| reach)
            && let Some(at) = self.option_rect(node, index).map(|rect| self.node_to_screen(node, rect.center()))
            && self.is_covered(node, at)
        {
            self.reveal_option(node, index);
        }
        let Some(center) = self.click_point(node) else { panic!("{} is not on screen", describe(self, node)) };
        let at = option
            .and_then(|index| self.option_rect(node, index))
            .map_or(center, |rect| self.node_to_screen(node, rect.center()));
        self.uncovered(node, at, reach)
    }

    #[track_caller]
    fn aim_at_painted(&mut self, node: NodeId, text: &str, reach: bool) -> PixelPoint {
        if reach && self.painted_text(node, text, true).is_none_or(|at| self.is_covered(node, at)) {
            self.reveal_painted_text(node, text);
        }
        let Some(at) = self.painted_text(node, text, true) else {
            panic!("the text {text:?} of {} is not on screen", describe(self, node))
        };
        self.uncovered(node, at, reach)
    }

    #[track_caller]
    fn uncovered(&mut self, node: NodeId, at: PixelPoint, reach: bool) -> PixelPoint {
        if reach && self.is_covered(node, at) {
            let cover = self.node_at(at).or(self.modal()).map_or("something".to_owned(), |cover| describe(self, cover));
            panic!("{} is covered by {cover}", describe(self, node));
        }
        at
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
        let at = self.aim(target.into(), false);
        self.act(|ui| ui.input(input(at)))
    }

    /// Presses and releases a key, given as a [`Shortcut`](crate::Shortcut) is: `"Enter"`, `"Shift+Tab"`.
    ///
    /// # Panics
    /// If that is not a key.
    #[track_caller]
    pub fn key(&mut self, key: &str) -> bool {
        let key = or_panic(key.parse());
        self.act(|ui| ui.strike(&key))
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

    /// Advances the clock a frame at a time until nothing moves, and returns how long that took. It does not
    /// wait for timers, or for a caret to blink.
    ///
    /// # Panics
    /// If something still moves after a minute, as a spinner does.
    #[track_caller]
    pub fn run_until_idle(&mut self) -> Duration {
        let started = self.time();
        let mut damage = self.frame();
        while self.deadline().is_some_and(|deadline| deadline < Duration::from_micros(1)) {
            if self.time() - started > Duration::from_secs(60) {
                let mover = damage.first().and_then(|&area| self.painter_of(area)).map(|node| describe(self, node));
                panic!(
                    "{} still moves after a minute; use `wait` for what never ends",
                    mover.unwrap_or("something".to_owned())
                );
            }
            // What has gone on for this long is probably endless, and need not be watched so closely.
            let step = if self.time() - started < Duration::from_secs(5) { FRAME } else { 17 * FRAME };
            self.advance(step);
            damage = self.frame();
        }
        self.time() - started
    }

    /// Changes the screen's size in pixels, and draws a frame.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) {
        self.act(|ui| ui.set_screen_size(width, height));
    }

    #[track_caller]
    fn act<T>(&mut self, action: impl FnOnce(&mut Ui) -> T) -> T {
        self.update();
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
        self.update();
        or_panic(line.parse().and_then(|step| self.apply(&step)));
        let damage = self.frame();
        self.run_after_frame();
        damage
    }

    /// Draws a frame, and checks that every pixel equals the PNG's at `path`.
    ///
    /// With `RIMLIGHT_UPDATE=1` in the environment, it writes the golden instead, if it is missing or differs.
    ///
    /// # Panics
    /// If the golden is missing or differs: the frame, and a picture of the difference, are then written under
    /// `target/golden-failures`. Also if the frame shows a character that no loaded font has.
    #[track_caller]
    pub fn assert_golden(&mut self, path: impl AsRef<Path>) {
        self.frame();
        if let Verdict::Failed(failure) = self.judge.judge(&mut self.screen, path.as_ref()) {
            panic!("{failure}\n{}", if failure.actual.is_some() { ADVICE } else { "" });
        }
    }

    /// Sets how much a frame may differ from its golden.
    pub fn set_tolerance(&mut self, tolerance: Tolerance) {
        self.judge.tolerance = tolerance;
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
