//! What moves where nobody can see it keeps no frames running, and misses nothing by that.

use proptest::prelude::*;
use rimlight::testing::Harness;
use rimlight::{Animation, Color, Easing, Panel, Pose, Ui};

use crate::common::{listen, millis, node, scene, seeded};

const FOREVER: &str = r#"duration = 1, repeat = "forever", alternate = true"#;

/// Ways to keep `IT` out of sight, each with the step that brings it back.
const HIDEOUTS: [(&str, &str); 8] = [
    (
        r#"kind = "scroll-view", size = [200, 100], children = [{ kind = "box", size = [9, 400], min-size = [9, 400] }, IT]"#,
        r#"{"reveal": "it"}"#,
    ),
    (
        r#"kind = "box", size = [50, 50], clip = true, children = [{ kind = "box", position = [150, 0], children = [IT] }]"#,
        r#"{"set": "out", "clip": false}"#,
    ),
    (r#"kind = "box", position = [-400, 0], children = [IT]"#, r#"{"set": "out", "position": [0, 0]}"#),
    (r#"kind = "box", visible = false, children = [IT]"#, r#"{"set": "out", "visible": true}"#),
    (r#"kind = "box", opacity = 0, children = [IT]"#, r#"{"set": "out", "opacity": 1}"#),
    (r#"kind = "box", scale = 0, children = [IT]"#, r#"{"set": "out", "scale": 1}"#),
    (r#"kind = "pages", children = [{ kind = "box" }, { kind = "box", children = [IT] }]"#, r#"{"page": "it"}"#),
    (
        r#"kind = "tabs", options = ["A", "B"], children = [{ kind = "box" }, { kind = "box", children = [IT] }]"#,
        r#"{"page": "it"}"#,
    ),
];

fn hidden(hideout: &str, keys: &str) -> Harness {
    let hideout = hideout.replace("IT", &format!(r#"{{ id = "it", {keys} }}"#));
    scene(&format!(r#"children = [{{ id = "out", {hideout} }}]"#), 300, 200)
}

fn is_awake(ui: &mut Ui) -> bool {
    ui.deadline().is_some_and(|deadline| deadline < millis(1))
}

#[test]
fn what_moves_out_of_sight_sleeps_and_comes_back_where_it_should_be() {
    let poses = [
        "by = { rotation = 360 }",
        "to = { opacity = 0.2 }",
        r#"to = { color = "red", background = "blue" }"#,
        r#"to = { scale = 1.5 }, easing = "back-out""#,
        "by = { position = [10, -10] }",
        r#"to = { offset = ["50%", 0] }"#,
        "to = { outline = { width = 3 }, radius = 5, border = { width = 2 } }",
        "to = { box-shadow = { blur = 10 }, shadow = { blur = 4 } }",
    ];
    let labels = poses.map(|pose| format!(r#"kind = "label", text = "Hi", animation = {{ {pose}, {FOREVER} }}"#));
    let others = [
        r#"kind = "spinner""#,
        r#"kind = "progress-bar", indeterminate = true"#,
        r#"kind = "label", text = "Far too long for it", size = [40, 20], overflow = "marquee""#,
        &format!(
            r#"kind = "scroll-view", size = [40, 20], children = [{{ kind = "label", text = "a b c d e f g h i j" }}],
            animation = {{ to = {{ scroll = [0, 30] }}, {FOREVER} }}"#
        ),
        &format!(r#"kind = "progress-bar", animation = {{ to = {{ value = 1 }}, {FOREVER} }}"#),
    ];
    for keys in labels.iter().map(String::as_str).chain(others) {
        for (hideout, back) in HIDEOUTS {
            let [mut app, mut watched] = [(); 2].map(|()| hidden(hideout, keys));
            assert_eq!(app.deadline(), None, "{keys} in {hideout}");
            watched.step(back);
            app.wait(millis(1300));
            watched.wait(millis(1300));
            assert_eq!(app.deadline(), None, "{keys} in {hideout}");
            app.step(back);
            assert!(is_awake(&mut app), "{keys} in {hideout}");
            // Scrolling to a node goes by its pose at the time.
            assert!(back.contains("reveal") || app.bitmap() == watched.bitmap(), "{keys} in {hideout}");
        }
    }
}

#[test]
fn an_animation_out_of_sight_reads_back_rightly_and_ends_on_time() {
    for (hideout, _) in HIDEOUTS {
        let mut app = hidden(hideout, r#"kind = "label", text = "Hi""#);
        let (it, heard) = (node(&app, "it"), listen(&mut app));
        app.step(r#"{"animate": "it", "name": "turn", "to": {"rotation": 80}, "duration": 2}"#);
        assert_eq!(app.deadline(), Some(millis(2000)));
        app.wait(millis(500));
        assert_eq!((app[it].rotation(), app.deadline()), (20.0, Some(millis(1500))));
        app.wait(millis(1500));
        assert_eq!((app[it].rotation(), heard(), app.deadline()), (80.0, vec!["finished it turn".into()], None));
    }
}

#[test]
fn a_call_in_a_sequence_is_made_on_time_out_of_sight() {
    for (hideout, _) in HIDEOUTS {
        let mut app = hidden(hideout, r#"kind = "label", text = "Hi""#);
        let (it, calls) = (node(&app, "it"), app.store(Vec::new()));
        let call = Animation::custom(millis(0), move |ui, _| {
            let now = ui.time().as_millis();
            ui[calls].push(now);
        });
        let turn = Animation::by(millis(300), Pose::new().with_rotation(10.0));
        app.animate(it, Animation::sequence([turn.clone(), call, turn]).with_repeat(2));
        let mut wakes = 0;
        while let Some(deadline) = app.deadline() {
            assert!(deadline >= millis(300));
            app.wait(deadline);
            wakes += 1;
        }
        assert_eq!((&app[calls][..], wakes), (&[300, 900][..], 4));
    }
}

#[test]
fn what_can_come_into_sight_or_move_something_else_keeps_running() {
    let square = r#"kind = "box", size = [20, 20], background = "red""#;
    let moving = |pose: &str| format!("animation = {{ {pose}, {FOREVER} }}");
    let cases = [
        format!("{square}, position = [-100, 0], {}", moving("to = { position = [10, 0] }")),
        format!("{square}, position = [0, 300], {}", moving(r#"to = { offset = [0, "-900%"] }"#)),
        format!("{square}, position = [-100, 0], {}", moving("to = { scale = 8 }")),
        format!("{square}, position = [5, 5], scale = 0, {}", moving("to = { scale = 1 }")),
        format!("{square}, position = [-25, 0], {}", moving("to = { rotation = -80 }")),
        format!("{square}, position = [-100, 0], {}", moving("to = { size = [200, 20] }")),
        format!("{square}, position = [-40, 0], {}", moving("to = { box-shadow = { spread = 30 } }")),
        format!(
            "{square}, position = [-130, 0], {}",
            moving(r#"to = { position = [-30, 0] }, easing = "elastic-out""#)
        ),
        format!(
            r#"{square}, position = [-60, 0], animation = {{ by = {{ position = [9, 0] }}, duration = 0.1, repeat = "forever" }}"#
        ),
        format!("{square}, opacity = 0, {}", moving("to = { opacity = 1 }")),
        // Its box is out of sight, and its shadow or its child is not.
        format!(
            "{square}, position = [-40, 0], box-shadow = {{ offset = [50, 0] }}, {}",
            moving("to = { opacity = 0 }")
        ),
        format!(
            r#"kind = "box", position = [-400, 0], children = [{{ {square}, position = [300, 0] }}], {}"#,
            moving("by = { position = [120, 0] }")
        ),
        // Neither would get there alone.
        format!(
            r#"kind = "box", position = [-100, 0], children = [{{ {square}, {0} }}], {0}"#,
            moving("by = { offset = [50, 0] }")
        ),
        format!(
            r#"kind = "column", children = [{{ {square}, opacity = 0, {} }}, {{ {square} }}]"#,
            moving("to = { size = [20, 60] }")
        ),
        format!(
            r#"kind = "column", position = [0, -90], children = [{{ kind = "label", text = "a", {} }}, {{ {square} }}]"#,
            moving("to = { font-size = 90 }")
        ),
        format!(
            r#"kind = "box", position = [0, -90], clip = true, children = [{{ {square}, {} }}]"#,
            moving("to = { size = [20, 200] }")
        ),
        format!(
            r#"kind = "box", opacity = 0, children = [{{ kind = "menu", visible = true }}], {}"#,
            moving("by = { offset = [50, 0] }")
        ),
    ];
    for keys in cases {
        let mut app = scene(&format!("children = [{{ {keys} }}]"), 100, 200);
        let first = app.bitmap();
        let mut changes = false;
        for _ in 0..6 {
            assert!(is_awake(&mut app), "{keys}");
            app.wait(millis(160));
            changes |= app.bitmap() != first;
        }
        assert!(changes, "{keys}");
    }
}

#[test]
fn a_custom_animation_may_show_its_own_node() {
    let mut app = scene(r#"children = [{ kind = "label", id = "it", text = "Alarm" }]"#, 99, 30);
    let it = node(&app, "it");
    app.animate(it, Animation::custom(millis(1000), move |ui, part| ui[it].set_visible(part > 0.5)).forever());
    assert!(!app[it].visible() && is_awake(&mut app));
}

#[test]
fn a_size_that_changes_inside_what_is_cut_off_sleeps() {
    let grows = format!(r#"kind = "label", text = "a", animation = {{ to = {{ font-size = 40 }}, {FOREVER} }}"#);
    for hideout in [
        r#"kind = "box", position = [0, 0], opacity = 0, children = [IT]"#,
        r#"kind = "box", size = [50, 50], offset = [-90, 0], clip = true, children = [IT]"#,
        r#"kind = "box", visible = false, children = [IT]"#,
    ] {
        assert_eq!(hidden(hideout, &grows).deadline(), None, "{hideout}");
    }
}

#[test]
fn what_has_drifted_away_for_good_sleeps() {
    let mut app = scene(r#"children = [{ kind = "label", id = "it", text = "Hi" }]"#, 100, 30);
    app.step(r#"{"animate": "it", "by": {"position": [60, 0]}, "duration": 1, "repeat": "forever"}"#);
    assert!(is_awake(&mut app));
    app.wait(millis(2100));
    assert_eq!(app.deadline(), None);
}

#[test]
fn a_caret_out_of_sight_does_not_blink() {
    let toml = r#"children = [{ kind = "scroll-view", id = "view", size = [200, 100], children = [
        { kind = "text-field", id = "it", multiline = true, size = [150, 200], min-size = [150, 200] },
        { kind = "box", size = [9, 400], min-size = [9, 400] }] }]"#;
    let mut app = scene(toml, 200, 100);
    app.click([20, 20]);
    for (scroll, blinks) in [(0, true), (80, false), (300, false), (0, true)] {
        app.step(&format!(r#"{{"set": "view", "scroll": [0, {scroll}]}}"#));
        assert_eq!(app.deadline().is_some(), blinks, "at {scroll}");
    }
}

fn animation() -> impl Strategy<Value = Animation> {
    let pose = (0..6, -60.0..60.0_f32, -60.0..60.0_f32).prop_map(|(key, x, y)| match key {
        0 => Pose::new().with_position(x, y),
        1 => Pose::new().with_offset(x, rimlight::Length::Percent(y * 5.0)),
        2 => Pose::new().with_scale(x / 20.0, y / 20.0),
        3 => Pose::new().with_rotation(x * y / 9.0),
        4 => Pose::new().with_opacity((x / 30.0).max(0.0)),
        _ => Pose::new().with_background(Color::rgb(x as u8, 0, 99)),
    });
    let easings = vec![Easing::Linear, Easing::Linear, Easing::BackIn, Easing::BackOut, Easing::ElasticOut];
    let tween = (pose, 0..3, 50..400_u64, prop::sample::select(easings)).prop_map(|(pose, form, time, easing)| {
        let tween = match form {
            0 => Animation::to(millis(time), pose),
            1 => Animation::by(millis(time), pose),
            _ => Animation::between(millis(time), pose, Pose::new()),
        };
        tween.with_easing(easing)
    });
    tween.prop_recursive(2, 4, 2, |part| {
        (prop::collection::vec(part, 1..3), any::<[bool; 2]>(), 1..4_u32).prop_map(
            |(parts, [together, back], rounds)| {
                let whole = if together { Animation::parallel(parts) } else { Animation::sequence(parts) };
                whole.with_alternate(back).with_repeat(rounds)
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_pixel_changes_before_the_deadline(
        nodes in prop::collection::vec((animation(), -90.0..90.0_f32, -90.0..90.0_f32, any::<[bool; 2]>()), 1..4),
    ) {
        let mut ui = Ui::new();
        ui.set_screen_size(48, 48);
        let mut parent = ui.root();
        for (animation, x, y, [clips, faded]) in nodes {
            let panel = Panel::new().with_position(x, y).with_size(30.0, 12.0).with_background(Color::RED);
            parent = ui.add(parent, panel.with_clip(clips && faded).with_opacity(f32::from(clips || !faded))).into();
            ui.animate(parent, animation);
        }
        let (mut before, mut wakes_at) = (ui.snapshot().unwrap(), Some(millis(0)));
        for _ in 0..40 {
            if wakes_at.is_some_and(|at| at <= ui.time()) {
                (before, wakes_at) = (ui.snapshot().unwrap(), ui.deadline().map(|deadline| ui.time() + deadline));
            }
            ui.advance(millis(31));
            prop_assert!(wakes_at.is_some_and(|at| at <= ui.time()) || ui.snapshot().unwrap() == before);
        }
    }
}

#[test]
fn what_only_a_state_makes_visible_keeps_frames_running() {
    let mut app = scene(
        &format!(
            r#"children = [{{ kind = "checkbox", id = "it", position = [0, 0], size = [30, 30], opacity = 0, states.checked.opacity = 1,
                animation = {{ to.size = [90, 90], {FOREVER} }} }}]"#
        ),
        100,
        100,
    );
    assert_eq!(app.deadline(), None);
    app.step(r#"{"set": "it", "checked": true}"#);
    assert!(app.deadline().is_some_and(|rest| rest < millis(20)));
}
