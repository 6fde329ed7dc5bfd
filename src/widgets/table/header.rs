//! The band over a table's rows, and what it does to the table.

use super::heading::{Divider, Heading};
use super::{ColumnWidth, Sort, Table};
use crate::{
    Arrangement, Extent, Flex, Handle, Interaction, Length, Look, Node, NodeId, NodeView, Painter, Part, PositionFrom,
    Rect, Role, RowPlace, Semantics, Size, Skin, Theme, ThemeColor, Ui, Widget, limits,
};

/// How wide a divider is to a pointer, in ems.
const GRIP: f32 = 1.25;

#[derive(Default)]
pub(super) struct Header {
    /// One of each for every column.
    columns: Vec<(Handle<Heading>, Handle<Divider>)>,
    /// The one heading at which Tab stops. The arrow keys lead to the others.
    stop: usize,
}

impl Header {
    pub fn height(view: &NodeView<'_>) -> f32 {
        view.part_size(Table::HEADER, Size::new(0.0, 2.5 * view.font_size())).height
    }

    fn build(ui: &mut Ui, table: Handle<Table>) -> Handle<Self> {
        for old in Vec::from_iter(ui.children(table).filter(|&child| ui.downcast::<Self>(child).is_some())) {
            ui.remove(old);
        }
        let header = ui.add(table, Node::new(Self::default()).with_row_place(RowPlace::Header).with_z(1));
        let (stem, keys) = (ui[table].id().map(str::to_owned), ui[table].columns.clone());
        let headings = Vec::from_iter((0..keys.len()).map(|index| ui.add(header, Heading::new(index))));
        for (index, (heading, column)) in headings.into_iter().zip(&keys).enumerate() {
            let divider = ui.add(header, Divider::new(index).with_position_from(PositionFrom::Start));
            if let Some(stem) = &stem {
                ui[heading].set_id(format!("{stem}.header.{}", column.key()));
                ui[divider].set_id(format!("{stem}.divider.{}", column.key()));
            }
            ui[header].columns.push((heading, divider));
        }
        ui[table].header = Some(header);
        header
    }

    /// Has the header show the table's columns as they are.
    pub fn follow(ui: &mut Ui, table: Handle<Table>) {
        let is_whole = |&header: &Handle<Self>| {
            ui.get(header).is_some_and(|own| ui.children(header).len() >= 2 * own.columns.len())
        };
        let header = ui[table].header.filter(is_whole).unwrap_or_else(|| Self::build(ui, table));
        let (own, em) = (&ui[table], ui.view(table).font_size());
        let (columns, height, mut edge) = (own.laid_out.clone(), own.list.header(), 0.0);
        let size = [own.list.row_width.map_or(Extent::Auto, Extent::Units), Extent::Units(height)];
        let is_active = |column: &super::TableColumn| column.sortable() || column.resizable();
        let stop = Some(ui[header].stop).filter(|&stop| own.columns.get(stop).is_some_and(is_active));
        let stop = stop.or(own.columns.iter().position(is_active));
        if ui[header].size() != size {
            ui[header].set_size(size[0], size[1]);
        }
        for (index, &width) in columns.widths.iter().enumerate() {
            let ((heading, divider), own) = (ui[header].columns[index], &ui[table]);
            if ui.get(heading).is_none() || ui.get(divider).is_none() {
                continue;
            }
            let column = own.columns[index].clone();
            let descending = own.sort().filter(|sort| sort.column == column.key()).map(|sort| sort.descending);
            edge += width;
            // At the end of a table that its columns fill, there is nowhere to drag to.
            let is_at_end =
                index + 1 == columns.widths.len() && (edge - ui.view(table).content_rect().width).abs() < 0.5;
            let (is_shown, least) = (column.resizable() && !is_at_end, column.least_width(em));
            let (place, size) =
                ([edge - GRIP * em / 2.0, 0.0].map(Length::Units), [GRIP * em, height].map(Extent::Units));
            let node = &ui[divider];
            if (node.visible(), node.position(), node.size(), node.span, &*node.title)
                != (is_shown, Some(place), size, [least, width], column.title())
            {
                let node = &mut ui[divider];
                node.set_visible(is_shown);
                node.set_position(place[0], place[1]);
                node.set_size(size[0], size[1]);
                (node.span, node.title) = ([least, width], column.title().to_owned());
            }
            let (node, focusable) = (&ui[heading], (Some(index) != stop).then_some(false));
            if !node.shows(&column, descending)
                || (node.size()[0], node.focusable()) != (Extent::Units(width), focusable)
            {
                let node = &mut ui[heading];
                node.set_size(width, Extent::Auto);
                node.set_focusable(focusable);
                node.show(column, descending);
            }
        }
    }

    /// The table that a heading or a divider belongs to, while it has that column.
    pub fn table_of(ui: &Ui, part: NodeId, column: usize) -> Option<Handle<Table>> {
        let header = ui.get(part).and_then(|_| ui.parent(part))?;
        let table = ui.downcast::<Table>(ui.parent(header)?)?;
        (ui[table].header.map(NodeId::from) == Some(header) && column < ui[table].laid_out.widths.len())
            .then_some(table)
    }

    /// Moves the focus to the next heading that takes it, towards the end or the start.
    pub fn step(ui: &mut Ui, table: Handle<Table>, from: usize, is_onwards: bool) {
        let (columns, Some(header)) = (&ui[table].columns, ui[table].header) else { return };
        let mut active = (0..columns.len()).filter(|&index| columns[index].sortable() || columns[index].resizable());
        let next = if is_onwards { active.find(|&index| index > from) } else { active.rfind(|&index| index < from) };
        if let Some(next) = next {
            ui[header].stop = next;
            Self::follow(ui, table);
            ui.set_focus(ui[header].columns[next].0);
        }
    }

    pub fn sort_by(ui: &mut Ui, table: Handle<Table>, column: usize) {
        let column = ui[table].columns[column].key().to_owned();
        let descending = ui[table].sort().is_some_and(|sort| sort.column == column && !sort.descending);
        let sort = Sort { column, descending };
        ui[table].set_sort(sort.clone());
        ui.emit(table, Table::SORTED, sort);
    }

    /// The columns before it keep their widths from then on, or its edge would run away from the pointer.
    pub fn resize(ui: &mut Ui, table: Handle<Table>, column: usize, width: f32, is_done: bool) {
        let em = ui.view(table).font_size();
        let own = &mut *ui[table];
        let width = limits::DISTANCE.clamp(width.max(own.columns[column].least_width(em)));
        let widths = own.laid_out.widths[..column].iter().copied().chain([width]);
        let sharing = own
            .columns
            .iter()
            .zip(widths)
            .enumerate()
            .filter(|(index, (own, _))| *index == column || own.width().is_none());
        let new = Vec::from_iter(sharing.map(|(_, (own, width))| ColumnWidth { column: own.key().to_owned(), width }));
        own.column_widths.retain(|old| {
            own.columns.iter().any(|own| own.key() == old.column) && new.iter().all(|own| own.column != old.column)
        });
        own.column_widths.extend(new.iter().cloned());
        if let Some(resized) = new.into_iter().next_back().filter(|_| is_done) {
            ui.emit(table, Table::RESIZED, resized);
        }
    }
}

impl Widget for Header {
    fn paint(&self, painter: &mut Painter<'_>) {
        let line = painter.part_rect(Table::RULE, Rect { height: painter.font_size() / 16.0, ..painter.rect() });
        let rule = painter.part(Table::RULE, Look::new().with_background(ThemeColor::Border));
        painter.draw_part(&rule, Rect { y: painter.rect().height - line.height, ..line });
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Row(Flex::default())
    }

    fn skin(&self, _theme: &Theme, _em: f32) -> Skin {
        Skin::new().with_background(ThemeColor::Surface)
    }

    fn part(&self) -> Option<Part> {
        Some(Table::HEADER)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    /// The rows under it must not be hit.
    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::TableRow)
    }

    fn kind(&self) -> &'static str {
        "table-header"
    }
}
