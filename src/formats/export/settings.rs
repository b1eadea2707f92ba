//! A setup, checked and put in AWS's terms. The three formats only spell it differently.

use super::node::{Map, map};
use super::schema::Schema;
use super::{ExportError, Scope};
use crate::calc::index::Index;
use crate::calc::policy::{Action, Days, Policy, Setup};
use crate::calc::prices::TableClass;
use crate::calc::quantity::{Direction, Pair, round_up};
use crate::calc::scenario::{Scenario, is_valid_name};
use crate::calc::simulate::NEW_TABLE;
use crate::formats::settings::day_names;

const PLACEHOLDER: &str = "YOUR-TABLE";

pub struct Settings<'a> {
    pub name: &'a str,
    /// The table's own Region, then its replicas'.
    pub regions: Vec<&'a str>,
    pub class: &'static str,
    /// The table, then its GSIs.
    pub resources: Vec<Resource<'a>>,
    /// On-demand's maximum and warm throughput, for each resource.
    pub max: Pair<Option<u64>>,
    pub warm: Pair<Option<u64>>,
    /// What auto scaling looks after. Empty without it.
    pub targets: Vec<Target>,
    /// Only a whole table has one.
    pub schema: Option<Schema<'a>>,
}

#[derive(Clone, Copy)]
pub struct Resource<'a> {
    pub gsi: Option<&'a Index>,
    /// The fixed capacity, or where auto scaling starts. `None` is on-demand.
    pub capacity: Option<Pair<u64>>,
}

/// The reads or the writes of one resource, under auto scaling.
pub struct Target {
    pub resource: usize,
    pub direction: Direction,
    /// `table/Orders` or `table/Orders/index/by-date`.
    pub id: String,
    pub policy: Policy,
}

impl<'a> Settings<'a> {
    pub fn new(
        scenario: &'a Scenario,
        setup: &Setup,
        peaks: &[Pair<f64>],
        scope: Scope,
    ) -> Result<Self, ExportError> {
        let table = &scenario.table;
        let name = if table.name.is_empty() { PLACEHOLDER } else { &table.name };
        let mut names = std::iter::once(name).chain(scenario.indexes.iter().map(|index| index.name.as_str()));
        if let Some(name) = names.find(|name| !is_valid_name(name)) {
            return Err(ExportError::Name(name.to_owned()));
        }
        let gsis = std::iter::once(None).chain(scenario.gsis().map(Some));
        let mut settings = Self {
            name,
            regions: table.regions().map(|region| region.code.as_str()).collect(),
            class: if table.class == TableClass::Standard {
                "STANDARD"
            } else {
                "STANDARD_INFREQUENT_ACCESS"
            },
            resources: gsis.map(|gsi| Resource { gsi, capacity: None }).collect(),
            max: Pair::default(),
            warm: Pair::default(),
            targets: Vec::new(),
            schema: (scope == Scope::WholeTable).then(|| Schema::new(scenario)).transpose()?,
        };
        for direction in Direction::BOTH {
            if let Setup::OnDemand(limits) = setup {
                settings.max[direction] = limits[direction].max.map(|max| max.max(1));
                // DynamoDB refuses less than every table starts with.
                settings.warm[direction] =
                    limits[direction].warm.filter(|&warm| warm as f64 > NEW_TABLE[direction]);
            }
        }
        for resource in 0..settings.resources.len() {
            for direction in Direction::BOTH {
                let policy = match setup {
                    Setup::OnDemand(_) => continue,
                    Setup::Fixed(units) => Policy::fixed(units[resource][direction]),
                    Setup::AutoScaling(policies) => policies[resource][direction].clone(),
                };
                let target = Target::new(&settings, resource, direction, policy)?;
                let peak = if scope == Scope::Capacity { peaks[resource][direction] } else { 0.0 };
                settings.resources[resource].capacity.get_or_insert_default()[direction] = target.start(peak);
                // A provisioned global table must have auto scaling (DG/V2globaltables_reqs_bestpractices).
                if matches!(setup, Setup::AutoScaling(_)) || settings.is_global() {
                    settings.targets.push(target);
                }
            }
        }
        Ok(settings)
    }

    pub fn is_global(&self) -> bool {
        self.regions.len() > 1
    }

    pub fn is_on_demand(&self) -> bool {
        self.resources[0].capacity.is_none()
    }

    /// Always written out, since CloudFormation and Terraform default to provisioned.
    pub fn billing_mode(&self) -> &'static str {
        if self.is_on_demand() { "PAY_PER_REQUEST" } else { "PROVISIONED" }
    }

    /// The table's name in letters and digits, so that two tables' exports can share a file.
    pub fn stem(&self) -> String {
        self.name.chars().filter(char::is_ascii_alphanumeric).take(60).collect()
    }

    /// A resource's name and keys, as the API and CloudFormation spell them.
    pub fn identity(&self, resource: &Resource<'a>) -> Map {
        let name = match resource.gsi {
            Some(gsi) => map().text("IndexName", &gsi.name),
            None if self.schema.is_some() => map().text("TableName", self.name),
            None => map(),
        };
        name.and(self.schema.as_ref().map_or(map(), |schema| schema.api(resource.gsi)))
    }

    pub fn warm_throughput(&self) -> Map {
        map().map("WarmThroughput", both("ReadUnitsPerSecond", "WriteUnitsPerSecond", self.warm))
    }

    /// The table as CreateTable and AWS::DynamoDB::Table both spell it; without keys, its capacity.
    pub fn table(&self) -> Map {
        let throughput = |resource: &Resource| {
            map()
                .map("ProvisionedThroughput", resource.provisioned())
                .map("OnDemandThroughput", both("MaxReadRequestUnits", "MaxWriteRequestUnits", self.max))
                .and(self.warm_throughput())
        };
        let gsis = self.resources[1..].iter().map(|gsi| self.identity(gsi).and(throughput(gsi)));
        self.identity(&self.resources[0])
            .text("BillingMode", self.billing_mode())
            .and(self.class_and_protection())
            .and(throughput(&self.resources[0]))
            .maps("GlobalSecondaryIndexes", gsis.collect())
    }

    pub fn class_and_protection(&self) -> Map {
        let class = map().text("TableClass", self.class);
        if self.schema.is_some() { class.raw("DeletionProtectionEnabled", "true") } else { class }
    }
}

/// Whichever of a read and a write figure are set.
pub fn both(read: &'static str, write: &'static str, units: Pair<Option<u64>>) -> Map {
    map().optional(read, units.read).optional(write, units.write)
}

impl Resource<'_> {
    pub fn units(&self) -> Pair<Option<u64>> {
        Pair::from_fn(|direction| self.capacity.map(|units| units[direction]))
    }

    pub fn provisioned(&self) -> Map {
        both("ReadCapacityUnits", "WriteCapacityUnits", self.units())
    }
}

impl Target {
    fn new(
        settings: &Settings,
        resource: usize,
        direction: Direction,
        mut policy: Policy,
    ) -> Result<Self, ExportError> {
        let gsi = settings.resources[resource].gsi;
        let check = |min: u64, max: u64| match (1..=max).contains(&min) {
            true => Ok(()),
            false => Err(ExportError::Range {
                owner: gsi.map_or(settings.name, |gsi| &gsi.name).to_owned(),
                min,
                max,
            }),
        };
        check(policy.min, policy.max)?;
        policy.schedule.retain(|action| action.days.0 != 0 && action.min.or(action.max).is_some());
        let highest_min = policy.schedule.iter().filter_map(|action| action.min).fold(policy.min, u64::max);
        let lowest_max = policy.schedule.iter().filter_map(|action| action.max).fold(policy.max, u64::min);
        if highest_min > lowest_max {
            // AWS refuses an action that crosses the bounds, so each one names both, as simulated.
            let bounds = policy.bounds_after_actions();
            for (action, (min, max)) in policy.schedule.iter_mut().zip(bounds) {
                check(action.min.unwrap_or(min), action.max.unwrap_or(max))?;
                (action.min, action.max) = (Some(min), Some(max));
            }
        }
        let index = gsi.map_or(String::new(), |gsi| format!("/index/{}", gsi.name));
        Ok(Self { resource, direction, id: format!("table/{}{index}", settings.name), policy })
    }

    fn start(&self, peak: f64) -> u64 {
        (round_up(peak * 100.0 / self.policy.target as f64) as u64).clamp(self.policy.min, self.policy.max)
    }

    /// `Read`, or `Gsi2Write`: by position, since `by-date` and `by_date` have the same letters.
    pub fn label(&self) -> String {
        let gsi = if self.resource == 0 { String::new() } else { format!("Gsi{}", self.resource) };
        gsi + self.word()
    }

    fn word(&self) -> &'static str {
        self.direction.pick("Read", "Write")
    }

    pub fn dimension(&self) -> String {
        format!(
            "dynamodb:{}:{}CapacityUnits",
            if self.resource == 0 { "table" } else { "index" },
            self.word()
        )
    }

    pub fn metric(&self) -> String {
        format!("DynamoDB{}CapacityUtilization", self.word())
    }

    /// Names need only be unique within a target, so they leave out the table's, which may be too long.
    pub fn policy_name(&self) -> String {
        self.label() + "Tracking"
    }

    /// Each scheduled action, with its name and its cron expression in UTC.
    pub fn actions(&self) -> Vec<(String, String, &Action)> {
        let numbered = self.policy.schedule.iter().zip(1..);
        numbered
            .map(|(action, number)| (format!("{}Schedule{number}", self.label()), cron(action), action))
            .collect()
    }

    pub fn target_and_cooldowns(&self) -> Map {
        map()
            .number("TargetValue", self.policy.target)
            .number("ScaleInCooldown", self.policy.scale_in_cooldown)
            .number("ScaleOutCooldown", self.policy.scale_out_cooldown)
    }

    pub fn tracking(&self) -> Map {
        let metric = map().text("PredefinedMetricType", &self.metric());
        self.target_and_cooldowns().map("PredefinedMetricSpecification", metric)
    }
}

pub fn bounds(min: Option<u64>, max: Option<u64>) -> Map {
    map().optional("MinCapacity", min).optional("MaxCapacity", max)
}

fn cron(action: &Action) -> String {
    let days =
        if action.days == Days::ALL { "*".to_owned() } else { day_names(action.days).to_ascii_uppercase() };
    format!("cron({} {} ? * {days} *)", action.minute % 60, action.minute / 60)
}
