//! The forms of lengths, sides, corners and paths.

mod layout;

use std::ops::RangeInclusive;

use crate::geometry::{Extent, Insets, Length, Path, Radius, Rect};
use crate::limits::{self, Limit};
use crate::property::data::Data;
use crate::property::fault::Read;
use crate::property::form::{Blending, Form, Reader};
use crate::property::syntax::Syntax;
use crate::ui::animation::{Blend, length};

const AUTO: &str = "auto";
const SIDES: &str = "[vertical, horizontal] or [top, right, bottom, left]";

/// The number in a string that ends in `unit`.
fn amount(data: &Data, unit: &str) -> Option<f64> {
    data.as_str()?.trim().strip_suffix(unit)?.trim().parse().ok()
}

fn read_length(data: &Data, range: RangeInclusive<f32>, what: &str) -> Read<Length> {
    match (data.as_f64(), amount(data, "%")) {
        (Some(units), _) => data.within(units, range).map(Length::Units),
        (None, Some(percent)) => data.within(percent, range).map(Length::Percent),
        (None, None) => Err(data.expected(&format!(r#"{what} such as "50%""#))),
    }
}

fn write_extent(extent: Extent) -> Data {
    match extent {
        Extent::Auto => AUTO.into(),
        Extent::Units(units) => units.into(),
        Extent::Percent(percent) => format!("{percent}%").into(),
    }
}

fn split_extent(extent: Extent) -> Option<Blend> {
    let [units, percent] = match extent {
        Extent::Auto => [f32::NAN; 2],
        Extent::Units(units) => [units, 0.0],
        Extent::Percent(percent) => [0.0, percent],
    };
    Some(Blend::Numbers([units.into(), percent.into(), 0.0, 0.0]))
}

fn lengths(limit: Limit) -> Syntax {
    Syntax::number(limit.range()).or(Syntax::amount(limit.range(), "%"))
}

fn extents() -> Syntax {
    lengths(limits::DISTANCE).or(Syntax::Word(AUTO)).named("extent")
}

impl Form<Length> {
    /// Design units, or a percentage such as `"50%"`.
    pub fn length() -> Self {
        let read =
            |data: &Data, _: &mut Reader<'_>| read_length(data, limits::COORDINATE.range(), "a number or a percentage");
        let blending = Blending::new(
            2,
            |&own: &Length| split_extent(own.into()),
            |blend, whole| length(blend.numbers()[0], blend.numbers()[1], whole.width),
        );
        Self::new(lengths(limits::COORDINATE).named("length"), read, |&own| write_extent(own.into())).blended(blending)
    }
}

impl Form<Extent> {
    /// Design units from 0, a percentage, or `"auto"`. An animation goes to `auto` at once.
    pub fn extent() -> Self {
        let read = |data: &Data, reader: &mut Reader<'_>| match data.as_str() {
            Some(AUTO) => Ok(Extent::Auto),
            _ => read_length(data, reader.range(&limits::DISTANCE.range()), r#"a number, "auto" or a percentage"#)
                .map(Extent::from),
        };
        let join = |blend: &Blend, whole: crate::geometry::Size| match blend.numbers() {
            [units, ..] if units.is_nan() => Extent::Auto,
            [units, percent, ..] => Extent::from(length(units, percent, whole.width)).clamped(),
        };
        Self::new(extents(), read, |&own| write_extent(own)).blended(Blending::new(2, |&own| split_extent(own), join))
    }
}

/// One number for all four, a list of four that errors describe as `what`, or if `paired` two that each stand twice.
fn four(range: RangeInclusive<f32>, paired: bool, what: &'static str) -> Form<[f32; 4]> {
    let side = Syntax::number(range.clone());
    let lists =
        [2, 4].into_iter().filter(|&length| paired || length == 4).map(|length| side.clone().list(length, length));
    let syntax = Syntax::Either([side.clone()].into_iter().chain(lists).collect());
    let (min, max) = (*range.start(), *range.end());
    let read = move |data: &Data, reader: &mut Reader<'_>| {
        let number = |data: &Data| data.number(reader.range(&range));
        match data.as_list() {
            None => Ok([number(data)?; 4]),
            Some([a, b]) if paired => Ok([number(a)?, number(b)?, number(a)?, number(b)?]),
            Some([a, b, c, d]) => Ok([number(a)?, number(b)?, number(c)?, number(d)?]),
            Some(_) => Err(data.expected(&format!("a number, or {what}"))),
        }
    };
    let write = move |&all: &[f32; 4]| match all {
        [first, ..] if all == [first; 4] => first.into(),
        [a, b, c, d] if paired && [a, b] == [c, d] => [a, b].into(),
        _ => all.into(),
    };
    let split = |all: &[f32; 4]| Some(Blend::Numbers(all.map(f64::from)));
    let blending = Blending::new(4, split, move |blend, _| blend.numbers().map(|own| (own as f32).min(max).max(min)));
    Form::new(syntax, read, write).blended(blending)
}

impl Form<Insets> {
    /// Room from 0 on each side: a number, `[vertical, horizontal]` or `[top, right, bottom, left]`.
    pub fn insets() -> Self {
        four(limits::DISTANCE.range(), true, SIDES)
            .map(Insets::from, |own| [own.top, own.right, own.bottom, own.left])
            .named("insets")
    }
}

impl Form<Radius> {
    /// The radius of every corner, or four clockwise from the top left.
    pub fn radius() -> Self {
        four(limits::DISTANCE.range(), false, "four radii, clockwise from the top left")
            .map(Radius::from, |own| [own.top_left, own.top_right, own.bottom_right, own.bottom_left])
    }
}

impl Form<Rect> {
    /// `[x, y, width, height]`, with sides above 0.
    pub fn rect() -> Self {
        let ranges = [limits::COORDINATE, limits::COORDINATE, limits::DESIGN_SIDE, limits::DESIGN_SIDE];
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            let items = data.as_list().filter(|items| items.len() == 4);
            let items = items.ok_or_else(|| data.expected("[x, y, width, height]"))?;
            let number = |index: usize| items[index].number(reader.range(&ranges[index].range()));
            Ok(Rect::new(number(0)?, number(1)?, number(2)?, number(3)?))
        };
        let numbers = |rect: &Rect| [rect.x, rect.y, rect.width, rect.height];
        let join = move |blend: &Blend, _| {
            let [x, y, width, height] = std::array::from_fn(|index| ranges[index].clamp(blend.numbers()[index] as f32));
            Rect::new(x, y, width, height)
        };
        let syntax = Syntax::Tuple(ranges.map(|limit| Syntax::number(limit.range())).into());
        Self::new(syntax, read, move |rect| numbers(rect).into()).blended(Blending::new(
            4,
            move |rect| Some(Blend::Numbers(numbers(rect).map(f64::from))),
            join,
        ))
    }
}

impl Form<Path> {
    /// SVG path data.
    pub fn path() -> Self {
        const EXAMPLES: &[&str] = &["M2 12 h20 v10 z", "M0 9Q20 -9 40 20", "M5 5a9 6 20 1 0 9 9zm3 3C1 2 30 4 5 26"];
        Self::new(
            Syntax::Like("SVG path data", EXAMPLES),
            |data, _| data.parsed(),
            |path: &Path| path.to_string().into(),
        )
    }
}
