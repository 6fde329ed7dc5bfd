//! Fills a tree from the top level of a scene file.

use super::batch::Batch;
use super::bound;
use super::state::Scene;
use super::structure::{FONTS, OF_A_FILE, STYLES, VERSION};
use super::styles::Styles;
use super::theme_keys::THEME;
use crate::Ui;
use crate::property::{Data, Entry, Read};
use crate::scene::syntax::Source;

/// Sets the keys in `first` on the root, and then those of the scene.
pub fn fill(batch: &mut Batch<'_>, first: &[Entry], scene: &Data) -> Read<()> {
    let entries = scene.keys("a scene, which is a table of keys")?;
    let [version, _, _, schema] = OF_A_FILE.map(|key| Entry::given(entries, key));
    // The version comes first: a newer file may well have keys that are unknown here.
    check_version(version, "scene")?;
    schema.map(Data::string).transpose().map_err(|fault| fault.in_key("$schema"))?;
    let included = batch.include(scene)?;
    let files = || included.iter().map(|(source, file)| (Some(&**source), file)).chain([(None, scene)]);
    let blame = |source: Option<&Source>, fault| if let Some(source) = source { source.place(fault) } else { fault };
    let (store, folder) = (Scene::of(batch.ui).store.clone(), Scene::of(batch.ui).folder.clone());
    for (source, file) in files() {
        for font in file.get(FONTS).map_or(&[][..], Data::one_or_list) {
            let load = |ui: &mut Ui| {
                ui.fonts.load_file(&store, &folder.join(font.string()?)).map_err(|error| font.caused(&error))
            };
            batch.tolerating(|batch| load(batch.ui).map(drop).map_err(|fault| blame(source, fault)))?;
        }
    }
    let _allowance = batch.ui.allowance();
    batch.set(batch.root(), first, &[])?;
    batch.end_step();
    // The styles may use its colours.
    if let Some(theme) = Entry::find(entries, THEME) {
        batch.tolerating(|batch| batch.set_theme(theme).map_err(|fault| fault.in_key(THEME)))?;
    }
    let mut styles = Styles::default();
    for (source, file) in files() {
        let own =
            file.get(STYLES).map_or(Ok(&[][..]), |own| own.or(&[][..], |own| own.keys("a table of styles by name")));
        for style in own.map_err(|fault| blame(source, fault))? {
            let mut read = |batch: &mut Batch<'_>, style: &Entry| {
                styles.0.extend(Styles::read(std::slice::from_ref(style), &batch.registry.clone(), batch)?.0);
                batch.open_fonts()
            };
            if let Err(fault) = read(batch, style) {
                batch.tolerating(|_| Err(blame(source, fault)))?;
                // The nodes that name it are not at fault too.
                read(batch, &Entry::new(&style.key, Data::EMPTY))?;
            }
        }
    }
    Scene::replace_styles(batch.ui, styles);
    batch.set(batch.root(), entries, &[&OF_A_FILE[..], bound::OF_A_FILE, &[THEME]].concat())?;
    scene.afford(0)
}

/// Refuses a scene or a theme, which is `what`, of a newer format.
pub(super) fn check_version(value: Option<&Data>, what: &str) -> Read<()> {
    let Some(value) = value else { return Ok(()) };
    match value.whole(1..=i32::MAX).map_err(|fault| fault.in_key("version"))? {
        version if version > VERSION => Err(value.fault(format!(
            "this {what} has version {version}, and this rimlight reads up to {VERSION}; upgrade rimlight"
        ))),
        _ => Ok(()),
    }
}
