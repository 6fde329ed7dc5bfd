//! The flag that names a panel's format.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::PixelFormat;

pub fn format() -> impl TypedValueParser<Value = PixelFormat> {
    const FORMATS: [(&str, PixelFormat); 6] = [
        ("xrgb8888", PixelFormat::Bgrx8888),
        ("xbgr8888", PixelFormat::Rgbx8888),
        ("rgb565", PixelFormat::Rgb565),
        ("rgb565-be", PixelFormat::Rgb565Be),
        ("gray8", PixelFormat::Gray8),
        ("mono1", PixelFormat::Mono1),
    ];
    PossibleValuesParser::new(FORMATS.map(|(name, _)| name))
        .try_map(|name| FORMATS.iter().find(|known| known.0 == name).map(|known| known.1).ok_or("unknown format"))
}
