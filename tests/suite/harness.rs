//! Finding nodes, acting on them, and what the harness catches.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rimlight::testing::{Harness, Tolerance, id, role, text};
use rimlight::{Bitmap, Color, Context, Event, Interaction, Node, Painter, Point, Rect, Role, Text, Ui, Widget};

use crate::common::{listen, millis, node, rect, scene};

fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).expect_err("it should fail").downcast().unwrap()
}

fn shop() -> Harness {
    let toml = r#"children = [{ kind = "scroll-view", size = [240, 200], children = [
        { kind = "label", text = "Buy" },
        { kind = "button", id = "buy", children = [{ kind = "label", text = "Buy" }] },
        { kind = "button", text = "Hidden", visible = false },
        { kind = "radio-group", id = "cup", options = ["Small", "Large"] },
        { kind = "slider", id = "heat" },
        { kind = "text-field", id = "name", placeholder = "Name" },
        { kind = "dropdown", id = "milk", options = ["Oat", "Soy"], selected = 0 },
        { kind = "list", id = "rows", items = ["One", "Two"] },
        { kind = "dialog", id = "ask", visible = false, children = [{ kind = "button", id = "yes", text = "Buy" }] },
    ] }]"#;
    scene(toml, 300, 300)
}

#[test]
fn a_widget_is_found_by_its_text_or_its_role_and_scrolled_to() {
    let mut app = shop();
    let heard = listen(&mut app);
    app.click(text("Buy").and(role(Role::Button)));
    app.tap(text("Large"));
    app.drag(role(Role::Slider), [290, 0]);
    app.click(text("Name"));
    app.type_text("A");
    app.click(text("Oat"));
    app.click(text("Soy"));
    app.click(text("Two"));
    app.step(r#"{"set": "ask", "visible": true}"#);
    app.click(text("Buy").within(role(Role::Dialog)));
    let mut heard = heard();
    heard.retain(|event| !event.starts_with("changed heat 0"));
    let expected = "clicked buy, changed cup 1, changed heat 1, changed name A, changed milk 1, changed rows 1, clicked rows 1, clicked yes";
    assert_eq!(heard.join(", "), expected);
    assert_eq!(app.locate_all(text("Buy")), [node(&app, "yes")]);
    app.step(r#"{"set": "ask", "visible": false}"#);
    assert_eq!((app.locate_all(text("Buy")).len(), app.locate(text("Buy").nth(1))), (2, node(&app, "buy")));
    assert_eq!(app.locate(text("A")), node(&app, "name"));
}

#[test]
fn a_failed_look_up_lists_what_is_there() {
    let mut app = shop();
    let message = failure(|| _ = app.click(text("Hidden")));
    assert!(message.starts_with("nothing is text(\"Hidden\"); these are shown:\n  box #root"), "{message}");
    assert!(
        message.contains("\n  radio-group #cup `Small` `Large` (Role::RadioGroup)") && !message.contains("`Hidden`")
    );
    let message = failure(|| _ = app.click(text("Buy")));
    assert!(
        message.starts_with("2 nodes are text(\"Buy\"); choose") && message.contains("button #buy `Buy`"),
        "{message}"
    );
    assert_eq!(failure(|| _ = app.click(id("yes"))), "button #yes `Buy` is not on screen");
    app.step(r#"{"set": "ask", "visible": true}"#);
    assert_eq!(failure(|| _ = app.click(id("buy"))), "button #buy `Buy` is covered by dialog #ask `Buy`");
}

#[test]
fn running_until_idle_plays_animations_out_and_names_what_never_ends() {
    let toml = r#"children = [{ kind = "label", id = "a", text = "a", animation = { by = { offset = [9, 0] }, duration = 1 } }]"#;
    let mut app = scene(toml, 40, 40);
    app.after(millis(30_000), |_| panic!("a timer was waited for"));
    assert!((1000..1020).contains(&app.run_until_idle().as_millis()));
    assert_eq!(rect(&mut app, "a").x, 9.0);
    let mut app = scene(r#"children = [{ kind = "spinner", id = "busy" }]"#, 40, 40);
    assert!(failure(|| _ = app.run_until_idle()).starts_with("spinner #busy still moves after a minute"));
}

#[test]
fn a_widget_that_paints_what_it_does_not_hold_is_caught() {
    struct Leaky(Rc<Cell<Color>>);

    impl Widget for Leaky {
        fn paint(&self, painter: &mut Painter<'_>) {
            painter.fill_box(painter.rect(), 0.0, self.0.get());
        }
    }

    let (mut ui, color) = (Ui::new(), Rc::new(Cell::new(Color::RED)));
    ui.add(ui.root(), Node::new(Leaky(color.clone())).with_size(4.0, 3.0).with_id("lamp"));
    ui.set_scale_factor(2.0);
    let mut app = Harness::new(ui, 20, 20);
    color.set(Color::BLUE);
    let message = failure(|| drop(app.frame()));
    assert!(message.contains("48 pixels differ, within 8x6 at (0, 0)") && message.contains("Leaky #lamp"), "{message}");
}

#[test]
fn one_level_in_one_pixel_fails_unless_it_is_tolerated() {
    if std::env::var_os("RIMLIGHT_UPDATE").is_some() {
        // It would accept the difference, so it runs in a process of its own without that.
        let name = "harness::one_level_in_one_pixel_fails_unless_it_is_tolerated";
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        return assert!(again.args(["--exact", name]).env_remove("RIMLIGHT_UPDATE").output().unwrap().status.success());
    }
    let (folder, mut app) = (tempfile::tempdir().unwrap(), scene("", 2, 2));
    let golden = folder.path().join("a.png");
    assert!(failure(|| app.assert_golden(&golden)).contains("a.png: the golden is missing"));
    let stored = Bitmap::from_rgba(2, 2, [[255; 4], [255; 4], [255; 4], [254, 255, 255, 255]].as_flattened()).unwrap();
    stored.save_png(&golden).unwrap();
    let message = failure(|| app.assert_golden(&golden));
    assert!(message.contains("1 pixel differs, within 1x1 at (1, 1), by up to 1 of 255"), "{message}");
    let picture = |what| Bitmap::load_png(message.lines().find_map(|line| line.strip_prefix(what)).unwrap()).unwrap();
    assert!(picture("  actual: ") == app.bitmap() && picture("  difference: ").pixel(1, 1) == Color::RED);
    assert!(Bitmap::load_png(&golden).unwrap() == stored && std::fs::read_dir(&folder).unwrap().count() == 1);
    for tolerance in [Tolerance::new(1, 0), Tolerance::new(0, 1)] {
        app.set_tolerance(tolerance);
        app.assert_golden(&golden);
    }
}

#[test]
fn a_character_that_no_loaded_font_has_fails_by_name() {
    let mut app = scene(r#"children = [{ kind = "label", id = "a", text = "a骨" }]"#, 40, 20);
    let message = failure(|| app.assert_golden("never.png"));
    assert!(message.contains("no loaded font has U+9AA8 `骨` in label #a"), "{message}");
}

#[test]
fn an_action_first_runs_what_other_threads_have_sent() {
    let mut app = crate::common::scene("", 200, 60);
    let (remote, heard) = (app.remote(), crate::common::listen(&mut app));
    remote.send(|ui| _ = ui.add(ui.root(), rimlight::Button::new("Late").with_id("late"))).unwrap();
    app.click(text("Late"));
    remote.send(|ui| _ = ui.remove(crate::common::node(ui, "late"))).unwrap();
    app.key("Enter");
    assert_eq!(heard(), ["clicked late"]);
}

#[test]
fn locators_choose_by_content_and_prefer_an_open_dialog() {
    let mut app = crate::common::scene(
        r#"children = [
            { kind = "list", id = "l", size = [300, 100], items = ["Bern", "Chur"],
              template = [{ kind = "label", id = "name" }, { kind = "button", id = "drop", text = "Delete" }] },
            { kind = "dialog", id = "ask", visible = false, children = [{ kind = "button", id = "yes", text = "Delete" }] }]"#,
        300,
        200,
    );
    let [row, inner, yes] = ["l.1", "l.1.drop", "yes"].map(|id| crate::common::node(&app, id));
    let chur = role(Role::ListItem).has(text("Chur"));
    assert_eq!((app.locate(chur.clone()), app.locate_all(text("Delete")).len()), (row, 2));
    assert_eq!(app.locate(role(Role::ListItem).has(inner)), row);
    app.step(r#"{"set": "ask", "visible": true}"#);
    assert_eq!([app.locate(text("Delete")), app.locate(role(Role::Button).nth(0))], [yes; 2]);
    assert_eq!([app.locate(text("Delete").within(chur)), app.locate(text("Chur"))], [inner, row]);
}

/// Paints some words, and keeps where it was last clicked.
struct Axis(Rc<Cell<Option<Point>>>);

impl Widget for Axis {
    fn paint(&self, painter: &mut Painter<'_>) {
        let write = |painter: &mut Painter<'_>, text, y| painter.text(&Text::new(text), Rect::new(0.0, y, 200.0, 20.0));
        painter.clipped(Rect::new(0.0, 0.0, 200.0, 20.0), 0.0, |painter| {
            write(painter, "Cut", 40.0);
            write(painter, "Far", 40.0);
            write(painter, "Buy", 0.0);
        });
        painter.translated(Point::new(100.0, 90.0), |painter| {
            painter.rotated(-90.0, Point::ZERO, |painter| write(painter, "Flow", 0.0));
        });
        write(painter, "Far", 500.0);
        write(painter, "Far", 550.0);
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, _: &mut Context<'_>) -> bool {
        let Event::Click(click) = event else { return false };
        self.0.set(Some(click.position));
        true
    }
}

#[test]
fn painted_text_is_found_where_nothing_else_is_and_a_click_lands_on_it() {
    let toml = r#"children = [{ kind = "scroll-view", id = "view", size = [240, 200], children = [
        { kind = "button", id = "buy", text = "Buy" }] }]"#;
    let (mut app, clicked) = (scene(toml, 240, 200), Rc::new(Cell::new(None)));
    let [view, buy] = ["view", "buy"].map(|id| node(&app, id));
    let axis = app.add(view, Node::new(Axis(clicked.clone())).with_id("axis").with_size(200.0, 600.0)).into();
    assert_eq!([app.locate(text("Buy")), app.locate(text("Buy").within(view))], [buy; 2]);
    assert_eq!([app.locate(text("Flow")), app.locate(text("Buy").within(id("axis")))], [axis; 2]);
    assert_eq!([app.locate_all(text("Cut")), app.locate_all(text("Buy").nth(1))], [[], []]);
    for (words, place) in [("Flow", Rect::new(100.0, 55.0, 20.0, 35.0)), ("Far", Rect::new(0.0, 500.0, 25.0, 20.0))] {
        app.click(text(words));
        assert!(place.contains(clicked.take().unwrap()), "{words}");
    }
}
