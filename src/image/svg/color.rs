//! Works out the CSS colours that resvg cannot read.

use csscolorparser::Color as Exact;

use super::css;
use crate::color::Color;

pub(super) const CURRENT: &str = "currentColor";

/// What `currentColor` and `light-dark()` go by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Palette {
    pub current: Color,
    pub is_dark: bool,
}

impl Palette {
    pub const DEFAULT: Self = Self { current: Color::BLACK, is_dark: false };

    pub fn evaluate(self, text: &str) -> Option<Color> {
        self.nested(text, 16)
    }

    fn nested(self, text: &str, depth: u32) -> Option<Color> {
        let (text, depth) = (text.to_ascii_lowercase(), depth.checked_sub(1)?);
        let Some((name, arguments)) = css::call(&text) else {
            return match (&*text, self.is_dark) {
                ("currentcolor", _) => Some(self.current),
                ("canvas", false) | ("canvastext", true) => Some(Color::WHITE),
                ("canvas", true) | ("canvastext", false) => Some(Color::BLACK),
                _ => text.parse().ok(),
            };
        };
        match (name, &*Vec::from_iter(css::split(arguments, b","))) {
            ("light-dark", &[light, dark]) => self.nested(if self.is_dark { dark } else { light }, depth),
            ("color-mix", &[first, second]) => mix("in oklab", [self.share(first, depth)?, self.share(second, depth)?]),
            ("color-mix", &[method, first, second]) => {
                mix(method, [self.share(first, depth)?, self.share(second, depth)?])
            }
            _ => match &*Vec::from_iter(css::words(arguments)) {
                ["from", origin, channels @ ..] => {
                    format!("{name}(from {} {})", self.nested(origin, depth)?, channels.join(" ")).parse().ok()
                }
                // A channel that is `none` is zero.
                words => format!("{name}({})", words.join(" ").replace("none", "0")).parse().ok(),
            },
        }
    }

    /// A colour of a mixture, and how much there is of it if that is given.
    fn share(self, text: &str, depth: u32) -> Option<(Color, Option<f32>)> {
        let part = |word: &str| word.strip_suffix('%')?.parse::<f32>().ok().filter(|own| (0.0..=100.0).contains(own));
        let (color, percent) = match *Vec::from_iter(css::words(text)) {
            [color] => (color, None),
            [first, second] if first.ends_with('%') => (second, Some(part(first)?)),
            [first, second] => (first, Some(part(second)?)),
            _ => return None,
        };
        Some((self.nested(color, depth)?, percent.map(|percent| percent / 100.0)))
    }
}

/// Whether resvg reads a colour, and reads it rightly. It takes the numbers in `hsl(120 50 50)` as fractions.
pub(super) fn is_read_rightly(text: &str) -> bool {
    let Ok(svgtypes::Color { red, green, blue, alpha }) = text.parse() else { return false };
    let agrees =
        |right: Color| right.to_rgba().into_iter().zip([red, green, blue, alpha]).all(|(a, b)| a.abs_diff(b) <= 2);
    !text.contains('(') || text.parse().ok().is_none_or(agrees)
}

/// How to get a colour's channels in some space and back, and which channel is a hue in degrees.
type Space = (fn(&Exact) -> [f32; 4], fn(f32, f32, f32, f32) -> Exact, Option<usize>);

fn space(name: &str) -> Option<Space> {
    fn in_degrees([lightness, chroma, hue, alpha]: [f32; 4]) -> [f32; 4] {
        [lightness, chroma, hue.to_degrees(), alpha]
    }
    Some(match name {
        "srgb" => (Exact::to_array, Exact::new, None),
        // One is a linear map of another, so they mix alike.
        "srgb-linear" | "xyz" | "xyz-d50" | "xyz-d65" => (Exact::to_linear_rgba, Exact::from_linear_rgba, None),
        "display-p3" => (Exact::to_display_p3, Exact::from_display_p3, None),
        "lab" => (Exact::to_laba, Exact::from_laba, None),
        "oklab" => (Exact::to_oklaba, Exact::from_oklaba, None),
        "hsl" => (Exact::to_hsla, Exact::from_hsla, Some(0)),
        "hwb" => (Exact::to_hwba, Exact::from_hwba, Some(0)),
        "lch" => (|own| in_degrees(own.to_lcha()), |l, c, h, a| Exact::from_lcha(l, c, h.to_radians(), a), Some(2)),
        "oklch" => {
            (|own| in_degrees(own.to_oklcha()), |l, c, h, a| Exact::from_oklcha(l, c, h.to_radians(), a), Some(2))
        }
        _ => return None,
    })
}

fn mix(method: &str, [(first, first_part), (second, second_part)]: [(Color, Option<f32>); 2]) -> Option<Color> {
    let ((to_channels, from_channels, hue), way) = match *Vec::from_iter(css::words(method)) {
        ["in", name] => (space(name)?, "shorter"),
        ["in", name, way, "hue"] => (space(name)?, way),
        _ => return None,
    };
    let first_part = first_part.unwrap_or_else(|| second_part.map_or(0.5, |other| 1.0 - other));
    let total = first_part + second_part.unwrap_or(1.0 - first_part);
    let (along, colors) = (1.0 - first_part / total, [first, second].map(Color::to_rgba));
    let [from, to] = colors.map(|[red, green, blue, alpha]| to_channels(&Exact::from_rgba8(red, green, blue, alpha)));
    let weights = [from[3] * (1.0 - along), to[3] * along];
    let alpha = weights[0] + weights[1];
    if total == 0.0 || alpha == 0.0 {
        return Some(Color::TRANSPARENT);
    }
    let mut mixed = [0, 1, 2].map(|channel| (from[channel] * weights[0] + to[channel] * weights[1]) / alpha);
    if let Some(hue) = hue {
        // A grey has no hue, and takes the other's.
        let [start, end] = match colors.map(|[red, green, blue, _]| red == green && green == blue) {
            [true, _] => [to[hue]; 2],
            [_, true] => [from[hue]; 2],
            _ => [from[hue], to[hue]],
        };
        let up = (end - start).rem_euclid(360.0);
        let goes_up = match way {
            "shorter" => up <= 180.0,
            "longer" => up >= 180.0,
            "increasing" => true,
            "decreasing" => up == 0.0,
            _ => return None,
        };
        mixed[hue] = (start + along * if goes_up { up } else { up - 360.0 }).rem_euclid(360.0);
    }
    let [red, green, blue, alpha] = from_channels(mixed[0], mixed[1], mixed[2], alpha * total.min(1.0)).to_rgba8();
    Some(Color::rgba(red, green, blue, alpha))
}
