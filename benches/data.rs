//! Times a change of one value in small and large data, beside a `set` that shows the same, and prints medians and ratios.
//!
//! Arguments pick the cases whose names hold them.

use std::time::{Duration, Instant};

use rimlight::{Offscreen, Step, Ui};
use serde_json::{Value, json};

const ROUNDS: usize = 41;
const TURN: Duration = Duration::from_millis(15);
/// How many texts each case shows in turn.
const TEXTS: usize = 1000;
const MOST: f64 = 2.0;

fn load(children: Value) -> Ui {
    let mut ui = Ui::from_json(&json!({ "background": "white", "children": children }).to_string()).unwrap();
    ui.set_screen_size(1920, 1080);
    ui
}

/// Labels that fill the screen, in an order that has nothing to do with their places.
fn labels(count: usize, are_bound: bool) -> Ui {
    let mut ui = load(Value::from_iter((0..count).map(|index| {
        let cell = index * 7919 % 10_000;
        let position = [(cell % 100) as f64 * 19.2, (cell / 100) as f64 * 10.8];
        let mut label = json!({ "kind": "label", "id": format!("v{index}"), "font-size": 8, "position": position });
        match are_bound {
            true => label["bind"] = json!({ "text": format!("v{index}") }),
            false => label["text"] = json!("0"),
        }
        label
    })));
    if are_bound {
        ui.patch_data(Value::from_iter((0..count).map(|index| (format!("v{index}"), "0")))).unwrap();
    }
    ui
}

/// A list with 20 rows on screen.
fn list(count: usize, is_bound: bool) -> Ui {
    let mut row = json!({ "kind": "label", "id": "row", "for": "it in items", "key": "it.sku", "text": "0" });
    if is_bound {
        row["bind"] = json!({ "text": "it.name" });
    }
    let mut ui = load(json!([{ "kind": "list", "size": [400, 480], "row-height": 24, "children": [row] }]));
    ui.set_data("items", Vec::from_iter((0..count).map(|sku| json!({ "sku": sku, "name": "0" })))).unwrap();
    ui
}

fn replace(path: &str, value: impl Into<Value>) -> Value {
    json!({ "data": [{ "op": "replace", "path": path, "value": value.into() }] })
}

/// A name, two counts, the scene for a count, and the step that shows a text in that.
type Workload = (&'static str, [usize; 2], fn(usize) -> Ui, fn(usize, String) -> Value);

const LABELS: [usize; 2] = [100, 10_000];
const ITEMS: [usize; 2] = [100, 100_000];

/// Each is held to the last `set` before it.
const WORKLOADS: [Workload; 7] = [
    ("set a label", LABELS, |count| labels(count, false), |_, text| json!({ "set": "v50", "text": text })),
    ("a bound label", LABELS, |count| labels(count, true), |_, text| json!({ "data": { "v50": text } })),
    ("set a row", ITEMS, |count| list(count, false), |_, text| json!({ "set": "row.5", "text": text })),
    ("a field on screen", ITEMS, |count| list(count, true), |_, text| replace("/items/5/name", text)),
    (
        "an item on screen",
        ITEMS,
        |count| list(count, true),
        |_, text| replace("/items/5", json!({ "sku": 5, "name": text })),
    ),
    (
        "a field off screen",
        ITEMS,
        |count| list(count, true),
        |count, text| replace(&format!("/items/{}/name", count / 2), text),
    ),
    (
        "a key off screen",
        ITEMS,
        |count| list(count, true),
        |count, text| replace(&format!("/items/{}/sku", count / 2), format!("k{text}")),
    ),
];

struct Case {
    screen: Offscreen,
    steps: Vec<Step>,
    /// Those of the step alone, and of the step with its frame.
    times: [Vec<Duration>; 2],
}

impl Case {
    fn new(&(_, _, scene, step): &Workload, count: usize) -> Self {
        let steps = (1..=TEXTS).map(|text| step(count, text.to_string()).to_string().parse().unwrap()).collect();
        let mut screen = Offscreen::new(scene(count));
        screen.draw().unwrap();
        Self { screen, steps, times: Default::default() }
    }

    fn take_turn(&mut self, is_seen: bool) {
        let turn = Instant::now();
        while turn.elapsed() < TURN {
            let (step, start) = (&self.steps[self.times[0].len() % TEXTS], Instant::now());
            self.screen.ui_mut().apply(step).unwrap();
            let applied = start.elapsed();
            let has_painted = !self.screen.draw().unwrap().damage().is_empty();
            self.times[1].push(start.elapsed());
            self.times[0].push(applied);
            assert_eq!(has_painted, is_seen);
        }
    }

    /// In microseconds.
    fn medians(self) -> [f64; 2] {
        self.times.map(|mut times| {
            times.sort_unstable();
            times[times.len() / 2].as_secs_f64() * 1e6
        })
    }
}

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let picked = WORKLOADS.iter().filter(|own| words.is_empty() || words.iter().any(|word| own.0.contains(word)));
    let mut runs = Vec::from_iter(picked.map(|own| (own, own.1.map(|count| Case::new(own, count)))));
    for _ in 0..ROUNDS {
        for ((name, ..), cases) in &mut runs {
            cases.iter_mut().for_each(|case| case.take_turn(!name.ends_with("off screen")));
        }
    }
    let ratio = |ratio: f64| format!("x{ratio:<7.2} {:<6}", if ratio <= MOST { "met" } else { "MISSED" });
    let mut of_set = None;
    for ((name, [few, many], ..), cases) in runs {
        let [small, large] = cases.map(Case::medians);
        if name.starts_with("set") {
            of_set = Some(large);
        }
        for (index, what) in ["step", "with frame"].into_iter().enumerate() {
            let (small, large) = (small[index], large[index]);
            let beside = of_set.map_or(String::new(), |set| format!("beside a set {}", ratio(large / set[index])));
            let growth = ratio(large / small);
            println!("{name:<19} {what:<11} {few} to {many:<7} {small:>7.2} to {large:>9.2} µs  {growth}  {beside}");
        }
    }
}
