//! Rows and columns.

use std::ops::{Deref, DerefMut};

use crate::builders::builders;
use crate::{AlignItems, Arrangement, Flex, Justify, Node, Painter, Widget};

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

        impl Node<$name> {
            builders! { Flex:
                with_gap = set_gap(gap: f32);
                with_wrap = set_wrap(wrap: bool);
                with_line_gap = set_line_gap(gap: f32);
                with_align_items = set_align_items(align: AlignItems);
                with_justify = set_justify(justify: Justify);
            }
        }

        impl Widget for $name {
            fn paint(&self, _painter: &mut Painter<'_>) {}

            fn arrangement(&self) -> Arrangement {
                Arrangement::$name(self.0)
            }

            fn kind(&self) -> &'static str {
                $kind
            }
        }

        impl Deref for $name {
            type Target = Flex;

            fn deref(&self) -> &Flex {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Flex {
                &mut self.0
            }
        }
    };
}

line_widget! {
    /// Lays its children out from left to right, or mirrored if its direction is right to left, as CSS flexbox does. It derefs to its [`Flex`] settings.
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
