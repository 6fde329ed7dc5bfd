//! Builds, moves, updates and removes a list's rows until they are those on screen.

use std::ops::Range;

use super::built_rows::BuiltRows;
use super::focus_mark::FocusMark;
use super::{Host, List};
use crate::{Extent, Handle, ListRow, Node, RowPlace, Ui};

impl List {
    pub(in crate::widgets) fn rows<W: Host>(ui: &Ui, list: Handle<W>) -> impl Iterator<Item = Handle<ListRow>> {
        ui.children(list).filter_map(|child| ui.downcast(child))
    }

    pub(super) fn arrange_rows<W: Host>(ui: &mut Ui, list: Handle<W>, wanted: Range<usize>) {
        let own = ui[list].list();
        let (wanted, is_measured) = (wanted.start..wanted.end.min(own.count), own.measures_rows());
        let height = if is_measured { Extent::Auto } else { Extent::Units(own.pitch(&ui.view(list))) };
        let size = [own.row_width.map_or(Extent::Auto, Extent::Units), height];
        let is_right = |ui: &Ui, row: &Node<ListRow>, index| {
            (row.row_index(), row.size()) == (index, size)
                && (is_measured || row.row_place() == RowPlace::ByIndex)
                && row.state == ListRow::state(&*ui[list], index)
        };
        let rows = || Self::rows(ui, list);
        let is_in_place = |row: &Node<ListRow>| wanted.contains(&row.row_index()) && is_right(ui, row, row.row_index());
        if own.built.are_just(&wanted) && rows().count() == wanted.len() && rows().all(|row| is_in_place(&ui[row])) {
            return;
        }
        let focus = FocusMark::within(ui, list.into()).and_then(|mark| {
            let row = ui.downcast::<ListRow>(mark.child())?;
            Some((mark, own.built.index_of(ui[row].row_index())?))
        });
        let (rows, build, updater) = (Vec::from_iter(rows()), own.build.clone(), own.updater.clone());
        let built = std::mem::replace(&mut ui[list].list_mut().built, BuiltRows::new(wanted.clone()));
        let (mut missing, mut outdated) = (Vec::from_iter(wanted.clone().map(Some)), Vec::new());
        let place = |ui: &mut Ui, row: Handle<ListRow>, index| {
            if ui.get(row).is_some_and(|row| !is_right(ui, row, index)) {
                ui[row].set_row_index(index);
                ui[row].set_row_place(RowPlace::ByIndex);
                ui[row].set_size(size[0], size[1]);
                ui[row].state = ListRow::state(&*ui[list], index);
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
            let row = row.unwrap_or_else(|| {
                let new = ListRow::new(&*ui[list], index);
                ui.add(list, new)
            });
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
