//! Scenes that follow their data.

mod bindings;
mod components;
mod expressions;
mod files;
mod listeners;
mod random;
mod repeats;

use rimlight::Ui;
use rimlight::testing::Harness;
use serde_json::{Value, json};

use crate::common::{node, scene};

/// A scene whose nodes stand in a column called `all`.
fn column(top: &str, children: &str) -> Harness {
    scene(&format!("children = [{{ kind = 'column', id = 'all', children = [\n{children}] }}]\n{top}"), 300, 400)
}

fn get(ui: &Ui, id: &str, key: &str) -> Value {
    json!(ui.property(node(ui, id), key).unwrap())
}

fn data(ui: &Ui) -> Value {
    ui.data("").unwrap()
}

/// The text of each node at or below this one that has any, in order.
fn texts(app: &mut Harness, id: &str) -> Vec<String> {
    app.frame();
    let (mut pending, mut found) = (vec![node(app, id)], Vec::new());
    while let Some(node) = pending.pop() {
        found.extend(app[node].caption().map(|own| own.text().to_owned()).filter(|text| !text.is_empty()));
        let mut children = Vec::from_iter(app.children(node));
        children.sort_by_key(|&child| app[child].row_index());
        pending.extend(children.into_iter().rev());
    }
    found
}

/// Why a step is refused. It must have changed neither the data nor the picture.
#[track_caller]
fn refusal(app: &mut Harness, step: &str) -> String {
    let before = (data(app), app.node_count(), app.bitmap());
    let error = app.apply(&step.parse().unwrap()).expect_err(step);
    assert!(before == (data(app), app.node_count(), app.bitmap()), "{step} changed something");
    error.to_string()
}

#[track_caller]
fn load_error(scene: &str) -> String {
    Ui::from_toml(scene).expect_err(scene).to_string()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
