//! Finds the nodes under the pixels that differ from a golden.

use super::locator::describe;
use crate::order::sort_by_number;
use crate::{NodeId, Ui};

const MOST: usize = 20;

/// A node that lies under pixels which differ from a golden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Culprit {
    /// Its kind and its id, or else those of the nearest node above it that has an id.
    pub name: String,
    /// How many of those pixels lie on it.
    pub pixels: usize,
}

/// Gives each pixel to the topmost node that draws around it, or else to the root. `places` are in the order of their rows.
pub(super) fn under(ui: &Ui, places: Vec<[i32; 2]>) -> Vec<Culprit> {
    let mut rows = Vec::from_iter(places.chunk_by(|a, b| a[1] == b[1]).map(|row| (row[0][1], row.to_vec())));
    let (mut counts, mut order) = (Vec::<(NodeId, usize)>::new(), foldhash::HashMap::default());
    for (node, area) in ui.drawn_areas().into_iter().rev() {
        let first = rows.partition_point(|&(y, _)| y < area.top);
        let taken = rows[first..].iter_mut().take_while(|(y, _)| *y < area.bottom).map(|(_, row)| {
            let [start, end] = [area.left, area.right].map(|edge| row.partition_point(|&[x, _]| x < edge));
            row.drain(start..end).len()
        });
        let count = taken.sum::<usize>();
        if count > 0 {
            let place = *order.entry(node).or_insert(counts.len());
            counts.extend((place == counts.len()).then_some((node, 0)));
            counts[place].1 += count;
        }
    }
    sort_by_number(&mut counts, |&(_, count)| -(count as f64));
    counts.into_iter().take(MOST).map(|(node, pixels)| Culprit { name: name(ui, node), pixels }).collect()
}

/// One with no id is placed by the nearest above it that has one.
fn name(ui: &Ui, node: NodeId) -> String {
    let known = std::iter::successors(Some(node), |&own| ui.parent(own)).find(|&own| ui[own].id().is_some());
    match known.filter(|&known| known != node && known != ui.root()) {
        Some(above) => format!("{} in {}", describe(ui, node), describe(ui, above)),
        None => describe(ui, node),
    }
}
