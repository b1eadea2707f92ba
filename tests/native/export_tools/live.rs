//! A table in use, and the check that an export did to it just what its list said.

use dynamodb_capacity::calc::{Lane, Mode, Resource};
use dynamodb_capacity::export::{Export, Format, Subject};
use serde_json::{Value, json};

use super::stand_in::Account;
use crate::export_safety::exported;

/// Every pair of modes comes once.
pub const WALK: [Mode; 9] = {
    use Mode::*;
    [OnDemand, Fixed, Fixed, AutoScaling, AutoScaling, OnDemand, AutoScaling, Fixed, OnDemand]
};

pub const ORDERS: &str = "table=Orders&region=eu-west-1&gsi1=by-date&op3=Query&op3-rate=20&op3-index=by-date";
pub const SCHEDULE: &str = "write-min=150&write-max=600&write-action1=08:45&write-action1-min=2900&write-action1-max=4000\
                            &write-action2=17:00&write-action2-min=150&write-action2-max=600";

/// Each step of the walk has other traffic and settings. The second under auto scaling gains a schedule.
pub fn step(number: usize, format: Format) -> Export {
    let settings = match number {
        0 => "write-warm=8000",
        4 => SCHEDULE,
        5 => "read-on-demand-max=900&gsi1-write-on-demand-max=7000&gsi1-write-warm=6000&gsi1-read-warm=13000",
        8 => "class=standard-ia&current-class=standard&current=provisioned",
        _ => "",
    };
    let link = format!("{ORDERS}&reads={}&writes={}&{settings}", 100 + 10 * number, 100 - 5 * number);
    exported(&link, WALK[number], format).unwrap()
}

/// On-demand. Its GSI has a maximum of its own, and has grown past the warm throughput of a new one.
pub fn on_demand_table() -> Account {
    let none = json!({"ReadCapacityUnits": 0, "WriteCapacityUnits": 0, "NumberOfDecreasesToday": 0});
    let table = json!({
        "TableName": "Orders", "TableStatus": "ACTIVE", "TableArn": "arn:aws:dynamodb:eu-west-1:111122223333:table/Orders",
        "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"}, {"AttributeName": "day", "AttributeType": "S"}],
        "BillingModeSummary": {"BillingMode": "PAY_PER_REQUEST"}, "ProvisionedThroughput": none,
        "DeletionProtectionEnabled": false,
        "WarmThroughput": {"ReadUnitsPerSecond": 12_000, "WriteUnitsPerSecond": 4000, "Status": "ACTIVE"},
        "GlobalSecondaryIndexes": [{
            "IndexName": "by-date", "IndexStatus": "ACTIVE", "KeySchema": [{"AttributeName": "day", "KeyType": "HASH"}],
            "Projection": {"ProjectionType": "ALL"}, "ProvisionedThroughput": none,
            "OnDemandThroughput": {"MaxReadRequestUnits": 300},
            "WarmThroughput": {"ReadUnitsPerSecond": 15_000, "WriteUnitsPerSecond": 5000, "Status": "ACTIVE"},
        }],
    });
    Account { table, ..Account::default() }
}

/// Provisioned at 500 units throughout, with auto scaling and a schedule that someone else set up.
pub fn scaled_table() -> Account {
    let mut account = on_demand_table();
    let units = json!({"ReadCapacityUnits": 500, "WriteCapacityUnits": 500});
    let gsi = json!([{"Update": {"IndexName": "by-date", "ProvisionedThroughput": units}}]);
    let update = json!({"BillingMode": "PROVISIONED", "ProvisionedThroughput": units, "GlobalSecondaryIndexUpdates": gsi});
    account.serve("UpdateTable", &update).unwrap();
    for lane in lanes() {
        let with = |more: Value| {
            let (id, dimension) = target_of(lane);
            let mut input =
                json!({"ServiceNamespace": "dynamodb", "ResourceId": id, "ScalableDimension": dimension});
            input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            input
        };
        account
            .serve("RegisterScalableTarget", &with(json!({"MinCapacity": 7, "MaxCapacity": 900})))
            .unwrap();
        let policy = json!({"PolicyName": "their policy", "TargetTrackingScalingPolicyConfiguration": {"TargetValue": 55.0}});
        account.serve("PutScalingPolicy", &with(policy)).unwrap();
        if lane == lanes()[1] {
            let action = json!({"ScheduledActionName": "at night", "Schedule": "cron(0 1 * * ? *)",
                "Timezone": "Europe/Berlin", "ScalableTargetAction": {"MinCapacity": 5}});
            account.serve("PutScheduledAction", &with(action)).unwrap();
        }
    }
    Account { changes: Vec::new(), ..account }
}

pub fn lanes() -> Vec<Lane> {
    Resource::all(1).flat_map(Resource::lanes).collect()
}

fn target_of(lane: Lane) -> (&'static str, String) {
    let (id, kind) =
        [("table/Orders", "table"), ("table/Orders/index/by-date", "index")][lane.resource.position()];
    (id, format!("dynamodb:{kind}:{}CapacityUnits", lane.direction.pick("Read", "Write")))
}

/// What the account has now, of one thing that a list can name.
pub fn setting(account: &Account, subject: Subject) -> Value {
    let throughput = |lane: Lane, kind: &str, key: &str| {
        let owner = [&account.table, &account.table["GlobalSecondaryIndexes"][0]][lane.resource.position()];
        owner[kind][key.replace('_', lane.direction.pick("Read", "Write"))].clone()
    };
    let rows = |lane: Lane, list: &[Value], keys: &[&str]| -> Value {
        let (id, dimension) = target_of(lane);
        let own = list.iter().filter(|row| row["ResourceId"] == id && row["ScalableDimension"] == dimension);
        let mut own: Vec<Value> = own.map(|row| keys.iter().map(|&key| row[key].clone()).collect()).collect();
        own.sort_by_key(Value::to_string);
        own.into()
    };
    match subject {
        Subject::Mode => account.table["BillingModeSummary"]["BillingMode"].clone(),
        Subject::Class => account.table["TableClassSummary"]["TableClass"].clone(),
        Subject::Capacity(lane) => throughput(lane, "ProvisionedThroughput", "_CapacityUnits"),
        Subject::OnDemandMaximum(lane) => throughput(lane, "OnDemandThroughput", "Max_RequestUnits"),
        Subject::Warm(lane) => throughput(lane, "WarmThroughput", "_UnitsPerSecond"),
        Subject::Scaling(lane) => json!([
            rows(lane, &account.targets, &["MinCapacity", "MaxCapacity"]),
            rows(lane, &account.policies, &["TargetTrackingScalingPolicyConfiguration"]),
        ]),
        Subject::Schedule(lane) => {
            rows(lane, &account.actions, &["Schedule", "Timezone", "ScalableTargetAction"])
        }
        Subject::Month | Subject::NewTable | Subject::Replicas | Subject::AllScaling => {
            account.table["DeletionProtectionEnabled"].clone()
        }
    }
}

pub fn assert_only_listed_changes(before: &Account, after: &Account, export: &Export) {
    for (operation, input) in &after.changes {
        let touches_gsi =
            ["\"Delete\"", "\"Create\""].iter().any(|action| input.to_string().contains(action));
        assert!(operation != "DeleteTable" && !touches_gsi, "{operation} {input}");
    }
    let is_listed = |subject: Subject| export.changes.iter().any(|change| change.subject == subject);
    let of_lane =
        [Subject::Capacity, Subject::OnDemandMaximum, Subject::Warm, Subject::Scaling, Subject::Schedule];
    let of_lanes = lanes().into_iter().flat_map(|lane| of_lane.map(|subject| subject(lane)));
    for subject in [Subject::NewTable, Subject::Mode, Subject::Class].into_iter().chain(of_lanes) {
        let follows_from_the_list = match subject {
            // An on-demand table has no capacity, and a provisioned one no maximum.
            Subject::Capacity(lane) => after.is_on_demand() || is_listed(Subject::Scaling(lane)),
            Subject::OnDemandMaximum(_) => !after.is_on_demand(),
            Subject::Scaling(_) | Subject::Schedule(_) => is_listed(Subject::AllScaling),
            _ => false,
        };
        let (old, new) = (setting(before, subject), setting(after, subject));
        assert!(
            old == new || is_listed(subject) || follows_from_the_list,
            "{subject:?} went from {old} to {new}"
        );
    }
}

/// The figures follow from the step's rates: 1 KB items, eventual reads, and 20% headroom.
pub fn assert_step_arrived(number: usize, account: &Account) {
    let [reads, writes, gsi_reads, gsi_writes] = lanes()[..] else { unreachable!() };
    let has = |subject| setting(account, subject);
    assert_eq!(account.is_on_demand(), WALK[number] == Mode::OnDemand, "step {number}");
    let scaled = if WALK[number] == Mode::AutoScaling { 4 } else { 0 };
    assert_eq!((account.targets.len(), account.policies.len()), (scaled, scaled), "step {number}");
    assert_eq!(account.actions.len(), if number == 4 { 2 } else { 0 }, "step {number}");
    match number {
        0 => {
            assert_eq!([has(Subject::Warm(writes)), has(Subject::Warm(gsi_writes))], [8000, 5000]);
            assert_eq!(has(Subject::OnDemandMaximum(gsi_reads)), 300);
        }
        2 => assert_eq!(
            [reads, writes, gsi_reads, gsi_writes].map(|lane| has(Subject::Capacity(lane))),
            [72, 108, 12, 108]
        ),
        4 => {
            assert_eq!(has(Subject::Scaling(writes))[0], json!([[2900, 4000]]));
            assert_eq!(has(Subject::Capacity(writes)), 2900);
        }
        5 => {
            assert_eq!([reads, gsi_writes].map(|lane| has(Subject::OnDemandMaximum(lane))), [900, 7000]);
            assert_eq!([gsi_reads, gsi_writes].map(|lane| has(Subject::Warm(lane))), [15_000, 6000]);
        }
        8 => assert_eq!(has(Subject::Class), "STANDARD_INFREQUENT_ACCESS"),
        _ => {}
    }
}
