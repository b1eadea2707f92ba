//! A plan's headline figures by the names that the page gives them in `data-figure`.

use super::settings::{MODES, name_of};
use crate::calc::plan::Plan;
use crate::calc::quantity::Direction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Number(f64),
    Name(&'static str),
}

/// An option that AWS does not sell has none.
pub fn all(plan: &Plan) -> Vec<(String, Figure)> {
    let number = |name: &str, value: f64| (name.to_owned(), Figure::Number(value));
    let mut figures = vec![
        ("verdict".to_owned(), Figure::Name(name_of(MODES, plan.verdict.winner))),
        number("rcu", plan.peak_units(0, Direction::Read)),
        number("wcu", plan.peak_units(0, Direction::Write)),
        number("break-even", plan.break_even.percent()),
        number("utilization", plan.break_even.utilization()),
    ];
    for offer in plan.offers() {
        let mode = name_of(MODES, offer.mode);
        figures.push(number(&format!("cost.{mode}"), offer.bill.throughput().0));
        figures.push(number(&format!("total.{mode}"), offer.total().0));
        figures.push(number(&format!("throttled.{mode}"), offer.trial.throttled));
    }
    figures
}

pub fn get(plan: &Plan, name: &str) -> Option<Figure> {
    all(plan).into_iter().find(|(each, _)| each == name).map(|(_, figure)| figure)
}
