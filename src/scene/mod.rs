//! Scene files and steps.
//!
//! TOML and JSON are parsed into one tree of values that know their place in the text. A scene is then a `set` step on
//! the root of a new `Ui`, so files and steps share every key and every check.

mod animation;
mod batch;
mod caption_keys;
mod container_keys;
mod control_keys;
mod field_keys;
mod form;
mod fragment;
mod held;
mod journal;
mod keyboard_keys;
mod keys;
mod kinds;
mod layout_keys;
mod live;
mod parse;
mod readers;
mod reload;
mod replay;
mod root_keys;
mod rows;
#[cfg(feature = "schema")]
mod schema;
mod set;
mod source;
mod special_keys;
mod step;
mod styles;
mod text_keys;
mod value;
mod verbs;

use std::path::{Path, PathBuf};

pub use live::StepFeed;
pub use step::Step;

use crate::error::{Error, ErrorKind, Result};
use crate::render::NodeKey;
use crate::ui::{CallbackId, Ui};
use batch::Batch;
use source::{Fault, Source};
use value::{Entry, Value};

/// The newest format that this release reads.
const VERSION: u32 = 1;

/// What later steps need to know of a scene.
#[derive(Default)]
pub(crate) struct Memory {
    /// Where paths start from.
    folder: PathBuf,
    pictures: crate::image::Loader,
    styles: styles::Styles,
    dresses: slotmap::SecondaryMap<NodeKey, styles::Dress>,
    rows: slotmap::SecondaryMap<NodeKey, rows::Rows>,
    close_callback: Option<CallbackId>,
    idle_callback: Option<CallbackId>,
    journal: Option<Box<journal::Journal>>,
}

impl Ui {
    /// Loads a scene from a `.toml` or `.json` file. Paths in it are relative to the file.
    ///
    /// # Errors
    /// If the file, or a font or a picture that it names, cannot be read or is not valid. The error has the line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let parse = parser(path)?;
        build(&Source::read_scene(path)?, parse, path.parent().unwrap_or(path))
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
        build(&Source::decode("<scene>", 1, scene.as_bytes())?, parse::toml, Path::new(""))
    }

    /// Builds a scene from JSON. Paths in it are relative to the current directory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_json(scene: &str) -> Result<Self> {
        build(&Source::decode("<scene>", 1, scene.as_bytes())?, parse::json, Path::new(""))
    }

    /// An empty tree, whose paths start from `folder`.
    fn in_folder(folder: &Path) -> Self {
        let mut ui = Self::new();
        ui.fonts.set_folder(folder.to_owned());
        ui.scene.folder = folder.to_owned();
        ui
    }
}

type Parser = fn(&str) -> Result<Value, Fault>;

fn parser(path: &Path) -> Result<Parser> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "toml" => Ok(parse::toml),
        Some(extension) if extension == "json" => Ok(parse::json),
        _ => {
            let message = format!("{}: the name of a scene must end in .toml or .json", path.display());
            Err(Error::new(ErrorKind::Invalid, message))
        }
    }
}

fn build(source: &Source, parse: Parser, folder: &Path) -> Result<Ui> {
    let mut ui = Ui::in_folder(folder);
    parse(&source.text).and_then(|scene| fill(&mut ui, &[], &scene)).map_err(|fault| source.error(fault))?;
    Ok(ui)
}

/// Sets the keys in `first` on the root, and then those of the scene.
fn fill(ui: &mut Ui, first: &[Entry], scene: &Value) -> Result<(), Fault> {
    let entries = scene.table("a scene, which is a table of keys")?;
    let given = |key| Entry::find(entries, key).and_then(Value::present);
    // The version comes first: a newer file may well have keys that are unknown here.
    if let Some(value) = given("version")
        && let version = value.integer(1, i32::MAX).map_err(|fault| batch::about("version", fault))?
        && version as u32 > VERSION
    {
        return Err(value.fault(format!(
            "this scene has version {version}, and this rimlight reads up to {VERSION}; upgrade rimlight"
        )));
    }
    given("$schema").map(Value::string).transpose().map_err(|fault| batch::about("$schema", fault))?;
    for font in given("fonts").map_or(&[][..], Value::one_or_list) {
        ui.load_font(ui.scene.folder.join(font.string()?)).map_err(|error| font.caused(&error))?;
    }
    let allowance = ui.allowance();
    ui.scene.styles = given("styles").map(styles::Styles::read).transpose()?.unwrap_or_default();
    let mut batch = Batch::new(ui);
    batch.set(batch.root(), first, &[])?;
    batch.end_step();
    batch.set(batch.root(), entries, &special_keys::FILE.map(|key| key.0))?;
    scene.afford(0)?;
    drop(allowance);
    batch.commit();
    Ok(())
}
