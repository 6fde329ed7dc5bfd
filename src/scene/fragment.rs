//! Adds a piece of a scene to a tree that is already there.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::apply::structure::FOR;
use super::apply::{Batch, Target};
use super::syntax::{Parser, Source, parse};
use crate::error::Result;
use crate::property::{Data, Fault};
use crate::{NodeId, Ui};

impl Ui {
    /// Appends a node that is written in TOML, with its `children`, whole or not at all. It can use the scene's styles,
    /// and paths in it start where the scene's do.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let card = ui.add_toml(ui.root(), r#"
    ///     kind = "column"
    ///     children = [{ kind = "label", id = "price", text = "2.40" }]
    /// "#)?;
    /// assert_eq!(ui.parent(ui.find::<Label>("price")?), Some(card));
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not valid for this tree, as when an id is in use, or a file that it names cannot be read. No node has then
    /// been added. The error has the line and column.
    ///
    /// # Panics
    /// If `parent` has been removed.
    #[track_caller]
    pub fn add_toml(&mut self, parent: impl Into<NodeId>, node: &str) -> Result<NodeId> {
        self.add_fragment(parent.into(), node, parse::toml)
    }

    /// The same for JSON.
    ///
    /// # Errors
    /// As for [`add_toml`](Self::add_toml).
    ///
    /// # Panics
    /// If `parent` has been removed.
    #[track_caller]
    pub fn add_json(&mut self, parent: impl Into<NodeId>, node: &str) -> Result<NodeId> {
        self.add_fragment(parent.into(), node, parse::json)
    }

    #[track_caller]
    fn add_fragment(&mut self, parent: NodeId, text: &str, parse: Parser) -> Result<NodeId> {
        let parent = NodeId(self.live(parent));
        let source = Arc::new(Source::decode("<fragment>", 1, text.as_bytes())?);
        source.read_with(parse, |node| add(Batch::new(self).reading(&source), parent, &node))
    }
}

pub(super) fn add(mut batch: Batch<'_>, parent: NodeId, node: &Data) -> Result<NodeId, Fault> {
    if let Some(repeat) = node.get(FOR).and_then(Data::present) {
        return Err(repeat.fault("a fragment is one node, so put `for` on a child of it"));
    }
    let (top, allowance) = (Rc::new(Cell::new(None)), batch.ui.allowance());
    batch.add(Target::Live(parent), node)?;
    node.afford(0)?;
    drop(allowance);
    let found = top.clone();
    batch.change_node(Target::New(0), move |_, node| found.set(Some(node)));
    batch.commit();
    top.get().ok_or_else(|| node.fault("this node was removed as it was added"))
}
