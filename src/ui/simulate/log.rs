//! What happened in the minutes that the timeline shows.

use leptos::prelude::*;

use super::viewer::Viewer;
use crate::calc::log::{self, Entry, Event};
use crate::formats::calendar::Calendar;
use crate::formats::number::number;
use crate::formats::words;
use crate::ui::kit::*;

pub fn card(viewer: Viewer) -> AnyView {
    let content = live(move || {
        let timeline = viewer.timeline.get();
        let (scenario, trial) = (&timeline.plan.scenario, &timeline.offer().trial);
        let entries = log::entries(trial.run.lane(timeline.lane), &viewer.window.get().minutes());
        if entries.is_empty() {
            return hint("Capacity did not change and nothing throttled in the time shown.");
        }
        let mut remedies: Vec<&str> = Vec::new();
        let mut row = |entry: &Entry| {
            let [what, why] = words::log::entry(scenario, &trial.setup, timeline.lane, entry);
            let remedy = words::log::remedy(entry.event).filter(|remedy| !remedies.contains(remedy));
            remedies.extend(remedy);
            let repeats = match (entry.count, entry.all_equal) {
                (1, _) => String::new(),
                (count, true) => format!(" The same {} times.", number(count as f64)),
                (count, false) => format!(" The largest of {}.", number(count as f64)),
            };
            let (minute, class) = (
                entry.minute as f64,
                if matches!(entry.event, Event::Throttle { .. }) { "throttled" } else { "" },
            );
            let show = move |()| {
                viewer.steer(|window| window.sized(60.0).centred(minute));
                focus_soon(".timeline .plot".to_owned());
            };
            view! {
                <li>
                    <Button label=Calendar::of(scenario).moment(entry.minute) class="plain" on_click=show />
                    <div><strong class=class>{what}</strong>" "{why}{repeats}{remedy.map(hint)}</div>
                </li>
            }
            .into_any()
        };
        view! { <ul class="log">{entries.iter().map(&mut row).collect::<Vec<_>>()}</ul> }.into_any()
    });
    view! { <section class="card"><h2>"What happened"</h2>{content}</section> }.into_any()
}
