//! The order of a table's items.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::TableColumn;
use super::amount::{Amount, Signs};
use super::column::column_key;
use crate::error::quote;
use crate::widgets::numbers::{Notation, is_direction_mark};
use crate::{Data, Form, ItemFields, Key, Keys, Work};

/// The column by which a [`Table`](crate::Table) is sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sort {
    /// The column's key.
    pub column: String,
    /// Whether the greatest comes first.
    pub descending: bool,
}

impl From<Sort> for Data {
    fn from(Sort { column, descending }: Sort) -> Self {
        Data::table([("column", Data::from(column)), ("descending", descending.into())])
    }
}

/// What a field is sorted as.
enum Rank {
    /// With what follows it, such as a unit.
    Number(f64, String),
    Text(String),
    Empty,
}

impl Rank {
    fn of(field: &Data, notation: &Notation, doubts: &mut Doubts) -> Self {
        // A cell that is given several keys sorts by what it shows.
        let field = ["value", "checked", "text"].into_iter().find_map(|key| field.get(key)).unwrap_or(field);
        let flag = field.as_bool().map(|flag| u8::from(flag).into());
        if let Some(number) = field.as_f64().or(flag).filter(|number| !number.is_nan()) {
            return Self::Number(number + 0.0, String::new());
        }
        let mut text = Cow::from(field.as_str().unwrap_or_default());
        if text.contains(is_direction_mark) {
            text = text.replace(is_direction_mark, "").into();
        }
        let text = text.trim();
        let (amount, signs) = Amount::read(text, notation);
        doubts.note(signs, text);
        match amount {
            Some(Amount { number, currency, rest }) => Self::Number(number + 0.0, natural(rest) + currency),
            None if text.is_empty() => Self::Empty,
            None => Self::Text(natural(text)),
        }
    }
}

/// What sorting has met that may be a mistake. Each text is the first with such [`Signs`].
#[derive(Default)]
pub(super) struct Doubts {
    grouped: Option<String>,
    foreign: Option<String>,
    unreadable: Option<String>,
    /// Whether there are items, and none has the field.
    is_blank: bool,
}

impl Doubts {
    fn note(&mut self, signs: Signs, text: &str) {
        let first = match signs {
            Signs::Clear => return,
            Signs::Grouped => &mut self.grouped,
            Signs::Foreign => &mut self.foreign,
            Signs::Unreadable => &mut self.unreadable,
        };
        first.get_or_insert_with(|| text.to_owned());
    }

    pub fn warning(&self, sort: &Sort, columns: &[TableColumn]) -> Option<String> {
        const ADVICE: &str = "give the table the `language` that its numbers are written in";
        let cause = match (&self.unreadable, self.foreign.as_ref().zip(self.grouped.as_ref())) {
            (Some(text), _) => {
                format!("where {} is no number in its language, and sorts as a text; {ADVICE}", quote(text))
            }
            (None, Some((foreign, grouped))) => {
                format!(
                    "where one sign is read as a decimal sign in {}, and as that of thousands in {}; {ADVICE}",
                    quote(foreign),
                    quote(grouped)
                )
            }
            _ if self.is_blank && columns.iter().all(|own| own.key() != sort.column) => {
                "which is neither the `key` of a column nor a field of an item".to_owned()
            }
            _ => return None,
        };
        Some(format!("a table is sorted by {}, {cause}", quote(&sort.column)))
    }
}

/// Text in small letters, with each run of digits behind its length, so that "Pump 9" comes before "pump 10".
fn natural(mut text: &str) -> String {
    let mut key = String::with_capacity(text.len() + 4);
    while !text.is_empty() {
        let (words, rest) = text.split_at(text.find(|own: char| own.is_ascii_digit()).unwrap_or(text.len()));
        let (digits, rest) = rest.split_at(rest.find(|own: char| !own.is_ascii_digit()).unwrap_or(rest.len()));
        key.extend(words.chars().flat_map(char::to_lowercase));
        if !digits.is_empty() {
            let digits = digits.trim_start_matches('0');
            key.extend(['0', char::from(digits.len().min(255) as u8)].into_iter().chain(digits.chars()));
        }
        text = rest;
    }
    key
}

impl Sort {
    /// By this column, from the least up.
    pub fn ascending(column: impl Into<String>) -> Self {
        Self { column: column.into(), descending: false }
    }

    /// By this column, from the greatest down.
    pub fn descending(column: impl Into<String>) -> Self {
        Self { column: column.into(), descending: true }
    }

    /// Empty fields come last either way, and equal ones stay in their order.
    fn compare(&self, (one, first): &(Rank, usize), (other, second): &(Rank, usize)) -> Ordering {
        let directed = |order: Ordering| if self.descending { order.reverse() } else { order };
        let order = match (one, other) {
            (Rank::Empty, Rank::Empty) => Ordering::Equal,
            (Rank::Empty, _) => Ordering::Greater,
            (_, Rank::Empty) => Ordering::Less,
            (Rank::Number(one, rest), Rank::Number(other, others)) => {
                directed(one.total_cmp(other).then_with(|| rest.cmp(others)))
            }
            (Rank::Text(one), Rank::Text(other)) => directed(one.cmp(other)),
            (Rank::Number(..), Rank::Text(_)) => directed(Ordering::Less),
            (Rank::Text(_), Rank::Number(..)) => directed(Ordering::Greater),
        };
        order.then(first.cmp(second))
    }

    /// The indices of `count` items in order, of which those in `known` are in order already. It is `None` once the allowance
    /// of work has gone.
    pub(super) fn order(
        &self,
        count: usize,
        fields: &ItemFields,
        notation: &Notation,
        mut known: Vec<usize>,
        doubts: &mut Doubts,
    ) -> Option<Vec<usize>> {
        // Finding each one's place would take longer than sorting all.
        if (count - known.len()) * 16 > count {
            known.clear();
        }
        if !(Work::Layout.spend(count - known.len(), 600) && Work::Layout.spend(count, 20)) {
            return None;
        }
        let mut ranked = |item| (Rank::of(&fields(item, &self.column), notation, doubts), item);
        let mut is_known = vec![false; count];
        known.iter().for_each(|&item| is_known[item] = true);
        let mut new = Vec::from_iter((0..count).filter(|&item| !is_known[item]).map(&mut ranked));
        let is_blank = count > 0 && new.len() == count && new.iter().all(|(rank, _)| matches!(rank, Rank::Empty));
        new.sort_unstable_by(|one, other| self.compare(one, other));
        let (mut order, mut rest) = (Vec::with_capacity(count), &known[..]);
        for own in new {
            let before;
            (before, rest) = rest.split_at(rest.partition_point(|&item| self.compare(&ranked(item), &own).is_lt()));
            order.extend(before.iter().copied().chain([own.1]));
        }
        order.extend(rest);
        doubts.is_blank = is_blank;
        Some(order)
    }

    pub(super) fn form() -> Form<Self> {
        let column = column_key(|own: &Self| own.column.clone(), |own, key| own.column = key);
        let way = Key::new(
            "descending",
            "Puts the greatest first.",
            Form::flag(),
            |own: &Self| own.descending,
            |own, way| own.descending = way,
        );
        Form::table(Self::default, Keys::new().with_key(column).with_key(way))
    }
}
