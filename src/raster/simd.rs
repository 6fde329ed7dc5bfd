//! Chooses the instruction set for the kernels, and has what several of them use.

use fearless_simd::{Level, SimdIntWiden, prelude::*, u8x32};

/// The best that the processor has. With the `testing` feature, `RIMLIGHT_SIMD` may name a lesser one, to time that or to
/// show that no pixel depends on it.
pub(super) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    #[cfg(feature = "testing")]
    {
        static ASKED: std::sync::LazyLock<Option<Level>> =
            std::sync::LazyLock::new(|| named(&std::env::var("RIMLIGHT_SIMD").ok()?));
        if let Some(level) = *ASKED {
            return level;
        }
    }
    Level::new()
}

/// The instruction set of this name, if the processor has it.
#[cfg(any(test, feature = "testing"))]
fn named(name: &str) -> Option<Level> {
    match name {
        "off" => Some(Level::fallback()),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse2" => Level::new().as_sse2().map(Level::Sse2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse4.2" => Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "avx2" => Level::new().as_avx2().map(Level::Avx2),
        _ => None,
    }
}

/// The high half of each product. The compiler makes one instruction of this.
#[inline(always)]
pub(super) fn high_product<S: Simd, V: SimdIntWiden<S, Element = u16>>(values: V, factor: u16) -> V {
    let (low, high) = values.widening_mul(V::splat(values.token(), factor));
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
pub(crate) fn at_each_level(mut test: impl FnMut(Level)) {
    for level in ["off", "sse2", "sse4.2", "avx2"].into_iter().filter_map(named).chain([Level::new()]) {
        FORCED.set(Some(level));
        test(level);
    }
    FORCED.set(None);
}
