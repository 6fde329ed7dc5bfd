//! Reads and writes CSS's `linear-gradient()` and `radial-gradient()`.

use std::fmt;
use std::sync::Arc;

use super::{Geometry, Gradient};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::limits;
use crate::palette::ColorRef;

/// The gradient that `text` describes, unless it does not even look like one.
pub(super) fn gradient(text: &str) -> Option<Result<Gradient>> {
    let lower = text.trim().to_ascii_lowercase();
    let (name, rest) = lower.split_once("-gradient(")?;
    let gradient = match (name, rest.strip_suffix(')')) {
        (_, None) => Err("it does not end with `)`".into()),
        ("linear", Some(arguments)) => read(arguments, Geometry::Angle(180.0), linear),
        ("radial", Some(arguments)) => radial(&[]).and_then(|default| read(arguments, default, radial)),
        _ => Err("only `linear-gradient` and `radial-gradient` are known".into()),
    };
    let error = |cause| Error::new(ErrorKind::Invalid, format!("{} is not a usable gradient: {cause}", quote(text)));
    Some(gradient.map_err(error).map(|mut gradient| {
        if let Some(stops) = Arc::get_mut(&mut gradient.stops) {
            stops.written = Some(text.into());
        }
        gradient
    }))
}

pub(super) fn write(Gradient { geometry, stops }: &Gradient, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (&stops.written, geometry) {
        (Some(text), _) => return f.write_str(text),
        (None, Geometry::Angle(degrees)) => write!(f, "linear-gradient({degrees}deg")?,
        (None, Geometry::Radial { center: [x, y], .. }) => {
            write!(f, "radial-gradient(at {}% {}%", x * 100.0, y * 100.0)?
        }
        (None, Geometry::Corner(_)) => unreachable!("only CSS leads to a corner"),
    }
    // CSS needs two stops.
    for (index, &(at, color)) in stops.list.iter().enumerate().cycle().take(stops.list.len().max(2)) {
        let color = stops.themed.get(index).cloned().unwrap_or(color.into());
        write!(f, ", {color} {}%", at * 100.0)?;
    }
    f.write_str(")")
}

/// Cuts at each `separator` that is outside brackets.
fn split(text: &str, separator: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let outside = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && separator(character)
    };
    text.split(outside).map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn read(
    arguments: &str,
    default: Geometry,
    geometry: fn(&[&str]) -> Result<Geometry, String>,
) -> Result<Gradient, String> {
    let parts: Vec<_> =
        split(arguments, |c| c == ',').into_iter().map(|part| split(part, char::is_whitespace)).collect();
    let starts_form = |word: &str| {
        ["to", "at", "circle", "ellipse"].contains(&word)
            || word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
            || word.starts_with("closest-")
            || word.starts_with("farthest-")
    };
    let (geometry, parts) = match parts.split_first() {
        Some((first, rest)) if starts_form(first[0]) => (geometry(first)?, rest),
        _ => (default, &parts[..]),
    };
    let mut stops: Vec<(Option<f32>, ColorRef)> = Vec::new();
    for words in parts {
        let color: ColorRef = words[0].parse().map_err(|_| format!("{} is not a colour", quote(words[0])))?;
        stops.extend((words.len() == 1).then(|| (None, color.clone())));
        for word in &words[1..] {
            stops.push((Some(fraction(word)?), color.clone()));
        }
    }
    if stops.len() < 2 {
        return Err("it needs at least two colours".into());
    }
    Ok(Gradient::new(geometry, spread_out(&stops)))
}

/// Spaces the stops that have no place evenly between those that have.
fn spread_out(stops: &[(Option<f32>, ColorRef)]) -> Vec<(f32, ColorRef)> {
    let mut placed = vec![(stops[0].0.unwrap_or(0.0), stops[0].1.clone())];
    for run in stops[1..].split_inclusive(|(at, _)| at.is_some()) {
        let from = placed[placed.len() - 1].0;
        let to = run[run.len() - 1].0.unwrap_or(1.0).max(from);
        let place =
            |step: usize| if step == run.len() { to } else { from + (to - from) * step as f32 / run.len() as f32 };
        placed.extend((1..).zip(run).map(|(step, (_, color))| (place(step), color.clone())));
    }
    placed
}

fn number(word: &str, unit: &str) -> Option<f32> {
    let digits = if word == "0" { word } else { word.strip_suffix(unit)? };
    digits.parse().ok().filter(|number: &f32| number.is_finite())
}

fn fraction(word: &str) -> Result<f32, String> {
    let fraction = number(word, "%").map(|percent| limits::SCALE.clamp(percent / 100.0));
    fraction.ok_or_else(|| format!("{} is not a percentage", quote(word)))
}

/// The axis of a side, and its place on that axis.
fn side(word: &str) -> Option<(usize, f32)> {
    let sides = [("left", (0, 0.0)), ("right", (0, 1.0)), ("top", (1, 0.0)), ("bottom", (1, 1.0))];
    sides.into_iter().find(|(name, _)| *name == word).map(|(_, side)| side)
}

fn linear(words: &[&str]) -> Result<Geometry, String> {
    let geometry = match *words {
        ["to", one] => side(one).map(|(axis, end)| Geometry::Angle([[270.0, 90.0], [0.0, 180.0]][axis][end as usize])),
        ["to", first, second] => side(first)
            .zip(side(second))
            .filter(|(a, b)| a.0 != b.0)
            .map(|(a, b)| Geometry::Corner(if a.0 == 0 { [a.1, b.1] } else { [b.1, a.1] }.map(|end| 2.0 * end - 1.0))),
        [angle] => {
            [("deg", 1.0), ("turn", 360.0), ("grad", 0.9), ("rad", 180.0 / std::f32::consts::PI)].into_iter().find_map(
                |(unit, degrees)| Some(Geometry::Angle(limits::COORDINATE.clamp(number(angle, unit)? * degrees))),
            )
        }
        _ => None,
    };
    geometry.ok_or_else(|| format!("{} is not a direction such as `45deg` or `to right`", quote(&words.join(" "))))
}

fn radial(words: &[&str]) -> Result<Geometry, String> {
    let (shape, place) = words.split_at(words.iter().position(|&word| word == "at").unwrap_or(words.len()));
    let (mut circle, mut farthest, mut corner, mut center) = (false, true, true, [0.5; 2]);
    for &word in shape {
        match word {
            "circle" | "ellipse" => circle = word == "circle",
            "closest-side" | "closest-corner" | "farthest-side" | "farthest-corner" => {
                (farthest, corner) = (word.starts_with("farthest"), word.ends_with("corner"));
            }
            _ => return Err(format!("{} is not `circle`, `ellipse` or a size such as `closest-side`", quote(word))),
        }
    }
    if place.len() == 1 || place.len() > 3 {
        return Err("`at` takes one or two sides or percentages".into());
    }
    for (axis, &word) in place.iter().skip(1).enumerate().filter(|(_, word)| **word != "center") {
        let (axis, at) = side(word).map_or_else(|| fraction(word).map(|at| (axis, at)), Ok)?;
        center[axis] = at;
    }
    Ok(Geometry::Radial { center, circle, farthest, corner })
}
