//! Every whole-table export, opened again, gives the setup that was exported.

use dynamodb_capacity::calc::{Index, Policy, Resource, Setup, TableClass};
use dynamodb_capacity::export::{ExportError, Format, Scope};

use super::*;
use crate::export_code::{SCHEDULE, auto_scaling, awkward, export, fixed, global, on_demand, plain};

fn tables() -> [Scenario; 6] {
    let mut long = awkward();
    long.table.name = "x".repeat(255);
    long.table.class = TableClass::InfrequentAccess;
    [plain(), awkward(), long.clone(), global(plain()), global(awkward()), global(long)]
}

fn setups(table: &Scenario) -> [Setup; 4] {
    [on_demand(table), fixed(table), auto_scaling(table, &[]), auto_scaling(table, &SCHEDULE)]
}

/// An export gives an LSI its table's partition key, and lists GSIs first.
fn indexes(scenario: &Scenario) -> Vec<Index> {
    let mut indexes = scenario.table.indexes.clone();
    indexes.sort_by_key(|index| !index.is_global());
    for index in &mut indexes {
        index.policy = Default::default();
        if !index.is_global() {
            index.keys.partition.clone_from(&scenario.table.keys.partition);
        }
    }
    indexes
}

fn assert_same_setup(opened: &Scenario, setup: &Setup, format: Format) {
    for lane in opened.table.lanes() {
        let live = &opened.policy_of(lane).unwrap().live;
        match setup {
            Setup::OnDemand(limits) => {
                // Terraform's export warms a GSI with a script, and not in the .tf file.
                let is_in_file = format != Format::Terraform || lane.resource == Resource::Table;
                let warm = limits[lane].warm.filter(|_| is_in_file);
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

#[test]
fn a_whole_table_export_opens_as_the_setup_that_was_exported() {
    let mut opened_count = 0;
    for table in tables() {
        for setup in setups(&table) {
            for format in [Format::CloudFormation, Format::Terraform] {
                let parts = match export(&table, &setup, format, Scope::WholeTable) {
                    Err(ExportError::GlobalSchedule | ExportError::GlobalProvisioned) => continue,
                    parts => parts.unwrap(),
                };
                // Terraform names its Region, and CloudFormation is deployed in one.
                let start =
                    typed(if format == Format::Terraform { "region=us-west-1" } else { "region=eu-west-1" });
                let opened = over(&start, &[&parts[0].text], &[]).scenario;
                let [was, is] = [&table, &opened].map(|Scenario { table, .. }| {
                    (&table.name, &table.keys, table.class, table.region, &table.replicas)
                });
                assert_eq!((is, indexes(&opened)), (was, indexes(&table)));
                assert_same_setup(&opened, &setup, format);
                opened_count += 1;
            }
        }
    }
    // A global table has no schedule in CloudFormation, and only on-demand in Terraform.
    assert_eq!(opened_count, 3 * (4 + 4) + 3 * (3 + 1));
}

#[test]
fn an_exported_script_is_refused_by_name() {
    for table in tables() {
        for setup in setups(&table) {
            let script = &export(&table, &setup, Format::Cli, Scope::WholeTable).unwrap()[0].text;
            assert_contains(&error(&[script], &[]), "an exported script, which is not read");
        }
    }
}
