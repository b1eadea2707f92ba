//! The output of `aws application-autoscaling describe-scalable-targets`, `describe-scaling-policies`
//! and `describe-scheduled-actions`. It becomes both the scenario's policy and what the table has today.

use super::cron;
use super::error::{ImportError, short};
use super::json::Object;
use super::label::is_same_name;
use super::scaling_entry::{Entry, ListKind, ScalingSetting, Scheduled, entry};
use super::stamp::{self, DAY, MINUTE};
use crate::calc::limits::{ACTIONS, GSIS, LIVE_ACTIONS};
use crate::calc::{
    Action, Current, Index, IndexKind, Lane, Live, OneOff, PolicySettings, Resource, Scenario, TARGETS,
};
use crate::text::calendar::iso_date;
use crate::text::number::{counted, number};
use crate::text::{self, typed_date};

const LEFT_OVER: &str =
    "The table is on-demand, so its auto scaling is left over from before, and is not simulated.";

impl ListKind {
    /// Drops what an earlier list of this kind said of the lane. Returns a note if nothing takes its place.
    fn make_room(self, scaling: &mut PolicySettings, lane: Lane, named: &[Lane]) -> Option<String> {
        // A list may have been fetched for one resource alone, so what is known of another stays.
        if !named.is_empty() && named.iter().all(|other| other.resource != lane.resource) {
            return None;
        }
        let is_replaced = named.contains(&lane);
        let live = &mut scaling.live;
        let dropped = match self {
            Self::Targets => {
                live.max = None;
                live.min.take().and(Some("bounds"))
            }
            Self::Policies => {
                live.scale_in_cooldown = None;
                live.scale_out_cooldown = None;
                live.target.take().and(Some("targets"))
            }
            Self::Actions => {
                if is_replaced {
                    scaling.schedule.clear();
                }
                live.one_offs.clear();
                live.other_actions.clear();
                live.schedule
                    .replace(Vec::new())
                    .filter(|actions| !actions.is_empty())
                    .and(Some("scheduled actions"))
            }
        };
        let kind = dropped.filter(|_| !is_replaced)?;
        Some(format!(
            "These files lack {kind} that earlier ones gave. Those stay in your policy, but no longer count as the table's current settings."
        ))
    }
}

pub const LISTS: [(&str, ListKind); 3] = [
    ("ScalableTargets", ListKind::Targets),
    ("ScalingPolicies", ListKind::Policies),
    ("ScheduledActions", ListKind::Actions),
];

#[derive(Clone, Debug, Default)]
pub struct ScalingLists {
    /// Those that were opened. One that is empty says that there are none.
    pub opened: Vec<ListKind>,
    pub entries: Vec<Entry>,
    pub zones: Vec<ScheduleZone>,
}

/// A time zone that a schedule names.
#[derive(Clone, Debug)]
pub struct ScheduleZone {
    pub name: String,
    /// Its offset from UTC, once the user has given it.
    pub minutes_east: Option<i64>,
}

pub fn recognises(page: &Object) -> bool {
    LISTS.iter().any(|(key, _)| page.is_list(key))
}

impl ScalingLists {
    pub fn is_empty(&self) -> bool {
        self.opened.is_empty()
    }

    pub fn read(&mut self, page: &Object) -> Result<(), ImportError> {
        for (key, list) in LISTS.into_iter().filter(|(key, _)| page.is_list(key)) {
            self.opened.push(list);
            page.each(key, &mut |object| {
                self.entries.extend(entry(object, list)?);
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn append(&mut self, mut other: Self) {
        self.opened.append(&mut other.opened);
        self.entries.append(&mut other.entries);
        self.zones.append(&mut other.zones);
    }

    pub fn tables(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().map(|entry| &entry.table).filter(|table| !table.is_empty())
    }

    fn of<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.table.is_empty() || is_same_name(&entry.table, table))
    }

    /// Lists the zones that this table's schedules name, and keeps the answers that there are.
    pub fn find_zones(&mut self, table: &str) {
        let mut zones: Vec<ScheduleZone> = Vec::new();
        for entry in self.of(table) {
            if let ScalingSetting::Action(Scheduled { zone: Some(zone), .. }) = &entry.setting
                && zones.iter().all(|known| known.name != *zone)
            {
                zones.push(ScheduleZone { name: zone.clone(), minutes_east: self.east_of_utc(zone) });
            }
        }
        self.zones = zones;
    }

    fn east_of_utc(&self, zone: &str) -> Option<i64> {
        self.zones.iter().find(|known| known.name == zone)?.minutes_east
    }

    /// Returns those of its notes that say what the model cannot follow.
    pub fn apply(&self, table: &str, scenario: &mut Scenario, notes: &mut Vec<String>) -> Vec<String> {
        let is_left_over =
            scenario.table.current == Some(Current::OnDemand) && self.of(table).next().is_some();
        if is_left_over {
            notes.push(LEFT_OVER.to_owned());
        }
        let mut settings = Vec::new();
        for entry in self.of(table) {
            if let Some(resource) = resource(entry.index.as_deref(), scenario, notes) {
                settings.push((resource.lane(entry.direction), &entry.setting));
            }
        }
        let mut remarks = Vec::new();
        for lane in scenario.table.lanes() {
            let name = text::lane(scenario, lane);
            let Some(policy) = scenario.policy_mut(lane) else { continue };
            let mut scaling = policy.clone();
            for &list in &self.opened {
                let named =
                    settings.iter().filter(|(_, setting)| setting.list() == list).map(|&(lane, _)| lane);
                notes.extend(list.make_room(&mut scaling, lane, &named.collect::<Vec<_>>()));
            }
            for (_, setting) in settings.iter().filter(|(own, _)| *own == lane) {
                let remark = self.set(&mut scaling, setting);
                remarks.extend(remark.map(|remark| format!("Auto scaling of {name} {remark}")));
            }
            if is_left_over {
                policy.live = scaling.live;
                continue;
            }
            *policy = scaling;
            if settings.iter().any(|&(own, setting)| own == lane && setting.list() == ListKind::Actions) {
                adopt_schedule(scenario, lane);
            }
        }
        if self.opened.contains(&ListKind::Actions) {
            remarks.extend(scenario.table.lanes().filter_map(|lane| about_one_offs(scenario, lane)));
        }
        notes.extend_from_slice(&remarks);
        if is_left_over { Vec::new() } else { remarks }
    }

    /// Returns what the model cannot follow, as the end of a sentence.
    fn set(&self, scaling: &mut PolicySettings, setting: &ScalingSetting) -> Option<String> {
        let live = &mut scaling.live;
        match *setting {
            ScalingSetting::Bounds { min, max, is_suspended } => {
                scaling.min = Some(min);
                scaling.max = Some(max);
                live.min = Some(min);
                live.max = Some(max);
                is_suspended.then(|| "is suspended. It is simulated as if it were running.".to_owned())
            }
            ScalingSetting::Tracking { target, scale_in_cooldown, scale_out_cooldown, scales_in } => {
                let simulated = (target as u64).clamp(*TARGETS.start(), *TARGETS.end());
                scaling.target = Some(simulated);
                live.target = Some(target as u64);
                scaling.scale_in_cooldown = scale_in_cooldown;
                live.scale_in_cooldown = Some(scale_in_cooldown);
                scaling.scale_out_cooldown = scale_out_cooldown;
                live.scale_out_cooldown = Some(scale_out_cooldown);
                if !scales_in {
                    Some("never scales in. It is simulated as if it did.".to_owned())
                } else {
                    (simulated as f64 != target).then(|| {
                        format!("has a target of {}%, which is simulated as {simulated}%.", number(target))
                    })
                }
            }
            ScalingSetting::Action(ref scheduled) => self.schedule(scaling, scheduled),
        }
    }

    fn schedule(&self, scaling: &mut PolicySettings, scheduled: &Scheduled) -> Option<String> {
        let Scheduled { name, schedule, zone, is_dated, min, max } = scheduled;
        let east = zone.as_deref().map_or(Some(0), |zone| self.east_of_utc(zone));
        let one_offs = &mut scaling.live.one_offs;
        if let Some(one_off) =
            east.and_then(|east| one_off(scheduled, east)).filter(|_| one_offs.len() < LIVE_ACTIONS)
        {
            one_offs.retain(|known| known.name != *name);
            let at = one_offs
                .partition_point(|known| (known.date, known.minute) <= (one_off.date, one_off.minute));
            one_offs.insert(at, one_off);
            keep_name(scaling, name);
            return None;
        }
        let fits = |minutes: &[usize]| !is_dated && scaling.schedule.len() + minutes.len() <= ACTIONS;
        let Some((days, minutes)) = cron::weekly(schedule).filter(|(_, minutes)| fits(minutes)) else {
            keep_name(scaling, name);
            return Some(format!(
                "has the action “{}”, {}, which is left out. The calculator can simulate only actions that run once or every week, with no first or last day, and at most {ACTIONS} times of day in all.",
                short(name),
                short(schedule)
            ));
        };
        let Some(east) = east else {
            keep_name(scaling, name);
            return Some(format!(
                "has the action “{}” in {} time, which is left out. To give that zone's offset from UTC, collect this table alone and open its file.",
                short(name),
                short(zone.as_deref().unwrap_or_default())
            ));
        };
        for minute in minutes {
            let (days, minute) = cron::in_utc(days, minute, east);
            let action = Action { days, minute, min: *min, max: *max, ..Action::default() };
            if !scaling.schedule.contains(&action) {
                scaling.schedule.push(action);
            }
        }
        scaling.live.schedule = Some(scaling.schedule.clone());
        zone.as_ref().map(|zone| {
            format!("has a schedule in {} time, which is shown here in UTC. If you edit that schedule, an export writes it in UTC.", short(zone))
        })
    }
}

/// An `at()`, in a zone that is this many minutes east of UTC.
fn one_off(scheduled: &Scheduled, east: i64) -> Option<OneOff> {
    let Scheduled { ref name, ref schedule, is_dated: false, min, max, .. } = *scheduled else { return None };
    let seconds = stamp::instant(schedule.trim().strip_prefix("at(")?.strip_suffix(')')?)? - east * MINUTE;
    // A link must be able to hold the date.
    let date = typed_date::read(&iso_date(seconds.div_euclid(DAY))).ok()?;
    Some(OneOff { name: name.clone(), date, minute: (seconds.rem_euclid(DAY) / MINUTE) as usize, min, max })
}

/// The one-offs of the scenario's sale join the weekly actions in the user's policy.
fn adopt_schedule(scenario: &mut Scenario, lane: Lane) {
    let mut schedule = scenario.live(lane).schedule.unwrap_or_default();
    schedule.truncate(ACTIONS);
    if let Some(policy) = scenario.policy_mut(lane) {
        policy.schedule = schedule;
    }
}

/// Names the lane's one-offs that are not the sale's.
fn about_one_offs(scenario: &Scenario, lane: Lane) -> Option<String> {
    let Live { one_offs, other_actions, .. } = scenario.live(lane);
    let apart = one_offs.iter().filter(|each| other_actions.contains(&each.name));
    let names = Vec::from_iter(apart.map(|each| each.name.as_str()));
    (!names.is_empty()).then(|| {
        format!(
            "Auto scaling of {} has actions that run once: {}. They are simulated only if they all lie around the date of a one-off sale in the scenario. Otherwise, a change to the auto scaling leaves them in place.",
            text::lane(scenario, lane),
            text::account::some_of(names.into_iter())
        )
    })
}

/// For an action that is not in the weekly schedule, so that an export leaves it in place.
fn keep_name(scaling: &mut PolicySettings, name: &String) {
    let others = &mut scaling.live.other_actions;
    if others.len() < LIVE_ACTIONS && !others.contains(name) {
        others.push(name.clone());
    }
}

/// For a table that turns out to be on-demand: what its scaling files said is no longer the scenario's policy.
pub fn retire(scenario: &mut Scenario, notes: &mut Vec<String>) {
    for lane in scenario.table.lanes() {
        let live = scenario.live(lane);
        let Some(scaling) = scenario.policy_mut(lane) else { continue };
        let before = scaling.clone();
        scaling.min.take_if(|min| Some(*min) == live.min);
        scaling.max.take_if(|max| Some(*max) == live.max);
        scaling.target.take_if(|target| Some(*target) == live.target);
        if Some(scaling.scale_in_cooldown) == live.scale_in_cooldown {
            scaling.scale_in_cooldown = 0;
        }
        if Some(scaling.scale_out_cooldown) == live.scale_out_cooldown {
            scaling.scale_out_cooldown = 0;
        }
        if Some(&scaling.schedule) == live.schedule.as_ref() {
            scaling.schedule.clear();
        }
        notes.extend((*scaling != before).then(|| LEFT_OVER.to_owned()));
    }
}

/// A template has all of a table's auto scaling, so what earlier files said of it goes. The user's own policy stays.
pub fn forget(scenario: &mut Scenario) {
    retire(scenario, &mut Vec::new());
    for scaling in scenario.policies_mut().flat_map(|pair| [&mut pair.read, &mut pair.write]) {
        scaling.live = Live::default();
    }
}

/// A GSI that no description has ruled out is added.
fn resource(index: Option<&str>, scenario: &mut Scenario, notes: &mut Vec<String>) -> Option<Resource> {
    let Some(name) = index else { return Some(Resource::Table) };
    let is_new = scenario.table.indexes.iter().all(|index| index.name != name);
    if is_new && scenario.table.current.is_none() && scenario.table.gsis().count() < GSIS {
        notes.push(format!("GSI {name} is added to the scenario, since it has auto scaling."));
        scenario.table.indexes.push(Index::new(name, IndexKind::Global));
    }
    let resource = scenario.table.resource_named(index);
    if resource.is_none() {
        notes.push(format!("The table has no GSI {name}, so its auto scaling is left out."));
    }
    resource
}

/// A sentence for each lane whose auto scaling a file has given.
pub fn summary(scenario: &Scenario) -> Vec<String> {
    let line = |lane: Lane| {
        let live = &scenario.policy_of(lane)?.live;
        let bounds = live.min.zip(live.max).map(|(min, max)| {
            format!("{} to {}", number(min as f64), text::capacity(max as f64, lane.direction))
        });
        let target = live.target.map(|target| format!("a target of {target}%"));
        let count = live.schedule.as_ref().map_or(0, Vec::len) + live.one_offs.len();
        let actions = (count > 0).then(|| counted(count as f64, "scheduled action"));
        let parts: Vec<String> = bounds.into_iter().chain(target).chain(actions).collect();
        (!parts.is_empty())
            .then(|| format!("Auto scaling of {}: {}.", text::lane(scenario, lane), parts.join(", ")))
    };
    scenario.table.lanes().filter_map(line).collect()
}
