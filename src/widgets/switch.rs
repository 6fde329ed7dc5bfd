//! A switch that slides.

use std::time::Duration;

use super::hold::Hold;
use super::look::{Marked, captioned, derefs_to_caption, halo, mirrored, on_accent};
use crate::builders::builders;
use crate::{
    Context, Easing, Event, Form, Interaction, Key, Kind, Look, Measurement, Measurer, Node, Painter, Part, Radius,
    Rect, Role, Semantics, Signal, Size, Skin, States, Text, Theme, ThemeColor, Value, Widget,
};

const MARK: Marked = Marked(Switch::TRACK, Size::new(2.5, 1.375));
const SLIDE: Duration = Duration::from_millis(140);

/// Something to turn on or off, with a caption. Its knob slides when the user flips it, and jumps when the program does.
///
/// It derefs to the [`Text`] of its caption.
///
/// ```
/// use rimlight::{Switch, ThemeBase, Ui};
///
/// let mut ui = Ui::new();
/// let dark = ui.add(ui.root(), Switch::new("Dark theme"));
/// ui.on(dark, Switch::CHANGED, |ui, on| ui.set_theme_base(if on { ThemeBase::Dark } else { ThemeBase::Light }));
/// ```
#[derive(Clone, Debug)]
pub struct Switch {
    caption: Text,
    checked: bool,
    flipped_at: Option<Duration>,
    hold: Hold,
}

impl Switch {
    /// The user turned it on or off.
    pub const CHANGED: Signal<Self, bool> = Signal::new("changed");
    /// The groove. Its `padding` is the room around the thumb.
    pub const TRACK: Part = Part::new("track", "The groove. Its `padding` is the room around the thumb.");
    /// The knob that slides.
    pub const THUMB: Part = Part::new("thumb", "The knob that slides.");
    /// The glow that shows a hover or a press.
    pub const HALO: Part = super::look::HALO;

    /// A switch that is off, with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        Node::new(Self { caption: Text::new(text), checked: false, flipped_at: None, hold: Hold::default() })
    }

    /// Whether it is on.
    pub fn checked(&self) -> bool {
        self.checked
    }

    /// Turns it on or off.
    pub fn set_checked(&mut self, checked: bool) {
        self.flipped_at.take_if(|_| checked != self.checked);
        self.checked = checked;
    }
}

impl Node<Switch> {
    builders! { Switch:
        with_checked = set_checked(checked: bool);
    }
}

derefs_to_caption!(Switch.caption);

impl Switch {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("switch", "A switch that is on or off, with a caption.", || Self::new(""))
            .with_key(
                Key::new("checked", "Whether a switch is on.", Form::flag(), Self::checked, Self::set_checked)
                    .editable(),
            )
            .with_signal(Self::CHANGED, "The user flipped it; the value is `checked`.")
            .with_part(Self::TRACK)
            .with_part(Self::THUMB)
            .with_part(Self::HALO)
    }
}

impl Widget for Switch {
    fn paint(&self, painter: &mut Painter<'_>) {
        let rect = MARK.paint(painter, &self.caption, painter.content_rect());
        let (under, over) = match self.checked {
            true => (painter.accent(), on_accent(painter)),
            false => (ThemeColor::Muted.into(), painter.theme().color(ThemeColor::Background)),
        };
        let track = painter.part(Self::TRACK, Look::new().with_background(under).with_radius(rect.height));
        let thumb = painter.part(Self::THUMB, Look::new().with_background(over).with_radius(rect.height));
        let Radius { top_left, top_right, bottom_right, bottom_left } = track.radius().unwrap_or_default();
        let corners = [top_left, top_right, bottom_right, bottom_left].map(|radius| radius.min(rect.height / 2.0));
        halo(painter, (0, painter.states()), rect, corners.into(), track.emphasis().min(thumb.emphasis()));
        painter.draw_part(&track, rect);

        let slid = self.flipped_at.map_or(1.0, |start| Easing::EaseOut.at(painter.progress(start, SLIDE)));
        let groove = rect.inset(painter.part_padding(Self::TRACK).unwrap_or((0.1875 * painter.font_size()).into()));
        let knob = painter.part_rect(Self::THUMB, Rect { width: groove.height, ..groove });
        let x = groove.x + (groove.width - knob.width) * if self.checked { slid } else { 1.0 - slid };
        painter.draw_part(&thumb, mirrored(painter, Rect { x, ..knob }, rect));
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let own = MARK.measure(measurer, &self.caption, measurer.available_width());
        let more = (measurer.part_size(Self::THUMB, Size::ZERO).height - own.size().height).max(0.0);
        let down = if measurer.decided_height().is_some() { 0.0 } else { more / 2.0 };
        Measurement::new(own.size().width, own.size().height + more).with_baseline(own.baseline().unwrap_or(0.0) + down)
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Marked::skin_with(&self.caption, em)
    }

    fn states(&self) -> States {
        States::NONE.with(States::CHECKED, self.checked)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        if self.hold.shuts_out(event, context) {
            return true;
        }
        if let Event::Click(_) = event {
            (self.checked, self.flipped_at) = (!self.checked, Some(context.time()));
            context.emit(Self::CHANGED, self.checked);
        }
        matches!(event, Event::Press(press) | Event::Click(press) if press.pointer.is_primary())
    }

    captioned!(caption);

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Switch).with_name(self.text()).with_value(Value::Bool(self.checked))
    }

    fn kind(&self) -> &'static str {
        "switch"
    }
}
