//! An export changes only what the user asked for. `export_tools` applies such exports to a table.

use dynamodb_capacity::calc::{Direction, Lane, Mode, Scenario, Setup, plan};
use dynamodb_capacity::export::{Export, ExportError, Format, Scope, cautions, export};
use dynamodb_capacity::link::{self, settings};
use dynamodb_capacity::text::{self, Figure};

use crate::generate::{key, scenario};
use crate::import::{applied, fault};

const SCHEDULED: &str = "table=Orders&writes=100&peak-writes=2000&peak-hours=8&peak-start=09:00&write-min=150&write-max=600\
                         &write-action1=08:45&write-action1-min=2900&write-action1-max=4000\
                         &write-action2=17:00&write-action2-min=150&write-action2-max=600";

fn in_scope(link: &str, mode: Mode, format: Format, scope: Scope) -> Result<Export, ExportError> {
    let plan = plan(&scenario(link));
    // A table that may not be provisioned has no such offer, so its setup is made here.
    let fixed = Setup::Fixed(plan.break_even.capacity.clone());
    let setup = plan.offer(mode).map_or(&fixed, |offer| &offer.trial.setup);
    export(&plan.scenario, setup, &plan.demand.peaks(), format, scope)
}

pub fn exported(link: &str, mode: Mode, format: Format) -> Result<Export, ExportError> {
    in_scope(link, mode, format, Scope::Capacity)
}

/// Without its comments, or a script's functions.
fn code(link: &str, mode: Mode, format: Format) -> String {
    let text: String =
        exported(link, mode, format).unwrap().parts.into_iter().map(|part| part.text).collect();
    let lines = text
        .lines()
        .take_while(|line| !line.starts_with("aws()"))
        .filter(|line| !line.trim().starts_with('#'));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn listed(link: &str, mode: Mode) -> Vec<String> {
    exported(link, mode, Format::Cli).unwrap().changes.into_iter().map(|change| change.text).collect()
}

fn cautioned(link: &str, mode: Mode) -> String {
    let plan = plan(&scenario(link));
    crate::words(&cautions(&plan, plan.offer(mode).unwrap(), Scope::Capacity)).join("\n")
}

#[test]
fn the_tables_settings_are_not_its_gsis() {
    for format in Format::ALL {
        let code = code(
            "table=Orders&writes=100&write-warm=8000&read-on-demand-max=77&gsi1=by-date",
            Mode::OnDemand,
            format,
        );
        assert_eq!((code.matches("8000").count(), code.matches("77").count()), (1, 1), "{code}");
        assert!(!code.replace("expect_table by-date", "").contains("by-date"), "{code}");
    }
}

#[test]
fn terraform_leaves_a_gsis_warm_throughput_to_a_script() {
    let link = "partition-key=id&gsi1=by-date&gsi1-partition-key=day&gsi1-write-warm=9000";
    for scope in [Scope::Capacity, Scope::WholeTable] {
        let parts = in_scope(link, Mode::OnDemand, Format::Terraform, scope).unwrap().parts;
        assert!(!parts[0].text.contains("9000") && parts[1].text.contains("raise_warm by-date 0 9000"));
    }
}

#[test]
fn a_described_table_keeps_its_own_values_and_its_vector_index_keeps_it_on_demand() {
    let described = link::write(&applied(&[&fault("warm-and-vector-table.json")], &[]).scenario);
    for format in Format::ALL {
        let code = code(&described, Mode::OnDemand, format);
        assert!(!code.contains("17194") && !code.contains("5000") && !code.contains(" -1"), "{code}");
        assert_eq!(code.contains("300"), format != Format::Cli, "a template repeats the maximum");
    }
    assert_eq!(listed(&described, Mode::OnDemand)[0], "The capacity mode stays on-demand.");
    assert_eq!(cautioned(&described, Mode::OnDemand), "");

    let busy = format!("{described}&reads=5000&writes=2000&commit=3y");
    let advised = plan(&scenario(&busy));
    assert_eq!(advised.offers.iter().map(|offer| offer.mode).collect::<Vec<_>>(), [Mode::OnDemand]);
    let fixed_cost = Figure::of_plan(&advised).into_iter().find(|figure| figure.name() == "cost.provisioned");
    assert_eq!((advised.winner().mode, fixed_cost), (Mode::OnDemand, None));
    assert!(!text::verdict::notes(&advised).iter().any(|note| note.to_string().contains("reservation")));
    assert_eq!(exported(&busy, Mode::Fixed, Format::Cli), Err(ExportError::VectorIndex));
}

#[test]
fn the_list_says_from_what_to_what() {
    let today = "reads=100&writes=100&current=provisioned&read-current=500&write-current=120&current-class=standard-ia";
    assert_eq!(
        listed(today, Mode::Fixed)[..4],
        [
            "The capacity mode stays provisioned.",
            "The table class goes from Standard-IA to Standard.",
            "Reads: capacity goes from 500 to 60 RCU.",
            "Writes: capacity stays 120 WCU.",
        ]
    );
    let limits = "read-current-on-demand-max=300&write-warm=9000&write-current-warm=5000";
    let changes = listed(limits, Mode::OnDemand);
    assert_eq!(changes[1], "Reads: the maximum of 300 is removed.");
    assert!(changes[2].starts_with("Writes: warm throughput is raised from 5,000 to 9,000 units a second."));
    assert!(code(limits, Mode::OnDemand, Format::Terraform).contains("max_read_request_units = -1"));
    assert!(code(limits, Mode::OnDemand, Format::CloudFormation).contains("set_maximum - Read -1"));
}

#[test]
fn a_class_or_maximum_that_nobody_chose_is_left_alone() {
    for format in Format::ALL {
        let code = code("reads=1&writes=1", Mode::OnDemand, format).to_lowercase();
        assert!(!code.contains("class") && !code.contains("max"), "{code}");
    }
}

fn pin_tuned(scenario: &mut Scenario) {
    let plan = plan(scenario);
    plan.offer(Mode::Tuned).unwrap().trial.setup.pin(scenario, &plan.known_lanes());
}

#[test]
fn traffic_that_is_unknown_is_never_given_a_capacity() {
    let rows: String =
        (0..1440).map(|minute| format!("{},{}\n", 1_793_577_600 + 60 * minute, 6000 + minute)).collect();
    let mut writes_only = applied(&[&format!("time,Write units (sum)\n{rows}")], &[]).scenario;
    pin_tuned(&mut writes_only);
    assert!(writes_only.policy.write.min.is_some() && writes_only.policy.read == Default::default());
    let tuned = link::write(&writes_only);
    let described = "reads=9&writes=9&current=provisioned&gsi1=by-date";
    for format in Format::ALL {
        let refusal = |lanes: &str| Err(ExportError::UnknownTraffic(lanes.to_owned()));
        for more in ["", "&read-min=1", "&read-max=9"] {
            assert_eq!(exported(&format!("{tuned}{more}"), Mode::AutoScaling, format), refusal("reads"));
        }
        assert_eq!(exported(described, Mode::Fixed, format), refusal("reads on by-date"));
        assert!(exported(&tuned, Mode::OnDemand, format).is_ok());
        assert!(exported(&format!("{tuned}&read-min=5&read-max=90"), Mode::AutoScaling, format).is_ok());
    }
    // Reads that were typed as none are checked by the script, and are not capped.
    let typed = code("writes=100", Mode::AutoScaling, Format::Cli);
    assert!(
        typed.contains("expect_idle - Read") && typed.contains("--min-capacity 1 --max-capacity 40000"),
        "{typed}"
    );
}

#[test]
fn tuning_leaves_alone_what_was_given_no_traffic() {
    let mut tuned = scenario("writes=100&peak-writes=400&read-max=900");
    pin_tuned(&mut tuned);
    assert_eq!((tuned.policy.read.min, tuned.policy.write.min.is_some()), (None, true));
    assert!(code(&link::write(&tuned), Mode::AutoScaling, Format::Cli).contains("expect_idle - Read"));
}

/// A provisioned table whose policy is the scenario's: 10 to 900 units at 70%, with no schedule.
pub fn scaled_today() -> String {
    let side = "&_-current=500&_-min=10&_-max=900&_-target=70&_-current-min=10&_-current-max=900&_-current-target=70\
                &_-current-scale-in-cooldown=0&_-current-scale-out-cooldown=0&_-current-schedule=none";
    format!(
        "reads=100&writes=100&current=provisioned{}{}",
        side.replace('_', "read"),
        side.replace('_', "write")
    )
}

#[test]
fn a_new_target_leaves_the_capacity_and_the_bounds_alone() {
    let link = scaled_today().replace("&write-target=70", "&write-target=60");
    for format in Format::ALL {
        let export = exported(&link, Mode::AutoScaling, format).unwrap();
        let changes: Vec<&str> = export.changes.iter().map(|change| change.text.as_str()).collect();
        assert_eq!(
            changes,
            ["The capacity mode stays provisioned.", "Writes: the target utilization goes from 70% to 60%."]
        );
        let code = code(&link, Mode::AutoScaling, format);
        assert!(code.contains("60") && !code.contains("500") && !code.contains("143"), "{code}");
        assert!(
            ["register", "MaxCapacity", "max_capacity"].iter().all(|word| !code.contains(word)),
            "{code}"
        );
    }
    let merged = &exported(&link, Mode::AutoScaling, Format::Terraform).unwrap().parts[0].text;
    assert!(
        merged.contains("\n  ignore_changes ") && !merged.contains("Delete any ignore_changes"),
        "{merged}"
    );
}

#[test]
fn the_list_names_what_new_bounds_and_a_new_mode_bring_with_them() {
    let lowered = listed(&scaled_today().replace("&write-max=900", "&write-max=300"), Mode::AutoScaling);
    assert_eq!(
        lowered[1..],
        [
            "Writes: capacity goes from 500 to 300 WCU.",
            "Writes: under auto scaling, the minimum stays 10 and the maximum goes from 900 to 300 WCU."
        ]
    );
    assert_eq!(
        listed(&scaled_today(), Mode::OnDemand)[1],
        "Reads: auto scaling from 10 to 900 RCU is removed."
    );
}

#[test]
fn a_template_says_of_each_target_what_becomes_of_its_actions() {
    let link = scaled_today().replace("&read-max=900", "&read-max=950")
        + "&write-action1=08:00&write-action1-min=300&write-current-other-actions=sale%0Aday";
    for format in [Format::CloudFormation, Format::Terraform] {
        let text = exported(&link, Mode::AutoScaling, format).unwrap().parts.remove(1).text;
        let advice: Vec<&str> =
            text.lines().map(str::trim).filter(|line| line.contains("this target's")).collect();
        assert_eq!(
            advice,
            [
                "# Keep this target's scheduled actions.",
                r#"# Delete this target's earlier scheduled actions, except "sale\u000aday"."#
            ]
        );
    }
}

#[test]
fn a_new_action_does_not_take_the_name_of_one_that_is_kept() {
    let link = scaled_today()
        + "&write-action1=08:00&write-action1-min=300&write-current-other-actions=WriteSchedule1";
    assert!(code(&link, Mode::AutoScaling, Format::Cli).contains("--scheduled-action-name WriteSchedule2 "));
}

#[test]
fn a_replica_keeps_the_auto_scaling_of_its_reads() {
    let link = scaled_today().replace("d-max=900", "d-max=950").replace("e-max=900", "e-max=950")
        + "&replicas=eu-west-1";
    let terraform = code(&link, Mode::AutoScaling, Format::Terraform);
    let is_scaled = ["read_us-east-1", "write_us-east-1", "read_eu-west-1", "write_eu-west-1"]
        .map(|name| terraform.contains(name));
    assert_eq!(is_scaled, [true, true, false, true]);
    assert_eq!(code(&link, Mode::AutoScaling, Format::Cli).matches("register-scalable-target").count(), 3);
    assert_eq!(
        code(&link, Mode::AutoScaling, Format::CloudFormation).matches("ReadCapacityAutoScaling").count(),
        1
    );
    assert!(listed(&link, Mode::AutoScaling).concat().contains("Writes get the same in eu-west-1."));
}

#[test]
fn a_schedule_starts_at_its_highest_bounds_in_every_format() {
    let bounds = [
        "--min-capacity 2900 --max-capacity 4000",
        "MinCapacity: 2900 MaxCapacity: 4000 Scheduled",
        "min_capacity = 2900 max_capacity = 4000 lifecycle",
    ];
    for (format, bounds) in Format::ALL.into_iter().zip(bounds) {
        let code = code(SCHEDULED, Mode::AutoScaling, format);
        assert!(code.contains(bounds) && !code.contains("ignore_changes"), "{code}");
    }
    // AWS would refuse the maximum alone while the minimum is still the week's highest.
    let apart = SCHEDULED.replace("&write-action2-max=600", "&write-action3=18:00&write-action3-max=600");
    assert!(
        code(&apart, Mode::AutoScaling, Format::Cli)
            .contains("18 ? * * *)' --timezone UTC --scalable-target-action MinCapacity=150,MaxCapacity=600")
    );
}

#[test]
fn a_scheduled_minimum_above_the_maximum_is_a_conflict_and_does_not_lift_it() {
    let link = "writes=2000&write-max=600&write-action1=08:45&write-action1-min=2900&write-action2=17:00&write-action2-min=150";
    let conflicted = plan(&scenario(link));
    let writes = conflicted.offer(Mode::AutoScaling).unwrap().trial.run.lane(Lane::table(Direction::Write));
    assert!(writes.changes.iter().all(|change| change.capacity.0 == 600.0));
    let named = |name| settings::conflict(&conflicted.scenario, key(name)).map(|error| error.to_string());
    assert!(
        named("write-max")
            .unwrap()
            .starts_with("The minimum of scheduled action 1, 2,900, is above the maximum, 600.")
    );
    assert_eq!(named("write-action1-min"), named("write-max"));
    assert_eq!(["write-min", "write-action2-min", "read-max"].map(named), [None, None, None]);
    assert!(matches!(exported(link, Mode::AutoScaling, Format::Cli), Err(ExportError::Conflict(_))));
    // A maximum that the user did not set gives way.
    assert!(
        code("writes=10&write-action1-min=2900", Mode::AutoScaling, Format::Cli)
            .contains("--max-capacity 2900")
    );
}

#[test]
fn the_tuner_keeps_under_a_scheduled_maximum() {
    let mut tuned = scenario(
        "writes=10&peak-writes=400&write-action1=20:00&write-action1-max=60&write-action2=06:00&write-action2-max=900",
    );
    pin_tuned(&mut tuned);
    assert_eq!(tuned.policy.write.crossing(), None);
    assert_eq!(
        tuned.policy.write.schedule.iter().filter_map(|action| action.max).collect::<Vec<_>>(),
        [60, 900]
    );
}

#[test]
fn what_dynamodb_would_refuse_is_named() {
    let foreign = "replicas=us-gov-west-1";
    assert!(settings::conflict(&scenario(foreign), key("replicas")).is_some());
    assert!(exported(foreign, Mode::OnDemand, Format::Cli).unwrap_err().to_string().contains("GovCloud"));
    assert!(exported("region=us-gov-east-1&replicas=us-gov-west-1", Mode::OnDemand, Format::Cli).is_ok());

    let projecting = |indexes: usize, each: usize| {
        let names = (0..each).map(|number| format!("a{number}")).collect::<Vec<_>>().join(",");
        let gsis: String = (1..=indexes)
            .map(|n| format!("&gsi{n}-partition-key=g&gsi{n}-projection=include:{names}"))
            .collect();
        in_scope(&format!("partition-key=id{gsis}"), Mode::OnDemand, Format::Cli, Scope::WholeTable).err()
    };
    assert_eq!(projecting(5, 20), None);
    assert_eq!(projecting(1, 21), Some(ExportError::IndexProjectsTooMany("gsi-1".to_owned(), 21)));
    assert_eq!(projecting(6, 17), Some(ExportError::TableProjectsTooMany(102)));
    assert!(
        text::verdict::notes(&plan(&scenario("gsi21=abc")))
            .iter()
            .any(|note| note.to_string().contains("21 global indexes"))
    );
}

#[test]
fn cautions_come_with_the_code() {
    // 30,000 at a 70% target.
    assert!(
        cautioned("reads=1&writes=30000", Mode::AutoScaling)
            .contains("42,858 write units, which is above the default quota")
    );
    assert!(
        cautioned("write-warm=3000", Mode::OnDemand)
            .contains("3,000 for writes is left out: on-demand already gives 4,000")
    );
    assert!(
        cautioned("reads=1m/day&writes=1", Mode::Fixed).contains("An average rate of reads hides the peak")
    );
    assert!(
        cautioned("table=Users&opened-table=Orders", Mode::OnDemand)
            .contains("those of Orders, not of Users")
    );
    assert_eq!(cautioned("reads=100&writes=100", Mode::Fixed), "");
    let global = exported("replicas=eu-west-1", Mode::OnDemand, Format::CloudFormation).unwrap();
    assert!(global.parts[0].text.contains("SeedCapacity"));
}
