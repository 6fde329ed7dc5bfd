//! Decides what of the user's input a field takes, and where that leaves the caret.

use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::TextField;
use super::host::Field;
use super::segments::digit_value;
use crate::widgets::keyboard::Casing;
use crate::{Form, Key, Keys, Ui, Work};

/// Drops or changes characters as the user enters them in a [`TextField`], by whatever means.
///
/// ```
/// use rimlight::{Input, TextField, TextFilter, Ui};
///
/// let mut ui = Ui::new();
/// let plate = TextField::new().with_filters([TextFilter::UpperCase, TextFilter::allow("A-Z0-9 ")]);
/// let plate = ui.add(ui.root(), plate);
/// ui.set_focus(plate);
/// ui.input(Input::Text("b: mw 42!".into()));
/// assert_eq!(ui[plate].text(), "B MW 42");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextFilter {
    /// Keeps only digits. Those of other scripts become 0 to 9.
    Digits,
    /// Keeps only the letters of any script, with their marks.
    Letters,
    /// Makes capitals, as the node's language does.
    UpperCase,
    /// Makes small letters, as the node's language does.
    LowerCase,
    /// Keeps only these characters. A hyphen between two letters or digits stands for all from the one to the other.
    Allow(String),
}

impl TextFilter {
    const MOST: usize = 16;

    /// Keeps only [these characters](Self::Allow), such as `"0-9A-F"`.
    pub fn allow(characters: impl Into<String>) -> Self {
        Self::Allow(characters.into())
    }

    /// Line breaks always pass, since only a multiline field gets any.
    fn pass(&self, text: &str, is_turkic: bool) -> String {
        match self {
            Self::Digits => {
                let digit = |sign| if sign == '\n' { Some(sign) } else { char::from_digit(digit_value(sign)?, 10) };
                text.chars().filter_map(digit).collect()
            }
            // A mark that is typed by itself joins the letter that this puts before it.
            Self::Letters => {
                let (text, is_kept) = (format!("a{text}"), |sign: char| sign.is_alphabetic() || sign == '\n');
                text.graphemes(true).filter(|own| own.starts_with(is_kept)).flat_map(str::chars).skip(1).collect()
            }
            Self::UpperCase if is_turkic => text.replace('i', "İ").to_uppercase(),
            Self::UpperCase => text.to_uppercase(),
            Self::LowerCase if is_turkic => text.replace('I', "ı").replace('İ', "i").to_lowercase(),
            Self::LowerCase => text.to_lowercase(),
            Self::Allow(allowed) => {
                let ranges = ranges_of(allowed);
                let nearest = |sign| ranges[..ranges.partition_point(|own| own[0] <= sign)].last();
                text.chars().filter(|&sign| sign == '\n' || nearest(sign).is_some_and(|own| sign <= own[1])).collect()
            }
        }
    }

    /// A name or `{ allow }`, or a list of those.
    pub(super) fn form() -> Form<Vec<Self>> {
        let names = [
            ("digits", Self::Digits),
            ("letters", Self::Letters),
            ("upper-case", Self::UpperCase),
            ("lower-case", Self::LowerCase),
        ];
        let about = "The characters to keep, with ranges such as `0-9A-F`.";
        let allow = Key::new("allow", about, Form::text(), String::clone, |own, allowed| *own = allowed);
        let table =
            Form::table(String::new, Keys::new().with_key(allow.required())).map(Self::Allow, |own| match own {
                Self::Allow(allowed) => allowed.clone(),
                Self::Digits | Self::Letters | Self::UpperCase | Self::LowerCase => String::new(),
            });
        Form::choice("filter", &names).or(table).one_or_list(Self::MOST, "filters")
    }
}

/// The first and the last character of each range, in order. None ends before an earlier one does.
fn ranges_of(allowed: &str) -> Vec<[char; 2]> {
    let (signs, mut ranges) = (Vec::from_iter(allowed.chars()), Vec::new());
    let mut rest = &signs[..];
    while let Some(&first) = rest.first() {
        let (last, length) = match *rest {
            [_, '-', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() && first <= last => (last, 3),
            _ => (first, 1),
        };
        ranges.push([first, last]);
        rest = &rest[length..];
    }
    ranges.sort_unstable();
    for index in 1..ranges.len() {
        ranges[index][1] = ranges[index][1].max(ranges[index - 1][1]);
    }
    ranges
}

pub(super) type Function = Rc<dyn Fn(&str) -> Option<String>>;

#[derive(Clone, Default)]
pub(super) struct Filters {
    pub list: Vec<TextFilter>,
    pub function: Option<Function>,
    is_turkic: bool,
}

impl Filters {
    /// What the list leaves of text that comes in.
    pub fn pass(&self, text: String) -> String {
        Work::Text.spend(text.len() * self.list.len(), 20);
        self.list.iter().fold(text, |text, filter| filter.pass(&text, self.is_turkic))
    }
}

/// Where the caret goes in a text that was made of `head` and `tail`, between which it stood. It stays by whichever is
/// still there, and if neither is, after as many letters and digits as before.
pub(super) fn caret_in(text: &str, head: &str, tail: &str, prefers_head: bool) -> usize {
    let by_head = text.starts_with(head).then_some(head.len());
    let by_tail = text.strip_suffix(tail).map(str::len);
    let by_count = || {
        let ends = text.match_indices(char::is_alphanumeric).map(|(at, sign)| at + sign.len());
        ends.take(head.matches(char::is_alphanumeric).count()).last().unwrap_or(0)
    };
    if prefers_head { by_head.or(by_tail) } else { by_tail.or(by_head) }.unwrap_or_else(by_count)
}

impl TextField {
    /// What it does to the characters that the user enters.
    pub fn filters(&self) -> &[TextFilter] {
        &self.editor.filters.list
    }

    /// Replaces its filters by one.
    pub fn set_filter(&mut self, filter: TextFilter) {
        self.set_filters([filter]);
    }

    /// Has all that the user enters go through these in turn. Text that the program sets does not. If they differ from
    /// those before, there is then nothing to undo.
    pub fn set_filters(&mut self, filters: impl IntoIterator<Item = TextFilter>) {
        let filters = crate::limits::cut_list(filters, TextFilter::MOST, "filters");
        if filters != self.filters() {
            self.editor.filters.list = filters;
            self.clear_history();
        }
    }

    /// Has `filter` see the whole text as each of the user's edits would leave it, after the [filters](Self::set_filters).
    /// It gives the text to hold, or `None` to refuse the edit. The caret stays by the characters that it stood between.
    ///
    /// ```
    /// use rimlight::{Input, TextField, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let name = ui.add(ui.root(), TextField::new().with_filter_fn(|text| Some(text.replace(' ', "_"))));
    /// ui.set_focus(name);
    /// ui.input(Input::Text("pump 2".into()));
    /// assert_eq!(ui[name].text(), "pump_2");
    /// ```
    pub fn set_filter_fn(&mut self, filter: impl Fn(&str) -> Option<String> + 'static) {
        self.editor.filters.function = Some(Rc::new(filter));
        self.clear_history();
    }

    /// Takes away [the function](Self::set_filter_fn) that filters its text.
    pub fn clear_filter_fn(&mut self) {
        self.editor.filters.function = None;
    }

    /// The text and the selection as they would be after typing, if a filter has a say in that.
    pub(in crate::widgets) fn filtered_typing(&self, typed: &str) -> Option<(String, Range<usize>)> {
        (!self.filters().is_empty() || self.editor.filters.function.is_some()).then(|| {
            let mut editor = self.editor.clone();
            editor.replace(self.selection(), typed, None);
            (editor.text().to_owned(), editor.selection().range())
        })
    }

    pub(super) fn follow_casing(ui: &mut Ui, field: Field) {
        let is_turkic = !ui[field].filters().is_empty() && Casing::of(ui, field.into(), None) == Casing::Turkic;
        if ui[field].editor.filters.is_turkic != is_turkic {
            ui[field].editor.filters.is_turkic = is_turkic;
        }
    }
}
