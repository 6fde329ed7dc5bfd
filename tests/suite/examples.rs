//! The examples, at two screen shapes and in both themes.

use std::time::Duration;

use rimlight::testing::{Harness, Suite, id, text};
use rimlight::{Label, Loader, PixelFormat, TextField, Theme, Ui};
use serde_json::{Value, json};

#[path = "../../examples/control_panel/main.rs"]
mod control_panel;
#[path = "../../examples/converter.rs"]
mod converter;
#[path = "../../examples/gallery.rs"]
pub mod gallery;
#[path = "../../examples/gauge/main.rs"]
pub mod gauge;
#[cfg(feature = "window")]
#[path = "../../examples/log_viewer/main.rs"]
mod log_viewer;
#[path = "../../examples/ticket_machine.rs"]
mod ticket_machine;

#[test]
fn the_gallery_draws_its_goldens() {
    let mut app = Harness::new(gallery::build().unwrap(), 1040, 780);
    app.assert_golden("golden/harness/example-gallery-light.png");
    app.set_screen_size(680, 760);
    app.click(id("dark"));
    app.click(id("mirror"));
    app.click(id("level"));
    app.step(r#"[{"wheel": [340, 30], "by": [0, 900]}, {"click": "Menu"}]"#);
    app.wait(Duration::from_millis(450));
    app.assert_golden("golden/harness/example-gallery-dark.png");
    assert!(app.key("Primary+q") && app.has_quit());
}

#[test]
fn the_gauge_shows_what_a_thread_sends_and_then_rests() {
    let (ui, feed) = gauge::build().unwrap();
    let mut app = Harness::new(ui, 340, 320);
    for (bar, width, name) in [(6.4, 340, "light"), (8.9, 560, "dark")] {
        std::thread::scope(|scope| scope.spawn(|| feed.send(bar)).join().unwrap().unwrap());
        app.set_screen_size(width, 320);
        app.frame();
        app.wait(Duration::from_secs(1));
        assert_eq!(app.deadline(), None);
        app.assert_golden(format!("golden/harness/example-gauge-{name}.png"));
        app.click([170, 160]);
    }
    assert!(include_str!("../../examples/gauge/main.rs").lines().count() < 100);
}

#[test]
fn the_menu_board_draws_its_goldens() {
    let mut app = Harness::new(Ui::load("examples/scenes/menu-board.toml").unwrap(), 960, 540);
    app.assert_golden("golden/harness/example-menu-board-dark.png");
    app.set_theme(Theme::light());
    app.set_screen_size(800, 600);
    app.wait(Duration::from_secs(20));
    app.assert_golden("golden/harness/example-menu-board-light.png");
}

#[test]
fn the_room_sign_draws_its_goldens() {
    Suite::new("examples/room-sign").with_format(PixelFormat::Inks2Planes).assert();
}

#[test]
fn the_converter_follows_either_side_checks_what_is_typed_and_shares_its_settings() {
    let mut app = Harness::new(converter::build().unwrap(), 440, 300);
    let ([from, to], fault) =
        (["from", "to"].map(|id| app.find::<TextField>(id).unwrap()), app.find::<Label>("fault").unwrap());
    app.type_text("42.195");
    assert_eq!(app[to].text(), "26.22");
    app.type_text("x");
    assert!(app[from].invalid() && app[to].text().is_empty() && app[fault].text().starts_with("Type a number"));
    app.click(id("to-unit"));
    app.assert_golden("golden/harness/example-converter-light.png");
    app.type_text("f\n");
    app.click(to);
    app.type_text("5280");
    app.set_screen_size(620, 280);
    ["Primary+,", "End", "Tab", "Space"].into_iter().for_each(|key| assert!(app.key(key)));
    app.wait(Duration::from_secs(1));
    assert_eq!(app[from].text(), "1.609344");
    app.assert_golden("golden/harness/example-converter-dark.png");
    assert!(include_str!("../../examples/converter.rs").lines().count() < 150);
}

#[test]
fn the_ticket_machine_sells_in_arabic_and_forgets_a_customer_who_leaves() {
    let (sender, sold) = std::sync::mpsc::channel();
    let mut app = Harness::new(ticket_machine::build(move |ticket| sender.send(ticket).unwrap()).unwrap(), 800, 480);
    let (start, turn) = (app.bitmap(), Duration::from_millis(400));
    app.assert_golden("golden/harness/example-tickets-start.png");
    app.click(id("start"));
    app.wait(turn);
    app.assert_golden("golden/harness/example-tickets-stations.png");
    app.type_text("Mün\n");
    app.wait(turn);
    app.type_text("Left half way\n");
    app.wait(Duration::from_secs(46));
    app.move_to([1, 479]);
    assert!(app.bitmap() == start);

    app.set_screen_size(540, 720);
    app.step(r#"[{"click": "dark"}, {"click": "language"}, {"key": "End"}, {"key": "Enter"}, {"click": "start"}, {"wait": 1}]"#);
    app.type_text("با");
    app.assert_golden("golden/harness/example-tickets-arabic-stations.png");
    app.step(r#"[{"key": "Enter"}, {"wait": 1}, {"click": "return"}, {"click": "next"}, {"wait": 0.2}]"#);
    app.assert_golden("golden/harness/example-tickets-arabic-form.png");
    app.type_text("مسافر\n");
    app.assert_golden("golden/harness/example-tickets-arabic-dialog.png");
    app.click(id("pay"));
    assert_eq!(Vec::from_iter(sold.try_iter()), ["مسافر to Paris for 12900 cents"]);
}

/// The burger kiosk, with the menu that its backend sends.
fn burger_kiosk() -> Harness {
    let mut ui = Ui::load("examples/ordering/kiosk.toml").unwrap();
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).unwrap();
    ui.load_font_bytes("DejaVuSans-Bold.ttf", dejavu::sans::bold()).unwrap();
    ui.patch_data(include_str!("../../examples/ordering/menu.json").parse::<Value>().unwrap()).unwrap();
    Harness::new(ui, 960, 600)
}

fn click_all(app: &mut Harness, ids: &[&str]) {
    for &name in ids {
        app.click(id(name));
        app.run_until_idle();
    }
    app.move_to([1, 599]);
    app.run_until_idle();
}

#[test]
fn the_examples_with_data_pass_the_check() {
    for scene in ["examples/departures/board.toml", "examples/ordering/kiosk.toml"] {
        assert_eq!(Vec::from_iter(Loader::new().check(scene).iter().map(ToString::to_string)), [""; 0]);
    }
}

#[test]
fn the_burger_kiosk_takes_an_order_in_three_languages_and_forgets_a_customer_who_leaves() {
    let mut app = burger_kiosk();
    let (start, orders) = (app.bitmap(), app.store(Vec::new()));
    app.on_signal(move |ui, event| {
        let order = (event.name() == "emitted").then(|| json!(ui.signal_value(event))["value"].clone());
        ui[orders].extend(order);
    });
    app.assert_golden("golden/harness/example-ordering-start.png");
    click_all(&mut app, &["start", "category.sides", "product.fries", "category.burgers"]);
    click_all(&mut app, &["product.double", "product.chicken", "line.double.more"]);
    app.assert_golden("golden/harness/example-ordering-menu.png");

    // The onion rings are sold out, and two salads are left.
    app.step(r#"{"data": {"language": "ar"}}"#);
    click_all(&mut app, &["line.chicken.fewer", "category.sides", "product.salad", "product.salad"]);
    app.assert_golden("golden/harness/example-ordering-arabic.png");
    click_all(&mut app, &["header.language.de", "checkout", "take-away"]);
    app.assert_golden("golden/harness/example-ordering-german.png");
    click_all(&mut app, &["pay"]);
    let [order] = &app[orders][..] else { panic!("{:?} is not one order", app[orders]) };
    let counts = ["chicken", "double", "fries", "salad"].map(|sku| &order["basket"][sku]["count"]);
    assert_eq!(json!([counts, order["away"]]), json!([[0, 2, 1, 2], true]));

    let receipt = json!({ "number": 101, "cents": 3140, "minutes": 7 });
    app.patch_data(json!({ "visit": { "confirming": false, "receipt": receipt } })).unwrap();
    app.wait(Duration::from_secs(1));
    app.assert_golden("golden/harness/example-ordering-receipt.png");
    app.wait(Duration::from_secs(46));
    assert!(app.bitmap() == start && app.data::<Value>("basket").unwrap() == json!({}));
}

#[test]
fn the_control_panel_streams_raises_and_clears_alarms_and_books_a_service() {
    let mut app = Harness::new(control_panel::build("2025-03-18T14:20:00Z".parse().unwrap()).unwrap(), 1024, 600);
    app.wait(Duration::from_millis(2500));
    app.assert_golden("golden/harness/example-control-panel.png");
    let alarms = |app: &Harness| {
        Vec::from_iter(app.data::<Vec<Value>>("alarms").unwrap().into_iter().map(|own| own["number"].clone()))
    };
    let before = alarms(&app);
    app.tap(id("alarms.0.clear"));
    assert_eq!(alarms(&app), before[..before.len() - 1]);
    app.tap(id("service"));
    app.wait(Duration::from_secs(1));
    app.step(r#"[{"focus": "day"}, {"key": "ArrowDown"}, {"key": "Enter"}, {"wait": 1}]"#);
    app.assert_golden("golden/harness/example-control-panel-service.png");
    app.tap(id("book"));
    app.locate(text("A service is booked for 2025-03-25, at 09:00"));
    app.click(id("limit"));
    app.type_text("2\n");
    app.wait(Duration::from_secs(1));
    assert_eq!((app.data::<f64>("limit").unwrap(), alarms(&app).len()), (2.0, before.len()));
}

#[test]
#[cfg(feature = "window")]
fn the_log_viewer_opens_filters_wraps_and_copies() {
    let mut app = Harness::new(log_viewer::build("examples/log_viewer/logs".as_ref()).unwrap(), 960, 600);
    app.click(text("pumps"));
    app.key("ArrowRight");
    app.click(text("feed.log"));
    app.click(id("lines.header.level"));
    app.click(id("lines.header.line"));
    app.click([600, 230]);
    app.key("Shift+ArrowDown");
    app.assert_golden("golden/harness/example-log-viewer-light.png");
    app.key("Primary+C");
    assert_eq!(app.clipboard().text().unwrap().lines().count(), 2);
    for item in ["View", "Dark", "View", "Wrap long lines", "View", "Show", "Warnings and errors", "View", "Show"] {
        app.click(text(item));
    }
    app.assert_golden("golden/harness/example-log-viewer-dark.png");
    assert_eq!(app.title(), Some("feed.log - Logs"));

    let mut app = Harness::new(log_viewer::build("no such folder".as_ref()).unwrap(), 960, 600);
    let toast = app.locate(rimlight::testing::role(rimlight::Role::Status));
    assert!(app.semantics(toast).name.starts_with("Cannot read no such folder: "));
}
