//! Loads scenes, with the kinds and the files that a program brings.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::apply::{Batch, Scene, animation, bound, built_in, fill, root_keys, structure, theme, theme_keys};
use super::reload;
use super::syntax::{Parser, Source, parse, parser};
use crate::assets::Store;
use crate::property::{Fault, Registry};
use crate::{Assets, KeyInfo, Kind, KindInfo, Moment, Result, Theme, Ui, Widget};

/// Loads scenes that may use [kinds](Kind) of your own, from the disk or from your program's [assets](Assets).
///
/// The `Ui` that it makes knows those too, so steps, fragments, styles and reloads work for them as for the built-in ones.
///
/// ```
/// use rimlight::{Kind, Label, Loader};
///
/// let price = Kind::new("price", "An amount of money.", || Label::new("0.00").with_font_weight(700));
/// let ui = Loader::new().with_kind(price).from_toml(r#"children = [{ kind = "price", id = "total" }]"#)?;
/// assert_eq!(ui.property(ui.find::<Label>("total")?, "font-weight")?, 700.into());
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Loader {
    pub(super) registry: Arc<Registry>,
    pub(super) store: Store,
    now: Option<Moment>,
}

impl Loader {
    /// One that knows the built-in kinds, and reads from the disk.
    pub fn new() -> Self {
        Self { registry: built_in(), store: Store::DISK, now: None }
    }

    /// The same loader with one more kind. It wins over any of the same name, so a built-in kind of a later release
    /// changes no scene of yours.
    ///
    /// # Panics
    /// If the kind refers to a key that it does not have.
    #[track_caller]
    pub fn with_kind<W: Widget>(mut self, kind: Kind<W>) -> Self {
        Arc::make_mut(&mut self.registry).add(kind.into());
        self
    }

    /// The same loader with `assets` in place of the disk, for the scene and for the fonts and pictures that it or a step names.
    pub fn with_assets(self, assets: impl Assets + 'static) -> Self {
        Self { store: Store(Some(Arc::new(assets))), ..self }
    }

    /// The same loader, whose scenes have `now` on their [wall clock](Ui::now) from the start.
    pub fn with_now(self, now: Moment) -> Self {
        Self { now: Some(now), ..self }
    }

    /// Loads a scene from a `.toml` or `.json` file. Paths in it are relative to the file.
    ///
    /// # Errors
    /// If the file, or a font or a picture that it names, cannot be read or is not valid. The error has the line and column.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Ui> {
        let path = path.as_ref();
        let parse = parser(path)?;
        self.build(Source::read_scene(&self.store, path)?, parse, path.parent().unwrap_or(path))
    }

    /// Loads a scene as [`Ui::load_reloadable`] does.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_reloadable(&self, path: impl AsRef<Path>, watch: impl FnMut(&[PathBuf]) + 'static) -> Result<Ui> {
        let path = path.as_ref();
        let mut ui = self.ui_in(path.parent().unwrap_or(path));
        reload::start(&mut ui, path, Box::new(watch));
        ui.reload().map(|()| ui)
    }

    /// Builds a scene from TOML. Paths in it are relative to the current directory, or to the top of the assets. An
    /// empty text gives an empty tree that knows the loader's kinds.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_toml(&self, scene: &str) -> Result<Ui> {
        self.build(Source::decode("<scene>", 1, scene.as_bytes())?, parse::toml, Path::new(""))
    }

    /// The same for JSON.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_json(&self, scene: &str) -> Result<Ui> {
        self.build(Source::decode("<scene>", 1, scene.as_bytes())?, parse::json, Path::new(""))
    }

    /// Loads a theme from a `.toml` or `.json` file, with the pictures that it names, for [`Ui::set_theme`]. Paths in it are
    /// relative to the file.
    ///
    /// # Errors
    /// If the file, or one that it names, cannot be read or is not valid. The error has the line and column.
    pub fn load_theme(&self, path: impl AsRef<Path>) -> Result<Theme> {
        // A font is read when it is first drawn, by which time a path may start from a scene's folder.
        let path = match self.store.0 {
            None => std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned()),
            Some(_) => path.as_ref().to_owned(),
        };
        parser(&path).map_err(|_| theme::bad_name(&path))?;
        let mut ui = self.ui_in(Path::new(""));
        let _allowance = ui.allowance();
        Batch::new(&mut ui).read_theme(&path.display().to_string().into()).map_err(Fault::into_error)
    }

    /// The kinds that its scenes can name, each with its keys and its signals.
    pub fn kinds(&self) -> impl Iterator<Item = &KindInfo> {
        self.registry.kinds().iter().map(|kind| &**kind)
    }

    /// The keys that belong to no one kind: those of a file, of the root, and of every node. Each tells its
    /// [scope](KeyInfo::scope).
    pub fn shared_keys(&self) -> Vec<KeyInfo> {
        let animation = structure::animation(animation::syntax(&self.registry));
        let of_root = root_keys::all().iter().map(|key| key.info.clone()).chain([theme_keys::key(&self.registry)]);
        let of_nodes = self.registry.shared().iter().map(|key| key.info.clone());
        let structural = [structure::style(), animation, structure::children()];
        let of_file = structure::of_a_file(theme_keys::named_styles(&self.registry));
        of_file
            .into_iter()
            .chain(of_root)
            .chain([structure::id()])
            .chain(of_nodes)
            .chain(structural)
            .chain(bound::keys())
            .collect()
    }

    pub(super) fn ui_in(&self, folder: &Path) -> Ui {
        let mut ui = Scene::new_ui(self.registry.clone(), self.store.clone(), folder.to_owned());
        if let Some(now) = self.now {
            ui.set_now(now);
        }
        ui
    }

    fn build(&self, source: Source, parse: Parser, folder: &Path) -> Result<Ui> {
        let (mut ui, source) = (self.ui_in(folder), Arc::new(source));
        let mut batch = Batch::new(&mut ui).reading(&source);
        source.read_with(parse, |scene| fill(&mut batch, &[], &scene))?;
        batch.commit();
        Ok(ui)
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("kinds", &self.registry.kinds()).finish_non_exhaustive()
    }
}

/// These use the built-in kinds and the disk. A [`Loader`] takes others.
impl Ui {
    /// Loads a scene from a `.toml` or `.json` file. Paths in it are relative to the file.
    ///
    /// # Errors
    /// If the file, or a font or a picture that it names, cannot be read or is not valid. The error has the line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// [Loads](Self::load) a scene, and from then on notes what steps do to it, for [`reload`](Self::reload).
    ///
    /// `watch` is given the files that the screen is made of, now and whenever that list changes: the scene, and the
    /// fonts and pictures that it or a step names. Some may not exist, such as a picture's denser variants.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("menu.toml");
    /// std::fs::write(&path, r#"children = [{ kind = "label", id = "price" }]"#)?;
    /// let mut ui = Ui::load_reloadable(&path, |files| println!("watch {files:?}"))?;
    /// ui.apply(&r#"{"set": "price", "text": "4.20"}"#.parse()?)?;
    ///
    /// std::fs::write(&path, r#"children = [{ kind = "label", id = "price", color = "red" }]"#)?;
    /// ui.reload()?;
    /// assert_eq!(ui[ui.find::<Label>("price")?].text(), "4.20");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_reloadable(path: impl AsRef<Path>, watch: impl FnMut(&[PathBuf]) + 'static) -> Result<Self> {
        Loader::new().load_reloadable(path, watch)
    }

    /// Builds a scene from TOML. Paths in it are relative to the current directory.
    ///
    /// ```
    /// use rimlight::{Label, Ui};
    ///
    /// let mut ui = Ui::from_toml(r#"children = [{ kind = "label", id = "hp", text = "100" }]"#)?;
    /// let hp = ui.find::<Label>("hp")?;
    /// ui[hp].set_text("75");
    /// # Ok::<(), rimlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_toml(scene: &str) -> Result<Self> {
        Loader::new().from_toml(scene)
    }

    /// Builds a scene from JSON. Paths in it are relative to the current directory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_json(scene: &str) -> Result<Self> {
        Loader::new().from_json(scene)
    }
}

impl Theme {
    /// Loads a theme for the built-in kinds from the disk, as [`Loader::load_theme`] does.
    ///
    /// # Errors
    /// As for that.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load_theme(path)
    }
}
