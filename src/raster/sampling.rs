//! Chooses the pixels of a glyph that has been fitted to the grid, so that its strokes neither break nor run together.

use super::Mask;
use super::stems::{FINE, Stretch};
use crate::geometry::PixelRect;
use crate::work::Work;

/// Gives each pixel of `bounds` ink or none, by what its column and its row show of the glyph.
pub(super) fn sample(fine: &Mask, bounds: PixelRect, columns: &[Stretch], rows: &[Stretch]) -> Mask {
    let cell = |index: usize| [columns[index % columns.len()], rows[index / columns.len()]];
    let mut gray = Mask::new(bounds);
    gray.coverage_mut().iter_mut().enumerate().for_each(|(index, pixel)| *pixel = mean(fine, cell(index)));
    let mut crisp = gray.crisp(bounds);
    let (gray, inked, width) = (gray.coverage(), crisp.coverage_mut(), columns.len());

    // Strokes that only come near each other stay apart, or a 6 would close into an 8.
    for index in 0..gray.len() {
        let right = (index % width + 1 < width).then_some((0, index + 1));
        for (axis, next) in right.into_iter().chain((index + width < gray.len()).then_some((1, index + width))) {
            if inked[index] & inked[next] > 0 && are_apart(fine, cell(index), cell(next), axis) {
                let spare = [(index, next), (next, index)]
                    .into_iter()
                    .filter(|&(own, other)| is_spare(inked, width, own, other));
                if let Some((weaker, _)) = spare.min_by_key(|&(own, _)| gray[own]).filter(|&(own, _)| gray[own] < 224) {
                    inked[weaker] = 0;
                }
            }
        }
    }
    // What sticks out, as the flag of a 1 does, keeps a pixel.
    for column in 0..width {
        let pixels = (column..gray.len()).step_by(width);
        if pixels.clone().all(|index| inked[index] == 0)
            && let Some(most) = pixels.max_by_key(|&index| gray[index]).filter(|&index| gray[index] >= 64)
        {
            inked[most] = 255;
        }
    }
    mend(inked, gray, width, pieces(fine.coverage(), fine.coverage(), fine.stride()));
    crisp
}

/// Joins up what has fallen into more pieces than are `wanted`, with the darkest pixels that do so.
fn mend(inked: &mut [u8], gray: &[u8], width: usize, wanted: usize) {
    let before = inked.to_vec();
    let (mut count, mut added) = (pieces(inked, &before, width), Vec::new());
    while count > wanted
        && let Some(darkest) = (0..gray.len()).filter(|&at| inked[at] == 0 && gray[at] > 0).max_by_key(|&at| gray[at])
    {
        inked[darkest] = 255;
        added.push(darkest);
        count = pieces(inked, &before, width);
    }
    for &index in added.iter().rev() {
        inked[index] = 0;
        if pieces(inked, &before, width) > count {
            inked[index] = 255;
        }
    }
}

/// How many groups of touching pixels have any that `seeds` has too. There are none once the allowance of work has gone.
fn pieces(pixels: &[u8], seeds: &[u8], width: usize) -> usize {
    if !Work::Shapes.spend(pixels.len(), 20) {
        return 0;
    }
    let (mut left, mut next, mut count) = (Vec::from_iter(pixels.iter().map(|&own| own >= 64)), Vec::new(), 0);
    for seed in (0..pixels.len()).filter(|&index| seeds[index] >= 64) {
        count += usize::from(left[seed]);
        next.push(seed);
        while let Some(index) = next.pop() {
            if std::mem::take(&mut left[index]) {
                next.extend(neighbours(index, width).into_iter().flatten().filter(|&at| left.get(at) == Some(&true)));
            }
        }
    }
    count
}

/// Those of a pixel, round from its right. Some may lie below the last row.
fn neighbours(index: usize, width: usize) -> [Option<usize>; 8] {
    let (x, y) = (index % width, index / width);
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]].map(|[right, down]| {
        Some(y.checked_add_signed(down)? * width + x.checked_add_signed(right).filter(|&x| x < width)?)
    })
}

/// Whether the inked neighbours of a pixel, apart from `other`, are there and still touch one another without it.
fn is_spare(inked: &[u8], width: usize, index: usize, other: usize) -> bool {
    let around = neighbours(index, width).map(|at| at.is_some_and(|at| at != other && inked.get(at) == Some(&255)));
    let groups = (0..8).step_by(2).filter(|&side| !around[side] && (around[side + 1] || around[(side + 2) % 8]));
    groups.count() == 1
}

/// Whether an all but empty line runs between the middles of two cells, of which `next` follows along `axis`.
fn are_apart(fine: &Mask, mut cell: [Stretch; 2], next: [Stretch; 2], axis: usize) -> bool {
    const STEPS: u8 = 6;
    let (from, step) = (cell[axis].middle(), (next[axis].middle() - cell[axis].middle()) / f32::from(STEPS));
    (0..STEPS).any(|line| {
        cell[axis] = Stretch { start: from + step * f32::from(line), end: from + step * f32::from(line + 1) };
        mean(fine, cell) < 40
    })
}

/// The mean coverage of a rectangle of the glyph, or a little less.
fn mean(fine: &Mask, [x, y]: [Stretch; 2]) -> u8 {
    /// This keeps curves and diagonals as light as the stems, which are more often rounded down than up.
    const WEIGHT: f32 = 0.92;
    let shares = |stretch: Stretch, least: i32, limit: i32| {
        let [start, end] = [stretch.start, stretch.end].map(|at| at * FINE as f32);
        let places = (start.floor() as i32).max(least)..(end.ceil() as i32).min(limit);
        places.map(move |at| (at, (end.min(at as f32 + 1.0) - start.max(at as f32)) / (end - start)))
    };
    let (bounds, mut sum) = (fine.bounds(), 0.0);
    for (row, down) in shares(y, bounds.top, bounds.bottom) {
        for (column, across) in shares(x, bounds.left, bounds.right) {
            sum += f32::from(fine.tail(column, row)[0]) * across * down;
        }
    }
    (sum * WEIGHT + 0.5) as u8
}
