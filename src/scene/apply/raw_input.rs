//! The step `input`: one report of a device, where the other steps stand for a whole gesture.

use super::Batch;
use super::pointing::{BUTTONS, pixels};
use super::verbs::alone;
use crate::property::{Data, Read, Syntax};
use crate::{Form, Input, KeyEvent, KeyInfo, KeyState, Modifiers, PixelPoint, Pointer, Wheel, limits};

pub const INPUT: &str = "input";
pub const SCREEN_KEY: &str = "screen-key";

/// The reports that are one word. No device gives the last.
pub const WORDS: &[(&str, Option<Input>)] = &[
    ("leave", Some(Input::Leave)),
    ("focus-lost", Some(Input::FocusLost)),
    ("close", Some(Input::CloseRequested)),
    (SCREEN_KEY, None),
];

pub const KEY_STATES: [(&str, KeyState); 3] =
    [("key-down", KeyState::Pressed), ("key-repeat", KeyState::Repeated), ("key-up", KeyState::Released)];

pub(super) fn syntax() -> Syntax {
    let (key, index) = (KeyInfo::new, || Form::index().syntax);
    let modifiers = || Syntax::choice(Modifiers::NAMED).list(0, Modifiers::NAMED.len());
    let keys = KEY_STATES.map(|(name, _)| {
        vec![
            key(name, "The W3C name of the key.", Syntax::Text).needed(),
            key("held", "The modifiers that are held.", modifiers()),
            key("text", "What the key types, if not its name.", Syntax::Text),
        ]
    });
    let others = [
        vec![key("modifiers", "Those that are now held.", modifiers()).needed()],
        vec![key("text", "Text that comes with no key.", Syntax::Text).needed()],
        vec![
            key("compose", "What an input method is composing.", Syntax::Text).needed(),
            key("cursor", "The bytes of it that are selected, as [start, end].", index().list(2, 2)),
        ],
        vec![
            key("cancel", "The button, or the finger, whose press ends.", Syntax::choice(BUTTONS).or(index())).needed(),
        ],
        vec![
            key("notches", "How far the wheel turns, as [x, y].", pixels()).needed(),
            key("at", "Where the mouse is, as [x, y] in screen pixels.", pixels()).needed(),
        ],
    ];
    Syntax::Either(
        [Syntax::choice(WORDS)].into_iter().chain(keys.into_iter().chain(others).map(Syntax::Table)).collect(),
    )
}

pub(super) fn plan<'a>(batch: &mut Batch<'a>, step: &'a Data, _: &'a Data) -> Read<()> {
    let read = |report: &Data| {
        if report.as_str().is_some() { report.choice("report", WORDS) } else { table(report).map(Some) }
    };
    match alone(step, INPUT, read)? {
        Some(input) => batch.act(batch.root(), |ui, _| _ = ui.input(input)),
        None => batch.act(batch.root(), |ui, _| ui.press_unseen_key()),
    }
    Ok(())
}

fn table(report: &Data) -> Read<Input> {
    let has = |key| report.get(key).is_some();
    let text = |value: &Data| value.string().map(str::to_owned);
    let index = |value: &Data| value.whole(0..=i32::MAX).map(|index| index as usize);
    let pair = |value: &Data| value.pair("[x, y]", |part| part.number(limits::COORDINATE.range()));
    Ok(if let Some((verb, state)) = KEY_STATES.into_iter().find(|own| has(own.0)) {
        let [name, held, typed] = report.fields([verb, "held", "text"])?;
        let key = KeyEvent::new(name.string()?, state).with_modifiers(held.or(Modifiers::NONE, modifiers)?);
        Input::Key(if typed.is_null() { key } else { key.with_text(typed.string()?) })
    } else if has("modifiers") {
        Input::Modifiers(alone(report, "modifiers", modifiers)?)
    } else if has("text") {
        Input::Text(alone(report, "text", text)?)
    } else if has("compose") {
        let [composed, cursor] = report.fields(["compose", "cursor"])?;
        Input::Compose(
            text(composed)?,
            cursor.optional(|own| own.pair("[start, end]", index))?.map(|[start, end]| start..end),
        )
    } else if has("cancel") {
        Input::Cancel(alone(report, "cancel", |pointer| match pointer.as_str() {
            Some(_) => pointer.choice("button", BUTTONS),
            None => index(pointer).map(|finger| Pointer::Touch(finger as u64)),
        })?)
    } else if has("notches") {
        let ([across, down], [x, y]) = (pair(report.fields(["notches", "at"])?[0])?, pair(report.required("at")?)?);
        Input::Wheel(PixelPoint::new(x, y), Wheel::Notches(across, down))
    } else {
        let keys = "`key-down`, `key-repeat`, `key-up`, `modifiers`, `text`, `compose`, `cancel` or `notches`";
        return Err(report.expected(&format!("a word such as `leave`, or a table with {keys}")));
    })
}

fn modifiers(names: &Data) -> Read<Modifiers> {
    let mut names = names.at_most(Modifiers::NAMED.len(), "modifiers")?.list("a list of modifiers")?.iter();
    names.try_fold(Modifiers::NONE, |all, name| Ok(all | name.choice("modifier", Modifiers::NAMED)?))
}
