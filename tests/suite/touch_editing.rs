//! Editing with a finger: handles, the context menu and accents.

mod accents;
mod handles;
mod menu;

use std::ops::Range;

use proptest::prelude::*;
use rimlight::testing::{Harness, Locator, role};
use rimlight::{Caret, Handle, Input, PixelPoint, Pointer, Role, TextField};

use crate::common::{millis, scene, seeded};

const FINGER: Pointer = Pointer::Touch(0);
const DOCKED: &str = r#"{ kind = "keyboard", id = "keys", docked = true }"#;

/// A scene of these children, of which one is the field `it`.
fn page(children: &str) -> (Harness, Handle<TextField>) {
    let app = scene(&format!("children = [{children}]"), 480, 400);
    let it = app.find("it").unwrap();
    (app, it)
}

fn placed(keys: &str) -> String {
    format!(r#"{{ id = "it", kind = "text-field", position = [60, 80], {keys} }}"#)
}

fn field(keys: &str) -> (Harness, Handle<TextField>) {
    page(&placed(keys))
}

/// Where a caret in the shown text is on screen.
fn spot(app: &mut Harness, it: Handle<TextField>, index: usize) -> PixelPoint {
    let middle = app.text_layout(it).unwrap().caret_rect(Caret::before(index)).center();
    app.node_to_screen(it, middle)
}

fn down(app: &mut Harness, at: impl Into<Locator>) {
    app.point(at, |at| Input::Press(FINGER, at));
}

fn slide(app: &mut Harness, to: impl Into<Locator>) {
    app.point(to, |at| Input::Move(FINGER, at));
}

fn up(app: &mut Harness, at: impl Into<Locator>) {
    app.point(at, |at| Input::Release(FINGER, at));
}

fn long_press(app: &mut Harness, it: Handle<TextField>, index: usize) {
    let at = spot(app, it, index);
    down(app, at);
    app.wait(millis(600));
    up(app, at);
}

fn selected(app: &Harness, it: Handle<TextField>) -> &str {
    let Range { start, end } = app[it].selection();
    &app[it].text()[start..end]
}

/// The captions of the menu items that show, with those that are disabled in brackets.
fn items(app: &mut Harness) -> Vec<String> {
    let caption = |app: &Harness, item| match app.view(item).is_enabled() {
        true => app.semantics(item).name,
        false => format!("({})", app.semantics(item).name),
    };
    app.locate_all(role(Role::MenuItem)).into_iter().map(|item| caption(app, item)).collect()
}

#[rustfmt::skip]
const INTERRUPTIONS: &[&str] = &[
    r#"{"key": "ContextMenu"}"#, r#"{"key": "ArrowDown"}"#, r#"{"key": "Enter"}"#, r#"{"key": "Undo"}"#, r#"{"type": "ש"}"#,
    r#"{"compose": "x"}"#, r#"{"focus": "it"}"#, r#"{"focus": null}"#, r#"{"set": "it", "text": "ภาษาไทย   "}"#,
    r#"{"set": "it", "password": true}"#, r#"{"set": "it", "multiline": true}"#, r#"{"set": "it", "children": []}"#,
    r#"{"set": "it", "scale": 0}"#, r#"{"set": "it", "scale": 2}"#, r#"{"set": "it", "edit-menu": "none"}"#,
    r#"{"set": "keys", "children": []}"#, r#"{"set": "keys", "layout": ["e a"], "accents": "latin"}"#,
];

/// A step. The points are on the field, its handles, its bar and the keys `e` and `a`, and far from all of them.
fn step() -> impl Strategy<Value = String> {
    const POINTS: &[[i32; 2]] =
        &[[80, 100], [115, 100], [60, 120], [112, 122], [145, 122], [90, 60], [120, 228], [50, 275], [470, 5]];
    let place = || {
        (
            prop::sample::select(POINTS),
            prop::sample::select(&[r#""touch": 0"#, r#""touch": 1"#, r#""button": "right""#]),
        )
    };
    let verb = prop::sample::select(&["press", "move", "release", "click"]);
    prop_oneof![
        6 => (verb, place()).prop_map(|(verb, (at, pointer))| format!(r#"{{"{verb}": {at:?}, {pointer}}}"#)),
        3 => place().prop_map(|(at, pointer)| format!(r#"[{{"press": {at:?}, {pointer}}}, {{"wait": 0.6}}]"#)),
        2 => prop::sample::select(INTERRUPTIONS).prop_map(str::to_owned),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_two_fingers_and_the_app_do_nothing_is_left_once_the_focus_goes(
        steps in prop::collection::vec(step(), 1..30),
    ) {
        let (mut app, it) = page(&format!("{}, {DOCKED}", placed(r#"text = "one two three four five six seven""#)));
        app.clipboard().set_text("x");
        long_press(&mut app, it, 5);
        for step in &steps {
            app.step(step);
        }
        for pointer in [FINGER, Pointer::Touch(1), Pointer::RightButton] {
            app.input(Input::Cancel(pointer));
        }
        app.clear_focus();
        app.wait(millis(1000));
        prop_assert_eq!((items(&mut app).len(), app.deadline(), app.children(it).len()), (0, None, 0));
    }
}
