//! Rows and columns.

use super::look::derefs_to;
use crate::builders::builders;
use crate::{AlignItems, Arrangement, Flex, Justify, Node, Painter, Widget};

/// Gives a node the builders of the [`Flex`] that its widget derefs to.
macro_rules! flex_builders {
    ($name:ident) => {
        impl Node<$name> {
            builders! { Flex:
                with_gap = set_gap(gap: f32);
                with_wrap = set_wrap(wrap: bool);
                with_line_gap = set_line_gap(gap: f32);
                with_align_items = set_align_items(align: AlignItems);
                with_justify = set_justify(justify: Justify);
            }
        }
    };
}

pub(super) use flex_builders;

macro_rules! line_widget {
    ($(#[$doc:meta])* $name:ident, $kind:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(Flex);

        impl $name {
            #[doc = concat!("An empty ", $kind, ".")]
            pub fn new() -> Node<Self> {
                Node::new(Self(Flex::default()))
            }
        }

        flex_builders!($name);
        derefs_to!($name.0: Flex);

        impl Widget for $name {
            fn paint(&self, _painter: &mut Painter<'_>) {}

            fn arrangement(&self) -> Arrangement {
                Arrangement::$name(self.0)
            }

            fn kind(&self) -> &'static str {
                $kind
            }
        }
    };
}

line_widget! {
    /// Lays its children out from left to right, or mirrored if its direction is right to left, as CSS flexbox does.
    /// It derefs to its [`Flex`] settings.
    ///
    /// A child whose width is in design units keeps it. The others shrink, and labels wrap, before any is pushed out.
    ///
    /// ```
    /// use rimlight::{Extent, Label, Row, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let row = ui.add(ui.root(), Row::new().with_gap(8.0).with_size(200.0, Extent::Auto));
    /// ui.add(row, Label::new("Espresso").with_grow(1.0));
    /// let price = ui.add(row, Label::new("2.40"));
    /// assert_eq!(ui.rect(price).right().round(), 200.0);
    /// ```
    Row, "row"
}

line_widget! {
    /// Lays its children out from top to bottom, as CSS flexbox does. It derefs to its [`Flex`] settings.
    ///
    /// ```
    /// use rimlight::{Column, Panel, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let column = ui.add(ui.root(), Column::new().with_gap(8.0));
    /// ui.add(column, Panel::new().with_size(50.0, 20.0));
    /// ui.add(column, Panel::new().with_size(50.0, 20.0));
    /// assert_eq!(ui.rect(column).height, 48.0);
    /// ```
    Column, "column"
}
