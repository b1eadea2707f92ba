//! The SAA-C03 decision rules: from what a question says about a workload to the answer it expects.

use ExamAnswer::*;

use super::plan::Plan;
use crate::calc::cost::mode::{Mode, NotSold};
use crate::calc::cost::offer::Offer;
use crate::calc::cost::prices::Term;
use crate::calc::table::workload::Clue;
use crate::calc::table::workload::Clue::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExamAnswer {
    OnDemand,
    Fixed,
    AutoScaling,
    Reserved,
    StartThenMove,
    Scheduled,
}

impl ExamAnswer {
    pub const ALL: [Self; 6] = [OnDemand, Fixed, AutoScaling, Reserved, StartThenMove, Scheduled];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guidance {
    pub answer: ExamAnswer,
    pub ground: Ground,
    /// The chosen clues that decide it. Never empty.
    pub deciding: Vec<Clue>,
    pub tensions: Vec<Tension>,
    /// Every other answer, with why it loses for these clues.
    pub losers: Vec<(ExamAnswer, Drawback)>,
}

/// Why an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    PreWarm,
    ScheduleAhead,
    Spikes,
    Idle,
    StayOnDemand,
    MeasureFirst,
    NoHistory,
    LongUse,
    NoUpkeep,
    SlowChange,
    WellUsed,
    TooLittleSaid,
}

/// Clues that point to different answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tension {
    RegularAndSpiky,
    JumpAndSpiky,
    SpikyAndCheap,
    RegularAndIdle,
    JumpAndRegular,
    NewAndRegular,
    SettlesButIrregular,
    SteadyAndGradual,
    CannotReserve,
    CostAndEffort,
    EffortOverCost,
    ReservingIsEasy,
}

/// Why an answer is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawback {
    NeedsPreWarming,
    OverpaysLater,
    CostsMore,
    IdleOrThrottled,
    BilledWhenIdle,
    NoMeasurements,
    NotReserved,
    PaysForPeak,
    ChangedByHand,
    ReactsLate,
    MinimumMisfits,
    BoundsAreGuesses,
    BaselineNotReserved,
    NothingToFollow,
    HasSettings,
    AddsNoCapacity,
    OwedWhenIdle,
    CannotCancel,
    NeedsPlanning,
    NoCommitment,
    MoveMissesJump,
    NothingRegular,
    ExtraJob,
    MayNotSettle,
    AlreadyKnown,
    TimesUnknown,
    NoJump,
}

const REGULAR: &[Clue] = &[Steady, Predictable, Gradual];
const UNKNOWN: &[Clue] = &[NewApplication, SettlesLater];

struct Said<'a>(&'a [Clue]);

impl Said<'_> {
    fn has(&self, one: Clue) -> bool {
        self.0.contains(&one)
    }

    fn any(&self, clues: &[Clue]) -> bool {
        clues.iter().any(|&one| self.has(one))
    }
}

/// `None` until a clue is chosen.
pub fn exam_guidance(clues: &[Clue]) -> Option<Guidance> {
    if clues.is_empty() {
        return None;
    }
    let said = Said(clues);
    let (answer, relevant, ground) = decide(&said);
    let others = ExamAnswer::ALL.into_iter().filter(|&other| other != answer);
    Some(Guidance {
        answer,
        ground,
        deciding: relevant.iter().copied().filter(|&one| said.has(one)).collect(),
        tensions: tensions(&said, answer),
        losers: others.map(|other| (other, why_not(&said, other, answer))).collect(),
    })
}

/// An answer that throttles is wrong at any price, so the traffic is weighed before the aims.
fn decide(said: &Said) -> (ExamAnswer, &'static [Clue], Ground) {
    let regular = said.any(REGULAR);
    let effort_first = said.has(LeastOverhead) && !said.has(LowestCost);
    if said.has(KnownJump) && (said.any(&[Spiky, RarelyUsed]) || said.any(UNKNOWN) || effort_first) {
        (
            Scheduled,
            &[KnownJump, Spiky, RarelyUsed, NewApplication, SettlesLater, LeastOverhead],
            Ground::PreWarm,
        )
    } else if said.has(KnownJump) {
        (Scheduled, &[KnownJump], Ground::ScheduleAhead)
    } else if said.has(Spiky) {
        (OnDemand, &[Spiky, RarelyUsed, NewApplication, LeastOverhead], Ground::Spikes)
    } else if said.has(RarelyUsed) {
        (OnDemand, &[RarelyUsed, NewApplication, LeastOverhead, LowestCost], Ground::Idle)
    } else if said.has(SettlesLater) || said.has(NewApplication) && (regular || said.has(CanCommit)) {
        if effort_first {
            (OnDemand, &[NewApplication, SettlesLater, LeastOverhead], Ground::StayOnDemand)
        } else {
            (
                StartThenMove,
                &[NewApplication, SettlesLater, Steady, Predictable, Gradual, CanCommit],
                Ground::MeasureFirst,
            )
        }
    } else if said.has(NewApplication) {
        (OnDemand, &[NewApplication, LeastOverhead], Ground::NoHistory)
    } else if said.has(CanCommit) && (regular || !effort_first) {
        (Reserved, &[CanCommit, Steady, Predictable, LowestCost], Ground::LongUse)
    } else if effort_first || said.has(LeastOverhead) && !regular {
        (OnDemand, &[LeastOverhead], Ground::NoUpkeep)
    } else if said.has(Gradual) || said.has(LeastOverhead) {
        (AutoScaling, &[Gradual, Predictable, Steady, LowestCost, LeastOverhead], Ground::SlowChange)
    } else if regular {
        (Fixed, &[Steady, Predictable, LowestCost], Ground::WellUsed)
    } else {
        (StartThenMove, &[LowestCost], Ground::TooLittleSaid)
    }
}

fn tensions(said: &Said, answer: ExamAnswer) -> Vec<Tension> {
    let regular = said.any(REGULAR);
    let tensions = [
        (said.has(Spiky) && regular, Tension::RegularAndSpiky),
        (said.has(Spiky) && said.has(KnownJump), Tension::JumpAndSpiky),
        (said.has(Spiky) && said.has(LowestCost), Tension::SpikyAndCheap),
        (said.has(RarelyUsed) && regular, Tension::RegularAndIdle),
        (said.has(KnownJump) && regular, Tension::JumpAndRegular),
        (said.any(UNKNOWN) && regular, Tension::NewAndRegular),
        (said.has(SettlesLater) && said.any(&[Spiky, RarelyUsed]), Tension::SettlesButIrregular),
        (said.has(Steady) && said.has(Gradual), Tension::SteadyAndGradual),
        (said.has(CanCommit) && answer != Reserved, Tension::CannotReserve),
        (said.has(LeastOverhead) && said.has(LowestCost), Tension::CostAndEffort),
        (
            said.has(LeastOverhead) && !said.has(LowestCost) && regular && answer == OnDemand,
            Tension::EffortOverCost,
        ),
        (said.has(LeastOverhead) && answer == Reserved, Tension::ReservingIsEasy),
    ];
    tensions.into_iter().filter_map(|(applies, tension)| applies.then_some(tension)).collect()
}

fn why_not(said: &Said, loser: ExamAnswer, winner: ExamAnswer) -> Drawback {
    let jump = said.has(KnownJump);
    let spiky = said.has(Spiky);
    let idle = said.has(RarelyUsed);
    let unknown = said.any(UNKNOWN) || winner == StartThenMove;
    match loser {
        OnDemand if jump => Drawback::NeedsPreWarming,
        OnDemand if winner == StartThenMove => Drawback::OverpaysLater,
        OnDemand => Drawback::CostsMore,
        Fixed if jump || spiky => Drawback::IdleOrThrottled,
        Fixed if idle => Drawback::BilledWhenIdle,
        Fixed if unknown => Drawback::NoMeasurements,
        Fixed if winner == Reserved => Drawback::NotReserved,
        Fixed if said.has(Gradual) => Drawback::PaysForPeak,
        Fixed => Drawback::ChangedByHand,
        AutoScaling if jump || spiky => Drawback::ReactsLate,
        AutoScaling if idle => Drawback::MinimumMisfits,
        AutoScaling if unknown => Drawback::BoundsAreGuesses,
        AutoScaling if winner == Reserved => Drawback::BaselineNotReserved,
        AutoScaling if winner == Fixed => Drawback::NothingToFollow,
        AutoScaling => Drawback::HasSettings,
        Reserved if jump => Drawback::AddsNoCapacity,
        Reserved if spiky || idle => Drawback::OwedWhenIdle,
        Reserved if unknown => Drawback::CannotCancel,
        Reserved if said.has(CanCommit) => Drawback::NeedsPlanning,
        Reserved => Drawback::NoCommitment,
        StartThenMove if jump => Drawback::MoveMissesJump,
        StartThenMove if spiky || idle => Drawback::NothingRegular,
        StartThenMove if said.has(LeastOverhead) => Drawback::ExtraJob,
        StartThenMove if unknown => Drawback::MayNotSettle,
        StartThenMove => Drawback::AlreadyKnown,
        Scheduled if spiky => Drawback::TimesUnknown,
        Scheduled => Drawback::NoJump,
    }
}

/// How the exam's answer compares with what the numbers say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AgainstExam<'a> {
    Agrees,
    NotSold(NotSold),
    NoTraffic,
    HiddenPeak,
    /// The exam's option is not safe here.
    Unsafe(&'a Offer),
    /// The table exists, and the change would not save enough.
    NotWorthChanging,
    NoScheduleNeeded,
    CommitmentTooShort,
    ReservationSavesTooLittle,
    /// The exam's option is the cheaper, but not by enough to be worth managing.
    SavesTooLittle(&'a Offer),
    CostsMore(&'a Offer),
}

impl Plan {
    pub fn against_exam(&self, guidance: &Guidance) -> AgainstExam<'_> {
        let winner = self.winner();
        let is_scheduled = |offer: &Offer| offer.trial.setup.actions().next().is_some();
        let stays_on_demand =
            matches!(guidance.answer, OnDemand | StartThenMove) || guidance.ground == Ground::PreWarm;
        let is_the_answer = |offer: &Offer| match guidance.answer {
            _ if stays_on_demand => offer.mode.is_on_demand(),
            Fixed => offer.mode == Mode::Fixed,
            Reserved => offer.mode.term().is_some(),
            Scheduled => offer.mode == Mode::PreWarmed || is_scheduled(offer),
            _ => matches!(offer.mode, Mode::AutoScaling | Mode::Tuned),
        };
        if is_the_answer(winner) {
            return AgainstExam::Agrees;
        }
        let mode = if guidance.answer == Reserved { Mode::Reserved(Term::OneYear) } else { Mode::Fixed };
        if let Some(why) = mode.not_sold(&self.scenario.table).filter(|_| !stays_on_demand) {
            return AgainstExam::NotSold(why);
        }
        let best = self.offers.iter().filter(|offer| is_the_answer(offer));
        match best.reduce(|best, next| if next.beats(best) { next } else { best }) {
            _ if self.demand.total() == 0.0 => AgainstExam::NoTraffic,
            _ if self.advice.hidden_peak.is_some() => AgainstExam::HiddenPeak,
            None => AgainstExam::NoScheduleNeeded,
            Some(offer) if !offer.trial.is_safe() => AgainstExam::Unsafe(offer),
            _ if guidance.answer == Reserved && self.advice.longer_commitment.is_some() => {
                AgainstExam::CommitmentTooShort
            }
            _ if guidance.answer == Reserved => AgainstExam::ReservationSavesTooLittle,
            _ if self.advice.keeps_today => AgainstExam::NotWorthChanging,
            Some(offer) if !winner.is_cheaper_than(offer) => AgainstExam::SavesTooLittle(offer),
            Some(offer) => AgainstExam::CostsMore(offer),
        }
    }
}
