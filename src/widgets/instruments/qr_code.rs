//! A text as a QR code.

use std::cell::OnceCell;

use qrcodegen::{QrCodeEcc, QrSegment, Version};

use super::drawing::{draw_shape, polygon};
use crate::builders::builders;
use crate::widgets::look::centered;
use crate::{
    Color, Form, Key, Kind, Look, Measurement, Measurer, Node, Painter, Part, Path, Point, Rect, Role, Semantics, Size,
    Skin, States, Theme, Widget, Width, Work,
};

const MOST_QUIET_ZONE: u8 = 16;
/// The number by which a code declares that its bytes are UTF-8. Without it, a scanner has to guess.
const UTF_8: u32 = 26;

/// How much of a [`QrCode`] can be soiled or covered while it still scans. More makes the code denser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ErrorCorrection {
    /// About 7%.
    Low,
    /// About 15%.
    #[default]
    Medium,
    /// About 25%.
    Quartile,
    /// About 30%.
    High,
}

/// A QR code, black on white in every theme. Each module takes the same whole number of the screen's pixels.
///
/// ```
/// use rimlight::{ErrorCorrection, QrCode, Ui};
///
/// let mut ui = Ui::new();
/// let receipt = QrCode::new("https://example.com/r/1042").with_error_correction(ErrorCorrection::High);
/// let receipt = ui.add(ui.root(), receipt.with_size(200.0, 200.0));
/// assert!(!ui[receipt].is_too_long());
/// ```
#[derive(Clone)]
pub struct QrCode {
    text: String,
    error_correction: ErrorCorrection,
    quiet_zone: u8,
    /// It is made when it is first needed.
    code: OnceCell<Option<qrcodegen::QrCode>>,
}

/// The most bytes of this sort of text that the largest code holds, and what to call them.
fn capacity(text: &str) -> (usize, &'static str) {
    match text {
        _ if QrSegment::is_numeric(text) => (7089, "digits"),
        _ if QrSegment::is_alphanumeric(text) => (4296, "capitals and digits"),
        _ if text.is_ascii() => (2953, "bytes"),
        _ => (2952, "bytes"),
    }
}

fn check_length(text: &str) -> Result<(), String> {
    let ((most, what), length) = (capacity(text), text.len());
    if length <= most { Ok(()) } else { Err(format!("too long for a QR code: {length} {what}, where {most} fit")) }
}

fn encode(text: &str, wanted: ErrorCorrection) -> Option<qrcodegen::QrCode> {
    let mut segments = Vec::from_iter((!text.is_ascii()).then(|| QrSegment::make_eci(UTF_8)));
    segments.extend(QrSegment::make_segments(text));
    let levels = [QrCodeEcc::Low, QrCodeEcc::Medium, QrCodeEcc::Quartile, QrCodeEcc::High];
    levels[..=wanted as usize].iter().rev().find_map(|&level| {
        qrcodegen::QrCode::encode_segments_advanced(&segments, level, Version::MIN, Version::MAX, None, true).ok()
    })
}

impl QrCode {
    /// The light square under the code and its quiet zone.
    pub const PAPER: Part = Part::new("paper", "The light square under the code and its quiet zone.");
    /// The dark squares, which its `background` fills, or the cross that stands for a text that is too long.
    pub const MODULES: Part = Part::new(
        "modules",
        "The dark squares, which its `background` fills, or the cross that stands for a text that is too long.",
    );

    /// The code of a text.
    pub fn new(text: impl AsRef<str>) -> Node<Self> {
        let error_correction = ErrorCorrection::default();
        Node::new(Self { text: String::new(), error_correction, quiet_zone: 4, code: OnceCell::new() }).with_text(text)
    }

    /// The text that it encodes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Sets the text. An empty one leaves the paper blank. One that is [too long](Self::is_too_long) gives a warning and a cross.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        let text = crate::limits::cut_text(text.as_ref(), 0);
        if text != self.text {
            (self.text, self.code) = (text.to_owned(), OnceCell::new());
            if let Err(reason) = check_length(text) {
                warn!("a text is {reason}");
            }
        }
    }

    /// Whether no QR code can hold its text. The largest holds 2,953 bytes of ASCII, or 7,089 digits.
    pub fn is_too_long(&self) -> bool {
        self.text.len() > capacity(&self.text).0
    }

    /// The level of error correction that it was asked for.
    pub fn error_correction(&self) -> ErrorCorrection {
        self.error_correction
    }

    /// Sets the level of error correction. It gets a higher one where that takes no more modules, and a lower one only if
    /// the text would not fit otherwise.
    pub fn set_error_correction(&mut self, level: ErrorCorrection) {
        if std::mem::replace(&mut self.error_correction, level) != level {
            self.code.take();
        }
    }

    /// The least width of the light margin, in modules.
    pub fn quiet_zone(&self) -> u8 {
        self.quiet_zone
    }

    /// Sets the least width of the light margin, up to 16 modules. The default is the 4 that the standard asks for.
    pub fn set_quiet_zone(&mut self, modules: u8) {
        self.quiet_zone = modules.min(MOST_QUIET_ZONE);
    }

    fn code(&self) -> Option<&qrcodegen::QrCode> {
        if let Some(code) = self.code.get() {
            return code.as_ref();
        }
        if self.text.is_empty() || self.is_too_long() || !Work::Shapes.spend(self.text.len() + 20, 15_000) {
            return None;
        }
        self.code.get_or_init(|| encode(&self.text, self.error_correction)).as_ref()
    }

    /// The modules across a code and its quiet zone.
    fn span(&self, code: &qrcodegen::QrCode) -> f32 {
        code.size() as f32 + 2.0 * f32::from(self.quiet_zone)
    }
}

impl std::fmt::Debug for QrCode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("QrCode").field("text", &self.text).finish_non_exhaustive()
    }
}

impl Node<QrCode> {
    builders! { QrCode:
        with_text = set_text(text: impl AsRef<str>);
        with_error_correction = set_error_correction(level: ErrorCorrection);
        with_quiet_zone = set_quiet_zone(modules: u8);
    }
}

impl QrCode {
    pub(super) fn declare() -> Kind<Self> {
        use ErrorCorrection::{High, Low, Medium, Quartile};
        let fitting = Form::text().try_map(
            |text, data| check_length(&text).map(|()| text).map_err(|reason| data.fault(format!("this is {reason}"))),
            String::clone,
        );
        Kind::new("qr-code", "A text as a QR code.", || Self::new(""))
            .with_key(Key::new(
                "text",
                "What a QR code encodes, such as a URL.",
                fitting,
                |own: &Self| own.text.clone(),
                Self::set_text,
            ))
            .with_key(Key::new(
                "error-correction",
                "How much of the code can be lost while it still scans: about 7%, 15%, 25% or 30%.",
                Form::choice("level", &[("low", Low), ("medium", Medium), ("quartile", Quartile), ("high", High)]),
                Self::error_correction,
                Self::set_error_correction,
            ))
            .with_key(Key::new(
                "quiet-zone",
                "The least width of the light margin, in modules.",
                Form::whole(0..=MOST_QUIET_ZONE.into()).map(|modules| modules as u8, |&modules| modules.into()),
                Self::quiet_zone,
                Self::set_quiet_zone,
            ))
            .with_part(Self::PAPER)
            .with_part(Self::MODULES)
    }
}

/// A rectangle for each run of dark modules. `place` gives the corner of a module.
fn modules(code: &qrcodegen::QrCode, place: impl Fn(i32, i32) -> Point) -> Path {
    let mut path = Path::builder();
    for y in 0..code.size() {
        let is_dark = |x| code.get_module(x, y);
        for start in (0..code.size()).filter(|&x| is_dark(x) && !is_dark(x - 1)) {
            let end = (start..code.size()).find(|&x| !is_dark(x)).unwrap_or(code.size());
            path = polygon(path, [place(start, y), place(end, y), place(end, y + 1), place(start, y + 1)]);
        }
    }
    path.build()
}

fn cross(paper: Rect) -> Path {
    let bar = [(-0.17, -0.14), (-0.14, -0.17), (0.17, 0.14), (0.14, 0.17)];
    let falling = bar.map(|(x, y)| Point::new(x * paper.width, y * paper.height));
    let rising = bar.map(|(x, y)| Point::new(-y * paper.width, x * paper.height));
    polygon(polygon(Path::builder(), falling), rising).build().scaled(1.0, paper.center())
}

impl Widget for QrCode {
    fn paint(&self, painter: &mut Painter<'_>) {
        // All is worked out in pixels, so that it is square even where the design is stretched.
        let (content, [across, down]) = (painter.content_rect(), painter.pixels_per_unit());
        let side = ((content.width * across).min(content.height * down) + 0.01).floor();
        if side < 1.0 {
            return;
        }
        let pixels =
            centered(Point::new(content.center().x * across, content.center().y * down), Size::new(side, side));
        let [left, top] = [pixels.x, pixels.y].map(|edge| (edge + 0.01).floor());
        let in_units = |x: f32, y: f32| Point::new((left + x) / across, (top + y) / down);
        let paper = Rect::at(in_units(0.0, 0.0), Size::new(side / across, side / down));

        let (mut radius, mut dark) = (painter.theme().radius(), self.is_too_long().then(|| cross(paper)));
        if let Some(code) = self.code().filter(|code| Work::Shapes.spend(code.size() * code.size(), 50)) {
            let most = side / self.span(code);
            let module = if most < 1.0 { most } else { most.floor() };
            let margin = ((side - module * code.size() as f32) / 2.0).floor();
            radius = radius.min(margin / across.max(down) / 2.0);
            dark = Some(modules(code, |x, y| in_units(margin + module * x as f32, margin + module * y as f32)));
        }
        let shown = painter.part(Self::PAPER, Look::new().with_background(Color::WHITE).with_radius(radius));
        painter.draw_part(&shown, paper);
        if let Some(path) = dark {
            let shown = painter.part(Self::MODULES, Look::new().with_background(painter.accent()));
            draw_shape(painter, &shown, &path);
        }
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let (em, span) = (measurer.font_size(), self.code().map_or(0.0, |code| self.span(code)));
        let natural = (10.0 * em).max(span * em / 8.0);
        let side = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => natural.min(span),
            Width::AtMost(width) => natural.min(width.max(span)),
        };
        Measurement::new(side, side)
    }

    fn skin(&self, _theme: &Theme, _em: f32) -> Skin {
        Skin::new().with_accent(Color::BLACK)
    }

    fn states(&self) -> States {
        States::NONE.with(States::INVALID, self.is_too_long())
    }

    fn semantics(&self) -> Semantics {
        Semantics { invalid: self.is_too_long(), ..Semantics::new(Role::Image).with_name(&self.text) }
    }

    fn kind(&self) -> &'static str {
        "qr-code"
    }
}
