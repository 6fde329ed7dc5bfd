//! Keeps passwords out of a recording: the keys, the text, and the places on an on-screen keyboard.

use foldhash::HashSet;
use unicode_segmentation::UnicodeSegmentation;

use crate::property::{Content, Entry};
use crate::scene::apply::structure::{BIND, KIND};
use crate::scene::apply::{Scene, bound};
use crate::{Data, Input, Interaction, Modifiers, NodeId, Pointer, Semantics, TextField, TextFilter, Ui, Value};

const PASSWORD: &str = "password";

#[derive(Default)]
pub(super) struct Passwords {
    /// The fields that have held a password, which they still do while it is shown.
    fields: HashSet<NodeId>,
    /// The pointers that are down on an on-screen keyboard, and are left out.
    hidden: Vec<Pointer>,
    /// Once a press on one has been left out, a replay's may be on another page, so all later ones are left out too.
    has_hidden_keyboard: bool,
}

/// The focused node at one time.
pub(super) struct Focus {
    pub node: Option<NodeId>,
    pub is_secret: bool,
    /// Those of a field.
    semantics: Option<Semantics>,
    stand_in: char,
}

impl Passwords {
    pub fn focus(&mut self, ui: &Ui) -> Focus {
        let node = ui.focus();
        let told = node.map(|node| (node, ui[node].semantics()));
        let semantics = told.filter(|(node, own)| own.password || ui[*node].interaction() == Interaction::Text);
        let is_secret = node.is_some_and(|node| self.is_secret(ui, node));
        Focus { node, is_secret, semantics: semantics.map(|(_, own)| own), stand_in: stand_in(ui, node) }
    }

    /// A bound `password` is a switch that shows it for a while.
    fn is_secret(&mut self, ui: &Ui, node: NodeId) -> bool {
        self.fields.extend((ui[node].semantics().password || bound::is_bound(ui, node, PASSWORD)).then_some(node));
        self.fields.contains(&node)
    }

    /// Whether an input may be a part of typing, wherever it lands.
    pub fn may_type(&self, input: &Input) -> bool {
        match input {
            Input::Key(key) => !(key.is_down() && tells_nothing(input)),
            Input::Text(_) | Input::Compose(..) | Input::Modifiers(_) => true,
            Input::Move(pointer, _) | Input::Release(pointer, _) | Input::Cancel(pointer) => {
                self.hidden.contains(pointer)
            }
            _ => false,
        }
    }

    /// One of the steps on a `line`, with a stand-in for each password that it gives a field.
    pub fn without_secrets(&mut self, ui: &Ui, step: &Data, line: &[Data]) -> Data {
        let (mut masked, id) = (step.clone(), step.get("set"));
        if let Some(node) = id.and_then(Data::as_str).and_then(|id| ui.find_node(id)) {
            let becomes_one = line.iter().any(|other| other.get("set") == id && makes_a_password(other));
            self.fields.extend(becomes_one.then_some(node));
            let (subject, is_secret) = (Scene::subject(ui, node), self.is_secret(ui, node));
            mask(&mut masked, stand_in(ui, Some(node)), |name| {
                subject.key(name).is_some_and(|key| key.is_secret(&ui[node]) || is_secret && key.info.may_be_secret)
            });
        }
        mask_new_fields(&mut masked);
        masked
    }

    pub fn has_hidden_keyboard(&self) -> bool {
        self.has_hidden_keyboard
    }

    pub fn hides_a_press(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Whether a pointer's input, which has been handled, would give a key of a password away.
    pub fn hides_pointer(&mut self, input: &Input, is_on_keyboard: bool, before: &Focus, after: &Focus) -> bool {
        let is_private = self.has_hidden_keyboard || before.is_secret || after.is_secret;
        match *input {
            Input::Press(pointer, _) if is_on_keyboard && is_private => {
                self.hidden.push(pointer);
                self.has_hidden_keyboard = true;
                true
            }
            Input::Move(pointer, _) if self.hidden.contains(&pointer) => true,
            // A pad that has no field finds one at the first press, which may be a password's.
            Input::Move(pointer, _) => !pointer.is_touch() && is_on_keyboard && (is_private || !before.takes_text()),
            Input::Release(pointer, _) | Input::Cancel(pointer) => {
                self.hidden.extract_if(.., |own| *own == pointer).count() > 0
            }
            _ => false,
        }
    }
}

impl Focus {
    pub fn takes_text(&self) -> bool {
        self.semantics.is_some()
    }

    /// How many characters have gone into the field since, or `None` if it is as it was.
    fn growth(&self, ui: &Ui) -> Option<usize> {
        let (old, new) =
            (self.semantics.as_ref()?, ui.get(self.node?).map(|node| node.semantics()).unwrap_or_default());
        let [start, end] = old.selection.unwrap_or_default();
        let selected = length(text_of(old).get(start.min(end)..start.max(end)).unwrap_or_default());
        ((&old.value, old.selection) != (&new.value, new.selection))
            .then(|| (length(text_of(&new)) + selected).saturating_sub(length(text_of(old))))
    }

    /// What takes the place of the text that `inputs` have typed. Unless the field already `has_them`, it shows how much it took.
    pub fn stand_in(&self, ui: &Ui, inputs: &[Input], has_them: bool) -> Option<String> {
        let typed = inputs.iter().map(|input| match input {
            Input::Key(key) => length(key.text().unwrap_or_default()),
            Input::Text(text) => length(text),
            _ => 0,
        });
        let typed = Some(typed.sum::<usize>()).filter(|&count| count > 0)?;
        // A field that is full may have been emptied at once.
        let count = if has_them { typed } else { Some(self.growth(ui)?).filter(|&count| count > 0).unwrap_or(typed) };
        Some(self.stand_in.to_string().repeat(count))
    }

    /// What a replay needs on its clipboard, now that this one has been read. A menu reads it only to learn whether it is empty.
    pub fn pasted(&self, ui: &mut Ui) -> String {
        let text = ui.clipboard().text().unwrap_or_default();
        let value = self.node.and_then(|node| ui.get(node)).map(|node| node.semantics().value);
        match (self.growth(ui), self.is_secret) {
            (Some(_), false) if value != self.semantics.as_ref().map(|own| own.value.clone()) => text,
            (Some(count @ 1..), true) => self.stand_in.to_string().repeat(count),
            _ => self.stand_in.to_string().repeat(usize::from(!text.is_empty())),
        }
    }
}

fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

fn text_of(semantics: &Semantics) -> &str {
    if let Some(Value::Text(text)) = &semantics.value { text } else { "" }
}

/// A character that the field's filters let through.
fn stand_in(ui: &Ui, node: Option<NodeId>) -> char {
    let filters = node.and_then(|node| ui.downcast::<TextField>(node)).map_or(&[][..], |field| ui[field].filters());
    let wanted = |filter: &TextFilter| match filter {
        TextFilter::Allow(allowed) => allowed.chars().next(),
        TextFilter::Letters => Some('x'),
        _ => None,
    };
    filters.iter().rev().find_map(wanted).unwrap_or('0')
}

/// Whether it is a key that only edits or commands, and so tells nothing of a password.
pub(super) fn tells_nothing(input: &Input) -> bool {
    let Input::Key(key) = input else { return false };
    let is_command = [Modifiers::CONTROL, Modifiers::META].iter().any(|&own| key.modifiers().contains(own));
    let helps_to_type = ["Shift", "CapsLock", "AltGraph", "Alt", "Dead", "Compose"].contains(&key.key());
    // A release is written only if its press has been.
    !key.is_down() || key.text().is_none() && !helps_to_type && (is_command || length(key.key()) > 1)
}

pub(super) fn is_on_keyboard(ui: &mut Ui, input: &Input) -> bool {
    let (Input::Press(_, at) | Input::Move(_, at)) = *input else { return false };
    let hit = ui.node_at(at);
    std::iter::successors(hit, |&node| ui.parent(node)).any(|node| ui[node].interaction() == Interaction::Keyboard)
}

fn makes_a_password(keys: &Data) -> bool {
    keys.get(PASSWORD) == Some(&true.into()) || keys.get(BIND).is_some_and(|bound| bound.get(PASSWORD).is_some())
}

fn mask_new_fields(part: &mut Data) {
    if part.get(KIND).is_some() && makes_a_password(part) {
        mask(part, '0', |name| name == "text");
    }
    match &mut part.content {
        Content::List(items) => items.iter_mut().for_each(mask_new_fields),
        Content::Table(entries) => entries.iter_mut().for_each(|entry| mask_new_fields(&mut entry.value)),
        _ => {}
    }
}

fn mask(table: &mut Data, stand_in: char, is_secret: impl Fn(&str) -> bool) {
    let Content::Table(entries) = &mut table.content else { return };
    for Entry { value, .. } in entries.iter_mut().filter(|entry| is_secret(&entry.key)) {
        *value = value.as_str().map(|text| stand_in.to_string().repeat(length(text))).into();
    }
}
