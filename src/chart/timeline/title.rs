//! The timeline's conclusion: when the lane in view throttles.

use std::ops::Range;

use crate::calc::{History, Incident, Timeline};
use crate::text;
use crate::text::calendar::Calendar;
use crate::text::history::times;

/// When some throttling took place.
struct ThrottledTime {
    minutes: Range<usize>,
    has_gaps: bool,
}

impl ThrottledTime {
    /// The simulated throttling in a window. It is followed past the window's edges, which are not its own.
    fn simulated(timeline: &Timeline, window: &Range<usize>) -> Option<Self> {
        Self::among(&timeline.throttled(), window)
    }

    fn recorded(incidents: &[Incident], window: &Range<usize>) -> Option<Self> {
        Self::among(&Vec::from_iter(incidents.iter().map(|incident| incident.minutes.clone())), window)
    }

    fn among(stretches: &[Range<usize>], window: &Range<usize>) -> Option<Self> {
        let mut shown = stretches.iter().filter(|each| each.start < window.end && window.start < each.end);
        let first = shown.next()?;
        let last = shown.next_back();
        Some(Self { minutes: first.start..last.unwrap_or(first).end, has_gaps: last.is_some() })
    }

    fn words(&self, calendar: Calendar) -> String {
        format!("{}{}", if self.has_gaps { "at times " } else { "" }, times(calendar, &self.minutes))
    }
}

pub fn title(timeline: &Timeline, history: Option<&History>, window: &Range<usize>) -> String {
    let Timeline { plan, lane, .. } = timeline;
    let calendar = Calendar::of(&plan.scenario);
    let name = text::capitalised(&text::lane(&plan.scenario, *lane));
    let simulated = match ThrottledTime::simulated(timeline, window) {
        Some(time) => format!("throttle {}", time.words(calendar)),
        None => "are all served in the time shown".to_owned(),
    };
    match history.and_then(|history| ThrottledTime::recorded(history.incidents_on(*lane), window)) {
        Some(time) => {
            format!("{name} were throttled {}. In the simulation, they {simulated}", time.words(calendar))
        }
        None => format!("{name} {simulated}"),
    }
}
