//! The kinds of node that a scene can name.

use std::any::Any;

use super::caption_keys::CAPTION;
use super::container_keys::{DIALOG, DROPDOWN, LIST, MENU, MENU_ITEM, PAGING, SCROLL_VIEW, TABS};
use super::control_keys::{BUTTON, CANVAS, CHECKBOX, IMAGE, PROGRESS_BAR, RADIO_GROUP, SLIDER, SWITCH};
use super::field_keys::TEXT_FIELD;
use super::keyboard_keys::KEYBOARD;
use super::keys::Key;
use super::layout_keys::{GRID, LINE};
use crate::ui::AnyNode;
use crate::{
    Button, Canvas, Checkbox, Column, Dialog, Dropdown, Grid, Keyboard, Label, List, Menu, MenuItem, Node, Pages,
    Panel, Picture, ProgressBar, RadioGroup, Row, SafeArea, ScrollView, Slider, Spinner, Switch, Tabs, TextField,
    Tooltip,
};

pub(super) struct Kind {
    pub name: &'static str,
    pub new: fn() -> Box<dyn AnyNode>,
    keys: &'static [&'static [Key]],
}

pub(super) const KINDS: &[Kind] = &[
    Kind { name: "box", new: || Box::new(Panel::new()), keys: &[] },
    Kind { name: "row", new: || Box::new(Row::new()), keys: &[LINE] },
    Kind { name: "column", new: || Box::new(Column::new()), keys: &[LINE] },
    Kind { name: "grid", new: || Box::new(Grid::new()), keys: &[GRID] },
    Kind { name: "safe-area", new: || Box::new(SafeArea::new()), keys: &[] },
    Kind { name: "label", new: || Box::new(Label::new("")), keys: &[CAPTION] },
    Kind { name: "image", new: || Box::new(Picture::new(None)), keys: &[IMAGE] },
    Kind { name: "canvas", new: || Box::new(Canvas::new([])), keys: &[CANVAS] },
    Kind { name: "button", new: || Box::new(Button::new("")), keys: &[CAPTION, BUTTON] },
    Kind { name: "checkbox", new: || Box::new(Checkbox::new("")), keys: &[CAPTION, CHECKBOX] },
    Kind { name: "switch", new: || Box::new(Switch::new("")), keys: &[CAPTION, SWITCH] },
    Kind { name: "radio-group", new: || Box::new(RadioGroup::new([""; 0])), keys: &[RADIO_GROUP] },
    Kind { name: "slider", new: || Box::new(Slider::new(0.0, 1.0)), keys: &[SLIDER] },
    Kind { name: "text-field", new: || Box::new(TextField::new()), keys: &[TEXT_FIELD] },
    Kind { name: "keyboard", new: || Box::new(Keyboard::new()), keys: &[KEYBOARD] },
    Kind { name: "progress-bar", new: || Box::new(ProgressBar::new()), keys: &[PROGRESS_BAR] },
    Kind { name: "spinner", new: || Box::new(Spinner::new()), keys: &[] },
    Kind { name: "scroll-view", new: || Box::new(ScrollView::new()), keys: &[LINE, SCROLL_VIEW] },
    Kind { name: "list", new: || Box::new(List::new(0, |_, _, _| {})), keys: &[LIST] },
    Kind { name: "pages", new: || Box::new(Pages::new()), keys: &[PAGING] },
    Kind { name: "tabs", new: || Box::new(Tabs::new([""; 0])), keys: &[PAGING, TABS] },
    Kind { name: "dialog", new: || Box::new(Dialog::new()), keys: &[LINE, DIALOG] },
    Kind { name: "dropdown", new: || Box::new(Dropdown::new([""; 0])), keys: &[DROPDOWN] },
    Kind { name: "menu", new: || Box::new(Menu::new()), keys: &[MENU] },
    Kind { name: "menu-item", new: || Box::new(MenuItem::new("")), keys: &[CAPTION, MENU_ITEM] },
    Kind { name: "tooltip", new: || Box::new(Tooltip::new("")), keys: &[CAPTION] },
];

impl Kind {
    /// The kind of a node in the tree. One whose widget is the app's own has the keys of a box.
    pub fn of(node: &Node) -> &'static Self {
        KINDS.iter().find(|kind| kind.name == node.kind()).unwrap_or(&KINDS[0])
    }

    /// The keys that it has beyond those of every node.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.keys.iter().copied().flatten()
    }
}

/// A new node of the same kind, which has the default of every key.
pub(super) fn pristine(node: &Node) -> Box<dyn AnyNode> {
    (Kind::of(node).new)()
}

/// Changes the node's widget if it is a `W`.
pub(super) fn with<W: Any>(node: &mut Node, change: impl FnOnce(&mut W)) {
    (&mut **node as &mut dyn Any).downcast_mut().map(change);
}
