//! Signals, answers and errors as the events that other programs read.

use crate::{Data, Emitted, Error, NodeId, Ui};

pub const GOT: &str = "got";
pub const DONE: &str = "done";
pub const SCREENSHOT: &str = "screenshot";
pub const EVENT: &str = "event";
pub const TAG: &str = "tag";

/// One of those who send steps and hear events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(pub u64);

/// The value of a signal that answers a step.
pub struct Answer {
    /// Who sent the step, and alone is told.
    pub asker: Option<Client>,
    pub value: Data,
}

impl Answer {
    pub fn give(self, ui: &mut Ui, node: NodeId, name: &'static str) {
        ui.announce(Emitted::new(node, name, self));
    }
}

/// An event with these fields after its name.
pub fn event(name: &str, fields: impl IntoIterator<Item = (&'static str, Data)>) -> Data {
    Data::table([(EVENT, name.into())].into_iter().chain(fields))
}

impl Ui {
    /// A signal as the event that the command prints, such as `{"event": "clicked", "id": "buy"}`.
    ///
    /// ```
    /// let mut ui = rimlight::Ui::from_toml(r#"children = [{ kind = "checkbox", id = "gift" }]"#)?;
    /// let events = ui.store(Vec::new());
    /// ui.on_signal(move |ui, emitted| {
    ///     let event = ui.signal_event(emitted);
    ///     ui[events].push(event);
    /// });
    /// ui.apply(&r#"{"click": "gift"}"#.parse()?)?;
    /// assert_eq!(ui[events], [r#"{"event": "changed", "id": "gift", "value": true}"#.parse()?]);
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    pub fn signal_event(&self, emitted: &Emitted) -> Data {
        let id = ("id", self.get(emitted.node()).and_then(|node| node.id()).into());
        let (name, value, is_answer) =
            (emitted.name(), self.signal_value(emitted), emitted.value::<Answer>().is_some());
        match name {
            GOT if is_answer => event(name, [id, ("keys", value)]),
            DONE if is_answer => event(name, [(TAG, value)]),
            SCREENSHOT if is_answer => event(name, [("png", value)]),
            "emitted" if emitted.node() == self.root() => {
                event(name, ["name", "value"].map(|key| (key, value.get(key).cloned().unwrap_or_default())))
            }
            _ => {
                let more = [("value", value), ("key", self.signal_key(emitted))];
                event(name, [id].into_iter().chain(more.into_iter().filter(|(_, value)| !value.is_null())))
            }
        }
    }

    /// What [`on_draw_error`](Self::on_draw_error) is told, as the event `error` with up to 100 of the nodes' `ids`.
    pub fn draw_error_event(&self, error: &Error, nodes: &[NodeId]) -> Data {
        let ids = nodes.iter().filter_map(|&node| self.get(node)?.id()).take(100).collect();
        error.event_with(Some(("ids", ids)))
    }
}

impl Error {
    /// It as the event `error`, with its `message`, and its `file`, `line` and `column` if it has a place.
    pub fn to_event(&self) -> Data {
        self.event_with(None)
    }

    pub(in crate::scene) fn event_with(&self, more: Option<(&'static str, Data)>) -> Data {
        let place = self
            .location()
            .map(|at| [("file", at.file.as_str().into()), ("line", at.line.into()), ("column", at.column.into())]);
        event(
            "error",
            [("message", self.to_string().into())].into_iter().chain(place.into_iter().flatten()).chain(more),
        )
    }
}
