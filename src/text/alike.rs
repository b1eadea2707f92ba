//! Says a thing once for all the GSIs of which it is true.

use super::names::{all_of, requests};
use super::prose::Prose;
use crate::calc::{Lane, Resource, Scenario};

/// More names than this are given as a count, where they are all of the table's GSIs.
const MOST_NAMES: usize = 3;

/// Lanes of GSIs that have the same direction and the same value become one group, where the first of them stood.
pub fn groups<T: PartialEq>(values: Vec<(Lane, T)>) -> Vec<(Vec<Lane>, T)> {
    let mut groups: Vec<(Vec<Lane>, T)> = Vec::new();
    for (lane, value) in values {
        match groups.iter_mut().find(|(lanes, other)| can_share(lanes[0], lane) && *other == value) {
            Some((lanes, _)) => lanes.push(lane),
            None => groups.push((vec![lane], value)),
        }
    }
    groups
}

/// The table's own lanes always get a line to themselves.
pub(super) fn can_share(lane: Lane, other: Lane) -> bool {
    lane.direction == other.direction && lane.is_table() == other.is_table()
}

/// `writes`, `writes on by-date`, or `writes on each of the 20 GSIs`.
pub fn lanes(scenario: &Scenario, lanes: &[Lane]) -> String {
    match lanes {
        &[lane] => super::lane(scenario, lane),
        _ => format!("{} on {}", requests(lanes[0].direction), resources(scenario, lanes)),
    }
}

/// `the GSI by-date`, `each of by-date and by-name`, or `each of the 20 GSIs`.
pub fn resources(scenario: &Scenario, lanes: &[Lane]) -> String {
    let name = |resource: Resource| scenario.table.gsi_name(resource).map(str::to_owned);
    match lanes.len() {
        1 => super::resource(scenario, lanes[0].resource),
        count if count > MOST_NAMES && count == scenario.table.gsis().count() => {
            format!("each of the {count} GSIs")
        }
        _ => format!(
            "each of {}",
            all_of(&Vec::from_iter(lanes.iter().filter_map(|lane| name(lane.resource))))
        ),
    }
}

/// Without the sentences that repeat an earlier one.
pub fn once(sentences: Vec<Prose>) -> Vec<Prose> {
    let mut kept = Vec::new();
    for sentence in sentences {
        if !kept.contains(&sentence) {
            kept.push(sentence);
        }
    }
    kept
}
