//! Rasterises one tree, as finely as the limit of work allows.

use std::sync::{Arc, Mutex};

use resvg::usvg::Tree;
use tiny_skia::Pixmap;

use super::color::Palette;
use super::demand::Demand;
use super::document::Document;
use super::estimate;
use super::faces::Faces;
use crate::cache::Cache;
use crate::geometry::{PixelRect, Rect, Transform};
use crate::lock::lock;
use crate::raster::Picture;
use crate::work::{self, BYTE, Work};

/// The demand up to which a drawing with filters is as fine as the screen.
const FILTER_WORK: f64 = 6e8;
/// The demand and the work of all its tiles up to which a drawing is made tile by tile. Any other way moves pixels.
const TILED_DEMAND: f64 = 4e9;
const TILED_WORK: f64 = 8e9;
/// The part of a tile's work that is counted, so that the allowance covers the slowest drawing that is made so. It is also that
/// of a large drawing's sheets, so that several fit.
const TILE_CHARGE: f64 = 0.4;
/// The renderer's tiles.
const TILE: [f64; 2] = [512.0, 256.0];
/// The work up to which any other drawing is made no coarser, and the work that it is otherwise brought down to.
const SHARP_WORK: f64 = 2.5e9;
const COARSE_WORK: f64 = 1e9;
/// A drawing with more pixels than a 5K screen is seldom seen whole, so the work of the whole says nothing.
const SEEN_WHOLE: f64 = 16e6;
/// Twice a full-HD screen.
const LARGE: f64 = 4.2e6;
/// No drawing is made coarser than this many pixels on its longer side.
const COARSEST: f64 = 1024.0;

/// A drawing up to the size of a 4K screen is one sheet, and a larger one is cut into sheets of this size.
const ONE_SHEET: u64 = 4096 * 2304;
const SHEET: [i32; 2] = [2048, 1024];
const SHEET_BYTES: usize = 40 << 20;

/// The bits of a transform, and the part of the drawing.
type SheetKey = ([u64; 6], PixelRect);

/// What a tree was built from.
pub(super) struct Recipe {
    pub document: Arc<Document>,
    pub palette: Palette,
    pub faces: Faces,
}

/// How a drawing is made at one size.
#[derive(Clone, Copy)]
struct Plan {
    /// Below 1, it is drawn smaller and enlarged.
    fineness: f64,
    /// Whether tiles are cut from sheets. Each would otherwise filter all that lies around it, or decode a bitmap, again.
    has_sheets: bool,
}

pub(super) struct Drawing {
    tree: Arc<Tree>,
    pub size: [f64; 2],
    pub demand: Demand,
    /// It is kept only if another tree may be needed.
    pub recipe: Option<Recipe>,
    /// For each embedded bitmap, the most that a pixel of it is scaled by at the drawing's own size.
    scales: Vec<f64>,
    /// By the bits of the size in pixels.
    plans: Mutex<Cache<[u64; 2], Plan>>,
    /// Trees with smaller bitmaps, by the level of each.
    shrunk: Mutex<Cache<Vec<u8>, Arc<Tree>>>,
    /// Large parts that tiles are still being cut from.
    sheets: Mutex<Cache<SheetKey, Arc<Picture>>>,
}

impl Drawing {
    pub fn new(tree: Tree, size: [f64; 2], recipe: Option<Recipe>) -> Self {
        let files = Vec::from_iter(recipe.iter().flat_map(|own| own.document.bitmaps()).map(|bitmap| &bitmap.whole));
        Self {
            size,
            demand: Demand::of(&tree),
            scales: if files.is_empty() { Vec::new() } else { estimate::scales(&tree, files.into_iter()) },
            tree: Arc::new(tree),
            recipe,
            plans: Mutex::new(Cache::new(2 << 10)),
            shrunk: Mutex::new(Cache::new(4 << 20)),
            sheets: Mutex::new(Cache::new(SHEET_BYTES)),
        }
    }

    /// The part `area` of the drawing, as `transform` maps it. The pixels depend on `area` as well.
    pub fn draw(&self, transform: Transform, area: PixelRect) -> Picture {
        // Patterns and filters cost by the size of the whole drawing, and paths lose precision with it.
        let most = if self.tree.patterns().is_empty() && self.tree.filters().is_empty() { 262_144.0 } else { 8192.0 };
        let ([width, height], Transform { xx, xy, yx, yy, .. }) = (self.size, transform);
        let [across, down] = [xx.abs().max(yx.abs()) * width, xy.abs().max(yy.abs()) * height];
        let Some(Plan { fineness, has_sheets }) = self.plan([across, down]) else { return Picture::clear(area) };
        let part = |transform, area| match has_sheets {
            true => self.cut(transform, area, if across * down > LARGE { TILE_CHARGE } else { 1.0 }),
            false => self.rasterise(&self.tree, transform, area, TILE_CHARGE),
        };
        if across.max(down) <= most && fineness == 1.0 {
            return part(transform, area);
        }
        let back = transform.inverse();
        let [columns, rows] =
            [0, 1].map(|axis| (fineness * self.size[axis] / back.reach()[axis]).round().clamp(1.0, most));
        let (coarse, bounds) = (Transform::scale(columns / width, rows / height), [0.0, 0.0, columns, rows]);
        Picture::warp(PixelRect::around(bounds), coarse.after(back), area, |needed| part(coarse, needed))
    }

    /// It depends on nothing but the size in pixels. There is none if the allowance of work has gone.
    fn plan(&self, sides: [f64; 2]) -> Option<Plan> {
        let key = sides.map(f64::to_bits);
        let known = lock(&self.plans).get(&key);
        let plan = known.or_else(|| self.choose(sides)).filter(|_| !work::is_spent())?;
        Some(lock(&self.plans).insert(key, plan, 0))
    }

    fn choose(&self, [across, down]: [f64; 2]) -> Option<Plan> {
        let (has_filters, has_bitmaps) = (!self.tree.filters().is_empty(), !self.scales.is_empty());
        let least = COARSEST / across.max(down);
        let affordable = (FILTER_WORK / (self.demand.per_pixel * across * down)).sqrt().max(least);
        let fineness = if has_filters { affordable.min(1.0) } else { 1.0 };
        if across * down > SEEN_WHOLE || work::is_spent() {
            return Some(Plan { fineness, has_sheets: has_bitmaps });
        }
        let sides = [across * fineness, down * fineness];
        let whole = Transform::scale(sides[0] / self.size[0], sides[1] / self.size[1]);
        // Tiles that are filtered coarsely do not meet, which shows on a large screen.
        let has_seams = fineness < 1.0 && across * down > LARGE;
        let is_filtering_slow =
            has_seams || has_filters && !has_bitmaps && self.are_tiles_slow(whole, [across, down], fineness);
        if !(has_bitmaps || is_filtering_slow || self.tiled_demand([across, down], fineness) > TILED_DEMAND) {
            return Some(Plan { fineness, has_sheets: false });
        }
        let work = estimate::work(&*self.tree_for(whole)?, whole.to_skia(), sides);
        let coarser = if work > SHARP_WORK { (COARSE_WORK / work).sqrt() } else { 1.0 };
        let fineness = (fineness * coarser).max(least.min(fineness));
        Some(Plan { fineness, has_sheets: has_bitmaps || is_filtering_slow || has_filters && fineness < 1.0 })
    }

    /// Whether the work of all the tiles is past [`TILED_WORK`].
    fn are_tiles_slow(&self, whole: Transform, sides: [f64; 2], fineness: f64) -> bool {
        let [columns, rows] = [0, 1].map(|axis| (sides[axis] / TILE[axis]).ceil() as u32);
        let (margin, mut total) = (f64::from(self.margin()), 0.0);
        let canvas = [0, 1].map(|axis| TILE[axis].min(sides[axis]) * fineness + 2.0 * margin);
        (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).any(|place| {
            let offset = [0, 1].map(|axis| margin - f64::from(place[axis]) * TILE[axis] * fineness);
            total += estimate::work(&self.tree, whole.with_offset(offset).to_skia(), canvas);
            total > TILED_WORK || !Work::Shapes.spend(self.demand.fixed.min(1e9) as u64 / 100, 1)
        })
    }

    /// resvg lets a filter see only a few times the canvas, which for a narrow tile would cut a blur short.
    fn margin(&self) -> i32 {
        if self.tree.filters().is_empty() { 0 } else { 64 }
    }

    /// The demand of all the tiles, with the work of enlarging and keeping them.
    fn tiled_demand(&self, [across, down]: [f64; 2], fineness: f64) -> f64 {
        let [columns, rows] = [(across / TILE[0]).ceil(), (down / TILE[1]).ceil()];
        let (border, enlarging) = if fineness < 1.0 { (6, 20) } else { (0, 0) };
        let border = f64::from(border + 2 * self.margin());
        let canvases = (across * fineness + columns * border) * (down * fineness + rows * border);
        columns * rows * self.demand.fixed
            + canvases * self.demand.per_pixel
            + across * down * (4 * BYTE + enlarging) as f64
    }

    /// The tree whose bitmaps suit a transform. There is none if the allowance of work has gone.
    fn tree_for(&self, Transform { xx, xy, yx, yy, .. }: Transform) -> Option<Arc<Tree>> {
        let Some(Recipe { document, palette, faces }) = &self.recipe else { return Some(self.tree.clone()) };
        let scale = (xx * xx + yx * yx).max(xy * xy + yy * yy).sqrt();
        let levels =
            Vec::from_iter(document.bitmaps().zip(&self.scales).map(|(bitmap, own)| bitmap.level(own * scale)));
        if levels.iter().all(|&level| level == 0) {
            return Some(self.tree.clone());
        }
        let mut shrunk = lock(&self.shrunk);
        shrunk.get(&levels).or_else(|| {
            let tree = Work::Shapes.spend(document.work, 1).then(|| document.tree(*palette, faces, &levels))?.ok()?;
            (!work::is_spent()).then(|| shrunk.insert(levels, Arc::new(tree), 1 << 20))
        })
    }

    /// Cuts `area` out of the sheets that it lies on.
    fn cut(&self, transform: Transform, area: PixelRect, charge: f64) -> Picture {
        let whole = Rect::new(0.0, 0.0, self.size[0] as f32, self.size[1] as f32);
        let (bounds, mut picture) = (PixelRect::around(transform.map_bounds(whole)), Picture::clear(area));
        let [across, down] =
            if bounds.area() <= ONE_SHEET { [bounds.width() as i32, bounds.height() as i32] } else { SHEET };
        let wanted = area.intersection(bounds);
        if wanted.is_empty() {
            return picture;
        }
        let Transform { xx, xy, yx, yy, dx, dy } = transform;
        let starts = |from: i32, to, anchor: i32, side: i32| (from - (from - anchor) % side..to).step_by(side as usize);
        for top in starts(wanted.top, wanted.bottom, bounds.top, down) {
            for left in starts(wanted.left, wanted.right, bounds.left, across) {
                let part = PixelRect::from_edges(left, top, left + across, top + down).intersection(bounds);
                let (key, mut sheets) = (([xx, xy, yx, yy, dx, dy].map(f64::to_bits), part), lock(&self.sheets));
                let sheet = sheets.get(&key).or_else(|| {
                    let sheet = self.rasterise(&*self.tree_for(transform)?, transform, part, charge);
                    // However small they are, only a few are kept.
                    let bytes = sheet.bytes().max(SHEET_BYTES / 5);
                    (!work::is_spent()).then(|| sheets.insert(key, Arc::new(sheet), bytes))
                });
                if let Some(sheet) = sheet {
                    picture.draw(&sheet, [0; 2]);
                }
                // Tiles are made in reading order, so this is the last to need it.
                if area.contains(part.right - 1, part.bottom - 1) {
                    sheets.move_to(&key, None);
                }
            }
        }
        picture
    }

    /// `charge` is the part of the estimated work that is counted.
    fn rasterise(&self, tree: &Tree, transform: Transform, area: PixelRect, charge: f64) -> Picture {
        let canvas = area.grown([self.margin(); 2]);
        let (transform, sides) =
            (transform.relative_to([canvas.left, canvas.top]).to_skia(), [canvas.width(), canvas.height()]);
        let cost = (charge * estimate::work(tree, transform, sides.map(f64::from)).min(1e18)) as u64;
        let allowed = Work::Shapes.spend(cost, 1);
        let Some(mut pixmap) = allowed.then(|| Pixmap::new(sides[0], sides[1])).flatten() else {
            return Picture::clear(area);
        };
        resvg::render(tree, transform, &mut pixmap.as_mut());
        let row = |y| &pixmap.data().as_chunks().0[canvas.index(area.left, y)..][..area.width() as usize];
        Picture::new(area, (area.top..area.bottom).flat_map(row).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::super::Svg;

    /// The fineness of a full-HD drawing on a screen `zoom` times as large, and whether it is cut from sheets.
    fn plan(body: &str, zoom: f64) -> (f64, bool) {
        let blur = "<filter id='f' x='-1' y='-1' width='3' height='3'><feGaussianBlur stdDeviation='120'/></filter>";
        let svg = Svg::parse("", format!("<svg width='1920' height='1080'>{blur}{body}</svg>").as_bytes()).unwrap();
        let plan = svg.0.drawing.plan([1920.0 * zoom, 1080.0 * zoom]).unwrap();
        (plan.fineness, plan.has_sheets)
    }

    #[test]
    fn layers_are_drawn_coarser_only_if_they_are_too_much_and_may_be_seen_whole() {
        let groups = |radius: u32| format!("<circle cx='960' cy='540' r='{radius}' opacity='0.5'/>").repeat(300);
        assert_eq!([plan(&groups(200), 2.0), plan(&groups(500), 0.5), plan(&groups(500), 8.0)], [(1.0, false); 3]);
        assert!(matches!(plan(&groups(500), 2.0), (0.26..0.5, false)));
    }

    #[test]
    fn blurs_are_shared_between_tiles_only_if_they_are_too_much_or_would_not_meet() {
        let blurs = "<circle cx='960' cy='540' r='400' filter='url(#f)'/>".repeat(7);
        assert_eq!([1.0, 2.0].map(|zoom| plan(&blurs, zoom).1), [false, true]);
        assert!(plan(&blurs[..blurs.len() / 7], 2.0).1 && !plan("<circle r='9' filter='url(#f)'/>", 2.0).1);
    }
}
