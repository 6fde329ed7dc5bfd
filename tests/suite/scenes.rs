//! Scene files: the same features as Rust, and errors that say where and why.

use rimlight::Length::Percent;
use rimlight::testing::Harness;
use rimlight::*;

const EVERY_KEY: &str = r##"
version = 1
background = "#eef"
font-size = 11
[design]
size = [120, 90]
fit = "SHOW_ALL"
bar-color = "navy"

[[children]]
kind = "safe-area"
padding = [2, 4]
[[children.children]]
kind = "row"
size = ["100%", "auto"]
gap = 3
align-items = "baseline"
justify = "space-between"
children = [
    { kind = "label", text = "a", font-size = 20, font-weight = 800, color = "transparent", outline = { width = 1 } },
    { kind = "label", text = "hidden", visible = false },
    { kind = "label", text = "бб cd!", grow = 1, direction = "rtl", letter-spacing = 1, font = ["None", "DejaVu Sans"], language = "sr" },
]

[[children]]
kind = "column"
position = ["50%", 55]
anchor = [0.5, 0.5]
size = [70, 44]
rotation = 8
scale = [1.2, 0.9]
opacity = 0.8
background = "white"
border = { width = 2, color = "green" }
radius = [12, 2, 12, 2]
padding = [1, 2, 3, 4]
clip = true
children = [
    { kind = "label", text = "one two three four", grow = 1, align = "center", vertical-align = "bottom", line-height = 0.9,
      outline = [{ width = 1, color = "yellow" }, { width = 2, color = "red" }],
      shadow = [{ offset = [2, 3], blur = 2, color = "blue", opacity = 0.5 }, { offset = [-20, 0] }] },
    { kind = "box", z = -1, position = [50, 20], size = [40, 40], background = "red" },
]
"##;

fn every_key_in_rust() -> Ui {
    let mut ui = Ui::new();
    let root = ui.root();
    ui[root].set_background(Color::rgb(0xee, 0xee, 0xff));
    ui[root].set_font_size(11.0);
    ui.set_design(120.0, 90.0, Fit::ShowAll);
    ui.set_bar_color(Color::rgb(0, 0, 128));

    let area = ui.add(root, SafeArea::new().with_padding([2.0, 4.0]));
    let row = Row::new().with_size(Percent(100.0), Extent::Auto).with_gap(3.0);
    let row = ui.add(area, row.with_align_items(AlignItems::Baseline).with_justify(Justify::SpaceBetween));
    let hollow = Label::new("a").with_font_size(20.0).with_font_weight(800).with_color(Color::TRANSPARENT);
    ui.add(row, hollow.with_outline(1.0, Color::BLACK));
    ui.add(row, Label::new("hidden").with_visible(false));
    let serbian = Label::new("бб cd!").with_grow(1.0).with_direction(Direction::Rtl).with_letter_spacing(1.0);
    ui.add(row, serbian.with_font(["None", "DejaVu Sans"]).with_language("sr"));

    let card = Column::new().with_position(Percent(50.0), 55.0).with_anchor(0.5, 0.5).with_size(70.0, 44.0);
    let card = card.with_rotation(8.0).with_scale(1.2, 0.9).with_opacity(0.8).with_background(Color::WHITE);
    let card =
        card.with_border(2.0, Color::GREEN).with_radius([12.0, 2.0, 12.0, 2.0]).with_padding([1.0, 2.0, 3.0, 4.0]);
    let card = ui.add(root, card.with_clip(true));
    let soft = Shadow::new().with_offset(2.0, 3.0).with_blur(2.0).with_color(Color::BLUE).with_opacity(0.5);
    let text = Label::new("one two three four")
        .with_grow(1.0)
        .with_align(Align::Center)
        .with_vertical_align(VerticalAlign::Bottom)
        .with_line_height(0.9)
        .with_outlines([Outline::new(1.0, Color::YELLOW), Outline::new(2.0, Color::RED)])
        .with_shadows([soft, Shadow::new().with_offset(-20.0, 0.0)]);
    ui.add(card, text);
    ui.add(card, Panel::new().with_z(-1).with_position(50.0, 20.0).with_size(40.0, 40.0).with_background(Color::RED));
    ui
}

#[test]
fn rust_and_a_scene_file_give_the_same_pixels() {
    let [from_file, from_rust] = [Ui::from_toml(EVERY_KEY).unwrap(), every_key_in_rust()].map(|mut ui| {
        ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
        Harness::new(ui, 300, 200).bitmap()
    });
    assert_eq!(from_file, from_rust);
}

#[test]
fn a_file_gives_the_same_picture_however_it_was_saved() {
    let toml = "design = { size = [40, 30] }\n[[children]]\nkind = \"label\"\ntext = \"\"\"\né\nü\"\"\"\n";
    let json =
        "{\"design\": {\"size\": [40, 30]},\n \"children\": [{\"kind\": \"label\", \"text\": \"é\\nü\", \"z\": null}]}";
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let files = [
        ("a.TOML", format!("\u{feff}{toml}").into_bytes()),
        ("b.toml", toml.replace('\n', "\r\n").into_bytes()),
        ("c.toml", utf16(toml)),
        ("d.Json", format!("\u{feff}{json}\r\n").into_bytes()),
        ("e.json", format!("// A note\n{}", json.replace("null", "null,")).into_bytes()),
    ];
    let (folder, expected) = (tempfile::tempdir().unwrap(), Ui::from_toml(toml).unwrap().snapshot().unwrap());
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(Ui::load(folder.path().join(name)).unwrap().snapshot().unwrap(), expected, "{name}");
    }
}

#[test]
fn fonts_are_found_beside_the_scene_by_list_or_by_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("fonts")).unwrap();
    std::fs::write(folder.path().join("fonts/Listed.ttf"), dejavu::serif::regular()).unwrap();
    std::fs::write(folder.path().join("fonts/Direct.ttf"), dejavu::sans_mono::regular()).unwrap();
    let names = ["Listed", "Listed.ttf", "DejaVu Serif", "fonts/Direct.ttf"];
    let labels = names.map(|font| format!(r#"{{ kind = "label", text = "a", font = "{font}" }}"#)).join(", ");
    std::fs::write(folder.path().join("a.toml"), format!("fonts = [\"fonts/Listed.ttf\"]\nchildren = [{labels}]"))
        .unwrap();

    let mut app = Harness::new(Ui::load(folder.path().join("a.toml")).unwrap(), 8, 8);
    let labels: Vec<_> = app.children(app.root()).collect();
    let used: Vec<_> = labels.into_iter().map(|label| app.text_lines(label).remove(0).glyphs.remove(0).font).collect();
    assert_eq!(used, ["DejaVu Serif", "DejaVu Serif", "DejaVu Serif", "DejaVu Sans Mono"]);
}

#[track_caller]
fn assert_refused(result: Result<Ui>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.starts_with(&format!("<scene>:{expected}")), "{message}");
}

#[test]
fn a_bad_key_of_a_node_is_named_at_its_place() {
    let cases = [
        ("font_sise = 3", "3:1: unknown key `font_sise`; did you mean `font-size`?"),
        ("colour = 'red'", "3:1: unknown key `colour`; did you mean `color`?"),
        ("outline = { widht = 2 }", "3:13: in `outline`: unknown key `widht`; did you mean `width`?"),
        ("outline = { color = 'red' }", "3:11: in `outline`: the key `width` is missing"),
        (
            "outline = 2",
            "3:11: in `outline`: expected a table of `width`, `color`, `join`, `miter-limit`, found the number 2",
        ),
        ("outline = { width = -1 }", "3:21: in `outline`: expected a number from 0 to 1000, found the number -1"),
        ("text = 4.20", "3:8: in `text`: expected a string in quotes, found the number 4.2"),
        ("color = 'rde'", "3:9: in `color`: `rde` is not a colour"),
        ("font-size = nan", "3:13: in `font-size`: expected a number from 0 to 10000, found the number NaN"),
        ("font-size = '30px'", "3:13: in `font-size`: expected a number, found the string `30px`"),
        ("position = [1, 2, 3]", "3:12: in `position`: expected [x, y], found a list of 3"),
        ("size = ['é', 'inf%']", "3:9: in `size`: expected a number, \"auto\" or a percentage such as \"50%\""),
        ("size = [1, 'inf%']", "3:12: in `size`: expected a number from 0 to 10000000"),
        ("align = 'centre'", "3:9: in `align`: unknown alignment `centre`; did you mean `center`?"),
        ("z = 1.5", "3:5: in `z`: expected a whole number"),
        ("id = 'root'", "3:6: the id `root` is already in use"),
        ("text = 'é", "3:10: not valid TOML"),
        ("\"\\u001b[2J\" = 1", "3:1: unknown key `\\u{1b}[2J`"),
    ];
    for (line, expected) in cases {
        assert_refused(Ui::from_toml(&format!("[[children]]\nkind = 'label'\n{line}")), expected);
    }
}

#[test]
fn a_bad_scene_is_refused_at_its_place() {
    let toml = [
        ("\n[[children]]\nkind = 'lable'", "3:8: unknown kind `lable`; did you mean `label`?"),
        ("\n[[children]]\ntext = 'a'", "2:1: this node needs a `kind`"),
        ("[[children]]\nknid = 'box'", "2:1: unknown key `knid`; did you mean `kind`?"),
        ("[children]\nkind = 'box'", "1:1: in `children`: expected a list of nodes, found a table"),
        ("novelty = 1\nversion = 2", "2:11: this scene has version 2, and this rimlight reads up to 1"),
        ("[design]\nsize = [0, 320]", "2:9: in `design`: expected a number from 0.001"),
        (
            "[design]\nsize = [1, 1]\nfit = 'showall'",
            "3:7: in `design`: unknown fit `showall`; did you mean `show-all`?",
        ),
        ("fonts = ['none.ttf']", "1:10: none.ttf: cannot read the font"),
        ("fonts = ['Cargo.toml']", "1:10: Cargo.toml: not a usable TrueType or OpenType font"),
        ("font = 'Cargo.toml'", "1:8: Cargo.toml: not a usable TrueType or OpenType font"),
    ];
    toml.into_iter().for_each(|(scene, expected)| assert_refused(Ui::from_toml(scene), expected));
    let json = [
        ("{\n  \"bakground\": \"red\"}", "2:3: unknown key `bakground`; did you mean `background`?"),
        ("{\"clip\": true, \"clip\": false}", "1:16: the key `clip` is given twice"),
        ("{\"opacity\": 1e999}", "1:13: in `opacity`: expected a number from 0 to 1"),
        ("{\"a\": }", "1:7: not valid JSON"),
        ("[]", "1:1: expected a scene"),
        ("", "1:1: not valid JSON"),
        (&"[".repeat(100_000), "1:"),
    ];
    json.into_iter().for_each(|(scene, expected)| assert_refused(Ui::from_json(scene), expected));
    let message = Ui::from_toml("children = [{ kind = 'box', text = 'a' }]").unwrap_err().to_string();
    assert!(message.ends_with("The kind `label` has that key, but this is a box."), "{message}");
}

#[test]
fn text_in_another_encoding_is_refused_at_the_first_bad_byte() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, b"# ok\n# caf\xe9\n").unwrap();
    let error = Ui::load(&file).unwrap_err();
    assert_eq!(error.location().map(|at| (at.line, at.column)), Some((2, 6)));
    assert!(error.to_string().contains("not UTF-8"));
}

#[test]
fn half_of_a_pair_is_pointed_to_the_key_that_takes_both() {
    for (key, hint) in
        [("width", "size"), ("height", "size"), ("x", "position"), ("y", "position"), ("max-width", "max-size")]
    {
        let error = Ui::from_toml(&format!("children = [{{ kind = 'label', {key} = 1 }}]")).unwrap_err().to_string();
        assert!(error.ends_with(&format!("unknown key `{key}`; did you mean `{hint}`?")), "{error}");
    }
}

#[test]
fn toml_keys_are_read_in_the_order_that_they_are_written() {
    let error = Ui::from_toml("zebra = 1\napple = 2").unwrap_err();
    assert_eq!(error.location().unwrap().line, 1);
}
