//! Outlines with corners, and letters that appear, light up and move.

use rimlight::*;

use crate::hard::{FRAME, progress, title};
use crate::scenes::*;
use crate::workloads::{Workload, page, screen};

const SPEECH: &str = "Hold the wheel, captain. When the clouds turn violet, it is already beneath us, and it has not eaten since the \
                      spring. Keep the lanterns dark, and whatever you hear below the keel, do not look down.";

/// Every glyph of a large title is outlined anew.
pub fn growing_outline(join: LineJoin) -> impl Workload {
    let mut ui = page(FIELD);
    let title = title(&mut ui);
    screen(ui, 1, move |ui, frame| ui[title].set_outlines([Outline::new(40.0 * progress(frame), PAGE).with_join(join)]))
}

fn twenty(ui: &mut Ui, label: impl Fn(Node<Label>) -> Node<Label>) -> Vec<Handle<Label>> {
    let place = |index: u8| (40.0 + 900.0 * f32::from(index % 2), 40.0 + 100.0 * f32::from(index / 2));
    let plain = Label::new("").with_font_size(48.0).with_font_weight(700).with_color(Color::WHITE);
    (0..20).map(place).map(|(x, y)| ui.add(ui.root(), label(plain.clone().with_position(x, y)))).collect()
}

/// Twenty outlined labels each get a new text.
pub fn scores(join: LineJoin) -> impl Workload {
    let mut ui = page(FIELD);
    let labels = twenty(&mut ui, |label| label.with_outlines([Outline::new(4.0, Color::BLACK).with_join(join)]));
    screen(ui, 1, move |ui, frame| {
        for (index, &label) in labels.iter().enumerate() {
            ui[label].set_text(format!("WAVE {index}: Try for {}", 100_000 + 7919 * frame + index));
        }
    })
}

/// Twenty outlined labels of twenty letters each.
pub fn waving() -> impl Workload {
    let mut ui = page(FIELD);
    for (index, label) in twenty(&mut ui, |label| label.with_outline(3.0, Color::BLACK)).into_iter().enumerate() {
        ui[label].set_text(format!("CriticalDamageBonus{}", char::from(b'A' + index as u8)));
        ui[label].set_letters(Letters::wave());
    }
    ui.update();
    ui.advance(60 * FRAME);
    screen(ui, 1, |ui, _| ui.advance(FRAME))
}

/// A speech of three lines, of which `change` is told how many letters it has come.
fn speech(change: fn(&mut Node<Label>, usize)) -> impl Workload {
    let mut ui = page(FIELD);
    let label = Label::new(SPEECH).with_font_size(48.0).with_color(Color::WHITE).with_outline(3.0, Color::BLACK);
    let label = ui.add(ui.root(), label.with_position(100.0, 700.0).with_size(1720.0, Extent::Auto));
    let letters = Vec::from_iter(SPEECH.match_indices(char::is_alphabetic).map(|(at, _)| at + 1));
    screen(ui, 1, move |ui, frame| change(&mut ui[label], letters[frame % letters.len()]))
}

pub fn typewriter() -> impl Workload {
    speech(|label, count| label.set_visible_ratio(count as f32 / SPEECH.len() as f32))
}

pub fn karaoke() -> impl Workload {
    speech(|label, count| label.set_highlight(Highlight::new(Color::YELLOW, count as f32 / SPEECH.len() as f32)))
}

/// The same speech typed by giving the label ever more text, which shapes and repaints all of it.
pub fn retyped() -> impl Workload {
    speech(|label, count| label.set_text(&SPEECH[..count]))
}
