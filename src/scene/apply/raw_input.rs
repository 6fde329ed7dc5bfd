//! The step `input`: one report of a device, where the other steps stand for a whole gesture.

use super::Batch;
use super::verbs::{beside, finger_or_button, pixels, pointing_keys};
use crate::property::{Data, Read, Syntax};
use crate::{Form, Input, KeyEvent, KeyInfo, KeyState, Modifiers, PixelPoint, Wheel, limits};

pub const INPUT: &str = "input";

#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    Key(KeyState),
    Modifiers,
    Text,
    Compose,
    Cancel,
    Notches,
    Leave,
    FocusLost,
    Close,
    ScreenKey,
}

pub const REPORTS: &[(&str, Report)] = &[
    ("key-down", Report::Key(KeyState::Pressed)),
    ("key-repeat", Report::Key(KeyState::Repeated)),
    ("key-up", Report::Key(KeyState::Released)),
    ("modifiers", Report::Modifiers),
    ("text", Report::Text),
    ("compose", Report::Compose),
    ("cancel", Report::Cancel),
    ("notches", Report::Notches),
    ("leave", Report::Leave),
    ("focus-lost", Report::FocusLost),
    ("close", Report::Close),
    ("screen-key", Report::ScreenKey),
];

pub const MODIFIERS: &[(&str, Modifiers)] =
    &[("shift", Modifiers::SHIFT), ("control", Modifiers::CONTROL), ("alt", Modifiers::ALT), ("meta", Modifiers::META)];

pub(super) fn syntax() -> Syntax {
    let held = Syntax::choice(MODIFIERS).list(0, MODIFIERS.len());
    let keys = [
        KeyInfo::new("name", "The W3C name of the key.", Syntax::Text),
        KeyInfo::new("held", "The modifiers that are held, for a key and for `modifiers`.", held),
        KeyInfo::new("text", "What arrives or is composed, or what a key types if not its name.", Syntax::Text),
        KeyInfo::new("cursor", "The bytes of a composition that are selected.", Form::index().syntax.list(2, 2)),
        KeyInfo::new("at", "Where the mouse is for `notches`, as [x, y] in screen pixels.", pixels()),
        KeyInfo::new("by", "How many notches the wheel turns, as [x, y].", pixels()),
    ];
    Syntax::Gathered(keys.into_iter().chain(pointing_keys()).collect())
}

pub(super) fn plan<'a>(batch: &mut Batch<'a>, step: &'a Data, report: &'a Data) -> Read<()> {
    match read(step, report)? {
        Some(input) => batch.act(batch.root(), |ui, _| _ = ui.input(input)),
        None => batch.act(batch.root(), |ui, _| ui.press_unseen_key()),
    }
    Ok(())
}

/// `None` is for `screen-key`, which no device reports.
fn read(step: &Data, report: &Data) -> Read<Option<Input>> {
    let text = |key| step.required(key)?.string().map(str::to_owned).map_err(|fault| fault.in_key(key));
    let pair = |key| {
        let number = |part: &Data| part.number(limits::COORDINATE.range());
        step.required(key)?.pair("[x, y]", number).map_err(|fault| fault.in_key(key))
    };
    Ok(Some(match report.choice(INPUT, REPORTS)? {
        Report::Key(state) => {
            let [_, held, typed] = beside(step, INPUT, ["name", "held", "text"])?;
            let key = KeyEvent::new(text("name")?, state).with_modifiers(modifiers(held)?);
            Input::Key(if typed.is_null() { key } else { key.with_text(text("text")?) })
        }
        Report::Modifiers => Input::Modifiers(modifiers(beside(step, INPUT, ["held"])?[0])?),
        Report::Text => beside(step, INPUT, ["text"]).and_then(|_| text("text")).map(Input::Text)?,
        Report::Compose => {
            let ([_, cursor], text) = (beside(step, INPUT, ["text", "cursor"])?, text("text")?);
            let byte = |byte: &Data| byte.whole(0..=i32::MAX).map(|byte| byte as usize);
            let cursor =
                cursor.optional(|own| own.pair("[start, end]", byte)).map_err(|fault| fault.in_key("cursor"))?;
            Input::Compose(text, cursor.map(|[start, end]| start..end))
        }
        Report::Cancel => Input::Cancel(finger_or_button(step, INPUT)?),
        Report::Notches => {
            beside(step, INPUT, ["at", "by"])?;
            let ([x, y], [across, down]) = (pair("at")?, pair("by")?);
            Input::Wheel(PixelPoint::new(x, y), Wheel::Notches(across, down))
        }
        Report::Leave => beside(step, INPUT, []).map(|[]| Input::Leave)?,
        Report::FocusLost => beside(step, INPUT, []).map(|[]| Input::FocusLost)?,
        Report::Close => beside(step, INPUT, []).map(|[]| Input::CloseRequested)?,
        Report::ScreenKey => return beside(step, INPUT, []).map(|[]| None),
    }))
}

fn modifiers(names: &Data) -> Read<Modifiers> {
    let read = |names: &Data| {
        let mut names = names.at_most(MODIFIERS.len(), "modifiers")?.list("a list of modifiers")?.iter();
        names.try_fold(Modifiers::NONE, |all, name| Ok(all | name.choice("modifier", MODIFIERS)?))
    };
    names.or(Modifiers::NONE, read).map_err(|fault| fault.in_key("held"))
}
