//! Finds when an animation next changes anything that can be seen, so that the UI can sleep through the rest.
//!
//! An animation that sleeps is still brought up to date whenever the clock moves, and its end is an alarm.

use std::time::Duration;

use super::animate::Running;
use crate::geometry::{Extent, Length, PixelRect, Point, Rect, Size, Transform};
use crate::paint::{Text, in_node};
use crate::render::NodeKey;
use crate::ui::Ui;
use crate::ui::animation::{Change, Effect, NEVER, Property, Span, nanos};
use crate::ui::tree::Slot;
use crate::ui::tree::placed::Rest;

/// The least and the greatest of a number.
type Range = [f64; 2];

/// Further than anything can lie.
const FAR: f64 = 1e18;

/// Bounds on where a subtree may draw while its animations play.
#[derive(Clone, Copy)]
struct Reach {
    /// Along x and along y.
    sides: [Range; 2],
    /// Whether any of it moves, and so may snap to a pixel further out.
    moves: bool,
}

fn join(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn times([least, most]: Range, factor: f64) -> Range {
    join([least * factor; 2], [most * factor; 2])
}

fn plus(a: Range, b: Range) -> Range {
    [a[0] + b[0], a[1] + b[1]].map(|end| end.clamp(-FAR, FAR))
}

impl Reach {
    const ANYWHERE: Self = Self { sides: [[-FAR, FAR]; 2], moves: true };

    fn of(rect: Rect) -> Self {
        Self { sides: [[rect.x, rect.right()], [rect.y, rect.bottom()]].map(|side| side.map(f64::from)), moves: false }
    }

    fn join(self, other: Self) -> Self {
        Self { sides: [0, 1].map(|axis| join(self.sides[axis], other.sides[axis])), moves: self.moves || other.moves }
    }

    fn plus(self, by: [Range; 2]) -> Self {
        Self { sides: [0, 1].map(|axis| plus(self.sides[axis], by[axis])), ..self }
    }

    fn moved(self, by: Point) -> Self {
        self.plus([by.x, by.y].map(|by| [by.into(); 2]))
    }

    fn grown(self, by: f64) -> Self {
        self.plus([[-by, by]; 2])
    }

    fn mapped(self, Transform { xx, xy, yx, yy, dx, dy }: Transform) -> Self {
        let [x, y] = self.sides;
        Self { sides: [plus(times(x, xx), times(y, xy)), plus(times(x, yx), times(y, yy))], ..self }
            .plus([[dx; 2], [dy; 2]])
    }

    fn scaled(self, by: [Range; 2]) -> Self {
        let [least, most] = [0, 1].map(|end| self.mapped(Transform::scale(by[0][end], by[1][end])));
        least.join(most)
    }

    fn turned(self, degrees: Range) -> Self {
        let [x, y] = self.sides.map(|[least, most]| least.abs().max(most.abs()));
        let (radius, half) = ((x * x + y * y).sqrt(), (degrees[1] - degrees[0]).to_radians() / 2.0);
        if half > 1.0 {
            return Self { sides: [[-radius, radius]; 2], ..self };
        }
        let [first, last] = degrees.map(|degrees| self.mapped(Transform::rotation((degrees % 360.0) as f32)));
        // An arc strays from its chord by less than this.
        first.join(last).grown(radius * half * half / 2.0)
    }
}

/// How far a position or an offset may get from where it is `now`. Percentages are of `whole`.
fn travel(Span(numbers): Span, now: [Length; 2], whole: Size) -> [Range; 2] {
    [(0, whole.width), (1, whole.height)].map(|(axis, whole)| {
        let all = plus(numbers[2 * axis], times(numbers[2 * axis + 1], f64::from(whole) / 100.0));
        plus(all, [-f64::from(now[axis].resolve(whole)); 2])
    })
}

impl Ui {
    /// For how long no animation changes anything that can be seen.
    pub(super) fn animations_rest_for(&self) -> Option<Duration> {
        let mut least = NEVER;
        for running in self.animations.running.values().filter(|running| running.rests_until != NEVER) {
            let time = nanos(self.clock.now() - running.started);
            let rest = running.rests_until.saturating_sub(time);
            if rest < least {
                least = least.min(if self.may_be_seen(running.node) { rest } else { self.unseen_rest(running, time) });
            }
        }
        (least != NEVER).then(|| Duration::from_nanos(least))
    }

    /// For how long an animation of a node that stays out of sight does nothing to anything else.
    fn unseen_rest(&self, running: &Running, time: u64) -> u64 {
        let key = running.node;
        let matters = |change: Change<'_>| match change {
            Change::Property(property) => {
                property.effect() == Effect::Layout && running.start.0.contains_key(property) && self.is_flow_seen(key)
            }
            // There is no telling what it does, and it may be what shows and hides its node.
            Change::Custom => self.tree.slots[key].parent.is_none_or(|parent| self.tree.is_shown(parent)),
            Change::Call => true,
        };
        if running.animation.makes(&matters) { running.animation.rest(time, &matters) } else { NEVER }
    }

    /// Whether anything that a node's size can move may be seen.
    fn is_flow_seen(&self, key: NodeKey) -> bool {
        let is_cut_off = |slot: &Slot| slot.placed.space.is_some_and(|space| space.placement.scissor.is_empty());
        if !self.tree.is_shown(key) {
            return false;
        } else if self.shows_overlay(key) {
            return true;
        }
        for above in self.tree.lineage(key) {
            let slot = &self.tree.slots[above];
            let Some(parent) = slot.parent.map(|parent| &self.tree.slots[parent]) else { break };
            if !slot.layout.sizing.in_flow {
                let is_clear = slot.opacity() == 0.0 && self.spans(slot).all(|(own, _)| *own != Property::Opacity);
                return !(is_clear || is_cut_off(parent) && !slot.floats);
            }
            // A row or a column may shrink a child as far as its content lets it, unless it scrolls.
            let is_fixed = slot.layout.sizing.size.iter().all(|side| matches!(side, Extent::Units(_)))
                && !slot.layout.sizing.is_flexed()
                && (!parent.layout.shares_room() || parent.layout.arrangement.scrolls_down());
            if above != key && is_fixed && is_cut_off(slot) {
                return false;
            }
        }
        true
    }

    /// Whether an overlay shows below a node. It follows the node's place and colour, even where that is out of sight.
    fn shows_overlay(&self, key: NodeKey) -> bool {
        let mut overlays = self.overlays.all().filter(|&overlay| self.renderer.stage.shows(overlay));
        overlays.any(|overlay| self.tree.is_within(overlay, key))
    }

    /// Whether a node or any below it is in sight, or may be brought there by the animations among them. An ancestor that
    /// could bring it there has an animation of its own to keep frames running.
    fn may_be_seen(&self, key: NodeKey) -> bool {
        let slot = &self.tree.slots[key];
        if self.renderer.stage.shows(key) || !slot.placed.shown.is_empty() {
            return true;
        } else if !self.tree.is_shown(key) {
            return false;
        } else if self.shows_overlay(key) {
            return true;
        }
        let parent = slot.parent.filter(|_| !slot.floats).map(|parent| &self.tree.slots[parent]);
        let Some((parent, space)) = parent.and_then(|parent| Some((parent, parent.placed.space?))) else { return true };
        let (transform, scissor) = (space.placement.transform, space.placement.scissor);
        !scissor.is_empty()
            && transform.is_drawable()
            && self.reach(key, parent).is_some_and(|reach| {
                let [[left, right], [top, bottom]] =
                    reach.mapped(transform).grown(if reach.moves { 2.0 } else { 0.0 }).sides;
                PixelRect::around([left, top, right, bottom]).overlaps(scissor)
            })
    }

    /// Each property of a node that is animated, with bounds on what it is yet to be.
    fn spans(&self, slot: &Slot) -> impl Iterator<Item = (&Property, Span)> {
        slot.ties.animations.iter().filter_map(|id| self.animations.running.get(id)).flat_map(|running| {
            let time = nanos(self.clock.now() - running.started);
            let span =
                move |(property, start)| (running.target(property), running.animation.span(property, start, time));
            running.start.0.iter().map(span)
        })
    }

    /// Where a subtree may draw, in its parent's units, unless it draws nothing.
    fn reach(&self, key: NodeKey, parent: &Slot) -> Option<Reach> {
        let slot = &self.tree.slots[key];
        let node = Some(slot.node()).filter(|node| node.visible() && !slot.floats)?;
        let pose = slot.pose();
        let corner = match (slot.placed.space, slot.placed.rest) {
            (Some(space), _) => space.origin - parent.placed.space?.origin,
            (None, Rest::Asleep(_)) => {
                let positioned = node.position().map(|position| slot.corner_at(position, parent.layout.content()));
                positioned.unwrap_or_else(|| self.tree.offset_of(key)) + pose.shift(slot.layout.size)
            }
            (None, _) => return Some(Reach::ANYWHERE),
        };
        let [mut scale, mut way] = [pose.scale.map(|scale| [scale.into(); 2]), [[0.0; 2]; 2]];
        let (mut degrees, mut opacity) = ([pose.rotation.into(); 2], f64::from(slot.opacity()));
        let (mut spread, mut moves, mut resizes) = (0.0, false, false);
        for (property, span @ Span([first, _, second, _])) in self.spans(slot) {
            let mut add = |more: [Range; 2]| way = [0, 1].map(|axis| plus(way[axis], more[axis]));
            match (property, node.position()) {
                (Property::Position, Some(now)) => {
                    let [x, y] = travel(span, now, parent.layout.content().size());
                    add([if slot.is_from_right() { times(x, -1.0) } else { x }, y]);
                }
                (Property::Offset, _) => add(travel(span, node.offset(), slot.layout.size)),
                (Property::Scale, _) => scale = [first, second],
                (Property::Rotation, _) => degrees = first,
                (Property::Opacity, _) => opacity = first[1],
                _ => {}
            }
            match property.effect() {
                Effect::Paint => {}
                // Of a shadow's numbers, its blur reaches furthest, unless there are mitres.
                Effect::Spread => {
                    spread += f64::from(node.caption().map_or(1.0, Text::longest_mitre)).max(1.5) * span.magnitude()
                }
                Effect::Transform => moves = true,
                Effect::Layout => resizes = true,
            }
        }
        if opacity <= 0.0 || resizes {
            return (opacity > 0.0).then_some(Reach::ANYWHERE);
        }
        let inside = Reach { moves, ..Reach::of(slot.whole()) }.join(self.inner_reach(slot)).grown(spread);
        let turned = inside.moved(Point::ZERO - slot.anchor_point()).scaled(scale).turned(degrees);
        Some(turned.moved(corner + slot.anchor_point()).plus(way))
    }

    /// The same in its own units, before anything moves it as a whole.
    fn inner_reach(&self, slot: &Slot) -> Reach {
        if let Rest::Asleep(bounds) = slot.placed.rest {
            return Reach::of(bounds);
        }
        let (node, list, whole) = (slot.node(), &slot.placed.list, slot.whole());
        let shadows = node.box_shadows().iter().map(|shadow| shadow.extent(whole));
        let own = Reach::of(shadows.fold(whole, Rect::union));
        let content = list.mapped().filter_map(|(own, transform)| Some(Reach::of(in_node(own.extent()?, transform))));
        let children = slot.children.iter().filter_map(|&child| self.reach(child, slot));
        match list.window {
            _ if node.clip() || list.clipped => own,
            Some(window) => own.join(Reach::of(window)),
            None => content.chain(children).fold(own, Reach::join),
        }
    }
}
