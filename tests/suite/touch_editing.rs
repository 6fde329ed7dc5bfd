//! Editing with a finger: handles, the context menu and accents.
