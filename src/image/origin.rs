//! Where the bytes of a picture's file are found again when it has to be decoded.

use std::borrow::Cow;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::quality::FixedState;

use super::codec::Bytes;
use crate::assets::Store;
use crate::error::{Error, Result};

/// The bytes of the files that stay in memory. Nothing that happens to such a file matters.
static IN_MEMORY: Quota = Quota { used: AtomicUsize::new(0), most: 24 << 20 };
/// The further files that stay open, and so outlive their names. A process on macOS may open only 256.
static OPEN: Quota = Quota { used: AtomicUsize::new(0), most: 128 };

struct Quota {
    used: AtomicUsize,
    most: usize,
}

/// A part of a quota, which is given back when this is dropped.
struct Share(&'static Quota, usize);

impl Quota {
    fn take(&'static self, amount: usize) -> Option<Share> {
        let more = |used: usize| Some(used + amount).filter(|&used| used <= self.most);
        self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, more).ok().map(|_| Share(self, amount))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.0.used.fetch_sub(self.1, Ordering::Relaxed);
    }
}

/// Tells one content of a file from another.
pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

pub(super) struct Origin {
    place: Place,
    _share: Option<Share>,
}

enum Place {
    Memory(Bytes),
    /// A file with no name, which nothing else can change.
    Copy(File),
    File {
        store: Store,
        path: PathBuf,
        open: Option<File>,
        fingerprint: u64,
        length: usize,
    },
}

impl Origin {
    pub fn in_memory(bytes: Cow<'static, [u8]>) -> Self {
        Self { place: Place::Memory(Arc::new(bytes)), _share: None }
    }

    /// Bytes that must always be found again.
    pub fn owned(bytes: Cow<'static, [u8]>) -> Self {
        if let Some(share) = IN_MEMORY.take(bytes.len()) {
            return Self { _share: Some(share), ..Self::in_memory(bytes) };
        }
        let copy = |share| {
            let mut file = tempfile::tempfile().ok()?;
            file.write_all(&bytes).ok().map(|()| Self { place: Place::Copy(file), _share: Some(share) })
        };
        // In a browser, to ask for the temporary folder is to panic.
        OPEN.take(1).filter(|_| !cfg!(target_family = "wasm")).and_then(copy).unwrap_or_else(|| Self::in_memory(bytes))
    }

    /// A file that has just been read.
    pub fn of_file(store: &Store, path: &Path, bytes: Cow<'static, [u8]>, fingerprint: u64) -> Self {
        if let Some(share) = IN_MEMORY.take(if let Cow::Owned(bytes) = &bytes { bytes.len() } else { 0 }) {
            return Self { _share: Some(share), ..Self::in_memory(bytes) };
        }
        let share = OPEN.take(1).filter(|_| store.0.is_none());
        let open = share.as_ref().and_then(|_| File::open(path).ok());
        // The working folder may change.
        let path = std::path::absolute(path).ok().filter(|_| store.0.is_none()).unwrap_or_else(|| path.to_owned());
        Self {
            place: Place::File { store: store.clone(), path, open, fingerprint, length: bytes.len() },
            _share: share,
        }
    }

    pub fn is_on_loan(&self) -> bool {
        matches!(self.place, Place::File { .. })
    }

    /// Takes the bytes that its file has come to hold as its own.
    pub fn adopt(&mut self, bytes: &[u8]) {
        if let Place::File { fingerprint: known, length, .. } = &mut self.place {
            (*known, *length) = (fingerprint(bytes), bytes.len());
        }
    }

    /// The bytes, and whether they are those that it was made with.
    pub fn read(&mut self) -> Result<(Bytes, bool)> {
        let (store, path, open, known, length) = match &mut self.place {
            Place::Memory(bytes) => return Ok((bytes.clone(), true)),
            Place::Copy(file) => {
                let mut bytes = Vec::new();
                let read = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
                read.map_err(|cause| Error::io(&std::env::temp_dir(), "read the copy of a picture", cause))?;
                return Ok((Arc::new(bytes), true));
            }
            Place::File { store, path, open, fingerprint, length } => (store, path, open, *fingerprint, *length),
        };
        let mut bytes = Vec::new();
        if let Some(file) = open
            && file.rewind().and_then(|()| file.take(length as u64).read_to_end(&mut bytes)).is_ok()
            && fingerprint(&bytes) == known
        {
            return Ok((Arc::new(bytes), true));
        }
        let bytes = store.read_asset(path, "read the picture again")?;
        let is_same = fingerprint(&bytes) == known;
        Ok((Arc::new(bytes), is_same))
    }
}
