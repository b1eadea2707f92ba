//! The one recommendation, which every screen reads.

use super::today::Today;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, Offers, WORTHWHILE_SHARE, is_worthwhile};
use crate::calc::history::record::History;
use crate::calc::lane::{Pair, PerLane};
use crate::calc::quantity::{MINUTES_PER_DAY, Money};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::trace::FINE_PERIOD;

/// Why the input cannot show its peak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HiddenPeak {
    /// The operation at this position gives only an average.
    Average(usize),
    CoarseTrace,
    ShortTrace,
}

/// Lost demand of this share of a lane's peak shapes the setup.
const LARGE_ESTIMATE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeakEvidence {
    /// It is under a week, or it does not show its peak.
    TooLittle,
    /// Much of its peak is an estimate of what was throttled.
    Estimated,
    /// It was throttled by what may be a hot key, and the capacity that is kept for that is a guess.
    InferredHotKey,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub offer: Offer,
    /// The advice is to change nothing, and `offer` is the table as it is today.
    pub keeps_today: bool,
    /// What it takes off today's bill. It is negative where ending the throttling costs more.
    pub saving: Option<Money>,
    /// The advice if no new reservation were allowed. A reservation's saving is measured against it.
    pub unreserved: Offer,
    /// With the mode that would win if the traffic were as even as it looks.
    pub hidden_peak: Option<(HiddenPeak, Mode)>,
    /// There is traffic, and the input shows its peak.
    pub is_settled: bool,
    /// Why no reservation can be advised on this traffic, whatever it would save.
    pub against_reserving: Option<WeakEvidence>,
    /// The shortest reservation worth having that is longer than the user allows.
    pub longer_commitment: Option<Mode>,
}

impl Advice {
    pub fn of(
        scenario: &Scenario,
        demand: &Demand,
        offers: &Offers,
        today: Option<&Today>,
        history: Option<&History>,
    ) -> Self {
        let best_of = |is_among: &dyn Fn(Mode) -> bool| {
            offers.iter().filter(|offer| is_among(offer.mode)).fold(offers.on_demand(), better)
        };
        let on_demand = best_of(&Mode::is_on_demand);
        let simple = best_of(&|mode| mode != Mode::Tuned && mode.term().is_none());
        let tuned = offers.get(Mode::Tuned).filter(|tuned| tuned.earns_its_place_over(simple));
        let mut cheapest = tuned.unwrap_or(simple);
        if scenario.workload.trace.is_some() && !cheapest.is_worth_leaving(on_demand) {
            cheapest = on_demand;
        }

        let hidden_peak = hidden_peak(scenario).filter(|_| !scenario.table.must_be_on_demand());
        let is_settled = hidden_peak.is_none() && demand.total() > 0.0;
        // A description alone says nothing of traffic, so it supports no saving. Metrics can show that a table is idle.
        let today = today.filter(|_| demand.lanes().any(|lane| demand.has_evidence(scenario, lane)));
        let change = if is_settled { cheapest } else { on_demand };
        let kept = today.filter(|today| today.carries_the_traffic).map(|today| &today.offer);
        let kept = kept.filter(|today| !is_worthwhile(change.total(), today.total()));
        let unreserved = kept.unwrap_or(change);

        let against_reserving = if hidden_peak.is_some() || !demand.shows_a_week() {
            Some(WeakEvidence::TooLittle)
        } else if history.is_some_and(|history| is_largely_estimated(demand, history)) {
            Some(WeakEvidence::Estimated)
        } else {
            history.filter(|history| !history.floors.is_empty()).map(|_| WeakEvidence::InferredHotKey)
        };
        let may_reserve = is_settled && against_reserving.is_none();
        let reserved = || offers.iter().filter(|offer| may_reserve && offer.bill.blocks() > 0.0);
        let is_allowed = |offer: &&Offer| offer.mode.term() <= scenario.assumptions.commit;
        let worthwhile =
            reserved().filter(is_allowed).filter(|offer| is_worthwhile(offer.total(), unreserved.total()));
        let reservation = worthwhile.reduce(better);
        let winner = reservation.unwrap_or(unreserved);
        let longer =
            reserved().find(|offer| !is_allowed(offer) && is_worthwhile(offer.total(), winner.total()));
        Self {
            offer: winner.clone(),
            keeps_today: kept.is_some() && reservation.is_none(),
            saving: today.map(|today| today.offer.total() - winner.total()),
            unreserved: unreserved.clone(),
            hidden_peak: hidden_peak.map(|why| (why, cheapest.mode)),
            is_settled,
            against_reserving,
            longer_commitment: longer.map(|offer| offer.mode),
        }
    }
}

impl Offer {
    /// More to manage must be safer, or save enough.
    pub(super) fn earns_its_place_over(&self, simpler: &Self) -> bool {
        self.beats(simpler) && (!simpler.trial.is_safe() || is_worthwhile(self.total(), simpler.total()))
    }

    /// A trace is one sample of the traffic, and on-demand is the safer bet on the next.
    fn is_worth_leaving(&self, on_demand: &Self) -> bool {
        !on_demand.trial.is_safe() || self.total() <= on_demand.total() * (1.0 - WORTHWHILE_SHARE.fraction())
    }
}

fn better<'a>(best: &'a Offer, next: &'a Offer) -> &'a Offer {
    if next.beats(best) { next } else { best }
}

fn is_largely_estimated(demand: &Demand, history: &History) -> bool {
    demand.lanes().any(|lane| {
        history.lost(lane).periods.iter().any(|&(_, units)| units > demand.load(lane).peak * LARGE_ESTIMATE)
    })
}

pub(super) fn hidden_peak(scenario: &Scenario) -> Option<HiddenPeak> {
    match &scenario.workload.trace {
        Some(trace) if trace.period > FINE_PERIOD => Some(HiddenPeak::CoarseTrace),
        Some(trace) => (trace.minutes() < MINUTES_PER_DAY).then_some(HiddenPeak::ShortTrace),
        None => averaged_operation(scenario).map(HiddenPeak::Average),
    }
}

/// The first operation whose rate is an average that could hide a peak. One Query a day on a busy table hides none:
/// even if all of a period's requests came at once, they would take no more units than one second of the other traffic.
fn averaged_operation(scenario: &Scenario) -> Option<usize> {
    let has_peaks = scenario.workload.shape.peaks_at_all();
    let Scenario { table, workload, .. } = scenario;
    let mut spare: PerLane<f64> = table.resources().map(|_| Pair::default()).collect();
    for operation in workload.operations.iter().filter(|operation| operation.average(has_peaks).is_none()) {
        for resource in table.resources() {
            spare[resource.lane(operation.direction())] +=
                operation.units_in(table, resource).0 * operation.rate.per_second();
        }
    }
    workload.operations.iter().position(|operation| {
        let Some(average) = operation.average(has_peaks) else { return false };
        table.resources().any(|resource| {
            let spare = &mut spare[resource.lane(operation.direction())];
            *spare -= operation.units_in(table, resource).0 * average.count;
            *spare < 0.0
        })
    })
}
