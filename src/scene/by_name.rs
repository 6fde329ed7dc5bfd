//! Lets Rust set, read and animate any key of any node by its name.

use std::str::FromStr;

use super::apply::events::Answer;
use super::apply::{Batch, Query, Scene, Target, item_key_for, pose};
use super::syntax::{Source, parse};
use crate::property::{Entry, Fault};
use crate::{Data, Emitted, Error, ImageSource, NodeId, Pose, Result, Ui};

impl Ui {
    /// Sets a key by its name, just as the step `set` does. Null restores what a style gives the key, or else its default.
    ///
    /// ```
    /// use rimlight::{Data, Slider, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let heat = ui.add(ui.root(), Slider::new(16.0, 28.0));
    /// ui.set_property(heat, "value", 21.5)?;
    /// ui.set_property(heat, "border", Data::table([("width", 2)]))?;
    /// assert_eq!((ui[heat].value(), ui.property(heat, "value")?), (21.5, 21.5.into()));
    /// assert!(ui.set_property(heat, "valeu", 20).unwrap_err().to_string().contains("did you mean `value`"));
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the node has no such key, the value does not suit it, or a file that it names cannot be read. Nothing has then
    /// changed.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn set_property(&mut self, node: impl Into<NodeId>, key: &str, value: impl Into<Data>) -> Result<()> {
        self.set_by_name(NodeId(self.live(node)), Entry::new(key, value)).map_err(Fault::into_error)
    }

    fn set_by_name(&mut self, node: NodeId, entry: Entry) -> Result<(), Fault> {
        let allowance = self.allowance();
        let mut batch = Batch::observed(self);
        batch.set(Target::Live(node), std::slice::from_ref(&entry), &[])?;
        drop(allowance);
        batch.commit();
        Ok(())
    }

    /// The value that a key has now, in the form that [`set_property`](Self::set_property) takes, as the step `get` gives it.
    ///
    /// It is null for a key that is unset and inherits or follows the theme, and for a password. So it is for a value
    /// that no scene could give, such as a picture that Rust made, or the rows of a list that Rust fills. Setting null would
    /// clear those, so copy from [`properties`](Self::properties).
    ///
    /// # Errors
    /// If the node has no such key. `kind`, `id` and `children` are read through their own methods.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn property(&self, node: impl Into<NodeId>, key: &str) -> Result<Data> {
        let node = NodeId(self.live(node));
        let query = Query::of(self, node);
        Ok(query.one(self, node, query.key(&key.into()).map_err(Fault::into_error)?).into())
    }

    /// A table of every [property](Self::property) of a node, but for those that no scene could give, and for `animation` while one
    /// plays.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn properties(&self, node: impl Into<NodeId>) -> Data {
        let node = NodeId(self.live(node));
        Query::of(self, node).table(self, node, None)
    }

    /// Has `name` stand for a picture of the program's wherever a step, a binding or a property gives a picture's path. A node that
    /// shows an earlier picture of that name keeps it until its key is set again. `None` removes the name.
    ///
    /// ```
    /// use rimlight::{Bitmap, ImageSource, Ui};
    ///
    /// let mut ui = Ui::from_toml(r#"children = [{ kind = "image", id = "badge" }]"#)?;
    /// ui.define_picture("portrait", ImageSource::from(Bitmap::from_rgba(1, 1, &[200, 0, 0, 255])?));
    /// ui.apply(&r#"{"set": "badge", "source": "portrait"}"#.parse()?)?;
    /// assert_eq!(ui.snapshot()?.pixel(0, 0), rimlight::Color::rgb(200, 0, 0));
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn define_picture(&mut self, name: impl AsRef<str>, picture: impl Into<Option<ImageSource>>) {
        Scene::of(self).pictures.define(name.as_ref(), picture.into());
    }

    /// The value of a signal, for code that handles those of any kind. It is null if the signal has none, or if its kind
    /// does not [declare](crate::Kind::with_signal) it. That of the event `got` is the table of keys.
    pub fn signal_value(&self, emitted: &Emitted) -> Data {
        let declared = || Scene::registry(self).signals().find_map(|signal| (signal.value)(emitted));
        let name = || emitted.value::<String>().map(|name| name.as_str().into());
        let answer = emitted.value::<Answer>().map(|answer| &answer.value);
        answer.or(emitted.value::<Data>()).cloned().or_else(name).or_else(declared).unwrap_or_default()
    }

    /// The `item-key` or the `key` of the item that a signal is about, or else null. That is the item of the row or the copy which the
    /// signal came from. For a signal of the list itself it is the selected one, and for one of its menu the one that it was opened on.
    /// For `selection-changed` it is a list of the keys of all that are selected, if any are.
    pub fn signal_key(&self, emitted: &Emitted) -> Data {
        let key = |item| item_key_for(self, emitted.node(), item);
        match emitted.value::<crate::RowSelection>() {
            Some(items) if items.is_empty() => Data::NULL,
            Some(items) => items.iter().map(|item| key(Some(item))).collect::<Option<Data>>().unwrap_or_default(),
            None => key(None).unwrap_or_default(),
        }
    }
}

impl Pose {
    /// The same pose with any key of `node` that blends, such as a slider's `value` or a `font-size`.
    ///
    /// The pose suits other nodes of that kind too, and leaves those without the key alone. Its numbers may be out of
    /// the key's range, as for [`Animation::by`](crate::Animation::by); what is set is kept within it.
    ///
    /// ```
    /// use std::time::Duration;
    /// use rimlight::{Animation, Pose, Slider, Ui};
    ///
    /// let mut ui = Ui::new();
    /// let heat = ui.add(ui.root(), Slider::new(16.0, 28.0));
    /// let warm = Pose::new().with_property(&ui, heat, "value", 24)?;
    /// ui.animate(heat, Animation::to(Duration::from_secs(2), warm));
    /// ui.advance(Duration::from_secs(1));
    /// assert_eq!(ui[heat].value(), 20.0);
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the node has no such key, the key does not blend, or the value does not suit it.
    ///
    /// # Panics
    /// If the node has been removed.
    #[track_caller]
    pub fn with_property(self, ui: &Ui, node: impl Into<NodeId>, key: &str, value: impl Into<Data>) -> Result<Self> {
        let subject = Scene::subject(ui, NodeId(ui.live(node)));
        let entry = Entry::new(key, value);
        let as_increment = |fault| pose::extend(self.clone(), &entry, true, &subject).or(Err(fault));
        pose::extend(self.clone(), &entry, false, &subject).or_else(as_increment).map_err(Fault::into_error)
    }
}

/// Parses JSON.
impl FromStr for Data {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        Source::decode("<data>", 1, json.as_bytes())?.read_with(parse::json, Ok)
    }
}
