//! A gesture has one owner and one end, whatever happens to the tree meanwhile.
