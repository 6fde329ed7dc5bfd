//! Lays out prose, in rimlight and in cosmic-text. Each frame starts with no word kept, and with all else that is known of the fonts.

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, fontdb};
use damascene_fonts_inter::INTER_VARIABLE;
use rimlight::{Extent, Label, Ui};

use crate::workloads::Workload;

pub const ENGLISH: &str = include_str!("../prose/en.txt");
pub const WORLD: &str =
    concat!(include_str!("../prose/de.txt"), include_str!("../prose/ru.txt"), include_str!("../prose/ar.txt"));
const WIDTH: f32 = 600.0;
const FONT_SIZE: f32 = 16.0;

struct Frames<F>(F);

/// Each frame gives its number of lines, which shows that the work was done.
impl<F: FnMut() -> usize> Workload for Frames<F> {
    fn frame(&mut self, _: usize) {
        let lines = self.0();
        assert!((60..200).contains(&lines), "the prose has {lines} lines");
    }
}

/// Inter has no Arabic, which both take from DejaVu Sans.
pub fn rimlight(prose: &'static str) -> impl Workload {
    let mut ui = Ui::new();
    ui.set_system_fonts(false);
    ui.load_font_bytes("Inter.ttf", INTER_VARIABLE).expect("it is a font");
    ui.load_font_bytes("DejaVuSans.ttf", dejavu::sans::regular()).expect("it is a font");
    Frames(move || {
        let budget = ui.cache_budget();
        ui.set_cache_budget(0);
        ui.set_cache_budget(budget);
        let label = Label::new(prose).with_font("Inter.ttf").with_font_size(FONT_SIZE).with_line_height(1.25);
        let label = ui.add(ui.root(), label.with_size(WIDTH, Extent::Auto));
        let height = ui.rect(label).height;
        ui.remove(label);
        (height / (1.25 * FONT_SIZE)) as usize
    })
}

/// Its cache of runs is on, and so it too shapes a word once.
pub fn cosmic_text(prose: &'static str) -> impl Workload {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(INTER_VARIABLE.to_vec());
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    let family = fonts.faces().next().expect("Inter is there").families[0].0.clone();
    let mut system = FontSystem::new_with_locale_and_db("en-US".into(), fonts);
    Frames(move || {
        system.shape_run_cache = Default::default();
        let mut buffer = Buffer::new_empty(Metrics::new(FONT_SIZE, 1.25 * FONT_SIZE));
        buffer.set_size(Some(WIDTH), None);
        buffer.set_text(prose, &Attrs::new().family(Family::Name(&family)), Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut system, false);
        buffer.layout_runs().count()
    })
}
