//! Fills a table's rows, and lines their cells up under the headings.

use std::rc::Rc;

use super::{Table, column};
use crate::{
    Align, AlignItems, Data, Extent, Flex, Handle, Label, List, ListRow, Margin, Node, NodeId, Overflow, Row, Ui,
};

type Make = Rc<dyn Fn(&mut Ui, Handle<ListRow>) -> NodeId>;
type Show = Rc<dyn Fn(&mut Ui, NodeId, usize)>;

/// How a program makes the cells of a column.
#[derive(Clone)]
pub(super) struct Cell {
    pub column: String,
    pub make: Make,
    pub show: Show,
}

/// How the columns lie.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Columns {
    pub widths: Rc<[f32]>,
    /// The room at each side of a cell.
    pub padding: f32,
    /// Whether rows are as high as their cells, whose labels may then wrap.
    wraps: bool,
}

fn text_of(field: &Data) -> String {
    let other = || field.as_f64().map(|number| number.to_string()).or(field.as_bool().map(|flag| flag.to_string()));
    field.as_str().map(str::to_owned).or_else(other).unwrap_or_default()
}

fn in_flow(ui: &Ui, holder: NodeId) -> Vec<NodeId> {
    ui.children(holder).filter(|&child| ui[child].overlay().is_none() && ui[child].position().is_none()).collect()
}

impl Table {
    pub(super) fn fill_row(ui: &mut Ui, row: Handle<ListRow>, index: usize) {
        let Some(table) = ui.parent(row).and_then(|parent| ui.downcast::<Self>(parent)) else { return };
        match ui[table].builder.clone() {
            Some(build) => build(ui, row.into(), index),
            None => Self::show_fields(ui, table, row, ui[table].item_in_row(index)),
        }
        if ui.get(row).is_some() {
            Self::fit_cells(ui, table, row);
        }
    }

    fn show_fields(ui: &mut Ui, table: Handle<Self>, row: Handle<ListRow>, item: usize) {
        let (own, mut made) = (&ui[table], in_flow(ui, row.into()).into_iter());
        let cell_of = |key: &str| (key.to_owned(), own.cells.iter().find(|cell| cell.column == key).cloned());
        let (cells, fields) =
            (Vec::from_iter(own.columns.iter().map(|own| cell_of(own.key()))), own.items.fields.clone());
        for (key, cell) in cells {
            match (made.next().filter(|&node| ui.get(node).is_some()), cell) {
                _ if ui.get(row).is_none() => return,
                (node, Some(Cell { make, show, .. })) => {
                    let node = node.unwrap_or_else(|| make(ui, row));
                    show(ui, node, item);
                }
                (node, None) => {
                    let text = fields.as_ref().map(|fields| text_of(&fields(item, &key))).unwrap_or_default();
                    match node.and_then(|node| ui.downcast::<Label>(node)) {
                        Some(label) if ui[label].text() == text => {}
                        Some(label) => ui[label].set_text(text),
                        None if ui[table].measures_rows() => _ = ui.add(row, Label::new(text)),
                        None => _ = ui.add(row, Label::new(text).with_overflow(Overflow::Ellipsis)),
                    }
                }
            }
        }
    }

    pub(super) fn lay_out_columns(ui: &mut Ui, table: Handle<Self>) {
        let (own, view) = (&ui[table], ui.view(table));
        let (room, em) = (view.content_rect().width, view.font_size());
        let padding = view.part_padding(Self::HEADING).map_or(0.75 * em, |padding| padding.left);
        let widths = column::widths(&own.columns, &own.column_widths, room, em).into();
        let columns = Columns { widths, padding, wraps: own.list.measures_rows() };
        let row_width = Some(columns.widths.iter().sum::<f32>()).filter(|&all| all > room + 0.01);
        if (&columns, row_width) != (&own.laid_out, own.list.row_width) {
            let own = &mut *ui[table];
            (own.laid_out, own.list.row_width) = (columns, row_width);
            for row in Vec::from_iter(List::rows(ui, table)) {
                Self::fit_cells(ui, table, row);
            }
        }
    }

    /// Gives each cell the basis and the margins that put it in its column.
    pub(super) fn fit_cells(ui: &mut Ui, table: Handle<Self>, row: Handle<ListRow>) {
        let close_up = |flex: &mut Flex| {
            flex.set_gap(0.0);
            flex.set_align_items(AlignItems::Center);
        };
        if ui[row].gap() != 0.0 {
            close_up(&mut ui[row]);
            ui[row].set_padding_start(0.0);
            ui[row].set_padding_end(0.0);
        }
        let (Columns { widths, padding, wraps }, mut cells) = (ui[table].laid_out.clone(), in_flow(ui, row.into()));
        // The copy of a node with `for` is a row of its own.
        if let ([only], None) = (&cells[..], &ui[table].items.fields)
            && let Some(inner) = ui.downcast::<Row>(*only)
        {
            if (ui[inner].gap(), ui[inner].grow()) != (0.0, 1.0) {
                close_up(&mut ui[inner]);
                ui[inner].set_grow(1.0);
            }
            cells = in_flow(ui, inner.into());
        }
        let (above, mut skipped) = (if wraps { 0.5 * ui.view(table).font_size() } else { 0.0 }, 0.0);
        for (index, (cell, &width)) in cells.into_iter().zip(&*widths).enumerate() {
            let Some(align) = ui[table].columns.get(index).map(super::TableColumn::align) else { return };
            if !ui[cell].visible() {
                skipped += width;
                continue;
            }
            let padding = padding.min(width / 2.0);
            let room = width - 2.0 * padding;
            let basis = if let Extent::Units(own) = ui[cell].size()[0] { own.min(room) } else { room };
            let share = match align {
                Align::Center => 0.5,
                Align::End | Align::Right => 1.0,
                _ => 0.0,
            };
            let before = std::mem::take(&mut skipped) + padding + (room - basis) * share;
            let margins = [before, padding + (room - basis) * (1.0 - share)].map(Margin::Units);
            let is_fitted = |own: &Node| {
                (own.basis(), [own.margin_start(), own.margin_end()]) == (Extent::Units(basis), margins.map(Some))
            };
            if !is_fitted(&ui[cell]) {
                Self::fit(&mut ui[cell], basis, margins, above);
                if let Some(label) = ui.downcast::<Label>(cell) {
                    Self::fit_label(&mut ui[label], align, wraps);
                }
            }
        }
    }

    fn fit(cell: &mut Node, basis: f32, [start, end]: [Margin; 2], above: f32) {
        cell.set_basis(basis);
        cell.set_grow(0.0);
        cell.set_shrink(0.0);
        cell.set_min_size(0.0, cell.min_size()[1]);
        cell.set_margin_start(start);
        cell.set_margin_end(end);
        if cell.margin().vertical() == 0.0 {
            cell.set_margin([above, 0.0]);
        }
    }

    fn fit_label(label: &mut Label, align: Align, wraps: bool) {
        if label.align() == Align::Start {
            label.set_align(align);
        }
        if !wraps && label.max_lines().is_none() {
            label.set_max_lines(1);
        }
    }
}
