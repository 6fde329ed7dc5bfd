//! The step `expect`, and the events that it looks back on.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::events::{Answer, Client, EVENT, GOT, SCREENSHOT};
use super::verbs::{alone, is_still_there};
use super::{Batch, Query};
use crate::error::quote;
use crate::property::{Data, Entry, Fault, Read, Syntax};
use crate::{KeyInfo, Ui, work};

pub const EXPECT: &str = "expect";

/// Those that an event may have, beside its name.
const FIELDS: [(&str, &str); 4] = [
    ("id", "The id of the node that it came from."),
    ("value", "Its value."),
    ("key", "The key of its item."),
    ("name", "The name that `emit` gave it."),
];
/// About how much memory the events may take. Beyond that the oldest are forgotten.
const MOST_BYTES: usize = 1 << 20;
/// How many of them a failure lists, and how much of a value it shows.
const MOST_LISTED: usize = 5;
const MOST_SHOWN: usize = 200;

/// The latest events, each of which has a number.
#[derive(Default)]
pub struct EventHistory {
    events: VecDeque<Data>,
    bytes: usize,
    /// The number of the first.
    first: u64,
    /// For each asker, the number of the first that it can still expect.
    places: HashMap<Option<Client>, u64>,
}

impl EventHistory {
    /// Those of a `Ui`, which are kept from the first call on.
    pub fn of(ui: &mut Ui) -> &mut Self {
        if ui.extensions.get::<Self>().is_none() {
            ui.on_signal(|ui, emitted| {
                if emitted.value::<Answer>().is_none() {
                    let event = ui.signal_event(emitted);
                    Self::of(ui).push(event);
                }
            });
        }
        ui.extensions.get_or_insert_with(Self::default)
    }

    fn push(&mut self, event: Data) {
        self.bytes += event.bytes();
        while self.bytes > MOST_BYTES
            && let Some(oldest) = self.events.pop_front()
        {
            self.bytes -= oldest.bytes();
            self.first += 1;
        }
        self.events.push_back(event);
    }

    /// A client can expect nothing from before it came.
    pub fn admit(&mut self, client: Client) {
        self.places.insert(Some(client), self.first + self.events.len() as u64);
    }

    pub fn dismiss(&mut self, client: Client) {
        self.places.remove(&Some(client));
    }

    /// The number after the first event that `asker` can expect and that has these fields, or else what has fired instead.
    fn find(&self, asker: Option<Client>, fields: &[Entry]) -> Result<u64, String> {
        let place = self.places.get(&asker).copied().unwrap_or(0);
        let since = self.events.range(place.saturating_sub(self.first) as usize..);
        let has_fields =
            |event: &Data| fields.iter().all(|own| is_same(&own.value, event.get(&own.key).unwrap_or(&Data::NULL)));
        if let Some(index) = since.clone().position(has_fields) {
            return Ok(place.max(self.first) + index as u64 + 1);
        }
        let unlisted = since.len().saturating_sub(MOST_LISTED);
        let listed = Vec::from_iter(since.skip(unlisted).map(shown)).join(", ");
        let forgotten = self.first.saturating_sub(place);
        Err(match (unlisted, forgotten) {
            _ if listed.is_empty() => "none has fired".to_owned(),
            (0, 0) => format!("only these have fired: {listed}"),
            (_, 0) => format!("only {unlisted} others and these have fired: {listed}"),
            _ => format!("{forgotten} have been forgotten, and then {unlisted} others and these have fired: {listed}"),
        })
    }
}

/// The order of a table's keys makes no difference.
fn is_same(one: &Data, other: &Data) -> bool {
    if let (Some(own), Some(others)) = (one.entries(), other.entries()) {
        let others = HashMap::from_iter(others.iter().map(|entry| (&entry.key, &entry.value)));
        own.len() == others.len()
            && own.iter().all(|entry| others.get(&entry.key).is_some_and(|other| is_same(&entry.value, other)))
    } else if let (Some(own), Some(others)) = (one.as_list(), other.as_list()) {
        own.len() == others.len() && own.iter().zip(others).all(|(one, other)| is_same(one, other))
    } else {
        one == other
    }
}

fn shown(value: &Data) -> String {
    let mut text = format!("{value:?}");
    if let Some((end, _)) = text.char_indices().nth(MOST_SHOWN) {
        text.replace_range(end.., "…");
    }
    text
}

pub(super) fn syntax() -> Syntax {
    let event = KeyInfo::new(EVENT, "The name of the event, such as `clicked`.", Syntax::Text).needed();
    let others = FIELDS.map(|(name, about)| KeyInfo::new(name, about, Syntax::Anything));
    Syntax::Text.or(Syntax::Table([event].into_iter().chain(others).collect()))
}

/// Among other steps it checks only its own form, since it must then be played by itself, when those before it have been.
pub(super) fn plan<'a>(batch: &mut Batch<'a>, step: &'a Data, subject: &'a Data) -> Read<()> {
    if subject.as_str().is_some() {
        return if batch.is_one_step { expect_keys(batch, step, subject) } else { Ok(()) };
    }
    let fields = alone(step, EXPECT, |event| {
        event.keys("an id, or a table of the fields of an event")?;
        let fields = event.only([EVENT].into_iter().chain(FIELDS.map(|(name, _)| name)))?;
        let name = event.required(EVENT)?;
        match name.string()? {
            own @ (GOT | SCREENSHOT) => Err(name.fault(format!("{} is an answer, and cannot be expected", quote(own)))),
            _ => Ok(fields),
        }
    })?;
    if batch.is_one_step {
        let (asker, history) = (batch.asker, EventHistory::of(batch.ui));
        subject.afford(history.events.len() * 50)?;
        let missed = |instead| subject.fault(format!("expected the event {}, but {instead}", shown(subject)));
        let place = history.find(asker, fields).map_err(missed)?;
        batch.change(move |ui| _ = EventHistory::of(ui).places.insert(asker, place));
    }
    Ok(())
}

fn expect_keys(batch: &mut Batch<'_>, step: &Data, id: &Data) -> Read<()> {
    // Layout decides some keys, and which rows there are.
    batch.ui.looks_different();
    let (name, node) = (quote(id.string()?), batch.named(id)?.live());
    let node =
        node.filter(|&node| is_still_there(batch.ui, node)).ok_or_else(|| id.fault(format!("{name} has gone")))?;
    let query = Query::of(batch.ui, node);
    for Entry { key, at, value } in step.keys("")?.iter().filter(|entry| entry.key != EXPECT) {
        query.key(&Data { at: *at, ..key.as_str().into() })?;
        let found = Data::from(query.one(batch.ui, node, key));
        value.afford(found.bytes() * 2 * work::BYTE)?;
        if !is_same(value, &found) {
            let (key, expected, found) = (quote(key), shown(value), shown(&found));
            return Err(Fault::new(value.at, format!("expected {key} of {name} to be {expected}, but it is {found}")));
        }
    }
    Ok(())
}
