//! The cheapest safe auto scaling policy. Each lane is searched alone, and then all are replayed together.
//! See `docs/advice.md`.

mod floor;
mod grid;
mod search;
mod windows;

use std::sync::Arc;

use self::grid::{COARSE_TARGET, HIGHEST_TARGET};
use self::search::{Found, LaneQuestion, search};
use super::sizing;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, Trial};
use crate::calc::lane::{Lane, PerLane};
use crate::calc::pause::pause;
use crate::calc::simulate::floor::Floor;
use crate::calc::simulate::safety::{Replays, Safety};
use crate::calc::table::policy::{Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::shape::ShapeKind;

/// A lane whose policies hold alone and fail beside the others this many times gets its peak as its minimum.
const MOST_RETRIES: usize = 5;

/// The user's maximum is what throttles on this lane, so the tuned policy has a higher one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RaisedMaximum {
    pub lane: Lane,
    /// The lowest of the user's maximums, scheduled ones included.
    pub from: u64,
    pub to: u64,
    /// The highest minute of the harder replay.
    pub needed: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub raised: Vec<RaisedMaximum>,
    /// Each search that was made, so that the next edit need not repeat it.
    searches: Vec<Arc<Searched>>,
}

#[derive(Debug)]
struct Searched {
    question: LaneQuestion,
    found: Found,
}

/// `own` is the user's auto scaling, or the textbook one.
pub async fn tune(
    scenario: &Scenario,
    replays: &Replays,
    own: &Offer,
    earlier: &Tuning,
) -> (Arc<Trial>, Tuning) {
    let demand = &replays.plain.demand;
    let mut tuner = Tuner { scenario, replays, earlier, tuning: Tuning::default() };
    let mut best = tuner.settle(Timetable::None, None).await;
    let cheapest_alone = tuner.settle(Timetable::WherePaying, Some(&best)).await;
    // Reads and writes share their decreases, so a schedule that needs fewer can be the cheaper one beside the rest.
    let one_decrease = tuner.settle(Timetable::OneDecrease, Some(&cheapest_alone)).await;
    let scheduled = if one_decrease.beats(&cheapest_alone) { one_decrease } else { cheapest_alone };
    if scheduled.earns_its_place_over(&best) {
        best = scheduled;
    }
    if own.trial.is_safe() && !best.is_cheaper_than(own) {
        return (Arc::new(Trial { mode: Mode::Tuned, ..(*own.trial).clone() }), tuner.tuning);
    }
    if let Setup::AutoScaling(policies) = &best.trial.setup {
        for lane in demand.lanes().filter(|&lane| demand.has_evidence(scenario, lane)) {
            let from = tuner.searched(lane, Vec::new()).await.found.too_low_a_maximum;
            let needed = replays.harder.demand.peak_units(lane) as u64;
            tuner.tuning.raised.extend(from.map(|from| RaisedMaximum {
                lane,
                from,
                to: policies[lane].max,
                needed,
            }));
        }
    }
    (best.trial, tuner.tuning)
}

#[derive(Clone, Copy, PartialEq)]
enum Timetable {
    None,
    /// On each lane, the schedule that is cheapest for it alone, if one pays.
    WherePaying,
    /// As `WherePaying`, but a lane takes a schedule that needs only one decrease after each peak, if that pays too.
    OneDecrease,
}

struct Tuner<'a> {
    scenario: &'a Scenario,
    replays: &'a Replays,
    earlier: &'a Tuning,
    tuning: Tuning,
}

impl Tuner<'_> {
    /// Lanes share their decreases and hold back each other's writes, so a policy that holds alone can fail
    /// beside the rest. It is then ruled out, and its lane is searched again. `known` saves a replay if it is the answer.
    async fn settle(&mut self, timetable: Timetable, known: Option<&Offer>) -> Offer {
        let Self { scenario, replays, .. } = *self;
        let demand = &replays.plain.demand;
        let mut ruled_out: PerLane<Vec<Policy>> = demand.loads.map(|_, _| Vec::new());
        let mut policies = sizing::default_policies(scenario, demand, sizing::DEFAULT_TARGETS[0]);
        loop {
            for lane in demand.lanes().filter(|&lane| demand.has_evidence(scenario, lane)) {
                let failed = ruled_out[lane].iter().take(MOST_RETRIES - 1).cloned().collect();
                let found = &self.searched(lane, failed).await.found;
                let where_paying = found.scheduled.as_ref().unwrap_or(&found.unscheduled);
                policies[lane] = match timetable {
                    _ if ruled_out[lane].len() >= MOST_RETRIES => &found.generous,
                    Timetable::None => &found.unscheduled,
                    Timetable::WherePaying => where_paying,
                    Timetable::OneDecrease => found.one_decrease.as_ref().unwrap_or(where_paying),
                }
                .clone();
                if let Some(least) = Floor::on(&replays.floors, lane) {
                    policies[lane].raise_to(least);
                }
            }
            let setup = Setup::AutoScaling(policies.clone());
            if let Some(known) = known.filter(|known| known.trial.setup == setup) {
                return known.clone();
            }
            pause().await;
            let trial = Trial::new(scenario, replays, Mode::Tuned, setup).await;
            let mut short = match trial.safety {
                Safety::Safe | Safety::UnderFloor => Vec::new(),
                Safety::NoMargin => replays.harder.run(&trial.setup).await.short_lanes(),
                Safety::Throttles => trial.run.short_lanes(),
            };
            short.retain(|&lane| ruled_out[lane].len() < MOST_RETRIES);
            if short.is_empty() {
                return Offer::new(scenario, demand, Arc::new(trial), None);
            }
            short.into_iter().for_each(|lane| ruled_out[lane].push(policies[lane].clone()));
        }
    }

    fn question(&self, lane: Lane, ruled_out: Vec<Policy>) -> LaneQuestion {
        let Scenario { workload, assumptions, .. } = self.scenario;
        let demand = &self.replays.plain.demand;
        let keeps_to_the_clock = match &workload.trace {
            Some(_) => demand.shows_a_week(),
            None => !matches!(workload.shape.kind, ShapeKind::Spikes | ShapeKind::Growth),
        };
        let is_coarse = workload.trace.as_ref().is_some_and(|trace| trace.period > 1);
        LaneQuestion {
            direction: lane.direction,
            settings: self.scenario.policy_of(lane).cloned().unwrap_or_default(),
            start: demand.start,
            sale: demand.sale.clone(),
            rules: self.replays.plain.rules.on(lane.resource),
            margins: self.replays.margins,
            // Each lane that throttles its whole share also costs the others their writes, so a retry asks for less.
            accepted: assumptions.accepted_throttling * 0.5f64.powi(ruled_out.len() as i32),
            highest_target: if is_coarse { COARSE_TARGET } else { HIGHEST_TARGET },
            may_schedule: assumptions.schedule && keeps_to_the_clock,
            ruled_out,
            load: demand.load(lane).clone(),
        }
    }

    async fn searched(&mut self, lane: Lane, ruled_out: Vec<Policy>) -> Arc<Searched> {
        let question = self.question(lane, ruled_out);
        let among = |tuning: &Tuning| tuning.searches.iter().find(|each| each.question == question).cloned();
        if let Some(known) = among(&self.tuning) {
            return known;
        }
        let searched = match among(self.earlier) {
            Some(known) => known,
            None => {
                let found = search(&question, self.replays, lane).await;
                Arc::new(Searched { question, found })
            }
        };
        self.tuning.searches.push(searched.clone());
        searched
    }
}
