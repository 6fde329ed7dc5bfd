//! Fits a small glyph to the grid of pixels, so that it reads well with no greys.
//!
//! Each axis is stretched piece by piece until the glyph's ends and the edges of its stems lie between pixels, with a pixel
//! of space between stems. What is not a stem, such as a diagonal, goes along.

use super::Mask;
use super::sampling::sample;
use super::stems::{Profile, Stem, Stretch};
use crate::geometry::PixelRect;
use crate::work::Work;

/// What the glyphs of one font and size have in common. All is in pixels, with y going down from the baseline.
pub(crate) struct Fitter {
    em: f32,
    growth: f32,
    /// The heights at which many letters end, and where each goes, from the top down.
    heights: Vec<Pin>,
    /// The usual size of a stem, along x and y.
    stems: [f32; 2],
}

/// A place along an axis, and the edge between pixels that it goes to.
#[derive(Clone, Copy, Debug)]
struct Pin {
    from: f32,
    to: i32,
}

/// A stem, the pixels that it gets, and those that must lie between it and what comes before it.
struct Slot {
    stem: Stem,
    size: i32,
    gap: i32,
}

fn round(value: f32) -> i32 {
    (value + 0.5).floor() as i32
}

impl Fitter {
    /// The most pixels to the em at which fitting is worth its while.
    pub const LARGEST: f32 = 48.0;

    /// `heights` has the x-height first. `letter` is a round one, magnified as for [`fit`](Self::fit).
    pub fn new(em: f32, heights: impl Iterator<Item = f32>, letter: Option<&Mask>) -> Self {
        let [upright, level] = [0, 1].map(|axis| {
            let stems = letter.map_or(Vec::new(), |letter| Profile::new(letter, axis, em).stems);
            stems.first().map_or(0.0, |stem| stem.across.size())
        });
        let growth = if upright > 0.0 { (0.75 - upright).max(0.0) / 2.0 } else { 0.0 };
        // Strokes that are meant to look alike stay so, where there are rows enough.
        let level = if em >= 16.0 && level > 0.8 * upright { level.max(upright) } else { level };
        let stems = [upright, level].map(|size| size + 2.0 * growth);
        let mut fitter = Self { em, growth, heights: vec![Pin { from: growth, to: 0 }], stems };
        for height in heights {
            let from = height + growth.copysign(height);
            if fitter.height_near(from).is_some() {
                continue;
            }
            // Small letters gain more from a row than they lose.
            let mut to = round(if height < 0.0 { height - 0.25 } else { height });
            let place = fitter.heights.partition_point(|other| other.from < from);
            if let Some(below) = fitter.heights.get(place).filter(|below| below.from - from > 0.1 * em) {
                to = to.min(below.to - 1);
            }
            fitter.heights.insert(place, Pin { from, to });
        }
        fitter
    }

    /// How far to grow a glyph before it is fitted, so that a hairline has enough ink to be followed round a curve.
    pub fn growth(&self) -> f32 {
        self.growth
    }

    /// How far apart two edges may be that are meant to look level, as those of an o and an x are.
    fn tolerance(&self) -> f32 {
        0.03 * self.em
    }

    fn height_near(&self, y: f32) -> Option<i32> {
        self.heights.iter().find(|height| (height.from - y).abs() <= self.tolerance()).map(|height| height.to)
    }

    /// The glyph whose coverage, magnified [`FINE`](super::FINE) times, is `fine`. Its columns start near zero, and are as many as `width`
    /// if that is given.
    pub fn fit(&self, fine: &Mask, width: Option<i32>) -> Mask {
        let nothing = || Mask::new(PixelRect::EMPTY);
        if !Work::Shapes.spend(fine.bounds().area() + 500, 20) {
            return nothing();
        }
        let [across, down] = [0, 1].map(|axis| Profile::new(fine, axis, self.em));
        let (Some(first), Some(last)) = (across.parts.first(), across.parts.last()) else { return nothing() };
        let whole = Stretch { start: first.start, end: last.end };
        let to = width.unwrap_or_else(|| self.width(whole, &across.stems)).max(1);
        let ends = [Pin { from: whole.start, to: 0 }, Pin { from: whole.end, to }];
        let ((left, columns), (top, rows)) =
            (cuts(&self.pins(&across, 0, &ends)), cuts(&self.pins(&down, 1, &self.heights)));

        sample(fine, PixelRect::new(left, top, columns.len() as u32, rows.len() as u32), &columns, &rows)
    }

    /// Rounding down more often than up keeps letters apart. A stem in the middle, as a T's, stays there.
    fn width(&self, whole: Stretch, stems: &[Stem]) -> i32 {
        let wanted = whole.size() - self.growth - 0.2;
        match stems.iter().find(|stem| (stem.across.middle() - whole.middle()).abs() < self.tolerance()) {
            Some(stem) => {
                let size = self.size_of(stem.across, 0);
                size + 2 * round((wanted - size as f32) / 2.0).max(0)
            }
            None => round(wanted),
        }
    }

    fn size_of(&self, stem: Stretch, axis: usize) -> i32 {
        let usual = self.stems[axis];
        round(if (stem.size() - usual).abs() < 0.3 * usual { usual } else { stem.size() } - 0.1).max(1)
    }

    /// Where the edges along an axis go, in order. `guides` tell roughly where everything does.
    fn pins(&self, profile: &Profile, axis: usize, guides: &[Pin]) -> Vec<Pin> {
        let level = |at: f32| self.height_near(at).filter(|_| axis == 1);
        let place = |at: f32| level(at).unwrap_or_else(|| round(follow(guides, at)));
        let place_stem = |stem: Stretch, size: i32| {
            let free = || round(follow(guides, stem.middle()) - size as f32 / 2.0);
            level(stem.end).map(|end| end - size).or(level(stem.start)).unwrap_or_else(free)
        };
        // From the last part back, so that a dot or an accent gives way to its letter.
        let mut pins = Vec::<Pin>::new();
        for &part in profile.parts.iter().rev() {
            let mut stems = profile.stems.clone();
            stems.retain(|stem| (part.start..part.end).contains(&stem.across.middle()));
            let [mut start, mut end] = [place(part.start), place(part.end)];
            if axis == 1 && level(part.start).is_none() && level(part.end).is_none() {
                // An accent needs its rows to show which way it leans.
                start = end - round(part.size() + 0.2);
            }
            let is_all = |stem: &Stem| part.size() - stem.across.size() < 2.0 * self.tolerance();
            if end <= start || stems.iter().any(is_all) {
                let size = self.size_of(stems.first().map_or(part, |stem| stem.across), axis);
                start = place_stem(part, size);
                end = start + size;
                stems.clear();
            }
            let limit = pins.last().map_or(end, |next| next.to - i32::from(next.from - part.end > self.tolerance()));
            let excess = (end - limit).max(0);
            [start, end] = [start - excess, end - excess];

            let (slots, mut gap) = self.slots(part, stems, axis, end - start);
            let mut needed: i32 = slots.iter().map(|slot| slot.gap + slot.size).sum();
            pins.push(Pin { from: part.end, to: end });
            for (index, Slot { stem, size, gap: before }) in slots.iter().enumerate().rev() {
                needed -= size;
                let (least, most) = (start + needed, end - gap - size);
                let to = match (index == 0 && *before == 0, index + 1 == slots.len() && gap == 0) {
                    (true, _) => least,
                    (_, true) => most,
                    _ => (place_stem(stem.across, *size) - excess).min(most).max(least),
                };
                pins.extend([Pin { from: stem.across.end, to: to + size }, Pin { from: stem.across.start, to }]);
                (needed, end, gap) = (needed - before, to, *before);
            }
            pins.push(Pin { from: part.start, to: start });
        }
        pins.reverse();
        pins
    }

    /// Thins the stems of a part, and then gives up the shortest, until they fit into `room`. Also gives the gap after the last.
    fn slots(&self, part: Stretch, mut stems: Vec<Stem>, axis: usize, room: i32) -> (Vec<Slot>, i32) {
        let gap = |distance: f32| i32::from(distance > (1.5 * self.tolerance()).max(0.45));
        loop {
            Work::Shapes.spend(stems.len(), 20);
            let ends = std::iter::once(part.start).chain(stems.iter().map(|stem| stem.across.end));
            let slot = |(&stem, before): (&Stem, f32)| Slot {
                stem,
                size: self.size_of(stem.across, axis),
                gap: gap(stem.across.start - before),
            };
            let mut slots = Vec::from_iter(stems.iter().zip(ends).map(slot));
            let last_gap = stems.last().map_or(0, |stem| gap(part.end - stem.across.end));
            let mut excess = slots.iter().map(|slot| slot.gap + slot.size).sum::<i32>() + last_gap - room;
            // Inner stems go first.
            for index in (1..slots.len()).chain(0..slots.len().min(1)) {
                if excess > 0 && slots[index].size > 1 {
                    (slots[index].size, excess) = (slots[index].size - 1, excess - 1);
                }
            }
            match (0..stems.len()).min_by_key(|&index| stems[index].length).filter(|_| excess > 0) {
                Some(shortest) => _ = stems.remove(shortest),
                None => return (slots, last_gap),
            }
        }
    }
}

/// Where a place goes if all between two pins is stretched evenly, and all beyond them is only moved.
fn follow(pins: &[Pin], at: f32) -> f32 {
    let next = pins.partition_point(|pin| pin.from <= at);
    let [before, after] = [pins[next.saturating_sub(1)], pins[next.min(pins.len() - 1)]];
    let slope = if after.from > before.from { (after.to - before.to) as f32 / (after.from - before.from) } else { 1.0 };
    before.to as f32 + (at - before.from) * slope
}

/// The first pixel, and the stretch of the glyph that each from there on shows.
fn cuts(pins: &[Pin]) -> (i32, Vec<Stretch>) {
    let cells = pins.windows(2).flat_map(|pair| {
        let count = pair[1].to - pair[0].to;
        let at = move |cell: i32| pair[0].from + (pair[1].from - pair[0].from) * cell as f32 / count as f32;
        (0..count).map(move |cell| Stretch { start: at(cell), end: at(cell + 1) })
    });
    (pins.first().map_or(0, |pin| pin.to), cells.collect())
}
