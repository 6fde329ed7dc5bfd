//! What a chart is told of its axes and its limit lines.

use super::series::{FINEST, finite};
use super::summary::Bounds;
use crate::Brush;
use crate::builders::builders;
use crate::limits::{OPTIONS, cut_list};

pub(super) const MOST_TICKS: u8 = 100;
pub(super) const MOST_DECIMALS: u8 = 15;

/// The range of one side of a [`Chart`](crate::Chart), and how it is marked.
///
/// ```
/// use rimlight::ChartAxis;
///
/// let level = ChartAxis::new().with_min(0.0).with_max(100.0).with_unit("%");
/// let last_hour = ChartAxis::new().with_time(true).with_span(3600.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ChartAxis {
    min: Option<f64>,
    max: Option<f64>,
    span: Option<f64>,
    title: String,
    unit: String,
    decimals: Option<u8>,
    ticks: Option<u8>,
    labels: Vec<String>,
    time: bool,
    utc_offset: f64,
    grid: bool,
    visible: bool,
}

impl Default for ChartAxis {
    fn default() -> Self {
        Self {
            min: None,
            max: None,
            span: None,
            title: String::new(),
            unit: String::new(),
            decimals: None,
            ticks: None,
            labels: Vec::new(),
            time: false,
            utc_offset: 0.0,
            grid: true,
            visible: true,
        }
    }
}

impl ChartAxis {
    /// An axis of numbers that fits the data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where it starts, if that is set.
    pub fn min(&self) -> Option<f64> {
        self.min
    }

    /// Sets where it starts. If that is above its `max`, it runs backwards.
    pub fn set_min(&mut self, min: impl Into<Option<f64>>) {
        self.min = finite(min);
    }

    /// Where it ends, if that is set.
    pub fn max(&self) -> Option<f64> {
        self.max
    }

    /// Sets where it ends.
    pub fn set_max(&mut self, max: impl Into<Option<f64>>) {
        self.max = finite(max);
    }

    /// Its length, if that is set.
    pub fn span(&self) -> Option<f64> {
        self.span
    }

    /// Sets its length. With neither `min` nor `max`, it then ends at the greatest value, and so follows a stream.
    pub fn set_span(&mut self, span: impl Into<Option<f64>>) {
        self.span = finite(span).filter(|&span| span >= FINEST);
    }

    /// What it measures.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Sets what it measures.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = title.into();
    }

    /// What follows each number.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// Sets what follows each number, such as `"%"` or `" bar"`.
    pub fn set_unit(&mut self, unit: impl Into<String>) {
        self.unit = unit.into();
    }

    /// The digits after the point in the readout, if they are set.
    pub fn decimals(&self) -> Option<u8> {
        self.decimals
    }

    /// Sets the digits after the point in the readout, up to 15. By default it shows a ten-thousandth of the range.
    pub fn set_decimals(&mut self, decimals: impl Into<Option<u8>>) {
        self.decimals = decimals.into().map(|decimals| decimals.min(MOST_DECIMALS));
    }

    /// About how many parts its ticks cut it into, if that is set.
    pub fn ticks(&self) -> Option<u8> {
        self.ticks
    }

    /// Sets about how many parts its ticks cut it into, from 1 to 100. There are fewer if their labels would touch.
    pub fn set_ticks(&mut self, ticks: impl Into<Option<u8>>) {
        self.ticks = ticks.into().map(|ticks| ticks.clamp(1, MOST_TICKS));
    }

    /// The names that stand for 0, 1, 2 and so on.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Sets up to 1,000 names that stand for 0, 1, 2 and so on, as under bars.
    pub fn set_labels(&mut self, labels: impl IntoIterator<Item = impl Into<String>>) {
        self.labels = cut_list(labels.into_iter().map(Into::into), OPTIONS, "labels");
    }

    /// Whether its numbers are moments.
    pub fn time(&self) -> bool {
        self.time
    }

    /// Has its numbers be [seconds since 1970](crate::Moment::unix_seconds), and shows them as times and dates.
    pub fn set_time(&mut self, time: bool) {
        self.time = time;
    }

    /// The hours by which its times are ahead of UTC.
    pub fn utc_offset(&self) -> f64 {
        self.utc_offset
    }

    /// Sets the hours by which its times are ahead of UTC, from -23 to 23.
    pub fn set_utc_offset(&mut self, hours: f64) {
        self.utc_offset = finite(hours).unwrap_or(0.0).clamp(-23.0, 23.0);
    }

    /// Whether a line crosses the plot at each tick.
    pub fn grid(&self) -> bool {
        self.grid
    }

    /// Sets whether a line crosses the plot at each tick. Bars have none between them.
    pub fn set_grid(&mut self, grid: bool) {
        self.grid = grid;
    }

    /// Whether it is drawn.
    pub fn visible(&self) -> bool {
        self.visible
    }

    /// Sets whether it is drawn, with its labels, its title and its grid.
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    builders! { Self:
        with_min = set_min(min: f64);
        with_max = set_max(max: f64);
        with_span = set_span(span: f64);
        with_title = set_title(title: impl Into<String>);
        with_unit = set_unit(unit: impl Into<String>);
        with_decimals = set_decimals(decimals: impl Into<Option<u8>>);
        with_ticks = set_ticks(ticks: u8);
        with_labels = set_labels(labels: impl IntoIterator<Item = impl Into<String>>);
        with_time = set_time(time: bool);
        with_utc_offset = set_utc_offset(hours: f64);
        with_grid = set_grid(grid: bool);
        with_visible = set_visible(visible: bool);
    }

    pub(super) fn is_backwards(&self) -> bool {
        self.min.zip(self.max).is_some_and(|(min, max)| min > max)
    }

    pub(super) fn offset_seconds(&self) -> f64 {
        (self.utc_offset * 3600.0).round()
    }

    /// What it shows of data with these bounds. That always has some length.
    pub(super) fn range(&self, data: Bounds) -> Bounds {
        let usual = if self.time { 60.0 } else { 1.0 };
        let data = if data.is_empty() { Bounds::of([0.0, usual]) } else { data };
        let room = |at: f64| if self.time || at.abs() < FINEST { usual } else { at.abs() / 10.0 };
        let range = Bounds::of(match (self.min, self.max, self.span) {
            (Some(min), Some(max), _) => [min, max],
            (Some(min), None, Some(span)) => [min, min + span],
            (None, max, Some(span)) => [max.unwrap_or(data.max) - span, max.unwrap_or(data.max)],
            (Some(min), None, None) => [min, if data.max > min { data.max } else { min + room(min) }],
            (None, Some(max), None) => [if data.min < max { data.min } else { max - room(max) }, max],
            (None, None, None) => [data.min, data.max],
        });
        let least = (range.max.abs() * 1e-13).max(FINEST);
        let room = room(range.max).max(least);
        if range.length() < least { Bounds::of([range.min - room, range.max + room]) } else { range }
    }

    /// `range` with the ends that follow the data moved out to these.
    pub(super) fn widened(&self, range: Bounds, [min, max]: [f64; 2]) -> Bounds {
        let is_free = |end: Option<f64>| end.is_none() && self.span.is_none();
        Bounds {
            min: if is_free(self.min) { min.min(range.min) } else { range.min },
            max: if is_free(self.max) { max.max(range.max) } else { range.max },
        }
    }
}

/// A dashed line across a [`Chart`](crate::Chart), as for an alarm level or an event.
///
/// ```
/// use rimlight::{ChartLimit, ThemeColor};
///
/// let high = ChartLimit::at_y(80.0).with_label("High").with_color(ThemeColor::Warning);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartLimit {
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    label: String,
    color: Option<Brush>,
}

impl ChartLimit {
    /// A level line. A y axis that fits the data makes room for it.
    pub fn at_y(y: f64) -> Self {
        Self { y: finite(y), ..Self::default() }
    }

    /// An upright line.
    pub fn at_x(x: f64) -> Self {
        Self { x: finite(x), ..Self::default() }
    }

    /// Where its upright line is.
    pub fn x(&self) -> Option<f64> {
        self.x
    }

    /// Where its level line is.
    pub fn y(&self) -> Option<f64> {
        self.y
    }

    /// The text beside it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Sets the text beside it.
    pub fn set_label(&mut self, label: impl Into<String>) {
        self.label = label.into();
    }

    /// Its colour, if that is set.
    pub fn color(&self) -> Option<&Brush> {
        self.color.as_ref()
    }

    /// Sets its colour, which by default is the theme's for danger.
    pub fn set_color(&mut self, color: impl Into<Option<Brush>>) {
        self.color = color.into();
    }

    builders! { Self:
        with_label = set_label(label: impl Into<String>);
        with_color = set_color(color: impl Into<Option<Brush>>);
    }
}
