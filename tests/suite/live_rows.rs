//! Rows follow their data, and stay under the finger.
