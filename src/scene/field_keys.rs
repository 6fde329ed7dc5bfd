//! The keys of a text field.

use super::control_keys::{flag, index, key};
use super::keys::Key;
use super::kinds::with;
use super::value::{Read, Value};
use crate::{Align, InputMode, TextField};

fn string(value: &Value) -> Read<String> {
    value.or("", Value::string).map(str::to_owned)
}

pub(super) const TEXT_FIELD: &[Key] = &[
    key!("text", TextField::set_text, string),
    key!("placeholder", TextField::set_placeholder, string),
    key!("password", TextField::set_password, flag),
    key!("max-length", TextField::set_max_length, index),
    key!("invalid", TextField::set_invalid, flag),
    key!("multiline", TextField::set_multiline, flag),
    key!("lines", TextField::set_lines, |value| {
        value.or(TextField::DEFAULT_LINES, |value| value.integer(1, i32::MAX).map(i32::unsigned_abs))
    }),
    key!("read-only", TextField::set_read_only, flag),
    key!("input-mode", TextField::set_input_mode, |value| {
        use InputMode::{None, Number, Pin, Text};
        let choices = [("text", Text), ("number", Number), ("pin", Pin), ("none", None)];
        value.or(Text, |value| value.choice("input mode", &choices))
    }),
    key!("align", TextField::set_align, |value| {
        use Align::{Center, End, Left, Right, Start};
        let choices = [("start", Start), ("center", Center), ("end", End), ("left", Left), ("right", Right)];
        value.or(Start, |value| value.choice("alignment", &choices))
    }),
];
