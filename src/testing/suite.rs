//! Runs a folder of scenes against their goldens.

use std::collections::HashSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::cases::{Case, Cases};
use super::golden::{Judge, Verdict};
use super::{Tolerance, check_repaint};
use crate::error::{Error, ErrorKind, Result, quote};
use crate::warning::capture::Capture;
use crate::{Loader, Offscreen, PixelFormat, PixelSize, Step, Ui};

type Setup = Box<dyn Fn(&mut Ui) -> Result<(), Box<dyn std::error::Error>> + Sync>;

/// What `rimlight test` runs: each `NAME.scene.toml` or `NAME.scene.json` under a folder against `NAME.golden.png`,
/// and each `NAME.CASE.steps.jsonl`, played on it, against `NAME.CASE.golden.png`.
///
/// ```no_run
/// rimlight::testing::Suite::new("golden").with_sizes([[800, 480], [480, 800]]).assert();
/// ```
#[must_use]
pub struct Suite {
    folder: PathBuf,
    sizes: Vec<PixelSize>,
    filters: Vec<String>,
    /// Its number, from 1, and how many there are.
    shard: (usize, usize),
    is_strict: bool,
    format: Option<PixelFormat>,
    jobs: Option<NonZeroUsize>,
    judge: Judge,
    setup: Setup,
    loader: Loader,
}

/// One golden's part in a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Its path from the folder, with `/` between the parts and without `.golden.png`.
    pub name: String,
    /// What came of it.
    pub verdict: Verdict,
    /// How long it took.
    pub time: Duration,
}

/// What came of a [`Suite`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// One for each golden, in the order of their names.
    pub outcomes: Vec<Outcome>,
    /// The goldens that no scene uses, whatever the filter, the sizes and the format.
    pub unused: Vec<PathBuf>,
}

impl Suite {
    /// The scenes under `folder`, at their own sizes, with no tolerance. `RIMLIGHT_UPDATE=1` has it update.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let (folder, judge) = (folder.into(), Judge::from_environment());
        Self {
            folder,
            sizes: Vec::new(),
            filters: Vec::new(),
            shard: (1, 1),
            is_strict: false,
            format: None,
            jobs: None,
            judge,
            setup: Box::new(|_| Ok(())),
            loader: Loader::new(),
        }
    }

    /// Sets the screen sizes, each `[width, height]`, in place of each scene's own. Their goldens end in
    /// `.WxH.golden.png`.
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut seen = HashSet::new();
        let sizes = sizes.into_iter().filter(|&size| seen.insert(size));
        Self { sizes: sizes.map(|[width, height]| PixelSize::new(width, height)).collect(), ..self }
    }

    /// Has each scene drawn as a panel of this format would show it. Its goldens end in the format's name, as `.mono1.golden.png`,
    /// after any size.
    pub fn with_format(self, format: PixelFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets the filters. With any, only the goldens whose name holds one of them are run.
    pub fn with_filters(self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { filters: texts.into_iter().map(Into::into).collect(), ..self }
    }

    /// Has it run only one of `count` even shares of the goldens, by its `number` from 1. A share may be empty.
    pub fn with_shard(self, number: usize, count: usize) -> Self {
        Self { shard: (number, count), ..self }
    }

    /// Sets whether any warning of rimlight's, such as that of a click that misses, fails its case.
    pub fn with_strict(self, strict: bool) -> Self {
        Self { is_strict: strict, ..self }
    }

    /// Sets how many scenes run at once. By default there is one for each processor.
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Sets how much a picture may differ from its golden.
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { judge: Judge { tolerance, ..self.judge }, ..self }
    }

    /// Sets whether the goldens that are missing or differ are written.
    pub fn with_update(self, update: bool) -> Self {
        Self { judge: Judge { update, ..self.judge }, ..self }
    }

    /// Sets where the pictures of failures go, which is `target/golden-failures` by default.
    pub fn with_output(self, folder: impl Into<PathBuf>) -> Self {
        Self { judge: Judge { failures: folder.into(), ..self.judge }, ..self }
    }

    /// Sets what loads each scene, so that they can use kinds of your own.
    pub fn with_loader(self, loader: Loader) -> Self {
        Self { loader, ..self }
    }

    /// Has `setup` called on each scene before its first frame, as to load fonts. An error fails that scene.
    pub fn with_setup(
        self,
        setup: impl Fn(&mut Ui) -> Result<(), Box<dyn std::error::Error>> + Sync + 'static,
    ) -> Self {
        Self { setup: Box::new(setup), ..self }
    }

    /// Runs it as part of a test.
    ///
    /// # Panics
    /// If it cannot run, or any scene fails.
    #[track_caller]
    pub fn assert(self) {
        let failures = match self.run(|_, _| {}) {
            Ok(results) => Vec::from_iter(results.failures().map(|(_, failure)| failure.to_string())),
            Err(error) => panic!("{error}"),
        };
        assert!(failures.is_empty(), "{}\n{}", failures.join("\n"), super::ADVICE);
    }

    /// Runs it, and tells `progress` of each outcome as it comes, with how many there will be.
    ///
    /// # Errors
    /// If the folder cannot be read or has no scene, the filters leave none, a size is empty or too large, or there is no such shard.
    pub fn run(mut self, mut progress: impl FnMut(&Outcome, usize)) -> Result<Results> {
        let invalid = |message| Err(Error::new(ErrorKind::Invalid, message));
        if self.sizes.iter().any(|size| size.is_empty() || !size.fits_a_screen()) {
            return invalid(format!("{}, and needs at least one", PixelSize::screen_limits()));
        }
        let (shard, shards) = self.shard;
        if !(1..=shards).contains(&shard) {
            return invalid(format!("there is no shard {shard} of {shards}; they count from 1"));
        }
        let Cases { by_name, unused } = Cases::under(&self.folder)?;
        let sizes = if self.sizes.is_empty() { vec![None] } else { self.sizes.iter().copied().map(Some).collect() };
        let named = |name: &str, size: Option<PixelSize>| {
            let size = size.map(|size| format!(".{}x{}", size.width, size.height)).unwrap_or_default();
            format!("{name}{size}{}", self.format.map(|format| format!(".{format}")).unwrap_or_default())
        };
        let jobs =
            by_name.iter().flat_map(|(name, cases)| sizes.iter().map(move |&size| (named(name, size), cases, size)));
        let jobs = Vec::from_iter(
            jobs.filter(|(name, ..)| self.filters.is_empty() || self.filters.iter().any(|text| name.contains(text))),
        );
        if jobs.is_empty() {
            let filters = Vec::from_iter(self.filters.iter().map(|text| quote(text))).join(" or ");
            return invalid(format!("{}: no scene's name holds {filters}", self.folder.display()));
        }
        // Neighbours by name are alike in cost, so they are dealt out in turn.
        let jobs = Vec::from_iter(jobs.into_iter().skip(shard - 1).step_by(shards));
        self.keep_failures_outside();

        let (next, (sender, finished)) = (AtomicUsize::new(0), std::sync::mpsc::channel());
        let work = |sender: std::sync::mpsc::Sender<Outcome>| {
            let mut screen = self.new_screen();
            while let Some((name, cases, size)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                let (started, golden) = (Instant::now(), self.folder.join(format!("{name}.golden.png")));
                let verdict = catch_unwind(AssertUnwindSafe(|| self.judge_all(&mut screen, cases, *size, &golden)));
                let verdict = verdict.unwrap_or_else(|_| {
                    screen = self.new_screen();
                    Verdict::failure(format!("{}: drawing it panicked", golden.display()))
                });
                _ = sender.send(Outcome { name: name.clone(), verdict, time: started.elapsed() });
            }
        };
        let threads = self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let mut outcomes: Vec<_> = std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads.min(jobs.len())) {
                let spawned = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, || work(sender));
                spawned.map_err(|cause| Error::io(&self.folder, "start a thread", cause))?;
            }
            Ok(finished.iter().inspect(|outcome| progress(outcome, jobs.len())).collect())
        })?;
        outcomes.sort_by(|a: &Outcome, b| a.name.cmp(&b.name));
        Ok(Results { outcomes, unused })
    }

    fn new_screen(&self) -> Offscreen {
        self.format.into_iter().fold(Offscreen::new(Ui::new()), Offscreen::with_format)
    }

    /// When the folder is the current one, say, the pictures of failures go to the temporary folder.
    fn keep_failures_outside(&mut self) {
        let real = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            path.ancestors().find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)))
        };
        if real(&self.judge.failures).zip(real(&self.folder)).is_some_and(|(output, folder)| output.starts_with(folder))
        {
            self.judge.failures = std::env::temp_dir().join(format!("rimlight-failures-{}", std::process::id()));
        }
    }

    /// Where several scenes share a golden, as a TOML and a JSON one of the same name do, only the first may write it.
    fn judge_all(&self, screen: &mut Offscreen, cases: &[Case], size: Option<PixelSize>, golden: &Path) -> Verdict {
        let (mut judge, mut verdict) = (self.judge.clone(), Verdict::Passed);
        for Case { scenes, steps } in cases {
            if let (Some(steps), []) = (steps, &scenes[..]) {
                let advice = "steps are named NAME.CASE.steps.jsonl, beside NAME.scene.toml";
                return Verdict::failure(format!("{}: these belong to no scene; {advice}", steps.display()));
            }
            for scene in scenes {
                let played = self.play(screen, scene, steps.as_deref(), size);
                match played.map_or_else(Verdict::of_error, |()| judge.judge(screen, golden)) {
                    Verdict::Failed(mut failure) => {
                        if cases.len() > 1 || scenes.len() > 1 {
                            let source = steps.as_ref().unwrap_or(scene).display();
                            failure.message += &format!("; drawn from {source}, which shares its golden with another");
                        }
                        return Verdict::Failed(failure);
                    }
                    Verdict::Updated => verdict = Verdict::Updated,
                    Verdict::Passed => {}
                }
                judge.update = false;
            }
        }
        verdict
    }

    fn play(&self, screen: &mut Offscreen, scene: &Path, steps: Option<&Path>, size: Option<PixelSize>) -> Result<()> {
        let warnings = self.is_strict.then(Capture::new);
        let heed = || match warnings.as_ref().and_then(Capture::take) {
            Some(warning) => Err(Error::new(ErrorKind::Invalid, format!("warning: {warning}"))),
            None => Ok(()),
        };
        let mut ui = self.loader.load(scene)?;
        ui.set_system_fonts(false);
        size.inspect(|size| ui.set_screen_size(size.width, size.height));
        (self.setup)(&mut ui).map_err(|cause| {
            Error::new(ErrorKind::Invalid, format!("{}: its setup failed: {cause}", scene.display()))
        })?;
        if self.is_strict {
            // A font warns of each thing once, so one that an earlier case has used would keep quiet.
            *screen = self.new_screen();
        }
        screen.replace_ui(ui);
        let drawn = screen.draw().and_then(|_| heed());
        drawn.map_err(|error| Error::new(error.kind(), format!("{}: {error}", scene.display())))?;
        let Some(steps) = steps else { return Ok(()) };
        for step in Step::load(steps)? {
            if screen.ui().has_quit() {
                step.skip()?;
            } else {
                screen.ui_mut().apply(&step)?;
                screen.draw().and_then(|_| heed()).map_err(|error| error.at(step.location()))?;
                check_repaint(screen)
                    .map_err(|fault| Error::new(ErrorKind::Invalid, format!("{}: {fault}", steps.display())))?;
            }
        }
        Ok(())
    }
}

impl Results {
    /// Each failure, with the name of its golden.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &super::Failure)> {
        self.outcomes.iter().filter_map(|outcome| match &outcome.verdict {
            Verdict::Failed(failure) => Some((outcome.name.as_str(), failure)),
            _ => None,
        })
    }
}

/// One line of counts.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |verdict| self.outcomes.iter().filter(|outcome| outcome.verdict == verdict).count();
        write!(
            f,
            "{} passed, {} failed, {} updated",
            count(Verdict::Passed),
            self.failures().count(),
            count(Verdict::Updated)
        )
    }
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Suite").field("folder", &self.folder).field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
