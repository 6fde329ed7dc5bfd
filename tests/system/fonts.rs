//! Finding installed fonts.

use rimlight::{Label, Ui};

/// The family that draws a sample, and the sample's width.
fn used(ui: &mut Ui, font: &str, weight: u16) -> (String, f32) {
    let label = ui.add(ui.root(), Label::new("Sample").with_font(font).with_font_weight(weight));
    (ui.text_lines(label).remove(0).glyphs.remove(0).font, ui.rect(label).width)
}

#[test]
#[ignore = "needs Debian's fonts-liberation and fonts-noto-cjk"]
fn installed_fonts_are_found_by_family_and_weight_unless_forbidden() {
    let mut ui = Ui::new();
    let (regular, bold) = (used(&mut ui, "liberation serif", 400), used(&mut ui, "Liberation Serif", 700));
    assert!(regular.0 == "Liberation Serif" && bold.0 == regular.0 && bold.1 > regular.1);
    assert_eq!(used(&mut ui, "Noto Sans CJK KR", 400).0, "Noto Sans CJK KR", "a later face of a collection");
    assert!(used(&mut ui, "monospace", 400).0.contains("Mono"));
    ui.set_system_fonts(false);
    assert_eq!(used(&mut ui, "Liberation Serif", 400).0, "Inter Variable");
}
