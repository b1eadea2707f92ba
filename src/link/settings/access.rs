//! Reads and writes the setting that a key names.

use super::error::SettingError;
use super::key::Key;
use super::tables::{ActionKey, IndexKey, OperationKey, PolicyKey, ScenarioKey};
use super::values::choose;
use crate::calc::{
    Action, Index, IndexKind, Kind, Lane, Operation, PolicySettings, Resource, Scenario, Table, Workload,
    limits,
};
use crate::text::KINDS;
use crate::text::input::excerpt;

/// A setting as links write it. `None` for a part that the scenario lacks.
pub fn get(scenario: &Scenario, key: Key) -> Option<String> {
    let Scenario { table, workload, .. } = scenario;
    Some(match key {
        Key::Scenario(key) => (key.setting().get)(scenario),
        Key::Index(kind, number, key) => {
            (key.setting().get)(&table.indexes[table.index_position(kind, number)?])
        }
        Key::Operation(number, key) => (key.setting().get)(workload.operations.get(number - 1)?),
        Key::OperationIndex(number) => {
            let index = workload.operations.get(number - 1)?.reads_index(&table.indexes);
            index.map_or_else(String::new, |index| index.name.clone())
        }
        Key::Policy(lane, key) => (key.setting().get)(scenario.policy_of(lane)?),
        Key::Action(lane, number, key) => {
            (key.setting().get)(scenario.policy_of(lane)?.schedule.get(number - 1)?)
        }
        Key::BothSizes | Key::BothTargets | Key::Rate(_) | Key::Peak(_) | Key::Size(_) => {
            get(scenario, key.targets()[0])?
        }
    })
}

/// What a setting of a numbered part is when that part is added.
pub fn at_first(key: Key) -> String {
    match key {
        Key::Index(kind, _, key) => (key.setting().get)(&Index::new("", kind)),
        Key::Operation(_, key) => (key.setting().get)(&Operation::new(Kind::GetItem)),
        Key::Policy(_, key) => (key.setting().get)(&PolicySettings::default()),
        Key::Action(_, _, key) => (key.setting().get)(&Action::default()),
        _ => String::new(),
    }
}

/// Sets a value as typed. A numbered part that is not there yet is added.
pub fn set(scenario: &mut Scenario, key: Key, text: &str) -> Result<(), SettingError> {
    let text = text.trim();
    match key {
        Key::BothSizes | Key::BothTargets => {
            // The write goes first: a read takes any value that a write does, so a refusal changes nothing.
            key.targets().into_iter().rev().try_for_each(|key| set(scenario, key, text))
        }
        Key::Rate(_) | Key::Peak(_) | Key::Size(_) => set(scenario, key.unaliased(), text),
        Key::Scenario(key) => (key.setting().set)(scenario, text),
        Key::Index(kind, number, key) => {
            let position = index_position(&mut scenario.table, kind, number)?;
            let namesake = scenario.table.indexes.iter().position(|index| index.name == text);
            if key == IndexKey::Name && namesake.is_some_and(|other| other != position) {
                return Err(SettingError::NameTaken(text.to_owned()));
            }
            (key.setting().set)(&mut scenario.table.indexes[position], text)
        }
        Key::Operation(number, key) => {
            if key == OperationKey::Kind
                && let Some(direction) = Workload::fixed_direction(number - 1)
                && choose(KINDS, text)?.direction() != direction
            {
                return Err(SettingError::FirstTwo);
            }
            (key.setting().set)(operation(scenario, number)?, text)
        }
        Key::OperationIndex(number) => {
            let position = scenario.table.indexes.iter().position(|index| index.name == text);
            if position.is_none() && !text.is_empty() {
                return Err(SettingError::NoSuchIndex(excerpt(text)));
            }
            let operation = operation(scenario, number)?;
            if position.is_some() && !operation.kind.pages() {
                return Err(SettingError::CannotReadIndex);
            }
            operation.index = position;
            Ok(())
        }
        Key::Policy(lane, key) => (key.setting().set)(policy(scenario, lane)?, text),
        Key::Action(lane, number, key) => {
            within_limit(number, limits::ACTIONS, "scheduled actions")?;
            let schedule = &mut policy(scenario, lane)?.schedule;
            schedule.resize(number.max(schedule.len()), Action::default());
            (key.setting().set)(&mut schedule[number - 1], text)
        }
    }
}

/// Why a value that is right by itself does not go with another. It is kept, since either may be the slip.
pub fn conflict(scenario: &Scenario, key: Key) -> Option<SettingError> {
    let crossing = |lane: Lane| scenario.policy_of(lane)?.crossing();
    match key {
        Key::Scenario(ScenarioKey::Replicas) => {
            let table = &scenario.table;
            let foreign =
                table.foreign_replica().map(|region| SettingError::ForeignReplica(region.code.clone()));
            let is_home = table.replicas.contains(&table.region);
            return foreign.or_else(|| is_home.then(|| SettingError::HomeReplica(table.region.code.clone())));
        }
        Key::Operation(number, OperationKey::Returned) => {
            let Operation { items, returned, .. } = *scenario.workload.operations.get(number - 1)?;
            return (returned? > items).then_some(SettingError::MoreReturned(items));
        }
        Key::Policy(lane, PolicyKey::Min) => crossing(lane).filter(|bounds| bounds.min_from.is_none()),
        Key::Policy(lane, PolicyKey::Max) => crossing(lane).filter(|bounds| bounds.max_from.is_none()),
        Key::Action(lane, number, ActionKey::Min) => {
            crossing(lane).filter(|bounds| bounds.min_from == Some(number - 1))
        }
        Key::Action(lane, number, ActionKey::Max) => {
            crossing(lane).filter(|bounds| bounds.max_from == Some(number - 1))
        }
        _ => None,
    }
    .map(SettingError::CrossedBySchedule)
}

fn within_limit(number: usize, limit: usize, parts: &str) -> Result<(), SettingError> {
    if number > limit { Err(SettingError::Limit(format!("{limit} {parts}"))) } else { Ok(()) }
}

fn operation(scenario: &mut Scenario, number: usize) -> Result<&mut Operation, SettingError> {
    within_limit(number, limits::OPERATIONS, "operations")?;
    let operations = &mut scenario.workload.operations;
    operations.resize(number.max(operations.len()), Operation::new(Kind::GetItem));
    Ok(&mut operations[number - 1])
}

fn index_position(table: &mut Table, kind: IndexKind, number: usize) -> Result<usize, SettingError> {
    within_limit(number, kind.limit(), if kind == IndexKind::Global { "GSIs" } else { "LSIs" })?;
    loop {
        match table.index_position(kind, number) {
            Some(position) => return Ok(position),
            None => table.add_index(kind),
        }
    }
}

fn policy(scenario: &mut Scenario, lane: Lane) -> Result<&mut PolicySettings, SettingError> {
    let Resource::Gsi(number) = lane.resource else { return Ok(&mut scenario.policy[lane.direction]) };
    let position = index_position(&mut scenario.table, IndexKind::Global, number)?;
    Ok(&mut scenario.table.indexes[position].policy[lane.direction])
}
