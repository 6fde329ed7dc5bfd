//! Gives a number field the keys of its own digits and signs.

use super::{Keyboard, KeyboardLayout};
use crate::widgets::NumberField;
use crate::{Handle, Ui};

/// What a number is typed with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::widgets) struct NumberSigns {
    pub digits: [char; 10],
    pub decimal: Option<char>,
    pub minus: Option<char>,
}

impl NumberSigns {
    fn layout(self) -> Option<KeyboardLayout> {
        let [minus, decimal] = [self.minus, self.decimal].map(|sign| sign.map_or("{gap}".to_owned(), String::from));
        let row = |first: usize, last: &str| {
            format!("{} {} {} {last}", self.digits[first], self.digits[first + 1], self.digits[first + 2])
        };
        let last = format!("{minus} {} {decimal} {{enter}}", self.digits[0]);
        KeyboardLayout::new([row(1, "{backspace}"), row(4, "{left}"), row(7, "{right}"), last]).ok()
    }
}

impl Keyboard {
    pub(super) fn follow_number_field(ui: &mut Ui, own: Handle<Self>) {
        let field = ui[own].serves.and_then(|(node, _)| ui.downcast::<NumberField>(node));
        let signs = field.filter(|_| ui[own].number_layout == KeyboardLayout::number()).map(|field| ui[field].signs());
        if ui[own].number_pad.as_ref().map(|&(signs, _)| signs) != signs {
            ui[own].change(|own| own.number_pad = signs.and_then(|signs| Some((signs, signs.layout()?))));
        }
    }
}
