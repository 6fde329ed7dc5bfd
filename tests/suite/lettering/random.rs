//! Types, highlights and moves labels that combine every sort of lettering, and holds each frame to a fresh render.

use proptest::prelude::*;
use proptest::sample::select;
use rimlight::{Bundle, Loader, Offscreen, PixelFormat, Ui};

use crate::common::seeded;

/// For each group of keys, the choices. Most leave the label as it is.
const CHOICES: &[&[&str]] = &[
    &[
        r#""text": "office AVATAR, fly""#,
        r#""text": "ab אבג سلام عليك 12 x\u0301 😀 end", "font": "DejaVu Sans""#,
        r#""spans": ["of", {"text": "fice ", "color": "red"}, {"text": "Big", "font-size": 170}, {"text": " one", "outline": {"width": 4, "join": "miter"}}]"#,
        r#""spans": ["a ", {"source": "cup.svg"}, {"text": "base", "ruby": "a reading"}, {"text": " lit", "shadow": {"blur": 5, "color": "red"}}]"#,
    ],
    &[
        r#""outline": []"#,
        r#""outline": {"width": 2.5}"#,
        r#""outline": {"width": 8, "join": "bevel"}"#,
        r#""outline": [{"width": 3, "join": "miter", "miter-limit": 9}, {"width": 1, "color": "gold"}]"#,
    ],
    &[
        r#""shadow": []"#,
        r#""shadow": []"#,
        r#""shadow": {"blur": 3, "offset": [2, 3]}"#,
        r#""shadow": {"blur": 21, "spread": 2}"#,
    ],
    &[r#""color": "teal""#, r##""color": "#0008""##, r#""color": "linear-gradient(red, blue)""#],
    &[
        r#""underline": false"#,
        r#""underline": false"#,
        r#""underline": true"#,
        r#""letter-spacing": -5"#,
        r#""font-style": "italic""#,
    ],
    &[r#""rotation": 0"#, r#""rotation": 0"#, r#""rotation": 11"#, r#""scale": [3.2, 1]"#],
    &[
        r#""align": "start""#,
        r#""align": "center""#,
        r#""writing-mode": "vertical-rl""#,
        r#""text-path": {"radius": 70}"#,
        r#""text-path": {"path": "M0 40Q90 -10 180 60L120 110"}"#,
    ],
];

fn step() -> impl Strategy<Value = String> {
    let (ratio, color) = (
        || (0..=16).prop_map(|count| f64::from(count) / 16.0),
        select(&["lime", "lime", "#f008", "linear-gradient(gold, navy)"]),
    );
    let letters =
        select(&["null", "null", r#"{"animation": "wave"}"#, r#"{"animation": "pop"}"#, r#"{"animation": "fade"}"#]);
    prop_oneof![
        5 => ratio().prop_map(|ratio| format!(r#"{{"set": "a", "visible-ratio": {ratio}}}"#)),
        5 => (color, ratio()).prop_map(|(color, ratio)| format!(r#"{{"set": "a", "highlight": {{"color": "{color}", "ratio": {ratio}}}}}"#)),
        1 => letters.prop_map(|letters| format!(r#"{{"set": "a", "letters": {letters}}}"#)),
        2 => Just(r#"{"wait": 0.23}"#.to_owned()),
    ]
}

fn build(keys: &[&str]) -> Ui {
    let files = Bundle::new().with_file("cup.svg", include_bytes!("../../../examples/scenes/pictures/cup.svg"));
    let label = format!(
        r#""kind": "label", "id": "a", "position": [12.3, 9.6], "size": [190, 130], "font-size": 23, {}"#,
        keys.join(", ")
    );
    let mut ui = Loader::new().with_assets(files).from_json(&format!(r#"{{"children": [{{{label}}}]}}"#)).unwrap();
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    ui.load_font_bytes("emoji", damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap();
    ui.set_system_fonts(false);
    ui.set_screen_size(600, 280);
    ui
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_frame_of_lettering_equals_a_fresh_render(
        keys in Vec::from_iter(CHOICES.iter().map(|&choices| select(choices))),
        steps in prop::collection::vec(step(), 4..9),
    ) {
        let (mut live, mut fresh) = (Offscreen::new(build(&keys)), build(&keys));
        fresh.set_cache_budget(0);
        live.draw().unwrap();
        for step in &steps {
            for ui in [live.ui_mut(), &mut fresh] {
                ui.apply(&step.parse().unwrap()).unwrap();
            }
            live.draw().unwrap();
            prop_assert!(live.bitmap().unwrap() == fresh.snapshot().unwrap(), "after {step}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_frame_of_lettering_on_e_paper_equals_a_whole_repaint(
        keys in Vec::from_iter(CHOICES.iter().map(|&choices| select(choices))),
        steps in prop::collection::vec(step(), 4..9),
    ) {
        let (mut live, mut fresh) = (Offscreen::new(build(&keys)).with_format(PixelFormat::Mono1), build(&keys));
        fresh.set_cache_budget(0);
        live.draw().unwrap();
        for step in &steps {
            for ui in [live.ui_mut(), &mut fresh] {
                ui.apply(&step.parse().unwrap()).unwrap();
            }
            live.draw().unwrap();
            let mut whole = Offscreen::new(fresh).with_format(PixelFormat::Mono1);
            prop_assert!(live.bitmap().unwrap() == whole.bitmap().unwrap(), "after {step}");
            fresh = whole.into_ui();
        }
    }
}
