//! Opens and closes submenus as the mouse moves over a menu, and tells a mouse that is on its way to one.

use std::time::Duration;

use super::cascade::{close_in, open, open_in, submenu_of};
use super::floating::{lineage, settle};
use crate::{CallbackId, Handle, Menu, MenuItem, PixelPoint, Point, Ui};

/// How long the mouse is on an item before its submenu opens.
const DELAY: Duration = Duration::from_millis(150);
/// How long the mouse may rest on its way to a submenu.
const PATIENCE: Duration = Duration::from_millis(350);
/// By how many logical pixels a hand may be off its course.
const SLACK: f32 = 8.0;

#[derive(Debug, Default)]
pub struct Intent {
    /// Where the mouse last was while it was not on its way to the open submenu.
    start: PixelPoint,
    /// The timer that will follow the mouse, and the item whose submenu that will open.
    waiting: Option<(CallbackId, Option<Handle<MenuItem>>)>,
}

impl Intent {
    /// Takes a move of the mouse to this point of a menu.
    pub fn follow(ui: &mut Ui, menu: Handle<Menu>, at: Point) {
        settle(ui);
        if ui.get(menu).is_none() {
            return;
        }
        let at = ui.node_to_screen(menu, at);
        let under = ui.node_at(at).and_then(|node| lineage(ui, node).find_map(|node| ui.downcast::<MenuItem>(node)));
        let item = under.filter(|&item| ui.view(item).is_hovered() && submenu_of(ui, item).is_some());
        let shown = open_in(ui, menu.into());
        let is_settled = item.and_then(|item| submenu_of(ui, item)) == shown;
        let start = ui[menu].intent.start;
        let is_on_its_way = !is_settled && shown.is_some_and(|shown| heads_for(ui, shown, start, at));
        let is_outdated = |&mut (_, awaited): &mut (_, _)| is_settled || is_on_its_way || awaited != item;
        if let Some((timer, _)) = ui[menu].intent.waiting.take_if(is_outdated) {
            ui.remove_callback(timer);
        }
        if is_on_its_way {
            return Self::wait(ui, menu, item, PATIENCE);
        }
        ui[menu].intent.start = at;
        if !is_settled {
            close_in(ui, menu.into());
            if item.is_some() && ui[menu].intent.waiting.is_none() {
                Self::wait(ui, menu, item, DELAY);
            }
        }
    }

    /// Has the submenu of this item, or none, be the open one after a while, unless the mouse has left the menu by then.
    fn wait(ui: &mut Ui, menu: Handle<Menu>, item: Option<Handle<MenuItem>>, delay: Duration) {
        let timer = ui.after(delay, move |ui| {
            ui[menu].intent.waiting = None;
            match item.filter(|&item| ui.get(item).is_some() && ui.view(item).is_hovered()) {
                Some(item) => open(ui, item, false),
                None if ui.view(menu).is_hovered() => close_in(ui, menu.into()),
                None => {}
            }
        });
        ui.bind_callback(timer, menu);
        ui[menu].intent.waiting = Some((timer, item));
    }
}

/// Whether the line from `start` goes on from `at` into a menu.
fn heads_for(ui: &mut Ui, menu: Handle<Menu>, start: PixelPoint, at: PixelPoint) -> bool {
    let (slack, size) = (SLACK * ui.scale_factor(), ui.rect(menu).size());
    let [first, last] =
        [Point::ZERO, Point::new(size.width, size.height)].map(|corner| ui.node_to_screen(menu, corner));
    // The first step of a slanting course may be straight down.
    let from_x = if start.x < first.x { start.x - slack } else { start.x + slack };
    let crossings = |from: f32, to: f32, sides: [f32; 2]| {
        let [one, other] = sides.map(|side| (side - from) / (to - from));
        (one.min(other), one.max(other))
    };
    let (across, down) =
        (crossings(from_x, at.x, [first.x, last.x]), crossings(start.y, at.y, [first.y - slack, last.y + slack]));
    across.0.max(down.0).max(1.0) <= across.1.min(down.1)
}
