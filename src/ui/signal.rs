//! What widgets tell the app of the user's doings.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;

use super::NodeId;

/// Something that a widget `W` reports with a value `T`, such as [`Button::CLICKED`](crate::Button::CLICKED). The
/// user or the passing of time sets one off: a change that the program makes never does.
pub struct Signal<W, T> {
    name: &'static str,
    is_assured: bool,
    types: PhantomData<fn(W) -> T>,
}

impl<W, T> Signal<W, T> {
    /// A signal for a widget of your own. No two of one widget's signals may have the same name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, is_assured: false, types: PhantomData }
    }

    /// The same signal, which is reported even if its node is removed first. Others are then dropped. It suits the start
    /// and the end of something that the app must not leave running.
    pub const fn assured(self) -> Self {
        Self { is_assured: true, ..self }
    }

    pub(super) fn with_value(self, node: NodeId, value: T) -> Emitted
    where
        T: 'static,
    {
        Emitted { is_assured: self.is_assured, ..Emitted::new(node, self.name, value) }
    }

    /// What reports call it.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl<W, T> Clone for Signal<W, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T> Copy for Signal<W, T> {}

impl<W, T> fmt::Debug for Signal<W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Signal").field(&self.name).finish()
    }
}

/// One signal of any node, for [`Ui::on_signal`](crate::Ui::on_signal).
#[derive(Debug)]
pub struct Emitted {
    node: NodeId,
    name: &'static str,
    pub(super) value: Box<dyn Any>,
    pub(super) is_assured: bool,
}

impl Emitted {
    pub(crate) fn new(node: NodeId, name: &'static str, value: impl Any) -> Self {
        Self { node, name, value: Box::new(value), is_assured: false }
    }

    /// The node that it came from.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The signal's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its value, if that is a `T`.
    pub fn value<T: 'static>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }
}
