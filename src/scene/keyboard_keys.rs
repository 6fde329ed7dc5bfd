//! The keys of an on-screen keyboard.

use super::control_keys::{flag, key};
use super::keys::Key;
use super::kinds::with;
use super::value::{Data, Read, Value};
use crate::{Keyboard, KeyboardLayout};

type BuiltIn = fn() -> KeyboardLayout;

pub(super) const KEYBOARD: &[Key] = &[
    key!("docked", Keyboard::set_docked, flag),
    key!("layout", Keyboard::set_layout, |value| layout(value, KeyboardLayout::letters)),
    key!("number-layout", Keyboard::set_number_layout, |value| layout(value, KeyboardLayout::numbers)),
    key!("pin-layout", Keyboard::set_pin_layout, |value| layout(value, KeyboardLayout::pin)),
];

fn layout(value: &Value, default: BuiltIn) -> Read<KeyboardLayout> {
    let built_in: [(&str, BuiltIn); 3] =
        [("letters", KeyboardLayout::letters), ("numbers", KeyboardLayout::numbers), ("pin", KeyboardLayout::pin)];
    let pages = match &value.data {
        Data::Null => return Ok(default()),
        Data::String(_) => return Ok(value.choice("layout", &built_in)?()),
        Data::List(pages) if pages.first().is_some_and(|first| matches!(first.data, Data::Table(_))) => {
            pages.iter().map(page).collect::<Read<_>>()?
        }
        Data::List(rows) => vec![(value, KeyboardLayout::FIRST_PAGE, &rows[..])],
        _ => return Err(value.expected("the name of a layout, a list of rows or a list of pages")),
    };
    let texts = pages.iter().map(|&(_, name, rows)| Ok((name, rows.iter().map(Value::string).collect::<Read<_>>()?)));
    KeyboardLayout::parse(&texts.collect::<Read<Vec<_>>>()?).map_err(|flaw| {
        let place = pages.get(flaw.page).map(|&(page, _, rows)| flaw.row.map_or(page, |row| &rows[row]));
        place.unwrap_or(value).fault(flaw.message)
    })
}

/// A page, with its name and its rows.
fn page(value: &Value) -> Read<(&Value, &str, &[Value])> {
    let [name, rows] = value.fields(["name", "rows"])?;
    Ok((value, value.required("name", name)?.string()?, value.required("rows", rows)?.list("a list of rows")?))
}
