//! The built-in widgets. They reach the tree, the painter and the table of properties only as a user's widget can.

/// Exports each widget with the types that go with it, and lists the kinds that their `declare`s give.
macro_rules! built_in {
    ($($(#[$condition:meta])? $module:ident::{$widget:ident $(, $other:ident)*};)*) => {
        $($(#[$condition])? pub use $module::{$widget $(, $other)*};)*

        pub(super) const KINDS: &[fn() -> crate::KindInfo] = &[$($(#[$condition])? || $widget::declare().into()),*];
    };
}

mod button;
mod canvas;
mod chart;
mod checkbox;
mod desktop;
mod dialog;
mod dropdown;
mod floating;
mod grid;
mod hold;
mod image;
mod instruments;
mod keyboard;
mod label;
mod line;
mod list;
mod look;
mod menu;
mod menu_item;
mod numbers;
mod orientation;
mod pages;
mod panel;
mod progress_bar;
mod radio_group;
mod safe_area;
mod scroll_view;
mod scroller;
mod slider;
mod spinner;
mod switch;
mod tab_strip;
mod table;
mod tabs;
mod text_field;
mod tooltip;
mod tree;

pub use chart::*;
pub use desktop::*;
pub use instruments::*;
pub use numbers::*;
pub use orientation::Orientation;

/// The kinds that every scene can name. The first is the plain box.
#[cfg_attr(not(feature = "scene"), expect(dead_code, reason = "only scenes name kinds"))]
pub(crate) fn kinds() -> Vec<crate::KindInfo> {
    [KINDS, chart::KINDS, desktop::KINDS, instruments::KINDS, numbers::KINDS]
        .concat()
        .iter()
        .map(|kind| kind())
        .collect()
}

built_in! {
    panel::{Panel};
    line::{Row};
    line::{Column};
    grid::{Grid};
    safe_area::{SafeArea};
    label::{Label};
    image::{Image, SpriteSheet};
    canvas::{Canvas, Shape};
    button::{Button, Variant};
    checkbox::{Checkbox};
    switch::{Switch};
    radio_group::{RadioGroup};
    slider::{Slider};
    text_field::{TextField, EditMenu, TextFilter};
    keyboard::{Keyboard, KeyboardAccents, KeyboardLayout};
    progress_bar::{ProgressBar};
    spinner::{Spinner};
    scroll_view::{ScrollView};
    list::{List, ListRow, RowSelection, ShownRows};
    table::{Table, TableColumn, Sort, ColumnWidth};
    tree::{Tree, TreeItem};
    pages::{Pages, Paging, Transition};
    tabs::{Tabs};
    dialog::{Dialog};
    dropdown::{Dropdown};
    menu::{Menu};
    menu_item::{MenuItem};
    tooltip::{Tooltip};
}
