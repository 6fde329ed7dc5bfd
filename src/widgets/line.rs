//! Rows and columns.

use super::look::derefs_to;
use crate::builders::builders;
use crate::{AlignItems, Arrangement, Flex, Form, Justify, Key, Keys, Kind, Node, Painter, Widget};

/// Gives a node the builders of the [`Flex`] that its widget derefs to.
macro_rules! flex_builders {
    ($name:ident) => {
        impl Node<$name> {
            builders! { Flex:
                with_gap = set_gap(gap: f32);
                with_wrap = set_wrap(wrap: bool);
                with_wrap_reverse = set_wrap_reverse(reverse: bool);
                with_reverse = set_reverse(reverse: bool);
                with_align_content = set_align_content(align: $crate::AlignContent);
                with_line_gap = set_line_gap(gap: f32);
                with_align_items = set_align_items(align: AlignItems);
                with_justify = set_justify(justify: Justify);
            }
        }
    };
}

pub(super) use flex_builders;

impl Flex {
    /// The keys of a row or a column, for a [`Kind`] whose widget is arranged as one.
    pub fn keys() -> Keys<Self> {
        Keys::new()
            .with_key(Key::new("gap", "The room between its children.", Form::distance(), Self::gap, Self::set_gap))
            .with_key(Key::new(
                "wrap",
                "Lets children go on to further lines.",
                Form::flag(),
                Self::wrap,
                Self::set_wrap,
            ))
            .with_key(Key::new(
                "wrap-reverse",
                "Wraps, with each further line before the last.",
                Form::flag(),
                Self::wrap_reverse,
                Self::set_wrap_reverse,
            ))
            .with_key(Key::new(
                "reverse",
                "Lays its children out from the far end.",
                Form::flag(),
                Self::reverse,
                Self::set_reverse,
            ))
            .with_key(
                Key::new(
                    "line-gap",
                    "The room between lines of children; `gap` by default.",
                    Form::distance().optional(),
                    Self::own_line_gap,
                    Self::set_line_gap,
                )
                .with_start(|own, _| Some(own.line_gap())),
            )
            .with_key(Key::new(
                "align-items",
                "Where children lie across their line.",
                Form::align_items(),
                Self::align_items,
                Self::set_align_items,
            ))
            .with_key(Key::new(
                "align-content",
                "Where its lines lie, if it wraps.",
                Form::align_content(),
                Self::align_content,
                Self::set_align_content,
            ))
            .with_key(Key::new(
                "justify",
                "Where children lie along their line.",
                Form::choice("justification", JUSTIFICATIONS),
                Self::justify,
                Self::set_justify,
            ))
    }
}

const JUSTIFICATIONS: &[(&str, Justify)] = &[
    ("start", Justify::Start),
    ("center", Justify::Center),
    ("end", Justify::End),
    ("space-between", Justify::SpaceBetween),
    ("space-around", Justify::SpaceAround),
    ("space-evenly", Justify::SpaceEvenly),
];

macro_rules! line_widget {
    ($(#[$doc:meta])* $name:ident, $kind:literal, $about:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(Flex);

        impl $name {
            #[doc = concat!("An empty ", $kind, ".")]
            pub fn new() -> Node<Self> {
                Node::new(Self(Flex::default()))
            }

            pub(super) fn declare() -> Kind<Self> {
                Kind::new($kind, $about, Self::new).with_keys(Flex::keys(), |own| &own.0, |own| &mut own.0)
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
    /// A child whose width is in design units keeps it, unless it has a basis or a shrink factor.
    /// The others shrink, and labels wrap, before any is pushed out.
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
    Row, "row", "Lays its children out side by side, as CSS flexbox does."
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
    Column, "column", "Lays its children out one below another, as CSS flexbox does."
}
