//! A field's menu of Cut, Copy, Paste and Select all.

use rimlight::testing::{Harness, id, role, text};
use rimlight::{Action, EditMenu, Event, Handle, Input, PixelPoint, Point, Pointer, Role, TextField, Theme};

use super::{DOCKED, down, field, items, long_press, page, placed, selected, slide, spot, up};
use crate::common::{NOTHING, listen, millis, node, pixels};

const WORDS: &str = r#"text = "one two three""#;

fn right_click(app: &mut Harness, it: Handle<TextField>, index: usize) {
    let at = spot(app, it, index);
    app.point(at, |at| Input::Press(Pointer::RightButton, at));
    app.point(at, |at| Input::Release(Pointer::RightButton, at));
}

#[test]
fn the_items_follow_the_field_and_the_clipboard() {
    for (keys, selection, clipboard, expected) in [
        ("", 4..7, "x", "Cut, Copy, Paste, Select all"),
        ("", 4..7, "", "Cut, Copy, (Paste), Select all"),
        ("", 5..5, "x", "(Cut), (Copy), Paste, Select all"),
        ("", 0..13, "\0", "Cut, Copy, (Paste), (Select all)"),
        (", read-only = true", 4..7, "x", "(Cut), Copy, (Paste), Select all"),
        (", password = true", 4..7, "x", "(Cut), (Copy), Paste, Select all"),
    ] {
        let (mut app, it) = field(&format!("{WORDS}{keys}"));
        app.clipboard().set_text(clipboard);
        app.set_focus(it);
        app[it].set_selection(selection);
        assert!(app.key("ContextMenu"));
        assert_eq!(items(&mut app).join(", "), expected);
    }
    let (mut app, it) = field(WORDS);
    long_press(&mut app, it, 5);
    assert_eq!(items(&mut app), ["Cut", "Copy", "Select all"], "a bar leaves out what it cannot do");
    app.step(r#"{"set": "it", "read-only": true}"#);
    assert_eq!(items(&mut app), ["Copy", "Select all"]);
}

#[test]
fn the_right_button_keeps_a_selection_that_it_is_on_and_otherwise_moves_the_caret() {
    let (mut app, it) = field(WORDS);
    let (nodes, heard) = (app.node_count(), listen(&mut app));
    app[it].set_selection(4..7);
    right_click(&mut app, it, 5);
    assert_eq!((app.focus(), selected(&app, it)), (Some(it.into()), "two"));
    app.click(text("Cut"));
    right_click(&mut app, it, 1);
    app.click(text("Paste"));
    assert_eq!(heard(), ["changed it one  three", "changed it otwone  three"]);
    assert!(app.node_count() == nodes && !app.view(it).shows_focus());
    app.key("Primary+Z");
    assert_eq!(app[it].text(), "one  three");
}

#[test]
fn keys_work_the_menu_while_the_field_keeps_the_focus() {
    let (mut app, it) = field(WORDS);
    app.set_focus(it);
    app[it].set_selection(4..7);
    let heard = listen(&mut app);
    for key in ["Shift+F10", "ArrowDown", "Enter"] {
        assert!(app.key(key) && app.focus() == Some(it.into()));
    }
    assert_eq!((app.clipboard().text().unwrap().as_str(), selected(&app, it)), ("two", "two"));
    for key in ["ContextMenu", "ArrowUp", "Space", "ContextMenu", "Escape"] {
        assert!(app.key(key), "{key}");
    }
    assert_eq!((selected(&app, it), heard().len()), ("one two three", 0));
    assert_eq!(items(&mut app), NOTHING);
    app.key("ContextMenu");
    app.type_text("x");
    assert_eq!((items(&mut app).len(), app[it].text()), (0, "x"));
}

#[test]
fn a_press_outside_closes_a_column_and_does_nothing_else() {
    let (mut app, it) = page(&format!(r#"{}, {{ kind = "button", text = "Pay" }}, {DOCKED}"#, placed(WORDS)));
    let heard = listen(&mut app);
    right_click(&mut app, it, 5);
    let (menu, keys) = (app.locate(role(Role::Menu)), node(&app, "keys"));
    assert!(app[keys].visible() && app.rect(menu).bottom() <= app.rect(keys).y);
    app.click([10, 10]);
    assert_eq!((items(&mut app).len(), heard().len(), app.focus()), (0, 0, Some(it.into())));
}

#[test]
fn a_finger_selects_all_copies_and_pastes_with_the_keyboard_up() {
    let (mut app, it) = page(&format!("{}, {DOCKED}", placed(WORDS)));
    long_press(&mut app, it, 5);
    app.tap(text("Select all"));
    assert_eq!(items(&mut app), ["Cut", "Copy"]);
    app.tap(text("Copy"));
    assert_eq!((items(&mut app).len(), selected(&app, it)), (0, "one two three"));
    let at = spot(&mut app, it, 4);
    for expected in [&[][..], &["Paste", "Select all"], &[], &["Paste", "Select all"]] {
        app.wait(millis(600));
        app.tap(at);
        assert_eq!(items(&mut app), expected);
    }
    app.tap(text("Paste"));
    assert!(app[it].text() == "one one two threetwo three" && app[node(&app, "keys")].visible());
}

#[test]
fn a_long_press_pastes_into_an_empty_field_and_opens_nothing_if_it_cannot() {
    let (mut app, it) = field(r#"placeholder = "Code""#);
    let nodes = app.node_count();
    long_press(&mut app, it, 0);
    assert_eq!(app.node_count(), nodes);
    app.clipboard().set_text("4711");
    long_press(&mut app, it, 0);
    app.tap(text("Paste"));
    assert_eq!((app[it].text(), app.node_count()), ("4711", nodes));
}

#[test]
fn a_finger_that_slides_on_from_a_long_press_selects_more_words() {
    let (mut app, it) = field(WORDS);
    let [from, to] = [1, 6].map(|index| spot(&mut app, it, index));
    down(&mut app, from);
    app.wait(millis(600));
    assert_eq!(items(&mut app).len(), 3);
    slide(&mut app, to);
    assert_eq!(items(&mut app), NOTHING);
    up(&mut app, to);
    assert_eq!((items(&mut app).len(), selected(&app, it)), (3, "one two"));
}

#[test]
fn it_works_in_a_dialog_and_escape_closes_only_the_menu() {
    let inside = format!(r#"{{ id = "it", kind = "text-field", {WORDS} }}"#);
    let (mut app, it) = page(&format!(r#"{{ id = "ask", kind = "dialog", visible = true, children = [{inside}] }}"#));
    long_press(&mut app, it, 5);
    app.tap(text("Cut"));
    right_click(&mut app, it, 1);
    app.key("Escape");
    assert_eq!((app.modal(), app[it].text()), (Some(node(&app, "ask")), "one  three"));
}

#[test]
fn a_menu_of_the_app_s_comes_first() {
    let own = r#"{ kind = "menu", context = true, children = [{ kind = "menu-item", text = "Own" }] }"#;
    let on_it = placed(&format!("{WORDS}, children = [{own}]"));
    let around = format!(r#"{{ kind = "box", size = [400, 300], children = [{}, {own}] }}"#, placed(WORDS));
    for (children, by_finger) in [(&on_it, &["Own"][..]), (&around, &["Cut", "Copy", "Select all"])] {
        let (mut app, it) = page(children);
        right_click(&mut app, it, 5);
        assert_eq!(items(&mut app), ["Own"]);
        app.key("Escape");
        app.set_focus(it);
        app.key("Shift+F10");
        assert_eq!(items(&mut app), ["Own"]);
        app.key("Escape");
        long_press(&mut app, it, 5);
        assert_eq!(items(&mut app), by_finger);
    }
}

#[test]
fn a_callback_that_uses_the_button_or_the_key_keeps_the_menu_shut() {
    for on_root in [false, true] {
        let (mut app, it) = field(WORDS);
        let listener = if on_root { app.root() } else { it.into() };
        app.on_event(listener, |_, event| matches!(event, Event::Press(_) | Event::Key(_)));
        app.set_focus(it);
        right_click(&mut app, it, 5);
        assert_eq!(items(&mut app), NOTHING);
        app.key("ContextMenu");
        assert_eq!(items(&mut app), NOTHING);
    }
}

#[test]
fn the_app_gives_the_captions_or_turns_it_off() {
    let (mut app, it) = field(&format!(r#"{WORDS}, edit-menu = {{ cut = "", copy = "Kopieren" }}"#));
    assert_eq!(app[it].edit_menu(), Some(&EditMenu::new().with_cut("").with_copy("Kopieren")));
    long_press(&mut app, it, 5);
    assert_eq!(items(&mut app), ["Kopieren", "Select all"]);
    app.step(r#"{"set": "it", "edit-menu": "none"}"#);
    assert_eq!(items(&mut app), NOTHING);
    right_click(&mut app, it, 1);
    assert!(!app.key("ContextMenu"));
    long_press(&mut app, it, 10);
    assert_eq!((items(&mut app).len(), selected(&app, it)), (0, "three"));
}

#[test]
fn a_menu_stays_on_a_small_screen() {
    for corner in ["position = [0, 0]", r#"position = ["100%", "100%"], anchor = [1, 1]"#] {
        let (mut app, it) = page(&format!(r#"{{ id = "it", kind = "text-field", {corner}, {WORDS} }}"#));
        app.resize(220, 220);
        app.clipboard().set_text("x");
        for open in [long_press, right_click] {
            open(&mut app, it, 10);
            let rows = app.locate_all(role(Role::MenuItem)).into_iter().map(|item| app.rect(item)).collect::<Vec<_>>();
            let fits = |row: &rimlight::Rect| row.x >= 0.0 && row.y >= 0.0 && row.right().max(row.bottom()) <= 220.0;
            assert!(rows.len() == 4 && rows.iter().all(fits), "{rows:?}");
        }
    }
}

#[test]
fn a_column_goes_when_the_field_is_covered_and_the_next_click_is_the_cover_s() {
    let cover = r#"{ id = "cover", kind = "button", size = [480, 400], position = [480, 0] }"#;
    let (mut app, it) = page(&format!("{}, {cover}", placed(WORDS)));
    right_click(&mut app, it, 5);
    let heard = listen(&mut app);
    app.step(r#"{"set": "cover", "position": [0, 0]}"#);
    assert_eq!(items(&mut app), NOTHING);
    app.click([10, 10]);
    assert_eq!(heard(), ["clicked cover"]);
}

#[test]
fn a_menu_looks_the_same_whatever_the_style_of_the_field_s_text() {
    let picture = |keys: &str| {
        let (mut app, it) = field(&format!(r#"text = "one"{keys}"#));
        app.click([80, 100]);
        app[it].set_selection(0..0);
        app.step(r#"{"click": [80, 100], "button": "right"}"#);
        let menu = app.locate(role(Role::Menu));
        let (inside, image) = (app.rect(menu).inset(4.0), app.snapshot().unwrap());
        let is_inside = |&(x, y, _): &(i32, i32, _)| inside.contains(Point::new(x as f32, y as f32));
        Vec::from_iter(pixels(&image).filter(is_inside))
    };
    let plain = picture("");
    for keys in [
        ", font-size = 40, letter-spacing = 8, line-height = 3",
        r#", underline = true, strike-through = true, color = "red", font-style = "italic", font-weight = 800"#,
        ", font-features = { kern = 0, smcp = 1 }, font-variations = { wght = 900 }",
    ] {
        assert!(picture(keys) == plain, "{keys}");
    }
}

#[test]
fn a_menu_has_the_size_of_the_page_s_text_as_far_as_that_fits() {
    for (size, keyboard, font_size) in
        [([1920, 1080], "", 40.0..40.1), ([400, 300], "", 16.0..16.1), ([400, 300], DOCKED, 12.0..16.0)]
    {
        let inside = format!(r#"{{ kind = "box", font-size = 40, children = [{}] }}, {keyboard}"#, placed(WORDS));
        let (mut app, it) = page(&inside);
        app.resize(size[0], size[1]);
        right_click(&mut app, it, 1);
        let (menu, last) = (app.locate(role(Role::Menu)), app.locate(text("Select all")));
        assert!(font_size.contains(&app.view(last).font_size()), "{size:?}");
        assert!(app.rect(last).bottom() <= app.rect(menu).bottom() && app.rect(menu).bottom() <= size[1] as f32);
    }
}

#[test]
fn a_bar_that_comes_under_a_finger_ignores_its_bounce() {
    let (mut app, it) = field(WORDS);
    let [from, to] = [13, 0].map(|index| spot(&mut app, it, index));
    let select = |app: &mut Harness, end| {
        down(app, from);
        slide(app, to);
        slide(app, end);
        up(app, end);
    };
    select(&mut app, to);
    let cut = app.locate(text("Cut"));
    let cut = PixelPoint { x: to.x + 2.0, ..app.click_point(cut).unwrap() };
    app.key("Escape");
    app.wait(millis(600));
    select(&mut app, cut);
    assert_eq!(app.node_at(cut), Some(app.locate(text("Cut"))));
    for _ in 0..2 {
        app.wait(millis(300));
        app.tap(cut);
        assert_eq!(app[it].text(), "one two three");
    }
    app.wait(millis(500));
    app.tap(cut);
    assert_eq!(app[it].text(), "");
}

#[test]
fn actions_do_what_the_items_do_and_keep_to_the_same_rules() {
    let (mut app, it) = field(WORDS);
    for action in [Action::SelectAll, Action::Cut, Action::Paste, Action::Paste] {
        assert!(app.perform(it, action));
    }
    app.step(r#"{"set": "it", "password": true, "read-only": true}"#);
    let used = [Action::SelectAll, Action::Copy, Action::Cut, Action::Paste].map(|action| app.perform(it, action));
    assert_eq!((used, app[it].text()), ([true, true, false, false], "one two threeone two three"));
    assert_eq!(app.clipboard().text().unwrap(), "one two three");
}

#[test]
fn the_column_draws_its_goldens() {
    for (name, theme, direction, key) in [("light", Theme::light(), "ltr", false), ("dark", Theme::dark(), "rtl", true)]
    {
        let (mut app, it) = field(&format!(r#"{WORDS}, direction = "{direction}""#));
        app.step(r#"{"set": "it", "position": [20, 12]}"#);
        app.resize(260, 210);
        app.set_theme(theme);
        app.click(id("it"));
        app[it].set_selection(4..7);
        if key {
            app.key("ContextMenu");
        } else {
            right_click(&mut app, it, 6);
            app.move_to(text("Copy"));
        }
        app.assert_golden(format!("golden/harness/field-menu-{name}.png"));
    }
}
