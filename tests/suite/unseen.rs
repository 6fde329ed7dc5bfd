//! What cannot be seen keeps no frames running.
