//! Sorts with one copy of the algorithm. Each other sort adds several KB to a program.

/// A stable sort by a number, as [`f64::total_cmp`] orders those. It allocates, so it is not for what runs in every frame.
pub(crate) fn sort_by_number<T>(items: &mut [T], mut number: impl FnMut(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        let bits = number(item).to_bits();
        if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_stable_and_orders_either_sign() {
        let mut items =
            [(2.5, 'a'), (0.0, 'b'), (-7.0, 'c'), (f64::INFINITY, 'd'), (2.5, 'e'), (-0.5, 'f'), (-0.0, 'g')];
        super::sort_by_number(&mut items, |item| item.0);
        assert_eq!(String::from_iter(items.map(|item| item.1)), "cfgbaed");
    }
}
