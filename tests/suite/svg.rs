//! SVG as people save it.
