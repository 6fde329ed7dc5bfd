//! Fonts in WOFF and WOFF2.
