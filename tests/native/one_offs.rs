//! Scheduled actions that run once, and the date of the sale that they count from.

use dynamodb_capacity::calc::{Action, Days, Direction, Lane, Mode, Policy};
use dynamodb_capacity::export::{Export, ExportError, Format, Subject};
use dynamodb_capacity::link::{self, settings};
use dynamodb_capacity::text::{calendar, typed_date};
use fastrand::Rng;

use crate::export_safety::exported;
use crate::generate::{key, rounds, scenario};

/// 57 years of 365 days, 14 leap days, and the 329 days of 2027 before it. `date -ud @$((21148 * 86400))` agrees.
const FRIDAY_26_NOVEMBER_2027: i64 = 21_148;

/// Writes go from 350 to 7,000 a second. The minimum is raised before that, and put back on the next day.
pub const SALE: &str = "reads=100&writes=350&peak-writes=7000&shape=sale&write-target=70&write-min=100&write-max=20000\
    &write-action1=11:50&write-action1-once=0&write-action1-min=10000\
    &write-action2=00:30&write-action2-once=1&write-action2-min=minimum";

fn dated(more: &str, format: Format) -> Export {
    exported(&format!("{SALE}&sale-date=2027-12-31&{more}"), Mode::AutoScaling, format).unwrap()
}

fn code(export: &Export) -> String {
    export.parts.iter().flat_map(|part| part.text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

fn once(after: i64, minute: usize, min: Option<u64>, max: Option<u64>) -> Action {
    Action { once: Some(after), minute, min, max, ..Action::default() }
}

#[test]
fn dates_are_read_as_people_type_them() {
    let spellings = "2027-11-26|2027/11/26|2027.11.26|20271126|26 Nov 2027|26-NOV-2027|26Nov2027|November 26, 2027\
        |Nov. 26th 2027|the 26th of November 2027|26/11/2027|11/26/2027|26.11.2027|Fri 26 Nov 2027\
        |Friday, November 26, 2027|2027 Nov 26|2027年11月26日| 2027-11-26 ";
    for text in spellings.split('|') {
        assert_eq!(typed_date::read(text), Ok(FRIDAY_26_NOVEMBER_2027), "{text}");
    }
    let written = |text: &str| calendar::iso_date(typed_date::read(text).unwrap());
    assert_eq!(
        ["04/04/2027", "29 Feb 2028", "1 Sept 2027"].map(written),
        ["2027-04-04", "2028-02-29", "2027-09-01"]
    );
    assert_eq!(calendar::date(FRIDAY_26_NOVEMBER_2027), "Fri 26 Nov 2027");
}

#[test]
fn a_refused_date_is_told_its_cause() {
    let no_year = "The date needs a year from 2000 to 2199. Write it like 2027-11-26.";
    let cases = [
        ("03/04/2027", "“03/04/2027” could have the day or the month first. Write 2027-04-03 or 2027-03-04."),
        ("2027-02-29", "February 2027 has no day 29."),
        ("31 Nov 2027", "November 2027 has no day 31."),
        ("2027-26-11", "There is no month 26. Write the year, the month and the day, like 2027-11-26."),
        ("Thu 26 Nov 2027", "2027-11-26 is a Friday, not a Thursday."),
        ("26 Nov", no_year),
        ("26/11/27", no_year),
        ("20277-11-26", no_year),
        ("Black Friday", "“Black Friday” is not a date. Write it like 2027-11-26."),
        ("99999999999", "“99999999999” is not a date. Write it like 2027-11-26."),
    ];
    for (text, message) in cases {
        let refusal = settings::set(&mut link::blank(), key("sale-date"), text).unwrap_err();
        assert_eq!(refusal.to_string(), message);
    }
}

#[test]
fn links_hold_the_date_the_day_and_the_restored_minimum() {
    let typed = scenario("sale-date=26 Nov 2027&read-action1-once=−1&read-action1-min=Minimum");
    assert_eq!(
        link::write(&typed),
        "v=1&sale-date=2027-11-26&read-action1=00:00&read-action1-once=-1&read-action1-min=minimum"
    );
    assert_eq!(typed.policy.read.schedule, [Action { restores_min: true, ..once(-1, 0, None, None) }]);

    let mut edited = typed;
    settings::set(&mut edited, key("read-action1-min"), "40").unwrap();
    settings::set(&mut edited, key("read-action1-once"), "").unwrap();
    assert_eq!(edited.policy.read.schedule, [Action { min: Some(40), ..Action::default() }]);
    let mut refusal =
        |text| settings::set(&mut edited, key("read-action1-once"), text).unwrap_err().to_string();
    assert_eq!(["-2", "4"].map(&mut refusal), ["It must be from -1 to 3."; 2]);
    assert_eq!(refusal("0.5"), "It must be a whole number.");
}

#[test]
fn an_action_says_when_it_runs() {
    let daily = Action { minute: 8 * 60 + 45, ..Action::default() };
    assert_eq!(calendar::when(&daily, Some(FRIDAY_26_NOVEMBER_2027)), "every day at 08:45");
    assert_eq!(calendar::when(&Action { days: Days::WEEKDAYS, ..daily }, None), "mon-fri at 08:45");
    let when = |after, date| calendar::when(&once(after, 11 * 60 + 50, None, None), date);
    assert_eq!(when(0, Some(FRIDAY_26_NOVEMBER_2027)), "once, on Fri 26 Nov 2027 at 11:50");
    assert_eq!(when(-1, Some(FRIDAY_26_NOVEMBER_2027)), "once, on Thu 25 Nov 2027 at 11:50");
    assert_eq!(when(0, None), "once, on the day of the sale at 11:50");
    assert_eq!(when(2, None), "once, 2 days after the sale at 11:50");
}

#[test]
fn a_one_off_minimum_may_not_pass_a_maximum_in_force() {
    let crossing = |link: &str| {
        let bounds = scenario(link).policy.write.crossing()?;
        Some((bounds.min, bounds.min_from, bounds.max, bounds.max_from))
    };
    assert_eq!(crossing(SALE), None);
    let low = SALE.replace("write-max=20000", "write-max=900");
    assert_eq!(crossing(&low), Some((10_000, Some(0), 900, None)));
    assert_eq!(crossing(&format!("{low}&write-action1-max=10000&write-action2-max=900")), None);
    // A nightly action lowers the maximum before the minimum is put back.
    let nightly = "write-action3=23:00&write-action3-max=900&write-action4=06:00&write-action4-max=20000";
    assert_eq!(crossing(&format!("{SALE}&{nightly}")), Some((10_000, Some(0), 900, Some(2))));
}

#[test]
fn a_restored_minimum_conflicts_as_the_minimum_field() {
    let link = "read-action1=08:00&read-action1-min=900&read-action1-max=2000\
                &read-action2=17:00&read-action2-min=minimum&read-action2-max=500";
    assert_eq!(scenario(link).policy.read.crossing(), None);
    let raised = scenario(&format!("{link}&read-min=600"));
    assert_eq!(
        settings::conflict(&raised, key("read-min")).unwrap().to_string(),
        "The minimum, 600, is above the maximum of scheduled action 2, 500. Change one of them."
    );
}

/// Steps through every hour of six weeks, with the sale on each day of the third.
fn crosses_hour_by_hour(policy: &Policy) -> bool {
    (14..21).any(|sale_day: i64| {
        let mut bounds = (policy.min, policy.max);
        (0..42 * 24).any(|hour: i64| {
            let day = hour / 24;
            let is_today = |action: &&Action| {
                action.once.map_or(action.days.has(day as usize % 7), |after| sale_day + after == day)
            };
            for action in policy.schedule.iter().filter(is_today) {
                if action.minute as i64 == hour % 24 * 60 {
                    bounds = (action.min.unwrap_or(bounds.0), action.max.unwrap_or(bounds.1));
                }
            }
            day >= 7 && bounds.0 > bounds.1
        })
    })
}

#[test]
fn crossings_are_those_of_a_plain_calendar_and_can_always_be_lowered() {
    for seed in rounds(300) {
        let mut rng = Rng::with_seed(seed);
        let count = rng.usize(1..6);
        let action = |_| Action {
            days: Days(rng.u8(1..128)),
            once: rng.bool().then(|| rng.i64(-1..=3)),
            minute: 6 * 60 * rng.usize(..4),
            min: rng.bool().then(|| rng.u64(1..80)),
            max: rng.bool().then(|| rng.u64(30..120)),
            restores_min: false,
        };
        let mut policy = Policy { max: 70, schedule: (0..count).map(action).collect(), ..Policy::fixed(35) };
        assert_eq!(policy.crossing().is_some(), crosses_hour_by_hour(&policy), "{policy:?}");
        policy.lower_crossing_minimums();
        assert!(!crosses_hour_by_hour(&policy), "{policy:?}");
    }
}

#[test]
fn every_format_dates_the_actions_and_starts_from_the_usual_traffic() {
    // 350 writes a second at a target of 70% need 500 WCU.
    let usual = [
        (Format::Cli, "--min-capacity 100 --max-capacity 20000", " 500)"),
        (Format::CloudFormation, "MinCapacity: 100 MaxCapacity: 20000", "WriteCapacityUnits: 500 "),
        (Format::Terraform, "min_capacity = 100 max_capacity = 20000", "write_capacity = 500 "),
    ];
    for (format, bounds, capacity) in usual {
        let code = code(&dated("", format));
        for words in ["at(2027-12-31T11:50:00)", "at(2028-01-01T00:30:00)", bounds, capacity] {
            assert!(code.contains(words), "{words} in {code}");
        }
        assert!(!code.contains("cron("));
        let deadline = if format == Format::Cli { "expect_before" } else { "Use this before" };
        assert!(code.contains(&format!("{deadline} 2027-12-31T11:50:00")), "{code}");
        assert_eq!(exported(SALE, Mode::AutoScaling, format), Err(ExportError::NoSaleDate));
    }
}

#[test]
fn a_weekly_schedule_beside_a_sale_still_sets_the_bounds() {
    let weekly = "write-action3=08:00&write-action3-min=700&write-action4=20:00&write-action4-min=minimum";
    let code = code(&dated(weekly, Format::Cli));
    assert!(code.contains("--min-capacity 700 --max-capacity 20000"), "{code}");
    assert!(code.contains("'cron(0 20 ? * * *)' --timezone UTC --scalable-target-action MinCapacity=100 "));
}

#[test]
fn the_list_of_changes_words_the_actions() {
    let changes = dated("", Format::Cli).changes;
    let schedule = changes.iter().rfind(|change| matches!(change.subject, Subject::Schedule(_))).unwrap();
    assert_eq!(
        schedule.text,
        "Writes: this schedule, in UTC, replaces any earlier one: once, on Fri 31 Dec 2027 at 11:50, minimum 10,000; \
         once, on Sat 1 Jan 2028 at 00:30, minimum 100."
    );
}

#[test]
fn warming_a_table_for_a_sale_needs_no_date_and_raises_only_what_is_short() {
    let link = format!(
        "{SALE}&gsi1=by-date&current=on-demand&write-warm=8400&write-current-warm=4000&read-warm=12000&gsi1-write-warm=8400"
    );
    let code = |format| code(&exported(&link, Mode::OnDemand, format).unwrap());
    assert!(code(Format::Cli).contains("raise_warm - 0 8400 raise_warm by-date 0 8400 "));
    assert_eq!(code(Format::CloudFormation).matches("WarmThroughput: WriteUnitsPerSecond: 8400").count(), 2);
    assert!(code(Format::Terraform).contains("warm_throughput { write_units_per_second = 8400 }"));
    assert!(code(Format::Terraform).contains("raise_warm by-date 0 8400 "));
}

/// A table that is ready for a sale from 12:00 to 18:00. Its minimum falls again on the day that is given.
fn made_ready(falls: &str, more: &str) -> String {
    format!(
        "table=Orders&reads=1&writes=500&peak-writes=10000&shape=sale&ramp=2&peak-hours=6&sale-date=2027-11-26&current=provisioned\
         &read-current=1&write-current=625&write-current-min=625&write-current-max=40000&write-current-target=80\
         &write-current-schedule=none&write-current-other-actions=up,down,christmas\
         &write-current-one-offs=11:45/2027-11-26/12000//up,18:05/{falls}/625//down,09:00/2027-12-24/900//christmas&replace=yes&{more}"
    )
}

#[test]
fn a_new_schedule_for_the_sale_replaces_the_tables_own_one_offs_for_it_and_no_others() {
    // Left in place, “down” would lower the minimum just before a sale that starts at 18:15.
    let export =
        exported(&made_ready("2027-11-26", "peak-start=18:15"), Mode::Tuned, Format::Terraform).unwrap();
    assert!(code(&export).contains(r#"Delete this target's earlier scheduled actions, except "christmas"."#));
    let changes = format!("{:?}", export.changes);
    assert!(
        changes.contains("replaces today's (once, on Fri 26 Nov 2027 at 11:45, minimum 12,000;"),
        "{changes}"
    );
}

#[test]
fn an_event_counts_whole_or_not_at_all() {
    let live =
        |falls: &str, more: &str| scenario(&made_ready(falls, more)).live(Lane::table(Direction::Write));
    let counted = live("2027-11-29", "");
    assert_eq!(counted.schedule.unwrap(), [once(0, 705, Some(12_000), None), once(3, 1085, Some(625), None)]);
    assert_eq!(counted.other_actions, ["christmas"]);
    for (falls, more) in [
        ("2027-11-30", ""),
        ("2027-12-20", ""),
        // The sale is on the day that a long raise ends.
        ("2027-12-20", "sale-date=2027-12-20"),
        // The event starts after the sale.
        ("2027-11-26", "sale-date=2027-11-24"),
        ("2027-11-26", "shape=daily"),
    ] {
        let apart = live(falls, more);
        assert_eq!((apart.schedule, apart.other_actions.len()), (Some(Vec::new()), 3), "{falls} {more}");
    }
}

#[test]
fn an_export_keeps_other_events_and_gives_the_times_of_those_near_the_sale() {
    for today in ["current=provisioned", "current=on-demand"] {
        let export = exported(&made_ready("2027-12-20", today), Mode::Tuned, Format::Terraform).unwrap();
        assert!(code(&export).contains(r#"except "up" and "down" and "christmas"."#), "{today}");
        let changes = format!("{:?}", export.changes);
        assert!(
            changes.contains("near the sale: once, on Fri 26 Nov 2027 at 11:45, minimum 12,000."),
            "{changes}"
        );
    }
}
