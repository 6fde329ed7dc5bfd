//! Makes the paths in a theme's file or an included one start from the scene.

use std::path::Path;

use super::state::Scene;
use super::theme::file_named;
use super::theme_keys::{BASE, COLORS};
use crate::property::{Content, Data, FileKind};

/// Turns the paths in the value of `key`, which start from `folder`, into ones that start from the scene.
pub(super) fn rebase(scene: &Scene, key: &str, value: &mut Data, folder: &Path, names_picture: &Rule<'_>) {
    let is_base = key == BASE && file_named(value).is_some();
    let kind = value.get(super::structure::KIND).and_then(Data::as_str).map(str::to_owned);
    match &mut value.content {
        Content::List(items) => items.iter_mut().for_each(|item| rebase(scene, key, item, folder, names_picture)),
        Content::Table(_) if key == COLORS => {}
        Content::Table(entries) => {
            for own in entries {
                match names_picture(kind.as_deref(), &own.key) {
                    None => rebase(scene, &own.key, &mut own.value, folder, names_picture),
                    Some(true) => rebase_one(&mut own.value, folder),
                    Some(false) => {}
                }
            }
        }
        Content::Text(name) => {
            let is_font = || {
                scene.registry.names_file(key, FileKind::Font)
                    && scene.store.is_file(&scene.folder.join(folder).join(&*name))
            };
            if is_base || scene.registry.names_file(key, FileKind::Picture) || is_font() {
                rebase_one(value, folder);
            }
        }
        _ => {}
    }
}

/// Is given a table's `kind`, if it has one, and one of its keys. It tells whether that names a picture, unless its name is to decide.
pub(super) type Rule<'a> = dyn Fn(Option<&str>, &str) -> Option<bool> + 'a;

pub(super) fn rebase_one(value: &mut Data, folder: &Path) {
    if let Content::Text(name) = &mut value.content
        && !["none", ""].contains(&name.as_str())
    {
        *name = folder.join(&*name).display().to_string();
    }
}
