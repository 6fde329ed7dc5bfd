//! Finds the nodes that put a frame past the limit of work. A live screen leaves them out, and tries them again when they change.

use std::time::Duration;

use foldhash::HashMap;
use slotmap::{Key, KeyData};

use crate::error::{Error, Result, quote};
use crate::order::sort_by_number;
use crate::render::NodeKey;
use crate::ui::tree::Tree;
use crate::ui::tree::placed::LeftOut;
use crate::ui::{NodeId, Ui};
use crate::work::{ALLOWANCE, Bill, Work};

/// How often one frame is done again without more nodes. After that the screen stays empty until the tree changes.
const MOST_ROUNDS: u32 = 4;
/// A node that keeps changing is tried with so little that the screen hardly stalls, and ever less often.
const TRIAL_UNITS: u64 = ALLOWANCE / 32;
const TRIAL_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(8)];
/// It is tried with the whole allowance once it has not changed for this long.
const CALM: Duration = Duration::from_secs(3);
/// If it never rests, that comes after this long, and then after twice as long each time.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(in crate::ui) struct Overload {
    /// What each node took of the count that ran out, until that has been dealt with.
    bills: Option<HashMap<KeyData, Bill>>,
    /// Whether leaving nodes out has not helped with that.
    is_given_up: bool,
    absent: HashMap<NodeKey, Absence>,
    /// The latest time at which a change was noted.
    now: Duration,
    /// Whether a frame is being planned, rather than only laid out and placed.
    pub is_planning: bool,
    /// It is there while the passes are being done again, or have nodes on trial.
    frame: Option<Attempts>,
}

/// What is known of a node that is left out.
#[derive(Clone, Copy, Default)]
struct Absence {
    /// When it was left out.
    since: Duration,
    /// When it last changed, unless it has had the whole allowance since.
    changed_at: Option<Duration>,
    /// Whether it has changed since its last trial.
    is_untried: bool,
    /// The earliest times for its next trial, and for a whole one while it keeps changing.
    short_at: Duration,
    whole_at: Duration,
}

impl Absence {
    fn new(now: Duration) -> Self {
        Self { since: now, whole_at: now.saturating_add(PATIENCE), ..Self::default() }
    }

    fn next_trial(&self) -> Option<Duration> {
        let calm = self.changed_at?.saturating_add(CALM);
        Some(if self.is_untried { calm.min(self.short_at) } else { calm })
    }

    fn is_trial_short(&self, now: Duration) -> bool {
        now < self.whole_at && self.changed_at.is_some_and(|at| now < at.saturating_add(CALM))
    }

    fn after_failing(self, now: Duration) -> Self {
        let (absent, [least, most]) = (now.saturating_sub(self.since), TRIAL_INTERVALS);
        let short = Self { is_untried: false, short_at: now.saturating_add(absent.clamp(least, most)), ..self };
        let whole = Self { changed_at: None, whole_at: now.saturating_add(absent.max(PATIENCE)), ..short };
        if self.is_trial_short(now) { short } else { whole }
    }
}

#[derive(Default)]
struct Attempts {
    rounds: u32,
    /// The nodes that were left out before, and are back for this frame.
    on_trial: HashMap<NodeKey, Absence>,
    /// Those that are left out for the first time, costliest first, and what the allowance went on.
    new: Vec<NodeKey>,
    cause: Option<Work>,
}

impl Overload {
    pub(super) fn has_left_out(&self) -> bool {
        !self.absent.is_empty()
    }

    /// Whether a node lies below one that is left out whole.
    pub(super) fn is_below_left_out(&self, tree: &Tree, key: NodeKey) -> bool {
        self.has_left_out() && tree.lineage(key).any(|above| tree.slots[above].placed.left_out == Some(LeftOut::Whole))
    }

    pub(super) fn note_changes(&mut self, tree: &Tree, changed: &[NodeKey], now: Duration) {
        self.now = now;
        if self.has_left_out() {
            for &key in changed {
                self.note_change(key);
                self.note_change_below(tree, key);
            }
        }
    }

    /// Takes in that something has changed among the children of a node.
    pub(super) fn note_change_below(&mut self, tree: &Tree, key: NodeKey) {
        for above in tree.lineage(key).take(if self.has_left_out() { usize::MAX } else { 0 }) {
            if tree.slots[above].placed.left_out == Some(LeftOut::Whole) {
                self.note_change(above);
            }
        }
    }

    fn note_change(&mut self, key: NodeKey) {
        // To do a frame again changes every node.
        if let Some(absence) = self.absent.get_mut(&key).filter(|_| self.frame.is_none()) {
            (absence.changed_at, absence.is_untried) = (Some(self.now), true);
        }
    }

    pub(super) fn forget(&mut self, key: NodeKey) {
        self.absent.remove(&key);
    }

    pub(super) fn next_trial(&self) -> Option<Duration> {
        self.absent.values().filter_map(Absence::next_trial).min()
    }
}

/// The nodes to do without, costliest first, so that the others take no more than `room`. With `all_cut`, they include each that was cut
/// short, however early.
fn costliest(tree: &Tree, bills: &HashMap<KeyData, Bill>, room: u64, all_cut: bool) -> Vec<(NodeKey, Bill)> {
    let mut bills = Vec::from_iter(bills.iter().map(|(&key, &bill)| (NodeKey::from(key), bill)));
    bills.retain(|&(key, bill)| tree.contains(key) && bill.units > 0);
    // One that was cut short is taken to be as costly as any of its kind and depth.
    let likeness = |key: NodeKey| (tree.slots[key].node().kind(), tree.slots[key].depth);
    let mut most = HashMap::<_, u64>::default();
    for &(key, bill) in &bills {
        most.entry(likeness(key)).and_modify(|most| *most = bill.units.max(*most)).or_insert(bill.units);
    }
    let cost =
        |&(key, bill): &(NodeKey, Bill)| if bill.is_cut { most[&likeness(key)] } else { bill.units }.min(ALLOWANCE);
    // A parent pays a little for each child, for which it is not to blame.
    let blame = |own @ &(key, bill): &(NodeKey, Bill)| match bill.is_cut && (all_cut || bill.cap.is_some()) {
        true => u64::MAX,
        false if is_for_layout(bill) => cost(own) / (1 + tree.slots[key].children.len() as u64),
        false => cost(own),
    };
    sort_by_number(&mut bills, |&(key, _)| -(tree.slots[key].sequence as f64));
    sort_by_number(&mut bills, |own| -(blame(own) as f64));
    let mut total: u64 = bills.iter().map(cost).sum();
    let is_too_much = |own: &(NodeKey, Bill)| {
        total -= cost(own);
        total + cost(own) > room || blame(own) == u64::MAX
    };
    bills.into_iter().take_while(is_too_much).collect()
}

fn is_for_layout(bill: Bill) -> bool {
    bill.for_layout > bill.units / 2
}

/// A node as a message names it: by its id, or by its place below a node that has one.
fn name(tree: &Tree, key: NodeKey) -> String {
    let (mut places, mut above) = (Vec::new(), key);
    while let (None, Some(parent)) = (tree.slots[above].node().id(), tree.slots[above].parent) {
        let place = tree.slots[parent].children.iter().position(|&child| child == above);
        places.insert(0, (place.unwrap_or(0) + 1).to_string());
        above = parent;
    }
    let (kind, id) = (tree.slots[key].node().kind(), quote(tree.slots[above].node().id().unwrap_or("root")));
    if places.is_empty() {
        format!("the {kind} {id}")
    } else {
        format!("the {kind} that is child {} of {id}", places.join("."))
    }
}

fn names(tree: &Tree, keys: &[NodeKey]) -> String {
    const MOST: usize = 5;
    let mut names = Vec::from_iter(keys.iter().take(MOST).map(|&key| name(tree, key)));
    names.extend((keys.len() > MOST).then(|| format!("{} more", keys.len() - MOST)));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

impl Ui {
    /// The nodes that a [live](crate::Target::with_live) screen is doing without, since they are past the
    /// [limit of work](Self::set_work_limited). They are not drawn and take no pointer, and are tried again when they change.
    pub fn left_out(&self) -> Vec<NodeId> {
        let mut keys = Vec::from_iter(self.passes.overload.absent.keys().copied());
        sort_by_number(&mut keys, |&key| self.tree.slots[key].sequence as f64);
        keys.into_iter().map(NodeId).collect()
    }

    /// Keeps the bills, if the allowance has just gone.
    pub(super) fn note_overload(&mut self) {
        if self.renderer.overload().is_some() {
            self.passes.overload.bills.get_or_insert_with(|| self.meter.take_bills());
        }
    }

    /// Has text and layout, which may have been cut short, all done again.
    pub(super) fn start_over(&mut self) {
        self.renderer.set_overload(None);
        self.fonts.start_over();
        (self.passes.overload.bills, self.passes.overload.is_given_up) = (None, false);
    }

    fn bring_back(&mut self, key: NodeKey) -> Option<Absence> {
        let is_whole = self.tree.slots[key].placed.left_out.take() == Some(LeftOut::Whole);
        for below in Vec::from_iter(self.tree.walk(key, |_, _| is_whole)).into_iter().chain([key]) {
            self.tree.slots[below].layout.needs_arranging = is_whole;
            self.tree.forget(below);
        }
        self.passes.overload.absent.remove(&key)
    }

    pub(super) fn forgive_all(&mut self) {
        self.left_out().into_iter().for_each(|node| _ = self.bring_back(node.0));
    }

    /// Brings back the nodes whose time has come, for the frame that is about to be planned.
    pub(super) fn begin_trials(&mut self) {
        if self.passes.overload.has_left_out() {
            self.settle();
        }
        self.passes.overload.is_planning = true;
        let (now, absent) = (self.clock.now(), &self.passes.overload.absent);
        let is_due = |key: &NodeKey| absent[key].next_trial().is_some_and(|at| at <= now);
        for key in Vec::from_iter(absent.keys().copied().filter(is_due)) {
            let absence = self.bring_back(key).unwrap_or_default();
            self.passes.overload.frame.get_or_insert_default().on_trial.insert(key, absence);
        }
        self.cap_trials();
    }

    pub(super) fn count_again(&self) {
        self.meter.restart();
        self.cap_trials();
    }

    /// Holds the nodes that keep changing to a short trial.
    fn cap_trials(&self) {
        let on_trial = self.passes.overload.frame.iter().flat_map(|frame| &frame.on_trial);
        on_trial
            .filter(|(_, own)| own.is_trial_short(self.clock.now()))
            .for_each(|(key, _)| self.meter.cap(key.data(), TRIAL_UNITS));
    }

    /// Tells whether the frame is to be done again, having left out whatever is to blame for its overload.
    pub(super) fn leave_out_the_costliest(&mut self) -> bool {
        let (overload, now) = (&mut self.passes.overload, self.clock.now());
        let Some(cause) = self.renderer.overload().filter(|_| self.passes.is_live) else { return false };
        let Some(bills) = overload.bills.as_ref().filter(|_| !overload.is_given_up) else { return false };
        let frame = overload.frame.get_or_insert_default();
        if frame.rounds == MOST_ROUNDS {
            return false;
        }
        // Each further round is harsher, so that one of them is the last.
        let costliest = costliest(&self.tree, bills, ALLOWANCE >> (1 + 2 * frame.rounds), frame.rounds >= 2);
        // It is the step that asks too much. The next frame has a count of its own.
        if costliest.is_empty() && !overload.is_planning {
            return false;
        }
        for (key, bill) in costliest {
            let left_out = &mut self.tree.slots[key].placed.left_out;
            *left_out = Some(if left_out.is_some() || is_for_layout(bill) { LeftOut::Whole } else { LeftOut::Drawing });
            let absence = match frame.on_trial.remove(&key) {
                Some(own) => own.after_failing(now),
                None if overload.absent.contains_key(&key) => continue,
                None => {
                    frame.new.push(key);
                    frame.cause.get_or_insert(cause);
                    Absence::new(now)
                }
            };
            overload.absent.insert(key, absence);
        }
        frame.rounds += 1;
        self.start_over();
        true
    }

    /// Tells of the nodes that have just been left out.
    pub(super) fn report_left_out(&mut self) {
        let Some(Attempts { mut new, cause: Some(cause), .. }) = self.passes.overload.frame.take() else { return };
        new.retain(|&key| self.tree.contains(key));
        let error = explain(cause, &format!("; the screen goes on without {}", names(&self.tree, &new)));
        self.report_later(error, new.into_iter().map(NodeId).collect());
    }

    /// Ends the planning of a frame, and gives its error if it is past the limit. A live screen reports that instead.
    pub(super) fn end_trials(&mut self) -> Result<()> {
        self.report_left_out();
        let overload = &mut self.passes.overload;
        overload.is_planning = false;
        let (Some(cause), Some(bills)) = (self.renderer.overload(), &overload.bills) else { return Ok(()) };
        if !self.passes.is_live {
            let keys = Vec::from_iter(costliest(&self.tree, bills, ALLOWANCE / 2, false).iter().map(|&(key, _)| key));
            let more = (!keys.is_empty()).then(|| format!("; the most goes on {}", names(&self.tree, &keys)));
            return Err(explain(cause, &more.unwrap_or_default()));
        }
        if !std::mem::replace(&mut overload.is_given_up, true) {
            self.report_later(explain(cause, "; the screen is left empty until it changes"), vec![self.root()]);
        }
        Ok(())
    }
}

fn explain(cause: Work, more: &str) -> Error {
    let error = cause.error("this frame");
    Error::new(error.kind(), format!("{error}{more}"))
}
