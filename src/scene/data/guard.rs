//! Filters that are put into every expression, where minijinja has no hook.
//!
//! A list may hold one large value many times over at no cost, and writing it out or comparing it spends no fuel. So no list is
//! multiplied, and whatever else could share a value is measured. And what becomes text reads as it does in a label, not as in Python.

use minijinja::machinery::{Span, Token};
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value, filters};

use super::objects::Cursor;
use crate::scene::limits::FUEL;
use crate::work::Work;

pub(super) const WORK_PER_FUEL: usize = 40;

/// What goes before the name of a function, so that the data may have that name too.
pub(super) const CALLED: &str = "__";
/// The filters that make text of their value.
const OF_TEXT: [&str; 7] = ["capitalize", "lower", "replace", "string", "title", "trim", "upper"];

/// No expression can name these itself.
pub(super) fn add_filters(environment: &mut Environment<'static>) {
    environment.add_filter("factor", factor);
    environment.add_filter("result", result);
    environment.add_filter("text", text);
}

fn text(value: Value) -> Value {
    match value.kind() {
        ValueKind::None => Value::UNDEFINED,
        ValueKind::Bool => value.is_true().to_string().into(),
        ValueKind::Number if !value.is_integer() => {
            f64::try_from(value).map_or(Value::UNDEFINED, |own| (own + 0.0).to_string().into())
        }
        _ => value,
    }
}

fn factor(value: Value) -> Result<Value, Error> {
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => {
            Err(Error::new(ErrorKind::InvalidOperation, "a list cannot be multiplied"))
        }
        _ => Ok(value),
    }
}

/// Counts the fuel towards the limit of work. The result may be a prop's, which another expression goes on to use.
fn result(state: &State<'_, '_>, value: Value) -> Result<Value, Error> {
    Work::Nodes.spend(state.fuel_levels().map_or(0, |(spent, _)| spent), WORK_PER_FUEL);
    measured(value)
}

/// minijinja's own, which can give every item the same default.
pub(super) fn map(state: &mut State<'_, '_>, value: Value, arguments: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    measured(filters::map(state, value, arguments)?.into())
}

fn measured(value: Value) -> Result<Value, Error> {
    let mut left = FUEL;
    let fits = take_size(&value, &mut left).is_some() && Work::Nodes.spend(FUEL - left, 2);
    fits.then_some(value).ok_or_else(|| ErrorKind::OutOfFuel.into())
}

/// Takes the items and the bytes of a value from `left`. What lies in the data is paid for as it is read.
fn take_size(value: &Value, left: &mut u64) -> Option<()> {
    *left = left.checked_sub(1 + value.as_str().map_or(0, str::len) as u64)?;
    match value.kind() {
        _ if value.downcast_object_ref::<Cursor>().is_some() => Some(()),
        ValueKind::Seq | ValueKind::Iterable => value.try_iter().ok()?.try_for_each(|item| take_size(&item, left)),
        ValueKind::Map => {
            let entry = |key: Value| take_size(&key, left).and_then(|()| take_size(&value.get_item(&key).ok()?, left));
            value.try_iter().ok()?.try_for_each(entry)
        }
        _ => Some(()),
    }
}

/// What is put into an expression's text, and before which of its bytes.
pub(super) struct Guarded(Vec<(usize, &'static str)>);

type Tokens<'a> = [(Token<'a>, Span)];

impl Guarded {
    pub fn new(text: &str, tokens: &Tokens<'_>) -> (Self, String) {
        let start = |index: usize| tokens.get(index).map_or(text.len(), |(_, span)| span.start_offset as usize);
        // What goes in at one byte is ordered by the middle number, from the innermost closing to the innermost opening.
        let mut all = vec![(0, 3, "("), (text.len(), 2, ")|result")];
        for (index, (token, _)) in tokens.iter().enumerate() {
            let [before, next] = [index.wrapping_sub(1), index + 1].map(|own| tokens.get(own).map(|(token, _)| token));
            let mut wrap_operands = |is_product, order, closing| {
                let first = edge(tokens, index, -1, is_product).map_or(0, |edge| edge + 1);
                let end = edge(tokens, index, 1, is_product).unwrap_or(tokens.len());
                for (from, to) in [(first, index), (index + 1, end)] {
                    all.extend([(start(from), 3, "("), (start(to), order, closing)]);
                }
            };
            match (token, next) {
                (Token::Mul, _) => wrap_operands(true, 0, ")|factor "),
                (Token::Tilde, _) => wrap_operands(false, 1, ")|text "),
                (Token::Pipe, Some(Token::Ident("join"))) => all.push((start(index), 0, "|map('text')")),
                (Token::Pipe, Some(Token::Ident(name))) if OF_TEXT.contains(name) => {
                    all.push((start(index), 0, "|text"))
                }
                (Token::Ident("t" | "range"), Some(Token::ParenOpen)) if !matches!(before, Some(Token::Dot)) => {
                    all.push((start(index), 4, CALLED));
                }
                _ => {}
            }
        }
        all.sort_unstable();
        let mut guarded = text.to_owned();
        all.iter().rev().for_each(|&(at, _, more)| guarded.insert_str(at, more));
        (Self(all.into_iter().map(|(at, _, more)| (at, more)).collect()), guarded)
    }

    /// Where a byte of that stands in the text as it was written.
    pub fn written_at(&self, at: usize, length: usize) -> usize {
        let without = |at: usize, &(place, more): &(usize, &str)| {
            if at > place { at.saturating_sub(more.len()).max(place) } else { at }
        };
        Some(self.0.iter().fold(at, without)).filter(|&at| at < length).unwrap_or(0)
    }
}

/// The first token from `sign` in one direction that is no part of its operand. `sign` is `*` if it `is_product`, and else `~`.
fn edge(tokens: &Tokens<'_>, sign: usize, step: isize, is_product: bool) -> Option<usize> {
    let is_keyword = |index: usize| {
        let is_a_name = index > 0 && matches!(tokens[index - 1].0, Token::Dot | Token::Ident("is"));
        matches!(tokens[index].0, Token::Ident("and" | "or" | "not" | "if" | "else" | "in")) && !is_a_name
    };
    let ends_operand = |index: usize| match tokens[index].0 {
        Token::Ident(_) => !is_keyword(index),
        Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Int128(_) | Token::Float(_) => true,
        _ => matches!(tokens[index].0, Token::ParenClose | Token::BracketClose | Token::BraceClose),
    };
    let (mut depth, next) = (0, |&index: &usize| index.checked_add_signed(step).filter(|&own| own < tokens.len()));
    std::iter::successors(next(&sign), next).find(|&index| match tokens[index].0 {
        Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
            depth += step;
            depth < 0
        }
        Token::ParenClose | Token::BracketClose | Token::BraceClose => {
            depth -= step;
            depth < 0
        }
        _ if depth > 0 => false,
        Token::Plus | Token::Minus => index > 0 && ends_operand(index - 1),
        Token::Mul | Token::Div | Token::FloorDiv | Token::Mod => is_product,
        Token::Dot | Token::Pipe | Token::Pow => false,
        _ => !ends_operand(index),
    })
}

#[cfg(test)]
mod tests {
    use minijinja::machinery::tokenize;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn expression() -> impl Strategy<Value = String> {
        const LEAVES: &[&str] = &["2", "3", "n", "m.if", "m.a[1]", "'x'", "'y' 'z'", "m['if']", "range(4)[2]"];
        const FORMS: &[&str] = &[
            "A * B",
            "A*B",
            "A ~ B",
            "A~B",
            "A + B",
            "A - B",
            "A // B",
            "A % B",
            "A ** 2",
            "-A",
            "(A)",
            "A < B",
            "A == B",
            "A and B",
            "A or B",
            "(not A)",
            "(A if B else A)",
            "[A, B][1]",
            "{'k': A}.k",
            "A | abs",
            "A | default(B)",
            "(A is odd)",
            "(A is not eq(B))",
            "(A not in [B])",
            "m.a[A:B] | length",
            "[A, B] | join",
            "A | string",
            "[A] | sort(reverse=B) | first",
        ];
        prop::sample::select(LEAVES).prop_map(str::to_owned).prop_recursive(4, 16, 2, |inner| {
            (prop::sample::select(FORMS), inner.clone(), inner)
                .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_put_in_leaves_the_meaning_alone(text in expression()) {
            let mut environment = Environment::new();
            ["factor", "result", "text"].into_iter().for_each(|name| environment.add_filter(name, |own: Value| own));
            environment.add_function(format!("{CALLED}range"), minijinja::functions::range);
            environment.set_fuel(Some(10_000));
            let tokens = Vec::from_iter(tokenize(&text, true, Default::default()).map(Result::unwrap));
            let table = std::collections::BTreeMap::from([("if", Value::from(5)), ("a", vec![1, 2, 3].into())]);
            let data = Value::from(std::collections::BTreeMap::from([("n", Value::from(4)), ("m", table.into())]));
            let run = |text: &str| environment.compile_expression(text).unwrap().eval(data.clone()).ok();
            let guarded = Guarded::new(&text, &tokens).1;
            prop_assert_eq!(run(&text), run(&guarded), "{}", guarded);
        }
    }
}
