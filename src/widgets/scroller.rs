//! Wheel, drag, inertia and scroll bars, for the widgets that scroll.

use std::cell::Cell;
use std::time::Duration;

use crate::{
    Action, Context, Event, Form, Look, NodeView, Painter, Part, Point, Pointer, PointerEvent, Rect, Size, States,
    ThemeColor,
};

pub(super) const SCROLL_BAR: Part =
    Part::new("scroll-bar", "The bar that shows how far it is scrolled. Its `size` is [thickness, least length].");
pub(super) const SCROLL_TRACK: Part = Part::new(
    "scroll-track",
    "The lane of a scroll bar. The width in its `size` is its thickness. It shows only what a style gives it.",
)
.dithered();

/// The time in which a fling loses all but 1/e of its speed.
const DECAY: f64 = 0.325;
/// The units a second below which a fling stops.
const LEAST_SPEED: f64 = 20.0;
/// A drag's speed is taken over this long before its release.
const LOOK_BACK: Duration = Duration::from_millis(100);

/// Each pair is along x and y. Offsets count from the start of the content, which is its right if it is mirrored.
#[derive(Clone, Debug)]
pub(super) struct Scroller {
    /// One that is past the end stays at the end as the content grows.
    offset: [f64; 2],
    /// The offset that the app last set. If that is past the end, it holds again whenever the user is back there.
    asked: [f64; 2],
    /// The greatest offset when it was last painted.
    range: Cell<[f64; 2]>,
    grip: Option<Grip>,
    /// Further fingers that drag it. They move nothing until the one that has the grip has gone.
    waiting: Vec<Pointer>,
    fling: Option<Fling>,
    /// Some only if offsets down are not distances, so that its owner must say where a move ends.
    travel: Option<Travel>,
    /// The height at the top that does not scroll.
    pub header: f32,
}

/// How far it has been moved down.
#[derive(Clone, Copy, Debug, Default)]
struct Travel {
    total: f64,
    /// What the offset does not have yet.
    owed: f64,
}

#[derive(Clone, Debug)]
struct Grip {
    pointer: Pointer,
    at: Point,
    /// The axis and the units of offset for each unit of the pointer, if it holds a bar.
    bar: Option<(usize, f64)>,
    /// The recent times and offsets of a drag.
    trail: Vec<(Duration, [f64; 2])>,
}

/// Its course is a function of the time, so the frame rate changes nothing.
#[derive(Clone, Copy, Debug)]
struct Fling {
    started: Duration,
    from: [f64; 2],
    speed: [f64; 2],
}

struct Bar {
    /// Where it takes pointers.
    track: Rect,
    thumb: Rect,
    /// The units of offset for each unit that the thumb moves.
    gain: f64,
}

/// How far something is scrolled along one axis.
pub(super) fn offset_form() -> Form<f64> {
    let offset = Form::real(0.0..=1e15).or(Form::choice("end", &[("end", f64::INFINITY)]));
    offset.expecting(r#"a number from 0, or "end""#).optional().map(|at| at.unwrap_or(0.0), |&at| Some(at))
}

fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y].map(f64::from)
}

/// Turns a move on screen into one of the offset.
fn forwards(view: &NodeView<'_>, [x, y]: [f64; 2]) -> [f64; 2] {
    [if view.is_right_to_left() { -x } else { x }, y]
}

impl Scroller {
    pub fn new() -> Self {
        let range = Cell::new([f64::INFINITY; 2]);
        let (offset, asked, grip, waiting, fling, travel, header) = Default::default();
        Self { offset, asked, range, grip, waiting, fling, travel, header }
    }

    /// Sets whether its owner turns each move down into an offset, by [`owed`](Self::owed) and [`arrive`](Self::arrive).
    pub fn set_travels(&mut self, travels: bool) {
        if self.travel.is_some() != travels {
            (self.travel, self.fling, self.grip) = (travels.then(Travel::default), None, None);
        }
    }

    pub fn owed(&self) -> f64 {
        self.travel.map_or(0.0, |travel| travel.owed)
    }

    /// Takes the offset down that the moves have led to. A fling goes on.
    pub fn arrive(&mut self, y: f64) {
        let (fling, travel) = (self.fling, self.travel);
        self.move_to([self.offset[0], y]);
        (self.fling, self.travel) = (fling, travel.map(|travel| Travel { owed: 0.0, ..travel }));
    }

    /// Where a drag or a fling has got to.
    fn reached(&self) -> [f64; 2] {
        let [x, y] = self.offset();
        [x, self.travel.map_or(y, |travel| travel.total)]
    }

    /// Moves by a distance, and tells whether it could.
    fn push(&mut self, [x, y]: [f64; 2]) -> bool {
        let (offset, range) = (self.offset()[1], self.range.get()[1]);
        let Some(travel) = &mut self.travel else { return self.move_by([x, y]) };
        let can_move = y < 0.0 && offset > 0.0 || y > 0.0 && offset < range;
        if can_move {
            (travel.total, travel.owed) = (travel.total + y, travel.owed + y);
        }
        self.move_by([x, 0.0]) | can_move
    }

    pub fn offset(&self) -> [f64; 2] {
        self.offset_within(self.range.get())
    }

    /// The same, but infinite along an axis on which it was set to the end.
    pub fn offset_or_end(&self) -> [f64; 2] {
        self.offset_within(
            [0, 1].map(|axis| if self.offset[axis].is_finite() { self.range.get()[axis] } else { f64::INFINITY }),
        )
    }

    pub fn offset_within(&self, range: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.offset[axis].min(range[axis]))
    }

    pub fn set_offset(&mut self, offset: [f64; 2]) {
        (self.offset, self.fling) = (offset.map(|at| at.max(0.0)), None);
        (self.asked, self.travel) = (self.offset, self.travel.map(|travel| Travel { owed: 0.0, ..travel }));
    }

    /// Sets the greatest offset ahead of the next painting.
    pub fn set_range(&self, range: [f64; 2]) {
        self.range.set(range);
    }

    pub fn set_range_down(&self, down: f64) {
        self.range.set([self.range.get()[0], down]);
    }

    /// The offset down, though it be past the end.
    pub fn unbounded(&self) -> f64 {
        self.offset[1]
    }

    /// The nearest offset down that there is.
    pub fn within_range(&self, y: f64) -> f64 {
        y.clamp(0.0, self.range.get()[1])
    }

    /// Whether it stays at the bottom as the content grows.
    pub fn follows_end(&self) -> bool {
        self.offset[1] == self.asked[1] && self.offset[1] > self.range.get()[1]
    }

    /// Goes from one offset down to another because the content has moved. A drag or a fling goes on from there.
    pub fn carry(&mut self, from: f64, to: f64) {
        self.offset[1] = self.within_range(to);
        if self.travel.is_some() {
            return;
        }
        let trail = self.grip.iter_mut().flat_map(|grip| &mut grip.trail).map(|(_, offset)| offset);
        for offset in trail.chain(self.fling.as_mut().map(|fling| &mut fling.from)) {
            offset[1] += self.offset[1] - from;
        }
    }

    fn move_to(&mut self, offset: [f64; 2]) {
        let range = self.range.get();
        // One that the content has reached was only a place.
        self.asked = [0, 1].map(|axis| if self.asked[axis] > range[axis] { self.asked[axis] } else { 0.0 });
        let is_back_at_end = |axis: usize| self.asked[axis] > range[axis] && offset[axis] > range[axis] - 0.01;
        self.offset = [0, 1].map(|axis| if is_back_at_end(axis) { self.asked[axis] } else { offset[axis] });
        self.fling = None;
    }

    /// Tells whether it moved.
    pub fn move_by(&mut self, by: [f64; 2]) -> bool {
        let (before, range) = (self.offset(), self.range.get());
        let after = [0, 1].map(|axis| (before[axis] + by[axis]).clamp(0.0, range[axis]));
        self.move_to(if after == before { self.offset } else { after });
        after != before
    }

    /// How far the content must move for the stretch from `from` to `to` to lie between 0 and `room`. One that is too
    /// long shows its start, unless it already fills the room.
    pub fn way_to(from: f64, to: f64, room: f64) -> f64 {
        if from < 0.0 { from.max((to - room).min(0.0)) } else { (to - room).clamp(0.0, from) }
    }

    fn bar(&self, view: &NodeView<'_>, axis: usize) -> Option<Bar> {
        let (range, em, whole) = (self.range.get()[axis], view.font_size(), view.rect());
        let (side, corner) =
            (f64::from([whole.width, whole.height - self.header][axis]), view.radius().top_right.min(em) / 2.0);
        let Size { width, height: least } = view.part_size(SCROLL_BAR, Size::new(0.3 * em, 1.5 * em));
        // A thicker bar keeps the same room on each side, and a lane of its own has it in the middle.
        let (margin, thicker) = (0.15 * em + corner, width - 0.3 * em);
        let (lane, inset) = match view.part_size(SCROLL_TRACK, Size::new(f32::INFINITY, 0.0)).width {
            f32::INFINITY => (2.5 * (0.3 * em) + thicker, 1.6 * (0.3 * em) + thicker),
            lane => (lane.max(width), lane.max(width).midpoint(width)),
        };
        let room = side - 2.0 * f64::from(margin);
        let length = (room * side / (side + range)).max(f64::from(least)).min(room / 1.1);
        if range < 0.01 || length <= 0.0 {
            return None;
        }
        let gain = range / (room - length);
        let (start, length) = (margin + (self.offset()[axis] / gain) as f32, length as f32);
        let (track, thumb) = match axis {
            0 => (
                Rect::new(0.0, whole.height - lane, whole.width, lane),
                Rect::new(start, whole.height - inset, length, width),
            ),
            _ => (
                Rect::new(whole.width - lane, self.header, lane, whole.height - self.header),
                Rect::new(whole.width - inset, self.header + start, width, length),
            ),
        };
        let [track, thumb] = [track, thumb].map(|rect| super::look::mirrored(view, rect, whole));
        Some(Bar { track, thumb, gain })
    }

    /// Scrolls the children, and draws the bars over them.
    pub fn paint(&self, painter: &mut Painter<'_>, range: [f64; 2], bars: bool) {
        self.paint_at(painter, self.offset_within(range)[1], range, bars);
    }

    /// The same, with the children scrolled down by `y`.
    pub fn paint_at(&self, painter: &mut Painter<'_>, y: f64, range: [f64; 2], bars: bool) {
        self.range.set(range);
        let [x, _] = self.offset();
        painter.scroll_children(if painter.is_right_to_left() { range[0] - x } else { x }, y);
        painter.over_children();
        // A press that catches a fling only stops it.
        if self.fling.is_some() {
            painter.intercept(painter.rect());
        }
        for axis in (0..2).filter(|_| bars) {
            let Some(Bar { track, thumb, .. }) = self.bar(painter, axis) else { continue };
            let held = self.grip.as_ref().and_then(|grip| grip.bar).is_some_and(|(held, _)| held == axis);
            let is_hovered = painter.mouse().is_some_and(|at| track.contains(at));
            let states = painter.states().with(States::HOVERED, is_hovered).with(States::PRESSED, held);
            let lane = painter.nth_part(SCROLL_TRACK, axis, states, Look::new());
            painter.draw_part(&lane, track);
            let color = painter.theme().color(ThemeColor::Muted).faded(if held || is_hovered { 0.9 } else { 0.5 });
            let own = Look::new().with_background(color).with_radius(painter.font_size());
            let bar = painter.nth_part(SCROLL_BAR, axis, states, own);
            let tint = super::look::ink(painter).faded(if bar.is_restyled() { bar.emphasis() } else { 0.0 });
            painter.draw_part(&bar.with_overlay(tint), thumb);
            painter.intercept(track);
        }
    }

    pub fn event(&mut self, event: &Event, context: &mut Context<'_>, bars: bool) -> bool {
        let holds = |pointer| self.grip.as_ref().is_some_and(|grip| grip.pointer == pointer);
        let (room, line) = (
            pair(Point::new(context.rect().width, context.rect().height - self.header)),
            2.5 * f64::from(context.font_size()),
        );
        match event {
            Event::Wheel(at, by) => {
                let sideways = at.modifiers.contains(crate::Modifiers::SHIFT) && by.x == 0.0;
                self.push(if sideways { [by.y.into(), 0.0] } else { forwards(context, pair(*by)) })
            }
            Event::Press(at) if at.pointer.is_primary() => {
                self.fling.take().is_some() | (bars && self.grip.is_none() && self.press_bar(at, context))
            }
            Event::DragStart(at) if holds(at.pointer) => true,
            Event::DragStart(at) if self.grip.is_some() => {
                self.waiting.push(at.pointer);
                true
            }
            Event::DragStart(at) | Event::DragUnclaimed(at) => {
                let (by, offset, range) =
                    (forwards(context, pair(at.start - at.position)), self.offset(), self.range.get());
                let axis = usize::from(by[1].abs() >= by[0].abs());
                let can_move = if by[axis] < 0.0 { offset[axis] > 0.0 } else { offset[axis] < range[axis] };
                // At its end it leaves the drag to a view around it, but would not have it turn into a click.
                let takes = can_move || range[axis] > 0.0 && matches!(event, Event::DragUnclaimed(_));
                if takes {
                    self.grip = Some(Grip { pointer: at.pointer, at: at.start, bar: None, trail: Vec::new() });
                }
                takes
            }
            Event::Move(at) if holds(at.pointer) => self.drag(at.position, context),
            Event::Move(at) if self.grip.is_none() && self.waiting.contains(&at.pointer) => {
                self.waiting.retain(|&other| other != at.pointer);
                self.grip = Some(Grip { pointer: at.pointer, at: at.position, bar: None, trail: Vec::new() });
                true
            }
            Event::Release(at) if holds(at.pointer) && self.waiting.is_empty() => self.let_go(context),
            &Event::Release(PointerEvent { pointer, .. }) | &Event::Cancel(pointer) => {
                self.waiting.retain(|&other| other != pointer);
                self.grip.take_if(|grip| grip.pointer == pointer).is_some()
            }
            Event::Wake => self.coast(context),
            Event::Reveal(rect) => {
                let rect = Rect { y: rect.y - self.header, ..*rect }.inset(-0.375 * context.font_size());
                let (from, to) = (pair(rect.origin()), pair(Point::new(rect.right(), rect.bottom())));
                self.push(forwards(context, [0, 1].map(|axis| Self::way_to(from[axis], to[axis], room[axis]))))
            }
            Event::Action(Action::Scroll(by)) => {
                self.push(forwards(context, [0, 1].map(|axis| pair(*by)[axis] * room[axis])))
            }
            Event::Key(key) if key.is_down() && key.modifiers() == crate::Modifiers::NONE => {
                let page = (room[1] - line).max(line);
                self.push(match key.key() {
                    "ArrowUp" => [0.0, -line],
                    "ArrowDown" => [0.0, line],
                    "ArrowLeft" => forwards(context, [-line, 0.0]),
                    "ArrowRight" => forwards(context, [line, 0.0]),
                    "PageUp" => [0.0, -page],
                    "PageDown" => [0.0, page],
                    "Home" => return self.move_by([f64::MIN; 2]),
                    "End" => return self.move_by([f64::MAX; 2]),
                    _ => return false,
                })
            }
            _ => false,
        }
    }

    /// A press beside the thumb brings its middle there.
    fn press_bar(&mut self, at: &PointerEvent, context: &Context<'_>) -> bool {
        let pressed = |axis| Some((axis, self.bar(context, axis).filter(|bar| bar.track.contains(at.position))?));
        let Some((axis, Bar { thumb, gain, .. })) = pressed(1).or(pressed(0)) else { return false };
        let beside =
            pair(at.position - thumb.center())[axis].abs() > f64::from([thumb.width, thumb.height][axis]) / 2.0;
        let from = if beside { thumb.center() } else { at.position };
        self.grip = Some(Grip { pointer: at.pointer, at: from, bar: Some((axis, gain)), trail: Vec::new() });
        self.drag(at.position, context)
    }

    fn drag(&mut self, to: Point, context: &Context<'_>) -> bool {
        let (Some(mut grip), before) = (self.grip.take(), self.offset()) else { return false };
        let moved = forwards(context, pair(to - grip.at));
        match grip.bar {
            // A pointer that overshoots the end of the track must come back before the thumb moves again.
            Some((axis, gain)) => {
                self.move_by([0, 1].map(|own| if own == axis { moved[own] * gain } else { 0.0 }));
                let [x, y] = forwards(context, [0, 1].map(|own| (self.offset()[own] - before[own]) / gain));
                grip.at = grip.at + Point::new(x as f32, y as f32);
            }
            None => {
                self.push(moved.map(|by| -by));
                grip.at = to;
                grip.trail.retain(|&(time, _)| context.time() - time <= LOOK_BACK);
                grip.trail.push((context.time(), self.reached()));
            }
        }
        self.grip = Some(grip);
        true
    }

    fn let_go(&mut self, context: &mut Context<'_>) -> bool {
        let (now, from, trail) = (context.time(), self.reached(), self.grip.take().map(|grip| grip.trail));
        let earlier = trail.into_iter().flatten().find(|&(time, _)| now - time <= LOOK_BACK);
        // Moves that arrive in one burst tell no speed.
        if let Some((time, offset)) = earlier.filter(|&(time, _)| now - time >= Duration::from_millis(5)) {
            let speed = [0, 1].map(|axis| (from[axis] - offset[axis]) / (now - time).as_secs_f64());
            self.fling = Some(Fling { started: now, from, speed });
            self.coast(context);
        }
        true
    }

    fn coast(&mut self, context: &mut Context<'_>) -> bool {
        let Some(fling @ Fling { started, from, speed }) = self.fling else { return false };
        let last = (LEAST_SPEED / speed[0].abs().max(speed[1].abs())).min(1.0);
        let left = libm::exp(-(context.time() - started).as_secs_f64() / DECAY).max(last);
        let range = self.range.get();
        let travels = self.travel.is_some();
        let course = |left: f64| {
            let [x, y] = [0, 1].map(|axis| from[axis] + speed[axis] * DECAY * (1.0 - left));
            [x.clamp(0.0, range[0]), if travels { y } else { y.clamp(0.0, range[1]) }]
        };
        let ([x, y], [_, reached]) = (course(left), self.reached());
        self.move_to([x, if travels { self.offset[1] } else { y }]);
        let is_stopped = travels && y != reached && !self.push([0.0, y - reached]) && x == course(last)[0];
        if course(left) != course(last) && !is_stopped {
            self.fling = Some(fling);
            context.wake_after(Duration::ZERO);
        }
        true
    }
}

/// How far a node that arranges its children to scroll can move them.
pub(super) fn range_of(view: &NodeView<'_>) -> [f64; 2] {
    let (all, own) = (view.scroll_size(), view.rect());
    [all.width - own.width, all.height - own.height].map(|more| if more < 0.01 { 0.0 } else { more.into() })
}
