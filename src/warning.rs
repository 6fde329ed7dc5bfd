//! Warnings, which go to `log`, and which a strict test also hears.

/// Logs a warning, as `log::warn!` does.
macro_rules! warn {
    ($($argument:tt)+) => {
        $crate::warning::give(module_path!(), format_args!($($argument)+))
    };
}

pub(crate) fn give(module: &str, message: std::fmt::Arguments<'_>) {
    #[cfg(all(feature = "scene", feature = "testing"))]
    capture::note(message);
    log::log!(target: module, log::Level::Warn, "{message}");
}

/// A logger belongs to the whole process, and to the app, so a test cannot listen through one.
#[cfg(all(feature = "scene", feature = "testing"))]
pub(crate) mod capture {
    use std::cell::RefCell;

    thread_local! {
        /// While somebody listens, the first warning that they have not taken.
        static HEARD: RefCell<Option<Option<String>>> = const { RefCell::new(None) };
    }

    pub(super) fn note(message: std::fmt::Arguments<'_>) {
        if HEARD.with_borrow(|heard| matches!(heard, Some(None))) {
            HEARD.set(Some(Some(message.to_string())));
        }
    }

    /// Hears the warnings of this thread until it is dropped.
    pub(crate) struct Capture(());

    impl Capture {
        pub fn new() -> Self {
            HEARD.set(Some(None));
            Self(())
        }

        /// The first warning since the last call.
        pub fn take(&self) -> Option<String> {
            HEARD.replace(Some(None)).flatten()
        }
    }

    impl Drop for Capture {
        fn drop(&mut self) {
            HEARD.set(None);
        }
    }
}
