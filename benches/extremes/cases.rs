//! Inputs that push one limit, or several whose product is far too much.

use rimlight::{Bitmap, PixelFormat};

use crate::Case;

const FULL: &str = r#""position": [0, 0], "size": ["100%", "100%"]"#;
const HUGE: &str = r#""design": {"size": [8192, 8192]},"#;
const WORDS: &str = "lorem ipsum dolor sit amet ";

fn file(name: &'static str, text: String) -> Case {
    Case { scene: (name, text), steps: String::new(), files: Vec::new(), format: PixelFormat::Rgba8888 }
}

/// `top` has the other keys of the top level, each with its comma.
fn scene(top: &str, children: &str) -> Case {
    file("scene.json", format!(r#"{{{top} "children": [{children}]}}"#))
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(",")
}

/// Steps on one line, which share one allowance of work.
fn line(count: usize, step: impl Fn(usize) -> String) -> String {
    format!("[{}]", list(count, step))
}

fn node(kind: &str, keys: &str) -> String {
    format!(r#"{{"kind": "{kind}", {keys}}}"#)
}

fn label(text: &str, keys: &str) -> String {
    node("label", &format!(r#""text": "{text}", {keys}"#))
}

fn parent(kind: &str, keys: &str, children: &str) -> String {
    node(kind, &format!(r#""children": [{children}], {keys}"#))
}

fn nested(depth: usize, wrap: impl Fn(usize, &str) -> String) -> Case {
    scene("", &(0..depth).fold(label(WORDS, ""), |inner, level| wrap(level, &inner)))
}

/// A text of as many bytes as one may have, in a box of this width.
fn long(unit: &str, width: u32, keys: &str) -> Case {
    scene("", &label(&unit.repeat(2_000_000 / unit.len()), &format!(r#""size": [{width}, 600], {keys}"#)))
}

/// A column of labels that is changed, and laid out again, over and over.
fn long_column(change: impl Fn(usize) -> String) -> Case {
    let labels = list(100_000, |at| label(&at.to_string(), if at == 0 { r#""id": "first""# } else { "" }));
    played(
        &parent("column", r#""id": "all""#, &labels),
        &line(30_000, |at| format!(r#"{}, {{"move": [5, 5]}}"#, change(at))),
    )
}

fn effects(size: u32) -> String {
    let rings = list(16, |_| format!(r#"{{"width": {size}}}"#));
    let shadows = list(16, |index| format!(r#"{{"blur": {}, "spread": {size}}}"#, size - index as u32));
    format!(r#""outline": [{rings}], "shadow": [{shadows}]"#)
}

fn played(children: &str, steps: &str) -> Case {
    Case { steps: steps.to_owned(), ..scene("", children) }
}

fn pictures(count: usize, bytes: Vec<u8>) -> Case {
    let files = Vec::from_iter((0..count).map(|index| (format!("{index}.picture"), bytes.clone())));
    let shown = list(count, |index| node("image", &format!(r#""source": "{index}.picture", {FULL}"#)));
    Case { files, ..scene("", &shown) }
}

fn png(side: u32) -> Vec<u8> {
    Bitmap::from_rgba(side, side, &vec![200; side as usize * side as usize * 4]).unwrap().to_png()
}

fn svg(body: &str) -> Case {
    pictures(1, format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">{body}</svg>"#).into())
}

/// Elements that each hold ten of what `inner` makes of the one before.
fn doubling(tag: &str, attributes: &str, inner: fn(usize) -> String) -> Case {
    let level = |index: usize| format!(r#"<{tag} id="a{index}" {attributes}>{}</{tag}>"#, inner(index - 1).repeat(10));
    let first = format!(r#"<{tag} id="a0" {attributes}><rect width="9" height="9" fill="white"/></{tag}>"#);
    svg(&format!("<defs>{first}{}</defs>{}", String::from_iter((1..12).map(level)), inner(11)))
}

fn filter(primitives: &str) -> Case {
    svg(&format!(r#"<filter id="f">{primitives}</filter><rect width="99" height="99" filter="url(#f)"/>"#))
}

fn canvas(path: &str, keys: &str) -> Case {
    scene("", &node("canvas", &format!(r#"{FULL}, "shapes": [{{"path": "{path}", {keys}}}]"#)))
}

fn zigzag() -> String {
    format!("M0 0{}", String::from_iter((0..200_000).map(|at| format!("L{} {}", at * 7919 % 800, at % 2 * 600))))
}

fn noise(count: usize) -> String {
    let point = |at: usize| format!("L{} {}", at as f32 * 800.0 / count as f32, at * at % 7919 % 600);
    format!("M0 0{}", String::from_iter((0..count).map(point)))
}

/// Components that each hold two of the one before, of which the first is `leaf`.
fn components(levels: usize, leaf: &str) -> Case {
    let level =
        |at: usize| format!(r#""c{}": {}"#, at + 1, parent("box", "", &list(2, |_| node(&format!("c{at}"), ""))));
    scene(&format!(r#""components": {{"c0": {leaf}, {}}},"#, list(levels, level)), &node(&format!("c{levels}"), ""))
}

fn repeat(items: &str, children: &str) -> String {
    parent("box", &format!(r#""for": "it in {items}""#), children)
}

fn bound(expression: &str) -> String {
    node("label", &format!(r#""bind": {{"text": "{expression}"}}"#))
}

/// A list that repeats over `items`, in a scene with so many of those.
fn keyed_list(count: usize) -> Case {
    let row = node("label", r#""for": "it in items", "key": "it.k", "bind": {"text": "it.k"}"#);
    let data = format!(r#""data": {{"items": [{}]}},"#, list(count, |at| format!(r#"{{"k":{at}}}"#)));
    scene(&data, &parent("list", r#""size": [99, 600]"#, &row))
}

/// A JSON Patch that starts with this value at `/a`.
fn patch(value: &str, count: usize, operation: impl Fn(usize) -> String) -> String {
    format!(r#"{{"data": [{{"op": "add", "path": "/a", "value": {value}}}, {}]}}"#, list(count, operation))
}

fn copy(from: &str, to: &str) -> String {
    format!(r#"{{"op": "copy", "from": "{from}", "path": "{to}"}}"#)
}

/// A table with the id `w`. Each of `keys` has its comma.
fn table(items: usize, columns: usize, keys: &str) -> String {
    let (items, columns) = (
        list(items, |at| format!(r#"{{"a":"n{at}"}}"#)),
        list(columns, |at| format!(r#"{{"key": "{}"}}"#, "a".repeat(at + 1))),
    );
    node("table", &format!(r#""id": "w", {FULL}, {keys} "columns": [{columns}], "items": [{items}]"#))
}

type Named = (&'static str, fn() -> Case);

pub const ALL: &[Named] = &[
    ("file: TOML numbers", || file("scene.toml", format!("x = [{}]", "1,".repeat(16_000_000)))),
    ("file: TOML tables", || file("scene.toml", format!("x = [{}]", "{a=1},".repeat(5_000_000)))),
    ("file: TOML dotted keys", || file("scene.toml", format!("x = [{}]", "{a.a.a.a.a.a.a.a.a=1},".repeat(1_400_000)))),
    ("file: TOML dots that fit", || file("scene.toml", format!("x = [{}]", "{a.a.a.a.a.a.a.a.a=1},".repeat(93_000)))),
    ("file: TOML errors", || file("scene.toml", "=]\n".repeat(10_000_000))),
    ("file: TOML nesting", || file("scene.toml", format!("x = {}", "[".repeat(1_000_000)))),
    ("file: TOML nodes", || file("scene.toml", "[[children]]\nkind = 'box'\nsize = [9, 9]\n".repeat(119_999))),
    ("file: JSON numbers", || scene("", &"1,".repeat(16_000_000))),
    ("file: JSON tables", || scene("", &r#"{"a":[1]},"#.repeat(3_200_000))),
    ("file: JSON nesting", || scene("", &"[".repeat(1_000_000))),
    ("file: a device", || scene(r#""fonts": ["/dev/zero"],"#, "")),
    ("file: many styles", || {
        let styles = list(300_000, |index| format!(r#""s{index}": {{"z": 1}}"#));
        scene(&format!(r#""styles": {{{styles}}},"#), &list(100_000, |_| node("box", r#""style": "s299999""#)))
    }),
    ("file: a text in a style", || {
        let style = format!(r#""styles": {{"s": {{"text": "{}"}}}},"#, WORDS.repeat(70_000));
        scene(&style, &list(100_000, |_| node("label", r#""style": "s""#)))
    }),
    ("nodes: boxes", || scene("", &list(119_999, |_| node("box", r#""size": [9, 9], "background": "red""#)))),
    ("nodes: labels in a column", || scene("", &parent("column", "", &list(119_998, |at| label(&at.to_string(), ""))))),
    ("nodes: fields", || scene("", &list(119_999, |_| node("text-field", r#""text": "a""#)))),
    ("nodes: keyboards", || scene("", &list(119_999, |_| node("keyboard", "")))),
    ("nodes: dialogs", || scene("", &list(119_999, |_| node("dialog", "")))),
    ("nodes: tabs", || scene("", &parent("tabs", "", &list(119_998, |_| node("box", ""))))),
    ("nodes: veils", || scene(HUGE, &list(50_000, |_| node("box", &format!(r##"{FULL}, "background": "#f001""##))))),
    ("nodes: lists in lists", || {
        let rows = format!(r#""size": [800, 600], "row-height": 1, "items": [{}]"#, list(600, |_| "{}".into()));
        nested(6, |_, inner| node("list", &format!(r#"{rows}, "template": [{inner}]"#)))
    }),
    ("layout: grids", || nested(98, |_, inner| parent("grid", r#""columns": ["auto", "1fr"]"#, inner))),
    ("layout: rows and columns", || {
        let keys = r#""wrap": true, "align-items": "baseline", "max-size": ["99%", "99%"]"#;
        nested(98, |level, inner| parent(["row", "column"][level % 2], keys, &format!("{inner},{}", label(WORDS, ""))))
    }),
    ("layout: a wide grid", || scene("", &parent("grid", r#""columns": 1000"#, &list(119_998, |_| node("box", ""))))),
    ("layout: a tall grid", || scene("", &parent("grid", r#""columns": 1"#, &list(119_998, |_| node("box", ""))))),
    ("layout: grid spans", || {
        scene("", &parent("grid", "", &list(5000, |_| node("box", r#""grid-span": [1000, 1000]"#))))
    }),
    ("layout: far grid lines", || {
        let child = node("box", r#""grid-column": [-1001, 1001], "grid-row": [-1001, 1001]"#);
        scene("", &list(59_999, |_| parent("grid", "", &child)))
    }),
    ("layout: one grid row", || scene("", &parent("grid", "", &list(119_998, |_| node("box", r#""grid-row": 1"#))))),
    ("layout: one grid column", || {
        scene("", &parent("grid", "", &list(119_998, |_| node("box", r#""grid-column": 1, "grid-span": [1, 1000]"#))))
    }),
    ("layout: most whole rows", || {
        let keys = format!(r#""columns": [{}]"#, list(1000, |_| r#""minmax(min-content, 1fr)""#.into()));
        scene("", &parent("grid", &keys, &list(119_998, |_| node("box", r#""grid-column": [1, -1], "size": [9, 9]"#))))
    }),
    ("layout: many whole rows", || {
        let keys = format!(r#""columns": [{}]"#, list(1000, |_| r#""minmax(min-content, 1fr)""#.into()));
        scene("", &parent("grid", &keys, &list(3000, |_| node("box", r#""grid-column": [1, -1], "size": [9, 9]"#))))
    }),
    ("layout: scattered cells", || {
        let cell = |index: usize| match index % 2 {
            0 => format!(r#""grid-column": {}, "grid-row": {}"#, index * 7 % 1001 + 1, index * 13 % 997 + 1),
            _ => r#""grid-span": [30, 30]"#.into(),
        };
        scene("", &parent("grid", "", &list(4000, |index| node("box", &cell(index)))))
    }),
    ("layout: nested bases", || {
        let keys = r#""wrap-reverse": true, "basis": "90%", "shrink": 2, "margin": "auto""#;
        nested(98, |level, inner| parent(["row", "column"][level % 2], keys, &format!("{inner},{}", label(WORDS, ""))))
    }),
    ("layout: a row that shrinks", || {
        let child = |index| node("box", &format!(r#""basis": 200000, "shrink": {index}, "min-size": [{index}, 0]"#));
        scene("", &parent("row", r#""size": [10000000, 9]"#, &list(119_998, child)))
    }),
    ("layout: narrow columns", || {
        let keys = r#""min-column-width": 0.001, "size": [10000000, 9]"#;
        scene("", &list(2000, |_| parent("grid", keys, &node("box", ""))))
    }),
    ("groups: faded", || {
        let wrap = |inner: String, _| parent("box", &format!(r#"{FULL}, "opacity": 0.9, "background": "red""#), &inner);
        scene(HUGE, &(0..98).fold(String::new(), wrap))
    }),
    ("groups: turned clips", || {
        let keys = format!(r#"{FULL}, "clip": true, "radius": 99, "rotation": 0.1, "background": "red""#);
        scene(HUGE, &(0..98).fold(String::new(), |inner, _| parent("box", &keys, &inner)))
    }),
    ("groups: scales", || nested(98, |_, inner| parent("box", r#""scale": 1000, "background": "red""#, inner))),
    ("screen: gradients", || {
        let keys = format!(r#"{FULL}, "background": "radial-gradient(#f008, #00f8)""#);
        scene(HUGE, &list(100, |_| node("box", &keys)))
    }),
    ("screen: box shadows", || {
        let shadows = list(16, |index| format!(r#"{{"blur": {}}}"#, 1000 - index));
        let keys = |at| format!(r#""size": [{at}000, 6000], "rotation": 3, "box-shadow": [{shadows}]"#);
        scene(HUGE, &list(9, |at| node("box", &keys(at + 1))))
    }),
    ("text: words", || long(WORDS, 800, "")),
    ("text: one word", || long("m", 1, "")),
    ("text: marks", || long("\u{301}", 800, "")),
    ("text: directions", || long("a\u{5d0}(\u{2067}1", 800, "")),
    ("text: Thai", || long("\u{e01}\u{e32}\u{e23}", 800, "")),
    ("text: Arabic", || long("\u{644}", 800, "")),
    ("text: emoji", || long("\u{1f469}\u{200d}", 800, "")),
    ("text: flags", || long("\u{1f1e9}", 800, "")),
    ("text: lines", || long("\\n", 800, "")),
    ("text: every character", || scene("", &label(&String::from_iter('\u{a0}'..'\u{6ffff}'), ""))),
    ("text: shrinking", || long(WORDS, 800, r#""overflow": "shrink", "font-size": 10000, "min-font-size": 0.01"#)),
    ("text: heaped", || long("mw", 800, r#""letter-spacing": -13.5, "line-height": 0, "outline": {"width": 3}"#)),
    ("text: tiny and outlined", || long(WORDS, 800, r#""font-size": 0.5, "outline": {"width": 1000}"#)),
    ("text: effects", || scene(HUGE, &label(WORDS, &format!(r#""font-size": 10000, {}"#, effects(1000))))),
    ("text: many effects", || scene("", &list(5000, |at| label(&at.to_string(), &effects(20))))),
    ("text: weights", || scene("", &list(20_000, |at| label(WORDS, &format!(r#""font-weight": {}"#, 1 + at % 999))))),
    ("text: squeezed emoji", || scene("", &label("\u{1f600}", r#""font-size": 10000, "scale": [1000, 0.001]"#))),
    ("text: spans", || {
        let span = |at| format!(r##"{{"text": "ab", "color": "#{at:06}", "outline": {{"width": {}}}}}"##, at % 99);
        scene("", &node("label", &format!(r#""size": [800, 600], "spans": [{}]"#, list(10_000, span))))
    }),
    ("path: filled", || canvas(&zigzag(), r#""fill": "red""#)),
    ("path: stroked", || canvas(&zigzag(), r#""stroke": {"width": 900, "join": "round"}"#)),
    ("path: arcs", || canvas(&format!("M0 0{}", "a4e6 4e6 0 1 1 1 1".repeat(100_000)), r#""stroke": {"width": 9}"#)),
    ("path: tiny dashes", || canvas(&zigzag(), r#""stroke": {"width": 9, "dashes": [0.001]}"#)),
    ("path: many dashes", || canvas("M0 9H4e5", r#""stroke": {"width": 900, "cap": "round", "dashes": [1]}"#)),
    ("path: a day of noise", || canvas(&noise(86_400), r#""stroke": {"width": 3, "join": "round"}"#)),
    ("path: noise under a wide pen", || canvas(&noise(86_400), r#""stroke": {"width": 200, "join": "round"}"#)),
    ("path: noise in dashes", || canvas(&noise(86_400), r#""stroke": {"width": 1, "dashes": [40]}"#)),
    ("picture: the largest", || pictures(1, png(10_000))),
    ("picture: many", || pictures(40, png(7000))),
    ("picture: many of 12 megapixels", || pictures(400, png(3500))),
    ("picture: cut short", || pictures(1, png(10_000)[..100_000].to_vec())),
    ("picture: a million frames", || {
        let frame = b"\x21\xf9\x04\0\x02\0\0\0\x2c\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
        pictures(1, [&b"GIF89a\x09\0\x09\0\x80\0\0\0\0\0\xff\xff\xff"[..], &frame.repeat(1_000_000), b";"].concat())
    }),
    ("picture: regions in turn", || {
        let region = |at| node("image", &format!(r#""source": "{}.picture", "region": [{}, 0, 9, 9]"#, at % 5, at / 5));
        Case { files: pictures(5, png(4000)).files, ..scene("", &list(9000, region)) }
    }),
    ("text: many long labels", || {
        scene("", &parent("column", "", &list(50_000, |at| label(&format!("{at} {}", &WORDS.repeat(6)[..154]), ""))))
    }),
    ("svg: uses", || doubling("g", "", |id| format!(r##"<use href="#a{id}"/>"##))),
    ("svg: masks", || doubling("mask", "", |id| format!(r#"<rect width="9" height="9" mask="url(#a{id})"/>"#))),
    ("svg: patterns", || {
        doubling("pattern", r#"width="1" height="1""#, |id| {
            format!(r#"<rect width="9" height="9" fill="url(#a{id})"/>"#)
        })
    }),
    ("svg: markers", || doubling("marker", "", |id| format!(r#"<path d="M0 0h1h1h1" marker-mid="url(#a{id})"/>"#))),
    ("svg: dashes", || svg(&r#"<path d="M0 0l99 99" stroke="red" stroke-dasharray="0.0001"/>"#.repeat(999))),
    ("svg: blurs", || filter(&r#"<feGaussianBlur stdDeviation="9"/>"#.repeat(9999))),
    ("svg: morphology", || filter(r#"<feMorphology radius="9999"/>"#)),
    ("svg: turbulence", || filter(r#"<feTurbulence baseFrequency="0.1" numOctaves="99999999"/>"#)),
    ("svg: convolution", || {
        filter(&format!(r#"<feConvolveMatrix order="400" kernelMatrix="{}"/>"#, "1 ".repeat(160_000)))
    }),
    ("svg: styles", || svg(&format!("<style>{}</style>{}", "* * {fill:red}".repeat(99_999), "<g/>".repeat(99_999)))),
    ("svg: variables", || {
        let variables = String::from_iter((0..5000).map(|at| format!("--a{at}:var(--a{},x);", at + 1)));
        svg(&format!("<style>*{{{variables}}}</style>{}", "<g/>".repeat(99_999)))
    }),
    ("svg: scoped uses", || {
        svg(&format!(r#"<g id="a" fill="var(--x,red)">{}</g>"#, r##"<use href="#a" style="--x:blue"/>"##.repeat(10)))
    }),
    ("svg: a long line", || svg(&format!(r#"<text y="9">{}</text>"#, "word ".repeat(3600)))),
    ("svg: entities", || {
        let (entity, uses) = ("x".repeat(4_000_000), "&a;".repeat(100_000));
        pictures(1, format!(r#"<!DOCTYPE svg [<!ENTITY a "{entity}">]><svg id="{uses}"/>"#).into())
    }),
    ("steps: the longest file", || played("", &format!("[{}]\n", list(3, |_| "{\"a\":[1]}".into())).repeat(1_000_000))),
    ("steps: removing", || {
        played(&parent("box", r#""id": "a""#, &list(119_998, |_| node("tooltip", ""))), r#"{"remove": "a"}"#)
    }),
    ("steps: a long wait", || {
        played(&parent("pages", r#""interval": 0.1"#, &list(2, |_| node("box", ""))), r#"{"wait": 10000000}"#)
    }),
    ("steps: animations", || {
        let keys = r#""animation": {"by": {"rotation": 1}, "duration": 0.000001, "repeat": "forever"}"#;
        played(&list(100_000, |_| node("box", keys)), r#"{"wait": 10000000}"#)
    }),
    ("steps: animated keys", || {
        let keys = r#""animation": {"to": {"value": 1, "size": [9, 9]}, "duration": 1, "repeat": "forever"}"#;
        played(&list(100_000, |_| node("progress-bar", keys)), &line(9999, |_| r#"{"wait": 0.1}"#.into()))
    }),
    ("steps: many gets", || played(&node("button", r#""id": "a""#), &line(300_000, |_| r#"{"get":"a"}"#.into()))),
    ("steps: long gets", || {
        let long = label(&"a".repeat(2_000_000), r#""id": "a", "visible": false"#);
        played(&long, &line(99_999, |_| r#"{"get":"a"}"#.into()))
    }),
    ("steps: keyed rows", || {
        let keys = r#""id": "a", "item-key": "text", "row-height": 1, "size": [99, 2000]"#;
        let turned = |by: usize| list(2000, |index| ((index + by) % 2000).to_string());
        played(
            &node("list", keys),
            &line(400, |by| format!(r#"{{"set": "a", "items": [{}]}}, {{"wait": 1}}"#, turned(by))),
        )
    }),
    ("steps: fingers", || {
        let presses = list(100_000, |finger| format!(r#"{{"press":[5,5],"touch":{finger}}}"#));
        played(&node("button", r#""id": "a", "press-events": true"#), &format!(r#"[{presses}, {{"remove": "a"}}]"#))
    }),
    ("steps: typing", || {
        let steps = format!(r#"[{{"focus": "a"}}, {{"type": "{}"}}]"#, "ab\\n".repeat(600_000));
        played(&node("text-field", r#""id": "a", "multiline": true"#), &steps)
    }),
    ("steps: typing in paragraphs", || {
        let field =
            node("text-field", &format!(r#""id": "a", "multiline": true, "text": "{}""#, "ab\\n".repeat(600_000)));
        played(&field, &format!("{{\"focus\": \"a\"}}\n{}", line(100_000, |_| r#"{"key": "x"}"#.into())))
    }),
    ("steps: a column's top", || long_column(|at| format!(r#"{{"set": "first", "font-size": {}}}"#, 9 + at % 2))),
    ("steps: a column's width", || long_column(|at| format!(r#"{{"set": "all", "size": [{}, "auto"]}}"#, 9 + at % 99))),
    ("steps: a column's scale", || long_column(|at| format!(r#"{{"set": "all", "scale": {}}}"#, 1 + at % 2))),
    ("steps: a column's colour", || {
        long_column(|at| format!(r#"{{"set": "all", "color": "{}"}}"#, ["red", "blue"][at % 2]))
    }),
    ("steps: tabbing", || {
        played(&list(50_000, |_| node("button", "")), &format!("[{}]", list(200_000, |_| r#"{"key":"Tab"}"#.into())))
    }),
    ("steps: clicking", || {
        let steps = format!("[{}]", list(200_000, |_| r#"{"click":[5,5]}"#.into()));
        played(&list(50_000, |_| node("checkbox", "")), &steps)
    }),
    ("steps: resizing", || played("", &"{\"resize\": [8192, 8192]}\n{\"resize\": [16384, 4096]}\n".repeat(3))),
    ("data: repeats in repeats", || scene("", &(0..9).fold(String::new(), |inner, _| repeat("range(99)", &inner)))),
    ("data: a repeat that grows", || {
        played(&repeat("range(n or 0)", &repeat("range(n or 0)", &bound("it"))), r#"{"data": {"n": 9999}}"#)
    }),
    ("data: empty repeats", || scene("", &repeat("range(99999)", &list(999, |_| repeat("[]", ""))))),
    ("data: lists in lists", || {
        let keys = r#""size": [800, 600], "row-height": 1"#;
        nested(6, |_, inner| parent("list", keys, &repeat("range(600)", inner)))
    }),
    ("data: doubling components", || components(30, &node("box", ""))),
    ("data: components that fit", || components(15, &bound("1"))),
    ("data: doubling props", || {
        let level = |at: usize| {
            let inner = node(&format!("c{at}"), r#""bind": {"p": "p + p"}"#);
            format!(r#""c{}": {}"#, at + 1, parent("box", r#""props": {"p": 1}"#, &inner))
        };
        let first = node("label", r#""props": {"p": 1}, "bind": {"text": "p"}"#);
        scene(&format!(r#""components": {{"c0": {first}, {}}},"#, list(30, level)), &node("c30", ""))
    }),
    ("data: a long search", || scene("", &bound("range(99999) | select('in', range(99999) | list) | length"))),
    ("data: a growing text", || scene("", &bound(&format!("'aaaa'{}", " | replace('a', 'aaaaaaaa')".repeat(30))))),
    ("data: many slow bindings", || scene("", &repeat("range(99999)", &bound("range(99999) | sort | sum")))),
    ("data: a clock that runs on", || played(&bound("now | time('medium')"), r#"{"wait": 10000000}"#)),
    ("data: a long list", || keyed_list(300_000)),
    ("data: changing keys", || {
        let step = |at| format!(r#"{{"assign": {{"items[0].k": "'a{at}'"}}}}, {{"wait": 1}}"#);
        Case { steps: line(9999, step), ..keyed_list(100_000) }
    }),
    ("data: many numbers", || scene(&format!(r#""data": {{"a": [{}]}},"#, list(3_900_000, |_| "1".into())), "")),
    ("data: deep", || scene(&format!(r#""data": {{"a": {}{}}},"#, "[".repeat(200), "]".repeat(200)), "")),
    ("data: a deep path", || played("", &format!(r#"{{"assign": {{"a{}": "1"}}}}"#, ".a".repeat(240)))),
    ("data: wrapped again", || played("", &line(99_999, |_| r#"{"assign": {"a": "[a]"}}"#.into()))),
    ("data: assigned twice over", || played("", &line(99, |_| r#"{"assign": {"a": "[a, a]"}}"#.into()))),
    ("data: copied into itself", || played("", &patch("1", 99, |at| copy("", &format!("/k{at}"))))),
    ("data: a list into itself", || played("", &patch("[]", 99, |_| copy("/a", "/a/-")))),
    ("data: copied over itself", || {
        played("", &patch(&line(99_999, |_| r#"{"a":1}"#.into()), 50_000, |_| copy("/a", "/b")))
    }),
    ("data: copied in each step", || {
        played("", &String::from_iter((0..99).map(|at| format!("{{\"data\": [{}]}}\n", copy("", &format!("/k{at}"))))))
    }),
    ("data: added at the front", || {
        let add = |_| r#"{"op":"add","path":"/a/0","value":1}"#.into();
        played("", &patch(&line(900_000, |_| "1".into()), 60_000, add))
    }),
    ("widgets: sorted again", || {
        let step = |at| format!(r#"{{"set": "w", "sort": {{"column": "a", "descending": {}}}}}"#, at % 2 == 0);
        played(&table(200_000, 1, ""), &line(50_000, step))
    }),
    ("widgets: appended while sorted", || {
        played(
            &table(200_000, 1, r#""sort": {"column": "a"},"#),
            &line(50_000, |_| r#"{"append": "w", "items": [1]}"#.into()),
        )
    }),
    ("widgets: appended with keys", || {
        played(
            &table(200_000, 1, r#""item-key": "a","#),
            &line(50_000, |at| format!(r#"{{"append": "w", "items": ["k{at}"]}}"#)),
        )
    }),
    ("widgets: many cells", || scene("", &table(5000, 100, r#""row-height": 1,"#))),
    ("widgets: low measured rows", || {
        let keys = r#""row-height": "auto", "template": {"kind": "label", "id": "t", "size": [9, 1]}"#;
        let rows = node("list", &format!(r#""id": "w", {FULL}, {keys}, "items": [{}]"#, list(500_000, |_| "1".into())));
        played(&rows, &line(999, |_| r#"{"wheel": "w", "by": [0, 9000]}"#.into()))
    }),
    ("widgets: a growing tree", || {
        let tree =
            node("tree", &format!(r#""id": "w", {FULL}, "items": [{}]"#, list(500_000, |at| format!(r#""{at}""#))));
        played(&tree, &line(50_000, |at| format!(r#"{{"append": "w", "items": ["k{at}"]}}"#)))
    }),
    ("widgets: long keys in a tree", || {
        let branch = format!(
            r#"{{"text": "{}", "children": [{}]}}"#,
            "a".repeat(1_000_000),
            list(500_000, |at| format!(r#""{at}""#))
        );
        let keys = format!(r#""id": "w", {FULL}, "multiple": true, "items": [{branch}]"#);
        played(&node("tree", &keys), r#"[{"click": [15, 20]}, {"focus": "w"}, {"key": "Ctrl+A"}]"#)
    }),
    ("widgets: a scribbled chart", || {
        let values = list(300_000, |at| format!("[{},{}]", at * 7919 % 1000, at * 104_729 % 997));
        scene("", &node("chart", &format!(r#"{FULL}, "series": [{{"values": [{values}]}}]"#)))
    }),
    ("widgets: many codes", || {
        scene("", &list(9999, |_| node("qr-code", &format!(r#"{FULL}, "text": "{}""#, "a".repeat(2900)))))
    }),
    ("widgets: many gauges", || scene("", &list(50_000, |_| node("gauge", FULL)))),
    ("widgets: many calendars", || scene("", &list(50_000, |_| node("date-picker", r#""language": "de""#)))),
    ("widgets: many toasts", || scene("", &list(30_000, |_| node("toast", r#""text": "Saved""#)))),
    ("lettering: long mitres", || {
        let rings = list(16, |_| r#"{"width": 1000, "join": "miter", "miter-limit": 1000}"#.into());
        scene(HUGE, &label(&WORDS.repeat(99), &format!(r#"{FULL}, "font-size": 400, "outline": [{rings}]"#)))
    }),
    ("lettering: a heap of corners", || {
        long("W", 800, r#""letter-spacing": -15.7, "outline": {"width": 2, "join": "miter"}"#)
    }),
    ("lettering: a long mitred text", || long(WORDS, 800, r#""outline": {"width": 2, "join": "miter"}"#)),
    ("lettering: a long typewriter", || long(WORDS, 800, r#""visible-ratio": 0.5, "highlight": {"ratio": 0.3}"#)),
    ("lettering: every opacity", || {
        let letters = r#""letters": {"stagger": 0.0001, "animation": {"from": {"opacity": 0.2, "scale": 900, "color": "red"}, "duration": 2}}"#;
        let text = label(&WORDS.repeat(700), &format!(r#"{FULL}, {letters}, "outline": {{"width": 3}}"#));
        played(&text, r#"{"wait": 1.9}"#)
    }),
    ("lettering: a long animation on each letter", || {
        let parts = list(100_000, |_| r#"{"by": {"rotation": 1}, "duration": 1}"#.into());
        scene("", &label(&WORDS.repeat(999), &format!(r#""letters": {{"animation": {{"parallel": [{parts}]}}}}"#)))
    }),
    ("lettering: Arabic on a tangled path", || {
        let path = "c9e6 9e6 -9e6 9e6 1 1".repeat(50_000);
        scene("", &label(&"سلام عليكم ".repeat(50_000), &format!(r#""text-path": {{"path": "M0 0{path}"}}"#)))
    }),
    ("lettering: a long column", || long("縦書き12、abc ", 800, r#""writing-mode": "vertical-rl""#)),
    ("lettering: readings and shadows on every span", || {
        let span = |at| {
            format!(r#"{{"text": "a", "ruby": "{}", "shadow": {{"blur": 9, "offset": [{at}, 0]}}}}"#, WORDS.repeat(99))
        };
        scene("", &node("label", &format!(r#"{FULL}, "spans": [{}]"#, list(10_000, span))))
    }),
    ("lettering: many pictures", || {
        let spans = list(10_000, |_| r#"{"source": "0.picture"}"#.into());
        let text = node("label", &format!(r#"{FULL}, "font-size": 6, "outline": {{"width": 2}}, "spans": [{spans}]"#));
        Case { files: vec![("0.picture".into(), png(3000))], ..scene("", &text) }
    }),
    ("panels: a long text", || Case { format: PixelFormat::Mono1, ..long(WORDS, 800, r#""letter-spacing": -7"#) }),
    ("panels: text of every size", || {
        let span =
            |at| format!(r#"{{"text": "@&%gW", "font-size": {}, "letter-spacing": -25}}"#, 38.0 + at as f32 / 1000.0);
        let text = node("label", &format!(r#"{FULL}, "spans": [{}]"#, list(10_000, span)));
        Case { format: PixelFormat::Mono1, ..scene("", &text) }
    }),
    ("panels: sixteen inks", || {
        let inks = list(16, |at| format!(r##""#{:03x}""##, at * 251));
        let top = format!(
            r#""design": {{"size": [1900, 1900]}}, "inks": [{inks}], "background": "radial-gradient(red, lime, blue)","#
        );
        Case { format: PixelFormat::Inks4, ..scene(&top, "") }
    }),
    ("panels: diffused pictures", || {
        let shown = |at| {
            node("image", &format!(r#""source": "0.picture", "dither": "diffusion", "size": [8192, {}]"#, 8192 - at))
        };
        Case { files: vec![("0.picture".into(), png(300))], format: PixelFormat::Inks2, ..scene(HUGE, &list(9, shown)) }
    }),
];
