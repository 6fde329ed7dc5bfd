//! A chart's data.

use std::ops::Range;

use super::summary::{Bounds, Queue, Summary, partition};
use crate::builders::builders;
use crate::limits::{DISTANCE, cut_list};
use crate::{Brush, Work};

/// No number of a chart is further from 0.
pub(super) const LARGEST: f64 = f32::MAX as f64;
/// The least step between values, and the least range of an axis.
pub(super) const FINEST: f64 = 1e-30;
pub(super) const MOST_VALUES: usize = 10_000_000;

/// Adding 0 takes the sign from -0.
pub(super) fn finite(number: impl Into<Option<f64>>) -> Option<f64> {
    number.into().filter(|number| number.is_finite()).map(|number| number.clamp(-LARGEST, LARGEST) + 0.0)
}

/// How a [`ChartSeries`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChartType {
    /// A line through the values.
    #[default]
    Line,
    /// A line, with a tint between it and 0.
    Area,
    /// A bar from 0 to each value. The bars of several series stand side by side.
    Bar,
    /// A dot at each value.
    Scatter,
}

/// One value of a [`ChartSeries`]. It converts from a number, from an `Option` of one, and from a pair `(x, y)`.
///
/// `None`, NaN and an infinity are gaps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ChartValue {
    /// Where it lies. Without this, it lies one [step](ChartSeries::step) after the value before it.
    pub x: Option<f64>,
    /// The number, or `None` for a gap.
    pub y: Option<f64>,
}

impl From<Option<f64>> for ChartValue {
    fn from(y: Option<f64>) -> Self {
        Self { x: None, y }
    }
}

impl From<f64> for ChartValue {
    fn from(y: f64) -> Self {
        Some(y).into()
    }
}

impl From<f32> for ChartValue {
    fn from(y: f32) -> Self {
        f64::from(y).into()
    }
}

impl From<i32> for ChartValue {
    fn from(y: i32) -> Self {
        f64::from(y).into()
    }
}

impl<Y: Into<Option<f64>>> From<(f64, Y)> for ChartValue {
    fn from((x, y): (f64, Y)) -> Self {
        Self { x: Some(x), y: y.into() }
    }
}

/// A row of values in a [`Chart`](crate::Chart), with a name and a look.
///
/// ```
/// use rimlight::{ChartSeries, ChartType};
///
/// let hourly = ChartSeries::new([4.0, 6.5, f64::NAN, 5.0]).with_name("Flow").with_step(3600.0);
/// let samples = ChartSeries::new([(0.2, 4.0), (1.7, 6.5)]).with_chart_type(ChartType::Scatter);
/// ```
#[derive(Clone, Debug)]
pub struct ChartSeries {
    name: String,
    chart_type: Option<ChartType>,
    color: Option<Brush>,
    fill: Option<Brush>,
    width: Option<f32>,
    /// Where the first value lay before any was dropped, and how many have been since. A running sum would gather errors.
    origin: Option<f64>,
    dropped: u64,
    step: f64,
    /// NaN is a gap.
    pub(super) ys: Summary,
    /// One for each value, once any has come with an x.
    xs: Option<Queue>,
    /// How many of those are less than the one before.
    turns: usize,
    /// Whether the last value that was no gap came with no x, so that a gap takes a step as it did.
    is_counting: bool,
}

impl Default for ChartSeries {
    fn default() -> Self {
        Self {
            name: String::new(),
            chart_type: None,
            color: None,
            fill: None,
            width: None,
            origin: None,
            dropped: 0,
            step: 1.0,
            ys: Summary::default(),
            xs: None,
            turns: 0,
            is_counting: false,
        }
    }
}

impl ChartSeries {
    /// A series of these values.
    pub fn new(values: impl IntoIterator<Item = impl Into<ChartValue>>) -> Self {
        let mut series = Self::default();
        series.set_values(values);
        series
    }

    /// The values, oldest first. If any came with an x, they all have one.
    pub fn values(&self) -> impl ExactSizeIterator<Item = ChartValue> + DoubleEndedIterator {
        (0..self.len()).map(|index| ChartValue { x: self.xs.as_ref().map(|_| self.x(index)), y: finite(self.y(index)) })
    }

    /// Replaces the values.
    pub fn set_values(&mut self, values: impl IntoIterator<Item = impl Into<ChartValue>>) {
        self.set_start(self.start());
        (self.ys, self.xs, self.turns, self.is_counting) = Default::default();
        self.append(values, None);
    }

    /// Adds values at the end, and then drops the oldest beyond `keep`, which is at most 10,000,000.
    pub fn append(&mut self, values: impl IntoIterator<Item = impl Into<ChartValue>>, keep: Option<usize>) {
        let values: Vec<ChartValue> = cut_list(values.into_iter().map(Into::into), MOST_VALUES, "values");
        self.place(&values);
        self.ys.extend(values.iter().map(|value| finite(value.y).unwrap_or(f64::NAN)));

        let extra = self.len().saturating_sub(keep.unwrap_or(MOST_VALUES).min(MOST_VALUES));
        self.ys.drop_oldest(extra);
        if let Some(xs) = &mut self.xs {
            self.turns -= xs.as_slice().windows(2).take(extra).filter(|pair| pair[1] < pair[0]).count();
            xs.drop_oldest(extra);
        } else {
            self.dropped += extra as u64;
        }
        self.xs.take_if(|xs| xs.as_slice().is_empty());
    }

    /// Notes the x of values that are about to be added, unless there is still no need to.
    fn place(&mut self, values: &[ChartValue]) {
        let (mut xs, mut values) = (self.xs.take(), values);
        if xs.is_none() {
            let mut given = values.iter().enumerate().filter_map(|(index, value)| Some((index, finite(value.x)?)));
            let Some((bare, first)) = given.next() else { return };
            // Gaps alone say nothing of where the series starts.
            let has_numbers = !self.ys.bounds(0..self.len()).is_empty()
                || values[..bare].iter().any(|value| finite(value.y).is_some());
            let xs = xs.insert(Queue::default());
            for index in 0..self.len() + bare {
                xs.push(if has_numbers { self.x(index).min(LARGEST) } else { first });
            }
            values = &values[bare..];
        }
        let xs = self.xs.insert(xs.unwrap_or_default());
        for value in values {
            let last = xs.as_slice().last().copied().unwrap_or(-LARGEST);
            self.is_counting = finite(value.x).is_none() && (self.is_counting || finite(value.y).is_some());
            let x = finite(value.x).unwrap_or((last + if self.is_counting { self.step } else { 0.0 }).min(LARGEST));
            self.turns += usize::from(x < last);
            xs.push(x);
        }
    }

    /// What the legend and the readout call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets what the legend and the readout call it. The legend leaves out a series with no name.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// How it is drawn, unless that is left to the chart.
    pub fn chart_type(&self) -> Option<ChartType> {
        self.chart_type
    }

    /// Sets how it is drawn, in place of the chart's type.
    pub fn set_chart_type(&mut self, chart_type: impl Into<Option<ChartType>>) {
        self.chart_type = chart_type.into();
    }

    /// Its colour, if that is set.
    pub fn color(&self) -> Option<&Brush> {
        self.color.as_ref()
    }

    /// Sets its colour. By default the first series has the theme's accent, and each of the next seven another colour.
    pub fn set_color(&mut self, color: impl Into<Option<Brush>>) {
        self.color = color.into();
    }

    /// What fills an area, if that is set.
    pub fn fill(&self) -> Option<&Brush> {
        self.fill.as_ref()
    }

    /// Sets what fills an area, which by default is a tint of its colour.
    pub fn set_fill(&mut self, fill: impl Into<Option<Brush>>) {
        self.fill = fill.into();
    }

    /// The width of its line, its dots or its bars, if that is set.
    pub fn width(&self) -> Option<f32> {
        self.width
    }

    /// Sets the width of its line or its dots, or the most that a bar has, in design units.
    pub fn set_width(&mut self, width: impl Into<Option<f32>>) {
        self.width = width.into().map(|width| DISTANCE.clamp(width));
    }

    /// The x of the first value, if that is set and the values have none of their own.
    pub fn start(&self) -> Option<f64> {
        self.origin.map(|origin| (origin + self.dropped as f64 * self.step).min(LARGEST))
    }

    /// Sets the x of the first value. It moves on as old values are dropped, so that the rest keep their x. While it is
    /// unset, the oldest value that is left lies at 0.
    pub fn set_start(&mut self, start: impl Into<Option<f64>>) {
        (self.origin, self.dropped) = (finite(start), 0);
    }

    /// The distance between values that have no x of their own.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// Sets the distance between values that have no x of their own. One that is not above 0 counts as the default, 1.
    pub fn set_step(&mut self, step: f64) {
        self.set_start(self.start());
        self.step = finite(step).filter(|&step| step >= FINEST).unwrap_or(1.0);
    }

    builders! { Self:
        with_name = set_name(name: impl Into<String>);
        with_chart_type = set_chart_type(chart_type: ChartType);
        with_color = set_color(color: impl Into<Option<Brush>>);
        with_fill = set_fill(fill: impl Into<Option<Brush>>);
        with_width = set_width(width: f32);
        with_start = set_start(start: f64);
        with_step = set_step(step: f64);
    }

    pub(super) fn len(&self) -> usize {
        self.ys.as_slice().len()
    }

    pub(super) fn x(&self, index: usize) -> f64 {
        match &self.xs {
            Some(xs) => xs.as_slice()[index],
            None => self.start().unwrap_or(0.0) + index as f64 * self.step,
        }
    }

    /// NaN in a gap.
    pub(super) fn y(&self, index: usize) -> f64 {
        self.ys.as_slice()[index]
    }

    /// Whether its x never goes back, so that it can be searched.
    pub(super) fn is_sorted(&self) -> bool {
        self.turns == 0
    }

    /// Whether every x is a whole number by its start and its step.
    pub(super) fn is_counted(&self) -> bool {
        self.xs.is_none() && self.step.fract() == 0.0 && self.x(0).fract() == 0.0
    }

    /// The indices of all values that may lie within these bounds of x.
    pub(super) fn within(&self, xs: Bounds) -> Range<usize> {
        if !self.is_sorted() {
            return 0..self.len();
        }
        let start = partition(0..self.len(), |index| self.x(index) < xs.min);
        start..partition(start..self.len(), |index| self.x(index) <= xs.max)
    }

    /// The same with a neighbour on each side, to which a line runs.
    pub(super) fn around(&self, xs: Bounds) -> Range<usize> {
        let Range { start, end } = self.within(xs);
        start.saturating_sub(1)..self.len().min(end + 1)
    }

    /// Each index within these bounds of x, or none if there is no time to read them.
    pub(super) fn scan(&self, xs: Bounds) -> impl Iterator<Item = usize> {
        let indices = Some(self.within(xs)).filter(|indices| Work::Shapes.spend(indices.len(), 10));
        indices.unwrap_or_default().filter(move |&index| xs.contains(self.x(index)))
    }

    pub(super) fn x_bounds(&self) -> Bounds {
        match self.len().checked_sub(1) {
            Some(last) if self.is_sorted() => Bounds::of([self.x(0), self.x(last)]),
            _ => Bounds::of(self.scan(Bounds::of([-LARGEST, LARGEST])).map(|index| self.x(index))),
        }
    }

    /// The room along x that one value has.
    pub(super) fn spacing(&self) -> f64 {
        /// Bars that are more than this are too thin for an overlap to show.
        const FEW: usize = 2000;
        let spacing = match self.xs.as_ref().map(Queue::as_slice) {
            Some(xs) if xs.len() > FEW => self.x_bounds().length() / (xs.len() - 1) as f64,
            Some(xs) => {
                let mut xs = xs.to_vec();
                xs.sort_by(f64::total_cmp);
                Bounds::of(xs.windows(2).map(|pair| pair[1] - pair[0]).filter(|&apart| apart > 0.0)).min
            }
            None => self.step,
        };
        finite(spacing).filter(|&spacing| spacing > 0.0).unwrap_or(self.step)
    }
}
