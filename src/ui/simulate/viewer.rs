//! Which option, lane and minutes are in view. Until the user chooses, it follows the most telling.

use std::sync::Arc;

use leptos::prelude::*;

use crate::calc::demand::Lane;
use crate::calc::log::{telling_lane, telling_window};
use crate::calc::plan::Mode;
use crate::calc::timeline::Timeline;
use crate::chart::window::Window;
use crate::ui::app::app;
use crate::ui::kit::effect;

#[derive(Clone, Copy)]
pub struct Viewer {
    pub mode: RwSignal<Mode>,
    pub chosen_lane: RwSignal<Option<Lane>>,
    pub chosen_window: RwSignal<Option<Window>>,
    pub timeline: Memo<Arc<Timeline>>,
    pub lane: Memo<Lane>,
    pub window: Memo<Window>,
}

impl Viewer {
    pub fn new() -> Self {
        let app = app();
        let mode = RwSignal::new(Mode::AutoScaling);
        let (chosen_lane, chosen_window) = (RwSignal::new(None), RwSignal::new(None::<Window>));
        effect(move || (app.replaced.track(), chosen_lane.set(None), chosen_window.set(None)));
        let timeline = Memo::new_with_compare(
            move |_| {
                let plan = app.plan.get();
                let run = &plan.offer(mode.get()).unwrap_or(plan.winner()).trial.run;
                let lane = chosen_lane.get().unwrap_or_else(|| telling_lane(&plan.demand, run));
                Arc::new(Timeline::new(plan, mode.get(), lane))
            },
            |_, _| true,
        );
        let window = Memo::new(move |_| {
            let timeline = timeline.get();
            let (demand, run) = (&timeline.plan.demand, &timeline.offer().trial.run);
            match chosen_window.get() {
                Some(window) => window.within(demand.minutes()),
                None => Window::new(telling_window(demand, run, timeline.lane), demand.minutes()),
            }
        });
        Self {
            mode,
            chosen_lane,
            chosen_window,
            timeline,
            lane: Memo::new(move |_| timeline.read().lane),
            window,
        }
    }

    pub fn steer(self, change: impl FnOnce(Window) -> Window) {
        self.chosen_window.set(Some(change(self.window.get_untracked())));
    }
}
