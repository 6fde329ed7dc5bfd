//! The UI's own time, and all that is due at some point of it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use smallvec::SmallVec;

use crate::input::Pointer;
use crate::render::NodeKey;
use crate::ui::{AnimationId, CallbackId};

/// Those that are due at the same time go off in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Alarm {
    AnimationEnd(AnimationId),
    LongPress(Pointer),
    Wake(NodeKey),
    Timer(CallbackId),
}

#[derive(Default)]
pub(in crate::ui) struct Clock {
    now: Duration,
    by_time: BTreeSet<(Duration, Alarm)>,
    times: BTreeMap<Alarm, Duration>,
    /// The widgets to wake with the next frame.
    next_frame: Vec<NodeKey>,
}

impl Clock {
    /// What sets itself again waits at least this long, so that moving the clock comes to an end.
    pub const LEAST_PERIOD: Duration = Duration::from_millis(1);

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn set(&mut self, alarm: Alarm, delay: Duration) {
        self.cancel(alarm);
        if let Some(time) = self.now.checked_add(delay) {
            self.times.insert(alarm, time);
            self.by_time.insert((time, alarm));
        }
    }

    pub fn cancel(&mut self, alarm: Alarm) {
        if let Some(time) = self.times.remove(&alarm) {
            self.by_time.remove(&(time, alarm));
        }
    }

    pub fn cancel_timer(&mut self, id: CallbackId) {
        self.cancel(Alarm::Timer(id));
    }

    /// Has a widget woken after `delay`, in place of any delay before. With none, it is woken with the next frame.
    pub fn wake_after(&mut self, key: NodeKey, delay: Duration) {
        self.cancel(Alarm::Wake(key));
        match delay.is_zero() {
            true => self.next_frame.push(key),
            false => self.set(Alarm::Wake(key), delay.max(Self::LEAST_PERIOD)),
        }
    }

    pub fn wakes_with_next_frame(&self) -> bool {
        !self.next_frame.is_empty()
    }

    /// The widgets to wake with this frame, each once.
    pub fn take_woken(&mut self) -> SmallVec<[NodeKey; 16]> {
        let mut woken = SmallVec::from_iter(self.next_frame.drain(..));
        woken.sort_unstable();
        woken.dedup();
        woken
    }

    /// When the first alarm is due.
    pub fn next_alarm(&self) -> Option<Duration> {
        self.by_time.first().map(|&(time, _)| time)
    }

    /// Goes on to `time`, unless that has passed.
    pub fn move_to(&mut self, time: Duration) {
        self.now = self.now.max(time);
    }

    /// Goes on to the first alarm, if that is due by `end`.
    pub fn next_due(&mut self, end: Duration) -> Option<Alarm> {
        let &(time, alarm) = self.by_time.first().filter(|&&(time, _)| time <= end)?;
        self.cancel(alarm);
        self.move_to(time);
        Some(alarm)
    }
}
