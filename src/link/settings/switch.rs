//! The settings that are on or off, for a tick box to read and write without any text.

use super::key::Key;
use super::tables::{OperationKey, ScenarioKey};
use crate::calc::Scenario;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    OneReplica,
    Pitr,
    Kinesis,
    FreeTier,
    Burst,
    Schedule,
    /// Of the operation with this number, from 1.
    Strong(usize),
    Fetches(usize),
}

impl Switch {
    pub fn key(self) -> Key {
        match self {
            Self::OneReplica => ScenarioKey::OneReplica.into(),
            Self::Pitr => ScenarioKey::Pitr.into(),
            Self::Kinesis => ScenarioKey::Kinesis.into(),
            Self::FreeTier => ScenarioKey::FreeTier.into(),
            Self::Burst => ScenarioKey::Burst.into(),
            Self::Schedule => ScenarioKey::Schedule.into(),
            Self::Strong(number) => Key::Operation(number, OperationKey::Strong),
            Self::Fetches(number) => Key::Operation(number, OperationKey::Fetches),
        }
    }

    pub fn is_on(self, scenario: &Scenario) -> bool {
        let operation = |number: usize| scenario.workload.operations.get(number - 1);
        match self {
            Self::OneReplica => scenario.table.prices_one_replica,
            Self::Pitr => scenario.table.extras.pitr,
            Self::Kinesis => scenario.table.extras.kinesis,
            Self::FreeTier => scenario.account.free_tier,
            Self::Burst => scenario.assumptions.burst,
            Self::Schedule => scenario.assumptions.schedule,
            Self::Strong(number) => operation(number).is_some_and(|operation| operation.strong),
            Self::Fetches(number) => operation(number).is_some_and(|operation| operation.fetches),
        }
    }

    pub fn set(self, scenario: &mut Scenario, is_on: bool) {
        match self {
            Self::OneReplica => scenario.table.prices_one_replica = is_on,
            Self::Pitr => scenario.table.extras.pitr = is_on,
            Self::Kinesis => scenario.table.extras.kinesis = is_on,
            Self::FreeTier => scenario.account.free_tier = is_on,
            Self::Burst => scenario.assumptions.burst = is_on,
            Self::Schedule => scenario.assumptions.schedule = is_on,
            Self::Strong(number) => scenario.workload.operations[number - 1].strong = is_on,
            Self::Fetches(number) => scenario.workload.operations[number - 1].fetches = is_on,
        }
    }
}

impl Key {
    /// Whether it is on or off.
    pub fn is_switch(self) -> bool {
        use ScenarioKey::{Burst, FreeTier, Kinesis, OneReplica, Pitr, Schedule};
        matches!(
            self,
            Self::Scenario(OneReplica | Pitr | Kinesis | FreeTier | Burst | Schedule)
                | Self::Operation(_, OperationKey::Strong | OperationKey::Fetches)
        )
    }
}
