//! Appends a value to a chart and draws the frame, with a thousand values on show and with a million, and prints the ratios.

use std::time::{Duration, Instant};

use rimlight::{Chart, ChartSeries, ChartType, ChartValue, Fit, Handle, Offscreen, Ui};

const COUNTS: [usize; 2] = [1000, 1_000_000];
const ROUNDS: usize = 9;
const FRAMES: usize = 21;
const MOST: f64 = 3.0;

/// What is drawn, its type, whether each value has an x of its own, and the height of its noise.
type Workload = (&'static str, ChartType, bool, f64);

const WORKLOADS: [Workload; 6] = [
    ("a smooth line", ChartType::Line, false, 0.0),
    ("a noisy line", ChartType::Line, false, 0.2),
    ("a line of [x, y]", ChartType::Line, true, 0.2),
    ("a noisy area", ChartType::Area, false, 0.2),
    ("bars", ChartType::Bar, false, 0.2),
    ("dots", ChartType::Scatter, false, 0.2),
];

/// A chart that shows three waves, however many values it has.
struct Stream {
    workload: Workload,
    screen: Offscreen,
    chart: Handle<Chart>,
    count: usize,
    next: usize,
}

fn value((.., is_placed, noise): Workload, index: usize, count: usize) -> ChartValue {
    let random = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let y = libm::sin(index as f64 / count as f64 * 19.0) + noise * (random as f64 / u64::MAX as f64);
    if is_placed { (index as f64, y).into() } else { y.into() }
}

impl Stream {
    fn new(workload: Workload, count: usize) -> Self {
        let mut ui = Ui::new();
        ui.set_design(800.0, 480.0, Fit::ShowAll);
        let series =
            ChartSeries::new((0..count).map(|index| value(workload, index, count))).with_chart_type(workload.1);
        let chart = ui.add(ui.root(), Chart::new().with_series([series]).with_size(800.0, 480.0));
        let mut screen = Offscreen::new(ui);
        screen.draw().unwrap();
        Self { workload, screen, chart, count, next: count }
    }

    /// The median time of an append with its frame.
    fn turn(&mut self) -> Duration {
        let mut times = [(); FRAMES].map(|()| {
            let (start, value) = (Instant::now(), value(self.workload, self.next, self.count));
            self.screen.ui_mut()[self.chart].append(0, [value], Some(self.count));
            self.screen.draw().unwrap();
            self.next += 1;
            start.elapsed()
        });
        *times.select_nth_unstable(FRAMES / 2).1
    }
}

fn main() {
    println!("Appending to {} values and to {}, at 800x480", COUNTS[0], COUNTS[1]);
    for workload in WORKLOADS {
        let mut streams = COUNTS.map(|count| Stream::new(workload, count));
        let rounds = [(); ROUNDS].map(|()| streams.each_mut().map(Stream::turn));
        let [few, many] = [0, 1].map(|size| rounds.iter().map(|round| round[size]).min().unwrap().as_secs_f64() * 1e3);
        let verdict = if many / few <= MOST { "met" } else { "MISSED" };
        println!("{:<18} {few:>7.3} ms {many:>7.3} ms, x{:<5.1} {verdict}", workload.0, many / few);
    }
}
