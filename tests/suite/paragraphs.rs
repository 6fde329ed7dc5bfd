//! Mixed directions, line breaking, tabs, justification and overflow.

use proptest::prelude::*;
use rimlight::testing::Harness;
use rimlight::{Align, Color, Direction, Extent, Handle, Label, Node, Overflow, Rect, TextLine};

use crate::common::{assert_near, extent, lines, rect, scene, seeded, single};
use crate::odd_fonts::tables::TestFont;

fn shown(label: Node<Label>) -> (Harness, Handle<Label>) {
    let (mut app, label) = single(label, Color::WHITE, 8, 8);
    app.load_font_bytes("emoji", damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap();
    (app, label)
}

fn laid_out(label: Node<Label>) -> Vec<TextLine> {
    let (mut app, label) = shown(label);
    app.text_lines(label)
}

fn texts(label: Node<Label>) -> Vec<String> {
    laid_out(label).into_iter().map(|line| line.text).collect()
}

fn in_width(text: &str, width: f32) -> Node<Label> {
    Label::new(text).with_size(width, Extent::Auto)
}

/// What a selection of each line covers, without the break at its end.
fn line_boxes(app: &mut Harness, label: Handle<Label>) -> Vec<Rect> {
    let layout = app.text_layout(label).unwrap();
    let select = |line: TextLine| {
        let start = line.glyphs.iter().map(|glyph| glyph.index).min().unwrap_or(0);
        layout.selection_rects(start..start + line.text.trim_end_matches('…').len())
    };
    app.text_lines(label).into_iter().flat_map(select).collect()
}

/// The first character of each cluster, from left to right.
fn visual(text: &str, line: &TextLine) -> String {
    line.glyphs
        .chunk_by(|a, b| a.index == b.index)
        .filter_map(|cluster| text[cluster[0].index..].chars().next())
        .collect()
}

fn glyph_of(character: char) -> u16 {
    ttf_parser::Face::parse(dejavu::sans::regular(), 0).unwrap().glyph_index(character).unwrap().0
}

#[test]
fn each_line_is_reordered_by_itself_and_brackets_are_mirrored() {
    let text = "Price: 12 ₪ (מבצע גדול)";
    let whole = laid_out(Label::new(text).with_font("DejaVu Sans"));
    assert_eq!(visual(text, &whole[0]), "Price: 12 ₪ (לודג עצבמ)");
    let wrapped = laid_out(in_width(text, 150.0).with_font("DejaVu Sans"));
    assert_eq!(wrapped.iter().map(|line| visual(text, line)).collect::<Vec<_>>(), ["Price: 12 ₪ (עצבמ", "לודג)"]);

    let text = "(אב) 12";
    let line = laid_out(Label::new(text).with_font("DejaVu Sans")).remove(0);
    assert_eq!(visual(text, &line), "12 )בא(");
    assert_eq!([line.glyphs[3].id, line.glyphs[6].id], ['(', ')'].map(glyph_of));
}

#[test]
fn arabic_still_joins_when_it_wraps_around_a_latin_name() {
    let text = "زار السيد John Smith المدينة أمس";
    let by_index = |width| {
        let mut glyphs: Vec<_> =
            laid_out(in_width(text, width).with_font("DejaVu Sans")).into_iter().flat_map(|line| line.glyphs).collect();
        glyphs.retain(|glyph| !text[glyph.index..].starts_with(' '));
        glyphs.sort_by_key(|glyph| glyph.index);
        glyphs.into_iter().map(|glyph| glyph.id).collect::<Vec<_>>()
    };
    assert!(!by_index(1000.0).contains(&glyph_of('ي')), "a letter inside a word has its isolated form");
    for width in [105.0, 60.0, 20.0] {
        assert_eq!(by_index(width), by_index(1000.0));
    }
    let wrapped = laid_out(in_width(text, 105.0).with_font("DejaVu Sans"));
    assert_eq!([&wrapped[0], &wrapped[1]].map(|line| visual(text, line)), ["John ديسلا راز", "ةنيدملا Smith"]);
}

#[test]
fn each_paragraph_finds_its_own_direction() {
    let starts = |label| laid_out(label).iter().map(|line| line.glyphs[0].origin.x > 50.0).collect::<Vec<_>>();
    assert_eq!(starts(in_width("abc\r\nאבג\n123", 100.0)), [false, true, false]);
    assert_eq!(starts(in_width("abc\r\nאבג\n123", 100.0).with_direction(Direction::Ltr)), [false; 3]);
}

// No font here has Thai or Japanese. The boxes that stand in are all as wide, and break at the same places.
#[test]
fn thai_breaks_between_words() {
    assert_eq!(texts(in_width("ภาษาไทยสวยงามมาก", 70.0)), ["ภาษา", "ไทย", "สวยงาม", "มาก"]);
}

#[test]
fn japanese_punctuation_stays_with_its_word() {
    for width in (35..150).step_by(5) {
        for line in texts(in_width("今日は「晴れ」です。明日は、雨（たぶん）です。", width as f32))
        {
            assert!(!line.starts_with(['。', '、', '」', '）']) && !line.ends_with(['「', '（']), "{line} at {width}");
        }
    }
}

#[test]
fn lines_break_around_quotation_marks_hyphens_and_numbers_as_in_unicode_18() {
    let quoted = "售票员说。“请稍等”好吗";
    let (mut app, label) = shown(in_width(quoted, 82.0).with_language("zh-Hans").with_font("square"));
    app.load_font_bytes("square", TestFont::new(quoted).bytes_at(0)).unwrap();
    assert_eq!(lines(&mut app, label), ["售票员说。", "“请稍等”", "好吗"]);
    assert_eq!(texts(in_width("pass the flag -verbose", 120.0)), ["pass the flag", "-verbose"]);

    let cases = [
        "售|票|员|说。|“请|稍|等”|好|吗",
        "他|说|“你|好”|然|后",
        "flag |-verbose |well-|known |\u{2010}ish",
        "dit |« oui » |ou |« non »",
        "take |.5 |of |$(12.5)% |or |-3 |by |1/2",
    ];
    for case in cases {
        let text = case.replace('|', "");
        let ends = Vec::from_iter(case.split('|').scan(0, |end, part| {
            *end += part.len();
            Some(text[..*end].trim_end())
        }));
        let (mut app, label) = shown(Label::new(&text));
        // The first line at each width, unless that is too narrow for its first word.
        let mut found = Vec::from_iter((1..300).map(|width| {
            app[label].set_size(width as f32, Extent::Auto);
            lines(&mut app, label).remove(0)
        }));
        found.retain(|line| line.len() >= ends[0].len());
        found.dedup();
        assert_eq!(found, ends);
    }
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks_at_it() {
    let advances =
        |text, width| laid_out(in_width(text, width)).remove(0).glyphs.last().map(|glyph| (glyph.id, glyph.origin));
    assert_eq!(advances("sign\u{ad}post", 200.0), advances("signpost", 200.0));
    assert_eq!(texts(in_width("sign\u{ad}post", 50.0)), ["sign\u{ad}", "post"]);
    assert_eq!(advances("sign\u{ad}post", 50.0).unwrap().0, advances("-", 50.0).unwrap().0);
    assert_eq!(texts(in_width("sign    \u{ad}\u{200b}post", 40.0)), ["sign", "post"]);
    // The hyphen needs room too, so here the line breaks at the space before it.
    let (mut app, label) = shown(Label::new("a sign"));
    assert_eq!(texts(in_width("a sign\u{ad}post", app.rect(label).width + 1.0))[0], "a");
}

#[test]
fn tabs_go_to_stops_eight_spaces_apart_from_the_start_of_the_line() {
    let last_x =
        |text: &str| laid_out(Label::new(text).with_font("DejaVu Sans")).pop().unwrap().glyphs.pop().unwrap().origin.x;
    let stop = last_x("        x");
    assert_eq!(["\tx", "i\tx", "WW\tx"].map(last_x), [stop; 3]);
    assert_near(last_x("WWWW\tx"), 2.0 * stop, 0.25);
    let wrapped = laid_out(in_width("WWWW i\tx", 66.0).with_font("DejaVu Sans"));
    assert_eq!((wrapped[1].text.as_str(), wrapped[1].glyphs[2].origin.x), ("i\tx", stop));
}

#[test]
fn justified_lines_reach_both_edges_except_the_last_of_a_paragraph() {
    for text in ["one two three four five six seven\nend it", "אחד שתיים שלוש ארבע חמש שש שבע\nסוף זה"]
    {
        let (mut app, label) = shown(in_width(text, 120.0).with_align(Align::Justify));
        let selected = line_boxes(&mut app, label);
        let (wrapped, last) = selected.split_at(selected.len() - 2);
        assert!(
            !wrapped.is_empty() && wrapped.iter().all(|line| line.x.abs() < 0.01 && (line.width - 120.0).abs() < 0.01),
            "{selected:?}"
        );
        assert!(last.iter().all(|line| line.width < 118.0 && (line.x == 0.0) == text.is_ascii()), "{selected:?}");
    }
}

#[test]
fn an_ellipsis_ends_the_last_line_that_is_allowed() {
    let elided = |text| in_width(text, 100.0).with_overflow(Overflow::Ellipsis);
    let text = "Departures to Lisbon and Porto are delayed";
    assert_eq!(texts(elided("Fits")), ["Fits"]);
    assert_eq!(texts(elided(text)), ["Departures…"]);
    assert_eq!(texts(elided(text).with_max_lines(2)), ["Departures", "to Lisbon a…"]);
    assert_eq!(texts(elided(text).with_size(100.0, 45.0)), ["Departures", "to Lisbon a…"]);
    assert_eq!(texts(elided("One\nTwo\n").with_max_lines(1)), ["One…"]);
    assert_eq!(texts(elided("One\n").with_max_lines(1)), ["One"]);
    assert_eq!(texts(in_width(text, 100.0).with_max_lines(1)), ["Departures"]);
    assert_eq!(texts(in_width("Wide", 8.0).with_overflow(Overflow::Ellipsis)), ["…"]);
}

#[test]
fn an_ellipsis_keeps_or_drops_each_emoji_whole() {
    let parts = ["👨‍👩‍👧‍👦", "🇧🇷", "1️⃣", "👍🏽", "🇯🇵"];
    let mut seen = Vec::new();
    let (mut app, label) = shown(Label::new(parts.concat()).with_overflow(Overflow::Ellipsis));
    for width in 15..110 {
        app[label].set_size(width as f32, Extent::Auto);
        let line = app.text_lines(label).remove(0);
        let kept = (0..=5)
            .find(|&count| parts[..count].concat() == line.text.trim_end_matches('…'))
            .expect("a whole number of emoji");
        assert!(line.glyphs.iter().filter(|glyph| glyph.font == "Noto Color Emoji").all(|glyph| glyph.id != 0));
        assert!(app.content_size(label).width <= width as f32);
        seen.extend((seen.last() != Some(&kept)).then_some(kept));
    }
    assert_eq!(seen, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_label_with_an_ellipsis_gives_way_to_its_siblings() {
    let toml = r#"children = [{ kind = "row", size = [130, "auto"], children = [
        { kind = "label", id = "name", text = "Extraordinarily long name", overflow = "ellipsis" }, { kind = "label", id = "price", text = "12.50" },
    ] }]"#;
    let mut app = scene(toml, 140, 40);
    assert_near(rect(&mut app, "price").right(), 130.0, 0.01);
    let name = app.find::<Label>("name").unwrap();
    assert_eq!(lines(&mut app, name), ["Extraordi…"]);
}

#[test]
fn shrinking_picks_the_largest_size_that_fits_and_stops_at_the_least() {
    let shrunk =
        |text, width: f32| Label::new(text).with_size(width, 30.0).with_font_size(60.0).with_overflow(Overflow::Shrink);
    let (mut app, label) = shown(shrunk("Gate", 500.0));
    let height = app.text_layout(label).unwrap().selection_rects(0..1)[0].height;
    assert!((30.0 - 0.25 * 1.21..=30.0).contains(&height), "{height}");

    let (mut app, label) = shown(shrunk("Unbreakable", 70.0));
    let drawn = app.text_layout(label).unwrap().selection_rects(0..11);
    assert!(drawn.len() == 1 && (68.0..=70.0).contains(&drawn[0].width), "{drawn:?}");
    assert_eq!(texts(shrunk("Unbreakable", 70.0).with_min_font_size(20.0)), ["Unbr…"]);
    assert_eq!(
        laid_out(shrunk("Small", 500.0).with_font_size(12.0)),
        laid_out(Label::new("Small").with_font_size(12.0))
    );
}

#[test]
fn clip_cuts_at_the_box_and_visible_does_not() {
    let drawn = |overflow| {
        let label = Label::new("many words in a low box")
            .with_position(5.0, 5.0)
            .with_size(60.0, 12.0)
            .with_outline(3.0, Color::RED);
        extent(&single(label.with_overflow(overflow), Color::WHITE, 90, 120).0.bitmap(), |pixel| pixel != [255; 4])
    };
    let (visible, clipped) = (drawn(Overflow::Visible), drawn(Overflow::Clip));
    assert!(visible[0] < 5 && visible[3] > 50 && clipped[0] == 5 && clipped[3] == 17, "{visible:?} {clipped:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn text_that_gives_way_stays_inside_its_box_and_is_drawn_as_it_was_measured(
        text in "[a-fW \t\n\u{ad}\u{5d0}\u{644}\u{627}😀]{1,40}",
        width in 30.0..200.0_f32,
        max_lines in prop::option::of(1..4_u32),
        overflow in prop::sample::select(&[Overflow::Ellipsis, Overflow::Shrink]),
    ) {
        let (mut app, label) = shown(in_width(text.trim_start(), width).with_overflow(overflow));
        app[label].set_max_lines(max_lines);
        let bounds = app.rect(label);
        for line in line_boxes(&mut app, label) {
            prop_assert!(line.bottom() <= bounds.height + 0.01 && line.width <= width + 0.5, "{line:?} in {bounds:?}");
        }
        prop_assert!(app.text_lines(label).len() <= max_lines.unwrap_or(99) as usize);
        prop_assert!((app.content_size(label).height - bounds.height).abs() < 0.01);
    }
}

#[test]
fn a_wrapped_line_has_the_glyphs_that_it_would_have_alone() {
    let text = "AVATAR To. office, 12:30 -> WAVY (A-V) r. Y, offline 3x4 T a";
    for width in (12..160).step_by(7) {
        for line in laid_out(in_width(text, width as f32)) {
            let placed =
                |line: &TextLine| line.glyphs.iter().map(|glyph| (glyph.id, glyph.origin.x)).collect::<Vec<_>>();
            assert_eq!(placed(&line), placed(&laid_out(Label::new(&line.text))[0]), "{} at {width}", line.text);
        }
    }
}

#[test]
fn a_soft_hyphen_breaks_inside_what_would_be_a_ligature() {
    assert_eq!(texts(in_width("schaf\u{ad}fen", 52.0).with_font("DejaVu Sans")), ["schaf\u{ad}", "fen"]);
}

#[test]
fn leading_spaces_do_not_cut_a_word_that_fits_a_line() {
    assert_eq!(texts(in_width("        Lisbon", 60.0)), ["        ", "Lisbon"]);
}

#[test]
fn spaces_at_the_end_of_a_paragraph_count_if_they_fit() {
    assert_eq!(texts(in_width("one two three  ", 70.0)), ["one two", "three  "]);
}

#[test]
fn a_selected_line_break_shows() {
    let (mut app, label) = shown(Label::new("a\n\nb"));
    let rects = app.text_layout(label).unwrap().selection_rects(2..3);
    assert!(matches!(rects[..], [only] if only.width > 2.0 && only.y > 19.0), "{rects:?}");
}

#[test]
fn text_that_gives_way_takes_its_natural_width_and_yields_down_a_column() {
    for overflow in [Overflow::Ellipsis, Overflow::Shrink] {
        assert_eq!(texts(Label::new("as wide as it likes").with_overflow(overflow)), ["as wide as it likes"]);
    }
    let toml = r#"children = [{ kind = "column", size = [60, 70], children = [
        { kind = "label", id = "a", text = "one two three four five six seven eight", overflow = "ellipsis", max-lines = 9 },
        { kind = "box", id = "b", size = [10, 20] }] }]"#;
    assert_near(rect(&mut scene(toml, 8, 8), "b").bottom(), 70.0, 0.01);
}

#[test]
fn an_emoji_sequence_without_its_variation_selector_is_still_one_glyph() {
    assert_eq!(laid_out(Label::new("\u{1f3f3}\u{200d}\u{1f308}"))[0].glyphs.len(), 1);
}

#[test]
fn one_grapheme_of_many_thousand_marks_is_one_line() {
    let text = format!("a{}", "\u{301}".repeat(20_000));
    assert_eq!(texts(in_width(&text, 50.0)), [text]);
}
