//! Chooses the instruction set for the kernels.

use fearless_simd::Level;

/// The best that the processor has. With the `testing` feature, `RIMLIGHT_SIMD=off` turns it off, to show that no pixel
/// depends on it.
pub(super) fn level() -> Level {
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
