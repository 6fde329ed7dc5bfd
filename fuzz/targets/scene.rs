//! Loads a scene, as JSON if it starts with a brace and as TOML otherwise, and draws it at two times and two sizes.
//!
//! After a line of `---` comes `locales/en.ftl`, and after another `parts.toml`.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rimlight::{Offscreen, Step};
use rimlight_fuzz::{draw, load, mutate};

/// Works the first two controls, for their listeners and what they write back, and then changes the seeds' data.
const STEPS: &str = r#"[{"key": "Tab"}, {"key": "Space"}, {"key": "Tab"}, {"key": "ArrowDown"}, {"type": "a"}, {"key": "Enter"}]
{"data": [{"op": "move", "from": "/items/0", "path": "/items/-"}]}
[{"data": {"n": 3, "name": null}}, {"set": "root", "language": "ar"}]"#;

fuzz_target!(|input: &[u8]| {
    let names = [if input.starts_with(b"{") { "scene.json" } else { "scene.toml" }, "locales/en.ftl", "parts.toml"];
    let text = str::from_utf8(input);
    let files = text.map_or(vec![input], |text| text.split("\n---\n").map(str::as_bytes).collect());
    match load(names.into_iter().zip(files)) {
        Ok(ui) => _ = show(Offscreen::new(ui), text.is_ok_and(|text| text.contains("data"))),
        Err(error) => assert!(error.location().is_some(), "this error has no place: {error}"),
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate(data, size, max_size, seed, &[]) });

fn show(mut screen: Offscreen, has_data: bool) -> Option<()> {
    screen.ui_mut().set_screen_size(64, 48);
    draw(&mut screen)?;
    if has_data {
        Step::read("steps", STEPS.as_bytes()).for_each(|step| _ = screen.ui_mut().apply(&step.unwrap()));
    }
    screen.ui_mut().advance(Duration::from_millis(700));
    draw(&mut screen)?;
    screen.ui_mut().set_screen_size(23, 37);
    draw(&mut screen).map(drop)
}
