//! A reading on a round scale, which can also be a dial to turn.

mod declaration;
mod face;
mod paint;
mod swing;
mod turning;

use std::time::Duration;

use self::paint::MOST_DECIMALS;
use self::swing::Swing;
use self::turning::Grip;
use super::language::Language;
use crate::builders::builders;
use crate::limits;
use crate::widgets::hold::Hold;
use crate::widgets::look::is_plain;
use crate::{
    Action, Brush, Context, Event, Handle, Interaction, Measurement, Measurer, Node, Painter, Role, Semantics, Signal,
    Skin, Slider, Theme, Ui, Value, Widget, Width,
};

/// The greatest size of a number, which is a slider's.
const LIMIT: f64 = 1e15;
const MOST_BANDS: usize = 64;
const MOST_MINOR_TICKS: u8 = 19;
const SWEEPS: std::ops::RangeInclusive<f32> = 30.0..=360.0;

/// A coloured stretch of a [`Gauge`]'s scale.
#[derive(Clone, Debug, PartialEq)]
pub struct GaugeBand {
    from: Option<f64>,
    to: Option<f64>,
    color: Brush,
}

fn in_range(number: f64) -> Option<f64> {
    number.is_finite().then(|| number.clamp(-LIMIT, LIMIT))
}

impl GaugeBand {
    /// The band between two values. `None`, or a number that is not finite, stands for that end of the scale.
    pub fn new(from: impl Into<Option<f64>>, to: impl Into<Option<f64>>, color: impl Into<Brush>) -> Self {
        Self { from: from.into().and_then(in_range), to: to.into().and_then(in_range), color: color.into() }
    }

    /// The values at which it starts and ends.
    pub fn ends(&self) -> [Option<f64>; 2] {
        [self.from, self.to]
    }

    /// What fills it.
    pub fn color(&self) -> &Brush {
        &self.color
    }
}

/// An arc with ticks, labels, coloured bands, a needle and a reading. An [adjustable](Self::set_adjustable) one is a dial, which
/// the user turns. It runs clockwise in every language.
///
/// ```
/// use rimlight::{Gauge, GaugeBand, ThemeColor, Ui};
///
/// let mut ui = Ui::new();
/// let danger = GaugeBand::new(8.0, None, ThemeColor::Danger);
/// let pressure = ui.add(ui.root(), Gauge::new(0.0, 10.0).with_unit("bar").with_bands([danger]));
/// ui[pressure].set_value(6.4);
/// ```
#[derive(Clone, Debug)]
pub struct Gauge {
    /// As it was set. It may lie off the scale.
    value: Option<f64>,
    /// Holds the range and the step, keeps a dial's value to those, and answers the keys.
    dial: Slider,
    adjustable: bool,
    unit: String,
    decimals: Option<u8>,
    bands: Vec<GaugeBand>,
    sweep: f32,
    tick_step: Option<f64>,
    minor_ticks: Option<u8>,
    needle: bool,
    value_duration: Duration,
    swing: Swing,
    language: Language,
    grip: Option<Grip>,
    hold: Hold,
}

impl Gauge {
    /// The user turned it to this value. A drag sends many.
    pub const CHANGED: Signal<Self, f64> = Signal::new(Slider::CHANGED.name());
    /// The user let go of it at this new value, or stepped it there. It is sent only if it is listened for.
    pub const COMMITTED: Signal<Self, f64> = Signal::new(Slider::COMMITTED.name());

    /// A gauge from `min` to `max`, with no reading yet.
    pub fn new(min: f64, max: f64) -> Node<Self> {
        Node::new(Self {
            value: None,
            dial: Slider::clone(&Slider::new(min, max)),
            adjustable: false,
            unit: String::new(),
            decimals: None,
            bands: Vec::new(),
            sweep: 270.0,
            tick_step: None,
            minor_ticks: None,
            needle: true,
            value_duration: Duration::ZERO,
            swing: Swing::default(),
            language: Language::default(),
            grip: None,
            hold: Hold::default(),
        })
    }

    /// The reading, which may lie off the scale. A dial always has one, in its range and on a step.
    pub fn value(&self) -> Option<f64> {
        if self.adjustable { Some(self.dial.value()) } else { self.value }
    }

    /// Sets the reading. With `None`, or a number that is not finite, it shows a dash and no needle, and a dial is at its least.
    pub fn set_value(&mut self, value: impl Into<Option<f64>>) {
        self.value = value.into().and_then(in_range);
        self.dial.set_value(self.value.unwrap_or(-LIMIT));
    }

    /// How long the needle takes to reach a new value.
    pub fn value_duration(&self) -> Duration {
        self.value_duration
    }

    /// Sets how long the needle, the fill and the thumb take to reach a new value. The figures change at once, and so does
    /// all of it while the user drags.
    pub fn set_value_duration(&mut self, duration: Duration) {
        self.value_duration = duration;
    }

    /// The start of the scale.
    pub fn min(&self) -> f64 {
        self.dial.min()
    }

    /// Sets the start of the scale.
    pub fn set_min(&mut self, min: f64) {
        self.dial.set_min(min);
    }

    /// The end of the scale.
    pub fn max(&self) -> f64 {
        self.dial.max()
    }

    /// Sets the end of the scale. While that is not above the start, the needle stays at the start.
    pub fn set_max(&mut self, max: f64) {
        self.dial.set_max(max);
    }

    /// Whether the user can turn it.
    pub fn adjustable(&self) -> bool {
        self.adjustable
    }

    /// Sets whether the user can turn it, by pointer and with a [`Slider`]'s keys.
    pub fn set_adjustable(&mut self, adjustable: bool) {
        self.adjustable = adjustable;
        self.grip.take_if(|_| !adjustable);
    }

    /// The distance between the values at which a dial stops.
    pub fn step(&self) -> Option<f64> {
        self.dial.step()
    }

    /// Sets the distance between the values at which a dial stops, as [a slider's](Slider::set_step).
    pub fn set_step(&mut self, step: impl Into<Option<f64>>) {
        self.dial.set_step(step);
    }

    /// What is written under the reading.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// Sets what is written under the reading.
    pub fn set_unit(&mut self, unit: impl AsRef<str>) {
        limits::cut_text(unit.as_ref(), 0).clone_into(&mut self.unit);
    }

    /// The decimals of the reading, if they are set.
    pub fn decimals(&self) -> Option<u8> {
        self.decimals
    }

    /// Sets the decimals of the reading, up to 12. By default they suit a dial's step, or else the range.
    pub fn set_decimals(&mut self, decimals: impl Into<Option<u8>>) {
        self.decimals = decimals.into().map(|decimals| decimals.min(MOST_DECIMALS));
    }

    /// The coloured stretches of the scale.
    pub fn bands(&self) -> &[GaugeBand] {
        &self.bands
    }

    /// Replaces the coloured stretches of the scale, of which it keeps up to 64. Later ones lie over earlier ones.
    pub fn set_bands(&mut self, bands: impl IntoIterator<Item = GaugeBand>) {
        self.bands = limits::cut_list(bands, MOST_BANDS, "bands");
    }

    /// The degrees that the scale spans.
    pub fn sweep(&self) -> f32 {
        self.sweep
    }

    /// Sets the degrees that the scale spans, from 30 to 360. The default is 270. Its middle is at the top.
    pub fn set_sweep(&mut self, degrees: f32) {
        self.sweep = degrees.max(*SWEEPS.start()).min(*SWEEPS.end());
    }

    /// The distance between numbered ticks, if that is set.
    pub fn tick_step(&self) -> Option<f64> {
        self.tick_step
    }

    /// Puts a numbered tick at each multiple of `step` from the start, or none if it is zero. By default, and where that would
    /// make more than a hundred, they are at round numbers.
    pub fn set_tick_step(&mut self, step: impl Into<Option<f64>>) {
        self.tick_step = step.into().and_then(in_range).map(|step| step.max(0.0));
    }

    /// How many small ticks lie between two numbered ones, if that is set.
    pub fn minor_ticks(&self) -> Option<u8> {
        self.minor_ticks
    }

    /// Sets how many small ticks lie between two numbered ones, up to 19. By default they fall on round numbers too.
    pub fn set_minor_ticks(&mut self, count: impl Into<Option<u8>>) {
        self.minor_ticks = count.into().map(|count| count.min(MOST_MINOR_TICKS));
    }

    /// Whether it has a needle.
    pub fn needle(&self) -> bool {
        self.needle
    }

    /// Sets whether it has a needle. Without one, the reading is in the middle.
    pub fn set_needle(&mut self, needle: bool) {
        self.needle = needle;
    }

    /// The degrees from the start of the scale to a value, or to the end that it is past.
    fn angle_of(&self, value: f64) -> f32 {
        let range = self.max() - self.min();
        if range > 0.0 { self.sweep * ((value - self.min()) / range).clamp(0.0, 1.0) as f32 } else { 0.0 }
    }

    /// A dial's value as the app knows it, which may lie off the scale or between two steps.
    fn value_as_set(&self) -> f64 {
        self.value.unwrap_or(self.dial.value())
    }

    /// Has the slider answer a key or a screen reader. Its signals are the gauge's.
    fn step_by(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        // A slider would swap these from right to left, and a dial does not.
        let event = match event {
            Event::Key(key) if is_plain(key) && key.key() == "ArrowRight" => &Event::Action(Action::Increment),
            Event::Key(key) if is_plain(key) && key.key() == "ArrowLeft" => &Event::Action(Action::Decrement),
            other => other,
        };
        let (set, shown) = (self.value_as_set(), self.dial.value());
        let is_used = self.dial.event(event, context);
        if is_used {
            self.value = self.value();
            // The slider has not moved, but the app's value was another.
            if self.dial.value() == shown && shown != set {
                context.emit(Self::CHANGED, shown);
                if context.is_heard(Self::COMMITTED) {
                    context.emit(Self::COMMITTED, shown);
                }
            }
        }
        is_used
    }
}

impl Node<Gauge> {
    builders! { Gauge:
        with_value = set_value(value: impl Into<Option<f64>>);
        with_value_duration = set_value_duration(duration: Duration);
        with_min = set_min(min: f64);
        with_max = set_max(max: f64);
        with_adjustable = set_adjustable(adjustable: bool);
        with_step = set_step(step: f64);
        with_unit = set_unit(unit: impl AsRef<str>);
        with_decimals = set_decimals(decimals: impl Into<Option<u8>>);
        with_bands = set_bands(bands: impl IntoIterator<Item = GaugeBand>);
        with_sweep = set_sweep(degrees: f32);
        with_tick_step = set_tick_step(step: f64);
        with_minor_ticks = set_minor_ticks(count: u8);
        with_needle = set_needle(needle: bool);
    }
}

impl Widget for Gauge {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.paint_face(painter);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let (natural, least) = (12.0 * measurer.font_size(), 5.0 * measurer.font_size());
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => least,
            Width::AtMost(width) => width.min(natural).max(least),
        };
        Measurement::new(width, width / 2.0 * face::height(self.sweep))
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(0.75 * em).with_padding(0.25 * em)
    }

    fn update(ui: &mut Ui, own: Handle<Self>) {
        if let Some(language) = ui[own].language.changed(ui, own) {
            ui[own].language = language;
        }
        let gauge = &ui[own];
        if gauge.swing.to != gauge.value {
            let length = if gauge.grip.is_some() { Duration::ZERO } else { gauge.value_duration };
            ui[own].swing = gauge.swing.towards(gauge.value, ui.time(), length);
        }
    }

    fn interaction(&self) -> Interaction {
        if self.adjustable { Interaction::Focus } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let is_shut_out = self.hold.shuts_out(event, context);
        self.adjustable
            && match event {
                Event::Key(_) | Event::Action(_) => self.step_by(event, context),
                _ => is_shut_out || self.follow_pointer(event, context),
            }
    }

    fn semantics(&self) -> Semantics {
        Semantics {
            value: self.value().map(Value::Number),
            range: Some([self.min(), self.max().max(self.min())]),
            description: self.unit.clone(),
            ..Semantics::new(if self.adjustable { Role::Slider } else { Role::Meter })
        }
    }

    fn kind(&self) -> &'static str {
        "gauge"
    }
}
