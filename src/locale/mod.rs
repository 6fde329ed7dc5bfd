//! Moments, and what differs between languages: messages, and how numbers, money, dates and times are written.

#[cfg(feature = "translations")]
mod calendar;
#[cfg(feature = "translations")]
mod date;
#[cfg(feature = "translations")]
mod digits;
#[cfg(feature = "translations")]
mod formats;
mod moment;
#[cfg(feature = "translations")]
mod recent;
#[cfg(feature = "translations")]
mod translations;
#[cfg(any(feature = "window", feature = "kiosk"))]
mod zone;

#[cfg(feature = "translations")]
pub use calendar::NameStyle;
#[cfg(feature = "translations")]
pub use date::Date;
#[cfg(feature = "translations")]
pub use formats::{DateStyle, Locale, TimeStyle};
pub use moment::Moment;
#[cfg(feature = "translations")]
pub use translations::{Argument, Translations};

/// The tag, and then each that is left as its last part is dropped: `sr-Latn-RS`, `sr-Latn`, `sr`.
#[cfg(feature = "translations")]
fn with_parents(tag: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once(['-', '_'])?.0))
}
