//! The reads or the writes of a table or GSI under auto scaling, in AWS's terms.

use super::ExportError;
use super::node::{Map, map, quoted};
use crate::calc::{
    Action, Days, Direction, Lane, Live, MINUTES_PER_HOUR, PerSecond, Policy, Resource, capacity_for,
    weekly_bounds,
};
use crate::text::calendar::{day_names, iso_date};
use crate::text::number::clock;

/// The parts of the table's own auto scaling that the export replaces. It leaves the others alone.
#[derive(Clone, Copy)]
pub struct Replaces {
    pub bounds: bool,
    /// The target and the cooldowns.
    pub tracking: bool,
    pub schedule: bool,
}

impl Replaces {
    fn between(live: &Live, policy: &Policy) -> Self {
        let bounds = [live.min, live.max] != [policy.min, policy.max].map(Some);
        let tracking = [live.target, live.scale_in_cooldown, live.scale_out_cooldown]
            != [policy.target, policy.scale_in_cooldown, policy.scale_out_cooldown].map(Some);
        let schedule = match &live.schedule {
            Some(schedule) => *schedule != policy.schedule,
            // A schedule that nobody has seen could undo new bounds.
            None => bounds || !policy.schedule.is_empty(),
        };
        // The earlier schedule may have left the bounds anywhere.
        Self { bounds: bounds || schedule, tracking, schedule }
    }
}

pub struct Target {
    pub lane: Lane,
    /// `table/Orders` or `table/Orders/index/by-date`.
    pub id: String,
    pub policy: Policy,
    /// The bounds to register. They hold at once, and an action only at its time, so they are the highest of
    /// an ordinary week. A sale's bounds wait for its own actions.
    pub min: u64,
    pub max: u64,
    pub replaces: Replaces,
    /// The table's scheduled actions that stay even when its schedule is replaced.
    pub kept_actions: Vec<String>,
    /// In days from 1970-01-01. A target with a one-off action always has it.
    pub sale_date: Option<i64>,
}

impl Target {
    pub fn new(
        lane: Lane,
        id: String,
        mut policy: Policy,
        live: &Live,
        sale_date: Option<i64>,
    ) -> Result<Self, ExportError> {
        let replaces = Replaces::between(live, &policy);
        let runs = |action: &Action| action.once.is_some() || action.days.0 != 0;
        policy.schedule.retain(|action| runs(action) && action.min.or(action.max).is_some());
        if sale_date.is_none() && policy.schedule.iter().any(|action| action.once.is_some()) {
            return Err(ExportError::NoSaleDate);
        }
        let (min, max) = policy.highest_bounds();
        // AWS refuses a maximum under the minimum in force, which at first is the week's highest.
        // No other action gains a minimum, since that could undo a sale's.
        for (position, bounds) in weekly_bounds(policy.min, policy.max, &policy.schedule) {
            let action = &mut policy.schedule[position];
            if action.max.is_some_and(|max| max < min) {
                action.min = action.min.or(Some(bounds.min));
            }
        }
        Ok(Self { lane, id, policy, min, max, replaces, kept_actions: live.other_actions.clone(), sale_date })
    }

    /// The capacity that puts this peak at the target.
    pub fn start(&self, peak: PerSecond) -> u64 {
        (capacity_for(peak.per_minute(), self.policy.target).0 as u64).clamp(self.min, self.max)
    }

    /// `Read`, or `Gsi2Write`: by position, since `by-date` and `by_date` have the same letters.
    pub fn label(&self) -> String {
        let gsi = match self.lane.resource {
            Resource::Table => String::new(),
            Resource::Gsi(number) => format!("Gsi{number}"),
        };
        gsi + word(self.lane.direction)
    }

    pub fn dimension(&self) -> String {
        dimension(self.lane.is_table(), self.lane.direction)
    }

    pub fn metric(&self) -> String {
        format!("DynamoDB{}CapacityUtilization", word(self.lane.direction))
    }

    /// Names need only be unique within a target, so they leave out the table's, which may be too long.
    pub fn policy_name(&self) -> String {
        self.label() + "Tracking"
    }

    /// Each scheduled action to write, with its name.
    pub fn actions(&self) -> Vec<(String, &Action)> {
        let names = (1..).map(|number| format!("{}Schedule{number}", self.label()));
        let free_names = names.filter(|name| !self.kept_actions.contains(name));
        let actions = self.policy.schedule.iter().filter(|_| self.replaces.schedule);
        free_names.zip(actions).collect()
    }

    /// `2027-11-26T11:50:00`, in UTC, for an action that runs once.
    fn instant(&self, action: &Action) -> Option<String> {
        Some(format!("{}T{}:00", iso_date(self.sale_date? + action.once?), clock(action.minute)))
    }

    /// When an action runs, in UTC, as Application Auto Scaling spells it.
    pub fn expression(&self, action: &Action) -> String {
        self.instant(action).map_or_else(|| cron(action), |instant| format!("at({instant})"))
    }

    /// When the first one-off action runs. Code that is used later misses that action.
    pub fn deadline(&self) -> Option<String> {
        self.actions().into_iter().filter_map(|(_, action)| self.instant(action)).min()
    }

    /// What a template's user must do about the scheduled actions that the target has.
    pub fn advice_on_actions(&self) -> String {
        match (self.replaces.schedule, self.kept_actions.is_empty()) {
            (false, _) => "Keep this target's scheduled actions.".to_owned(),
            (true, true) => "Delete this target's earlier scheduled actions.".to_owned(),
            (true, false) => {
                format!("Delete this target's earlier scheduled actions, except {}.", self.kept_names())
            }
        }
    }

    pub fn kept_names(&self) -> String {
        let names: Vec<String> = self.kept_actions.iter().map(|name| quoted(name, "")).collect();
        names.join(" and ")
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

pub fn resource_id(table: &str, gsi: Option<&str>) -> String {
    format!("table/{table}{}", gsi.map_or(String::new(), |gsi| format!("/index/{gsi}")))
}

pub fn dimension(is_table: bool, direction: Direction) -> String {
    format!("dynamodb:{}:{}CapacityUnits", if is_table { "table" } else { "index" }, word(direction))
}

/// As AWS spells it within a name.
pub fn word(direction: Direction) -> &'static str {
    direction.pick("Read", "Write")
}

pub fn bounds(min: Option<u64>, max: Option<u64>) -> Map {
    map().optional("MinCapacity", min).optional("MaxCapacity", max)
}

fn cron(action: &Action) -> String {
    let days =
        if action.days == Days::ALL { "*".to_owned() } else { day_names(action.days).to_ascii_uppercase() };
    format!("cron({} {} ? * {days} *)", action.minute % MINUTES_PER_HOUR, action.minute / MINUTES_PER_HOUR)
}
