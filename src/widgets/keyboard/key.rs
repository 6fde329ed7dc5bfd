//! One key: how it looks, and what it tells its keyboard.

use super::casing::Casing;
use super::icons::Icon;
use super::notation::{Function, KeySpec};
use super::typing::{Gesture, Shift};
use super::{GAP, Keyboard, Palette};
use crate::widgets::look::{ink, plain};
use crate::{
    Align, Color, Context, Direction, Event, Handle, Interaction, Look, Overflow, Painter, Point, Pointer, Rect, Role,
    Semantics, States, Text, TextStyle, ThemeColor, Value, VerticalAlign, Widget,
};

/// Its node is the whole cell, so that no touch falls between two keys.
pub(super) struct KeyCap {
    keyboard: Handle<Keyboard>,
    pub spec: KeySpec,
    pub shift: Shift,
    pub casing: Casing,
    pointers: Vec<Pointer>,
    /// Whether a release is still being dealt with. The click that ends it is not a screen reader's.
    releasing: bool,
}

impl KeyCap {
    pub fn new(keyboard: Handle<Keyboard>, spec: KeySpec) -> Self {
        Self { keyboard, spec, shift: Shift::Off, casing: Casing::Usual, pointers: Vec::new(), releasing: false }
    }

    /// What it shows, unless that is an icon.
    fn text(&self) -> Option<String> {
        self.spec.caption.clone().or_else(|| match &self.spec.function {
            Function::Type { plain, shifted } => Some(self.shift.pick(plain, shifted.as_deref(), self.casing)),
            Function::Page(name) => Some(name.clone()),
            _ => None,
        })
    }

    fn icon(&self) -> Option<(Icon, &'static str)> {
        Icon::of(&self.spec.function, self.shift == Shift::Locked)
    }

    /// Whether it is on, if it toggles.
    fn is_on(&self) -> Option<bool> {
        match self.spec.function {
            Function::Shift => Some(self.shift != Shift::Off),
            Function::CapsLock => Some(self.shift == Shift::Locked),
            _ => None,
        }
    }

    fn tell(&self, gesture: Gesture, context: &mut Context<'_>) {
        let (keyboard, key, function) = (self.keyboard, context.node(), self.spec.function.clone());
        context.defer(move |ui| Keyboard::hear(ui, keyboard, key, &function, gesture));
    }

    /// `at` is where the pointer came up, unless it was cancelled.
    fn lift(&mut self, pointer: Pointer, at: Option<Point>, context: &mut Context<'_>) {
        self.tell(Gesture::Lift(pointer, at), context);
        if self.pointers.extract_if(.., |&mut own| own == pointer).count() > 0 && self.pointers.is_empty() {
            self.tell(Gesture::Release, context);
        }
    }
}

/// The font size of a letter, or the side of an icon, on a cap.
pub(super) fn caption_size(em: f32, cap: Rect) -> f32 {
    (1.3 * em).min(0.6 * cap.height).min(0.75 * cap.width)
}

/// How large a word is on a cap, beside a letter.
pub(super) const WORD: f32 = 0.75;

pub(super) fn is_word(text: &str) -> bool {
    text.chars().nth(2).is_some()
}

pub(super) fn caption(text: &str, style: TextStyle) -> Text {
    // `?123` keeps its order on a page that runs from right to left.
    let text = Text::new(text).with_style(style.with_direction(Direction::Auto)).with_max_lines(1);
    text.with_overflow(Overflow::Shrink).with_align(Align::Center).with_vertical_align(VerticalAlign::Center)
}

pub(super) fn paint_caption(painter: &mut Painter<'_>, text: &str, cap: Rect, size: f32) {
    painter.text(&caption(text, TextStyle::new().with_font_size(size)), cap);
}

impl Widget for KeyCap {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (em, theme, cell) = (painter.font_size(), painter.theme(), painter.rect());
        let cap = cell.inset((GAP * em).min(cell.width.min(cell.height) / 6.0) / 2.0);
        let (palette, is_on) = (Palette::of(theme), self.is_on() == Some(true));
        let (part, fill, ink) = match self.spec.function {
            Function::Enter => {
                (Keyboard::ENTER_KEY, theme.color(ThemeColor::Accent), theme.color(ThemeColor::OnAccent))
            }
            Function::Type { .. } | Function::Space => (Keyboard::KEY, palette.letter, ink(painter)),
            _ if is_on => (Keyboard::FUNCTION_KEY, palette.letter, theme.color(ThemeColor::Accent)),
            _ => (Keyboard::FUNCTION_KEY, palette.function, ink(painter)),
        };
        let radius = (theme.radius() * em / 16.0).min(cap.width.min(cap.height) / 4.0);
        let key = painter.part(part, Look::new().with_background(fill).with_color(ink).with_radius(radius));
        let (ink, solid) = (plain(key.color(), ink), plain(key.background(), Color::TRANSPARENT));
        let is_solid = solid.to_rgba()[3] == 255 || !key.is_restyled();
        if is_solid && key.box_shadows().is_none() && key.background_image().is_none() {
            let edge = Look::clone(&key).with_background(palette.edge).with_border(0.0, palette.edge);
            painter.draw_part(&key.clone().with_look(edge), cap.moved(Point::new(0.0, em / 16.0)));
        }
        let key = match is_solid && key.background_image().is_none() {
            true => key.clone().with_look(Look::clone(&key).with_background(solid.mix(ink, key.emphasis()))),
            false => key.clone().with_overlay(ink.faded(key.emphasis())),
        };
        painter.draw_part_with(&key, cap, |painter, cap| {
            let size = caption_size(painter.font_size(), cap);
            if let Some(text) = self.text() {
                let is_small = self.spec.caption.is_some() || is_word(&text);
                paint_caption(painter, &text, cap, if is_small { WORD * size } else { size });
            } else if let Some((icon, _)) = self.icon() {
                icon.paint(painter, cap.center(), 1.1 * size, is_on, painter.color());
            }
        });
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn states(&self) -> States {
        States::NONE.with(States::CHECKED, self.is_on() == Some(true))
    }

    fn interaction(&self) -> Interaction {
        Interaction::Keyboard
    }

    /// It strikes as it goes down, so that two thumbs type in the order that they land.
    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        match event {
            Event::Press(press) if press.pointer.is_primary() => {
                self.pointers.push(press.pointer);
                self.tell(Gesture::Press { again: press.count > 1 }, context);
            }
            Event::Release(release) => {
                let node = context.node();
                self.lift(release.pointer, Some(release.position), context);
                self.releasing = true;
                context.defer(move |ui| _ = ui.downcast::<Self>(node).map(|key| ui[key].releasing = false));
            }
            &Event::Cancel(pointer) => self.lift(pointer, None, context),
            Event::Click(_) if !self.releasing => {
                self.tell(Gesture::Press { again: false }, context);
                self.tell(Gesture::Release, context);
            }
            Event::LongPress(press) => self.tell(Gesture::Hold(press.pointer, press.start), context),
            Event::Move(to) => self.tell(Gesture::Slide(to.pointer, to.position), context),
            // A thumb that slips must not scroll what is around the keyboard.
            Event::Click(_) | Event::DragStart(_) => {}
            _ => return false,
        }
        true
    }

    fn semantics(&self) -> Semantics {
        let name = self.text().or(self.icon().map(|(_, name)| name.to_owned())).unwrap_or_default();
        Semantics { value: self.is_on().map(Value::Bool), ..Semantics::new(Role::Button).with_name(name) }
    }

    fn kind(&self) -> &'static str {
        "keyboard-key"
    }
}
