//! A grid.

use super::look::derefs_to;
use crate::builders::builders;
use crate::{AlignContent, AlignItems, Arrangement, Form, Key, Keys, Kind, Node, Painter, Track, Tracks, Widget};

/// Lays its children out in cells, row by row, as CSS does. It derefs to its [`Tracks`].
///
/// ```
/// use rimlight::{Extent, Grid, Label, Track, Ui};
///
/// let mut ui = Ui::new();
/// let prices = Grid::new().with_columns([Track::Share(1.0), Track::Auto]).with_gap(8.0);
/// let prices = ui.add(ui.root(), prices.with_size(200.0, Extent::Auto));
/// let cells = ["Espresso", "2.40", "Tea", "1.90"].map(|text| ui.add(prices, Label::new(text)));
/// assert_eq!(ui.rect(cells[1]).x, ui.rect(cells[3]).x);
/// ```
#[derive(Clone, Debug)]
pub struct Grid(Tracks);

impl Grid {
    /// An empty grid of one column.
    pub fn new() -> Node<Self> {
        Node::new(Self(Tracks::default()))
    }
}

impl Node<Grid> {
    builders! { Tracks:
        with_columns = set_columns(columns: impl IntoIterator<Item = Track>);
        with_rows = set_rows(rows: impl IntoIterator<Item = Track>);
        with_min_column_width = set_min_column_width(width: f32);
        with_gap = set_gap(gap: f32);
        with_line_gap = set_line_gap(gap: f32);
        with_align_items = set_align_items(align: AlignItems);
        with_justify_items = set_justify_items(align: AlignItems);
        with_align_content = set_align_content(align: AlignContent);
        with_justify = set_justify(justify: AlignContent);
    }
}

impl Grid {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("grid", "Lays its children out in a CSS grid, row by row.", Self::new).with_keys(
            Tracks::keys(),
            |own| &own.0,
            |own| &mut own.0,
        )
    }
}

impl Tracks {
    /// The keys of a grid, for a [`Kind`] whose widget is arranged as one.
    pub fn keys() -> Keys<Self> {
        Keys::new()
            .with_key(Key::new(
                "columns",
                "A number of equal columns, or a list of widths such as 80, `25%`, `auto`, `1fr` or `minmax(80, 1fr)`.",
                Form::tracks(),
                |own: &Self| own.columns().to_vec(),
                Self::set_columns,
            ))
            .with_key(Key::new(
                "rows",
                "A number of equal rows, or a list of heights, written as `columns` is. Further rows are `auto`.",
                Form::tracks(),
                |own: &Self| own.rows().to_vec(),
                Self::set_rows,
            ))
            .with_key(Key::new(
                "min-column-width",
                "In place of `columns`: as many equal ones as fit at this width or more.",
                Form::distance().optional(),
                Self::min_column_width,
                Self::set_min_column_width,
            ))
            .with_key(Key::new("gap", "The room between its children.", Form::distance(), Self::gap, Self::set_gap))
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
                "justify-items",
                "Where children lie between the sides of their cells.",
                Form::align_items(),
                Self::justify_items,
                Self::set_justify_items,
            ))
            .with_key(Key::new(
                "align-content",
                "Where its rows lie in its height. `stretch` enlarges those that are `auto`.",
                Form::align_content(),
                Self::align_content,
                Self::set_align_content,
            ))
            .with_key(Key::new(
                "justify",
                "Where its columns lie in its width. `stretch` enlarges those that are `auto`.",
                Form::align_content(),
                Self::justify,
                Self::set_justify,
            ))
    }
}

impl Widget for Grid {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn arrangement(&self) -> Arrangement {
        Arrangement::Grid(self.0.clone())
    }

    fn kind(&self) -> &'static str {
        "grid"
    }
}

derefs_to!(Grid.0: Tracks);
