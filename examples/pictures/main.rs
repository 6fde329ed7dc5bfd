//! Redraws every picture in `docs/images`. The welcome sign and the sheet of lettering need the fonts that their scenes name.

mod outline_methods;
mod policies;
#[expect(dead_code, reason = "its window is not opened")]
#[path = "../tally.rs"]
pub mod tally;

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use rimlight::{AlignItems, Bitmap, Color, Column, Image, Label, NodeId, Row, Ui};

type Drawn = Result<Bitmap, Box<dyn Error>>;
type Picture = (&'static str, fn() -> Drawn);

/// Each file, and what draws it.
pub const PICTURES: [Picture; 5] = [
    ("lettering.png", || with_installed_fonts("lettering/sheet.toml", [1280, 720], 3300)),
    ("outline-methods.png", outline_methods::draw),
    ("policies.png", policies::draw),
    ("tally-screens.png", tally_screens),
    ("welcome.png", || with_installed_fonts("scenes/welcome.toml", [960, 540], 0)),
];

const PAPER: Color = Color::rgb(0xf1, 0xf3, 0xf7);
const INK: Color = Color::rgb(0x1b, 0x1f, 0x3b);
const FAINT_INK: Color = Color::rgb(0x55, 0x5c, 0x73);

/// Adds what `app` shows on a screen of this size, pixel for pixel, over a caption.
fn add_screen(
    sheet: &mut Ui,
    parent: impl Into<NodeId>,
    app: &mut Ui,
    [width, height]: [u32; 2],
    caption: impl Fn(&Ui) -> String,
) -> rimlight::Result<()> {
    app.set_screen_size(width, height);
    let figure = sheet.add(parent, Column::new().with_gap(6.0));
    sheet.add(figure, Image::new(app.snapshot()?));
    sheet.add(figure, Label::new(caption(app)).with_font_size(15.0).with_color(FAINT_INK));
    Ok(())
}

/// A picture that is just as large as `content`.
fn print(mut sheet: Ui, content: impl Into<NodeId>) -> Drawn {
    let (root, content) = (sheet.root(), content.into());
    sheet[root].set_background(PAPER);
    sheet[root].set_color(INK);
    sheet.set_screen_size(2000, 2000);
    let rect = sheet.rect(content);
    sheet.set_screen_size(rect.width.ceil() as u32, rect.height.ceil() as u32);
    Ok(sheet.snapshot()?)
}

fn tally_screens() -> Drawn {
    let (mut sheet, mut app) = (Ui::new(), tally::build()?);
    let row = sheet.add(sheet.root(), Row::new().with_padding(24.0).with_gap(24.0).with_align_items(AlignItems::End));
    for size @ [width, height] in [[420, 180], [240, 320], [160, 128]] {
        add_screen(&mut sheet, row, &mut app, size, |_| format!("{width} × {height}"))?;
    }
    print(sheet, row)
}

/// An example's scene after some milliseconds.
fn with_installed_fonts(scene: &str, [width, height]: [u32; 2], time: u64) -> Drawn {
    let mut ui = Ui::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(scene))?;
    ui.set_screen_size(width, height);
    ui.update();
    ui.advance(Duration::from_millis(time));
    let mut nodes = vec![ui.root()];
    while let Some(node) = nodes.pop() {
        nodes.extend(ui.children(node));
        if let Some(line) = ui.text_lines(node).iter().find(|line| line.glyphs.iter().any(|glyph| glyph.id == 0)) {
            Err(format!("no installed font has all of {}; {scene} names the packages to install", line.text))?;
        }
    }
    Ok(ui.snapshot()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, draw) in PICTURES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images").join(name);
        draw()?.save_png(&path)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
