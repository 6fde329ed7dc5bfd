//! Copyable names for what a `Ui` owns: nodes and stored values.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::render::NodeKey;
use crate::ui::{Node, Ui, Widget};

/// Names a node of any kind. A [`Handle`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) NodeKey);

/// Names a node whose widget is a `W`. It is `Copy` and `Send`, and goes stale when the node is removed. It means
/// something only to the [`Ui`] that made it.
pub struct Handle<W>(pub(in crate::ui) NodeKey, pub(in crate::ui) PhantomData<fn() -> W>);

impl<W> From<Handle<W>> for NodeId {
    fn from(handle: Handle<W>) -> Self {
        Self(handle.0)
    }
}

slotmap::new_key_type! {
    pub(in crate::ui) struct StateKey;
}

/// Names a value kept by [`Ui::store`]. It is `Copy` and `Send`.
pub struct State<T>(pub(in crate::ui) StateKey, pub(in crate::ui) PhantomData<fn() -> T>);

/// Deriving these would ask them of the type parameter too.
macro_rules! plain_name {
    ($($name:ident),*) => {$(
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T> Eq for $name<T> {}

        impl<T> Hash for $name<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{}>({:?})", stringify!($name), std::any::type_name::<T>(), self.0)
            }
        }
    )*};
}

plain_name!(Handle, State);

/// What a [`Ui`] can be indexed by: a [`Handle`], a [`NodeId`] or a [`State`].
pub trait UiIndex: Copy + fmt::Debug + sealed::Sealed {
    /// What it names.
    type Output: ?Sized;

    #[doc(hidden)]
    fn get(self, ui: &Ui) -> Option<&Self::Output>;

    #[doc(hidden)]
    fn get_mut(self, ui: &mut Ui) -> Option<&mut Self::Output>;
}

mod sealed {
    pub trait Sealed {
        /// Why one names nothing.
        const ABSENCE: &str = "has been removed";
    }

    impl Sealed for super::NodeId {}
    impl<W> Sealed for super::Handle<W> {}
    impl<T> Sealed for super::State<T> {
        const ABSENCE: &str = "has been removed, or is lent";
    }
}

impl UiIndex for NodeId {
    type Output = Node;

    fn get(self, ui: &Ui) -> Option<&Node> {
        Some(ui.tree.slots.get(self.0)?.node())
    }

    fn get_mut(self, ui: &mut Ui) -> Option<&mut Node> {
        Some(ui.tree.lend(self.0)?.node_mut())
    }
}

impl<W: Widget> UiIndex for Handle<W> {
    type Output = Node<W>;

    fn get(self, ui: &Ui) -> Option<&Node<W>> {
        (&*ui.tree.slots.get(self.0)?.node as &dyn Any).downcast_ref()
    }

    fn get_mut(self, ui: &mut Ui) -> Option<&mut Node<W>> {
        (ui.tree.lend(self.0)? as &mut dyn Any).downcast_mut()
    }
}

impl<T: 'static> UiIndex for State<T> {
    type Output = T;

    fn get(self, ui: &Ui) -> Option<&T> {
        ui.states.get(self.0)?.downcast_ref()
    }

    fn get_mut(self, ui: &mut Ui) -> Option<&mut T> {
        ui.states.get_mut(self.0)?.downcast_mut()
    }
}

impl<I: UiIndex> Index<I> for Ui {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        let Some(found) = index.get(self) else { gone(index) };
        found
    }
}

impl<I: UiIndex> IndexMut<I> for Ui {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        let Some(found) = index.get_mut(self) else { gone(index) };
        found
    }
}

#[track_caller]
pub(in crate::ui) fn gone<I: UiIndex>(index: I) -> ! {
    panic!("{index:?} {}", I::ABSENCE)
}
