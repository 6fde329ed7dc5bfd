//! Counts the work of one frame or step, so that no input can hang a program or use up its memory.
//!
//! Each number in a scene has a range, but their products have none: many nodes, each with wide shadows, on a large screen.
//! So the passes count what they do, in units of about a nanosecond, and cut short whatever is left once the allowance has
//! gone. Nothing that was cut short is shown or kept. The count reads no clock, so a slow or busy machine fails no frame
//! that a fast one draws.

use std::cell::Cell;

use crate::error::{Error, ErrorKind};

const ALLOWANCE: u64 = 4_000_000_000;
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

struct Meter {
    counting: Cell<bool>,
    total: Cell<u64>,
    by_sort: [Cell<u64>; Work::ALL.len()],
}

thread_local! {
    static METER: Meter = const {
        Meter { counting: Cell::new(false), total: Cell::new(0), by_sort: [const { Cell::new(0) }; Work::ALL.len()] }
    };
}

impl Work {
    const ALL: [Self; 6] = [Self::Nodes, Self::Text, Self::Layout, Self::Shapes, Self::Pixels, Self::Events];

    /// Counts `count` things that each take about `each` nanoseconds, and tells whether they may be done. If not, the frame
    /// or the step fails, so there is no need to finish it. Outside those, nothing is counted.
    #[inline]
    pub fn spend(self, count: impl TryInto<u64>, each: usize) -> bool {
        let units = count.try_into().unwrap_or(u64::MAX).saturating_mul(each as u64);
        METER.with(|Meter { counting, total, by_sort }| {
            if counting.get() && total.get() <= ALLOWANCE {
                total.set(total.get().saturating_add(units));
                by_sort[self as usize].update(|own| own.saturating_add(units));
            }
            total.get() <= ALLOWANCE
        })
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

/// Whether the allowance has gone.
#[inline]
pub(crate) fn is_spent() -> bool {
    METER.with(|meter| meter.total.get() > ALLOWANCE)
}

/// The sort of work that took the most, if the allowance has gone.
pub(crate) fn spent_on() -> Option<Work> {
    let most = || METER.with(|meter| Work::ALL.into_iter().max_by_key(|&sort| meter.by_sort[sort as usize].get()));
    is_spent().then(most).flatten()
}

/// While one lives, this thread's work is counted. One that is opened inside another shares its count.
#[must_use]
pub(crate) struct Allowance {
    outermost: bool,
}

impl Allowance {
    pub fn open(limited: bool) -> Self {
        Self { outermost: limited && METER.with(|meter| !meter.counting.replace(true)) }
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        if self.outermost {
            METER.with(|meter| {
                meter.counting.set(false);
                meter.by_sort.iter().chain([&meter.total]).for_each(|count| count.set(0));
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_counts_only_inside_an_allowance_and_the_largest_sort_is_blamed() {
        assert!(Work::Text.refuse_if(true));
        let outer = Allowance::open(true);
        assert!(Work::Text.spend(ALLOWANCE - 10, 1));
        drop(Allowance::open(true));
        assert_eq!((Work::Pixels.spend(11, 1), spent_on()), (false, Some(Work::Text)));
        drop(outer);
        assert_eq!(spent_on(), None);
    }
}
