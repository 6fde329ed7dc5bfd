//! Moves the clock on, and runs the timers and all else that falls due on the way.

use std::time::Duration;

use super::clock::{Alarm, Clock};
use crate::ui::callbacks::{Callback, share};
use crate::ui::{CallbackId, Event, Ui};
use crate::work::Work;

impl Ui {
    /// How far the UI's clock has been [advanced](Self::advance). It starts at zero, and a window keeps it running.
    pub fn time(&self) -> Duration {
        self.clock.now()
    }

    /// Moves the clock on. Each timer and each animation's end on the way runs at its own time, so that one long step
    /// gives what many short ones do, and takes as long.
    pub fn advance(&mut self, by: Duration) {
        self.pass_time(by, true);
    }

    /// Moves the clock on. Unless it is to `replay` them all, a timer that has missed several turns takes one: on a real
    /// clock, one that is slower than its period would otherwise fall further behind with every frame.
    pub(crate) fn pass_time(&mut self, by: Duration, replay: bool) {
        if self.is_in_callback() {
            return self.run_outside(move |ui| ui.pass_time(by, replay));
        }
        let end = self.clock.now().saturating_add(by);
        // What starts to move when it is first painted must be painted at the time of its change.
        self.settle();
        let mut sampled_at = self.clock.now();
        while Work::Events.spend(1, 2000)
            && let Some(alarm) = self.clock.next_due(end)
        {
            // Where nobody looks, the other animations need not be brought up to this time.
            if let Alarm::AnimationEnd(id) = alarm
                && !self.is_awaited(id)
            {
                self.run(move |ui| ui.finish_animation(id));
                continue;
            }
            let is_later = std::mem::replace(&mut sampled_at, self.clock.now()) != self.clock.now();
            let late = if replay { Duration::ZERO } else { end.saturating_sub(self.clock.now()) };
            self.run(move |ui| {
                if is_later {
                    ui.sample_animations();
                }
                ui.ring(alarm, late);
            });
            self.settle();
        }
        self.clock.move_to(end);
        Work::Events.spend(self.animations.running.len(), 400);
        self.run(|ui| {
            ui.sample_animations();
            for key in ui.clock.take_woken() {
                ui.deliver(key, &Event::Wake);
            }
        });
    }

    fn ring(&mut self, alarm: Alarm, late: Duration) {
        match alarm {
            Alarm::AnimationEnd(id) => self.finish_animation(id),
            Alarm::LongPress(pointer) => self.long_press(pointer),
            Alarm::Wake(key) => _ = self.deliver(key, &Event::Wake),
            Alarm::Timer(id) => {
                if let Some(Callback::Idle(_, callback)) = self.callbacks.get(id) {
                    return callback.borrow_mut()(self, &());
                }
                let Some(Callback::Timer(period, callback)) = self.callbacks.get(id) else { return };
                match period {
                    Some(period) => {
                        let turns = u32::try_from(late.as_nanos() / period.as_nanos() + 1).unwrap_or(u32::MAX);
                        self.clock.set(alarm, period.saturating_mul(turns));
                    }
                    None => drop(self.callbacks.forget(id)),
                }
                callback.borrow_mut()(self, &());
            }
        }
    }

    /// How long a loop may sleep before it must [advance](Self::advance) the clock. It is next to nothing while anything
    /// that can be seen moves, and `None` when only input or another thread can change anything.
    pub fn deadline(&mut self) -> Option<Duration> {
        self.settle();
        if self.clock.wakes_with_next_frame() || self.dispatch.has_pending() {
            return Some(Duration::ZERO);
        }
        let times = self.clock.next_alarm().into_iter().chain(self.passes.next_expiry());
        times.map(|time| time.saturating_sub(self.clock.now())).chain(self.animations_rest_for()).min()
    }

    /// Calls `callback` once, after `delay`, which is at least a millisecond.
    pub fn after(&mut self, delay: Duration, callback: impl FnOnce(&mut Ui) + 'static) -> CallbackId {
        let mut callback = Some(callback);
        self.add_timer(delay, false, move |ui| {
            if let Some(callback) = callback.take() {
                callback(ui);
            }
        })
    }

    /// Calls `callback` each time that `period`, at least a millisecond, has passed. It does not drift.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut ui = rimlight::Ui::new();
    /// let seconds = ui.store(0);
    /// ui.every(Duration::from_secs(1), move |ui| ui[seconds] += 1);
    /// ui.advance(Duration::from_millis(3500));
    /// assert_eq!((ui[seconds], ui.deadline()), (3, Some(Duration::from_millis(500))));
    /// ```
    pub fn every(&mut self, period: Duration, callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        self.add_timer(period, true, callback)
    }

    /// Calls `callback` when the user has done nothing for `timeout`, counted at first from now. It is not called again
    /// until the user has been back.
    pub fn on_idle(&mut self, timeout: Duration, mut callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        let (timeout, callback) = (timeout.max(Clock::LEAST_PERIOD), share(move |ui: &mut Ui, _: &()| callback(ui)));
        let id = self.callbacks.add(Callback::Idle(timeout, callback));
        self.clock.set(Alarm::Timer(id), timeout);
        id
    }

    /// How long ago the user last did anything.
    pub fn idle_time(&self) -> Duration {
        self.clock.now() - self.dispatch.last_input()
    }

    pub(in crate::ui) fn restart_idle_timers(&mut self) {
        for &id in &self.callbacks.general {
            if let Some(Callback::Idle(timeout, _)) = self.callbacks.get(id) {
                self.clock.set(Alarm::Timer(id), timeout);
            }
        }
    }

    fn add_timer(&mut self, delay: Duration, repeats: bool, mut callback: impl FnMut(&mut Ui) + 'static) -> CallbackId {
        let (delay, callback) = (delay.max(Clock::LEAST_PERIOD), share(move |ui: &mut Ui, _: &()| callback(ui)));
        let id = self.callbacks.add(Callback::Timer(repeats.then_some(delay), callback));
        self.clock.set(Alarm::Timer(id), delay);
        id
    }
}
