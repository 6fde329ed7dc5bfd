//! Commands that open from a node.

use std::time::Duration;

use super::floating::{follow_parent, hide, is_dismissal, is_menu_key, lift, menu_skin};
use super::look::is_plain;
use super::scroller::{Scroller, range_of};
use crate::builders::builders;
use crate::{
    Arrangement, Axes, Context, Event, Flex, Form, Handle, Interaction, Key, Kind, MenuItem, Node, NodeId, Overlay,
    Painter, Part, Point, Pointer, Role, Semantics, Shadow, Skin, Theme, Ui, Widget,
};

/// A column of [`MenuItem`]s that opens when its parent is clicked, and closes when one of them is. Any other child,
/// such as a rule or a heading, is only shown.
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

    /// Takes an event of its parent. A click goes on to that too.
    fn hear(ui: &mut Ui, menu: Handle<Self>, event: &Event) -> bool {
        let context = ui[menu].context;
        let at = match event {
            Event::Click(_) if !context => None,
            Event::Press(at) if context && at.pointer == Pointer::RightButton => Some(at.position),
            Event::LongPress(at) if context => Some(at.position),
            Event::Key(key) if context && is_menu_key(key) => None,
            _ => return false,
        };
        if ui[menu].enabled() {
            ui[menu].at = at;
            ui[menu].scroller.set_offset([0.0; 2]);
            ui[menu].set_visible(true);
        }
        context
    }

    /// Moves the focus to the item that a key leads to: a neighbour, an end, or the next that starts with what is typed.
    fn go(ui: &mut Ui, menu: NodeId, key: &str) {
        let items = ui.children(menu).filter_map(|child| ui.downcast::<MenuItem>(child));
        let mut items = Vec::from_iter(items.filter(|&item| ui[item].enabled() && ui[item].visible()));
        if matches!(key, "ArrowUp" | "End") {
            items.reverse();
        }
        let here = items.iter().position(|&item| ui.focus() == Some(item.into()));
        let named = ["ArrowUp", "ArrowDown", "Home", "End"].contains(&key);
        let skipped = usize::from(named || key.chars().count() == 1);
        items.rotate_left(here.filter(|_| !matches!(key, "Home" | "End")).map_or(0, |index| index + skipped));
        let found = items.into_iter().find(|&item| named || ui[item].text().to_lowercase().starts_with(key));
        if let Some(item) = found {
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
        Kind::new("menu", "A column that opens when its parent is clicked.", Self::new)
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
        Some(self.at.map_or(Overlay::below(), Overlay::at).with_modal(true))
    }

    fn update(ui: &mut Ui, menu: Handle<Self>) {
        if !ui[menu].attached {
            ui[menu].attached = true;
            follow_parent(ui, menu, Self::hear);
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
        let menu = context.node();
        let key = match event {
            _ if is_dismissal(event) => None,
            Event::Key(key) if key.is_down() && key.key() == "Tab" => None,
            Event::Key(key) if is_plain(key) && ["ArrowUp", "ArrowDown", "Home", "End"].contains(&key.key()) => {
                Some(key.key().to_owned())
            }
            Event::Text(letter) => {
                // The same letter again goes on to the next item that starts with it.
                let (letter, (typed, at)) = (letter.to_lowercase(), &self.typed);
                let goes_on = context.time() - *at < Duration::from_secs(1) && *typed != letter;
                self.typed = (if goes_on { format!("{typed}{letter}") } else { letter }, context.time());
                Some(self.typed.0.clone())
            }
            _ => return self.scroller.event(event, context, true),
        };
        match key {
            Some(key) => context.defer(move |ui| _ = ui.get(menu).is_some().then(|| Self::go(ui, menu, &key))),
            None => hide(context),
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
