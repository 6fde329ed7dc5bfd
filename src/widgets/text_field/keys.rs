//! Declares a field's keys, signals and parts.

use super::{EditMenu, TextField, TextFilter};
use crate::{Align, Form, InputMode, Key, Kind};

impl TextField {
    pub(in crate::widgets) fn declare() -> Kind<Self> {
        Kind::new("text-field", "Text that the user edits, on one line or several.", Self::new)
            .with_key(
                Key::new(
                    "text",
                    "What a field holds.",
                    Form::text(),
                    |own: &Self| own.text().to_owned(),
                    Self::set_text,
                )
                .editable()
                .secret_if(Self::password),
            )
            .with_key(Key::new(
                "placeholder",
                "A hint that shows while a field is empty.",
                Form::text(),
                |own: &Self| own.placeholder().to_owned(),
                Self::set_placeholder,
            ))
            .with_key(Key::new(
                "password",
                "Shows bullets, and keeps the text from the clipboard, screen readers, reports and `get`.",
                Form::flag(),
                Self::password,
                Self::set_password,
            ))
            .with_key(Key::new(
                "max-length",
                "The most graphemes that the user can make it hold.",
                Form::index().optional(),
                Self::max_length,
                Self::set_max_length,
            ))
            .with_key(Key::new(
                "filter",
                "Drops or changes the characters that the user enters. Those of a list apply in turn.",
                TextFilter::form(),
                |own: &Self| own.filters().to_vec(),
                Self::set_filters,
            ))
            .with_key(Key::new(
                "invalid",
                "Marks it as wrong. It can still be edited and submitted.",
                Form::flag(),
                Self::invalid,
                Self::set_invalid,
            ))
            .with_key(Key::new(
                "multiline",
                "Lets the text wrap, and have line breaks.",
                Form::flag(),
                Self::multiline,
                Self::set_multiline,
            ))
            .with_key(Key::new(
                "lines",
                "The `auto` height of a multiline field, in lines.",
                Form::count(),
                Self::lines,
                Self::set_lines,
            ))
            .with_key(Key::new(
                "read-only",
                "Lets the user only select and copy.",
                Form::flag(),
                Self::read_only,
                Self::set_read_only,
            ))
            .with_key(Key::new(
                "input-mode",
                "What a docked keyboard shows for it. A `number` or a `pin` always runs from left to right.",
                Form::choice("input mode", INPUT_MODES),
                Self::input_mode,
                Self::set_input_mode,
            ))
            .with_key(Key::new(
                "align",
                "Where each line of text lies across the box.",
                Form::choice("alignment", ALIGNS),
                Self::align,
                Self::set_align,
            ))
            .with_key(Key::new(
                "edit-menu",
                "The captions of its menu of Cut, Copy, Paste and Select all, or `none` for no menu.",
                EditMenu::form(),
                |own: &Self| own.edit_menu.clone(),
                |own, menu| own.edit_menu = menu,
            ))
            .with_signal(Self::CHANGED, "The user changed the text; the value is the new one.")
            .with_signal(Self::SUBMITTED, "The user pressed Enter; the value is the text.")
            .with_part(Self::PLACEHOLDER)
            .with_part(Self::CARET)
            .with_part(Self::SELECTION)
            .with_part(Self::SCROLL_BAR)
            .with_part(Self::HANDLE)
            .with_part(Self::MENU)
            .with_part(Self::ITEM)
    }
}

const INPUT_MODES: &[(&str, InputMode)] =
    &[("text", InputMode::Text), ("number", InputMode::Number), ("pin", InputMode::Pin), ("none", InputMode::None)];

pub(in crate::widgets) const ALIGNS: &[(&str, Align)] = &[
    ("start", Align::Start),
    ("center", Align::Center),
    ("end", Align::End),
    ("left", Align::Left),
    ("right", Align::Right),
];
