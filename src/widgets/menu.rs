//! Commands that open from a node.

use std::time::Duration;

use super::desktop::cascade::{self, Nest};
use super::desktop::intent::Intent;
use super::floating::{follow_parent, hide, is_dismissal, is_menu_key, later, letter_of, lift, menu_skin, sideways};
use super::look::is_plain;
use super::scroller::{Scroller, range_of};
use crate::builders::builders;
use crate::{
    Arrangement, Axes, Context, Event, Flex, Form, Handle, Interaction, Key, Kind, MenuItem, Node, NodeId, Overlay,
    Painter, Part, Point, Pointer, Role, Semantics, Shadow, Skin, Theme, Ui, Widget,
};

/// A column of [`MenuItem`]s that opens when its parent is clicked, and closes when one of them is. Any other child,
/// such as a [`Separator`](crate::Separator) or a heading, is only shown.
///
/// In an item of another menu it is a submenu, and in one of a [`MenuBar`](crate::MenuBar) it is the menu of that title.
///
/// ```
/// use rimlight::{Button, Menu, MenuItem, Ui};
///
/// let mut ui = Ui::new();
/// let file = ui.add(ui.root(), Button::new("File"));
/// let menu = ui.add(file, Menu::new());
/// let quit = ui.add(menu, MenuItem::new("Quit").with_shortcut("Primary+Q".parse()?));
/// ui.on(quit, MenuItem::CLICKED, |ui, ()| ui.quit());
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Debug)]
pub struct Menu {
    context: bool,
    /// The point of its parent at which it opened, if it is a context menu.
    at: Option<Point>,
    pub(super) attached: bool,
    /// The part of its parent that it is, if that has made it.
    pub(super) part: Option<Part>,
    /// Where it stands, if it is a submenu or the menu of a title.
    nest: Option<Nest>,
    /// Whether it opens towards the start, as the submenu that it came from had to.
    pub(super) turns_back: bool,
    pub(super) intent: Intent,
    /// The letters that have been typed in quick succession, and when the last was.
    typed: (String, Duration),
    scroller: Scroller,
}

impl Menu {
    /// The bar that shows how far it is scrolled.
    pub const SCROLL_BAR: Part = super::scroller::SCROLL_BAR;
    /// The lane in which that runs.
    pub const SCROLL_TRACK: Part = super::scroller::SCROLL_TRACK;

    /// An empty menu, which is hidden.
    pub fn new() -> Node<Self> {
        let menu = Node::new(Self {
            context: false,
            at: None,
            attached: false,
            part: None,
            nest: None,
            turns_back: false,
            intent: Intent::default(),
            typed: Default::default(),
            scroller: Scroller::new(),
        });
        menu.with_visible(false).with_margin(4.0)
    }

    /// Whether it is a context menu.
    pub fn context(&self) -> bool {
        self.context
    }

    /// Has it open by the right button, a long press, the menu key or Shift+F10, in place of a click.
    pub fn set_context(&mut self, context: bool) {
        self.context = context;
    }

    /// The point of its parent at which a pointer last opened it.
    pub(super) fn opened_at(&self) -> Option<Point> {
        self.at
    }

    /// Shows it from its first item, at this point of its parent or else in its usual place.
    pub(super) fn open(ui: &mut Ui, menu: Handle<Self>, at: Option<Point>) {
        if ui[menu].enabled() {
            ui[menu].at = at;
            ui[menu].scroller.set_offset([0.0; 2]);
            ui[menu].set_visible(true);
        }
    }

    /// Takes an event of its parent. A click goes on to that too.
    fn hear(ui: &mut Ui, menu: Handle<Self>, event: &Event) -> bool {
        let context = ui[menu].context;
        let at = match event {
            Event::Click(_) if !context && ui[menu].nest.is_none() => None,
            Event::Press(at) if context && at.pointer == Pointer::RightButton => Some(at.position),
            Event::LongPress(at) if context => Some(at.position),
            Event::Key(key) if context && is_menu_key(key) => None,
            _ => return false,
        };
        Self::open(ui, menu, at);
        context
    }

    /// The item that a key leads to from `here`: a neighbour, an end, or the next that starts with what is typed.
    pub(super) fn item_for(ui: &Ui, holder: NodeId, here: Option<NodeId>, key: &str) -> Option<Handle<MenuItem>> {
        let items = ui.children(holder).filter_map(|child| ui.downcast::<MenuItem>(child));
        let mut items = Vec::from_iter(items.filter(|&item| ui[item].enabled() && ui[item].visible()));
        if matches!(key, "ArrowUp" | "End") {
            items.reverse();
        }
        let here = items.iter().position(|&item| here == Some(item.into()));
        let named = ["ArrowUp", "ArrowDown", "Home", "End"].contains(&key);
        let skipped = usize::from(named || key.chars().count() == 1);
        items.rotate_left(here.filter(|_| !matches!(key, "Home" | "End")).map_or(0, |index| index + skipped));
        items.into_iter().find(|&item| named || ui[item].text().to_lowercase().starts_with(key))
    }

    fn type_ahead(&mut self, letter: &str, context: &mut Context<'_>) {
        // The same letter again goes on to the next item that starts with it.
        let (letter, (typed, at)) = (letter.to_lowercase(), &self.typed);
        let goes_on = context.time() - *at < Duration::from_secs(1) && *typed != letter;
        let typed = if goes_on { format!("{typed}{letter}") } else { letter };
        self.typed = (typed.clone(), context.time());
        later(context, move |ui, menu| Self::go(ui, menu, &typed));
    }

    /// Moves the focus to the item that a key leads to.
    pub(super) fn go(ui: &mut Ui, menu: Handle<Self>, key: &str) {
        if let Some(item) = Self::item_for(ui, menu.into(), ui.focus(), key) {
            ui.set_focus(item);
        }
    }
}

impl Node<Menu> {
    builders! { Menu:
        with_context = set_context(context: bool);
    }
}

impl Menu {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new(
            "menu",
            "A column that opens when its parent is clicked. In a `menu-item`, it is a submenu.",
            Self::new,
        )
        .with_key(Key::new(
            "context",
            "Opens it by the right button, a long press or the menu key, in place of a click.",
            Form::flag(),
            Self::context,
            Self::set_context,
        ))
        .with_part(Part::BACKDROP)
        .with_part(Self::SCROLL_BAR)
        .with_part(Self::SCROLL_TRACK)
    }
}

impl Widget for Menu {
    fn paint(&self, painter: &mut Painter<'_>) {
        self.scroller.paint(painter, range_of(painter), true);
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Scroll(Flex::default(), Axes::Vertical)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        menu_skin(theme, em)
    }

    fn default_box_shadow(&self) -> Option<Shadow> {
        Some(lift(16.0))
    }

    fn overlay(&self) -> Option<Overlay> {
        let overlay = match self.nest {
            None => self.at.map_or(Overlay::below(), Overlay::at),
            Some(Nest { top, is_submenu: false }) => Overlay::below().with_scope(top),
            Some(Nest { top, .. }) if self.turns_back => Overlay::before().with_scope(top),
            Some(Nest { top, .. }) => Overlay::after().with_scope(top),
        };
        Some(overlay.with_modal(true))
    }

    fn update(ui: &mut Ui, menu: Handle<Self>) {
        if !ui[menu].attached {
            ui[menu].attached = true;
            follow_parent(ui, menu, Self::hear);
        }
        let nest = Nest::of(ui, menu);
        if ui[menu].nest != nest {
            ui[menu].nest = nest;
            if let Some(item) = ui.parent(menu).and_then(|parent| ui.downcast(parent)) {
                MenuItem::update(ui, item);
            }
        }
    }

    fn part(&self) -> Option<Part> {
        self.part
    }

    fn borrows_parts(&self) -> bool {
        self.part.is_some()
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::PressOutside => later(context, |ui, menu: Handle<Self>| cascade::close_all(ui, menu.into())),
            Event::Key(key) if key.is_down() && key.key() == "Tab" => {
                later(context, |ui, menu: Handle<Self>| cascade::close_all(ui, menu.into()));
            }
            _ if is_dismissal(event) => hide(context),
            Event::Key(key) if is_plain(key) && ["ArrowUp", "ArrowDown", "Home", "End"].contains(&key.key()) => {
                let key = key.key().to_owned();
                later(context, move |ui, menu| Self::go(ui, menu, &key));
            }
            Event::Key(key) if self.nest.is_some() && sideways(key, context).is_some() => {
                let onwards = sideways(key, context) == Some(true);
                later(context, move |ui, menu| cascade::go_sideways(ui, menu, onwards));
            }
            Event::Text(letter) if self.nest.is_none() => self.type_ahead(letter, context),
            Event::Key(key) if self.nest.is_some() && letter_of(key).is_some() => {
                self.type_ahead(letter_of(key).unwrap_or_default(), context);
            }
            &Event::Hover(at) => {
                later(context, move |ui, menu| Intent::follow(ui, menu, at.position));
                return false;
            }
            _ => {
                let before = self.scroller.offset();
                let is_used = self.scroller.event(event, context, true);
                // A submenu would be left beside another item.
                if self.scroller.offset() != before && !matches!(event, Event::Reveal(_)) {
                    later(context, |ui, menu: Handle<Self>| cascade::close_in(ui, menu.into()));
                }
                return is_used;
            }
        }
        true
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Menu)
    }

    fn kind(&self) -> &'static str {
        "menu"
    }
}
