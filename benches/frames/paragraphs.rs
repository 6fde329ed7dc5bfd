//! Laying out one long paragraph, changing its colour, and typing into one of many.

use rimlight::{Color, Extent, Handle, KeyEvent, KeyState, Label, Target, TextField, Ui};

use crate::workloads::Workload;

pub const LATIN: &str = "Passengers for the evening flight to Lisbon should wait near gate 12 (upstairs). ";
/// Latin, Hebrew, Arabic, Greek, Lao, which needs a dictionary to break, and an emoji.
pub const MIXED: &str = "Gate 12 (שער שבע) تغادر الرحلة الأخيرة Καλώς ήρθατε ຍິນດີຕ້ອນຮັບທຸກທ່ານ 🧳 now. ";

pub struct Paragraph {
    ui: Ui,
    label: Handle<Label>,
    text: String,
    recolor: bool,
}

/// Each frame gives the paragraph a text not seen before, or with `recolor` only a new colour.
pub fn paragraph(sentence: &str, kilobytes: usize, recolor: bool) -> Paragraph {
    let mut ui = Ui::new();
    ui.set_system_fonts(false);
    ui.load_font_bytes("DejaVu", dejavu::sans::regular()).expect("DejaVu is a font");
    ui.load_font_bytes("emoji", damascene_fonts_emoji::NOTO_COLOR_EMOJI).expect("Noto Color Emoji is a font");
    let mut text = sentence.repeat(kilobytes * 1000 / sentence.len() + 1);
    text.truncate(text.floor_char_boundary(kilobytes * 1000));
    let label = ui.add(ui.root(), Label::new(&text).with_size(600.0, Extent::Auto));
    Paragraph { ui, label, text, recolor }
}

impl Workload for Paragraph {
    fn frame(&mut self, number: usize) {
        match self.recolor {
            true => self.ui[self.label].set_color(Color::rgb(number as u8, 0, 0)),
            false => self.ui[self.label].set_text(format!("{number} {}", self.text)),
        }
        assert!(self.ui.rect(self.label).height > 1000.0);
    }
}

pub struct Typing {
    ui: Ui,
    field: Handle<TextField>,
    pixels: Vec<u32>,
    takes_back: bool,
}

/// Each frame types a letter into the second of so many paragraphs in a field. With `takes_back`, every other frame deletes it
/// again, so that only two texts are ever shown.
pub fn typing(paragraphs: usize, takes_back: bool) -> Typing {
    let mut ui = Ui::new();
    ui.set_system_fonts(false);
    let text = Vec::from_iter((0..paragraphs).map(|number| format!("{number}. {LATIN}{LATIN}"))).join("\n");
    let field = ui.add(ui.root(), TextField::new().with_multiline(true).with_text(text).with_size(600.0, 400.0));
    ui.set_focus(field);
    ui[field].set_selection(200..200);
    Typing { ui, field, pixels: vec![0; 600 * 400], takes_back }
}

impl Workload for Typing {
    fn frame(&mut self, number: usize) {
        const SENTENCE: usize = 40;
        if self.takes_back {
            self.ui.input(KeyEvent::new(["x", "Backspace"][number % 2], KeyState::Pressed));
        } else {
            if number > 0 && number.is_multiple_of(SENTENCE) {
                self.ui[self.field].set_selection(200..200 + SENTENCE);
            }
            let letter = (number * number / 7 + number / SENTENCE) % 31;
            self.ui.input(KeyEvent::new(&"etaoin shrdlu cmfwyp vbgkqj xz "[letter..=letter], KeyState::Pressed));
        }
        let frame = self.ui.draw(Target::from_words(&mut self.pixels, 600, 400).with_age(1));
        assert!(!frame.expect("the target is sound").damage().is_empty());
    }
}
