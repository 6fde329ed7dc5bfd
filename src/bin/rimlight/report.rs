//! The report that `inspect` prints, and events, as JSON.

use rimlight::{Emitted, Error, NodeId, PixelRect, Rect, TextLine, Ui};
use serde_json::{Value, json};

pub fn event(ui: &Ui, emitted: &Emitted) -> Value {
    let mut event = json!({"event": emitted.name(), "id": ui.get(emitted.node()).and_then(|node| node.id())});
    let value = (emitted.value::<bool>().map(|value| json!(value)))
        .or(emitted.value::<f64>().map(|&value| real(value)))
        .or(emitted.value::<usize>().map(|value| json!(value)))
        .or(emitted.value::<String>().map(|value| json!(value)));
    value.into_iter().for_each(|value| event["value"] = value);
    event
}

pub fn error(error: &Error) -> Value {
    let message = error.to_string();
    match error.location() {
        Some(at) => {
            json!({"event": "error", "message": message, "file": at.file, "line": at.line, "column": at.column})
        }
        None => json!({"event": "error", "message": message}),
    }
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

/// The report, with each node on a line of its own.
pub fn json(ui: &mut Ui, damage: &[PixelRect], events: Vec<Value>) -> String {
    let view = ui.viewport();
    let (screen, design) = (view.screen_size(), view.design_size());
    let viewport = json!({
        "screen": [screen.width, screen.height],
        "design": numbers([design.width, design.height]),
        "scale": numbers(view.scale()),
        "rect": numbers(view.rect()),
        "visible": rect(view.visible()),
    });
    let damage: Value = damage.iter().map(|area| json!([area.x(), area.y(), area.width(), area.height()])).collect();
    let mut nodes = Vec::new();
    let mut pending = vec![(ui.root(), 0, true)];
    while let Some((id, depth, parent_shown)) = pending.pop() {
        let shown = parent_shown && ui[id].visible();
        nodes.push(format!("    {}", node(ui, id, depth, shown)));
        pending.extend(ui.children(id).rev().map(|child| (child, depth + 1, shown)));
    }
    let (nodes, events) = (nodes.join(",\n"), Value::from(events));
    format!(
        "{{\n  \"viewport\": {viewport},\n  \"damage\": {damage},\n  \"events\": {events},\n  \"nodes\": [\n{nodes}\n  ]\n}}"
    )
}

fn node(ui: &mut Ui, id: NodeId, depth: usize, shown: bool) -> Value {
    let (bounds, content, ink) = (ui.rect(id), ui.content_size(id), ui.ink_bounds(id));
    let mut node = json!({
        "id": ui[id].id(),
        "kind": ui[id].kind(),
        "depth": depth,
        "visible": shown,
        "rect": rect(bounds),
        "content-size": numbers([content.width, content.height]),
        "ink-bounds": ink.map(rect),
    });
    if ui.focus() == Some(id) {
        node["focused"] = true.into();
    }
    ui[id].semantics().value.into_iter().for_each(|own| node["value"] = value(own));
    let lines = ui.text_lines(id);
    if ui[id].caption().is_some() || !lines.is_empty() {
        node["lines"] = lines.iter().map(line).collect();
    }
    node
}

fn line(line: &TextLine) -> Value {
    let glyphs = line
        .glyphs
        .iter()
        .map(|glyph| json!({"font": glyph.font, "id": glyph.id, "index": glyph.index, "origin": numbers([glyph.origin.x, glyph.origin.y])}));
    json!({"text": line.text, "glyphs": glyphs.collect::<Value>()})
}

fn rect(rect: Rect) -> Value {
    numbers([rect.x, rect.y, rect.width, rect.height])
}

/// Going through text gives each number its shortest digits: 36.3, not 36.29999923706055.
fn numbers<const N: usize>(values: [f32; N]) -> Value {
    values.iter().map(|value| (value + 0.0).to_string().parse().unwrap_or(Value::Null)).collect()
}
