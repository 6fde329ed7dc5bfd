//! Chooses the instruction set for the kernels, and has what several of them use.

use fearless_simd::{Level, prelude::*, u8x32, u16x16};

/// The best that the processor has. With the `testing` feature, `RIMLIGHT_SIMD=off` turns it off, to show that no pixel
/// depends on it.
pub(super) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    #[cfg(feature = "testing")]
    {
        static OFF: std::sync::LazyLock<bool> =
            std::sync::LazyLock::new(|| std::env::var_os("RIMLIGHT_SIMD").is_some_and(|value| value == "off"));
        if *OFF {
            return Level::fallback();
        }
    }
    Level::new()
}

/// The high half of each product. The compiler makes one instruction of this.
#[inline(always)]
pub(super) fn high_product<S: Simd>(values: u16x16<S>, factor: u16) -> u16x16<S> {
    let (low, high) = values.widening_mul(u16x16::splat(values.simd, factor));
    (low >> 16).narrow(high >> 16)
}

/// Writes eight pixels, or as many as there is room for.
#[inline(always)]
pub(super) fn store<S: Simd>(pixels: u8x32<S>, out: &mut [[u8; 4]]) {
    let out = out.as_flattened_mut();
    match out.first_chunk_mut::<32>() {
        Some(block) => pixels.store_slice(block),
        None => out.copy_from_slice(&pixels.to_array()[..out.len()]),
    }
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` with each instruction set that this processor has as this thread's [`level`].
#[cfg(test)]
pub(super) fn at_each_level(mut test: impl FnMut(Level)) {
    let best = Level::new();
    let levels = [Level::fallback(), Level::baseline(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = levels.chain(best.as_sse4_2().map(Level::Sse4_2)).chain(best.as_avx2().map(Level::Avx2));
    for level in levels {
        FORCED.set(Some(level));
        test(level);
    }
    FORCED.set(None);
}
