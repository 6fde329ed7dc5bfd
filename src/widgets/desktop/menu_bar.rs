//! The titles of menus, in a row.

use std::time::Duration;

use super::cascade::{self, bar_of, close_all, open_in, submenu_of};
use super::floating::{give_focus_back, is_dismissal, letter_of, sideways};
use super::look::is_plain;
use crate::{
    Arrangement, Event, Extent, Flex, Handle, Interaction, Kind, Look, Menu, MenuItem, Node, NodeId, Painter, Part,
    Rect, Role, Semantics, Skin, Theme, ThemeColor, Ui, Widget,
};

/// A click this soon after the mouse has opened a title's menu was meant to open it.
const AIMING: Duration = Duration::from_millis(500);

/// A row of [`MenuItem`]s, each the title of the [`Menu`] in it. Titles that do not fit go on to another row.
///
/// F10 reaches it. A click on it leaves the focus where it is, and that is back there by the time that an item is
/// [clicked](MenuItem::CLICKED).
///
/// ```
/// use rimlight::{Action, Menu, MenuBar, MenuItem, Ui};
///
/// let mut ui = Ui::new();
/// let bar = ui.add(ui.root(), MenuBar::new());
/// let title = ui.add(bar, MenuItem::new("Edit"));
/// let edit = ui.add(title, Menu::new());
/// let copy = ui.add(edit, MenuItem::new("Copy"));
/// ui.on(copy, MenuItem::CLICKED, |ui, ()| {
///     if let Some(field) = ui.focus() {
///         ui.perform(field, Action::Copy);
///     }
/// });
/// ```
#[derive(Debug)]
pub struct MenuBar {
    attached: bool,
    /// The node that had the focus when the keys reached the titles.
    focus_before: Option<NodeId>,
    /// When a move of the mouse last opened another menu.
    followed_at: Option<Duration>,
}

impl MenuBar {
    /// The line under it.
    pub const RULE: Part = Part::new("rule", "The line under it. The height in its `size` is its thickness.");

    /// An empty bar, which is no wider than its parent.
    pub fn new() -> Node<Self> {
        let bar = Node::new(Self { attached: false, focus_before: None, followed_at: None });
        bar.with_max_size(Extent::Percent(100.0), Extent::Auto)
    }

    /// Whether the open menu has only just come from a move of the mouse. It tells so once.
    pub(super) fn has_just_followed_mouse(ui: &mut Ui, bar: Handle<Self>) -> bool {
        ui[bar].followed_at.take().is_some_and(|time| ui.time() - time < AIMING)
    }

    fn focused_title(ui: &Ui, bar: Handle<Self>) -> Option<Handle<MenuItem>> {
        ui.downcast(ui.focus()?).filter(|&item| bar_of(ui, item) == Some(bar))
    }

    /// Gives a title the focus, and tells whether it took it.
    fn reach(ui: &mut Ui, bar: Handle<Self>, title: Handle<MenuItem>) -> bool {
        if Self::focused_title(ui, bar).is_none() {
            ui[bar].focus_before = ui.focus();
        }
        ui[title].is_reached = true;
        let takes = ui.set_focus(title);
        if let Some(title) = ui.get_mut(title) {
            title.is_reached = takes;
        }
        takes
    }

    /// Gives the focus back, if a title has it.
    pub(super) fn leave(ui: &mut Ui, bar: Handle<Self>) {
        if Self::focused_title(ui, bar).is_some() {
            let before = ui[bar].focus_before.take();
            give_focus_back(ui, before);
        }
    }

    /// Goes from a title to its neighbour, whose menu opens if one is open now.
    pub(super) fn go_sideways(ui: &mut Ui, bar: Handle<Self>, from: Option<NodeId>, onwards: bool) {
        let Some(title) = Menu::item_for(ui, bar.into(), from, if onwards { "ArrowDown" } else { "ArrowUp" }) else {
            return;
        };
        if open_in(ui, bar.into()).is_some() && submenu_of(ui, title).is_some_and(|menu| ui[menu].enabled()) {
            cascade::open(ui, title, true);
        } else {
            cascade::close_in(ui, bar.into());
            Self::reach(ui, bar, title);
        }
    }

    /// Takes F10, and tells whether it used it.
    fn toggle(ui: &mut Ui, bar: Handle<Self>) -> bool {
        if Self::focused_title(ui, bar).is_some() || open_in(ui, bar.into()).is_some() {
            close_all(ui, bar.into());
            return true;
        }
        Menu::item_for(ui, bar.into(), None, "Home").is_some_and(|title| Self::reach(ui, bar, title))
    }

    /// Once a menu is open, has the title under the mouse show its own.
    fn follow_mouse(ui: &mut Ui, bar: Handle<Self>) {
        let Some(shown) = open_in(ui, bar.into()) else { return };
        let hovered = ui.children(bar).find(|&child| ui.view(child).is_hovered()).and_then(|child| ui.downcast(child));
        if let Some(title) = hovered.filter(|&title| submenu_of(ui, title).is_some_and(|menu| menu != shown)) {
            ui[bar].followed_at = Some(ui.time());
            cascade::open(ui, title, false);
        }
    }

    /// Takes an event that has come up from a title, or is the bar's own.
    fn hear(ui: &mut Ui, bar: Handle<Self>, event: &Event) -> bool {
        match event {
            Event::Hover(_) => Self::follow_mouse(ui, bar),
            Event::Press(_) => close_all(ui, bar.into()),
            _ => return Self::focused_title(ui, bar).is_some_and(|title| Self::hear_key(ui, bar, title, event)),
        }
        false
    }

    fn hear_key(ui: &mut Ui, bar: Handle<Self>, title: Handle<MenuItem>, event: &Event) -> bool {
        let find = |ui: &Ui, key: &str| Menu::item_for(ui, bar.into(), Some(title.into()), key);
        match event {
            _ if is_dismissal(event) => Self::leave(ui, bar),
            Event::Key(key) if letter_of(key).is_some() => {
                if let Some(title) = letter_of(key).and_then(|letter| find(ui, &letter.to_lowercase()))
                    && Self::reach(ui, bar, title)
                {
                    cascade::open(ui, title, true);
                }
            }
            Event::Key(key) if is_plain(key) => match (key.key(), sideways(key, &ui.view(bar))) {
                (_, Some(onwards)) => Self::go_sideways(ui, bar, Some(title.into()), onwards),
                (end @ ("Home" | "End"), _) => _ = find(ui, end).is_some_and(|title| Self::reach(ui, bar, title)),
                ("ArrowDown", _) => cascade::open(ui, title, true),
                ("ArrowUp", _) => {
                    cascade::open(ui, title, true);
                    if let Some(menu) = open_in(ui, bar.into()) {
                        Menu::go(ui, menu, "End");
                    }
                }
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    pub(super) fn declare() -> Kind<Self> {
        Kind::new("menu-bar", "A row of `menu-item`s, each the title of the `menu` in it.", Self::new)
            .with_part(Self::RULE)
    }
}

impl Widget for MenuBar {
    fn paint(&self, painter: &mut Painter<'_>) {
        let whole = painter.rect();
        let line = painter.part_rect(Self::RULE, Rect { height: painter.font_size() / 16.0, ..whole });
        let rule = painter.part(Self::RULE, Look::new().with_background(ThemeColor::Border));
        painter.draw_part(&rule, Rect { y: whole.height - line.height, ..line });
    }

    fn arrangement(&self) -> Arrangement {
        let mut flex = Flex::default();
        flex.set_wrap(true);
        Arrangement::Row(flex)
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Skin::new()
            .with_background(ThemeColor::Surface)
            .with_tint(ThemeColor::Text)
            .with_padding([0.1875 * em, 0.25 * em])
    }

    fn update(ui: &mut Ui, bar: Handle<Self>) {
        if !ui[bar].attached {
            ui[bar].attached = true;
            ui.on_event(bar, move |ui, event| Self::hear(ui, bar, event));
            let listener = ui.on_key(move |ui, key| is_plain(key) && key.key() == "F10" && Self::toggle(ui, bar));
            ui.bind_callback(listener, bar);
        }
    }

    fn interaction(&self) -> Interaction {
        Interaction::Keyboard
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::MenuBar)
    }

    fn kind(&self) -> &'static str {
        "menu-bar"
    }
}
