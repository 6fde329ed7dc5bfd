//! The fonts that a `Ui` knows, and the order in which text tries them.

#[cfg(feature = "svg-text")]
mod lend;
#[cfg(feature = "scene")]
mod swap;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::face::{Face, FontBytes, Wish};
use super::fallback::Need;
use super::names::Names;
use super::shaper::Words;
use super::system::System;
use super::{Font, FontList, FontVariations};
use crate::assets::Store;
use crate::cache::Cache;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::limits;
use crate::unique::unique_id;
use crate::work::Work;

/// Shaped words get one part in this many of the budget for caches.
const WORDS_SHARE: usize = 48;

/// Faces to try for each character, best first.
pub(super) struct Chain {
    pub faces: Vec<Rc<Face>>,
    /// How many of them the text asked for by name.
    pub named: usize,
    /// The warning for names that were not found, after one that was. It is due once a character needs them.
    pub gap: Option<String>,
}

impl Chain {
    /// The faces that are named, or else the one that stands in for them. The chain must have a face.
    pub fn asked_for(&self) -> &[Rc<Face>] {
        &self.faces[..self.named.max(1)]
    }
}

struct LoadedFile {
    name: String,
    faces: Vec<Rc<Face>>,
}

pub(crate) struct Fonts {
    /// Changes whenever a name might come to mean another font.
    epoch: u64,
    loaded: Vec<LoadedFile>,
    default: Option<Rc<Face>>,
    /// Files that were reached by path, and through the system. They are no fallback for other text, or a label would
    /// depend on what had been shown before it.
    opened: HashMap<PathBuf, Vec<Rc<Face>>>,
    installed: HashMap<PathBuf, Vec<Rc<Face>>>,
    pub(super) system: Option<System>,
    /// Where the paths in font lists lead, and start from.
    store: Store,
    folder: PathBuf,
    chains: Cache<(FontList, Wish), Rc<Chain>>,
    instances: Cache<(u64, Wish, FontVariations), Rc<Font>>,
    words: Words,
    warned: HashSet<String>,
}

impl Fonts {
    pub fn new() -> Self {
        #[cfg(feature = "default-font")]
        let default = Face::parse("Inter", damascene_fonts_inter::INTER_VARIABLE.into()).ok().and_then(|mut f| f.pop());
        #[cfg(not(feature = "default-font"))]
        let default = None;
        Self {
            epoch: unique_id(),
            loaded: Vec::new(),
            default,
            opened: HashMap::default(),
            installed: HashMap::default(),
            system: Some(System::default()),
            store: Store::DISK,
            folder: PathBuf::new(),
            chains: Cache::new(64 << 10),
            instances: Cache::new(64 * Font::BYTES),
            words: Words::new(crate::cache::BUDGET / WORDS_SHARE),
            warned: HashSet::default(),
        }
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Keeps shaped words within their share of this many bytes.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.words.set_budget(bytes / WORDS_SHARE);
    }

    /// Has all text find its fonts, and be shaped, again.
    pub fn renew(&mut self) {
        self.epoch = unique_id();
        self.chains.clear();
    }

    /// The same, with no glyph that was kept from before.
    pub fn start_over(&mut self) {
        self.instances.clear();
        self.renew();
    }

    pub fn load_file(&mut self, store: &Store, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let faces = self.admit(&path.display().to_string(), Face::read(store, path)?)?;
        self.loaded.push(LoadedFile { name, faces });
        self.renew();
        Ok(())
    }

    pub fn load_bytes(&mut self, name: &str, bytes: FontBytes) -> Result<()> {
        let faces = self.admit(name, Face::parse(name, bytes)?)?;
        self.loaded.push(LoadedFile { name: name.to_owned(), faces });
        self.renew();
        Ok(())
    }

    /// The faces of a file, unless they take those that are already here past the limits.
    fn admit(&self, name: &str, faces: Vec<Rc<Face>>) -> Result<Vec<Rc<Face>>> {
        let files = self.loaded.iter().map(|file| &file.faces).chain(self.opened.values()).chain([&faces]);
        let (count, bytes) = files.fold((0, 0), |(count, bytes), own| (count + own.len(), bytes + own[0].bytes.len()));
        if count > limits::FACES || bytes > limits::ASSET_BYTES {
            let (faces, size) = (limits::FACES, limits::ASSET_BYTES >> 20);
            let message =
                format!("{name}: with this, the fonts are past the limit of {faces} faces and {size} MiB in all");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Ok(faces)
    }

    pub fn uses_system(&self) -> bool {
        self.system.is_some()
    }

    pub fn set_system(&mut self, allowed: bool) {
        if allowed != self.uses_system() {
            self.system = allowed.then(System::default);
            self.renew();
        }
    }

    /// Opens the file at the path `name`, if there is one and no loaded file has that name, and tells whether it did.
    pub fn open_by_path(&mut self, name: &str) -> Result<bool> {
        let path = self.folder.join(name);
        let is_path =
            Path::new(name).extension().is_some() && self.store.is_file(&path) && self.loaded_file(name).is_none();
        if is_path && !self.opened.contains_key(&path) {
            let faces = self.admit(&path.display().to_string(), Face::read(&self.store, &path)?)?;
            self.opened.insert(path, faces);
        }
        Ok(is_path)
    }

    fn open_installed(&mut self, path: PathBuf, index: u32) -> Result<Option<Rc<Face>>> {
        if !self.installed.contains_key(&path) {
            self.installed.insert(path.clone(), Face::read(&Store::DISK, &path)?);
        }
        Ok(self.installed[&path].get(index as usize).cloned())
    }

    fn loaded_file(&self, name: &str) -> Option<&LoadedFile> {
        let stem = |file: &str| file.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        self.loaded.iter().find(|file| file.name == name || stem(&file.name))
    }

    fn best_loaded(&self, wish: Wish, test: impl Fn(&Names) -> bool) -> Option<Rc<Face>> {
        let faces = self.loaded.iter().flat_map(|file| &file.faces).filter(|face| test(&face.names));
        faces.min_by_key(|face| (!face.check(), face.traits.mismatch(wish))).cloned()
    }

    /// The face of that name among those that are loaded, and the default.
    fn find_at_hand(&self, name: &str, wish: Wish) -> Option<Rc<Face>> {
        let loaded = (self.best_loaded(wish, |names| names.has_family(name)))
            .or_else(|| Some(self.loaded_file(name)?.faces[0].clone()))
            .or_else(|| self.best_loaded(wish, |names| names.has_own(name)));
        let is_named =
            |face: &Rc<Face>| name == "sans-serif" || face.names.has_family(name) || face.names.has_own(name);
        loaded.or_else(|| self.default.clone().filter(is_named))
    }

    fn find(&mut self, name: &str, wish: Wish) -> Result<Option<Rc<Face>>> {
        if let Some(face) = self.find_at_hand(name, wish) {
            return Ok(Some(face));
        }
        if self.open_by_path(name)? {
            return Ok(self.opened[&self.folder.join(name)].first().cloned());
        }
        match self.system.as_mut().and_then(|system| system.find(name, wish)) {
            Some((path, index)) => self.open_installed(path, index),
            None => Ok(None),
        }
    }

    /// The fonts named, or else the default; then each loaded family; then the default.
    pub(super) fn chain(&mut self, list: &FontList, wish: Wish) -> Rc<Chain> {
        let key = (list.clone(), wish);
        if let Some(chain) = self.chains.get(&key) {
            return chain;
        }
        let (mut faces, count) = (Vec::new(), self.loaded.iter().map(|file| file.faces.len()).sum::<usize>());
        Work::Text.spend(count * count + list.names().len() * 1000, 20);
        let [mut passed_over, mut later] = [Vec::new(), Vec::new()];
        for name in list.names() {
            match self.find(name, wish) {
                Ok(Some(face)) => faces.extend(face.check().then_some(face)),
                Ok(None) if faces.is_empty() => passed_over.push(quote(name)),
                Ok(None) => later.push(quote(name)),
                Err(error) => self.warn_once(error.to_string()),
            }
        }
        let named = faces.len();
        if !passed_over.is_empty() {
            let used = faces.first().map_or("the default font".into(), |face| quote(face.family()));
            self.warn_once(format!("found no font {}; using {used}", passed_over.join(" or ")));
        }
        let gap = (!later.is_empty()).then(|| format!("found no font {} to fall back on", later.join(" or ")));
        if faces.is_empty() {
            faces.extend(self.default.clone());
        }
        let loaded = self.loaded.iter().flat_map(|file| &file.faces).filter(|face| face.check());
        let families = loaded.filter_map(|face| self.best_loaded(wish, |names| names.has_family(face.family())));
        for face in families.chain(self.default.clone()) {
            if faces.iter().all(|other| other.id != face.id) {
                faces.push(face);
            }
        }
        if faces.is_empty() {
            self.warn_once("there is no font to draw text with; load one, or turn on `default-font`".into());
        }
        let bytes = size_of_val(&*faces) + list.names().iter().map(String::len).sum::<usize>();
        self.chains.insert(key, Rc::new(Chain { faces, named, gap }), bytes)
    }

    /// The installed face that meets `need` after `skip` better ones, if there is one. It is none if it cannot be used.
    pub(super) fn installed(&mut self, need: &Need, wish: Wish, skip: usize) -> Option<Option<Rc<Face>>> {
        let (path, index) = self.system.as_mut()?.covering(need, wish, skip)?;
        let opened = self.open_installed(path, index).inspect_err(|error| self.warn_once(error.to_string()));
        Some(opened.ok().flatten().filter(|face| face.check()))
    }

    pub(super) fn instance(&mut self, face: &Rc<Face>, wish: Wish, variations: &FontVariations) -> Rc<Font> {
        Work::Text.spend(1, 100);
        let new = || (Font::BYTES, Rc::new(Font::new(face.clone(), wish, variations, self.words.clone())));
        self.instances.get_or_insert((face.id, wish, variations.clone()), new)
    }

    /// Logs a warning unless it has been logged before, or so many have that more would be noise.
    pub(super) fn warn_once(&mut self, message: String) {
        const MOST: usize = 1000;
        if self.warned.len() < MOST && !self.warned.contains(&message) {
            warn!("{message}");
            self.warned.insert(message);
            if self.warned.len() == MOST {
                warn!("there have been {MOST} warnings about missing fonts and characters; the rest are left out");
            }
        }
    }
}
