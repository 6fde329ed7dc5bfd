//! The test that `docs/testing.md` shows.

use rimlight::testing::{Harness, text};
use rimlight::{Button, Column, Label, Ui};

fn counter() -> Ui {
    let mut ui = Ui::new();
    let page = ui.add(ui.root(), Column::new().with_padding(12.0).with_gap(8.0));
    let (total, add) = (ui.add(page, Label::new("0")), ui.add(page, Button::new("Add")));
    ui.on(add, Button::CLICKED, move |ui, ()| ui[total].set_text("1"));
    ui
}

#[test]
fn a_click_counts() {
    let mut app = Harness::new(counter(), 160, 100);
    app.click(text("Add"));
    app.assert_golden("golden/counter.png");
}
