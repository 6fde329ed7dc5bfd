//! Has the tree follow what changes outside any step: input, the language and the clock.

use std::sync::Arc;
use std::time::Duration;

use super::engine::Engine;
use super::listener::Heard;
use super::write_back::{Occasion, follow_input};
use crate::scene::apply::Batch;
use crate::scene::data::{Segment, TimeUnit};
use crate::ui::follower::Job;
use crate::{CallbackId, Emitted, Moment, Translations, Ui};

/// How many repeats may fail in one go before the rest is left for the next change.
const MOST_FAILURES: usize = 8;

/// Writes the user's change to the data before any callback hears of it, and gives what plays the node's steps.
pub(super) fn hear(ui: &mut Ui, emitted: &Emitted) -> Option<Job> {
    let (node, _allowance) = (emitted.node(), ui.allowance());
    let mut listeners = Engine::record(ui, node)?.listeners.clone();
    follow_input(ui, node, if emitted.name() == "changed" { Occasion::Changed } else { Occasion::Signal });
    listeners.iter().for_each(|listener| _ = listener.freeze(&mut Batch::new(ui), node));
    listeners.retain(|listener| listener.signal == emitted.name());
    let value = if listeners.is_empty() { crate::Data::NULL } else { ui.signal_value(emitted) };
    Some(Box::new(move |ui| {
        let (heard, mut is_lost) = (Heard { node, value }, false);
        listeners.iter().for_each(|listener| listener.play(ui, &heard, &mut is_lost));
        flush(ui);
    }))
}

pub(super) fn catch_up(ui: &mut Ui) {
    Engine::forget_removed_nodes(ui);
    let Engine { version, settled_version, .. } = Engine::of(ui);
    let occasion =
        if std::mem::replace(settled_version, *version) == *version { Occasion::SameData } else { Occasion::NewData };
    while let Some(node) = ui.follower.as_mut().and_then(|follower| follower.changed.pop()) {
        follow_input(ui, node, occasion);
    }
    if Engine::of(ui).language_epoch != ui.language_epoch() {
        Engine::translations(ui);
        let mut outdated = Batch::new(ui).in_another_language();
        Engine::of(ui).language_epoch = ui.language_epoch();
        Engine::of(ui).dirty.append(&mut outdated);
    }
    follow_clock(ui);
    if !Engine::of(ui).dirty.is_empty() {
        flush(ui);
        follow_clock(ui);
    }
}

/// Evaluates the watchers that are outdated. What fails warns, and the rest goes on.
fn flush(ui: &mut Ui) {
    let mut dirty = std::mem::take(&mut Engine::of(ui).dirty);
    for _ in 0..MOST_FAILURES {
        if dirty.is_empty() {
            return;
        }
        let _allowance = ui.allowance();
        let mut batch = Batch::new(ui);
        batch.be_lenient();
        batch.edit(|edits, _| edits.dirty.clone_from(&dirty));
        let Err(fault) = batch.refresh() else { return batch.commit() };
        warn!("{}", fault.into_error());
        if !batch.bound.culprit.is_some_and(|culprit| dirty.remove(&culprit)) {
            return;
        }
    }
}

impl Engine {
    /// The `Ui`'s translations. If they have been replaced, all that read a message is outdated.
    pub(super) fn translations(ui: &mut Ui) -> Option<Arc<Translations>> {
        let known = Self::of(ui).translations.clone();
        if known
            .as_deref()
            .zip(ui.translations())
            .map_or(known.is_some() == ui.translations().is_some(), |(old, new)| old.is(new))
        {
            return known;
        }
        let (new, engine) = (ui.translations().cloned().map(Arc::new), Self::of(ui));
        engine.readers.note_replaced(&[Segment::Language], &mut engine.dirty);
        engine.translations.clone_from(&new);
        new
    }
}

#[derive(Default)]
pub(super) struct Ticking {
    /// The local time that the watchers have followed, in seconds.
    followed: Option<f64>,
    /// The timer, and the local time and the epoch of the clock that it was set for.
    alarm: Option<(CallbackId, (f64, u64))>,
}

fn local_seconds(moment: Moment) -> f64 {
    moment.unix_seconds() + f64::from(moment.offset_seconds())
}

impl Ticking {
    pub fn start_at(&mut self, now: Option<Moment>) {
        self.followed = self.followed.or(now.map(local_seconds));
    }
}

/// Outdates those that read a unit of time which has turned, and has the `Ui` wake when the finest next does.
fn follow_clock(ui: &mut Ui) {
    let readers = &Engine::of(ui).readers;
    let finest = TimeUnit::ALL.into_iter().find(|&unit| readers.has(&Segment::Clock(unit)));
    let (now, epoch) = (finest.map(|_| local_seconds(ui.now())), ui.clock_epoch());
    let Engine { readers, dirty, ticking, .. } = Engine::of(ui);
    let count = |seconds: f64, unit: TimeUnit| (seconds / f64::from(unit as u32)).floor();
    if let Some((before, now)) = std::mem::replace(&mut ticking.followed, now).zip(now) {
        let turned = TimeUnit::ALL.into_iter().filter(|&unit| count(before, unit) != count(now, unit));
        turned.for_each(|unit| readers.note_replaced(&[Segment::Clock(unit)], dirty));
    }
    // Nothing tells a sleeping screen that the system's clock has been set.
    let due = finest
        .map(|unit| unit.min(TimeUnit::Minute))
        .zip(now)
        .map(|(unit, now)| ((count(now, unit) + 1.0) * f64::from(unit as u32), epoch));
    if ticking.alarm.map(|(_, set_for)| set_for) != due {
        if let Some((timer, _)) = ticking.alarm.take() {
            ui.remove_callback(timer);
        }
        // The passes run after each timer, and lead back here.
        let set = |(due, now): ((f64, u64), f64)| {
            (ui.after(Duration::from_secs_f64(due.0 - now), |ui| Engine::of(ui).ticking.alarm = None), due)
        };
        Engine::of(ui).ticking.alarm = due.zip(now).map(set);
    }
}
