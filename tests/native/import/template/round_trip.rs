//! Every whole-table export, opened again, gives the setup that was exported.

use dynamodb_capacity::calc::{
    Demand, Direction, Index, Lane, Mode, OneOff, Pair, Policy, Rules, Setup, TableClass, finish, plan,
    region_named, simulate,
};
use dynamodb_capacity::export::{ExportError, Format, Scope};

use super::*;
use crate::export_code::{SCHEDULE, auto_scaling, awkward, export, fixed, global, on_demand, pair, plain};

const WRITES: Lane = Lane::table(Direction::Write);

fn tables() -> [Scenario; 6] {
    let mut long = awkward();
    long.table.name = "x".repeat(255);
    long.table.class = TableClass::InfrequentAccess;
    let mut far = global(long.clone());
    far.table.replicas.push(region_named("ap-south-1").unwrap());
    [plain(), awkward(), long, global(plain()), global(awkward()), far]
}

fn setups(table: &Scenario) -> [Setup; 5] {
    // Past the default quota, so that a script checks the account's.
    let large = Setup::Fixed(table.policies().map(|_| pair(50_000, 90_000)).collect());
    [on_demand(table), fixed(table), large, auto_scaling(table, &[]), auto_scaling(table, &SCHEDULE)]
}

/// An export gives an LSI its table's partition key, and lists GSIs first.
fn indexes(scenario: &Scenario) -> Vec<Index> {
    let mut indexes = scenario.table.indexes.clone();
    indexes.sort_by_key(|index| !index.is_global());
    for index in &mut indexes {
        index.policy = Default::default();
        // No export holds a size.
        index.entry = None;
        if !index.is_global() {
            index.keys.partition.clone_from(&scenario.table.keys.partition);
        }
    }
    indexes
}

fn assert_same_setup(opened: &Scenario, setup: &Setup) {
    for lane in opened.table.lanes() {
        let live = &opened.policy_of(lane).unwrap().live;
        match setup {
            Setup::OnDemand(limits) => {
                let warm = limits[lane].warm;
                assert_eq!(*live, Live { warm, on_demand_max: limits[lane].max, ..Live::default() });
            }
            Setup::Fixed(units) => {
                // A provisioned global table must have auto scaling, so its export has equal bounds.
                let pinned = opened.table.is_global().then(|| Policy::fixed(units[lane]));
                assert_eq!((live.capacity, live.policy()), (Some(units[lane]), pinned));
            }
            Setup::AutoScaling(policies) => {
                // The schedule sets both bounds every week. Until it first does, the export has its highest ones.
                let policy = match policies[lane].clone() {
                    policy if policy.schedule.is_empty() => policy,
                    policy => Policy { min: 800, max: 3000, ..policy },
                };
                assert_eq!((live.capacity, live.policy()), (Some(policy.min), Some(policy)));
            }
        }
    }
    let mode = if matches!(setup, Setup::OnDemand(_)) { Current::OnDemand } else { Current::Provisioned };
    assert_eq!(opened.table.current, Some(mode));
}

/// Every part of the export, opened together. `None` where the format cannot hold the setup.
fn reopened(table: &Scenario, setup: &Setup, format: Format) -> Option<Applied> {
    let parts = match export(table, setup, format, Scope::WholeTable) {
        Err(ExportError::GlobalSchedule | ExportError::GlobalProvisioned) => return None,
        parts => parts.unwrap(),
    };
    let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
    // CloudFormation is deployed in a Region, and the others name theirs.
    let start = typed(if format == Format::CloudFormation { "region=eu-west-1" } else { "region=us-west-1" });
    Some(over(&start, &texts, &[]))
}

#[test]
fn a_whole_table_export_opens_as_the_setup_that_was_exported() {
    let mut opened_count = 0;
    for table in tables() {
        for setup in setups(&table) {
            for format in Format::ALL {
                let Some(Applied { scenario: opened, .. }) = reopened(&table, &setup, format) else {
                    continue;
                };
                let [was, is] = [&table, &opened].map(|Scenario { table, .. }| {
                    (&table.name, &table.keys, table.class, table.region, &table.replicas)
                });
                assert_eq!((is, indexes(&opened)), (was, indexes(&table)), "{format:?}");
                assert_same_setup(&opened, &setup);
                opened_count += 1;
            }
        }
    }
    // A global table has no schedule in CloudFormation, and only on-demand in Terraform.
    assert_eq!(opened_count, 3 * (5 + 5 + 5) + 3 * (5 + 4 + 1));
}

#[test]
fn the_highest_bounds_that_come_back_with_a_schedule_change_no_minute_of_it() {
    let traffic = typed("reads=200&peak-reads=2500&writes=100&peak-writes=900&shape=office");
    let exported = auto_scaling(&plain(), &SCHEDULE);
    let opened = reopened(&plain(), &exported, Format::Terraform).unwrap().scenario;
    let read_back = Setup::AutoScaling(
        opened
            .policies()
            .map(|own| Pair::from_fn(|direction| own[direction].live.policy().unwrap()))
            .collect(),
    );
    let run = |setup: &Setup| simulate(&finish(Demand::of(&traffic)), setup, &Rules::of(&traffic));
    assert_ne!(read_back, exported);
    assert_eq!(run(&read_back), run(&exported));
}

#[test]
fn an_action_that_runs_once_comes_back_with_its_date() {
    let mut table = plain();
    // 2099-12-31.
    let date = 47_481;
    table.workload.shape.sale_date = Some(date);
    let sale = Action { once: Some(0), minute: 11 * 60 + 50, min: Some(1500), ..Action::default() };
    let setup = auto_scaling(&table, &[SCHEDULE[0], SCHEDULE[1], sale]);
    for format in Format::ALL {
        let Applied { mut scenario, notes, .. } = reopened(&table, &setup, format).unwrap();
        let live = scenario.live(WRITES);
        let name = "WriteSchedule3".to_owned();
        assert_eq!(live.one_offs, [OneOff { name, date, minute: 11 * 60 + 50, min: Some(1500), max: None }]);
        assert_eq!(live.other_actions, ["WriteSchedule3"]);
        assert_contains(&notes.concat(), "has actions that run once: “WriteSchedule3”");
        assert_eq!(link::read(&link::write(&scenario)).unwrap().scenario, scenario);

        scenario.workload.shape = typed("shape=sale&sale-date=2099-12-31").workload.shape;
        assert_eq!(scenario.live(WRITES).schedule.unwrap(), [SCHEDULE[0], SCHEDULE[1], sale]);
    }
}

const SALE: &str = "table=Orders&partition-key=id&writes=500&peak-writes=10000&reads=100&shape=sale&ramp=2&peak-hours=6\
                    &sale-date=2099-11-26";

#[test]
fn a_table_that_was_made_ready_for_a_sale_is_left_as_it_is_until_the_sale_moves() {
    let sale = typed(SALE);
    let advised = plan(&sale).winner().clone();
    assert!(advised.trial.setup.has_one_off_actions());
    for format in Format::ALL {
        let parts = export(&sale, &advised.trial.setup, format, Scope::WholeTable).unwrap();
        let texts = Vec::from_iter(parts.iter().map(|part| part.text.as_str()));
        let mut opened = over(&sale, &texts, &[]).scenario;
        let again = plan(&opened);
        assert!(again.advice.keeps_today, "{format:?}");
        assert_eq!(again.winner().trial.setup, advised.trial.setup);
        assert_eq!(again.winner().total(), advised.total());
        assert_eq!(again.offer(Mode::AutoScaling).unwrap().trial.setup, advised.trial.setup);

        opened.workload.shape.sale_date = opened.workload.shape.sale_date.map(|date| date + 30);
        assert!(plan(&opened).today.unwrap().offer.trial.outage.is_some(), "{format:?}");
    }
}
