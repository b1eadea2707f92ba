//! The throttling that a trace recorded, and the demand that it hid.

use std::ops::Range;

use super::stretch::{Stretch, split};
use crate::calc::{History, PerMinute, PerSecond, Timeline};
use crate::chart::model::{Chart, Ink, Style};

/// How far up a chart the dots of recorded throttling are.
const DOTS_AT: f64 = 0.97;

/// What the trace recorded of throttling in the minutes that share a point of the chart.
pub struct Past {
    minutes: Range<usize>,
    /// In all. A period's events are shared among its minutes.
    pub events: f64,
    /// The most demand that was put back in any of them.
    pub lost: PerSecond,
}

/// Empty if the lane neither was throttled nor lost any demand.
pub fn past(timeline: &Timeline, history: Option<&History>, window: &Range<usize>) -> Vec<Past> {
    let Some(history) = history else { return Vec::new() };
    let incidents = history.incidents_on(timeline.lane);
    let lost = &history.lost(timeline.lane).periods;
    if incidents.is_empty() && lost.is_empty() {
        return Vec::new();
    }
    let mut events = incidents.iter().flat_map(|incident| &incident.periods).peekable();
    let mut lost = lost.iter().peekable();
    let stretch = |minutes: Range<usize>| {
        let mut past = Past { minutes: minutes.clone(), events: 0.0, lost: PerSecond(0.0) };
        for minute in minutes {
            let period = minute / history.period;
            while events.next_if(|one| one.period < period).is_some() {}
            while lost.next_if(|one| one.0 < period).is_some() {}
            let counted = events.peek().filter(|one| one.period == period).map_or(0.0, |one| one.events);
            let added = lost.peek().filter(|one| one.0 == period).map_or(PerMinute(0.0), |one| one.1);
            past.events += counted / history.period as f64;
            past.lost = past.lost.max(added.per_second());
        }
        past
    };
    split(window).map(stretch).collect()
}

/// A pale band under a row of dots, which cannot be taken for the solid boxes of simulated throttling.
pub fn mark_recorded_throttling(chart: &mut Chart, past: &[Past], label: &str) {
    let top = chart.y.to;
    let throttled = || past.iter().filter(|each| each.events > 0.0).map(|each| &each.minutes);
    let bands = throttled().flat_map(|minutes| [(minutes.start as f64, 0.0), (minutes.end as f64, top)]);
    let dots = throttled().map(|minutes| ((minutes.start + minutes.end) as f64 / 2.0, DOTS_AT * top));
    chart.mark(Style::Shade, Ink::Throttled, "", bands.collect());
    chart.mark(Style::Dots, Ink::Throttled, label, dots.collect());
}

/// A grey band on top of the recorded use, up to the demand that the simulation was given.
pub fn mark_lost_demand(chart: &mut Chart, past: &[Past], stretches: &[Stretch]) {
    let with_loss = || past.iter().zip(stretches).filter(|(past, _)| past.lost.0 > 0.0);
    let bands = with_loss().flat_map(|(past, Stretch { minutes, demand, .. })| {
        [(minutes.start as f64, demand.0 - past.lost.0), (minutes.end as f64, demand.0)]
    });
    chart.mark(Style::Shade, Ink::Text, "Lost demand (estimate)", bands.collect());
}
