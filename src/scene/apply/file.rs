//! Fills a tree from the top level of a scene file.

use super::batch::Batch;
use super::state::Scene;
use super::structure::{OF_A_FILE, VERSION};
use super::styles::Styles;
use super::theme_keys::THEME;
use crate::Ui;
use crate::property::{Data, Entry, Read};

/// Sets the keys in `first` on the root, and then those of the scene.
pub fn fill(ui: &mut Ui, first: &[Entry], scene: &Data) -> Read<()> {
    let entries = scene.keys("a scene, which is a table of keys")?;
    let [version, fonts, styles, schema] = OF_A_FILE.map(|key| Entry::given(entries, key));
    // The version comes first: a newer file may well have keys that are unknown here.
    check_version(version, "scene")?;
    schema.map(Data::string).transpose().map_err(|fault| fault.in_key("$schema"))?;
    let (store, folder) = (Scene::of(ui).store.clone(), Scene::of(ui).folder.clone());
    for font in fonts.map_or(&[][..], Data::one_or_list) {
        ui.fonts.load_file(&store, &folder.join(font.string()?)).map_err(|error| font.caused(&error))?;
    }
    let allowance = ui.allowance();
    let mut batch = Batch::new(ui);
    batch.set(batch.root(), first, &[])?;
    batch.end_step();
    // The styles may use its colours.
    if let Some(theme) = Entry::find(entries, THEME) {
        batch.set_theme(theme).map_err(|fault| fault.in_key(THEME))?;
    }
    let styles = styles.map(|styles| Styles::read(styles, &batch.registry.clone(), &mut batch)).transpose()?;
    batch.open_fonts()?;
    Scene::replace_styles(batch.ui, styles.unwrap_or_default());
    batch.set(batch.root(), entries, &[&OF_A_FILE[..], &[THEME]].concat())?;
    scene.afford(0)?;
    drop(allowance);
    batch.commit();
    Ok(())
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
