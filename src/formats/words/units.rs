//! The working from bytes to capacity units.

use super::{capacity, requests};
use crate::calc::demand::units_by_resource;
use crate::calc::operation::{Operation, Working};
use crate::calc::plan::Plan;
use crate::calc::quantity::{Direction, Period, Rate, round_up};
use crate::calc::scenario::Scenario;
use crate::calc::units::{Access, STEP};
use crate::formats::number::{counted, number, percent, size};
use crate::formats::settings::name_of;
use crate::formats::typed::PERIODS;

pub fn access(access: Access) -> &'static str {
    match access {
        Access::EventualRead => "eventually consistent reads",
        Access::StrongRead => "strongly consistent reads",
        Access::TransactionalRead => "transactional reads",
        Access::Write => "standard writes",
        Access::TransactionalWrite => "transactional writes",
    }
}

fn rounding(operation: &Operation, working: &Working) -> String {
    let step = STEP[operation.direction()];
    let (bytes, exact, steps) =
        (size(working.bytes), working.bytes.0 / step.0, counted(working.steps, "unit"));
    if operation.kind.pages() {
        let pages = if working.pages > 1.0 {
            format!(" in {} of 1 MB", counted(working.pages, "page"))
        } else {
            String::new()
        };
        let items = counted(operation.item_count(), "item");
        format!("{items} examined = {bytes}{pages}, rounded up together to 4 KB steps: {steps}")
    } else if operation.mean_steps.is_some() && working.bytes == operation.size {
        format!("Your items, each rounded up to {} steps, average {steps}", size(step))
    } else if exact == working.steps {
        format!("{bytes} ÷ {} = {steps}", size(step))
    } else {
        let just_over = !number(exact).contains('.');
        let exact = if just_over { "a fraction".to_owned() } else { number(exact) };
        format!(
            "{bytes} ÷ {} {} {exact}, rounded up to {steps}",
            size(step),
            if just_over { "leaves" } else { "=" }
        )
    }
}

/// The steps to the units of one request.
pub fn request(scenario: &Scenario, operation: &Operation) -> Vec<String> {
    let working = operation.working(&scenario.indexes);
    let mut steps = vec![rounding(operation, &working)];
    if let (share, failed @ 1.0..) = working.failed
        && share > 0.0
    {
        steps.push(format!(
            "{} fail their condition, and cost {} each",
            percent(100.0 * share),
            counted(failed, "unit")
        ));
    }
    if working.times > 1.0 {
        steps.push(format!("× {}, each rounded on its own", counted(working.times, "item")));
    }
    if working.fetched > 0.0 {
        steps.push(format!("+ {} to fetch the items from the table", counted(working.fetched, "unit")));
    }
    let factor = if working.access == Access::EventualRead {
        "½".to_owned()
    } else {
        number(working.access.factor())
    };
    let each = operation.direction().pick("read", "write");
    steps.push(format!(
        "× {factor} for {} = {} a {each}",
        access(working.access),
        counted(working.units.0, "unit")
    ));
    let on_table = units_by_resource(scenario, operation)[0];
    if on_table > working.units {
        steps.push(format!(
            "+ {} for LSIs, which share the table's capacity",
            counted((on_table - working.units).0, "unit")
        ));
    }
    steps
}

/// The last step: units a request, times a rate.
pub fn at_rate(units: f64, rate: Rate, direction: Direction) -> String {
    let per_second = format!("{} {} a second", number(rate.per_second()), requests(direction));
    let rate_text = match rate.per {
        Period::Second => per_second,
        per => format!(
            "{per_second} ({}{} ÷ {} s)",
            number(rate.count),
            name_of(&PERIODS, per),
            number(per.seconds())
        ),
    };
    let exact = units * rate.per_second();
    let whole = round_up(exact);
    let rounded = if whole - exact > 1e-9 * whole {
        format!("{}, rounded up to ", number(exact))
    } else {
        String::new()
    };
    format!("× {rate_text} = {rounded}{}", capacity(whole, direction))
}

/// The working behind the table's capacity in one direction.
pub fn table(scenario: &Scenario, direction: Direction) -> Vec<String> {
    if scenario.trace.is_some() {
        return vec!["The busiest period of your trace, in units a second, rounded up".to_owned()];
    }
    let active: Vec<(usize, &Operation, f64)> = (scenario.operations.iter().enumerate())
        .filter(|(_, operation)| operation.direction() == direction && operation.has_traffic())
        .map(|(position, operation)| (position, operation, units_by_resource(scenario, operation)[0].0))
        .filter(|(.., units)| *units > 0.0)
        .collect();
    match active.as_slice() {
        [] => vec![format!("No {} on the table", requests(direction))],
        &[(_, operation, units)] => {
            let mut steps = request(scenario, operation);
            let usual = at_rate(units, operation.rate, direction);
            match operation.peak.filter(|&peak| peak != operation.rate && scenario.shape.peaks_at_all()) {
                Some(peak) => {
                    steps.extend([usual + " usually", at_rate(units, peak, direction) + " at the peak rate"])
                }
                None => steps.push(usual),
            }
            steps
        }
        several => {
            let at = |weight: f64| {
                several.iter().map(|(_, operation, units)| units * operation.mean_rate(weight)).sum::<f64>()
            };
            let weight = if scenario.shape.peaks_at_all() && at(1.0) > at(0.0) { 1.0 } else { 0.0 };
            let share = |&(position, operation, units): &(usize, &Operation, f64)| {
                let rate = operation.mean_rate(weight);
                let name = super::operation(scenario, position);
                format!(
                    "{name}: {} × {} a second = {}",
                    counted(units, "unit"),
                    number(rate),
                    number(units * rate)
                )
            };
            several
                .iter()
                .map(share)
                .chain(["The sum in the busiest minute, rounded up".to_owned()])
                .collect()
        }
    }
}

/// `20 RCU`, or `20 RCU, 10,000 at peak` where there is a peak.
pub fn summary(plan: &Plan, direction: Direction) -> String {
    let (quiet, peak) =
        (round_up(plan.demand.loads[0][direction].quiet / 60.0), plan.peak_units(0, direction));
    if quiet < peak {
        format!("{}, {} at peak", capacity(quiet, direction), number(peak))
    } else {
        capacity(peak, direction)
    }
}
