//! Made-up traces of ten kinds, for the search's tests and its benchmark.

use std::f64::consts::TAU;

use dynamodb_capacity::calc::{Direction, FIRST_MONDAY, Metric, Scenario, Series, Trace, default_region};
use fastrand::Rng;

pub const KINDS: [&str; 10] =
    ["steady", "smooth", "noisy", "office", "batch", "spikes", "growth", "wander", "tiny", "waves"];

/// Reads and writes in units a second, a value a minute from a Monday.
pub fn recorded(reads: &[f64], writes: &[f64], period: usize) -> Scenario {
    let series = Direction::BOTH.map(|direction| Series {
        index: None,
        direction,
        metric: Metric::Units,
        values: direction
            .pick(reads, writes)
            .chunks(period)
            .map(|rates| 60.0 * rates.iter().sum::<f64>())
            .collect(),
    });
    let trace = Trace { start: FIRST_MONDAY, period, series: series.into() };
    let mut scenario = Scenario::new(default_region());
    scenario.workload.trace = Some(trace.into());
    scenario
}

pub fn trace(kind: &str, days: usize, seed: u64) -> Scenario {
    let rng = &mut Rng::with_seed(seed);
    recorded(&rates(kind, days, 900.0, 0, rng), &rates(kind, days, 200.0, 97, rng), 1)
}

fn rates(kind: &str, days: usize, scale: f64, shift: usize, rng: &mut Rng) -> Vec<f64> {
    let (mut level, mut spike) = (1.0f64, 0.0);
    let rate = |minute: usize| {
        let wave = |period: f64| 0.5 - 0.5 * (TAU * minute as f64 / period).cos();
        let noise = rng.f64() - 0.5;
        level = (level * (0.06 * (rng.f64() - 0.5)).exp()).powf(0.999);
        spike = if rng.usize(..600) == 0 { 1.0 + 4.0 * rng.f64() } else { spike * 0.93 };
        let at_work = minute / 1440 % 7 < 5 && (540..1020).contains(&(minute % 1440));
        let relative = match kind {
            "steady" => 1.0,
            "smooth" => 0.2 + wave(1440.0),
            "noisy" => (0.1 + wave(1440.0)) * (1.0 + 1.5 * noise),
            "office" => 0.1 + f64::from(at_work),
            "batch" => 0.05 + f64::from(minute % 360 < 40),
            "spikes" => 0.3 + spike,
            "growth" => (0.3 + wave(1440.0)) * (1.0 + minute as f64 / 20_000.0),
            "wander" => level,
            "tiny" => 0.01 * wave(1440.0).powi(3) * (1.0 + noise),
            "waves" => 0.05 + wave(131.0) * wave(1913.0),
            _ => panic!("no trace is called {kind}"),
        };
        scale * relative * (1.0 + 0.1 * noise)
    };
    (shift..shift + days * 1440).map(rate).collect()
}
