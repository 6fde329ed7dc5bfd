//! From a point to a caret and back, and selections.

use proptest::prelude::*;
use rimlight::{Align, Caret, Color, Extent, Label, Node, Point, TextLayout};
use unicode_segmentation::UnicodeSegmentation;

use crate::common::{assert_near, seeded, single};

fn layout(label: Node<Label>) -> TextLayout {
    let (mut app, label) = single(label.with_font("DejaVu Sans"), Color::WHITE, 8, 8);
    app.load_font_bytes("emoji", damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap();
    app.text_layout(label).unwrap()
}

/// The carets that a pointer finds as it moves from left to right along the first line.
fn sweep(text: &str) -> Vec<usize> {
    let layout = layout(Label::new(text));
    let mut found: Vec<_> = (-20..800).map(|x| layout.caret_at(Point::new(x as f32 / 4.0, 5.0)).index()).collect();
    found.dedup();
    found
}

#[test]
fn carets_fall_between_graphemes_and_inside_ligatures() {
    assert_eq!(sweep("ffi"), [0, 1, 2, 3]);
    assert_eq!(sweep("e\u{301}👨‍👩‍👧x"), [0, 3, 21, 22]);
    assert_eq!(sweep("لا"), [4, 2, 0]);
}

#[test]
fn where_directions_meet_one_index_has_two_places() {
    assert_eq!(sweep("abאבcd"), [0, 1, 2, 6, 4, 2, 6, 7, 8]);
    let layout = layout(Label::new("abאבcd"));
    let x = |caret| layout.caret_rect(caret).x;
    assert_eq!([x(Caret::after(2)), x(Caret::before(2))], [x(Caret::after(6)), x(Caret::before(6))]);
    assert!(x(Caret::after(2)) < x(Caret::before(4)) && x(Caret::before(4)) < x(Caret::before(2)));
}

#[test]
fn a_selection_across_directions_is_split_on_screen() {
    let layout = layout(Label::new("abאבcd"));
    let (x, parts) = (|caret| layout.caret_rect(caret).x, layout.selection_rects(1..4));
    assert_eq!(parts.iter().map(|part| part.x).collect::<Vec<_>>(), [x(Caret::before(1)), x(Caret::after(4))]);
    assert_near(parts[1].right(), x(Caret::before(2)), 1e-4);
    assert_eq!((layout.selection_rects(0..8).len(), layout.selection_rects(3..3).len()), (1, 0));
}

#[test]
fn carets_follow_padding_alignment_wrapping_and_empty_lines() {
    let label = Label::new("abcdef\n\nx")
        .with_size(50.0, Extent::Auto)
        .with_padding(10.0)
        .with_line_height(1.25)
        .with_align(Align::End);
    let layout = layout(label);
    let at = |caret| layout.caret_rect(caret).origin();
    assert_eq!(
        [at(Caret::after(3)), at(Caret::before(7)), at(Caret::before(999))],
        [10.0, 50.0, 70.0].map(|y| Point::new(40.0, y))
    );
    assert!(at(Caret::before(3)).y == 30.0 && at(Caret::before(3)).x < 20.0);
    let found = [(99.0, -99.0), (0.0, 55.0), (99.0, 999.0)].map(|(x, y)| layout.caret_at(Point::new(x, y)));
    assert_eq!(found, [Caret::after(3), Caret::before(7), Caret::after(9)]);
    assert_eq!(self::layout(Label::new("")).caret_at(Point::new(9.0, 9.0)), Caret::before(0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_middle_of_each_grapheme_lies_between_its_own_two_carets(
        text in "([afi1 (\n]|e\u{301}|\u{5d0}|\u{644}|\u{627}|🇧🇷){1,24}",
        width in 25.0..150.0_f32,
        align in prop::sample::select(&[Align::Start, Align::Center, Align::Justify]),
    ) {
        let layout = layout(Label::new(&text).with_size(width, Extent::Auto).with_align(align).with_letter_spacing(0.0));
        for (start, grapheme) in text.grapheme_indices(true).filter(|(_, grapheme)| !grapheme.trim().is_empty()) {
            let (before, after) = (Caret::before(start), Caret::after(start + grapheme.len()));
            let (from, to, cell) = (layout.caret_rect(before), layout.caret_rect(after), layout.selection_rects(start..start + 1));
            prop_assert!(cell.len() == 1 && from.y == to.y && (cell[0].width - (to.x - from.x).abs()).abs() < 1e-3);
            let near = |part: f32| layout.caret_at(Point::new(from.x + (to.x - from.x) * part, from.center().y));
            prop_assert_eq!([near(0.3), near(0.7)], [before, after]);
        }
    }
}
