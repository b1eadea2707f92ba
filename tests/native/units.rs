//! Units a request, against AWS's worked examples and published measurements.

use dynamodb_capacity::calc::{Access, Bytes, Index, IndexKind, Kind, Operation, Percent, Units, steps};

const SMALL: Bytes = Bytes(100.0);

fn request(kind: Kind, items: u64, size: Bytes) -> Operation {
    Operation { items, size, strong: true, ..Operation::new(kind) }
}

fn units(operation: &Operation) -> f64 {
    operation.working(&[]).units.0
}

fn index(kind: IndexKind, entry: f64) -> Index {
    Index { entry: Some(Bytes(entry)), ..Index::new("by-date", kind) }
}

#[test]
fn single_items_cost_what_the_guide_says() {
    // DG/read-write-operations.
    let read = |kind, strong| units(&Operation { strong, ..request(kind, 1, Bytes::kb(8.0)) });
    assert_eq!(read(Kind::GetItem, true), 2.0);
    assert_eq!(read(Kind::GetItem, false), 1.0);
    assert_eq!(read(Kind::TransactGetItems, false), 4.0);
    let cases = [
        (Kind::PutItem, 2.0, 2.0),
        (Kind::TransactWriteItems, 2.0, 4.0),
        (Kind::GetItem, 3.5, 1.0),
        (Kind::GetItem, 10.0, 3.0),
        (Kind::GetItem, 0.0, 1.0),
        (Kind::PutItem, 1.6, 2.0),
        (Kind::DeleteItem, 1.6, 2.0),
    ];
    for (kind, kb, expected) in cases {
        assert_eq!(units(&request(kind, 1, Bytes::kb(kb))), expected, "{kind:?} of {kb} KB");
    }
    // DG/provisioned-capacity-mode.
    assert_eq!(80.0 * units(&request(Kind::GetItem, 1, Bytes::kb(3.0))), 80.0);
    assert_eq!(100.0 * units(&request(Kind::PutItem, 1, Bytes(512.0))), 100.0);
}

#[test]
fn batches_and_transactions_round_each_item() {
    let mixed = |kind: Kind, a: Bytes, b: Bytes| {
        let mean_steps = Some((steps(kind.direction(), a) + steps(kind.direction(), b)) / 2.0);
        units(&Operation { mean_steps, ..request(kind, 2, (a + b) * 0.5) })
    };
    // DG/read-write-operations.
    assert_eq!(mixed(Kind::BatchGetItem, Bytes::kb(1.5), Bytes::kb(6.5)), 3.0);
    assert_eq!(mixed(Kind::BatchWriteItem, Bytes(500.0), Bytes::kb(3.5)), 5.0);
    // DG/transaction-apis.
    assert_eq!(units(&request(Kind::TransactWriteItems, 3, Bytes(500.0))), 6.0);
    assert_eq!(units(&request(Kind::TransactGetItems, 3, Bytes(500.0))), 6.0);
}

#[test]
fn a_batch_of_25_writes_of_200_bytes_costs_25_units() {
    assert_eq!(units(&request(Kind::BatchWriteItem, 25, Bytes(200.0))), 25.0);
}

#[test]
fn queries_and_scans_round_the_page() {
    // DG/read-write-operations.
    assert_eq!(units(&request(Kind::Query, 10, Bytes::kb(4.08))), 11.0);
    assert_eq!(units(&request(Kind::Query, 1500, Bytes(64.0))), 24.0);
    // DG/bp-query-scan.
    let page = request(Kind::Scan, 1024, Bytes::KB);
    assert_eq!(units(&page), 256.0);
    assert_eq!(units(&Operation { strong: false, ..page.clone() }), 128.0);
    assert_eq!(units(&Operation { returned: Some(1), ..page }), 256.0);
}

#[test]
fn index_reads_are_sized_on_entries() {
    let query =
        |items, size| Operation { index: Some(0), fetches: true, ..request(Kind::Query, items, size) };
    // DG/GSI: eventually consistent, whatever was asked.
    assert_eq!(query(8, Bytes::kb(50.0)).working(&[index(IndexKind::Global, 2000.0)]).units.0, 2.0);
    // DG/LSI.
    assert_eq!(query(4, Bytes(300.0)).working(&[index(IndexKind::Local, 200.0)]).units.0, 5.0);
}

#[test]
fn a_failed_condition_pays_for_what_was_there() {
    // DG/WorkingWithItems.
    let put = |before, failed| {
        units(&Operation { before, failed: Percent(failed), ..request(Kind::PutItem, 1, Bytes::kb(310.0)) })
    };
    let stored = Some(Bytes::kb(300.0));
    assert_eq!([put(stored, 100.0), put(stored, 0.0)], [300.0, 310.0]);
    assert_eq!([put(None, 100.0), put(None, 0.0)], [1.0, 310.0]);
}

#[test]
fn capacity_carries_what_the_guide_says() {
    let kb_a_second = |access: Access| {
        let kb = access.direction().pick(4.0, 1.0);
        access.carried(Units(6.0), Bytes::kb(kb)) * kb
    };
    assert_eq!(Access::ALL.map(kb_a_second), [48.0, 24.0, 12.0, 6.0, 3.0]);
    // DG/bp-partition-key-design: a partition's 3,000 units.
    assert_eq!(Access::StrongRead.carried(Units(3000.0), Bytes::kb(20.0)), 600.0);
}

/// What a write does to the item's entry in one index.
#[derive(Clone, Copy)]
enum Entry {
    Absent,
    Same,
    Written,
    Moved,
}

/// Units on the table, a GSI and an LSI.
fn split(write: &Operation, entry_size: f64, gsi: Entry, lsi: Entry) -> [f64; 3] {
    let on = |kind, entry| {
        let (share, touched, key_changes) = match entry {
            Entry::Absent => (0.0, 100.0, 0.0),
            Entry::Same => (100.0, 0.0, 0.0),
            Entry::Written => (100.0, 100.0, 0.0),
            Entry::Moved => (100.0, 0.0, 100.0),
        };
        let [share, touched, key_changes] = [share, touched, key_changes].map(Percent);
        write.index_write_units(&Index { share, touched, key_changes, ..index(kind, entry_size) }).0
    };
    [units(write), on(IndexKind::Global, gsi), on(IndexKind::Local, lsi)]
}

// The index figures below were measured on AWS by the authors of https://github.com/nubo-db/dynoxide.

#[test]
fn small_writes_cost_what_was_measured_in_each_index() {
    use Entry::{Absent, Moved, Same, Written};
    let [put, update, delete, transaction] =
        [Kind::PutItem, Kind::UpdateItem, Kind::DeleteItem, Kind::TransactWriteItems]
            .map(|kind| request(kind, 1, SMALL));
    let overwrite = Operation { before: Some(SMALL), ..put.clone() };
    let cases = [
        (&put, Absent, Absent, [1, 0, 0]),
        (&put, Written, Absent, [1, 1, 0]),
        (&put, Absent, Written, [1, 0, 1]),
        (&put, Written, Written, [1, 1, 1]),
        (&transaction, Written, Absent, [2, 1, 0]),
        (&overwrite, Same, Same, [1, 0, 0]),
        (&update, Same, Written, [1, 0, 1]),
        (&update, Written, Written, [1, 1, 1]),
        (&update, Moved, Written, [1, 2, 1]),
        (&update, Same, Moved, [1, 0, 2]),
        (&delete, Written, Written, [1, 1, 1]),
        (&delete, Absent, Absent, [1, 0, 0]),
    ];
    for (row, (write, gsi, lsi, expected)) in cases.into_iter().enumerate() {
        assert_eq!(split(write, SMALL.0, gsi, lsi), expected.map(f64::from), "row {row}");
    }
    // An update that removes the GSI's key does to that index what a delete does.
    let changes = [(&delete, Written), (&update, Written), (&update, Same)];
    assert_eq!(changes.map(|(write, entry)| split(write, SMALL.0, entry, Absent)[1]), [1.0, 1.0, 0.0]);
}

#[test]
fn large_entries_cost_what_was_measured() {
    use Entry::{Absent, Moved, Written};
    assert_eq!(split(&request(Kind::PutItem, 1, Bytes(3023.0)), 18.0, Written, Absent), [3.0, 1.0, 0.0]);
    assert_eq!(split(&request(Kind::DeleteItem, 1, Bytes(3023.0)), 3017.0, Written, Absent)[1], 3.0);

    let update = request(Kind::UpdateItem, 1, Bytes(1517.0));
    assert_eq!(split(&update, 1517.0, Written, Absent)[1], 2.0);
    assert_eq!(split(&update, 1517.0, Moved, Absent)[1], 4.0);
    let transaction = Operation { kind: Kind::TransactWriteItems, before: Some(update.size), ..update };
    assert_eq!(split(&transaction, 1517.0, Moved, Absent), [4.0, 4.0, 0.0]);

    let shrink = Operation { before: Some(Bytes(3017.0)), ..request(Kind::UpdateItem, 1, Bytes(18.0)) };
    let whole = Index::new("by-date", IndexKind::Global);
    assert_eq!(shrink.index_write_units(&whole).0, 3.0);
    assert_eq!(shrink.index_write_units(&Index { key_changes: Percent::ALL, ..whole }).0, 4.0);
}
