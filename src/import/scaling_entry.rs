//! One scalable target, scaling policy or scheduled action, as Application Auto Scaling lists it.

use super::error::ImportError;
use super::json::{JsonValue, Object};
use super::stamp::DAY;
use crate::calc::limits::{COOLDOWN_SECONDS, REQUESTS_PER_SECOND};
use crate::calc::{Direction, is_valid_name};

pub const UTC: [&str; 5] = ["UTC", "Etc/UTC", "GMT", "Etc/GMT", "Z"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ListKind {
    Targets,
    Policies,
    Actions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Empty for a template's table that has no name yet.
    pub table: String,
    pub index: Option<String>,
    pub direction: Direction,
    pub setting: ScalingSetting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScalingSetting {
    Bounds { min: u64, max: u64, is_suspended: bool },
    Tracking { target: f64, scale_in_cooldown: u64, scale_out_cooldown: u64, scales_in: bool },
    Action(Scheduled),
}

impl ScalingSetting {
    pub fn list(&self) -> ListKind {
        match self {
            Self::Bounds { .. } => ListKind::Targets,
            Self::Tracking { .. } => ListKind::Policies,
            Self::Action(_) => ListKind::Actions,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scheduled {
    pub name: String,
    pub schedule: String,
    pub zone: Option<String>,
    /// Whether it has a first or a last day.
    pub is_dated: bool,
    pub min: Option<u64>,
    pub max: Option<u64>,
}

/// `None` for a scalable dimension that is not DynamoDB's.
pub fn direction(dimension: &str) -> Option<Direction> {
    match dimension.strip_prefix("dynamodb:")?.split_once(':')? {
        (_, "ReadCapacityUnits") => Some(Direction::Read),
        (_, "WriteCapacityUnits") => Some(Direction::Write),
        _ => None,
    }
}

/// `None` for what belongs to another service.
pub fn entry(object: &Object, list: ListKind) -> Result<Option<Entry>, ImportError> {
    let dimension = object.text("ScalableDimension").ok_or_else(|| object.bad("ScalableDimension"))?;
    let Some(direction) = direction(&dimension) else { return Ok(None) };
    let id = object.text("ResourceId").unwrap_or_default();
    let (table, index) = match id.splitn(5, '/').collect::<Vec<_>>()[..] {
        ["table", table] if is_valid_name(table) => (table, None),
        ["table", table, "index", index] if is_valid_name(table) && is_valid_name(index) => {
            (table, Some(index))
        }
        _ => return Err(object.bad("ResourceId")),
    };
    let setting = match list {
        ListKind::Targets => bounds(object),
        ListKind::Policies => tracking(object),
        ListKind::Actions => action(object),
    }?;
    Ok(Some(Entry { table: table.to_owned(), index: index.map(str::to_owned), direction, setting }))
}

fn min_and_max(owner: &Object) -> Result<(Option<u64>, Option<u64>), ImportError> {
    let min = owner.count("MinCapacity", REQUESTS_PER_SECOND)?;
    let max = owner.count("MaxCapacity", REQUESTS_PER_SECOND)?;
    if max.is_some() && min > max { Err(owner.bad("MaxCapacity")) } else { Ok((min, max)) }
}

fn bounds(target: &Object) -> Result<ScalingSetting, ImportError> {
    let (min, max) = min_and_max(target)?;
    Ok(ScalingSetting::Bounds {
        min: min.ok_or_else(|| target.bad("MinCapacity"))?,
        max: max.ok_or_else(|| target.bad("MaxCapacity"))?,
        is_suspended: target.get("SuspendedState").is_some_and(|state| state.bare().contains("true")),
    })
}

fn tracking(policy: &Object) -> Result<ScalingSetting, ImportError> {
    const KEY: &str = "TargetTrackingScalingPolicyConfiguration";
    let tracking = policy.object(KEY).ok_or_else(|| policy.bad(KEY))?;
    let target = tracking.get("TargetValue").and_then(JsonValue::number);
    let target = target.filter(|target| (1.0..=100.0).contains(target));
    let cooldown = |key| tracking.count(key, COOLDOWN_SECONDS as f64).map(Option::unwrap_or_default);
    Ok(ScalingSetting::Tracking {
        target: target.ok_or_else(|| tracking.bad("TargetValue"))?,
        scale_in_cooldown: cooldown("ScaleInCooldown")?,
        scale_out_cooldown: cooldown("ScaleOutCooldown")?,
        scales_in: tracking.get("DisableScaleIn").is_none_or(|value| value.bare() != "true"),
    })
}

fn action(action: &Object) -> Result<ScalingSetting, ImportError> {
    let bounds = action.object("ScalableTargetAction").ok_or_else(|| action.bad("ScalableTargetAction"))?;
    let (min, max) = min_and_max(&bounds)?;
    // Tools often start an action when they make it, which is as good as no first day.
    let began_when_made = action
        .time("StartTime")
        .zip(action.time("CreationTime"))
        .is_some_and(|(start, made)| start < made + DAY);
    let has_first_day = action.get("StartTime").is_some() && !began_when_made;
    Ok(ScalingSetting::Action(Scheduled {
        name: action.valid_text("ScheduledActionName", |name| (1..=255).contains(&name.chars().count()))?,
        schedule: action.text("Schedule").ok_or_else(|| action.bad("Schedule"))?,
        zone: action.text("Timezone").filter(|zone| !UTC.contains(&zone.as_str())),
        is_dated: has_first_day || action.get("EndTime").is_some(),
        min,
        max,
    }))
}
