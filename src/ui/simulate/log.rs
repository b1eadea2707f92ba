//! What happened in the minutes that the timeline shows.

use leptos::prelude::*;

use super::viewer::Viewer;
use crate::calc::{LogEntry, LogEvent, MINUTES_PER_HOUR, log_entries};
use crate::text;
use crate::text::calendar::Calendar;
use crate::ui::kit::*;

pub fn card(viewer: Viewer) -> AnyView {
    let content = live(move || {
        let timeline = viewer.timeline.get();
        let scenario = &timeline.plan.scenario;
        let trial = &timeline.offer().trial;
        let entries = log_entries(trial.run.lane(timeline.lane), &viewer.window.get().minutes());
        if entries.is_empty() {
            return hint("Capacity did not change and nothing throttled in the time shown.");
        }
        let mut remedies = Vec::new();
        let finder = &mut text::TermFinder::default();
        let mut row = |entry: &LogEntry| {
            let [what, why] = text::log::entry(scenario, &trial.setup, timeline.lane, entry);
            let remedy =
                text::log::remedy(entry.event).filter(|remedy| !remedies.contains(&remedy.to_string()));
            remedies.extend(remedy.as_ref().map(ToString::to_string));
            let repeats = text::log::repeats(entry);
            let [what, why] = [what, why].map(|words| prose_in(&words, finder));
            let remedy = remedy.map(|words| hint_of(prose_in(&words, finder)));
            let minute = entry.minute as f64;
            let class = if matches!(entry.event, LogEvent::Throttle { .. }) { "throttled" } else { "" };
            let show = move |()| {
                viewer.steer(|window| window.sized(MINUTES_PER_HOUR as f64).centred(minute));
                focus_soon(".timeline .plot");
            };
            any_view! {
                <li>
                    <Button label=Calendar::of(scenario).moment(entry.minute) class="plain" on_click=show />
                    <div><strong class=class>{what}</strong>" "{why}{prose(&repeats)}{remedy}</div>
                </li>
            }
        };
        any_view! { <ul class="log">{entries.iter().map(&mut row).collect::<Vec<_>>()}</ul> }
    });
    any_view! { <section class="card"><h2>"What happened"</h2>{content}</section> }
}
