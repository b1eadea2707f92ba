//! The headline figures, by the names that the page's `data-figure` and the command's JSON give them.

use super::names::mode;
use super::number::{counted, money, number, percent};
use crate::calc::{
    Bill, Bytes, Direction, Mode, Money, Offer, Percent, Plan, Resource, Term, recorded_throttling,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Verdict(Mode),
    PeakUnits(Direction, f64),
    BreakEven(Percent),
    Utilization(Percent),
    Throughput(Mode, Money),
    Total(Mode, Money),
    Throttled(Mode, Percent),
    TunedCost(Money),
    Today(Money),
    Saving(Money),
    ItemBytes(Bytes),
    /// In minutes.
    RecordedThrottling(usize),
    ModelFit(Percent),
    DaxCost(Money),
    DaxSaving(Money),
    AccountTables(usize),
    AccountToday(Money),
    AccountAfter(Money),
    AccountCommitted(Money),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FigureValue {
    Number(f64),
    Name(&'static str),
}

impl Figure {
    /// An option that AWS does not sell has none.
    pub fn of_plan(plan: &Plan) -> Vec<Self> {
        let mut figures = vec![Self::Verdict(plan.winner().mode)];
        figures.extend(
            Resource::Table.lanes().map(|lane| Self::PeakUnits(lane.direction, plan.demand.peak_units(lane))),
        );
        figures.extend([
            Self::BreakEven(plan.break_even.percent()),
            Self::Utilization(plan.break_even.utilization()),
        ]);
        figures.extend(plan.offers.iter().flat_map(Self::of_offer));
        figures.extend(plan.offer(Mode::Tuned).map(|tuned| Self::TunedCost(tuned.bill.throughput())));
        figures.extend(plan.today.as_ref().map(|today| Self::Today(today.offer.total())));
        figures.extend(plan.advice.saving.map(Self::Saving));
        figures.extend(recorded_throttling(&plan.scenario).map(Self::RecordedThrottling));
        figures.extend(plan.model_fit.map(Self::ModelFit));
        if let Some(cache) = &plan.cache {
            figures.extend(cache.cluster.ok().map(|cluster| Self::DaxCost(cluster.cost)));
            figures.extend(cache.saving.map(Self::DaxSaving));
        }
        figures
    }

    pub fn of_offer(Offer { mode, trial, bill }: &Offer) -> [Self; 3] {
        let [throughput, total] = Self::of_bill(*mode, bill);
        [throughput, total, Self::Throttled(*mode, trial.throttled)]
    }

    pub fn of_bill(mode: Mode, bill: &Bill) -> [Self; 2] {
        [Self::Throughput(mode, bill.throughput()), Self::Total(mode, bill.total())]
    }

    pub fn name(self) -> String {
        let (name, mode) = match self {
            Self::Verdict(_) => ("verdict", None),
            Self::PeakUnits(direction, _) => (direction.pick("rcu", "wcu"), None),
            Self::BreakEven(_) => ("break-even", None),
            Self::Utilization(_) => ("utilization", None),
            Self::Throughput(mode, _) => ("cost.", Some(mode)),
            Self::Total(mode, _) => ("total.", Some(mode)),
            Self::Throttled(mode, _) => ("throttled.", Some(mode)),
            Self::TunedCost(_) => ("tuned-cost", None),
            Self::Today(_) => ("today", None),
            Self::Saving(_) => ("saving", None),
            Self::ItemBytes(_) => ("item-bytes", None),
            Self::RecordedThrottling(_) => ("recorded-throttling", None),
            Self::ModelFit(_) => ("model-fit", None),
            Self::DaxCost(_) => ("dax.cost", None),
            Self::DaxSaving(_) => ("dax.saving", None),
            Self::AccountTables(_) => ("account.tables", None),
            Self::AccountToday(_) => ("account.today", None),
            Self::AccountAfter(_) => ("account.after", None),
            Self::AccountCommitted(_) => ("account.committed", None),
        };
        [name, mode.map_or("", mode_name)].concat()
    }

    /// Unrounded, for tests and course pages.
    pub fn value(self) -> FigureValue {
        match self {
            Self::Verdict(mode) => FigureValue::Name(mode_name(mode)),
            Self::PeakUnits(_, value) | Self::ItemBytes(Bytes(value)) => FigureValue::Number(value),
            Self::BreakEven(share) | Self::Utilization(share) | Self::Throttled(_, share) => {
                FigureValue::Number(share.0)
            }
            Self::Throughput(_, cost)
            | Self::Total(_, cost)
            | Self::TunedCost(cost)
            | Self::Today(cost)
            | Self::DaxCost(cost)
            | Self::DaxSaving(cost)
            | Self::AccountToday(cost)
            | Self::AccountAfter(cost)
            | Self::AccountCommitted(cost)
            | Self::Saving(cost) => FigureValue::Number(cost.0),
            Self::RecordedThrottling(count) | Self::AccountTables(count) => FigureValue::Number(count as f64),
            Self::ModelFit(apart) => FigureValue::Number(apart.0),
        }
    }

    /// As a reader sees it.
    pub fn shown(self) -> String {
        match self {
            Self::Verdict(winner) => mode(winner).to_owned(),
            Self::PeakUnits(_, units) => number(units),
            Self::BreakEven(share) | Self::Utilization(share) | Self::Throttled(_, share) => percent(share),
            Self::Throughput(_, cost)
            | Self::Total(_, cost)
            | Self::TunedCost(cost)
            | Self::Today(cost)
            | Self::DaxCost(cost)
            | Self::DaxSaving(cost)
            | Self::AccountToday(cost)
            | Self::AccountAfter(cost)
            | Self::AccountCommitted(cost)
            | Self::Saving(cost) => money(cost),
            Self::ItemBytes(size) => counted(size.0, "byte"),
            Self::RecordedThrottling(minutes) => counted(minutes as f64, "minute"),
            Self::AccountTables(count) => number(count as f64),
            Self::ModelFit(apart) => percent(apart),
        }
    }
}

/// An option's name in figures and files.
pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::OnDemand => "on-demand",
        Mode::HigherMaximum => "higher-maximum",
        Mode::PreWarmed => "pre-warmed",
        Mode::Fixed => "provisioned",
        Mode::AutoScaling => "auto-scaling",
        Mode::Tuned => "tuned",
        Mode::Reserved(Term::OneYear) => "reserved-1y",
        Mode::Reserved(Term::ThreeYears) => "reserved-3y",
    }
}
