//! Tells when any of some files has been saved.
//!
//! An editor that renames leaves a watch on the file behind, so the watches are on folders. An event there is only a
//! reason to look: what counts is whether a path now leads to something else, however that came about.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rimlight::Feed;

/// A save is taken to be over when the files have stayed as they are for this long.
const QUIET: Duration = Duration::from_millis(60);
/// How many such times a file that never rests can put a reload off.
const MOST_DELAYS: usize = 30;
/// As many as Linux follows in one path.
const MOST_LINKS: usize = 40;

/// What tells one version of a file from another.
#[derive(Clone, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A copy can be given the length and the time of another, but not these.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

fn stamp(path: &Path) -> Option<Stamp> {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    // A folder's changes as a file in it comes or goes, as one of translations may.
    fs::metadata(path).ok().filter(|own| own.is_file() || own.is_dir()).map(|file| Stamp {
        length: file.len(),
        modified: file.modified().ok(),
        #[cfg(unix)]
        inode: (file.ino(), file.ctime(), file.ctime_nsec()),
    })
}

type Stamps = BTreeMap<PathBuf, Option<Stamp>>;

fn lock(stamps: &Mutex<Stamps>) -> MutexGuard<'_, Stamps> {
    stamps.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Watcher {
    /// Each file as it was when it was last read.
    known: Arc<Mutex<Stamps>>,
    /// It holds one ring at most, which stands for any number.
    bell: SyncSender<()>,
    rings: Receiver<()>,
    notifier: RecommendedWatcher,
    /// Each with whether it could be watched.
    folders: BTreeMap<PathBuf, bool>,
}

impl Watcher {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let (bell, rings) = sync_channel(1);
        let own = bell.clone();
        let notifier = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = own.try_send(());
            }
        });
        let notifier = notifier.map_err(|cause| format!("cannot watch files: {cause}"))?;
        Ok(Self { known: Arc::default(), bell, rings, notifier, folders: BTreeMap::new() })
    }

    /// A function that sets which files are watched. It stamps new ones at once, so no save can slip in before the watch.
    pub fn follower(&self) -> impl FnMut(&[PathBuf]) + use<> {
        let (known, bell) = (self.known.clone(), self.bell.clone());
        move |files| {
            let mut known = lock(&known);
            *known =
                files.iter().map(|file| (file.clone(), known.remove(file).unwrap_or_else(|| stamp(file)))).collect();
            let _ = bell.try_send(());
        }
    }

    pub fn start(mut self, saved: Feed<()>) -> io::Result<()> {
        let run = move || while self.rings.recv().is_ok() && (!self.look() || saved.send(()).is_ok()) {};
        thread::Builder::new().spawn(run).map(drop)
    }

    /// Waits for the files to rest, and tells whether any has changed.
    fn look(&mut self) -> bool {
        let files = Vec::from_iter(lock(&self.known).keys().cloned());
        self.watch_folders(&files);
        let survey = || Stamps::from_iter(files.iter().map(|file| (file.clone(), stamp(file))));
        let mut latest = survey();
        for _ in 0..MOST_DELAYS {
            thread::sleep(QUIET);
            if std::mem::replace(&mut latest, survey()) == latest {
                break;
            }
        }
        let (mut known, mut changed) = (lock(&self.known), false);
        for (file, stamp) in latest {
            changed |= known.get_mut(&file).is_some_and(|old| std::mem::replace(old, stamp) != *old);
        }
        changed
    }

    /// Every watch is made anew, since a folder may have been replaced by another of the same name.
    fn watch_folders(&mut self, files: &[PathBuf]) {
        let old = std::mem::take(&mut self.folders);
        old.keys().for_each(|folder| _ = self.notifier.unwatch(folder));
        let wanted = || BTreeSet::from_iter(files.iter().flat_map(|file| folders_of(file)));
        for folder in wanted() {
            let outcome = self.notifier.watch(&folder, RecursiveMode::NonRecursive);
            if let Err(cause) = &outcome
                && old.get(&folder) != Some(&false)
                && folder.is_dir()
            {
                log::warn!("{}: cannot watch the folder: {cause}", folder.display());
            }
            self.folders.insert(folder, outcome.is_ok());
        }
        // A folder that came or went just then gave no event.
        if !wanted().iter().eq(self.folders.keys()) {
            let _ = self.bell.try_send(());
        }
    }
}

/// The folders in which a change can alter where `file` leads: that of each link on the way, and the last that exists.
fn folders_of(file: &Path) -> Vec<PathBuf> {
    let (mut folders, mut path) = (Vec::new(), std::path::absolute(file).unwrap_or_default());
    for _ in 0..MOST_LINKS {
        let link = path.ancestors().filter_map(|part| Some((part, part.parent()?, fs::read_link(part).ok()?))).last();
        let Some((link, folder, target)) = link else { break };
        folders.push(folder.to_owned());
        let rest = path.strip_prefix(link).unwrap_or(Path::new(""));
        path = folder.join(target).components().chain(rest.components()).collect();
    }
    folders.extend(path.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned));
    // One folder under two names would have one watch, which either name could end.
    folders.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect()
}
