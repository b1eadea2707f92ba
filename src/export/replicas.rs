//! Several replicas of one global table, each with advice of its own, as one change.

use super::Format;
use super::settings::{Maximum, Settings};
use super::target::Target;
use crate::calc::Direction;

impl<'a> Settings<'a> {
    /// Takes in the settings of other replicas, which must agree with these on all that they share.
    pub fn joined_with(mut self, mut others: Vec<Self>, format: Format) -> Self {
        // Only CloudFormation can start each Region at a capacity of its own. Otherwise DynamoDB passes one on to all.
        if format != Format::CloudFormation {
            others.iter().for_each(|other| self.start_with_enough_for(other));
            others.iter_mut().for_each(|other| other.start_with_enough_for(&self));
        }
        Self { joined: others, ..self }
    }

    fn start_with_enough_for(&mut self, other: &Self) {
        for own in &mut self.resources {
            let namesake = other.scenario.table.resource_named(own.gsi.map(|gsi| gsi.name.as_str()));
            if let Some((own, theirs)) =
                own.capacity.as_mut().zip(namesake.and_then(|at| other.of(at).capacity))
            {
                own.read = own.read.max(theirs.read);
            }
        }
    }

    /// Whether replicas whose traffic is unknown would get read capacity, or a maximum for reads, that was sized for this one.
    pub fn guesses_other_reads(&self) -> bool {
        let sets_maximum = self.resources.iter().any(|own| matches!(own.max.read, Maximum::Set(_)));
        let sets_capacity = self.table().capacity.is_some();
        self.scenario.table.prices_one_replica
            && self.is_global()
            && !self.is_new_table()
            && (sets_maximum || sets_capacity)
    }

    /// The settings that a replica has of its own, if it has any.
    pub fn joined_in(&self, region: &str) -> Option<&Self> {
        self.joined.iter().find(|replica| replica.home() == region)
    }

    /// The other Regions that have no settings of their own.
    pub fn followers(&self) -> Vec<&'a str> {
        self.replicas().iter().copied().filter(|region| self.joined_in(region).is_none()).collect()
    }

    /// What is scaled in one of the table's Regions, each with the settings that it comes from.
    pub fn targets_in(&self, region: &str) -> Vec<(&Self, &Target)> {
        let own = |target| (self, target);
        match self.joined_in(region) {
            Some(replica) => (replica.targets_of(Direction::Read).map(|target| (replica, target)))
                .chain(self.targets_of(Direction::Write).map(own))
                .collect(),
            None if region == self.home() => self.targets.iter().map(own).collect(),
            None => self.targets.iter().filter(|target| self.reaches_replicas(target)).map(own).collect(),
        }
    }

    pub fn targets_of(&self, direction: Direction) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |target| target.lane.direction == direction)
    }
}
