pub(in crate::widgets) mod ticks;

built_in! {}
