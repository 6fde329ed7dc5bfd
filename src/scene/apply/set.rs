//! Sets keys on a node: finds each in the table of properties, reads its value, and queues its setter.

use super::animation;
use super::batch::{Batch, Target};
use super::state::Scene;
use super::structure::{CHILDREN, STYLE};
use super::styles::Styling;
use super::subject::Subject;
use crate::error::quote;
use crate::property::{Data, Entry, Fault, NULL, Read, Reader};
use crate::work;

impl<'a> Batch<'a> {
    /// Sets each of `entries` on a node, but for those with a key in `taken`, which the caller reads itself.
    pub fn set(&mut self, target: Target, entries: &'a [Entry], taken: &[&'static str]) -> Read<()> {
        let (subject, first) = (self.subject(target), self.change_count());
        let stored = || Scene::styling(self.ui, target.live()?).cloned();
        let mut styling = self.stylings.remove(&target).map(|own| own.1).or_else(stored).unwrap_or_default();
        if let Some(names) = Entry::find(entries, STYLE) {
            self.restyle(target, &subject, &mut styling, names, entries)?;
        }
        let own_entries = entries.iter().filter(|entry| !taken.contains(&entry.key.as_str()));
        for entry @ Entry { key, value, .. } in own_entries.clone() {
            if let Some(key) = subject.stylable(key) {
                styling.own.retain(|&other| other != key);
                styling.own.extend(value.present().map(|_| key));
                // Null gives a key back to its style, but always stops an animation.
                match styling.styled(key).filter(|_| value.is_null() && subject.key(key).is_some()) {
                    Some(styled) => {
                        self.set_key(target, &subject, key, styled).map_err(|own| Fault { at: value.at, ..own })
                    }
                    None => self.set_key(target, &subject, key, value),
                }?;
            } else if let Some(known) = subject.root_key(key) {
                let setting = known.read(value, &mut Reader::new(self), || known.save(&crate::Ui::new()));
                self.change(known.setter(setting.map_err(|fault| fault.in_key(key))?));
            } else if key == CHILDREN {
                self.replace_children(target, value)?;
            } else if key != STYLE && !subject.has_item_key(key) {
                return Err(subject.stray(entry, taken));
            }
        }
        self.stylings.insert(target, (subject.kind.clone(), styling));
        self.report_keys(target, own_entries.filter(|entry| entry.key != CHILDREN));
        self.set_rows(target, &subject, entries, first)?;
        self.check_together(target, &subject, entries)
    }

    /// Gives a node the styles that `names` names, and sets each key that that changes and `entries` do not give.
    fn restyle(
        &mut self,
        target: Target,
        subject: &Subject,
        styling: &mut Styling,
        names: &Data,
        entries: &[Entry],
    ) -> Read<()> {
        let styles = Scene::of(self.ui).styles.named(names).map_err(|fault| fault.in_key(STYLE))?;
        let before = Styling { styles: std::mem::replace(&mut styling.styles, styles), own: Vec::new() };
        for style in before.styles.iter().chain(&styling.styles) {
            let blame = |fault: Fault| Fault {
                at: names.at,
                message: format!("in the style {}: {}", quote(&style.name), fault.message),
                ..fault
            };
            for entry in &style.entries {
                names.afford(300)?;
                let key = subject.stylable(&entry.key).ok_or_else(|| blame(subject.stray(entry, &[])))?;
                let is_new = before.styled(key).map(std::ptr::from_ref) != styling.styled(key).map(std::ptr::from_ref);
                if is_new && !styling.own.contains(&key) && Entry::find(entries, key).is_none() {
                    self.set_key(target, subject, key, styling.styled(key).unwrap_or(&NULL)).map_err(blame)?;
                }
            }
        }
        Ok(())
    }

    /// Sets a key that a style could give, which is a declared one or else `animation`.
    fn set_key(&mut self, target: Target, subject: &Subject, name: &str, value: &Data) -> Read<()> {
        let in_key = |fault: Fault| fault.in_key(name);
        // A style hands one value to any number of nodes, each of which keeps what it makes of it.
        value.afford(300 + value.bytes() * work::BYTE)?;
        if let Some(key) = subject.key(name) {
            let setting = key.read(value, &mut Reader::new(self), || key.save((subject.kind.new)().node()));
            let set = key.setter(setting.map_err(in_key)?);
            // A font that is named by path is opened now, while a broken one can still be reported with its place.
            for font in self.fonts.drain(..) {
                self.ui.fonts.open_by_path(font.string()?).map_err(|error| font.caused(&error))?;
            }
            // Null for the one of two forms that is not in use changes nothing.
            let has_rival =
                || key.info.excludes.is_some() || subject.kind.keys().any(|other| other.excludes == Some(name));
            let only_if_set = (value.is_null() && has_rival()).then(|| Box::new(key.clone()));
            self.change_node(target, move |ui, node| {
                if only_if_set.is_none_or(|key| !key.get(&ui[node]).is_null()) {
                    set(&mut ui[node]);
                }
            });
        } else {
            let start = value.optional(|value| animation::read(value, &[], subject)).map_err(in_key)?;
            self.change_node_late(target, |ui, node| {
                ui.stop_animations(node);
                if let Some(start) = start {
                    start.on(ui, node);
                }
            });
        }
        Ok(())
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
