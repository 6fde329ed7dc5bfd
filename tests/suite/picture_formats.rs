//! Bitmaps as people have them: their formats, profiles and faults.
