//! A scene with a kind of your own, fed from a thread. Click it, or press Space, to switch the theme.

use std::time::Duration;

use rimlight::*;

struct Gauge {
    value: f32,
    max: f32,
    unit: String,
}

impl Gauge {
    const CLICKED: Signal<Self, ()> = Signal::new("clicked");

    fn declare() -> Kind<Self> {
        let (value, max) = (Form::number(0.0..=1e6), Form::number(0.1..=1e6));
        Kind::new("gauge", "A dial with a reading.", || Node::new(Self { value: 0.0, max: 1.0, unit: String::new() }))
            .with_key(Key::new("value", "The reading.", value, |g: &Self| g.value, |g, value| g.value = value))
            .with_key(Key::new("max", "The end of the scale.", max, |g: &Self| g.max, |g, max| g.max = max))
            .with_key(Key::new("unit", "Its unit.", Form::text(), |g: &Self| g.unit.clone(), |g, unit| g.unit = unit))
            .with_signal(Self::CLICKED, "The user clicked it.")
    }
}

impl Widget for Gauge {
    fn paint(&self, painter: &mut Painter<'_>) {
        let (rect, level) = (painter.content_rect(), (self.value / self.max).min(1.0));
        let (center, radius) = (rect.center(), rect.width.min(rect.height) * 0.45);
        let arc =
            |radius, from: f32, part: f32| Path::builder().arc(center, radius, 135.0 + 270.0 * from, 270.0 * part);
        let band = Stroke::new(radius / 6.0).with_cap(LineCap::Round);
        painter.stroke_path(&arc(radius, 0.0, 1.0).build(), band.clone(), ThemeColor::Border);
        let color = if level > 0.8 { ThemeColor::Danger } else { ThemeColor::Accent };
        painter.stroke_path(&arc(radius, 0.0, level).build(), band, color);
        for tick in 0..=10 {
            let mark = arc(radius * 0.8, tick as f32 / 10.0 - 0.003, 0.006).build();
            painter.stroke_path(&mark, radius / 14.0, ThemeColor::Muted);
        }
        let figure = Span::new(format!("{:.1}", self.value)).with_font_size(56.0).with_font_weight(700);
        let reading =
            Text::new("").with_spans([figure, Span::new(format!("\n{}", self.unit)).with_color(ThemeColor::Muted)]);
        painter.text(&reading.with_align(Align::Center).with_vertical_align(VerticalAlign::Center), rect);
    }

    fn skin(&self, _theme: &Theme, _font_size: f32) -> Skin {
        Skin::new().with_background(ThemeColor::Surface).with_radius(24.0).with_padding([28.0, 20.0, 4.0, 20.0])
    }

    fn kind(&self) -> &'static str {
        "gauge"
    }

    fn interaction(&self) -> Interaction {
        Interaction::Button
    }

    fn event(&mut self, event: &Event, context: &mut Context<'_>) -> bool {
        matches!(event, Event::Click(_)).then(|| context.emit(Self::CLICKED, ())).is_some()
    }
}

/// Knows the kind, and takes the scene from the program's own bytes.
pub fn loader() -> Loader {
    let files = Bundle::new().with_file("gauge.toml", include_bytes!("gauge.toml"));
    Loader::new().with_kind(Gauge::declare()).with_assets(files)
}

/// The UI, and the way to send it a pressure in bar.
pub fn build() -> Result<(Ui, Feed<f32>)> {
    let mut ui = loader().load("gauge.toml")?;
    let gauge = ui.find::<Gauge>("boiler")?;
    ui.on(gauge, Gauge::CLICKED, |ui, ()| {
        ui.set_theme_base(if ui.theme().base() == ThemeBase::Light { ThemeBase::Dark } else { ThemeBase::Light });
    });
    let feed = ui.feed(move |ui, bar: f32| match Pose::new().with_property(ui, gauge, "value", bar) {
        Ok(pose) => _ = ui.animate(gauge, Animation::to(Duration::from_millis(400), pose).with_easing(Easing::EaseOut)),
        Err(error) => eprintln!("{error}"),
    });
    Ok((ui, feed))
}

#[cfg(not(test))]
fn main() -> Result<()> {
    let (ui, pressure) = build()?;
    std::thread::spawn(move || {
        let mut sensor = [4.2, 5.1, 6.4, 7.7, 8.9, 7.2, 5.6, 3.3].into_iter().cycle();
        while sensor.next().is_some_and(|bar| pressure.send(bar).is_ok()) {
            std::thread::sleep(Duration::from_millis(900));
        }
    });
    Window::new("Gauge").run(ui).map(drop)
}
