//! A box to tick.

use super::hold::Hold;
use super::look::{Marked, captioned, derefs_to_caption, halo, on_accent, tick};
use crate::builders::builders;
use crate::{
    Context, Event, Form, Interaction, Key, Kind, Look, Measurement, Measurer, Node, Painter, Part, Role, Semantics,
    Signal, Size, Skin, States, Text, Theme, ThemeColor, Value, Widget,
};

const MARK: Marked = Marked(Checkbox::MARK, Size::new(1.25, 1.25));

/// A box to tick, with a caption.
///
/// It derefs to the [`Text`] of its caption.
///
/// ```
/// use rimlight::{Button, Checkbox, Ui};
///
/// let mut ui = Ui::new();
/// let agree = ui.add(ui.root(), Checkbox::new("I agree"));
/// let next = ui.add(ui.root(), Button::new("Next").with_enabled(false));
/// ui.on(agree, Checkbox::CHANGED, move |ui, checked| ui[next].set_enabled(checked));
/// ```
#[derive(Clone, Debug)]
pub struct Checkbox {
    caption: Text,
    checked: bool,
    hold: Hold,
}

impl Checkbox {
    /// The user ticked it or cleared it.
    pub const CHANGED: Signal<Self, bool> = Signal::new("changed");
    /// The box that is ticked. Its `color` is that of the tick.
    pub const MARK: Part = Part::new("mark", "The box that is ticked. Its `color` is that of the tick.");
    /// The tick, which a picture replaces. It has no `opacity` until it is checked.
    pub const TICK: Part =
        Part::new("tick", "The tick, which a picture replaces. It has no `opacity` until it is checked.");
    /// The glow that shows a hover or a press.
    pub const HALO: Part = super::look::HALO;

    /// A clear box with this caption.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        Node::new(Self { caption: Text::new(text), checked: false, hold: Hold::default() })
    }

    /// Whether it is ticked.
    pub fn checked(&self) -> bool {
        self.checked
    }

    /// Ticks it or clears it.
    pub fn set_checked(&mut self, checked: bool) {
        self.checked = checked;
    }
}

impl Node<Checkbox> {
    builders! { Checkbox:
        with_checked = set_checked(checked: bool);
    }
}

derefs_to_caption!(Checkbox.caption);

impl Checkbox {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("checkbox", "A box to tick, with a caption.", || Self::new(""))
            .with_key(
                Key::new("checked", "Whether a checkbox is ticked.", Form::flag(), Self::checked, Self::set_checked)
                    .editable(),
            )
            .with_signal(Self::CHANGED, "The user ticked it or cleared it; the value is `checked`.")
            .with_part(Self::MARK)
            .with_part(Self::TICK)
            .with_part(Self::HALO)
    }
}

impl Widget for Checkbox {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (rect, em) = (MARK.paint(painter, &self.caption, painter.content_rect()), painter.font_size());
        let own = Look::new().with_radius((painter.theme().radius() * em / 28.0).min(0.35 * em));
        let own = match self.checked {
            true => own.with_background(painter.accent()),
            false => own.with_background(ThemeColor::Background).with_border(0.1 * em, ThemeColor::Muted),
        };
        let mark = painter.part(Self::MARK, own.with_color(on_accent(painter)));
        halo(painter, (0, painter.states()), rect, mark.radius().unwrap_or_default(), mark.emphasis());
        painter.draw_part_with(&mark, rect, |painter, room| {
            tick(painter, Self::TICK, room, 1.25, painter.color(), self.checked);
        });
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        MARK.measure(measurer, &self.caption, measurer.available_width())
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
            self.checked = !self.checked;
            context.emit(Self::CHANGED, self.checked);
        }
        matches!(event, Event::Press(press) | Event::Click(press) if press.pointer.is_primary())
    }

    captioned!(caption);

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Checkbox).with_name(self.text()).with_value(Value::Bool(self.checked))
    }

    fn kind(&self) -> &'static str {
        "checkbox"
    }
}
