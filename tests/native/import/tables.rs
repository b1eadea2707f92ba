//! Table descriptions.

use crate::slices::Finished;
use dynamodb_capacity::calc::{
    Bytes, Current, Direction, IndexKind, KeyType, Percent, Projection, Resource, TableClass, plan,
};
use dynamodb_capacity::import::Progress;
use dynamodb_capacity::import::items;
use dynamodb_capacity::link;
use dynamodb_capacity::link::settings::{self, Key};

use super::*;

#[test]
fn a_description_sets_the_table() {
    let Applied { scenario, summary, .. } = applied(&[TABLE], &[]);
    let table = &scenario.table;
    assert_eq!(summary, ["Table Orders in eu-west-1: provisioned, 1.95 MB in 1,000 items, 1 GSI and 1 LSI."]);
    assert_eq!((table.class, table.current), (TableClass::InfrequentAccess, Some(Current::Provisioned)));
    assert_eq!((table.storage, table.item_count), (Bytes(2_048_000.0), Some(1000)));
    assert_eq!((table.keys.partition[0].name.as_str(), table.keys.sort[0].kind), ("pk", KeyType::Number));
    assert_eq!(table.replicas.iter().map(|region| &region.code).collect::<Vec<_>>(), ["us-east-1"]);
    assert!(scenario.workload.operations.iter().all(|operation| operation.size == Bytes::kb(2.0)));
    assert_eq!(
        (scenario.policy.read.live.capacity, scenario.policy.write.live.capacity),
        (Some(100), Some(50))
    );
    let own = &scenario.policy;
    assert_eq!(
        (own.read.on_demand_max, own.write.on_demand_max, own.write.warm),
        (Some(9000), None, Some(5000))
    );

    let [gsi, lsi] = &scenario.table.indexes[..] else { panic!("two indexes") };
    assert_eq!(
        (gsi.entry, gsi.share.0, gsi.policy.write.live.capacity),
        (Some(Bytes(200.0)), 25.0, Some(30))
    );
    assert_eq!(
        (gsi.keys.partition.len(), &gsi.projection),
        (2, &Projection::Include(vec!["total".to_owned()]))
    );
    assert_eq!((lsi.kind, lsi.entry, lsi.share.0), (IndexKind::Local, None, 100.0));
    assert!(!format!("{scenario:?}").contains("111122223333"));
    assert_eq!(link::read(&link::write(&scenario)).unwrap().scenario, scenario);
}

#[test]
fn it_is_read_however_it_was_saved() {
    let expected = applied(&[TABLE], &[]).scenario;
    let bare = serde_json::from_str::<serde_json::Value>(TABLE).unwrap()["Table"].to_string();
    for text in [
        TABLE.replace("\"Table\"", "\"TableDescription\""),
        format!("\u{feff}{}", TABLE.replace('\n', "\r\n")),
        format!("$ aws dynamodb create-table --key-schema '[\n{{\"AttributeName\": \"pk\"}}]'\n{TABLE}\n$ "),
        format!("```json\n{TABLE}```"),
        bare,
    ] {
        assert_eq!(applied(&[&text], &[]).scenario, expected, "{text}");
    }
}

#[test]
fn an_empty_on_demand_table_keeps_the_users_item_size_and_region() {
    let text = r#"{"Table": {"TableName": "New", "TableArn": "arn:aws:dynamodb:ddblocal:0:table/New", "ItemCount": 0,
        "TableSizeBytes": 0, "ProvisionedThroughput": {"ReadCapacityUnits": 0, "WriteCapacityUnits": 0},
        "BillingModeSummary": {"BillingMode": "PAY_PER_REQUEST"}}}"#;
    let before = applied(&[TABLE], &[]).scenario;
    let Applied { scenario, notes, .. } = draft(&[text]).apply(&before, Progress::UNSEEN).finished().unwrap();
    assert_eq!((scenario.table.current, scenario.policy.read.live.capacity), (Some(Current::OnDemand), None));
    assert_eq!(
        (&scenario.workload.operations, scenario.table.region),
        (&before.workload.operations, before.table.region)
    );
    assert!(scenario.table.indexes.is_empty() && scenario.table.replicas.is_empty());
    assert!(notes[1].contains("ddblocal"));
}

#[test]
fn an_index_keeps_its_policy_when_described_again() {
    let mut before = applied(&[TABLE], &[]).scenario;
    (before.table.indexes[0].key_changes, before.table.indexes[0].policy.read.target) =
        (Percent(10.0), Some(40));
    assert_eq!(draft(&[TABLE]).apply(&before, Progress::UNSEEN).finished().unwrap().scenario, before);
}

#[test]
fn each_gsi_has_its_own_limits_and_stated_size() {
    let scenario = applied(&[&fault("warm-and-vector-table.json")], &[]).scenario;
    let (table, gsi) = (&scenario.policy, &scenario.table.indexes[0].policy);
    assert_eq!((table.write.warm, gsi.write.warm), (Some(17_194), Some(5000)));
    assert_eq!((table.read.on_demand_max, gsi.read.on_demand_max), (None, Some(300)));

    // Items of 1,047 B take 2 units, and their entries of 1,012 B take 1.
    let mut scenario = applied(&[&fault("index-smaller-than-item.json")], &[]).scenario;
    settings::set(&mut scenario, Key::Rate(Direction::Write), "100").unwrap();
    assert_eq!(
        [Resource::Table, Resource::Gsi(1)]
            .map(|resource| plan(&scenario).demand.peak_units(resource.lane(Direction::Write))),
        [200.0, 100.0]
    );
}

#[test]
fn a_table_may_have_more_gsis_than_the_default_quota() {
    let mut table: serde_json::Value = serde_json::from_str(TABLE).unwrap();
    let gsis = &mut table["Table"]["GlobalSecondaryIndexes"];
    let named = |number| {
        serde_json::from_str::<serde_json::Value>(
            &gsis[0].to_string().replace("by-shop", &format!("gsi{number}")),
        )
    };
    *gsis = (0..21).map(|number| named(number).unwrap()).collect();
    assert_eq!(applied(&[&table.to_string()], &[]).scenario.table.gsis().count(), 21);
}

#[test]
fn a_size_that_was_typed_or_measured_stays() {
    let before = link::read("read-size=3KB&op2-mean-units=1.5").unwrap().scenario;
    let Applied { scenario, notes, .. } =
        draft(&[TABLE]).apply(&before, Progress::UNSEEN).finished().unwrap();
    assert_eq!(scenario.workload.operations, before.workload.operations);
    assert_eq!(notes[1], "Your read item size of 3 KB stays. The table's items average 2 KB.");
    let grown = draft(&[&TABLE.replace("2048000", "4096000")])
        .apply(&applied(&[TABLE], &[]).scenario, Progress::UNSEEN)
        .finished();
    assert_eq!(grown.unwrap().scenario.workload.operations[0].size, Bytes::kb(4.0));
}

#[test]
fn json_is_taken_for_items_only_where_it_can_be_nothing_else() {
    let stream = fault("stream-event.json");
    let model = r#"{"ModelName": "Shop", "DataModel": [{"TableName": "Orders", "TableData": [{"pk": {"S": "a"}}],
        "TableFacets": [{"FacetName": "Lines", "TableData": [{"pk": {"S": "abc"}}]}]}]}"#;
    let sure = [r#"{"Item": {"pk": {"S": "a"}}}"#, r#"[{"pk": {"S": "a"}}]"#, &stream, model];
    let unknown = [
        "[{\"a\": 1}]",
        r#"{"TableNames": ["Orders"]}"#,
        "{\"Table\": \"oak\", \"Datapoints\": [1]}",
        "{\"broken\": ",
    ];
    let all = files(&[&sure[..], &unknown, &[TABLE, CONSOLE]].concat());
    let opened = import::open(all.clone(), &blank(), Progress::UNSEEN).finished().unwrap();
    assert_eq!((&opened.items[..], &opened.unknown[..]), (&all[..4], &all[4..8]));
    let scenario = opened.draft.unwrap().apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario;
    assert_eq!(scenario.table.gsis().map(|gsi| &gsi.name).collect::<Vec<_>>(), ["by-shop", "read-max"]);

    let sized =
        |text: &str| items::read(text, None).map(|items| (items.report.count, items.report.mean)).unwrap();
    // "pk" and "u0", "note" and 400 letters. Then "pk" with one letter, and with three.
    assert_eq!([sized(&stream), sized(model)], [(3, Bytes(408.0)), (2, Bytes(4.0))]);
}
