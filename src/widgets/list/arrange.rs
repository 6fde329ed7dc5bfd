//! Builds, moves, updates and removes a list's rows until they are those on screen.

use super::List;
use super::built_rows::BuiltRows;
use super::focus_mark::FocusMark;
use crate::{Extent, Handle, ListRow, Node, Ui};

impl List {
    pub(super) fn arrange_rows(ui: &mut Ui, list: Handle<Self>) {
        let (own, view) = (&ui[list], ui.view(list));
        let (wanted, pitch) = (own.on_screen(&view), own.pitch(&view));
        let (count, selectable, selected) = (own.count, own.selectable, own.selected);
        let state = |index| ListRow::state(index, count, selectable, selected);
        let is_right = |row: &Node<ListRow>, index| {
            (row.row_index(), row.state, row.size()[1]) == (index, state(index), Extent::Units(pitch))
        };
        let rows = || ui.children(list).filter_map(|child| ui.downcast::<ListRow>(child));
        let is_in_place = |row: &Node<ListRow>| wanted.contains(&row.row_index()) && is_right(row, row.row_index());
        if own.built.are_just(&wanted) && rows().count() == wanted.len() && rows().all(|row| is_in_place(&ui[row])) {
            return;
        }
        let focus = FocusMark::within(ui, list.into()).and_then(|mark| {
            let row = ui.downcast::<ListRow>(mark.child())?;
            Some((mark, own.built.index_of(ui[row].row_index())?))
        });
        let (rows, build, updater) = (Vec::from_iter(rows()), own.build.clone(), own.updater.clone());
        let built = std::mem::replace(&mut ui[list].built, BuiltRows::new(wanted.clone()));
        let (mut missing, mut outdated) = (Vec::from_iter(wanted.clone().map(Some)), Vec::new());
        let place = |ui: &mut Ui, row: Handle<ListRow>, index| {
            if let Some(row) = ui.get(row).filter(|row| !is_right(row, index)).and(Some(row)) {
                ui[row].set_row_index(index);
                ui[row].set_size(Extent::Auto, pitch);
                ui[row].state = state(index);
            }
        };
        for row in rows {
            let old = ui[row].row_index();
            let kept = built.kept_at(old, updater.is_some()).filter(|index| wanted.contains(index));
            let Some(index) = kept.and_then(|index| missing[index - wanted.start].take()) else {
                ui.remove(row);
                continue;
            };
            place(ui, row, index);
            outdated.extend(
                updater.as_ref().filter(|_| old != index || built.is_stale(old)).map(|own| (Some(row), index, own)),
            );
        }
        // Every row that stays has its index by now, and the app's code may do anything to the tree.
        for (row, index, fill) in
            outdated.into_iter().chain(missing.into_iter().flatten().map(|index| (None, index, &build)))
        {
            if ui.get(list).is_none() {
                return;
            }
            let row = row.unwrap_or_else(|| ui.add(list, ListRow::new(state(index)).with_row_index(index)));
            if ui.get(row).is_some() {
                fill(ui, row, index);
            }
            place(ui, row, index);
            if let Some((mark, _)) = focus.as_ref().filter(|(_, focused)| *focused == index) {
                mark.restore(ui, row.into());
            }
        }
    }
}
