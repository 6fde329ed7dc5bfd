//! Tells which nodes the user has in hand, so that a list can keep their rows where they are.

use crate::render::NodeKey;
use crate::ui::{Arrangement, Interaction, NodeId, Ui};

/// The rows that held a node in use when that was last looked at. None is let go while callbacks run, since a press passes
/// from one node to the next, and a choice is reported after its menu has closed.
#[derive(Default)]
pub(in crate::ui) struct RowsInUse(smallvec::SmallVec<[NodeKey; 4]>);

impl Ui {
    /// The nodes that the user has in hand: those that are held down, the field that is being edited, and the modal
    /// overlay that is open. A change of data should neither move nor replace these. Their rows count too, until the
    /// callbacks of an input have all run.
    ///
    /// A widget that arranges [rows](Arrangement::Rows) is [updated](crate::Widget::update) when one of those ceases to
    /// hold any.
    pub fn nodes_in_use(&self) -> impl Iterator<Item = NodeId> {
        let held = self.pointers.captors().chain(self.focus.pressed_by_space());
        let is_field =
            |&key: &NodeKey| self.get(NodeId(key)).is_some_and(|node| node.interaction() == Interaction::Text);
        let all = held.chain(self.focus.node().filter(is_field)).chain(self.overlays.top_modal());
        let lately = self.rows_in_use.0.iter().copied().filter(|_| self.is_in_callback());
        all.chain(lately).filter(|&key| self.tree.slots.contains_key(key)).map(NodeId)
    }

    pub(in crate::ui) fn follow_rows_in_use(&mut self) {
        let tree = &self.tree;
        let list_of = |row: NodeKey| {
            tree.slots.get(row)?.parent.filter(|&list| tree.slots[list].layout.arrangement == Arrangement::Rows)
        };
        let rows = self.nodes_in_use().flat_map(|node| tree.lineage(node.0)).filter(|&key| list_of(key).is_some());
        let mut now = RowsInUse(rows.collect());
        now.0.sort_unstable();
        now.0.dedup();
        let freed = self.rows_in_use.0.iter().filter(|row| !now.0.contains(row)).filter_map(|&row| list_of(row));
        for list in smallvec::SmallVec::<[_; 4]>::from_iter(freed) {
            self.tree.mark(list);
        }
        if std::mem::replace(&mut self.rows_in_use, now).0 != self.rows_in_use.0 {
            self.catch_up();
        }
    }
}
