//! Which option, lane and minutes are in view. Until the user chooses, it follows the worst throttling, or else the busiest time.

use std::sync::Arc;

use leptos::prelude::*;

use crate::calc::{Lane, Mode, Timeline, lane_of_interest, window_of_interest};
use crate::chart::window::Window;
use crate::ui::kit::{Derived, State, effect};
use crate::ui::state::app;

#[derive(Clone, Copy)]
pub struct Viewer {
    pub mode: State<Mode>,
    pub chosen_lane: State<Option<Lane>>,
    pub chosen_window: State<Option<Window>>,
    pub timeline: Memo<Arc<Timeline>>,
    pub lane: Derived<Lane>,
    pub window: Derived<Window>,
}

impl Viewer {
    pub fn new() -> Self {
        let app = app();
        let mode = State::new(Mode::AutoScaling);
        let chosen_lane = State::new(None);
        let chosen_window = State::new(None::<Window>);
        effect(move || {
            app.replaced.track();
            chosen_lane.set(None);
            chosen_window.set(None);
        });
        let timeline = Memo::new_with_compare(
            move |_| {
                let plan = app.plan.get();
                let run = &plan.offer_or_winner(mode.get()).trial.run;
                let lane = chosen_lane.get().unwrap_or_else(|| lane_of_interest(&plan.demand, run));
                Arc::new(Timeline::new(plan, mode.get(), lane))
            },
            // Comparing two timelines would cost more than it saves, so each counts as changed.
            |_, _| true,
        );
        let window = Derived::new(move || {
            let timeline = timeline.get();
            let demand = &timeline.plan.demand;
            let run = &timeline.offer().trial.run;
            match chosen_window.get() {
                Some(window) => window.within(demand.minutes()),
                None => Window::new(window_of_interest(demand, run, timeline.lane), demand.minutes()),
            }
        });
        let lane = Derived::new(move || timeline.read().lane);
        Self { mode, chosen_lane, chosen_window, timeline, lane, window }
    }

    pub fn steer(self, change: impl FnOnce(Window) -> Window) {
        self.chosen_window.set(Some(change(self.window.get_untracked())));
    }
}
