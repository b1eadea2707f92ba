//! What else bears on the choice.

use super::notices::Notice;
use super::plan::Plan;
use crate::calc::cost::line::Line;
use crate::calc::cost::offer::{Mode, Offer};
use crate::calc::quantity::Money;

/// A difference that rounds to no cent is none.
const HALF_A_CENT: Money = Money(0.005);

#[derive(Clone, Debug, PartialEq)]
pub enum Caveat<'a> {
    /// The bill with today's capacity, and how the winner's compares.
    Today(Money, AgainstToday),
    CheaperButThrottles(&'a Offer),
    ThrottlesAcceptably,
    /// The winner was chosen for another reason than its throttling, and throttles too much.
    ThrottlesEvenSo,
    LeansOnBurst,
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
        let verdict = &self.verdict;
        let winner = self.winner();
        let offer = |mode: Option<Mode>| self.offer(mode?);
        let had_no_choice = verdict.hidden_peak.is_some() || self.scenario.table.must_be_on_demand();
        let about_the_choice = [
            self.today().map(|today| self.against_today(today.bill.total())),
            offer(verdict.lost_on_throttling).map(Caveat::CheaperButThrottles),
            (winner.trial.acceptable && winner.trial.throttled.0 > 0.0)
                .then_some(Caveat::ThrottlesAcceptably),
            (!winner.trial.acceptable && had_no_choice).then_some(Caveat::ThrottlesEvenSo),
            verdict.leans_on_burst.then_some(Caveat::LeansOnBurst),
            offer(verdict.longer_commitment).map(Caveat::LongerCommitment),
            self.with_free_tier().map(|free| Caveat::FreeTierWinner(free.mode, free.total())),
        ];
        let mut caveats: Vec<Caveat> = about_the_choice.into_iter().flatten().collect();
        caveats.extend(winner.bill.lines.iter().filter(|line| line.price.is_none()).map(Caveat::Unpriced));
        caveats.extend(self.notices(winner).into_iter().map(Caveat::Notice));
        caveats
    }

    fn against_today(&self, today: Money) -> Caveat<'_> {
        let advised = self.winner().total();
        Caveat::Today(
            today,
            match today - advised {
                _ if self.demand.total() == 0.0 => AgainstToday::Unknown,
                saved if saved >= HALF_A_CENT => AgainstToday::Saves(saved),
                _ if advised - today > HALF_A_CENT => AgainstToday::CostsMore(advised - today),
                _ => AgainstToday::Same,
            },
        )
    }

    /// The winner with the free tier, where that is off and would change the verdict.
    fn with_free_tier(&self) -> Option<Offer> {
        if self.scenario.account.free_tier {
            return None;
        }
        let mut changed = self.scenario.clone();
        changed.account.free_tier = true;
        Some(self.repriced(&changed)).filter(|offer| offer.mode != self.verdict.winner)
    }
}
