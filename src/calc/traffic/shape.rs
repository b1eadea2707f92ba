//! Traffic shapes: where each minute lies between the usual rate (0) and the peak rate (1).

use std::f64::consts::TAU;
use std::ops::Range;

use crate::calc::float::cosine;
use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_HOUR, Percent, highest};
use crate::calc::random::Sequence;

/// A pattern is laid out over four weeks from Monday 00:00 UTC.
pub const PATTERN_DAYS: usize = 28;
pub const PATTERN_MINUTES: usize = PATTERN_DAYS * MINUTES_PER_DAY;
const HOUR: f64 = MINUTES_PER_HOUR as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeKind {
    Steady,
    #[default]
    Daily,
    Smooth,
    Office,
    Batch,
    Sale,
    Spikes,
    Growth,
    Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub kind: ShapeKind,
    /// How long one peak lasts.
    pub peak_hours: f64,
    /// Minutes after 00:00 UTC.
    pub peak_start: usize,
    /// Minutes of linear rise before a peak, and of fall after it.
    pub ramp: f64,
    /// Hours from one batch job's start to the next.
    pub every_hours: f64,
    /// The day of the sale, from 1.
    pub sale_day: u64,
    /// Its real date, in days from 1970-01-01. It dates the exports and the checklist, and changes no figure.
    pub sale_date: Option<i64>,
    pub spikes_per_day: f64,
    pub seed: u64,
    /// Percent of the way from usual to peak at each full hour, joined by straight lines.
    pub curve: [f64; 24],
}

/// When a one-off sale happens, in minutes of the pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Sale {
    /// The start of its day.
    pub midnight: i64,
    /// With its ramps. It may start before the pattern does, or end after it.
    pub minutes: Range<i64>,
}

impl Sale {
    pub fn each_minute(&self) -> impl Iterator<Item = usize> + use<> {
        self.minutes.clone().map(|minute| minute.rem_euclid(PATTERN_MINUTES as i64) as usize)
    }

    pub fn holds(&self, minute: usize) -> bool {
        let Range { start, end } = self.minutes;
        (minute as i64 - start).rem_euclid(PATTERN_MINUTES as i64) < end - start
    }

    /// The start of its day for each part of it: what overruns one end of the pattern comes in at the other.
    pub fn midnights(&self) -> impl Iterator<Item = i64> + use<> {
        let length = PATTERN_MINUTES as i64;
        let earlier = (self.minutes.end > length).then_some(self.midnight - length);
        let later = (self.minutes.start < 0).then_some(self.midnight + length);
        [earlier, Some(self.midnight), later].into_iter().flatten()
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            kind: ShapeKind::Daily,
            peak_hours: 1.0,
            peak_start: 12 * MINUTES_PER_HOUR,
            ramp: 0.0,
            every_hours: 6.0,
            sale_day: 12,
            sale_date: None,
            spikes_per_day: 2.0,
            seed: 1,
            curve: [
                10, 5, 0, 0, 0, 5, 15, 35, 55, 65, 70, 75, 80, 75, 70, 70, 75, 85, 95, 100, 90, 70, 45, 25,
            ]
            .map(f64::from),
        }
    }
}

impl Shape {
    /// One weight a minute, for as long as it takes the shape to repeat within the four weeks.
    pub fn weights(&self) -> Vec<f64> {
        let day = MINUTES_PER_DAY;
        let start = self.peak_start;
        let along = |minutes: usize, weight: &dyn Fn(f64) -> f64| {
            (0..minutes).map(|minute| weight(minute as f64)).collect()
        };
        match self.kind {
            ShapeKind::Steady => vec![0.0; day],
            ShapeKind::Daily => self.peaks(day, &[(start, 1.0)]),
            ShapeKind::Smooth => {
                along(day, &|minute| 0.5 + 0.5 * cosine(TAU * (minute - start as f64) / day as f64))
            }
            ShapeKind::Office => self.peaks(7 * day, &[0, 1, 2, 3, 4].map(|n| (n * day + start, 1.0))),
            ShapeKind::Batch => self.peaks(whole_minutes(self.every_hours), &[(start, 1.0)]),
            ShapeKind::Sale => {
                let midnight = self.sale_day.saturating_sub(1) as usize * day;
                self.peaks(PATTERN_MINUTES, &[(midnight + start, 1.0)])
            }
            ShapeKind::Spikes => self.peaks(PATTERN_MINUTES, &self.spikes()),
            ShapeKind::Growth => along(PATTERN_MINUTES, &|minute| minute / (PATTERN_MINUTES - 1) as f64),
            ShapeKind::Curve => along(day, &|minute| {
                let hour = minute as usize / MINUTES_PER_HOUR;
                let from = self.curve[hour];
                let to = self.curve[(hour + 1) % 24];
                Percent(from + (to - from) * (minute % HOUR) / HOUR).fraction()
            }),
        }
    }

    /// Whether the peak is in the future, so that the table has not met it.
    pub fn is_yet_to_come(&self) -> bool {
        matches!(self.kind, ShapeKind::Sale | ShapeKind::Growth)
    }

    pub fn sale(&self) -> Option<Sale> {
        let midnight = self.sale_day.saturating_sub(1) as i64 * MINUTES_PER_DAY as i64;
        let start = midnight + self.peak_start as i64;
        let ramp = self.ramp.round() as i64;
        let minutes = start - ramp..start + whole_minutes(self.peak_hours) as i64 + ramp;
        (self.kind == ShapeKind::Sale && self.peaks_at_all()).then_some(Sale { midnight, minutes })
    }

    /// Whether the peak rates ever apply.
    pub fn peaks_at_all(&self) -> bool {
        match self.kind {
            ShapeKind::Steady => false,
            ShapeKind::Smooth | ShapeKind::Growth | ShapeKind::Curve => true,
            _ => self.peak_hours > 0.0,
        }
    }

    /// The highest of `weights`, without laying them out.
    pub fn highest_weight(&self) -> f64 {
        match self.kind {
            ShapeKind::Curve => Percent(highest(&self.curve)).fraction(),
            ShapeKind::Spikes if self.spikes_per_day == 0.0 => 0.0,
            _ => f64::from(self.peaks_at_all()),
        }
    }

    /// Sets the curve at the hour nearest to a minute.
    pub fn draw(&mut self, minute: f64, level: f64) {
        self.curve[(minute / HOUR).round() as usize % 24] = level.round().clamp(0.0, 100.0);
    }

    /// Moves one hour of the curve a step up (1) or down (-1).
    pub fn nudge(&mut self, hour: usize, way: f64) {
        self.draw(HOUR * hour as f64, self.curve[hour % 24] + 5.0 * way);
    }

    /// The days that it takes to see the whole shape.
    pub fn days(&self) -> usize {
        match self.kind {
            ShapeKind::Sale | ShapeKind::Spikes | ShapeKind::Growth => PATTERN_DAYS,
            ShapeKind::Office => 7,
            ShapeKind::Batch if self.every_hours > 24.0 => 7,
            _ => 1,
        }
    }

    pub fn mean_weight(&self) -> f64 {
        self.weights().iter().cycle().take(PATTERN_MINUTES).sum::<f64>() / PATTERN_MINUTES as f64
    }

    /// Lays peaks, each a start and a height, on a cycle. Where two overlap the higher holds.
    fn peaks(&self, cycle: usize, peaks: &[(usize, f64)]) -> Vec<f64> {
        let mut weights = vec![0.0; cycle];
        if self.peak_hours == 0.0 {
            return weights;
        }
        let length = whole_minutes(self.peak_hours);
        for &(start, height) in peaks {
            let mut raise = |minute: usize, weight: f64| {
                let slot = &mut weights[minute % cycle];
                *slot = weight.max(*slot);
            };
            (start..start + length).for_each(|minute| raise(minute, height));
            for step in 0..self.ramp.round() as usize {
                // A ramp takes its value at the middle of each minute.
                let weight = height * (1.0 - (step as f64 + 0.5) / self.ramp);
                raise(start + cycle - 1 - step % cycle, weight);
                raise(start + length + step, weight);
            }
        }
        weights
    }

    /// Random starts, and heights from half the peak up. The first spike reaches the peak.
    fn spikes(&self) -> Vec<(usize, f64)> {
        let mut random = Sequence(self.seed);
        let count = (self.spikes_per_day * PATTERN_DAYS as f64).ceil() as usize;
        (0..count)
            .map(|n| {
                let start = random.below(PATTERN_MINUTES);
                (start, if n == 0 { 1.0 } else { 0.5 + 0.5 * random.fraction() })
            })
            .collect()
    }
}

fn whole_minutes(hours: f64) -> usize {
    ((hours * HOUR).round() as usize).max(1)
}
