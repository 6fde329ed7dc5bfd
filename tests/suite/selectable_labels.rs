//! Selecting and copying the text of a label.

use rimlight::testing::{Harness, Locator, id, role, text};
use rimlight::{
    Action, Caret, Color, Cursor, Handle, Image, Input, Label, List, PixelPoint, Pointer, Role, ScrollView, Text,
    Theme, Ui,
};

use crate::common::{extent, millis, node, pixels, scene};

const FINGER: Pointer = Pointer::Touch(0);
const WORDS: &str = r#"text = "one two three\nfour five""#;

fn label(keys: &str) -> (Harness, Handle<Label>) {
    let label = format!("{{ kind = 'label', id = 'it', selectable = true, position = [20, 60], {keys} }}");
    let app = scene(&format!("children = [{label}, {{ kind = 'keyboard', id = 'keys', docked = true }}]"), 300, 200);
    let it = app.find("it").unwrap();
    (app, it)
}

/// Where the caret before a byte is on screen.
fn spot(app: &mut Harness, it: Handle<Label>, index: usize) -> PixelPoint {
    let middle = app.text_layout(it).unwrap().caret_rect(Caret::before(index)).center();
    app.node_to_screen(it, middle)
}

fn drag(app: &mut Harness, it: Handle<Label>, from: usize, to: usize) {
    let [from, to] = [from, to].map(|index| spot(app, it, index));
    app.wait(millis(500));
    app.drag(from, to);
}

fn selected(app: &Harness, it: Handle<Label>) -> &str {
    &app[it].text()[app[it].selection()]
}

fn slide(app: &mut Harness, from: impl Into<Locator>, to: PixelPoint) {
    app.point(from, |at| Input::Press(FINGER, at));
    app.input(Input::Move(FINGER, to));
    app.wait(millis(200));
    app.input(Input::Release(FINGER, to));
}

fn long_press(app: &mut Harness, it: Handle<Label>, index: usize) {
    let at = spot(app, it, index);
    app.input(Input::Press(FINGER, at));
    app.wait(millis(600));
    app.input(Input::Release(FINGER, at));
    app.wait(millis(500));
}

fn items(app: &mut Harness) -> Vec<String> {
    app.locate_all(role(Role::MenuItem)).into_iter().map(|item| app.semantics(item).name).collect()
}

#[test]
fn a_plain_label_is_no_larger_than_its_text_and_takes_no_input() {
    assert_eq!(size_of::<Label>(), size_of::<Text>());
    let (mut app, it) = label(WORDS);
    app[it].set_selectable(false);
    let at = spot(&mut app, it, 1);
    assert!(!app.click(at) && !app.set_focus(it) && !app.perform(it, Action::SelectAll));
}

#[test]
fn it_lies_and_looks_as_a_plain_one_until_something_is_selected() {
    for keys in [
        "text = 'one two three four', size = [70, 90], align = 'justify', vertical-align = 'bottom', padding = 4",
        "text = 'one two three four', size = [70, 'auto'], overflow = 'ellipsis', outline = { width = 2, color = 'red' }",
        "text = 'one two three four', size = [70, 'auto'], overflow = 'shrink', direction = 'rtl'",
        "text = 'one two three four', size = [70, 'auto'], overflow = 'marquee'",
        "text = 'אחד שניים שלושה', size = [70, 'auto'], overflow = 'marquee'",
        "spans = ['one ', { text = 'two', font-size = 30, color = 'red' }], states.hovered.shadow = { blur = 2 }",
    ] {
        let (mut app, it) = label(keys);
        app.click(it);
        assert_eq!(app.focus(), Some(it.into()));
        let focused = app.bitmap();
        app[it].set_selectable(false);
        assert!(app.bitmap() == focused, "{keys}");
    }
}

#[test]
fn the_mouse_selects_by_a_drag_and_by_double_and_triple_clicks() {
    let (mut app, it) = label(WORDS);
    drag(&mut app, it, 16, 4);
    assert_eq!((app.cursor(), selected(&app, it)), (Cursor::Text, "two three\nfo"));
    let at = spot(&mut app, it, 5);
    app.wait(millis(500));
    for wanted in ["", "two", "one two three"] {
        app.click(at);
        assert_eq!(selected(&app, it), wanted);
    }
    app.key("Primary+C");
    assert_eq!(app.clipboard().text().as_deref(), Some("one two three"));
    assert!(!app[node(&app, "keys")].visible() && app.text_cursor().is_none());
    assert_eq!(app.deadline(), None);
}

#[test]
fn keys_select_and_those_that_do_nothing_go_on() {
    let (mut app, it) = label(WORDS);
    app.key("Tab");
    for (key, is_used, wanted) in [
        ("ArrowUp", false, ""),
        ("ArrowLeft", false, ""),
        ("Primary+C", false, ""),
        ("Shift+ArrowRight", true, "o"),
        ("Shift+End", true, "one two three"),
        ("Home", true, ""),
        ("ArrowDown", true, ""),
        ("ArrowDown", false, ""),
        ("Shift+End", true, "four five"),
        ("Primary+A", true, "one two three\nfour five"),
    ] {
        assert_eq!((app.key(key), selected(&app, it)), (is_used, wanted), "{key}");
    }
    app.clipboard().set_text("other");
    for key in ["x", "Backspace", "Primary+X", "Primary+V", "Primary+Z", "Enter", "PageDown"] {
        assert!(!app.key(key), "{key}");
    }
    assert_eq!(selected(&app, it), "one two three\nfour five");
}

#[test]
fn it_selects_across_directions_wrapped_lines_and_spans() {
    let (mut app, it) = label("text = 'ab אבגד cd'");
    drag(&mut app, it, 1, 7);
    assert_eq!(selected(&app, it), "b אב");
    let (mut app, it) =
        label("spans = ['one ', { text = 'two three', font-size = 24 }, ' four'], size = [100, 'auto']");
    drag(&mut app, it, 2, 11);
    assert_eq!((app.text_lines(it).len(), selected(&app, it)), (2, "e two thr"));
    let (mut app, it) = label(r#"text = "a\r\n\tb c""#);
    drag(&mut app, it, 0, 5);
    assert_eq!(selected(&app, it), "a\r\n\tb");
}

#[test]
fn all_includes_what_an_ellipsis_hides() {
    let (mut app, it) = label("text = 'one two three four', size = [50, 'auto'], overflow = 'ellipsis'");
    app.key("Tab");
    app.key("Primary+A");
    app.perform(it, Action::Copy);
    assert_eq!(app.clipboard().text().as_deref(), Some("one two three four"));
}

#[test]
fn a_finger_selects_by_a_long_press_and_moves_the_handles() {
    let (mut app, it) = label(WORDS);
    long_press(&mut app, it, 5);
    assert_eq!((items(&mut app), selected(&app, it)), (vec!["Copy".to_owned(), "Select all".to_owned()], "two"));
    let handle = app.locate(text("Selection end"));
    let (from, [old, new]) = (app.click_point(handle).unwrap(), [7, 18].map(|index| spot(&mut app, it, index)));
    slide(&mut app, from, PixelPoint::new(from.x + new.x - old.x, from.y + new.y - old.y));
    app.wait(millis(500));
    app.tap(text("Copy"));
    assert_eq!(app.clipboard().text().as_deref(), Some("two three\nfour"));
    let at = spot(&mut app, it, 1);
    app.tap(at);
    assert_eq!((selected(&app, it), app.children(it).count(), app.focus()), ("", 0, None));
}

#[test]
fn its_menu_has_its_own_captions_or_is_off() {
    let (mut app, it) = label("text = 'one', edit-menu = { copy = 'Kopieren', select-all = 'Alles' }");
    app.point(it, |at| Input::Press(Pointer::RightButton, at));
    app.point(it, |at| Input::Release(Pointer::RightButton, at));
    assert_eq!(items(&mut app), ["Kopieren", "Alles"]);
    app.click(text("Alles"));
    assert_eq!(selected(&app, it), "one");
    app.step(r#"[{"set": "it", "selectable": false}, {"set": "it", "edit-menu": "none"}]"#);
    app.step(r#"{"set": "it", "selectable": true}"#);
    long_press(&mut app, it, 1);
    assert_eq!((items(&mut app).len(), selected(&app, it)), (0, "one"));
}

#[test]
fn the_selection_outlasts_only_a_change_after_its_end() {
    let (mut app, it) = label("text = 'one two'");
    long_press(&mut app, it, 5);
    app[it].set_text("one two three");
    app.frame();
    assert_eq!((items(&mut app).len(), selected(&app, it)), (2, "two"));
    app[it].set_text("ééé");
    assert_eq!(selected(&app, it), "");
    app.frame();
    assert_eq!(app.children(it).count(), 0);
}

#[test]
fn a_label_that_is_made_plain_under_a_finger_loses_the_handle() {
    for is_replaced in [false, true] {
        let (mut app, it) = label(WORDS);
        long_press(&mut app, it, 5);
        let handle = app.locate(text("Selection end"));
        app.point(handle, |at| Input::Press(FINGER, at));
        app.input(Input::Move(FINGER, PixelPoint::new(120.0, 95.0)));
        match is_replaced {
            true => app[it] = Label::new("new").with_position(20.0, 60.0),
            false => app[it].set_selectable(false),
        }
        app.wait(millis(200));
        app.input(Input::Release(FINGER, PixelPoint::new(130.0, 95.0)));
        app.frame();
        assert!(app.get(handle).is_none() && app[it].selection().is_empty());
        assert!(is_replaced || app.children(it).count() == 0);
    }
}

fn list() -> (Harness, Handle<List>) {
    let items = Vec::from_iter((0..100).map(|row| format!("line number {row}")));
    let template = "{ kind = 'label', id = 'line', selectable = true }";
    let list = format!("kind = 'list', id = 'log', size = [200, 200], template = {template}, items = {items:?}");
    let app = scene(&format!("children = [{{ {list} }}]"), 200, 200);
    let log = app.find("log").unwrap();
    (app, log)
}

#[test]
fn a_finger_on_it_scrolls_a_list_in_any_direction() {
    let (mut app, log) = list();
    slide(&mut app, id("log.3.line"), PixelPoint::new(70.0, 54.0));
    assert_eq!(app.property(log, "scroll").unwrap(), 100.into());
    assert_eq!((app.focus(), app.nodes_in_use().count()), (Some(log.into()), 0));
    slide(&mut app, id("log.3.line"), PixelPoint::new(20.0, 54.0));
    assert_eq!(app[app.find::<Label>("log.3.line").unwrap()].selection(), 0..0);
}

#[test]
fn a_tap_or_a_click_on_it_picks_its_row_and_a_selection_does_not() {
    let (mut app, log) = list();
    app.tap(id("log.1.line"));
    assert_eq!(app[log].selected(), Some(1));
    app.click(id("log.2.line"));
    app.key("ArrowDown");
    assert_eq!(app[log].selected(), Some(3));
    let it = app.find("log.1.line").unwrap();
    drag(&mut app, it, 0, 4);
    assert_eq!(selected(&app, it), "line");
    long_press(&mut app, it, 7);
    assert_eq!((selected(&app, it), app[log].selected()), ("number", Some(3)));
}

#[test]
fn a_drag_past_the_edge_of_a_view_scrolls_it() {
    let label = format!("{{ kind = 'label', id = 'it', selectable = true, text = {:?} }}", "line\n".repeat(30));
    let mut app = scene(
        &format!("children = [{{ kind = 'scroll-view', id = 'view', size = [99, 99], children = [{label}] }}]"),
        200,
        200,
    );
    app.drag([1, 5], [20, 190]);
    assert!(app[app.find::<ScrollView>("view").unwrap()].scroll()[1] > 50.0);
    assert!(selected(&app, app.find("it").unwrap()).starts_with(&"line\n".repeat(9)));
}

#[test]
fn the_selections_colour_reaches_just_the_selected_part_of_each_span() {
    let spans = "spans = ['II', { text = 'II', color = 'blue' }], font-size = 60, parts.selection.color = 'red'";
    let (mut app, it) = label(spans);
    drag(&mut app, it, 1, 3);
    let ([left, _, right, _], [from, to]) =
        (extent(&app.bitmap(), |own| own == Color::RED.to_rgba()), [1, 3].map(|at| spot(&mut app, it, at).x as i32));
    assert!((from..from + 10).contains(&left) && (to - 10..=to).contains(&right));
    assert!(pixels(&app.bitmap()).any(|(x, _, own)| x > to && own == Color::BLUE.to_rgba()));
}

#[test]
fn a_screen_reader_hears_a_label_and_can_select_in_it() {
    let (mut app, it) = label(WORDS);
    assert!(app.perform(it, Action::SetSelection(7, 4)) && !app.perform(it, Action::Cut));
    let own = app.semantics(it);
    assert_eq!((own.role, own.name.as_str(), own.selection), (Role::Label, app[it].text(), Some([7, 4])));
}

#[test]
fn its_looks() {
    let spans = "spans = ['Pump ', { text = 'P-204', font-weight = 700 }, ' stopped: ', { text = 'low oil', color = 'var(--danger)' }, ' pressure at 06:12.']";
    let mixed = "text = 'המשאבה P-204 נעצרה בשעה 06:12 בגלל לחץ נמוך', direction = 'rtl'";
    for (name, theme) in [("light", Theme::light()), ("dark", Theme::dark())] {
        let mut sheet = Ui::new();
        for (column, keys) in (0_u8..).zip([spans, spans, mixed]) {
            let (mut app, it) = label(&format!("{keys}, size = [190, 'auto']"));
            app.resize(230, 130);
            app.set_theme(theme.clone());
            match column {
                0 => drag(&mut app, it, 5, 32),
                1 => long_press(&mut app, it, 13),
                _ => drag(&mut app, it, 4, 16),
            }
            sheet.add(sheet.root(), Image::new(app.bitmap()).with_position(230.0 * f32::from(column), 0.0));
        }
        Harness::new(sheet, 690, 130).assert_golden(format!("golden/harness/selectable-label-{name}.png"));
    }
}
