//! A grid.

use super::look::derefs_to;
use crate::builders::builders;
use crate::{AlignItems, Arrangement, Node, Painter, Track, Tracks, Widget};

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
