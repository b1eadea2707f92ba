//! The figures that a step's sentences and goal can name: the page's own, and a few that only lessons need.

use super::scene::Scene;
use crate::calc::{
    BLOCK, Direction, Money, Operation, Percent, Resource, TableClass, Term, exam_guidance, round_up,
};
use crate::text::number::{counted, number, round_money, whole_percent};
use crate::text::{self, Figure, FigureValue};

pub struct NamedFigure {
    pub value: FigureValue,
    pub shown: String,
}

impl NamedFigure {
    fn number(value: f64) -> Self {
        Self { value: FigureValue::Number(value), shown: number(value) }
    }

    fn money(amount: Money) -> Self {
        Self { value: FigureValue::Number(amount.0), shown: round_money(amount) }
    }
}

/// The table's `owned-rcu` or `owned-wcu`, priced as a one-year reservation that is bought now.
pub(super) struct Reservation {
    pub units: f64,
    pub cost: Money,
    /// The units that would give the lowest cost.
    pub best: f64,
}

impl Scene {
    pub fn figure(&self, name: &str) -> Option<NamedFigure> {
        let plan = &self.plan;
        Some(match name {
            "units" => {
                NamedFigure::number(self.operation().units_in(&plan.scenario.table, Resource::Table).0)
            }
            "all-wcu" => {
                let lanes = plan.demand.lanes().filter(|lane| lane.direction == Direction::Write);
                NamedFigure::number(lanes.map(|lane| plan.demand.peak_units(lane)).sum())
            }
            "throttled-minutes" => {
                let minutes = self.throttled_minutes()? as f64;
                NamedFigure { shown: counted(minutes, "minute"), ..NamedFigure::number(minutes) }
            }
            "worst-throttling" => {
                let worst = self.timeline().offer().trial.outage.map_or(Percent(0.0), |outage| outage.worst);
                NamedFigure { shown: whole_percent(worst), ..NamedFigure::number(worst.0) }
            }
            "last-capacity" => {
                let last = self.timeline().minutes(&self.step.picture.window()?).last()?;
                NamedFigure::number(round_up(last.capacity.0))
            }
            "bill.standard" => NamedFigure::money(self.bill_in(TableClass::Standard)),
            "bill.standard-ia" => NamedFigure::money(self.bill_in(TableClass::Standard.other())),
            "reserved" => NamedFigure::number(self.reservation()?.units),
            "best-reserved" => NamedFigure::number(self.reservation()?.best),
            "exam-answer" => {
                let answer = text::exam::answer(exam_guidance(&plan.scenario.workload.clues)?.answer);
                NamedFigure { value: FigureValue::Name(answer), shown: answer.to_owned() }
            }
            _ => match Figure::of_plan(plan).into_iter().find(|figure| figure.name() == name)? {
                Figure::Throughput(_, cost) | Figure::Total(_, cost) | Figure::DaxCost(cost) => {
                    NamedFigure::money(cost)
                }
                figure => NamedFigure { value: figure.value(), shown: figure.shown() },
            },
        })
    }

    /// The first that has any traffic.
    pub(super) fn operation(&self) -> &Operation {
        let operations = &self.plan.scenario.workload.operations;
        operations.iter().find(|operation| operation.has_traffic()).unwrap_or(&operations[0])
    }

    /// Of those that the picture shows.
    pub(super) fn throttled_minutes(&self) -> Option<usize> {
        let window = self.step.picture.window()?;
        Some(
            self.timeline()
                .throttled()
                .into_iter()
                .flatten()
                .filter(|minute| window.contains(minute))
                .count(),
        )
    }

    pub(super) fn bill_in(&self, class: TableClass) -> Money {
        let choice = self.plan.class_choice();
        if class == choice.own { choice.own_bill } else { choice.other_bill }
    }

    pub(super) fn reservation(&self) -> Option<Reservation> {
        let scenario = &self.plan.scenario;
        let timeline = self.timeline();
        let hours = timeline.offer().trial.hours.as_ref()?;
        let mut reservable =
            hours.reservable(scenario, scenario.table.region, timeline.lane.direction, Term::OneYear)?;
        let units = std::mem::take(&mut reservable.rate.owned);
        Some(Reservation {
            units,
            cost: reservable.cost(units / BLOCK),
            best: reservable.best_blocks() * BLOCK,
        })
    }
}
