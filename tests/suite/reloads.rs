//! A scene that is loaded again keeps what steps and the user have done.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rimlight::testing::{Harness, id};
use rimlight::{Result, Ui};
use tempfile::TempDir;

use crate::common::{NOTHING, listen};

const FORM: &str = r#"
background = "wheat"
styles = { loud = { font-weight = 800 } }
children = [{ kind = "column", id = "form", gap = 4, children = [
    { kind = "label", id = "price", text = "1.00", color = "blue" },
    { kind = "label", id = "note", text = "Note" },
    { kind = "checkbox", id = "gift", text = "Gift" },
    { kind = "text-field", id = "name", size = [90, "auto"] },
    { kind = "list", id = "rows", size = [90, 50], row-height = 20, items = ["a"] },
] }]"#;

struct Live {
    app: Harness,
    folder: TempDir,
    watched: Rc<RefCell<Vec<PathBuf>>>,
}

impl Live {
    fn new(scene: &str) -> Self {
        let (folder, watched) = (tempfile::tempdir().unwrap(), Rc::new(RefCell::new(Vec::new())));
        let (path, own) = (folder.path().join("scene.toml"), watched.clone());
        std::fs::write(&path, scene).unwrap();
        let ui = Ui::load_reloadable(path, move |files| _ = own.replace(files.to_vec())).unwrap();
        Self { app: Harness::new(ui, 160, 220), folder, watched }
    }

    fn save(&mut self, scene: &str) -> Result<()> {
        std::fs::write(self.folder.path().join("scene.toml"), scene).unwrap();
        self.app.reload()
    }

    #[track_caller]
    fn assert_shows(&mut self, scene: &str, steps: &[&str]) {
        let mut fresh = Harness::new(Ui::from_toml(scene).unwrap(), 160, 220);
        steps.iter().for_each(|step| _ = fresh.step(step));
        assert!(self.app.bitmap() == fresh.bitmap(), "after {steps:?} on {scene}");
    }
}

#[test]
fn a_reload_equals_the_new_file_with_the_same_steps() {
    let scripts: [&[&str]; 9] = [
        &[],
        &[r#"{"set": "price", "text": "2"}"#, r#"{"set": "price", "text": "3", "style": "loud"}"#],
        &[r#"{"set": "price", "color": null}"#, r#"{"set": "root", "background": "pink"}"#],
        &[r#"{"set": "note", "spans": [{"text": "Rich"}]}"#, r#"{"set": "note", "text": "Plain"}"#],
        &[r#"{"remove": "note"}"#, r#"{"add": "root", "node": {"kind": "label", "id": "note", "text": "Moved"}}"#],
        &[
            r#"{"add": "form", "node": {"kind": "row", "id": "new", "children": [{"kind": "label", "text": "A"}]}}"#,
            r#"{"add": "new", "node": {"kind": "label", "id": "last"}}"#,
            r#"{"set": "last", "text": "B"}"#,
        ],
        &[r#"{"set": "form", "children": [{"kind": "label", "id": "gift", "text": "Only"}]}"#],
        &[r#"{"set": "rows", "items": ["a", "b", "c", "d"], "selected": 2, "scroll": 15}"#, r#"{"wait": 5}"#],
        &[r#"{"animate": "price", "to": {"opacity": 0.3}, "duration": 1}"#, r#"{"wait": 2}"#],
    ];
    for steps in scripts {
        let mut live = Live::new(FORM);
        steps.iter().for_each(|step| _ = live.app.step(step));
        for edited in [FORM.replace("blue", "red").replace("800", "200"), FORM.replace("background = \"wheat\"", "")] {
            live.save(&edited).unwrap();
            live.assert_shows(&edited, steps);
        }
    }
}

#[test]
fn what_the_user_did_stays_in_silence_and_the_rest_follows_the_file() {
    let mut live = Live::new(FORM);
    live.app.click(id("name"));
    live.app.type_text("Bern");
    live.app.key("ArrowLeft");
    let (heard, edited) = (listen(&mut live.app), FORM.replace(r#""Gift""#, r#""Gift", checked = true"#));
    live.save(&edited).unwrap();
    assert_eq!(heard(), NOTHING);
    live.app.type_text("i");
    live.app.click(id("gift"));
    assert_eq!(heard(), ["changed name Berin", "changed gift false"]);
}

#[test]
fn a_broken_save_changes_nothing_and_a_node_that_comes_back_has_its_value() {
    let (mut live, step) = (Live::new(FORM), r#"{"set": "price", "text": "4.20"}"#);
    live.app.step(step);
    let broken = [
        (String::new(), "scene.toml:1:1: the file is empty"),
        ("\n".to_owned(), "scene.toml:1:1: the file is empty"),
        (FORM[..90].to_owned(), "scene.toml:4:"),
        (FORM.replace("800", "100").replace("row-height", "row-hieght"), "did you mean `row-height`?"),
        (format!("fonts = [\"none.ttf\"]{FORM}"), "none.ttf"),
    ];
    for (scene, cause) in broken {
        let message = live.save(&scene).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        live.assert_shows(FORM, &[step]);
    }
    assert!(live.watched.borrow().contains(&live.folder.path().join("none.ttf")));

    let renamed = FORM.replace("price", "cost");
    live.save(&renamed).unwrap();
    live.assert_shows(&renamed, &[]);
    live.save(FORM).unwrap();
    live.assert_shows(FORM, &[step]);
    assert_eq!(*live.watched.borrow(), [live.folder.path().join("scene.toml")]);
}

#[test]
fn a_refused_line_costs_a_node_that_has_left_the_file_only_the_values_that_it_outdates() {
    let mut live = Live::new(FORM);
    live.app.step(r#"{"set": "price", "text": "4.20", "color": "red"}"#);
    live.save(&FORM.replace("price", "prise")).unwrap();
    for line in [r#"{"set": "note", "colour": "red"}"#, r#"{"set": "price", "color": "green"}"#] {
        live.app.apply(&line.parse().unwrap()).unwrap_err();
    }
    live.save(FORM).unwrap();
    live.assert_shows(FORM, &[r#"{"set": "price", "text": "4.20"}"#]);
}

#[test]
fn a_font_and_a_picture_are_read_again() {
    let mut live =
        Live::new(r#"children = [{ kind = "label", id = "word", text = "Word" }, { kind = "image", id = "logo" }]"#);
    let mut pictures = Vec::new();
    for (font, color) in [(dejavu::sans::regular(), "red"), (dejavu::serif::bold(), "blue")] {
        std::fs::write(live.folder.path().join("own.ttf"), font).unwrap();
        let mut logo = crate::common::scene(&format!("background = '{color}'"), 4, 4);
        logo.bitmap().save_png(live.folder.path().join("logo.png")).unwrap();
        if pictures.is_empty() {
            live.app.step(r#"[{"set": "word", "font": "own.ttf"}, {"set": "logo", "source": "logo.png"}]"#);
        }
        live.app.reload().unwrap();
        assert_eq!(live.app.bitmap().pixel(1, 1), color.parse().unwrap());
        let word = live.app.locate(id("word"));
        pictures.push(live.app.rect(word));
    }
    assert_ne!(pictures[0], pictures[1]);
    assert!(
        ["own.ttf", "logo@2x.png"].iter().all(|name| live.watched.borrow().contains(&live.folder.path().join(name)))
    );
}

#[test]
fn a_picture_in_a_span_that_a_step_set_outlasts_its_file() {
    let mut live = Live::new(r#"children = [{ kind = "label", id = "price" }]"#);
    let coin = live.folder.path().join("coin.png");
    crate::common::scene("background = 'gold'", 4, 4).bitmap().save_png(&coin).unwrap();
    live.app.step(r#"{"set": "price", "spans": ["5 ", {"source": "coin.png"}]}"#);
    let before = live.app.bitmap();
    std::fs::remove_file(coin).unwrap();
    live.app.reload().unwrap();
    assert!(live.app.bitmap() == before);
}

#[test]
fn only_a_reloadable_scene_reloads() {
    assert!(Ui::new().reload().unwrap_err().to_string().contains("load_reloadable"));
}

#[test]
fn an_animation_of_the_file_is_not_taken_for_input_and_one_of_a_step_is_kept_to_its_end() {
    let slider = |keys| format!(r#"children = [{{ kind = "slider", id = "s", max = 100, {keys} }}]"#);
    let mut live = Live::new(&slider("animation = { to = { value = 80 }, duration = 1 }"));
    live.app.step(r#"{"wait": 2}"#);
    live.save(&slider("value = 5")).unwrap();
    live.assert_shows(&slider("value = 5"), &[]);

    live.app.step(r#"[{"focus": "s"}, {"key": "PageUp"}, {"focus": null}]"#);
    live.app.step(r#"[{"animate": "s", "by": {"value": 10}, "duration": 1}, {"wait": 0.5}]"#);
    live.save(&slider("value = 6")).unwrap();
    live.assert_shows(&slider("value = 25"), &[]);
}

#[test]
fn a_password_is_kept_only_for_a_field() {
    let field = r#"children = [{ kind = "text-field", id = "pin", password = true }]"#;
    let mut live = Live::new(field);
    live.app.step(r#"[{"focus": "pin"}, {"type": "1234"}, {"focus": null}]"#);
    live.save(field).unwrap();
    live.assert_shows(field, &[r#"{"set": "pin", "text": "1234"}"#]);
    let label = r#"children = [{ kind = "label", id = "pin", text = "PIN" }]"#;
    live.save(label).unwrap();
    live.assert_shows(label, &[]);
}

#[test]
fn a_picture_that_the_program_has_named_outlasts_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("badge.toml");
    std::fs::write(&path, r#"children = [{ kind = "image", id = "badge" }]"#).unwrap();
    let mut ui = Ui::load_reloadable(&path, |_| ()).unwrap();
    let dot = rimlight::Bitmap::from_rgba(1, 1, &[200, 0, 0, 255]).unwrap();
    ui.define_picture("dot", rimlight::ImageSource::from(dot));
    ui.apply(&r#"{"set": "badge", "source": "dot"}"#.parse().unwrap()).unwrap();
    ui.reload().unwrap();
    assert_eq!(ui.snapshot().unwrap().pixel(0, 0), rimlight::Color::rgb(200, 0, 0));
}
