//! Reads folders and log files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rimlight::TreeItem;

/// From the least to the most grave.
pub const LEVELS: [&str; 4] = ["DEBUG", "INFO", "WARN", "ERROR"];

/// One line, such as `09:14:02 WARN Inlet pressure is low`. A line of another form is all message.
pub struct Entry {
    pub time: String,
    pub level: usize,
    pub message: String,
}

impl Entry {
    fn new(line: &str) -> Self {
        let level_in = |(level, name): (usize, &&str)| Some((level, line.split_once(&format!(" {name} "))?));
        let found = LEVELS.iter().enumerate().filter_map(level_in).min_by_key(|(_, (time, _))| time.len());
        let (level, (time, message)) = found.unwrap_or((1, ("", line)));
        Self { time: time.to_owned(), level, message: message.trim().to_owned() }
    }
}

pub fn read(path: &Path) -> io::Result<Vec<Entry>> {
    Ok(String::from_utf8_lossy(&fs::read(path)?).lines().map(Entry::new).collect())
}

/// What a folder holds, folders first. Each item's key is its path.
pub fn list(folder: &Path) -> io::Result<Vec<TreeItem>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.clone()));
    let item = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        TreeItem::new(name).with_key(path.to_string_lossy()).with_lazy(path.is_dir())
    };
    Ok(paths.into_iter().map(item).collect())
}
