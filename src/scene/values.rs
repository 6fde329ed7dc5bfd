//! Lets Rust set and read a scene's data, hear of its changes, and use its components.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::apply::Batch;
use super::apply::bound::Engine;
use super::apply::structure::KIND;
use super::data::data_of;
use super::fragment;
use crate::error::{printable, quote};
use crate::property::{Content, Entry, Fault, Read};
use crate::{CallbackId, Data, Error, ErrorKind, NodeId, Result, Ui};

fn json_of(value: &impl Serialize) -> Result<Json> {
    serde_json::to_value(value)
        .map_err(|cause| Error::new(ErrorKind::Invalid, format!("this value cannot be data: {cause}")))
}

/// A `path` is written as in an expression, such as `basket[0].count`. An empty one is all of the data.
impl Ui {
    /// Sets the data at a path, and makes any tables on the way. Only what reads a part that differs is evaluated again, so setting a
    /// large value whole is fine.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::from_toml(r#"children = [{ kind = "label", id = "sum", bind.text = "prices | sum | money('EUR')" }]"#)?;
    /// ui.set_data("prices", [2.4, 1.1])?;
    /// ui.set_data("prices[1]", 1.6)?;
    /// assert_eq!(ui[ui.find::<Label>("sum")?].text(), "€4.00");
    /// assert_eq!(ui.data::<Vec<f64>>("prices")?, [2.4, 1.6]);
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path leads through what is no table or list, or a binding or a repeat cannot take the value. Nothing has then changed.
    pub fn set_data(&mut self, path: &str, value: impl Serialize) -> Result<()> {
        let value = json_of(&value)?;
        self.change_data(|batch| {
            let path = Engine::evaluator(batch.ui).path(path).map_err(|cause| Fault::new(0, cause))?;
            batch.set_data(&path, value).map_err(|cause| Fault::new(0, cause))
        })
    }

    /// Applies a JSON Merge Patch, or a JSON Patch if `patch` is a list, just as the step `data` does.
    ///
    /// # Errors
    /// If the patch is not valid for the data, or a binding or a repeat cannot take the result. Nothing has then changed.
    pub fn patch_data(&mut self, patch: impl Serialize) -> Result<()> {
        let patch = data_of(&json_of(&patch)?);
        self.change_data(|batch| batch.patch(&patch))
    }

    fn change_data(&mut self, plan: impl FnOnce(&mut Batch<'_>) -> Read<()>) -> Result<()> {
        let allowance = self.allowance();
        let mut batch = Batch::new(self);
        plan(&mut batch).and_then(|()| batch.refresh()).map_err(Fault::into_error)?;
        drop(allowance);
        batch.commit();
        Ok(())
    }

    /// The data at a path. What is not there reads as null, which an `Option` takes.
    ///
    /// # Errors
    /// If that is no path, or the value is no `T`.
    pub fn data<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let evaluator = Engine::evaluator(self);
        let place = evaluator.path(path).map_err(|cause| Error::new(ErrorKind::Invalid, cause))?;
        evaluator.look(&place, |value| T::deserialize(value.unwrap_or(&Json::Null))).map_err(|cause| {
            Error::new(ErrorKind::Invalid, format!("in the data at {}: {}", quote(path), printable(&cause.to_string())))
        })
    }

    /// Calls `callback` after each change of the data at or below a path, whether input, a step or Rust made it. The tree has
    /// followed by then. It outlasts a reload.
    ///
    /// ```
    /// let mut ui = rimlight::Ui::from_toml(r#"children = [{ kind = "switch", id = "pump", bind.checked = "pump.runs" }]"#)?;
    /// let heard = ui.store(Vec::new());
    /// ui.on_data("pump", move |ui| {
    ///     let runs = ui.data::<bool>("pump.runs").unwrap_or(false);
    ///     ui[heard].push(runs);
    /// })?;
    /// ui.apply(&r#"{"click": "pump"}"#.parse()?)?;
    /// assert_eq!(ui[heard], [true]);
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that is no path.
    pub fn on_data(&mut self, path: &str, callback: impl FnMut(&mut Ui) + 'static) -> Result<CallbackId> {
        let path = Engine::evaluator(self).path(path).map_err(|cause| Error::new(ErrorKind::Invalid, cause))?;
        let id = self.keep_callback(callback);
        Engine::watch_for(self, path, id);
        Ok(id)
    }

    /// Appends an instance of one of the scene's components. `keys` is a table of its props and of whatever else a scene could
    /// give it, such as an `id`, or else null.
    ///
    /// ```
    /// use rimlight::{Data, Label, Ui};
    ///
    /// let mut ui = Ui::from_toml(r#"
    ///     [components.tag]
    ///     props = { price = 0 }
    ///     kind = "box"
    ///     children = [{ kind = "label", id = "cost", bind.text = "price | money('EUR')" }]
    /// "#)?;
    /// let tea = ui.add_component(ui.root(), "tag", Data::table([("id", "tea")]))?;
    /// ui.set_property(tea, "price", 2.4)?;
    /// assert_eq!(ui[ui.find::<Label>("tea.cost")?].text(), "€2.40");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such component, or the keys do not suit it. No node has then been added.
    ///
    /// # Panics
    /// If `parent` has been removed.
    #[track_caller]
    pub fn add_component(&mut self, parent: impl Into<NodeId>, name: &str, keys: impl Into<Data>) -> Result<NodeId> {
        let (parent, keys) = (NodeId(self.live(parent)), keys.into());
        let given = keys.or(&[][..], |keys| keys.keys("a table of props and keys")).map_err(Fault::into_error)?;
        let node = Content::Table([Entry::new(KIND, name)].iter().chain(given).cloned().collect());
        fragment::add(Batch::new(self), parent, &node.into()).map_err(Fault::into_error)
    }
}
