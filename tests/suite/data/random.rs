//! After any series of patches and input, the picture is that of a fresh load with the final data.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rimlight::testing::Harness;
use rimlight::{Bundle, Loader};
use serde_json::{Value, json};

use super::{data, texts};
use crate::common::seeded;

const SCENE: &str = r#"
translations = "locales"
font-size = 8
bind = { language = "language", theme = "'dark' if dark" }

[components.line]
props = { item = {}, rank = 0 }
kind = "row"
bind.background = "'gold' if item.done"
children = [
    { kind = "checkbox", id = "done", bind = { checked = "item.done", text = "rank ~ item.name" } },
    { kind = "button", id = "more", bind.text = "t('count', n=item.count)", on.clicked = { assign."item.count" = "item.count | default(0, true) + 1" } },
    { kind = "label", for = "tag in item.tags", bind.text = "tag ~ title" },
    { kind = "slot" },
]

[[children]]
kind = "column"
children = [
    { kind = "row", children = [
        { kind = "switch", id = "dark", bind.checked = "dark" },
        { kind = "switch", id = "any", bind.checked = "items | selectattr('done') | list | length > 0" },
        { kind = "slider", id = "level", size = [50, "auto"], max = 5, step = 1, bind.value = "level" },
        { kind = "text-field", id = "title", size = [50, "auto"], bind.text = "title" },
        { kind = "label", text = "-", bind.text = "items | map(attribute='count') | select | sum | money('EUR')" },
    ] },
    { kind = "line", id = "a", for = "it in items", key = "it.sku", bind = { item = "it", rank = "loop.index" }, children = [
        { kind = "button", id = "drop", bind.text = "it.sku", on.clicked = { assign.items = "items | rejectattr('sku', 'eq', it.sku)" } },
    ] },
    { kind = "line", id = "b", for = "it in items | rejectattr('done') | sort(attribute='sku')", bind.item = "it" },
    { kind = "row", children = [{ kind = "label", for = "n in range(level)", bind.text = "items[n].name | default('_', true)" }] },
    { kind = "list", id = "list", size = [200, 48], row-height = 16, bind = { scroll = "scroll", selected = "picked" }, children = [
        { kind = "line", id = "c", for = "it in items", key = "it.sku", bind = { item = "it", rank = "loop.index0" } },
    ] },
]
"#;

fn load(data: &Value) -> Harness {
    let files = Bundle::new()
        .with_file("locales/en.ftl", b"count = { $n } x")
        .with_file("locales/de.ftl", b"count = { $n } mal");
    let mut ui = Loader::new().with_assets(files).from_toml(&format!("data = {}\n{SCENE}", toml(data))).unwrap();
    ui.set_system_fonts(false);
    Harness::new(ui, 240, 300)
}

/// TOML has no null, and no expression here tells that from what is missing.
fn toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml)).join(", ")),
        Value::Object(entries) => {
            let given = entries.iter().filter(|(_, own)| !own.is_null());
            format!("{{ {} }}", Vec::from_iter(given.map(|(key, own)| format!("{key} = {}", toml(own)))).join(", "))
        }
        _ => value.to_string(),
    }
}

fn step(pick: &mut impl FnMut(usize) -> usize) -> Value {
    let (sku, [from, to]) = (["p", "q", "r", "s", "t", "u"][pick(6)], [(); 2].map(|()| format!("/items/{}", pick(5))));
    let item =
        json!({ "sku": sku, "name": (["Tea", "Pie"][pick(2)]), "count": pick(3), "tags": (["x", "y"][..pick(3)]) });
    let fields = [
        ("name", json!("Nut")),
        ("count", json!(1200)),
        ("done", json!(pick(2) == 0)),
        ("tags/-", json!("z")),
        ("sku", json!(sku)),
    ];
    let (field, value) = &fields[pick(5)];
    let (copy, part) = (
        [format!("a.{sku}"), format!("b.{}", pick(3)), format!("c.{sku}")][pick(3)].clone(),
        ["done", "more"][pick(2)],
    );
    match pick(18) {
        0..=3 => {
            json!({ "data": [{ "op": "add", "path": if pick(2) == 0 { "/items/0" } else { "/items/-" }, "value": item }] })
        }
        4 => {
            json!({ "data": [{ "op": "remove", "path": if pick(2) == 0 { from } else { format!("{from}/{field}") } }] })
        }
        5 => json!({ "data": [{ "op": "move", "from": from, "path": to }] }),
        6 => json!({ "data": [{ "op": "replace", "path": to, "value": item }] }),
        7 | 8 => json!({ "data": [{ "op": "add", "path": format!("{to}/{field}"), "value": value }] }),
        9 => {
            json!({ "assign": { "items": (["items | reverse", "items[1:]", "items | sort(attribute='sku')"][pick(3)]) } })
        }
        10 => {
            json!({ "data": { "language": ([None, Some("de")][pick(2)]), "level": pick(6), "title": ([None, Some("!")][pick(2)]) } })
        }
        11..=13 => json!({ "click": format!("{copy}.{part}") }),
        14 => json!({ "click": format!("a.{sku}.drop") }),
        15 => json!({ "click": (["dark", "any", "level", "list", "title"][pick(5)]) }),
        16 => json!({ "wheel": "list", "by": [0, ([-16, 7, 30][pick(3)])] }),
        _ => {
            json!([{ "type": "k" }, { "key": "Backspace" }, { "key": "ArrowRight" }, { "key": "Tab" }])[pick(4)].clone()
        }
    }
}

#[test]
fn the_picture_is_that_of_a_fresh_load_with_the_final_data() {
    let (rounds, mut runner) =
        (std::env::var("PROPTEST_CASES").map_or(60, |own| own.parse().unwrap()), TestRunner::new(seeded(0)));
    let mut pick = |count: usize| runner.rng().next_u32() as usize % count;
    for _ in 0..rounds {
        let (mut app, mut played) = (load(&json!({ "items": [] })), Vec::new());
        for _ in 0..50 {
            let line = Value::from_iter((0..[1, 1, 1, 2, 3][pick(5)]).map(|_| step(&mut pick))).to_string();
            played.extend(app.apply(&line.parse().unwrap()).is_ok().then_some(line));
            if pick(3) == 0 {
                app.frame();
            }
        }
        assert!(played.len() > 5);
        app.step(r#"[{"move": [239, 299]}, {"focus": null}, {"wait": 5}]"#);
        let mut fresh = load(&data(&app));
        fresh.step(r#"{"wait": 5}"#);
        assert_eq!(texts(&mut app, "root"), texts(&mut fresh, "root"), "{}", played.join("\n"));
        assert_eq!(toml(&data(&app)), toml(&data(&fresh)), "{}", played.join("\n"));
        assert!(app.bitmap() == fresh.bitmap(), "{}\n{}", played.join("\n"), data(&app));
    }
}
