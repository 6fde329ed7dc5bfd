//! Finds the contours along which a picture's alpha is a half, by marching squares.

use std::collections::BTreeMap;

use super::Picture;
use crate::geometry::Path;

/// The line between two neighbouring pixels' centres, from the one inside the shape to the one outside.
type Crossing = [[i32; 2]; 2];

/// The area where alpha is at least a half, in the picture's pixels. Holes wind the other way.
pub(crate) fn silhouette(picture: &Picture) -> Path {
    let bounds = picture.bounds();
    let alpha = |[x, y]: [i32; 2]| if bounds.contains(x, y) { f32::from(picture.tail(x, y)[0][3]) } else { 0.0 };
    let mut next: BTreeMap<Crossing, Crossing> = BTreeMap::new();
    for (x, y) in (bounds.top - 1..bounds.bottom).flat_map(|y| (bounds.left - 1..bounds.right).map(move |x| (x, y))) {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        let inside = corners.map(|corner| alpha(corner) > 127.5);
        // Going round the square, each way into the shape is joined to the next way out.
        for before in (0..4).filter(|&i| !inside[i] && inside[(i + 1) % 4]) {
            let after = (before + 2..).find(|i| !inside[i % 4]).unwrap_or(before + 4);
            next.insert([corners[(before + 1) % 4], corners[before]], [corners[(after - 1) % 4], corners[after % 4]]);
        }
    }
    let mut path = Path::builder();
    while let Some(mut crossing) = next.keys().next().copied() {
        while let Some(following) = next.remove(&crossing) {
            let [inner, outer] = crossing;
            let part = (alpha(inner) - 127.5) / (alpha(inner) - alpha(outer));
            let [x, y] = [0, 1].map(|axis| inner[axis] as f32 + 0.5 + (outer[axis] - inner[axis]) as f32 * part);
            (path, crossing) = (path.line_to(x, y), following);
        }
        path = path.close();
    }
    path.build()
}
