//! Keeps what an input method is composing from being lost, or entered twice, when the user turns to something else.

use std::ops::Range;
use std::time::Duration;

use crate::render::NodeKey;
use crate::ui::{Event, Ui};

/// How long an input method may take to commit what has already been kept.
const ECHO_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(in crate::ui) enum Composition {
    #[default]
    None,
    /// This node shows this text.
    Open(NodeKey, String),
    /// This text was kept at this time, without the input method's word.
    Committed(String, Duration),
}

impl Composition {
    pub fn is_open_in(&self, node: NodeKey) -> bool {
        matches!(self, Self::Open(key, _) if *key == node)
    }

    #[cfg(any(feature = "scene", feature = "testing"))]
    pub fn has_committed(&self, text: &str) -> bool {
        matches!(self, Self::Committed(kept, _) if kept == text)
    }

    /// After a key, the same text is typed anew.
    pub fn note_key(&mut self) {
        if matches!(self, Self::Committed(..)) {
            *self = Self::None;
        }
    }
}

impl Ui {
    pub(super) fn compose(&mut self, text: String, cursor: Option<Range<usize>>) -> bool {
        let Some(node) = self.focus() else { return false };
        if !text.is_empty() {
            self.composition = Composition::Open(node.0, text.clone());
        } else if self.composition.is_open_in(node.0) {
            self.composition = Composition::None;
        }
        let cursor = cursor.filter(|cursor| text.get(cursor.clone()).is_some());
        self.deliver(node.0, &Event::Compose(text, cursor))
    }

    pub(super) fn text(&mut self, text: String) -> bool {
        let is_echo = matches!(
            std::mem::take(&mut self.composition),
            Composition::Committed(kept, at) if kept == text && self.clock.now() - at <= ECHO_TIME
        );
        is_echo || self.focus.node().is_some_and(|key| self.bubble(key, |_, _| Event::Text(text.clone())).is_some())
    }

    /// Has the node that is composing keep its text. One that does not, and still has the focus, goes on composing.
    pub(super) fn commit_composition(&mut self) {
        let Composition::Open(key, text) = &self.composition else { return };
        let (key, text) = (*key, text.clone());
        if self.tree.is_active(key) && self.deliver(key, &Event::Commit) || self.focus.node() != Some(key) {
            self.composition = Composition::Committed(text, self.clock.now());
        }
    }
}
