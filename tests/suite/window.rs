//! What a tree asks of its window, with no window open. `tests/system` has real ones.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rimlight::*;

#[test]
fn the_keys_of_the_root_are_the_settings_that_rust_reads() {
    let mut ui = Ui::load("tests/frozen/format-1/window.scene.toml").unwrap();
    assert_eq!((ui.title(), ui.min_window_size(), ui.fullscreen()), (Some("Pump 3"), Size::new(120.0, 40.0), true));
    assert!(ui.icon().is_some());
    let step =
        r#"{"set": "root", "bind": null, "title": null, "icon": null, "min-window-size": null, "fullscreen": null}"#;
    ui.apply(&step.parse().unwrap()).unwrap();
    assert_eq!((ui.title(), ui.icon(), ui.min_window_size(), ui.fullscreen()), (None, None, Size::ZERO, false));
}

#[test]
fn a_bound_title_takes_a_number_and_bound_full_screen_is_written_back() {
    let mut ui =
        Ui::from_toml("data = { page = 7, full = true }\nbind = { title = 'page', fullscreen = 'full' }").unwrap();
    ui.update();
    assert_eq!((ui.title(), ui.fullscreen()), (Some("7"), true));
    ui.set_fullscreen(false);
    ui.update();
    assert!(!ui.data::<bool>("full").unwrap());
    ui.set_data("full", true).unwrap();
    assert!(ui.fullscreen());
}

#[test]
fn a_least_size_out_of_range_is_cut_in_rust_and_refused_in_a_scene() {
    let mut ui = Ui::new();
    for (given, kept) in [(f32::NAN, 0.0), (-1.0, 0.0), (f32::INFINITY, 16_384.0)] {
        ui.set_min_window_size(given, 5.0);
        assert_eq!(ui.min_window_size(), Size::new(kept, 5.0));
    }
    let error = Ui::from_toml("min-window-size = [-1, 5]").unwrap_err().to_string();
    assert!(error.contains("min-window-size") && error.contains("16384"), "{error}");
}

#[test]
fn the_icon_is_among_the_files_that_are_watched() {
    let (folder, watched) = (tempfile::tempdir().unwrap(), Rc::new(RefCell::new(Vec::<PathBuf>::new())));
    let [scene, icon] = ["scene.toml", "icon.png"].map(|name| folder.path().join(name));
    Bitmap::from_rgba(1, 1, &[255; 4]).unwrap().save_png(&icon).unwrap();
    std::fs::write(&scene, "icon = 'icon.png'").unwrap();
    let own = watched.clone();
    let _ui = Ui::load_reloadable(scene, move |files| *own.borrow_mut() = files.to_vec()).unwrap();
    assert!(watched.borrow().contains(&icon));
}

#[cfg(feature = "window")]
#[test]
fn a_window_that_is_asked_for_waits_with_its_opener_and_goes_with_it() {
    let mut ui = Ui::new();
    let remote = ui.open_window(Window::new("Other"), Ui::new());
    ui.update();
    assert!(remote.send(Ui::quit).is_ok() && !ui.has_quit());
    drop(ui);
    assert_eq!(remote.send(Ui::quit).unwrap_err().kind(), ErrorKind::Closed);
}
