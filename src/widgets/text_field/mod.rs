//! Text to edit.

use crate::{Node, Painter, Widget};

/// Text to edit.
#[derive(Clone, Debug)]
pub struct TextField;

impl TextField {
    /// An empty field.
    pub fn new() -> Node<Self> {
        Node::new(Self)
    }
}

impl Widget for TextField {
    fn paint(&self, _painter: &mut Painter<'_>) {}
}
