//! The report that `inspect` prints, and events, as JSON.

use std::cell::RefCell;
use std::io::{self, Write};

use rimlight::{Data, NodeId, PixelPoint, PixelRect, Rect, TextGlyph, TextLine, Ui};
use serde::{Serialize, Serializer, ser};
use serde_json::value::RawValue;
use serde_json::{Number, Value, json};

use super::formatter::ReportFormatter;

/// An event as a line of JSON.
pub fn line_of(event: &Data) -> String {
    serde_json::to_string(event).expect("data is JSON") + "\n"
}

/// The events for a report. They are kept as lines of JSON, so that their limit is one of memory too.
#[derive(Default)]
pub struct EventLog(String);

impl EventLog {
    pub const MOST_BYTES: usize = 64 << 20;

    pub fn push(&mut self, line: &str) {
        self.0.push_str(line);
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
