//! The keys that every node has, and how their values are read.

use super::kinds::pristine;
use super::layout_keys::alignment;
use super::value::{Data, Read, Value};
use crate::limits::{self, Limit};
use crate::{Brush, Color, Cursor, Extent, Length, Node, Shadow, Shortcut, Tracks};

/// A key's name and its setter. A setter takes `null` to mean the default, and whether it fails never depends on the node.
pub(super) type Key<T = Node> = (&'static str, fn(&mut T, &Value) -> Read<()>);

/// The keys that place a node in its parent, which the root does not have.
pub(super) const PLACEMENT: &[Key] = &[
    ("position", |node, value| {
        match value.optional(point)? {
            Some([x, y]) => node.set_position(x, y),
            None => node.clear_position(),
        }
        Ok(())
    }),
    ("anchor", |node, value| {
        let anchor = value.or([0.0; 2], |value| value.pair("[x, y]", |at| at.number(limits::SCALE)));
        anchor.map(|[x, y]| node.set_anchor(x, y))
    }),
    ("offset", |node, value| value.or([Length::Units(0.0); 2], point).map(|[x, y]| node.set_offset(x, y))),
    ("size", |node, value| extents(value).map(|[width, height]| node.set_size(width, height))),
    ("min-size", |node, value| extents(value).map(|[width, height]| node.set_min_size(width, height))),
    ("max-size", |node, value| extents(value).map(|[width, height]| node.set_max_size(width, height))),
    ("aspect-ratio", |node, value| {
        let ratio = value.optional(|value| match value.data {
            Data::List(_) => {
                let [width, height] =
                    value.pair("a number or [width, height]", |side| side.number(limits::DESIGN_SIDE))?;
                Ok(width / height)
            }
            _ => value.number(limits::ASPECT_RATIO),
        });
        ratio.map(|ratio| node.set_aspect_ratio(ratio))
    }),
    ("margin", |node, value| {
        let margin = value.optional(|value| sides(value, limits::COORDINATE))?;
        node.set_margin(margin.map_or_else(|| pristine(node).node().margin(), Into::into));
        Ok(())
    }),
    ("align-self", |node, value| value.optional(alignment).map(|align| node.set_align_self(align))),
    ("span", |node, value| {
        let cells = |value: &Value| value.integer(1, Tracks::MOST.into()).map(|cells| cells as u16);
        let span = match value.data {
            Data::List(_) => value.pair("a number or [columns, rows]", cells),
            _ => value.or(1, cells).map(|columns| [columns, 1]),
        };
        span.map(|[columns, rows]| node.set_span(columns, rows))
    }),
    ("focusable", |node, value| value.optional(Value::boolean).map(|focusable| node.set_focusable(focusable))),
    ("shortcut", |node, value| value.optional(Value::parse::<Shortcut>).map(|keys| node.set_shortcut(keys))),
    ("z", |node, value| value.or(0, |value| value.integer(i32::MIN, i32::MAX)).map(|z| node.set_z(z))),
    ("rotation", |node, value| number(value, 0.0, limits::COORDINATE).map(|degrees| node.set_rotation(degrees))),
    ("scale", |node, value| scale(value).map(|[x, y]| node.set_scale(x, y))),
    ("grow", |node, value| number(value, 0.0, limits::DISTANCE).map(|grow| node.set_grow(grow))),
];

/// The keys of every node, the root included.
pub(super) const APPEARANCE: &[Key] = &[
    ("visible", |node, value| {
        let visible = value.optional(Value::boolean)?;
        node.set_visible(visible.unwrap_or_else(|| pristine(node).node().visible()));
        Ok(())
    }),
    ("opacity", |node, value| number(value, 1.0, limits::OPACITY).map(|opacity| node.set_opacity(opacity))),
    ("background", |node, value| value.optional(Value::color::<Brush>).map(|brush| node.set_background(brush))),
    ("border", |node, value| {
        node.clear_border();
        value
            .optional(|value| band(value, limits::DISTANCE).map(|(width, color)| node.set_border(width, color)))
            .map(drop)
    }),
    ("radius", |node, value| {
        node.clear_radius();
        let radii = |value| four(value, limits::DISTANCE, "four radii, clockwise from the top left");
        value.optional(|value| radii(value).map(|radii| node.set_radius(radii))).map(drop)
    }),
    ("padding", |node, value| {
        node.clear_padding();
        value.optional(|value| sides(value, limits::DISTANCE).map(|sides| node.set_padding(sides))).map(drop)
    }),
    ("enabled", |node, value| value.or(true, Value::boolean).map(|enabled| node.set_enabled(enabled))),
    ("inert", |node, value| value.or(false, Value::boolean).map(|inert| node.set_inert(inert))),
    ("cursor", |node, value| {
        value.optional(|value| value.choice("cursor", CURSORS)).map(|cursor| node.set_cursor(cursor))
    }),
    ("accessible-name", |node, value| value.optional(Value::string).map(|name| node.set_accessible_name(name))),
    ("clip", |node, value| value.or(false, Value::boolean).map(|clip| node.set_clip(clip))),
    ("box-shadow", |node, value| {
        let shadows = value.optional(|value| each(value, |value| shadow(value, limits::SPREAD)))?;
        node.set_box_shadows(shadows.unwrap_or_else(|| pristine(node).node().box_shadows().to_vec()));
        Ok(())
    }),
];

const CURSORS: &[(&str, Cursor)] = &[
    ("default", Cursor::Default),
    ("pointer", Cursor::Pointer),
    ("text", Cursor::Text),
    ("crosshair", Cursor::Crosshair),
    ("move", Cursor::Move),
    ("grab", Cursor::Grab),
    ("grabbing", Cursor::Grabbing),
    ("not-allowed", Cursor::NotAllowed),
    ("wait", Cursor::Wait),
    ("ew-resize", Cursor::EwResize),
    ("ns-resize", Cursor::NsResize),
    ("none", Cursor::None),
];

pub(super) fn point(value: &Value) -> Read<[Length; 2]> {
    value.pair("[x, y]", |at| length(at, limits::COORDINATE, "a number or a percentage"))
}

pub(super) fn scale(value: &Value) -> Read<[f32; 2]> {
    match value.data {
        Data::List(_) => value.pair("a number or [x, y]", |scale| scale.number(limits::SCALE)),
        _ => number(value, 1.0, limits::SCALE).map(|scale| [scale; 2]),
    }
}

pub(super) fn sides(value: &Value, limit: Limit) -> Read<[f32; 4]> {
    match value.one_or_list() {
        [vertical, horizontal] => {
            let (vertical, horizontal) = (vertical.number(limit)?, horizontal.number(limit)?);
            Ok([vertical, horizontal, vertical, horizontal])
        }
        _ => four(value, limit, "[vertical, horizontal] or [top, right, bottom, left]"),
    }
}

fn extents(value: &Value) -> Read<[Extent; 2]> {
    value.or([Extent::Auto; 2], |value| value.pair("[width, height]", extent))
}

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
fn four(value: &Value, limit: Limit, what: &str) -> Read<[f32; 4]> {
    let distance = |value: &Value| value.number(limit);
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
