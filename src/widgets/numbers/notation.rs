//! Writes a number as a language does, and reads what the user has typed.

use super::decimal::Decimal;
use crate::widgets::text_field::digit_value;
use crate::{NodeId, Ui};

#[derive(Clone, Debug)]
pub(in crate::widgets) struct Notation {
    pub language: String,
    pub digits: [char; 10],
    pub decimal: char,
    pub group: Option<char>,
    /// How many digits lie between two group signs: three, or two in India.
    inner_group: usize,
}

/// What a text stands for.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub number: Decimal,
    /// What it would be if its only group sign were meant as a decimal sign.
    pub rival: Option<Decimal>,
}

pub(in crate::widgets) fn is_direction_mark(sign: char) -> bool {
    matches!(sign, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}')
}

#[cfg(feature = "translations")]
fn written(language: &str, number: f64, decimals: u8) -> String {
    // A field runs from left to right, and its caret must not stop at what cannot be seen.
    crate::Locale::new(language).number(number, Some(decimals)).replace(is_direction_mark, "")
}

#[cfg(not(feature = "translations"))]
fn written(_language: &str, number: f64, decimals: u8) -> String {
    format!("{number:.0$}", usize::from(decimals))
}

impl Default for Notation {
    fn default() -> Self {
        Self::of("")
    }
}

impl Notation {
    /// The language in which a node's numbers are written.
    pub fn language_of(ui: &Ui, node: impl Into<NodeId>) -> &str {
        let language = ui.language_of(node);
        #[cfg(feature = "translations")]
        let language = language.or_else(|| ui.translations()?.fallback_language());
        language.unwrap_or_default()
    }

    /// Learns the signs from how the language writes a number that has them all.
    pub fn of(language: &str) -> Self {
        let sample = Vec::from_iter(written(language, 1_234_567_890.1, 1).chars());
        let (whole, decimal) = (&sample[..sample.len() - 2], sample[sample.len() - 2]);
        // Its last three digits are always a group.
        let group = (whole.len() > 10).then(|| whole[whole.len() - 4]);
        let mut digits = whole.iter().copied().filter(|&sign| Some(sign) != group).cycle().skip(9);
        Self {
            language: language.to_owned(),
            digits: std::array::from_fn(|_| digits.next().unwrap_or('0')),
            decimal,
            group,
            inner_group: whole.rsplit(|&sign| Some(sign) == group).nth(1).map_or(3, <[char]>::len),
        }
    }

    pub fn reads_like(&self, other: &Self) -> bool {
        let signs = |own: &Self| (own.digits, own.decimal, own.group, own.inner_group);
        signs(self) == signs(other)
    }

    pub(super) fn write(&self, number: Decimal, decimals: u8, is_grouped: bool) -> String {
        let text = written(&self.language, number.round(decimals).to_f64(), decimals);
        if is_grouped { text } else { text.replace(self.group.as_slice(), "") }
    }

    /// Reads digits of any script with a sign, a decimal sign, and group signs where they belong.
    ///
    /// A point or a comma that the language would not put there is a decimal sign too, if no thousands can be meant and the
    /// field has `decimals` enough for what follows it.
    pub(super) fn read(&self, text: &str, decimals: u8) -> Option<Reading> {
        let text = String::from_iter(text.chars().filter(|&sign| !is_direction_mark(sign)).map(|own| self.plain(own)));
        let (is_negative, text) = match text.trim().strip_prefix('-') {
            Some(rest) => (true, rest.trim_start()),
            None => (false, text.trim().strip_prefix('+').unwrap_or(text.trim())),
        };
        let number = |whole: &str, fraction: &str| {
            let is_sound = whole.len() + fraction.len() > 0
                && whole.bytes().chain(fraction.bytes()).all(|own| own.is_ascii_digit());
            is_sound.then(|| Decimal::from_digits(whole, fraction) * if is_negative { -1 } else { 1 })
        };
        // Where the decimal sign is neither, a point can only stand for it.
        let is_decimal = |sign| sign == self.decimal || sign == '.' && self.decimal != ',';
        let (whole, fraction) = text.split_once(is_decimal).unwrap_or((text, ""));
        let groups =
            Vec::from_iter(whole.split(|sign| sign == ' ' || Some(sign) == self.group.map(|own| self.plain(own))));
        let foreign = text.split_once(['.', ',']).filter(|_| whole == text);
        let rival = foreign.and_then(|(whole, fraction)| number(whole, fraction));
        match number(&groups.concat(), fraction).filter(|_| self.is_well_grouped(&groups)) {
            Some(number) => Some(Reading { number, rival }),
            None => {
                let (whole, fraction) = foreign?;
                let is_clear = fraction.len() < 3 || whole.trim_start_matches('0').is_empty();
                Some(Reading { number: rival.filter(|_| is_clear && fraction.len() <= decimals.into())?, rival: None })
            }
        }
    }

    /// The number that a text stands for, with any number of decimals, and whether it has a [rival](Reading::rival).
    pub fn value(&self, text: &str) -> Option<(f64, bool)> {
        self.read(text, u8::MAX).map(|reading| (reading.number.to_f64(), reading.rival.is_some()))
    }

    /// The ASCII character that stands for the same.
    pub fn plain(&self, sign: char) -> char {
        if sign.is_ascii_graphic() {
            return sign;
        }
        let own = (0..).zip(self.digits).find_map(|(value, digit)| (digit == sign).then_some(value));
        own.or_else(|| digit_value(sign)).and_then(|value| char::from_digit(value, 10)).unwrap_or(match sign {
            '−' | '－' => '-',
            '＋' => '+',
            '．' | '。' => '.',
            '，' | '、' => ',',
            '’' => '\'',
            _ if sign.is_whitespace() => ' ',
            _ => sign,
        })
    }

    fn is_well_grouped(&self, groups: &[&str]) -> bool {
        let [first, inner @ .., last] = groups else { return true };
        let are_of = |size| (1..=size).contains(&first.len()) && inner.iter().all(|own| own.len() == size);
        !first.starts_with('0') && last.len() == 3 && (are_of(3) || are_of(self.inner_group))
    }
}
