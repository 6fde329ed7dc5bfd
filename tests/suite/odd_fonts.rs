//! Fonts that are odd or incomplete: each is drawn, or passed over with a warning.
