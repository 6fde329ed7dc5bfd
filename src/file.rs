//! Reads a file up to a limit.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};

/// All the bytes of a file or a pipe. `action`, such as "read the scene", is for errors.
pub(crate) fn read(path: &Path, action: &str, most: usize) -> Result<Vec<u8>> {
    let failure = |cause| Error::io(path, action, cause);
    let file = File::open(path).map_err(failure)?;
    let stated = file.metadata().map_err(failure)?.len();
    let mut bytes = Vec::new();
    if stated <= most as u64 {
        bytes.reserve_exact(stated as usize);
        file.take(most as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    }
    if stated.max(bytes.len() as u64) > most as u64 {
        return Err(too_large(path, action, most));
    }
    Ok(bytes)
}

pub(crate) fn too_large(path: &Path, action: &str, most: usize) -> Error {
    let message = format!("{}: cannot {action}: it is larger than the limit of {} MiB", path.display(), most >> 20);
    Error::new(ErrorKind::Invalid, message)
}

/// All the bytes of a font or a picture. A scene may name any path, and opening a pipe may wait for ever.
pub(crate) fn read_asset(path: &Path, action: &str) -> Result<Vec<u8>> {
    // `\f`, `\n` and `\t` in a path from Windows have been read as escapes.
    let is_foreign = !cfg!(windows) && path.to_string_lossy().contains(|c: char| c == '\\' || c.is_control());
    let hint = if is_foreign { "; write `/` between folders" } else { "" };
    if !fs::metadata(path).map_err(|cause| Error::io(path, action, format!("{cause}{hint}")))?.is_file() {
        return Err(Error::io(path, action, "it is not a file"));
    }
    read(path, action, crate::limits::ASSET_BYTES)
}
