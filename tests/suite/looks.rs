//! The looks in `examples/themes` and the default one: the gallery, every control in every state, and all that opens.

use rimlight::testing::{Harness, text};
use rimlight::{Bitmap, Color, Image, Label, Theme, Ui};

use crate::common::{contrast, millis, pixels};
use crate::examples::gallery;

const STATES: [&str; 5] = ["rest", "hovered", "focused", "pressed", "disabled"];
const UNFOCUSED: &[&str] = &["rest", "hovered", "pressed", "disabled"];
/// A press only gives a field the focus.
const UNPRESSED: &[&str] = &["rest", "hovered", "focused", "disabled"];
const PASSIVE: &[&str] = &["rest", "disabled"];

/// Where the pointer goes.
#[derive(Clone, Copy)]
enum Aim {
    Middle,
    Caption(&'static str),
    Point(i32, i32),
}

/// A kind, the states that it can be in, where it is pointed at, and its forms, each with a name and its keys.
type Control = (&'static str, &'static [&'static str], Aim, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const CONTROLS: &[Control] = &[
    ("button", &STATES, Aim::Middle, &[
        ("primary", "text = 'Start'"),
        ("secondary", "text = 'Start', variant = 'secondary'"),
        ("plain", "text = 'Start', variant = 'plain'"),
        ("danger", "text = 'Start', variant = 'danger'"),
    ]),
    ("checkbox", &STATES, Aim::Middle, &[("", "text = 'Pump'"), ("checked", "text = 'Pump', checked = true")]),
    ("switch", &STATES, Aim::Middle, &[("", "text = 'Fan'"), ("checked", "text = 'Fan', checked = true")]),
    ("radio-group", &STATES, Aim::Middle, &[("", "options = ['Auto']"), ("selected", "options = ['Auto'], selected = 0")]),
    ("slider", &STATES, Aim::Middle, &[("", "value = 0.5, size = [116, 'auto']")]),
    ("progress-bar", PASSIVE, Aim::Middle, &[("", "value = 0.6, size = [116, 'auto']")]),
    ("spinner", PASSIVE, Aim::Middle, &[("", "visible = true")]),
    ("text-field", UNPRESSED, Aim::Middle, &[
        ("empty", "placeholder = 'Name', size = [116, 'auto']"),
        ("", "text = 'Ada', size = [116, 'auto']"),
        ("invalid", "text = 'Ada', invalid = true, size = [116, 'auto']"),
    ]),
    ("dropdown", &STATES, Aim::Middle, &[
        ("empty", "options = ['Oat'], placeholder = 'Milk', size = [116, 'auto']"),
        ("", "options = ['Oat'], selected = 0, size = [116, 'auto']"),
    ]),
];

/// Controls that hold several things, of which the pointer is on one.
#[rustfmt::skip]
const HOLDERS: &[Control] = &[
    ("tabs", &STATES, Aim::Caption("A"), &[
        ("", "options = ['A', 'B'], selected = 1, size = [124, 46], children = [{ kind = 'box' }, { kind = 'box' }]"),
        ("selected", "options = ['A', 'B'], size = [124, 46], children = [{ kind = 'box' }, { kind = 'box' }]"),
    ]),
    ("list", &STATES, Aim::Middle, &[
        ("", "items = ['Valve'], size = [120, 44]"),
        ("selected", "items = ['Valve'], selected = 0, size = [120, 44]"),
    ]),
    ("scroll-view", UNFOCUSED, Aim::Point(32, 46), &[
        ("", "axes = 'horizontal', size = [120, 44], children = [{ kind = 'label', text = 'Wider than the room for it', size = [300, 24] }]"),
    ]),
    ("menu-item", &STATES, Aim::Middle, &[
        ("", "text = 'Grid', checked = false, size = [120, 'auto']"),
        ("checked", "text = 'Grid', checked = true, size = [120, 'auto']"),
    ]),
    ("keyboard", UNFOCUSED, Aim::Middle, &[
        ("letter", "layout = ['a'], size = [76, 54]"),
        ("function", "layout = ['{backspace}'], size = [76, 54]"),
        ("enter", "layout = ['{enter}'], size = [76, 54]"),
    ]),
];

const CELL: (u32, u32) = (140, 60);

/// Things that open, or that take more than one step to see: a name, the nodes, and the steps.
#[rustfmt::skip]
const OPENED: [(&str, &str, &str); 12] = [
    (
        "menu",
        "{ kind = 'button', id = 'it', text = 'File', align-self = 'start', children = [{ kind = 'menu', children = [
            { kind = 'menu-item', text = 'Undo', enabled = false, shortcut = 'Control+Z' },
            { kind = 'menu-item', text = 'Save', id = 'save', shortcut = 'Control+S' },
            { kind = 'menu-item', text = 'Grid', checked = true, shortcut = 'F4' }] }] }",
        r#"[{"click": "it"}, {"move": "save"}]"#,
    ),
    (
        "dropdown",
        "{ kind = 'dropdown', id = 'it', options = ['Whole', 'Oat', 'Soy'], selected = 1 }",
        r#"[{"click": "it"}]"#,
    ),
    (
        "a long dropdown, by the keys",
        "{ kind = 'dropdown', options = ['Whole', 'Oat', 'Soy', 'Rice', 'Almond', 'Goat', 'Hemp', 'Pea'], selected = 1 }",
        r#"[{"key": "Tab"}, {"key": "Enter"}, {"key": "ArrowDown"}]"#,
    ),
    (
        "tooltip",
        "{ kind = 'button', id = 'it', text = 'Vent', align-self = 'center', margin = [50, 0], children = [
            { kind = 'tooltip', text = 'Opens the valve' }] }",
        r#"[{"move": "it"}, {"wait": 1}]"#,
    ),
    (
        "dialog",
        "{ kind = 'label', text = 'Behind the backdrop' },
         { kind = 'dialog', id = 'it', visible = false, children = [
            { kind = 'label', text = 'Stop the line?' }, { kind = 'button', text = 'Stop', variant = 'danger' }] }",
        r#"[{"set": "it", "visible": true}]"#,
    ),
    (
        "field, by the mouse",
        "{ kind = 'text-field', id = 'it', text = 'Ada Lovelace' }",
        r#"[{"focus": "it"}, {"key": "Primary+a"}, {"click": [60, 34], "button": "right"}, {"key": "ArrowDown"}]"#,
    ),
    (
        "field, by a finger",
        "{ kind = 'text-field', id = 'it', text = 'Ada Lovelace', margin = [70, 0], edit-menu = { select-all = 'All' } }",
        r#"[{"press": [110, 104], "touch": 0}, {"wait": 0.6}, {"release": [110, 104], "touch": 0}]"#,
    ),
    (
        "more than fits",
        "{ kind = 'tabs', options = ['Pumps', 'Valves', 'Fans', 'Belts', 'Lamps'], selected = 2, size = ['auto', 116], children = [
            { kind = 'box' }, { kind = 'box' }, { kind = 'list', items = ['North', 'South', 'East', 'West'], selected = 0 },
            { kind = 'box' }, { kind = 'box' }] },
         { kind = 'text-field', multiline = true, lines = 2, text = \"One\\nTwo\\nThree\\nFour\" }",
        "[]",
    ),
    (
        "upright, and right to left",
        "{ kind = 'row', gap = 16, direction = 'rtl', children = [
            { kind = 'slider', orientation = 'vertical', value = 0.6, size = ['auto', 190] },
            { kind = 'column', gap = 10, grow = 1, children = [
                { kind = 'switch', text = 'Fan', checked = true }, { kind = 'slider', value = 0.3 },
                { kind = 'progress-bar', value = 0.05 }, { kind = 'dropdown', options = ['Oat'], selected = 0 }] }] }",
        "[]",
    ),
    (
        "keyboard, with Shift on",
        KEYBOARD,
        r#"[{"focus": "it"}, {"wait": 1}, {"click": [30, 160], "touch": 0}]"#,
    ),
    (
        "keyboard, with a key held",
        KEYBOARD,
        r#"[{"focus": "it"}, {"wait": 1}, {"press": [135, 128], "touch": 0}, {"wait": 0.6}, {"move": [135, 84], "touch": 0}]"#,
    ),
    (
        "a disabled card",
        "{ kind = 'column', style = 'card', gap = 10, enabled = false, children = [
            { kind = 'label', text = 'Night shift' }, { kind = 'checkbox', text = 'Pump', checked = true },
            { kind = 'slider', value = 0.5 }, { kind = 'button', text = 'Start' }] }",
        "[]",
    ),
];

const KEYBOARD: &str = "{ kind = 'text-field', id = 'it' },
    { kind = 'keyboard', docked = true, accents = ['e é è ê'],
      layout = ['q w e r t', '{shift} s d f {backspace}', '{hide} {space} {enter}'] }";

const PANE: (u32, u32) = (272, 228);

fn theme(look: &str) -> Theme {
    match look {
        "default" => Theme::light(),
        _ => Theme::load(format!("examples/themes/{look}.toml")).unwrap_or_else(|error| panic!("{error}")),
    }
}

fn stage(theme: &Theme, node: &str, (width, height): (u32, u32), scale: u32) -> Harness {
    let toml = format!("styles.card = {{}}\nchildren = [{node}]");
    let mut ui = Ui::from_toml(&toml).unwrap_or_else(|error| panic!("{error}"));
    ui.set_theme(theme.clone());
    ui.set_scale_factor(scale as f32);
    Harness::new(ui, width * scale, height * scale)
}

/// One control in one state.
struct Shot {
    kind: &'static str,
    form: &'static str,
    state: &'static str,
    picture: Bitmap,
}

impl Shot {
    fn name(&self) -> String {
        format!("{} {} {}", self.kind, self.form, self.state)
    }
}

fn shots(theme: &Theme, controls: &[Control], scale: u32) -> Vec<Shot> {
    let mut shots = Vec::new();
    for &(kind, states, aim, forms) in controls {
        for (&(form, keys), &state) in forms.iter().flat_map(|form| states.iter().map(move |state| (form, state))) {
            let node =
                format!("{{ kind = '{kind}', id = 'it', position = ['50%', '50%'], anchor = [0.5, 0.5], {keys} }}");
            let mut app = stage(theme, &node, CELL, scale);
            let at = match aim {
                Aim::Middle => [CELL.0, CELL.1].map(|side| (side * scale / 2) as i32).into(),
                Aim::Caption(caption) => text(caption),
                Aim::Point(x, y) => [x, y].map(|along| along * scale as i32).into(),
            };
            match state {
                "hovered" => _ = app.move_to(at),
                "pressed" => _ = app.press(at),
                "focused" => _ = app.step(r#"[{"key": "Tab"}, {"focus": "it"}]"#),
                "disabled" => _ = app.step(r#"{"set": "it", "enabled": false}"#),
                _ => {}
            }
            // Blends have ended by then, and neither has a caret blinked nor a press grown long.
            app.wait(millis(300));
            shots.push(Shot { kind, form, state, picture: app.bitmap() });
        }
    }
    shots
}

fn opened(theme: &Theme, scale: u32) -> [(&'static str, Bitmap); 12] {
    OPENED.map(|(name, nodes, steps)| {
        let page =
            format!("{{ kind = 'column', size = ['100%', '100%'], padding = 14, gap = 10, children = [{nodes}] }}");
        let mut app = stage(theme, &page, PANE, scale);
        for mut step in serde_json::from_str::<Vec<serde_json::Value>>(steps).unwrap() {
            // Points are in screen pixels.
            let points = step.as_object_mut().unwrap().values_mut().filter_map(serde_json::Value::as_array_mut);
            points.flatten().for_each(|along| *along = (along.as_u64().unwrap() * u64::from(scale)).into());
            app.step(&step.to_string());
        }
        app.wait(millis(300));
        (name, app.bitmap())
    })
}

/// Pictures and their labels, on the look's own page.
struct Sheet(Ui);

impl Sheet {
    fn new(theme: &Theme) -> Self {
        let mut ui = Ui::new();
        ui.set_theme(theme.clone());
        Self(ui)
    }

    fn label(&mut self, text: &str, x: u32, y: u32, anchor: f32) {
        let label = Label::new(text).with_font_size(12.0).with_anchor(anchor, 0.5);
        self.0.add(self.0.root(), label.with_position(x as f32, y as f32));
    }

    fn picture(&mut self, picture: &Bitmap, x: u32, y: u32) {
        self.0.add(self.0.root(), Image::new(picture.clone()).with_position(x as f32, y as f32));
    }

    fn assert_golden(self, name: &str, width: u32, height: u32) {
        Harness::new(self.0, width, height).assert_golden(format!("golden/looks/{name}.png"));
    }
}

/// A row for each form of each control, and a column for each state.
fn assert_table(theme: &Theme, shots: &[Shot], name: &str) {
    let (mut sheet, left, mut y) = (Sheet::new(theme), 160, 32);
    let x = |state| left + CELL.0 * STATES.iter().position(|&own| own == state).unwrap() as u32;
    STATES.into_iter().for_each(|state| sheet.label(state, x(state) + CELL.0 / 2, 18, 0.5));
    for row in shots.chunk_by(|a, b| (a.kind, a.form) == (b.kind, b.form)) {
        sheet.label(format!("{}, {}", row[0].kind, row[0].form).trim_end_matches(", "), 12, y + CELL.1 / 2, 0.0);
        row.iter().for_each(|shot| sheet.picture(&shot.picture, x(shot.state), y));
        y += CELL.1;
    }
    sheet.assert_golden(name, x("disabled") + CELL.0, y + 8);
}

/// The pairs that must be told apart: the states of one form, and the forms of one state. The forms of a button or a field may
/// look alike once they are disabled.
fn rivals(shots: &[Shot]) -> impl Iterator<Item = (&Shot, &Shot)> {
    let pairs = shots.iter().enumerate().flat_map(|(index, a)| shots[..index].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| {
        let may_match = a.state == "disabled" && ["button", "text-field"].contains(&a.kind);
        a.kind == b.kind && (a.form == b.form || a.state == b.state && !may_match)
    })
}

/// Names the rivals that have fewer than so many pixels for which `differ` holds.
fn alike(shots: &[Shot], least: usize, differ: impl Fn([u8; 4], [u8; 4]) -> bool) -> Vec<String> {
    let count =
        |a: &Shot, b: &Shot| pixels(&a.picture).zip(pixels(&b.picture)).filter(|(a, b)| differ(a.2, b.2)).count();
    rivals(shots).filter(|(a, b)| count(a, b) < least).map(|(a, b)| format!("{} = {}", a.name(), b.name())).collect()
}

/// Holds a look to its goldens, and returns its controls.
fn assert_sheets(look: &str) -> Vec<Shot> {
    let theme = theme(look);
    let mut sheet = Sheet::new(&theme);
    for (index, (name, picture)) in (0..).zip(opened(&theme, 1)) {
        let (x, y) = (index % 4 * (PANE.0 + 8), index / 4 * (PANE.1 + 28));
        sheet.label(name, x + 14, y + 16, 0.0);
        sheet.picture(&picture, x, y + 28);
    }
    sheet.assert_golden(&format!("{look}-opened"), 4 * PANE.0 + 24, 3 * (PANE.1 + 28));
    let tables = [("controls", CONTROLS), ("holders", HOLDERS)].map(|(name, controls)| {
        let shots = shots(&theme, controls, 1);
        assert_table(&theme, &shots, &format!("{look}-{name}"));
        shots
    });
    tables.into_iter().flatten().collect()
}

fn assert_look(look: &str) {
    let mut ui = gallery::build().unwrap();
    ui.set_theme(theme(look));
    Harness::new(ui, 1040, 780).assert_golden(format!("golden/looks/{look}-gallery.png"));
    let is_plain = |a: [u8; 4], b: [u8; 4]| a.into_iter().zip(b).any(|(a, b)| a.abs_diff(b) >= 24);
    assert_eq!(alike(&assert_sheets(look), 40, is_plain), [""; 0]);
}

#[test]
fn the_default_look_shows_every_state() {
    let mut alike = alike(&assert_sheets("default"), 1, |a, b| a != b);
    // It draws a scroll bar that is held as one that is hovered.
    alike.retain(|pair| !pair.starts_with("scroll-view  pressed"));
    assert_eq!(alike, [""; 0]);
}

#[test]
fn the_industrial_look_shows_every_state_plainly() {
    assert_look("industrial");
}

#[test]
fn the_game_look_shows_every_state_plainly() {
    assert_look("game");
}

#[test]
fn the_high_contrast_look_shows_every_state_plainly() {
    assert_look("high-contrast");
}

#[test]
fn high_contrast_tells_its_states_apart_in_black_and_white() {
    let shots = shots(&theme("high-contrast"), &[CONTROLS, HOLDERS].concat(), 1);
    let is_lit = |[red, green, blue, _]: [u8; 4]| red.max(green).max(blue) >= 128;
    assert_eq!(alike(&shots, 20, |a, b| is_lit(a) != is_lit(b)), [""; 0]);
}

/// The two colours of least contrast that meet in a picture, and where. A colour counts where it fills two pixels by two,
/// which leaves out the smoothing of edges.
fn weakest_edge(picture: &Bitmap) -> (f64, [Color; 2], [u32; 2]) {
    let (width, height) = (picture.size().width - 1, picture.size().height - 1);
    let flat = |x, y| {
        let color = picture.pixel(x, y);
        [(1, 0), (0, 1), (1, 1)]
            .iter()
            .all(|(right, down)| picture.pixel(x + right, y + down) == color)
            .then_some(color)
    };
    let mut weakest = (f64::INFINITY, [Color::BLACK; 2], [0; 2]);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(color) = flat(x, y) else { continue };
        let right = (x + 1..width.min(x + 4)).find_map(|x| flat(x, y));
        let below = (y + 1..height.min(y + 4)).find_map(|y| flat(x, y));
        for other in [right, below].into_iter().flatten().filter(|&other| other != color) {
            if contrast(color, other) < weakest.0 {
                weakest = (contrast(color, other), [color, other], [x, y]);
            }
        }
    }
    weakest
}

/// Edges and rings need only 3, but pixels do not tell them from text, so all are held to 7. At twice the size, the stem of
/// every letter is two pixels wide.
#[test]
fn wherever_two_colours_meet_in_high_contrast_their_ratio_is_seven() {
    let faults = |theme: &Theme, controls: &[Control], opened: &[(&str, Bitmap)]| {
        let shots = shots(theme, controls, 2).into_iter().map(|shot| (shot.name(), shot.picture));
        let all = shots.chain(opened.iter().map(|(name, picture)| (name.to_string(), picture.clone())));
        let edges = all.map(|(name, picture)| (name, weakest_edge(&picture)));
        Vec::from_iter(edges.filter(|(_, edge)| edge.0 < 7.0).map(|fault| format!("{fault:?}")))
    };
    let high = theme("high-contrast");
    let found = faults(&high, &[CONTROLS, HOLDERS].concat(), &opened(&high, 2));
    assert!(found.is_empty(), "{}", found.join("\n"));
    let faded = faults(&theme("default"), &[("checkbox", &["disabled"], Aim::Middle, &[("", "text = 'Pump'")])], &[]);
    assert_eq!(faded.len(), 1, "the usual fade must fail");
}
