//! Finds a node by its id, or says why there is none.

use crate::error::{Error, ErrorKind, Result, quote, suggestion, with_article};
use crate::ui::{Handle, NodeId, Ui, Widget};

impl Ui {
    /// The node with this id, whose widget is a `W`.
    ///
    /// ```
    /// use rimlight::{Label, Slider, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let volume = ui.add(ui.root(), Slider::new(0.0, 1.0).with_id("volume"));
    /// assert_eq!(ui.find::<Slider>("volume")?, volume);
    /// assert_eq!(ui.find::<Label>("volume").unwrap_err().to_string(), "`volume` is a slider, not a label");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no node has the id, with the nearest that one has; or if its widget is something else.
    pub fn find<W: Widget>(&self, id: &str) -> Result<Handle<W>> {
        let invalid = |message| Error::new(ErrorKind::Invalid, message);
        let node = self.require_node(id)?;
        self.downcast(node).ok_or_else(|| {
            let (kind, full) = (self[node].kind(), std::any::type_name::<W>());
            let found = if node == self.root() { "the root".to_owned() } else { with_article(kind) };
            // An app's widget may call itself as a built-in one does.
            let wanted = Some(hyphenated(full)).filter(|name| name != kind).unwrap_or(full.to_owned());
            invalid(format!("{} is {found}, not {}", quote(id), with_article(&wanted)))
        })
    }

    /// The node with this id, of any kind.
    pub fn find_node(&self, id: &str) -> Option<NodeId> {
        self.tree.find(id).map(NodeId)
    }

    /// The same for a node that must be there.
    ///
    /// # Errors
    /// If no node has the id, with the nearest that one has.
    pub fn require_node(&self, id: &str) -> Result<NodeId> {
        let missing = || format!("no such id {}{}", quote(id), suggestion(id, self.ids()));
        self.find_node(id).ok_or_else(|| Error::new(ErrorKind::Invalid, missing()))
    }

    /// Every id in use, in an order that depends only on the tree's history.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.tree.slots.values().filter_map(|slot| slot.node().id())
    }
}

/// A type's name as a kind's is written, since only a value can be asked its kind: `text-field` for `TextField`.
fn hyphenated(type_name: &str) -> String {
    let name = type_name.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(type_name);
    let letters = name.char_indices().flat_map(|(at, letter)| {
        (at > 0 && letter.is_uppercase()).then_some('-').into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}
