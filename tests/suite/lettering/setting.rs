//! Text on a path, in columns, with readings, and with pictures.

use rimlight::{
    Align, Bitmap, Color, Extent, ImageSource, Label, Node, Overflow, PixelPoint, Span, TextGlyph, TextPath, WordBreak,
    WritingMode,
};

use super::{BLACK, amount, difference, drawn, label, shown};
use crate::common::{assert_near, extent, lines, node, pixels, scene};

fn glyphs(label: Node<Label>) -> Vec<Vec<TextGlyph>> {
    let (mut app, label) = shown(label);
    app.text_lines(label).into_iter().map(|line| line.glyphs).collect()
}

fn along(data: &str) -> TextPath {
    TextPath::along(data.parse().unwrap())
}

/// How many separate pieces of ink there are.
fn islands(image: &Bitmap) -> usize {
    let mut left =
        std::collections::BTreeSet::from_iter(pixels(image).filter(|own| own.2[1] > 200).map(|(x, y, _)| (x, y)));
    std::iter::from_fn(|| {
        let mut pending = vec![left.pop_first()?];
        while let Some((x, y)) = pending.pop() {
            pending.extend((0..9).filter_map(|at| left.take(&(x + at % 3 - 1, y + at / 3 - 1))));
        }
        Some(())
    })
    .count()
}

#[test]
fn a_circle_arches_either_way_inside_the_labels_box() {
    for radius in [90.0_f32, -90.0] {
        let (mut app, arch) = shown(label("HHHHHHH").with_letter_spacing(8.0).with_text_path(TextPath::circle(radius)));
        let (rect, [left, top, right, bottom]) = (app.rect(arch), extent(&app.bitmap(), |pixel| pixel != BLACK));
        assert!(
            rect.x <= left as f32
                && rect.y <= top as f32
                && right as f32 <= rect.right()
                && bottom as f32 <= rect.bottom()
        );
        let glyphs = app.text_lines(arch).remove(0).glyphs;
        let origins = Vec::from_iter(glyphs.iter().map(|own| own.origin));
        let between = |a: PixelPoint, b: PixelPoint| libm::hypotf(a.x - b.x, a.y - b.y);
        // They keep their spacing at their feet, or inside a circle at their tops. An origin is half a letter along its tangent.
        let angle = 38.0 / if radius > 0.0 { 90.0 } else { 90.0 - 29.0 };
        let chord = |letters: f32| 2.0 * libm::hypotf(90.0, 15.0) * libm::sinf(letters * angle / 2.0);
        origins.windows(2).for_each(|pair| assert_near(between(pair[0], pair[1]), chord(1.0), 1.0));
        assert_near(between(origins[0], origins[6]), chord(6.0), 1.5);
        assert_eq!(origins[3].y < origins[0].y, radius > 0.0);
        assert_near(amount(&app.bitmap(), 1), amount(&drawn(label("HHHHHHH")), 1), 6.0);
    }
}

#[test]
fn align_places_text_along_the_length_of_its_path() {
    let (mut app, word) = shown(label("Ho"));
    let width = app.rect(word).width;
    for (align, share) in [(Align::Start, 0.0), (Align::Center, 0.5), (Align::End, 1.0)] {
        let origin = glyphs(label("Ho").with_text_path(along("M20 0v200")).with_align(align))[0][0].origin;
        assert_eq!(origin.x, 60.0);
        assert_near(origin.y, 40.0 + share * (200.0 - width), 0.6);
    }
}

#[test]
fn on_a_curve_arabic_stays_joined_and_marks_stay_on_their_bases() {
    let word = label("مسطلعه").with_font("DejaVu Sans").with_font_size(60.0);
    for path in [TextPath::circle(60.0), TextPath::circle(-90.0), along("M0 90C60 0 120 160 260 60")] {
        assert_eq!(islands(&drawn(word.clone().with_text_path(path.clone()))), 1);
        let gap = |label| {
            let own = glyphs(label).remove(0);
            libm::hypotf(own[3].origin.x - own[2].origin.x, own[3].origin.y - own[2].origin.y)
        };
        let marked = label("abx\u{301}").with_font("DejaVu Sans");
        assert_near(gap(marked.clone().with_text_path(path)), gap(marked), 0.4);
    }
}

#[test]
fn a_degenerate_path_or_radius_still_shows_the_whole_text() {
    let plain = drawn(label("Round"));
    for path in [TextPath::circle(0.0), TextPath::circle(f32::NAN), TextPath::along(rimlight::Path::default())] {
        assert_near(amount(&drawn(label("Round").with_text_path(path)), 1), amount(&plain, 1), 2.0);
    }
    let paths = ["M9 50", "M9 50z", "M9 50h0", "M9 50h0.0001", "M9 50C9 50 9 50 9 50"].map(along);
    for path in paths.into_iter().chain([1e-9, 1e7, -1e7].map(TextPath::circle)) {
        let share = amount(&drawn(label("Round").with_text_path(path.clone())), 1) / amount(&plain, 1);
        assert!((0.97..1.01).contains(&share), "{path:?}: {share}");
    }
}

fn column(text: &str) -> Node<Label> {
    label(text).with_font_size(20.0).with_writing_mode(WritingMode::VerticalRl)
}

#[test]
fn columns_wrap_at_the_height_and_run_from_the_right() {
    let (mut app, text) = shown(column("one two three four").with_size(Extent::Auto, 100.0));
    assert_eq!(lines(&mut app, text), ["one two", "three four"]);
    let (rect, [first, second]) = (app.rect(text), [0, 1].map(|line| app.text_lines(text).remove(line).glyphs));
    assert_near(rect.width, 48.4, 1.0);
    assert!(first[0].origin.x > second[0].origin.x + 20.0 && first[0].origin.y == 40.0);
    assert!(first.windows(2).all(|pair| pair[0].origin.x == pair[1].origin.x && pair[0].origin.y < pair[1].origin.y));
    let [left, _, right, bottom] = extent(&app.bitmap(), |pixel| pixel != BLACK);
    assert!(left as f32 >= rect.x && right as f32 <= rect.right() && bottom as f32 <= rect.bottom());
}

#[test]
fn in_a_column_latin_is_turned_signs_are_upright_and_a_short_number_is_set_across() {
    let size = |label| {
        let [left, top, right, bottom] = extent(&drawn(label), |pixel| pixel[1] > 60);
        [right - left, bottom - top]
    };
    for (text, is_upright) in [("Latin", false), ("§", true), ("12", true), ("2026", false)] {
        let [width, height] = size(label(text).with_font_size(20.0));
        let (actual, expected) = (size(column(text)), if is_upright { [width, height] } else { [height, width] });
        assert!((0..2).all(|axis| (actual[axis] - expected[axis]).abs() <= 1), "{text}: {actual:?}, not {expected:?}");
    }
}

#[test]
fn readings_touch_neither_each_other_nor_any_text() {
    let spans = [
        ("jig", "Åpqy long reading"),
        ("Wy", "gjgjgjgjgj"),
        (" ", ""),
        ("Åmplitude", "a"),
        (" ", ""),
        ("gÅ", "ÅgÅgÅgÅ"),
    ];
    for mode in [WritingMode::HorizontalTb, WritingMode::VerticalRl] {
        let text = |is_lit: &dyn Fn(usize) -> bool| {
            let color = |index| if is_lit(index) { Color::WHITE } else { Color::TRANSPARENT };
            let spans = spans
                .iter()
                .enumerate()
                .map(|(index, (base, ruby))| Span::new(*base).with_ruby(ruby).with_color(color(index)));
            label("")
                .with_font_size(24.0)
                .with_line_height(1.0)
                .with_spans(spans)
                .with_writing_mode(mode)
                .with_size(200.0, 200.0)
        };
        let (mut app, whole) = shown(text(&|_| true));
        let lines = lines(&mut app, whole);
        assert_eq!(lines[lines.len() - 4..], ["Åpqy long reading", "gjgjgjgjgj", "a", "ÅgÅgÅgÅ"]);
        assert!(lines.len() > 5);
        let boxes = [0, 1, 3, 5].map(|span| extent(&drawn(text(&|index| index == span)), |pixel| pixel[1] > 127));
        for (index, a) in boxes.iter().enumerate() {
            assert!(a[0] >= 39 && a[1] >= 39, "{mode:?}: {a:?}");
            assert!(
                boxes[..index].iter().all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]),
                "{mode:?}: {boxes:?}"
            );
        }
    }
}

fn square(color: [u8; 4]) -> ImageSource {
    Bitmap::from_rgba(8, 4, &color.repeat(32)).unwrap().into()
}

#[test]
fn a_picture_is_an_em_high_takes_the_outline_and_reads_as_its_text() {
    let spans = [Span::new("a "), Span::new("gold coin").with_source(square([0, 0, 255, 255])), Span::new(" b")];
    let (mut app, line) = shown(label("").with_spans(spans).with_outline(4.0, Color::RED));
    let (image, [left, top, right, bottom]) = (app.bitmap(), extent(&app.bitmap(), |pixel| pixel == [0, 0, 255, 255]));
    assert_eq!([right - left, bottom - top], [80, 40]);
    let x = (left + right) as u32 / 2;
    assert_eq!([1, 4, 5].map(|rows| image.pixel(x, top as u32 - rows)), [Color::RED, Color::RED, Color::BLACK]);
    assert_eq!(app.semantics(line).name, "a gold coin b");

    app[line].set_visible_ratio(0.4);
    assert!(difference(&app.bitmap(), &image) == 255 && pixels(&app.bitmap()).all(|own| own.2 != [0, 0, 255, 255]));
    app[line].set_visible_ratio(0.6);
    assert_eq!(extent(&app.bitmap(), |pixel| pixel == [0, 0, 255, 255]), [left, top, right, bottom]);
}

#[test]
fn keep_all_breaks_korean_only_between_words() {
    let text = label("다음 비행기는 칠번 탑승구에서 출발합니다").with_font_size(20.0).with_size(110.0, Extent::Auto);
    let is_whole = |label| {
        let mut ui = rimlight::Ui::new();
        ui.set_system_fonts(false);
        let label = ui.add(ui.root(), label);
        lines(&mut ui, label).join(" ") == text.text()
    };
    assert!(is_whole(text.clone().with_word_break(WordBreak::KeepAll)) && !is_whole(text.clone()));
}

#[test]
fn letters_stay_apart_inside_a_circle_and_on_its_inner_lines() {
    for (text, radius) in [("HEHEHEH", -1.0), ("HEHEHEH", -70.0), ("HEH\nHEHE", 90.0), ("HEHE\nHEH", -70.0)] {
        let image =
            drawn(label(text).with_font_size(28.0).with_font_weight(900).with_text_path(TextPath::circle(radius)));
        assert_eq!(islands(&image), 7, "{text:?} at {radius}");
    }
}

#[test]
fn text_gives_way_to_the_length_of_its_path() {
    for overflow in [Overflow::Ellipsis, Overflow::Shrink] {
        let text = label("one two three four").with_text_path(along("M0 60 H200")).with_overflow(overflow);
        let (mut app, line) = shown(text);
        assert!((200..=241).contains(&extent(&app.bitmap(), |pixel| pixel != BLACK)[2]), "{overflow:?}");
        assert_eq!(lines(&mut app, line)[0].ends_with('…'), overflow == Overflow::Ellipsis);
    }
}

#[test]
fn columns_wrap_at_a_greatest_height_in_any_parent() {
    let text = "text = 'one two three four five six', writing-mode = 'vertical-rl', align-self = 'start'";
    for parent in ["box", "row", "column", "grid"] {
        let size = |limit: &str| {
            let label = format!("{{ kind = 'label', id = 'a', {text}, {limit} }}");
            let toml = format!("children = [{{ kind = '{parent}', size = ['auto', 200], children = [{label}] }}]");
            let mut app = scene(&toml, 400, 300);
            let label = node(&app, "a");
            (app.rect(label).size(), app.content_size(label))
        };
        let (rect, content) = size("size = ['auto', 80]");
        assert!(rect.width > 50.0 && content == rect, "{parent}: {rect:?} {content:?}");
        for limit in ["max-size = [300, 80]", "max-size = ['auto', 80]"] {
            assert_eq!(size(limit), (rect, content), "{limit} in a {parent}");
        }
    }
}

#[test]
fn a_base_that_is_cut_shares_out_its_reading() {
    let spans = [Span::new("X").with_ruby("first"), Span::new("ABCDEFGH").with_ruby("aaabbbcccdddeeefffggghhh")];
    let text = label("").with_spans(spans).with_size(150.0, Extent::Auto);
    let (mut app, wrapped) = shown(text.clone().with_font_size(30.0).with_size(120.0, Extent::Auto));
    let all = lines(&mut app, wrapped);
    let parts = &all[all.iter().position(|own| own == "first").unwrap() + 1..];
    assert!(parts.len() > 1 && parts.concat() == "aaabbbcccdddeeefffggghhh", "{all:?}");
    let [left, _, right, _] = extent(&app.bitmap(), |pixel| pixel != BLACK);
    assert!(left >= 40 && right <= 160);

    let (mut app, elided) = shown(text.with_overflow(Overflow::Ellipsis));
    assert_eq!(lines(&mut app, elided), ["XA…", "first", "aaa"]);
}

#[test]
fn the_text_of_a_picture_has_no_say_in_direction_joining_or_breaks() {
    for (before, name, after) in
        [("", "coins", " اشتر الآن!"), ("a ", "مال", " 250 b"), ("مرحب", "م", "بك"), ("Buy 250", "two coins", "more")]
    {
        let [named, nameless] = [name, ""].map(|name| {
            let spans = [Span::new(before), Span::new(name).with_source(square([255; 4])), Span::new(after)];
            drawn(label("").with_font("DejaVu Sans").with_spans(spans).with_size(240.0, Extent::Auto))
        });
        assert!(named == nameless, "{name}");
    }
}
