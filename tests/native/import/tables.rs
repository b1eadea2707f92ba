//! Table descriptions.

use dynamodb_capacity::calc::index::{IndexKind, Projection};
use dynamodb_capacity::calc::prices::TableClass;
use dynamodb_capacity::calc::quantity::Bytes;
use dynamodb_capacity::calc::scenario::{Current, KeyType};
use dynamodb_capacity::formats::link;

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
    assert!(scenario.operations.iter().all(|operation| operation.size == Bytes::kb(2.0)));
    assert_eq!((scenario.scaling.read.current, scenario.scaling.write.current), (Some(100), Some(50)));
    let on_demand = scenario.on_demand;
    assert_eq!(
        (on_demand.read.max, on_demand.write.max, on_demand.write.warm),
        (Some(9000), None, Some(5000))
    );

    let [gsi, lsi] = &scenario.indexes[..] else { panic!("two indexes") };
    assert_eq!((gsi.entry, gsi.share, gsi.scaling.write.current), (Some(Bytes(200.0)), 25.0, Some(30)));
    assert_eq!(
        (gsi.keys.partition.len(), &gsi.projection),
        (2, &Projection::Include(vec!["total".to_owned()]))
    );
    assert_eq!((lsi.kind, lsi.entry, lsi.share), (IndexKind::Local, None, 100.0));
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
    let Applied { scenario, notes, .. } = draft(&[text]).apply(&before).unwrap();
    assert_eq!((scenario.table.current, scenario.scaling.read.current), (Some(Current::OnDemand), None));
    assert_eq!((&scenario.operations, scenario.table.region), (&before.operations, before.table.region));
    assert!(scenario.indexes.is_empty() && scenario.table.replicas.is_empty());
    assert!(notes[0].contains("ddblocal"));
}

#[test]
fn an_index_keeps_its_policy_when_described_again() {
    let mut before = applied(&[TABLE], &[]).scenario;
    (before.indexes[0].key_changes, before.indexes[0].scaling.read.target) = (10.0, Some(40));
    assert_eq!(draft(&[TABLE]).apply(&before).unwrap().scenario, before);
}

#[test]
fn items_and_scenario_files_are_handed_back_untouched() {
    let items = [
        r#"{"Item": {"pk": {"S": "a"}}}"#,
        "[{\"a\": 1}]",
        &"{\"Table\": \"oak\", \"Datapoints\": [1]}\n".repeat(2000),
        "{\"broken\": ",
    ];
    let saved = r#"{"format": "dynamodb-capacity-scenario", "version": 1}"#;
    let all = files(&[&items[..], &[saved, TABLE, CONSOLE]].concat());
    let opened = import::open(all.clone(), &blank()).unwrap();
    assert_eq!((&opened.items[..], opened.scenario.as_ref()), (&all[..4], Some(&all[4])));
    let scenario = opened.draft.unwrap().apply(&blank()).unwrap().scenario;
    assert_eq!(scenario.gsis().map(|gsi| &gsi.name).collect::<Vec<_>>(), ["by-shop", "read-max"]);
}
