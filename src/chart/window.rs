//! The stretch of a timeline that is in view.

use std::ops::Range;

const SHORTEST: f64 = 10.0;

/// In fractions of a minute, so that slow drags and small zooms add up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    from: f64,
    length: f64,
    total: f64,
}

impl Window {
    pub fn new(minutes: Range<usize>, total: usize) -> Self {
        Self::fitted(minutes.start as f64, minutes.len() as f64, total as f64)
    }

    fn fitted(from: f64, length: f64, total: f64) -> Self {
        let length = length.max(SHORTEST).min(total);
        Self { from: from.min(total - length).max(0.0), length, total }
    }

    pub fn minutes(self) -> Range<usize> {
        let end = ((self.from.round() + self.length.round()) as usize).min(self.total as usize);
        end.saturating_sub(self.length.round() as usize)..end
    }

    /// The same minutes of a run that may be longer or shorter.
    pub fn within(self, total: usize) -> Self {
        Self::fitted(self.from, self.length, total as f64)
    }

    /// Moves by a share of its length.
    pub fn panned(self, share: f64) -> Self {
        Self::fitted(self.from + share * self.length, self.length, self.total)
    }

    /// Multiplies its length, and keeps still the point a share of the way along.
    pub fn zoomed(self, factor: f64, at: f64) -> Self {
        let length = (self.length * factor).max(SHORTEST).min(self.total);
        Self::fitted(self.from + at * (self.length - length), length, self.total)
    }

    /// Multiplies its length, and keeps this minute in view and in its place. One that is out of view goes in the middle.
    pub fn zoomed_on(self, factor: f64, minute: usize) -> Self {
        let shown = self.minutes();
        let place = |minute: usize| ((minute - shown.start) as f64 + 0.5) / shown.len() as f64;
        let share = if shown.contains(&minute) { place(minute) } else { 0.5 };
        // Whole minutes, since rounding a fraction later could leave out a minute at the edge.
        let length = (self.length * factor).max(SHORTEST).min(self.total).round();
        Self::fitted(minute as f64 - (share * length).floor(), length, self.total)
    }

    pub fn sized(self, minutes: f64) -> Self {
        self.zoomed(minutes / self.length, 0.5)
    }

    pub fn centred(self, minute: f64) -> Self {
        Self::fitted(minute - self.length / 2.0, self.length, self.total)
    }
}
