//! Carries the focus from a subtree to the one that is built in its place.

use crate::{NodeId, Ui};

/// Where the focus is in one child of a node.
pub(super) struct FocusMark {
    child: NodeId,
    /// The way down from the child, as places among siblings, the last step first.
    path: Vec<usize>,
    kind: &'static str,
}

impl FocusMark {
    pub fn within(ui: &Ui, outer: NodeId) -> Option<Self> {
        let focus = ui.focus()?;
        let lineage = || std::iter::successors(Some(focus), |&node| ui.parent(node));
        let child = lineage().find(|&node| ui.parent(node) == Some(outer))?;
        let place = |node| ui.children(ui.parent(node)?).position(|sibling| sibling == node);
        let path = lineage().take_while(|&node| node != child).map(place).collect::<Option<_>>()?;
        Some(Self { child, path, kind: ui[focus].kind() })
    }

    pub fn child(&self) -> NodeId {
        self.child
    }

    /// Focuses the same place under `heir`, if the focus went with the old child and the same kind of node is there.
    pub fn restore(&self, ui: &mut Ui, heir: NodeId) {
        if ui.focus().is_none() && ui.get(heir).is_some() {
            let found = self.path.iter().rev().try_fold(heir, |node, &place| ui.children(node).nth(place));
            if let Some(node) = found.filter(|&node| ui[node].kind() == self.kind) {
                ui.set_focus_in_place(node);
            }
        }
    }
}
