//! The keys of what scrolls, turns pages or floats.

use super::control_keys::{flag, index, key, strings};
use super::keys::Key;
use super::kinds::with;
use super::value::{Read, Value};
use crate::{Axes, Dialog, Dropdown, List, Menu, MenuItem, Node, Pages, Paging, ScrollView, Tabs, Transition, limits};

fn on(value: &Value) -> Read<bool> {
    value.or(true, Value::boolean)
}

fn distance(value: &Value) -> Read<f64> {
    match value.string() {
        Ok("end") => Ok(f64::INFINITY),
        _ => value
            .or(0.0, Value::real)
            .ok()
            .filter(|&at| at >= 0.0)
            .ok_or_else(|| value.expected(r#"a number from 0, or "end""#)),
    }
}

pub(super) const SCROLL_VIEW: &[Key] = &[
    key!("axes", ScrollView::set_axes, |value| {
        let choices = [("vertical", Axes::Vertical), ("horizontal", Axes::Horizontal), ("both", Axes::Both)];
        value.or(Axes::Vertical, |value| value.choice("axes", &choices))
    }),
    ("scroll", |node, value| {
        let scroll = value.or([0.0; 2], |value| value.pair("[x, y]", distance));
        scroll.map(|[x, y]| with(node, |view: &mut ScrollView| view.set_scroll(x, y)))
    }),
    key!("scroll-bars", ScrollView::set_scroll_bars, on),
];

pub(super) const LIST: &[Key] = &[
    key!("row-height", List::set_row_height, |value| value.optional(|value| value.number(limits::ROW_HEIGHT))),
    key!("selectable", List::set_selectable, on),
    key!("selected", List::set_selected, index),
    key!("scroll", List::set_scroll, distance),
    key!("scroll-bars", List::set_scroll_bars, on),
];

fn with_paging(node: &mut Node, change: impl Fn(&mut Paging)) {
    with(node, |pages: &mut Pages| change(pages));
    with(node, |tabs: &mut Tabs| change(tabs));
}

pub(super) const PAGING: &[Key] = &[
    ("selected", |node, value| index(value).map(|index| with_paging(node, |own| own.set_selected(index.unwrap_or(0))))),
    ("transition", |node, value| {
        let choices = [("none", Transition::None), ("slide", Transition::Slide), ("fade", Transition::Fade)];
        let transition = value.or(Transition::None, |value| value.choice("transition", &choices));
        transition.map(|transition| with_paging(node, |own| own.set_transition(transition)))
    }),
    ("transition-duration", |node, value| {
        let duration = value.or(Pages::new().transition_duration(), Value::seconds);
        duration.map(|duration| with_paging(node, |own| own.set_transition_duration(duration)))
    }),
    ("interval", |node, value| match value.optional(Value::seconds)? {
        Some(interval) if interval < Paging::LEAST_INTERVAL => Err(value.expected("at least 0.1 seconds")),
        interval => {
            with_paging(node, |own| own.set_interval(interval));
            Ok(())
        }
    }),
];

pub(super) const TABS: &[Key] = &[key!("options", Tabs::set_options, strings)];

pub(super) const DIALOG: &[Key] = &[key!("dismissible", Dialog::set_dismissible, on)];

pub(super) const MENU: &[Key] = &[key!("context", Menu::set_context, flag)];

pub(super) const MENU_ITEM: &[Key] = &[key!("checked", MenuItem::set_checked, |value| value.optional(Value::boolean))];

pub(super) const DROPDOWN: &[Key] = &[
    key!("options", Dropdown::set_options, strings),
    key!("selected", Dropdown::set_selected, index),
    key!("placeholder", Dropdown::set_placeholder, |value| value.or("", Value::string).map(str::to_owned)),
];
