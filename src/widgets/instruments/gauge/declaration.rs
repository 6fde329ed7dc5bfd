//! The parts, the keys and the signals of a gauge.

use std::time::Duration;

use super::{Gauge, GaugeBand, LIMIT, MOST_BANDS, MOST_DECIMALS, MOST_MINOR_TICKS, SWEEPS};
use crate::{Form, Key, Keys, Kind, Part, ThemeColor};

fn real() -> Form<f64> {
    Form::real(-LIMIT..=LIMIT).expecting("a number of up to 15 digits")
}

fn distance() -> Form<Option<f64>> {
    Form::real(0.0..=LIMIT).expecting("a number from 0").optional()
}

fn count(most: u8) -> Form<Option<u8>> {
    Form::whole(0..=most.into()).map(|count| count as u8, |&count| count.into()).optional()
}

fn band() -> Form<GaugeBand> {
    let from = Key::new(
        "from",
        "The value at which a band starts. Unset, that is `min`.",
        real().optional(),
        |band: &GaugeBand| band.from,
        |band, from| band.from = from,
    );
    let to = Key::new(
        "to",
        "The value at which a band ends. Unset, that is `max`.",
        real().optional(),
        |band: &GaugeBand| band.to,
        |band, to| band.to = to,
    );
    let color = Key::new(
        "color",
        "The colour of a band.",
        Form::brush(),
        |band: &GaugeBand| band.color.clone(),
        |band, color| band.color = color,
    );
    Form::table(
        || GaugeBand::new(None, None, ThemeColor::Accent),
        Keys::new().with_key(from).with_key(to).with_key(color),
    )
}

impl Gauge {
    /// The arc, which its `background` fills. The height in its `size` is its thickness.
    pub const TRACK: Part =
        Part::new("track", "The arc, which its `background` fills. The height in its `size` is its thickness.")
            .dithered();
    /// The arc up to the value. The height in its `size` is its thickness.
    pub const FILL: Part = Part::new("fill", "The arc up to the value. The height in its `size` is its thickness.");
    /// Each coloured stretch of the arc. The height in its `size` is its thickness.
    pub const BAND: Part =
        Part::new("band", "Each coloured stretch of the arc. The height in its `size` is its thickness.").dithered();
    /// The ticks that have numbers. Its `size` is [thickness, length].
    pub const MAJOR_TICK: Part =
        Part::new("major-tick", "The ticks that have numbers. Its `size` is [thickness, length].");
    /// The ticks between those. Its `size` is [thickness, length].
    pub const MINOR_TICK: Part = Part::new("minor-tick", "The ticks between those. Its `size` is [thickness, length].");
    /// The number at a tick.
    pub const LABEL: Part = Part::new("label", "The number at a tick.");
    /// The needle. Its `size` is [thickness, length]. A picture that points up replaces it.
    pub const NEEDLE: Part =
        Part::new("needle", "The needle. Its `size` is [thickness, length]. A picture that points up replaces it.");
    /// The disc on which the needle turns. The width in its `size` is its diameter.
    pub const HUB: Part =
        Part::new("hub", "The disc on which the needle turns. The width in its `size` is its diameter.");
    /// The value in figures.
    pub const READING: Part = Part::new("reading", "The value in figures.").with_font_weight(600);
    /// The unit under the reading.
    pub const UNIT: Part = Part::new("unit", "The unit under the reading.");
    /// The handle of a dial.
    pub const THUMB: Part = Part::new("thumb", "The handle of a dial.");
    /// The glow that shows a hover or a press.
    pub const HALO: Part = crate::widgets::look::HALO;

    pub(in crate::widgets) fn declare() -> Kind<Self> {
        Kind::new("gauge", "A reading on a round scale, or a dial to turn.", || Self::new(0.0, 100.0))
            .with_key(Key::new(
                "value-duration",
                "The seconds that a gauge's needle takes to reach a new value.",
                Form::seconds(Duration::ZERO),
                Self::value_duration,
                Self::set_value_duration,
            ))
            .with_key(
                Key::new(
                    "value",
                    "The reading of a gauge. Unset, it shows a dash, and a dial is at `min`.",
                    real().optional(),
                    Self::value,
                    Self::set_value,
                )
                .editable()
                .paint_only()
                .with_start(|own, _| Some(own.value().unwrap_or(own.min()))),
            )
            .with_key(Key::new("min", "The least value.", real(), Self::min, Self::set_min))
            .with_key(Key::new("max", "The greatest value.", real(), Self::max, Self::set_max).not_below("min"))
            .with_key(Key::new(
                "adjustable",
                "Makes a gauge a dial, which the user can turn.",
                Form::flag(),
                Self::adjustable,
                Self::set_adjustable,
            ))
            .with_key(Key::new(
                "step",
                "The distance between the values at which a dial stops.",
                distance(),
                Self::step,
                Self::set_step,
            ))
            .with_key(Key::new(
                "unit",
                "What is written under the reading.",
                Form::text(),
                |own: &Self| own.unit.clone(),
                Self::set_unit,
            ))
            .with_key(Key::new(
                "decimals",
                "The decimals of the reading. Unset, they suit a dial's `step`, or else the range.",
                count(MOST_DECIMALS),
                Self::decimals,
                Self::set_decimals,
            ))
            .with_key(Key::new(
                "bands",
                "The coloured stretches of the scale.",
                band().list(MOST_BANDS, "bands"),
                |own: &Self| own.bands.clone(),
                Self::set_bands,
            ))
            .with_key(Key::new(
                "sweep",
                "The degrees that the scale spans.",
                Form::number(SWEEPS),
                Self::sweep,
                Self::set_sweep,
            ))
            .with_key(Key::new(
                "tick-step",
                "The distance between numbered ticks, from `min`, or 0 for none. Unset, they are at round numbers.",
                distance(),
                Self::tick_step,
                Self::set_tick_step,
            ))
            .with_key(Key::new(
                "minor-ticks",
                "How many small ticks lie between two numbered ones. Unset, they are at round numbers.",
                count(MOST_MINOR_TICKS),
                Self::minor_ticks,
                Self::set_minor_ticks,
            ))
            .with_key(Key::new(
                "needle",
                "Whether a gauge has a needle. Without one, the reading is in the middle.",
                Form::flag(),
                Self::needle,
                Self::set_needle,
            ))
            .with_signal(Self::CHANGED, "The user turned it; the value is `value`. A drag sends many.")
            .with_signal(
                Self::COMMITTED,
                "The user let go of it at a new value. It is sent only while an `on` or a callback listens for it.",
            )
            .with_part(Self::TRACK)
            .with_part(Self::FILL)
            .with_part(Self::BAND)
            .with_part(Self::MAJOR_TICK)
            .with_part(Self::MINOR_TICK)
            .with_part(Self::LABEL)
            .with_part(Self::NEEDLE)
            .with_part(Self::HUB)
            .with_part(Self::READING)
            .with_part(Self::UNIT)
            .with_part(Self::THUMB)
            .with_part(Self::HALO)
    }
}
