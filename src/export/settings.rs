//! A setup, checked and put in AWS's terms. The three formats only spell it differently.

use super::node::{Map, commented, map};
use super::schema::Schema;
use super::target::{Replaces, Target, resource_id};
use super::{ExportError, Scope};
use crate::calc::{
    Current, Direction, Index, Lane, Live, NEW_TABLE, OnDemand, Pair, PerLane, PerSecond, Policy, Resource,
    Scenario, Setup, ShapeKind, TableClass, is_valid_name, levels,
};
use crate::text;

/// Stands for a table that has no name yet.
pub const PLACEHOLDER: &str = "YOUR-TABLE";

pub struct Settings<'a> {
    pub scenario: &'a Scenario,
    pub name: &'a str,
    /// The table's own Region, then its replicas'.
    pub regions: Vec<&'a str>,
    pub is_on_demand: bool,
    /// `None` leaves the class alone.
    pub class: Option<TableClass>,
    /// The table's, then each GSI's.
    pub resources: Vec<ResourceSettings<'a>>,
    /// What auto scaling looks after. Empty without it.
    pub targets: Vec<Target>,
    /// The lanes that get a single unit only because the scenario gives them no traffic.
    pub idle: Vec<Lane>,
    /// Only a whole table has one.
    pub schema: Option<Schema<'a>>,
    /// Other replicas whose traffic is known, each with its own settings for reads.
    pub joined: Vec<Self>,
}

#[derive(Clone, Copy)]
pub struct ResourceSettings<'a> {
    pub resource: Resource,
    pub gsi: Option<&'a Index>,
    /// The fixed capacity, or where auto scaling starts. `None` on demand, and where auto scaling
    /// takes over from whatever a provisioned table has at the time.
    pub capacity: Option<Pair<u64>>,
    pub max: Pair<Maximum>,
    /// What warm throughput is raised to.
    pub warm: Pair<Option<u64>>,
}

/// What becomes of an on-demand maximum.
#[derive(Clone, Copy, PartialEq)]
pub enum Maximum {
    /// With today's, where there is known to be one.
    Unchanged(Option<u64>),
    Set(u64),
    Removed,
}

impl Maximum {
    pub fn units(self) -> Option<u64> {
        match self {
            Self::Unchanged(units) => units,
            Self::Set(units) => Some(units),
            Self::Removed => None,
        }
    }
}

impl<'a> Settings<'a> {
    pub fn new(
        scenario: &'a Scenario,
        setup: &Setup,
        peaks: &PerLane<PerSecond>,
        scope: Scope,
    ) -> Result<Self, ExportError> {
        let table = &scenario.table;
        let name = if table.name.is_empty() { PLACEHOLDER } else { &table.name };
        let mut names = std::iter::once(name).chain(table.indexes.iter().map(|index| index.name.as_str()));
        if let Some(name) = names.find(|name| !is_valid_name(name)) {
            return Err(ExportError::Name(name.to_owned()));
        }
        if let Some(replica) = table.foreign_replica() {
            return Err(ExportError::Conflict(text::notice::foreign_replica(&replica.code)));
        }
        if table.must_be_on_demand() && !matches!(setup, Setup::OnDemand(_)) {
            return Err(ExportError::VectorIndex);
        }
        let unset = |resource: Resource| ResourceSettings {
            resource,
            gsi: table.gsi(resource),
            capacity: None,
            max: Pair::from_fn(|_| Maximum::Unchanged(None)),
            warm: Pair::default(),
        };
        // Standard is what a scenario starts with, so by itself it asks for no change.
        let class_differs = table.class != table.current_class.unwrap_or_default();
        let mut settings = Self {
            scenario,
            name,
            regions: table.regions().map(|region| region.code.as_str()).collect(),
            is_on_demand: matches!(setup, Setup::OnDemand(_)),
            class: (class_differs || scope == Scope::WholeTable).then_some(table.class),
            resources: table.resources().map(unset).collect(),
            targets: Vec::new(),
            idle: Vec::new(),
            schema: (scope == Scope::WholeTable).then(|| Schema::new(scenario)).transpose()?,
            joined: Vec::new(),
        };
        for (resource, scaling) in table.resources().zip(scenario.policies()) {
            for lane in resource.lanes() {
                let own = &scaling[lane.direction];
                let peak = peaks[lane];
                let is_sized_by_user = match setup {
                    Setup::OnDemand(limits) => {
                        settings.limit(lane, limits[lane], own.live.warm);
                        continue;
                    }
                    Setup::Fixed(units) => {
                        // A provisioned global table must have auto scaling (DG/V2globaltables_reqs_bestpractices).
                        settings.provision(lane, Policy::fixed(units[lane]), peak, table.is_global())?;
                        own.fixed.is_some()
                    }
                    Setup::AutoScaling(policies) => {
                        settings.provision(lane, policies[lane].clone(), peak, true)?;
                        own.min.and(own.max).is_some()
                    }
                };
                settings.idle.extend((peak.0 == 0.0 && !is_sized_by_user).then_some(lane));
            }
        }
        let unknown = settings.idle.iter().filter(|&&lane| scenario.may_be_unknown(lane));
        let unknown: Vec<String> = unknown.map(|&lane| text::lane(scenario, lane)).collect();
        if unknown.is_empty() {
            Ok(settings)
        } else {
            Err(ExportError::UnknownTraffic(text::any_of(&unknown)))
        }
    }

    /// `grown` is the warm throughput that the table has reached by itself, so asking for that much buys nothing.
    fn limit(&mut self, lane: Lane, OnDemand { warm, max, .. }: OnDemand, grown: Option<u64>) {
        let live = self.live(lane);
        let resource = &mut self.resources[lane.resource.position()];
        resource.max[lane.direction] = match max {
            _ if max == live.on_demand_max => Maximum::Unchanged(max),
            Some(max) => Maximum::Set(max.max(1)),
            None => Maximum::Removed,
        };
        // DynamoDB refuses less than the table has, or than every table starts with.
        let least = live.warm.unwrap_or(0).max(NEW_TABLE[lane.direction].0 as u64);
        resource.warm[lane.direction] = warm.filter(|&warm| warm > least && Some(warm) != grown);
    }

    fn provision(
        &mut self,
        lane: Lane,
        policy: Policy,
        peak: PerSecond,
        is_scaled: bool,
    ) -> Result<(), ExportError> {
        let gsi = self.of(lane.resource).gsi;
        if !(1..=policy.max).contains(&policy.min) {
            let owner = gsi.map_or(self.name, |gsi| &gsi.name).to_owned();
            return Err(ExportError::Range { owner, min: policy.min, max: policy.max });
        }
        if let Some(bounds) = policy.crossing() {
            return Err(ExportError::Conflict(text::notice::crossed_bounds(self.scenario, lane, bounds)));
        }
        // Auto scaling that was left behind on an on-demand table is not running. The actions that an export keeps stay.
        let mut live = self.live(lane);
        if self.today() == Some(Current::OnDemand) {
            live = Live { other_actions: live.other_actions, ..Live::default() };
        }
        let workload = &self.scenario.workload;
        let id = resource_id(self.name, gsi.map(|gsi| gsi.name.as_str()));
        let target = Target::new(lane, id, policy, &live, workload.shape.sale_date)?;
        // Capacity for a sale that has not come yet would only be paid for, and scaled in again.
        let awaits_sale = workload.trace.is_none() && workload.shape.kind == ShapeKind::Sale;
        let peak = if awaits_sale { levels(self.scenario, lane).usual } else { peak };
        let start = match live.capacity {
            _ if self.is_new_table() => target.min,
            // With no traffic to size on, what the table has is the best guide.
            Some(capacity) if peak.0 == 0.0 => capacity.clamp(target.min, target.max),
            _ => target.start(peak),
        };
        if !(is_scaled && self.today() == Some(Current::Provisioned)) {
            self.resources[lane.resource.position()].capacity.get_or_insert_default()[lane.direction] = start;
        }
        self.targets.extend(is_scaled.then_some(target));
        Ok(())
    }

    pub fn of(&self, resource: Resource) -> &ResourceSettings<'a> {
        &self.resources[resource.position()]
    }

    pub fn table(&self) -> &ResourceSettings<'a> {
        self.of(Resource::Table)
    }

    pub fn gsis(&self) -> impl Iterator<Item = &ResourceSettings<'a>> {
        self.resources.iter().filter(|own| own.gsi.is_some())
    }

    pub fn is_new_table(&self) -> bool {
        self.schema.is_some()
    }

    /// The table's mode today, where that is known. A new table has none.
    pub fn today(&self) -> Option<Current> {
        self.scenario.table.current.filter(|_| !self.is_new_table())
    }

    /// What is known of the lane today. A new table has nothing yet.
    pub fn live(&self, lane: Lane) -> Live {
        if self.is_new_table() { Live::default() } else { self.scenario.live(lane) }
    }

    pub fn target(&self, lane: Lane) -> Option<&Target> {
        self.targets.iter().find(|target| target.lane == lane)
    }

    /// Whether the replicas get this target too. Writes are the same everywhere. Reads are each
    /// Region's own, so a replica gets them only where it may have no auto scaling yet.
    pub fn reaches_replicas(&self, target: &Target) -> bool {
        let Replaces { bounds, tracking, .. } = target.replaces;
        target.lane.direction == Direction::Write
            || bounds && tracking && self.today() != Some(Current::Provisioned)
    }

    /// When the first one-off action of any target runs.
    pub fn deadline(&self) -> Option<String> {
        self.targets.iter().filter_map(Target::deadline).min()
    }

    /// What a template's user must know about one-off actions. Empty without any.
    pub fn deadline_note(&self) -> String {
        self.deadline().map_or_else(String::new, |instant| {
            commented(&format!(
                "Use this before {instant} UTC, when the first one-off action runs. After that, the action is missed, \
                 and the minimum and maximum here could take away what the sale needs."
            ))
        })
    }

    pub fn keeps_capacity(&self) -> bool {
        !self.is_on_demand && self.table().capacity.is_none()
    }

    /// The least that the table and its GSIs will have provisioned between them.
    pub fn total_units(&self, direction: Direction) -> u64 {
        let least = |own: &ResourceSettings| {
            own.units()[direction].or(self.target(own.resource.lane(direction)).map(|target| target.min))
        };
        self.resources.iter().filter_map(least).sum()
    }

    /// The most that the code asks for any one table or GSI.
    pub fn most_units(&self, direction: Direction) -> u64 {
        let own = self.resources.iter().flat_map(|resource| {
            let max = Some(resource.max[direction]).filter(|max| matches!(max, Maximum::Set(_)));
            [resource.units()[direction], resource.warm[direction], max.and_then(Maximum::units)]
        });
        let scaled =
            self.targets.iter().filter(|target| target.lane.direction == direction && target.replaces.bounds);
        own.flatten().chain(scaled.map(|target| target.max)).max().unwrap_or(0)
    }

    pub fn class_name(&self) -> Option<&'static str> {
        self.class.map(class_name)
    }

    pub fn is_fixed(&self) -> bool {
        !self.is_on_demand && self.targets.is_empty()
    }

    pub fn home(&self) -> &'a str {
        self.regions[0]
    }

    pub fn replicas(&self) -> &[&'a str] {
        &self.regions[1..]
    }

    pub fn is_global(&self) -> bool {
        self.scenario.table.is_global()
    }

    /// Always written out, since CloudFormation and Terraform default to provisioned.
    pub fn billing_mode(&self) -> &'static str {
        if self.is_on_demand { "PAY_PER_REQUEST" } else { "PROVISIONED" }
    }

    /// The table's name in letters and digits, so that two tables' exports can share a file.
    pub fn stem(&self) -> String {
        self.name.chars().filter(char::is_ascii_alphanumeric).take(60).collect()
    }

    /// A resource's name and keys, as the API and CloudFormation spell them.
    pub fn identity(&self, resource: &ResourceSettings<'a>) -> Map {
        let name = match resource.gsi {
            Some(gsi) => map().text("IndexName", &gsi.name),
            None if self.is_new_table() => map().text("TableName", self.name),
            None => map(),
        };
        name.and(self.schema.as_ref().map_or(map(), |schema| schema.api(resource.gsi)))
    }

    /// The table as CreateTable and AWS::DynamoDB::Table both spell it; without keys, its capacity.
    pub fn definition(&self) -> Map {
        let throughput = |resource: &ResourceSettings| {
            let max = Pair::from_fn(|direction| resource.max[direction].units());
            let provisioned = both("ReadCapacityUnits", "WriteCapacityUnits", resource.units());
            map()
                .map("ProvisionedThroughput", provisioned)
                .map("OnDemandThroughput", both("MaxReadRequestUnits", "MaxWriteRequestUnits", max))
                .and(resource.warm_throughput())
        };
        let gsis = self.gsis().filter(|gsi| self.is_new_table() || !throughput(gsi).is_empty());
        let gsis = gsis.map(|gsi| self.identity(gsi).and(throughput(gsi)));
        self.identity(self.table())
            .text("BillingMode", self.billing_mode())
            .and(self.class_and_protection())
            .and(throughput(self.table()))
            .maps("GlobalSecondaryIndexes", gsis.collect())
    }

    pub fn class_and_protection(&self) -> Map {
        let class = map().optional_text("TableClass", self.class_name());
        if self.is_new_table() { class.raw("DeletionProtectionEnabled", "true") } else { class }
    }
}

/// As AWS spells it.
pub fn class_name(class: TableClass) -> &'static str {
    match class {
        TableClass::Standard => "STANDARD",
        TableClass::InfrequentAccess => "STANDARD_INFREQUENT_ACCESS",
    }
}

/// Whichever of a read and a write figure are set.
pub fn both(read: &'static str, write: &'static str, units: Pair<Option<u64>>) -> Map {
    map().optional(read, units.read).optional(write, units.write)
}

impl ResourceSettings<'_> {
    pub fn units(&self) -> Pair<Option<u64>> {
        Pair::from_fn(|direction| self.capacity.map(|units| units[direction]))
    }

    pub fn warm_throughput(&self) -> Map {
        map().map("WarmThroughput", both("ReadUnitsPerSecond", "WriteUnitsPerSecond", self.warm))
    }
}
