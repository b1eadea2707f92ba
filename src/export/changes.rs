//! What an export will change, from what to what. The code changes nothing that is not listed here.

use super::Format;
use super::node::commented;
use super::settings::{Maximum, Settings};
use super::target::Target;
use crate::calc::{Action, Current, Direction, Lane, Live, Scenario, TableClass};
use crate::text::calendar::when;
use crate::text::number::number;
use crate::text::{self, alike, capitalised};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// The month that everything is sized for, where that is not this one.
    Month,
    NewTable,
    Mode,
    Class,
    /// What becomes of the other Regions' auto scaling.
    Replicas,
    Capacity(Lane),
    OnDemandMaximum(Lane),
    Warm(Lane),
    /// A lane's bounds and policy. New bounds move its capacity too.
    Scaling(Lane),
    Schedule(Lane),
    /// Every target, policy and scheduled action.
    AllScaling,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub subject: Subject,
    pub text: String,
}

/// The changes as the page lists them: one that is the same for several GSIs is said once.
pub fn in_brief(scenario: &Scenario, changes: &[Change]) -> Vec<String> {
    use Subject::*;
    // Only a GSI's lines are ever merged, so a change to the whole table can stand as one of the table's lanes.
    let parts = |Change { subject, text }: &Change| match (*subject, text.split_once(": ")) {
        (
            Capacity(lane) | OnDemandMaximum(lane) | Warm(lane) | Scaling(lane) | Schedule(lane),
            Some((_, what)),
        ) if !lane.is_table() => (lane, what.to_owned()),
        _ => (Lane::table(Direction::Read), text.clone()),
    };
    let line = |(lanes, what): (Vec<Lane>, String)| match lanes[0].is_table() {
        true => what,
        false => format!("{}: {what}", capitalised(&alike::lanes(scenario, &lanes))),
    };
    alike::groups(changes.iter().map(parts).collect()).into_iter().map(line).collect()
}

/// Whoever runs the code may never have seen the page.
pub fn as_comments(changes: &[Change]) -> String {
    changes.iter().map(|change| commented(&change.text)).collect()
}

pub fn list(settings: &Settings, format: Format) -> Vec<Change> {
    let later = (settings.scenario.growth_factor() > 1.0).then(|| Change {
        subject: Subject::Month,
        text: format!(
            "This is sized for {}. Price month 0 for today's traffic.",
            text::notice::later_month(settings.scenario)
        ),
    });
    let mut changes = Vec::from_iter(later);
    changes.extend(table_changes(settings));
    for lane in settings.resources.iter().flat_map(|own| own.resource.lanes()) {
        changes.extend(lane_changes(settings, lane, format));
    }
    if !settings.is_new_table() && settings.is_global() {
        changes.push(Change { subject: Subject::Replicas, text: replicas(settings) });
    }
    for replica in &settings.joined {
        let lanes = replica.resources.iter().flat_map(|own| own.resource.lanes());
        // A replica that has no target for its reads keeps them as they are.
        let is_own = |lane: Lane| lane.direction == Direction::Read && replica.target(lane).is_some();
        let own = lanes.filter(|&lane| replica.is_on_demand || is_own(lane));
        changes.extend(own.flat_map(|lane| lane_changes(replica, lane, format)).map(|change| Change {
            subject: Subject::Replicas,
            text: format!("In {}. {}", replica.home(), change.text),
        }));
    }
    if !settings.is_new_table() && settings.targets.is_empty() {
        let text =
            "Any auto scaling of the table and its GSIs is removed, with its schedules, as the last step.";
        changes.push(Change { subject: Subject::AllScaling, text: text.to_owned() });
    }
    changes
}

fn replicas(settings: &Settings) -> String {
    let home = settings.home();
    let others = settings.replicas().join(" and ");
    if settings.is_on_demand {
        return format!("The table changes in {home}, and DynamoDB passes that on to {others}.");
    }
    let writes = format!("The changes above are made in {home}. Writes get the same in {others}.");
    let followers = settings.followers().join(" and ");
    match settings.targets_of(Direction::Read).any(|target| settings.reaches_replicas(target)) {
        _ if followers.is_empty() && settings.keeps_capacity() => writes,
        _ if followers.is_empty() => {
            format!(
                "{writes} A Region that starts with more read capacity than its maximum is then brought down to it."
            )
        }
        true => format!("{writes} So do reads in {followers}, unless they have their own auto scaling."),
        false => format!("{writes} The code leaves the auto scaling of reads in {followers} alone."),
    }
}

/// `goes from 100 to 50`, or `becomes 50` where today's value is unknown.
fn moves(from: Option<String>, to: String) -> String {
    match from {
        Some(from) if from == to => format!("stays {to}"),
        Some(from) => format!("goes from {from} to {to}"),
        None => format!("becomes {to}"),
    }
}

fn units(units: u64) -> String {
    number(units as f64)
}

fn table_changes(settings: &Settings) -> Vec<Change> {
    let table = &settings.scenario.table;
    let mode_name = |is_on_demand: bool| if is_on_demand { "on-demand" } else { "provisioned" }.to_owned();
    let mode = mode_name(settings.is_on_demand);
    if settings.is_new_table() {
        let text = format!(
            "A new {mode} table, {}, is made in {}, of class {} and with deletion protection.",
            settings.name,
            settings.regions.join(" and "),
            text::class(table.class)
        );
        return vec![Change { subject: Subject::NewTable, text }];
    }
    let today = table.current.map(|current| mode_name(current == Current::OnDemand));
    let mut text = format!("The capacity mode {}.", moves(today, mode));
    if !settings.is_on_demand && table.current != Some(Current::Provisioned) {
        text += " Any on-demand maximum is dropped.";
    }
    let mut changes = vec![Change { subject: Subject::Mode, text }];
    changes.extend(settings.class.map(|class| class_change(table.current_class, class)));
    changes
}

pub fn class_change(today: Option<TableClass>, to: TableClass) -> Change {
    let name = |class| text::class(class).to_owned();
    Change { subject: Subject::Class, text: format!("The table class {}.", moves(today.map(name), name(to))) }
}

fn lane_changes(settings: &Settings, lane: Lane, format: Format) -> Vec<Change> {
    let Lane { resource, direction } = lane;
    let own = settings.of(resource);
    let live = settings.live(lane);
    let name = capitalised(&text::lane(settings.scenario, lane));
    let mut changes = Vec::new();
    let mut add =
        |subject: Subject, what: String| changes.push(Change { subject, text: format!("{name}: {what}.") });
    let today = live.on_demand_max.map(units);
    let maximum = Subject::OnDemandMaximum(lane);
    match own.max[direction] {
        Maximum::Unchanged(_) => {}
        Maximum::Set(max) => add(maximum, format!("the maximum {} units a second", moves(today, units(max)))),
        Maximum::Removed => add(maximum, format!("the maximum of {} is removed", today.unwrap_or_default())),
    }
    if let Some(warm) = own.warm[direction] {
        let from = live.warm.map(|warm| format!("from {} ", units(warm))).unwrap_or_default();
        let unless =
            if live.warm.is_none() && !settings.is_new_table() { ", unless it is higher" } else { "" };
        let what = format!("warm throughput is raised {from}to {} units a second{unless}", units(warm));
        add(Subject::Warm(lane), what + ". AWS charges for that, and it cannot be undone");
    }
    let target = settings.target(lane);
    if let Some(what) = capacity(settings, lane, &live, format) {
        add(Subject::Capacity(lane), what);
    }
    if let Some(what) =
        target.map_or_else(|| removed_scaling(&live, direction), |target| scaling(target, &live))
    {
        add(Subject::Scaling(lane), what);
    }
    if let Some(what) = target.and_then(|target| schedule(target, &live, settings.is_new_table())) {
        add(Subject::Schedule(lane), what);
    }
    changes
}

fn capacity(settings: &Settings, lane: Lane, live: &Live, format: Format) -> Option<String> {
    let target = settings.target(lane);
    let to = |capacity: u64| {
        let change = moves(live.capacity.map(units), units(capacity));
        format!("capacity {change} {}", text::unit(lane.direction))
    };
    let Some(capacity) = settings.of(lane.resource).units()[lane.direction] else {
        // New bounds move the capacity inside them at once.
        let target = target.filter(|target| target.replaces.bounds)?;
        let today = live.capacity?;
        return Some(today.clamp(target.min, target.max)).filter(|&moved| moved != today).map(to);
    };
    // A template has to give a capacity. A script looks first, and leaves a provisioned table's to auto scaling.
    let is_mode_unknown = !settings.is_new_table() && settings.today().is_none();
    let depends_on_mode = is_mode_unknown && target.is_some() && format == Format::Cli;
    let condition = if depends_on_mode { "if the table is on-demand now, " } else { "" };
    Some(condition.to_owned() + &to(capacity))
}

fn removed_scaling(live: &Live, direction: Direction) -> Option<String> {
    let (min, max) = live.min.zip(live.max)?;
    Some(format!("auto scaling from {} to {} {} is removed", units(min), units(max), text::unit(direction)))
}

fn scaling(target: &Target, live: &Live) -> Option<String> {
    let policy = &target.policy;
    let mut sentences = Vec::new();
    if target.replaces.bounds {
        sentences.push(format!(
            "under auto scaling, the minimum {} and the maximum {} {}",
            moves(live.min.map(units), units(target.min)),
            moves(live.max.map(units), units(target.max)),
            text::unit(target.lane.direction),
        ));
        sentences.extend(about_bounds(&policy.schedule).map(str::to_owned));
    }
    if target.replaces.tracking {
        let percent = |target: u64| format!("{target}%");
        let idle = if policy.is_fixed() {
            ", which has no effect while the minimum and the maximum are equal"
        } else {
            ""
        };
        let change = moves(live.target.map(percent), percent(policy.target));
        sentences.push(format!("the target utilization {change}{idle}"));
        let cooldowns = |(scale_in, scale_out): (u64, u64)| {
            format!("{scale_in} s after scaling in and {scale_out} s after scaling out")
        };
        let today = live.scale_in_cooldown.zip(live.scale_out_cooldown);
        let asked = (policy.scale_in_cooldown, policy.scale_out_cooldown);
        if today != Some(asked) {
            sentences.push(format!("the cooldown {}", moves(today.map(cooldowns), cooldowns(asked))));
        }
    }
    sentences.into_iter().reduce(|text, next| format!("{text}. {}", capitalised(&next)))
}

/// Why the bounds that the code sets at once are not always those of the schedule.
fn about_bounds(schedule: &[Action]) -> Option<&'static str> {
    let repeats = schedule.iter().any(|action| action.once.is_none());
    let has_one_offs = schedule.iter().any(|action| action.once.is_some());
    Some(match (repeats, has_one_offs) {
        (false, false) => return None,
        (true, false) => {
            "that minimum and maximum are the schedule's highest, so they are safe at any hour. They last until its next action"
        }
        (false, true) => {
            "those are the usual minimum and maximum, so use the code before the first one-off action is due"
        }
        (true, true) => {
            "that minimum and maximum are the highest of an ordinary week, and last until the next action. Use the code before \
             the first one-off action is due"
        }
    })
}

fn schedule(target: &Target, live: &Live, is_new_table: bool) -> Option<String> {
    let described = |actions: &[Action]| {
        actions.iter().map(|each| action(each, target.sale_date)).collect::<Vec<_>>().join("; ")
    };
    let kept = (!target.kept_actions.is_empty()).then(|| {
        let kept = live.one_offs.iter().filter(|each| target.kept_actions.contains(&each.name));
        let near = Vec::from_iter(kept.filter_map(|each| each.around(target.sale_date?)));
        let clash = match near.is_empty() {
            true => String::new(),
            false => format!(". Check what runs near the sale: {}", described(&near)),
        };
        format!(
            "what is scheduled as {} will still run, and the calculator has not simulated that{clash}",
            target.kept_names()
        )
    });
    if !target.replaces.schedule {
        return kept.filter(|_| target.replaces.bounds);
    }
    let earlier = match &live.schedule {
        Some(actions) if !actions.is_empty() => format!("today's ({})", described(actions)),
        _ => "any earlier one".to_owned(),
    };
    let text = match (target.policy.schedule.as_slice(), is_new_table) {
        ([], true) => return None,
        ([], false) => format!("there is no schedule, so {earlier} is removed"),
        (actions, true) => format!("the schedule, in UTC, is {}", described(actions)),
        (actions, false) if live.schedule.as_ref().is_some_and(Vec::is_empty) && kept.is_some() => {
            format!("this schedule, in UTC, is added: {}", described(actions))
        }
        (actions, false) => format!("this schedule, in UTC, replaces {earlier}: {}", described(actions)),
    };
    Some(kept.into_iter().fold(text, |text, kept| format!("{text}. But {kept}")))
}

/// `mon-fri at 08:45, minimum 800 and maximum 3,000`.
fn action(action: &Action, sale_date: Option<i64>) -> String {
    format!("{}, {}", when(action, sale_date), text::tuning::action_bounds(action))
}
