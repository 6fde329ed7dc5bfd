//! Stands in for the faces of an SVG's text when the `svg-text` feature is off.

use resvg::usvg::{Resolvers, Tree};

use super::Lender;

#[derive(Default)]
pub(super) struct Faces {
    is_answered: bool,
}

impl Faces {
    pub fn is_asking(&self) -> bool {
        !self.is_answered
    }

    pub fn answered(&self, _: &str, _: &mut Lender<'_>) -> Self {
        Self { is_answered: true }
    }

    pub fn resolvers(&self) -> Resolvers<'_> {
        Resolvers::default()
    }

    pub fn check(&self, _: &str, _: &Tree) {}
}
