//! Sets keys on a node: finds each in the table of properties, reads its value, and queues its setter.

use std::sync::Arc;

use super::animation;
use super::batch::{Batch, Target};
use super::state::Scene;
use super::structure::{ANIMATION, BIND, CHILDREN, STYLE};
use super::styles::{check_for, is_nested};
use super::subject::Subject;
use super::theme_keys::THEME;
use crate::error::{quote, unknown};
use crate::property::{AnyKey, Data, Entry, Fault, Read, Reader};
use crate::ui::styling::Occasion;
use crate::{NodeId, Style, work};

fn gives(style: &Style, key: &str) -> bool {
    style.settings().iter().any(|setting| setting.key == key)
}

impl Batch<'_> {
    /// Sets each of `entries` on a node, but for those with a key in `taken`, which the caller reads itself.
    pub fn set(&mut self, target: Target, entries: &[Entry], taken: &[&str]) -> Read<()> {
        self.set_bound(target, entries, taken).unwrap_or_else(|| self.set_keys(target, entries, taken))?;
        self.refresh()
    }

    /// The same for keys that have nothing to do with data.
    pub(super) fn set_keys(&mut self, target: Target, entries: &[Entry], taken: &[&str]) -> Read<()> {
        let (subject, first) = (self.subject(target), self.change_count());
        let own_entries = entries.iter().filter(|entry| !taken.contains(&entry.key.as_str()));
        // The other keys may use its colours.
        if let Some(theme) = own_entries.clone().find(|entry| subject.is_root && entry.key == THEME) {
            self.set_theme(&theme.value).map_err(|fault| fault.in_key(THEME))?;
        }
        self.note_fallbacks(target, entries);
        self.note_language(target, own_entries.clone());
        self.tolerating(|batch| batch.restyle(target, &subject, own_entries.clone()))?;
        // The content comes first, as a list's items do. A scroll is a place among the rows that the other keys leave.
        let content = subject.kind.appending.as_ref().map(|own| own.key);
        let rank = |entry: &Entry| if Some(&*entry.key) == content { 0 } else { 1 + u8::from(entry.key == "scroll") };
        for entry in (0..3).flat_map(|turn| own_entries.clone().filter(move |entry| rank(entry) == turn)) {
            self.tolerating(|batch| batch.set_entry(target, &subject, entry, entries, taken))?;
        }
        self.report_keys(target, own_entries.filter(|entry| entry.key != CHILDREN));
        self.set_rows(target, &subject, entries, first)?;
        if subject.kind.appending.as_ref().is_some_and(|own| Entry::find(entries, own.key).is_some()) {
            self.altered.insert(target);
        }
        if subject.kind.has_rows {
            self.change(|ui| Scene::of(ui).rows_may_move = true);
        }
        self.check_together(target, &subject, entries)
    }

    fn set_entry(
        &mut self,
        target: Target,
        subject: &Subject,
        entry: &Entry,
        entries: &[Entry],
        taken: &[&str],
    ) -> Read<()> {
        let Entry { key, value, .. } = entry;
        if let Some(key) = subject.stylable(key) {
            self.set_key(target, subject, key, value, entries)?;
        } else if let Some(known) = subject.root_key(key) {
            let setting = known.read(value, &mut Reader::new(self), || known.save(&crate::Ui::new()));
            self.change(known.setter(setting.map_err(|fault| fault.in_key(key))?));
        } else if key == CHILDREN {
            self.replace_children(target, value)?;
        } else if !(key == STYLE || key == THEME && subject.is_root || subject.has_item_key(key)) {
            return Err(subject.stray(entry, taken));
        }
        Ok(())
    }

    /// Notes which keys a node has been given, and has its styles give it the others once those have been set.
    fn restyle<'e>(
        &mut self,
        target: Target,
        subject: &Subject,
        entries: impl Iterator<Item = &'e Entry> + Clone,
    ) -> Read<()> {
        let stored = target.live().and_then(|node| Scene::own_keys(self.ui, node));
        let before = self.own_keys.get(&target).map(Vec::as_slice).or(stored);
        let keys = entries.clone().filter_map(|entry| Some((subject.stylable(&entry.key)?, entry.value.is_null())));
        let names = entries.clone().find(|entry| entry.key == STYLE).map(|entry| &entry.value);
        if names.is_none()
            && before.is_some_and(|own| keys.clone().all(|(key, is_null)| !is_null && own.contains(&key)))
        {
            return Ok(());
        }
        let (mut own, mut given_back) = (before.unwrap_or_default().to_vec(), Vec::new());
        let just_set = Vec::from_iter(keys.clone().filter(|_| target.live().is_some()).map(|(key, _)| key));
        for (key, is_null) in keys {
            own.retain(|&other| other != key);
            match is_null {
                false => own.push(key),
                // Null gives a key back to its style, but always stops an animation.
                true => given_back.extend((key != ANIMATION).then_some(key)),
            }
        }
        let names = names.map(|names| self.check_styles(subject, names, &own)).transpose()?;
        let record = (subject.kind.clone(), own.as_slice().into());
        self.own_keys.insert(target, own);
        self.change_node_late(target, move |ui, node| {
            Scene::of(ui).nodes.insert(node.0, record);
            let is_named_by_step = names.map(|names| ui[node].name_styles(names)).is_some();
            ui.apply_styles(node, Occasion { is_named_by_step, given_back: &given_back, just_set: &just_set });
        });
        Ok(())
    }

    /// Checks what the styles that `names` names would give a node that has its `own` keys, and opens their files.
    fn check_styles(&mut self, subject: &Subject, names: &Data, own: &[&str]) -> Read<Vec<Arc<str>>> {
        let find = |value: &Data| {
            let (name, known, theme) = (value.string()?, &self.ui.styles.named, self.theme());
            let of_theme = theme.named_style(name);
            value.afford(of_theme.map_or(0, Style::cost))?;
            match known.get_key_value(name) {
                Some((name, style)) => Ok((name.clone(), style.clone())),
                None if of_theme.is_some() || self.was_checked => Ok((name.into(), Style::new())),
                None => {
                    let names = known.keys().map(|name| &**name).chain(theme.named.keys().map(|name| &**name));
                    Err(value.fault(unknown("style", name, names)))
                }
            }
        };
        let listed = names.at_most(Style::MOST, "styles").and_then(|own| own.one_or_list().iter().map(find).collect());
        let listed: Vec<(Arc<str>, Style)> = listed.map_err(|fault| fault.in_key(STYLE))?;
        for (index, (name, style)) in listed.iter().enumerate() {
            let Some(written) = Scene::of(self.ui).styles.0.get(name).filter(|own| own.style.is(style)).cloned() else {
                continue;
            };
            let blame = |fault: Fault| Fault {
                at: names.at,
                message: format!("in the style {}: {}", quote(name), fault.message),
                ..fault
            };
            written.check_looks(subject).map_err(blame)?;
            for entry in written.entries.iter().filter(|entry| !is_nested(&entry.key)) {
                names.afford(300)?;
                let key = subject.stylable(&entry.key).ok_or_else(|| blame(subject.stray(entry, &[])))?;
                if !own.contains(&key) && !listed[index + 1..].iter().any(|(_, later)| gives(later, key)) {
                    check_for(entry, subject, self, false).and_then(|()| self.open_fonts()).map_err(blame)?;
                }
            }
        }
        Ok(listed.into_iter().map(|(name, _)| name).collect())
    }

    /// Sets a key that a style could give, which is a declared one or else `animation`.
    fn set_key(&mut self, target: Target, subject: &Subject, name: &str, value: &Data, entries: &[Entry]) -> Read<()> {
        let in_key = |fault: Fault| fault.in_key(name);
        value.afford(300 + value.bytes() * work::BYTE)?;
        if let Some(key) = subject.key(name) {
            self.has_fallback = key.info.fallback.is_some_and(|other| self.will_have(target, subject, other, entries));
            let setting = key.read(value, &mut Reader::new(self), || key.save((subject.kind.new)().node()));
            self.has_fallback = false;
            let set = key.setter(setting.map_err(in_key)?);
            self.open_fonts()?;
            // Null for the one of two forms that is not in use changes nothing.
            let only_if_set = (value.is_null() && subject.has_rival(name)).then(|| Box::new(key.clone()));
            // A key that goes back to its style does not pass through the default, which would move a field's caret.
            let unset = value.is_null().then_some(key.info.name);
            self.change_node(target, move |ui, node| {
                let is_styled = unset.is_some_and(|name| ui.is_styled_key(node, name));
                if !is_styled && only_if_set.is_none_or(|key| !key.get(&ui[node]).is_null()) {
                    set(&mut ui[node]);
                }
            });
        } else {
            let start = value.optional(|value| animation::read(value, &[], subject)).map_err(in_key)?;
            animation::check_colors(value, self).map_err(in_key)?;
            self.change_node_late(target, |ui, node| {
                ui.stop_animations(node);
                if let Some(start) = start {
                    start.on(ui, node);
                }
            });
        }
        Ok(())
    }

    /// Notes the fallbacks that `entries` give a node by a style or a binding, which may be set apart from its other keys.
    pub(super) fn note_fallbacks(&mut self, target: Target, entries: &[Entry]) {
        let (styles, bound) = (Entry::given(entries, STYLE), Entry::given(entries, BIND));
        if styles.or(bound).is_none() {
            return;
        }
        for name in self.subject(target).kind.keys().filter_map(|key| key.fallback) {
            let named =
                |own: &Data| self.ui.styles.named.get(own.as_str()?).or(self.theme().named_style(own.as_str()?));
            let is_styled =
                styles.map_or(&[][..], Data::one_or_list).iter().filter_map(named).any(|own| gives(own, name));
            if is_styled || bound.is_some_and(|own| own.get(name).is_some()) {
                self.fallbacks.insert((target, name));
            }
        }
    }

    /// Whether a node will have the fallback `name` once `entries` have been set.
    fn will_have(&self, target: Target, subject: &Subject, name: &'static str, entries: &[Entry]) -> bool {
        let has_now = |(node, key): (NodeId, &AnyKey<_>)| !key.get(&self.ui[node]).is_null();
        self.fallbacks.contains(&(target, name))
            || self.own_keys.get(&target).is_some_and(|own| own.contains(&name))
            || self.theme().kind_style(subject.kind.name()).is_some_and(|style| gives(style, name))
            || Entry::find(entries, name).is_none() && target.live().zip(subject.key(name)).is_some_and(has_now)
    }

    /// Checks the keys that depend on each other.
    fn check_together(&self, target: Target, subject: &Subject, entries: &[Entry]) -> Read<()> {
        let given = |name: Option<&'static str>| Some((name?, Entry::given(entries, name?)?));
        // Separate steps can cross two keys, and what `get` then gives can always be set.
        let is_as_it_was = |name, value: &Data| {
            target.live().zip(subject.key(name)).is_some_and(|(node, key)| key.get(&self.ui[node]) == *value)
        };
        for key in subject.kind.keys().filter(|key| key.excludes.or(key.floor).is_some()) {
            let Some(value) = Entry::given(entries, key.name) else { continue };
            if let Some((other, _)) = given(key.excludes) {
                let (this, both) = (subject.called(), [other, key.name].map(quote).join(" or "));
                return Err(value.fault(format!("{this} takes {both}, not both")));
            }
            if let Some((other, floor)) = given(key.floor)
                && value.as_f64().zip(floor.as_f64()).is_some_and(|(own, floor)| own < floor)
                && !(is_as_it_was(key.name, value) && is_as_it_was(other, floor))
            {
                return Err(value.fault(format!("{} is below {}", quote(key.name), quote(other))));
            }
        }
        Ok(())
    }
}
