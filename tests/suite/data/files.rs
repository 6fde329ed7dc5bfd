//! Included files, translations, reloads, and `rimlight check`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rimlight::testing::{Harness, id};
use rimlight::*;
use serde_json::json;
use tempfile::TempDir;

use super::{assert_has, data, get, texts};
use crate::command::{folder, run};
use crate::common::{node, rect};

const MESSAGES: [(&str, &str); 3] = [
    ("locales/en.ftl", "hi = Hello\nbye = Bye\nitems = { $n ->\n [one] One item\n *[other] { $n } items\n }\n"),
    ("locales/de.ftl", "hi = Hallo\nitems = { $n } Artikel\n"),
    ("locales/ar.ftl", "hi = مرحبا\n"),
];

fn open(folder: &TempDir) -> (Harness, Rc<RefCell<Vec<PathBuf>>>) {
    let watched = Rc::new(RefCell::new(Vec::new()));
    let own = watched.clone();
    let ui = Ui::load_reloadable(folder.path().join("s.toml"), move |files| _ = own.replace(files.to_vec()));
    (Harness::new(ui.unwrap_or_else(|error| panic!("{error}")), 200, 200), watched)
}

fn save(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) {
    std::fs::write(folder.path().join(name), text).unwrap();
}

#[test]
fn an_included_file_brings_components_styles_and_fonts_by_paths_of_its_own() {
    let folder = folder(&[
        ("s.toml", "include = ['parts/a.toml', 'parts/deep/b.json']\nstyles.big.font-size = 9\nchildren = [{ kind = 'tile', id = 't' }]"),
        (
            "parts/a.toml",
            "\u{feff}include = 'deep/../deep/b.json'\r\nfonts = 'sans.ttf'\r\nstyles.big.font-size = 40\r\nchildren = [{ kind = 'tile' }]
            [components.tile]
            props = { icon = 'p.png', source = 'Reuters' }
            kind = 'row'
            style = ['big', 'red']
            children = [{ kind = 'image', id = 'a', source = 'p.png' }, { kind = 'image', id = 'b', bind.source = 'icon' }, { kind = 'label', bind.text = 'source' }]",
        ),
        ("parts/deep/b.json", r#"{"styles": {"red": {"color": "red", "background-image": "../p.png"}}}"#),
    ]);
    save(&folder, "parts/p.png", Bitmap::from_rgba(1, 1, &[9; 4]).unwrap().to_png());
    save(&folder, "parts/sans.ttf", dejavu::sans::regular());
    let (mut app, watched) = open(&folder);
    let keys =
        [("t", "font-size"), ("t", "color"), ("t.a", "source"), ("t.b", "source")].map(|(id, key)| get(&app, id, key));
    let picture = PathBuf::from("parts").join("p.png");
    assert_eq!(
        (json!(keys), texts(&mut app, "root")),
        (json!([9, "#ff0000", picture, picture]), vec!["Reuters".to_owned()])
    );
    for name in ["parts/a.toml", "parts/deep/b.json", "parts/p.png", "parts/sans.ttf"] {
        assert!(watched.borrow().contains(&folder.path().join(name)), "{name}");
    }
}

#[test]
fn a_fault_in_an_included_file_has_its_place_there() {
    for (part, place, cause) in [
        ("include = 'a.toml'", "a.toml:1:11", "these files form a cycle: `a.toml` includes `a.toml`"),
        ("include = './s.toml'", "a.toml:1:11", "`s.toml` includes `a.toml` includes `s.toml`"),
        ("include = 'none.toml'", "a.toml:1:11", "cannot read the included file"),
        ("", "a.toml:1:1", "the included file is empty"),
        ("version = 2", "a.toml:1:11", "upgrade rimlight"),
        ("component.c.kind = 'box'", "a.toml:1:1", "did you mean `components`"),
        ("\nstyles.a.color = 'rde'", "a.toml:2:18", "in `color`"),
        ("\n\ncomponents.c = { kind = 'box', gap = 1 }", "a.toml:3:32", "in the component `c`, used at s.toml:2:22"),
    ] {
        let folder = folder(&[("s.toml", "include = 'a.toml'\nchildren = [{ kind = 'c' }]"), ("a.toml", part)]);
        let (status, _, error) = run(&folder, "render s.toml -o out.png");
        assert!(status == 1 && error.starts_with(place) && error.contains(cause), "{part}: {error}");
    }
}

#[test]
fn messages_and_numbers_follow_each_node_s_language() {
    let scene = "translations = 'locales'\nlanguage = 'en'\ndata.n = 1\nstyles.swiss.language = 'de-CH'
        children = [{ kind = 'row', size = ['100%', 99], children = [
            { kind = 'label', id = 'first', bind.text = \"t('hi')\" }, { kind = 'label', bind.text = \"t('bye')\" },
            { kind = 'label', bind.text = \"t('items', n=n)\" }, { kind = 'label', style = 'swiss', bind.text = \"t('hi')\" },
            { kind = 'dialog', children = [{ kind = 'label', bind.text = '1234.5 | number(2)' }] },
            { kind = 'box', children = [{ kind = 'label', bind.text = \"t('hi')\" }], bind.language = 'own' }] }]";
    let folder = folder(&[&MESSAGES[..], &[("s.toml", scene)]].concat());
    let mut app = open(&folder).0;
    assert_eq!(texts(&mut app, "root"), ["Hello", "Bye", "One item", "Hallo", "1,234.50", "Hello"]);
    app.apply(&r#"[{"set": "root", "language": "de"}, {"data": {"n": 1200, "own": "en"}}]"#.parse().unwrap()).unwrap();
    assert_eq!(get(&app, "first", "text"), "Hallo");
    assert_eq!(texts(&mut app, "root"), ["Hallo", "Bye", "1.200 Artikel", "Hallo", "1.234,50", "Hello"]);
    let root = app.root();
    app[root].set_language("ar");
    app.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    assert!(texts(&mut app, "first") == ["مرحبا"] && rect(&mut app, "first").x > 100.0);
    let mut other = Translations::new();
    other.add("ar", "ar.ftl", "hi = أهلا").unwrap();
    app.set_translations(other);
    assert_eq!(texts(&mut app, "root")[..2], ["أهلا", "bye"]);
}

#[test]
fn a_missing_message_warns_and_shows_its_id_and_fails_a_test() {
    let scene = "translations = 'locales'\nchildren = [{ kind = 'label', bind.text = \"t('gone') ~ ' ' ~ now | date('short')\" }]";
    let folder = folder(&[&MESSAGES[..], &[("s.scene.toml", scene)]].concat());
    let (status, report, messages) = run(&folder, "inspect s.scene.toml --now 2031-05-06T07:00Z");
    assert_eq!((status, &*messages), (0, "warning: there is no message `gone` for the language `en`\n"));
    assert_has(&report, "gone 5/6/31");
    let (status, output, messages) = run(&folder, "test . --update");
    assert!(status == 1 && (output + &messages).contains("there is no message `gone`"));
}

#[test]
fn a_reload_keeps_the_data_and_follows_every_file() {
    let scene = |data: &str| {
        format!(
            "include = 'a.toml'\ntranslations = 'locales'\nbind.opacity = 'n / 4'\ndata = {{ {data} }}
            children = [{{ kind = 'column', id = 'all', children = [{{ kind = 'check', id = 'c', for = 'x in list', key = 'x', bind.x = 'x' }},
                {{ kind = 'switch', id = 'on', bind.checked = 'is_on' }}] }}]"
        )
    };
    let part = |sign| {
        format!("components.check = {{ props.x = '', kind = 'checkbox', bind.text = \"t('hi') ~ '{sign}' ~ x\" }}")
    };
    let first = scene("n = 1, kept = 1, gone = 1, list = ['a', 'b']");
    let folder = folder(&[&MESSAGES[..], &[("s.toml", &*first), ("a.toml", &part('-'))]].concat());
    let (mut app, watched) = open(&folder);
    for name in ["a.toml", "locales", "locales/de.ftl"] {
        assert!(watched.borrow().contains(&folder.path().join(name)), "{name}");
    }
    app.step(r#"[{"data": {"kept": 2, "list": ["b", "c"]}}, {"click": "c.c"}, {"click": "on"}, {"set": "root", "language": "de"}]"#);
    app.step(r#"[{"add": "all", "node": {"kind": "label", "for": "x in list", "bind": {"text": "x"}}}, {"add": "all", "node": {"kind": "check", "id": "new", "x": 1}}]"#);
    app.step(r#"[{"set": "new", "x": 2}, {"add": "all", "node": {"kind": "label", "bind": {"text": "kept"}}}]"#);

    save(&folder, "s.toml", scene("n = 2, kept = 3, list = ['a'], fresh = 1"));
    save(&folder, "a.toml", "components.check = { kind = 'nothing' }");
    let before = data(&app);
    assert!(app.reload().is_err() && data(&app) == before);
    save(&folder, "a.toml", part('+'));
    save(&folder, "locales/de.ftl", "hi = Tag");
    for _ in 0..2 {
        app.reload().unwrap();
        assert_eq!(data(&app), json!({ "n": 2, "kept": 2, "list": ["b", "c"], "fresh": 1, "is_on": true }));
        assert_eq!(texts(&mut app, "all"), ["Tag+b", "Tag+c", "b", "c", "Tag+2", "2"]);
        assert_eq!(
            json!([get(&app, "c.c", "checked"), get(&app, "on", "checked"), get(&app, "root", "opacity")]),
            json!([true, true, 0.5])
        );
    }
    app.step(r#"{"data": {"list": ["a"]}}"#);
    app.click(id("on"));
    assert_eq!(
        (texts(&mut app, "all").len(), app.children(node(&app, "all")).len(), &data(&app)["is_on"]),
        (4, 5, &json!(false))
    );
}

#[test]
fn check_reports_every_error_each_missing_message_and_each_undefined_name() {
    let scene = r#"include = "a.toml"
translations = "locales"
data = { total = 0, none_yet = [] }
styles.bad.color = "rde"
children = [
    { kind = "lable" },
    { kind = "label", style = "bad", colour = "red", font-size = -1, bind.text = "totl + total" },
    { kind = "label", for = "x in none_yet", bind.text = "t('nope', n=x) ~ y ~ loop.index ~ now" },
    { kind = "button", on.clicked = [{ assign.total = "value" }, { set = "nobody" }] },
]"#;
    let part = "components.unused = { props.a = 1, kind = 'label', bind.text = 'a ~ b' }";
    let folder = folder(
        &[&MESSAGES[..2], &[("s.toml", scene), ("a.toml", part), ("good.toml", "data.a = 1\nbind.opacity = 'a'")]]
            .concat(),
    );
    let (status, output, messages) = run(&folder, "check s.toml");
    let expected = [
        "a.toml:1:69: no data or prop defines `b`",
        "s.toml:2:16: the language `de` lacks the message `bye`",
        "s.toml:4:20: in `color`: ",
        "s.toml:6:14: unknown kind `lable`",
        "s.toml:7:38: unknown key `colour`",
        "s.toml:7:66: in `font-size`: ",
        "s.toml:7:83: no data or prop defines `totl`; did you mean `total`?",
        "s.toml:8:61: the language `de` lacks the message `nope`",
        "s.toml:8:61: the language `en` lacks the message `nope`",
        "s.toml:8:76: no data or prop defines `y`",
        "s.toml:9:74: unknown id `nobody`",
    ];
    assert_eq!((status, &*output, messages.lines().count()), (1, "", expected.len()), "{messages}");
    messages
        .lines()
        .zip(expected)
        .for_each(|(line, start)| assert!(line.starts_with(start), "{start} is not in {messages}"));
    assert_eq!(run(&folder, "check good.toml"), (0, String::new(), String::new()));
    assert_eq!(run(&folder, "check none.toml").0, 1);
}

#[test]
fn check_evaluates_rows_and_worked_out_messages_and_follows_a_signal_s_steps() {
    let scene = r#"translations = "locales"
language = "es"
data = { n = 1, ids = ["nope"] }
children = [
    { kind = "button", bind.enabled = "n", on.clicked = [{ assign.ids = "ids + ['hi']" }, { focus = "f.1" }] },
    { kind = "button", bind.enabled = "n + 0", on.clicked = { data = 5 } },
    { kind = "list", children = [{ kind = "label", for = "x in ids", bind.visible = "n" }] },
    { kind = "button", id = "f", for = "x in ids", bind.text = "t(x)" },
]"#;
    let folder = folder(&[MESSAGES[0], ("s.toml", scene)]);
    let found = Loader::new().check(folder.path().join("s.toml"));
    let places = Vec::from_iter(found.iter().map(|error| error.location().map(|at| (at.line, at.column)).unwrap()));
    assert_eq!(places, [(1, 16), (5, 39), (6, 39), (6, 70), (7, 85), (8, 64)], "{found:#?}");
}

#[test]
fn a_reload_keeps_an_instance_s_own_state() {
    let scene = "components.tally = { props.n = 0, kind = 'button', bind.text = 'n', on.clicked = { assign.n = 'n + 1' } }
        children = [{ kind = 'row', children = [{ kind = 'tally', id = 'a' }, { kind = 'tally', id = 'b', for = 'x in range(2)' }] }]";
    let folder = folder(&[("s.toml", scene)]);
    let mut app = open(&folder).0;
    save(&folder, "s.toml", scene.replace("n = 0", "n = 7"));
    for shown in [["1", "7", "1"], ["2", "7", "2"]] {
        app.step(r#"[{"click": "a"}, {"click": "b.1"}]"#);
        app.reload().unwrap();
        assert_eq!(texts(&mut app, "root"), shown);
    }
}

#[test]
fn a_bound_language_picks_the_font_s_local_forms() {
    let mut app =
        super::column("font = 'DejaVu Sans'\nfont-size = 40\nbind.language = 'tag'", "{ kind = 'label', text = 'б' }");
    let [russian, serbian, ukrainian] = ["ru", "sr", "uk"].map(|tag| {
        app.set_data("tag", tag).unwrap();
        app.bitmap()
    });
    assert!(russian != serbian && russian == ukrainian);
}
