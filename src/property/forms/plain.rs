//! The forms of flags, numbers, texts and choices.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::limits;
use crate::property::data::Data;
use crate::property::fault::MOST_SECONDS;
use crate::property::form::{Blending, Form, Reader};
use crate::property::syntax::Syntax;
use crate::ui::animation::Blend;

impl Reader<'_> {
    /// The numbers that it takes where a form asks for `range`.
    pub(super) fn range(&self, range: &RangeInclusive<f32>) -> RangeInclusive<f32> {
        let reach = limits::COORDINATE.max.max(range.start().abs()).max(range.end().abs());
        if self.added { -reach..=reach } else { range.clone() }
    }
}

/// An easing may overshoot, and a setter is promised its range.
fn kept_within(number: f64, min: f64, max: f64) -> f64 {
    number.min(max).max(min)
}

impl Form<bool> {
    /// `true` or `false`.
    pub fn flag() -> Self {
        Self::new(Syntax::Flag, |data, _| data.boolean(), |&flag| flag.into())
    }
}

impl Form<f32> {
    /// A number in `range`.
    pub fn number(range: RangeInclusive<f32>) -> Self {
        let (min, max) = (f64::from(*range.start()), f64::from(*range.end()));
        let blending = Blending::new(
            1,
            |&number: &f32| Some(Blend::number(number.into())),
            move |blend, _| kept_within(blend.numbers()[0], min, max) as f32,
        );
        let syntax = Syntax::number(range.clone());
        Self::new(syntax, move |data, reader| data.number(reader.range(&range)), |&number| number.into())
            .blended(blending)
    }

    /// Design units from 0, as for a width or a gap.
    pub fn distance() -> Self {
        Self::number(limits::DISTANCE.range())
    }

    /// Design units to either side of 0.
    pub fn coordinate() -> Self {
        Self::number(limits::COORDINATE.range())
    }
}

impl Form<f64> {
    /// A number in `range` with all its digits, as for the value of a control. One that is past an end by no more than
    /// the noise of a sum is taken as that end.
    pub fn real(range: RangeInclusive<f64>) -> Self {
        let (min, max) = range.into_inner();
        let read = move |data: &Data, reader: &mut Reader<'_>| {
            data.number(reader.range(&(min as f32..=max as f32)))?;
            let number = data.as_f64().unwrap_or_default();
            Ok(if reader.added { number } else { kept_within(number, min, max) })
        };
        let write = |&number: &f64| if number.is_finite() { number.into() } else { Data::UNWRITABLE };
        let split = |&number: &f64| number.is_finite().then(|| Blend::number(number));
        let blending = Blending::new(1, split, move |blend, _| kept_within(blend.numbers()[0], min, max));
        Self::new(Syntax::Number(min, max), read, write).blended(blending)
    }
}

impl Form<Option<f64>> {
    /// A [real](Form::real) number that may be missing. TOML has no null, so `nan` and `inf` read as `None` too.
    pub fn reading(range: RangeInclusive<f64>) -> Self {
        let form = Form::real(range).optional();
        let known = form.read.clone();
        let read = move |data: &Data, reader: &mut Reader<'_>| match data.as_f64() {
            Some(number) if !number.is_finite() => Ok(None),
            _ => known(data, reader),
        };
        Self { read: std::sync::Arc::new(read), ..form }
    }
}

impl Form<i32> {
    /// A whole number in `range`. It does not blend.
    pub fn whole(range: RangeInclusive<i32>) -> Self {
        let syntax = Syntax::Whole(*range.start(), *range.end());
        Self::new(syntax, move |data, _| data.whole(range.clone()), |&number| number.into())
    }
}

impl Form<usize> {
    /// A whole number from 0.
    pub fn index() -> Self {
        Form::whole(0..=i32::MAX).map(|index| index as usize, |&index| index.try_into().unwrap_or(i32::MAX))
    }
}

impl Form<u32> {
    /// A whole number from 1.
    pub fn count() -> Self {
        Form::whole(1..=i32::MAX).map(i32::unsigned_abs, |&count| count.try_into().unwrap_or(i32::MAX))
    }
}

impl Form<Duration> {
    /// A number of seconds, at least `least`.
    pub fn seconds(least: Duration) -> Self {
        let read = move |data: &Data, _: &mut Reader<'_>| match data.seconds()? {
            time if time < least => Err(data.expected(&format!("at least {} seconds", least.as_secs_f64()))),
            time => Ok(time),
        };
        Self::new(Syntax::Number(least.as_secs_f64(), MOST_SECONDS), read, |time| {
            time.as_secs_f64().min(MOST_SECONDS).into()
        })
    }
}

impl Form<String> {
    /// Any string.
    pub fn text() -> Self {
        Self::new(Syntax::Text, |data, _| data.string().map(str::to_owned), |text| text.as_str().into())
    }

    /// A string that the schema holds to a regular expression, and an `example` of one. The reader takes any, so check it
    /// in [`try_map`](Self::try_map).
    pub fn pattern(expression: &'static str, example: &'static str) -> Self {
        Self { syntax: Syntax::Pattern(expression, example), ..Self::text() }
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Form<T> {
    /// One of some names, each of which stands for a value. Errors call it `what`, as in "unknown alignment".
    pub fn choice(what: &'static str, choices: &[(&'static str, T)]) -> Self {
        let [to_read, to_write] = [choices.to_vec(), choices.to_vec()];
        let name = move |value: &T| to_write.iter().find(|(_, own)| own == value).map(|&(name, _)| name.into());
        let write = move |value: &T| name(value).unwrap_or(Data::UNWRITABLE);
        Self::new(Syntax::choice(choices), move |data, _| data.choice(what, &to_read), write)
    }
}
