//! Toasts.

use std::cell::RefCell;
use std::rc::Rc;

use rimlight::testing::{Harness, id, role, text};
use rimlight::{Action, Button, Role, Toast, ToastEnd, Ui};

use crate::common::{listen, millis, node, rect, scene};
use crate::overlays::focused;

/// A field that has the focus, and a toast with a button that stays for two seconds.
fn page(keys: &str) -> Harness {
    let toml = format!(
        "children = [{{ kind = 'text-field', id = 'field' }}, {{ kind = 'button', id = 'beside', position = [0, 250] }},
        {{ kind = 'toast', id = 'it', text = 'Deleted', duration = 2, {keys}
            children = [{{ kind = 'button', id = 'undo', text = 'Undo' }}] }},
        {{ kind = 'dialog', id = 'dialog', visible = false, children = [{{ kind = 'button', id = 'ok' }}] }}]"
    );
    let mut app = scene(&toml, 480, 300);
    app.step(r#"{"focus": "field"}"#);
    app
}

fn ends(ui: &mut Ui) -> impl Fn() -> Vec<ToastEnd> + use<> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = heard.clone();
    ui.on_signal(move |_, emitted| notes.borrow_mut().extend(emitted.value::<ToastEnd>()));
    move || heard.take()
}

fn is_shown(app: &Harness) -> bool {
    app[node(app, "it")].visible()
}

#[track_caller]
fn assert_hides_after(app: &mut Harness, time: u64) {
    app.wait(millis(time - 1));
    assert!(is_shown(app), "it went too soon");
    app.wait(millis(1));
    assert!(!is_shown(app), "it stayed too long");
}

#[test]
fn it_hides_after_its_duration_and_wakes_the_screen_only_then() {
    let mut app = page("");
    app.step(r#"{"focus": null}"#);
    let ends = ends(&mut app);
    assert_eq!(app.deadline(), Some(millis(2000)));
    assert_hides_after(&mut app, 2000);
    assert_eq!((ends(), app.deadline()), (vec![ToastEnd::Expired], None));
    app.step(r#"[{"set": "it", "duration": 0, "visible": true}, {"wait": 1000}]"#);
    assert!(is_shown(&app) && app.deadline().is_none());
}

#[test]
fn showing_it_again_or_another_text_restarts_its_time_and_nothing_else_does() {
    for (keys, left) in
        [(r#""visible": true"#, 2000), (r#""text": "Gone""#, 2000), (r#""text": "Deleted", "z": 1"#, 500)]
    {
        let mut app = page("");
        app.wait(millis(1500));
        app.step(&format!(r#"{{"set": "it", {keys}}}"#));
        assert_hides_after(&mut app, left);
    }
}

#[test]
fn its_time_stands_still_while_it_is_hovered_held_or_focused() {
    for (start, end) in [
        (r#"{"move": "it"}"#, r#"{"move": [400, 9]}"#),
        (r#"{"move": "undo"}"#, r#"{"move": [400, 9]}"#),
        (r#"{"press": "undo", "touch": 0}"#, r#"{"release": [400, 9], "touch": 0}"#),
        (r#"{"key": "Shift+Tab"}"#, r#"{"key": "Tab"}"#),
        (r#"{"set": "root", "visible": false}"#, r#"[{"set": "root", "visible": true}, {"focus": "field"}]"#),
    ] {
        let mut app = page("");
        for step in [r#"{"wait": 0.5}"#, start, r#"{"wait": 60}"#, end] {
            app.step(step);
        }
        assert_eq!(focused(&app), "field", "{start}");
        assert_hides_after(&mut app, 1500);
    }
}

#[test]
fn it_takes_no_focus_and_blocks_no_input_beside_it() {
    let mut app = page("visible = false,");
    let heard = listen(&mut app);
    app.step(r#"[{"set": "it", "visible": true}, {"type": "a"}, {"click": "beside"}]"#);
    assert_eq!(heard(), ["changed field a", "clicked beside"]);
    let it = node(&app, "it");
    assert!(is_shown(&app) && app.modal().is_none() && !app.set_focus(it));
}

#[test]
fn a_click_or_escape_dismisses_it_unless_that_is_forbidden() {
    for dismissible in [true, false] {
        for way in 0..4 {
            let mut app = page(&format!("dismissible = {dismissible},"));
            let (ends, it) = (ends(&mut app), node(&app, "it"));
            let corner = app.rect(it);
            let cross = [corner.right() as i32 - 20, corner.center().y as i32];
            match way {
                0 if dismissible => app.click(cross),
                0 | 1 => app.tap([corner.x as i32 + 20, cross[1]]),
                2 => app.key("Escape"),
                _ => app.perform(it, Action::Click),
            };
            assert_eq!(ends(), Vec::from_iter(dismissible.then_some(ToastEnd::Dismissed)), "{way}");
            assert_eq!((is_shown(&app), focused(&app)), (!dismissible, "field"), "{way}");
        }
    }
}

#[test]
fn its_button_closes_it_and_the_focus_is_back_where_it_was() {
    for steps in [r#"{"click": "undo"}"#, r#"[{"key": "Shift+Tab"}, {"key": "Enter"}]"#] {
        let mut app = page("");
        let (heard, ends) = (listen(&mut app), ends(&mut app));
        app.step(steps);
        assert_eq!(heard(), ["clicked undo", "closed it"]);
        assert_eq!((ends(), is_shown(&app), focused(&app)), (vec![ToastEnd::Action], false, "field"));
    }
    let mut app = page("");
    app.key("Shift+Tab");
    app.step(r#"{"set": "it", "visible": false}"#);
    assert_eq!(focused(&app), "field");
}

#[test]
fn it_lies_over_a_dialog_and_can_be_used_there() {
    let mut app = page("background = 'red',");
    let heard = listen(&mut app);
    app.step(r#"{"set": "dialog", "visible": true}"#);
    let it = rect(&mut app, "it");
    assert_eq!(app.bitmap().pixel(it.x as u32 + 5, it.center().y as u32), rimlight::Color::RED);
    app.click(id("undo"));
    assert_eq!(heard(), ["clicked undo", "closed it"]);
    assert_eq!((app.modal(), focused(&app)), (Some(node(&app, "dialog")), "ok"));
}

#[test]
fn it_keeps_above_a_docked_keyboard() {
    let mut app = page("");
    app.step(r#"[{"add": "root", "node": {"kind": "keyboard", "id": "keys", "docked": true}}, {"wait": 1}]"#);
    let keys = rect(&mut app, "keys");
    assert!(keys.y < 250.0 && (rect(&mut app, "it").bottom() + 16.0 - keys.y).abs() <= 1.0);
}

#[test]
fn several_stack_in_the_order_of_showing_and_the_oldest_wait_for_room() {
    let mut app = scene("", 300, 220);
    let root = app.root();
    let texts = ["One", "Two, which is so long that it must wrap", "Three", "Four"];
    let mut all = texts.map(|text| app.add(root, Toast::new(text).with_visible(false)));
    all.reverse();
    for toast in all {
        app[toast].set_visible(true);
        app.frame();
    }
    let check = |app: &mut Harness, shown: &[rimlight::Handle<Toast>]| {
        let mut floor = 220.0 - 16.0;
        for &toast in shown.iter().rev() {
            let rect = app.rect(toast);
            assert!(
                (rect.bottom() - floor).abs() < 0.01 && rect.y >= 0.0 && app.click_point(toast).is_some(),
                "{rect:?}"
            );
            assert!(rect.x >= 16.0 && (rect.center().x - 150.0).abs() < 0.01);
            floor = rect.y - 8.0;
        }
    };
    check(&mut app, &all[1..]);
    assert!(app.rect(all[2]).height > app.rect(all[3]).height + 15.0);
    assert_eq!(app.click_point(all[0]), None);
    app.remove(all[2]);
    app.frame();
    check(&mut app, &[all[0], all[1], all[3]]);
}

#[test]
fn its_children_follow_its_text_in_the_order_of_reading() {
    for (keys, way) in [("", 1.0), ("direction = 'rtl',", -1.0)] {
        let mut app = page(keys);
        app.step(r#"{"add": "it", "node": {"kind": "button", "id": "more", "text": "More"}}"#);
        app.step(r#"{"set": "undo", "text": "Take it back"}"#);
        let [it, undo, more] = ["it", "undo", "more"].map(|name| rect(&mut app, name));
        assert!(way * (more.center().x - undo.center().x) > (more.width + undo.width) / 2.0);
        assert!([undo, more].iter().all(|own| own.x > it.x && own.right() < it.right() && own.y > it.y));
        let it = node(&app, "it");
        assert_eq!(crate::common::lines(&mut app, it), ["Deleted"]);
    }
}

#[test]
fn it_writes_back_that_it_has_gone_and_data_shows_it_again() {
    let toml = "data = { open = false, note = 'Saved' }
        children = [{ kind = 'toast', id = 'it', duration = 1, bind = { visible = 'open', text = 'note' } }]";
    let mut app = scene(toml, 300, 200);
    for _ in 0..2 {
        app.step(r#"[{"data": {"open": true}}, {"wait": 0.5}]"#);
        app.step(r#"{"assign": {"note": "note ~ '!'"}}"#);
        assert_hides_after(&mut app, 1000);
        assert_eq!(app.property(app.root(), "data").unwrap().get("open"), Some(&false.into()));
    }
}

#[test]
fn one_that_is_bound_to_a_message_can_clear_it() {
    let toml = r#"data = { note = "" }
        children = [{ kind = "toast", id = "it", bind = { visible = "note != ''", text = "note" }, on.closed = { data.note = "" } }]"#;
    let mut app = scene(toml, 300, 200);
    for _ in 0..2 {
        app.step(r#"{"data": {"note": "Saved"}}"#);
        assert_hides_after(&mut app, 5000);
        assert_eq!(app.deadline(), None);
    }
}

#[test]
fn a_list_of_messages_gives_a_toast_each_and_a_button_is_heard_before_its_toast_goes() {
    let toml = r#"data.notes = ["one", "two"]
        [[children]]
        kind = "toast"
        for = "note in notes"
        key = "note"
        bind.text = "note"
        on.closed = { assign.notes = "notes | reject('eq', note) | list" }
        children = [{ kind = "button", bind.text = "'Undo ' ~ note", on.clicked = { assign.undone = "note" } }]"#;
    let mut app = scene(toml, 480, 200);
    app.tap(text("Undo one"));
    assert_eq!(app.locate_all(role(Role::Status)).len(), 1);
    assert_eq!(app.property(app.root(), "data").unwrap().get("undone"), Some(&"one".into()));
    app.wait(millis(5000));
    assert_eq!((app.node_count(), app.deadline()), (1, None));
}

#[test]
fn one_line_of_rust_shows_one_that_leaves_nothing_behind() {
    let mut app = scene("", 400, 200);
    let before = app.bitmap();
    let first = Toast::new("Deleted").show(&mut app);
    let undo = app.add(first, Button::new("Undo"));
    app.on(undo, Button::CLICKED, |ui, ()| _ = Toast::new("Restored").show(ui));
    app.on(first, Toast::CLOSED, |ui, _| _ = ui.update());
    app.tap(text("Undo"));
    let second = app.locate(role(Role::Status));
    assert_eq!(app.semantics(second).name, "Restored");
    app.wait(millis(5001));
    assert!(app.node_count() == 1 && app.bitmap() == before && app.deadline().is_none());
}

#[test]
fn a_huge_text_or_duration_or_a_tiny_screen_keeps_it_on_screen() {
    for (width, height) in [(300, 200), (40, 30), (1, 1)] {
        let mut app = scene("", width, height);
        let it = Toast::new("word ".repeat(400)).with_duration(std::time::Duration::MAX).show(&mut app);
        app.wait(millis(10));
        let rect = app.rect(it);
        assert!(app[it].visible() && rect.width <= width as f32 && rect.height <= height as f32, "{rect:?}");
    }
}

#[test]
fn escape_leaves_one_that_a_hidden_ancestor_keeps_out_of_sight() {
    let toast = "{ kind = 'toast', id = 'it', text = 'Saved' }";
    let mut app = scene(
        &format!("children = [{{ kind = 'box', id = 'page', visible = false, children = [{toast}] }}]"),
        300,
        200,
    );
    app.key("Escape");
    assert!(is_shown(&app));
    app.step(r#"[{"set": "page", "visible": true}, {"key": "Escape"}]"#);
    assert!(!is_shown(&app));
}

#[test]
fn the_example_of_the_manual_starts_its_time_anew_at_each_click() {
    let (_, section) = include_str!("../../docs/desktop.md").split_once("## Toast").unwrap();
    let toml = section.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let mut app = scene(&toml.replace(r#""deleted""#, r#""it""#), 480, 300);
    assert!(!is_shown(&app));
    app.step(r#"[{"click": "delete"}, {"wait": 7.5}, {"click": "delete"}]"#);
    assert_hides_after(&mut app, 8000);
}

#[test]
fn its_children_go_below_a_text_that_they_would_squeeze() {
    for (direction, names) in [("ltr", &["a", "b"][..]), ("rtl", &["a", "b"]), ("ltr", &["a", "b", "c", "d"])] {
        let buttons = String::from_iter(
            names.iter().map(|id| format!("{{ kind = 'button', id = '{id}', text = 'Try again' }},")),
        );
        let toml = format!(
            "children = [{{ kind = 'toast', id = 'it', direction = '{direction}', children = [{buttons}],
                text = 'Could not send the report to the server' }}]"
        );
        let mut app = scene(&toml, 320, 480);
        let it = node(&app, "it");
        for (width, is_below) in [(320, true), (900, false), (320, true)] {
            app.step(&format!(r#"{{"resize": [{width}, 480]}}"#));
            let (whole, rects) = (app.rect(it), Vec::from_iter(names.iter().map(|name| rect(&mut app, name))));
            assert!(crate::common::lines(&mut app, it).len() <= 3, "{width}");
            for (index, own) in rects.iter().enumerate() {
                assert!(own.x > whole.x && own.right() < whole.right() && own.bottom() < whole.bottom(), "{own:?}");
                assert_eq!(own.y > whole.y + 50.0, is_below, "{own:?} in {whole:?}");
                let is_apart = |other: &rimlight::Rect| other.bottom() < own.y || (other.x - own.x).abs() > own.width;
                assert!(rects[..index].iter().all(is_apart), "{rects:?}");
            }
            assert_eq!(app.deadline(), Some(millis(5000)));
        }
    }
}
