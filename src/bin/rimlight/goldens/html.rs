//! The results as one page that needs no other file.

use std::error::Error;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use rimlight::testing::{Results, Verdict};
use serde_json::{Value, json};

/// The page builds itself from data, and puts every name and message in as text.
pub fn page(title: &str, results: &Results) -> Result<String, Box<dyn Error>> {
    let picture = |path: &Option<PathBuf>| {
        let read = |path: &PathBuf| {
            std::fs::read(path).map_err(|cause| format!("{}: cannot read it: {cause}", path.display()))
        };
        Ok::<_, String>(path.as_ref().map(read).transpose()?.map(|bytes| BASE64_STANDARD.encode(bytes)))
    };
    let mut failures = Vec::new();
    for (name, failure) in results.failures() {
        let [before, after, difference] = [&failure.expected, &failure.actual, &failure.difference].map(picture);
        let nodes = Vec::from_iter(failure.nodes.iter().map(|node| (&node.name, node.pixels)));
        failures.push(json!({"name": name, "message": failure.message, "nodes": nodes, "before": before?, "after": after?, "difference": difference?}));
    }
    let names =
        |verdict| results.outcomes.iter().filter(|own| own.verdict == verdict).map(|own| &*own.name).collect::<Value>();
    let data = json!({
        "title": title,
        "summary": results.to_string(),
        "failures": failures,
        "lists": {
            "Updated": names(Verdict::Updated),
            "Unused goldens": results.unused.iter().map(|path| path.display().to_string()).collect::<Value>(),
            "Passed": names(Verdict::Passed),
        },
    });
    Ok(include_str!("page.html").replacen("DATA", &embeddable(&data.to_string()), 1))
}

/// Without a `<`, nothing in the JSON can end the element that holds it. In printable ASCII, it has nothing that HTML forbids.
fn embeddable(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') if byte != b'<' => text.push(byte.into()),
            _ => text.push_str(&format!("\\u{unit:04x}")),
        }
    }
    text
}
