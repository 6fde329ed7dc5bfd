//! An SVG as it looks with a node's colour and a tree's fonts.
