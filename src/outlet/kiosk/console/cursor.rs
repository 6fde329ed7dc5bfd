//! Draws the mouse's cursor, since the console has none.

use std::rc::Rc;

use crate::raster::Picture;
use crate::{Canvas, Color, Cursor, LineJoin, Path, PixelPoint, Shape, Stroke, Ui};

/// The side of the square that a cursor is drawn in, with the point in its middle.
const SIDE: f32 = 48.0;

#[derive(Default)]
pub(super) struct Cursors {
    /// The last look, and its size in whole multiples.
    drawn: Option<((Cursor, u32), Rc<Picture>)>,
}

impl Cursors {
    pub fn show(&mut self, ui: &mut Ui, mouse: Option<PixelPoint>) {
        let sprite = mouse.map(|at| (at, ui.cursor())).filter(|&(_, look)| look != Cursor::None).map(|(at, look)| {
            let screen = ui.screen_size();
            let key = (look, (screen.width.min(screen.height) / 1080).max(1));
            self.drawn.take_if(|(own, _)| *own != key);
            let picture = &self.drawn.get_or_insert_with(|| (key, Rc::new(draw(key.0, key.1 as f32)))).1;
            (picture.clone(), [at.x, at.y].map(|at| at as i32 - picture.bounds().right / 2))
        });
        ui.renderer.set_sprite(sprite);
    }
}

#[rustfmt::skip]
fn corners(look: Cursor) -> &'static [[i8; 2]] {
    match look {
        Cursor::Text => &[[-3, -9], [4, -9], [4, -8], [1, -8], [1, 8], [4, 8], [4, 9], [-3, 9], [-3, 8], [0, 8], [0, -8], [-3, -8]],
        Cursor::Crosshair | Cursor::Move =>
            &[[0, -9], [1, -9], [1, 0], [10, 0], [10, 1], [1, 1], [1, 10], [0, 10], [0, 1], [-9, 1], [-9, 0], [0, 0]],
        _ => &[[0, 0], [12, 12], [7, 12], [10, 18], [7, 19], [4, 13], [0, 17]],
    }
}

fn draw(look: Cursor, scale: f32) -> Picture {
    let [first, rest @ ..] = corners(look) else { unreachable!("a cursor has corners") };
    let place = |along: i8| SIDE / 2.0 + f32::from(along);
    let start = Path::builder().move_to(place(first[0]), place(first[1]));
    let path = rest.iter().fold(start, |path, &[x, y]| path.line_to(place(x), place(y))).close().build();
    let rim =
        Shape::new(path.clone()).with_stroke(Stroke::new(2.0).with_join(LineJoin::Round), Some(Color::WHITE.into()));

    let mut ui = Ui::new();
    ui.set_design(SIDE, SIDE, crate::Fit::ShowAll);
    ui.set_scale_factor(scale);
    let root = ui.root();
    ui[root].set_background(Color::TRANSPARENT);
    ui.add(root, Canvas::new([rim, Shape::new(path).with_fill(Color::BLACK)]));
    ui.snapshot().map_or_else(|_| Picture::clear(crate::PixelRect::EMPTY), crate::Bitmap::into_picture)
}
