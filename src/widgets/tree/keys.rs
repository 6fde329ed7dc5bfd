//! The keys of a tree.

use super::outline::Outline;
use super::{Tree, TreeItem};
use crate::error::quote;
use crate::{Data, Form, Key, Keys, Kind, List, limits};

/// What the step `append` gives.
#[derive(Default)]
struct Appended {
    parent: Option<String>,
    items: Vec<TreeItem>,
}

impl Appended {
    fn form() -> Form<Self> {
        let parent = "The key of the item of a tree that gets the `items` as children.";
        let parent = Key::new(
            "parent",
            parent,
            Form::text().optional(),
            |own: &Self| own.parent.clone(),
            |own, key| own.parent = key,
        );
        let items = Key::new(
            "items",
            "The items to add.",
            TreeItem::list_form(),
            |own: &Self| own.items.clone(),
            |own, items| own.items = items,
        );
        Form::table(Self::default, Keys::new().with_key(parent).with_key(items.required()))
    }

    fn check(tree: &Tree, Self { parent, items }: &Self) -> Result<(), String> {
        let find = |key: &String| {
            tree.outline.find(key).ok_or_else(|| format!("the tree has no item with the key {}", quote(key)))
        };
        tree.outline.check(parent.as_ref().map(find).transpose()?, items)
    }
}

impl Tree {
    pub(in crate::widgets) fn declare() -> Kind<Self> {
        let sound = |items: Vec<TreeItem>, data: &Data| {
            Outline::default().check(None, &items).map(|()| items).map_err(|cause| data.fault(cause))
        };
        let items = TreeItem::list_form().try_map(sound, Clone::clone);
        let keys = |name, about, get: fn(&Self) -> Vec<String>, set: fn(&mut Self, Vec<String>)| {
            Key::new(name, about, Form::text().list(limits::TREE_ITEMS, "keys"), get, set).editable()
        };
        let selected = "The key of the selected item. With `multiple`, of the item that the keyboard is at.";
        let indent = "How far each level is set in; 1.25 times the font size by default.";
        let kind =
            Kind::new("tree", "Items that open to show others, of which only the rows on screen are built.", || {
                Self::new([""; 0])
            })
            .with_key(Key::new(
                "items",
                "The topmost items. Each is a text, or a table that may have `children`.",
                items,
                Self::items,
                Self::set_items,
            ))
            .with_key(keys(
                "expanded",
                "The keys of the items that are open.",
                |own| own.expanded().map(str::to_owned).collect(),
                Self::set_expanded,
            ))
            .with_key(
                Key::new(
                    "selected",
                    selected,
                    Form::text().optional(),
                    |own: &Self| own.selected.clone(),
                    |own, key| own.set_selected(key.as_deref()),
                )
                .editable(),
            )
            .with_key(keys(
                "selection",
                "With `multiple`, the keys of the selected items.",
                |own| own.selection.clone(),
                Self::set_selection,
            ))
            .with_key(Key::new("indent", indent, Form::distance().optional(), Self::indent, Self::set_indent))
            .with_append("items", Appended::form(), Appended::check, |tree, own| {
                _ = tree.append(own.parent.as_deref(), own.items)
            })
            .with_signal(Self::CHANGED, "The user selected an item; the value is its key.")
            .with_signal(Self::CLICKED, "The user clicked an item, or pressed Enter on it; the value is its key.")
            .with_signal(
                Self::SELECTION_CHANGED,
                "With `multiple`, the user changed the `selection`, which is the value.",
            )
            .with_signal(Self::EXPANDED, "The user opened an item; the value is its key.")
            .with_signal(Self::COLLAPSED, "The user closed an item; the value is its key.")
            .with_signal(
                Self::LOAD_REQUESTED,
                "The user opened a `lazy` item, which now waits for its children; the value is its key.",
            );
        List::declare_in(kind).with_part(Self::ARROW)
    }
}
