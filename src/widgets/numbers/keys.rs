//! Declares a number field's keys, signals and parts.

use super::NumberField;
use super::decimal::{LIMIT, MOST_DECIMALS};
use crate::widgets::text_field::ALIGNS;
use crate::{EditMenu, Form, Key, Kind, TextField};

fn number() -> Form<Option<f64>> {
    Form::real(-LIMIT..=LIMIT).expecting("a number of up to 15 digits").optional()
}

impl NumberField {
    pub(super) fn declare() -> Kind<Self> {
        let flag = |name, about, get: fn(&Self) -> bool, set: fn(&mut Self, bool)| {
            Key::new(name, about, Form::flag(), get, set)
        };
        let text = |name, about, get: fn(&Self) -> &str, set: fn(&mut Self, String)| {
            Key::new(name, about, Form::text(), move |own: &Self| get(own).to_owned(), set)
        };
        Kind::new("number-field", "A number that the user types or steps.", Self::new)
            .with_key(
                Key::new("value", "The number. Without one, a field is empty.", number(), Self::value, Self::set_value)
                    .editable(),
            )
            .with_key(Key::new("min", "The least number that the user can enter.", number(), Self::min, Self::set_min))
            .with_key(
                Key::new("max", "The greatest number that the user can enter.", number(), Self::max, Self::set_max)
                    .not_below("min"),
            )
            .with_key(Key::new(
                "step",
                "What a button or an arrow key adds or takes away.",
                Form::real(0.0..=LIMIT).expecting("a number from 0"),
                Self::step,
                Self::set_step,
            ))
            .with_key(Key::new(
                "decimals",
                "How many decimals it shows, and rounds what is typed to. Unset, as many as the number or the step has.",
                Form::whole(0..=MOST_DECIMALS.into()).map(|count| count as u8, |&count| count.into()).optional(),
                Self::decimals,
                Self::set_decimals,
            ))
            .with_key(text("unit", "What it shows after the number.", Self::unit, Self::set_unit))
            .with_key(flag("grouping", "Shows the thousands apart.", Self::grouping, Self::set_grouping))
            .with_key(flag("buttons", "Gives it a button at each side to step by.", Self::buttons, Self::set_buttons))
            .with_key(text("placeholder", "A hint that shows while a field is empty.", Self::placeholder, Self::set_placeholder))
            .with_key(flag("invalid", "Marks it as wrong. It can still be edited.", Self::invalid, Self::set_invalid))
            .with_key(flag("read-only", "Lets the user only select and copy.", Self::read_only, Self::set_read_only))
            .with_key(Key::new(
                "align",
                "Where the number and its unit lie across the box.",
                Form::choice("alignment", ALIGNS),
                Self::align,
                Self::set_align,
            ))
            .with_key(Key::new(
                "edit-menu",
                "The captions of its menu of Cut, Copy, Paste and Select all, or `none` for no menu.",
                EditMenu::form(),
                |own: &Self| own.edit_menu().cloned(),
                Self::set_edit_menu,
            ))
            .with_signal(Self::CHANGED, "The user gave it a new number, by Enter, by leaving or by a step; the value is that.")
            .with_signal(Self::REFUSED, "The user entered what is not a number in its range; the value is that text.")
            .with_part(Self::BUTTON)
            .with_part(Self::DECREASE)
            .with_part(Self::INCREASE)
            .with_part(Self::UNIT)
            .with_part(Self::MESSAGE)
            .with_part(TextField::PLACEHOLDER)
            .with_part(TextField::CARET)
            .with_part(TextField::SELECTION)
            .with_part(TextField::HANDLE)
            .with_part(TextField::MENU)
            .with_part(TextField::ITEM)
    }
}
