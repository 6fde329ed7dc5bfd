//! Plays animations on nodes.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use smallvec::SmallVec;

use super::clock::{Alarm, Clock};
use crate::color::Color;
use crate::geometry::{Length, Point, Rect, Size};
use crate::render::NodeKey;
use crate::style::Outline;
use crate::ui::animation::{Animation, Blend, Calls, NEVER, Pose, Property, Restore, Sample, lengths, nanos};
use crate::ui::callbacks::Job;
use crate::ui::{Node, NodeId, Ui};

/// Names a running animation, for [`Ui::stop_animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnimationId(u64);

pub(super) struct Running {
    pub node: NodeKey,
    pub animation: Animation,
    pub started: Duration,
    /// The first value of each property that it still owns.
    pub start: Pose,
    /// Whether its position stands for the offset of a node in the flow.
    in_flow: bool,
    /// The time until which it was last found to change nothing.
    pub rests_until: u64,
    /// How to put back the keys whose first value only stands for theirs, such as those that are unset. That is done if it
    /// ends where it began.
    restores: BTreeMap<Property, Restore>,
    /// What its custom parts were last told.
    calls: Calls,
    then: Option<Job>,
    /// Whether a style of its node gave it.
    is_of_style: bool,
}

impl Running {
    pub fn target<'a>(&self, property: &'a Property) -> &'a Property {
        if self.in_flow && *property == Property::Position { &Property::Offset } else { property }
    }

    /// Whether it sets the position of its node.
    fn moves(&self) -> bool {
        !self.in_flow && self.start.0.contains_key(&Property::Position)
    }
}

/// The properties of each animation that have been put back to their first values.
#[must_use]
pub(in crate::ui) struct Rewound(Vec<(AnimationId, Vec<Property>)>);

#[derive(Default)]
pub(in crate::ui) struct Animations {
    started: u64,
    pub(super) running: BTreeMap<AnimationId, Running>,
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
        let ids = self.tree.slots.get(node.into().0).map(|slot| slot.ties.animations.clone());
        ids.into_iter().flatten().for_each(|id| _ = self.stop_animation(id));
    }

    /// Whether any animation is running on the node.
    pub fn is_animating(&self, node: impl Into<NodeId>) -> bool {
        self.tree.slots.get(node.into().0).is_some_and(|slot| !slot.ties.animations.is_empty())
    }

    /// Where an animation will leave a key that it takes from the table of properties, if one owns that.
    #[cfg(feature = "scene")]
    pub(crate) fn animation_end(&self, node: NodeId, key: &str) -> Option<Blend> {
        let running = self.tree.slots[node.0].ties.animations.iter().filter_map(|id| self.animations.running.get(id));
        let mut ends = running.flat_map(|own| own.animation.end(own.start.clone(), self.theme()).0);
        ends.find(|(property, _)| matches!(property, Property::Declared(own) if own.0.name() == key))
            .map(|(_, end)| end)
    }

    fn start_animation(&mut self, node: NodeKey, animation: Animation, then: Option<Job>) -> AnimationId {
        let in_flow =
            self.tree.slots[node].node().position().is_none() && animation.gain(&Property::Position).is_some();
        self.prepare(node, &animation, in_flow);
        self.animations.started += 1;
        let id = AnimationId(self.animations.started);
        // Layout may have had a list build the node's row again.
        if !self.tree.slots.contains_key(node) {
            return id;
        }
        let (started, length) = (self.clock.now(), animation.length());
        let mut new = Running {
            node,
            animation,
            started,
            start: Pose::new(),
            in_flow,
            rests_until: 0,
            restores: BTreeMap::new(),
            calls: Calls::new(),
            then,
            is_of_style: false,
        };
        let mut start = Pose::new();
        new.animation.for_properties(&mut |property| {
            start.0.entry(property.clone()).or_insert_with(|| self.read(node, new.target(property)));
        });
        let (own, theme) = (self.tree.slots[node].node(), self.settings.theme.clone());
        let restore = |property: &Property| Some((property.clone(), restorer(own, new.target(property))?));
        new.restores = start.0.keys().filter_map(restore).collect();
        let taken: Vec<_> = start.0.keys().map(|property| new.target(property).clone()).collect();
        for id in self.tree.slots[node].ties.animations.clone() {
            let Some(old) = self.animations.running.get_mut(&id).filter(|old| !old.start.0.is_empty()) else {
                continue;
            };
            // What comes back to where it started goes to where the old one was bound, and so is not stranded on the way.
            for (property, bound) in old.animation.end(old.start.clone(), &theme).0 {
                let comes_back = |value: &Blend| {
                    let pose = Pose::new().with(property.clone(), value.clone());
                    length != NEVER && new.animation.end(pose.clone(), &theme) == pose
                };
                if old.target(&property) == new.target(&property)
                    && start.0.get(&property).is_some_and(|here| comes_back(here) && comes_back(&bound))
                {
                    match old.restores.get(&property).filter(|_| old.start.0[&property] == bound) {
                        Some(restore) => new.restores.insert(property.clone(), restore.clone()),
                        None => new.restores.remove(&property),
                    };
                    start.0.insert(property, bound);
                }
            }
            let mut kept = std::mem::take(&mut old.start);
            kept.0.retain(|property, _| !taken.iter().any(|own| own.overlaps(old.target(property))));
            old.start = kept;
            if old.start.0.is_empty() {
                self.stop_animation(id);
            }
        }
        if taken.contains(&Property::Position) {
            let end = new.animation.end(start.clone(), &theme);
            self.tree.slots[node].ties.edit().destination =
                end.0.get(&Property::Position).map(|own| own.numbers().into());
        }
        new.start = start;

        self.animations.running.insert(id, new);
        self.tree.slots[node].ties.edit().animations.push(id);
        // One that is asleep must be placed, to tell when the animation can be seen.
        if self.tree.slots[node].placed.space.is_none() {
            self.tree.mark(node);
        }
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
            slot.ties.edit().animations.retain(|&other| other != id);
            let moves = |other| self.animations.running.get(other).is_some_and(Running::moves);
            if !slot.ties.animations.iter().any(moves) && slot.ties.edit().destination.take().is_some() {
                self.tree.mark(running.node);
            }
        }
        Some(running)
    }

    pub(in crate::ui) fn finish_animation(&mut self, id: AnimationId) {
        self.sample_animation(id);
        let Some(Running { node, animation, start, restores, then, .. }) = self.take_animation(id) else { return };
        let end = animation.end(start.clone(), &self.settings.theme);
        for (property, restore) in restores {
            if start.0.get(&property).is_some_and(|first| end.0.get(&property) == Some(first)) {
                restore(&mut self[NodeId(node)]);
            }
        }
        self.note_own_keys(NodeId(node));
        if let Some(then) = then {
            then(self);
        }
    }

    /// Has `start` start the animation that a node's style gives.
    pub(in crate::ui) fn start_style_animation(&mut self, node: NodeId, start: impl FnOnce(&mut Self)) {
        let before = AnimationId(self.animations.started);
        start(self);
        let new = self.tree.slots.get(node.0).and_then(|slot| slot.ties.animations.last()).filter(|&&id| id > before);
        if let Some(running) = new.and_then(|id| self.animations.running.get_mut(id)) {
            running.is_of_style = true;
        }
    }

    /// Stops the animation that a node's style gave, and puts back the keys that `test` picks. That is told whether the
    /// animation was to end, and with the key as it began.
    pub(in crate::ui) fn undo_style_animation(&mut self, node: NodeId, test: impl Fn(&str, bool) -> bool) {
        for id in self.tree.slots[node.0].ties.animations.clone() {
            let Some(running) = self.animations.running.get(&id).filter(|own| own.is_of_style) else { continue };
            let ends = running.animation.length() != NEVER;
            self.rewind(id, |key, comes_back| test(key, ends && comes_back));
            self.stop_animation(id);
        }
    }

    /// Puts back those keys that `test` picks and that a node's animations would leave as they found them, so that styles can
    /// tell whose values they are. [`resume_animations`](Self::resume_animations) must follow.
    pub(in crate::ui) fn rewind_animations(&mut self, node: NodeId, test: impl Fn(&str) -> bool) -> Rewound {
        let ids = self.tree.slots[node.0].ties.animations.clone().into_iter();
        let all = ids.map(|id| (id, self.rewind(id, |key, comes_back| comes_back && test(key))));
        Rewound(all.filter(|(_, properties)| !properties.is_empty()).collect())
    }

    /// Has the animations go on, with the values that those keys have now as their first.
    pub(in crate::ui) fn resume_animations(&mut self, rewound: Rewound) {
        if !rewound.0.is_empty() {
            self.restyle();
        }
        for (id, properties) in rewound.0 {
            let Some(mut running) = self.animations.running.remove(&id) else { continue };
            for property in properties {
                let target = running.target(&property).clone();
                match restorer(self.tree.slots[running.node].node(), &target) {
                    Some(restore) => running.restores.insert(property.clone(), restore),
                    None => running.restores.remove(&property),
                };
                running.start.0.insert(property, self.read(running.node, &target));
            }
            if running.moves() {
                let end = running.animation.end(running.start.clone(), self.theme());
                self.tree.slots[running.node].ties.edit().destination =
                    end.0.get(&Property::Position).map(|own| own.numbers().into());
            }
            self.animations.running.insert(id, running);
            self.sample_animation(id);
        }
    }

    /// Gives their first values to the properties that `test` picks, by the key and by whether that ends as it began.
    fn rewind(&mut self, id: AnimationId, test: impl Fn(&str, bool) -> bool) -> Vec<Property> {
        let Some(running) = self.animations.running.get(&id) else { return Vec::new() };
        let (node, end) = (running.node, running.animation.end(running.start.clone(), self.theme()));
        let picked = running.start.0.iter().filter_map(|(property, first)| {
            let (target, restore) = (running.target(property), running.restores.get(property));
            test(target.key(), end.0.get(property) == Some(first))
                .then(|| (property.clone(), target.clone(), first.clone(), restore.cloned()))
        });
        let picked = Vec::from_iter(picked);
        for (_, target, first, restore) in &picked {
            self.write(node, target, first);
            if let Some(restore) = restore {
                restore(&mut self[NodeId(node)]);
            }
        }
        picked.into_iter().map(|(property, ..)| property).collect()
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
        running.rests_until = time.saturating_add(running.animation.rest(time, &|_| true));
        let Sample { mut values, calls, .. } = running.animation.at(time, &running.start, &self.settings.theme);
        let (node, told) = (running.node, std::mem::replace(&mut running.calls, calls));
        let news = running.calls.iter().enumerate().filter(|&(index, call)| told.get(index) != Some(call));
        let calls: SmallVec<[_; 2]> = news.map(|(_, call)| (call.0.clone(), call.1)).collect();
        for (property, _) in
            values.iter_mut().filter(|(property, _)| running.in_flow && *property == Property::Position)
        {
            *property = Property::Offset;
        }
        for (property, value) in &values {
            self.write(node, property, value);
        }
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

    /// Brings up to date what the first values of an animation follow from.
    fn prepare(&mut self, key: NodeKey, animation: &Animation, in_flow: bool) {
        let (is_placed, mut needs_style, mut needs_layout) =
            (self.tree.slots[key].node().position().is_some(), false, false);
        animation.for_properties(&mut |property| match property {
            Property::Position => needs_layout |= !is_placed && !in_flow,
            Property::Declared(own) => needs_layout |= own.0.starts_from_view(),
            Property::Color | Property::Background => needs_style = true,
            Property::Offset | Property::Scale | Property::Rotation | Property::Opacity => {}
            Property::OutlineWidth | Property::OutlineColor => {}
        });
        if needs_layout {
            self.settle();
        } else if needs_style {
            self.restyle();
        }
    }

    fn read(&self, key: NodeKey, property: &Property) -> Blend {
        let slot = &self.tree.slots[key];
        let node = slot.node();
        let ring = node.caption().and_then(|text| text.outlines().first());
        match property {
            Property::Position => Blend::point(node.position().unwrap_or_else(|| {
                let room = slot.parent.map_or(Rect::default(), |parent| self.tree.slots[parent].layout.content());
                let Point { x, y } =
                    slot.sided(self.tree.offset_of(key) - room.origin() + slot.anchor_point(), room.width);
                [x, y].map(Length::Units)
            })),
            Property::Offset => Blend::point(node.offset()),
            Property::Scale => Blend::pair(node.scale()[0], node.scale()[1]),
            Property::Rotation => Blend::coordinate(node.rotation()),
            Property::Opacity => Blend::coordinate(node.opacity()),
            Property::Color => Blend::Paint(slot.skin.accent.clone().unwrap_or_else(|| slot.style.used_color())),
            Property::Background => Blend::Paint(
                node.background().or(slot.skin.background.as_ref()).cloned().unwrap_or(Color::TRANSPARENT.into()),
            ),
            Property::OutlineWidth => Blend::coordinate(ring.map_or(0.0, Outline::width)),
            Property::OutlineColor => Blend::Paint(ring.map_or(Color::BLACK.into(), |ring| ring.color().clone())),
            Property::Declared(own) => own.0.start(node, &self.view(NodeId(key))).unwrap_or(Blend::Unset),
        }
    }

    fn write(&mut self, key: NodeKey, property: &Property, value: &Blend) {
        let slot = &self.tree.slots[key];
        let (own, room) = (slot.layout.size, slot.parent.map(|parent| self.tree.slots[parent].layout.content().size()));
        let in_column = slot.parent.is_some_and(|parent| self.tree.slots[parent].layout.arrangement.is_column());
        let node = &mut self[NodeId(key)];
        let mut set_ring = |change: &dyn Fn(&Outline) -> Outline| {
            let Some(text) = node.caption() else { return };
            let (first, rest) = (text.outlines().first().cloned(), text.outlines().iter().skip(1).cloned());
            let new = change(&first.clone().unwrap_or(Outline::new(0.0, Color::BLACK)));
            if first.as_ref() != Some(&new) {
                let rings: Vec<_> = std::iter::once(new).chain(rest).collect();
                if let Some(text) = node.caption_mut() {
                    text.set_outlines(rings);
                }
            }
        };
        let numbers @ [first, _, second, _] = value.numbers();
        match property {
            Property::OutlineWidth => set_ring(&|ring| ring.changed(first as f32, ring.color().clone())),
            Property::OutlineColor => set_ring(&|ring| ring.changed(ring.width(), value.paint())),
            Property::Position => {
                let [x, y] = lengths(numbers, room.unwrap_or_default());
                node.set_position(x, y);
            }
            Property::Offset => {
                let [x, y] = lengths(numbers, own);
                node.set_offset(x, y);
            }
            Property::Scale => node.set_scale(first as f32, second as f32),
            // What spins for months would run out of digits.
            Property::Rotation => node.set_rotation((first % 36_000.0) as f32),
            Property::Opacity => node.set_opacity(first as f32),
            Property::Color => node.set_color(value.paint()),
            Property::Background => node.set_background(value.paint()),
            // A single length takes its percentages of a width, but a basis runs along its line.
            Property::Declared(key) if in_column && key.0.name() == "basis" => {
                key.0.write(node, value, room.map_or(Size::ZERO, |room| Size::new(room.height, room.width)));
            }
            Property::Declared(key) => key.0.write(node, value, room.unwrap_or_default()),
        }
    }
}

/// How to put a key back as it is now, if writing its first value would not.
fn restorer(node: &Node, property: &Property) -> Option<Restore> {
    match property {
        Property::Position if node.position().is_none() => Some(Rc::new(Node::clear_position)),
        // Its first value is the one on show, which may be a state's, or what a colour of the theme stood for.
        Property::Color => {
            let color = node.color().cloned();
            Some(Rc::new(move |node| node.set_color(color.clone())))
        }
        Property::Background if node.background().is_none() => Some(Rc::new(|node| node.set_background(None))),
        Property::Declared(key) => Some(key.0.save(node)),
        _ => None,
    }
}
