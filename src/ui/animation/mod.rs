//! Describes animations, and gives their state at any time. Nothing is stepped, so the frame rate changes no value.

mod blend;
mod easing;
mod letters;
mod pose;
mod span;

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use smallvec::SmallVec;

pub(crate) use blend::{Blend, length, lengths};
pub use easing::Easing;
pub use pose::Pose;
#[cfg(feature = "scene")]
pub(crate) use pose::{Animated, Declared};
pub(crate) use pose::{Effect, Property, Restore};
pub(crate) use span::Span;

use crate::theme::Theme;
use crate::ui::Ui;

/// Times here are nanoseconds, and this one never comes.
pub(crate) const NEVER: u64 = u64::MAX;

pub(crate) fn nanos(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(NEVER)
}

pub(crate) type Custom = Rc<dyn Fn(&mut Ui, f32)>;

/// A change to a node over time: what cocos2d-x calls an action. [`Ui::animate`] starts one.
///
/// ```
/// use std::time::Duration;
/// use rimlight::{Animation, Easing, Label, Pose, Ui};
///
/// let mut ui = Ui::new();
/// let hit = ui.add(ui.root(), Label::new("-12").with_position(100.0, 100.0));
/// let second = Duration::from_secs(1);
/// let rise = Animation::by(second, Pose::new().with_position(0.0, -40.0)).with_easing(Easing::EaseOut);
/// let fade = Animation::to(second / 2, Pose::new().with_opacity(0.0)).with_delay(second / 2);
/// ui.animate_then(hit, Animation::parallel([rise, fade]), move |ui| _ = ui.remove(hit));
///
/// ui.advance(second * 3 / 4);
/// assert_eq!(ui[hit].opacity(), 0.5);
/// ui.advance(second / 4);
/// assert!(ui.get(hit).is_none());
/// ```
#[derive(Clone)]
#[must_use]
pub struct Animation {
    motion: Motion,
    /// The length of one round.
    round: u64,
    delay: u64,
    easing: Easing,
    rounds: u64,
    alternate: bool,
}

#[derive(Clone)]
enum Motion {
    Tween { from: Pose, to: Pose, by: Pose },
    Custom(Custom),
    Sequence(Vec<Animation>),
    Parallel(Vec<Animation>),
}

/// Something that an animation does.
pub(crate) enum Change<'a> {
    Property(&'a Property),
    /// It calls the app's code for as long as it plays.
    Custom,
    /// It calls the app's code at one moment.
    Call,
}

/// What an animation makes of a node at one time.
pub(crate) struct Sample<'a> {
    pub values: SmallVec<[(Property, Blend); 9]>,
    pub calls: Calls,
    theme: &'a Theme,
    /// The round of each animation that the one being sampled lies in.
    rounds: Rounds,
}

/// A call of a custom animation: the way gone, and the rounds that it is in.
pub(crate) struct Call(pub Custom, pub f32, Rounds);

pub(crate) type Calls = SmallVec<[Call; 2]>;
type Rounds = SmallVec<[u64; 4]>;

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && (self.1, &self.2) == (other.1, &other.2)
    }
}

impl Animation {
    fn new(round: u64, motion: Motion) -> Self {
        Self { motion, round, delay: 0, easing: Easing::Linear, rounds: 1, alternate: false }
    }

    pub(crate) fn tween(duration: Duration, from: Pose, mut to: Pose, mut by: Pose) -> Self {
        to.0.extend(by.0.extract_if(.., |_, value| !matches!(value, Blend::Numbers(_))));
        Self::new(nanos(duration), Motion::Tween { from, to, by })
    }

    /// Takes the keys that `pose` names from where they are to it.
    pub fn to(duration: Duration, pose: Pose) -> Self {
        Self::between(duration, Pose::new(), pose)
    }

    /// Takes keys from one pose to another. A key that one of them leaves out has there the value that it had before.
    pub fn between(duration: Duration, from: Pose, to: Pose) -> Self {
        Self::tween(duration, from, to, Pose::new())
    }

    /// Adds the numbers of `pose` to the keys, again in each round. A node in the flow stays there, and moves by its
    /// offset. Colours, borders and shadows are gone to, not added.
    pub fn by(duration: Duration, pose: Pose) -> Self {
        Self::tween(duration, Pose::new(), Pose::new(), pose)
    }

    /// Does nothing for a time, as part of a sequence.
    pub fn pause(duration: Duration) -> Self {
        Self::to(duration, Pose::new())
    }

    /// Calls `apply` with the way gone, from 0 to 1, to animate anything else. With no duration it is called once a
    /// round, as a step of a sequence.
    pub fn custom(duration: Duration, apply: impl Fn(&mut Ui, f32) + 'static) -> Self {
        Self::new(nanos(duration), Motion::Custom(Rc::new(apply)))
    }

    /// Plays animations one after another.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        Self::new(parts.iter().map(Self::length).fold(0, u64::saturating_add), Motion::Sequence(parts))
    }

    /// Plays animations together, until the longest ends.
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        Self::new(parts.iter().map(Self::length).max().unwrap_or(0), Motion::Parallel(parts))
    }

    /// The same animation with each round eased. By default it runs at one speed.
    pub fn with_easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// The same animation after a wait, during which the node holds the first pose.
    pub fn with_delay(self, delay: Duration) -> Self {
        Self { delay: nanos(delay), ..self }
    }

    /// The same animation played this many times in all, at least once. Each round starts where the first did.
    pub fn with_repeat(self, rounds: u32) -> Self {
        Self { rounds: rounds.max(1).into(), ..self }
    }

    /// The same animation played without end, unless it takes no time.
    pub fn forever(self) -> Self {
        Self { rounds: if self.has_duration() { NEVER } else { 1 }, ..self }
    }

    /// The same animation with every second round played backwards.
    pub fn with_alternate(self, alternate: bool) -> Self {
        Self { alternate, ..self }
    }

    pub(crate) fn has_duration(&self) -> bool {
        self.round > 0
    }

    pub(crate) fn length(&self) -> u64 {
        self.delay.saturating_add(self.round.saturating_mul(self.rounds))
    }

    fn parts(&self) -> &[Self] {
        if let Motion::Sequence(parts) | Motion::Parallel(parts) = &self.motion { parts } else { &[] }
    }

    /// Visits each property that it names, as often as it does.
    pub(crate) fn for_properties(&self, visit: &mut impl FnMut(&Property)) {
        if let Motion::Tween { from, to, by } = &self.motion {
            [from, to, by].iter().flat_map(|pose| pose.0.keys()).for_each(&mut *visit);
        }
        self.parts().iter().for_each(|part| part.for_properties(visit));
    }

    /// How many animations it is made of, with itself.
    fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// What one round adds to a property, unless it sets it.
    pub(crate) fn gain(&self, property: &Property) -> Option<[f64; 4]> {
        let mut sum = [0.0; 4];
        if let Motion::Tween { from, to, by } = &self.motion {
            if from.0.contains_key(property) || to.0.contains_key(property) {
                return None;
            }
            if let Some(Blend::Numbers(step)) = by.0.get(property) {
                sum = *step;
            }
        }
        for part in self.parts() {
            let (gain, rounds) = (part.gain(property)?, if part.alternate { part.rounds % 2 } else { part.rounds });
            sum = std::array::from_fn(|i| sum[i] + gain[i] * rounds as f64);
        }
        Some(sum)
    }

    /// The round that `time` after the delay lies in, and how far into it. The end belongs to the last round.
    fn locate(&self, time: u64) -> (u64, u64) {
        let round = time.checked_div(self.round).unwrap_or(NEVER).min(self.rounds - 1);
        (round, (time - round * self.round).min(self.round))
    }

    /// What it makes of the pose `start` by `time`.
    pub(crate) fn at<'a>(&self, time: u64, start: &Pose, theme: &'a Theme) -> Sample<'a> {
        let values = start.0.iter().map(|(property, value)| (property.clone(), value.clone())).collect();
        let mut sample = Sample { values, calls: Calls::new(), theme, rounds: Rounds::new() };
        self.sample(Some(time), &mut sample);
        sample
    }

    /// The pose in which it leaves a node. One that never ends counts as coming back to its start.
    pub(crate) fn end(&self, start: Pose, theme: &Theme) -> Pose {
        if self.length() == NEVER {
            start
        } else {
            Pose(self.at(self.length(), &start, theme).values.into_iter().collect())
        }
    }

    /// Takes `sample` from the pose at the start to that at `time`. With no time, the animation has yet to begin.
    fn sample(&self, time: Option<u64>, sample: &mut Sample<'_>) {
        let (mut way, depth) = (None, sample.rounds.len());
        if let Some(time) = time.and_then(|time| time.checked_sub(self.delay)) {
            let (round, into) = self.locate(time);
            sample.rounds.extend((self.rounds > 1).then_some(round));
            for (property, value) in sample.values.iter_mut().filter(|_| round > 0 && !self.alternate) {
                if let Some(gain) = self.gain(property) {
                    value.add(gain, round as f64);
                }
            }
            let backwards = self.alternate && round % 2 == 1;
            let into = if backwards { self.round - into } else { into };
            let part = if self.round == 0 { f64::from(!backwards) } else { into as f64 / self.round as f64 };
            let eased = self.easing.apply(part);
            way = Some((eased, if eased == part { into } else { (eased * self.round as f64) as u64 }));
        }
        let (part, mut into) = (way.map_or(0.0, |(part, _)| part), way.map(|(_, into)| into));
        match &self.motion {
            Motion::Tween { from, to, by } => {
                for (property, value) in &mut sample.values {
                    let mut end = to.0.get(property).unwrap_or(value).over(value);
                    if let Some(first) = from.0.get(property) {
                        *value = first.over(value);
                    }
                    if let Some(&Blend::Numbers(step)) = by.0.get(property) {
                        end = to.0.get(property).unwrap_or(value).clone();
                        end.add(step, 1.0);
                    }
                    if end != *value {
                        value.approach(&end, part, sample.theme);
                    }
                }
            }
            Motion::Custom(apply) => {
                sample.calls.extend(way.map(|_| Call(apply.clone(), part as f32, sample.rounds.clone())))
            }
            Motion::Parallel(parts) => parts.iter().for_each(|part| part.sample(into, sample)),
            Motion::Sequence(parts) => {
                for part in parts {
                    part.sample(into, sample);
                    into = into.and_then(|into| into.checked_sub(part.length()));
                    if into.is_none() {
                        break;
                    }
                }
            }
        }
        sample.rounds.truncate(depth);
    }

    /// Whether it ever makes a change that `matters`.
    pub(crate) fn makes(&self, matters: &impl Fn(Change<'_>) -> bool) -> bool {
        match &self.motion {
            Motion::Tween { from, to, by } => {
                [from, to, by].iter().flat_map(|pose| pose.0.keys()).any(|property| matters(Change::Property(property)))
            }
            Motion::Custom(_) => matters(if self.has_duration() { Change::Custom } else { Change::Call }),
            Motion::Sequence(parts) | Motion::Parallel(parts) => parts.iter().any(|part| part.makes(matters)),
        }
    }

    /// For how long from `time` on it makes no change that `matters`.
    pub(crate) fn rest(&self, time: u64, matters: &impl Fn(Change<'_>) -> bool) -> u64 {
        let Some(running) = time.checked_sub(self.delay) else { return self.delay - time };
        if time >= self.length() {
            return NEVER;
        }
        let (round, mut into) = self.locate(running);
        let (left, even) = (self.round - into, self.easing == Easing::Linear && !(self.alternate && round % 2 == 1));
        match &self.motion {
            Motion::Tween { .. } | Motion::Custom(_) if !self.makes(matters) => left,
            Motion::Parallel(parts) if even => parts.iter().map(|part| part.rest(into, matters)).fold(left, u64::min),
            Motion::Sequence(parts) if even => {
                let playing =
                    parts.iter().find(|part| into.checked_sub(part.length()).inspect(|&t| into = t).is_none());
                playing.map_or(left, |part| part.rest(into, matters).min(part.length() - into))
            }
            _ => 0,
        }
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("round", &Duration::from_nanos(self.round)).finish_non_exhaustive()
    }
}
