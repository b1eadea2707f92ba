//! From a key such as `gsi2-write-action1-min` to the setting that it names.

use super::Error;
use super::tables::{ACTION, INDEX, OPERATION, SCALING, SCENARIO, Setting};
use super::values::{KINDS, choose};
use crate::calc::index::IndexKind;
use crate::calc::limits;
use crate::calc::operation::{Kind, Operation};
use crate::calc::policy::Scaling;
use crate::calc::quantity::{Direction, Pair};
use crate::calc::scenario::Scenario;
use crate::calc::schedule::Action;
use crate::formats::typed::excerpt;

/// The simple form's names for the first read and the first write.
const ALIASES: [(&str, &str); 6] = [
    ("reads", "op1-rate"),
    ("peak-reads", "op1-peak"),
    ("read-size", "op1-size"),
    ("writes", "op2-rate"),
    ("peak-writes", "op2-peak"),
    ("write-size", "op2-size"),
];

/// Keys that set both reads and writes. The key for one of them wins.
const SHORTHANDS: [(&str, [&str; 2]); 2] =
    [("size", ["read-size", "write-size"]), ("target", ["read-target", "write-target"])];

/// Numbers count from 1, as in the key. The last field is a position in the part's table.
/// Settings are applied in this order, so that each finds what it depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    Shorthand(usize),
    Scenario(usize),
    Gsi(usize, usize),
    Lsi(usize, usize),
    Operation(usize, usize),
    OperationIndex(usize),
    /// The table (0) or a GSI, and whether it is for writes.
    Scaling(usize, bool, usize),
    Action(usize, bool, usize, usize),
}

fn find<T>(table: &[Setting<T>], key: &str) -> Option<usize> {
    table.iter().position(|setting| setting.key == key)
}

/// `op3-rate` gives 3 and `rate`; `op3` gives 3 and nothing.
fn numbered<'a>(key: &'a str, prefix: &str) -> Option<(usize, &'a str)> {
    let key = key.strip_prefix(prefix).filter(|key| !key.ends_with('-'))?;
    let (number, rest) = key.split_once('-').unwrap_or((key, ""));
    Some((number.parse().ok().filter(|&number| number > 0)?, rest))
}

fn lane_path(resource: usize, key: &str) -> Option<Path> {
    let (write, key) = match key.split_once('-')? {
        ("read", key) => (false, key),
        ("write", key) => (true, key),
        _ => return None,
    };
    if let Some((number, key)) = numbered(key, "action") {
        return Some(Path::Action(resource, write, number, find(ACTION, key)?));
    }
    Some(Path::Scaling(resource, write, find(SCALING, key)?))
}

/// Two names for one setting have the same path. An unknown key has none.
pub fn path(key: &str) -> Option<Path> {
    let key = ALIASES.iter().find(|(alias, _)| *alias == key).map_or(key, |(_, key)| key);
    if let Some((number, key)) = numbered(key, "op") {
        Some(if key == "index" {
            Path::OperationIndex(number)
        } else {
            Path::Operation(number, find(OPERATION, key)?)
        })
    } else if let Some((number, key)) = numbered(key, "gsi") {
        find(INDEX, key).map(|at| Path::Gsi(number, at)).or_else(|| lane_path(number, key))
    } else if let Some((number, key)) = numbered(key, "lsi") {
        Some(Path::Lsi(number, find(INDEX, key)?))
    } else {
        let shorthand = SHORTHANDS.iter().position(|(short, _)| *short == key).map(Path::Shorthand);
        shorthand.or_else(|| find(SCENARIO, key).map(Path::Scenario)).or_else(|| lane_path(0, key))
    }
}

/// Whether setting `key` would set `other`.
pub fn covers(key: &str, other: &str) -> bool {
    match path(key) {
        Some(Path::Shorthand(at)) => key == other || SHORTHANDS[at].1.iter().any(|key| covers(key, other)),
        known => known == path(other),
    }
}

fn direction(write: bool) -> Direction {
    if write { Direction::Write } else { Direction::Read }
}

/// A setting as links write it. `None` for an unknown key, or a part that the scenario lacks.
pub fn get(scenario: &Scenario, key: &str) -> Option<String> {
    let index =
        |kind: IndexKind, number: usize| Some(&scenario.indexes[scenario.index_position(kind, number)?]);
    let scaling = |resource: usize, write: bool| Some(&scenario.scalings().nth(resource)?[direction(write)]);
    Some(match path(key)? {
        Path::Shorthand(at) => get(scenario, SHORTHANDS[at].1[0])?,
        Path::Scenario(at) => (SCENARIO[at].get)(scenario),
        Path::Gsi(number, at) => (INDEX[at].get)(index(IndexKind::Global, number)?),
        Path::Lsi(number, at) => (INDEX[at].get)(index(IndexKind::Local, number)?),
        Path::Operation(number, at) => (OPERATION[at].get)(scenario.operations.get(number - 1)?),
        Path::OperationIndex(number) => {
            let position = scenario.operations.get(number - 1)?.index;
            position
                .and_then(|at| scenario.indexes.get(at))
                .map_or_else(String::new, |index| index.name.clone())
        }
        Path::Scaling(resource, write, at) => (SCALING[at].get)(scaling(resource, write)?),
        Path::Action(resource, write, number, at) => {
            (ACTION[at].get)(scaling(resource, write)?.schedule.get(number - 1)?)
        }
    })
}

/// Sets a value as typed. A numbered part that is not there yet is added.
pub fn set(scenario: &mut Scenario, key: &str, text: &str) -> Result<(), Error> {
    let text = text.trim();
    match path(key).ok_or(Error::UnknownKey)? {
        Path::Shorthand(at) => SHORTHANDS[at].1.iter().try_for_each(|key| set(scenario, key, text)),
        Path::Scenario(at) => (SCENARIO[at].set)(scenario, text),
        Path::Gsi(number, at) => set_index(scenario, IndexKind::Global, number, at, text),
        Path::Lsi(number, at) => set_index(scenario, IndexKind::Local, number, at, text),
        Path::Operation(number, at) => {
            let operation = operation(scenario, number)?;
            if at == 0 && number <= 2 && choose(KINDS, text)?.direction() != operation.direction() {
                return Err(Error::FirstTwo);
            }
            (OPERATION[at].set)(operation, text)
        }
        Path::OperationIndex(number) => {
            let position = scenario.indexes.iter().position(|index| index.name == text);
            if position.is_none() && !text.is_empty() {
                return Err(Error::NoSuchIndex(excerpt(text)));
            }
            let operation = operation(scenario, number)?;
            if position.is_some() && !operation.kind.pages() {
                return Err(Error::CannotReadIndex);
            }
            operation.index = position;
            Ok(())
        }
        Path::Scaling(resource, write, at) => {
            (SCALING[at].set)(&mut scaling(scenario, resource)?[direction(write)], text)
        }
        Path::Action(resource, write, number, at) => {
            within_limit(number, limits::ACTIONS, "scheduled actions")?;
            let schedule = &mut scaling(scenario, resource)?[direction(write)].schedule;
            schedule.resize(number.max(schedule.len()), Action::default());
            (ACTION[at].set)(&mut schedule[number - 1], text)
        }
    }
}

/// Why a value that is right by itself does not go with another. It is kept, since either may be the slip.
pub fn conflict(scenario: &Scenario, key: &str) -> Option<Error> {
    let crossing =
        |resource: usize, write: bool| scenario.scalings().nth(resource)?[direction(write)].crossing();
    let (bounds, name, action) = match path(key)? {
        Path::Scenario(at) if SCENARIO[at].key == "replicas" => {
            return scenario
                .table
                .foreign_replica()
                .map(|replica| Error::ForeignReplica(replica.code.clone()));
        }
        Path::Scaling(resource, write, at) => (crossing(resource, write)?, SCALING[at].key, None),
        Path::Action(resource, write, number, at) => {
            (crossing(resource, write)?, ACTION[at].key, Some(number - 1))
        }
        _ => return None,
    };
    let is_involved =
        name == "min" && bounds.min_from == action || name == "max" && bounds.max_from == action;
    is_involved.then_some(Error::CrossedBySchedule(bounds))
}

fn within_limit(number: usize, limit: usize, parts: &str) -> Result<(), Error> {
    if number > limit { Err(Error::Limit(format!("{limit} {parts}"))) } else { Ok(()) }
}

fn operation(scenario: &mut Scenario, number: usize) -> Result<&mut Operation, Error> {
    within_limit(number, limits::OPERATIONS, "operations")?;
    let operations = &mut scenario.operations;
    operations.resize(number.max(operations.len()), Operation::new(Kind::GetItem));
    Ok(&mut operations[number - 1])
}

fn index_position(scenario: &mut Scenario, kind: IndexKind, number: usize) -> Result<usize, Error> {
    within_limit(number, kind.limit(), if kind == IndexKind::Global { "GSIs" } else { "LSIs" })?;
    loop {
        match scenario.index_position(kind, number) {
            Some(position) => return Ok(position),
            None => scenario.add_index(kind),
        }
    }
}

fn set_index(
    scenario: &mut Scenario,
    kind: IndexKind,
    number: usize,
    at: usize,
    text: &str,
) -> Result<(), Error> {
    let position = index_position(scenario, kind, number)?;
    let namesake = scenario.indexes.iter().position(|index| index.name == text);
    if at == 0 && namesake.is_some_and(|other| other != position) {
        return Err(Error::NameTaken(text.to_owned()));
    }
    (INDEX[at].set)(&mut scenario.indexes[position], text)
}

fn scaling(scenario: &mut Scenario, resource: usize) -> Result<&mut Pair<Scaling>, Error> {
    if resource == 0 {
        return Ok(&mut scenario.scaling);
    }
    let position = index_position(scenario, IndexKind::Global, resource)?;
    Ok(&mut scenario.indexes[position].scaling)
}

fn keys_of<T>(table: &[Setting<T>]) -> Vec<&'static str> {
    table.iter().map(|setting| setting.key).collect()
}

/// Every key that this scenario has, the simple form's first.
pub fn all_keys(scenario: &Scenario) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    let mut add = |prefix: &str, names: Vec<&str>| {
        keys.extend(names.iter().map(|name| format!("{prefix}-{name}").trim_matches('-').to_owned()));
    };
    add("", ALIASES.map(|(alias, _)| alias).to_vec());
    add("", keys_of(SCENARIO));
    for (kind, prefix) in [(IndexKind::Global, "gsi"), (IndexKind::Local, "lsi")] {
        (1..=scenario.index_count(kind)).for_each(|number| add(&format!("{prefix}{number}"), keys_of(INDEX)));
    }
    for number in 1..=scenario.operations.len() {
        add(&format!("op{number}"), [keys_of(OPERATION), vec!["index"]].concat());
    }
    for (resource, scaling) in scenario.scalings().enumerate() {
        for direction in Direction::BOTH {
            let lane = super::lane_prefix(resource, direction);
            add(&lane, keys_of(SCALING));
            for number in 1..=scaling[direction].schedule.len() {
                add(&format!("{lane}-action{number}"), keys_of(ACTION));
            }
        }
    }
    keys
}
