//! Why the winner wins.

use super::plan::Plan;
use super::sizing::DEFAULT_TARGETS;
use super::verdict::HiddenPeak;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::Offer;
use crate::calc::lane::Lane;
use crate::calc::quantity::Percent;
use crate::calc::table::policy::Setup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason<'a> {
    VectorIndex,
    NoTraffic,
    /// With the option that would be cheaper if the traffic were as even as it looks.
    HiddenPeak(HiddenPeak, Option<&'a Offer>),
    /// The table stays as it is. With the cheapest safe change, if that saves anything.
    NotWorthChanging(Option<&'a Offer>),
    /// On-demand's ceiling is what throttles.
    WarmsForThePeak,
    /// The user's on-demand maximum is what throttles.
    MaximumThrottles,
    OthersAreUnsafe,
    SameCostAs(&'a Offer),
    CheaperThan(&'a Offer, Advantage),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advantage {
    FreeTier,
    /// A fixed capacity would be this little used.
    LowUse(Percent),
    NothingIdle,
    HighUse(Percent),
    /// The free tier or earlier reservations pay for much of the capacity.
    AlreadyCovered,
    FollowsTraffic,
    RisesOnTime,
    BlocksInUse,
}

impl Plan {
    pub fn reason(&self) -> Reason<'_> {
        let winner = self.winner();
        if self.scenario.table.must_be_on_demand() && !winner.mode.raises_a_limit() {
            return Reason::VectorIndex;
        }
        if self.demand.total() == 0.0 && !self.advice.keeps_today {
            return Reason::NoTraffic;
        }
        if let Some((why, if_even)) = self.advice.hidden_peak {
            return Reason::HiddenPeak(
                why,
                self.offer(if_even).filter(|offer| offer.total() < winner.total()),
            );
        }
        match self.rival() {
            _ if self.advice.keeps_today => Reason::NotWorthChanging(self.cheapest_loser(true)),
            _ if winner.mode == Mode::PreWarmed => Reason::WarmsForThePeak,
            _ if winner.mode == Mode::HigherMaximum => Reason::MaximumThrottles,
            None => Reason::OthersAreUnsafe,
            Some(rival) if !winner.is_cheaper_than(rival) => Reason::SameCostAs(rival),
            Some(rival) => Reason::CheaperThan(rival, self.advantage_over(rival)),
        }
    }

    /// What the winner is measured against. For a reservation that is the advice without it. Else it is
    /// on-demand if that is safe, or the cheapest safe option that costs no less.
    fn rival(&self) -> Option<&Offer> {
        let winner = self.winner();
        if winner.mode.term().is_some() {
            return Some(&self.advice.unreserved);
        }
        let is_rival = |other: &&Offer| {
            let is_same = other.trial.setup == winner.trial.setup;
            other.mode.term().is_none() && !is_same && other.trial.is_safe() && !other.is_cheaper_than(winner)
        };
        let others = self.offers.iter().filter(is_rival);
        others
            .reduce(|rival, next| if !rival.mode.is_on_demand() && next.beats(rival) { next } else { rival })
    }

    fn advantage_over(&self, rival: &Offer) -> Advantage {
        let winner = self.winner();
        let used = self.break_even.utilization();
        let is_busy = used > self.break_even.percent();
        match winner.mode {
            _ if winner.bill.throughput().0 == 0.0 && self.scenario.account.free_tier => Advantage::FreeTier,
            Mode::OnDemand if rival.mode == Mode::Fixed && !is_busy => Advantage::LowUse(used),
            Mode::OnDemand | Mode::HigherMaximum | Mode::PreWarmed => Advantage::NothingIdle,
            Mode::Fixed if is_busy && winner.bill.throughput().0 > 0.0 => Advantage::HighUse(used),
            Mode::Fixed => Advantage::AlreadyCovered,
            Mode::Tuned if winner.trial.setup.schedules_a_minimum() => Advantage::RisesOnTime,
            Mode::AutoScaling | Mode::Tuned => Advantage::FollowsTraffic,
            Mode::Reserved(_) => Advantage::BlocksInUse,
        }
    }

    /// Whether auto scaling was given a target below the usual one somewhere, because that would throttle.
    pub fn has_lowered_target(&self) -> bool {
        let Some(Setup::AutoScaling(policies)) =
            self.offer(Mode::AutoScaling).map(|offer| &offer.trial.setup)
        else {
            return false;
        };
        let has_no_target =
            |lane: Lane| self.scenario.policy_of(lane).is_some_and(|own| own.target.is_none());
        policies.lanes().any(|lane| has_no_target(lane) && policies[lane].target != DEFAULT_TARGETS[0])
    }
}
