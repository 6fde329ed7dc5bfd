//! Counts the work of one frame or step, so that no input can hang a program or use up its memory.
//!
//! Each number in a scene has a range, but their products have none: many nodes, each with wide shadows, on a large screen.
//! So the passes count what they do, in units of about a nanosecond, and cut short whatever is left once the allowance has
//! gone. Nothing that was cut short is shown or kept. The count reads no clock, so a slow or busy machine fails no frame
//! that a fast one draws.
//!
//! Each tree has a [`Meter`] of its own, which it lends to the code that it runs, a program's widgets included. The meter also
//! keeps a bill for each node. The pass that uses up the allowance goes on, with a little for each further node, to find the
//! others that are costly.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use slotmap::KeyData;

use crate::error::{Error, ErrorKind};
use crate::unique::unique_id;

pub(crate) const ALLOWANCE: u64 = 4_000_000_000;
/// What the rest of a pass shares once that has gone.
const RESERVE: u64 = ALLOWANCE / 4;
/// What a node takes of that by being cut short, for all that it does before it asks.
const CUTTING: u64 = RESERVE / 8000;
/// An ordinary frame stays below this, and so writes no bills.
const UNBILLED: u64 = ALLOWANCE / 256;
/// What a byte costs that stays until the frame ends. The allowance then covers 500 MB.
pub(crate) const BYTE: usize = 8;

/// What counts towards the [limit of work](crate::Ui::set_work_limited). An error names the sort that took the most.
///
/// A widget with a loop whose length depends on its input [spends](Self::spend) on it, so that no scene can hang the program.
///
/// ```
/// use rimlight::Work;
///
/// let points = [3.0, 1.0, 4.0];
/// if Work::Shapes.spend(points.len(), 50) {
///     // Draw them.
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// Making nodes, and setting their keys.
    Nodes,
    /// Shaping and editing text.
    Text,
    /// Measuring and arranging nodes.
    Layout,
    /// Outlines, shadows, paths and pictures.
    Shapes,
    /// Painting over the screen.
    Pixels,
    /// Input, timers and what they set off.
    Events,
}

impl Work {
    const ALL: [Self; 6] = [Self::Nodes, Self::Text, Self::Layout, Self::Shapes, Self::Pixels, Self::Events];

    /// Counts `count` things that each take about `each` nanoseconds, and tells whether they may be done. If not, the frame
    /// or the step fails, so there is no need to finish it. Outside those, nothing is counted.
    #[inline]
    pub fn spend(self, count: impl TryInto<u64>, each: usize) -> bool {
        let units = count.try_into().unwrap_or(u64::MAX).saturating_mul(each as u64);
        with_meter(|meter| meter.spend(self, units)).unwrap_or(true)
    }

    /// Runs `work` outside any count that is open, so that nothing cuts it short. A frame or a step within it has a count of its own.
    pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
        let _outer = Allowance(LENT.take());
        work()
    }

    /// Uses up the allowance if `too_much`, and tells whether work may go on.
    #[inline]
    pub(crate) fn refuse_if(self, too_much: bool) -> bool {
        self.spend(if too_much { u64::MAX } else { 0 }, 1)
    }

    /// Says that `what`, such as "this frame", has used up the allowance on this.
    pub(crate) fn error(self, what: &str) -> Error {
        let cause = match self {
            Self::Nodes => "it makes too many nodes, or gives them too much",
            Self::Text => "it has too much text, or text in too many fonts",
            Self::Layout => "its layout is too large, or nested too intricately",
            Self::Shapes => "it has too many outlines, shadows, paths or pictures of such size",
            Self::Pixels => "it paints over the screen too many times",
            Self::Events => "its waits or its input set off too much; split it into several",
        };
        Error::new(ErrorKind::Overloaded, format!("{what} is past the limit of work: {cause}"))
    }
}

/// The count of one tree.
#[derive(Default)]
pub(crate) struct Meter {
    /// Tells one frame or step from another.
    count: Cell<u64>,
    total: Cell<u64>,
    /// Past this total, work is cut short.
    stop: Cell<u64>,
    by_sort: [Cell<u64>; Work::ALL.len()],
    /// The node that is being worked on, and the total from which it pays.
    payer: Cell<(Option<(KeyData, Pass)>, u64)>,
    bills: RefCell<HashMap<KeyData, Bill>>,
    /// Whether the running pass began within the allowance, so that what it works on is sound.
    is_sound: Cell<bool>,
}

/// What is being done for a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pass {
    Layout,
    Drawing,
}

/// What one node has taken, apart from its children.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bill {
    pub units: u64,
    /// The part of those that went on layout.
    pub for_layout: u64,
    /// Whether it was cut short, and so would have taken more.
    pub is_cut: bool,
    /// The most that it may take, if it is on trial.
    pub cap: Option<u64>,
}

thread_local! {
    /// The meter of the tree that is at work.
    static LENT: RefCell<Option<Rc<Meter>>> = const { RefCell::new(None) };
}

#[inline]
fn with_meter<T>(read: impl FnOnce(&Meter) -> T) -> Option<T> {
    LENT.try_with(|lent| lent.borrow().as_deref().map(read)).ok().flatten()
}

impl Meter {
    /// Has the work that follows counted here, or if it is not `limited`, nowhere. A count that is open already goes on.
    pub fn open(self: &Rc<Self>, limited: bool) -> Allowance {
        let is_open = with_meter(|other| std::ptr::eq(other, &**self)).unwrap_or(false);
        if !is_open {
            self.restart();
        }
        Allowance(LENT.replace((limited || is_open).then(|| self.clone())))
    }

    pub fn restart(&self) {
        self.by_sort.iter().chain([&self.total]).for_each(|count| count.set(0));
        self.count.set(unique_id());
        self.stop.set(ALLOWANCE);
        self.payer.take();
        self.bills.take();
    }

    /// Holds a node to so many units in this count.
    pub fn cap(&self, node: KeyData, units: u64) {
        self.bills.borrow_mut().entry(node).or_default().cap = Some(units);
    }

    pub fn take_bills(&self) -> HashMap<KeyData, Bill> {
        self.bills.take()
    }

    #[inline]
    fn spend(&self, sort: Work, units: u64) -> bool {
        if !self.is_spent() {
            self.total.update(|total| total.saturating_add(units));
            self.by_sort[sort as usize].update(|own| own.saturating_add(units));
        }
        !self.is_spent()
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.total.get() > self.stop.get()
    }

    /// Has `next` pay from now on, and returns who has paid until now.
    #[inline]
    fn turn_to(&self, next: Option<(KeyData, Pass)>) -> Option<(KeyData, Pass)> {
        let (last, from) = self.payer.get();
        if self.total.get() > UNBILLED || !self.bills.borrow().is_empty() {
            self.write_bill(last, from);
            self.stop.set(next.and_then(|(node, _)| self.stop_for(node)).unwrap_or(ALLOWANCE));
        }
        self.payer.set((next, self.total.get()));
        last
    }

    #[cold]
    fn write_bill(&self, payer: Option<(KeyData, Pass)>, from: u64) {
        let (units, is_cut) = (self.total.get() - from, self.is_spent());
        if is_cut && from <= self.stop.get() {
            // What was refused has not been done.
            self.total.set(self.stop.get().max(ALLOWANCE) + CUTTING);
        }
        // One that comes after the reserve has gone may be as costly as any.
        let units = units.max(u64::from(is_cut && self.is_sound.get()));
        if let Some((node, pass)) = payer.filter(|_| units > 0) {
            let mut bills = self.bills.borrow_mut();
            let bill = bills.entry(node).or_default();
            (bill.units, bill.is_cut) = (bill.units.saturating_add(units), bill.is_cut || is_cut);
            bill.for_layout = bill.for_layout.saturating_add(if pass == Pass::Layout { units } else { 0 });
        }
    }

    /// The total up to which a node may go, if that is not the allowance.
    #[cold]
    fn stop_for(&self, node: KeyData) -> Option<u64> {
        let (total, bill) = (self.total.get(), self.bills.borrow().get(&node).copied().unwrap_or_default());
        if total <= ALLOWANCE {
            return Some(ALLOWANCE.min(total + bill.cap?.saturating_sub(bill.units)));
        }
        // The share falls so steeply that a few nodes get much, and yet some is left after thousands.
        let left = (ALLOWANCE + RESERVE).checked_sub(total).filter(|_| self.is_sound.get() && !bill.is_cut)?;
        let share = (0..3).fold(left / 4, |share, _| share * left / RESERVE);
        Some(total + share.max(2000))
    }
}

/// While one lives, work is counted as [`Meter::open`] was asked. It holds the meter that was lent before.
#[must_use]
pub(crate) struct Allowance(Option<Rc<Meter>>);

impl Drop for Allowance {
    fn drop(&mut self) {
        _ = LENT.try_with(|lent| lent.replace(self.0.take()));
    }
}

/// While one lives, work is put on a node's bill.
#[must_use]
pub(crate) struct Billing(Option<(KeyData, Pass)>);

#[inline]
pub(crate) fn bill(node: KeyData, pass: Pass) -> Billing {
    Billing(with_meter(|meter| meter.turn_to(Some((node, pass)))).flatten())
}

impl Drop for Billing {
    #[inline]
    fn drop(&mut self) {
        with_meter(|meter| meter.turn_to(self.0));
    }
}

/// Tells that a pass over the nodes begins. If an earlier one was cut short, this does nothing at all.
pub(crate) fn begin_pass() {
    with_meter(|meter| meter.is_sound.set(meter.total.get() <= ALLOWANCE));
}

/// A number for the frame or the step that is being counted.
pub(crate) fn count() -> Option<u64> {
    with_meter(|meter| meter.count.get())
}

/// Whether work is being cut short.
#[inline]
pub(crate) fn is_spent() -> bool {
    with_meter(Meter::is_spent).unwrap_or(false)
}

/// The sort of work that took the most, if the allowance has gone.
pub(crate) fn spent_on() -> Option<Work> {
    let most = |meter: &Meter| Work::ALL.into_iter().max_by_key(|&sort| meter.by_sort[sort as usize].get());
    with_meter(|meter| most(meter).filter(|_| meter.is_spent() || meter.total.get() > ALLOWANCE)).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_counts_only_inside_an_allowance_and_the_largest_sort_is_blamed() {
        assert!(Work::Text.refuse_if(true));
        let meter = Rc::<Meter>::default();
        let outer = meter.open(true);
        assert!(Work::Text.spend(ALLOWANCE - 10, 1));
        drop(meter.open(true));
        assert_eq!((Work::Pixels.spend(11, 1), spent_on()), (false, Some(Work::Text)));
        drop(outer);
        assert_eq!(spent_on(), None);
    }

    #[test]
    fn one_tree_s_count_is_not_another_s() {
        let [first, second] = <[Rc<Meter>; 2]>::default();
        let _outer = first.open(true);
        Work::Text.refuse_if(true);
        for limited in [true, false] {
            let _inner = second.open(limited);
            assert_eq!([1, ALLOWANCE].map(|units| Work::Pixels.spend(units, 1)), [true, !limited]);
        }
        assert_eq!(spent_on(), Some(Work::Text));
    }

    #[test]
    fn a_pass_goes_on_to_bill_other_nodes_and_a_later_pass_does_not() {
        let (meter, nodes) = (Rc::<Meter>::default(), [1, 2, 3, 4].map(KeyData::from_ffi));
        let _allowance = meter.open(true);
        let spend = |index: usize, units: u64| {
            let _billing = bill(nodes[index], Pass::Drawing);
            Work::Shapes.spend(units, 1)
        };
        begin_pass();
        assert_eq!([spend(0, u64::MAX), spend(1, 9000), spend(2, RESERVE), spend(0, 1)], [false, true, false, false]);
        begin_pass();
        assert!(!spend(3, 1) && is_spent());
        let bills = meter.take_bills();
        assert_eq!(
            nodes.map(|node| bills.get(&node).map(|bill| bill.is_cut)),
            [Some(true), Some(false), Some(true), None]
        );
        assert_eq!(bills[&nodes[1]].units, 9000);
    }
}
