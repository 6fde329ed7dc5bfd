//! A value to drag along a track.

use super::hold::Hold;
use super::look::{centered, halo, is_plain, mirrored};
use crate::builders::builders;
use crate::{
    Action, Context, Event, Form, Insets, Interaction, Key, Kind, Look, Measurement, Measurer, Node, NodeView,
    Orientation, Painter, Part, Point, Pointer, PointerEvent, Rect, Role, Semantics, Signal, Size, Skin, Theme,
    ThemeColor, Value, Widget, Width,
};

/// The side of the thumb and the thickness of the track, in ems.
const THUMB: f32 = 1.25;
const TRACK: f32 = 0.375;

/// A number in a range, which the user drags, or steps with the arrow keys, Page Up, Page Down, Home and End.
///
/// ```
/// use rimlight::{Slider, Ui};
///
/// let mut ui = Ui::new();
/// let heat = ui.add(ui.root(), Slider::new(16.0, 28.0).with_step(0.5).with_value(21.2));
/// assert_eq!(ui[heat].value(), 21.0);
/// ```
#[derive(Clone, Debug)]
pub struct Slider {
    min: f64,
    max: f64,
    step: Option<f64>,
    /// As it was set, so that it does not matter whether the range is set before it or after.
    value: f64,
    orientation: Orientation,
    grip: Option<Grip>,
    hold: Hold,
}

/// The pointer that holds a slider.
#[derive(Clone, Copy, Debug)]
struct Grip {
    pointer: Pointer,
    /// A finger moves nothing until it is clear that it has not come to scroll.
    sliding: bool,
    /// How far from the middle of the thumb it went down, if that was on the thumb. The thumb keeps that distance.
    offset: Option<f32>,
    /// Whether it has moved along the track. Until it has, a thumb that it holds keeps its exact value.
    has_moved: bool,
    value_before: f64,
}

fn finite(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-Slider::LIMIT, Slider::LIMIT) }
}

impl Slider {
    /// The user moved it to this value. A drag sends many.
    pub const CHANGED: Signal<Self, f64> = Signal::new("changed");
    /// The user let go of it at this new value, or stepped it there. It is sent only if it is listened for.
    pub const COMMITTED: Signal<Self, f64> = Signal::new("committed");
    /// The line along which it runs. Its `size` is [length, thickness], whichever way that is, and `padding` holds the fill in.
    pub const TRACK: Part = Part::new(
        "track",
        "The line along which it runs. Its `size` is [length, thickness], whichever way that is, and `padding` holds the fill in.",
    ).dithered();
    /// The stretch of the track up to the thumb. The height in its `size` is its thickness.
    pub const FILL: Part =
        Part::new("fill", "The stretch of the track up to the thumb. The height in its `size` is its thickness.");
    /// The handle. Its `size` is [along, across], whichever way the slider runs.
    pub const THUMB: Part =
        Part::new("thumb", "The handle. Its `size` is [along, across], whichever way the slider runs.");
    /// The glow that shows a hover or a press.
    pub const HALO: Part = super::look::HALO;
    const LIMIT: f64 = 1e15;

    /// A slider from `min` to `max`, at its least.
    pub fn new(min: f64, max: f64) -> Node<Self> {
        let (min, max) = (finite(min), finite(max));
        let (value, orientation) = (-Self::LIMIT, Orientation::Horizontal);
        Node::new(Self { min, max, step: None, value, orientation, grip: None, hold: Hold::default() })
    }

    /// The value, which is in the range and on a step.
    pub fn value(&self) -> f64 {
        let value = self.step.map_or(self.value, |step| self.min + ((self.value - self.min) / step).round() * step);
        // Steps such as 0.1 add up to noise in the last digits.
        let tidy = if self.step.is_some_and(|step| step >= 1e-6) && value.abs() < 1e6 {
            (value * 1e9).round() / 1e9
        } else {
            value
        };
        if self.value >= self.max { self.max } else { tidy.min(self.max) }.max(self.min)
    }

    /// Sets the value.
    pub fn set_value(&mut self, value: f64) {
        self.value = finite(value);
    }

    /// The least value.
    pub fn min(&self) -> f64 {
        self.min
    }

    /// Sets the least value.
    pub fn set_min(&mut self, min: f64) {
        self.min = finite(min);
    }

    /// The greatest value.
    pub fn max(&self) -> f64 {
        self.max
    }

    /// Sets the greatest value. While that is not above the least, the slider stays at the least.
    pub fn set_max(&mut self, max: f64) {
        self.max = finite(max);
    }

    /// The distance between the values that it can have.
    pub fn step(&self) -> Option<f64> {
        self.step
    }

    /// Keeps it to the greatest value and to multiples of `step` from the least. A step of zero or less is none.
    pub fn set_step(&mut self, step: impl Into<Option<f64>>) {
        self.step = step.into().map(finite).filter(|&step| step > 1.0 / Self::LIMIT);
    }

    /// Which way it runs.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Sets which way it runs. It is horizontal by default; a vertical one has its least value at the bottom.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.orientation = orientation;
    }

    fn is_vertical(&self) -> bool {
        self.orientation == Orientation::Vertical
    }

    /// Along the track, and across it.
    fn thumb_size(view: &NodeView<'_>) -> Size {
        view.part_size(Self::THUMB, Size::new(THUMB * view.font_size(), THUMB * view.font_size()))
    }

    /// Where the middle of the thumb is at the least value, and at the greatest.
    fn ends(&self, view: &NodeView<'_>) -> [Point; 2] {
        let (content, half) = (view.content_rect(), Self::thumb_size(view).width / 2.0);
        let (middle, inside) = (content.center(), content.inset(half));
        match self.is_vertical() {
            true => [inside.bottom(), inside.y].map(|y| Point::new(middle.x, y)),
            false => {
                [inside.x, inside.right()].map(|x| mirrored(view, Rect::new(x, middle.y, 0.0, 0.0), content).origin())
            }
        }
    }

    /// The middle of the thumb.
    fn thumb(&self, view: &NodeView<'_>) -> Point {
        let ([from, to], part) = (self.ends(view), finite((self.value() - self.min) / (self.max - self.min)) as f32);
        Point::new(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part)
    }

    fn along(&self, point: Point) -> f32 {
        if self.is_vertical() { point.y } else { point.x }
    }

    fn grip(&self, press: &PointerEvent, view: &NodeView<'_>) -> Grip {
        let offset = self.along(press.position - self.thumb(view));
        Grip {
            pointer: press.pointer,
            sliding: !press.pointer.is_touch(),
            offset: (offset.abs() <= Self::thumb_size(view).width / 2.0).then_some(offset),
            has_moved: false,
            value_before: self.value(),
        }
    }

    /// Has the thumb follow the pointer that holds the slider.
    fn slide(&mut self, at: &PointerEvent, context: &mut Context<'_>) {
        let ([from, to], moved) = (self.ends(context), self.along(at.position - at.start));
        let Some(grip) = &mut self.grip else { return };
        grip.has_moved |= moved != 0.0;
        let offset = match grip.offset {
            Some(_) if !(grip.sliding && grip.has_moved) => return,
            offset => offset.unwrap_or(0.0),
        };
        let [gone, length] = [self.along(at.position - from) - offset, self.along(to - from)].map(f64::from);
        // Four digits are finer than a pixel, and leave a value that reads well.
        let part = (finite(gone / length).clamp(0.0, 1.0) * 1e4).round();
        self.change((self.min * (1e4 - part) + self.max * part) / 1e4, context);
    }

    fn change(&mut self, value: f64, context: &mut Context<'_>) {
        let before = self.value();
        self.set_value(value);
        self.value = self.value();
        if self.value != before {
            context.emit(Self::CHANGED, self.value);
        }
    }

    fn commit(&self, before: f64, context: &mut Context<'_>) {
        if self.value() != before && context.is_heard(Self::COMMITTED) {
            context.emit(Self::COMMITTED, self.value());
        }
    }

    fn key(&mut self, key: &str, context: &mut Context<'_>) -> bool {
        let (before, range) = (self.value(), self.max - self.min);
        let (small, mirror) = (self.step.unwrap_or(range / 100.0), !self.is_vertical() && context.is_right_to_left());
        let by = match key {
            "ArrowUp" => small,
            "ArrowDown" => -small,
            "ArrowRight" | "ArrowLeft" if (key == "ArrowRight") != mirror => small,
            "ArrowRight" | "ArrowLeft" => -small,
            "PageUp" => small.max(range / 10.0),
            "PageDown" => -small.max(range / 10.0),
            "Home" => -2.0 * range,
            "End" => 2.0 * range,
            _ => return false,
        };
        // The greatest value may lie between two steps.
        let from = self
            .step
            .filter(|_| by < 0.0)
            .map_or(before, |step| self.min + ((before - self.min) / step - 1e-6).ceil() * step);
        // Printing twelve digits drops the noise that the sum has in its last ones.
        self.change(format!("{:.11e}", from + by).parse().unwrap_or(before), context);
        self.commit(before, context);
        true
    }
}

impl Node<Slider> {
    builders! { Slider:
        with_value = set_value(value: f64);
        with_min = set_min(min: f64);
        with_max = set_max(max: f64);
        with_step = set_step(step: f64);
        with_orientation = set_orientation(orientation: Orientation);
    }
}

impl Slider {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("slider", "A number that the user drags within a range.", || Self::new(0.0, 1.0))
            .with_key(
                Key::new(
                    "value",
                    "Where a slider stands, from `min` to `max`. Until it is set, that is `min`.",
                    real(),
                    Self::value,
                    Self::set_value,
                )
                .editable()
                .paint_only()
                .with_default(|| -Self::LIMIT),
            )
            .with_key(Key::new("min", "The least value.", real(), Self::min, Self::set_min))
            .with_key(Key::new("max", "The greatest value.", real(), Self::max, Self::set_max).not_below("min"))
            .with_key(Key::new(
                "step",
                "The distance between the values at which it stops.",
                Form::real(0.0..=Self::LIMIT).expecting("a number from 0").optional(),
                Self::step,
                Self::set_step,
            ))
            .with_key(Key::new(
                "orientation",
                "Whether a slider lies flat or stands upright.",
                Orientation::form(),
                Self::orientation,
                Self::set_orientation,
            ))
            .with_signal(Self::CHANGED, "The user moved it; the value is `value`. A drag sends many.")
            .with_signal(
                Self::COMMITTED,
                "The user let go of it at a new value. It is sent only while an `on` or a callback listens for it.",
            )
            .with_part(Self::TRACK)
            .with_part(Self::FILL)
            .with_part(Self::THUMB)
            .with_part(Self::HALO)
    }
}

fn real() -> Form<f64> {
    Form::real(-Slider::LIMIT..=Slider::LIMIT).expecting("a number of up to 15 digits")
}

impl Widget for Slider {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (em, [from, to], at) = (painter.font_size(), self.ends(painter), self.thumb(painter));
        let (size, is_vertical) = (Self::thumb_size(painter), self.is_vertical());
        let line = |end: Point, thickness: f32| {
            let line = Rect::new(from.x.min(end.x), from.y.min(end.y), (end.x - from.x).abs(), (end.y - from.y).abs());
            let (along, across) = (-size.width / 2.0, -thickness / 2.0);
            line.inset(if is_vertical { [along, across] } else { [across, along] })
        };
        let thickness = painter.part_size(Self::TRACK, Size::new(0.0, TRACK * em)).height;
        let track = painter.part(Self::TRACK, Look::new().with_background(ThemeColor::Border).with_radius(em));
        painter.draw_part(&track, line(to, thickness));

        let Insets { top, right, bottom, left } = painter.part_padding(Self::TRACK).unwrap_or_default();
        let across = painter.part_size(Self::FILL, Size::new(0.0, (thickness - top - bottom).max(0.0))).height;
        let fill = painter.part(Self::FILL, Look::new().with_background(painter.accent()).with_radius(em));
        let ends = if is_vertical { [right, 0.0, left, 0.0] } else { [0.0, right, 0.0, left] };
        painter.draw_part(&fill, line(at, across).inset(ends));

        let own = Look::new().with_background(ThemeColor::Background).with_border(0.1875 * em, painter.accent());
        let thumb = painter.part(Self::THUMB, own.with_radius(em.max(size.width.min(size.height) / 2.0)));
        let rect = centered(at, if is_vertical { Size::new(size.height, size.width) } else { size });
        let emphasis = thumb.emphasis().min(track.emphasis()).min(fill.emphasis());
        halo(painter, (0, painter.states()), rect, thumb.radius().unwrap_or_default(), emphasis);
        painter.draw_part(&thumb, rect);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let track = measurer.part_size(Self::TRACK, Size::new(10.0 * em, TRACK * em));
        let thumb = measurer.part_size(Self::THUMB, Size::new(THUMB * em, THUMB * em));
        let across = thumb.height.max(track.height).max(measurer.part_size(Self::FILL, Size::ZERO).height);
        let least = (3.0 * em).min(track.width).max(thumb.width);
        match measurer.available_width() {
            _ if self.is_vertical() => Measurement::new(across, track.width),
            Width::Natural => Measurement::new(track.width, across),
            Width::Narrowest => Measurement::new(least, across),
            Width::AtMost(width) => Measurement::new(width.min(track.width).max(least), across),
        }
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        let padding = if self.is_vertical() { [0.0, 0.25 * em] } else { [0.25 * em, 0.0] };
        Skin::new().with_radius(0.375 * em).with_padding(padding).with_accent(ThemeColor::Accent)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Focus
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if self.hold.shuts_out(event, context) {
            return true;
        }
        if let Event::Press(press) = event
            && press.pointer.is_primary()
        {
            self.grip = Some(self.grip(press, context));
        }
        match (event, &mut self.grip) {
            (Event::Key(key), _) => return is_plain(key) && self.key(key.key(), context),
            (Event::Action(Action::Increment), _) => return self.key("ArrowUp", context),
            (Event::Action(Action::Decrement), _) => return self.key("ArrowDown", context),
            (&Event::Action(Action::SetValue(Value::Number(value))), _) => {
                let before = self.value();
                self.change(value, context);
                self.commit(before, context);
            }
            (Event::Press(at) | Event::Move(at), Some(grip)) if grip.pointer == at.pointer => {
                if grip.sliding {
                    self.slide(at, context);
                }
            }
            (Event::DragStart(at), Some(grip)) if grip.pointer == at.pointer => {
                let Point { x, y } = at.position - at.start;
                grip.sliding |= (y.abs() > x.abs()) == (self.orientation == Orientation::Vertical);
                return grip.sliding;
            }
            (Event::Release(at), &mut Some(grip)) if grip.pointer == at.pointer => {
                if grip.sliding || context.rect().contains(at.position) {
                    self.slide(at, context);
                }
                self.grip = None;
                self.commit(grip.value_before, context);
            }
            (Event::Cancel(pointer), &mut Some(grip)) if grip.pointer == *pointer => {
                self.grip = None;
                self.commit(grip.value_before, context);
            }
            (Event::Click(_), _) => {}
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics {
            range: Some([self.min, self.max]),
            ..Semantics::new(Role::Slider).with_value(Value::Number(self.value()))
        }
    }

    fn kind(&self) -> &'static str {
        "slider"
    }
}
