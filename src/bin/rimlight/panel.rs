//! The flag that names a panel's format.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::PixelFormat;

pub fn format() -> impl TypedValueParser<Value = PixelFormat> {
    PossibleValuesParser::new(PixelFormat::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}
