//! Reads a theme from its name, its table or its file, each of which may be based on another.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::batch::{Batch, check_color};
use super::paths::rebase;
use super::state::Scene;
use super::style_rule::Sources;
use super::styles::{build, check, check_for, keys_of};
use super::subject::Subject;
use super::template::Pictures;
use super::theme_keys::{BASE, COLORS, KINDS, STYLES, tokens};
use crate::error::{quote, unknown};
use crate::palette::is_color_name;
use crate::property::{Content, Data, Entry, Fault, Files, NoFiles, PARTS, Read, Reader, STATES, VARIANTS, look_keys};
use crate::scene::limits::{BASES, COLORS as MOST_COLORS};
use crate::scene::syntax::{Source, parser};
use crate::{Color, ColorRef, Error, ErrorKind, Form, ImageSource, Theme, ThemeBase, ThemeColor};

/// The kind by which a theme knows the root.
pub const ROOT: &str = "root";

/// One table of a theme, and the file that it stands in unless that is the one being read. Its paths are from the scene.
pub struct Layer {
    pub table: Data,
    source: Option<Source>,
}

impl Layer {
    fn entries(&self) -> &[Entry] {
        self.table.entries().unwrap_or_default()
    }

    fn given(&self, key: &str) -> Option<&Data> {
        Entry::given(self.entries(), key)
    }

    fn blame<T>(&self, outcome: Read<T>) -> Read<T> {
        outcome.map_err(|fault| if let Some(source) = &self.source { source.place(fault) } else { fault })
    }
}

/// The path that the name of a theme is, if it is one.
pub fn file_named(name: &Data) -> Option<&str> {
    name.as_str().filter(|name| Path::new(name).extension().is_some())
}

/// The tables of a theme, the topmost first. `found` is told of each file before it is read.
pub fn layers(scene: &Scene, value: &Data, found: &mut dyn FnMut(&Path)) -> Read<Vec<Layer>> {
    let table = match value.as_str() {
        Some(_) => Data { at: value.at, ..Data::table([(BASE, value.clone())]) },
        None => value.clone(),
    };
    table.keys("the name of a theme, the path of its file, or a table of its tokens")?;
    let mut layers = vec![Layer { table, source: None }];
    while let Some(top) = layers.last()
        && let Some((base, name)) = top.given(BASE).and_then(|base| Some((base, file_named(base)?)))
    {
        if layers.len() > BASES {
            return top.blame(Err(
                base.fault(format!("themes may be based on each other at most {BASES} deep; is there a cycle?"))
            ));
        }
        let path = scene.folder.join(name);
        found(&path);
        let opened = parser(&path)
            .map_err(|_| bad_name(&path))
            .and_then(|parse| Ok((parse, Source::read(&scene.store, &path, "read the theme")?)));
        let (parse, source) = top.blame(opened.map_err(|error| base.caused(&error)))?;
        let mut layer = Layer { table: Data::NULL, source: Some(source) };
        layer.table = layer.blame(parse(layer.source.as_ref().map_or("", |source| &source.text)))?;
        layer.blame(check_file(&layer.table))?;
        let folder = Path::new(name).parent().unwrap_or(Path::new(""));
        rebase(scene, "", &mut layer.table, folder, &|_, _| None);
        layers.push(layer);
    }
    Ok(layers)
}

pub fn bad_name(path: &Path) -> Error {
    Error::new(ErrorKind::Invalid, format!("{}: the name of a theme's file must end in .toml or .json", path.display()))
}

fn check_file(table: &Data) -> Read<()> {
    let entries = table.keys("a theme, which is a table of its tokens")?;
    if entries.is_empty() {
        return Err(table.fault("the theme's file is empty"));
    }
    super::file::check_version(Entry::given(entries, "version"), "theme")
}

/// Lays the keys of one table over another's. The styles and the looks inside are laid over each other in turn.
fn merge(under: &mut Data, over: &Data, holds_tables: bool) {
    let (Content::Table(entries), Some(new)) = (&mut under.content, over.entries()) else {
        return under.clone_from(over);
    };
    for entry in new {
        let is_map = [KINDS, STYLES, STATES, PARTS, VARIANTS].contains(&entry.key.as_str());
        match entries.iter_mut().find(|own| own.key == entry.key) {
            Some(own) if holds_tables || is_map => merge(&mut own.value, &entry.value, !holds_tables),
            Some(own) => own.value = entry.value.clone(),
            None => entries.push(entry.clone()),
        }
    }
}

/// A token or a named colour that is given as another colour of the theme.
struct Reference<'a> {
    layer: &'a Layer,
    entry: &'a Entry,
    is_token: bool,
    color: ColorRef,
    /// Whether it is waiting for another.
    is_open: bool,
}

impl Reference<'_> {
    fn blame(&self, outcome: Read<()>) -> Read<()> {
        let outcome = outcome.map_err(|fault| fault.in_key(&self.entry.key));
        self.layer.blame(outcome.map_err(|fault| if self.is_token { fault } else { fault.in_key(COLORS) }))
    }
}

/// The references that have yet to be worked out, by their names in lower case. They wait for all the layers, so that a file
/// can change a colour that its base refers to.
#[derive(Default)]
struct References<'a>(BTreeMap<String, Reference<'a>>);

impl<'a> References<'a> {
    /// Gives the theme a colour, or notes that it refers to another.
    fn read(&mut self, layer: &'a Layer, entry: &'a Entry, is_token: bool, theme: &mut Theme) -> Read<()> {
        let (Entry { key: name, value, .. }, in_key) = (entry, |fault: Fault| fault.in_key(&entry.key));
        self.0.remove(&name.to_ascii_lowercase());
        if refers(entry) {
            let color = value.parsed().map_err(in_key)?;
            self.0.insert(name.to_ascii_lowercase(), Reference { layer, entry, is_token, color, is_open: false });
            // The theme has the name from now on, whatever it comes to.
            theme.set_named_color(name, Color::TRANSPARENT);
        } else {
            let read = |value| Form::color().read(value, &mut Reader::new(&mut NoFiles));
            theme.set_named_color(name, value.optional(read).map_err(in_key)?);
        }
        Ok(())
    }

    /// The name of the reference that must be worked out before this colour can be.
    fn awaited_by(&self, color: &ColorRef, theme: &Theme) -> Option<String> {
        let name = match color {
            ColorRef::Plain(_) => return None,
            ColorRef::Theme(ThemeColor::OnAccent) if theme.own_color(ThemeColor::OnAccent).is_none() => "accent",
            ColorRef::Theme(role) => ThemeColor::NAMES[*role as usize].0,
            ColorRef::Named(named) if theme.named_color(named.name()).is_some() => named.name(),
            ColorRef::Named(named) => return self.awaited_by(named.fallback()?, theme),
        };
        Some(name.to_ascii_lowercase()).filter(|name| self.0.contains_key(name))
    }

    fn resolve(mut self, theme: &mut Theme) -> Read<()> {
        let mut waiting = Vec::new();
        while let Some(name) = waiting.pop().or_else(|| self.0.keys().next().cloned()) {
            let own @ Reference { entry: Entry { key, value, .. }, color, .. } = &self.0[&name];
            match self.awaited_by(color, theme) {
                Some(next) if next == name || self.0[&next].is_open => {
                    let message = format!("the colour {} depends on itself", quote(&format!("--{key}")));
                    return own.blame(Err(value.fault(message)));
                }
                Some(next) => {
                    self.0.entry(name.clone()).and_modify(|own| own.is_open = true);
                    waiting.extend([name, next]);
                }
                None => {
                    own.blame(color.needed_name().map_or(Ok(()), |needed| check_color(theme, needed, value)))?;
                    theme.set_named_color(key, theme.palette.color_of(color));
                    self.0.remove(&name);
                }
            }
        }
        Ok(())
    }
}

fn refers(entry: &Entry) -> bool {
    entry.value.as_str().is_some_and(|text| text.contains("var("))
}

/// Gives the theme a layer's base, tokens and named colours, but for those that go to `references`.
fn read_colors<'a>(layer: &'a Layer, theme: &mut Theme, references: &mut References<'a>) -> Read<()> {
    let (fields, of_a_file) = (tokens(), ["version", "$schema"].into_iter().filter(|_| layer.source.is_some()));
    let known = fields.0.iter().map(|key| key.info.name).chain([BASE, COLORS, KINDS, STYLES, PARTS]).chain(of_a_file);
    layer.table.only(known)?;
    if let Some(base) = layer.given(BASE).filter(|base| file_named(base).is_none()) {
        let bases = [("light", ThemeBase::Light), ("dark", ThemeBase::Dark)];
        theme.set_base(base.choice("theme", &bases).map_err(|fault| {
            if layer.entries().iter().any(|own| own.key == BASE && own.at != 0) { fault.in_key(BASE) } else { fault }
        })?);
    }
    let named = layer.given(COLORS).map(|own| own.at_most(MOST_COLORS, "colours")?.keys("a table of colours by name"));
    let named = named.transpose().map_err(|fault| fault.in_key(COLORS))?.unwrap_or_default();
    for entry in layer.entries().iter().filter(|entry| !entry.value.is_null()) {
        if ThemeColor::NAMES.iter().any(|(role, _)| *role == entry.key) {
            references.read(layer, entry, true, theme)?;
        } else if let Some(key) = fields.0.iter().find(|key| key.info.name == entry.key) {
            let setting = key.read_given(&entry.value, &mut Reader::new(&mut NoFiles));
            key.setter(setting.map_err(|fault| fault.in_key(&entry.key))?)(theme);
        }
    }
    for entry @ Entry { key: name, at, .. } in named {
        if !is_color_name(name) || name.starts_with("--") {
            let message = format!(
                "the name of a colour has only letters, digits, `-` and `_`, and no dashes in front, unlike {}",
                quote(name)
            );
            return Err(Fault::new(*at, message).in_key(COLORS));
        }
        references.read(layer, entry, false, theme).map_err(|fault| fault.in_key(COLORS))?;
    }
    Ok(())
}

/// Notes the pictures that a batch reads.
struct Noting<'a, 'b>(&'a mut Batch<'b>, Pictures);

impl Files for Noting<'_, '_> {
    fn picture(&mut self, path: &Data) -> Read<ImageSource> {
        let source = self.0.picture(path)?;
        self.1.insert(path.string()?.to_owned(), source.clone());
        Ok(source)
    }

    fn font(&mut self, name: &Data) {
        self.0.font(name);
    }

    fn color(&mut self, name: &str, value: &Data) -> Read<()> {
        self.0.color(name, value)
    }
}

/// The styles in a theme's `kinds` or its `styles`.
fn styles_in<'a>(table: &'a Data, key: &str) -> Read<impl Iterator<Item = &'a Entry> + use<'a>> {
    let styles = table.get(key).and_then(Data::present).map(|own| own.keys("a table of styles")).transpose()?;
    let takes_null = key == KINDS;
    Ok(styles.unwrap_or_default().iter().filter(move |style| !(takes_null && style.value.is_null())))
}

impl Batch<'_> {
    /// Reads a theme, whose colours all that follows in the batch may use.
    pub fn read_theme(&mut self, value: &Data) -> Read<Theme> {
        let mut theme = Theme::light();
        let layers = value.optional(|value| layers(Scene::of(self.ui), value, &mut |_| ()))?.unwrap_or_default();
        let mut references = References::default();
        layers.iter().rev().try_for_each(|layer| layer.blame(read_colors(layer, &mut theme, &mut references)))?;
        references.resolve(&mut theme)?;
        self.theme = Some(theme.clone().into());

        let (registry, mut all) = (self.registry.clone(), Data::table([(KINDS, ()); 0]));
        let mut files = Noting(self, Pictures::default());
        for layer in layers.iter().rev() {
            layer.blame(files.check_styles(&layer.table))?;
            merge(&mut all, &layer.table, false);
        }
        let sources = Arc::new(Sources { registry: registry.clone(), pictures: files.1 });
        for Entry { key: kind, value, .. } in styles_in(&all, KINDS)? {
            theme.set_kind_style(kind, build(keys_of(value)?, &sources, self)?);
        }
        for Entry { key: name, value, .. } in styles_in(&all, STYLES)? {
            theme.set_named_style(name, build(keys_of(value)?, &sources, self)?);
        }
        if let Some(parts) = all.get(PARTS).and_then(Data::present) {
            theme.parts = look_keys::parts(registry.parts()).read(parts, &mut Reader::new(self))?;
        }
        self.fonts.clear();
        if theme.has_styles() || layers.len() > 1 {
            theme.written.0 = Some(AssertUnwindSafe(Arc::new(value.clone())));
        }
        Ok(theme)
    }

    /// Reads a theme, and queues its use.
    pub(super) fn set_theme(&mut self, value: &Data) -> Read<()> {
        let theme = self.read_theme(value)?;
        let mut pending = Vec::from_iter(theme.has_styles().then(|| self.ui.root()));
        while let Some(node) = pending.pop() {
            let named = self.ui[node].style_names().filter_map(|name| theme.named_style(name));
            let styles = theme.kind_style(Scene::subject(self.ui, node).kind.name).into_iter().chain(named);
            value.afford(styles.map(crate::Style::cost).sum())?;
            pending.extend(self.ui.children(node));
        }
        self.theme = Some(theme.clone().into());
        self.change(|ui| ui.set_theme(theme));
        Ok(())
    }
}

impl Noting<'_, '_> {
    /// Checks a layer's styles against their kinds, and opens the pictures and the fonts that they name.
    fn check_styles(&mut self, table: &Data) -> Read<()> {
        let registry = self.0.registry.clone();
        for Entry { key: name, at, value } in styles_in(table, KINDS).map_err(|fault| fault.in_key(KINDS))? {
            let (is_root, names) = (name == ROOT, registry.kinds().iter().map(|kind| kind.name));
            let kind = registry.kinds().iter().find(|kind| kind.name == name).or(is_root.then(|| registry.plain()));
            let kind = kind.ok_or_else(|| Fault::new(*at, unknown("kind", name, names.chain([ROOT]))).in_key(KINDS))?;
            let subject = Subject { registry: registry.clone(), kind: kind.clone(), is_root };
            let checked =
                keys_of(value).and_then(|keys| keys.iter().try_for_each(|own| check_for(own, &subject, self, false)));
            checked.map_err(|fault| fault.in_key(name).in_key(KINDS))?;
        }
        let unused = Arc::new(Sources { registry: registry.clone(), pictures: Pictures::default() });
        for Entry { key: name, value, .. } in styles_in(table, STYLES).map_err(|fault| fault.in_key(STYLES))? {
            let checked = keys_of(value).and_then(|keys| {
                keys.iter().try_for_each(|own| check(own, &registry, self, false))?;
                build(keys, &unused, self).map(drop)
            });
            checked.map_err(|fault| fault.in_key(name).in_key(STYLES))?;
        }
        if let Some(parts) = table.get(PARTS).and_then(Data::present) {
            look_keys::parts(registry.parts())
                .read(parts, &mut Reader::new(self))
                .map_err(|fault| fault.in_key(PARTS))?;
        }
        self.0.open_fonts()
    }
}
