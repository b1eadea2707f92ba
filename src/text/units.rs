//! The working from bytes to capacity units.

use super::choices::name_of;
use super::input::PERIODS;
use super::names::access;
use super::number::{counted, number, percent, size};
use super::{capacity, requests};
use crate::calc::{
    Access, Direction, Lane, Operation, Period, Plan, Rate, Resource, STEP, Scenario, Working, limits,
    round_up,
};

fn rounding(operation: &Operation, working: &Working) -> String {
    let step = STEP[operation.direction()];
    let bytes = size(working.bytes);
    let exact = working.bytes.0 / step.0;
    let steps = counted(working.steps, "unit");
    if operation.kind.pages() {
        let pages = if working.pages > 1.0 {
            format!(" in {} of {}", counted(working.pages, "page"), size(limits::PAGE_SIZE))
        } else {
            String::new()
        };
        let items = counted(operation.item_count(), "item");
        format!("{items} examined = {bytes}{pages}, rounded up together to {} steps: {steps}", size(step))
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

/// The working behind the units of one request.
pub fn request(scenario: &Scenario, operation: &Operation) -> Vec<String> {
    let working = operation.working(&scenario.table.indexes);
    let mut lines = vec![rounding(operation, &working)];
    if working.failed.0 > 0.0 {
        lines.push(format!(
            "{} fail their condition, and cost {} each",
            percent(working.failed),
            counted(working.failed_steps, "unit")
        ));
    }
    if working.times > 1.0 {
        lines.push(format!("× {}, each rounded on its own", counted(working.times, "item")));
    }
    if working.fetched > 0.0 {
        lines.push(format!("+ {} to fetch the items from the table", counted(working.fetched, "unit")));
    }
    let factor = if working.access == Access::EventualRead {
        "½".to_owned()
    } else {
        number(working.access.factor())
    };
    let each = operation.direction().pick("read", "write");
    lines.push(format!(
        "× {factor} for {} = {} a {each}",
        access(working.access),
        counted(working.units.0, "unit")
    ));
    let on_table = operation.units_in(&scenario.table, Resource::Table);
    if on_table > working.units {
        lines.push(format!(
            "+ {} for LSIs, which share the table's capacity",
            counted((on_table - working.units).0, "unit")
        ));
    }
    lines
}

/// The last line: units a request, times a rate.
fn at_rate(units: f64, rate: Rate, direction: Direction) -> String {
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
    if scenario.workload.trace.is_some() {
        return vec!["The busiest period of your trace, in units a second, rounded up".to_owned()];
    }
    let active: Vec<(usize, &Operation, f64)> = (scenario.workload.operations.iter().enumerate())
        .filter(|(_, operation)| operation.direction() == direction && operation.has_traffic())
        .map(|(position, operation)| {
            (position, operation, operation.units_in(&scenario.table, Resource::Table).0)
        })
        .filter(|(.., units)| *units > 0.0)
        .collect();
    match active.as_slice() {
        [] => vec![format!("No {} on the table", requests(direction))],
        &[(_, operation, units)] => {
            let mut lines = request(scenario, operation);
            let usual = at_rate(units, operation.rate, direction);
            match operation
                .peak
                .filter(|&peak| peak != operation.rate && scenario.workload.shape.peaks_at_all())
            {
                Some(peak) => {
                    lines.extend([usual + " usually", at_rate(units, peak, direction) + " at the peak rate"])
                }
                None => lines.push(usual),
            }
            lines
        }
        several => {
            let at = |weight: f64| {
                several.iter().map(|(_, operation, units)| units * operation.mean_rate(weight)).sum::<f64>()
            };
            let weight = if scenario.workload.shape.peaks_at_all() && at(1.0) > at(0.0) { 1.0 } else { 0.0 };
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
    let quiet = round_up(plan.demand.load(Lane::table(direction)).quiet.per_second().0);
    let peak = plan.demand.peak_units(Lane::table(direction));
    if quiet < peak {
        format!("{}, {} at peak", capacity(quiet, direction), number(peak))
    } else {
        capacity(peak, direction)
    }
}
