//! The handles at the ends of a finger's selection.

use rimlight::testing::{Harness, id, text};
use rimlight::{Handle, Input, PixelPoint, ScrollView, TextField, Theme};

use super::{DOCKED, FINGER, down, field, items, long_press, page, placed, selected, slide, spot, up};
use crate::common::{NOTHING, assert_near, millis, node, rect};

const WORDS: &str = r#"text = "one two three four""#;
const START: &str = "Selection start";
const END: &str = "Selection end";

/// Where a finger can take a handle, if it shows.
fn grip(app: &mut Harness, name: &str) -> Option<PixelPoint> {
    let handle = *app.locate_all(text(name)).first()?;
    app.click_point(handle).filter(|&at| app.node_at(at) == Some(handle))
}

fn shown(app: &mut Harness) -> [bool; 2] {
    [START, END].map(|name| grip(app, name).is_some())
}

/// Drags a handle as far as it is from one caret to another.
#[track_caller]
fn drag(app: &mut Harness, it: Handle<TextField>, name: &str, [from, to]: [usize; 2]) {
    let (at, from, to) = (grip(app, name).unwrap(), spot(app, it, from), spot(app, it, to));
    let target = PixelPoint::new(at.x + to.x - from.x, at.y + to.y - from.y);
    down(app, at);
    slide(app, target);
    up(app, target);
}

#[test]
fn a_long_press_or_a_double_tap_brings_handles_and_a_tap_or_the_mouse_does_not() {
    let (mut app, it) = field(WORDS);
    let (nodes, at) = (app.node_count(), spot(&mut app, it, 5));
    (0..2).for_each(|_| _ = app.click(at));
    assert_eq!((selected(&app, it), app.node_count()), ("two", nodes));
    app.tap(at);
    assert_eq!((selected(&app, it), app.node_count()), ("", nodes));
    app.tap(at);
    assert_eq!(shown(&mut app), [true; 2]);
    app.tap(at);
    assert_eq!(selected(&app, it), "one two three four", "a third tap reaches the field");
    app.wait(millis(600));
    long_press(&mut app, it, 10);
    assert_eq!((shown(&mut app), selected(&app, it)), ([true; 2], "three"));
    assert_eq!(app.deadline(), None);
}

#[test]
fn each_handle_moves_its_end_and_may_pass_the_other() {
    for keys in ["", ", scale = 1.5, anchor = [0, 0]", ", font-size = 10", ", rotation = 10"] {
        let (mut app, it) = field(&format!("{WORDS}{keys}"));
        long_press(&mut app, it, 5);
        let handle = app.locate(text(END));
        assert!(app.rect(handle).width >= 44.0 && app.rect(handle).height >= 40.0);
        drag(&mut app, it, END, [7, 11]);
        assert_eq!(selected(&app, it), "two thr", "{keys}");
        drag(&mut app, it, START, [4, 1]);
        assert_eq!(selected(&app, it), "ne two thr", "{keys}");
        drag(&mut app, it, START, [1, 11]);
        assert_eq!(selected(&app, it), "ne two thr", "it never comes to nothing");
        drag(&mut app, it, START, [1, 16]);
        assert_eq!(selected(&app, it), "ee fo", "{keys}");
        drag(&mut app, it, END, [16, 18]);
        assert_eq!((selected(&app, it), app.focus()), ("ee four", Some(it.into())), "{keys}");
    }
}

#[test]
fn handles_hang_away_from_the_selection_whichever_way_it_runs() {
    for (direction, words) in [("rtl", "אבג דהו זחט"), ("ltr", "abcdef דהו זחט")] {
        let (mut app, it) = field(&format!(r#"direction = "{direction}", font = "DejaVu Sans", text = "{words}""#));
        long_press(&mut app, it, 9);
        assert_eq!(selected(&app, it), "דהו");
        let [start, end] = [START, END].map(|name| grip(&mut app, name).unwrap().x);
        assert!(end < spot(&mut app, it, 13).x && spot(&mut app, it, 7).x < start, "{direction}");
        drag(&mut app, it, END, [13, 16]);
        assert_eq!(selected(&app, it), "דהו ז");
    }
}

#[test]
fn a_handle_crosses_lines_and_works_in_a_password() {
    let (mut app, it) = field(r#"multiline = true, text = "one two\nthree four\nfive""#);
    long_press(&mut app, it, 5);
    drag(&mut app, it, END, [7, 21]);
    assert_eq!(selected(&app, it), "two\nthree four\nfi");
    let (mut app, it) = field(r#"password = true, text = "sécret""#);
    long_press(&mut app, it, 3);
    drag(&mut app, it, END, [18, 9]);
    assert_eq!(selected(&app, it), "séc");
}

#[test]
fn a_handle_past_the_edge_scrolls_by_the_clock_and_then_rests() {
    let long = format!(r#"text = "{}""#, "word ".repeat(40));
    let tall = format!(r#"multiline = true, text = "{}end""#, r"word\n".repeat(20));
    for (keys, past) in [(long, [300, 125]), (tall, [200, 200])] {
        let (mut app, it) = field(&keys);
        long_press(&mut app, it, 2);
        let at = grip(&mut app, END).unwrap();
        down(&mut app, at);
        slide(&mut app, past);
        let first = app[it].selection();
        (1..20).for_each(|step| slide(&mut app, [past[0] + step % 2, past[1]]));
        assert!(app[it].selection() == first && first.end < app[it].text().len());
        assert_eq!(items(&mut app), NOTHING, "the bar keeps out of the way");
        app.wait(millis(10_000));
        up(&mut app, past);
        assert_eq!(app[it].selection(), 0..app[it].text().len());
        assert_eq!((shown(&mut app), app.deadline()), ([false, true], None));
        assert_eq!(items(&mut app), ["Cut", "Copy"]);
    }
}

#[test]
fn handles_follow_a_scroll_view_hang_out_of_it_and_scroll_it() {
    let tall = format!(
        r#"id = "it", kind = "text-field", multiline = true, lines = 30, text = "{}end""#,
        r"word\n".repeat(29)
    );
    let view = r#"id = "view", kind = "scroll-view", position = [40, 80], size = [240, 70]"#;
    let (mut app, it) = page(&format!("{{ {view}, children = [{{ {tall} }}] }}"));
    let view = app.find::<ScrollView>("view").unwrap();
    long_press(&mut app, it, 12);
    let before = grip(&mut app, END).unwrap();
    assert!(before.y > rect(&mut app, "view").bottom());
    for (by, y) in [(20.0, Some(before.y - 20.0)), (100.0, None), (-120.0, Some(before.y))] {
        app.wheel([260, 100], 0.0, by);
        app.wait(millis(1000));
        assert_eq!(grip(&mut app, END).map(|at| at.y), y);
    }
    down(&mut app, before);
    slide(&mut app, [200, 220]);
    app.wait(millis(5000));
    assert!(selected(&app, it).ends_with("end") && app[view].scroll()[1] > 400.0);
}

#[test]
fn handles_go_up_with_the_page_and_leave_the_keyboard_up() {
    let low = format!(r#"{{ id = "it", kind = "text-field", position = [60, 350], {WORDS} }}"#);
    let (mut app, it) = page(&format!("{low}, {DOCKED}"));
    long_press(&mut app, it, 5);
    let (handle, end) = (app.locate(text(END)), spot(&mut app, it, 7));
    assert_near(app.rect(handle).x, end.x - 4.0, 0.01);
    assert!(end.y < rect(&mut app, "keys").y);
    drag(&mut app, it, END, [7, 13]);
    assert!(selected(&app, it) == "two three" && app[node(&app, "keys")].visible());
    app.tap(text("t").within(id("keys")));
    assert_eq!((shown(&mut app), app[it].text()), ([false; 2], "one t four"));
}

#[test]
fn handles_and_the_bar_leave_nothing_behind_even_in_the_middle_of_a_drag() {
    let endings = [
        r#"{"type": "x"}"#,
        r#"{"compose": "x"}"#,
        r#"{"key": "ArrowLeft"}"#,
        r#"{"key": "Escape"}"#,
        r#"{"click": [200, 100]}"#,
        r#"{"focus": null}"#,
        r#"{"set": "it", "text": "other"}"#,
        r#"{"set": "it", "enabled": false}"#,
        r#"{"set": "it", "visible": false}"#,
        r#"{"set": "ask", "visible": true}"#,
    ];
    for (ending, drags) in endings.into_iter().flat_map(|ending| [(ending, false), (ending, true)]) {
        let (mut app, it) = page(&format!(r#"{}, {{ id = "ask", kind = "dialog", visible = false }}"#, placed(WORDS)));
        let nodes = app.node_count();
        long_press(&mut app, it, 5);
        if drags {
            let at = grip(&mut app, END).unwrap();
            down(&mut app, at);
            slide(&mut app, [190, at.y as i32]);
        }
        app.step(ending);
        let selection = app[it].selection();
        up(&mut app, [100, 130]);
        app.wait(millis(11_000));
        assert_eq!((app.node_count(), app[it].selection(), app.deadline()), (nodes, selection, None), "{ending}");
    }
}

#[test]
fn a_cancelled_drag_stops_scrolling() {
    let (mut app, it) = field(&format!(r#"text = "{}""#, "word ".repeat(40)));
    long_press(&mut app, it, 2);
    let at = grip(&mut app, END).unwrap();
    down(&mut app, at);
    slide(&mut app, [300, 125]);
    app.input(Input::Cancel(FINGER));
    let selection = app[it].selection();
    app.wait(millis(1000));
    assert_eq!(app[it].selection(), selection);
}

#[test]
fn the_undrawn_part_of_a_handle_leaves_a_tap_to_any_other_control() {
    for kind in [r#""button""#, r#""text-field""#, r#""button", enabled = false"#] {
        let under = format!(r#"{{ id = "under", kind = {kind}, position = [60, 122], size = [300, 40] }}"#);
        let (mut app, it) = page(&format!("{}, {under}", placed(WORDS)));
        long_press(&mut app, it, 5);
        let (handle, under) = (app.locate(text(END)), node(&app, "under"));
        let own = app.rect(handle);
        let [drop, beside, below] =
            [(14.0, 20.0), (36.0, 20.0), (14.0, 36.0)].map(|(x, y)| PixelPoint::new(own.x + x, own.y + y));
        assert_eq!([drop, beside, below].map(|at| app.node_at(at)), [handle, under, under].map(Some), "{kind}");
        app[under].set_visible(false);
        assert_eq!([drop, beside, below].map(|at| app.node_at(at)), [Some(handle); 3]);
    }
}

#[test]
fn the_undrawn_part_of_a_handle_leaves_a_tap_to_the_keyboard() {
    let low = format!(r#"{{ id = "it", kind = "text-field", position = [60, 350], {WORDS} }}"#);
    let (mut app, it) = page(&format!("{low}, {DOCKED}"));
    long_press(&mut app, it, 5);
    let handle = app.locate(text(END));
    let own = app.rect(handle);
    app.tap(PixelPoint::new(own.right() - 4.0, own.bottom() - 1.0));
    assert_eq!(app[it].text(), "one r three four");
}

#[test]
fn handles_and_the_bar_go_when_the_field_is_covered() {
    for (cover, is_covered) in [
        (r#"kind = "button", size = [480, 400]"#, true),
        (r#"kind = "box", background = "gold", size = [480, 400]"#, true),
        (r#"kind = "box", background = "gold", size = [480, 400], z = -1"#, false),
        (r#"kind = "box", background = "black", size = [480, 400], opacity = 0.3"#, false),
        (r#"kind = "box", size = [480, 400]"#, false),
        (r#"kind = "button", position = [220, 80], size = [40, 40]"#, false),
    ] {
        let (mut app, it) = page(&format!(r#"{}, {{ id = "cover", visible = false, {cover} }}"#, placed(WORDS)));
        long_press(&mut app, it, 5);
        let cut = app.locate(text("Cut"));
        let cut = app.click_point(cut).unwrap();
        app.step(r#"{"set": "cover", "visible": true}"#);
        assert_eq!((shown(&mut app), items(&mut app).is_empty()), ([!is_covered; 2], is_covered), "{cover}");
        assert_eq!(app.deadline(), None);
        app.tap(cut);
        assert_eq!(app[it].text().contains("two"), is_covered, "{cover}");
    }
}

#[test]
fn handles_and_the_bar_draw_their_goldens() {
    let (mut app, it) = field(r#"size = [360, "auto"], text = "Two coffees and a lemon cake""#);
    app.resize(480, 160);
    app.clipboard().set_text("tea");
    long_press(&mut app, it, 20);
    app.assert_golden("golden/harness/field-handles.png");

    let captions = r#"{ cut = "גזור", copy = "העתק", paste = "הדבק", select-all = "בחר הכל" }"#;
    let hebrew = r#"direction = "rtl", font = "DejaVu Sans", text = "שני קפה ועוגת לימון\nבלי סוכר, 2 כפיות""#;
    let (mut app, it) = page(&format!(
        r#"{{ id = "it", kind = "text-field", position = [60, 12], size = [360, "auto"], multiline = true, {hebrew}, edit-menu = {captions} }}"#
    ));
    app.resize(480, 160);
    app.set_theme(Theme::dark());
    long_press(&mut app, it, 18);
    drag(&mut app, it, END, [24, 42]);
    app.assert_golden("golden/harness/field-handles-rtl-dark.png");
}
