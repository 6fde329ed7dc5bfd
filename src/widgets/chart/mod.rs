//! Series of numbers as lines, areas, bars or dots.

mod axis;
mod captions;
mod dots;
mod input;
mod keys;
mod legend;
mod marks;
mod notation;
mod plot;
mod readout;
mod scale;
mod series;
mod summary;
pub(in crate::widgets) mod ticks;
mod times;
mod widget;

pub use axis::{ChartAxis, ChartLimit};
pub use series::{ChartSeries, ChartType, ChartValue};

built_in! {
    widget::{Chart};
}
