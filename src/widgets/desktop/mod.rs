//! The widgets of desktop tools: menus inside menus and in a bar, passing messages, and panes to resize.

pub(super) mod cascade;
pub(super) mod intent;
mod menu_bar;
mod separator;
mod split;
mod split_bar;
mod toast;
mod toast_life;

use super::{floating, look};

built_in! {
    menu_bar::{MenuBar};
    separator::{Separator};
    split::{Split};
    toast::{Toast, ToastEnd, ToastVariant};
}
