//! What else bears on the choice.

use super::class::ClassChoice;
use super::notices::Notice;
use super::plan::Plan;
use super::tune::RaisedMaximum;
use super::verdict::WeakEvidence;
use crate::calc::cost::line::Line;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, is_worthwhile};
use crate::calc::lane::{Lane, Resource};
use crate::calc::quantity::Money;
use crate::calc::simulate::run::ThrottleCause;
use crate::calc::simulate::safety::Safety;

/// A difference that rounds to no cent is none.
const HALF_A_CENT: Money = Money(0.005);

#[derive(Clone, Debug, PartialEq)]
pub enum Caveat<'a> {
    /// The bill with today's capacity, and how the winner's compares.
    Today(Money, AgainstToday),
    /// No file gives the policy that moves the table's capacity, so it cannot be tried on this traffic.
    UnknownPolicy,
    /// The lane's hot key is only inferred, so less than this capacity is not safe.
    KeepsCapacity(Lane, u64),
    /// The reason is about a limit of on-demand, so it does not say that a vector index allows nothing else.
    MustBeOnDemand,
    /// This reservation would pay, but on a peak that is largely an estimate of throttled requests.
    EstimateBarsReservation(&'a Offer),
    /// The free tier would cover today's capacity.
    MayBeFreeToday,
    /// The table throttled, and the simulation does not, so the advice may be no cure.
    ThrottlingNotReproduced,
    /// The table has scheduled actions that the advice does without.
    DropsSchedule,
    /// The table has actions that the model cannot follow, and they would still run.
    OtherActionsStay,
    /// The other table class would save enough.
    OtherClass(ClassChoice),
    /// The tuned policy, which lost, and the lane whose recorded throttling it would have prevented.
    WouldHaveCarried(&'a Offer, Lane),
    RaisedMaximum(RaisedMaximum),
    /// The winner throttles, and the user accepts that much.
    ThrottlesAcceptably,
    /// The winner throttles for a cause that no capacity cures.
    HotKey,
    /// The winner was chosen for another reason than its safety, and throttles too much.
    ThrottlesEvenSo,
    NoMarginEvenSo,
    CheaperButUnsafe(&'a Offer),
    /// A safe option that is cheaper, but not by enough.
    SavesTooLittle(&'a Offer),
    PreWarmingIsCharged,
    /// The winner's schedule was found by the search, which took the peaks to keep to the clock.
    KeepsToTheClock,
    LeansOnBurst,
    UnreadGsis(Vec<Resource>),
    LessThanAWeek,
    LongerCommitment(&'a Offer),
    /// The option that would win with the free tier, and its bill.
    FreeTierWinner(Mode, Money),
    /// AWS lists no price for this line.
    Unpriced(&'a Line),
    Notice(Notice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AgainstToday {
    /// The files say too little of the traffic or the policy to compare the two.
    Unknown,
    Saves(Money),
    CostsMore(Money),
    Same,
}

impl AgainstToday {
    pub fn of(saving: Money) -> Self {
        match saving {
            saved if saved >= HALF_A_CENT => Self::Saves(saved),
            saved if saved * -1.0 > HALF_A_CENT => Self::CostsMore(saved * -1.0),
            _ => Self::Same,
        }
    }
}

impl Plan {
    /// The most important first.
    pub fn caveats(&self) -> Vec<Caveat<'_>> {
        let winner = self.winner();
        let is_tuned = winner.base() == Mode::Tuned;
        let is_settled = self.advice.is_settled;
        let unread = self.unread_gsis();
        let mut caveats = self.about_today();
        caveats.extend(self.doubts());
        caveats.extend(self.tuning.raised.iter().filter(|_| is_tuned).copied().map(Caveat::RaisedMaximum));
        let about_the_choice = [
            (self.scenario.table.must_be_on_demand() && winner.mode.raises_a_limit())
                .then_some(Caveat::MustBeOnDemand),
            self.own_throttling(),
            self.policy_for_the_incident().filter(|_| is_settled && !is_tuned),
            self.cheaper_but_unsafe().map(Caveat::CheaperButUnsafe),
            self.cheapest_loser(true)
                .filter(|_| is_settled && !self.advice.keeps_today)
                .map(Caveat::SavesTooLittle),
            (winner.mode == Mode::PreWarmed).then_some(Caveat::PreWarmingIsCharged),
            (is_tuned && winner.trial.setup.schedules_a_minimum()).then_some(Caveat::KeepsToTheClock),
            (winner.trial.leans_on_burst && !self.advice.keeps_today).then_some(Caveat::LeansOnBurst),
            (!unread.is_empty()).then_some(Caveat::UnreadGsis(unread)),
            (is_settled && !self.demand.shows_a_week()).then_some(Caveat::LessThanAWeek),
            self.advice.longer_commitment.and_then(|mode| self.offer(mode)).map(Caveat::LongerCommitment),
            self.barred_by_the_estimate().map(Caveat::EstimateBarsReservation),
        ];
        caveats.extend(about_the_choice.into_iter().flatten());
        let class = Some(self.class_choice()).filter(ClassChoice::is_worthwhile);
        caveats.extend(class.map(Caveat::OtherClass));
        caveats.extend(self.with_free_tier());
        caveats.extend(winner.bill.lines.iter().filter(|line| line.price.is_none()).map(Caveat::Unpriced));
        caveats.extend(self.notices(winner).into_iter().map(Caveat::Notice));
        caveats
    }

    /// Where today's table is kept, what was recorded has already been weighed against its replay.
    fn own_throttling(&self) -> Option<Caveat<'_>> {
        let trial = &self.winner().trial;
        match (trial.safety, trial.run.worst_span()) {
            (_, Some((_, span))) if span.cause == ThrottleCause::HotKey => Some(Caveat::HotKey),
            _ if self.advice.keeps_today => {
                let is_known = self.today.as_ref().is_some_and(|today| today.is_setup_known);
                (is_known && trial.safety >= Safety::NoMargin).then_some(Caveat::NoMarginEvenSo)
            }
            (Safety::Throttles, _) => Some(Caveat::ThrottlesEvenSo),
            (Safety::NoMargin, _) => Some(Caveat::NoMarginEvenSo),
            (Safety::Safe | Safety::UnderFloor, span) => span.map(|_| Caveat::ThrottlesAcceptably),
        }
    }

    /// The cheapest option that lost because it is not safe.
    pub fn cheaper_but_unsafe(&self) -> Option<&Offer> {
        self.cheapest_loser(false).filter(|_| self.advice.is_settled)
    }

    /// Among the options with no commitment that cost less than the advice without one.
    pub(super) fn cheapest_loser(&self, is_safe: bool) -> Option<&Offer> {
        let advised = &self.advice.unreserved;
        let others = self
            .offers
            .iter()
            .filter(|offer| offer.mode.term().is_none() && offer.trial.is_safe() == is_safe);
        let cheaper = others.filter(|offer| offer.total() + HALF_A_CENT < advised.total());
        cheaper.reduce(|best, next| if next.is_cheaper_than(best) { next } else { best })
    }

    /// The shortest reservation that would be worth having.
    fn barred_by_the_estimate(&self) -> Option<&Offer> {
        let pays =
            |offer: &&Offer| offer.bill.blocks() > 0.0 && is_worthwhile(offer.total(), self.winner().total());
        self.offers
            .iter()
            .find(pays)
            .filter(|_| self.advice.against_reserving == Some(WeakEvidence::Estimated))
    }

    /// A policy that is tuned on less than the recorded traffic says nothing of the incident.
    fn policy_for_the_incident(&self) -> Option<Caveat<'_>> {
        let is_whole = self.scenario.trace_factor() >= 1.0;
        let history = self.history.as_ref().filter(|history| history.is_curable() && is_whole)?;
        Some(Caveat::WouldHaveCarried(self.offer(Mode::Tuned)?, history.worst().lane))
    }

    /// What would be different with the free tier, where that is off.
    fn with_free_tier(&self) -> Option<Caveat<'_>> {
        if self.scenario.account.free_tier {
            return None;
        }
        let mut changed = self.scenario.clone();
        changed.account.free_tier = true;
        let is_free = |offer: &Offer| offer.bill.throughput().0 == 0.0;
        // Reservations that the user owns may cover it already.
        let paid =
            self.today.as_ref().filter(|today| !today.offer.mode.is_on_demand() && !is_free(&today.offer));
        if paid.is_some_and(|today| is_free(&today.repriced(&changed).offer)) {
            return Some(Caveat::MayBeFreeToday);
        }
        let free = self.repriced(&changed).offer;
        (free.mode != self.winner().mode).then(|| Caveat::FreeTierWinner(free.mode, free.total()))
    }
}
