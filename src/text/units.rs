//! The working from bytes to capacity units.

use super::choices::name_of;
use super::input::PERIODS;
use super::names::access;
use super::number::{counted, number, percent, size};
use super::prose::{Prose, prose};
use super::{Figure, alike, capacity, requests, unit};
use crate::calc::{
    Access, Baseline, Bytes, Direction, Entry, EntryWrite, Index, Lane, Operation, Percent, Period, Plan,
    Rate, Resource, STEP, Scenario, Working, levels, limits, round_up,
};

/// `1.5 KB ÷ 1 KB = 1.5, rounded up to 2 units`.
fn divided(bytes: Bytes, steps: f64, direction: Direction) -> String {
    let exact = bytes.0 / STEP[direction].0;
    let division = format!("{} ÷ {}", size(bytes), size(STEP[direction]));
    let units = counted(steps, "unit");
    if exact == steps {
        format!("{division} = {units}")
    } else if number(exact).contains('.') {
        format!("{division} = {}, rounded up to {units}", number(exact))
    } else {
        format!("{division} leaves a fraction, rounded up to {units}")
    }
}

fn rounding(operation: &Operation, working: &Working) -> Prose {
    let step = size(STEP[operation.direction()]);
    let steps = counted(working.steps, "unit");
    if working.bytes.0 == 0.0 {
        prose!("A request that finds no item still costs {}", steps)
    } else if operation.kind.pages() {
        let pages = match working.pages > 1.0 {
            true => format!(" in {} of {}", counted(working.pages, "page"), size(limits::PAGE_SIZE)),
            false => String::new(),
        };
        let items = counted(operation.item_count(), "item");
        let total = size(working.bytes);
        prose!("{} examined = {}{}, rounded up together in steps of {}: {}", items, total, pages, step, steps)
    } else if operation.is_sampled(working.bytes) {
        prose!("Your items, each rounded up in steps of {}, use {} on average", step, steps)
    } else {
        divided(working.bytes, working.steps, operation.direction()).into()
    }
}

/// The working behind the units of one request.
pub fn request(scenario: &Scenario, operation: &Operation) -> Vec<Prose> {
    let working = operation.working(&scenario.table.indexes);
    let mut lines = vec![rounding(operation, &working)];
    if working.failed.0 > 0.0 {
        let units = counted(working.failed_steps, "unit");
        lines.push(prose!("{} fail their condition, and cost {} each", percent(working.failed), units));
    }
    if working.times > 1.0 {
        lines.push(prose!("× {}, each rounded on its own", counted(working.times, "item")));
    }
    if working.fetched > 0.0 {
        lines.push(prose!("+ {} to fetch the items from the table", counted(working.fetched, "unit")));
    }
    let factor = if working.access == Access::EventualRead {
        "½".to_owned()
    } else {
        number(working.access.factor())
    };
    let each = operation.direction().pick("read", "write");
    let units = counted(working.units.0, "unit");
    lines.push(prose!("× {} for {} = {} a {}", factor, access(working.access), units, each));
    let on_table = operation.units_in(&scenario.table, Resource::Table);
    if on_table > working.units {
        let in_lsis = counted((on_table - working.units).0, "unit");
        lines.push(prose!("+ {} for LSIs, which share the table's capacity", in_lsis));
    }
    lines
}

/// The working behind what a write costs in an index for each item.
fn entry_write(write: EntryWrite) -> Vec<Prose> {
    let sized = |name: &str, entry: Entry| match entry.is_sampled {
        true => {
            prose!("{}: your items, each rounded up, use {} on average", name, counted(entry.steps, "unit"))
        }
        false => prose!("{}: {}", name, divided(entry.bytes, entry.steps, Direction::Write)),
    };
    match write {
        EntryWrite::Nothing => vec!["There is no entry to delete".into()],
        EntryWrite::Put(entry) => vec![sized("The new entry", entry)],
        EntryWrite::Delete(entry) => vec![sized("The deleted entry", entry)],
        EntryWrite::Replace { old, new, moved, rewritten } => {
            let mut lines = match old == new {
                true => vec![sized("The entry", new)],
                false => vec![sized("The entry before", old), sized("The entry after", new)],
            };
            if moved.0 > 0.0 {
                lines.push(prose!(
                    "{} of writes change the index's key, which deletes one entry and puts another: {}",
                    percent(moved),
                    counted(old.steps + new.steps, "unit")
                ));
            }
            if rewritten.0 > 0.0 {
                let units = counted(old.steps.max(new.steps), "unit");
                lines.push(prose!(
                    "{} of writes change the entry but not its key: {}",
                    percent(rewritten),
                    units
                ));
            }
            if moved != Percent::ALL && rewritten != Percent::ALL {
                lines.push(prose!("On average, that is {}", counted(write.steps(), "unit")));
            }
            lines
        }
    }
}

/// The working behind the units that one write consumes in a GSI.
fn index_write(operation: &Operation, gsi: &Index) -> Vec<Prose> {
    let mut lines = entry_write(operation.entry_write(gsi));
    let mut units = operation.entry_write(gsi).steps();
    let succeeding = Percent::ALL - operation.failing();
    let factors = [
        (operation.item_count(), counted(operation.item_count(), "item")),
        (gsi.share.fraction(), format!("the {} of items that are in the index", percent(gsi.share))),
        (succeeding.fraction(), format!("the {} of writes that pass their condition", percent(succeeding))),
    ];
    for (factor, words) in factors.into_iter().filter(|&(factor, _)| factor != 1.0) {
        units *= factor;
        lines.push(prose!("× {} = {}", words, counted(units, "unit")));
    }
    if operation.access(&[]) == Access::TransactionalWrite {
        lines.push("A transaction does not double the units in an index".into());
    }
    lines
}

/// `82.5, rounded up to 83 RCU`.
fn in_capacity(exact: f64, direction: Direction) -> String {
    let whole = round_up(exact);
    let shown = number(exact);
    let capacity = capacity(whole, direction);
    if whole - exact <= 1e-9 * whole || shown == number(whole) {
        capacity
    } else if shown.contains('.') {
        format!("{shown}, rounded up to {capacity}")
    } else {
        format!("just over {shown}, rounded up to {capacity}")
    }
}

/// Units a request, times a rate.
fn at_rate(units: f64, rate: Rate, direction: Direction) -> String {
    let per_second = format!("{} a second", counted(rate.per_second(), direction.pick("read", "write")));
    let rate_text = match rate.per {
        Period::Second => per_second,
        per => format!(
            "{per_second} ({}{} ÷ {} s)",
            number(rate.count),
            name_of(&PERIODS, per),
            number(per.seconds())
        ),
    };
    format!("× {rate_text} = {}", in_capacity(units * rate.per_second(), direction))
}

/// Where a lane's busiest minute lies between the usual rates (0) and the peak rates (1).
fn busiest_weight(scenario: &Scenario, lane: Lane) -> f64 {
    let levels = levels(scenario, lane);
    if levels.peak == levels.usual {
        return 0.0;
    }
    let shape = &scenario.workload.shape;
    if levels.peak > levels.usual {
        shape.highest_weight()
    } else {
        shape.weights().into_iter().fold(1.0, f64::min)
    }
}

fn part_way(weight: f64) -> String {
    format!(
        "The busiest minute is {}% of the way from the usual rate to the peak rate",
        number(100.0 * weight)
    )
}

/// The lines that take one operation from its units a request to the busiest minute.
fn at_rates(operation: &Operation, units: f64, weight: f64) -> Vec<Prose> {
    let at = |rate: Rate, when: &str| prose!("{}{}", at_rate(units, rate, operation.direction()), when);
    match operation.peak {
        Some(peak) if weight == 1.0 => vec![at(operation.rate, " usually"), at(peak, " at the peak rate")],
        Some(peak) if weight > 0.0 => {
            let busiest = Rate::new(operation.mean_rate(weight), Period::Second);
            let [from, to, rate] = [operation.rate, peak, busiest].map(|rate| number(rate.per_second()));
            vec![
                prose!("{}: from {} to {}, which is {} a second", part_way(weight), from, to, rate),
                at(busiest, " in that minute"),
            ]
        }
        Some(peak) if peak.per_second() < operation.rate.per_second() => {
            vec![at(operation.rate, " at the usual rate, which is above the peak rate")]
        }
        _ => vec![at(operation.rate, "")],
    }
}

/// The working behind a lane's busiest minute, where the rates were typed. Its last figure is the lane's capacity.
/// `one_request` gives the working behind the units of an operation that has the lane to itself.
fn typed(scenario: &Scenario, lane: Lane, one_request: &dyn Fn(&Operation) -> Vec<Prose>) -> Vec<Prose> {
    let Scenario { table, workload, .. } = scenario;
    let Lane { resource, direction } = lane;
    let active: Vec<(usize, &Operation, f64)> = (workload.operations.iter().enumerate())
        .filter(|(_, operation)| operation.direction() == direction && operation.has_traffic())
        .map(|(position, operation)| (position, operation, operation.units_in(table, resource).0))
        .filter(|(.., units)| *units > 0.0)
        .collect();
    let weight = busiest_weight(scenario, lane);
    let mut lines = match active.as_slice() {
        [] => {
            let owner = table.gsi_name(resource).unwrap_or("the table");
            return vec![prose!("No {} on {}", requests(direction), owner)];
        }
        &[(_, operation, units)] => {
            let mut lines = one_request(operation);
            lines.append(&mut at_rates(operation, units, weight));
            lines
        }
        several => {
            let mut lines = Vec::from_iter((weight > 0.0 && weight < 1.0).then(|| part_way(weight).into()));
            let mut sum = 0.0;
            for &(position, operation, units) in several {
                let rate = operation.mean_rate(weight);
                let name = super::operation(scenario, position);
                sum += units * rate;
                let share = number(units * rate);
                let each = counted(units, "unit");
                lines.push(prose!("{}: {} × {} a second = {}", name, each, number(rate), share));
            }
            lines.push(prose!("The sum in the busiest minute = {}", in_capacity(sum, direction)));
            lines
        }
    };
    let factor = scenario.growth_factor();
    if factor > 1.0 {
        let today: f64 = active.iter().map(|(_, operation, units)| units * operation.mean_rate(weight)).sum();
        let months = counted(table.months_ahead as f64, "month");
        let grown = in_capacity(today * factor, direction);
        lines.push(prose!(
            "{} grows by {} a month for {} = {}",
            number(today),
            percent(workload.growth),
            months,
            grown
        ));
    }
    lines
}

/// The working behind the table's capacity in one direction.
pub fn table(scenario: &Scenario, direction: Direction) -> Vec<Prose> {
    match scenario.workload.trace {
        Some(_) => vec!["The busiest period of your trace, in units a second, rounded up".into()],
        None => typed(scenario, Lane::table(direction), &|operation| request(scenario, operation)),
    }
}

/// The working behind a GSI's capacity in one direction.
pub fn gsi(scenario: &Scenario, resource: Resource, direction: Direction) -> Vec<Prose> {
    let lane = resource.lane(direction);
    match scenario.workload.trace {
        None => typed(scenario, lane, &|operation| match scenario.table.gsi(resource) {
            Some(gsi) if direction == Direction::Write => index_write(operation, gsi),
            _ => request(scenario, operation),
        }),
        Some(_) if scenario.trace_lacks(lane) && direction == Direction::Read => {
            vec!["Your trace has no reads for this GSI".into()]
        }
        Some(_) if scenario.trace_lacks(lane) => vec![
            "Your trace has no writes for this GSI, so they are estimated from the table's".into(),
            "The table's busiest period × the GSI's units for each unit on the table, rounded up".into(),
        ],
        Some(_) => vec!["The GSI's busiest period in your trace, in units a second, rounded up".into()],
    }
}

/// `5,000 RCU`, and then ` at peak · 6,000 with headroom`.
pub fn headline(plan: &Baseline, direction: Direction) -> [Prose; 2] {
    let lane = Lane::table(direction);
    let peak = Prose::figure(Figure::PeakUnits(direction, plan.demand.peak_units(lane)));
    let fixed = number(plan.fixed_capacity[lane] as f64);
    let how = if plan.scenario.policy[direction].fixed.is_some() { "fixed by you" } else { "with headroom" };
    [prose!("{} {}", peak, unit(direction)), prose!(" at peak · {} {}", fixed, how)]
}

/// What the GSIs add to the table's peak units, each with its working. GSIs that are alike share a line.
pub fn on_gsis(plan: &Baseline, direction: Direction) -> Vec<(Prose, Vec<Prose>)> {
    let scenario = &plan.scenario;
    let lanes = scenario.table.gsi_resources().map(|resource| resource.lane(direction));
    let busy = lanes.filter(|&lane| plan.demand.peak_units(lane) > 0.0);
    let worked =
        busy.map(|lane| (lane, (plan.demand.peak_units(lane), gsi(scenario, lane.resource, direction))));
    let line = |(lanes, (units, working)): (Vec<Lane>, (f64, Vec<Prose>))| {
        (prose!("{} more on {}", capacity(units, direction), alike::resources(scenario, &lanes)), working)
    };
    alike::groups(worked.collect()).into_iter().map(line).collect()
}

/// `700 WCU more on the GSIs together`.
pub fn on_all_gsis(plan: &Baseline, direction: Direction) -> String {
    let units = plan.scenario.table.gsi_resources().map(|gsi| plan.demand.peak_units(gsi.lane(direction)));
    format!("{} more on the GSIs together", capacity(units.sum(), direction))
}

/// `20 RCU`, or `20 RCU, 10,000 at peak` where there is a peak.
pub fn summary(plan: &Plan, direction: Direction) -> Prose {
    let quiet = round_up(plan.demand.load(Lane::table(direction)).quiet.per_second().0);
    let peak = plan.demand.peak_units(Lane::table(direction));
    if quiet < peak {
        prose!("{}, {} at peak", capacity(quiet, direction), number(peak))
    } else {
        capacity(peak, direction).into()
    }
}
