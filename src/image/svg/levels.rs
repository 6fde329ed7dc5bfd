//! A bitmap that is embedded in an SVG, with ever smaller copies of it.
//!
//! resvg takes only files, and decodes one each time that it draws it. So each level is a PNG with no compression.

use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::Pixmap;
use resvg::usvg::{ImageKind, Options, Resolvers, Tree};

use crate::geometry::PixelSize;
use crate::image::Bitmap;
use crate::raster::{Cuts, Picture};
use crate::work::{self, Work};

pub(super) struct Levels {
    pub size: PixelSize,
    pub whole: Arc<Vec<u8>>,
    /// The first is half the size. Each is made when it is first needed.
    smaller: [OnceLock<Arc<Vec<u8>>>; 12],
}

impl Levels {
    #[cfg_attr(not(feature = "svg-images"), expect(dead_code))]
    pub fn new(bitmap: &Bitmap) -> Result<Self, String> {
        let whole = store(bitmap).map_err(|cause| cause.to_string())?;
        Ok(Self { size: bitmap.size(), whole, smaller: Default::default() })
    }

    /// How often to halve it where each of its pixels covers `scale` of the screen's. resvg's filter skips pixels past a half.
    pub fn level(&self, scale: f64) -> u8 {
        let mut level = 0;
        while usize::from(level) < self.smaller.len() && scale * f64::from(2 << level) <= 1.2 {
            level += 1;
        }
        level
    }

    /// The picture at a level. It has the same size in the drawing at each.
    pub fn at(&self, level: u8) -> Option<ImageKind> {
        let Some(slot) = level.checked_sub(1).map(|index| &self.smaller[usize::from(index)]) else {
            return Some(ImageKind::PNG(self.whole.clone()));
        };
        let file = match slot.get() {
            Some(file) => file,
            None => self.shrink(level).map(|made| slot.get_or_init(|| made))?,
        };
        let size = format!("width='{}' height='{}'", self.size.width, self.size.height);
        let frame = format!("<svg {size}><image {size} preserveAspectRatio='none' href='level'/></svg>");
        let mut resolvers = Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| Some(ImageKind::PNG(file.clone())));
        Tree::from_str(&frame, &Options::default(), &resolvers).ok().map(ImageKind::SVG)
    }

    fn shrink(&self, level: u8) -> Option<Arc<Vec<u8>>> {
        let pixmap = Work::Shapes.spend(self.size.area(), 8).then(|| Pixmap::decode_png(&self.whole))?.ok()?;
        let whole = Picture::from_pixels(self.size.rect(), pixmap.data().as_chunks().0.to_vec());
        drop(pixmap);
        let size = PixelSize::new(self.size.width.div_ceil(1 << level), self.size.height.div_ceil(1 << level));
        let sides = [[self.size.width, size.width], [self.size.height, size.height]];
        let small =
            whole.stretch(sides.map(|[from, to]| Cuts::even([0.0, from.into()], [0.0, to.into()])), false, size.rect());
        // What the limit of work has cut short must not be kept.
        store(&Bitmap::from_premultiplied(size, small.tail(0, 0).to_vec())).ok().filter(|_| !work::is_spent())
    }
}

fn store(bitmap: &Bitmap) -> Result<Arc<Vec<u8>>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, bitmap.size().width, bitmap.size().height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::NoCompression);
    encoder.write_header()?.write_image_data(bitmap.as_rgba())?;
    file.shrink_to_fit();
    Ok(Arc::new(file))
}
