//! Letters that move, turn, fade and change colour one by one.

use std::time::Duration;

use rimlight::{Animation, Color, Label, Letters, Node, Pose, Shadow, Ui};

use super::{BLACK, amount, difference, drawn, label, shown};
use crate::common::{assert_near, extent, millis, pixels};

fn posed(label: Node<Label>, pose: impl Fn(usize) -> Pose + 'static) -> Node<Label> {
    label.with_letters(Letters::from_fn(move |index, _| pose(index)))
}

#[test]
fn at_rest_the_label_has_the_bytes_of_a_plain_one_and_the_screen_sleeps() {
    let plain = label("office سلام")
        .with_outline(3.0, Color::RED)
        .with_underline(true)
        .with_shadow(Shadow::default().with_blur(4.0));
    for letters in [Letters::pop(), Letters::fade()] {
        let (mut app, _) = shown(plain.clone().with_letters(letters));
        assert_eq!(amount(&app.bitmap(), 0), 0.0);
        app.wait(millis(200));
        assert!((1.0..amount(&drawn(plain.clone()), 0)).contains(&amount(&app.bitmap(), 0)));
        assert!(app.run_until_idle() < millis(700));
        assert_eq!(app.bitmap(), drawn(plain.clone()));
    }
    assert_eq!(drawn(posed(plain.clone(), |_| Pose::new().with_offset(0.0, 0.0).with_rotation(360.0))), drawn(plain));
}

#[test]
fn each_letter_starts_a_stagger_after_the_last() {
    let fall = Animation::to(Duration::from_secs(1), Pose::new().with_offset(0.0, 100.0));
    let (mut app, word) = shown(label("abcd").with_letters(Letters::new(fall).with_stagger(millis(200))));
    let level = app.text_lines(word)[0].glyphs[0].origin.y;
    app.wait(millis(500));
    assert_eq!(
        Vec::from_iter(app.text_lines(word)[0].glyphs.iter().map(|own| own.origin.y - level)),
        [50.0, 30.0, 10.0, 0.0]
    );
}

#[test]
fn a_joined_word_moves_as_one_and_a_mark_stays_on_its_base() {
    let text = "بيت x\u{323}\u{301} سلم";
    let origins = |label| {
        let (mut app, line) = shown(label);
        app.text_lines(line).remove(0).glyphs
    };
    let plain = label(text).with_font("DejaVu Sans");
    let moved = origins(posed(plain.clone(), |index| Pose::new().with_offset(0.0, index as f32)));
    let mut drops =
        Vec::from_iter(moved.iter().zip(origins(plain)).map(|(own, rest)| (own.index, own.origin.y - rest.origin.y)));
    drops.sort_by_key(|own| own.0);
    assert_eq!(Vec::from_iter(drops.iter().map(|own| own.1)), [0.0, 0.0, 0.0, 3.0, 4.0, 4.0, 4.0, 5.0, 6.0, 6.0, 6.0]);
}

#[test]
fn a_letter_turns_and_scales_about_its_own_centre() {
    let centre = |label| {
        let [left, top, right, bottom] = extent(&drawn(label), |pixel| pixel[1] > 127);
        [(left + right) as f32 / 2.0, (top + bottom) as f32 / 2.0, (right - left) as f32]
    };
    let ([x, y, _], height) = (centre(label(" I")), 29.1);
    let turned = centre(posed(label(" I"), |_| Pose::new().with_rotation(90.0).with_scale(2.0, 2.0)));
    turned.into_iter().zip([x, y, 2.0 * height]).for_each(|(actual, expected)| assert_near(actual, expected, 1.0));
}

#[test]
fn outlines_merge_and_never_cover_a_neighbours_fill() {
    let crowd = |index: usize| {
        Pose::new().with_offset(-9.0 * index as f32, 5.0 * (index % 2) as f32).with_rotation(15.0 * index as f32)
    };
    let outlined = drawn(posed(label("WAVE").with_outline(7.0, Color::RED.faded(0.5)), crowd));
    assert!(
        pixels(&drawn(posed(label("WAVE"), crowd))).zip(pixels(&outlined)).all(|(bare, own)| bare.2[1] == own.2[1])
    );
    assert_eq!(pixels(&outlined).filter(|own| own.2[1] == 0).map(|own| own.2[0]).max(), Some(128));
}

#[test]
fn a_faint_letter_is_a_mix_of_the_text_with_it_and_without_it() {
    for fill in ["white", "linear-gradient(white, lime)"] {
        let word = label("WAVE").with_color(fill.parse::<rimlight::Brush>().unwrap()).with_outline(7.0, Color::RED);
        let at = |opacity| {
            drawn(posed(word.clone(), move |index| Pose::new().with_opacity(if index == 1 { opacity } else { 1.0 })))
        };
        let [none, faint, whole] = [0.0, 0.4, 1.0].map(at);
        for ((none, faint), whole) in none.as_rgba().iter().zip(faint.as_rgba()).zip(whole.as_rgba()) {
            assert_near(f32::from(*faint), 0.6 * f32::from(*none) + 0.4 * f32::from(*whole), 2.0);
        }
    }
}

#[test]
fn a_letters_colour_is_like_a_spans() {
    let word = label("WAVE").with_outline(3.0, Color::RED);
    let tinted =
        posed(word.clone(), |index| if index == 2 { Pose::new().with_color(Color::BLUE) } else { Pose::new() });
    let spans = ["WA", "V", "E"].map(rimlight::Span::new);
    let [first, second, third] = spans;
    assert!(difference(&drawn(tinted), &drawn(word.with_spans([first, second.with_color(Color::BLUE), third]))) <= 1);
}

#[test]
fn letters_keep_frames_running_only_while_they_may_be_seen() {
    let (mut app, word) = shown(label("wave").with_letters(Letters::wave()));
    assert!(app.deadline().is_some());
    app[word].set_position(40.0, 2000.0);
    app.frame();
    assert_eq!(app.deadline(), None);

    let rise = Animation::to(Duration::from_secs(1), Pose::new().with_offset(0.0, -1900.0));
    app[word].set_letters(Letters::new(rise).with_stagger(Duration::ZERO));
    app.frame();
    app.run_until_idle();
    assert_eq!(app.bitmap(), drawn(label("wave").with_position(40.0, 100.0)));

    app[word].set_position(40.0, 40.0);
    app[word].set_letters(
        Letters::from_fn(|_, time| Pose::new().with_offset(time.as_secs_f32() * 10.0, 0.0)).with_length(millis(2000)),
    );
    app.frame();
    app.run_until_idle();
    assert_eq!(app.bitmap(), drawn(label("wave").with_position(60.0, 40.0)));
}

#[test]
fn setting_the_same_letters_again_does_not_start_them_again_but_a_new_text_does() {
    let (mut app, word) = shown(label("Go").with_id("a"));
    let pop = r#"{"set": "a", "letters": {"animation": {"from": {"scale": 0}, "duration": 0.2}, "stagger": 0.1}}"#;
    app.step(pop);
    app.run_until_idle();
    assert_eq!(app.step(pop), []);
    assert_eq!(app.property(word, "letters").unwrap().get("stagger"), Some(&0.1.into()));
    app.step(r#"{"set": "a", "text": "Stop"}"#);
    assert!(pixels(&app.bitmap()).all(|own| own.2 == BLACK));
}

#[test]
fn a_wrong_key_is_refused_with_its_cause() {
    for (keys, cause) in [
        (r#""letters": {"animation": "wavy"}"#, "`wave`"),
        (r#""letters": {"stagger": 1}"#, "`animation`"),
        (r#""letters": {"animation": {"to": {"radius": 1}, "duration": 1}}"#, "unknown key `radius`"),
        (r#""letters": {"animation": {"opacity": 1, "duration": 1}}"#, "goes inside `to`"),
        (r#""letters": {"animation": {"to": {"color": "var(--nope)"}, "duration": 1}}"#, "nope"),
        (r#""text-path": {}"#, "either `radius` or `path`"),
        (r#""text-path": {"radius": 1, "path": "M0 0h9"}"#, "either `radius` or `path`"),
        (r#""visible-ratio": 1.5"#, "from 0 to 1"),
        (r#""outline": {"width": 1, "miter-limit": 0.5}"#, "from 1 to 1000"),
        (r#""writing-mode": "vertical-lr""#, "`vertical-rl`"),
    ] {
        let error =
            Ui::from_json(&format!(r#"{{"children": [{{"kind": "label", {keys}}}]}}"#)).unwrap_err().to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn a_letter_of_a_scene_has_an_offset_and_no_position() {
    let load = |key: &str| {
        Ui::from_toml(&format!(
            "children = [{{ kind = 'label', letters.animation = {{ from.{key} = [0, 30], duration = 1 }} }}]"
        ))
    };
    assert!(load("offset").is_ok());
    let error = load("position").unwrap_err().to_string();
    assert!(error.contains("unknown key `position`"), "{error}");
}
