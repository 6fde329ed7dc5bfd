//! Tests of what a scene does: `expect`, `include`, tags, and the flags of `rimlight test` that go with them.

use base64::prelude::{BASE64_STANDARD, Engine};
use rimlight::testing::{Suite, id};
use rimlight::{Bitmap, Color, Step, Ui};
use serde_json::Value;

use crate::command::{folder, run};
use crate::common::{listen, scene};

const TILL: &str = r#"
design = { size = [200, 120] }
data = { total = 0 }
[[children]]
kind = "column"
children = [
    { kind = "label", id = "total", bind.text = "total | string" },
    { kind = "button", id = "pay", text = "Pay", on.clicked = [{ assign.total = "total + 1" }, { emit = "paid", value = "{'b': total, 'a': 0}" }] },
    { kind = "text-field", id = "pin", password = true, text = "4711" },
]"#;

fn outcome(ui: &mut Ui, line: &str) -> String {
    line.parse().and_then(|step| ui.apply(&step)).err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn expect_passes_on_what_get_gives_and_otherwise_tells_both_values() {
    let mut app = scene(TILL, 200, 120);
    let cases = [
        (r#"{"expect": "total", "text": "0", "visible": true, "color": null}"#, ""),
        (r#"{"expect": "pay"}"#, ""),
        (
            r#"{"expect": "total", "text": "4.20"}"#,
            r#"<step>:1:29: expected `text` of `total` to be "4.20", but it is "0""#,
        ),
        (r#"{"expect": "total", "text": 0}"#, r#"<step>:1:29: expected `text` of `total` to be 0, but it is "0""#),
        (
            r#"{"expect": "pin", "text": "1234"}"#,
            r#"<step>:1:27: expected `text` of `pin` to be "1234", but it is null"#,
        ),
        (r#"{"expect": "totl"}"#, "<step>:1:12: unknown id `totl`; did you mean `total`?"),
        (r#"[{"click": "pay"}, {"expect": "root", "data": {"total": 1}}, {"click": "pay"}]"#, ""),
        (
            r#"[{"add": "root", "node": {"kind": "box", "id": "b"}}, {"expect": "b"}, {"expect": "total", "text": "2"}]"#,
            "",
        ),
    ];
    for (line, expected) in cases {
        assert_eq!(outcome(&mut app, line), expected, "{line}");
    }
    assert!(outcome(&mut app, r#"{"expect": "total", "txet": "2"}"#).starts_with("<step>:1:21: unknown key `txet`"));
    assert!(
        outcome(&mut app, r#"[{"click": "pay"}, {"expect": {"id": "pay"}}]"#).contains("the key `event` is missing")
    );
    assert_eq!(outcome(&mut app, r#"{"expect": "total", "text": "2"}"#), "");
}

#[test]
fn each_event_can_be_expected_once_and_in_its_order() {
    let mut app = scene(TILL, 200, 120);
    let (clicked, paid) = (
        r#"{"expect": {"event": "clicked", "id": "pay"}}"#,
        r#"{"expect": {"event": "emitted", "value": {"a": 0, "b": 2}}}"#,
    );
    assert!(
        outcome(&mut app, clicked)
            .ends_with(r#"expected the event {"event": "clicked", "id": "pay"}, but none has fired"#)
    );
    assert!(outcome(&mut app, r#"{"expect": {"event": "got"}}"#).ends_with("is an answer, and cannot be expected"));
    app.click(id("pay"));
    app.step(r#"{"get": "pay"}"#);
    assert!(
        outcome(&mut app, paid)
            .contains(r#"only these have fired: {"event": "clicked", "id": "pay"}, {"event": "emitted""#)
    );
    app.click(id("pay"));
    assert_eq!([clicked, paid].map(|line| outcome(&mut app, line)), ["", ""]);
    assert!(outcome(&mut app, clicked).ends_with("none has fired"));

    (0..3000).for_each(|_| assert_eq!(outcome(&mut app, r#"{"emit": "noise", "value": "'x' * 500"}"#), ""));
    assert!(outcome(&mut app, clicked).contains(" have been forgotten, and then "));
}

#[test]
fn a_signal_cannot_expect_or_include() {
    for step in ["expect = 'root'", "include = 'a.jsonl'"] {
        let error =
            Ui::from_toml(&format!("children = [{{ kind = 'button', on.clicked = {{ {step} }} }}]")).unwrap_err();
        assert!(error.to_string().ends_with("is for a script, and cannot be among a signal's steps"), "{error}");
    }
}

#[test]
fn the_command_fails_a_dead_button_by_expect_and_by_strict() {
    for key in ["inert = true", "enabled = false", "visible = false"] {
        let dead = TILL.replace(r#"text = "Pay""#, &format!(r#"text = "Pay", {key}"#));
        let click = "// Buy.\n{\"click\": \"pay\"}\n";
        let folder = folder(&[("g/a.scene.toml", &dead), ("g/a.pay.steps.jsonl", click)]);
        assert_eq!([run(&folder, "test g --update").0, run(&folder, "test g").0], [0, 0]);
        let (status, output, errors) = run(&folder, "test g --strict --update");
        assert!(status == 1 && output.ends_with("1 passed, 1 failed, 0 updated\n"), "{key}: {output}");
        assert!(errors.contains("g/a.pay.steps.jsonl:2:1: warning: `pay` is "), "{key}: {errors}");

        let expecting = format!("{click}{}", r#"{"expect": {"event": "clicked", "id": "pay"}}"#);
        std::fs::write(folder.path().join("g/a.pay.steps.jsonl"), expecting).unwrap();
        let (status, _, errors) = run(&folder, "test g");
        assert!(status == 1 && errors.contains("g/a.pay.steps.jsonl:3:12: expected the event"), "{key}: {errors}");
    }
}

#[test]
fn strict_fails_a_press_at_the_place_of_a_dead_control_and_a_focus_that_is_not_taken() {
    let scene = r#"children = [{ kind = "scroll-view", size = [200, 200], children = [
        { kind = "button", id = "inert", position = [0, 0], size = [20, 20], inert = true },
        { kind = "button", id = "off", position = [20, 0], size = [20, 20], enabled = false },
        { kind = "button", position = [40, 0], size = [20, 20] },
        { kind = "button", position = [40, 0], size = [20, 20], inert = true },
    ] }]"#;
    let folder = folder(&[
        ("g/a.scene.toml", scene),
        ("g/a.inert.steps.jsonl", r#"{"press": [10, 10], "touch": 0}"#),
        ("g/a.off.steps.jsonl", r#"{"click": [30, 10]}"#),
        ("g/a.focus.steps.jsonl", r#"{"focus": "off"}"#),
        ("g/a.sound.steps.jsonl", r#"[{"click": [50, 10]}, {"click": [90, 90]}, {"move": [10, 10]}]"#),
    ]);
    let suite = Suite::new(folder.path().join("g")).with_sizes([[100, 100]]).with_update(true);
    let results = suite.with_strict(true).run(|_, _| {}).unwrap();
    let warnings = results
        .failures()
        .map(|(_, failure)| failure.message.split(',').next().unwrap().split("warning: ").last().unwrap());
    assert_eq!(
        Vec::from_iter(warnings),
        ["`off` cannot take the focus", "`inert` is inert or disabled", "`off` is inert or disabled"]
    );
}

#[test]
fn strict_fails_each_case_that_warns_and_no_other() {
    let odd = r#"children = [{ kind = "label", text = "a", font = "Nowhere" }]"#;
    let folder = folder(&[("g/a.scene.toml", odd), ("g/b.scene.toml", odd), ("g/c.scene.toml", TILL)]);
    let suite = Suite::new(folder.path().join("g")).with_update(true).with_jobs(1.try_into().unwrap());
    let results = suite.with_strict(true).run(|_, _| {}).unwrap();
    assert_eq!(Vec::from_iter(results.failures().map(|(name, _)| name)), ["a", "b"]);
    assert!(results.failures().all(|(_, failure)| failure.message.contains("warning: found no font `Nowhere`")));
}

#[test]
fn the_command_does_not_pass_over_an_expect_after_the_scene_has_quit() {
    let steps = "{\"quit\": true}\n{\"wait\": 1}\n{\"expect\": \"root\"}";
    let folder = folder(&[("g/a.scene.toml", TILL), ("g/a.b.steps.jsonl", steps)]);
    for arguments in ["test g --update", "render g/a.scene.toml --steps g/a.b.steps.jsonl -o a.png"] {
        let (status, _, errors) = run(&folder, arguments);
        assert!(status == 1 && errors.contains("steps.jsonl:3:1: the scene has quit before this `expect`"), "{errors}");
    }
}

#[test]
fn included_steps_take_the_place_of_their_line_and_keep_their_own() {
    let folder = folder(&[
        ("a.jsonl", "{\"wait\": 1}\n{\"include\": \"parts/b.jsonl\"}\n{\"include\": \"parts/c.jsonl\"}\n"),
        ("parts/b.jsonl", "\u{feff}// Twice.\r\n{\"include\": \"c.jsonl\"}\r\n{\"wait\": 2}"),
        ("parts/c.jsonl", "\n\n\n{\"wait\": 3}\n"),
    ]);
    let place = |step: &Step| step.location().to_string().rsplit(['/', '\\']).next().unwrap().to_owned();
    let steps = Step::load(folder.path().join("a.jsonl")).unwrap();
    assert_eq!(Vec::from_iter(steps.iter().map(place)), ["a.jsonl:1:1", "c.jsonl:4:1", "b.jsonl:3:1", "c.jsonl:4:1"]);
}

#[test]
fn an_include_that_cannot_be_followed_is_refused_at_its_line() {
    let doubling = Vec::from_iter(
        (0..12).map(|n| (format!("{n}.jsonl"), format!("{{\"include\": \"{}.jsonl\"}}\n", n + 1).repeat(9))),
    );
    let mut files = Vec::from_iter(doubling.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let large = "// x\n".repeat(100_000);
    files.extend([("12.jsonl", large.as_str()), ("loop.jsonl", r#"{"include": "./a.jsonl"}"#), ("bad.jsonl", "\n{")]);
    let folder = folder(&files);
    let cases = [
        (r#"{"include": "none.jsonl"}"#, "a.jsonl:1:13: ", "none.jsonl: cannot read the steps"),
        (r#"{"include": "loop.jsonl"}"#, "loop.jsonl:1:13: ", "`./a.jsonl` comes to include itself"),
        (r#"{"include": "bad.jsonl"}"#, "bad.jsonl:2:", "each step stands on one line"),
        (r#"{"include": 3}"#, "a.jsonl:1:13: ", "expected a string"),
        (r#"{"include": "bad.jsonl", "tag": 1}"#, "a.jsonl:1:13: ", "takes no `tag`"),
        (r#"{"include": "0.jsonl"}"#, ".jsonl:", "past their limit of 32 MiB"),
    ];
    for (line, place, cause) in cases {
        std::fs::write(folder.path().join("a.jsonl"), line).unwrap();
        let error = Step::load(folder.path().join("a.jsonl")).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{line}: {error}");
    }
    let refusal = outcome(&mut Ui::new(), r#"[{"include": "a.jsonl"}]"#);
    assert_eq!(refusal, "<step>:1:2: `include` works only on a line of its own, in a file of steps");
}

#[test]
fn the_command_answers_a_tag_after_its_frame_and_a_screenshot_with_the_screen() {
    let steps = r#"[{"set": "title", "color": "red", "tag": {"n": [1]}}, {"screenshot": true}]
        {"get": "title", "keys": [], "tag": null}"#;
    let folder = folder(&[("s.jsonl", steps)]);
    let output = run(&folder, "render a.toml --steps s.jsonl -o a.png").1;
    let (shot, rest) = output.split_once('\n').unwrap();
    let expected = [
        r#"{"event":"got","id":"title","keys":{}}"#,
        r#"{"event":"done","tag":{"n":[1]}}"#,
        r#"{"event":"done","tag":null}"#,
    ];
    assert_eq!(Vec::from_iter(rest.lines()), [expected[1], expected[0], expected[2]]);
    assert!(
        outcome(&mut Ui::new(), r#"[{"screenshot": true}, {"screenshot": true}]"#).ends_with("only one screenshot")
    );
    let png = BASE64_STANDARD.decode(shot.parse::<Value>().unwrap()["png"].as_str().unwrap()).unwrap();
    assert_eq!(Bitmap::from_png(&png).unwrap(), Bitmap::load_png(folder.path().join("a.png")).unwrap());
}

#[test]
fn raw_input_holds_a_key_down_and_cancels_a_press() {
    let mut app = scene(TILL, 200, 120);
    let heard = listen(&mut app);
    app.step(r#"[{"press": "pay", "touch": 1}, {"input": {"cancel": 1}}, {"release": "pay", "touch": 1}]"#);
    app.step(r#"[{"focus": "pay"}, {"input": {"key-down": " "}}, {"input": {"key-repeat": " "}}]"#);
    assert!(!heard().contains(&"clicked pay".to_owned()));
    app.step(r#"{"input": {"key-up": " "}}"#);
    assert!(heard().contains(&"clicked pay".to_owned()));
    assert!(outcome(&mut app, r#"{"input": "leave", "name": "a"}"#).contains("unknown key `name`"));
    assert!(outcome(&mut app, r#"{"input": {"notches": [0, 1]}}"#).contains("the key `at` is missing"));
}

#[test]
fn the_command_deals_every_golden_to_just_one_shard() {
    let files = ["a", "b", "c", "d", "e"].map(|name| format!("g/{name}.scene.json"));
    let folder = folder(&files.each_ref().map(|name| (name.as_str(), r#"{"design": {"size": [2, 2]}}"#)));
    let share = |shard: &str| {
        let (status, output, _) = run(&folder, &format!("test g --update -j 1 --shard {shard}"));
        (
            status,
            String::from_iter(output.lines().filter(|line| line.starts_with('[')).flat_map(|line| line.chars().last())),
        )
    };
    let expected = [(0, "ad"), (0, "be"), (0, "c"), (0, ""), (2, ""), (2, "")];
    assert_eq!(
        ["1/3", "2/3", "3/3", "6/6", "0/3", "4/3"].map(share),
        expected.map(|(status, names)| (status, names.to_owned()))
    );
    assert!(Suite::new(folder.path().join("g")).with_shard(0, 0).run(|_, _| {}).is_err());
}

#[test]
fn the_command_tests_a_format_against_goldens_of_its_own() {
    let folder = folder(&[
        ("g/a.scene.toml", "background = 'red'"),
        ("g/a.b.steps.jsonl", r#"{"set": "root", "background": "blue"}"#),
    ]);
    let output = run(&folder, "test g --update --format gray8 --size 4x4 -j 1").1;
    assert_eq!(output, "[1/2] updated a.4x4.gray8\n[2/2] updated a.b.4x4.gray8\n0 passed, 0 failed, 2 updated\n");
    let gray = Bitmap::load_png(folder.path().join("g/a.4x4.gray8.golden.png")).unwrap();
    assert_eq!(
        gray,
        Bitmap::from_rgba(4, 4, &Color::RED.to_rgba().repeat(16)).unwrap().preview(rimlight::PixelFormat::Gray8)
    );
    assert!(!run(&folder, "test g --update").1.contains("unused"));
}

#[test]
fn a_failure_names_the_nodes_under_its_difference() {
    let scene = |first: &str, second: &str| {
        format!(
            r#"design = {{ size = [60, 40] }}
            children = [
                {{ kind = "box", id = "over", z = 1, position = [0, 0], size = [4, 10], background = "{first}" }},
                {{ kind = "box", id = "card", size = [30, 30], background = "gray", children = [
                    {{ kind = "box", position = [0, 0], size = [10, 10], background = "{second}" }},
                ] }},
                {{ kind = "label", id = "same", position = [40, 0], text = "a" }},
            ]"#
        )
    };
    let folder = folder(&[("g/a.scene.toml", &scene("red", "red"))]);
    let suite = || Suite::new(folder.path().join("g")).with_output(folder.path().join("out"));
    suite().with_update(true).assert();
    std::fs::write(folder.path().join("g/a.scene.toml"), scene("blue", "green")).unwrap();
    let results = suite().with_update(false).run(|_, _| {}).unwrap();
    let (_, failure) = results.failures().next().unwrap();
    let nodes = Vec::from_iter(failure.nodes.iter().map(|node| (node.name.as_str(), node.pixels)));
    assert_eq!(nodes, [("box in box #card", 60), ("box #over", 40)]);
    assert!(failure.to_string().contains("\n  under it: box in box #card; box #over\n"), "{failure}");
}
