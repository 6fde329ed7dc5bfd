//! A queue of numbers that tells the least and the greatest of any stretch without reading it all.

use std::ops::Range;

/// How many entries of one level make an entry of the next.
const FAN: usize = 8;

/// The least and the greatest of some numbers, with NaN left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: f64,
    pub max: f64,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY };

    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(Self::EMPTY, Self::with)
    }

    pub fn with(self, number: f64) -> Self {
        self.union(Self { min: number, max: number })
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: if other.min < self.min { other.min } else { self.min },
            max: if other.max > self.max { other.max } else { self.max },
        }
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn contains(self, number: f64) -> bool {
        (self.min..=self.max).contains(&number)
    }

    pub fn length(self) -> f64 {
        self.max - self.min
    }
}

/// A list that loses its oldest items. They stay in memory until they outnumber the rest, so each is moved once on average.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    numbers: Vec<f64>,
    dropped: usize,
}

impl Queue {
    pub fn as_slice(&self) -> &[f64] {
        &self.numbers[self.dropped..]
    }

    pub fn push(&mut self, number: f64) {
        self.numbers.push(number);
    }

    /// Tells whether the rest have moved in memory.
    pub fn drop_oldest(&mut self, count: usize) -> bool {
        self.dropped += count;
        let is_mostly_gone = self.dropped > self.numbers.len() / 2;
        if is_mostly_gone {
            self.numbers = self.numbers.split_off(std::mem::take(&mut self.dropped));
        }
        is_mostly_gone
    }
}

/// Every answer is exact, so none depends on how the numbers came.
#[derive(Clone, Debug, Default)]
pub(super) struct Summary {
    queue: Queue,
    /// The bounds of each whole group of numbers, those of each whole group of such groups, and so on.
    levels: Vec<Vec<Bounds>>,
}

impl Summary {
    pub fn as_slice(&self) -> &[f64] {
        self.queue.as_slice()
    }

    pub fn extend(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.queue.numbers.extend(numbers);
        self.summarize();
    }

    pub fn drop_oldest(&mut self, count: usize) {
        if self.queue.drop_oldest(count) {
            self.levels.clear();
            self.summarize();
        }
    }

    /// Adds the groups that have become whole.
    fn summarize(&mut self) {
        let (mut level, mut groups) = (0, self.queue.numbers.len() / FAN);
        while groups > 0 {
            self.levels.resize_with(self.levels.len().max(level + 1), Vec::new);
            for group in self.levels[level].len()..groups {
                let bounds = self.read(level, group * FAN..(group + 1) * FAN);
                self.levels[level].push(bounds);
            }
            (level, groups) = (level + 1, groups / FAN);
        }
    }

    /// The bounds of some entries at a height, where the numbers themselves are at 0.
    fn read(&self, height: usize, entries: Range<usize>) -> Bounds {
        match height.checked_sub(1) {
            None => Bounds::of(self.queue.numbers[entries].iter().copied()),
            Some(level) => self.levels[level][entries].iter().copied().fold(Bounds::EMPTY, Bounds::union),
        }
    }

    pub fn bounds(&self, stretch: Range<usize>) -> Bounds {
        let (mut start, mut end) = (self.queue.dropped + stretch.start, self.queue.dropped + stretch.end);
        let (mut height, mut ends) = (0, Bounds::EMPTY);
        loop {
            let (first, last) = (start.div_ceil(FAN), end / FAN);
            if first >= last {
                return ends.union(self.read(height, start..end));
            }
            ends = ends.union(self.read(height, start..first * FAN)).union(self.read(height, last * FAN..end));
            (start, end, height) = (first, last, height + 1);
        }
    }

    /// Where the least and the greatest of a stretch first come. With no number in it, that is its end.
    pub fn extremes(&self, stretch: Range<usize>) -> [usize; 2] {
        let Bounds { min, max } = self.bounds(stretch.clone());
        [min, max].map(|it| partition(stretch.clone(), |last| !self.bounds(stretch.start..last + 1).contains(it)))
    }
}

/// The first index that fails `is_before`, which all later ones must fail too.
pub(super) fn partition(Range { mut start, mut end }: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while start < end {
        let middle = start.midpoint(end);
        if is_before(middle) { start = middle + 1 } else { end = middle }
    }
    start
}
