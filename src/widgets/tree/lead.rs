//! What comes before the text in a tree's row: the indent, the arrow and the icon.

use super::Tree;
use crate::widgets::list::{Branch, Host};
use crate::widgets::look::{centered, chevron, mirrored};
use crate::{
    Context, Event, ImageFit, ImageSource, Interaction, Look, Measurement, Measurer, NodeView, Painter, Point, Rect,
    Size, States, ThemeColor, Widget,
};

/// The room for the arrow and the side of the icon, in ems.
const ARROW: f32 = 1.75;
const ICON: f32 = 1.25;

pub(super) struct Lead {
    pub branch: Branch,
    pub indent: Option<f32>,
    pub icon: Option<ImageSource>,
}

impl Lead {
    /// Where the room for the arrow ends.
    fn reach(&self, em: f32) -> f32 {
        self.branch.depth as f32 * self.indent.unwrap_or(1.25 * em) + ARROW * em
    }

    /// The indent opens the branch too, which makes room for a finger.
    fn opener(&self, view: &NodeView<'_>) -> Rect {
        mirrored(view, Rect { width: self.reach(view.font_size()), ..view.rect() }, view.rect())
    }
}

impl Widget for Lead {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (all, em) = (painter.rect(), painter.font_size());
        let square = |x: f32, ems: f32| centered(Point::new(x, all.center().y), Size::new(ems * em, ems * em));
        if let Some(is_open) = self.branch.expanded {
            let color = if painter.is_hovered() { ThemeColor::Text } else { ThemeColor::Muted };
            let states = painter.states().with(States::CHECKED, is_open);
            let arrow = painter.nth_part(Tree::ARROW, 0, states, Look::new().with_color(color));
            let onwards = Point::new(if painter.is_right_to_left() { -1.0 } else { 1.0 }, 0.0);
            let place = mirrored(painter, square(self.reach(em) - ARROW * em / 2.0, 0.6), all);
            chevron(painter, (Tree::ARROW, &arrow), place, if is_open { Point::new(0.0, 1.0) } else { onwards });
        }
        if let Some(icon) = &self.icon {
            let place = mirrored(painter, square(self.reach(em) + ICON * em / 2.0, ICON), all);
            painter.image(icon, place, ImageFit::Contain, None);
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let em = measurer.font_size();
        Measurement::new(self.reach(em) + if self.icon.is_some() { (ICON + 0.5) * em } else { 0.0 }, ARROW * em)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn interaction(&self) -> Interaction {
        if self.branch.expanded.is_some() { Interaction::Pointer } else { Interaction::None }
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (Event::Press(at) | Event::Click(at), Some(is_open)) = (event, self.branch.expanded) else { return false };
        let (is_used, lead) = (at.pointer.is_primary() && self.opener(context).contains(at.start), context.node());
        if is_used && matches!(event, Event::Click(_)) {
            context.defer(move |ui| {
                let row = ui.get(lead).and_then(|_| ui.parent(lead));
                let tree = row.and_then(|row| ui.downcast::<Tree>(ui.parent(row)?));
                let found =
                    row.zip(tree).and_then(|(row, tree)| Some((tree, ui[tree].list.index_of(ui[row].row_index())?)));
                if let Some((tree, row)) = found {
                    Tree::unfold(ui, tree, row, !is_open);
                }
            });
        }
        is_used
    }

    fn kind(&self) -> &'static str {
        "tree-arrow"
    }
}
