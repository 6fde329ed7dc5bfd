//! Finds the scenes, steps and goldens under a folder, and pairs them by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};

/// A scene to draw, with the steps to play on it. Steps that belong to no scene are a case too, which fails.
#[derive(Debug, Default)]
pub(super) struct Case {
    pub scenes: Vec<PathBuf>,
    pub steps: Option<PathBuf>,
}

/// A name is a path from the folder, with `/` between its parts and without the ending that tells what the file is.
pub(super) struct Cases {
    pub by_name: BTreeMap<String, Vec<Case>>,
    pub unused: Vec<PathBuf>,
}

/// The name without an ending, which may be in any letter case.
fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

fn without_size(name: &str) -> Option<&str> {
    let (stem, size) = name.rsplit_once('.')?;
    let (width, height) = size.split_once('x')?;
    [width, height].iter().all(|side| side.parse::<u32>().is_ok()).then_some(stem)
}

fn without_format(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, format)| format.parse::<crate::PixelFormat>().is_ok()).map(|(stem, _)| stem)
}

impl Cases {
    pub fn under(folder: &Path) -> Result<Self> {
        let (mut scenes, mut steps, mut goldens) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
        // Hidden files include the copies that editors and macOS leave beside the real ones.
        let is_visible = |path: &Path| {
            path == folder || path.file_name().is_none_or(|name| !name.as_encoded_bytes().starts_with(b"."))
        };
        let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| is_visible(entry.path())) {
            if entry.as_ref().is_err_and(|cause| !cause.path().is_none_or(is_visible)) {
                continue;
            }
            let entry = entry.map_err(|cause| {
                let (path, why) = (cause.path().unwrap_or(folder), cause.io_error().map(ToString::to_string));
                Error::io(path, "read the folder", why.unwrap_or("it links to a folder that it lies in".into()))
            })?;
            let parts = entry.path().strip_prefix(folder).into_iter().flatten().map(|part| part.to_string_lossy());
            let (name, path) = (Vec::from_iter(parts).join("/"), entry.path().to_owned());
            if let Some(name) = without(&name, ".scene.toml").or(without(&name, ".scene.json")) {
                scenes.entry(name.to_owned()).or_default().push(path);
            } else if let Some(name) = without(&name, ".steps.jsonl") {
                steps.push((name.to_owned(), path));
            } else if let Some(name) = without(&name, ".golden.png") {
                goldens.push((name.to_owned(), path));
            }
        }
        if scenes.is_empty() {
            let message = format!("{}: there is no NAME.scene.toml or NAME.scene.json under it", folder.display());
            return Err(Error::new(ErrorKind::Invalid, message));
        }

        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (name, paths) in &scenes {
            by_name.entry(name.clone()).or_default().push(Case { scenes: paths.clone(), steps: None });
        }
        for (name, path) in steps {
            let file_starts = name.rfind('/').map_or(0, |slash| slash + 1);
            let mut stems =
                name.rmatch_indices('.').filter(|&(dot, _)| dot >= file_starts).map(|(dot, _)| &name[..dot]);
            let case = Case {
                scenes: stems.find_map(|stem| scenes.get(stem)).cloned().unwrap_or_default(),
                steps: Some(path),
            };
            by_name.entry(name).or_default().push(case);
        }
        let used = BTreeSet::from_iter(by_name.keys().map(String::as_str));
        goldens.retain(|(name, _)| {
            let stems = [Some(name.as_str()), without_format(name)].into_iter().flatten();
            !stems.flat_map(|stem| [Some(stem), without_size(stem)]).flatten().any(|stem| used.contains(stem))
        });
        Ok(Self { unused: goldens.into_iter().map(|(_, path)| path).collect(), by_name })
    }
}
