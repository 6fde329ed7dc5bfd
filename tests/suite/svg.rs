//! SVG as people save it.

use std::process::Command;

use rimlight::testing::Harness;
use rimlight::{Bitmap, Color, ErrorKind, Image, ImageSource, Theme, Ui};

use crate::common::{extent, pixels};

const RED: Color = Color::rgb(204, 51, 51);

fn markup(width: u32, height: u32, root: &str, body: &str) -> String {
    let spaces = "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'";
    format!("<svg {spaces} width='{width}' height='{height}' {root}>{body}</svg>")
}

fn load(text: &str) -> ImageSource {
    ImageSource::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// A scene that shows a picture at its own size.
fn stage(scene: &str, source: ImageSource) -> Harness {
    let (mut ui, size) = (Ui::from_toml(scene).unwrap(), source.size());
    ui.add(ui.root(), Image::new(source));
    Harness::new(ui, size.width as u32, size.height as u32)
}

/// The colour in the middle of a small drawing, in which `<R` starts a rectangle that covers it.
fn middle(scene: &str, root: &str, body: &str) -> Color {
    stage(scene, load(&markup(4, 4, root, &body.replace("<R", "<rect width='4' height='4'")))).bitmap().pixel(2, 2)
}

#[track_caller]
fn assert_close(actual: Color, expected: Color, case: &str) {
    let is_close = actual.to_rgba().into_iter().zip(expected.to_rgba()).all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_close, "{case}: {actual} is not {expected}");
}

/// What the command says of a file. A process has one logger, which another test has.
fn warnings(body: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("art.svg"), markup(9, 9, "", body)).unwrap();
    std::fs::write(folder.path().join("a.toml"), "children = [{ kind = 'image', source = 'art.svg' }]").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rimlight"));
    command.args(["render", "a.toml", "--size", "9x9", "--no-system-fonts", "-o", "a.png"]);
    let output = command.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap().lines().map(String::from).collect()
}

fn data_url(bytes: &[u8]) -> String {
    bytes.iter().fold("data:,".into(), |url, byte| url + &format!("%{byte:02x}"))
}

#[test]
fn each_way_to_write_a_colour_is_read_in_an_attribute_a_style_and_a_sheet() {
    let cases = [
        ("color(display-p3 0.8 0.2 0.2)", Color::rgb(222, 24, 39)),
        ("color(srgb 0.8 0.2 0.2)", RED),
        ("rgb(204 51 51 / 80%)", Color::rgb(214, 92, 92)),
        ("rgba(204, 51, 51, 80%)", Color::rgb(214, 92, 92)),
        ("hsl(0 60 50)", RED),
        ("HSL(none 60% 50%)", RED),
        ("hwb(0 20% 20%)", RED),
        ("lab(54.29 80.8 69.89)", Color::RED),
        ("oklch(62.8% 0.2577 29.23)", Color::RED),
        ("light-dark(rgb(204, 51, 51), rgb(0, 0, 255))", RED),
        ("color-mix(in srgb, red 25%, rgb(0 0 255))", Color::rgb(64, 0, 191)),
        ("color-mix(in srgb, red 20%, blue 20%)", Color::rgb(204, 153, 204)),
        ("color-mix(in hsl, red, blue)", Color::rgb(255, 0, 255)),
        ("color-mix(in hsl longer hue, red, blue)", Color::rgb(0, 255, 0)),
        ("color-mix(in oklch, red, transparent)", Color::rgb(255, 127, 127)),
        ("rgb(from var(--none, #33c) b g r)", RED),
        ("var(--none, var(--neither, rgb(204 51 51)))", RED),
        ("url(#none) oklab(0.628 0.2249 0.1258)", Color::RED),
        ("#c33 icc-color(FOGRA39, 0, 0.9, 0.8, 0)", RED),
    ];
    for (value, expected) in cases {
        let places = [
            format!("<R fill='{value}'/>"),
            format!("<R fill='blue' style='fill:blue;fill:{value};stroke:none'/>"),
            format!("<style>/* }} */ rect {{ fill: {value} }}</style><R fill='blue'/>"),
        ];
        for body in places {
            assert_close(middle("", "", &body), expected, &body);
        }
    }
}

#[test]
fn every_property_that_holds_a_colour_reads_the_new_ones() {
    let filter =
        |steps| format!("<filter id='f' color-interpolation-filters='sRGB'>{steps}</filter><R filter='url(#f)'/>");
    let bodies = [
        "<path d='M0 2h4' stroke-width='4' stroke='NEW'/>".into(),
        "<linearGradient id='g'><stop style='stop-color:NEW'/></linearGradient><R fill='url(#g)'/>".into(),
        "<g color='NEW'><R fill='currentcolor'/></g>".into(),
        "<g color='NEW'><R fill='color-mix(in srgb, currentColor, currentColor)'/></g>".into(),
        "<rect width='40' height='40' x='-40' style='filter:drop-shadow(3px 0 0 NEW)'/>".into(),
        filter("<feFlood flood-color='NEW'/>"),
        filter("<feDiffuseLighting lighting-color='NEW'><feDistantLight elevation='90'/></feDiffuseLighting>"),
    ];
    for body in bodies {
        assert_close(middle("", "", &body.replace("NEW", "color(srgb 0.8 0.2 0.2)")), RED, &body);
    }
}

#[test]
fn variables_and_fallbacks_follow_the_cascade() {
    let bodies = [
        "<style>:root { --a: var(--b); --b: #c33 } svg { --b: blue } .a { fill: var(--a, blue) }</style><R class='a'/>",
        "<g style='--a:blue'><g style='--a:204 51 51'><R fill='rgb(var(--a))'/></g></g>",
        "<R style='--a:var(--b);--b:var(--a);fill:var(--a, #c33)'/>",
        "<R style='--a:12px;fill:var(--a, #c33)'/>",
        "<R style='--unused:1;fill:#c33'/>",
        "<R style='font:9px/2 serif;fill:#c33'/>",
        "<R fill='blue' style='fill:#c33;fill:color(unknown 1 2 3)'/>",
        "<style>rect { fill: var(--none) }</style><R fill='#c33'/>",
        "<style>rect { fill: hsl(0 60 50) !important }</style><R style='fill:blue'/>",
        "<style>@import 'a'; @media print { rect { fill: blue } } rect { fill: hsl(0 60 50) }</style><R/>",
        "<style>@supports (color: light-dark(red, blue)) { svg { --a: #c33 } }</style><R fill='var(--a, blue)'/>",
        "<g fill='#c33'><R fill='nonsense'/></g>",
        "<path d='M0 0h4' stroke='#c33' style='--wide:8;stroke-width:var(--wide)'/>",
        "<symbol id='s'><R fill='var(--a, blue)'/></symbol><use href='#s'/><use xlink:href='#s' style='--a:#c33'/>",
    ];
    for body in bodies {
        assert_eq!(middle("", "", body), RED, "{body}");
    }
}

#[test]
fn the_command_warns_once_of_what_is_left_out_by_file_and_value() {
    let body = "<rect fill='color(unknown 1 2 3)'/><rect fill='color(unknown 1 2 3)'/><rect stroke='var(--lost)'/>\
        <rect fill='red' style='fill:unknown(1)'/><text font-family='Helvetica'>a</text>\
        <image href='photo.png'/><image href='data:,BMP'/><foreignObject/>";
    let expected =
        ["color(unknown 1 2 3)", "var(--lost)", "no other file, so `photo.png`", "<image>", "<foreignObject>"];
    let lines = warnings(body);
    assert_eq!(lines.len(), expected.len(), "{lines:?}");
    for (line, expected) in lines.iter().zip(expected) {
        assert!(line.contains("art.svg: ") && line.contains(expected), "{line}");
    }
}

#[test]
fn light_dark_follows_the_theme_only_if_the_file_allows_both() {
    for (scheme, expected) in
        [("normal", [RED; 2]), ("only dark", [Color::BLUE; 2]), ("light dark", [RED, Color::BLUE])]
    {
        let root = format!("style='color-scheme: {scheme}'");
        let shown = ["", "theme = 'dark'"].map(|scene| middle(scene, &root, "<R fill='light-dark(#c33, blue)'/>"));
        assert_eq!(shown, expected, "{scheme}");
    }
}

#[test]
fn current_color_is_the_text_colour_of_the_node_and_changes_with_it() {
    let mut app = stage("", load(&markup(4, 4, "fill='currentColor'", "<rect width='4' height='4'/>")));
    let root = app.root();
    assert_eq!(app.bitmap().pixel(2, 2), Color::BLACK);
    app.set_theme(Theme::dark());
    assert_eq!(app.bitmap().pixel(2, 2), Theme::dark().color(rimlight::ThemeColor::Text));
    for color in [RED, Color::BLUE, RED] {
        app[root].set_color(color);
        assert_eq!(app.bitmap().pixel(2, 2), color);
    }
    assert_eq!(middle("color = 'blue'", "color='#c33'", "<R fill='currentColor'/>"), RED);
    assert_eq!(middle("color = '#c33'", "color='inherit'", "<R fill='currentColor'/>"), RED);
    assert_eq!(middle("color = '#33c'", "", "<R fill='rgb(from currentColor b g r)'/>"), RED);
    assert_eq!(middle("color = 'blue'", "", "<R/>"), Color::BLACK);
}

#[test]
fn a_drawing_that_is_written_again_keeps_its_pixels() {
    let body = "<!-- a --><style>.a, #b { stroke: navy; stroke-width: 3 } g > .a:first-child { opacity: 0.5 }</style>\
        <radialGradient id='g'><stop stop-color='gold'/><stop offset='1' stop-color='#c33'/></radialGradient>\
        <g style='stroke-dasharray: 4, 2'><circle id='c' class='a' cx='15' cy='15' r='11' fill='url(#g)'/></g>\
        <use xlink:href='#c' x='9' style='mix-blend-mode:multiply'/><path id='b' d='M2 38\nL38 30v8z' fill='INK'/>";
    let [plain, written] =
        ["black", "currentColor"].map(|ink| stage("", load(&markup(40, 40, "", &body.replace("INK", ink)))).bitmap());
    assert!(plain == written);
}

#[test]
fn text_is_set_in_the_fonts_of_the_scene() {
    let shown = |scene: &str, family: &str, text: &str| {
        let body = format!("<text x='2' y='18' font-size='16' font-family='{family}'>{text}</text>");
        let mut app = stage(scene, load(&markup(90, 24, "", &body)));
        app.frame();
        app.load_font_bytes("sans.ttf", dejavu::sans::regular()).unwrap();
        app.bitmap()
    };
    let (default, loaded) = (shown("", "Inter Variable", "Hall &amp; Co"), shown("", "DejaVu Sans", "Hall &amp; Co"));
    let [left, top, right, bottom] = extent(&default, |pixel| pixel[0] < 128);
    assert!([left, top] == [3, 6] && (60..72).contains(&right) && bottom == 18 && default != loaded);
    assert!(shown("", "Nowhere, DejaVu Sans", "Hall &amp; Co") == loaded);
    for family in ["Helvetica", "monospace", "sans-serif", ""] {
        assert!(shown("", family, "Hall &amp; Co") == default, "{family}");
        assert!(shown("font = 'DejaVu Sans'", family, "Hall &amp; Co") == loaded, "{family}");
    }
    assert!(shown("", "Inter Variable", "سلام") == shown("", "DejaVu Sans", "سلام"));
}

#[test]
fn a_line_in_two_scripts_has_a_font_for_each_and_keeps_its_anchor() {
    let shown = |attributes: &str, text: &str| {
        let mut app =
            stage("", load(&markup(160, 24, "font-size='16'", &format!("<text y='18' {attributes}>{text}</text>"))));
        app.load_font_bytes("sans.ttf", dejavu::sans::regular()).unwrap();
        app.bitmap()
    };
    let ink = |bitmap: &Bitmap| extent(bitmap, |pixel| pixel[0] < 128);
    let (mixed, latin, arabic) = (shown("", "Gate سلام"), shown("", "Gate"), shown("", "سلام"));
    assert!(
        pixels(&latin).all(|(x, y, pixel)| x > ink(&latin)[2] || mixed.pixel(x as u32, y as u32).to_rgba() == pixel)
    );
    assert!((3..8).contains(&(ink(&mixed)[2] - ink(&latin)[2] - ink(&arabic)[2])));
    for text in ["Gate سلام", "<tspan x='80' y='18'>Gate سلام</tspan>"] {
        let [middle, end] =
            ["middle", "end"].map(|anchor| ink(&shown(&format!("x='80' text-anchor='{anchor}'"), text)));
        assert!((middle[0] + middle[2] - 160).abs() <= 2 && (end[2] - 80).abs() <= 2, "{text}: {middle:?} {end:?}");
    }
}

#[test]
fn a_family_is_never_taken_as_the_path_of_a_font() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("serif.ttf");
    std::fs::write(&path, dejavu::serif::regular()).unwrap();
    let [by_path, unknown] = [path.to_str().unwrap(), "Nowhere"].map(|family| {
        stage("", load(&markup(30, 20, "", &format!("<text y='15' font-family='\"{family}\"'>Tag</text>")))).bitmap()
    });
    assert!(by_path == unknown);
}

#[test]
fn a_label_from_draw_io_shows_its_text_and_no_notice() {
    let feature = "requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'";
    let label = "<text x='20' y='14' text-anchor='middle' font-family='&quot;Helvetica&quot;'>Start</text>";
    let saved = format!(
        "<switch><foreignObject {feature}><div xmlns='http://www.w3.org/1999/xhtml'>Start</div></foreignObject>{label}</switch>\
        <switch><g {feature}/><a><text y='30'>Text is not SVG - cannot display</text></a></switch>"
    );
    let [saved, bare] = [&saved, label].map(|body| stage("", load(&markup(40, 40, "", body))).bitmap());
    assert!(saved == bare && pixels(&bare).any(|(.., pixel)| pixel[0] < 99));
}

#[test]
fn an_embedded_bitmap_or_drawing_is_drawn() {
    let bitmap = Bitmap::from_rgba(1, 1, &RED.to_rgba()).unwrap().to_png();
    let drawing = markup(1, 1, "", &format!("<image href='{}'/>", data_url(&bitmap)));
    let base64 =
        "data:image/svg+xml;base64,PHN2ZyB3aWR0aD0iMSIgaGVpZ2h0PSIxIj48Y2lyY2xlIHI9IjkiIGZpbGw9IiNjMzMiLz48L3N2Zz4=";
    for url in [&data_url(&bitmap), &data_url(drawing.as_bytes()), base64] {
        let image = format!("<image id='i' width='4' height='4' xlink:href='{url}'/>");
        let pattern = format!(
            "<pattern id='p' width='1' height='1'><use href='#i'/></pattern><R fill='url(#p)'/><defs>{image}</defs>"
        );
        for body in [image, pattern] {
            assert_close(middle("", "", &body), RED, &body);
        }
    }
}

#[test]
fn an_embedded_bitmap_is_smooth_when_small_and_whole_across_tiles() {
    let stripes = Vec::from_iter((0..90 * 90).flat_map(|at| if at % 3 == 0 { [0, 0, 0, 255] } else { [255; 4] }));
    let url = data_url(&Bitmap::from_rgba(90, 90, &stripes).unwrap().to_png());
    let shown = |width, height| {
        let image = format!("<image href='{url}' width='{width}' height='{height}' preserveAspectRatio='none'/>");
        stage("", load(&markup(width, height, "", &image))).bitmap()
    };
    assert!(pixels(&shown(10, 10)).all(|(.., pixel)| pixel[0].abs_diff(170) < 20));
    let wide = shown(1170, 2);
    assert!((20..1100).all(|x| wide.pixel(x, 1).to_rgba()[0].abs_diff(wide.pixel(x + 39, 1).to_rgba()[0]) <= 1));
    assert!(wide.pixel(513, 1).to_rgba()[0] < 40);
}

#[test]
fn a_bomb_is_refused_wherever_it_is_put() {
    let embedding = |bytes: &[u8]| format!("<image id='a0' href='{}'/>", data_url(bytes));
    let uses =
        |levels| {
            String::from_iter((1..=levels).map(|level: u32| {
                format!("<g id='a{level}'>{}</g>", format!("<use href='#a{}'/>", level - 1).repeat(10))
            }))
        };
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 16_000, 16_000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let drawing = |body: String| markup(9, 9, "", &body).into_bytes();
    let hidden = String::from_iter((1..9).map(|level| {
        format!("<mask id='m{level}' style='--m:url(#m{})'>{}</mask>", level - 1, "<rect mask='var(--m)'/>".repeat(10))
    }));
    let entities = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]><svg id='{}'/>", "a".repeat(20_000), "&a;".repeat(4000));
    let cases = [
        (embedding(&huge), "16000x16000"),
        (embedding(entities.as_bytes()), "limit of 64 MiB"),
        (embedding(&drawing(format!("<g id='a0'/>{}", uses(9)))), "200000 elements"),
        (embedding(&drawing(format!("<g id='a0'/>{}", uses(3)))) + &uses(3), "200000 elements"),
        ((0..4).fold(String::new(), |inner, _| embedding(&drawing(inner))), "deeper than the limit of 3"),
        (format!("<mask id='m0'/>{hidden}"), "200000 elements"),
        (format!("<text>{}</text>", "<tspan>a</tspan>".repeat(2000)), "200000 elements"),
        ("<g fill='currentColor'>".repeat(130) + &"</g>".repeat(130), "limit of 128"),
    ];
    for (body, cause) in cases {
        let error = ImageSource::from_bytes(&drawing(body)).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(cause), "{cause}: {error}");
    }
    let doubling = String::from_iter((1..60).map(|level| format!("--a{level}:var(--a{0})var(--a{0});", level - 1)));
    assert_eq!(middle("", "", &format!("<R style='--a0:x;{doubling}fill:var(--a59, #c33)'/>")), RED);
}

#[test]
fn a_colour_in_an_entity_is_read() {
    let body = markup(4, 4, "", "<rect width='4' height='4' style='&style;'/>");
    let text = format!("<!DOCTYPE svg [<!ENTITY red 'hsl(0 60 50)'><!ENTITY style 'fill:&red;'>]>{body}");
    assert_eq!(stage("", load(&text)).bitmap().pixel(2, 2), RED);
}

#[test]
fn an_svg_is_read_in_the_encoding_that_it_declares() {
    let text = |label: &str| {
        format!("<?xml version='1.0' encoding='{label}'?>{}", markup(40, 20, "", "<text y='15'>Café</text>"))
    };
    let wide = |text: String, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    let narrow = |label| Vec::from_iter(text(label).chars().map(|sign| sign as u8));
    let expected = stage("", load(&text("UTF-8"))).bitmap();
    let files = [
        wide(format!("\u{feff}{}", text("UTF-16")), u16::to_le_bytes),
        wide(format!("\u{feff}{}", text("UTF-16")), u16::to_be_bytes),
        wide(text("UTF-16LE"), u16::to_le_bytes),
        wide(text("UTF-16BE"), u16::to_be_bytes),
        narrow("ISO-8859-1"),
        narrow("windows-1252"),
        text("utf-16").into_bytes(),
        text("unheard-of").into_bytes(),
    ];
    for (index, bytes) in files.iter().enumerate() {
        assert!(stage("", ImageSource::from_bytes(bytes).unwrap()).bitmap() == expected, "file {index}");
    }
    let widest = Vec::from_iter(text("UTF-32").chars().flat_map(|sign| u32::from(sign).to_le_bytes()));
    for (bytes, cause) in [(widest, "UTF-32"), (narrow("IBM850"), "`IBM850`"), (narrow("UTF-8"), "`UTF-8`")] {
        let error = ImageSource::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
