//! Builds and places the nodes of a field's menu, which exist only while that is open.

use super::TextField;
use super::handles::handle_height;
use super::menu::{Item, Opening};
use crate::widgets::floating::{lift, menu_skin};
use crate::{
    Arrangement, Brush, Caret, Context, Event, Flex, Handle, Interaction, Length, MenuItem, Node, Overlay, Painter,
    Point, Rect, Role, Semantics, Skin, Theme, ThemeColor, Ui, Value, Widget,
};

#[derive(Clone)]
pub(super) struct MenuNodes {
    /// What they were built for.
    opening: Opening,
    items: Vec<Item>,
    shield: Option<Handle<Shield>>,
    frame: Handle<Frame>,
}

/// The box that holds the items.
#[derive(PartialEq)]
struct Frame {
    is_bar: bool,
    overlay: Overlay,
    lit: Option<usize>,
}

/// Lies unseen under a column and over the rest, so that a press outside closes the menu and does nothing else.
struct Shield(Handle<TextField>);

impl TextField {
    /// Brings the nodes into line with the menu that is open, if any.
    pub(super) fn arrange_menu(ui: &mut Ui, field: Handle<Self>) {
        let items = ui[field].menu_items();
        if items.is_empty() && ui[field].menu.is_some() {
            ui[field].menu = None;
        }
        let open = ui[field].menu.clone();
        if let Some(built) = ui[field].attached.menu.clone()
            && (built.items != items
                || open.as_ref().is_none_or(|open| open.opening != built.opening)
                || ui.get(built.frame).is_none())
        {
            ui[field].attached.menu = None;
            ui.remove(built.frame);
            if let Some(shield) = built.shield {
                ui.remove(shield);
            }
        }
        let Some(open) = open else { return };

        let (selected, em) = (Self::selection_in_view(ui, field), ui.view(field).font_size());
        let target = selected.unwrap_or(ui.view(field).rect());
        let overlay = match open.opening {
            Opening::Mouse(point) => Overlay::at(point),
            Opening::Key if ui[field].right_to_left => Overlay::at(Point::new(target.right(), target.bottom())),
            Opening::Key => Overlay::at(Point::new(target.x, target.bottom())),
            Opening::Finger => {
                let under = if ui[field].has_handles { handle_height(em) } else { 0.25 * em };
                Overlay::above().with_target(target.inset([-0.25 * em, 0.0, -under, 0.0]))
            }
        };
        let lit = items.iter().position(|item| item.enabled && open.lit.as_ref() == Some(&item.action));
        let wanted = Frame { is_bar: open.opening == Opening::Finger, overlay, lit };
        let visible = selected.is_some() || !wanted.is_bar;
        let frame = match &ui[field].attached.menu {
            Some(built) => built.frame,
            None => Self::build_menu(ui, field, open.opening, items, Frame { lit: None, ..wanted }),
        };
        if ui[frame].lit != lit {
            for (index, item) in Vec::from_iter(ui.children(frame)).into_iter().enumerate() {
                let color = |color: ThemeColor| (lit == Some(index)).then(|| Brush::from(color));
                ui[item].set_background(color(ThemeColor::Accent));
                ui[item].set_color(color(ThemeColor::OnAccent));
            }
        }
        if *ui[frame] != wanted || ui[frame].visible() != visible {
            *ui[frame] = wanted;
            ui[frame].set_visible(visible);
        }
    }

    fn build_menu(ui: &mut Ui, field: Handle<Self>, opening: Opening, items: Vec<Item>, frame: Frame) -> Handle<Frame> {
        let (is_bar, em, whole) = (frame.is_bar, ui.view(field).font_size(), Length::Percent(100.0));
        let shield = (!is_bar).then(|| ui.add(field, Node::new(Shield(field)).with_size(whole, whole)));
        // The spacing that sets apart the digits of a code is not for words.
        let frame = Node::new(frame).with_margin(4.0).with_box_shadow(lift(16.0)).with_letter_spacing(0.0);
        let frame = ui.add(field, frame);
        for Item { action, caption, enabled } in items.clone() {
            let mut item = MenuItem::new(caption).with_enabled(enabled).with_focusable(false);
            if is_bar {
                item.set_padding([0.625 * em, 0.875 * em]);
            }
            let item = ui.add(frame, item);
            // The click is used here, so that the app hears of the edit and not of the item.
            ui.on_event(item, move |ui, event| {
                match event {
                    Event::Click(_) => Self::choose(ui, field, action.clone()),
                    Event::Hover(_) => ui[field].light(None),
                    _ => {}
                }
                matches!(event, Event::Click(_))
            });
        }
        ui[field].attached.menu = Some(MenuNodes { opening, items, shield, frame });
        frame
    }

    /// The box around as much of the selection, or of the caret, as is not scrolled away.
    fn selection_in_view(ui: &mut Ui, field: Handle<Self>) -> Option<Rect> {
        let (layout, (selected, caret)) = (ui.text_layout(field)?, ui[field].shown_selection());
        let ends =
            if selected.is_empty() { [caret; 2] } else { [Caret::before(selected.start), Caret::after(selected.end)] };
        let ([first, last], window) = (ends.map(|end| layout.caret_rect(end)), Self::text_window(ui, field));
        let [left, right] = match first.y == last.y {
            true => (layout.selection_rects(selected).iter())
                .fold([first.x; 2], |[left, right], part| [left.min(part.x), right.max(part.right())]),
            false => [window.x, window.right()],
        };
        let (left, right) = (left.max(window.x), right.min(window.right()));
        let (top, bottom) = (first.y.max(window.y), last.bottom().min(window.bottom()));
        (left <= right && top < bottom).then(|| Rect::new(left, top, right - left, bottom - top))
    }
}

impl Widget for Frame {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn arrangement(&self) -> Arrangement {
        match self.is_bar {
            true => {
                let mut flex = Flex::default();
                flex.set_wrap(true);
                Arrangement::Row(flex)
            }
            false => Arrangement::Column(Flex::default()),
        }
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let skin = menu_skin(theme, em);
        if self.is_bar { skin.with_padding(0.1875 * em) } else { skin }
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(self.overlay)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn semantics(&self) -> Semantics {
        Semantics { value: self.lit.map(|index| Value::Index(Some(index))), ..Semantics::new(Role::Menu) }
    }

    fn kind(&self) -> &'static str {
        "edit-menu"
    }
}

impl Widget for Shield {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::centered())
    }

    fn interaction(&self) -> Interaction {
        Interaction::Pointer
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        let (field, is_press) = (self.0, matches!(event, Event::Press(_)));
        if is_press {
            context.defer(move |ui| {
                if let Some(field) = ui.get_mut(field) {
                    field.close_overlays();
                }
            });
        }
        is_press
    }

    fn kind(&self) -> &'static str {
        "edit-menu-shield"
    }
}
