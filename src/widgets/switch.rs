//! A switch that slides.

use std::time::Duration;

use super::hold::Hold;
use super::look::{Marked, captioned, derefs_to_caption, emphasis, halo, mirrored, on_accent};
use crate::builders::builders;
use crate::{
    Context, Easing, Event, Form, Interaction, Key, Kind, Measurement, Measurer, Node, Painter, Rect, Role, Semantics,
    Signal, Size, Skin, Text, Theme, ThemeColor, Value, Widget,
};

const MARK: Marked = Marked(Size::new(2.5, 1.375));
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
    }
}

impl Widget for Switch {
    fn paint(&self, painter: &mut Painter<'_>) {
        let track = MARK.paint(painter, &self.caption, painter.content_rect());
        halo(painter, track, track.height / 2.0, emphasis(painter.is_hovered(), painter.is_pressed()));
        let (under, over) = match self.checked {
            true => (painter.accent(), on_accent(painter)),
            false => (ThemeColor::Muted.into(), painter.theme().color(ThemeColor::Background)),
        };
        painter.fill_box(track, track.height, under);

        let slid = self.flipped_at.map_or(1.0, |start| Easing::EaseOut.at(painter.progress(start, SLIDE)));
        let groove = track.inset(0.1875 * painter.font_size());
        let x = groove.x + (groove.width - groove.height) * if self.checked { slid } else { 1.0 - slid };
        painter.fill_box(mirrored(painter, Rect { x, width: groove.height, ..groove }, track), track.height, over);
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        MARK.measure(measurer, &self.caption, measurer.available_width())
    }

    fn skin(&self, _theme: &Theme, em: f32) -> Skin {
        Marked::skin_with(&self.caption, em)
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
