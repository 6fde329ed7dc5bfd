//! The chart itself: what it holds, and the order in which it is painted.

use std::cell::{Cell, RefCell};

use super::captions::Captions;
use super::input::Input;
use super::notation::Notation;
use super::plot::Plot;
use super::readout::Spot;
use super::series::finite;
use super::{ChartAxis, ChartLimit, ChartSeries, ChartType, ChartValue, times};
use crate::builders::builders;
use crate::limits::cut_list;
use crate::{
    Context, Event, Handle, Interaction, Measurement, Measurer, Node, Painter, Part, Role, Semantics, Signal, Skin,
    Theme, Ui, Value, Widget, Width,
};

pub(super) const MOST_SERIES: usize = 64;
pub(super) const MOST_LIMITS: usize = 64;

/// Series of numbers as lines, areas, bars or dots, with axes, a legend and a readout.
///
/// Each column of pixels shows the least and the greatest of the values that fall in it, so no spike is lost.
///
/// ```
/// use rimlight::{Chart, ChartAxis, ChartSeries, Ui};
///
/// let mut ui = Ui::new();
/// let flow = ChartSeries::new([4.0, 6.5, 5.0]).with_name("Flow");
/// let chart = ui.add(ui.root(), Chart::new().with_series([flow]).with_y_axis(ChartAxis::new().with_min(0.0)));
/// ui[chart].append(0, [7.5, 7.0], Some(4));
/// assert_eq!(ui[chart].series()[0].values().len(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) series: Vec<ChartSeries>,
    chart_type: ChartType,
    pub(super) x: ChartAxis,
    pub(super) y: ChartAxis,
    pub(super) limits: Vec<ChartLimit>,
    pub(super) legend: bool,
    readout: bool,
    pub(super) selected: Option<Spot>,
    pub(super) input: Input,
    pub(super) notation: Notation,
    /// As it was last painted, which is what the user points at.
    pub(super) plot: Cell<Option<Plot>>,
    captions: RefCell<Captions>,
    /// Whether an axis of times lay outside the calendar when it was last painted.
    had_stray_times: Cell<bool>,
}

impl Chart {
    /// The user moved the readout to this x, or put it away. The mouse merely passing over does not send it.
    pub const CHANGED: Signal<Self, Option<f64>> = Signal::new("changed");
    /// The box behind the data.
    pub const PLOT: Part = Part::new("plot", "The box behind the data.");
    /// The line at each tick. The height in its `size` is its thickness.
    pub const GRID: Part = Part::new("grid", "The line at each tick. The height in its `size` is its thickness.");
    /// The level line at 0, or else at the bottom. The height in its `size` is its thickness.
    pub const AXIS: Part =
        Part::new("axis", "The level line at 0, or else at the bottom. The height in its `size` is its thickness.");
    /// The text at each tick.
    pub const LABEL: Part = Part::new("label", "The text at each tick.").with_font_percent(75);
    /// The title of an axis.
    pub const TITLE: Part = Part::new("title", "The title of an axis.").with_font_percent(75).with_font_weight(600);
    /// The box that names the series.
    pub const LEGEND: Part = Part::new("legend", "The box that names the series.").with_font_percent(80);
    /// Each bar, dot and sign of a series. A line takes its `background` and its `opacity`.
    pub const SERIES: Part =
        Part::new("series", "Each bar, dot and sign of a series. A line takes its `background` and its `opacity`.");
    /// The label of a limit. The line takes its `color`, and the height in its `size` as a thickness.
    pub const LIMIT: Part = Part::new(
        "limit",
        "The label of a limit. The line takes its `color`, and the height in its `size` as a thickness.",
    )
    .with_font_percent(75);
    /// The upright line at the readout, or the band over bars.
    pub const CURSOR: Part = Part::new("cursor", "The upright line at the readout, or the band over bars.");
    /// The dot on each value that the readout shows.
    pub const MARKER: Part = Part::new("marker", "The dot on each value that the readout shows.");
    /// The box with the values.
    pub const READOUT: Part = Part::new("readout", "The box with the values.").with_font_percent(80);

    /// A chart of lines, with no series yet.
    pub fn new() -> Node<Self> {
        Node::new(Self {
            series: Vec::new(),
            chart_type: ChartType::Line,
            x: ChartAxis::new(),
            y: ChartAxis::new(),
            limits: Vec::new(),
            legend: true,
            readout: true,
            selected: None,
            input: Input::default(),
            notation: Notation::default(),
            plot: Cell::new(None),
            captions: RefCell::default(),
            had_stray_times: Cell::new(false),
        })
    }

    /// The series.
    pub fn series(&self) -> &[ChartSeries] {
        &self.series
    }

    /// The same, to change.
    pub fn series_mut(&mut self) -> &mut [ChartSeries] {
        &mut self.series
    }

    /// Replaces the series, of which there may be 64.
    pub fn set_series(&mut self, series: impl IntoIterator<Item = ChartSeries>) {
        self.series = cut_list(series, MOST_SERIES, "series");
    }

    /// Adds values at the end of the series with this index, and then drops its oldest beyond `keep`. If there is no such
    /// series, it only warns.
    pub fn append(
        &mut self,
        series: usize,
        values: impl IntoIterator<Item = impl Into<ChartValue>>,
        keep: Option<usize>,
    ) {
        match self.series.get_mut(series) {
            Some(series) => series.append(values, keep),
            None => warn!("cannot append to series {series} of a chart that has {}", self.series.len()),
        }
    }

    /// How a series is drawn unless it has a type of its own.
    pub fn chart_type(&self) -> ChartType {
        self.chart_type
    }

    /// Sets how a series is drawn unless it has a type of its own.
    pub fn set_chart_type(&mut self, chart_type: ChartType) {
        self.chart_type = chart_type;
    }

    /// The axis across.
    pub fn x_axis(&self) -> &ChartAxis {
        &self.x
    }

    /// Replaces the axis across. It runs leftwards in a node that is right to left.
    pub fn set_x_axis(&mut self, axis: ChartAxis) {
        self.x = axis;
    }

    /// The axis up.
    pub fn y_axis(&self) -> &ChartAxis {
        &self.y
    }

    /// Replaces the axis up.
    pub fn set_y_axis(&mut self, axis: ChartAxis) {
        self.y = axis;
    }

    /// The limit lines.
    pub fn limits(&self) -> &[ChartLimit] {
        &self.limits
    }

    /// Replaces the limit lines, of which there may be 64.
    pub fn set_limits(&mut self, limits: impl IntoIterator<Item = ChartLimit>) {
        self.limits = cut_list(limits, MOST_LIMITS, "limits");
    }

    /// Whether it lists the series that have a name.
    pub fn legend(&self) -> bool {
        self.legend
    }

    /// Sets whether it lists the series that have a name, as it does by default.
    pub fn set_legend(&mut self, legend: bool) {
        self.legend = legend;
    }

    /// Whether it shows the values at the pointer.
    pub fn readout(&self) -> bool {
        self.readout
    }

    /// Sets whether it shows the values at the pointer, as it does by default. Without a readout it takes no input.
    pub fn set_readout(&mut self, readout: bool) {
        self.readout = readout;
        self.input.drag.take_if(|_| !readout);
    }

    /// The x at which the readout stays while no pointer has it.
    pub fn selected(&self) -> Option<f64> {
        self.selected.map(|spot| spot.x)
    }

    /// Sets the x at which the readout stays. It does not show while that is off the axis.
    pub fn set_selected(&mut self, x: impl Into<Option<f64>>) {
        let x = finite(x);
        if x != self.selected() {
            self.selected = x.and_then(Self::spot_of);
        }
    }

    /// Whether it writes numbers and times as the node's language does.
    #[cfg(feature = "translations")]
    pub fn localized(&self) -> bool {
        self.notation.local.is_some()
    }

    /// Has it write numbers and times as the node's language does. A chart in a scene always does. In Rust it is off by
    /// default, since calling this links the data of every language.
    #[cfg(feature = "translations")]
    pub fn set_localized(&mut self, localized: bool) {
        self.notation.local = localized.then_some(super::notation::in_language);
    }

    pub(super) fn spot_of(x: f64) -> Option<Spot> {
        finite(x).map(|x| Spot { x, y: f64::NAN })
    }

    pub(super) fn type_of(&self, series: &ChartSeries) -> ChartType {
        series.chart_type().unwrap_or(self.chart_type)
    }

    pub(super) fn of_type(&self, types: &'static [ChartType]) -> impl Iterator<Item = (usize, &ChartSeries)> {
        self.series.iter().enumerate().filter(|(_, series)| types.contains(&self.type_of(series)))
    }

    fn warn_of_stray_times(&self, plot: &Plot) {
        let axes = [(&self.x, plot.x.range), (&self.y, plot.y.range)];
        let is_stray = axes.into_iter().any(|(axis, range)| axis.time() && !times::shows(axis, range));
        if !self.had_stray_times.replace(is_stray) && is_stray {
            warn!(
                "a chart's axis with `time` goes beyond the years 1 to 9998, so it shows numbers; give seconds since 1970, so divide milliseconds by 1000"
            );
        }
    }

    /// Where the readout stands: at a pointer if one has it, and otherwise where it was left.
    fn shown_spot(&self, painter: &mut Painter<'_>, plot: &Plot) -> Option<Spot> {
        let follows_mouse = painter.is_hovered() && !self.input.ignores_mouse;
        let mouse = follows_mouse.then(|| painter.mouse()).flatten();
        let mouse = mouse.filter(|&mouse| plot.rect.inset(-painter.font_size() / 2.0).contains(mouse));
        match self.input.drag.map(|(_, point)| point).or(mouse) {
            Some(point) => self.spot_at(plot, point),
            None => self.selected.filter(|spot| plot.x.range.contains(spot.x)),
        }
    }
}

impl Node<Chart> {
    builders! { Chart:
        with_series = set_series(series: impl IntoIterator<Item = ChartSeries>);
        with_chart_type = set_chart_type(chart_type: ChartType);
        with_x_axis = set_x_axis(axis: ChartAxis);
        with_y_axis = set_y_axis(axis: ChartAxis);
        with_limits = set_limits(limits: impl IntoIterator<Item = ChartLimit>);
        with_legend = set_legend(legend: bool);
        with_readout = set_readout(readout: bool);
        with_selected = set_selected(x: impl Into<Option<f64>>);
    }

    #[cfg(feature = "translations")]
    builders! { Chart:
        with_localized = set_localized(localized: bool);
    }
}

impl Widget for Chart {
    fn paint(&self, painter: &mut Painter<'_>) {
        let captions = &mut *self.captions.borrow_mut();
        let room = self.draw_legend(painter, captions, painter.content_rect());
        self.plot.set(self.draw_axes(painter, captions, room));
        if let Some(plot) = &self.plot.get() {
            self.warn_of_stray_times(plot);
            self.draw_series(painter, plot);
            self.draw_limits(painter, captions, plot);
            if self.readout
                && let Some(spot) = self.shown_spot(painter, plot)
            {
                self.draw_readout(painter, captions, plot, spot);
            }
        }
        captions.sweep();
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        let width = match measurer.available_width() {
            Width::Natural => 20.0 * em,
            Width::Narrowest => 4.0 * em,
            Width::AtMost(width) => width.min(20.0 * em).max(4.0 * em),
        };
        Measurement::new(width, 12.0 * em)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        Skin::new().with_radius(theme.radius() * em / 16.0).with_padding(0.25 * em)
    }

    fn interaction(&self) -> Interaction {
        if self.readout { Interaction::Focus } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        self.readout && self.take(event, context)
    }

    fn update(ui: &mut Ui, chart: Handle<Self>) {
        if ui.language_of(chart) != ui[chart].notation.language.as_deref() {
            ui[chart].notation.language = ui.language_of(chart).map(str::to_owned);
        }
    }

    fn semantics(&self) -> Semantics {
        let mut semantics = Semantics::new(Role::Figure).with_name(self.y.title());
        let Some(plot) = self.plot.get() else { return semantics };
        let ranges = self.series.iter().filter_map(|series| {
            let values = Some(series.ys.bounds(series.within(plot.x.range))).filter(|values| !values.is_empty())?;
            let [min, max] = [values.min, values.max].map(|y| self.notation.reading(&self.y, plot.y.range, y));
            Some(format!("{} {min} – {max}", series.name()).trim().to_owned())
        });
        semantics.description = Vec::from_iter(ranges).join("; ");
        semantics.value = self.selected.map(|spot| Value::Text(self.describe(&plot, spot)));
        semantics
    }

    fn kind(&self) -> &'static str {
        "chart"
    }
}
