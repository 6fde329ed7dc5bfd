//! The note under a field that has refused something. It is all numbers and signs, so it needs no translation.

use std::time::Duration;

use super::NumberField;
use super::decimal::Decimal;
use crate::{
    Handle, Measurement, Measurer, Node, Overlay, Painter, Part, Role, Semantics, Skin, Span, Text, Theme, ThemeColor,
    Ui, Widget,
};

/// How long it stays once the field shows its value again.
const LINGER: Duration = Duration::from_secs(5);
/// The most characters that it repeats of what was refused.
const LONGEST: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    NoNumber,
    OutOfRange,
    /// It could be either of these.
    Unclear([Decimal; 2]),
}

#[derive(Clone, PartialEq)]
pub(super) struct Refusal {
    pub reason: Reason,
    /// The text, if the field no longer shows it.
    pub dropped: Option<String>,
}

pub(super) struct Message {
    refusal: Refusal,
    text: Text,
}

impl NumberField {
    fn explain(&self, Refusal { reason, dropped }: &Refusal, is_right_to_left: bool) -> Vec<Span> {
        let is_mixed = is_right_to_left || !self.notation.digits[0].is_ascii();
        let isolated = |text: String| if is_mixed { format!("\u{2066}{text}\u{2069}") } else { text };
        let (least, most) = self.scale.range().into_inner();
        let [least, most] = [least, most].map(|bound| isolated(self.written(bound)));
        let wanted = match (reason, self.min(), self.max()) {
            (Reason::Unclear(both), ..) => {
                let [one, other] = both.map(|own| isolated(self.notation.write(own, own.decimals(), false)));
                format!("{one} / {other} ?")
            }
            (_, Some(_), None) => format!("≥ {least} {}", self.unit()),
            (_, None, Some(_)) => format!("≤ {most} {}", self.unit()),
            (Reason::NoNumber, None, None) => {
                let decimals = self.decimals().unwrap_or(2).into();
                let fraction = self.signs().decimal.map(|sign| format!("{sign}{}", "#".repeat(decimals)));
                isolated(format!("###{}", fraction.unwrap_or_default()))
            }
            _ => format!("{least} … {most} {}", self.unit()),
        };
        let struck = dropped.iter().filter(|text| !text.trim().is_empty()).flat_map(|text| {
            let start = text.chars().take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect();
            [Span::new(isolated(start)).with_strike_through(true), Span::new("\u{2003}")]
        });
        struck.chain([Span::new(wanted.trim_end())]).collect()
    }
}

impl Message {
    /// Has a node for as long as the field has a refusal.
    pub fn arrange(ui: &mut Ui, field: Handle<NumberField>) {
        let refusal = ui[field].refusal.clone();
        let mut known = ui[field].attached.message.filter(|&own| ui.get(own).is_some());
        if let Some(own) = known.take_if(|own| Some(&ui[*own].refusal) != refusal.as_ref()) {
            ui.remove(own);
        }
        let Some(refusal) = refusal else { return };
        let view = ui.view(field);
        let (spans, em) = (ui[field].explain(&refusal, view.is_right_to_left()), view.font_size());
        let own = known.unwrap_or_else(|| {
            let is_passing = refusal.dropped.is_some();
            let own = ui.add(field, Node::new(Self { refusal, text: Text::default() }).with_margin(em / 4.0));
            if is_passing {
                let timer = ui.after(LINGER, move |ui| ui[field].change(|own| own.refusal = None));
                ui.bind_callback(timer, own);
            }
            *ui[field].attached.message.insert(own)
        });
        if ui[own].text.spans() != spans {
            ui[own].text.set_spans(spans);
        }
    }
}

impl Widget for Message {
    fn paint(&self, painter: &mut Painter<'_>) {
        painter.text(&self.text, painter.content_rect());
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        measurer.text(&self.text)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let danger = theme.color(ThemeColor::Danger);
        let skin = Skin::new().with_background(danger).with_color(danger.contrast());
        skin.with_radius(theme.radius() * em / 20.0).with_padding([0.3 * em, 0.6 * em])
    }

    fn part(&self) -> Option<Part> {
        Some(NumberField::MESSAGE)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::below().with_plain_text(true))
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Status).with_name(self.text.text())
    }

    fn kind(&self) -> &'static str {
        "number-message"
    }
}
