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

/// Markup is ASCII in any encoding, but for the zeros that UTF-16 and UTF-32 put between its characters.
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    let marks: [&[u8]; 4] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"];
    let text = marks.into_iter().find_map(|mark| bytes.strip_prefix(mark)).unwrap_or(bytes);
    let mut signs = text.iter().copied().filter(|&byte| byte != 0).skip_while(u8::is_ascii_whitespace).peekable();
    let mut last = [0; 4];
    signs.peek() == Some(&b'<')
        && signs.any(|sign| {
            last = [last[1], last[2], last[3], sign];
            matches!(&last, b"<svg" | b":svg")
        })
}
