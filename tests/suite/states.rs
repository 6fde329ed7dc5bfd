//! The looks of states: their order, their blending, and the children that follow a control.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;

use crate::common::{millis, node, scene, seeded};

/// A point inside a control at the corner of the screen, clear of its caption.
fn fill(app: &mut Harness) -> Color {
    app.bitmap().pixel(6, 20)
}

fn button(keys: &str) -> Harness {
    scene(&format!("children = [{{ kind = 'button', id = 'it', size = [80, 40], radius = 0, {keys} }}]"), 120, 60)
}

const ORDER: [&str; 7] = ["checked", "selected", "hovered", "focused", "pressed", "invalid", "disabled"];

/// A control that is in whatever states of its own a test asks for.
struct Probe(States);

impl Widget for Probe {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn states(&self) -> States {
        self.0
    }

    fn kind(&self) -> &'static str {
        "probe"
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each layer gives a background for some of the seven states, and perhaps a plain one, which is the eighth bit.
    #[test]
    fn a_later_layer_wins_and_within_one_the_later_state(layers: [(u8, u8); 4], now in 0..128_u8) {
        let color = |layer: usize, bit: usize| Color::rgb(50 * layer as u8, 30 * bit as u8, 7);
        let layers = layers.map(|(one, other)| one & other);
        let [kind, first, second, own] = [0, 1, 2, 3].map(|layer| {
            let given = |bit: usize| (layers[layer] >> bit & 1 == 1).then(|| color(layer, bit).to_string());
            // The order in which they are written must make no difference.
            let states = (0..7).rev().filter_map(|bit| Some((ORDER[bit], json!({ "background": given(bit)? }))));
            let mut style = json!({ "states": serde_json::Value::from_iter(states) });
            if let Some(plain) = given(7) {
                style["background"] = json!(plain);
            }
            style
        });
        let mut it = own;
        (it["kind"], it["size"], it["style"]) = (json!("probe"), json!([9, 30]), json!(["first", "second"]));
        it["states"]["disabled"]["opacity"] = json!(1);
        let text = json!({ "theme": { "kinds": { "probe": kind } }, "styles": { "second": second, "first": first }, "children": [it] });
        let loader = Loader::new().with_kind(Kind::new("probe", "A probe.", || Node::new(Probe(States::NONE))));
        let mut ui = loader.from_json(&text.to_string()).unwrap();
        let probe = ui.downcast::<Probe>(ui.children(ui.root()).next().unwrap()).unwrap();
        let all = [States::CHECKED, States::SELECTED, States::HOVERED, States::FOCUSED, States::PRESSED, States::INVALID];
        ui[probe].0 = (0..6).fold(States::NONE, |states, bit| states.with(all[bit], now >> bit & 1 == 1));
        ui[probe].set_enabled(now >> 6 == 0);
        let winner = |layer: usize| (0..7).rev().chain([7]).find(|&bit| (layers[layer] & (now | 128)) >> bit & 1 == 1).map(|bit| color(layer, bit));
        ui.set_screen_size(10, 30);
        prop_assert_eq!(ui.snapshot().unwrap().pixel(6, 20), (0..4).rev().find_map(winner).unwrap_or(Color::WHITE));
    }
}

#[test]
fn a_combination_beats_each_of_its_states() {
    let mut app =
        button("states = { hovered-focused.background = 'red', focused.background = 'blue', pressed.color = 'lime' }");
    app.key("Tab");
    assert_eq!(fill(&mut app), Color::BLUE);
    app.move_to(id("it"));
    assert_eq!(fill(&mut app), Color::RED);
}

#[test]
fn the_usual_tint_stays_unless_that_state_gives_the_winning_background() {
    let pressed = |keys: &str, style: &str| {
        let toml = format!(
            "styles.s = {{ {style} }}\nchildren = [{{ kind = 'button', id = 'it', size = [80, 40], style = 's', {keys} }}]"
        );
        let mut app = scene(&toml, 120, 60);
        app.move_to(id("it"));
        let hovered = fill(&mut app);
        app.step(r#"{"press": "it"}"#);
        [hovered, fill(&mut app)]
    };
    let usual = pressed("background = 'navy'", "");
    assert!(usual[0] != usual[1] && !usual.contains(&"navy".parse().unwrap()));
    assert_eq!(pressed("background = 'navy', states.pressed.background = 'red'", ""), [usual[0], Color::RED]);
    assert_eq!(pressed("states.hovered.background = 'navy'", ""), ["navy".parse().unwrap(), usual[1]]);
    assert_eq!(pressed("background = 'navy'", "states.pressed.background = 'red'"), usual);
    assert_eq!(pressed("background = 'navy', states.pressed.radius = 1", ""), usual);
}

#[test]
fn the_usual_fade_stays_unless_disabled_gives_the_winning_opacity() {
    let shown = |keys: &str| {
        let style = "styles.s.states.disabled = { background = 'black', opacity = 1 }";
        let it = format!("{{ kind = 'button', size = [80, 40], enabled = false, {keys} }}");
        fill(&mut scene(&format!("{style}\nchildren = [{it}]"), 120, 60)).to_rgba()[0]
    };
    assert_eq!(shown("states.disabled.background = 'black'"), 148);
    assert_eq!(shown("style = 's'"), 0);
    assert_eq!(shown("style = 's', opacity = 1"), 148);
    assert_eq!(shown("style = 's', states.disabled.opacity = 0.5"), 127);
}

#[test]
fn a_state_changes_no_key_that_is_read_back() {
    let mut app = button("background = 'navy', states.hovered = { background = 'red', scale = 1.1 }");
    let it = node(&app, "it");
    let before = app.properties(it);
    app.move_to(it);
    assert_eq!((fill(&mut app), app.properties(it)), (Color::RED, before));
}

#[test]
fn a_blend_follows_the_clock_turns_back_without_a_jump_and_then_rests() {
    let keys = "background = 'black', state-duration = 0.4, states.hovered.background = 'white'";
    let (mut app, mut unwatched) = (button(keys), button(keys));
    assert_eq!((fill(&mut app), app.deadline()), (Color::BLACK, None));
    app.move_to(id("it"));
    unwatched.move_to(id("it"));
    assert_eq!(fill(&mut app), Color::BLACK);
    app.wait(millis(100));
    app.frame();
    app.wait(millis(100));
    unwatched.advance(millis(200));
    // It eases out, so half the time is three quarters of the way.
    assert_eq!((fill(&mut app), fill(&mut unwatched)), (Color::rgb(191, 191, 191), Color::rgb(191, 191, 191)));
    app.move_to([110, 50]);
    assert_eq!(fill(&mut app), Color::rgb(191, 191, 191));
    app.wait(millis(200));
    assert_eq!(fill(&mut app), Color::rgb(48, 48, 48));
    assert!(app.deadline().is_some());
    app.wait(millis(200));
    assert_eq!((fill(&mut app), app.deadline()), (Color::BLACK, None));
}

#[test]
fn a_states_own_duration_holds_on_the_way_in() {
    let mut app =
        button("background = 'black', state-duration = 1, states.pressed = { background = 'red', state-duration = 0 }");
    app.step(r#"{"press": "it", "touch": 0}"#);
    assert_eq!(fill(&mut app), Color::RED);
    app.step(r#"[{"release": "it", "touch": 0}, {"wait": 0.5}]"#);
    assert_eq!(fill(&mut app), Color::rgb(64, 0, 0));
}

#[test]
fn a_part_blends_for_its_nodes_duration_and_a_new_plain_value_shows_at_once() {
    let parts = "parts.mark = { background = 'black', border.width = 0, states.checked.background = 'white' }, parts.tick.opacity = 0";
    let mut app =
        scene(&format!("children = [{{ kind = 'checkbox', id = 'it', state-duration = 1, {parts} }}]"), 40, 40);
    app.frame();
    app.step(r#"[{"set": "it", "checked": true}, {"wait": 0.5}]"#);
    assert_eq!(app.bitmap().pixel(10, 14), Color::rgb(191, 191, 191));
    app.step(r#"[{"wait": 0.5}, {"set": "it", "parts": {"mark": {"background": "red"}, "tick": {"opacity": 0}}}]"#);
    assert_eq!((app.bitmap().pixel(10, 14), app.deadline()), (Color::RED, None));
}

const ICON: &str = "kind = 'box', id = 'icon', size = [10, 10], background = 'black', states = { hovered.background = 'lime', pressed.background = 'red', selected.background = 'blue' }";

fn icon(app: &mut Harness, name: &str) -> Color {
    let icon = node(app, name);
    let at = app.click_point(icon).unwrap();
    app.bitmap().pixel(at.x as u32, at.y as u32)
}

#[test]
fn a_child_follows_its_button_through_plain_boxes_and_takes_no_click_from_it() {
    let mut app = button(&format!("children = [{{ kind = 'row', children = [{{ {ICON} }}] }}]"));
    let heard = crate::common::listen(&mut app);
    assert_eq!(icon(&mut app, "icon"), Color::BLACK);
    app.move_to([3, 3]);
    assert_eq!(icon(&mut app, "icon"), "lime".parse().unwrap());
    app.step(r#"{"press": "icon"}"#);
    assert_eq!(icon(&mut app, "icon"), Color::RED);
    app.step(r#"[{"release": "icon"}, {"move": [110, 50]}]"#);
    assert_eq!((icon(&mut app, "icon"), heard()), (Color::BLACK, vec!["clicked it".to_owned()]));
    app.step(r#"[{"set": "icon", "follows-control": false}, {"move": [3, 3]}]"#);
    assert_eq!(icon(&mut app, "icon"), Color::BLACK);
}

#[test]
fn a_child_follows_its_row_and_a_card_only_if_asked() {
    let list = format!(
        "children = [{{ kind = 'list', id = 'l', size = [99, 99], items = [{{}}, {{}}], template = {{ {ICON} }} }}]"
    );
    let mut app = scene(&list, 100, 100);
    app.step(r#"{"set": "l", "selected": 1}"#);
    assert_eq!([icon(&mut app, "l.0.icon"), icon(&mut app, "l.1.icon")], [Color::BLACK, Color::BLUE]);

    let card =
        format!("children = [{{ kind = 'box', padding = 20, states.hovered.radius = 4, children = [{{ {ICON} }}] }}]");
    let mut app = scene(&card, 100, 100);
    app.move_to([5, 5]);
    assert_eq!(icon(&mut app, "icon"), Color::BLACK);
    app.step(r#"{"set": "icon", "follows-control": true}"#);
    assert_eq!(icon(&mut app, "icon"), "lime".parse().unwrap());
}

#[test]
fn an_images_tint_and_source_change_with_its_button() {
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]].map(|pixel| Bitmap::from_rgba(1, 1, &pixel).unwrap());
    let mut app = button("z = 0");
    let image = Image::new(red).with_id("icon").with_size(9.0, 9.0);
    let image = image.with_state_look(States::HOVERED, Look::new().with_source(blue));
    let it = node(&app, "it");
    app.add(it, image.with_state_look(States::PRESSED, Look::new().with_tint(Color::YELLOW)));
    let seen = ["[]", r#"{"move": [3, 3]}"#, r#"{"press": [3, 3]}"#].map(|step| {
        app.step(step);
        icon(&mut app, "icon")
    });
    assert_eq!(seen, [Color::RED, Color::BLUE, Color::YELLOW]);
}

#[test]
fn a_node_that_moves_from_under_the_pointer_stays_hovered_and_is_clicked() {
    let mut app = button("anchor = [0.5, 0.5], states = { hovered.offset = [30, 0], pressed.scale = 0.5 }");
    let (heard, it) = (crate::common::listen(&mut app), node(&app, "it"));
    app.move_to([3, 3]);
    for _ in 0..3 {
        app.frame();
        assert!(app.view(it).is_hovered());
        assert_eq!(app.rect(it).x, 30.0);
    }
    app.step(r#"[{"press": [3, 3]}, {"wait": 0.1}, {"release": [3, 3]}]"#);
    assert_eq!(heard(), ["clicked it"]);
}

#[test]
fn a_hover_measures_nothing() {
    struct Counted(Rc<Cell<u32>>);

    impl Widget for Counted {
        fn paint(&self, painter: &mut Painter<'_>) {
            painter.fill_box(painter.rect(), 0.0, painter.color());
        }

        fn measure(&self, _measurer: &mut Measurer<'_>) -> Measurement {
            self.0.set(self.0.get() + 1);
            Measurement::new(10.0, 10.0)
        }
    }

    let mut app = button("state-duration = 0.1, states.hovered = { color = 'red', underline = true, scale = 1.1 }");
    let (count, it) = (Rc::new(Cell::new(0)), node(&app, "it"));
    app.add(it, Node::new(Counted(count.clone())).with_id("icon"));
    app.update();
    let before = count.get();
    // The harness's own frames measure everything again, to check them.
    app.apply(&r#"[{"move": [3, 3]}, {"wait": 0.05}, {"wait": 0.05}]"#.parse().unwrap()).unwrap();
    app.update();
    assert_eq!(count.get(), before);
    assert_eq!(icon(&mut app, "icon"), Color::RED);
}

#[test]
fn each_control_is_in_the_states_that_its_keys_give() {
    for (keys, state) in [
        ("kind = 'checkbox', checked = true", "checked"),
        ("kind = 'switch', checked = true", "checked"),
        ("kind = 'menu-item', checked = true", "checked"),
        ("kind = 'text-field', invalid = true", "invalid"),
        ("kind = 'label', enabled = false", "disabled"),
    ] {
        let toml = format!(
            "children = [{{ {keys}, size = [99, 60], states.{state} = {{ background = 'red', opacity = 1 }} }}]"
        );
        assert_eq!(scene(&toml, 100, 60).bitmap().pixel(60, 52), Color::RED, "{keys}");
    }
}

#[test]
fn a_bad_state_or_part_is_reported_where_it_is_written() {
    for (keys, expected) in [
        ("states.presed = {}", "2:8: in `states`: unknown state `presed`; did you mean `pressed`?"),
        ("states.checked-hover = {}", "2:8: in `states`: unknown state `hover`; did you mean `hovered`?"),
        (
            "states.pressed.padding = 3",
            "2:16: in `states`: in `pressed`: a state cannot change `padding`; it takes only keys that leave layout alone",
        ),
        ("states.pressed.font-size = 3", "2:16: in `states`: in `pressed`: a state cannot change `font-size`"),
        ("states.pressed.backgrund = 'red'", "did you mean `background`?"),
        ("states.pressed.background-color = 'red'", "did you mean `background`?"),
        ("states.pressed.tint = 'red'", "2:16: in `states`: in `pressed`: this has no `tint` for a state to change"),
        (
            "states.pressed.color = 'var(--brand)'",
            "2:24: in `states`: in `pressed`: in `color`: the theme has no colour `--brand`",
        ),
        ("parts.thumbs = {}", "2:7: in `parts`: unknown part `thumbs`; did you mean `thumb`?"),
        ("parts.caret = {}", "unknown part `caret`; the choice is `track`, `fill`, `thumb`, `halo`, `focus-ring`"),
        (
            "parts.thumb.states.pressed.size = 3",
            "2:28: in `parts`: in `thumb`: in `states`: in `pressed`: a state cannot change `size`",
        ),
        ("parts.thumb.background-image = 'gone.png'", "2:32: in `parts`: in `thumb`: in `background-image`: gone.png"),
    ] {
        let message = Ui::from_toml(&format!("[[children]]\n{keys}\nkind = 'slider'")).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for (toml, expected) in [
        ("[styles.a]\nstates.hover = {}", "2:8: in `states`: unknown state `hover`"),
        ("[styles.a]\nstates.hovered.size = 1", "2:16: in `states`: in `hovered`: a state cannot change `size`"),
        ("[styles.a]\nparts.thum = {}", "2:7: in `parts`: unknown part `thum`"),
        (
            "styles.a.parts.thumb = {}\nchildren = [{ kind = 'button', style = 'a' }]",
            "2:40: in the style `a`: in `parts`: unknown part `thumb`",
        ),
        (
            "[theme.kinds]\nbutton.parts.thumb = {}",
            "2:14: in `theme`: in `kinds`: in `button`: in `parts`: unknown part `thumb`",
        ),
        ("[theme.kinds]\nbuton = {}", "2:1: in `theme`: in `kinds`: unknown kind `buton`; did you mean `button`?"),
        (
            "[theme.kinds]\nbutton.variants.dangr = {}",
            "2:17: in `theme`: in `kinds`: in `button`: in `variants`: unknown variant `dangr`",
        ),
        ("[theme.kinds]\nlabel.variants.big = {}", "a label has no variants"),
        ("[theme.kinds]\nlabel.gap = 1", "2:7: in `theme`: in `kinds`: in `label`: unknown key `gap`"),
    ] {
        let message = Ui::from_toml(toml).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_node_that_a_hover_or_a_press_makes_clear_stays_hovered_and_is_clicked() {
    for keys in [
        "states.hovered.opacity = 0",
        "states.pressed.opacity = 0",
        "states.hovered.opacity = 0, state-duration = 0.05",
    ] {
        let mut app = button(keys);
        let (heard, it) = (crate::common::listen(&mut app), node(&app, "it"));
        app.step(r#"[{"move": [3, 3]}, {"wait": 0.1}, {"press": [3, 3]}]"#);
        for _ in 0..3 {
            app.wait(millis(100));
            assert_eq!((fill(&mut app), app.view(it).is_hovered()), (Color::WHITE, true), "{keys}");
        }
        app.step(r#"{"release": [3, 3]}"#);
        assert_eq!(heard(), ["clicked it"], "{keys}");
    }
    let mut app = button("states.focused.opacity = 0");
    app.key("Tab");
    assert_eq!(app.node_at(PixelPoint::new(3.0, 3.0)), None);
}

#[test]
fn a_duration_passes_to_a_follower_and_to_the_nodes_that_are_parts() {
    let look = "background = 'black', states.hovered.background = 'white'";
    let icon = format!("children = [{{ kind = 'box', size = [30, 30], {look} }}]");
    for (keys, first, at) in [
        (format!("kind = 'button', padding = 0, {icon}"), "[]", (15, 15)),
        (format!("kind = 'list', size = [99, 99], items = [''], parts.row = {{ {look} }}"), "[]", (50, 15)),
        (format!("kind = 'dropdown', options = [''], parts.item = {{ {look} }}"), r#"{"click": "it"}"#, (20, 60)),
    ] {
        let mut app = scene(&format!("children = [{{ id = 'it', state-duration = 1, {keys} }}]"), 200, 200);
        app.step(first);
        app.frame();
        app.step(&format!(r#"[{{"move": [{}, {}]}}, {{"wait": 0.5}}]"#, at.0, at.1));
        assert_eq!(app.bitmap().pixel(at.0, at.1), Color::rgb(191, 191, 191), "{keys}");
    }
    // The usual tint blends too, from the first hover after a duration is given.
    let mut app = scene("children = [{ kind = 'list', id = 'it', size = [99, 99], items = [''] }]", 200, 200);
    app.frame();
    app.step(r#"{"set": "it", "state-duration": 1}"#);
    app.move_to([50, 15]);
    assert_eq!(app.bitmap().pixel(50, 15), Color::WHITE);
    app.wait(millis(1000));
    assert_ne!(app.bitmap().pixel(50, 15), Color::WHITE);
}

#[test]
fn a_variant_makes_one_layer_with_its_style() {
    let toml = "[theme.kinds.button]
        states = { hovered.background = 'gray', pressed.background = 'blue', focused.background = 'black' }
        parts.focus-ring = { padding = 0, states.focused.border = { width = 3, color = 'yellow' } }
        variants.danger = { background = 'red', states.hovered.background = 'green', parts.focus-ring.border = { width = 3, color = 'red' } }
        [[children]]
        kind = 'button'
        id = 'it'
        variant = 'danger'
        size = [80, 40]";
    let mut app = scene(toml, 120, 60);
    let steps = [
        "[]",
        r#"{"move": "it"}"#,
        r#"{"press": "it"}"#,
        r#"[{"release": "it"}, {"move": [110, 55]}, {"key": "Tab"}]"#,
    ];
    let seen = steps.map(|step| {
        app.step(step);
        fill(&mut app)
    });
    assert_eq!(seen, [Color::RED, "green".parse().unwrap(), Color::BLUE, Color::BLACK]);
    assert_eq!(app.bitmap().pixel(40, 1), Color::YELLOW);
}

#[test]
fn a_tooltip_takes_the_lines_of_its_parents_keys_and_not_of_its_states() {
    let shown = |keys: &str| {
        let mut app =
            button(&format!("{keys}, position = [0, 40], children = [{{ kind = 'tooltip', text = 'Hint' }}]"));
        app.step(r#"[{"resize": [120, 90]}, {"move": "it"}, {"wait": 1}]"#);
        app.bitmap()
    };
    let (plain, lined) = (shown("z = 0"), shown("underline = true"));
    assert!(plain != lined);
    assert!(shown("states.hovered = { underline = true, strike-through = true }") == plain);
    assert!(shown("underline = true, states.hovered.underline = false") == lined);
}
