//! A setup as a script for the AWS CLI. It checks and prints before its first change, and removes
//! auto scaling only after its last, so a refusal never leaves a table without what it had.

use super::changes::{Change, as_comments};
use super::node::{indented, map, shell_word};
use super::settings::{Maximum, ResourceSettings, Settings};
use super::target::{Target, bounds, word};
use crate::calc::limits::{ACCOUNT_QUOTA, TABLE_QUOTA};
use crate::calc::{Current, Direction, sorted_by};

/// Its own shell, so that pasting works in zsh too, and an error does not close the terminal.
pub const OPENING: &str = "bash <<'SCRIPT'\n";
pub const CLOSING: &str = "SCRIPT\n";
pub const ABOUT_DRY_RUN: &str =
    "# With DRY_RUN=1 before \"bash\", it checks and prints, and changes nothing.\n";

const TABLE: &str = include_str!("shell/table.sh");
/// Shell functions, each file with the calls that need it. A script holds only those that it uses.
const LIBRARY: [(&str, &[&str]); 11] = [
    (include_str!("shell/review.sh"), &["show_table", "begin_changes"]),
    (include_str!("shell/quota.sh"), &["expect_quota"]),
    (include_str!("shell/idle.sh"), &["expect_idle"]),
    (include_str!("shell/deadline.sh"), &["expect_before"]),
    (include_str!("shell/decreases.sh"), &["expect_decreases"]),
    (include_str!("shell/provision.sh"), &["provision"]),
    (include_str!("shell/on_demand.sh"), &["set_maximum", "raise_warm"]),
    (include_str!("shell/scaling.sh"), &["show_scaling", "look_at_scaling"]),
    (include_str!("shell/auto_scaling.sh"), &["choose"]),
    (include_str!("shell/remove_scaling.sh"), &["remove_scaling"]),
    (include_str!("shell/left_over.sh"), &["expect_left_over"]),
];

/// What a script does to one table.
pub struct Steps {
    pub table: String,
    pub region: String,
    /// Comment lines that say what will change.
    pub heading: String,
    pub commands: String,
}

impl Steps {
    pub fn of(settings: &Settings, listed: &[Change]) -> Self {
        let commands =
            if settings.is_new_table() { create(settings) } else { checks(settings) + &changes(settings) };
        let deadline =
            settings.deadline().map_or_else(String::new, |instant| format!("expect_before {instant}\n"));
        Self::at_home(settings, as_comments(listed), deadline + &commands)
    }

    fn at_home(settings: &Settings, heading: String, commands: String) -> Self {
        Self { table: settings.name.to_owned(), region: settings.home().to_owned(), heading, commands }
    }

    pub fn script(&self) -> String {
        let Self { table, region, heading, commands } = self;
        format!(
            "{OPENING}{heading}{ABOUT_DRY_RUN}set -euo pipefail\ntable={table}\nregion={region}\n\nmain() {{\n{}}}\n\n{}\nmain </dev/null\n\
             if [ -n \"${{DRY_RUN:-}}\" ]; then echo \"That was a dry run: nothing was changed.\"; else echo \"$table is ready.\"; fi\n\
             {CLOSING}",
            indented(commands),
            functions_for(commands)
        )
    }
}

/// The commands that a template cannot take safely, to run after it. `None` if there are none.
pub fn after_template(
    settings: &Settings,
    heading: &str,
    commands: fn(&ResourceSettings) -> String,
) -> Option<String> {
    let commands: String = settings.resources.iter().map(commands).collect();
    let all = format!("{}{}\nbegin_changes\n{commands}", table_checks(settings), quota_checks(settings));
    (!commands.is_empty()).then(|| Steps::at_home(settings, heading.to_owned(), all).script())
}

/// The shell functions that these commands call.
pub fn functions_for(commands: &str) -> String {
    let is_called = |name: &&str| commands.split_whitespace().any(|word| word == *name);
    let used = LIBRARY.iter().filter(|(_, calls)| calls.iter().any(is_called));
    used.fold(TABLE.to_owned(), |all, (functions, _)| all + "\n" + functions)
}

pub fn change_class(class: &str) -> String {
    format!(
        "# AWS allows two changes of class in 30 days, and does not say how many are left.\n\
         [ \"$class\" = {class} ] || update --table-class {class}\n"
    )
}

fn create(settings: &Settings) -> String {
    let mut table = settings.definition();
    if settings.is_global() {
        let stream = map().raw("StreamEnabled", "true").text("StreamViewType", "NEW_AND_OLD_IMAGES");
        table = table.map("StreamSpecification", stream);
    }
    let mut scaling: String = settings.targets.iter().map(scale).collect();
    if !scaling.is_empty() {
        // Auto scaling outlives a deleted table of the same name.
        scaling.insert_str(0, "look_at_scaling\n");
    }
    let mut quotas = quota_checks(settings);
    if settings.is_global() && !quotas.is_empty() {
        quotas = in_each(&settings.regions, &quotas);
    }
    // Replicas can join a provisioned table only once it has auto scaling.
    let mut commands = format!(
        "{quotas}# This fails, and changes nothing, if the table exists.\n\
         change dynamodb create-table --cli-input-json '{}'\n\
         [ -n \"${{DRY_RUN:-}}\" ] || aws dynamodb wait table-exists --table-name=\"$table\"\n{scaling}",
        table.json()
    );
    if settings.is_global() {
        let replicas = settings.replicas();
        let settle = "[ -n \"${DRY_RUN:-}\" ] || settle\n";
        commands += settle;
        for region in replicas {
            commands += &format!("update --replica-updates 'Create={{RegionName={region}}}'\n");
        }
        commands += &in_each(replicas, &format!("{settle}update --deletion-protection-enabled\n{scaling}"));
    }
    commands
}

/// In alphabetical order, as the script lists what the table has.
fn listed(names: &[&str]) -> String {
    let sorted = sorted_by(names.iter().copied(), |&name| name);
    if sorted.is_empty() { "-".to_owned() } else { sorted.join(",") }
}

fn table_checks(settings: &Settings) -> String {
    let gsis = listed(&settings.gsis().map(row_name).collect::<Vec<_>>());
    let replicas = listed(settings.replicas());
    format!(
        "# Nothing changes until every check has passed.\nsettle\nshow_table\nexpect_table {gsis} {replicas}\n"
    )
}

/// A figure within the default quota needs no check.
fn quota_checks(settings: &Settings) -> String {
    let mut commands = String::new();
    for direction in Direction::BOTH {
        for (owner, units, default) in [
            ("Table", settings.most_units(direction), TABLE_QUOTA),
            ("Account", settings.total_units(direction), ACCOUNT_QUOTA),
        ] {
            if units as f64 > default {
                commands += &format!("expect_quota {owner} {} {units}\n", word(direction));
            }
        }
    }
    commands
}

/// The table must be as the scenario's files said, or a change that is listed as a raise could be a cut.
fn scaling_checks(settings: &Settings, target: &Target) -> String {
    let replaces = target.replaces;
    let policy = &target.policy;
    let live = settings.live(target.lane);
    let mut commands = choose(target);
    if replaces.bounds || replaces.tracking {
        commands += "expect_not_suspended\n";
    }
    let has_actions = live.has_schedule() || !target.kept_actions.is_empty();
    // An on-demand table's settings are only left over. A new value passes too, so that the script can run again.
    let is_running = settings.today() != Some(Current::OnDemand);
    let allowed = |today: Option<u64>, asked: u64| {
        let today = today.filter(|_| is_running)?;
        Some(if today == asked { today.to_string() } else { format!("{today}|{asked}") })
    };
    // A schedule moves the bounds.
    let is_steady = !has_actions && policy.schedule.is_empty();
    let bounds = [(live.min, target.min), (live.max, target.max)]
        .map(|(today, asked)| allowed(today.filter(|_| is_steady), asked));
    if !replaces.bounds || bounds != [None, None] {
        let [min, max] = bounds.map(Option::unwrap_or_default);
        commands += &format!("expect_bounds '{min}' '{max}'\n");
    }
    if let Some(percents) = allowed(live.target, policy.target) {
        commands += &format!("expect_target '{percents}'\n");
    }
    if !replaces.schedule && live.schedule.is_some() && !has_actions {
        commands += "expect_no_actions\n";
    }
    commands
}

fn regional_checks(settings: &Settings) -> String {
    let mut commands = "show_scaling\n".to_owned() + &quota_checks(settings);
    for lane in &settings.idle {
        let name = row_name(settings.of(lane.resource));
        commands += &format!("expect_idle {name} {}\n", word(lane.direction));
    }
    commands
}

fn checks(settings: &Settings) -> String {
    let mut commands = table_checks(settings);
    // A table that has reached the new mode is fine, so that the script can run again.
    if settings.today().is_some_and(|today| (today == Current::OnDemand) == settings.is_on_demand) {
        commands += &format!("expect_mode {}\n", settings.billing_mode());
    }
    commands += &regional_checks(settings);
    commands.extend(settings.targets.iter().map(|target| scaling_checks(settings, target)));
    let shared = settings.targets.iter().filter(|target| settings.reaches_replicas(target));
    let shared: String = shared.map(|target| scaling_checks(settings, target)).collect();
    commands += &in_each(&settings.followers(), &(regional_checks(settings) + &shared));
    for replica in &settings.joined {
        let mut own = regional_checks(replica);
        own.extend(
            settings.targets_in(replica.home()).iter().map(|(from, target)| scaling_checks(from, target)),
        );
        commands += &in_each(&[replica.home()], &own);
    }
    if !settings.is_on_demand {
        commands += "expect_no_vector_index\n";
    }
    if settings.table().capacity.is_some() {
        let capacities = settings.resources.iter().map(|resource| {
            let units = resource.capacity.unwrap_or_default();
            format!("{} {} {}", row_name(resource), units.read, units.write)
        });
        commands += &format!(
            "# Read and write units, for the table (-) and each GSI.\ncapacity=({})\n",
            capacities.collect::<Vec<_>>().join("  ")
        );
    }
    if settings.is_fixed() {
        commands += "expect_decreases \"${capacity[@]}\"\n";
    }
    commands
}

fn changes(settings: &Settings) -> String {
    let mut commands = "\nbegin_changes\n".to_owned();
    commands.extend(settings.class_name().map(change_class));
    if settings.is_on_demand {
        commands += "# AWS allows four switches to on-demand in 24 hours, and does not say how many are left.\n\
                  [ \"$mode\" = PAY_PER_REQUEST ] || update --billing-mode PAY_PER_REQUEST\n";
        commands
            .extend(settings.resources.iter().map(|resource| set_maximums(resource) + &raise_warm(resource)));
        for replica in &settings.joined {
            commands += &in_replicas(
                &[replica.home()],
                &replica.resources.iter().map(set_maximums).collect::<String>(),
            );
        }
        commands + "remove_scaling\n" + &in_replicas(settings.replicas(), "remove_scaling\n")
    } else if settings.is_fixed() {
        commands
            + "provision \"${capacity[@]}\"\nremove_scaling\n\
               # Auto scaling may have moved the capacity before it was removed.\n\
               if [ -z \"${DRY_RUN:-}\" ] && [ -n \"$targets\" ]; then settle; provision \"${capacity[@]}\"; fi\n"
    } else {
        let mut replicated = String::new();
        for target in settings.targets.iter().filter(|target| settings.reaches_replicas(target)) {
            replicated += &match target.lane.direction {
                Direction::Write => scale(target),
                Direction::Read => {
                    format!("\n{}if ! was_scaled; then\n{}fi\n", choose(target), indented(&replace(target)))
                }
            };
        }
        if !settings.keeps_capacity() {
            commands += "[ \"$mode\" = PROVISIONED ] || provision \"${capacity[@]}\"\n";
        }
        if settings.is_global() {
            commands +=
                "# DynamoDB may have given a global table auto scaling with its new mode.\nlook_at_scaling\n";
        }
        commands.extend(settings.targets.iter().map(scale));
        for replica in &settings.joined {
            let own: String =
                settings.targets_in(replica.home()).iter().map(|(_, target)| scale(target)).collect();
            commands += &in_replicas(&[replica.home()], &own);
        }
        commands + &in_replicas(&settings.followers(), &replicated)
    }
}

fn in_replicas(regions: &[&str], commands: &str) -> String {
    match commands {
        "" => String::new(),
        _ => in_each(regions, &format!("settle\nlook_at_scaling\n{commands}")),
    }
}

fn row_name<'a>(resource: &ResourceSettings<'a>) -> &'a str {
    resource.gsi.map_or("-", |gsi| &gsi.name)
}

pub fn set_maximums(resource: &ResourceSettings) -> String {
    let command = |direction: Direction| {
        let units = match resource.max[direction] {
            Maximum::Set(units) => units.to_string(),
            Maximum::Removed => "-1".to_owned(),
            Maximum::Unchanged(_) => return None,
        };
        Some(format!("set_maximum {} {} {units}\n", row_name(resource), word(direction)))
    };
    Direction::BOTH.into_iter().filter_map(command).collect()
}

pub fn raise_warm(resource: &ResourceSettings) -> String {
    match Direction::BOTH.map(|direction| resource.warm[direction].unwrap_or(0)) {
        [0, 0] => String::new(),
        [reads, writes] => format!("raise_warm {} {reads} {writes}\n", row_name(resource)),
    }
}

fn choose(target: &Target) -> String {
    format!("choose {} {}\n", target.id, target.dimension())
}

fn scale(target: &Target) -> String {
    let commands = replace(target);
    if commands.is_empty() { commands } else { format!("\n{}{commands}", choose(target)) }
}

/// Each call replaces its setting in place, so the target is never without a policy.
fn replace(target: &Target) -> String {
    let mut text = String::new();
    if target.replaces.bounds {
        text += &format!(
            "scaling register-scalable-target \"${{target[@]}}\" --min-capacity {} --max-capacity {}\n",
            target.min, target.max
        );
    }
    if target.replaces.tracking {
        text += &format!("track {} '{}'\n", target.policy_name(), target.tracking().shorthand());
    }
    if target.replaces.schedule {
        let mut names: String =
            target.kept_actions.iter().map(|name| format!(" {}", shell_word(name))).collect();
        for (name, action) in target.actions() {
            text += &format!(
                "scaling put-scheduled-action \"${{target[@]}}\" --scheduled-action-name {name} \\\n  \
                   --schedule '{}' --timezone UTC --scalable-target-action {}\n",
                target.expression(action),
                bounds(action.min, action.max).shorthand()
            );
            names.extend([" ", &name]);
        }
        text += &format!("remove_actions_except{names}\n");
    }
    text
}

/// In a subshell, so that later commands are in the table's own Region again.
fn in_each(regions: &[&str], commands: &str) -> String {
    match regions {
        [] => String::new(),
        _ => format!("(for region in {}; do\n{}done)\n", regions.join(" "), indented(commands)),
    }
}
