//! The report that `inspect` prints, and events, as JSON.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::io::{self, Write};

use rimlight::{Data, Emitted, Error, NodeId, PixelPoint, PixelRect, Rect, TextGlyph, TextLine, Ui};
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;
use serde_json::{Number, Value, json};

use crate::formatter::ReportFormatter;

/// Something that the command tells its reader of. It displays as one line of JSON.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event<'a> {
    Ready,
    Reloaded,
    Dropped {
        count: u64,
    },
    Error {
        message: String,
        #[serde(flatten)]
        place: Option<Place<'a>>,
        /// The nodes that the screen goes on without, as far as they have ids.
        #[serde(skip_serializing_if = "Option::is_none")]
        ids: Option<Vec<&'a str>>,
    },
    Got {
        id: Option<&'a str>,
        keys: Data,
    },
    /// What the step `emit` gives.
    Emitted {
        name: Data,
        value: Data,
    },
    /// What a node emitted, under the name of its signal.
    #[serde(untagged)]
    Signal {
        event: &'a str,
        id: Option<&'a str>,
        #[serde(skip_serializing_if = "Data::is_null")]
        value: Data,
        #[serde(skip_serializing_if = "Data::is_null")]
        key: Data,
    },
}

#[derive(Serialize)]
pub struct Place<'a> {
    file: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Event<'a> {
    pub fn signal(ui: &'a Ui, emitted: &'a Emitted) -> Self {
        let (id, value) = (ui.get(emitted.node()).and_then(|node| node.id()), ui.signal_data(emitted));
        match emitted.name() {
            "got" => Self::Got { id, keys: value },
            "emitted" if emitted.node() == ui.root() => {
                let [name, value] = ["name", "value"].map(|key| value.get(key).cloned().unwrap_or_default());
                Self::Emitted { name, value }
            }
            event => Self::Signal { event, id, value, key: ui.signal_key(emitted) },
        }
    }

    pub fn error(error: &'a Error) -> Self {
        let place = error.location().map(|at| Place { file: &at.file, line: at.line, column: at.column });
        Self::Error { message: error.to_string(), place, ids: None }
    }

    pub fn draw_error(ui: &'a Ui, error: &Error, nodes: &[NodeId]) -> Self {
        const MOST_IDS: usize = 100;
        let ids = nodes.iter().filter_map(|&node| ui.get(node)?.id()).take(MOST_IDS).collect();
        Self::Error { message: error.to_string(), place: None, ids: Some(ids) }
    }
}

impl Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// The events for a report. They are kept as lines of JSON, so that their limit is one of memory too.
#[derive(Default)]
pub struct EventLog(String);

impl EventLog {
    pub const MOST_BYTES: usize = 64 << 20;

    /// Adds an event as it displays.
    pub fn push(&mut self, event: &str) {
        self.0.extend([event, "\n"]);
    }

    pub fn is_past_limit(&self) -> bool {
        self.0.trim_end().len() > Self::MOST_BYTES
    }
}

impl Serialize for EventLog {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use ser::{Error, SerializeSeq};
        let mut list = serializer.serialize_seq(None)?;
        for line in self.0.lines() {
            list.serialize_element(serde_json::from_str::<&RawValue>(line).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

/// Writes the report, with each node on a line of its own.
pub fn write(out: &mut impl Write, ui: &mut Ui, damage: &[PixelRect], events: &EventLog) -> io::Result<()> {
    let report = Report {
        viewport: Viewport::from(ui.viewport()),
        damage: damage.iter().map(|area| (area.x(), area.y(), area.width(), area.height())).collect(),
        events,
        nodes: Nodes(RefCell::new(ui)),
    };
    report.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, ReportFormatter::default()))?;
    writeln!(out)
}

#[derive(Serialize)]
struct Report<'a> {
    viewport: Viewport,
    damage: Vec<(i32, i32, u32, u32)>,
    events: &'a EventLog,
    nodes: Nodes<'a>,
}

#[derive(Serialize)]
struct Viewport {
    screen: [u32; 2],
    design: [Shortest; 2],
    scale: [Shortest; 2],
    rect: [Shortest; 4],
    visible: [Shortest; 4],
}

impl From<rimlight::Viewport> for Viewport {
    fn from(viewport: rimlight::Viewport) -> Self {
        let (screen, design) = (viewport.screen_size(), viewport.design_size());
        Self {
            screen: [screen.width, screen.height],
            design: [design.width, design.height].map(Shortest),
            scale: viewport.scale().map(Shortest),
            rect: viewport.rect().map(Shortest),
            visible: rect(viewport.visible()),
        }
    }
}

/// Every node, parents first. Their list may be far larger than the tree, so each is described only as it is written.
struct Nodes<'a>(RefCell<&'a mut Ui>);

impl Serialize for Nodes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ui = &mut **self.0.borrow_mut();
        let mut pending = vec![(ui.root(), 0, true)];
        serializer.collect_seq(std::iter::from_fn(|| {
            let (id, depth, parent_visible) = pending.pop()?;
            let node = Node::describe(ui, id, depth, parent_visible && ui[id].visible());
            pending.extend(ui.children(id).rev().map(|child| (child, depth + 1, node.visible)));
            Some(node)
        }))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Node {
    id: Option<String>,
    kind: &'static str,
    depth: usize,
    visible: bool,
    rect: [Shortest; 4],
    content_size: [Shortest; 2],
    ink_bounds: Option<[Shortest; 4]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    focused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Line>>,
}

impl Node {
    fn describe(ui: &mut Ui, id: NodeId, depth: usize, visible: bool) -> Self {
        let (bounds, content, ink) = (ui.rect(id), ui.content_size(id), ui.ink_bounds(id));
        let lines = ui.text_lines(id);
        let has_text = ui[id].caption().is_some() || !lines.is_empty();
        Self {
            id: ui[id].id().map(str::to_owned),
            kind: ui[id].kind(),
            depth,
            visible,
            rect: rect(bounds),
            content_size: [content.width, content.height].map(Shortest),
            ink_bounds: ink.map(rect),
            focused: ui.focus() == Some(id),
            value: ui[id].semantics().value.map(value),
            lines: has_text.then(|| lines.into_iter().map(Line::from).collect()),
        }
    }
}

#[derive(Serialize)]
struct Line {
    text: String,
    glyphs: Vec<Glyph>,
}

impl From<TextLine> for Line {
    fn from(line: TextLine) -> Self {
        let glyph = |TextGlyph { font, id, index, origin, .. }| Glyph { font, id, index, origin };
        Self { text: line.text, glyphs: line.glyphs.into_iter().map(glyph).collect() }
    }
}

#[derive(Serialize)]
struct Glyph {
    font: String,
    id: u16,
    index: usize,
    #[serde(serialize_with = "origin")]
    origin: PixelPoint,
}

/// A text may have millions of glyphs, so their numbers go straight to the formatter, which is quicker.
fn origin<S: Serializer>(&PixelPoint { x, y }: &PixelPoint, serializer: S) -> Result<S::Ok, S::Error> {
    if (x + y).is_finite() { [x, y].serialize(serializer) } else { [x, y].map(Shortest).serialize(serializer) }
}

/// A number with its shortest digits: 36.3, not 36.29999923706055, and 36, not 36.0. One that is not finite is `null`.
struct Shortest(f32);

impl Serialize for Shortest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0 + 0.0).to_string().parse::<Number>().ok().serialize(serializer)
    }
}

fn rect(rect: Rect) -> [Shortest; 4] {
    [rect.x, rect.y, rect.width, rect.height].map(Shortest)
}

/// A whole number is written without a point, and zero without a sign.
fn real(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

fn value(value: rimlight::Value) -> Value {
    match value {
        rimlight::Value::Bool(on) => on.into(),
        rimlight::Value::Number(number) => real(number),
        rimlight::Value::Index(index) => index.into(),
        rimlight::Value::Text(text) => text.into(),
        _ => Value::Null,
    }
}
