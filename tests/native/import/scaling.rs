//! Today's auto scaling and recovery.

use crate::slices::Finished;
use dynamodb_capacity::import::Progress;
use dynamodb_capacity::link::{self, settings};
use serde_json::json;

use super::*;

fn keys(scenario: &Scenario, keys: &str) -> String {
    keys.split(' ')
        .map(|key| settings::get(scenario, key.parse().unwrap()).unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

fn action(schedule: &str, zone: Option<&str>) -> String {
    let action = json!({"ScheduledActionName": "early", "ResourceId": "table/Orders/index/by-shop", "Schedule": schedule,
        "ScalableDimension": "dynamodb:index:WriteCapacityUnits", "Timezone": zone, "ScalableTargetAction": {"MinCapacity": 80}});
    json!({ "ScheduledActions": [action] }).to_string()
}

#[test]
fn targets_policies_and_backups_are_read_in_any_order_or_from_one_file() {
    let texts = ["scalable-targets.json", "scaling-policies.json", "continuous-backups.json"].map(fault);
    let scenario = applied(&[&texts[0], &texts[1], &texts[2]], &[]).scenario;
    assert_eq!(keys(&scenario, "read-min read-max write-max read-target pitr"), "1 10 25 50 yes");
    assert_eq!(keys(&scenario, "read-current-max write-current-max read-current-target"), "10 25 50");
    assert_eq!(applied(&[&texts[2], &texts[1], &texts[0]], &[]).scenario, scenario);
    assert_eq!(applied(&[&texts.concat()], &[]).scenario, scenario);
    let off = texts[2].replace("RecoveryStatus\": \"ENABLED", "RecoveryStatus\": \"DISABLED");
    assert!(
        !draft(&[&off]).apply(&scenario, Progress::UNSEEN).finished().unwrap().scenario.table.extras.pitr
    );
}

#[test]
fn a_list_of_many_tables_gives_the_described_ones() {
    let many = fault("scalable-targets.json").replacen("visits", "Orders", 1);
    assert_eq!(open_topics(&draft(&[&many])), [QuestionTopic::Table]);
    assert_eq!(keys(&applied(&[TABLE, &many], &[]).scenario, "read-max write-max"), "10 ");
}

#[test]
fn scaling_left_on_an_on_demand_table_is_not_its_policy() {
    let read = applied(&[&fault("index-smaller-than-item.json"), &fault("scalable-targets.json")], &[]);
    assert_eq!(keys(&read.scenario, "read-current-max read-max"), "10 ");
    assert!(read.notes.concat().contains("left over"));

    let scaled = applied(&[&fault("scalable-targets.json"), &fault("scaling-policies.json")], &[]).scenario;
    let later =
        draft(&[&fault("index-smaller-than-item.json")]).apply(&scaled, Progress::UNSEEN).finished().unwrap();
    assert_eq!(keys(&later.scenario, "read-current-max read-max read-min read-target"), "10   ");
    assert!(later.notes.concat().contains("left over"));
}

#[test]
fn a_weekly_schedule_is_read_into_utc() {
    for (cron, zone, answers, expected) in [
        ("cron(45 8 ? * MON-FRI *)", None, &[][..], "08:45/mon-fri/80/"),
        ("cron(0 6,18 * * ? *)", Some("UTC"), &[], "06:00/daily/80/;18:00/daily/80/"),
        ("cron(0/30 9 ? * 1,7 *)", None, &[], "09:00/sat,sun/80/;09:30/sat,sun/80/"),
        ("cron(30 0 ? * MON *)", Some("Europe/Berlin"), &["+01:00"], "23:30/sun/80/"),
        ("cron(0 20 ? * fri-sun *)", Some("America/New_York"), &["-05:00"], "01:00/mon,sat,sun/80/"),
    ] {
        let scenario = applied(&[TABLE, &action(cron, zone)], answers).scenario;
        assert_eq!(keys(&scenario, "gsi1-write-current-schedule"), expected);
        let scaling = &scenario.table.indexes[0].policy.write;
        assert_eq!(Some(&scaling.schedule), scaling.live.schedule.as_ref());
        assert_eq!(link::read(&link::write(&scenario)).unwrap().scenario, scenario);
    }
}

#[test]
fn a_schedule_that_the_model_cannot_follow_is_named() {
    for schedule in ["rate(2 hours)", "cron(0 8 1 * ? *)", "cron(0 8 ? * 2#1 *)", "cron(* * * * ? *)"] {
        let read = applied(&[TABLE, &action(schedule, None)], &[]);
        assert!(read.scenario.table.indexes[0].policy.write.schedule.is_empty());
        assert!(read.notes.concat().contains(&format!("“early”, {schedule}, which is left out")));
        assert_eq!(keys(&read.scenario, "gsi1-write-current-other-actions"), "early");
    }
}

#[test]
fn an_action_that_runs_once_keeps_its_date() {
    let opened = applied(&[TABLE, &action("at(2026-11-27T08:00:00)", None)], &[]).scenario;
    assert!(keys(&opened, "gsi1-write-current-one-offs").starts_with("08:00/2026-11-27/"));
    assert_eq!(keys(&opened, "gsi1-write-current-other-actions"), "early");
    assert!(opened.table.indexes[0].policy.write.schedule.is_empty());
    let too_early = applied(&[TABLE, &action("at(1999-11-27T08:00:00)", None)], &[]).scenario;
    assert_eq!(keys(&too_early, "gsi1-write-current-one-offs"), "");
}

#[test]
fn a_first_day_matters_only_if_it_is_later_than_the_action_was_made() {
    for (start, followed) in [("2026-03-02T10:01:00+00:00", 1), ("2026-11-01T00:00:00+00:00", 0)] {
        let dates =
            format!(r#""CreationTime":"2026-03-02T10:00:00.5+00:00","StartTime":"{start}","Timezone""#);
        let read = applied(&[TABLE, &action("cron(0 8 ? * * *)", None).replace("\"Timezone\"", &dates)], &[]);
        assert_eq!(read.scenario.table.indexes[0].policy.write.schedule.len(), followed);
    }
}

#[test]
fn a_list_leaves_alone_the_resources_that_it_does_not_name() {
    let of_gsi = action("cron(0 8 ? * * *)", None);
    let of_table = of_gsi.replace("/index/by-shop", "").replace(":index:", ":table:").replace("0 8", "0 9");
    let before = applied(&[TABLE, &of_table], &[]).scenario;
    assert_eq!(before.table.indexes[0].policy.write.live.schedule, None);
    let both =
        draft_in(&[&of_gsi], &before).unwrap().apply(&before, Progress::UNSEEN).finished().unwrap().scenario;
    assert_eq!(
        keys(&both, "write-current-schedule write-action1 gsi1-write-action1"),
        "09:00/daily/80/ 09:00 08:00"
    );

    let emptied = draft_in(&[r#"{"ScheduledActions": []}"#], &both)
        .unwrap()
        .apply(&both, Progress::UNSEEN)
        .finished()
        .unwrap();
    assert_eq!(keys(&emptied.scenario, "write-current-schedule write-action1"), "none 09:00");
    assert!(emptied.notes.concat().contains("no longer count as the table's current"));
}
