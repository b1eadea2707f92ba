//! Which option to choose, and what the user should know about the choice.

use super::demand::{Demand, units_by_resource};
use super::plan::{Mode, Offer};
use super::quantity::{MINUTES_PER_DAY, Money, Pair};
use super::scenario::Scenario;
use super::sizing::accepted_units;

/// A reservation is worth its risk only if it saves this share and this much a month.
pub const RESERVATION_SHARE: f64 = 0.10;
pub const RESERVATION_SAVING: Money = Money(10.0);
/// A trace with a longer period cannot show that provisioned capacity is safe.
pub const FINE_PERIOD: usize = 5;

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
    /// Acceptable throttling comes first, then less throttling, then the bill. A tie is no win.
    pub fn beats(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.trial, &other.trial);
        let both_acceptable = mine.acceptable && theirs.acceptable;
        if !both_acceptable && (mine.throttled - theirs.throttled).abs() > 1e-9 * theirs.throttled {
            return mine.throttled < theirs.throttled;
        }
        self.is_cheaper_than(other)
    }

    fn is_cheaper_than(&self, other: &Self) -> bool {
        self.total() < other.total() * (1.0 - 1e-9)
    }

    fn is_worth_reserving_over(&self, other: &Self) -> bool {
        let saving = other.total() - self.total();
        self.beats(other) && saving >= RESERVATION_SAVING && saving >= other.total() * RESERVATION_SHARE
    }
}

impl Verdict {
    pub fn of(scenario: &Scenario, demand: &Demand, offers: &[Offer]) -> Self {
        let must_be_on_demand = scenario.table.vector_indexes > 0;
        let (plain, reserved) = if must_be_on_demand { (&offers[..1], &[][..]) } else { offers.split_at(3) };
        let allowed =
            |offer: &Offer| matches!(offer.mode, Mode::Reserved(term) if Some(term) <= scenario.commit);
        let best_plain = plain.iter().fold(&plain[0], better);
        let worthwhile =
            reserved.iter().filter(|offer| allowed(offer) && offer.is_worth_reserving_over(best_plain));
        let best = worthwhile.fold(best_plain, better);
        let hidden_peak = hidden_peak(scenario).filter(|_| !must_be_on_demand).map(|why| (why, best.mode));
        let settled = hidden_peak.is_none() && demand.total() > 0.0;
        let winner = if settled { best } else { &plain[0] };
        let cheapest =
            plain.iter().fold(winner, |best, next| if next.is_cheaper_than(best) { next } else { best });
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
    match &scenario.trace {
        Some(trace) if trace.period > FINE_PERIOD => Some(HiddenPeak::CoarseTrace),
        Some(trace) => (trace.minutes() < MINUTES_PER_DAY).then_some(HiddenPeak::ShortTrace),
        None => averaged_operation(scenario).map(HiddenPeak::Average),
    }
}

/// An average is harmless if its whole period's units, all at once, are no more than one second of
/// the traffic whose rate is known: one Query a day on a busy table, say.
fn averaged_operation(scenario: &Scenario) -> Option<usize> {
    let has_peaks = scenario.shape.peaks_at_all();
    let mut spare = vec![Pair::<f64>::default(); scenario.scalings().count()];
    for operation in scenario.operations.iter().filter(|operation| operation.average(has_peaks).is_none()) {
        for (spare, units) in spare.iter_mut().zip(units_by_resource(scenario, operation)) {
            spare[operation.direction()] += units.0 * operation.rate.per_second();
        }
    }
    scenario.operations.iter().position(|operation| {
        operation.average(has_peaks).is_some_and(|average| {
            spare.iter_mut().zip(units_by_resource(scenario, operation)).any(|(spare, units)| {
                spare[operation.direction()] -= units.0 * average.count;
                spare[operation.direction()] < 0.0
            })
        })
    })
}
