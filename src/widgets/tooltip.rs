//! A hint about a node.

use std::time::Duration;

use super::floating::follow_parent;
use super::look::{captioned, derefs_to_caption};
use crate::{
    CallbackId, Event, Handle, Kind, Measurement, Measurer, Node, Overlay, Painter, Role, Semantics, Skin, Text, Theme,
    ThemeColor, Ui, Widget, Width,
};

const DELAY: Duration = Duration::from_millis(600);

/// A hint that shows while the mouse rests on its parent, the keyboard's focus is on it, or a finger is held on it.
/// A screen reader gives it as the parent's description.
///
/// It derefs to the [`Text`] of its caption.
///
/// ```
/// use rimlight::{Button, Tooltip, Ui};
///
/// let mut ui = Ui::new();
/// let swap = ui.add(ui.root(), Button::new("⇄"));
/// ui.add(swap, Tooltip::new("Swap the units"));
/// assert_eq!(ui.semantics(swap).description, "Swap the units");
/// ```
#[derive(Debug)]
pub struct Tooltip {
    caption: Text,
    attached: bool,
    timer: Option<CallbackId>,
}

impl Tooltip {
    /// A hint with this text, which is hidden.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        Node::new(Self { caption: Text::new(text), attached: false, timer: None }).with_visible(false).with_margin(6.0)
    }

    /// Takes an event of its parent, and uses none.
    fn hear(ui: &mut Ui, tip: Handle<Self>, event: &Event) -> bool {
        let wanted = match event {
            Event::Enter | Event::Focus => true,
            Event::Press(at) => at.pointer.is_touch(),
            Event::Leave
            | Event::Blur
            | Event::Release(_)
            | Event::Cancel(_)
            | Event::DragStart(_)
            | Event::Click(_) => false,
            Event::Key(key) if key.is_down() => false,
            _ => return false,
        };
        if let Some(timer) = ui[tip].timer.take() {
            ui.remove_callback(timer);
        }
        ui[tip].set_visible(false);
        let show = move |ui: &mut Ui| {
            // The focus that a closing dialog gives back after a click is no reason for a hint.
            let asked = |view: crate::NodeView<'_>| view.is_hovered() || view.is_pressed() || view.shows_focus();
            if ui.get(tip).is_some() && ui.parent(tip).is_some_and(|parent| asked(ui.view(parent))) {
                ui[tip].set_visible(true);
            }
        };
        ui[tip].timer = wanted.then(|| ui.after(DELAY, show));
        false
    }
}

derefs_to_caption!(Tooltip.caption);

impl Tooltip {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("tooltip", "A hint that shows when the pointer or the focus rests on its parent.", || Self::new(""))
    }
}

impl Widget for Tooltip {
    fn paint(&self, painter: &mut Painter<'_>) {
        painter.text(&self.caption, painter.content_rect());
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let most = measurer.decided_width().unwrap_or(20.0 * measurer.font_size());
        let width = if let Width::AtMost(width) = measurer.available_width() { width.min(most) } else { most };
        measurer.text_in(&self.caption, Width::AtMost(width))
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let skin = Skin::new().with_background(theme.color(ThemeColor::Text).mix(theme.color(ThemeColor::Muted), 0.3));
        skin.with_color(ThemeColor::Background)
            .with_radius(theme.radius() * em / 20.0)
            .with_padding([0.3 * em, 0.6 * em])
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::above())
    }

    fn update(ui: &mut Ui, tip: Handle<Self>) {
        if !ui[tip].attached {
            ui[tip].attached = true;
            follow_parent(ui, tip, Self::hear);
        }
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Tooltip).with_name(self.text())
    }

    captioned!(caption);

    fn kind(&self) -> &'static str {
        "tooltip"
    }
}
