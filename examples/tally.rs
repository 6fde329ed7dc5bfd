//! The app that `docs/tutorial.md` builds: it counts the visitors in a room.

use rimlight::Length::Percent;
use rimlight::{AlignItems, Button, Color, Column, Fit, Justify, Label, Result, Row, Theme, Ui, Variant, Window};

/// The whole app, apart from its window, so that a test can have it too.
pub fn build() -> Result<Ui> {
    let mut ui = Ui::new();
    ui.set_theme(Theme::dark());
    ui.set_design(480.0, 320.0, Fit::Expand);

    let page = Column::new().with_size(Percent(100.0), Percent(100.0)).with_font_size(22.0);
    let page = ui.add(ui.root(), page.with_justify(Justify::SpaceEvenly).with_align_items(AlignItems::Center));
    let title = Label::new("Visitors").with_font_size(56.0).with_font_weight(800);
    ui.add(page, title.with_outline(5.0, Color::rgb(0xd9, 0x48, 0x0f)));
    let total = ui.add(page, Label::new("0").with_font_size(88.0));
    let buttons = ui.add(page, Row::new().with_gap(16.0));
    let leave = ui.add(buttons, Button::new("One out").with_variant(Variant::Secondary));
    let enter = ui.add(buttons, Button::new("One in"));

    let count = ui.store(0_u32);
    for (button, change) in [(leave, -1), (enter, 1)] {
        ui.on(button, Button::CLICKED, move |ui, ()| {
            ui[count] = ui[count].saturating_add_signed(change);
            let text = ui[count].to_string();
            ui[total].set_text(text);
        });
    }
    Ok(ui)
}

fn main() -> Result<()> {
    Window::new("Tally").run(build()?)?;
    Ok(())
}

#[test]
fn three_come_in_and_one_goes_out() {
    use rimlight::testing::{Harness, text};

    let mut app = Harness::new(build().unwrap(), 480, 320);
    for button in ["One in", "One in", "One in", "One out"] {
        app.click(text(button));
    }
    app.assert_golden("golden/tally.png");
}
