//! Reads back the keys of a node that a user can change.

use super::value::{Data, Entry, Value};
use crate::{
    Checkbox, Dialog, Dropdown, List, NodeId, Pages, RadioGroup, ScrollView, Slider, Switch, Tabs, TextField, Ui,
    Widget,
};

pub(super) fn keys(ui: &Ui, node: NodeId) -> Vec<Entry> {
    fn of<W: Widget>(ui: &Ui, node: NodeId, key: &str, read: impl FnOnce(&W) -> Data) -> Option<Entry> {
        ui.downcast::<W>(node).map(|widget| Entry::new(key, read(&ui[widget])))
    }
    let index = |index: Option<usize>| index.map_or(Data::Null, |index| Data::Number(index as f64));
    let distance = |at: f64| if at.is_finite() { Data::Number(at.max(0.0)) } else { Data::String("end".to_owned()) };
    let keys = [
        of(ui, node, "text", |field: &TextField| Data::String(field.text().to_owned())),
        of(ui, node, "checked", |checkbox: &Checkbox| Data::Bool(checkbox.checked())),
        of(ui, node, "checked", |switch: &Switch| Data::Bool(switch.checked())),
        of(ui, node, "value", |slider: &Slider| Data::Number(slider.value())),
        of(ui, node, "selected", |group: &RadioGroup| index(group.selected())),
        of(ui, node, "selected", |dropdown: &Dropdown| index(dropdown.selected())),
        of(ui, node, "selected", |list: &List| index(list.selected())),
        of(ui, node, "selected", |pages: &Pages| index(Some(pages.selected()))),
        of(ui, node, "selected", |tabs: &Tabs| index(Some(tabs.selected()))),
        of(ui, node, "scroll", |list: &List| distance(list.scroll())),
        of(ui, node, "scroll", |view: &ScrollView| {
            Data::List(view.scroll().map(|at| Value { at: 0, data: distance(at) }).into())
        }),
        of(ui, node, "visible", |_: &Dialog| Data::Bool(ui[node].visible())),
    ];
    keys.into_iter().flatten().collect()
}
