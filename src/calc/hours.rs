//! Provisioned capacity as it is billed: each clock hour at its highest level.
//! AWS does not publish how a change within an hour is billed, and this is the cautious reading.

use super::demand::Demand;
use super::quantity::{HOURS_PER_MONTH, highest};
use super::simulate::Change;

/// The billed capacity of one or more lanes in each clock hour.
#[derive(Clone, Debug, PartialEq)]
pub struct Hours {
    levels: Vec<f64>,
    /// Minutes of the first clock hour that lie before the demand starts.
    lead: usize,
    minutes: usize,
    /// Unit-minutes as they stood, with no rounding up to the hour.
    exact: f64,
}

impl Hours {
    pub fn new(demand: &Demand) -> Self {
        let (lead, minutes) = (demand.week_offset() % 60, demand.minutes());
        Self { levels: vec![0.0; (lead + minutes).div_ceil(60)], lead, minutes, exact: 0.0 }
    }

    /// Adds a lane whose changes start at minute 0.
    pub fn add(&mut self, changes: &[Change]) {
        // The highest level so far in the latest hour reached.
        let (mut open_hour, mut highest) = (0, 0.0);
        for (position, change) in changes.iter().enumerate() {
            let end = changes.get(position + 1).map_or(self.minutes, |next| next.minute);
            self.exact += change.capacity * (end - change.minute) as f64;
            for hour in (self.lead + change.minute) / 60..(self.lead + end).div_ceil(60) {
                if hour > open_hour {
                    (open_hour, highest) = (hour, 0.0);
                }
                if change.capacity > highest {
                    self.levels[hour] += change.capacity - highest;
                    highest = change.capacity;
                }
            }
        }
    }

    pub fn peak(&self) -> f64 {
        highest(&self.levels)
    }

    /// Unit-hours a month above a level. A partial hour weighs as its minutes.
    pub fn above(&self, level: f64) -> f64 {
        let over = |billed: f64| if billed > level { billed - level } else { 0.0 };
        let whole: f64 = self.levels.iter().map(|&billed| 60.0 * over(billed)).sum();
        let tail = self.levels.len() * 60 - self.lead - self.minutes;
        let (first, last) = (self.levels[0], self.levels[self.levels.len() - 1]);
        let unit_minutes = whole - self.lead as f64 * over(first) - tail as f64 * over(last);
        unit_minutes / self.minutes as f64 * HOURS_PER_MONTH
    }

    /// Unit-hours a month if each hour were billed at its mean.
    pub fn at_mean(&self) -> f64 {
        self.exact / self.minutes as f64 * HOURS_PER_MONTH
    }
}
