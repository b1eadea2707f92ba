//! Every minute of one lane under one option. A plan keeps only events, so this runs it again.

use std::ops::Range;
use std::sync::Arc;

use super::plan::Plan;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::Offer;
use crate::calc::history::record::History;
use crate::calc::lane::Lane;
use crate::calc::simulate::log::{lane_of_interest, window_around, window_of_interest};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::run::Minute;
use crate::calc::simulate::simulate;
use crate::calc::traffic::load::Minutes;

pub struct Timeline {
    pub plan: Arc<Plan>,
    pub mode: Mode,
    pub lane: Lane,
    pub minutes: Vec<Minute>,
}

impl Timeline {
    /// A reservation runs as the option beneath it, an option that the table lacks as on-demand, and a lane
    /// that is gone as the table's. With no lane given, it takes the one that is most worth a look.
    pub fn new(plan: Arc<Plan>, mode: Mode, lane: Option<Lane>) -> Self {
        let offer = plan.offer_or_on_demand(mode);
        let recorded = plan.history.as_ref().map(|history| history.worst().lane);
        let lane = lane.or(recorded).unwrap_or_else(|| lane_of_interest(&plan.demand, &offer.trial.run));
        let lane = if plan.demand.loads.get(lane).is_some() { lane } else { Lane::table(lane.direction) };
        let rules = Rules { watch: Some(lane), ..Rules::of(&plan.scenario) };
        let mode = offer.base();
        let minutes = simulate(&plan.demand, &offer.trial.setup, &rules).watched;
        Self { plan, mode, lane, minutes }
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

    pub fn demand(&self) -> Minutes<'_> {
        self.plan.demand.load(self.lane).minutes()
    }
}
