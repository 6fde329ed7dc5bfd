//! The keys that every node has, and how their values are read.

use super::value::{Data, Read, Value};
use crate::limits::{self, Limit};
use crate::{Brush, Color, Extent, Fit, Length, Node, Shadow, Size};

/// A key's name and its setter. A setter takes `null` to mean the default, and whether it fails never depends on the node.
pub(super) type Key<T = Node> = (&'static str, fn(&mut T, &Value) -> Read<()>);

/// The keys that place a node in its parent, which the root does not have.
pub(super) const PLACEMENT: &[Key] = &[
    ("position", |node, value| {
        let position = value
            .optional(|value| value.pair("[x, y]", |at| length(at, limits::COORDINATE, "a number or a percentage")))?;
        match position {
            Some([x, y]) => node.set_position(x, y),
            None => node.clear_position(),
        }
        Ok(())
    }),
    ("anchor", |node, value| {
        let anchor = value.or([0.0; 2], |value| value.pair("[x, y]", |at| at.number(limits::SCALE)));
        anchor.map(|[x, y]| node.set_anchor(x, y))
    }),
    ("size", |node, value| {
        let size = value.or([Extent::Auto; 2], |value| value.pair("[width, height]", extent));
        size.map(|[width, height]| node.set_size(width, height))
    }),
    ("z", |node, value| value.or(0, |value| value.integer(i32::MIN, i32::MAX)).map(|z| node.set_z(z))),
    ("rotation", |node, value| number(value, 0.0, limits::COORDINATE).map(|degrees| node.set_rotation(degrees))),
    ("scale", |node, value| {
        let scale = match value.data {
            Data::List(_) => value.pair("a number or [x, y]", |scale| scale.number(limits::SCALE)),
            _ => number(value, 1.0, limits::SCALE).map(|scale| [scale; 2]),
        };
        scale.map(|[x, y]| node.set_scale(x, y))
    }),
    ("grow", |node, value| number(value, 0.0, limits::DISTANCE).map(|grow| node.set_grow(grow))),
];

/// The keys of every node, the root included.
pub(super) const APPEARANCE: &[Key] = &[
    ("visible", |node, value| value.or(true, Value::boolean).map(|visible| node.set_visible(visible))),
    ("opacity", |node, value| number(value, 1.0, limits::OPACITY).map(|opacity| node.set_opacity(opacity))),
    ("background", |node, value| value.optional(Value::color::<Brush>).map(|brush| node.set_background(brush))),
    ("border", |node, value| {
        let border = value.or((0.0, Color::BLACK.into()), |value| band(value, limits::DISTANCE));
        border.map(|(width, color)| node.set_border(width, color))
    }),
    ("radius", |node, value| {
        four(value, "four radii, clockwise from the top left").map(|radii| node.set_radius(radii))
    }),
    ("padding", |node, value| {
        let sides = match value.one_or_list() {
            [vertical, horizontal] => {
                let (vertical, horizontal) = (vertical.number(limits::DISTANCE)?, horizontal.number(limits::DISTANCE)?);
                Ok([vertical, horizontal, vertical, horizontal])
            }
            _ => four(value, "[vertical, horizontal] or [top, right, bottom, left]"),
        };
        sides.map(|sides| node.set_padding(sides))
    }),
    ("clip", |node, value| value.or(false, Value::boolean).map(|clip| node.set_clip(clip))),
    ("box-shadow", |node, value| {
        each(value, |value| shadow(value, limits::SPREAD)).map(|shadows| node.set_box_shadows(shadows))
    }),
];

pub(super) fn number(value: &Value, default: f32, limit: Limit) -> Read<f32> {
    value.or(default, |value| value.number(limit))
}

/// Reads a value, or each of a list.
pub(super) fn each<T>(value: &Value, read: impl Fn(&Value) -> Read<T>) -> Read<Vec<T>> {
    value.one_or_list().iter().map(read).collect()
}

pub(super) fn shadow(value: &Value, spread_limit: Limit) -> Read<Shadow> {
    let [offset, blur, spread, color, opacity] = value.fields(["offset", "blur", "spread", "color", "opacity"])?;
    let [x, y] = offset.or([0.0; 2], |offset| offset.pair("[x, y]", |at| at.number(limits::COORDINATE)))?;
    Ok(Shadow::new()
        .with_offset(x, y)
        .with_blur(number(blur, 0.0, limits::EFFECT)?)
        .with_spread(number(spread, 0.0, spread_limit)?)
        .with_color(color.or(Color::BLACK, Value::color)?)
        .with_opacity(number(opacity, 1.0, limits::OPACITY)?))
}

fn length(value: &Value, limit: Limit, what: &str) -> Read<Length> {
    let percent = value.string().ok().and_then(|text| text.trim().strip_suffix('%')?.trim().parse().ok());
    match (&value.data, percent) {
        (Data::Number(units), _) => value.within(*units, limit).map(Length::Units),
        (_, Some(percent)) => value.within(percent, limit).map(Length::Percent),
        _ => Err(value.expected(&format!(r#"{what} such as "50%""#))),
    }
}

fn extent(value: &Value) -> Read<Extent> {
    match value.string() {
        Ok("auto") => Ok(Extent::Auto),
        _ => length(value, limits::DISTANCE, r#"a number, "auto" or a percentage"#).map(Extent::from),
    }
}

/// One distance for all four, or a list of four that is described as `what`.
fn four(value: &Value, what: &str) -> Read<[f32; 4]> {
    let distance = |value: &Value| value.number(limits::DISTANCE);
    match &value.data {
        Data::List(items) if items.len() == 4 => {
            Ok([distance(&items[0])?, distance(&items[1])?, distance(&items[2])?, distance(&items[3])?])
        }
        Data::List(_) => Err(value.expected(&format!("a number, or {what}"))),
        _ => value.or(0.0, distance).map(|all| [all; 4]),
    }
}

/// The width and the colour of a border or an outline.
pub(super) fn band(value: &Value, limit: Limit) -> Read<(f32, Brush)> {
    let [width, color] = value.fields(["width", "color"])?;
    Ok((value.required("width", width)?.number(limit)?, color.or(Color::BLACK.into(), Value::color)?))
}

/// The root's `design`: the size and the policy unless it is `null`, and the colour of the bars.
pub(super) fn design(value: &Value) -> Read<(Option<(Size, Fit)>, Color)> {
    value.or((None, Color::BLACK), |value| {
        let [size, fit, bar_color] = value.fields(["size", "fit", "bar-color"])?;
        let [width, height] =
            value.required("size", size)?.pair("[width, height]", |side| side.number(limits::DESIGN_SIDE))?;
        let fit = fit.or(Fit::default(), |fit| {
            let cocos_name = fit.string()?;
            let cocos = Fit::ALL.iter().find(|known| known.name().to_uppercase().replace('-', "_") == cocos_name);
            let choices: Vec<_> = Fit::ALL.iter().map(|&known| (known.name(), known)).collect();
            cocos.map_or_else(|| fit.choice("fit", &choices), |&known| Ok(known))
        })?;
        Ok((Some((Size::new(width, height), fit)), bar_color.or(Color::BLACK, Value::color)?))
    })
}
