//! The keys of controls, pictures and canvases.

use super::keys::{Key, sides};
use super::kinds::with;
use super::value::{Read, Value};
use crate::{
    Brush, Button, Canvas, Checkbox, FillRule, ImageFit, LineCap, LineJoin, Picture, ProgressBar, RadioGroup, Rect,
    Shape, Slider, Stroke, Switch, Variant, limits,
};

/// A key whose value `$read` gives to the setter `$set` of a `$widget`.
macro_rules! key {
    ($name:literal, $widget:ident::$set:ident, $read:expr) => {
        ($name, |node, value| {
            let read: fn(&Value) -> Read<_> = $read;
            read(value).map(|read| with(node, |widget: &mut $widget| widget.$set(read)))
        })
    };
}

pub(super) use key;

pub(super) fn flag(value: &Value) -> Read<bool> {
    value.or(false, Value::boolean)
}

pub(super) fn strings(value: &Value) -> Read<Vec<String>> {
    value
        .or(&[][..], |value| value.list("a list of strings"))?
        .iter()
        .map(|item| item.string().map(str::to_owned))
        .collect()
}

pub(super) fn index(value: &Value) -> Read<Option<usize>> {
    value.optional(|value| value.integer(0, i32::MAX).map(|index| index as usize))
}

pub(super) const BUTTON: &[Key] = &[
    key!("variant", Button::set_variant, |value| {
        use Variant::{Danger, Plain, Primary, Secondary};
        let choices = [("primary", Primary), ("secondary", Secondary), ("plain", Plain), ("danger", Danger)];
        value.or(Primary, |value| value.choice("variant", &choices))
    }),
    key!("long-press", Button::set_long_press, flag),
];

pub(super) const CHECKBOX: &[Key] = &[key!("checked", Checkbox::set_checked, flag)];

pub(super) const SWITCH: &[Key] = &[key!("checked", Switch::set_checked, flag)];

pub(super) const RADIO_GROUP: &[Key] = &[
    key!("options", RadioGroup::set_options, strings),
    key!("selected", RadioGroup::set_selected, index),
    key!("horizontal", RadioGroup::set_horizontal, flag),
];

pub(super) const SLIDER: &[Key] = &[
    key!("value", Slider::set_value, |value| value.or(-Slider::LIMIT, Value::real)),
    key!("min", Slider::set_min, |value| value.or(0.0, Value::real)),
    key!("max", Slider::set_max, |value| value.or(1.0, Value::real)),
    key!("step", Slider::set_step, |value| match value.optional(Value::real)? {
        Some(..0.0) => Err(value.expected("a number from 0")),
        step => Ok(step),
    }),
    key!("vertical", Slider::set_vertical, flag),
];

pub(super) const PROGRESS_BAR: &[Key] = &[
    key!("value", ProgressBar::set_value, |value| value
        .or(0.0, |value| value.number(limits::OPACITY).and(value.real()))),
    key!("indeterminate", ProgressBar::set_indeterminate, flag),
];

pub(super) const IMAGE: &[Key] = &[
    key!("fit", Picture::set_fit, |value| {
        use ImageFit::{Contain, Cover, Fill, NineSlice};
        let choices = [("contain", Contain), ("cover", Cover), ("fill", Fill), ("nine-slice", NineSlice)];
        value.or(Contain, |value| value.choice("fit", &choices))
    }),
    key!("slice", Picture::set_slice, |value| sides(value, limits::DISTANCE)),
    key!("tint", Picture::set_tint, |value| value.optional(Value::color::<Brush>)),
];

pub(super) const CANVAS: &[Key] = &[
    key!("shapes", Canvas::set_shapes, |value| value.one_or_list().iter().map(shape).collect::<Read<Vec<_>>>()),
    key!("view-box", Canvas::set_view_box, |value| {
        let (at, side) = (|at: &Value| at.number(limits::COORDINATE), |side: &Value| side.number(limits::DESIGN_SIDE));
        value.optional(|value| match value.one_or_list() {
            [x, y, width, height] => Ok(Rect::new(at(x)?, at(y)?, side(width)?, side(height)?)),
            _ => Err(value.expected("[x, y, width, height]")),
        })
    }),
];

fn shape(value: &Value) -> Read<Shape> {
    let [path, fill, rule, stroke] = value.fields(["path", "fill", "fill-rule", "stroke"])?;
    let rules = [("non-zero", FillRule::NonZero), ("even-odd", FillRule::EvenOdd)];
    let shape = Shape::new(value.required("path", path)?.parse()?)
        .with_fill_rule(rule.or(FillRule::NonZero, |rule| rule.choice("rule", &rules))?);
    let shape = fill.optional(Value::color::<Brush>)?.into_iter().fold(shape, Shape::with_fill);
    let Some(stroke) = stroke.present() else { return Ok(shape) };
    let [width, color, cap, join] = stroke.fields(["width", "color", "cap", "join"])?;
    let caps = [("butt", LineCap::Butt), ("round", LineCap::Round), ("square", LineCap::Square)];
    let joins = [("miter", LineJoin::Miter), ("round", LineJoin::Round), ("bevel", LineJoin::Bevel)];
    let line = Stroke::new(stroke.required("width", width)?.number(limits::DISTANCE)?)
        .with_cap(cap.or(LineCap::Butt, |cap| cap.choice("cap", &caps))?)
        .with_join(join.or(LineJoin::Miter, |join| join.choice("join", &joins))?);
    Ok(shape.with_stroke(line, color.optional(Value::color::<Brush>)?))
}
