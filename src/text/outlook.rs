//! Three years of growth, in words.

use super::names::{mode, phrase, unit};
use super::number::{counted, number, round_money};
use super::prose::{Prose, prose};
use crate::calc::limits::{ACCOUNT_QUOTA, GROWTH, TABLE_QUOTA};
use crate::calc::{Month, OUTLOOK_MONTHS, Outlook, Quota};

const YEAR: usize = 12;
/// Options that cost nearly the same can change places many times.
const MOST_CHANGES: usize = 5;

fn months(count: usize) -> String {
    counted(count as f64, "month")
}

fn when(month: usize) -> String {
    if month == 0 { "Already".to_owned() } else { format!("After {}", months(month)) }
}

pub fn headline(Outlook(all): &Outlook) -> String {
    let last = all.len() - 1;
    format!(
        "The bill goes from {} to {} a month in {}",
        round_money(all[0].bill),
        round_money(all[last].bill),
        months(last)
    )
}

pub fn option(month: &Month) -> &'static str {
    if month.keeps_today { "As it is today" } else { mode(month.mode) }
}

pub fn findings(outlook: &Outlook) -> Vec<Prose> {
    let all = &outlook.0;
    let last = all.len() - 1;
    let advice = |month: &Month| {
        if month.keeps_today { "to leave the table as it is".into() } else { phrase(month.mode) }
    };
    let mut lines = Vec::from_iter(
        all.get(YEAR).map(|month| prose!("In a year, the bill is {} a month.", round_money(month.bill))),
    );
    lines.push(prose!(
        "The next {} cost {} in all, at today's prices, if you size the table again each month.",
        months(last),
        round_money(outlook.total())
    ));
    let changes = outlook.changes();
    let how_long = if changes.is_empty() { "in every month" } else { "now" };
    lines.push(prose!("The best option {} is {}.", how_long, advice(&all[0])));
    let told = changes.iter().take(MOST_CHANGES);
    lines.extend(told.map(|&at| prose!("After {}, it is {}.", months(at), advice(&all[at]))));
    if changes.len() > MOST_CHANGES {
        lines.push(prose!("It changes again, and in the end it is {}.", advice(&all[last])));
    }
    lines.extend(outlook.quotas_passed().into_iter().map(|(at, quota)| passed(at, quota)));
    lines.extend(
        outlook
            .first_throttling()
            .map(|at| prose!("{}, even the best option throttles. Price that month to see why.", when(at))),
    );
    if (last as u64) < OUTLOOK_MONTHS {
        lines.push(prose!(
            "The months stop here, because the calculator stops growth at {} times.",
            number(GROWTH)
        ));
    }
    lines
}

fn passed(month: usize, quota: Quota) -> Prose {
    let (owner, units, direction) = match quota {
        Quota::Table(direction) => ("one table or GSI", TABLE_QUOTA, direction),
        Quota::Account(direction) => ("an account in one Region", ACCOUNT_QUOTA, direction),
    };
    prose!(
        "{}, it needs more than the default quota of {} {} for {}. Ask AWS to raise that first.",
        when(month),
        number(units),
        unit(direction),
        owner
    )
}
