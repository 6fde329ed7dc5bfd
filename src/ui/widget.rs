//! The trait that gives a node its content, and the ways in which a node arranges its children.

use std::any::Any;

use crate::limits;
use crate::paint::{Measurement, Measurer, Painter};

/// The content of a [`Node`](crate::Node). Only [`paint`](Self::paint) is required.
///
/// A widget is painted and measured again after any `&mut` access to it, and at no other time but when its size, style
/// or scale changes. Both must therefore depend on the widget's own fields alone.
///
/// ```
/// use rimlight::{Color, Node, Painter, Rect, Ui, Widget};
///
/// struct Meter {
///     level: f32,
/// }
///
/// impl Widget for Meter {
///     fn paint(&self, painter: &mut Painter<'_>) {
///         let track = painter.content_rect();
///         painter.fill_box(track, 4.0, Color::BLACK.with_opacity(0.2));
///         painter.fill_box(Rect { width: track.width * self.level, ..track }, 4.0, Color::GREEN);
///     }
/// }
///
/// let mut ui = Ui::new();
/// let meter = ui.add(ui.root(), Node::new(Meter { level: 0.0 }).with_size(100.0, 8.0));
/// ui[meter].level = 0.5;
/// assert_eq!(ui.snapshot().pixel(25, 4), Color::GREEN);
/// ```
pub trait Widget: Any {
    /// Records what the widget looks like, over its node's background and under its children.
    fn paint(&self, painter: &mut Painter<'_>);

    /// How large the content is, which decides an `auto` size. By default there is none.
    fn measure(&self, _measurer: &mut Measurer<'_>) -> Measurement {
        Measurement::default()
    }

    /// How the children that have no position are arranged.
    fn arrangement(&self) -> Arrangement {
        Arrangement::Stack
    }

    /// What reports call this kind of widget.
    fn kind(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// How a node arranges the children that have no position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Arrangement {
    /// Each at the top left, over the widget's own content.
    #[default]
    Stack,
    /// From left to right. The widget's own content takes no room.
    Row(Flex),
    /// From top to bottom. The widget's own content takes no room.
    Column(Flex),
    /// As a stack, in a node that is exactly the visible part of the design, whatever its own position and size say.
    SafeArea,
}

/// Where children sit across a row or a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlignItems {
    /// Those with an `auto` size fill it.
    #[default]
    Stretch,
    /// At the top of a row, or the left of a column.
    Start,
    /// In the middle.
    Center,
    /// At the bottom of a row, or the right of a column.
    End,
    /// In a row, with their first baselines level.
    Baseline,
}

/// Where the spare room along a row or a column goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Justify {
    /// After the children.
    #[default]
    Start,
    /// Half before them and half after.
    Center,
    /// Before the children.
    End,
    /// Between them.
    SpaceBetween,
    /// Around each, so that the ends get half of what lies between two.
    SpaceAround,
    /// Between them and at the ends alike.
    SpaceEvenly,
}

/// The settings of a row or a column, which follow CSS flexbox.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flex {
    gap: f32,
    align_items: AlignItems,
    justify: Justify,
}

impl Flex {
    /// The design units between neighbours.
    pub fn gap(&self) -> f32 {
        self.gap
    }

    /// Sets the design units between neighbours.
    pub fn set_gap(&mut self, gap: f32) {
        self.gap = limits::DISTANCE.clamp(gap);
    }

    /// Where children sit across the line.
    pub fn align_items(&self) -> AlignItems {
        self.align_items
    }

    /// Sets where children sit across the line.
    pub fn set_align_items(&mut self, align: AlignItems) {
        self.align_items = align;
    }

    /// Where the spare room along the line goes.
    pub fn justify(&self) -> Justify {
        self.justify
    }

    /// Sets where the spare room along the line goes.
    pub fn set_justify(&mut self, justify: Justify) {
        self.justify = justify;
    }
}
