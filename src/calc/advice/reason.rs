//! Why the winner wins.

use super::plan::Plan;
use super::sizing::DEFAULT_TARGETS;
use super::verdict::HiddenPeak;
use crate::calc::cost::offer::{Mode, Offer};
use crate::calc::lane::Resource;
use crate::calc::quantity::Percent;
use crate::calc::table::policy::Setup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason<'a> {
    VectorIndex,
    NoTraffic,
    /// With the option that would be cheaper if the traffic were as even as it looks.
    HiddenPeak(HiddenPeak, Option<&'a Offer>),
    AllThrottle,
    OthersThrottle,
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
    BlocksInUse,
}

impl Plan {
    pub fn reason(&self) -> Reason<'_> {
        let winner = self.winner();
        if self.scenario.table.must_be_on_demand() {
            return Reason::VectorIndex;
        }
        if self.demand.total() == 0.0 {
            return Reason::NoTraffic;
        }
        if let Some((why, if_even)) = self.verdict.hidden_peak {
            return Reason::HiddenPeak(
                why,
                self.offer(if_even).filter(|offer| offer.total() < winner.total()),
            );
        }
        match self.rival() {
            _ if !winner.trial.acceptable => Reason::AllThrottle,
            None => Reason::OthersThrottle,
            Some(rival) if rival.total() <= winner.total() => Reason::SameCostAs(rival),
            Some(rival) => Reason::CheaperThan(rival, self.advantage_over(rival)),
        }
    }

    /// What the winner is measured against: on-demand if it is safe, else the best safe option with no commitment.
    fn rival(&self) -> Option<&Offer> {
        let others = self
            .offers
            .unreserved()
            .filter(|other| other.mode != self.verdict.winner && other.trial.acceptable);
        others.reduce(
            |rival, next| if rival.mode != Mode::OnDemand && next.beats(rival) { next } else { rival },
        )
    }

    fn advantage_over(&self, rival: &Offer) -> Advantage {
        let used = self.break_even.utilization();
        let is_busy = used > self.break_even.percent();
        match self.verdict.winner {
            _ if self.winner().bill.throughput().0 == 0.0 && self.scenario.account.free_tier => {
                Advantage::FreeTier
            }
            Mode::OnDemand if rival.mode == Mode::Fixed && !is_busy => Advantage::LowUse(used),
            Mode::OnDemand => Advantage::NothingIdle,
            Mode::Fixed if is_busy => Advantage::HighUse(used),
            Mode::Fixed => Advantage::AlreadyCovered,
            Mode::AutoScaling => Advantage::FollowsTraffic,
            Mode::Reserved(_) => Advantage::BlocksInUse,
        }
    }

    /// Whether auto scaling was given a target below the usual one, because that would throttle.
    pub fn has_lowered_target(&self) -> bool {
        let Setup::AutoScaling(policies) = &self.offers.auto_scaling.trial.setup else { return false };
        self.scenario.policy.read.target.is_none()
            && policies[Resource::Table].read.target != DEFAULT_TARGETS[0]
    }
}
