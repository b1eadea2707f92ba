//! Several replicas of one global table, each with advice of its own, as one change.

use super::ExportError;
use super::settings::{Maximum, ResourceSettings, Settings};
use super::target::Target;
use crate::calc::Direction;

impl<'a> Settings<'a> {
    /// Adds another replica's settings. What DynamoDB passes to every Region is raised to suit both.
    pub fn join(&mut self, replica: Self) -> Result<(), ExportError> {
        let differ = || {
            ExportError::Conflict(format!(
                "The files of {} and {} do not describe the same table. Collect them again.",
                self.home(),
                replica.home()
            ))
        };
        let is_alike = self.is_on_demand == replica.is_on_demand
            && self.today() == replica.today()
            && self.resources.len() == replica.resources.len();
        let namesake =
            |own: &ResourceSettings| replica.resources.iter().find(|other| name(other) == name(own));
        let namesakes: Option<Vec<_>> = self.resources.iter().map(namesake).collect();
        let namesakes = namesakes.filter(|_| is_alike).ok_or_else(differ)?;
        for (own, other) in self.resources.iter_mut().zip(namesakes) {
            own.cover(other);
        }
        // On demand, every setting is shared.
        self.joined.extend((!self.is_on_demand).then_some(replica));
        Ok(())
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

/// Each Region may list the GSIs in another order.
fn name<'a>(resource: &ResourceSettings<'a>) -> Option<&'a str> {
    resource.gsi.map(|gsi| gsi.name.as_str())
}

impl ResourceSettings<'_> {
    fn cover(&mut self, other: &ResourceSettings) {
        if let (Some(own), Some(other)) = (&mut self.capacity, other.capacity) {
            own.read = own.read.max(other.read);
        }
        let allowed = |max: Maximum| max.units().unwrap_or(u64::MAX);
        for direction in Direction::BOTH {
            if allowed(other.max[direction]) > allowed(self.max[direction]) {
                self.max[direction] = other.max[direction];
            }
            self.warm[direction] = self.warm[direction].max(other.warm[direction]);
        }
    }
}
