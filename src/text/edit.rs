//! What an edit did besides what was asked, and a scenario in a few words.

use super::names::{KINDS, operation};
use super::number::{counted, number, size};
use super::{name_of, requests};
use crate::calc::{Direction, Scenario};

/// What an operation had to give up for another kind of request, if anything.
pub fn side_effects(before: &Scenario, after: &Scenario) -> Option<String> {
    let mut sentences = Vec::new();
    for (old, new) in before.workload.operations.iter().zip(&after.workload.operations) {
        if old.kind == new.kind {
            continue;
        }
        let kind = name_of(KINDS, new.kind);
        if old.items != new.items {
            let items = counted(old.items as f64, "item");
            sentences
                .push(format!("{kind} cannot have {items}, so it now has {}.", number(new.items as f64)));
        }
        if let Some(index) = old.reads_index(&before.table.indexes).filter(|_| new.index.is_none()) {
            sentences.push(format!("{kind} cannot read {}, so it no longer does.", index.name));
        }
        if old.size != new.size {
            sentences.push(format!("{kind} needs an item, so its size is now {}.", size(new.size)));
        }
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// `scenario` still has the index.
pub fn index_removed(scenario: &Scenario, position: usize) -> String {
    let operations = scenario.workload.operations.iter().enumerate();
    let readers: Vec<usize> =
        operations.filter(|(_, each)| each.index == Some(position)).map(|(at, _)| at).collect();
    let moved = match readers[..] {
        [] => String::new(),
        [at] => format!(" “{}” used that index, and now reads from the table.", operation(scenario, at)),
        _ => format!(" {} operations used that index, and now read from the table.", readers.len()),
    };
    format!("Removed {}.{moved}", scenario.table.indexes[position].name)
}

/// Enough to tell one scenario from another in a list: “Orders: 500 reads and 100 writes a second”.
pub fn outline(scenario: &Scenario, has_trace: bool) -> String {
    let [reads, writes] = Direction::BOTH.map(|direction| {
        let operations = scenario.workload.operations.iter().filter(|each| each.direction() == direction);
        let rate = operations.fold(0.0, |sum, each| sum + each.rate.per_second());
        format!(
            "{} {}",
            number(rate),
            if rate == 1.0 { direction.pick("read", "write") } else { requests(direction) }
        )
    });
    match (scenario.table.name.as_str(), has_trace) {
        ("", true) => "Recorded traffic".to_owned(),
        ("", false) => format!("{reads} and {writes} a second"),
        (table, true) => format!("{table}: recorded traffic"),
        (table, false) => format!("{table}: {reads} and {writes} a second"),
    }
}
