//! What else bears on the choice.

use super::notices::Notice;
use super::plan::Plan;
use super::tune::RaisedMaximum;
use crate::calc::cost::line::Line;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, is_worthwhile};
use crate::calc::cost::prices::TableClass;
use crate::calc::lane::{Lane, Resource};
use crate::calc::quantity::Money;
use crate::calc::simulate::run::ThrottleCause;
use crate::calc::simulate::safety::Safety;

/// A difference that rounds to no cent is none.
pub(super) const HALF_A_CENT: Money = Money(0.005);

#[derive(Clone, Debug, PartialEq)]
pub enum Caveat<'a> {
    /// The bill with today's capacity, and how the winner's compares.
    Today(Money, AgainstToday),
    /// The free tier would cover today's capacity.
    MayBeFreeToday,
    /// The table throttled, and the simulation does not, so the advice may be no cure.
    ThrottlingNotReproduced,
    /// The table has weekly actions that the advice does without.
    DropsSchedule,
    /// The table has actions that the model cannot follow, and they would still run.
    OtherActionsStay,
    /// The other table class would bring the bill to this.
    OtherClass(TableClass, Money),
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
    /// A description alone says nothing of traffic, so no saving can be claimed.
    Unknown,
    Saves(Money),
    CostsMore(Money),
    Same,
}

impl Plan {
    /// The most important first.
    pub fn caveats(&self) -> Vec<Caveat<'_>> {
        let winner = self.winner();
        let is_tuned = winner.base() == Mode::Tuned;
        let is_settled = self.advice.is_settled;
        let is_unread = |&gsi: &Resource| self.demand.is_unread(&self.scenario, gsi);
        let unread: Vec<Resource> = self.scenario.table.gsi_resources().filter(is_unread).collect();
        let mut caveats = self.about_today();
        caveats.extend(self.tuning.raised.iter().filter(|_| is_tuned).copied().map(Caveat::RaisedMaximum));
        let about_the_choice = [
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
        ];
        caveats.extend(about_the_choice.into_iter().flatten());
        let class =
            Some(self.class_choice()).filter(|choice| is_worthwhile(choice.other_bill, choice.own_bill));
        caveats.extend(class.map(|choice| Caveat::OtherClass(choice.own.other(), choice.other_bill)));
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
                (is_known && !trial.is_safe()).then_some(Caveat::NoMarginEvenSo)
            }
            (Safety::Throttles, _) => Some(Caveat::ThrottlesEvenSo),
            (Safety::NoMargin, _) => Some(Caveat::NoMarginEvenSo),
            (Safety::Safe, span) => span.map(|_| Caveat::ThrottlesAcceptably),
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

    fn policy_for_the_incident(&self) -> Option<Caveat<'_>> {
        let history = self.history.as_ref().filter(|history| history.is_curable())?;
        Some(Caveat::WouldHaveCarried(self.offer(Mode::Tuned)?, history.worst().lane))
    }

    /// What would be different with the free tier, where that is off.
    fn with_free_tier(&self) -> Option<Caveat<'_>> {
        if self.scenario.account.free_tier {
            return None;
        }
        let mut changed = self.scenario.clone();
        changed.account.free_tier = true;
        let today = self.today.as_ref().map(|today| today.repriced(&changed).offer);
        if today.is_some_and(|today| !today.mode.is_on_demand() && today.bill.throughput().0 == 0.0) {
            return Some(Caveat::MayBeFreeToday);
        }
        let free = self.repriced(&changed).offer;
        (free.mode != self.winner().mode).then(|| Caveat::FreeTierWinner(free.mode, free.total()))
    }
}
