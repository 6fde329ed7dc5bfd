//! Submenus, separators and the menu bar.

use rimlight::testing::{Harness, id};
use rimlight::{Action, Input, MenuItem, PixelPoint, Point, Pointer, Role, TextField};

use crate::common::{NOTHING, listen, millis, node, rect, scene};
use crate::overlays::focused;

fn item(name: &str, keys: &str) -> String {
    format!(r#"{{ kind = "menu-item", id = "{name}", text = "{name}", {keys} }}"#).replace(",  }", " }")
}

/// An item whose menu has the id `NAME-menu`.
fn opener(name: &str, keys: &str, items: &[String]) -> String {
    item(
        name,
        &format!(r#"{keys} children = [{{ kind = "menu", id = "{name}-menu", children = [{}] }}]"#, items.join(", ")),
    )
}

fn items() -> Vec<String> {
    let deep = opener("older", "shortcut = 'F7',", &[item("first", "shortcut = 'F3'"), item("second", "")]);
    vec![
        item("new", "shortcut = 'F2'"),
        opener("recent", "", &[item("one", ""), deep, item("two", ""), item("three", ""), item("four", "")]),
        opener("share", "", &[item("mail", "")]),
        item("print", ""),
        "{ kind = 'separator', id = 'line' }".to_owned(),
        opener("locked", "enabled = false,", &[item("secret", "shortcut = 'F4'")]),
    ]
}

/// A button with a menu, in which submenus go two deep.
fn button(keys: &str, menu: &str, width: u32) -> Harness {
    let menu = format!("{{ kind = 'menu', id = 'file-menu', {menu} children = [{}] }}", items().join(", "));
    scene(
        &format!("children = [{{ kind = 'button', id = 'file', text = 'File', {keys} children = [{menu}] }}]"),
        width,
        400,
    )
}

fn bar(keys: &str, width: u32) -> Harness {
    let titles = [
        opener("file", "", &items()),
        opener("off", "enabled = false,", &[]),
        opener("edit", "shortcut = 'Alt+E',", &[item("copy", "shortcut = 'F6'")]),
        item("help", ""),
    ];
    let toml = format!(
        "{keys}\nchildren = [{{ kind = 'menu-bar', id = 'bar', children = [{}] }},
        {{ kind = 'text-field', id = 'field', text = 'Some words', position = [0, 350] }},
        {{ kind = 'dialog', id = 'dialog', visible = false }}]",
        titles.join(", ")
    );
    let mut app = scene(&toml, width, 400);
    app.step(r#"{"focus": "field"}"#);
    app
}

/// The items whose menus are open.
fn open(app: &mut Harness) -> String {
    app.update();
    let is_open = |name: &&str| app.find_node(&format!("{name}-menu")).is_some_and(|menu| app[menu].visible());
    Vec::from_iter(["file", "edit", "recent", "older", "share", "locked"].into_iter().filter(is_open)).join(" ")
}

#[track_caller]
fn strike(app: &mut Harness, course: &[(&str, &str, &str)]) {
    for &(key, menus, focus) in course {
        app.key(key);
        assert_eq!((open(app).as_str(), focused(app)), (menus, focus), "after {key}");
    }
}

#[test]
fn submenus_open_by_mouse_and_finger_and_a_choice_closes_them_all() {
    for (menu, opening) in [("", ""), ("context = true,", r#", "button": "right""#)] {
        for touch in ["null", "0"] {
            let mut app = button("", menu, 700);
            app.step(&format!(r#"{{"click": "file"{opening}}}"#));
            let heard = listen(&mut app);
            for (name, menus) in [
                ("share", "file share"),
                ("recent", "file recent"),
                ("recent", "file recent"),
                ("older", "file recent older"),
                ("locked", "file recent older"),
                ("second", ""),
            ] {
                app.step(&format!(r#"{{"click": "{name}", "touch": {touch}}}"#));
                assert_eq!(open(&mut app), menus, "after {name}");
            }
            assert_eq!(heard(), ["clicked second"]);
        }
    }
}

#[test]
fn an_outer_item_a_press_outside_and_tab_each_close_every_level() {
    for (step, signals) in
        [(r#"{"click": "print"}"#, "clicked print"), (r#"{"click": [690, 390]}"#, ""), (r#"{"key": "Tab"}"#, "")]
    {
        let mut app = button("", "", 700);
        app.step(r#"[{"click": "file"}, {"click": "recent"}, {"click": "older"}]"#);
        let heard = listen(&mut app);
        app.step(step);
        assert_eq!((open(&mut app).as_str(), focused(&app), heard().concat().as_str()), ("", "file", signals));
    }
}

#[test]
fn the_arrow_keys_go_in_and_out_in_the_order_of_reading_and_escape_closes_one_level() {
    for (keys, on, back) in [("", "ArrowRight", "ArrowLeft"), ("direction = 'rtl',", "ArrowLeft", "ArrowRight")] {
        let mut app = button(keys, "", 700);
        app.key("Tab");
        strike(
            &mut app,
            &[
                ("Enter", "file", "new"),
                (on, "file", "new"),
                ("ArrowDown", "file", "recent"),
                (back, "file", "recent"),
                (on, "file recent", "one"),
                ("ArrowDown", "file recent", "older"),
                ("Enter", "file recent older", "first"),
                (on, "file recent older", "first"),
                (back, "file recent", "older"),
                ("Escape", "file", "recent"),
                ("Escape", "", "file"),
            ],
        );
    }
}

#[test]
fn a_submenu_follows_the_mouse_after_a_moment_and_then_the_screen_sleeps() {
    let mut app = button("", "", 700);
    app.click(id("file"));
    app.move_to(id("share"));
    app.wait(millis(100));
    app.move_to(id("recent"));
    app.wait(millis(100));
    assert_eq!(open(&mut app), "file");
    app.wait(millis(50));
    assert_eq!((open(&mut app).as_str(), app.deadline()), ("file recent", None));
    strike(&mut app, &[("ArrowRight", "file recent", "one")]);
    app.move_to(id("print"));
    assert_eq!((open(&mut app).as_str(), app.deadline()), ("file", None));
    app.move_to(id("recent"));
    app.move_to([690, 390]);
    app.wait(millis(1000));
    assert_eq!(open(&mut app), "file");
}

#[test]
fn a_submenu_stays_while_the_mouse_crosses_other_items_towards_it_but_not_once_that_rests() {
    for keys in ["", "direction = 'rtl', position = [600, 0],"] {
        for arrives in [true, false] {
            let mut app = button(keys, "", 700);
            app.click(id("file"));
            app.move_to(id("recent"));
            app.wait(millis(200));
            let (from, to) = (rect(&mut app, "recent").center(), rect(&mut app, "three").center());
            let share = rect(&mut app, "share");
            let mut has_crossed = false;
            for part in (1..=40).map(|step| step as f32 / 40.0) {
                let at = Point::new(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
                app.input(Input::Move(Pointer::Mouse, PixelPoint::new(at.x.round(), at.y.round())));
                app.advance(millis(100));
                assert_eq!(open(&mut app), "file recent", "at {at:?}");
                has_crossed |= share.inset(2.0).contains(at);
                if has_crossed && !arrives {
                    break;
                }
            }
            app.wait(millis(1000));
            assert_eq!(
                (has_crossed, open(&mut app).as_str()),
                (true, if arrives { "file recent" } else { "file share" })
            );
        }
    }
}

#[test]
fn a_submenu_lies_beside_its_item_and_turns_back_at_the_edge_of_the_screen() {
    for (keys, goes_right) in [
        ("", true),
        ("position = [630, 0],", false),
        ("direction = 'rtl', position = [630, 0],", false),
        ("direction = 'rtl',", true),
    ] {
        let mut app = button(keys, "", 700);
        app.step(r#"[{"click": "file"}, {"click": "recent"}, {"click": "older"}]"#);
        for (item, first) in [("recent", "one"), ("older", "first")] {
            let (menu, item) = (rect(&mut app, &format!("{item}-menu")), rect(&mut app, item));
            let gap = if goes_right { menu.x - item.right() } else { item.x - menu.right() };
            assert!((gap - 4.0).abs() < 0.01 && (rect(&mut app, first).y - item.y).abs() < 0.01, "{keys} {menu:?}");
        }
    }
}

#[test]
fn a_submenu_with_no_room_on_either_side_stays_on_screen_and_off_its_item() {
    let mut app = button("", "", 180);
    app.step(r#"[{"click": "file"}, {"click": "recent"}]"#);
    let (menu, item) = (rect(&mut app, "recent-menu"), rect(&mut app, "recent"));
    assert!(menu.x >= 0.0 && menu.right() <= 180.0 && menu.y >= item.bottom() && menu.bottom() <= 400.0, "{menu:?}");
}

#[test]
fn shortcuts_reach_every_level_whichever_is_open() {
    let mut app = bar("", 700);
    let heard = listen(&mut app);
    assert!(app.key("F3") && !app.key("F4"));
    strike(&mut app, &[("F7", "file recent older", "first"), ("F2", "", "field")]);
    strike(&mut app, &[("F7", "file recent older", "first"), ("Alt+E", "edit", "copy"), ("F3", "", "field")]);
    assert_eq!(heard(), ["clicked first", "clicked new", "clicked first"]);
}

#[test]
fn submenus_go_when_their_item_does_or_is_scrolled_away() {
    for step in [
        r#"{"remove": "recent"}"#,
        r#"{"set": "recent", "enabled": false}"#,
        r#"{"set": "recent", "visible": false}"#,
        r#"{"wheel": "new", "by": [0, 30]}"#,
    ] {
        let mut app = button("", "max-size = ['auto', 120],", 700);
        app.step(r#"[{"click": "file"}, {"click": "recent"}, {"click": "older"}, {"move": "share"}]"#);
        app.step(r#"[{"click": "recent"}, {"click": "older"}, {"move": "first"}]"#);
        app.step(step);
        app.wait(millis(1000));
        assert_eq!(open(&mut app), "file", "{step}");
    }
}

#[test]
fn an_item_shows_and_tells_that_it_has_a_submenu_for_as_long_as_it_does() {
    let mut app = button("", "", 700);
    app.click(id("file"));
    let (share, before) = (node(&app, "share"), app.bitmap());
    assert_eq!([share, node(&app, "new")].map(|item| app.semantics(item).expanded), [Some(false), None]);
    app.perform(share, Action::Click);
    app.frame();
    assert_eq!((app.semantics(share).expanded, focused(&app)), (Some(true), "mail"));
    app.step(r#"{"set": "share-menu", "visible": false, "context": true}"#);
    assert!(app.semantics(share).expanded.is_none() && app.bitmap() != before);
    app.step(r#"{"set": "share-menu", "context": false}"#);
    assert!(app.bitmap() == before);
}

#[test]
fn an_item_outside_any_menu_opens_its_own_below_it_as_a_button_does() {
    let mut app = scene(&format!("children = [{}]", opener("file", "", &[item("new", "")])), 300, 200);
    let heard = listen(&mut app);
    app.click(id("file"));
    assert!(rect(&mut app, "file-menu").y > rect(&mut app, "file").bottom());
    assert_eq!(heard(), ["clicked file"]);
}

#[test]
fn once_a_title_is_open_the_mouse_moves_among_them() {
    let mut app = bar("", 700);
    let heard = listen(&mut app);
    for (step, menus) in [
        (r#"[{"move": "edit"}, {"wait": 1}]"#, ""),
        (r#"[{"click": "file"}, {"click": "recent"}]"#, "file recent"),
        (r#"{"move": "edit"}"#, "edit"),
        (r#"{"click": "edit"}"#, "edit"),
        (r#"[{"move": "off"}, {"move": "help"}]"#, "edit"),
        (r#"[{"move": "file"}, {"wait": 1}]"#, "file"),
        (r#"{"click": "file"}"#, ""),
        (r#"[{"click": "file", "touch": 0}, {"click": "edit", "touch": 0}]"#, "edit"),
        (r#"{"click": [2, 20]}"#, ""),
        (r#"[{"click": "file"}, {"click": "help"}]"#, ""),
    ] {
        app.step(step);
        assert_eq!((open(&mut app).as_str(), focused(&app) == "field"), (menus, menus.is_empty()), "{step}");
    }
    assert_eq!(heard(), ["clicked help"]);
}

#[test]
fn f10_reaches_the_bar_and_the_keys_go_round_it() {
    for (keys, on, back) in [("", "ArrowRight", "ArrowLeft"), ("direction = 'rtl'", "ArrowLeft", "ArrowRight")] {
        let mut app = bar(keys, 700);
        let heard = listen(&mut app);
        strike(&mut app, &[("Tab", "", "field"), ("F10", "", "file"), (back, "", "help"), ("Escape", "", "field")]);
        strike(&mut app, &[("F10", "", "file"), (on, "", "edit"), ("F10", "", "field"), ("Tab", "", "field")]);
        strike(
            &mut app,
            &[
                ("F10", "", "file"),
                ("ArrowUp", "file", "print"),
                ("ArrowUp", "file", "share"),
                (on, "file share", "mail"),
                (on, "edit", "copy"),
                (back, "file", "new"),
                ("F10", "", "field"),
                ("F10", "", "file"),
                ("e", "edit", "copy"),
                ("Escape", "", "field"),
                ("F10", "", "file"),
                ("Enter", "file", "new"),
                (back, "", "help"),
            ],
        );
        assert_eq!(heard(), NOTHING);
        strike(&mut app, &[("Enter", "", "field")]);
        assert_eq!(heard(), ["clicked help"]);
    }
}

#[test]
fn a_bar_leaves_f10_alone_under_a_dialog_and_once_it_has_gone() {
    for step in [r#"{"set": "dialog", "visible": true}"#, r#"{"set": "bar", "visible": false}"#, r#"{"remove": "bar"}"#]
    {
        let mut app = bar("", 700);
        app.step(step);
        assert!(!app.key("F10"), "{step}");
    }
}

#[test]
fn edit_copy_acts_on_the_field_that_had_the_focus() {
    for steps in [
        r#"[{"click": "file"}, {"move": "edit"}, {"click": "copy"}]"#,
        r#"[{"key": "F10"}, {"key": "ArrowRight"}, {"key": "Space"}, {"key": "Enter"}]"#,
        r#"[{"key": "F10"}, {"click": "edit", "touch": 0}, {"click": "copy", "touch": 0}]"#,
        r#"{"key": "F6"}"#,
    ] {
        let mut app = bar("", 700);
        let (field, copy) = (app.find::<TextField>("field").unwrap(), app.find::<MenuItem>("copy").unwrap());
        app[field].set_selection(5..10);
        app.on(copy, MenuItem::CLICKED, |ui, ()| _ = ui.perform(ui.focus().unwrap(), Action::Copy));
        app.step(steps);
        assert_eq!((app.clipboard().text().as_deref(), focused(&app)), (Some("words"), "field"), "{steps}");
    }
}

#[test]
fn a_narrow_bar_keeps_every_title_in_reach() {
    let mut app = bar("", 130);
    let whole = rect(&mut app, "bar");
    assert!(whole.width <= 130.0 && rect(&mut app, "help").y > rect(&mut app, "file").y);
    for title in ["file", "off", "edit", "help"].map(|name| rect(&mut app, name)) {
        assert!(title.right() <= whole.right() && title.bottom() <= whole.bottom(), "{title:?}");
    }
    app.click(id("edit"));
    assert_eq!((open(&mut app).as_str(), app.semantics(node(&app, "bar")).role), ("edit", Role::MenuBar));
}

#[test]
fn the_arrow_of_a_submenu_is_a_part() {
    let menu = format!("{{ kind = 'menu', visible = true, children = [{}] }}", opener("it", "", &[]));
    let mut app = scene(&format!("children = [{menu}]"), 200, 100);
    let before = rect(&mut app, "it").width;
    app.step(r#"{"set": "it", "parts": {"arrow": {"size": 29.6, "background": "red"}}}"#);
    let [left, _, right, _] = crate::common::extent(&app.bitmap(), |pixel| pixel == [255, 0, 0, 255]);
    assert!((rect(&mut app, "it").width - before - 20.0).abs() < 0.01 && (29..=30).contains(&(right - left)));
}
