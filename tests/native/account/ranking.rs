//! An account's findings, their order and its totals. Prices are us-east-1's, and each bill is worked by hand.

use std::collections::BTreeSet;

use dynamodb_capacity::calc::account::{Change, Finding, Group, Row, Statement, Status};
use dynamodb_capacity::calc::{Mode, Money, Pair, default_region, finish, plan};
use dynamodb_capacity::import::account::{Entry, Stream, Unread, example};
use dynamodb_capacity::text::account as words;
use dynamodb_capacity::work::{Account, Filter, Listing, Order, Reminder, summarise};
use serde_json::{Value, json};

const MINUTES: usize = 8 * 1440;
/// An RCU and a WCU for 730 hours.
const BOTH_UNITS: f64 = (0.00013 + 0.00065) * 730.0;
/// One write unit a second for a month, on-demand.
const WRITE_A_SECOND: f64 = 0.625 * 2.628;

/// A table with steady writes, and fixed capacity unless that is 0.
fn table(name: &str, writes: u32, capacity: u32) -> Value {
    let series = |metric: &str, each: u32| {
        let count = if each == 0 { 0 } else { MINUTES };
        let steps = Vec::from_iter((0..count).map(|at| at.min(1)));
        json!({"Metric": metric, "Stat": "Sum", "Period": 60, "Status": ["Complete"], "Steps": steps, "Values": vec![each; count]})
    };
    json!({
        "Table": {
            "TableName": name,
            "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
            "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],
            "TableSizeBytes": 0,
            "BillingModeSummary": {"BillingMode": if capacity == 0 { "PAY_PER_REQUEST" } else { "PROVISIONED" }},
            "ProvisionedThroughput": {"ReadCapacityUnits": capacity, "WriteCapacityUnits": capacity},
        },
        "ContinuousBackupsDescription": {"PointInTimeRecoveryDescription": {"PointInTimeRecoveryStatus": "DISABLED"}},
        "Series": [series("ConsumedReadCapacityUnits", 0), series("ConsumedWriteCapacityUnits", 60 * writes)],
    })
}

fn replica(mut table: Value, other: &str) -> Value {
    table["Table"]["Replicas"] = json!([{"RegionName": other}]);
    table
}

fn of_entries(entries: impl IntoIterator<Item = Entry>) -> Account {
    let mut account = Account::default();
    entries.into_iter().for_each(|entry| account.add(finish(summarise(entry))));
    account
}

fn account(runs: &[(&str, Vec<Value>)]) -> Account {
    of_entries(entries(runs))
}

fn entries(runs: &[(&str, Vec<Value>)]) -> impl Iterator<Item = Entry> {
    let mut stream = Stream::new("account.jsonl");
    for (region, tables) in runs {
        let header = json!({"Format": "dynamodb-account/1", "Region": region, "Start": 1_799_020_800, "End": 1_799_020_800 + 60 * MINUTES});
        let lists = [
            header,
            json!({"ScalableTargets": []}),
            json!({"ScalingPolicies": []}),
            json!({"ScheduledActions": []}),
        ];
        for line in lists.iter().chain(tables).chain([&json!({"Done": true})]) {
            stream.feed(format!("{line}\n").into_bytes());
        }
    }
    stream.end();
    std::iter::from_fn(move || finish(stream.next()).unwrap())
}

#[track_caller]
fn assert_near(amount: Money, expected: f64) {
    assert!((amount.0 - expected).abs() < 0.01, "{amount:?} is not {expected}");
}

fn row<'a>(statement: &'a Statement, name: &str) -> &'a Row {
    statement.rows.iter().find(|row| row.table.name == name).unwrap()
}

fn statuses(statement: &Statement) -> Vec<Status> {
    statement.rows.iter().flat_map(|row| &row.actions).map(|action| action.status).collect()
}

#[test]
fn the_totals_follow_what_is_left_out() {
    let mut account =
        account(&[("us-east-1", vec![table("busy", 100, 0), table("idle", 0, 1000), table("tiny", 1, 0)])]);
    let statement = account.statement();
    assert_eq!(
        Vec::from_iter(statement.rows.iter().map(words::actions)),
        ["Move to on-demand, or back it up and delete it", "Move to fixed capacity", "Leave it as it is"]
    );
    // The busy table needs 100 WCU and a fifth more, and 1 RCU.
    let busy_after = (120.0 * 0.00065 + 0.00013) * 730.0;
    assert_near(statement.today, 1000.0 * BOTH_UNITS + 101.0 * WRITE_A_SECOND);
    assert_near(statement.after, busy_after + WRITE_A_SECOND);

    let idle = &statement.rows[0];
    account.choose(&idle.table.change_id(&idle.actions[0].finding).unwrap(), false);
    let without = account.statement();
    assert_eq!(statuses(&without), [Status::LeftOut, Status::Chosen]);
    assert_near(without.after, 1000.0 * BOTH_UNITS + busy_after + WRITE_A_SECOND);
    assert_eq!(without.today, statement.today);
}

#[test]
fn each_table_gets_the_advice_that_it_gets_alone() {
    let statement = of_entries(example()).statement();
    let mut tables = 0;
    for entry in example() {
        let Entry::Table(table) = entry else { continue };
        let alone = plan(&finish(table.open()).unwrap().scenario);
        let summary = &row(&statement, &alone.scenario.table.name).table;
        let advised = summary.findings.iter().find_map(Finding::capacity_move);
        assert_eq!(
            advised.map(|advised| advised.to),
            (!alone.advice.keeps_today).then(|| alone.winner().mode)
        );
        assert_near(summary.today().bill, alone.today.as_ref().unwrap().offer.total().0);
        assert_near(
            summary.outcome(&Vec::from_iter(advised.map(|_| Change::Capacity))).bill,
            alone.winner().total().0,
        );
        let row = row(&statement, &alone.scenario.table.name);
        let by_itself = finish(alone.as_row()).unwrap();
        assert_eq!(
            (&by_itself.actions, by_itself.today(), by_itself.after()),
            (&row.actions, row.today(), row.after())
        );
        // Where the row's bill is not the verdict's, the page must show the row too.
        assert!(alone.saves_beyond_capacity() || row.after() == alone.winner().total());
        if let [Finding::Class(_)] = summary.findings[..] {
            assert_eq!(alone.class_choice().other_bill, row.after());
        }
        tables += 1;
    }
    assert_eq!(statement.tables().count(), tables);
}

#[test]
fn the_example_shows_each_finding_with_throttling_first() {
    let statement = of_entries(example()).statement();
    let first = |name: &str| words::action(&row(&statement, name).actions[0].finding);
    assert_eq!(statement.rows[0].table.name, "orders");
    assert!(first("orders").starts_with("Raise the write maximum"), "{}", first("orders"));
    assert_eq!(first("nightly-reports"), "Move to on-demand");
    assert_eq!(first("products"), "Check that GSI “by-old-code” is unused, then delete it");
    assert_eq!(first("audit-log"), "Move to the Standard-IA table class");
    assert_eq!(first("old-carts"), "Remove the read and write scaling, which scales nothing");
    assert!(
        matches!(row(&statement, "legacy-imports").actions[0].finding, Finding::Idle(Some(to)) if to.to == Mode::OnDemand)
    );
    assert_eq!(row(&statement, "feature-flags").actions, []);
    // Two policies, each with four alarms at ten cents.
    assert_near(row(&statement, "old-carts").saving(), 0.8);
}

#[test]
fn whatever_is_left_out_each_saving_counts_once() {
    let mut account = of_entries(example());
    let whole = account.statement();
    let ids = whole
        .rows
        .iter()
        .flat_map(|row| row.actions.iter().filter_map(|action| row.table.change_id(&action.finding)));
    let ids = Vec::from_iter(ids);
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..40 {
        ids.iter().for_each(|id| account.choose(id, random.bool()));
        account.terms.free_tier = random.bool();
        let statement = account.statement();
        let in_groups: Money = Group::ALL.into_iter().map(|group| statement.saving_in(group)).sum();
        assert_near(in_groups - statement.cover_lost(), statement.saving().0);
        assert!(account.terms.free_tier || statement.cover_lost().0.abs() < 1e-6);
        assert!(statement.committed() <= statement.after);
        assert!(
            statement.rows.iter().zip(&whole.rows).all(|(row, was)| row.table == was.table),
            "a row moved"
        );
    }
}

#[test]
fn a_change_that_loses_the_free_tier_is_no_saving() {
    let mut account = account(&[("us-east-1", vec![table("first", 0, 25), table("second", 0, 25)])]);
    assert_near(account.statement().saving(), 50.0 * BOTH_UNITS);
    account.terms.free_tier = true;
    let statement = account.statement();
    assert_eq!(statuses(&statement), [Status::Chosen, Status::LosesCover]);
    // The free tier is 18,600 unit-hours of each kind, and it is counted once.
    assert_near(statement.today, (50.0 * 730.0 - 18_600.0) * (0.00013 + 0.00065));
    assert_near(statement.after, 0.0);
}

#[test]
fn each_replica_of_a_global_table_is_counted_once() {
    let east = ("us-east-1", vec![replica(table("users", 100, 0), "us-west-2")]);
    let west = |writes| ("us-west-2", vec![replica(table("users", writes, 0), "us-east-1")]);
    let both = account(&[east.clone(), west(100)]).statement();
    assert_near(both.today, 200.0 * WRITE_A_SECOND);
    assert_eq!((statuses(&both), both.missing_replicas()), (vec![Status::Chosen; 2], BTreeSet::new()));

    let half = account(std::slice::from_ref(&east)).statement();
    assert_near(half.today, 100.0 * WRITE_A_SECOND);
    assert_eq!(
        words::risks(&half)[0],
        "The totals lack the replicas of “users” in us-west-2, which were not read."
    );
    for statement in [half, account(&[east, west(1)]).statement()] {
        assert_eq!((statuses(&statement), statement.saving()), (vec![Status::ReplicasDiffer], Money(0.0)));
    }
}

#[test]
fn a_replica_opens_with_the_figures_of_its_row() {
    let run = |region, other| (region, vec![replica(table("users", 100, 0), other)]);
    let runs = [run("us-east-1", "eu-central-1"), run("eu-central-1", "us-east-1")];
    let statement = account(&runs).statement();
    for (entry, row) in entries(&runs).zip(statement.rows.iter().rev()) {
        let Entry::Table(table) = entry else { panic!("{entry:?}") };
        let mut opened = finish(table.open()).unwrap().scenario;
        assert_eq!(opened.table.region, row.table.region);
        let alone = plan(&opened);
        assert_eq!(
            (alone.today.as_ref().unwrap().offer.total(), alone.winner().total()),
            (row.today(), row.after())
        );
        opened.table.prices_one_replica = false;
        assert_near(plan(&opened).today.unwrap().offer.total(), statement.today.0);
    }
}

fn leave_out_first(account: &mut Account) {
    let row = &account.statement().rows[0];
    account.choose(&row.table.change_id(&row.actions[0].finding).unwrap(), false);
}

#[test]
fn leaving_out_one_replicas_switch_stops_the_others() {
    let run = |region, other| (region, vec![replica(table("users", 100, 0), other)]);
    let mut account = account(&[run("us-east-1", "us-west-2"), run("us-west-2", "us-east-1")]);
    leave_out_first(&mut account);
    assert_eq!(statuses(&account.statement()), [Status::LeftOut, Status::ReplicasDiffer]);
}

/// A GSI that takes the table's writes from this minute on, and has this many reads a second.
fn with_gsi(mut table: Value, first_minute: usize, reads: u32) -> Value {
    table["Table"]["GlobalSecondaryIndexes"] = json!([{
        "IndexName": "by-x", "KeySchema": table["Table"]["KeySchema"], "Projection": {"ProjectionType": "ALL"},
    }]);
    let mut writes = table["Series"][1].clone();
    for list in ["Steps", "Values"] {
        writes[list].as_array_mut().unwrap().truncate(MINUTES - first_minute);
    }
    writes["Steps"][0] = json!(first_minute);
    let mut read = self::table("", reads, 0)["Series"][1].take();
    read["Metric"] = json!("ConsumedReadCapacityUnits");
    for mut series in [writes, read] {
        series["Index"] = json!("by-x");
        table["Series"].as_array_mut().unwrap().push(series);
    }
    table
}

#[test]
fn a_gsi_is_not_deleted_if_it_is_new_or_another_replica_reads_it() {
    let deletions = |runs: &[(&str, Vec<Value>)]| {
        account(runs)
            .statement()
            .chosen()
            .filter(|action| matches!(action.finding, Finding::UnreadGsis(_)))
            .count()
    };
    assert_eq!(deletions(&[("us-east-1", vec![with_gsi(table("users", 9, 0), 0, 0)])]), 1);
    assert_eq!(deletions(&[("us-east-1", vec![with_gsi(table("users", 9, 0), MINUTES - 120, 0)])]), 0);
    let run = |region, other, reads| (region, vec![replica(with_gsi(table("users", 9, 0), 0, reads), other)]);
    for (reads, expected) in [(0, 2), (50, 0)] {
        assert_eq!(
            deletions(&[run("us-east-1", "us-west-2", reads), run("us-west-2", "us-east-1", 0)]),
            expected
        );
    }
}

#[test]
fn nothing_is_committed_to_waste_or_to_traffic_that_has_stopped() {
    let mut idle = account(&[("us-east-1", vec![table("idle", 0, 1000)])]);
    leave_out_first(&mut idle);
    let mut stopped = table("stopped", 1000, 0);
    assert!(account(&[("us-east-1", vec![stopped.clone()])]).statement().commitments.saving().0 > 0.0);
    for list in ["Steps", "Values"] {
        stopped["Series"][1][list].as_array_mut().unwrap().truncate(MINUTES * 2 / 3);
    }
    for statement in [idle.statement(), account(&[("us-east-1", vec![stopped])]).statement()] {
        assert_eq!(statement.committed(), statement.after);
        assert!(words::risks(&statement)[0].starts_with("No commitment counts on"));
    }
}

#[test]
fn a_change_that_leaves_owned_reservations_unused_is_no_saving() {
    let mut account = account(&[("us-east-1", vec![table("quiet", 5, 1000)])]);
    account.terms.owned.push((default_region(), Pair { read: 1000, write: 1000 }));
    let statement = account.statement();
    assert_eq!((statuses(&statement), statement.saving()), (vec![Status::LosesCover], Money(0.0)));
}

#[test]
fn a_class_that_pays_only_after_another_change_is_not_chosen_without_it() {
    let mut cold = table("cold", 5, 1000);
    cold["Table"]["TableSizeBytes"] = json!(200u64 << 30);
    let mut account = account(&[("us-east-1", vec![cold])]);
    assert_eq!(statuses(&account.statement()), [Status::Chosen; 2]);
    leave_out_first(&mut account);
    assert_eq!(statuses(&account.statement()), [Status::LeftOut, Status::NeedsEarlierChange]);
}

#[test]
fn a_table_that_comes_again_counts_once_and_a_failure_is_named() {
    let failed = |name: &str| json!({"Failed": "describe-table", "TableName": name});
    let runs = [
        vec![failed("late"), table("twice", 1, 0), failed("denied")],
        vec![table("late", 1, 0), table("twice", 2, 0)],
    ];
    let account = account(&runs.map(|tables| ("us-east-1", tables)));
    assert_near(account.statement().today, 3.0 * WRITE_A_SECOND);
    assert!(matches!(account.unread(), [Unread { table: Some(name), .. }] if name == "denied"));
}

#[test]
fn the_list_is_filtered_searched_and_sorted() {
    let tables = vec![
        table("Orders-old", 0, 100),
        table("orders", 200, 0),
        table("carts", 0, 900),
        table("tiny", 1, 0),
    ];
    let statement = account(&[("us-east-1", tables)]).statement();
    let names = |filter, order, search: &str| {
        let listing = Listing { order, search: search.to_owned(), ..Listing::default() };
        Vec::from_iter(listing.rows(&statement, filter).into_iter().map(|row| row.table.name.clone()))
    };
    assert_eq!(names(Filter::ToChange, Order::Bill, ""), ["carts", "orders", "Orders-old"]);
    assert_eq!(names(Filter::ToChange, Order::Name, " EAST ord"), ["orders", "Orders-old"]);
    assert_eq!(names(Filter::Fine, Order::Urgency, ""), ["tiny"]);
}

#[test]
fn an_account_id_in_a_file_name_is_not_kept() {
    assert_eq!(Reminder::file_name("prod-111122223333-20270108.jsonl.gz"), "prod-…-20270108.jsonl.gz");
}
