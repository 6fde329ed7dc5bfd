//! Finds what is left of the boundary of each mark where its neighbours overlap it, so that a buried corner makes no spike.

use std::rc::Rc;

use smallvec::SmallVec;

use super::marks::Mark;
use crate::cache::Cache;
use crate::geometry::{Path, Transform};
use crate::order::sort_by_number;
use crate::raster::Boundary;
use crate::work::Work;

/// Paths, each with the map into the units of the one that it may cover.
type Neighbours = SmallVec<[(Path, Transform); 1]>;

pub(super) struct Boundaries(pub Cache<(Path, Neighbours), Rc<Boundary>>);

impl Boundaries {
    /// It is empty if there are neighbours, and they cover nothing.
    pub fn of(&mut self, path: &Path, neighbours: Neighbours) -> Rc<Boundary> {
        let key = (path.clone(), neighbours);
        self.0.get(&key).unwrap_or_else(|| {
            let boundary = Some(Boundary::new(path, &key.1)).filter(|own| key.1.is_empty() || own.burial.is_some());
            let boundary = boundary.unwrap_or_default();
            let bytes = boundary.bytes() + size_of_val(&*key.1);
            self.0.insert(key, Rc::new(boundary), bytes)
        })
    }

    /// Gives each mark that others cover in part what is left of its boundary.
    pub fn bury(&mut self, marks: &mut [Mark<'_>]) {
        /// The pixels within which boxes count as touching.
        const SLACK: f64 = 1e-3;
        let shown = marks.iter().enumerate().filter(|(_, mark)| mark.state().opacity > 0);
        let mut inks = Vec::from_iter(shown.filter_map(|(index, mark)| {
            let (path, to_pixels) = mark.contours()?;
            Some((to_pixels.map_bounds(path.bounds()), index, path, to_pixels))
        }));
        sort_by_number(&mut inks, |([left, ..], ..)| *left);
        let mut pairs = Vec::new();
        for (first, ([_, top, right, bottom], ..)) in inks.iter().enumerate() {
            let later = (first + 1..inks.len())
                .take_while(|&second| inks[second].0[0] <= right + SLACK && Work::Shapes.spend(1, 20));
            let touching =
                later.filter(|&second| inks[second].0[1] <= bottom + SLACK && *top <= inks[second].0[3] + SLACK);
            pairs.extend(touching.flat_map(|second| [[first, second], [second, first]]));
        }
        sort_by_number(&mut pairs, |&[first, second]| first as f64 * inks.len() as f64 + second as f64);
        for pairs in pairs.chunk_by(|a, b| a[0] == b[0]) {
            let (_, index, path, to_pixels) = &inks[pairs[0][0]];
            // It does not depend on where the two lie, so that it is found again.
            let neighbour = |&[_, other]: &[usize; 2]| {
                let (.., path, own) = &inks[other];
                (
                    path.clone(),
                    to_pixels.linear().inverse().after(own.with_offset([own.dx - to_pixels.dx, own.dy - to_pixels.dy])),
                )
            };
            let near = pairs.iter().take_while(|_| Work::Shapes.spend(1, 100)).map(neighbour);
            let covering: Neighbours =
                near.filter(|other| self.of(path, [other.clone()].into()).burial.is_some()).collect();
            marks[*index].buried = (!covering.is_empty()).then(|| self.of(path, covering));
        }
    }
}
