//! The study sheet in `data/lessons.json`. Each `{name}` in it is filled from the calculator's own
//! constants, prices and decision rules, so the sheet cannot drift from them.

use serde::Deserialize;

use super::wording::kb;
use crate::calc::exam::{Trait, guide};
use crate::calc::limits;
use crate::calc::plan::plan;
use crate::calc::policy::TARGETS;
use crate::calc::prices::{BLOCK, Region, Term};
use crate::calc::quantity::{self, Bytes, HOURS_PER_MONTH};
use crate::calc::scenario::Scenario;
use crate::calc::simulate as rules;
use crate::calc::units::{Access, STEP};
use crate::formats::number::{number, percent, trimmed};

const BUNDLED: &str = include_str!("../../data/lessons.json");

/// A section of the sheet: a table, then points. Either may be empty.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    #[serde(default)]
    pub columns: Vec<String>,
    #[serde(default)]
    pub rows: Vec<Vec<String>>,
    #[serde(default)]
    pub points: Vec<String>,
}

pub fn sheet(region: &'static Region) -> Vec<Lesson> {
    let mut lessons: Vec<Lesson> = serde_json::from_str(BUNDLED).expect("data/lessons.json has a mistake");
    let break_even = plan(&Scenario::new(region)).break_even.percent();
    for lesson in &mut lessons {
        for text in lesson.rows.iter_mut().flatten().chain(&mut lesson.points) {
            *text = fill(text, &|name| figure(name, region, break_even));
        }
    }
    lessons
}

/// An unknown name stays in its braces, where the tests find it.
fn fill(text: &str, value: &dyn Fn(&str) -> Option<String>) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((name, after)) = after.split_once('}')
    {
        filled.push_str(before);
        filled.push_str(&value(name).unwrap_or_else(|| format!("{{{name}}}")));
        rest = after;
    }
    filled + rest
}

fn figure(name: &str, region: &Region, break_even: f64) -> Option<String> {
    let named = |key: &str| Trait::ALL.into_iter().find(|one| one.key() == key);
    if let Some(key) = name.strip_prefix("words:") {
        return Some(named(key)?.words().to_owned());
    }
    if let Some(keys) = name.strip_prefix("answer:") {
        let traits: Vec<Trait> = keys.split(',').map(named).collect::<Option<_>>()?;
        return Some(guide(&traits)?.answer.label().to_owned());
    }
    let (example_rate, example_size) = (1000.0, Bytes::kb(1.5));
    Some(match name {
        "region" => region.name.clone(),
        "published" => region.published.clone(),
        "read-step" => kb(STEP.read),
        "write-step" => kb(STEP.write),
        "item-limit" => kb(limits::ITEM_SIZE),
        "break-even" => percent(break_even),
        "on-demand-ratio" => number(100.0 / break_even),
        "saving-1y" => saving(region, Term::OneYear),
        "saving-3y" => saving(region, Term::ThreeYears),
        "example-size" => kb(example_size),
        "example-rate" => number(example_rate),
        "example-wcu" => number(example_rate * Access::Write.units(example_size).0),
        _ => number(constant(name)?),
    })
}

fn constant(name: &str) -> Option<f64> {
    Some(match name {
        "eventual-factor" => Access::EventualRead.factor(),
        "strong-factor" => Access::StrongRead.factor(),
        "write-factor" => Access::Write.factor(),
        "transaction-factor" => Access::TransactionalWrite.factor(),
        "block" => BLOCK,
        "burst-seconds" => rules::BURST_SECONDS,
        "high-minutes" => rules::HIGH_MINUTES as f64,
        "low-minutes" => rules::LOW_MINUTES as f64,
        "low-margin" => rules::LOW_MARGIN as f64,
        "lowest-target" => *TARGETS.start() as f64,
        "highest-target" => *TARGETS.end() as f64,
        "decreases" => rules::DECREASES.into(),
        "partition-reads" => rules::PARTITION.read,
        "partition-writes" => rules::PARTITION.write,
        "new-table-reads" => rules::NEW_TABLE.read,
        "new-table-writes" => rules::NEW_TABLE.write,
        "on-demand-minutes" => rules::ON_DEMAND_MINUTES as f64,
        _ => return None,
    })
}

/// What a block of write units saves when it is always in use.
fn saving(region: &Region, term: Term) -> String {
    let hourly = region.standard.unit_hour.write * (BLOCK * HOURS_PER_MONTH);
    region.reserved(term).map_or("not sold".to_owned(), |blocks| {
        trimmed(quantity::percent((hourly - blocks.write.monthly(term)).0, hourly.0), 0) + "%"
    })
}
