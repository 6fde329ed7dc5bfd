//! An SVG as it looks with a node's colour and a tree's fonts.

use std::sync::Arc;

use super::ImageSource;
use crate::color::Color;
#[cfg(feature = "svg")]
use crate::image::{
    Art,
    svg::{Setting, Svg},
};

/// Given families, a weight and whether it is italic, and some characters, this gives the first face and then the one for each
/// character. A face is its id, the bytes of its file, and its index in that.
type Lender<'a> = dyn FnMut(&[String], (u16, bool), &str) -> Vec<(u64, Arc<dyn AsRef<[u8]> + Send + Sync>, u32)> + 'a;

#[cfg(feature = "svg")]
impl ImageSource {
    /// Whether it takes a colour or fonts from the node that shows it.
    pub(crate) fn follows_node(&self) -> bool {
        self.variants.iter().any(|(_, art)| following(art).is_some())
    }

    /// The same picture with `color` as its `currentColor`, and its text in the faces that `lend` gives. `fonts` is a number
    /// that changes whenever those might.
    pub(crate) fn restyled(&self, color: Color, is_dark: bool, fonts: u64, lend: &mut Lender<'_>) -> Self {
        let drawings = || self.variants.iter().filter_map(|(_, art)| following(art));
        let setting = Setting::new(drawings(), color, is_dark, fonts);
        let make = || {
            let variants = self.variants.iter().map(|(density, art)| match following(art) {
                Some(svg) => Some((*density, Arc::new(Art::Svg(svg.restyled(setting, lend)?)))),
                None => Some((*density, art.clone())),
            });
            variants.collect()
        };
        let keeper = drawings().next().filter(|_| setting != Setting::DEFAULT);
        let variants = keeper.and_then(|svg| svg.versions().get_or_make(&self.variants, setting, svg.bulk(), make));
        Self { variants: variants.unwrap_or_else(|| self.variants.clone()), ..self.clone() }
    }
}

#[cfg(feature = "svg")]
fn following(art: &Art) -> Option<&Svg> {
    if let Art::Svg(svg) = art { Some(svg).filter(|svg| svg.follows_node()) } else { None }
}

#[cfg(not(feature = "svg"))]
impl ImageSource {
    pub(crate) fn follows_node(&self) -> bool {
        false
    }

    pub(crate) fn restyled(&self, _: Color, _: bool, _: u64, _: &mut Lender<'_>) -> Self {
        self.clone()
    }
}

#[cfg(all(test, feature = "svg"))]
mod tests {
    use super::*;

    fn icon(fill: &str) -> ImageSource {
        ImageSource::from_bytes(format!("<svg width='4' height='4'><circle r='2' fill='{fill}'/></svg>").as_bytes())
            .unwrap()
    }

    fn in_red(source: &ImageSource, red: u8) -> ImageSource {
        source.restyled(Color::rgb(red, 0, 0), red % 2 == 1, red.into(), &mut |_, _, _| Vec::new())
    }

    #[test]
    fn a_picture_that_would_look_the_same_is_handed_back() {
        let (fixed, following) = (icon("oklch(0.5 0.1 9)"), icon("currentColor"));
        assert!(in_red(&fixed, 9) == fixed && in_red(&following, 0) == following && in_red(&following, 9) != following);
    }

    #[test]
    fn a_version_stays_while_it_is_in_use_and_few_others_do() {
        let source = icon("currentColor");
        let held = Vec::from_iter((1..=20).map(|red| in_red(&source, red)));
        let passing = Vec::from_iter((21..=255).map(|red| Arc::downgrade(in_red(&source, red).variant(1.0))));
        assert_eq!(passing.iter().filter(|art| art.strong_count() > 0).count(), 8);
        assert!((1..=20).map(|red| in_red(&source, red)).eq(held));
    }
}
