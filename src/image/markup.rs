//! Tells an SVG from a bitmap, and has it parsed.

use super::Art;

/// The drawing in a file, unless that is no SVG. `name` is for warnings.
#[cfg_attr(not(feature = "svg"), expect(unused_variables))]
pub(super) fn read(name: &str, bytes: &[u8]) -> Option<Result<Art, String>> {
    #[cfg(feature = "svg")]
    let parse =
        || super::svg::Svg::parse(name, bytes).map(Art::Svg).map_err(|cause| format!("not a usable SVG: {cause}"));
    #[cfg(not(feature = "svg"))]
    let parse = || Err("SVG needs rimlight's `svg` feature, which this build lacks".into());
    is_svg(bytes).then(parse)
}

fn is_svg(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"<") && text.windows(4).any(|tag| matches!(tag, b"<svg" | b":svg"))
}
