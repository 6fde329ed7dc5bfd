//! An item of a tree, as programs and scenes give it.

use crate::builders::builders;
use crate::{Data, Form, ImageSource, Key, Keys, limits};

/// One item of a [`Tree`](crate::Tree), with all below it. A text converts to a leaf.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TreeItem {
    pub(super) key: Option<String>,
    pub(super) text: String,
    pub(super) icon: Option<ImageSource>,
    pub(super) lazy: bool,
    pub(super) children: Vec<TreeItem>,
}

impl TreeItem {
    /// A leaf that shows `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    builders! { Self:
        with_key = set_key(key: impl Into<String>);
        with_icon = set_icon(icon: impl Into<Option<ImageSource>>);
        with_lazy = set_lazy(lazy: bool);
        with_children = set_children(children: impl IntoIterator<Item = impl Into<TreeItem>>);
    }

    /// What it shows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its key, if it has one of its own.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Sets what tells it from all other items. Without one, its key is its parent's, a `/` and its text.
    pub fn set_key(&mut self, key: impl Into<String>) {
        self.key = Some(key.into());
    }

    /// The picture before its text.
    pub fn icon(&self) -> Option<&ImageSource> {
        self.icon.as_ref()
    }

    /// Sets the picture before its text.
    pub fn set_icon(&mut self, icon: impl Into<Option<ImageSource>>) {
        self.icon = icon.into();
    }

    /// Whether its children are yet to be fetched.
    pub fn lazy(&self) -> bool {
        self.lazy
    }

    /// Sets whether its children are yet to be fetched. Opening it then sends [`Tree::LOAD_REQUESTED`](crate::Tree::LOAD_REQUESTED).
    pub fn set_lazy(&mut self, lazy: bool) {
        self.lazy = lazy;
    }

    /// The items just below it.
    pub fn children(&self) -> &[TreeItem] {
        &self.children
    }

    /// Replaces the items below it.
    pub fn set_children(&mut self, children: impl IntoIterator<Item = impl Into<TreeItem>>) {
        self.children = children.into_iter().map(Into::into).collect();
    }

    /// The form of a list of items, which does not check them against each other.
    pub(super) fn list_form() -> Form<Vec<Self>> {
        let items = Form::recursive("tree-items", |items: Form<Vec<Self>>| {
            let text = Key::new(
                "text",
                "What it shows.",
                Form::text(),
                |own: &Self| own.text.clone(),
                |own, text| own.text = text,
            );
            let key = "What tells it from all others. By default its parent's key, a `/` and its text.";
            let lazy = "Says that its children are yet to be fetched, so that opening it sends `load-requested`.";
            let keys = Keys::new()
                .with_key(text.required())
                .with_key(Key::new(
                    "key",
                    key,
                    Form::text().optional(),
                    |own: &Self| own.key.clone(),
                    |own, key| own.key = key,
                ))
                .with_key(Key::new(
                    "icon",
                    "The picture before its text.",
                    Form::picture().optional(),
                    |own: &Self| own.icon.clone(),
                    Self::set_icon,
                ))
                .with_key(Key::new("lazy", lazy, Form::flag(), Self::lazy, Self::set_lazy))
                .with_key(Key::new(
                    "children",
                    "The items below it.",
                    items,
                    |own: &Self| own.children.clone(),
                    Self::set_children,
                ));
            let leaf = Form::text().map(Self::new, |own| own.text.clone());
            Form::table(Self::default, keys).or(leaf).list(limits::TREE_ITEMS, "items")
        });
        let branch = |text: &str, more: (&'static str, Data)| Data::table([("text", text.into()), more]);
        items.with_examples([
            ["one", "two"].into(),
            [
                branch("7", ("children", [branch("a", ("icon", "picture.png".into())), "b".into()].into())),
                branch("", ("lazy", true.into())),
            ]
            .into(),
            [branch("Wavy jig", ("children", ["a", "b", "c"].into())), branch("b", ("key", "7".into()))].into(),
        ])
    }
}

impl From<&str> for TreeItem {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for TreeItem {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
