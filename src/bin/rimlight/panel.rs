//! The flags that describe a panel.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::{PixelFormat, Rotation};

pub fn format() -> impl TypedValueParser<Value = PixelFormat> {
    PossibleValuesParser::new(PixelFormat::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}

pub fn rotation() -> impl TypedValueParser<Value = Rotation> {
    PossibleValuesParser::new(["0", "90", "180", "270"]).map(|degrees| match degrees.as_str() {
        "90" => Rotation::Quarter,
        "180" => Rotation::Half,
        "270" => Rotation::ThreeQuarters,
        _ => Rotation::None,
    })
}
