//! A cache that keeps its most recently used entries within a budget of bytes, and one that keeps just two.

use std::hash::Hash;

use lru::LruCache;

/// The bytes that all the caches of a `Ui` may hold, unless it is told otherwise.
pub(crate) const BUDGET: usize = 48 << 20;

/// Values are shared handles, so one that is evicted lives on for as long as it is in use.
pub(crate) struct Cache<K, V> {
    entries: LruCache<K, (V, usize), foldhash::fast::RandomState>,
    bytes: usize,
    budget: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { entries: LruCache::unbounded_with_hasher(Default::default()), bytes: 0, budget }
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        self.entries.get(key).map(|(value, _)| value.clone())
    }

    /// Keeps a value that, with its key, holds `heap_bytes` on the heap, and hands it back.
    pub fn insert(&mut self, key: K, value: V, heap_bytes: usize) -> V {
        const BOOKKEEPING: usize = 64;
        self.put(key, value.clone(), heap_bytes + size_of::<(K, V)>() + BOOKKEEPING);
        value
    }

    /// The value for a key, which `make` gives with its bytes on the heap if there is none.
    pub fn get_or_insert(&mut self, key: K, make: impl FnOnce() -> (usize, V)) -> V {
        self.get(&key).unwrap_or_else(|| {
            let (heap_bytes, value) = make();
            self.insert(key, value, heap_bytes)
        })
    }

    fn put(&mut self, key: K, value: V, bytes: usize) {
        if bytes <= self.budget {
            self.bytes += bytes;
            self.bytes -= self.entries.put(key, (value, bytes)).map_or(0, |(_, replaced)| replaced);
            self.evict();
        }
    }

    /// Hands an entry, if it has one for the key, over to `other`, or else drops it.
    pub fn move_to(&mut self, key: &K, other: Option<&mut Self>) {
        if let Some((key, (value, bytes))) = self.entries.pop_entry(key) {
            self.bytes -= bytes;
            if let Some(other) = other {
                other.put(key, value, bytes);
            }
        }
    }

    /// Drops the entries whose keys fail `test`.
    pub fn retain(&mut self, test: impl Fn(&K) -> bool)
    where
        K: Clone,
    {
        for key in Vec::from_iter(self.entries.iter().map(|(key, _)| key).filter(|key| !test(key)).cloned()) {
            self.move_to(&key, None);
        }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.bytes = 0;
    }

    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.evict();
    }

    fn evict(&mut self) {
        while self.bytes > self.budget
            && let Some((_, (_, bytes))) = self.entries.pop_lru()
        {
            self.bytes -= bytes;
        }
    }
}

/// The values for the last two keys, the latest first.
#[derive(Clone)]
pub(crate) struct LastTwo<K, V>([Option<(K, V)>; 2]);

impl<K, V> Default for LastTwo<K, V> {
    fn default() -> Self {
        Self([None, None])
    }
}

impl<K: PartialEq, V: Clone> LastTwo<K, V> {
    pub fn get_or_insert(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        if self.0[0].as_ref().is_none_or(|(known, _)| *known != key) {
            self.0.swap(0, 1);
        }
        self.0[0].take_if(|(known, _)| *known != key);
        self.0[0].get_or_insert_with(|| (key, make())).1.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_entry_goes_first() {
        let mut cache = Cache::new(2500);
        cache.insert('a', 1, 1000);
        cache.insert('b', 2, 1000);
        cache.get(&'a');
        cache.insert('c', 3, 1000);
        assert_eq!(['a', 'b', 'c'].map(|key| cache.get(&key)), [Some(1), None, Some(3)]);
    }

    #[test]
    fn an_entry_larger_than_the_budget_evicts_nothing() {
        let mut cache = Cache::new(2500);
        cache.insert('a', 1, 1000);
        assert_eq!(cache.insert('b', 2, 9000), 2);
        assert_eq!(['a', 'b'].map(|key| cache.get(&key)), [Some(1), None]);
    }
}
