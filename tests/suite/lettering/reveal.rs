//! Typewriters and karaoke.

use rimlight::{Color, Extent, Highlight, Label, LineJoin, Node, Outline, PixelRect, Shadow, Span};

use super::{BLACK, amount, difference, drawn, label, shown};
use crate::common::{assert_near, extent, millis, pixels};

fn dressed(text: &str) -> Node<Label> {
    label(text)
        .with_outline(3.0, Color::RED)
        .with_shadow(Shadow::new().with_color(Color::BLUE).with_offset(5.0, 9.0).with_blur(6.0))
}

#[test]
fn the_part_that_is_typed_looks_like_that_text_alone_and_the_rest_casts_no_shadow() {
    for (count, text) in [(0, ""), (1, "H"), (4, "Hold"), (8, "Hold fir"), (10, "Hold firm!")] {
        let typed = drawn(dressed("Hold firm!").with_visible_ratio(count as f32 / 10.0));
        assert!(difference(&typed, &drawn(dressed(text))) <= 1, "{count}");
    }
}

#[test]
fn a_typewriter_goes_by_graphemes_in_reading_order_and_keeps_the_layout() {
    let text = "ae\u{301} אבג دهن xyz";
    let (mut app, line) = shown(label(text).with_font("DejaVu Sans").with_size(150.0, Extent::Auto));
    let (whole, rect) = (app.text_lines(line), app.rect(line));
    assert!(whole.len() > 1);
    let starts = Vec::from_iter(text.char_indices().filter(|&(_, own)| own != '\u{301}').map(|(at, _)| at));
    for (count, &next) in starts.iter().enumerate() {
        app[line].set_visible_ratio(count as f32 / starts.len() as f32);
        app.frame();
        for (typed, whole) in app.text_lines(line).iter().zip(&whole) {
            assert_eq!(typed.glyphs, Vec::from_iter(whole.glyphs.iter().filter(|glyph| glyph.index < next).cloned()));
        }
        assert_eq!(app.rect(line), rect);
    }
}

#[test]
fn ink_bounds_follow_what_is_typed_and_a_screen_reader_hears_it_all() {
    let (mut app, line) = shown(dressed("Hold firm!").with_visible_ratio(0.4));
    let (mut alone, word) = shown(dressed("Hold"));
    assert_eq!(app.ink_bounds(line), alone.ink_bounds(word));
    app[line].set_visible_ratio(0.0);
    assert_eq!(app.ink_bounds(line), None);
    assert_eq!(app.semantics(line).name, "Hold firm!");
}

fn width(damage: &[PixelRect]) -> i32 {
    let right = damage.iter().map(|rect| rect.x() + rect.width() as i32).max();
    right.expect("something is repainted") - damage.iter().map(|rect| rect.x()).min().unwrap()
}

#[test]
fn each_frame_from_the_first_to_the_last_repaints_only_its_letter() {
    let plain = label("HOLDHOLDHO").with_outline(2.0, Color::RED);
    let mitred = plain.clone().with_outlines([Outline::new(2.0, Color::RED).with_join(LineJoin::Miter)]);
    let rich = plain.clone().with_spans([Span::new("HOLD").with_color(Color::GREEN), Span::new("HOLDHO")]);
    for (name, label) in [("plain", plain), ("mitred", mitred), ("rich", rich)] {
        let (mut app, line) = shown(label.clone().with_visible_ratio(0.0));
        app.frame();
        for count in 1..=10 {
            app[line].set_visible_ratio(count as f32 / 10.0);
            let damage = app.frame();
            assert!(width(&damage) < 40, "{name} {count}: {damage:?}");
        }
        let (mut app, line) = shown(label.with_shadow(Shadow::new().with_color(Color::BLUE).with_blur(20.0)));
        app.frame();
        for count in 1..=20 {
            app[line].set_highlight(Highlight::new(Color::YELLOW, count as f32 / 20.0));
            let damage = app.frame();
            assert!(width(&damage) < 66, "{name} {count}: {damage:?}");
        }
    }
}

#[test]
fn a_highlight_is_nothing_at_its_start_and_a_plain_colour_at_its_end() {
    let lit = |ratio| drawn(dressed("Wavy jig").with_highlight(Highlight::new(Color::GREEN, ratio)));
    assert_eq!(lit(0.0), drawn(dressed("Wavy jig")));
    assert_eq!(lit(1.0), drawn(dressed("Wavy jig").with_color(Color::GREEN)));
}

#[test]
fn a_highlight_cuts_through_a_letter_at_its_share_of_the_advance() {
    let bar = |ratio| label("████").with_font("DejaVu Sans").with_highlight(Highlight::new(Color::RED, ratio));
    let whole = amount(&drawn(bar(0.0)), 1);
    for ratio in [0.1, 0.333, 0.335, 0.9] {
        assert_near(1.0 - amount(&drawn(bar(ratio)), 1) / whole, ratio, 0.004);
    }
}

#[test]
fn a_highlight_follows_the_reading_order_across_directions_and_lines() {
    let text = "ab אבגד ef\nדהוז";
    let song = |ratio| drawn(label(text).with_font("DejaVu Sans").with_highlight(Highlight::new(Color::RED, ratio)));
    let (mut before, mut reached) = (song(0.0), Vec::new());
    for step in 1..=24 {
        let now = song(step as f32 / 24.0);
        let newly = Vec::from_iter(pixels(&now).zip(pixels(&before)).filter(|(a, b)| a.2[1] < b.2[1]).map(|(a, _)| a));
        assert!(pixels(&now).zip(pixels(&before)).all(|(a, b)| a.2[1] <= b.2[1]));
        reached.extend(
            newly
                .get(newly.len() / 2)
                .map(|&(_, y, _)| (y > 87, newly.iter().map(|own| own.0).sum::<i32>() / newly.len() as i32)),
        );
        before = now;
    }
    assert_eq!(amount(&before, 1), 0.0);
    let ways = reached.windows(2).map(|pair| {
        if pair[0].0 != pair[1].0 {
            '/'
        } else if pair[0].1 < pair[1].1 {
            '>'
        } else {
            '<'
        }
    });
    let mut ways = Vec::from_iter(ways);
    ways.dedup();
    assert_eq!(String::from_iter(ways), "><>/<");
}

#[test]
fn both_animate_and_a_pose_may_give_the_ratio_alone() {
    let (mut app, line) = shown(label("Sing along").with_id("a").with_highlight(Highlight::new(Color::RED, 0.8)));
    app.step(r#"{"animate": "a", "from": {"visible-ratio": 0, "highlight": {"ratio": 0}}, "to": {"highlight": {"ratio": 1}}, "duration": 2}"#);
    app.wait(millis(500));
    assert_eq!((app[line].visible_ratio(), app[line].highlight()), (0.25, Some(&Highlight::new(Color::RED, 0.25))));
    app.run_until_idle();
    assert_eq!(app.bitmap(), drawn(label("Sing along").with_color(Color::RED)));
}

#[test]
fn a_span_casts_its_own_shadow_or_none() {
    let [blue, red] = [Color::BLUE, Color::RED].map(|color| Shadow::new().with_color(color).with_offset(0.0, 60.0));
    let spans = [Span::new("H "), Span::new("H ").with_shadows([]), Span::new("H").with_shadow(red)];
    let image = drawn(label("").with_spans(spans).with_shadow(blue));
    let [first, third] = [[0, 0, 255, 255], [255, 0, 0, 255]].map(|color| extent(&image, |pixel| pixel == color));
    assert_eq!((first[2] - first[0], first[1]), (third[2] - third[0], third[1]));
    assert!(third[0] - first[2] > 40);
    assert!(
        pixels(&image).all(|(x, y, pixel)| y < first[1] || x < first[2] + 2 || x >= third[0] - 2 || pixel == BLACK)
    );
}
