//! Plays animations on nodes.

use std::collections::BTreeMap;
use std::time::Duration;

use smallvec::SmallVec;

use super::clock::{Alarm, Clock};
use crate::animation::{Animation, Calls, NEVER, Pose, Property, Sample, Value, nanos};
use crate::color::Color;
use crate::geometry::{Length, Point, Size};
use crate::paint::Outline;
use crate::render::NodeKey;
use crate::ui::callbacks::Job;
use crate::ui::{NodeId, Ui};

/// Names a running animation, for [`Ui::stop_animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnimationId(u64);

struct Running {
    node: NodeKey,
    animation: Animation,
    started: Duration,
    /// The first value of each property that it still owns.
    start: Pose,
    /// Whether its position stands for the offset of a node in the flow.
    in_flow: bool,
    /// The time until which it was last found to change nothing.
    rests_until: u64,
    /// The keys that the node did not set itself. They are unset again if it ends where it began.
    unset: Vec<Property>,
    /// What its custom parts were last told.
    calls: Calls,
    then: Option<Job>,
}

impl Running {
    fn target(&self, property: Property) -> Property {
        if self.in_flow && property == Property::Position { Property::Offset } else { property }
    }
}

#[derive(Default)]
pub(in crate::ui) struct Animations {
    started: u64,
    running: BTreeMap<AnimationId, Running>,
}

impl Ui {
    /// Starts an animation on a node. It owns the keys that it names until it ends, and takes them over from any earlier
    /// animation, which stops if it has none left. It stops too if the node is removed.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn animate(&mut self, node: impl Into<NodeId>, animation: Animation) -> AnimationId {
        self.start_animation(self.live(node), animation, None)
    }

    /// The same, and calls `then` when the animation has played to its end. One that is stopped does not call it.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn animate_then(
        &mut self,
        node: impl Into<NodeId>,
        animation: Animation,
        then: impl FnOnce(&mut Ui) + 'static,
    ) -> AnimationId {
        self.start_animation(self.live(node), animation, Some(Box::new(then)))
    }

    /// Stops an animation where it is, and tells whether it was running.
    pub fn stop_animation(&mut self, id: AnimationId) -> bool {
        self.take_animation(id).is_some()
    }

    /// Stops all of a node's animations where they are.
    pub fn stop_animations(&mut self, node: impl Into<NodeId>) {
        let ids = self.tree.slots.get(node.into().0).map(|slot| slot.animations.clone());
        ids.into_iter().flatten().for_each(|id| _ = self.stop_animation(id));
    }

    /// Whether any animation is running on the node.
    pub fn is_animating(&self, node: impl Into<NodeId>) -> bool {
        self.tree.slots.get(node.into().0).is_some_and(|slot| !slot.animations.is_empty())
    }

    fn start_animation(&mut self, node: NodeKey, animation: Animation, then: Option<Job>) -> AnimationId {
        let in_flow = self.tree.slots[node].node().position().is_none() && animation.gain(Property::Position).is_some();
        let (started, length) = (self.clock.now(), animation.length());
        let mut new = Running {
            node,
            animation,
            started,
            start: Pose::new(),
            in_flow,
            rests_until: 0,
            unset: Vec::new(),
            calls: Calls::new(),
            then,
        };
        let mut start = Pose::new();
        new.animation.for_properties(&mut |property| {
            start.0.entry(property).or_insert_with(|| self.read(node, new.target(property)));
        });
        let (own, theme) = (self.tree.slots[node].node(), self.settings.theme.clone());
        let is_set = [own.position().is_some() || in_flow, own.color().is_some(), own.background().is_some()];
        let optional = [Property::Position, Property::Color, Property::Background].into_iter().zip(is_set);
        new.unset = optional.filter_map(|(property, is_set)| (!is_set).then_some(property)).collect();
        let taken: Vec<_> = start.0.keys().map(|&property| new.target(property)).collect();
        for id in self.tree.slots[node].animations.clone() {
            let Some(old) = self.animations.running.get_mut(&id).filter(|old| !old.start.0.is_empty()) else {
                continue;
            };
            // What comes back to where it started goes to where the old one was bound, and so is not stranded on the way.
            for (property, bound) in old.animation.end(old.start.clone(), &theme).0 {
                let comes_back = |value: &Value| {
                    let pose = Pose([(property, value.clone())].into());
                    length != NEVER && new.animation.end(pose.clone(), &theme) == pose
                };
                if old.target(property) == new.target(property)
                    && start.0.get(&property).is_some_and(|here| comes_back(here) && comes_back(&bound))
                {
                    new.unset
                        .extend((old.unset.contains(&property) && old.start.0[&property] == bound).then_some(property));
                    start.0.insert(property, bound);
                }
            }
            let mut kept = std::mem::take(&mut old.start);
            kept.0.retain(|&property, _| !taken.contains(&old.target(property)));
            old.start = kept;
            if old.start.0.is_empty() {
                self.stop_animation(id);
            }
        }
        if taken.contains(&Property::Position) {
            self.tree.slots[node].destination = new.animation.end(start.clone(), &theme).0.remove(&Property::Position);
        }
        new.start = start;

        self.animations.started += 1;
        let id = AnimationId(self.animations.started);
        self.animations.running.insert(id, new);
        self.tree.slots[node].animations.push(id);
        if length != NEVER {
            self.clock.set(Alarm::AnimationEnd(id), Duration::from_nanos(length).max(Clock::LEAST_PERIOD));
        }
        self.sample_animation(id);
        id
    }

    fn take_animation(&mut self, id: AnimationId) -> Option<Running> {
        let running = self.animations.running.remove(&id)?;
        self.clock.cancel(Alarm::AnimationEnd(id));
        if let Some(slot) = self.tree.slots.get_mut(running.node) {
            slot.animations.retain(|&other| other != id);
            let moves = |other| {
                self.animations
                    .running
                    .get(other)
                    .is_some_and(|other: &Running| !other.in_flow && other.start.0.contains_key(&Property::Position))
            };
            if !slot.animations.iter().any(moves) && slot.destination.take().is_some() {
                self.tree.mark(running.node);
            }
        }
        Some(running)
    }

    pub(in crate::ui) fn finish_animation(&mut self, id: AnimationId) {
        self.sample_animation(id);
        let Some(Running { node, animation, start, unset, then, .. }) = self.take_animation(id) else { return };
        let end = animation.end(start.clone(), &self.settings.theme);
        for property in unset.into_iter().filter(|key| start.0.contains_key(key) && start.0.get(key) == end.0.get(key))
        {
            let node = &mut self[NodeId(node)];
            match property {
                Property::Position => node.clear_position(),
                Property::Color => node.set_color(None),
                _ => node.set_background(None),
            }
        }
        then.into_iter().for_each(|then| then(self));
    }

    /// Whether any code of the app's runs when an animation ends.
    pub(in crate::ui) fn is_awaited(&self, id: AnimationId) -> bool {
        self.animations.running.get(&id).is_some_and(|running| running.then.is_some())
    }

    pub(in crate::ui) fn sample_animations(&mut self) {
        let mut last = AnimationId(0);
        let newest = AnimationId(self.animations.started);
        while let Some((&id, _)) = self.animations.running.range(AnimationId(last.0 + 1)..).next()
            && id <= newest
        {
            self.sample_animation(id);
            last = id;
        }
    }

    fn sample_animation(&mut self, id: AnimationId) {
        let Some(running) = self.animations.running.get_mut(&id) else { return };
        let time = nanos(self.clock.now() - running.started);
        running.rests_until = time.saturating_add(running.animation.rest(time));
        let Sample { mut values, calls, .. } = running.animation.at(time, &running.start, &self.settings.theme);
        let (node, told) = (running.node, std::mem::replace(&mut running.calls, calls));
        let news = running.calls.iter().enumerate().filter(|&(index, call)| told.get(index) != Some(call));
        let calls: SmallVec<[_; 2]> = news.map(|(_, call)| (call.0.clone(), call.1)).collect();
        values.iter_mut().for_each(|(property, _)| *property = running.target(*property));
        values.into_iter().for_each(|(property, value)| self.write(node, property, value));
        if !calls.is_empty() {
            self.run(move |ui| {
                for (apply, part) in calls {
                    if ui.tree.slots.contains_key(node) {
                        apply(ui, part);
                    }
                }
            });
        }
    }

    /// For how long no animation of a node that is shown changes anything.
    pub(in crate::ui) fn animations_rest_for(&self) -> Option<Duration> {
        let shown = self.animations.running.values().filter(|running| self.tree.is_shown(running.node));
        let rest = |running: &Running| {
            Duration::from_nanos(running.rests_until).saturating_sub(self.clock.now() - running.started)
        };
        shown.filter(|running| running.rests_until != NEVER).map(rest).min()
    }

    fn read(&mut self, key: NodeKey, property: Property) -> Value {
        match property {
            Property::Position if self.tree.slots[key].node().position().is_none() => self.settle(),
            Property::Color | Property::Background => self.restyle(),
            _ => {}
        }
        let slot = &self.tree.slots[key];
        let node = slot.node();
        let ring = node.caption().and_then(|text| text.outlines().first());
        match property {
            Property::Position => Value::point(node.position().unwrap_or_else(|| {
                let parent =
                    slot.parent.map_or(Point::ZERO, |parent| self.tree.slots[parent].layout.content().origin());
                let Point { x, y } = slot.layout.offset - parent + slot.pivot();
                [x, y].map(Length::Units)
            })),
            Property::Offset => Value::point(node.offset()),
            Property::Scale => Value::pair(node.scale()[0], node.scale()[1]),
            Property::Rotation => Value::pair(node.rotation(), 0.0),
            Property::Opacity => Value::pair(node.opacity(), 0.0),
            Property::Color => Value::Paint(slot.style.used_color()),
            Property::Background => Value::Paint(
                node.background().or(slot.skin.background.as_ref()).cloned().unwrap_or(Color::TRANSPARENT.into()),
            ),
            Property::OutlineWidth => Value::pair(ring.map_or(0.0, Outline::width), 0.0),
            Property::OutlineColor => Value::Paint(ring.map_or(Color::BLACK.into(), |ring| ring.color().clone())),
        }
    }

    fn write(&mut self, key: NodeKey, property: Property, value: Value) {
        let slot = &self.tree.slots[key];
        let (own, room) = (slot.layout.size, slot.parent.map(|parent| self.tree.slots[parent].layout.content().size()));
        let node = &mut self[NodeId(key)];
        let mut set_ring = |change: &dyn Fn(&Outline) -> Outline| {
            let Some(text) = node.caption() else { return };
            let (first, rest) = (text.outlines().first().cloned(), text.outlines().iter().skip(1).cloned());
            let new = change(&first.clone().unwrap_or(Outline::new(0.0, Color::BLACK)));
            if first.as_ref() != Some(&new) {
                let rings: Vec<_> = std::iter::once(new).chain(rest).collect();
                node.caption_mut().into_iter().for_each(|text| text.set_outlines(rings.clone()));
            }
        };
        match (property, value) {
            (Property::OutlineWidth, Value::Numbers([width, ..])) => {
                set_ring(&|ring| Outline::new(width as f32, ring.color().clone()))
            }
            (Property::OutlineColor, Value::Paint(brush)) => {
                set_ring(&|ring| Outline::new(ring.width(), brush.clone()))
            }
            (Property::Position, Value::Numbers(parts)) => {
                let [x, y] = lengths(parts, room.unwrap_or_default());
                node.set_position(x, y);
            }
            (Property::Offset, Value::Numbers(parts)) => {
                let [x, y] = lengths(parts, own);
                node.set_offset(x, y);
            }
            (Property::Scale, Value::Numbers([x, y, ..])) => node.set_scale(x as f32, y as f32),
            // What spins for months would run out of digits.
            (Property::Rotation, Value::Numbers([degrees, ..])) => node.set_rotation((degrees % 36_000.0) as f32),
            (Property::Opacity, Value::Numbers([opacity, ..])) => node.set_opacity(opacity as f32),
            (Property::Color, Value::Paint(brush)) => node.set_color(brush),
            (Property::Background, Value::Paint(brush)) => node.set_background(brush),
            _ => unreachable!("a property has one sort of value"),
        }
    }
}

/// A point that may be on its way between units and percentages of `whole`.
pub(in crate::ui) fn lengths([a, b, c, d]: [f64; 4], whole: Size) -> [Length; 2] {
    [(a, b, whole.width), (c, d, whole.height)].map(|(units, percent, whole)| match units == 0.0 && percent != 0.0 {
        true => Length::Percent(percent as f32),
        false => Length::Units((units + percent * f64::from(whole) / 100.0) as f32),
    })
}
