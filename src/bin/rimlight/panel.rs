//! The flags that describe a panel.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::{PixelFormat, Rotation};

pub fn format() -> impl TypedValueParser<Value = PixelFormat> {
    PossibleValuesParser::new(PixelFormat::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}

pub fn rotation() -> impl TypedValueParser<Value = Rotation> {
    PossibleValuesParser::new(["0", "90", "180", "270"])
        .try_map(|degrees| Rotation::from_degrees(degrees.parse().unwrap_or_default()))
}
