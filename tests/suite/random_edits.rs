//! Makes random edits to random trees, and holds each partial repaint to a fresh render by a new `Ui`.

use proptest::prelude::*;
use proptest::sample::Index;
use rimlight::{
    Color, FillRule, Measurement, Measurer, Node, NodeId, Painter, Path, PixelFormat, Target, Text, Ui, Widget,
};

use crate::common::seeded;

/// Keys and some of their values, as JSON. `null` is tried for each as well.
type Keys = &'static [(&'static str, &'static [&'static str])];

const COLORS: &[&str] = &[
    r#""red""#,
    r#""navy""#,
    r##""#00ff0080""##,
    r##""#fa04""##,
    r#""transparent""#,
    r#""linear-gradient(50deg, red, teal)""#,
    r##""radial-gradient(#ff0c, #00f2)""##,
];

const ANY_NODE: Keys = &[
    ("background", COLORS),
    ("background", COLORS),
    ("color", COLORS),
    ("border", &[r#"{"width": 1}"#, r##"{"width": 4.5, "color": "#f0f8"}"##]),
    ("radius", &["3", "11.5", "[30, 0, 6, 2]"]),
    ("padding", &["2", "[3.3, 9]"]),
    ("clip", &["true", "true"]),
    ("opacity", &["0", "0.3", "0.8"]),
    ("font-size", &["7", "13.3", "29"]),
    ("font-weight", &["200", "800"]),
    ("line-height", &["0.7", "1.6"]),
    ("letter-spacing", &["-1.5", "2"]),
    ("font-style", &[r#""italic""#]),
    ("underline", &["true"]),
    ("box-shadow", &[r#"{"offset": [3, 4.5], "blur": 6}"#, r#"{"spread": 3, "color": "olive"}"#]),
    ("direction", &[r#""rtl""#]),
];
const CHILD: Keys = &[
    ("position", &["[3, 5]", "[40.4, 27.5]", "[-9, 50]", r#"["50%", "50%"]"#, r#"["100%", 0]"#]),
    (
        "size",
        &["[30, 20]", "[75.5, 61]", r#"[44, "auto"]"#, r#"["60%", "45%"]"#, r#"["100%", "auto"]"#, r#"["auto", 33]"#],
    ),
    ("anchor", &["[0.5, 0.5]", "[1, 0]"]),
    ("z", &["-1", "1", "2"]),
    ("visible", &["false"]),
    ("rotation", &["13", "90"]),
    ("scale", &["1.5", "[-1, 0.7]", "0"]),
    ("grow", &["1", "2"]),
];
const LABEL: Keys = &[
    ("text", &[r#""7""#, r#""8""#, r#""Wavy jig""#, r#""two\nlines and more words""#, r#""אב 12 גד""#]),
    (
        "outline",
        &[r#"{"width": 1.5, "color": "gold"}"#, r##"[{"width": 2, "color": "#0008"}, {"width": 3, "color": "teal"}]"##],
    ),
    (
        "shadow",
        &[
            r#"{"offset": [9, -6.3]}"#,
            r#"[{"blur": 5, "color": "red"}, {"offset": [-20, 8], "blur": 14, "opacity": 0.6}]"#,
        ],
    ),
    (
        "spans",
        &[
            r#"["of", {"text": "fice 😀", "color": "red", "strike-through": true}, {"text": " Big", "font-size": 24, "outline": {"width": 2}}]"#,
        ],
    ),
    ("overflow", &[r#""clip""#, r#""ellipsis""#, r#""shrink""#]),
    ("max-lines", &["1", "2"]),
    ("align", &[r#""justify""#, r#""center""#, r#""end""#]),
    ("vertical-align", &[r#""center""#, r#""bottom""#]),
];
const LINE: Keys = &[
    ("gap", &["2.5", "8"]),
    ("align-items", &[r#""center""#, r#""end""#, r#""baseline""#]),
    ("justify", &[r#""center""#, r#""space-between""#]),
];
const DESIGNS: &[&str] = &[
    "null",
    r#"{"size": [100, 70]}"#,
    r#"{"size": [100, 70], "bar-color": "gray"}"#,
    r#"{"size": [90, 90], "fit": "no-border"}"#,
    r#"{"size": [150, 60], "fit": "exact-fit"}"#,
    r#"{"size": [90, 64], "fit": "fixed-height"}"#,
];
const KINDS: &[&str] =
    &["box", "box", "row", "row", "column", "column", "label", "label", "label", "safe-area", "dial"];

/// A widget of the user's own, which draws outside its box and as many things as its value says.
struct Dial(usize);

impl Widget for Dial {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (rect, color) = (painter.content_rect(), painter.color());
        painter.fill_path(&Path::circle(rect.center(), 14.0), FillRule::NonZero, Color::YELLOW.with_opacity(0.7));
        for tick in 0..self.0 {
            painter.stroke_path(
                &Path::builder().arc(rect.center(), 17.0, tick as f32 * 70.0, 40.0).build(),
                3.0,
                color.clone(),
            );
        }
        painter.text(&Text::new(self.0.to_string()), rect);
    }

    fn measure(&self, _: &mut Measurer<'_>) -> Measurement {
        Measurement::new(20.0 + self.0 as f32, 20.0)
    }
}

#[derive(Clone, Debug)]
enum Edit {
    Add(Index, Index, Vec<(Index, Index)>),
    Set(Index, (Index, Index)),
    Remove(Index),
    Design(Index),
    Resize(u32, u32),
    Budget(usize),
    Query(Index),
}

fn addition() -> impl Strategy<Value = Edit> {
    (any::<Index>(), any::<Index>(), prop::collection::vec(any::<(Index, Index)>(), 0..7))
        .prop_map(|(at, kind, keys)| Edit::Add(at, kind, keys))
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        6 => addition(),
        36 => any::<(Index, (Index, Index))>().prop_map(|(at, key)| Edit::Set(at, key)),
        3 => any::<Index>().prop_map(Edit::Remove),
        1 => any::<Index>().prop_map(Edit::Design),
        1 => (90..140_u32, 60..110_u32).prop_map(|(width, height)| Edit::Resize(width, height)),
        1 => prop::sample::select(&[0, 20_000, 1 << 24]).prop_map(Edit::Budget),
        1 => any::<Index>().prop_map(Edit::Query),
    ]
}

struct Subject {
    ui: Ui,
    nodes: Vec<NodeId>,
    added: usize,
}

impl Subject {
    fn new() -> Self {
        let mut ui = Ui::new();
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

    fn set(&mut self, node: NodeId, (key, value): &(Index, Index)) {
        if let Some(dial) = self.ui.downcast::<Dial>(node).filter(|_| key.index(3) == 0) {
            return self.ui[dial].0 = value.index(6);
        }
        let own = match self.ui[node].kind() {
            "label" => [LABEL, LABEL, CHILD].concat(),
            "row" | "column" => [LINE, CHILD].concat(),
            _ if node == self.ui.root() => Vec::new(),
            _ => CHILD.to_vec(),
        };
        let (key, values) = *key.get(&[ANY_NODE, &own].concat());
        let value = values.get(value.index(values.len() + 1)).unwrap_or(&"null");
        self.step(&format!(r#"{{"set": "{}", "{key}": {value}}}"#, self.id(node)));
    }

    fn add(&mut self, parent: NodeId, kind: &str) -> NodeId {
        self.added += 1;
        let (id, parent_id) = (self.added.to_string(), self.id(parent));
        let looks = if kind == "label" { r#""text": "Some text""# } else { r##""background": "#46a5""## };
        match kind {
            "dial" => drop(self.ui.add(parent, Node::new(Dial(2)).with_id(&id))),
            _ => {
                self.step(&format!(r#"{{"add": "{parent_id}", "node": {{"kind": "{kind}", "id": "{id}", {looks}}}}}"#))
            }
        }
        self.nodes.push(self.ui.find_node(&id).unwrap());
        self.nodes[self.nodes.len() - 1]
    }

    /// The reference is not `live`: it skips all that would make it lay out or draw before the end.
    fn apply(&mut self, edit: &Edit, live: bool) {
        match edit {
            Edit::Add(parent, kind, keys) => {
                let node = self.add(*parent.get(&self.nodes), kind.get::<&str>(KINDS));
                keys.iter().for_each(|key| self.set(node, key));
            }
            Edit::Set(node, key) => self.set(*node.get(&self.nodes), key),
            Edit::Remove(node) => {
                self.ui.remove(*node.get(&self.nodes));
                self.nodes.retain(|&node| self.ui.get(node).is_some());
            }
            Edit::Design(design) => self.step(&format!(r#"{{"set": "root", "design": {}}}"#, design.get(DESIGNS))),
            Edit::Resize(width, height) => self.ui.set_screen_size(*width, *height),
            Edit::Budget(bytes) if live => self.ui.set_cache_budget(*bytes),
            Edit::Query(node) if live => drop(self.ui.content_size(*node.get(&self.nodes))),
            Edit::Budget(_) | Edit::Query(_) => {}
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

    fn rects(&mut self) -> Vec<rimlight::Rect> {
        self.nodes.iter().map(|&node| self.ui.rect(node)).collect()
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap())))]

    #[test]
    fn every_partial_repaint_equals_a_fresh_render(
        tree in prop::collection::vec(addition(), 3..16),
        frames in prop::collection::vec(prop::collection::vec(edit(), 1..4), 4..16),
    ) {
        let mut subjects = [1, 2, 3].map(|buffers| (Subject::new(), vec![Vec::new(); buffers]));
        let mut history: Vec<&Edit> = Vec::new();
        for (frame, edits) in std::iter::once(&tree).chain(&frames).enumerate() {
            history.extend(edits);
            let (mut fresh, mut expected) = (Subject::new(), Vec::new());
            history.iter().for_each(|edit| fresh.apply(edit, false));
            fresh.draw(&mut expected, 0);
            for (subject, buffers) in &mut subjects {
                edits.iter().for_each(|edit| subject.apply(edit, true));
                // Like a Wayland buffer, this one keeps its age through a resize.
                let count = buffers.len();
                subject.draw(&mut buffers[frame % count], if frame < count { 0 } else { count });
                prop_assert_eq!(subject.rects(), fresh.rects(), "frame {}", frame);
                prop_assert!(buffers[frame % count] == expected, "frame {frame} with {count} buffers");
            }
        }
    }
}
