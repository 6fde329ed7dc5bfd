//! Mitred and bevelled outlines.

use rimlight::{Color, Label, LineJoin, Node, Outline, Shadow, Span};

use super::{BLACK, amount, difference, drawn, label, shown};
use crate::common::{assert_near, extent, pixels};

fn ring(width: f32, join: LineJoin) -> Outline {
    Outline::new(width, Color::RED).with_join(join)
}

fn ringed(text: &str, ring: Outline) -> Node<Label> {
    label(text).with_outlines([ring])
}

#[test]
fn each_join_adds_its_own_area_at_the_corners_of_a_stem() {
    let [round, mitre, bevel] = [LineJoin::Round, LineJoin::Miter, LineJoin::Bevel]
        .map(|join| amount(&drawn(ringed("I", ring(12.0, join))), 0));
    assert_near(mitre - bevel, 2.0 * 144.0, 1.0);
    assert_near(mitre - round, (4.0 - std::f32::consts::PI) * 144.0, 1.0);
}

#[test]
fn a_mitre_past_its_limit_is_a_bevel() {
    let limited = |limit| drawn(ringed("I", ring(9.0, LineJoin::Miter).with_miter_limit(limit)));
    assert_eq!(limited(1.41), drawn(ringed("I", ring(9.0, LineJoin::Bevel))));
    assert_eq!(limited(1.42), limited(1000.0));
    assert_ne!(limited(1.41), limited(1.42));
}

#[test]
fn a_dot_leaves_no_hole_and_stays_round() {
    let round = drawn(ringed("•", ring(30.0, LineJoin::Round)));
    for join in [LineJoin::Miter, LineJoin::Bevel] {
        let sharp = drawn(ringed("•", ring(30.0, join)));
        assert!(pixels(&round).zip(pixels(&sharp)).all(|(a, b)| a.2[0] < 255 || b.2[0] > 240), "{join:?}");
        assert_near(amount(&sharp, 0), amount(&round, 0), 8.0);
    }
}

#[test]
fn corners_that_a_neighbour_buries_make_no_spikes() {
    // Two upright strokes overlap to make one wide one, which has four corners.
    let wide = |join| amount(&drawn(ringed("II", ring(12.0, join)).with_letter_spacing(-8.5)), 0);
    assert_near(wide(LineJoin::Miter) - wide(LineJoin::Bevel), 2.0 * 144.0, 1.0);
    // The point of the triangle lies inside the block, and its mitre would come out on the other side.
    let arrow = |text| ringed(text, ring(25.0, LineJoin::Miter)).with_font("DejaVu Sans").with_letter_spacing(-24.0);
    let right = |text| extent(&drawn(arrow(text)), |pixel| pixel != BLACK)[2];
    let fill = extent(&drawn(arrow("▶█")), |pixel| pixel[1] > 0)[2];
    assert!(right("▶") > fill + 30 && right("▶█") <= fill + 26);
}

#[test]
fn stacked_rings_spans_and_shadows_have_the_same_corners_as_one_ring() {
    for join in [LineJoin::Miter, LineJoin::Bevel] {
        let one = drawn(ringed("AVk", ring(9.0, join)));
        assert!(difference(&one, &drawn(label("AVk").with_outlines([ring(4.0, join), ring(5.0, join)]))) <= 1);
        let spans = ["A", "Vk"].map(|text| Span::new(text).with_outlines([ring(9.0, join)]));
        assert!(difference(&one, &drawn(label("").with_spans(spans))) <= 2);
        let clear = Outline::new(6.0, Color::TRANSPARENT).with_join(join);
        let cast = ringed("AVk", clear)
            .with_shadow(Shadow::new().with_color(Color::RED).with_offset(0.0, 0.0).with_spread(3.0));
        assert_near(amount(&drawn(cast), 0), amount(&one, 0), 3.0);
    }
}

#[test]
fn a_mitre_sticks_out_of_a_round_ring_around_it_and_ink_bounds_hold_it() {
    let inner = ring(10.0, LineJoin::Miter).with_miter_limit(9.0);
    let (mut app, title) = shown(label("VA").with_outlines([inner.clone(), Outline::new(1.0, Color::BLUE)]));
    assert_near(amount(&app.bitmap(), 0), amount(&drawn(ringed("VA", inner)), 0), 0.5);
    let (ink, [left, top, right, bottom]) =
        (app.ink_bounds(title).unwrap(), extent(&app.bitmap(), |pixel| pixel != BLACK));
    for (gap, edge) in [
        (left as f32 - ink.x, "left"),
        (top as f32 - ink.y, "top"),
        (ink.right() - right as f32, "right"),
        (ink.bottom() - bottom as f32, "bottom"),
    ] {
        assert!((0.0..=2.0).contains(&gap), "{edge}: {gap}");
    }
}

#[test]
fn animating_an_outline_keeps_its_corners() {
    let (mut app, title) = shown(ringed("I", ring(2.0, LineJoin::Miter).with_miter_limit(7.0)).with_id("a"));
    app.step(r#"[{"animate": "a", "to": {"outline": {"width": 10}}, "duration": 1}, {"wait": 0.5}]"#);
    assert_eq!(app[title].outlines(), [ring(6.0, LineJoin::Miter).with_miter_limit(7.0)]);
}
