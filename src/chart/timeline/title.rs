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
        let demand = timeline.demand();
        let throttles = |minute: &usize| demand.at(*minute) > timeline.minutes[*minute].served;
        let first = window.clone().find(throttles)?;
        let last = window.clone().rfind(throttles)?;
        let start = (0..first).rev().take_while(throttles).last().unwrap_or(first);
        let end = (last..demand.count()).take_while(throttles).last().unwrap_or(last) + 1;
        Some(Self { minutes: start..end, has_gaps: !(first..last).all(|minute| throttles(&minute)) })
    }

    fn recorded(incidents: &[Incident], window: &Range<usize>) -> Option<Self> {
        let mut shown = incidents.iter().filter(|incident| incident.overlaps(window));
        let first = shown.next()?;
        let last = shown.next_back();
        Some(Self {
            minutes: first.minutes.start..last.unwrap_or(first).minutes.end,
            has_gaps: last.is_some(),
        })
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
