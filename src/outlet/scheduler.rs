//! Decides for a window and for the console when a frame is drawn, and draws it.
//!
//! Each turn of a loop calls [`tick`](Scheduler::tick), passes on its input, calls [`check`](Scheduler::check), draws if it
//! may [take a frame](Scheduler::take_frame), [ends](Scheduler::end_turn), and sleeps until the time which that gives. All of them go by the
//! time of the tick.

use std::time::{Duration, Instant};

use super::options::{Mirror, Options, Watchdog};
use super::stats::Stats;
use super::system_time;
use crate::{PixelFormat, PixelRect, PixelSize, Result, Target, Ui};

pub(super) struct Scheduler {
    /// The time of the last tick.
    now: Instant,
    /// The time from one of the display's frames to the next.
    interval: Duration,
    /// The earliest time for another frame.
    next_frame: Instant,
    /// Whether this turn has found the screen out of date, and has taken no frame.
    is_due: bool,
    /// Whether this turn has looked at all. It has not if nothing can be seen.
    is_lit: bool,
    preview: Option<PixelFormat>,
    stats: Option<Stats>,
    watchdog: Option<Box<dyn Watchdog>>,
    mirror: Option<Box<dyn Mirror>>,
}

impl Scheduler {
    pub fn start(options: &Options, ui: &mut Ui, now: Instant) -> Result<Self> {
        Ok(Self {
            now,
            interval: interval(None),
            next_frame: now,
            is_due: false,
            is_lit: false,
            preview: options.preview,
            stats: options.stats.then(Stats::new),
            watchdog: options.watchdog.and_then(|start| start()),
            mirror: options.mirror.as_ref().map(|plan| plan.open(&options.title, ui)).transpose()?,
        })
    }

    /// Comes after the last turn.
    pub fn finish(&mut self, ui: &mut Ui) {
        if let Some(mirror) = self.mirror.take() {
            mirror.close(ui);
        }
        ui.leave_screen();
    }

    pub fn set_rate(&mut self, millihertz: Option<u32>) {
        self.interval = interval(millihertz);
    }

    /// Starts a turn, and brings the UI's clocks up to date.
    pub fn tick(&mut self, ui: &mut Ui, now: Instant) {
        (self.is_due, self.is_lit) = (false, false);
        // This comes first, so that the timers that are due read the right time.
        ui.follow_system_time(system_time::utc(self.now.elapsed()));
        ui.pass_time(now - std::mem::replace(&mut self.now, now), false);
    }

    /// Finds whether a frame is due. It always is on a screen that `is_bare`, since that shows none.
    pub fn check(&mut self, ui: &mut Ui, is_bare: bool) {
        self.is_lit = true;
        let is_mirror_outdated = self.mirror.as_mut().is_some_and(|own| own.follow(ui) && own.is_outdated(true));
        self.look(ui, is_bare || is_mirror_outdated);
    }

    fn look(&mut self, ui: &mut Ui, needs_frame: bool) {
        self.is_due = ui.looks_different() || needs_frame || self.stats_deadline().is_some_and(|at| at <= self.now);
        if !self.is_due && !ui.awaits_pictures() {
            ui.note_shown();
        }
        if let Some(stats) = &mut self.stats {
            stats.add_work(self.now.elapsed());
        }
    }

    /// Whether a frame is due and the display's rate allows it, in which case it is counted. The first after a rest need
    /// not wait.
    pub fn take_frame(&mut self) -> bool {
        let is_taken = self.next_frame <= self.now && self.take_unpaced_frame();
        if is_taken {
            let is_in_step = self.now < self.next_frame + self.interval;
            self.next_frame = if is_in_step { self.next_frame } else { self.now } + self.interval;
        }
        is_taken
    }

    /// Whether a frame is due, for a display that says itself when it wants one.
    pub fn take_unpaced_frame(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }

    /// Draws a frame with the preview and the statistics that were asked for, and returns what it repainted.
    pub fn draw(&mut self, ui: &mut Ui, target: Target<'_>) -> Vec<PixelRect> {
        self.draw_with_mirror(ui, target.screen_size(), Some(target))
    }

    fn draw_with_mirror(&mut self, ui: &mut Ui, size: PixelSize, target: Option<Target<'_>>) -> Vec<PixelRect> {
        let mut paint = |mut target: Target<'_>| {
            let preview = self.preview.or(target.look());
            let Some(stats) = &mut self.stats else { return ui.draw_live(target.with_preview(preview)).to_vec() };
            stats.draw(ui, &mut target, preview, self.now);
            vec![target.size.rect()]
        };
        match &mut self.mirror {
            Some(mirror) => mirror.draw(size, target, &mut paint),
            None => target.map(paint).unwrap_or_default(),
        }
    }

    /// Tells when the loop must take its next turn, if nothing wakes it before.
    pub fn end_turn(&mut self, ui: &mut Ui) -> Option<Instant> {
        if !self.is_lit {
            self.turn_in_the_dark(ui);
        }
        let deadline = if self.is_due { Some(Duration::ZERO) } else { ui.deadline() };
        let for_stats = self.stats_deadline().filter(|&at| at > self.now);
        let for_watchdog = self.feed_watchdog();
        deadline.and_then(|deadline| self.paced(deadline)).into_iter().chain(for_stats).chain(for_watchdog).min()
    }

    /// Tells when it must next be fed. This alone ends a turn in which the display is still busy with the last frame.
    pub fn feed_watchdog(&mut self) -> Option<Instant> {
        self.watchdog.as_mut()?.feed()
    }

    /// A mirror goes on while the real screen is off. Without one, nothing waits for a frame that may not come before the morning.
    fn turn_in_the_dark(&mut self, ui: &mut Ui) {
        let needs_frame = self.mirror.as_mut().and_then(|own| own.follow(ui).then(|| own.is_outdated(false)));
        let Some(needs_frame) = needs_frame else { return ui.note_shown() };
        self.look(ui, needs_frame);
        if self.take_frame() {
            self.draw_with_mirror(ui, ui.screen_size(), None);
        }
    }

    /// When to wake for a UI with this deadline. Nothing can be shown before the next frame, so it waits for that.
    fn paced(&self, deadline: Duration) -> Option<Instant> {
        let asked = self.now.checked_add(deadline)?;
        Some(match self.next_frame > self.now {
            true => asked.max(self.next_frame),
            false if deadline < Duration::from_micros(1) => self.now + self.interval,
            false => asked,
        })
    }

    fn stats_deadline(&self) -> Option<Instant> {
        self.stats.as_ref()?.deadline()
    }
}

/// A display that gives no rate, or one that no display has, is taken to run at 60 Hz.
fn interval(millihertz: Option<u32>) -> Duration {
    Duration::from_secs(1000) / millihertz.filter(|rate| (10_000..=1_000_000).contains(rate)).unwrap_or(60_000)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Rotation};

    const SIDE: u32 = 64;

    /// A loop on a display of 50 Hz, whose clock is made up and counts in milliseconds.
    struct Loop {
        ui: Ui,
        scheduler: Scheduler,
        start: Instant,
        pixels: Vec<u32>,
        shade: u8,
    }

    impl Loop {
        fn new(options: Options) -> Self {
            let (mut ui, start) = (Ui::new(), Instant::now());
            ui.set_screen_size(SIDE, SIDE);
            let mut scheduler = Scheduler::start(&options, &mut ui, start).unwrap();
            scheduler.set_rate(Some(50_000));
            Self { ui, scheduler, start, pixels: vec![0; (SIDE * SIDE) as usize], shade: 0 }
        }

        fn change(&mut self) {
            self.shade = self.shade.wrapping_add(1);
            let root = self.ui.root();
            self.ui[root].set_background(Color::rgb(self.shade, 0, 0));
        }

        fn check(&mut self, now: u64, is_bare: bool) {
            self.scheduler.tick(&mut self.ui, self.start + Duration::from_millis(now));
            self.scheduler.check(&mut self.ui, is_bare);
        }

        fn draw(&mut self, rotation: Rotation) -> Vec<PixelRect> {
            let target = Target::from_words(&mut self.pixels, SIDE, SIDE).with_age(1).with_rotation(rotation);
            self.scheduler.draw(&mut self.ui, target)
        }

        fn wake_time(&mut self) -> Option<u64> {
            self.scheduler.end_turn(&mut self.ui).map(|at| (at - self.start).as_millis() as u64)
        }

        /// Tells whether it drew, and when it would wake.
        fn turn(&mut self, now: u64) -> (bool, Option<u64>) {
            self.check(now, false);
            let draws = self.scheduler.take_frame();
            if draws {
                self.draw(Rotation::None);
            }
            (draws, self.wake_time())
        }
    }

    #[test]
    fn a_still_screen_is_drawn_once_and_never_wakes() {
        let mut own = Loop::new(Options::default());
        assert_eq!([own.turn(0), own.turn(500)], [(true, None), (false, None)]);
    }

    #[test]
    fn the_wall_clock_is_brought_to_the_system_s_at_each_turn_and_never_wakes_the_loop() {
        let mut own = Loop::new(Options::default());
        assert_eq!(own.turn(0), (true, None));
        for _ in 0..2 {
            let (shown, real) = (own.ui.now(), crate::Moment::from_system());
            assert!(shown.is_within(own.start.elapsed() + Duration::from_secs(1), real), "{shown} is not {real}");
            own.ui.set_now(crate::Moment::new(0.0, 0));
            assert_eq!(own.turn(0), (false, None));
        }
    }

    #[test]
    fn a_change_after_a_rest_is_drawn_at_once_and_the_next_waits_for_the_display() {
        let mut own = Loop::new(Options::default());
        own.turn(0);
        own.change();
        assert_eq!(own.turn(105), (true, None));
        own.change();
        assert_eq!([own.turn(110), own.turn(125)], [(false, Some(125)), (true, None)]);
    }

    #[test]
    fn what_always_moves_is_drawn_at_the_rate_of_the_display_however_late_each_wake_up_is() {
        let (mut own, mut now, mut frames) = (Loop::new(Options::default()), 0, 0);
        while now < 2000 {
            own.change();
            frames += u32::from(own.turn(now).0);
            own.change();
            let (drew_again, wake) = own.turn(now);
            assert!(!drew_again);
            now = wake.unwrap() + 3;
        }
        assert_eq!((frames, own.ui.time().as_millis()), (100, 1983));
    }

    #[test]
    fn a_timer_wakes_the_loop_at_its_time_but_not_before_the_next_frame() {
        let mut own = Loop::new(Options::default());
        for delay in [5, 70] {
            own.ui.after(Duration::from_millis(delay), |_| ());
        }
        assert_eq!([0, 20, 70].map(|now| own.turn(now).1), [Some(20), Some(70), None]);
    }

    #[test]
    fn a_display_with_no_likely_rate_runs_at_60_hertz() {
        assert_eq!([None, Some(0), Some(u32::MAX)].map(interval), [Duration::from_secs(1) / 60; 3]);
    }

    #[test]
    fn a_bare_screen_gets_a_frame_though_nothing_changed() {
        let mut own = Loop::new(Options::default());
        own.turn(0);
        own.check(100, true);
        assert!(own.scheduler.take_frame());
    }

    #[test]
    fn a_display_that_paces_itself_is_asked_at_once_and_not_woken_for() {
        let mut own = Loop::new(Options::default());
        own.turn(0);
        own.change();
        own.check(1, false);
        assert_eq!((own.scheduler.take_unpaced_frame(), own.wake_time()), (true, None));
    }

    #[test]
    fn a_frame_that_was_due_does_not_wake_a_screen_that_has_gone_dark() {
        let mut own = Loop::new(Options::default());
        own.turn(0);
        own.change();
        assert_eq!(own.turn(1), (false, Some(20)));
        own.scheduler.tick(&mut own.ui, own.start + Duration::from_millis(20));
        assert_eq!(own.wake_time(), None);
    }

    #[test]
    fn statistics_are_drawn_once_more_a_second_after_the_last_change() {
        let mut own = Loop::new(Options { stats: true, ..Options::default() });
        assert_eq!([0, 400, 1000].map(|now| own.turn(now)), [(true, Some(1000)), (false, Some(1000)), (true, None)]);
    }

    #[test]
    fn a_preview_shows_with_or_without_statistics_at_any_rotation() {
        for (stats, rotation) in [false, true].into_iter().flat_map(|on| [(on, Rotation::None), (on, Rotation::Half)]) {
            let mut own = Loop::new(Options { stats, preview: Some(PixelFormat::Gray8), ..Options::default() });
            let root = own.ui.root();
            own.ui[root].set_background(Color::RED);
            own.draw(rotation);
            // By then the statistics no longer tint what was repainted.
            own.check(1000, false);
            own.draw(rotation);
            let top_left = if rotation == Rotation::None { own.pixels.first() } else { own.pixels.last() };
            let [blue, green, red, _] = top_left.unwrap().to_le_bytes();
            assert!(red > 0 && [green, blue] == [red; 2], "{stats}, {rotation:?}: {red} {green} {blue}");
        }
    }
}
