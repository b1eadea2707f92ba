//! Auto scaling as any template defines it, and which table it belongs to.

use super::definition::{count, required_units, units};
use super::fault::{Stop, TemplateFault};
use super::value::Value;
use crate::calc::limits::COOLDOWN_SECONDS;
use crate::calc::{Direction, is_valid_name};
use crate::import::scaling_entry::{self, Entry, ListKind, ScalingSetting, Scheduled, UTC};

/// Far more than a table with every GSI and a full schedule has.
const MOST_SETTINGS: usize = 5000;

/// The reads or the writes of the table or of a GSI.
#[derive(Clone)]
pub struct Scaled {
    pub index: Option<String>,
    pub direction: Direction,
}

pub struct Scaling {
    pub of: Scaled,
    pub setting: Setting,
}

pub enum Setting {
    /// `suspended` has a flag for each kind of scaling.
    Bounds {
        min: Value,
        max: Value,
        suspended: Value,
    },
    Tracking {
        target: Value,
        scale_in_cooldown: Value,
        scale_out_cooldown: Value,
        never_scales_in: Value,
    },
    Action {
        name: Value,
        schedule: Value,
        zone: Value,
        start: Value,
        end: Value,
        min: Value,
        max: Value,
    },
}

/// What a reference to a table gives: its name, or else text that no name can be.
pub fn name_or_stand_in(name: &Value, address: &str) -> String {
    match name.optional_text() {
        Ok(Some(name)) => name.to_owned(),
        _ => format!("<{}>", address.replace('/', "%2F")),
    }
}

/// `None` if it scales another table. `name` and `address` are the chosen table's.
pub fn scaled(id: &Value, dimension: &Value, name: &Value, address: &str) -> Result<Option<Scaled>, Stop> {
    let parts: Vec<&str> = id.required("the resource ID")?.text()?.splitn(5, '/').collect();
    let (table, index) = match parts[..] {
        ["table", table] => (table, None),
        ["table", table, "index", index] if is_valid_name(index) => (table, Some(index.to_owned())),
        _ => return Err(id.wrong("table/NAME or table/NAME/index/NAME")),
    };
    if is_valid_name(table) {
        // Only the table's real name can show whether this is that table.
        name.known()?;
    }
    if table != name_or_stand_in(name, address) {
        return Ok(None);
    }
    let direction = scaling_entry::direction(dimension.required("the scalable dimension")?.text()?);
    let wanted = "a dimension such as dynamodb:table:ReadCapacityUnits";
    Ok(Some(Scaled { index, direction: direction.ok_or_else(|| dimension.wrong(wanted))? }))
}

pub fn entries(all: &[Scaling], table: &str) -> Result<Vec<Entry>, Stop> {
    let mut entries: Vec<Entry> = Vec::new();
    for scaling in all {
        let Scaled { index, direction } = scaling.of.clone();
        let new = Entry { table: table.to_owned(), index, direction, setting: scaling.check()? };
        let is_rival = |old: &Entry| {
            (&old.index, old.direction, old.setting.list()) == (&new.index, direction, new.setting.list())
                && old.setting != new.setting
        };
        let at = &scaling.values()[0].at;
        if new.setting.list() != ListKind::Actions && entries.iter().any(is_rival) {
            return Err(at.stop(TemplateFault::Rival));
        }
        if entries.len() == MOST_SETTINGS {
            return Err(at.stop(TemplateFault::TooComplex));
        }
        entries.push(new);
    }
    Ok(entries)
}

impl Scaling {
    pub fn values(&self) -> Vec<&Value> {
        match &self.setting {
            Setting::Bounds { min, max, .. } => vec![min, max],
            Setting::Tracking { target, scale_in_cooldown, scale_out_cooldown, never_scales_in } => {
                vec![target, scale_in_cooldown, scale_out_cooldown, never_scales_in]
            }
            Setting::Action { schedule, zone, min, max, .. } => vec![schedule, zone, min, max],
        }
    }

    fn check(&self) -> Result<ScalingSetting, Stop> {
        Ok(match &self.setting {
            Setting::Bounds { min, max, suspended } => {
                check_order(min, max)?;
                let mut is_suspended = false;
                for flag in suspended.entries()?.values() {
                    is_suspended |= flag.is_true()?;
                }
                ScalingSetting::Bounds {
                    min: required_units(min, "the minimum capacity")?,
                    max: required_units(max, "the maximum capacity")?,
                    is_suspended,
                }
            }
            Setting::Tracking { target, scale_in_cooldown, scale_out_cooldown, never_scales_in } => {
                let percent = target.required("the target value")?.number()?;
                if !(1.0..=100.0).contains(&percent) {
                    return Err(target.wrong("a percentage from 1 to 100"));
                }
                ScalingSetting::Tracking {
                    target: percent,
                    scale_in_cooldown: seconds(scale_in_cooldown)?,
                    scale_out_cooldown: seconds(scale_out_cooldown)?,
                    scales_in: !never_scales_in.is_true()?,
                }
            }
            Setting::Action { name, schedule, zone, start, end, min, max } => {
                check_order(min, max)?;
                let is_given = |date: &Value| !matches!(date.optional_text(), Ok(None));
                let schedule = schedule.required("the action's schedule")?.text()?;
                // The name only labels a note, so it is not worth a question.
                let name = name.optional_text().ok().flatten().unwrap_or(schedule);
                ScalingSetting::Action(Scheduled {
                    name: name.chars().take(255).collect(),
                    schedule: schedule.to_owned(),
                    zone: zone.optional_text()?.filter(|zone| !UTC.contains(zone)).map(str::to_owned),
                    is_dated: is_given(start) || is_given(end),
                    min: units(min)?,
                    max: units(max)?,
                })
            }
        })
    }
}

fn check_order(min: &Value, max: &Value) -> Result<(), Stop> {
    match units(min)?.zip(units(max)?) {
        Some((least, most)) if least > most => {
            Err(max.at.stop(TemplateFault::Refused("the maximum capacity is below the minimum")))
        }
        _ => Ok(()),
    }
}

fn seconds(cooldown: &Value) -> Result<u64, Stop> {
    Ok(count(cooldown, COOLDOWN_SECONDS as f64, "a whole number of seconds, up to a day")?.unwrap_or(0))
}
