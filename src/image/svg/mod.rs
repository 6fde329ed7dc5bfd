//! Parses and rasterises SVG. The only user of resvg.

mod cost;

use resvg::usvg::{Options, Resolvers, Tree, roxmltree};
use tiny_skia::Pixmap;

use crate::geometry::{PixelRect, Transform};
use crate::limits::{SVG_BYTES, SVG_ELEMENTS};
use crate::raster::{Cuts, Picture};
use crate::work::Work;
use cost::Demand;

/// How deep elements may nest. Parsing and drawing both recurse, on whatever stack the caller has.
const MAX_DEPTH: u32 = 128;

/// The work up to which a drawing with filters is as fine as the screen.
const FILTER_WORK: f64 = 6e8;

pub(crate) struct Svg(Box<Tree>, Demand);

impl Svg {
    /// `name` is for warnings.
    pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > SVG_BYTES {
            return Err(format!("it is larger than the limit of {} MiB", SVG_BYTES >> 20));
        }
        let text = str::from_utf8(bytes).map_err(|_| "it is not in UTF-8")?;
        let syntax = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * SVG_ELEMENTS, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text, syntax).map_err(|cause| cause.to_string())?;
        cost::check(&document, MAX_DEPTH)?;
        // By default, an `<image>` may read any file.
        let mut resolvers = Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        let options = Options { max_depth: MAX_DEPTH, ..Options::default() };
        let tree = Tree::from_xmltree(&document, &options, &resolvers).map_err(|cause| cause.to_string())?;
        for (tag, advice) in [("text", "convert text to paths"), ("image", "show it as a picture of its own")] {
            if document.descendants().any(|node| node.tag_name().name() == tag) {
                log::warn!("{name}: <{tag}> in an SVG is not drawn; {advice}");
            }
        }
        let work = Demand::of(&tree);
        Ok(Self(Box::new(tree), work))
    }

    /// The pixels of a bitmap that would take about as much memory.
    pub(super) fn bulk(&self) -> usize {
        (self.1.fixed.min(1e9) / 16.0) as usize
    }

    pub(super) fn size(&self) -> [f64; 2] {
        [self.0.size().width(), self.0.size().height()].map(f64::from)
    }

    /// Draws each piece by itself. The cuts must go to whole pixels.
    pub(super) fn stretch(&self, [x, y]: [Cuts; 2], area: PixelRect) -> Picture {
        let (mut picture, size) = (Picture::clear(area), self.size());
        for piece in y.pieces().flat_map(|down| x.pieces().map(move |across| [across, down])) {
            let [[_, [left, right]], [_, [top, bottom]]] = piece;
            let [[xx, dx], [yy, dy]] = [0, 1].map(|axis| {
                // Where the corners of a nine-slice meet, a sliver beside the cut stands in for the middle.
                let ([from, to], sliver) = (piece[axis], size[axis] / 1e6);
                let start = from[0].min(size[axis] - sliver);
                let scale = (to[1] - to[0]) / (from[1] - start).max(sliver);
                [scale, to[0] - start * scale]
            });
            let part = PixelRect::around([left, top, right, bottom]).intersection(area);
            if !part.is_empty() {
                picture.draw(&self.draw(Transform::scale(xx, yy).with_offset([dx, dy]), part), [0; 2]);
            }
        }
        picture
    }

    /// The part `area` of the drawing, as `transform` maps it. The pixels depend on `area` as well.
    pub(super) fn draw(&self, transform: Transform, area: PixelRect) -> Picture {
        // Patterns and filters cost by the size of the whole drawing, and paths lose precision with it.
        let most = if self.0.patterns().is_empty() && self.0.filters().is_empty() { 262_144.0 } else { 8192.0 };
        let ([width, height], Transform { xx, xy, yx, yy, .. }) = (self.size(), transform);
        let [across, down] = [xx.abs().max(yx.abs()) * width, xy.abs().max(yy.abs()) * height];
        // Large filters are drawn smaller and enlarged, rather than left to use up the allowance of work.
        let affordable = (FILTER_WORK / (self.1.per_pixel * across * down)).sqrt().max(1024.0 / across.max(down));
        let fineness = if self.0.filters().is_empty() { 1.0 } else { affordable.min(1.0) };
        if across.max(down) <= most && fineness == 1.0 {
            return self.rasterise(transform, area);
        }
        let (back, size) = (transform.inverse(), [width, height]);
        let [columns, rows] = [0, 1].map(|axis| (fineness * size[axis] / back.reach()[axis]).round().clamp(1.0, most));
        let (coarse, bounds) = (Transform::scale(columns / width, rows / height), [0.0, 0.0, columns, rows]);
        Picture::warp(PixelRect::around(bounds), coarse.after(back), area, |needed| self.rasterise(coarse, needed))
    }

    fn rasterise(&self, transform: Transform, area: PixelRect) -> Picture {
        // resvg lets a filter see only a few times the canvas, which for a narrow tile would cut a blur short.
        let canvas = area.grown([if self.0.filters().is_empty() { 0 } else { 64 }; 2]);
        let allowed = Work::Shapes.spend((self.1.fixed + canvas.area() as f64 * self.1.per_pixel) as u64, 1);
        let pixmap = allowed.then(|| Pixmap::new(canvas.width(), canvas.height())).flatten();
        let Some(mut pixmap) = pixmap else { return Picture::clear(area) };
        resvg::render(&self.0, transform.relative_to([canvas.left, canvas.top]).to_skia(), &mut pixmap.as_mut());
        let row = |y| &pixmap.data().as_chunks().0[canvas.index(area.left, y)..][..area.width() as usize];
        Picture::new(area, (area.top..area.bottom).flat_map(row).copied())
    }
}
