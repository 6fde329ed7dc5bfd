//! The scenes and steps in `tests/frozen`, which every later release must open and draw alike.

use std::collections::{BTreeMap, BTreeSet};

use rimlight::testing::Suite;
use rimlight::{Data, Step, Ui};
use serde_json::Value;

const FOLDER: &str = "tests/frozen";

#[test]
fn every_frozen_scene_draws_its_golden() {
    Suite::new(FOLDER).assert();
}

/// Gathers the name of each property, and each word of an `enum` or a `const`.
fn gather(part: &Value, words: &mut BTreeSet<String>) {
    words.extend(part["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned()));
    let choices = part["enum"].as_array().into_iter().flatten().chain([&part["const"]]);
    words.extend(choices.filter_map(Value::as_str).map(str::to_owned));
    match part {
        Value::Object(keywords) => keywords.values().for_each(|own| gather(own, words)),
        Value::Array(items) => items.iter().for_each(|own| gather(own, words)),
        _ => {}
    }
}

#[test]
fn every_key_and_word_of_the_schemas_is_frozen() {
    let mut words = BTreeSet::new();
    for schema in [Ui::scene_schema(), Step::schema()] {
        gather(&serde_json::from_str::<Value>(&schema).unwrap(), &mut words);
    }
    assert!(words.len() >= 250, "found only {} words", words.len());
    for file in walkdir::WalkDir::new(FOLDER) {
        let path = file.unwrap().into_path();
        if !matches!(path.extension().and_then(|extension| extension.to_str()), Some("toml" | "json" | "jsonl")) {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with(['#', '/']));
        for word in lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"-_$".contains(c))) {
            words.remove(word);
        }
    }
    assert!(words.is_empty(), "add a new file to {FOLDER} that uses {words:?}");
}

/// Gathers every table in a value, however deep.
fn tables<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    let inside: Vec<_> = match value {
        Value::Object(table) => {
            found.push(value);
            table.values().collect()
        }
        Value::Array(items) => items.iter().collect(),
        _ => return,
    };
    for own in inside {
        tables(own, found);
    }
}

#[test]
fn every_key_is_frozen_on_each_kind_that_has_it() {
    let json = |text: &str| serde_json::to_value(text.parse::<Data>().unwrap()).unwrap();
    // A scene and its steps share their ids.
    let mut scenes = BTreeMap::<String, Vec<Value>>::new();
    for file in walkdir::WalkDir::new(FOLDER) {
        let path = file.unwrap().into_path();
        let text = || std::fs::read_to_string(&path).unwrap();
        let is_step = |line: &&str| line.trim_start().starts_with(['{', '[']);
        let values = match path.extension().and_then(|extension| extension.to_str()) {
            Some("toml") => vec![toml::from_str(&text()).unwrap()],
            Some("json") => vec![json(&text())],
            Some("jsonl") => text().lines().filter(is_step).map(json).collect(),
            _ => continue,
        };
        let name = path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        scenes.entry(name.to_owned()).or_default().extend(values);
    }

    let schema: Value = serde_json::from_str(&Ui::scene_schema()).unwrap();
    let mut missing = BTreeSet::new();
    for (name, definition) in schema["definitions"].as_object().unwrap() {
        let Some(kind) = name.strip_prefix("kind.") else { continue };
        let keys = definition["properties"].as_object().unwrap().keys().map(String::as_str);
        missing.extend(keys.filter(|key| !["states", "parts", "children"].contains(key)).map(|key| (kind, key)));
    }
    assert!(missing.len() >= 290, "found only {} keys", missing.len());

    for values in scenes.values() {
        let mut all = Vec::new();
        for value in values {
            tables(value, &mut all);
        }
        for table in &all {
            let is_its_target = |node: &&&Value| node["kind"].is_string() && node["id"] == table["set"];
            let node = if table["set"].is_string() { all.iter().find(is_its_target) } else { Some(table) };
            let Some(kind) = node.and_then(|node| node["kind"].as_str()) else { continue };
            missing.retain(|(own, key)| *own != kind || table.get(key).is_none());
        }
    }
    assert!(missing.is_empty(), "add a new file to {FOLDER} that uses {missing:?}");
}
