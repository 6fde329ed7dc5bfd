//! Reads the number that a cell's text starts with, as the table's language writes it.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::widgets::numbers::Notation;

/// How sure it is what the points and the commas in a text mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signs {
    Clear,
    /// Its one sign sets thousands apart in this language, and would be a decimal sign in others: `1,250` in English.
    Grouped,
    /// The language's sign for thousands can only be a decimal sign here: `2,5` in English.
    Foreign,
    /// Only another language would make a number of it: `1.250,50` in English.
    Unreadable,
}

pub(super) struct Amount<'a> {
    pub number: f64,
    pub currency: &'a str,
    /// What follows it, such as a unit.
    pub rest: &'a str,
}

/// Splits off a currency as `money` writes one before an amount: a symbol after up to three capitals, or three capitals and a no-break space.
fn split_currency(text: &str) -> (&str, &str) {
    let capitals = text.bytes().take(3).take_while(u8::is_ascii_uppercase).count();
    let ends_it = |&sign: &char| {
        sign == '$'
            || capitals == 3 && sign == '\u{a0}'
            || !sign.is_ascii() && sign.general_category() == GeneralCategory::CurrencySymbol
    };
    text.split_at(text[capitals..].chars().next().filter(ends_it).map_or(0, |sign| capitals + sign.len_utf8()))
}

/// Splits off the digits at the start, with the signs among them.
fn split_figures<'a>(text: &'a str, notation: &Notation) -> (&'a str, &'a str) {
    let (group, is_digit) =
        (notation.group.map(|own| notation.plain(own)), |own: &char| notation.plain(*own).is_ascii_digit());
    let belongs = |&(at, sign): &(usize, char)| match notation.plain(sign) {
        ' ' => group == Some(' ') && text[at..].chars().skip(1).take(4).take_while(is_digit).count() == 3,
        own => own.is_ascii_digit() || "+-.,".contains(own) || own == notation.decimal || Some(own) == group,
    };
    let end = text.char_indices().find(|own| !belongs(own)).map_or(text.len(), |(at, _)| at);
    text.split_at(text[..end].trim_end_matches(['.', ',', '\'']).len())
}

fn plain_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn value(figures: &str, notation: &Notation) -> (Option<f64>, Signs) {
    let (plain, group) =
        (plain_number(figures), notation.group.filter(|&own| ".,".contains(own) && figures.contains(own)));
    if figures.is_empty() || plain.is_some() && group.is_none() {
        return (plain, Signs::Clear);
    }
    let signs = figures.matches(['.', ',']).count();
    let is_foreign = group.is_some() && signs == 1 && !figures.contains(notation.decimal);
    match notation.value(figures).or(plain.zip(Some(false))) {
        Some((number, true)) => (Some(number), Signs::Grouped),
        Some((number, false)) => (Some(number), if is_foreign { Signs::Foreign } else { Signs::Clear }),
        // With several signs of one sort it is a version, a date or a list.
        None if figures.contains(',') && (signs == 1 || figures.contains('.')) => (None, Signs::Unreadable),
        None => (None, Signs::Clear),
    }
}

impl<'a> Amount<'a> {
    /// `text` is trimmed, and has no marks of direction.
    pub fn read(text: &'a str, notation: &Notation) -> (Option<Self>, Signs) {
        if let Some(number) = plain_number(text).filter(|_| text.contains(['e', 'E'])) {
            return (Some(Self { number, currency: "", rest: "" }), Signs::Clear);
        }
        let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
        let (currency, after) = split_currency(unsigned);
        let (after, is_negated) =
            if currency.is_empty() { (text, false) } else { (after.trim_start(), unsigned != text) };
        let (figures, rest) = split_figures(after, notation);
        let (number, signs) = value(figures, notation);
        (number.map(|number| Self { number: if is_negated { -number } else { number }, currency, rest }), signs)
    }
}
