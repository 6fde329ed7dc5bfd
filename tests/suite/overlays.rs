//! Dialogs, dropdowns, menus and tooltips, and what each widget tells a screen reader.

use rimlight::testing::{Harness, id};
use rimlight::{Action, Role, Ui, Value};

use crate::common::{NOTHING, listen, millis, node, rect, scene};

pub fn focused(app: &Ui) -> &str {
    app.focus().and_then(|node| app[node].id()).unwrap_or("")
}

fn dialogs() -> Harness {
    let toml = r#"children = [
        { kind = "button", id = "under", shortcut = "F2", z = 9 },
        { kind = "box", size = [1, 1], clip = true, rotation = 30, children = [
            { kind = "dialog", id = "first", visible = false, children = [
                { kind = "label", text = "Sure?" }, { kind = "button", id = "yes" }, { kind = "button", id = "no" }] }] },
        { kind = "dialog", id = "second", visible = false, dismissible = false, children = [{ kind = "button", id = "ok" }] },
    ]"#;
    scene(toml, 300, 240)
}

#[test]
fn a_dialog_holds_the_focus_and_all_input_and_gives_them_back() {
    let mut app = dialogs();
    let (heard, under) = (listen(&mut app), node(&app, "under"));
    app.key("Tab");
    let before = app.bitmap();
    app.step(r#"{"set": "first", "visible": true}"#);
    for expected in ["yes", "no", "yes"] {
        assert_eq!(focused(&app), expected);
        app.key("Tab");
    }
    assert!(!app.key("F2") && !app.set_focus(under) && !app.perform(under, Action::Click) && app.move_to([5, 5]));
    assert!(app.click(id("yes")) && app.click([5, 5]));
    assert_eq!(heard(), ["clicked yes", "dismissed first"]);
    assert_eq!(focused(&app), "under");
    app.step(r#"[{"move": [290, 5]}, {"set": "first", "visible": true}, {"key": "Escape"}]"#);
    assert!(heard() == ["dismissed first"] && app.bitmap() == before);
}

#[test]
fn dialogs_stack_in_the_order_that_they_open_and_may_go_in_any_order() {
    let mut app = dialogs();
    let heard = listen(&mut app);
    app.key("Tab");
    app.step(r#"{"set": "second", "visible": true}"#);
    app.step(r#"[{"key": "Escape"}, {"click": [5, 5]}, {"set": "first", "visible": true}, {"click": "yes"}]"#);
    assert_eq!(heard(), ["clicked yes"]);
    app.step(r#"{"remove": "second"}"#);
    assert_eq!(focused(&app), "yes");
    app.step(r#"{"remove": "first"}"#);
    assert_eq!(focused(&app), "under");
}

#[test]
fn a_dialog_that_is_larger_than_the_screen_wraps_and_scrolls() {
    let text = "many words ".repeat(40);
    let toml = format!(
        r#"children = [{{ kind = "dialog", id = "it", children = [{{ kind = "label", text = "{text}" }}, {{ kind = "button", id = "ok" }}] }}]"#
    );
    let mut app = scene(&toml, 300, 200);
    assert_eq!(rect(&mut app, "it"), rimlight::Rect::new(16.0, 16.0, 268.0, 168.0));
    app.key("Tab");
    assert!(rect(&mut app, "ok").bottom() < 184.0);
}

#[test]
fn what_opens_from_a_node_stays_on_screen_at_every_corner() {
    let items = r#"{ kind = "menu-item", text = "A long first entry" }, { kind = "menu-item", text = "Second" }"#;
    for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        for (child, step) in [
            (format!(r#"kind = "menu", children = [{items}]"#), r#"{"click": "owner"}"#),
            (
                format!(r#"kind = "menu", context = true, children = [{items}]"#),
                r#"{"click": "owner", "button": "right"}"#,
            ),
            (
                r#"kind = "tooltip", text = "A hint that is too long for one line of it""#.to_owned(),
                r#"[{"move": "owner"}, {"wait": 1}]"#,
            ),
        ] {
            let toml = format!(
                r#"design = {{ size = [400, 200], fit = "no-border" }}
                children = [{{ kind = "safe-area", children = [{{ kind = "button", id = "owner", position = ["{}%", "{}%"], anchor = [{x}, {y}],
                    children = [{{ id = "it", {child} }}] }}] }}]"#,
                100 * x,
                100 * y
            );
            let mut app = scene(&toml, 200, 200);
            app.step(step);
            let (it, owner) = (rect(&mut app, "it"), rect(&mut app, "owner"));
            assert!(app[node(&app, "it")].visible(), "{child}");
            assert!(it.x >= 100.0 && it.right() <= 300.0 && it.y >= 0.0 && it.bottom() <= 200.0, "{it:?}");
            assert!(child.contains("context") || it.y >= owner.bottom() || it.bottom() <= owner.y);
        }
    }
}

#[test]
fn a_menu_is_worked_by_keys_and_its_shortcuts_work_while_it_is_closed() {
    let toml = r#"children = [{ kind = "button", id = "file", text = "File", children = [{ kind = "menu", id = "menu", children = [
        { kind = "menu-item", id = "new", text = "New" }, { kind = "menu-item", text = "Print", enabled = false },
        { kind = "box", size = ["auto", 1] }, { kind = "menu-item", id = "save", text = "Save", shortcut = "Ctrl+S" }] }] }]"#;
    let mut app = scene(toml, 300, 200);
    let heard = listen(&mut app);
    app.key("Tab");
    for (key, expected) in [
        ("Enter", "new"),
        ("ArrowDown", "save"),
        ("ArrowDown", "new"),
        ("s", "save"),
        ("Home", "new"),
        ("Enter", "file"),
    ] {
        app.key(key);
        assert_eq!(focused(&app), expected, "{key}");
    }
    app.key("Ctrl+s");
    app.step(r#"[{"click": "file"}, {"click": "file"}]"#);
    assert_eq!(heard(), ["clicked file", "clicked new", "clicked save", "clicked file"]);
    assert!(app.modal().is_none());
}

#[test]
fn a_dropdown_opens_on_its_choice_and_leaves_nothing_behind() {
    let options = Vec::from_iter((0..50).map(|n| format!(r#""Option {n}""#))).join(", ");
    let mut app = scene(
        &format!(r#"children = [{{ kind = "dropdown", id = "it", selected = 30, options = [{options}] }}]"#),
        200,
        200,
    );
    let (heard, it) = (listen(&mut app), node(&app, "it"));
    app.click(it);
    let choice = app.focus().unwrap();
    assert!(app.semantics(choice).name == "Option 30" && app.click_point(choice).is_some());
    ["ArrowDown", "Enter", "ArrowUp", "Space", "End", "Escape"].into_iter().for_each(|key| assert!(app.key(key)));
    assert_eq!(heard(), ["changed it 31", "changed it 30"]);
    assert_eq!((app.node_count(), app.focus(), app.semantics(it).expanded), (2, Some(it), Some(false)));
    app.step(r#"[{"click": "it"}, {"set": "it", "options": ["other"]}]"#);
    assert_eq!(app.node_count(), 2);
}

#[test]
fn a_tooltip_waits_for_the_mouse_to_rest_and_goes_with_it() {
    let toml =
        r#"children = [{ kind = "button", id = "it", children = [{ kind = "tooltip", id = "tip", text = "Hint" }] }]"#;
    let mut app = scene(toml, 200, 100);
    let (tip, heard) = (node(&app, "tip"), listen(&mut app));
    app.move_to(id("it"));
    app.wait(millis(599));
    assert!(!app[tip].visible());
    app.wait(millis(1));
    assert!(app[tip].visible());
    app.move_to([150, 90]);
    assert!(!app[tip].visible() && app.deadline().is_none());
    app.step(r#"[{"key": "Tab"}, {"wait": 1}]"#);
    assert!(app[tip].visible());
    app.key("Escape");
    assert!(!app[tip].visible());
    assert_eq!(heard(), NOTHING);
}

#[test]
fn every_kind_tells_its_role_name_and_value_and_takes_actions() {
    let (none, pick) = (Action::Increment, Action::SetValue(Value::Index(Some(1))));
    let options = r#"options = ["a", "b"], accessible-name = "N""#;
    let cases = [
        (r#"kind = "label", text = "N""#.to_owned(), Role::Label, none.clone(), None, ""),
        (r#"kind = "image", accessible-name = "N""#.into(), Role::Image, none, None, ""),
        (
            r#"kind = "button", children = [{ kind = "label", text = "N" }]"#.into(),
            Role::Button,
            Action::Click,
            None,
            "clicked it",
        ),
        (
            r#"kind = "button", children = [{ kind = "tooltip", text = "N" }]"#.into(),
            Role::Button,
            Action::Focus,
            None,
            "",
        ),
        (
            r#"kind = "switch", text = "N""#.into(),
            Role::Switch,
            Action::Click,
            Some(Value::Bool(true)),
            "changed it true",
        ),
        (
            r#"kind = "slider", accessible-name = "N""#.into(),
            Role::Slider,
            Action::Increment,
            Some(Value::Number(0.01)),
            "changed it 0.01",
        ),
        (
            format!(r#"kind = "radio-group", {options}"#),
            Role::RadioGroup,
            pick.clone(),
            Some(Value::Index(Some(1))),
            "changed it 1",
        ),
        (format!(r#"kind = "tabs", {options}"#), Role::Tabs, pick.clone(), Some(Value::Index(Some(1))), "changed it 1"),
        (format!(r#"kind = "dropdown", {options}"#), Role::Dropdown, pick, Some(Value::Index(Some(1))), "changed it 1"),
    ];
    for (keys, role, action, value, event) in cases {
        let mut app = scene(&format!(r#"children = [{{ id = "it", {keys} }}]"#), 200, 100);
        let (it, heard) = (node(&app, "it"), listen(&mut app));
        app.perform(it, action);
        let told = app.semantics(it);
        assert_eq!((told.role, told.name.as_str(), told.value, heard().concat().as_str()), (role, "N", value, event));
    }
}

#[test]
fn what_is_disabled_or_hidden_while_it_is_open_does_not_lock_the_screen() {
    for key in ["enabled", "visible"] {
        let mut app =
            scene(r#"children = [{ kind = "dropdown", id = "it", options = ["Halle", "Chur", "Celle"] }]"#, 200, 200);
        app.click(id("it"));
        app.type_text("ch");
        assert_eq!(app.semantics(app.focus().unwrap()).name, "Chur");
        [false, true].into_iter().for_each(|on| drop(app.step(&format!(r#"{{"set": "it", "{key}": {on}}}"#))));
        assert!(app.modal().is_none());
    }
    let mut app = dialogs();
    app.step(r#"[{"set": "first", "visible": true, "enabled": false}, {"key": "Escape"}]"#);
    assert!(app.modal().is_none());
}

#[test]
fn a_list_in_a_dialog_shrinks_before_the_dialog_scrolls_and_nothing_unseen_has_the_focus() {
    let toml = r#"children = [{ kind = "dialog", children = [
        { kind = "list", id = "rows", selectable = false, items = [1, 2, 3, 4, 5, 6, 7, 8] }, { kind = "button", id = "ok" }] }]"#;
    let mut app = scene(toml, 300, 260);
    assert!(rect(&mut app, "ok").bottom() < 244.0 && focused(&app) == "ok");
    assert_eq!(focused(&scene(toml, 300, 120)), "");
}

/// The `[left, top, right, bottom]` of a node in pixels.
fn on_screen(app: &mut Harness, node: rimlight::NodeId) -> [f32; 4] {
    let size = app.rect(node).size();
    let [from, to] =
        [(0.0, 0.0), (size.width, size.height)].map(|(x, y)| app.node_to_screen(node, rimlight::Point::new(x, y)));
    [from.x, from.y, to.x, to.y].map(f32::round)
}

#[test]
fn the_menu_of_a_scaled_dropdown_has_the_size_of_the_control() {
    for (outer, own, [across, down]) in [("1", "2", [2.0; 2]), ("2", "1", [2.0; 2]), ("[4, 3]", "0.5", [2.0, 1.5])] {
        let toml = format!(
            r#"children = [{{ kind = "box", position = [20, 10], scale = {outer}, children = [
            {{ kind = "dropdown", id = "it", size = [120, 40], scale = {own}, options = ["One", "Two"] }}] }}]"#
        );
        let mut app = scene(&toml, 400, 400);
        let (it, heard) = (node(&app, "it"), listen(&mut app));
        app.click(it);
        let menu = app.modal().unwrap();
        let ([left, top, right, bottom], height) = (on_screen(&mut app, menu), app.rect(menu).height);
        assert_eq!([left, top, right], [20.0, 10.0 + 44.0 * down, 20.0 + 120.0 * across]);
        assert!((bottom - top - height * down).abs() <= 1.0);
        app.click([60, bottom as i32 - 20]);
        assert_eq!(heard(), ["changed it 1"]);
    }
}

#[test]
fn what_opens_from_a_scaled_node_takes_its_scale_and_stays_on_screen_as_that_changes() {
    let items = [r#"{ kind = "menu-item", text = "A long entry" }"#; 6].join(", ");
    for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        for (child, step) in [
            (format!(r#"kind = "menu", children = [{items}]"#), r#"{"click": "owner"}"#),
            (
                format!(r#"kind = "menu", context = true, children = [{items}]"#),
                r#"{"click": "owner", "button": "right"}"#,
            ),
            (
                r#"kind = "tooltip", text = "A hint that is too long for one line""#.to_owned(),
                r#"[{"move": "owner"}, {"wait": 1}]"#,
            ),
        ] {
            let toml = format!(
                r#"children = [{{ kind = "box", id = "zoom", position = ["{}%", "{}%"], anchor = [{x}, {y}], scale = 2,
                children = [{{ kind = "button", id = "owner", children = [{{ id = "it", {child} }}] }}] }}]"#,
                100 * x,
                100 * y
            );
            let mut app = scene(&toml, 400, 300);
            let it = node(&app, "it");
            app.step(step);
            for scale in [2.0, 3.0, 1.5] {
                app.step(&format!(r#"{{"set": "zoom", "scale": {scale}}}"#));
                let [left, top, right, bottom] = on_screen(&mut app, it);
                assert!(app[it].visible() && left >= 0.0 && top >= 0.0 && right <= 400.0 && bottom <= 300.0, "{child}");
                assert!((right - left - app.rect(it).width * scale).abs() <= 1.0, "{child}");
            }
        }
    }
}

#[test]
fn a_dialog_takes_no_scale_from_its_parent_and_no_overlay_is_turned_or_mirrored() {
    let width = |keys: &str, child: &str| {
        let toml = format!(
            r#"children = [{{ kind = "box", position = [99, 99], {keys}, children = [{{ id = "it", size = [60, 60], {child} }}] }}]"#
        );
        let mut app = scene(&toml, 300, 300);
        let it = node(&app, "it");
        let [left, _, right, _] = on_screen(&mut app, it);
        right - left
    };
    assert_eq!(width("scale = 2", r#"kind = "dialog""#), 60.0);
    assert_eq!(width("scale = -2, rotation = 30", r#"kind = "menu", visible = true"#), 120.0);
}
