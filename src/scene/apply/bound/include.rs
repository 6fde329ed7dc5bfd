//! Reads what a scene takes from other files: components, styles and fonts, and translations.

use std::path::{Component as Part, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::component::{Component, Components, check_uses, nodes_in};
use super::engine::Engine;
use super::refresh::LANGUAGE;
use crate::error::quote;
use crate::property::{Content, Data, Entry, Fault, FileKind, NULL, Read};
use crate::scene::apply::file::check_version;
use crate::scene::apply::paths::{rebase, rebase_one};
use crate::scene::apply::structure::{
    self, BIND, CHILDREN, COMPONENTS, DATA, FONTS, INCLUDE, PROPS, STYLES, TRANSLATIONS,
};
use crate::scene::apply::{Batch, Scene};
use crate::scene::limits::{INCLUDE_DEPTH, INCLUDES};
use crate::scene::syntax::{Source, parser};
use crate::{Error, ErrorKind, Translations};

/// A file, whose paths start from the scene.
pub type Included = (Arc<Source>, Data);

struct Walk<'a> {
    scene: &'a Scene,
    /// Is told of each file before it is read.
    found: &'a mut dyn FnMut(&Path),
    /// The files that are being read, and those that have been, by their paths from the scene.
    open: Vec<PathBuf>,
    done: Vec<(PathBuf, Included)>,
}

/// A path without the steps that lead nowhere, so that two ways to one file are seen to be the same.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidied, part| {
        match part {
            Part::CurDir => {}
            Part::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(part),
        }
        tidied
    })
}

impl Walk<'_> {
    fn include_all(&mut self, names: &Data, folder: &Path) -> Read<()> {
        names.one_or_list().iter().try_for_each(|name| {
            self.include(name, folder).map_err(|fault| match fault.place {
                Some(_) => fault,
                None => fault.in_key(INCLUDE),
            })
        })
    }

    fn include(&mut self, name: &Data, folder: &Path) -> Read<()> {
        let path = tidy(&folder.join(name.string()?));
        if let Some(start) = self.open.iter().position(|open| *open == path) {
            let cycle =
                Vec::from_iter(self.open[start..].iter().chain([&path]).map(|own| quote(&own.display().to_string())));
            return Err(name.fault(format!("these files form a cycle: {}", cycle.join(" includes "))));
        } else if self.done.iter().any(|(done, _)| *done == path) {
            return Ok(());
        } else if self.open.len() > INCLUDE_DEPTH || self.open.len() + self.done.len() > INCLUDES {
            return Err(name.fault(format!("a scene may include at most {INCLUDES} files, {INCLUDE_DEPTH} deep")));
        }
        let whole = self.scene.folder.join(&path);
        (self.found)(&whole);
        let bad_name = |_| {
            Error::new(
                ErrorKind::Invalid,
                format!("{}: the name of an included file must end in .toml or .json", whole.display()),
            )
        };
        let opened = parser(&whole)
            .map_err(bad_name)
            .and_then(|parse| Ok((parse, Source::read(&self.scene.store, &whole, "read the included file")?)));
        let (parse, source) = opened.map_err(|error| name.caused(&error))?;
        name.afford(source.text.len() * 100)?;
        self.open.push(path.clone());
        let file = parse(&source.text).and_then(|file| {
            let entries = file.keys("a table of components, styles and fonts")?;
            if entries.is_empty() {
                return Err(file.fault("the included file is empty"));
            }
            check_version(Entry::given(entries, "version"), "file")?;
            self.include_all(file.get(INCLUDE).unwrap_or(&NULL), path.parent().unwrap_or(&path))?;
            Ok(file)
        });
        self.open.pop();
        let file = file.map_err(|fault| source.place(fault))?;
        self.done.push((path, (Arc::new(source), file)));
        Ok(())
    }
}

/// The files that a scene includes, each after those that it does. `own_name` is that of the scene's file.
fn included(scene: &Scene, file: &Data, own_name: Option<&Path>, found: &mut dyn FnMut(&Path)) -> Read<Vec<Included>> {
    let mut walk = Walk { scene, found, open: vec![own_name.unwrap_or(Path::new("")).to_owned()], done: Vec::new() };
    walk.include_all(file.get(INCLUDE).unwrap_or(&NULL), Path::new(""))?;
    let files = walk.done.iter().map(|(_, (_, file))| file).chain([file]);
    let props: HashMap<_, _> =
        files.flat_map(components_in).map(|own| (own.key.clone(), props_of(scene, &own.value))).collect();
    let rebased = |(path, (source, mut file)): (PathBuf, Included)| {
        rebase_file(scene, &mut file, path.parent().unwrap_or(&path), &props);
        (source, file)
    };
    Ok(walk.done.into_iter().map(rebased).collect())
}

fn components_in(file: &Data) -> &[Entry] {
    file.get(COMPONENTS).and_then(Data::entries).unwrap_or_default()
}

/// The props of a component, each with whether it is bound, as it is, to a key that names a picture.
type Props = HashMap<String, bool>;

fn props_of(scene: &Scene, component: &Data) -> Props {
    let bindings = nodes_in(component).filter_map(|node| node.get(BIND)?.entries()).flatten();
    let pictures = bindings.filter(|own| scene.registry.names_file(&own.key, FileKind::Picture));
    let pictures = HashSet::from_iter(pictures.filter_map(|own| Some(own.value.as_str()?.trim())));
    let props = component.get(PROPS).and_then(Data::entries).unwrap_or_default();
    props.iter().map(|prop| (prop.key.clone(), pictures.contains(prop.key.as_str()))).collect()
}

fn rebase_file(scene: &Scene, file: &mut Data, folder: &Path, props: &HashMap<String, Props>) {
    let rule = |kind: Option<&str>, key: &str| {
        let is_no_value_of_a_key = [BIND, PROPS, DATA, "assign"].contains(&key);
        kind.and_then(|kind| props.get(kind)?.get(key).copied()).or(is_no_value_of_a_key.then_some(false))
    };
    for Entry { key, value, .. } in entries_of(file) {
        match (key.as_str(), &mut value.content) {
            (FONTS, Content::List(fonts)) => fonts.iter_mut().for_each(|font| rebase_one(font, folder)),
            (FONTS, _) => rebase_one(value, folder),
            (STYLES | COMPONENTS, Content::Table(all)) => {
                for Entry { key: name, value, .. } in all {
                    rebase(scene, "", value, folder, &rule);
                    let defaults = entries_of(value)
                        .iter_mut()
                        .filter(|own| own.key == PROPS)
                        .flat_map(|own| entries_of(&mut own.value));
                    defaults
                        .filter(|prop| rule(Some(name), &prop.key) == Some(true))
                        .for_each(|prop| rebase_one(&mut prop.value, folder));
                }
            }
            _ => {}
        }
    }
}

fn entries_of(table: &mut Data) -> &mut [Entry] {
    if let Content::Table(entries) = &mut table.content { entries } else { &mut [] }
}

/// Tells `found` of the included files and the translations that a scene names, and gives what those files hold.
pub fn files_named_by(scene: &Scene, file: &Data, found: &mut dyn FnMut(&Path)) -> Vec<Data> {
    if let Some(folder) = file.get(TRANSLATIONS).and_then(Data::as_str).map(|name| scene.folder.join(name)) {
        Translations::files(&scene.store, &folder).iter().chain([&folder]).for_each(|path| found(path));
    }
    included(scene, file, None, found).unwrap_or_default().into_iter().map(|(_, file)| file).collect()
}

impl Batch<'_> {
    /// Reads a scene's components and translations, and gives the files that it includes.
    pub(in crate::scene::apply) fn include(&mut self, scene: &Data) -> Read<Vec<Included>> {
        if Engine::existing(self.ui).is_none() && super::OF_A_FILE.iter().all(|key| scene.get(key).is_none()) {
            return Ok(Vec::new());
        }
        let (_allowance, own) = (self.ui.allowance(), self.bound.context.source.clone());
        let own_name = own.as_ref().and_then(|source| Path::new(&source.name).file_name()).map(Path::new);
        let files = included(Scene::of(self.ui), scene, own_name, &mut |_| ())?;
        let mut components = Components::new();
        for (source, file) in files.iter().map(|(source, file)| (Some(source.clone()), file)).chain([(own, scene)]) {
            let context = source.as_ref().map(super::Context::of).unwrap_or_default();
            self.within(&context, |batch| {
                batch.tolerating(
                    |batch| if std::ptr::eq(file, scene) { Ok(()) } else { batch.check_keys_of_file(file) },
                )?;
                let table =
                    file.get(COMPONENTS).unwrap_or(&NULL).or(&[][..], |own| own.keys("a table of components by name"));
                table.map_err(|fault| fault.in_key(COMPONENTS))?.iter().try_for_each(|entry| {
                    batch.tolerating(|_| {
                        let component =
                            Component::read(entry, source.clone()).map_err(|fault| fault.in_key(&entry.key))?;
                        components.insert(component.name.clone(), Rc::new(component));
                        Ok(())
                    })
                })
            })?;
        }
        check_uses(&components, &self.registry)?;
        let components = Some(Rc::new(components));
        self.bound.components.clone_from(&components);
        self.change(|ui| Engine::of(ui).components = components);
        self.load_translations(scene)?;
        self.tolerating(|batch| batch.load_data(scene.get(DATA).unwrap_or(&NULL)))?;
        Ok(files)
    }

    /// An included file may be a whole scene, which shows its components by themselves.
    fn check_keys_of_file(&self, file: &Data) -> Read<()> {
        let others =
            structure::OF_A_FILE.iter().chain(super::OF_A_FILE).chain(super::OF_NODES).chain(&[CHILDREN]).copied();
        let known = Vec::from_iter(self.subject(self.root()).names().chain(others));
        file.only(known.into_iter()).map(drop)
    }

    fn load_translations(&mut self, scene: &Data) -> Read<()> {
        let name = scene.get(TRANSLATIONS).and_then(Data::present);
        let mut loaded = None;
        if let Some(name) = name {
            let (store, folder) = (Scene::of(self.ui).store.clone(), Scene::of(self.ui).folder.clone());
            let (mut translations, errors) =
                Translations::read(&store, &folder.join(name.string().map_err(|fault| fault.in_key(TRANSLATIONS))?));
            errors.into_iter().try_for_each(|error| self.tolerating(|_| Err(Fault::of(name.at, error))))?;
            translations.set_fallback_language(scene.get(LANGUAGE).and_then(Data::as_str).unwrap_or("en"));
            self.compare_languages(&translations, name);
            loaded = Some(translations);
        } else if !Engine::of(self.ui).has_file_translations {
            return Ok(());
        }
        let shared = loaded.clone().map(Arc::new);
        self.bound.translations = Some(shared.clone());
        self.change(|ui| {
            (Engine::of(ui).has_file_translations, Engine::of(ui).translations) = (loaded.is_some(), shared);
            ui.set_translations(loaded);
        });
        Ok(())
    }
}
