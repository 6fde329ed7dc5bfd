//! The examples, at two screen shapes and in both themes.

use std::time::Duration;

use rimlight::testing::{Harness, id};
use rimlight::{Theme, Ui};

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/gallery.rs"]
mod gallery;
#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/gauge.rs"]
mod gauge;

#[test]
fn the_gallery_draws_its_goldens() {
    let mut app = Harness::new(gallery::build().unwrap(), 1040, 540);
    app.assert_golden("golden/example-gallery-light.golden.png");
    app.set_screen_size(680, 760);
    app.click(id("dark"));
    app.click(id("mirror"));
    app.click(id("level"));
    app.wait(Duration::from_millis(450));
    app.assert_golden("golden/example-gallery-dark.golden.png");
    assert!(app.key("Primary+q") && app.has_quit());
}

#[test]
fn the_gauge_shows_what_a_thread_sends_and_then_rests() {
    let (ui, feed) = gauge::build();
    let mut app = Harness::new(ui, 340, 320);
    for (bar, width, name) in [(6.4, 340, "light"), (8.9, 560, "dark")] {
        std::thread::scope(|scope| scope.spawn(|| feed.send(bar)).join().unwrap().unwrap());
        app.set_screen_size(width, 320);
        app.frame();
        app.wait(Duration::from_secs(1));
        assert_eq!(app.deadline(), None);
        app.assert_golden(format!("golden/example-gauge-{name}.golden.png"));
        app.click([170, 160]);
    }
    assert!(include_str!("../../examples/gauge.rs").lines().count() < 100);
}

#[test]
fn the_menu_board_draws_its_goldens() {
    let mut app = Harness::new(Ui::load("examples/scenes/menu-board.toml").unwrap(), 960, 540);
    app.assert_golden("golden/example-menu-board-dark.golden.png");
    app.set_theme(Theme::light());
    app.set_screen_size(800, 600);
    app.wait(Duration::from_secs(20));
    app.assert_golden("golden/example-menu-board-light.golden.png");
}
