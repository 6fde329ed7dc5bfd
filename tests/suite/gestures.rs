//! A gesture has one owner and one end, whatever happens to the tree meanwhile.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;

use crate::command::folder;
use crate::common::{NOTHING, listen, millis, node, scene, seeded};

const JOG: &str = r#"children = [
    { kind = "box", id = "panel", children = [{ kind = "button", id = "jog", text = "Jog", press-events = true }] },
    { kind = "dialog", id = "alarm", visible = false, children = [{ kind = "label", text = "Alarm" }] },
]"#;

const INTERRUPTIONS: [&str; 7] = [
    r#"{"remove": "jog"}"#,
    r#"{"remove": "panel"}"#,
    r#"{"set": "panel", "children": []}"#,
    r#"{"set": "panel", "visible": false}"#,
    r#"{"set": "panel", "enabled": false}"#,
    r#"{"set": "panel", "inert": true}"#,
    r#"{"set": "alarm", "visible": true}"#,
];

fn space(state: KeyState) -> KeyEvent {
    KeyEvent::new(" ", state)
}

#[test]
fn a_button_reports_a_hold_once_however_many_hold_it() {
    let mut app = scene(JOG, 400, 300);
    let heard = listen(&mut app);
    app.step(r#"[{"press": "jog", "touch": 0}, {"press": "jog", "touch": 1}, {"release": [390, 290], "touch": 0}]"#);
    assert_eq!(heard(), ["pressed jog"]);
    app.step(r#"[{"release": "jog", "touch": 1}, {"key": "Space"}]"#);
    assert_eq!(heard(), ["released jog", "clicked jog", "pressed jog", "released jog", "clicked jog"]);
    app.step(r#"[{"set": "jog", "press-events": false}, {"click": "jog"}]"#);
    assert_eq!(heard(), ["clicked jog"]);
}

#[test]
fn a_hold_ends_at_once_and_without_a_click_whatever_interrupts_it() {
    for (interruption, by_key) in INTERRUPTIONS.into_iter().flat_map(|own| [(own, false), (own, true)]) {
        let mut app = scene(JOG, 400, 300);
        let heard = listen(&mut app);
        if by_key {
            app.key("Tab");
            app.input(space(KeyState::Pressed));
        } else {
            app.press(id("jog"));
        }
        app.step(interruption);
        app.frame();
        assert_eq!(heard(), ["pressed jog", "released jog"], "{interruption}");
        app.release([20, 20]);
        app.input(space(KeyState::Released));
        assert_eq!((heard(), app.deadline()), (vec![], None), "{interruption}");
    }
}

#[test]
fn a_reload_ends_a_hold() {
    let folder = folder(&[("jog.toml", JOG)]);
    let mut app = Harness::new(Ui::load_reloadable(folder.path().join("jog.toml"), |_| {}).unwrap(), 400, 300);
    let heard = listen(&mut app);
    app.press(id("jog"));
    app.reload().unwrap();
    app.release(id("jog"));
    assert_eq!(heard(), ["pressed jog", "released jog"]);
}

#[test]
fn a_removed_node_hears_its_cancel_outside_any_callback_and_with_its_handle_good() {
    let mut ui = Ui::new();
    let (jog, stop) =
        (ui.add(ui.root(), Button::new("Jog")), ui.add(ui.root(), Button::new("Stop").with_position(99, 0)));
    ui[jog].set_id("jog");
    let log = Rc::new(RefCell::new(Vec::new()));
    let (first, second) = (log.clone(), log.clone());
    ui.on(stop, Button::CLICKED, move |ui, ()| {
        // It holds the log across the removal, as an app holds its model.
        let mut log = first.borrow_mut();
        assert!(ui.remove(jog) && ui.get(jog).is_none());
        ui.add(ui.root(), Label::new("new").with_id("jog"));
        log.push("removed".to_owned());
    });
    ui.on_event(jog, move |ui, event| {
        if let Event::Cancel(_) = event {
            ui[jog].set_text("Stopped");
            let icon = ui.add(jog, Spinner::new());
            ui.after(millis(5), |_| {});
            ui.animate(jog, Animation::to(millis(900), Pose::new().with_opacity(0.0)));
            assert!(ui.rect(jog).width > 0.0 && ui.rect(icon).width == 0.0 && !ui.remove(jog) && !ui.set_focus(jog));
            second.borrow_mut().push(ui[jog].text().to_owned());
        }
        false
    });
    let mut app = Harness::new(ui, 400, 300);
    app.point(jog, |at| Input::Press(Pointer::Touch(7), at));
    app.tap(stop);
    app.wait(millis(10));
    assert_eq!(log.take(), ["removed", "Stopped"]);
    assert!(app.get(jog).is_none() && app.find::<Label>("jog").is_ok());
    assert_eq!((app.node_count(), app.deadline()), (3, None));
}

#[test]
fn a_hold_is_released_whatever_the_buttons_own_callbacks_do() {
    for (kind, removes) in [("Release", true), ("Release", false), ("Move", true), ("Click", true)] {
        let mut app = scene(JOG, 400, 300);
        let (jog, running) = (app.find::<Button>("jog").unwrap(), app.store(Vec::new()));
        app.on_event(jog, move |ui, event| format!("{event:?}").starts_with(kind) && (!removes || !ui.remove(jog)));
        app.on_event(jog, move |ui, _| !ui[jog].visible());
        app.on(jog, Button::PRESSED, move |ui, ()| ui[running].push(true));
        app.on(jog, Button::RELEASED, move |ui, ()| {
            let is_there = ui[jog].text() == "Jog";
            ui[running].push(!is_there);
        });
        app.step(r#"[{"press": [20, 20]}, {"release": [21, 20]}]"#);
        assert_eq!((&app[running][..], app.get(jog).is_none()), (&[true, false][..], removes), "{kind}");
    }
}

#[test]
fn losing_the_window_cancels_presses_and_lets_go_of_keys() {
    let mut app = scene(JOG, 400, 300);
    let (heard, keys, jog) = (listen(&mut app), app.store(Vec::new()), node(&app, "jog"));
    app.on_key(move |ui, key| {
        ui[keys].push((key.key().to_owned(), key.is_down()));
        true
    });
    app.press(id("jog"));
    app.input(space(KeyState::Pressed));
    app.input(KeyEvent::new("F2", KeyState::Pressed));
    app.input(Input::FocusLost);
    app.frame();
    assert!(!app.view(jog).is_pressed());
    assert!(app[keys].contains(&("F2".into(), false)));
    app.input(space(KeyState::Released));
    app.release(id("jog"));
    assert_eq!(heard(), ["pressed jog", "released jog"]);
}

const VIEWS: &str = r#"children = [
    { kind = "box", id = "panel", children = [
        { kind = "slider", id = "level", size = [120, 30], position = [250, 0] },
        { kind = "scroll-view", id = "outer", size = [200, 300], children = [
            { kind = "button", id = "top", size = [150, 150] },
            { kind = "scroll-view", id = "inner", size = [200, 100], min-size = [200, 100], children = [
                { kind = "box", size = [9, 160] }] },
            { kind = "box", size = [9, 2000] },
        ] },
    ] },
    { kind = "dialog", id = "alarm", visible = false },
]"#;

fn scrolled(app: &Harness, id: &str) -> f64 {
    app[app.find::<ScrollView>(id).unwrap()].scroll()[1]
}

#[test]
fn a_drag_stops_when_its_node_is_covered_or_inert() {
    for interruption in &INTERRUPTIONS[3..] {
        let mut app = scene(VIEWS, 400, 300);
        let heard = listen(&mut app);
        app.step(r#"[{"press": "level"}, {"press": [50, 100], "touch": 0}, {"move": [50, 60], "touch": 0}]"#);
        app.step(interruption);
        app.step(r#"[{"move": [360, 15]}, {"move": [50, 10], "touch": 0}]"#);
        app.step(r#"[{"set": "panel", "visible": true, "enabled": true, "inert": false}, {"set": "alarm", "visible": false}]"#);
        app.step(r#"[{"release": [350, 15]}, {"release": [50, 0], "touch": 0}, {"wait": 2}]"#);
        assert_eq!((heard(), scrolled(&app, "outer")), (vec!["changed level 0.5".into()], 40.0), "{interruption}");
    }
}

#[test]
fn a_second_finger_moves_a_view_only_once_the_first_has_gone() {
    let mut app = scene(VIEWS, 400, 300);
    let heard = listen(&mut app);
    app.step(r#"[{"press": [50, 280], "touch": 0}, {"move": [50, 260], "touch": 0}]"#);
    app.step(r#"[{"press": [50, 50], "touch": 1}, {"move": [50, 35], "touch": 1}, {"release": [50, 35], "touch": 1}]"#);
    app.step(r#"[{"click": [197, 290], "touch": 1}, {"move": [50, 240], "touch": 0}]"#);
    assert_eq!(scrolled(&app, "outer"), 40.0);
    app.step(
        r#"[{"press": [50, 90], "touch": 1}, {"move": [50, 70], "touch": 1}, {"release": [50, 240], "touch": 0}]"#,
    );
    app.step(r#"[{"move": [50, 69], "touch": 1}, {"move": [50, 59], "touch": 1}]"#);
    assert_eq!((scrolled(&app, "outer"), heard()), (50.0, vec![]));
}

#[test]
fn a_run_of_wheel_steps_stays_with_the_view_that_took_the_first() {
    let mut app = scene(VIEWS, 400, 300);
    let turn = |app: &mut Harness, steps| {
        for _ in 0..steps {
            app.wheel([50, 100], 0.0, 30.0);
            app.wait(millis(30));
        }
        [scrolled(app, "outer"), scrolled(app, "inner")]
    };
    assert_eq!(turn(&mut app, 12), [360.0, 0.0]);
    app.step(r#"[{"set": "outer", "scroll": [0, 100]}, {"wait": 0.4}]"#);
    assert_eq!(turn(&mut app, 5), [100.0, 60.0]);
    app.wait(millis(400));
    assert_eq!(turn(&mut app, 1), [130.0, 60.0]);
}

#[test]
fn a_resting_finger_follows_what_data_moves_and_not_what_the_user_scrolls() {
    let mut app = scene(VIEWS, 400, 300);
    let heard = listen(&mut app);
    app.step(
        r#"[{"press": [50, 20], "touch": 0}, {"set": "top", "margin": [90, 0]}, {"release": [50, 20], "touch": 0}]"#,
    );
    assert_eq!(heard(), ["clicked top"]);
    app.step(
        r#"[{"press": [50, 230], "touch": 0}, {"wheel": [50, 9], "by": [0, 60]}, {"release": [50, 230], "touch": 0}]"#,
    );
    app.step(r#"[{"press": [146, 90], "touch": 0}, {"release": [153, 90], "touch": 0}]"#);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn a_press_does_not_reach_a_node_that_the_loss_of_the_focus_has_covered() {
    let mut app = scene(VIEWS, 400, 300);
    let (heard, top, alarm) = (listen(&mut app), node(&app, "top"), node(&app, "alarm"));
    app.set_focus(top);
    app.on_event(top, move |ui, event| {
        if *event == Event::Blur {
            ui[alarm].set_visible(true);
        }
        false
    });
    app.step(r#"[{"press": "level"}, {"release": [360, 15]}]"#);
    assert_eq!(heard(), NOTHING);
}

#[test]
fn tab_goes_on_from_where_the_focus_was_lost() {
    let buttons = ["a", "b", "c", "d"].map(|id| format!(r#"{{ kind = "button", id = "{id}" }}"#)).join(",");
    let toml = format!(
        r#"children = [{{ kind = "row", children = [{buttons}] }}, {{ kind = "dialog", id = "ask", visible = false }}]"#
    );
    let asked = r#"{"set": "ask", "visible": true}, {"wait": 1}, {"remove": "c"}, {"set": "ask", "visible": false}"#;
    for loss in [r#"{"set": "c", "enabled": false}"#, r#"{"set": "c", "visible": false}"#, r#"{"remove": "c"}"#, asked]
    {
        for (key, expected) in [("Tab", "d"), ("Shift+Tab", "b")] {
            let mut app = scene(&toml, 400, 300);
            app.step(&format!(r#"[{{"focus": "c"}}, {loss}, {{"key": "{key}"}}]"#));
            assert_eq!(app.focus(), app.find_node(expected), "{loss}");
            app.step(r#"[{"focus": null}, {"key": "Tab"}]"#);
            assert_eq!(app.focus(), app.find_node("a"));
        }
    }
}

#[test]
fn a_view_that_was_set_to_its_end_follows_it_whenever_the_user_is_there() {
    for (axes, axis, by) in [("vertical", 1, "0, "), ("horizontal", 0, ""), ("both", 1, "0, ")] {
        let content = r#"children = [{ kind = "box", id = "log", size = [300, 300] }]"#;
        let view = format!(r#"kind = "scroll-view", id = "v", scroll = "end", axes = "{axes}", size = [100, 100]"#);
        let mut app = scene(&format!("children = [{{ {view}, {content} }}]"), 400, 300);
        let wheel = |by_this: i32| format!(r#"{{"wheel": [9, 9], "by": [{by}{by_this}{}]}}"#, [", 0", ""][axis]);
        let grow = |app: &mut Harness, before: String, side: u32| {
            app.step(&format!(r#"[{before}, {{"set": "log", "size": [{side}, {side}]}}]"#));
            let offset = app[app.find::<ScrollView>("v").unwrap()].scroll();
            assert_eq!(offset[1 - axis], 0.0);
            offset[axis]
        };
        assert_eq!([grow(&mut app, wheel(-30), 400), grow(&mut app, wheel(500), 500)], [170.0, 400.0], "{axes}");
    }
}

const PLAYGROUND: &str = r#"children = [
    { kind = "box", id = "left", size = [200, 300], children = [{ kind = "column", children = [
        { kind = "button", id = "jog", size = [190, 50], press-events = true, long-press = true },
        { kind = "slider", id = "level", size = [190, 40] },
        { kind = "dropdown", id = "unit", size = [190, 40], options = ["bar", "psi"] },
        { kind = "text-field", id = "note", size = [190, 40], text = "one two" },
        { kind = "scroll-view", id = "view", size = [190, 120], children = [
            { kind = "switch", id = "pump", size = [150, 90] }, { kind = "checkbox", id = "fan", size = [150, 90] }] },
    ] }] },
    { kind = "list", id = "alarms", position = [200, 0], size = [200, 300], item-key = "n", template = [
        { kind = "label", id = "n", grow = 1 }, { kind = "button", id = "ack", size = [90, 40], press-events = true },
    ], children = [{ kind = "menu", context = true, children = [{ kind = "menu-item", id = "mute", text = "Mute" }] }] },
    { kind = "dialog", id = "ask", visible = false, children = [
        { kind = "button", id = "yes", size = [200, 120], press-events = true }] },
]"#;

/// What the nodes have been told, and what they have said.
#[derive(Default)]
struct Ledger {
    watched: HashSet<NodeId>,
    /// For each pointer, the nodes that were offered it, and have heard of no end since.
    offered: BTreeSet<(Pointer, String)>,
    ends: Vec<(Pointer, String)>,
    held_buttons: HashSet<NodeId>,
    faults: Vec<String>,
}

fn lineage(ui: &Ui, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| ui.parent(node))
}

/// Has the ledger follow each control that it does not know yet.
fn watch_controls(ui: &mut Ui, ledger: &Rc<RefCell<Ledger>>) {
    let mut pending = vec![ui.root()];
    while let Some(node) = pending.pop() {
        pending.extend(ui.children(node));
        if ui[node].interaction() == Interaction::None || !ledger.borrow_mut().watched.insert(node) {
            continue;
        }
        let (ledger, name) = (ledger.clone(), format!("{node:?}"));
        ui.on_event(node, move |_, event| {
            let ledger = &mut *ledger.borrow_mut();
            match *event {
                Event::Press(at) | Event::DragStart(at) | Event::DragUnclaimed(at) => {
                    ledger.offered.insert((at.pointer, name.clone()));
                }
                Event::Move(at) if !ledger.offered.contains(&(at.pointer, name.clone())) => {
                    ledger.faults.push(format!("{name} got a move outside a press"));
                }
                Event::Release(PointerEvent { pointer, .. }) | Event::Cancel(pointer) => {
                    if !ledger.offered.remove(&(pointer, name.clone())) {
                        ledger.faults.push(format!("{name} got {event:?} with no press open"));
                    }
                    ledger.ends.push((pointer, name.clone()));
                }
                _ => {}
            }
            false
        });
    }
}

/// Notes the holds of buttons, and any other signal from a node that the user could not have reached.
fn watch_signals(ui: &mut Ui, ledger: Rc<RefCell<Ledger>>, modal_before: State<Option<NodeId>>) {
    ui.on_signal(move |ui, signal| {
        let (ledger, node) = (&mut *ledger.borrow_mut(), signal.node());
        let is_usable = |node: NodeId| {
            ui[node].enabled() && !ui[node].inert() && (ui[node].visible() || ui[node].overlay().is_some())
        };
        let is_in_reach = lineage(ui, node).all(is_usable)
            && ui[modal_before].is_none_or(|modal| {
                lineage(ui, node).any(|above| {
                    above == modal
                        || Some(above)
                            == ui.get(modal).and_then(|_| ui.parent(modal)).filter(|&parent| parent != ui.root())
                })
            });
        let is_sound = match signal.name() {
            "released" => ledger.held_buttons.remove(&node),
            "pressed" => ledger.held_buttons.insert(node) && is_in_reach,
            "dismissed" => true,
            _ => is_in_reach,
        };
        if !is_sound {
            ledger.faults.push(format!("`{}` from {:?}", signal.name(), ui[node].id()));
        }
    });
}

#[derive(Clone, Debug)]
enum Deed {
    /// A finger goes down, or moves and perhaps comes up.
    Finger {
        finger: u64,
        to: [u16; 2],
        is_small: bool,
        lifts: bool,
    },
    Key(&'static str, bool),
    Step(String),
    Wait(u64),
    LoseWindow,
    Reload,
}

fn deeds() -> impl Strategy<Value = Deed> {
    let ids =
        prop::sample::select(&["left", "jog", "level", "view", "pump", "note", "unit", "alarms", "ask", "yes"][..]);
    let flags = prop::sample::select(&["visible", "enabled", "inert"][..]);
    let items = prop::sample::subsequence(Vec::from_iter(0..14), 0..14).prop_shuffle();
    prop_oneof![
        16 => (0..2_u64, [0..400_u16, 0..300], any::<[bool; 2]>())
            .prop_map(|(finger, to, [is_small, lifts])| Deed::Finger { finger, to, is_small, lifts }),
        4 => (prop::sample::select(&[" ", " ", "Tab", "Enter", "Escape", "ArrowDown", "x"][..]), any::<bool>())
            .prop_map(|(key, is_down)| Deed::Key(key, is_down)),
        4 => (ids.clone(), flags, any::<bool>()).prop_map(|(id, flag, on)| Deed::Step(format!(r#"{{"set": "{id}", "{flag}": {on}}}"#))),
        1 => ids.prop_map(|id| Deed::Step(format!(r#"{{"remove": "{id}"}}"#))),
        1 => any::<bool>().prop_map(|on| Deed::Step(format!(r#"{{"set": "ask", "visible": {on}}}"#))),
        3 => items.prop_map(|items| Deed::Step(format!(r#"{{"set": "alarms", "items": {items:?}}}"#))),
        1 => (0..400, -90..90).prop_map(|(x, by)| Deed::Step(format!(r#"{{"wheel": [{x}, 250], "by": [0, {by}]}}"#))),
        3 => (0..700_u64).prop_map(Deed::Wait),
        1 => prop::sample::select(vec![Deed::LoseWindow, Deed::Reload]),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_press_ends_once_and_nothing_out_of_reach_speaks(deeds in prop::collection::vec(deeds(), 1..60)) {
        let folder = folder(&[("s.toml", PLAYGROUND)]);
        let mut ui = Ui::load_reloadable(folder.path().join("s.toml"), |_| {}).unwrap();
        ui.set_system_fonts(false);
        ui.set_screen_size(400, 300);
        ui.apply(&r#"{"set": "alarms", "items": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}"#.parse().unwrap()).unwrap();
        let (ledger, modal_before) = (Rc::new(RefCell::new(Ledger::default())), ui.store(None));
        watch_signals(&mut ui, ledger.clone(), modal_before);
        // Where each finger is, and whether a node was told of its press.
        let mut fingers: [Option<(PixelPoint, bool)>; 2] = [None; 2];
        let lift_all = (0..2).map(|finger| Deed::Finger { finger, to: [5; 2], is_small: true, lifts: true });
        let count = deeds.len();
        for (index, deed) in deeds.into_iter().chain(lift_all).chain([Deed::Key(" ", false)]).enumerate() {
            ui.update();
            watch_controls(&mut ui, &ledger);
            ui[modal_before] = ui.modal();
            match deed {
                Deed::Finger { finger, to, is_small, lifts } => {
                    let (pointer, [x, y], own) = (Pointer::Touch(finger), to.map(f32::from), &mut fingers[finger as usize]);
                    let is_own = |(other, _): &(Pointer, String)| *other == pointer;
                    let Some((from, was_told)) = *own else {
                        if index < count {
                            ui.input(Input::Press(pointer, PixelPoint::new(x, y)));
                            *own = Some((PixelPoint::new(x, y), ledger.borrow().offered.iter().any(is_own)));
                        }
                        continue;
                    };
                    let near = PixelPoint::new(from.x + x % 11.0 - 5.0, from.y + y % 11.0 - 5.0);
                    let at = if is_small { near } else { PixelPoint::new(x, y) };
                    ui.input(if lifts { Input::Release(pointer, at) } else { Input::Move(pointer, at) });
                    *own = (!lifts).then_some((at, was_told));
                    if lifts {
                        let ledger = &mut *ledger.borrow_mut();
                        // A node that takes a drag over has an end of its own.
                        let ends = ledger.ends.extract_if(.., |end| is_own(end)).count();
                        prop_assert!((usize::from(was_told)..=2).contains(&ends), "{ends} ends");
                        ledger.offered.retain(|own| !is_own(own));
                    }
                }
                Deed::Key(key, is_down) => _ = ui.input(KeyEvent::new(key, if is_down { KeyState::Pressed } else { KeyState::Released })),
                // It may name a node that has been removed.
                Deed::Step(step) => _ = ui.apply(&step.parse().unwrap()),
                Deed::Wait(time) => ui.advance(millis(time)),
                Deed::LoseWindow => _ = ui.input(Input::FocusLost),
                Deed::Reload => ui.reload().unwrap(),
            }
        }
        ui.update();
        let ledger = ledger.borrow();
        prop_assert!(ledger.faults.is_empty() && ledger.held_buttons.is_empty(), "{:?}", ledger.faults);
        prop_assert!(ledger.watched.iter().all(|&node| ui.get(node).is_none() || !ui.view(node).is_pressed()));
    }
}

/// Does one of the things that an app's callback may do, to a button or to the row that holds them all.
fn meddle(ui: &mut Ui, buttons: [Handle<Button>; 3], (deed, target): (u8, usize)) {
    let Some(button) = ui.get(buttons[target]).map(|_| buttons[target]) else { return };
    match deed {
        0 => _ = ui.remove(button),
        1 => _ = ui.parent(button).map(|row| ui.remove(row)),
        2 => ui[button].set_visible(false),
        3 => ui[button].set_enabled(false),
        4 => _ = ui.set_focus(button),
        5 => _ = ui.add(ui.root(), Dialog::new()),
        6 => _ = ui.update(),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_hold_is_released_whatever_callbacks_do_to_the_tree(
        inputs in prop::collection::vec((0..7_u8, 0..2_u64, 0..150_u8), 1..16),
        deeds in prop::collection::vec((0..40_u8, 0..3_usize), 64),
    ) {
        let mut ui = Ui::new();
        let row = ui.add(ui.root(), Row::new());
        let buttons = [(); 3].map(|()| ui.add(row, Button::new("").with_size(50, 50)));
        let (deeds, holds) = (ui.store(deeds), ui.store([0; 3]));
        let act = move |ui: &mut Ui| {
            let deed = ui[deeds].pop().unwrap_or((u8::MAX, 0));
            meddle(ui, buttons, deed);
        };
        for (index, button) in buttons.into_iter().enumerate() {
            for (signal, change) in [(Button::PRESSED, 1), (Button::RELEASED, -1)] {
                ui.on(button, signal, move |ui, ()| {
                    ui[holds][index] += change;
                    assert!((0..=1).contains(&ui[holds][index]) && ui.get(button).is_some());
                    act(ui);
                });
            }
            ui.on_event(button, move |ui, _| {
                assert!(ui.get(button).is_some());
                act(ui);
                false
            });
        }
        for (sort, finger, x) in inputs {
            let (pointer, at) = (Pointer::Touch(finger), PixelPoint::new(x.into(), 20.0));
            ui.input(match sort {
                0 | 1 => Input::Press(pointer, at),
                2 => Input::Move(pointer, at),
                3 => Input::Release(pointer, at),
                4 => space(KeyState::Pressed).into(),
                5 => space(KeyState::Released).into(),
                _ => KeyEvent::new("Escape", KeyState::Pressed).into(),
            });
        }
        ui.input(Input::FocusLost);
        ui.update();
        prop_assert_eq!(ui[holds], [0; 3]);
    }
}

#[test]
fn clicks_on_either_side_of_a_loss_of_focus_are_no_double_click() {
    let mut app =
        scene(r#"children = [{ kind = "text-field", id = "field", text = "word", size = [200, 30] }]"#, 200, 40);
    app.click([150, 15]);
    app.input(Input::FocusLost);
    app.click([150, 15]);
    app.type_text("s");
    assert_eq!(app.property(node(&app, "field"), "text").unwrap(), "words".into());
}
