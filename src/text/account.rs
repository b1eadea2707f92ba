//! An account's findings and totals.

use std::ops::Range;

use std::collections::BTreeSet;

use super::calendar::date;
use super::figure::Figure;
use super::names::{all_of, any_of, class};
use super::number::{counted, number, round_money};
use super::prose::{Prose, prose};
use crate::calc::account::{Action, Finding, Group, Move, Row, Statement, Status, TableSummary};
use crate::calc::{AgainstToday, Cause, Direction, MINUTES_PER_DAY, Mode, Money, TableClass};

pub const MONTHS_A_YEAR: f64 = 12.0;
pub const FITS_THESE_DATES: &str =
    "The advice fits the traffic of these dates. Check it against any busy season or launch that you expect.";
/// A longer list of names ends in “and 5 more”.
const MOST_NAMES: usize = 4;

/// `40 tables · 2 Regions · 14 Dec 2026 to 27 Dec 2026`.
pub fn scope(statement: &Statement) -> Prose {
    let count = statement.tables().count();
    let tables = Prose::figure_as(Figure::AccountTables(count), &counted(count as f64, "table"));
    let regions = match statement.regions()[..] {
        [region] => region.code.clone(),
        ref regions => counted(regions.len() as f64, "Region"),
    };
    let days = statement.minutes().map(|minutes| format!(" · {}", dates(&minutes)));
    prose!("{} · {}{}", tables, regions, days.unwrap_or_default())
}

pub fn figures(statement: &Statement) -> [Figure; 4] {
    [
        Figure::AccountTables(statement.tables().count()),
        Figure::AccountToday(statement.today),
        Figure::AccountAfter(statement.after),
        Figure::AccountCommitted(statement.committed()),
    ]
}

/// `minutes` count from 1970.
pub fn dates(minutes: &Range<i64>) -> String {
    let day = |minute: i64| date(minute.div_euclid(MINUTES_PER_DAY as i64));
    format!("{} to {}", day(minutes.start), day(minutes.end - 1))
}

pub fn headline(statement: &Statement) -> String {
    let yearly = |monthly: Money| round_money(monthly * MONTHS_A_YEAR);
    match AgainstToday::of(statement.saving()) {
        AgainstToday::Saves(saved) => format!("You could save {} a year", yearly(saved)),
        AgainstToday::CostsMore(more) => format!("The changes cost {} more a year", yearly(more)),
        _ if statement.rows.is_empty() => "No table could be read".to_owned(),
        _ if statement.rows.iter().all(|row| row.actions.is_empty()) => "No table needs a change".to_owned(),
        _ => "Your bill stays the same".to_owned(),
    }
}

/// How many tables throttled, and how many need nothing.
pub fn overview(statement: &Statement) -> String {
    let count =
        |holds: &dyn Fn(&TableSummary) -> bool| statement.tables().filter(|table| holds(table)).count();
    let throttled = count(&|table| table.throttled_minutes() > 0);
    let first = match throttled {
        0 => "No table recorded any throttling.".to_owned(),
        1 => "1 table was throttled, and comes first.".to_owned(),
        _ => format!("{} tables were throttled, and come first.", number(throttled as f64)),
    };
    match count(&|table| table.findings.is_empty()) {
        0 => first,
        1 => first + " 1 table is fine as it is.",
        fine => format!("{first} {} tables are fine as they are.", number(fine as f64)),
    }
}

pub fn group(group: Group) -> &'static str {
    match group {
        Group::Throttling => "Ending throttling",
        Group::Capacity => "Modes and policies",
        Group::Unused => "Idle and unused",
        Group::Class => "Table class",
    }
}

/// How the table is set up today.
pub fn setup(table: &TableSummary) -> String {
    match &table.observed {
        None => "Left-over scaling".to_owned(),
        Some(seen) if seen.replicas.is_empty() => super::mode(seen.mode).to_owned(),
        Some(seen) => format!("{}, in a global table", super::mode(seen.mode)),
    }
}

fn capacity_move(Move { from, to, has_schedule }: Move) -> &'static str {
    let scales = |mode: Mode| matches!(mode, Mode::AutoScaling | Mode::Tuned);
    match to {
        Mode::HigherMaximum => "Raise the on-demand maximum",
        Mode::PreWarmed if from.is_on_demand() => "Pre-warm it",
        Mode::PreWarmed => "Move to on-demand, pre-warmed",
        Mode::OnDemand if from.is_on_demand() => "Change its on-demand limits",
        Mode::OnDemand => "Move to on-demand",
        Mode::Fixed if from == Mode::Fixed => "Change the fixed capacity",
        Mode::Fixed => "Move to fixed capacity",
        _ if scales(from) && has_schedule => "Tune auto scaling, with a schedule",
        _ if scales(from) => "Tune auto scaling",
        _ if has_schedule => "Move to auto scaling, with a schedule",
        _ => "Move to auto scaling",
    }
}

/// One line that says what to do.
pub fn action(finding: &Finding) -> String {
    match finding {
        Finding::Throttling { cause: Cause::Maximum(_), direction, cure: Some(cure), .. }
            if matches!(cure.to, Mode::AutoScaling | Mode::Tuned) =>
        {
            let schedule = if cure.has_schedule { ", with a schedule" } else { "" };
            format!("Raise the {} maximum, and tune auto scaling{schedule}", direction.pick("read", "write"))
        }
        Finding::Throttling { cause: Cause::HotKey, cure, .. } => match cure {
            Some(cure) => format!("{}, and spread its hot key", capacity_move(*cure)),
            None => "Spread its hot key, since more capacity will not help".to_owned(),
        },
        Finding::Throttling { cause: Cause::Quota, cure: None, .. } => {
            "Ask AWS to raise its quota".to_owned()
        }
        Finding::Throttling { cure: None, .. } => "Open the table to find the cause".to_owned(),
        Finding::Throttling { cure: Some(advised), .. } | Finding::Capacity(advised) => {
            capacity_move(*advised).to_owned()
        }
        Finding::Idle(Some(advised)) => format!("{}, or back it up and delete it", capacity_move(*advised)),
        Finding::Idle(None) => "If nobody needs it, back it up and delete it".to_owned(),
        Finding::UnreadGsis(names) => match &names[..] {
            [name] => format!("Check that GSI “{name}” is unused, then delete it"),
            _ => format!(
                "Check that GSIs {} are unused, then delete them",
                some_of(names.iter().map(String::as_str))
            ),
        },
        Finding::Class(to) => format!("Move to the {} table class", class(*to)),
        Finding::LeftOverScaling { index, targets } => {
            let directions: Vec<String> =
                targets.iter().map(|&each: &Direction| each.pick("read", "write").to_owned()).collect();
            let owner = index.as_ref().map(|name| format!(" of GSI “{name}”")).unwrap_or_default();
            format!("Remove the {} scaling{owner}, which scales nothing", all_of(&directions))
        }
    }
}

/// All that a row advises, as one line.
pub fn actions(row: &Row) -> String {
    match &row.actions[..] {
        [] => "Leave it as it is".to_owned(),
        actions => Vec::from_iter(actions.iter().map(|each| action(&each.finding))).join(". "),
    }
}

/// For a table that is open by itself.
pub fn every_change(row: &Row) -> String {
    let against = match AgainstToday::of(row.saving()) {
        AgainstToday::Saves(saved) => format!("{} less than", round_money(saved)),
        AgainstToday::CostsMore(more) => format!("{} more than", round_money(more)),
        _ => "the same as".to_owned(),
    };
    format!(
        "With every change: {} a month, {against} today's {}",
        round_money(row.after()),
        round_money(row.today())
    )
}

/// The evidence, in a few words.
pub fn evidence(finding: &Finding) -> Option<String> {
    match finding {
        Finding::Throttling { minutes, direction, cause, .. } => {
            let place = match cause {
                Cause::Maximum(_) | Cause::OnDemandMaximum => {
                    &format!(" at its {} maximum", direction.pick("read", "write"))
                }
                _ => "",
            };
            Some(format!("Throttled for {} min{place}", number(*minutes as f64)))
        }
        Finding::Idle(_) => Some("Idle".to_owned()),
        Finding::UnreadGsis(_) => Some("No reads".to_owned()),
        _ => None,
    }
}

/// Why an action that the user did not leave out is not in the totals.
pub fn why_not_counted(action: &Action) -> Option<&'static str> {
    match action.status {
        Status::NeedsEarlierChange => {
            Some("This is not counted. It saves too little without the change above it.")
        }
        Status::LosesCover => {
            Some("This saves nothing, because it would lose the free tier or leave your reservations unused.")
        }
        Status::ReplicasDiffer => Some(
            "This is not counted. It applies to every replica, and another is unread, is left out or does not need it.",
        ),
        Status::Chosen | Status::LeftOut | Status::ForAPerson => None,
    }
}

/// `$520`, `costs $73`, or nothing.
pub fn saving(amount: Money) -> String {
    match AgainstToday::of(amount) {
        AgainstToday::Saves(saved) => round_money(saved),
        AgainstToday::CostsMore(more) => format!("costs {}", round_money(more)),
        _ => String::new(),
    }
}

/// `“a”, “b”, “c”, “d” and 5 more`.
pub fn some_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<String> = names.map(|name| format!("“{name}”")).collect();
    // The replicas of a global table share a name.
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    if names.len() > MOST_NAMES + 1 {
        let more = names.split_off(MOST_NAMES).len();
        names.push(format!("{} more", number(more as f64)));
    }
    all_of(&names)
}

/// What could make the totals wrong, or a change unsafe. The most important comes first.
pub fn risks(statement: &Statement) -> Vec<String> {
    let rows_where = |holds: &dyn Fn(&Row) -> bool| {
        let names: Vec<&str> =
            statement.rows.iter().filter(|row| holds(row)).map(|row| &*row.table.name).collect();
        (!names.is_empty()).then(|| some_of(names.into_iter()))
    };
    let rows_with = |holds: &dyn Fn(&Action) -> bool| rows_where(&|row| row.actions.iter().any(holds));
    let is_unread_gsi =
        |action: &Action| action.status == Status::Chosen && matches!(action.finding, Finding::UnreadGsis(_));
    let in_gsis: Money =
        statement.chosen().filter(|action| is_unread_gsi(action)).map(|action| action.saving).sum();
    let still_throttled = |action: &Action| match action.finding {
        Finding::Throttling { cause, .. } => action.status != Status::Chosen || cause == Cause::HotKey,
        _ => false,
    };
    let missing = statement.missing_replicas();
    let mut regions: Vec<String> = missing.iter().map(|(_, region)| (*region).to_owned()).collect();
    regions.sort_unstable();
    regions.dedup();
    let risks = [
        rows_with(&still_throttled).map(|names| format!("These changes do not end the throttling of {names}.")),
        (!missing.is_empty()).then(|| {
            format!("The totals lack the replicas of {} in {}, which were not read.", some_of(missing.iter().map(|&(table, _)| table)), any_of(&regions))
        }),
        (statement.covered().0 > 0.0).then(|| {
            format!(
                "Today's bill leaves out {} a month, which the free tier and your reservations cover. No figure here includes what those reservations cost.",
                round_money(statement.covered())
            )
        }),
        rows_with(&is_unread_gsi).map(|names| {
            format!(
                "{} a month of the saving comes from deleting GSIs of {names}. Check first: a job that runs once a month would not show in these metrics.",
                round_money(in_gsis)
            )
        }),
        rows_where(&|row| !row.table.caveats.is_empty()).map(|names| format!("The files lack some settings of {names}, so those bills are not sure.")),
        rows_where(&|row| row.table.observed.as_ref().is_some_and(|seen| seen.hides_peak)).map(|names| {
            format!("The metrics of {names} are too short or too coarse to show a peak, so only on-demand is advised there.")
        }),
        rows_where(&|row| row.table.observed.is_some() && !row.supports_commitment()).map(|names| {
            format!("No commitment counts on {names}. That needs a week of metrics that do not fade or throttle badly, and the advised capacity.")
        }),
        rows_where(&forgoes_reservations).map(|names| {
            format!("Standard-IA cannot be reserved. If you will commit, clear that box for {names}, and compare the bills with commitments.")
        }),
        Some(FITS_THESE_DATES.to_owned()),
    ];
    risks.into_iter().flatten().collect()
}

/// Whether a provisioned table is to move to Standard-IA.
fn forgoes_reservations(row: &Row) -> bool {
    let moved_to = row.chosen().find_map(|action| action.finding.capacity_move()).map(|advised| advised.to);
    let mode = moved_to.or(row.table.observed.as_ref().map(|seen| seen.mode));
    let moves_to_ia =
        row.chosen().any(|action| action.finding == Finding::Class(TableClass::InfrequentAccess));
    moves_to_ia && mode.is_some_and(|mode| !mode.is_on_demand())
}
