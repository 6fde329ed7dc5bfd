//! Says what a test acts on.

use crate::error::quote;
use crate::{Handle, NodeId, PixelPoint, Ui};

/// A node or a point of the screen. It comes from [`id`], or converts from a handle or from `[x, y]` in screen pixels.
#[derive(Clone, Debug)]
pub struct Locator(By);

#[derive(Clone, Debug)]
enum By {
    Id(String),
    Node(NodeId),
    Point(PixelPoint),
}

/// The node with this id.
pub fn id(id: impl Into<String>) -> Locator {
    Locator(By::Id(id.into()))
}

impl Locator {
    #[track_caller]
    pub(super) fn point(&self, ui: &mut Ui) -> PixelPoint {
        let node = match &self.0 {
            By::Point(point) => return *point,
            By::Node(node) => *node,
            By::Id(id) => match ui.find_node(id) {
                Some(node) => node,
                None => panic!(
                    "no node has the id {}; there are {}",
                    quote(id),
                    Vec::from_iter(ui.ids().map(quote)).join(", ")
                ),
            },
        };
        let Some(point) = ui.click_point(node) else { panic!("{:?} is not on screen", &ui[node]) };
        point
    }
}

impl From<NodeId> for Locator {
    fn from(node: NodeId) -> Self {
        Self(By::Node(node))
    }
}

impl<W> From<Handle<W>> for Locator {
    fn from(handle: Handle<W>) -> Self {
        Self(By::Node(handle.into()))
    }
}

impl From<PixelPoint> for Locator {
    fn from(point: PixelPoint) -> Self {
        Self(By::Point(point))
    }
}

impl From<[i32; 2]> for Locator {
    fn from([x, y]: [i32; 2]) -> Self {
        PixelPoint::new(x as f32, y as f32).into()
    }
}
