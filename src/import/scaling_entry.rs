//! One scalable target, scaling policy or scheduled action, as Application Auto Scaling lists it.

use super::description::whole;
use super::error::ImportError;
use super::json::Object;
use super::stamp::{DAY, Order, Stamp};
use crate::calc::limits::{COOLDOWN_SECONDS, REQUESTS_PER_SECOND};
use crate::calc::{Direction, is_valid_name};

const UTC: [&str; 5] = ["UTC", "Etc/UTC", "GMT", "Etc/GMT", "Z"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Targets,
    Policies,
    Actions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub table: String,
    pub index: Option<String>,
    pub direction: Direction,
    pub setting: Setting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Bounds { min: u64, max: u64, is_suspended: bool },
    Tracking { target: f64, scale_in_cooldown: u64, scale_out_cooldown: u64, scales_in: bool },
    Action(Scheduled),
}

impl Setting {
    pub fn list(&self) -> List {
        match self {
            Self::Bounds { .. } => List::Targets,
            Self::Tracking { .. } => List::Policies,
            Self::Action(_) => List::Actions,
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

/// `None` for what belongs to another service.
pub fn entry(object: &Object, list: List) -> Result<Option<Entry>, ImportError> {
    let dimension = object.text("ScalableDimension").ok_or_else(|| object.bad("ScalableDimension"))?;
    let direction = match dimension.strip_prefix("dynamodb:").and_then(|rest| rest.split_once(':')) {
        Some((_, "ReadCapacityUnits")) => Direction::Read,
        Some((_, "WriteCapacityUnits")) => Direction::Write,
        _ => return Ok(None),
    };
    let id = object.text("ResourceId").unwrap_or_default();
    let (table, index) = match id.splitn(5, '/').collect::<Vec<_>>()[..] {
        ["table", table] if is_valid_name(table) => (table, None),
        ["table", table, "index", index] if is_valid_name(table) && is_valid_name(index) => {
            (table, Some(index))
        }
        _ => return Err(object.bad("ResourceId")),
    };
    let setting = match list {
        List::Targets => bounds(object),
        List::Policies => tracking(object),
        List::Actions => action(object),
    }?;
    Ok(Some(Entry { table: table.to_owned(), index: index.map(str::to_owned), direction, setting }))
}

fn min_and_max(owner: &Object) -> Result<(Option<u64>, Option<u64>), ImportError> {
    let min = whole(owner, "MinCapacity", REQUESTS_PER_SECOND)?;
    let max = whole(owner, "MaxCapacity", REQUESTS_PER_SECOND)?;
    if max.is_some() && min > max { Err(owner.bad("MaxCapacity")) } else { Ok((min, max)) }
}

fn bounds(target: &Object) -> Result<Setting, ImportError> {
    let (min, max) = min_and_max(target)?;
    Ok(Setting::Bounds {
        min: min.ok_or_else(|| target.bad("MinCapacity"))?,
        max: max.ok_or_else(|| target.bad("MaxCapacity"))?,
        is_suspended: target.get("SuspendedState").is_some_and(|state| state.bare().contains("true")),
    })
}

fn tracking(policy: &Object) -> Result<Setting, ImportError> {
    const KEY: &str = "TargetTrackingScalingPolicyConfiguration";
    let tracking = policy.object(KEY).ok_or_else(|| policy.bad(KEY))?;
    let target = tracking.get("TargetValue").and_then(|value| value.number());
    let cooldown = |key| Ok::<_, ImportError>(whole(&tracking, key, COOLDOWN_SECONDS as f64)?.unwrap_or(0));
    Ok(Setting::Tracking {
        target: target
            .filter(|target| (1.0..=100.0).contains(target))
            .ok_or_else(|| tracking.bad("TargetValue"))?,
        scale_in_cooldown: cooldown("ScaleInCooldown")?,
        scale_out_cooldown: cooldown("ScaleOutCooldown")?,
        scales_in: tracking.get("DisableScaleIn").is_none_or(|value| value.bare() != "true"),
    })
}

fn action(action: &Object) -> Result<Setting, ImportError> {
    let (min, max) = min_and_max(
        &action.object("ScalableTargetAction").ok_or_else(|| action.bad("ScalableTargetAction"))?,
    )?;
    let time = |key| Stamp::parse(action.get(key)?.bare(), false, 0)?.seconds(Order::DayFirst);
    // Tools often start an action when they make it, which is as good as no first day.
    let began_when_made =
        time("StartTime").zip(time("CreationTime")).is_some_and(|(start, made)| start < made + DAY);
    let has_first_day = action.get("StartTime").is_some() && !began_when_made;
    let name = action.text("ScheduledActionName").filter(|name| (1..=255).contains(&name.chars().count()));
    Ok(Setting::Action(Scheduled {
        name: name.ok_or_else(|| action.bad("ScheduledActionName"))?,
        schedule: action.text("Schedule").ok_or_else(|| action.bad("Schedule"))?,
        zone: action.text("Timezone").filter(|zone| !UTC.contains(&zone.as_str())),
        is_dated: has_first_day || action.get("EndTime").is_some(),
        min,
        max,
    }))
}
