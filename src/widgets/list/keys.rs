//! The keys of a list, most of which a table and a tree have too.

use super::{Host, List, RowSelection};
use crate::widgets::scroller::offset_form;
use crate::{Data, Form, ItemView, Key, Keys, Kind, RowBuilder, limits};

/// A height as a number that has no more digits than were written.
fn written(height: f32) -> Option<f64> {
    Data::from(height).as_f64()
}

impl List {
    /// Gives a kind the keys, the signal and the parts that do not name a row.
    pub(in crate::widgets) fn declare_in<W: Host>(kind: Kind<W>) -> Kind<W> {
        let heights = limits::ROW_HEIGHT.range();
        let height = Form::real((*heights.start()).into()..=(*heights.end()).into());
        let height = height.or(Form::choice("auto", &[("auto", f64::INFINITY)]));
        let row_height = Key::new(
            "row-height",
            "The height of every row, 2.75 times the font size by default; or `auto` to measure each.",
            height.expecting(r#"a number from 1 to 10000000, or "auto""#).optional(),
            |own: &Self| if own.measures_rows() { Some(f64::INFINITY) } else { own.row_height.and_then(written) },
            |own, height| match height {
                Some(f64::INFINITY) => own.set_measures_rows(true),
                _ => own.set_row_height(height.map(|height| height as f32)),
            },
        );
        let scroll = Key::new(
            "scroll",
            "How far a list is scrolled, or `end` to stay at the end as it grows.",
            offset_form(),
            |own: &Self| own.scroller.offset_or_end()[1],
            Self::set_scroll,
        );
        let flag = |name, about, get: fn(&Self) -> bool, set: fn(&mut Self, bool)| {
            Key::new(name, about, Form::flag(), get, set)
        };
        let keys = Keys::new()
            .with_key(row_height.with_start(|own, view| written(own.pitch(view))))
            .with_key(flag(
                "selectable",
                "If false, the list only shows its rows.",
                Self::selectable,
                Self::set_selectable,
            ))
            .with_key(flag(
                "multiple",
                "Lets the user select several rows, which are the `selection`.",
                Self::multiple,
                Self::set_multiple,
            ))
            .with_key(scroll.editable().paint_only().with_start(|own, _| own.scroll()))
            .with_key(flag(
                "scroll-bars",
                "If false, the scroll bars are hidden.",
                Self::scroll_bars,
                Self::set_scroll_bars,
            ))
            .with_key(flag(
                "scroll-events",
                "If true, it sends `scrolled`.",
                Self::scroll_events,
                Self::set_scroll_events,
            ));
        kind.with_keys(keys, W::list, W::list_mut)
            .with_signal(
                W::SCROLLED,
                "With `scroll-events`, or an `on` or a callback for it: the user scrolled to other rows; the value has the `first` and the `last` on screen, and how many are `remaining`.",
            )
            .with_part(Self::ROW)
            .with_part(Self::SCROLL_BAR)
            .with_part(Self::SCROLL_TRACK)
    }

    pub(in crate::widgets) fn declare() -> Kind<Self> {
        let kind = Kind::new("list", "Rows, of which only those on screen are built.", || Self::new(0, |_, _, _| {}));
        let selected = "The index of the selected row, from 0. With `multiple`, of the row that the keyboard is at.";
        let selection = "With `multiple`, the indices of the selected rows.";
        let kind = kind
            .with_items()
            .with_signal(Self::CHANGED, "The user selected a row; the value is its index.")
            .with_signal(Self::CLICKED, "The user clicked a row, or pressed Enter on it; the value is its index.")
            .with_signal(
                Self::SELECTION_CHANGED,
                "With `multiple`, the user changed the `selection`, which is the value.",
            );
        Self::declare_in(kind)
            .with_key(
                Key::new("selected", selected, Form::index().optional(), Self::selected, Self::set_selected).editable(),
            )
            .with_key(
                Key::new("selection", selection, RowSelection::form(), Self::selection, Self::set_selection).editable(),
            )
    }
}

impl ItemView for List {
    fn row_count(&self) -> usize {
        self.count
    }

    fn update_rows(&mut self, count: usize, changed: &dyn Fn(usize) -> bool) {
        self.change_rows(count, changed);
    }

    fn measures_rows(&self) -> bool {
        self.measures_rows()
    }

    fn drop_rows(&mut self, count: usize) {
        self.drop_first(count);
    }

    fn set_row_builder(&mut self, build: RowBuilder) {
        let update = build.clone();
        self.set_builder(move |ui, row, index| build(ui, row.into(), index));
        self.set_updater(move |ui, row, index| update(ui, row.into(), index));
    }

    fn set_row_keys(&mut self, keys: Option<Vec<u64>>) {
        match keys {
            Some(keys) => self.set_keys(keys),
            None => self.clear_keys(),
        }
    }

    fn selected_row(&self) -> Option<usize> {
        self.selected()
    }

    fn menu_row(&self) -> Option<usize> {
        self.menu_row
    }

    fn show_row(&mut self, index: usize) {
        self.scroll_to_row(index);
    }
}
