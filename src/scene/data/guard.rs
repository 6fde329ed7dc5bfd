//! Bounds what minijinja's fuel does not see. A list may hold one large value many times over at no cost, and writing it out or
//! comparing it spends no fuel. So no list is multiplied, and whatever else could share a value is measured.

use minijinja::machinery::{Span, Token};
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value, filters};

use super::objects::Cursor;
use crate::scene::limits::FUEL;
use crate::work::Work;

pub(super) const WORK_PER_FUEL: usize = 40;

/// No expression can name these filters itself.
const FACTOR: &str = "|factor ";
const RESULT: &str = ")|result";

pub(super) fn add_filters(environment: &mut Environment<'static>) {
    environment.add_filter("factor", factor);
    environment.add_filter("result", result);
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

/// An expression's text with those filters put in.
pub(super) struct Guarded {
    /// The bytes of the text as it was written at which [`FACTOR`] goes.
    factors: Vec<usize>,
}

impl Guarded {
    pub fn new(text: &str, tokens: &[(Token<'_>, Span)]) -> (Self, String) {
        let signs = tokens.iter().enumerate().filter(|(_, (token, _))| matches!(token, Token::Mul));
        let around = |(index, (_, sign)): (usize, &(_, Span))| {
            [sign.start_offset as usize, end_of_operand(&tokens[index + 1..]).unwrap_or(text.len())]
        };
        let mut factors = Vec::from_iter(signs.flat_map(around));
        factors.sort_unstable();
        let mut guarded = text.to_owned();
        factors.iter().rev().for_each(|&at| guarded.insert_str(at, FACTOR));
        (Self { factors }, format!("({guarded}{RESULT}"))
    }

    /// Where a byte of that stands in the text as it was written.
    pub fn written_at(&self, at: usize, length: usize) -> usize {
        let before =
            |at: usize, &factor: &usize| if at > factor { at.saturating_sub(FACTOR.len()).max(factor) } else { at };
        Some(self.factors.iter().fold(at.saturating_sub("(".len()), before)).filter(|&at| at < length).unwrap_or(0)
    }
}

/// Where the first operator, keyword or closing bracket stands after an operand and its filters.
fn end_of_operand(tokens: &[(Token<'_>, Span)]) -> Option<usize> {
    let (mut depth, mut is_whole) = (0, false);
    let is_end = |(token, _): &&(Token<'_>, Span)| {
        match token {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => depth += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose if depth > 0 => {
                (depth, is_whole) = (depth - 1, true)
            }
            _ if depth > 0 => {}
            Token::Dot | Token::Pipe => is_whole = false,
            Token::Str(_) | Token::String(_) => is_whole = true,
            _ if is_whole => return true,
            Token::Minus | Token::Plus => {}
            _ => is_whole = true,
        }
        false
    };
    tokens.iter().find(is_end).map(|(_, span)| span.start_offset as usize)
}
