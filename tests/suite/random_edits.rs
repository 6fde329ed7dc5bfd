//! Makes random edits to random trees, and holds each partial repaint to a fresh render by a new `Ui`.

use std::cell::Cell;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use rimlight::{
    Bundle, Color, Data, FillRule, Form, Key, KeyInfo, KeyScope, Kind, Loader, Measurement, Measurer, Node, NodeId,
    Painter, Path, PixelFormat, Point, Rotation, Strips, Stroke, Target, Text, Ui, Widget,
};
use serde_json::json;

use crate::common::{millis, seeded};
use crate::targets::{ROTATIONS, receive};

/// The kinds and the keys come from this, so each new one is tried.
static LOADER: LazyLock<Loader> = LazyLock::new(|| {
    let ticks = Form::whole(0..=5).map(|ticks| ticks as usize, |&ticks| ticks as i32);
    let ticks = Key::new("ticks", "How many.", ticks, |dial: &Dial| dial.0, |dial, ticks| dial.0 = ticks);
    let files = Bundle::new()
        .with_file("picture.png", include_bytes!("../../golden/boxes.golden.png"))
        .with_file("moving.png", crate::common::animation(6, 0))
        .with_file("cup.svg", include_bytes!("../../examples/scenes/pictures/cup.svg"));
    Loader::new().with_kind(Kind::new("dial", "A dial.", || Node::new(Dial(2))).with_key(ticks)).with_assets(files)
});

static SHARED_KEYS: LazyLock<Vec<KeyInfo>> = LazyLock::new(|| {
    let is_of_nodes = |key: &KeyInfo| matches!(key.scope(), KeyScope::Node | KeyScope::Placement | KeyScope::Inherited);
    LOADER
        .shared_keys()
        .into_iter()
        .filter(is_of_nodes)
        .filter(|key| !["id", "children"].contains(&key.name()))
        .collect()
});

/// Those that are picked more often than the rest, since they hold others or have the most to draw.
const COMMON_KINDS: [&str; 7] = ["box", "row", "column", "scroll-view", "label", "label", "label"];
/// The same for keys.
const COMMON_KEYS: [&str; 9] =
    ["background", "background", "position", "size", "clip", "opacity", "states", "states", "state-duration"];

/// What a new node starts with, as far as it has these keys, so that there is something to see.
const FILLINGS: &str = r##"{
    "text": "Some text", "options": ["a", "b c", "d"], "value": 0.3, "shapes": {"path": "M2 2L30 9L9 25Z"},
    "source": "picture.png", "items": ["a", "b", "c", "d", "e"], "transition": "slide", "docked": true
}"##;

const COLORS: &[&str] = &[
    r#""red""#,
    r#""navy""#,
    r##""#00ff0080""##,
    r##""#fa04""##,
    r#""transparent""#,
    r#""var(--accent)""#,
    r#""linear-gradient(50deg, red, teal)""#,
    r##""radial-gradient(#ff0c, #00f2)""##,
];

/// Values, as JSON, for the keys whose samples seldom show much on a small screen, or swamp it.
const TELLING_VALUES: &[(&str, &[&str])] = &[
    ("background", COLORS),
    ("font-size", &["7", "13.3", "29"]),
    ("state-duration", &["0.15", "0.5"]),
    ("font-weight", &["200", "800"]),
    ("line-height", &["0.7", "1.6"]),
    ("position", &["[3, 5]", "[40.4, 27.5]", "[-9, 50]", r#"["50%", "50%"]"#, r#"["100%", 0]"#]),
    (
        "size",
        &["[30, 20]", "[75.5, 61]", r#"[44, "auto"]"#, r#"["60%", "45%"]"#, r#"["100%", "auto"]"#, r#"["auto", 33]"#],
    ),
    ("min-size", &[r#"[50, "auto"]"#, r#"["auto", "40%"]"#]),
    ("max-size", &[r#"[35, "auto"]"#, r#"["70%", 25]"#]),
    ("anchor", &["[0.5, 0.5]", "[1, 0]"]),
    ("rotation", &["13", "90"]),
    ("scale", &["1.5", "[-1, 0.7]", "0"]),
    (
        "spans",
        &[
            r#"["of", {"text": "fice 😀", "color": "red", "strike-through": true}, {"text": " Big", "font-size": 24, "outline": {"width": 2}}]"#,
            r#"[{"text": "AV", "ruby": "long reading"}, {"source": "cup.svg"}, {"text": "x 12", "shadow": {"blur": 4}, "outline": {"width": 3, "join": "miter"}}]"#,
        ],
    ),
    ("source", &[r#""cup.svg""#, r#""picture.png""#, r#""moving.png""#]),
    ("dither", &[r#""diffusion""#, r#""none""#]),
    ("region", &["[10, 5, 40, 30]", "[100.5, 20, 400, 33.3]", "[2, 2, 3, 3]"]),
    ("frames", &[r#"{"columns": 4, "rows": 2, "fps": 9}"#, r#"{"columns": 3, "fps": 20, "looping": false}"#]),
    ("template", &[r#"[{"kind": "button", "id": "b", "box-shadow": {"blur": 9}}]"#]),
];
const ANIMATIONS: &[&str] = &[
    r#""by": {"position": [31.3, 12.6]}, "duration": 0.6, "easing": "back-out""#,
    r#""to": {"position": ["40%", 20]}, "duration": 0.4"#,
    r#""by": {"rotation": 200}, "to": {"scale": 1.4}, "duration": 0.7, "repeat": "forever", "alternate": true"#,
    r#""sequence": [{"to": {"opacity": 0, "color": "lime"}, "duration": 0.3}, {"to": {"opacity": 1}, "duration": 0.3}]"#,
    r#""to": {"outline": {"width": 5, "color": "red"}, "background": "teal"}, "duration": 0.5, "delay": 0.1"#,
];
/// What the user does, and other steps that name no node.
const ACTS: &[&str] = &[
    r#"{"key": "Tab"}"#,
    r#"{"key": "Tab"}"#,
    r#"{"key": "Shift+Tab"}"#,
    r#"{"key": "Space"}"#,
    r#"{"key": "ArrowRight"}"#,
    r#"{"key": "ArrowDown"}"#,
    r#"{"key": "Escape"}"#,
    r#"{"type": "a wide W"}"#,
    r#"{"compose": "ka"}"#,
    r#"{"key": "Shift+ArrowLeft"}"#,
    r#"{"wheel": [30, 20], "by": [5, 17]}"#,
    r#"{"set": "root", "theme": "dark"}"#,
    r#"{"set": "root", "inks": ["white", "navy", "yellow", "red"]}"#,
    r#"{"set": "root", "theme": {"accent": "purple", "radius": 2}}"#,
    r#"{"set": "root", "theme": {"parts": {"thumb": {"size": 24}, "row": {"states": {"selected": {"color": "red"}}}}, "kinds": {
        "button": {"variant": "secondary", "state-duration": 0.3, "states": {"pressed": {"scale": 0.8}, "hovered": {"offset": [9, 0]}}},
        "label": {"padding": 2, "state-duration": 0.2, "states": {"hovered": {"color": "red"}, "disabled": {"opacity": 1}}},
        "box": {"background-image": {"source": "picture.png", "slice": 3}, "states": {"hovered": {"radius": 9}}},
        "menu-item": {"states": {"hovered": {"background": "var(--accent)"}}}}}}"#,
];
const DESIGNS: &[&str] = &[
    "null",
    r#"{"size": [100, 70]}"#,
    r#"{"size": [100, 70], "bar-color": "gray"}"#,
    r#"{"size": [90, 90], "fit": "no-border"}"#,
    r#"{"size": [150, 60], "fit": "exact-fit"}"#,
    r#"{"size": [90, 64], "fit": "fixed-height"}"#,
];

/// A widget of the user's own, which draws outside its box and as many things as its value says.
struct Dial(usize);

impl Widget for Dial {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (rect, color) = (painter.content_rect(), painter.color());
        painter.fill_path(&Path::circle(rect.center(), 14.0), FillRule::NonZero, Color::YELLOW.faded(0.7));
        for tick in 0..self.0 {
            painter.stroke_path(
                &Path::builder().arc(rect.center(), 17.0, tick as f32 * 70.0, 40.0).build(),
                3.0,
                color.clone(),
            );
        }
        painter.text(&Text::new(self.0.to_string()), rect);
        let (count, middle) = (self.0 as f32, rect.center());
        painter.clipped(rect.inset(-4.0), count * 3.0, |painter| {
            let dashed = Stroke::new(2.0).with_dashes([3.0, count]).with_dash_offset(count);
            painter.stroke_path(&Path::circle(middle, 13.0), dashed, Color::BLUE);
            painter.translated(Point::new(count * 1.3, -6.0), |painter| {
                painter.fill_box(rect, 2.0, Color::RED.faded(0.5));
                if self.0 == 3 {
                    painter.over_children();
                }
                painter.rotated(count * 45.0, middle, |painter| {
                    painter.clipped(rect, 5.0, |painter| {
                        painter.scaled(1.5, 1.0, middle, |painter| painter.text(&Text::new("bar"), rect));
                    });
                });
            });
        });
    }

    fn kind(&self) -> &'static str {
        "dial"
    }

    fn measure(&self, _: &mut Measurer<'_>) -> Measurement {
        Measurement::new(20.0 + self.0 as f32, 20.0)
    }
}

/// What picks a key, and then each part of its value.
type Choices = [u16; 12];

#[derive(Clone, Debug)]
enum Edit {
    Add(Index, Index, Vec<Choices>),
    Set(Index, Choices),
    /// Animates a key that blends.
    Blend(Index, Choices),
    Remove(Index),
    Design(Index),
    Resize(u32, u32),
    Budget(usize),
    Query(Index),
    Animate(Index, Index),
    Wait(u64),
    Act(Index),
    /// A verb, the node that it aims at, how far off it is, and whether it is a finger's.
    Point(&'static str, Index, [i8; 2], bool),
}

fn addition() -> impl Strategy<Value = Edit> {
    (any::<Index>(), any::<Index>(), prop::collection::vec(any::<Choices>(), 0..7))
        .prop_map(|(at, kind, keys)| Edit::Add(at, kind, keys))
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        6 => addition(),
        36 => any::<(Index, Choices)>().prop_map(|(at, key)| Edit::Set(at, key)),
        3 => any::<(Index, Choices)>().prop_map(|(at, key)| Edit::Blend(at, key)),
        3 => any::<Index>().prop_map(Edit::Remove),
        1 => any::<Index>().prop_map(Edit::Design),
        1 => (90..140_u32, 60..110_u32).prop_map(|(width, height)| Edit::Resize(width, height)),
        1 => prop::sample::select(&[0, 20_000, 1 << 24]).prop_map(Edit::Budget),
        1 => any::<Index>().prop_map(Edit::Query),
        3 => any::<(Index, Index)>().prop_map(|(at, animation)| Edit::Animate(at, animation)),
        8 => (1..400_u64).prop_map(Edit::Wait),
        6 => any::<Index>().prop_map(Edit::Act),
        14 => (prop::sample::select(&["click", "press", "move", "move", "release"]), any::<(Index, [i8; 2], bool)>())
            .prop_map(|(verb, (at, off, touch))| Edit::Point(verb, at, off, touch)),
    ]
}

struct Subject {
    ui: Ui,
    nodes: Vec<NodeId>,
    added: usize,
}

impl Subject {
    fn new() -> Self {
        let mut ui = LOADER.from_toml("").unwrap();
        ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
        ui.load_font_bytes("emoji", damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap();
        ui.set_system_fonts(false);
        ui.set_screen_size(120, 90);
        Self { nodes: vec![ui.root()], ui, added: 0 }
    }

    fn step(&mut self, line: &str) {
        self.ui.apply(&line.parse().unwrap()).unwrap();
    }

    fn id(&self, node: NodeId) -> String {
        self.ui[node].id().unwrap().to_owned()
    }

    /// One of a node's keys that are `wanted`, and a value for it, which may be null.
    fn key(&self, node: NodeId, choices: &Choices, wanted: fn(&KeyInfo) -> bool) -> (&'static str, Data) {
        let mut choices = choices.iter().cycle();
        let mut pick = |count: usize| usize::from(*choices.next().unwrap()) % count;
        let kind = LOADER.kinds().find(|kind| kind.name() == self.ui[node].kind()).unwrap();
        let common = COMMON_KEYS.iter().flat_map(|name| SHARED_KEYS.iter().find(|key| key.name() == *name));
        let keys = SHARED_KEYS.iter().chain(common).chain((0..3).flat_map(|_| kind.keys())).filter(|key| wanted(key));
        let keys = Vec::from_iter(keys.filter(|key| node != self.ui.root() || key.scope() != KeyScope::Placement));
        let key = keys[pick(keys.len())];
        let value = match TELLING_VALUES.iter().find(|(name, _)| *name == key.name()) {
            _ if pick(5) == 0 => Data::NULL,
            Some((_, values)) => values[pick(values.len())].parse().unwrap(),
            None => key.sample(pick),
        };
        (key.name(), value)
    }

    fn set(&mut self, node: NodeId, choices: &Choices) {
        let (key, value) = self.key(node, choices, |_| true);
        if self.ui.property(node, "bind").unwrap().get(key).is_some() {
            self.ui.set_property(node, "bind", ()).unwrap();
        }
        self.ui.set_property(node, key, value).unwrap();
    }

    fn add(&mut self, parent: NodeId, kind: &Index) -> NodeId {
        let common = COMMON_KINDS.iter().flat_map(|name| LOADER.kinds().find(|kind| kind.name() == *name));
        let kind = *kind.get(&Vec::from_iter(LOADER.kinds().chain(common)));
        self.added += 1;
        let parent = if ["list", "table", "tree"].contains(&self.ui[parent].kind()) { self.ui.root() } else { parent };
        let (id, mut node) = (self.added.to_string(), FILLINGS.parse::<serde_json::Value>().unwrap());
        node.as_object_mut().unwrap().retain(|name, _| kind.keys().any(|key| key.name() == name));
        match kind.name() {
            "date-picker" => node["value"] = json!("2000-01-14"),
            "menu" => node["children"] = json!([{ "kind": "menu-item", "text": "a" }]),
            "image" | "list" | "pages" | "tree" => node["size"] = json!([80, 50]),
            "table" => (node["size"], node["columns"]) = (json!([100, 80]), json!([{ "key": "a" }, { "key": "b" }])),
            "scroll-view" if self.added.is_multiple_of(2) => node["size"] = json!([70, 45]),
            _ if node == json!({}) => node["background"] = json!("#46a5"),
            _ => {}
        }
        (node["kind"], node["id"]) = (json!(kind.name()), json!(id));
        self.step(&json!({ "add": self.id(parent), "node": node }).to_string());
        self.nodes.push(self.ui.find_node(&id).unwrap());
        self.nodes[self.nodes.len() - 1]
    }

    /// The reference is not `live`: it never draws before the end.
    fn apply(&mut self, edit: &Edit, live: bool) {
        match edit {
            Edit::Add(parent, kind, keys) => {
                let node = self.add(*parent.get(&self.nodes), kind);
                keys.iter().for_each(|key| self.set(node, key));
            }
            Edit::Set(node, key) => self.set(*node.get(&self.nodes), key),
            Edit::Blend(node, key) => {
                let node = *node.get(&self.nodes);
                let (key, to) = self.key(node, key, KeyInfo::blends);
                let step = json!({ "animate": self.id(node), "to": { key: to }, "duration": 0.5 }).to_string();
                self.step(&step.replace(r#""end""#, "99").replace(r#""row-height":"auto""#, r#""row-height":9"#));
            }
            Edit::Remove(node) => {
                self.ui.remove(*node.get(&self.nodes));
                self.nodes.retain(|&node| self.ui.get(node).is_some());
            }
            Edit::Design(design) => self.step(&format!(r#"{{"set": "root", "design": {}}}"#, design.get(DESIGNS))),
            Edit::Resize(width, height) => self.ui.set_screen_size(*width, *height),
            Edit::Budget(bytes) if live => self.ui.set_cache_budget(*bytes),
            Edit::Query(node) => drop(self.ui.content_size(*node.get(&self.nodes))),
            Edit::Budget(_) => {}
            Edit::Animate(node, animation) => self.step(&format!(
                r#"{{"animate": "{}", {}}}"#,
                self.id(*node.get(&self.nodes)),
                animation.get(ANIMATIONS)
            )),
            Edit::Wait(time) => self.ui.advance(millis(*time)),
            Edit::Act(act) => self.step(act.get::<&str>(ACTS)),
            Edit::Point(verb, node, [x, y], touch) => {
                let at = self.ui.click_point(*node.get(&self.nodes)).unwrap_or_default();
                let (x, y) = (at.x + f32::from(*x) / 8.0, at.y + f32::from(*y) / 16.0);
                self.step(&format!(r#"{{"{verb}": [{x}, {y}], "touch": {}}}"#, if *touch { "0" } else { "null" }));
            }
        }
    }

    /// Draws, and checks that no pixel changed outside the damage that is reported.
    fn draw(&mut self, pixels: &mut Vec<u8>, age: usize) {
        let size = self.ui.screen_size();
        pixels.resize((size.width * size.height * 4) as usize, 0x55);
        let before = pixels.clone();
        let frame =
            self.ui.draw(Target::new(pixels, size.width, size.height, PixelFormat::Rgba8888).with_age(age)).unwrap();
        for (index, _) in (0..).zip(before.chunks(4).zip(pixels.chunks(4))).filter(|(_, (old, new))| old != new) {
            let (x, y) = (index % size.width as i32, index / size.width as i32);
            assert_eq!(frame.damage().iter().filter(|rect| rect.contains(x, y)).count(), 1, "at ({x}, {y})");
        }
    }

    /// Sends a frame in strips to a panel whose memory is `bytes`, or if it has no `age`, draws into that as a buffer.
    fn draw_panel(&mut self, bytes: &mut Vec<u8>, (format, rotation): (PixelFormat, Rotation), age: Option<usize>) {
        let size = self.ui.screen_size();
        let is_sideways = matches!(rotation, Rotation::Quarter | Rotation::ThreeQuarters);
        let size @ [width, height] = if is_sideways { [size.height, size.width] } else { [size.width, size.height] };
        bytes.resize(format.frame_bytes(width, height), 0);
        let strips = age.map(|age| Strips::new(width, height, format).with_rotation(rotation).with_age(age));
        match strips {
            Some(strips) => self.ui.draw_strips(strips, |strip| receive(strip, format, size, bytes)).unwrap(),
            None => self.ui.draw(Target::new(bytes, width, height, format).with_rotation(rotation)).unwrap(),
        };
    }

    fn rects(&mut self) -> Vec<rimlight::Rect> {
        self.nodes.iter().map(|&node| self.ui.rect(node)).collect()
    }
}

/// Two cases in five have a panel. The formats take turns, with more for one that draws text and lines in its own way.
fn panel() -> impl Strategy<Value = Option<(PixelFormat, Rotation)>> {
    let (formats, cases) = ([PixelFormat::ALL, &[PixelFormat::Mono1; 5]].concat(), Cell::new(0));
    Just(()).prop_flat_map(move |()| {
        let case = cases.replace(cases.get() + 1);
        let format = (case % 5 < 2).then(|| formats[(case / 5 * 2 + case % 5) % formats.len()]);
        prop::sample::select(&ROTATIONS).prop_map(move |rotation| Some((format?, rotation)))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_partial_repaint_equals_a_fresh_render(
        tree in prop::collection::vec(addition(), 3..16),
        frames in prop::collection::vec(prop::collection::vec(edit(), 1..4), 4..20),
        panel in panel(),
    ) {
        let mut subjects = [1, 2, 3].map(|buffers| (Subject::new(), vec![Vec::new(); buffers]));
        let (mut on_panel, mut sent) = (Subject::new(), Vec::new());
        let mut history: Vec<&Vec<Edit>> = Vec::new();
        for (frame, edits) in std::iter::once(&tree).chain(&frames).enumerate() {
            history.push(edits);
            let (mut fresh, mut expected) = (Subject::new(), Vec::new());
            for edits in &history {
                edits.iter().for_each(|edit| fresh.apply(edit, false));
                fresh.ui.update();
            }
            // Widgets act on each update, so the reference has the same ones. A new font has it forget all its layout.
            fresh.ui.load_font_bytes("again", dejavu::sans::regular()).unwrap();
            fresh.draw(&mut expected, 0);
            for (subject, buffers) in &mut subjects {
                edits.iter().for_each(|edit| subject.apply(edit, true));
                // Like a Wayland buffer, this one keeps its age through a resize.
                let count = buffers.len();
                subject.draw(&mut buffers[frame % count], if frame < count { 0 } else { count });
                prop_assert_eq!(subject.rects(), fresh.rects(), "frame {}", frame);
                prop_assert!(buffers[frame % count] == expected, "frame {frame} with {count} buffers");
            }
            let Some(panel) = panel else { continue };
            edits.iter().for_each(|edit| on_panel.apply(edit, true));
            on_panel.draw_panel(&mut sent, panel, Some(1));
            // What is wrong on a panel stays there until it is repainted.
            if (frames.len() - frame) % 3 == 0 {
                expected.clear();
                fresh.draw_panel(&mut expected, panel, None);
                prop_assert!(sent == expected, "frame {frame} on the panel");
            }
        }
    }
}
