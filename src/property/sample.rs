//! Makes up values of any key, for random tests and fuzzers.

use super::data::Data;
use super::syntax::{KeyInfo, Syntax};

type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

/// Whole and broken, on both sides of zero, and small enough to draw quickly.
const NUMBERS: [f64; 9] = [0.0, 0.3, 1.0, 2.0, 4.5, 13.3, 40.0, -1.5, -9.0];
const TEXTS: [&str; 5] = ["", "7", "Wavy jig", "two\nlines and more words", "אב 12 גד"];

impl KeyInfo {
    /// A value of its form, for a random test. `pick` is given a count, and answers with a number below that.
    ///
    /// A picture is `picture.png`. A check that the form makes in [`try_map`](crate::Form::try_map) may refuse the value.
    pub fn sample(&self, mut pick: impl FnMut(usize) -> usize) -> Data {
        sample(&self.syntax, &mut |count| pick(count) % count)
    }
}

fn one_of<'a, T>(items: &'a [T], pick: Pick<'_>) -> &'a T {
    &items[pick(items.len())]
}

fn number(min: f64, max: f64, pick: Pick<'_>) -> f64 {
    let mut numbers = Vec::from_iter(NUMBERS.into_iter().filter(|number| (min..=max).contains(number)));
    if numbers.len() < 4 {
        numbers.extend([min, min.midpoint(max), max]);
    }
    *one_of(&numbers, pick)
}

fn sample(syntax: &Syntax, pick: Pick<'_>) -> Data {
    match syntax {
        Syntax::Null
        | Syntax::Node
        | Syntax::Component
        | Syntax::Step
        | Syntax::Anything
        | Syntax::Again(..)
        | Syntax::Ruled(..) => Data::NULL,
        Syntax::Flag => (pick(2) == 1).into(),
        &Syntax::Number(min, max) => number(min, max, pick).into(),
        &Syntax::Whole(min, max) => (number(min.into(), max.into(), pick) as i32).into(),
        Syntax::Text => (*one_of(&TEXTS, pick)).into(),
        Syntax::Like(_, examples) => (*one_of(examples, pick)).into(),
        Syntax::Pattern(_, word) | Syntax::Word(word) => (*word).into(),
        &Syntax::Amount(min, max, unit) => format!("{}{unit}", number(min, max, pick)).into(),
        Syntax::Picture => "picture.png".into(),
        Syntax::Font => "sans-serif".into(),
        Syntax::Choice(words) if words.is_empty() => Data::NULL,
        Syntax::Choice(words) => one_of(words, pick).as_str().into(),
        Syntax::Tuple(parts) => parts.iter().map(|part| sample(part, pick)).collect(),
        Syntax::List(item, least, most) => {
            let length = if *least > 0 { *least } else { pick(4).min(*most) };
            (0..length).map(|_| sample(item, pick)).collect()
        }
        Syntax::Table(fields) | Syntax::Gathered(fields) => {
            let field = |own: &KeyInfo| (own.required || pick(3) > 0).then(|| (own.name, sample(&own.syntax, pick)));
            Data::table(fields.iter().filter_map(field))
        }
        Syntax::Map(parts, _) => {
            let [key, value] = parts.each_ref().map(|part| sample(part, pick));
            Data::table([(key.as_str().unwrap_or_default(), value)])
        }
        Syntax::Either(parts) => sample(one_of(parts, pick), pick),
        Syntax::Named(_, part) => sample(part, pick),
        Syntax::Sampled(_, samples) => one_of(samples, pick).clone(),
    }
}
