//! Which option to choose, and what the user should know about the choice.

use crate::calc::cost::offer::{Mode, Offer, Offers, accepted_units};
use crate::calc::lane::{Pair, PerLane};
use crate::calc::quantity::{MINUTES_PER_DAY, Money, Percent};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::trace::FINE_PERIOD;

/// A reservation is worth its risk only if it saves this share and this much a month.
pub const RESERVATION_SHARE: Percent = Percent(10.0);
pub const RESERVATION_SAVING: Money = Money(10.0);

/// Why the input cannot show its peak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HiddenPeak {
    /// The operation at this position gives only an average.
    Average(usize),
    CoarseTrace,
    ShortTrace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub winner: Mode,
    /// With the mode that would win if the traffic were as even as it looks.
    pub hidden_peak: Option<(HiddenPeak, Mode)>,
    /// The cheapest allowed option, where it lost because it throttles.
    pub lost_on_throttling: Option<Mode>,
    /// Without burst capacity, which AWS does not guarantee, the winner would throttle too much.
    pub leans_on_burst: bool,
    /// The shortest reservation worth having that is longer than the user allows.
    pub longer_commitment: Option<Mode>,
}

impl Offer {
    fn is_worth_reserving_over(&self, other: &Self) -> bool {
        let saving = other.total() - self.total();
        self.beats(other)
            && saving >= RESERVATION_SAVING
            && saving >= other.total() * RESERVATION_SHARE.fraction()
    }
}

impl Verdict {
    pub fn of(scenario: &Scenario, demand: &Demand, offers: &Offers) -> Self {
        let Offers { on_demand, reserved, .. } = offers;
        let allowed = |offer: &Offer| offer.mode.term() <= scenario.assumptions.commit;
        let best_unreserved = offers.unreserved().fold(on_demand, better);
        let worthwhile =
            reserved.iter().filter(|offer| allowed(offer) && offer.is_worth_reserving_over(best_unreserved));
        let best = worthwhile.fold(best_unreserved, better);
        let hidden_peak =
            hidden_peak(scenario).filter(|_| !scenario.table.must_be_on_demand()).map(|why| (why, best.mode));
        let settled = hidden_peak.is_none() && demand.total() > 0.0;
        let winner = if settled { best } else { on_demand };
        let cheapest = offers
            .unreserved()
            .fold(winner, |best, next| if next.is_cheaper_than(best) { next } else { best });
        let run = &winner.trial.run;
        let longer = reserved.iter().find(|offer| !allowed(offer) && offer.is_worth_reserving_over(winner));
        Self {
            winner: winner.mode,
            hidden_peak,
            lost_on_throttling: Some(cheapest.mode)
                .filter(|&mode| mode != winner.mode && !cheapest.trial.acceptable),
            leans_on_burst: winner.trial.acceptable
                && run.throttled() + run.burst() > accepted_units(scenario, demand),
            longer_commitment: longer.filter(|_| settled).map(|offer| offer.mode),
        }
    }
}

fn better<'a>(best: &'a Offer, next: &'a Offer) -> &'a Offer {
    if next.beats(best) { next } else { best }
}

fn hidden_peak(scenario: &Scenario) -> Option<HiddenPeak> {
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
