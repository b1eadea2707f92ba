use dynamodb_capacity::calc::{Pair, PerLane, Scenario, Setup, TableClass};
use dynamodb_capacity::export::{Format, Scope};

use super::assert_awkward_keys;
use super::workspace::Workspace;
use crate::export_code::{SCHEDULE, auto_scaling, awkward, export, fixed, global, on_demand, pair, plain};

const NONE: [&str; 0] = [];

fn create(scenario: &Scenario, setup: &Setup) -> String {
    export(scenario, setup, Format::Cli, Scope::WholeTable).unwrap().remove(0).text
}

fn change(scenario: &Scenario, setup: &Setup) -> String {
    export(scenario, setup, Format::Cli, Scope::Capacity).unwrap().remove(0).text
}

/// The awkward table has the policies of `auto_scaling`, with `SCHEDULE`, whose highest bounds it starts at.
fn assert_awkward_scaling(aws: &Workspace) {
    assert_eq!(
        aws.targets("eu-west-1"),
        [
            "table/-1.5 dynamodb:table:ReadCapacityUnits 10 2000",
            "table/-1.5 dynamodb:table:WriteCapacityUnits 800 3000",
            "table/-1.5/index/--by-date dynamodb:index:ReadCapacityUnits 20 2000",
            "table/-1.5/index/--by-date dynamodb:index:WriteCapacityUnits 10 2000",
            "table/-1.5/index/by_date dynamodb:index:ReadCapacityUnits 30 2000",
            "table/-1.5/index/by_date dynamodb:index:WriteCapacityUnits 15 2000",
        ]
    );
    let query = "ScalingPolicies[].TargetTrackingScalingPolicyConfiguration.\
                 [PredefinedMetricSpecification.PredefinedMetricType, floor(TargetValue), ScaleInCooldown, ScaleOutCooldown]";
    let policies =
        [["DynamoDBReadCapacityUtilization 70 600 30"; 3], ["DynamoDBWriteCapacityUtilization 50 600 30"; 3]];
    assert_eq!(aws.scaling("eu-west-1", "scaling-policies", query), policies.concat());
    let query = "ScheduledActions[].\
                 [ScalableDimension, Schedule, ScalableTargetAction.MinCapacity, ScalableTargetAction.MaxCapacity]";
    assert_eq!(
        aws.scaling("eu-west-1", "scheduled-actions", query),
        [
            "dynamodb:table:WriteCapacityUnits cron(0 18 ? * MON,SAT,SUN *) 5 None",
            "dynamodb:table:WriteCapacityUnits cron(45 8 ? * MON-FRI *) 800 3000",
        ]
    );
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_table_with_gsis_goes_through_every_mode() {
    let (aws, table) = (Workspace::new("modes"), awkward());
    aws.run(&create(&table, &Setup::OnDemand(PerLane::from_iter([Pair::default(); 3]))));
    assert_awkward_keys(&aws.table("-1.5"));
    assert!(!aws.attempt(&create(&table, &fixed(&table))).status.success());

    assert_eq!(
        aws.updates(&change(&table, &auto_scaling(&table, &SCHEDULE))),
        ["--billing-mode PROVISIONED --provisioned-throughput ReadCapacityUnits=500,WriteCapacityUnits=800 \
          --global-secondary-index-updates \
          Update={IndexName=--by-date,ProvisionedThroughput={ReadCapacityUnits=500,WriteCapacityUnits=200}} \
          Update={IndexName=by_date,ProvisionedThroughput={ReadCapacityUnits=500,WriteCapacityUnits=200}}"]
    );
    assert_awkward_scaling(&aws);

    // DynamoDB would refuse a call that repeats the capacity of the table or the first GSI.
    let one_change = Setup::Fixed(PerLane::from_iter([pair(500, 800), pair(500, 200), pair(500, 7)]));
    assert_eq!(
        aws.updates(&change(&table, &one_change)),
        ["--global-secondary-index-updates \
          Update={IndexName=by_date,ProvisionedThroughput={ReadCapacityUnits=500,WriteCapacityUnits=7}}"]
    );
    assert_eq!(aws.targets("eu-west-1"), NONE);

    let updates = aws.updates(&change(&table, &on_demand(&table)));
    assert_eq!(
        updates[..5],
        [
            "--billing-mode PAY_PER_REQUEST",
            "--on-demand-throughput MaxReadRequestUnits=20000",
            "--warm-throughput ReadUnitsPerSecond=15000,WriteUnitsPerSecond=8000",
            "--global-secondary-index-updates Update={IndexName=--by-date,OnDemandThroughput={MaxReadRequestUnits=20000}}",
            "--global-secondary-index-updates \
             Update={IndexName=--by-date,WarmThroughput={ReadUnitsPerSecond=15000,WriteUnitsPerSecond=8000}}",
        ]
    );
    assert_eq!(updates.len(), 7);
    assert_awkward_keys(&aws.table("-1.5"));
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_script_changes_only_what_it_should() {
    let (aws, mut table, mut neighbour) = (Workspace::new("care"), plain(), plain());
    assert!(!aws.attempt(&change(&table, &fixed(&table))).status.success(), "the table does not exist");
    neighbour.table.name = "Orders2".to_owned();
    for scenario in [&table, &neighbour] {
        aws.run(&create(scenario, &auto_scaling(scenario, &[])));
    }

    let mut other_gsis = awkward();
    other_gsis.table.name = "Orders".to_owned();
    let refused = aws.attempt(&change(&other_gsis, &fixed(&other_gsis)));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Nothing was changed"));
    assert_eq!(aws.targets("eu-west-1").len(), 4);

    let no_limits = change(&table, &Setup::OnDemand(PerLane::from_iter([Pair::default(); 3])));
    assert_eq!(aws.updates(&no_limits), ["--billing-mode PAY_PER_REQUEST"]);
    assert_eq!(aws.updates(&no_limits), NONE);
    let left = aws.targets("eu-west-1");
    assert!(left.len() == 2 && left.iter().all(|target| target.starts_with("table/Orders2 ")), "{left:?}");

    aws.run(
        "aws --region eu-west-1 dynamodb update-table --table-name Orders \
             --warm-throughput ReadUnitsPerSecond=30000,WriteUnitsPerSecond=4000",
    );
    table.table.class = TableClass::InfrequentAccess;
    assert_eq!(
        aws.updates(&change(&table, &on_demand(&table))),
        [
            "--table-class STANDARD_INFREQUENT_ACCESS",
            "--on-demand-throughput MaxReadRequestUnits=20000",
            "--warm-throughput WriteUnitsPerSecond=8000",
        ]
    );
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_new_global_table_is_scaled_in_each_region() {
    let (aws, table) = (Workspace::new("global"), global(plain()));
    // moto does not replicate, so the replica is made first.
    let mut replica = plain();
    replica.table.region = table.table.replicas[0];
    aws.run(&create(&replica, &fixed(&replica)));
    assert_eq!(
        aws.updates(&create(&table, &auto_scaling(&table, &[]))),
        ["--replica-updates Create={RegionName=us-east-2}", "--deletion-protection-enabled"]
    );
    assert_eq!(aws.targets("us-east-2").len(), 2);
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn scripts_pass_shellcheck() {
    let tools = Workspace::new("shellcheck");
    for table in [plain(), global(awkward())] {
        for setup in [on_demand(&table), fixed(&table), auto_scaling(&table, &SCHEDULE)] {
            for script in [create(&table, &setup), change(&table, &setup)] {
                let body =
                    script.strip_prefix("bash <<'SCRIPT'\n").unwrap().strip_suffix("SCRIPT\n").unwrap();
                tools.write("capacity.sh", body);
                // SC2043 is a loop that runs once, as it does for one replica.
                // SC2034 is a column of the table's description that this script has no use for.
                // SC2120 is a list that is always empty, as of the actions to keep where there is no schedule.
                tools.run(
                    "shellcheck --shell bash --severity warning --exclude SC2043,SC2034,SC2120 capacity.sh",
                );
            }
        }
    }
}

/// moto finishes every change at once, so the script's query is put to descriptions of a busy table.
#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_script_waits_while_any_part_of_the_table_is_busy() {
    let tools = Workspace::new("waiting");
    tools.write("table.sh", include_str!("../../../src/export/shell/table.sh"));
    let script = r#"
        . ./table.sh
        aws() { python -c 'import jmespath, json, sys; print(*jmespath.search(sys.argv[-1], {"Table": json.load(sys.stdin)})[0][0])' "$@" <table.json; }
        sleep() { echo '{"TableStatus": "ACTIVE"}' >table.json; }
        table=Orders settle"#;
    let parts = [
        r#""TableStatus": "STATUS""#,
        r#""WarmThroughput": {"Status": "STATUS"}"#,
        r#""GlobalSecondaryIndexes": [{"IndexStatus": "ACTIVE"}, {"IndexStatus": "STATUS"}]"#,
        r#""GlobalSecondaryIndexes": [{"WarmThroughput": {"Status": "STATUS"}}]"#,
        r#""Replicas": [{"ReplicaStatus": "STATUS"}]"#,
    ];
    for part in parts {
        for (status, waits) in [("ACTIVE", 0), ("UPDATING", 1), ("CREATING", 1)] {
            tools.write("table.json", &format!("{{{}}}", part.replace("STATUS", status)));
            assert_eq!(tools.run(script).matches("Waiting for Orders").count(), waits, "{part} {status}");
        }
    }
    // The pinned CLI drops this field, so it is put to the query in the same way.
    tools.write("review.sh", include_str!("../../../src/export/shell/review.sh"));
    tools.write("table.json", r#"{"TableStatus": "ACTIVE", "VectorIndexes": [{"IndexName": "near"}]}"#);
    let refused = tools.attempt(&format!("{script}; . ./review.sh; table=Orders expect_no_vector_index"));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("has a vector index"));
}
