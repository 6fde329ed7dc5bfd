//! The text keys that any node may set, for itself and those below it.

use crate::brush::Brush;
use crate::builders::{builders, style_builders};
use crate::text::{Direction, FontFeatures, FontList, FontStyle, FontVariations, TextStyle};
use crate::ui::{Node, Widget};

impl<W: Widget> Node<W> {
    style_builders!(Self);

    builders! { Self:
        with_direction = set_direction(direction: Direction);
        with_word_break = set_word_break(word_break: crate::WordBreak);
    }
}

/// Gives a node the reader and the setter of each inherited key of [`TextStyle`].
macro_rules! inherited {
    ($($get:ident -> $read:ty, $set:ident($value:ty);)*) => {
        impl<W: ?Sized> Node<W> {$(
            #[doc = concat!("Its own [`TextStyle::", stringify!($get), "`], as opposed to an inherited one.")]
            pub fn $get(&self) -> $read {
                self.text_style.$get()
            }

            #[doc = concat!("[`TextStyle::", stringify!($set), "`], for this node and those below that set none.")]
            pub fn $set(&mut self, $get: impl Into<$value>) {
                self.text_style.change(|own| own.$set($get));
            }
        )*}
    };
}

inherited! {
    color -> Option<&Brush>, set_color(Option<Brush>);
    underline -> Option<bool>, set_underline(Option<bool>);
    strike_through -> Option<bool>, set_strike_through(Option<bool>);
    font_style -> Option<FontStyle>, set_font_style(Option<FontStyle>);
    font_features -> &FontFeatures, set_font_features(FontFeatures);
    font_variations -> &FontVariations, set_font_variations(FontVariations);
    font -> &FontList, set_font(FontList);
    font_size -> Option<f32>, set_font_size(Option<f32>);
    font_weight -> Option<u16>, set_font_weight(Option<u16>);
    line_height -> Option<f32>, set_line_height(Option<f32>);
    letter_spacing -> Option<f32>, set_letter_spacing(Option<f32>);
    direction -> Option<Direction>, set_direction(Option<Direction>);
    word_break -> Option<crate::WordBreak>, set_word_break(Option<crate::WordBreak>);
}

impl<W: ?Sized> Node<W> {
    /// Its own [`TextStyle::language`], as opposed to an inherited one.
    pub fn language(&self) -> Option<&str> {
        self.text_style.language()
    }

    /// [`TextStyle::set_language`], for this node and those below that set none.
    pub fn set_language(&mut self, tag: impl AsRef<str>) {
        self.text_style.change(|own| own.set_language(tag));
    }

    /// Goes back to the language that it inherits.
    pub fn clear_language(&mut self) {
        self.text_style.change(TextStyle::clear_language);
    }
}
