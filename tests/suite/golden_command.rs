//! `rimlight test`.

use std::fs;

use rimlight::{Bitmap, Color};
use tempfile::TempDir;

use crate::command::{folder, run};

const SCENE: &str = r#"design = { size = [60, 40] }
children = [{ kind = "label", id = "price", text = "1" }]"#;

/// Two scenes and a case of steps under `g`, with their goldens.
fn accepted() -> TempDir {
    let folder = folder(&[
        ("g/a.scene.toml", SCENE),
        ("g/a.sale.steps.jsonl", r#"{"set": "price", "text": "2"}"#),
        ("g/deep/b.v2.SCENE.JSON", r#"{"background": "transparent", "design": {"size": [3, 2]}}"#),
        ("g/._a.scene.toml", "\0"),
    ]);
    let (status, output, _) = run(&folder, "test g --update --jobs 1");
    let expected = "[1/3] updated a\n[2/3] updated a.sale\n[3/3] updated deep/b.v2\n0 passed, 0 failed, 3 updated\n";
    assert_eq!((status, output.as_str()), (0, expected));
    folder
}

fn write(folder: &TempDir, name: &str, text: &str) {
    fs::write(folder.path().join(name), text).unwrap();
}

#[test]
fn a_change_fails_and_leaves_pictures_outside_until_it_is_accepted() {
    let folder = accepted();
    let path = |name: &str| folder.path().join(name);
    let written = |name: &str| fs::metadata(path(name)).unwrap().modified().unwrap();
    assert_eq!(run(&folder, "test g").0, 0);
    let before = [written("g/a.golden.png"), written("g/a.sale.golden.png")];
    write(&folder, "g/a.scene.toml", &SCENE.replace(r#""1""#, r#""7""#));

    let (status, output, errors) = run(&folder, "test g --output out");
    assert!(status == 1 && output.ends_with("2 passed, 1 failed, 0 updated\n"), "{output}");
    assert!(errors.starts_with("g/a.golden.png: ") && errors.contains(" pixels differ, within "), "{errors}");
    assert!(path("out/g/a.golden.actual.png").exists() && path("out/g/a.golden.diff.png").exists());
    assert_eq!(fs::read_dir(path("g")).unwrap().count(), 6);
    assert_eq!(run(&folder, "test g --output out --tolerance-pixels 99").0, 0);

    assert!(run(&folder, "test g --update --output out").1.ends_with("2 passed, 0 failed, 1 updated\n"));
    assert!(written("g/a.golden.png") != before[0] && written("g/a.sale.golden.png") == before[1]);
    assert!(run(&folder, "test g").0 == 0 && !path("out/g/a.golden.actual.png").exists());
}

#[test]
fn pixels_are_compared_and_not_bytes() {
    let folder = accepted();
    let recompressed = Bitmap::from_rgba(3, 2, [[9, 8, 7, 0]; 6].as_flattened()).unwrap();
    fs::write(folder.path().join("g/deep/b.v2.golden.png"), [recompressed.to_png(), vec![0; 9]].concat()).unwrap();
    assert_eq!(run(&folder, "test g").0, 0);
}

#[test]
fn sizes_and_filters_choose_the_goldens_and_those_that_nothing_uses_are_listed() {
    let folder = accepted();
    write(&folder, "g/old.golden.png", "");
    let (status, output, _) = run(&folder, "test g --update --size 30x20 --size 90x20 --filter sale -j 1");
    let expected = "[1/2] updated a.sale.30x20\n[2/2] updated a.sale.90x20\nunused g/old.golden.png\n0 passed, 0 failed, 2 updated\n";
    assert_eq!((status, output.as_str()), (0, expected));
    assert_eq!(Bitmap::load_png(folder.path().join("g/a.sale.90x20.golden.png")).unwrap().pixel(0, 0), Color::BLACK);
    let (status, output, _) = run(&folder, "test g");
    assert_eq!((status, output.matches("unused").count()), (0, 1));
}

#[test]
fn whatever_cannot_be_compared_fails_with_its_cause_and_the_rest_still_runs() {
    let cases = [
        ("g/new.scene.toml", "", "g/new.golden.png: the golden is missing"),
        ("g/a.golden.png", "version 1 of a pointer", "g/a.golden.png: not a usable PNG"),
        ("g/bad.scene.toml", "\nbakground = 1", "g/bad.scene.toml:2:1: unknown key"),
        ("g/a.bad.steps.jsonl", r#"{"click": "x"}"#, "g/a.bad.steps.jsonl:1:11: "),
        ("g/c.lost.steps.jsonl", "", "g/c.lost.steps.jsonl: these belong to no scene"),
        ("g/a.scene.json", "{}", "the size is 800x600, not 60x40; drawn from g/a.scene.json"),
        ("g/han.scene.toml", r#"children = [{ kind = "label", text = "骨" }]"#, "no loaded font has U+9AA8"),
    ];
    for (name, text, expected) in cases {
        let folder = accepted();
        write(&folder, name, text);
        let (status, output, errors) = run(&folder, "test g --output out");
        assert!(status == 1 && errors.contains(expected) && output.contains("ok deep/b.v2"), "{name}: {errors}");
    }
    let folder = folder(&[]);
    for (arguments, expected) in
        [("test .", ".: there is no NAME.scene.toml"), ("test none", "none: cannot read the folder")]
    {
        let (status, _, errors) = run(&folder, arguments);
        assert!(status == 1 && errors.starts_with(expected), "{errors}");
    }
    assert_eq!(run(&accepted(), "test g --filter zzz").2, "g: no scene's name holds `zzz`\n");
}

#[test]
fn the_pictures_of_a_failure_never_go_among_the_goldens() {
    let folder = folder(&[("a.scene.toml", SCENE)]);
    let errors = run(&folder, "test . --output out").2;
    let actual = std::path::Path::new(errors.lines().find_map(|line| line.strip_prefix("  actual: ")).unwrap());
    assert!(actual.is_absolute() && !actual.starts_with(&folder) && fs::read_dir(&folder).unwrap().count() == 2);
    fs::remove_dir_all(actual.parent().unwrap()).unwrap();
}

#[test]
fn a_run_that_cannot_start_leaves_no_older_report() {
    let folder = accepted();
    for (filter, is_written) in [("a", true), ("zzz", false)] {
        run(&folder, &format!("test g --filter {filter} --junit j.xml --report r.html"));
        assert_eq!(["j.xml", "r.html"].map(|name| folder.path().join(name).exists()), [is_written; 2]);
    }
}

#[cfg(unix)]
#[test]
fn linked_folders_are_followed_and_an_editor_s_dangling_link_is_not() {
    let folder = accepted();
    let link = |to, name| std::os::unix::fs::symlink(to, folder.path().join(name)).unwrap();
    link("deep", "g/linked");
    link("nowhere", "g/.#a.scene.toml");
    let (status, output, _) = run(&folder, "test g");
    assert!(status == 0 && output.contains("ok linked/b.v2"), "{output}");
    link("../g", "g/loop");
    assert_eq!(run(&folder, "test g").2, "g/loop: cannot read the folder: it links to a folder that it lies in\n");
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_the_junit_report() {
    let folder = accepted();
    write(&folder, "g/<x a=\"&\u{1b}]]>.scene.toml", SCENE);
    let (status, output, errors) = run(&folder, "test g --output out --junit reports/junit.xml");
    assert!(status == 1 && !(output + &errors).contains('\u{1b}'));
    let xml = fs::read_to_string(folder.path().join("reports/junit.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("testcase")));
    assert_eq!((cases.len(), document.root_element().attribute("failures")), (4, Some("1")));
    assert_eq!(cases[0].attribute("name"), Some("<x a=\"&\\u{1b}]]>"));
    assert!(cases[0].first_element_child().unwrap().attribute("message").unwrap().ends_with("the golden is missing"));
}

#[test]
fn what_xml_and_html_forbid_is_spelt_out_in_the_reports() {
    let folder = accepted();
    let forbidden = ['\0', '\u{8}', '\u{b}', '\u{1b}', '\u{7f}', '\u{9b}', '\u{fffe}', '\u{ffff}'];
    for code in forbidden.map(u32::from) {
        write(&folder, &format!("g/{code}.scene.toml"), &format!(r#"background = "\u{code:04X}""#));
    }
    // Only Linux takes such a name for a file.
    let title = if cfg!(target_os = "linux") { "g\u{ffff}" } else { "h" };
    write(&folder, &format!("g/{title}.scene.toml"), SCENE);
    fs::rename(folder.path().join("g"), folder.path().join(title)).unwrap();
    assert_eq!(run(&folder, &format!("test {title} --output out --junit j.xml --report r.html")).0, 1);

    let [xml, html] = ["j.xml", "r.html"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(!xml.contains(forbidden) && !html.contains(forbidden));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failures = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("failure")));
    assert_eq!(failures.len(), forbidden.len() + 1);
    assert!(failures.iter().any(|failure| failure.text().unwrap().contains(r"`\u{fffe}`")), "{xml}");

    let data = html.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    assert_eq!(serde_json::from_str::<serde_json::Value>(data).unwrap()["title"], title);
}
