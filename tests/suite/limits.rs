//! What happens at each limit, and just past it.

use std::fs;
use std::iter::repeat;

use rimlight::{
    Bitmap, Color, Column, ErrorKind, Grid, Image, ImageSource, Label, NodeId, Offscreen, Outline, Panel, PixelSize,
    RadioGroup, Row, Shadow, Span, Step, Ui,
};

use crate::common::{node, scene};

const LABEL: &str = r#"children = [{ kind = "label", id = "a", text = "kept" }]"#;

fn many(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

#[test]
fn a_step_past_a_limit_names_it_and_changes_nothing() {
    let set = |key: &str, value: &str| format!(r#"{{"set": "a", "{key}": {value}}}"#);
    let text = |bytes| format!("\"{}\"", "a".repeat(bytes));
    let deep = (0..101).fold(String::new(), |inner, _| format!(r#"{{"kind": "box", "children": [{inner}]}}"#));
    let refused = [
        (set("font-size", "10001"), "from 0 to 10000"),
        (set("font-size", "1e999"), "found the number inf"),
        (set("outline", r#"{"width": 1001}"#), "from 0 to 1000"),
        (set("shadow", r#"{"blur": 1001}"#), "from 0 to 1000"),
        (set("outline", &many(r#"{"width": 1}"#, 17)), "16"),
        (set("shadow", &many(r#"{"blur": 1}"#, 17)), "16"),
        (set("text", &text(2_000_001)), "the limit is 2000000"),
        (set("spans", &many(&text(1_000_001), 2)), "the limit is 2000000"),
        (r#"{"resize": [16385, 1]}"#.into(), "from 0 to 16384"),
        (r#"{"resize": [8193, 8192]}"#.into(), "67108864 in all"),
        (r#"{"wait": 10000001}"#.into(), "from 0 to 10000000"),
        (format!(r#"{{"add": "root", "node": {deep}}}"#), "at most 100 deep"),
    ];
    let mut app = scene(LABEL, 80, 30);
    let before = app.bitmap();
    for (step, cause) in refused {
        let step: Step = format!(r#"[{{"set": "a", "text": "lost"}}, {step}]"#).parse().unwrap();
        let error = app.apply(&step).unwrap_err().to_string();
        assert!(error.starts_with("<step>:1:") && error.contains(cause), "{error}");
        assert!(app.bitmap() == before && app.node_count() == 2, "{error}");
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused_in_a_file() {
    for (key, number) in [("opacity", "nan"), ("font-size", "inf"), ("padding", "-inf"), ("radius", "1e999")] {
        let error = Ui::from_toml(&format!("\n{key} = {number}")).unwrap_err();
        assert_eq!((error.kind(), error.location().unwrap().line), (ErrorKind::Invalid, 2), "{error}");
    }
}

#[test]
fn a_scene_holds_120_000_nodes_and_no_more() {
    let mut ui = Ui::new();
    (0..119_999).for_each(|_| _ = ui.add(ui.root(), Panel::new()));
    let add: Step = r#"{"add": "root", "node": {"kind": "box", "id": "last"}}"#.parse().unwrap();
    ui.apply(&add).unwrap();
    let error = ui.apply(&r#"{"add": "root", "node": {"kind": "box"}}"#.parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("at most 120000 nodes"), "{error}");
    ui.apply(&r#"[{"remove": "last"}, {"add": "root", "node": {"kind": "box"}}]"#.parse().unwrap()).unwrap();
    assert_eq!(ui.node_count(), 1 + 120_000);
}

#[test]
fn files_past_their_limits_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let sized = |name: &str, mebibytes: u64| {
        fs::File::create(folder.path().join(name)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        folder.path().join(name)
    };
    let errors = [
        (
            Ui::load(sized("a.toml", 32)).unwrap_err(),
            "a.toml: cannot read the scene: it is larger than the limit of 32",
        ),
        (Step::load(sized("a.jsonl", 32)).unwrap_err(), "limit of 32 MiB"),
        (Ui::new().load_font(sized("a.ttf", 256)).unwrap_err(), "limit of 256 MiB"),
        (Bitmap::load_png(sized("a.png", 256)).unwrap_err(), "limit of 256 MiB"),
        (Ui::new().load_font(folder.path()).unwrap_err(), "it is not a file"),
    ];
    errors.iter().for_each(|(error, cause)| assert!(error.to_string().contains(cause), "{error}"));
}

#[test]
fn rust_cuts_what_a_file_would_be_refused_for() {
    let mut ui = Ui::new();
    ui.set_screen_size(u32::MAX, u32::MAX);
    assert_eq!(ui.screen_size(), PixelSize::new(16_384, 4096));

    let mut label = Label::new("€".repeat(700_000)).with_font_size(f32::INFINITY).with_opacity(f32::NAN);
    label.set_outlines(repeat(Outline::new(1e9, Color::RED)));
    label.set_shadows(std::iter::repeat_with(Shadow::default));
    label.set_font(rimlight::FontList::from_iter(repeat("serif")));
    assert_eq!((label.text().len(), label.font_size(), label.opacity()), (1_999_998, Some(10_000.0), 1.0));
    assert_eq!([label.outlines().len(), label.shadows().len(), label.font().names().len()], [16, 16, 64]);
    assert_eq!(label.outlines()[0].width(), 1000.0);

    label.set_spans(repeat(Span::new("€".repeat(100))));
    assert_eq!(label.spans().len(), 10_000);
    assert_eq!(label.text(), String::from_iter(label.spans().iter().map(Span::text)));
    assert_eq!((label.text().len(), RadioGroup::new(repeat("a")).options().count()), (1_999_998, 1000));
}

#[test]
fn the_deepest_tree_fits_the_stack_of_a_thread() {
    let draw = || {
        let mut ui = Ui::new();
        let mut parent = ui.root();
        for level in 0..1000 {
            parent = match level % 4 {
                0 => ui.add(parent, Row::new().with_opacity(0.99)).into(),
                1 => ui.add(parent, Column::new().with_clip(true).with_radius(1.0)).into(),
                _ => ui.add(parent, Grid::new()).into(),
            };
        }
        let dot = ui.add(parent, Panel::new().with_size(9.0, 9.0).with_background(Color::BLACK));
        let depth = std::iter::successors(Some(NodeId::from(dot)), |&node| ui.parent(node)).count() - 1;
        let top = ui.rect(dot).center();
        (depth, ui.snapshot().unwrap().pixel(top.x as u32, top.y as u32) != Color::WHITE)
    };
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(draw).unwrap().join().unwrap(), (128, true));
}

#[test]
fn a_frame_past_the_limit_of_work_is_an_error_and_the_next_is_whole() {
    let mut screen = Offscreen::new(Ui::from_toml(LABEL).unwrap());
    let before = screen.bitmap().unwrap();
    let ui = screen.ui_mut();
    let veils = ui.add(ui.root(), Panel::new().with_position(0.0, 0.0));
    let veil = Panel::new().with_size(800.0, 600.0).with_background("linear-gradient(#f008, #00f8)".parse().ok());
    (0..20_000).for_each(|_| _ = ui.add(veils, veil.clone()));
    let error = screen.draw().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Overloaded);
    let start = "this frame is past the limit of work: it paints over the screen too many times; the most goes on the box that is child 2.";
    assert!(error.to_string().starts_with(start) && error.to_string().ends_with(" more"), "{error}");
    assert!(screen.bitmap().is_err() && screen.ui_mut().snapshot().is_err());

    screen.ui_mut().remove(veils);
    assert!(screen.bitmap().unwrap() == before);
}

#[test]
fn a_style_cannot_multiply_a_text_past_the_memory() {
    let labels = many(r#"{"kind": "label", "style": "s"}"#, 5000);
    let scene = format!(r#"{{"styles": {{"s": {{"text": "{}"}}}}, "children": {labels}}}"#, "a".repeat(2_000_000));
    let error = Ui::from_json(&scene).unwrap_err();
    assert!(error.kind() == ErrorKind::Overloaded && error.location().is_some(), "{error}");
}

/// The release build in CI asks for 100,000 strings, which take this build most of a minute.
#[test]
fn endless_strings_keep_the_cache_in_budget_and_change_no_pixel() {
    let count = std::env::var("RIMLIGHT_TEST_STRINGS").map_or(3000, |count| count.parse().unwrap());
    const BUDGET: usize = 200_000;
    let show = |screen: &mut Offscreen, number: u32| {
        let ui = screen.ui_mut();
        let label = ui.downcast::<Label>(node(ui, "a")).unwrap();
        ui.set_screen_size(60, 16);
        ui[label].set_text(number.to_string());
        ui[label].set_font_size(6.0 + (number % 4001) as f32 / 1000.0);
        ui[label].set_outline((number % 997) as f32 / 1000.0, Color::RED);
        screen.draw().unwrap();
    };
    let fresh = || Offscreen::new(Ui::from_toml(LABEL).unwrap());
    let mut worn = fresh();
    worn.ui_mut().set_cache_budget(BUDGET);
    for number in 0..count {
        show(&mut worn, number);
        assert!(worn.ui().cache_bytes() <= BUDGET);
        if number % 499 == 0 {
            let mut new = fresh();
            show(&mut new, number);
            assert!(worn.bitmap().unwrap() == new.bitmap().unwrap(), "at {number}");
        }
    }
}

#[test]
fn a_long_text_is_typed_whole() {
    let toml = r#"children = [{ kind = "text-field", id = "a" }, { kind = "text-field", id = "b" }]"#;
    let (mut app, long) = (scene(toml, 200, 40), "word ".repeat(4000));
    app.step(&format!(r#"[{{"focus": "a"}}, {{"type": "{long}\tnext"}}]"#));
    let [first, second] = ["a", "b"].map(|id| app.find::<rimlight::TextField>(id).unwrap());
    assert!(app[first].text() == long && app[second].text() == "next");
}

fn svg(body: &str) -> rimlight::Result<ImageSource> {
    ImageSource::from_bytes(
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{body}</svg>"#).as_bytes(),
    )
}

#[test]
fn an_svg_counts_a_marker_as_often_as_it_is_drawn() {
    let with = |property: &str| {
        let path = format!(r#"<path d="M0 0{}" style="stroke:red;{property}:url(#m)"/>"#, "h1".repeat(2000));
        svg(&format!(r#"<marker id="m"><path d="M0 0h1v1"/></marker>{}"#, path.repeat(100)))
    };
    assert!(with("marker-end").is_ok());
    assert!(with("marker-mid").unwrap_err().to_string().contains("limit of 200000 elements"));
}

#[test]
fn a_blurred_svg_that_is_too_large_to_filter_finely_is_still_drawn() {
    let blurred =
        r#"<filter id="f"><feGaussianBlur stdDeviation="0.1"/></filter><rect width="8" height="8" filter="url(#f)"/>"#;
    let mut ui = Ui::new();
    ui.set_screen_size(64, 64);
    ui.add(ui.root(), Image::new(svg(blurred).unwrap()).with_size(8000.0, 8000.0).with_position(-4000.0, -4000.0));
    assert_eq!(ui.snapshot().unwrap().pixel(32, 32), Color::BLACK);
}
