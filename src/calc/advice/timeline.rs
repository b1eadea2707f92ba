//! One lane under one option. A plan keeps only events, so the minutes in view are worked out from those.

use std::ops::Range;
use std::sync::Arc;

use super::plan::Plan;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::Offer;
use crate::calc::history::record::History;
use crate::calc::lane::Lane;
use crate::calc::simulate::log::{lane_of_interest, window_around, window_of_interest};
use crate::calc::simulate::playback::Playback;
use crate::calc::simulate::rules::Rules;

pub struct Timeline {
    pub plan: Arc<Plan>,
    pub mode: Mode,
    pub lane: Lane,
}

impl Timeline {
    /// A reservation runs as the option beneath it, an option that the table lacks as on-demand, and a lane
    /// that is gone as the table's. With no lane given, it takes the one that is most worth a look.
    pub fn new(plan: Arc<Plan>, mode: Mode, lane: Option<Lane>) -> Self {
        let offer = plan.offer_or_on_demand(mode);
        let recorded = plan.history.as_ref().map(|history| history.worst().lane);
        let lane = lane.or(recorded).unwrap_or_else(|| lane_of_interest(&plan.demand, &offer.trial.run));
        let lane = if plan.demand.loads.get(lane).is_some() { lane } else { Lane::table(lane.direction) };
        let mode = offer.base();
        Self { plan, mode, lane }
    }

    pub fn offer(&self) -> &Offer {
        self.plan.offer_or_on_demand(self.mode)
    }

    /// The minutes around the lane's worst recorded throttling, else its worst simulated, else its busiest day.
    pub fn window_of_interest(&self) -> Range<usize> {
        let worst = self.plan.history.as_ref().map(History::worst).filter(|worst| worst.lane == self.lane);
        match worst {
            Some(worst) => window_around(&self.plan.demand, &worst.minutes),
            None => window_of_interest(&self.plan.demand, &self.offer().trial.run, self.lane),
        }
    }

    pub fn minutes(&self, window: &Range<usize>) -> Playback<'_> {
        let trial = &self.offer().trial;
        let rules = Rules::of(&self.plan.scenario);
        Playback::new(&self.plan.demand, &trial.setup, &rules, &trial.run, self.lane).during(window)
    }

    /// The stretches of minutes in which the simulation throttles, whatever the cause, in order.
    pub fn throttled(&self) -> Vec<Range<usize>> {
        let spans = &self.offer().trial.run.lane(self.lane).throttled_spans;
        let unbroken = spans.chunk_by(|before, after| before.minutes.end == after.minutes.start);
        unbroken.map(|spans| spans[0].minutes.start..spans[spans.len() - 1].minutes.end).collect()
    }
}
