//! What scenes say of a chart.

use super::axis::{MOST_DECIMALS, MOST_TICKS};
use super::series::{FINEST, LARGEST, MOST_VALUES};
use super::widget::{MOST_LIMITS, MOST_SERIES};
use super::{Chart, ChartAxis, ChartLimit, ChartSeries, ChartType, ChartValue};
use crate::limits::OPTIONS;
use crate::{Form, Key, Keys, Kind};

fn number() -> Form<Option<f64>> {
    Form::real(-LARGEST..=LARGEST).expecting("a number from -3.4e38 to 3.4e38").optional()
}

fn length() -> Form<f64> {
    Form::real(FINEST..=LARGEST).expecting("a number above 0")
}

fn small(least: u8, most: u8) -> Form<Option<u8>> {
    Form::whole(least.into()..=most.into()).map(|number| number as u8, |&number| number.into()).optional()
}

fn chart_type() -> Form<ChartType> {
    use ChartType::*;
    Form::choice("type of chart", &[("line", Line), ("area", Area), ("bar", Bar), ("scatter", Scatter)])
}

/// What the step `append` gives.
#[derive(Default)]
struct Appended {
    series: usize,
    values: Vec<ChartValue>,
    keep: Option<usize>,
}

impl Appended {
    fn form() -> Form<Self> {
        let keep = "The most to have then; the oldest beyond that are dropped.";
        let series = Key::new(
            "series",
            "The index of the series of a chart to add to.",
            Form::index(),
            |own: &Self| own.series,
            |own, index| own.series = index,
        );
        let values = Key::new(
            "values",
            "The values to add.",
            ChartSeries::values_form(),
            |own: &Self| own.values.clone(),
            |own, values| own.values = values,
        );
        let keep = Key::new("keep", keep, Form::index().optional(), |own: &Self| own.keep, |own, keep| own.keep = keep);
        Form::table(Self::default, Keys::new().with_key(series).with_key(values.required()).with_key(keep))
    }

    fn check(chart: &Chart, &Self { series, .. }: &Self) -> Result<(), String> {
        match chart.series.len() {
            count if series >= count => {
                Err(format!("there is no series {series}; the chart has {count}, counted from 0"))
            }
            _ => Ok(()),
        }
    }
}

impl ChartSeries {
    /// The form of `values`.
    fn values_form() -> Form<Vec<ChartValue>> {
        let reading =
            || Form::reading(-LARGEST..=LARGEST).expecting("a number from -3.4e38 to 3.4e38, or null for a gap");
        // NaN cannot be written, which leaves a value that has an x to the other form.
        let bare = reading().map(ChartValue::from, |value| value.x.map_or(value.y, |_| Some(f64::NAN)));
        let placed = reading().pair("[x, y]").map(|[x, y]| ChartValue { x, y }, |value| [value.x, value.y]);
        // Values do not blend, since an animation would take them all apart for each frame.
        let value = bare.or(placed.expecting("a number, [x, y], or null for a gap"));
        value.try_map(|value, _| Ok(value), |&value| value).list(MOST_VALUES, "values")
    }

    fn form() -> Form<Self> {
        let keys = Keys::new()
            .with_key(Key::new(
                "name",
                "What the legend and the readout call it.",
                Form::text(),
                |own: &Self| own.name().to_owned(),
                Self::set_name,
            ))
            .with_key(Key::new(
                "type",
                "How it is drawn, in place of the chart's `type`.",
                chart_type().optional(),
                Self::chart_type,
                Self::set_chart_type,
            ))
            .with_key(Key::new(
                "color",
                "Its colour.",
                Form::brush().optional(),
                |own: &Self| own.color().cloned(),
                Self::set_color,
            ))
            .with_key(Key::new(
                "fill",
                "What fills an area, in place of a tint of its colour.",
                Form::brush().optional(),
                |own: &Self| own.fill().cloned(),
                Self::set_fill,
            ))
            .with_key(Key::new(
                "width",
                "The width of its line or its dots, or the most that a bar has.",
                Form::distance().optional(),
                Self::width,
                Self::set_width,
            ))
            .with_key(Key::new(
                "start",
                "The x of the first value. It moves on as `keep` drops old values.",
                number(),
                Self::start,
                Self::set_start,
            ))
            .with_key(Key::new(
                "step",
                "The distance between values that have no x of their own.",
                length(),
                Self::step,
                Self::set_step,
            ))
            .with_key(Key::new(
                "values",
                "Numbers, or pairs of [x, y]. `null`, and TOML's `nan` and `inf`, are gaps.",
                Self::values_form(),
                |own: &Self| own.values().collect(),
                Self::set_values,
            ));
        Form::table(Self::default, keys)
    }
}

impl ChartAxis {
    fn form() -> Form<Self> {
        let keys = Keys::new()
            .with_key(Key::new(
                "min",
                "Where it starts. Unless this is set, it fits the data.",
                number(),
                Self::min,
                Self::set_min,
            ))
            .with_key(Key::new(
                "max",
                "Where it ends. If this is below `min`, it runs backwards.",
                number(),
                Self::max,
                Self::set_max,
            ))
            .with_key(Key::new(
                "span",
                "Its length. With neither `min` nor `max`, it ends at the greatest value.",
                length().optional(),
                Self::span,
                Self::set_span,
            ))
            .with_key(Key::new(
                "title",
                "What it measures.",
                Form::text(),
                |own: &Self| own.title().to_owned(),
                Self::set_title,
            ))
            .with_key(Key::new(
                "unit",
                "What follows each number.",
                Form::text(),
                |own: &Self| own.unit().to_owned(),
                Self::set_unit,
            ))
            .with_key(Key::new(
                "decimals",
                "The digits after the point in the readout.",
                small(0, MOST_DECIMALS),
                Self::decimals,
                Self::set_decimals,
            ))
            .with_key(Key::new(
                "ticks",
                "About how many parts its ticks cut it into.",
                small(1, MOST_TICKS),
                Self::ticks,
                Self::set_ticks,
            ))
            .with_key(Key::new(
                "labels",
                "Names that stand for 0, 1, 2 and so on.",
                Form::text().list(OPTIONS, "labels"),
                |own: &Self| own.labels().to_vec(),
                Self::set_labels,
            ))
            .with_key(Key::new(
                "time",
                "Shows its numbers, which are seconds since 1970, as times and dates.",
                Form::flag(),
                Self::time,
                Self::set_time,
            ))
            .with_key(Key::new(
                "utc-offset",
                "The hours by which its times are ahead of UTC.",
                Form::real(-23.0..=23.0),
                Self::utc_offset,
                Self::set_utc_offset,
            ))
            .with_key(Key::new(
                "grid",
                "Draws a line across the plot at each tick.",
                Form::flag(),
                Self::grid,
                Self::set_grid,
            ))
            .with_key(Key::new(
                "visible",
                "Whether it is drawn, with its labels, its title and its grid.",
                Form::flag(),
                Self::visible,
                Self::set_visible,
            ));
        Form::table(Self::default, keys)
    }
}

impl ChartLimit {
    fn form() -> Form<Self> {
        let keys = Keys::new()
            .with_key(Key::new("y", "Where a level line lies.", number(), Self::y, |own, y| own.y = y))
            .with_key(Key::new("x", "Where an upright line lies.", number(), Self::x, |own, x| own.x = x))
            .with_key(Key::new(
                "label",
                "The text beside it.",
                Form::text(),
                |own: &Self| own.label().to_owned(),
                Self::set_label,
            ))
            .with_key(Key::new(
                "color",
                "Its colour.",
                Form::brush().optional(),
                |own: &Self| own.color().cloned(),
                Self::set_color,
            ));
        Form::table(Self::default, keys)
    }
}

impl Chart {
    pub(super) fn declare() -> Kind<Self> {
        let new = || {
            let chart = Self::new();
            #[cfg(feature = "translations")]
            let chart = chart.with_localized(true);
            chart
        };
        let series = ChartSeries::form().list(MOST_SERIES, "series");
        let limits = ChartLimit::form().list(MOST_LIMITS, "limits");
        let parts = [
            Self::PLOT,
            Self::GRID,
            Self::AXIS,
            Self::LABEL,
            Self::TITLE,
            Self::LEGEND,
            Self::SERIES,
            Self::LIMIT,
            Self::CURSOR,
            Self::MARKER,
            Self::READOUT,
        ];
        let kind = Kind::new("chart", "Series of numbers as lines, areas, bars or dots.", new)
            .with_append("series", Appended::form(), Appended::check, |chart, own| {
                chart.append(own.series, own.values, own.keep)
            })
            .with_key(Key::new(
                "series",
                "The data: a table with `values` for each series.",
                series,
                |own: &Self| own.series.clone(),
                Self::set_series,
            ))
            .with_key(Key::new(
                "type",
                "How a series is drawn unless it has a `type` of its own.",
                chart_type(),
                Self::chart_type,
                Self::set_chart_type,
            ))
            .with_key(Key::new(
                "x",
                "The axis across.",
                ChartAxis::form(),
                |own: &Self| own.x.clone(),
                Self::set_x_axis,
            ))
            .with_key(Key::new("y", "The axis up.", ChartAxis::form(), |own: &Self| own.y.clone(), Self::set_y_axis))
            .with_key(Key::new(
                "limits",
                "Dashed lines, each at a `y` or an `x`.",
                limits,
                |own: &Self| own.limits.clone(),
                Self::set_limits,
            ))
            .with_key(Key::new(
                "legend",
                "Lists the series that have a `name`.",
                Form::flag(),
                Self::legend,
                Self::set_legend,
            ))
            .with_key(Key::new(
                "readout",
                "Shows the values at the pointer or at `selected`. Without it, a chart takes no input.",
                Form::flag(),
                Self::readout,
                Self::set_readout,
            ))
            .with_key(
                Key::new("selected", "The x at which the readout stays.", number(), Self::selected, Self::set_selected)
                    .editable(),
            )
            .with_signal(Self::CHANGED, "The user moved the readout, or put it away; the value is `selected`.");
        parts.into_iter().fold(kind, Kind::with_part)
    }
}
