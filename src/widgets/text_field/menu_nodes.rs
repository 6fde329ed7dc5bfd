//! Builds and places the nodes of a field's menu, which exist only while that is open.

use super::TextField;
use super::handles::handle_height;
use super::host::Field;
use super::menu::{Item, Opening};
use crate::widgets::floating::{lift, menu_skin, screen_for, settle};
use crate::{
    Arrangement, Caret, Context, Event, Extent, Flex, Handle, Interaction, Length, MenuItem, Node, NodeId, Overlay,
    Painter, Part, Point, Rect, Role, Semantics, Shadow, Size, Skin, Theme, Ui, Value, Widget,
};

/// In ems: the padding over and under an item's caption, and that over and under a column's items.
const AROUND_CAPTION: f32 = 1.0;
const AROUND_ITEMS: f32 = 0.625;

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
struct Shield(Field);

impl TextField {
    /// The font size of the menu and the handles. It is that of the text around the field, so far as the screen has room.
    /// On a large screen it grows with a field that is larger than that text, since both are then seen from afar.
    pub(super) fn overlay_font_size(ui: &Ui, field: Field) -> f32 {
        let (screen, own) = (screen_for(ui, field.into()), ui.view(field).font_size());
        let around = ui.parent(field).map_or(own, |parent| ui.view(parent).font_size());
        let side = screen.width.min(screen.height);
        let most = (side / 20.0).max((side / 10.0).min(16.0));
        around.max(own.min(side / 32.0)).min(most)
    }

    /// Whether something has come to lie over what the open menu is about.
    fn is_menu_covered(ui: &mut Ui, field: Field) -> bool {
        let part = match ui[field].menu.as_ref().map(|menu| menu.opening) {
            None => return false,
            Some(Opening::Mouse(point)) => Rect::new(point.x, point.y, 0.0, 0.0),
            Some(Opening::Finger | Opening::Key) => Self::selection_in_view(ui, field).unwrap_or(ui.view(field).rect()),
        };
        ui.is_obscured(field, part)
    }

    /// Brings the nodes into line with the menu that is open, if any.
    pub(super) fn arrange_menu(ui: &mut Ui, field: Field) {
        if Self::is_menu_covered(ui, field) {
            ui[field].menu = None;
        }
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

        let (selected, em) = (Self::selection_in_view(ui, field), Self::overlay_font_size(ui, field));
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
                if let Some(item) = ui.downcast::<MenuItem>(item) {
                    ui[item].lit = lit == Some(index);
                }
            }
        }
        if *ui[frame] != wanted || ui[frame].visible() != visible {
            *ui[frame] = wanted;
            ui[frame].set_visible(visible);
        }
        if open.opening != Opening::Finger {
            Self::shrink_column(ui, frame);
        }
    }

    /// Makes a column's text smaller if layout has cut its height, as it may over a docked keyboard.
    fn shrink_column(ui: &mut Ui, frame: Handle<Frame>) {
        settle(ui);
        let (em, items) = (ui.view(frame).font_size(), Vec::from_iter(ui.children(frame)));
        // What a style gives is in design units, so smaller text leaves it as it is.
        let styled_padding = |ui: &Ui, node: NodeId, part| {
            let view = ui.view(node);
            view.part_padding(part).or(ui[node].padding()).map(|_| view.rect().height - view.content_rect().height)
        };
        let (mut fixed, mut scaled) = (0.0, 0.0);
        for item in items {
            let (caption, padding) = (ui.content_size(item).height, styled_padding(ui, item, Self::ITEM));
            let view = ui.view(item);
            if view.part_size(Self::ITEM, Size::ZERO).height > 0.0 || ui[item].size()[1] != Extent::Auto {
                fixed += view.rect().height;
            } else if view.font_size() != em {
                fixed += caption + (view.rect().height - view.content_rect().height);
            } else {
                fixed += padding.unwrap_or(0.0);
                scaled += caption + padding.map_or(AROUND_CAPTION * em, |_| 0.0);
            }
        }
        match styled_padding(ui, frame.into(), Self::MENU) {
            Some(padding) => fixed += padding,
            None => scaled += AROUND_ITEMS * em,
        }
        let fitting = em * (ui.view(frame).rect().height - fixed) / scaled;
        if fitting > 0.0 && fitting < 0.99 * em && ui[frame].font_size() != Some(fitting) {
            ui[frame].set_font_size(fitting);
        }
    }

    fn build_menu(ui: &mut Ui, field: Field, opening: Opening, items: Vec<Item>, frame: Frame) -> Handle<Frame> {
        let (is_bar, em, whole) = (frame.is_bar, Self::overlay_font_size(ui, field), Length::Percent(100.0));
        let shield = (!is_bar).then(|| ui.add(field, Node::new(Shield(field)).with_size(whole, whole)));
        let frame = ui.add(field, Node::new(frame).with_font_size(em).with_margin(4.0));
        for Item { action, caption, enabled } in items.clone() {
            let mut item = MenuItem::new(caption).with_enabled(enabled).with_focusable(false);
            item.part = Some(Self::ITEM);
            if is_bar {
                item.set_padding([0.625 * em, 0.875 * em]);
            }
            let item = ui.add(frame, item);
            let mut is_bounce = false;
            // The click is used here, so that the app hears of the edit and not of the item.
            ui.on_event(item, move |ui, event| {
                match event {
                    _ if field.get(ui).is_none() => {}
                    Event::Press(press) => {
                        is_bounce = is_bar
                            && press.pointer.is_touch()
                            && Self::is_bounce(ui, field, item.into(), press.position);
                    }
                    Event::Click(click) => {
                        if click.pointer.is_touch() {
                            Self::note_lift(ui, field, item.into(), click.position);
                        }
                        if !std::mem::take(&mut is_bounce) {
                            Self::choose(ui, field, action.clone());
                        }
                    }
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
    fn selection_in_view(ui: &mut Ui, field: Field) -> Option<Rect> {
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

    fn default_box_shadow(&self) -> Option<Shadow> {
        Some(lift(16.0))
    }

    fn part(&self) -> Option<Part> {
        Some(TextField::MENU)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(self.overlay.with_plain_text(true).with_parent_updates(true))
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
                if let Some(field) = field.get_mut(ui) {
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
