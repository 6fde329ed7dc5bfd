//! Opens and closes the menus that hang from each other, and from a bar.
//!
//! A *holder* is the menu or the bar that an item is in. Each open menu is modal, so the keys go to the innermost, and its
//! scope is the outermost holder, so pointers and shortcuts reach them all.

use super::MenuBar;
use super::floating::{lineage, settle};
use crate::{Handle, Menu, MenuItem, NodeId, Ui};

/// Where a menu stands that opens from an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nest {
    /// The outermost holder.
    pub top: NodeId,
    /// Whether its item is in a menu, as opposed to a bar.
    pub is_submenu: bool,
}

impl Nest {
    pub fn of(ui: &Ui, menu: Handle<Menu>) -> Option<Self> {
        let (_, holder) = opener_of(ui, menu.into())?;
        Some(Self { top: top_of(ui, holder), is_submenu: ui.downcast::<Menu>(holder).is_some() })
    }
}

fn holder_of(ui: &Ui, item: Handle<MenuItem>) -> Option<NodeId> {
    let is_bar = |node| ui.downcast::<MenuBar>(node).is_some();
    let nearest = lineage(ui, item).find(|&node| is_bar(node) || ui[node].overlay().is_some())?;
    (is_bar(nearest) || ui.downcast::<Menu>(nearest).is_some()).then_some(nearest)
}

/// The bar of which an item is a title.
pub fn bar_of(ui: &Ui, item: Handle<MenuItem>) -> Option<Handle<MenuBar>> {
    ui.downcast(holder_of(ui, item)?)
}

pub fn submenu_of(ui: &Ui, item: Handle<MenuItem>) -> Option<Handle<Menu>> {
    let menu = ui.children(item).filter_map(|child| ui.downcast::<Menu>(child)).find(|&menu| !ui[menu].context())?;
    holder_of(ui, item).map(|_| menu)
}

/// The item from which a menu opens, and the holder of that.
fn opener_of(ui: &Ui, menu: NodeId) -> Option<(Handle<MenuItem>, NodeId)> {
    let menu = ui.downcast::<Menu>(menu).filter(|&menu| !ui[menu].context())?;
    let item = ui.downcast(ui.parent(menu)?)?;
    Some((item, holder_of(ui, item)?))
}

fn top_of(ui: &Ui, holder: NodeId) -> NodeId {
    std::iter::successors(Some(holder), |&inner| Some(opener_of(ui, inner)?.1)).last().unwrap_or(holder)
}

/// The menu that is open from one of a holder's items.
pub fn open_in(ui: &mut Ui, holder: NodeId) -> Option<Handle<Menu>> {
    let innermost = ui.modal()?;
    ui.downcast(lineage(ui, innermost).find(|&node| opener_of(ui, node).is_some_and(|(_, own)| own == holder))?)
}

/// Moves the focus into the menus that have been shown and out of those that have been hidden, ahead of the next frame.
fn move_focus(ui: &mut Ui) {
    ui.modal();
}

/// Closes all that is open from a holder's items.
pub fn close_in(ui: &mut Ui, holder: NodeId) {
    if let Some(menu) = open_in(ui, holder) {
        ui[menu].set_visible(false);
        move_focus(ui);
    }
}

/// Closes every menu that hangs together with this holder.
pub fn close_all(ui: &mut Ui, holder: NodeId) {
    let top = top_of(ui, holder);
    match ui.downcast::<MenuBar>(top) {
        Some(bar) => {
            close_in(ui, top);
            MenuBar::leave(ui, bar);
        }
        None => ui[top].set_visible(false),
    }
    if top != holder {
        move_focus(ui);
    }
}

/// Closes the menus for an item that has been chosen, so that its callbacks find the focus where it was before.
pub fn choose(ui: &mut Ui, item: Handle<MenuItem>) {
    let menu = || lineage(ui, item).find(|&node| ui.downcast::<Menu>(node).is_some());
    if let Some(holder) = holder_of(ui, item).or_else(menu) {
        close_all(ui, holder);
    }
}

/// Takes a click on an item that has a menu.
pub fn click(ui: &mut Ui, item: Handle<MenuItem>, enters: bool) {
    let is_open = submenu_of(ui, item).is_some_and(|menu| ui[menu].visible());
    match bar_of(ui, item) {
        Some(bar) if is_open && !MenuBar::has_just_followed_mouse(ui, bar) => close_all(ui, bar.into()),
        _ => open(ui, item, enters),
    }
}

/// Opens an item's menu in place of any other of that holder. If it `enters`, the first item there gets the focus.
pub fn open(ui: &mut Ui, item: Handle<MenuItem>, enters: bool) {
    settle(ui);
    let Some(menu) = ui.get(item).and_then(|_| submenu_of(ui, item)).filter(|&menu| ui[menu].enabled()) else { return };
    let Some(holder) = holder_of(ui, item) else { return };
    // A shortcut reaches an item whose own menu is closed.
    if let Some(closed) = ui.downcast::<Menu>(holder).filter(|&outer| !ui[outer].visible()) {
        match opener_of(ui, holder) {
            Some((outer, _)) => open(ui, outer, true),
            None => Menu::open(ui, closed, None),
        }
    }
    let other = open_in(ui, holder);
    if other == Some(menu) {
        return;
    }
    if let Some(bar) = ui.downcast::<MenuBar>(holder) {
        MenuBar::leave(ui, bar);
        // The new one opens first, and so takes over the place that the focus goes back to.
        Menu::open(ui, menu, None);
        move_focus(ui);
        if let Some(other) = other {
            ui[other].set_visible(false);
        }
    } else {
        close_in(ui, holder);
        ui.set_focus_in_place(item);
        ui[menu].turns_back = lies_back(ui, holder);
        Menu::open(ui, menu, None);
    }
    move_focus(ui);
    if !enters {
        ui.clear_focus();
    }
}

/// Whether a submenu lies on the start side of the menu that it came from.
fn lies_back(ui: &mut Ui, menu: NodeId) -> bool {
    let outer = opener_of(ui, menu).and_then(|(_, outer)| ui.downcast::<Menu>(outer));
    outer
        .is_some_and(|outer| (ui.rect(menu).center().x < ui.rect(outer).center().x) != ui.view(menu).is_right_to_left())
}

/// Takes the left or the right arrow in a menu that opened from an item, if no item there has used it.
pub fn go_sideways(ui: &mut Ui, menu: Handle<Menu>, onwards: bool) {
    let Some(Nest { top, is_submenu }) = Nest::of(ui, menu) else { return };
    if is_submenu && !onwards {
        ui[menu].set_visible(false);
    } else if is_submenu && ui.focus().is_none() {
        Menu::go(ui, menu, "Home");
    } else if let Some(bar) = ui.downcast::<MenuBar>(top) {
        let title = open_in(ui, top).and_then(|open| ui.parent(open));
        MenuBar::go_sideways(ui, bar, title, onwards);
    }
}
