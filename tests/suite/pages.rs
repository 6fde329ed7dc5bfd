//! Pages, tabs and inactivity.

use rimlight::testing::{Harness, id, text};
use rimlight::{Action, Color, Label, Pages, Rect, Ui, Value};

use crate::common::{NOTHING, lines, listen, millis, node, pixels, rect, scene};

fn book(keys: &str) -> Harness {
    let page = |name: &str| {
        format!(
            r#"{{ kind = "box", id = "{name}", background = "{name}", children = [{{ kind = "button", id = "in-{name}" }}] }}"#
        )
    };
    let pages = ["red", "blue", "yellow"].map(page).join(", ");
    scene(&format!(r#"children = [{{ id = "book", size = [200, 100], {keys}, children = [{pages}] }}]"#), 260, 100)
}

fn colors(app: &mut Harness) -> [Color; 3] {
    let image = app.bitmap();
    [60, 140, 230].map(|x| image.pixel(x, 90))
}

#[test]
fn one_page_fills_the_node_and_a_step_turns_to_the_page_of_any_node() {
    let mut app = book(r#"kind = "pages""#);
    let heard = listen(&mut app);
    app.step(r#"{"page": "in-blue"}"#);
    assert_eq!(colors(&mut app), [Color::BLUE, Color::BLUE, Color::WHITE]);
    app.key("Tab");
    assert_eq!(app.focus(), Some(node(&app, "in-blue")));
    app.step(r#"{"remove": "red"}"#);
    assert_eq!(colors(&mut app)[0], Color::BLUE);
    app.step(r#"{"remove": "blue"}"#);
    assert_eq!(colors(&mut app)[0], Color::YELLOW);
    assert_eq!(heard(), NOTHING);
    let message = app.apply(&r#"{"page": "book"}"#.parse().unwrap()).unwrap_err().to_string();
    assert!(message.ends_with("`book` is not inside `pages` or `tabs`"), "{message}");
}

#[test]
fn a_slide_stays_inside_the_node_takes_no_click_and_goes_back_the_other_way() {
    let mut app = book(r#"kind = "pages", transition = "slide", transition-duration = 1"#);
    let heard = listen(&mut app);
    app.step(r#"[{"page": "blue"}, {"wait": 0.5}, {"click": [110, 10]}]"#);
    assert_eq!(colors(&mut app), [Color::RED, Color::BLUE, Color::WHITE]);
    app.step(r#"[{"wait": 0.5}, {"page": "red"}, {"wait": 0.5}]"#);
    assert_eq!(colors(&mut app), [Color::RED, Color::BLUE, Color::WHITE]);
    app.step(r#"[{"page": "yellow"}, {"wait": 1}]"#);
    assert!(app.bitmap() == book(r#"kind = "pages", selected = 2"#).bitmap());
    assert!(heard().is_empty() && app.deadline().is_none());
    app.step(r#"[{"set": "book", "transition": null}, {"page": "blue"}]"#);
    assert_eq!(rect(&mut app, "blue"), Rect::new(0.0, 0.0, 200.0, 100.0));
}

#[test]
fn a_fade_mixes_both_pages() {
    let mut app = book(r#"kind = "pages", transition = "fade", transition-duration = 1"#);
    app.step(r#"[{"page": "blue"}, {"wait": 0.5}]"#);
    let [red, green, blue, _] = colors(&mut app)[0].to_rgba();
    assert!(red > green + 40 && blue > green + 40);
}

#[test]
fn pages_go_round_by_themselves_and_sleep_in_between() {
    let mut app = book(r#"kind = "pages", interval = 10"#);
    assert_eq!(app.deadline(), Some(millis(10_000)));
    for (time, color) in [(9_999, Color::RED), (1, Color::BLUE), (20_000, Color::RED), (300_000, Color::RED)] {
        app.wait(millis(time));
        assert_eq!(colors(&mut app)[0], color);
    }
    app.step(r#"{"set": "book", "interval": null}"#);
    assert_eq!(app.deadline(), None);
}

#[test]
fn pages_that_turn_by_themselves_report_it_only_if_asked_and_only_while_they_show() {
    for kind in ["pages", "tabs"] {
        let mut app = book(&format!(r#"kind = "{kind}", interval = 10"#));
        let heard = listen(&mut app);
        app.step(r#"[{"wait": 10}, {"set": "book", "turn-events": true}, {"wait": 30}]"#);
        assert_eq!(heard(), ["turned book 2", "turned book 0", "turned book 1"]);
        app.step(r#"[{"page": "red"}, {"set": "book", "visible": false}, {"wait": 30}]"#);
        app.step(r#"[{"set": "book", "visible": true}, {"remove": "red"}, {"remove": "blue"}]"#);
        assert_eq!(heard(), NOTHING);
        app.wait(millis(10_000));
        assert_eq!(heard(), ["turned book 0"]);
        app.step(r#"[{"remove": "yellow"}, {"wait": 30}]"#);
        assert_eq!(heard(), NOTHING);
    }
}

#[test]
fn a_turn_is_heard_in_rust() {
    let mut ui = Ui::new();
    let pages = ui.add(ui.root(), Pages::new().with_interval(millis(500)).with_turn_events(true));
    for name in ["One", "Two"] {
        ui.add(pages, Label::new(name));
    }
    let played = ui.store(Vec::new());
    ui.on(pages, Pages::TURNED, move |ui, index| {
        let time = ui.time();
        ui[played].push((index, time));
    });
    let mut app = Harness::new(ui, 100, 100);
    app.wait(millis(1200));
    assert_eq!(app[played], [(1, millis(500)), (0, millis(1000))]);
}

#[test]
fn tabs_turn_their_pages_by_pointer_and_by_arrow() {
    let mut app = book(r#"kind = "tabs", options = ["A", "B", "C"], padding = 4"#);
    let heard = listen(&mut app);
    assert_eq!(rect(&mut app, "red"), Rect::new(4.0, 48.0, 192.0, 48.0));
    app.click([60, 20]);
    assert_eq!(colors(&mut app)[0], Color::BLUE);
    ["ArrowRight", "ArrowRight", "Tab", "ArrowRight"].into_iter().for_each(|key| _ = app.key(key));
    assert_eq!(heard(), ["changed book 1", "changed book 2", "changed book 0"]);
    app.click(id("in-red"));
    assert_eq!(heard(), ["clicked in-red"]);
}

#[test]
fn inactivity_is_reported_once_until_the_user_is_back() {
    let mut app = scene("idle-timeout = 30", 9, 9);
    let heard = listen(&mut app);
    app.step(r#"[{"wait": 29}, {"move": [3, 3]}, {"wait": 29}, {"set": "root", "background": "red"}]"#);
    assert_eq!(heard(), NOTHING);
    app.step(r#"{"wait": 100}"#);
    assert!(heard() == ["idle root"] && app.deadline().is_none() && app.idle_time() == millis(129_000));
    app.step(r#"[{"key": "a"}, {"wait": 30}]"#);
    assert_eq!(heard(), ["idle root"]);
}

#[test]
fn a_page_that_is_leaving_takes_no_key() {
    let mut app = book(r#"kind = "pages", transition = "fade""#);
    let heard = listen(&mut app);
    app.step(
        r#"[{"set": "in-red", "shortcut": "F5"}, {"key": "Tab"}, {"page": "blue"}, {"key": "Enter"}, {"key": "F5"}]"#,
    );
    app.step(r#"[{"key": "Tab"}, {"key": "Enter"}]"#);
    assert_eq!(heard(), ["clicked in-blue"]);
}

#[test]
fn the_page_that_is_asked_for_shows_even_if_its_index_is_the_old_one() {
    let mut app = book(r#"kind = "tabs", options = ["A", "B", "C"], selected = 1"#);
    app.step(r#"[{"remove": "red"}, {"page": "yellow"}]"#);
    assert_eq!(colors(&mut app)[0], Color::YELLOW);
    app.step(r#"{"set": "book", "selected": 2}"#);
    assert_eq!(colors(&mut app)[0], Color::WHITE);
}

fn fading(pages: &str) -> Harness {
    let keys = r#"kind = "pages", id = "book", position = [9, 9], size = [80, 40], transition = "fade", transition-duration = 1"#;
    scene(&format!("children = [{{ {keys}, children = [{pages}] }}]"), 100, 60)
}

#[test]
fn two_pages_of_one_colour_keep_it_as_they_fade() {
    let mut app = fading(&[r##"{ kind = "box", background = "#204080" }"##; 2].join(", "));
    app.step(r#"{"set": "book", "selected": 1}"#);
    for _ in 0..10 {
        app.wait(millis(100));
        assert_eq!(app.bitmap().pixel(40, 30), Color::rgb(32, 64, 128));
    }
}

#[test]
fn a_fade_goes_evenly_from_one_still_page_to_the_other() {
    let badge = r#"{ kind = "box", position = [30, 5], size = [20, 20], background = "rgb(0 200 0 / 70%)" }"#;
    for [first, second] in [
        [r#"background = "red""#, r#"background = "blue", radius = 12"#],
        [r#"background = "navy""#, r#"color = "red""#],
        [r#"color = "red""#, r#"color = "blue", size = [30, 20]"#],
        [r##"background = "#f008""##, r##"background = "#00f4", z = -1"##],
        [r#"background = "red", box-shadow = { blur = 8 }"#, r#"background = "teal", enabled = false"#],
    ] {
        let page = |keys| format!(r#"{{ kind = "label", text = "Page", {keys} }}"#);
        let mut app = fading(&[page(first), badge.to_owned(), page(second)].join(", "));
        for selected in [1, 0] {
            let before = app.bitmap();
            app.step(&format!(r#"{{"set": "book", "selected": {selected}}}"#));
            assert!(app.bitmap() == before, "{first}");
            let [_, half, nearly, after] = [200, 300, 499, 1].map(|time| {
                app.wait(millis(time));
                app.bitmap()
            });
            assert!(nearly == after && after != before, "{second}");
            for (((x, y, half), (.., from)), (.., to)) in pixels(&half).zip(pixels(&before)).zip(pixels(&after)) {
                let is_between = |i: usize| half[i].abs_diff(from[i].midpoint(to[i])) <= 1;
                assert!((0..4).all(is_between), "{first} and {second}: {half:?} at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_page_may_go_while_it_fades() {
    let mut app = book(r#"kind = "pages", transition = "fade", transition-duration = 1"#);
    app.step(r#"[{"page": "blue"}, {"wait": 0.5}]"#);
    app.step(r#"{"remove": "red"}"#);
    assert_eq!(colors(&mut app)[0], Color::rgb(127, 127, 255));
    app.wait(millis(500));
    assert_eq!(colors(&mut app)[0], Color::BLUE);
}

const SECTIONS: [&str; 9] = [
    "Section 1",
    "Section 2",
    "Section 3",
    "Section 4",
    "Section 5",
    "Section 6",
    "Section 7",
    "Section 8",
    "Section 9",
];

/// Nine tabs in 300 units, with white on both sides, for each direction and the sign of its x.
fn crowded() -> [(Harness, f32); 2] {
    [("ltr", 1.0), ("rtl", -1.0)].map(|(direction, sign)| {
        let keys =
            format!(r#"position = [50, 0], size = [300, 100], direction = "{direction}", options = {SECTIONS:?}"#);
        let page = r#"{ kind = "box", id = "page", background = "red" }"#;
        (scene(&format!(r#"children = [{{ kind = "tabs", id = "it", {keys}, children = [{page}] }}]"#), 400, 100), sign)
    })
}

fn tab(app: &mut Harness, index: usize) -> Rect {
    let it = node(app, "it");
    app.option_rect(it, index).unwrap()
}

#[track_caller]
fn assert_in_view(app: &mut Harness, index: usize) {
    let tab = tab(app, index);
    assert!(tab.x > -0.51 && tab.right() < 300.51, "tab {index} is at {tab:?}");
}

#[test]
fn tabs_that_do_not_fit_keep_their_captions_and_bring_the_selected_one_into_view() {
    for (mut app, _) in crowded() {
        let (it, heard) = (node(&app, "it"), listen(&mut app));
        assert_eq!(lines(&mut app, it), SECTIONS);
        app.key("Tab");
        for (key, index) in [("End", 8), ("Home", 0)] {
            app.key(key);
            assert_in_view(&mut app, index);
        }
        app.step(r#"{"set": "it", "selected": 5}"#);
        assert_in_view(&mut app, 5);
        app.step(r#"{"set": "it", "font-size": 24}"#);
        assert_in_view(&mut app, 5);
        app.perform(it, Action::SetValue(Value::Index(Some(1))));
        assert_in_view(&mut app, 1);
        app.click(text("Section 8"));
        assert_in_view(&mut app, 7);
        assert_eq!(heard(), [8, 0, 1, 7].map(|index| format!("changed it {index}")));
        assert!(pixels(&app.bitmap()).all(|(x, _, pixel)| (50..350).contains(&x) || pixel == [255; 4]));
    }
}

#[test]
fn a_strip_of_tabs_scrolls_by_drag_and_wheel_and_its_page_stays() {
    for (mut app, sign) in crowded() {
        let (heard, start, page) = (listen(&mut app), tab(&mut app, 0).x, rect(&mut app, "page"));
        let gone = |app: &mut Harness| (sign * (start - tab(app, 0).x)).round();
        app.drag([200, 20], [200 - 80 * sign as i32, 20]);
        assert_eq!(gone(&mut app), 80.0);
        assert!(app.wheel([200, 20], 0.0, 30.0) && app.wheel([200, 20], 10.0 * sign, 0.0));
        assert_eq!(gone(&mut app), 120.0);
        assert!(!app.wheel([200, 80], 0.0, 30.0));
        app.drag([200, 80], [120, 80]);
        app.drag([200, 20], [200, 90]);
        assert_eq!((gone(&mut app), rect(&mut app, "page"), heard()), (120.0, page, vec![]));
        app.click([200, 20]);
        assert_eq!(heard(), ["changed it 2"]);
        app.wheel([200, 20], 0.0, 9000.0);
        assert_in_view(&mut app, 8);
        app.step(r#"{"set": "it", "selected": 0}"#);
        app.step(r#"{"set": "it", "selected": 2}"#);
        assert_in_view(&mut app, 2);
    }
}

#[test]
fn a_strip_of_tabs_keeps_to_the_first_finger_and_a_press_only_stops_its_fling() {
    let [(mut app, _), _] = crowded();
    let heard = listen(&mut app);
    app.step(
        r#"[{"press": [300, 20], "touch": 0}, {"move": [270, 20], "touch": 0}, {"click": [200, 20], "touch": 1}]"#,
    );
    app.step(
        r#"[{"press": [100, 20], "touch": 1}, {"move": [130, 20], "touch": 1}, {"release": [130, 20], "touch": 1}]"#,
    );
    app.step(r#"[{"wait": 0.05}, {"move": [240, 20], "touch": 0}]"#);
    assert_eq!(tab(&mut app, 0).x, -60.0);
    app.step(r#"[{"release": [240, 20], "touch": 0}, {"wait": 0.1}]"#);
    let caught = tab(&mut app, 0).x;
    app.step(r#"[{"click": [200, 20], "touch": 0}, {"wait": 1}]"#);
    assert!(caught < -90.0 && tab(&mut app, 0).x == caught && app.deadline().is_none());
    assert_eq!(heard(), NOTHING);
}

#[test]
fn tabs_that_nearly_fit_shrink_and_do_not_scroll() {
    let [(mut app, _), _] = crowded();
    app.step(r#"{"set": "it", "options": ["Section 1", "Section 2", "Section 3"]}"#);
    let it = node(&app, "it");
    assert_eq!(lines(&mut app, it), SECTIONS[..3]);
    assert_eq!(tab(&mut app, 2).right().round(), 300.0);
    assert!(!app.wheel([200, 20], 0.0, 30.0));
}
