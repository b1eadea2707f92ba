//! Every minute of one lane under one option. A plan keeps only events, so this runs it again.

use std::sync::Arc;

use super::demand::Lane;
use super::load::PerMinute;
use super::plan::{Mode, Offer, Plan};
use super::simulate::{Minute, Rules, simulate};

pub struct Timeline {
    pub plan: Arc<Plan>,
    pub mode: Mode,
    pub lane: Lane,
    pub minutes: Vec<Minute>,
}

impl Timeline {
    /// A reservation runs as the option beneath it, an option that the table may not have as the
    /// verdict's, and a lane that is gone as the table's.
    pub fn new(plan: Arc<Plan>, mode: Mode, lane: Lane) -> Self {
        let lane = if lane.resource < plan.demand.loads.len() { lane } else { Lane { resource: 0, ..lane } };
        let offer = plan.offer(mode).unwrap_or(plan.winner());
        let rules = Rules { watch: Some(lane), ..Rules::of(&plan.scenario) };
        let (mode, minutes) = (offer.base(), simulate(&plan.demand, &offer.trial.setup, &rules).watched);
        Self { plan, mode, lane, minutes }
    }

    pub fn offer(&self) -> &Offer {
        self.plan.offer(self.mode).unwrap_or(self.plan.winner())
    }

    /// Units a minute.
    pub fn demand(&self) -> PerMinute<'_> {
        self.plan.demand.load(self.lane).per_minute()
    }
}
