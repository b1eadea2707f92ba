//! Typing, choosing and undoing.

use dynamodb_capacity::link::{self, settings};
use dynamodb_capacity::text::{Typed, edit};
use dynamodb_capacity::work::MOST_STEPS;

use super::user::User;
use crate::generate::{key, scenario};

/// What `reads` is after the field has held each text in turn, or the error.
fn reads_after(texts: &[&str]) -> String {
    let mut user = User::alone("reads=7");
    user.edit("reads", "/s", texts);
    user.error("reads").unwrap_or_else(|| user.get("reads"))
}

#[test]
fn a_digit_that_is_added_or_deleted_leaves_commas_as_thousands() {
    assert_eq!(reads_after(&["5,000", "5,0000"]), "50000");
    assert_eq!(reads_after(&["1,000", "1,00"]), "100");
    assert_eq!(reads_after(&["12,500", "12,50"]), "1250");
    assert_eq!(reads_after(&["1,500", ",500", "2,500"]), "2500");
    assert_eq!(reads_after(&["1,000", "1,000,", "1,000,0", "1,000,00", "1,000,000"]), "1000000");
    assert_eq!(Typed::number("5,000", "/s").edited("5,0000").reading().as_deref(), Some("Read as 50,000."));
    assert_eq!(Typed::number("5,00", "/s").edited("5,000").reading(), None);
}

#[test]
fn a_comma_that_is_typed_afresh_is_a_decimal_unless_it_could_be_a_slip() {
    assert_eq!(reads_after(&["1", "1,", "1,5"]), "1.5");
    assert_eq!(reads_after(&["1,000", "1,5"]), "1.5");
    assert_eq!(reads_after(&["1,000", "1", "1,", "1,2", "1,25"]), "1.25");
    assert_eq!(reads_after(&["0,125"]), "0.125");
    assert_eq!(reads_after(&["5,0000"]), "“5,0000” could be a decimal or thousands. Write 5 or 50000.");
    assert_eq!(reads_after(&["1,00"]), "“1,00” could be a decimal or thousands. Write 1 or 100.");
}

#[test]
fn a_comma_that_was_for_thousands_and_now_looks_like_a_decimal_is_asked_about() {
    let asked = "“1,25” could be a decimal or thousands. Write 1.25 or 125.";
    assert_eq!(reads_after(&["1,2", "1,25", "1,253", "1,25"]), asked);
    assert_eq!(reads_after(&["1,250", "1,25", "1,257"]), "1257");
    assert_eq!(reads_after(&["1,500", "1,50", "1,5", "1,5k"]), "1500");
    assert_eq!(reads_after(&["1,000", "1,00", "1,0", "1,", "1,5"]), "1.5");
}

#[test]
fn a_decimal_comma_says_how_it_is_read() {
    let reading = |text: &str| Typed::number(text, "/s").reading();
    assert_eq!(reading("12,75").as_deref(), Some("Read as 12.75."));
    assert_eq!(reading("1.0000").as_deref(), Some("Read as 1."));
    assert_eq!(reading("1,5k").as_deref(), Some("Read as 1.5k."));
    assert_eq!([reading("12.75"), reading("12,750"), reading("12,")], [None, None, None]);
}

#[test]
fn a_reload_keeps_the_spelling_of_a_value_that_still_stands() {
    let mut user = User::alone("reads=1");
    let shown = |user: &User, name: &str| {
        user.tab.editor.entry(key(name)).map(|entry| format!("{} {}", entry.typed.text, entry.typed.unit))
    };
    user.type_in("read-size", "KB", "0.5");
    user.type_in("storage", "GB", "2048");
    user.edit("reads", "/s", &["12,500", "12,50"]);
    user.reload();
    assert_eq!(shown(&user, "read-size").as_deref(), Some("0.5 KB"));
    assert_eq!(shown(&user, "storage").as_deref(), Some("2048 GB"));
    // Read afresh, that text would be 12.5.
    assert_eq!((shown(&user, "reads"), user.get("reads").as_str()), (None, "1250"));
}

#[test]
fn a_size_is_in_the_unit_beside_it_unless_it_names_its_own() {
    let meaning = |text: &str, unit: &'static str| Typed::number(text, unit).meaning();
    for (text, unit, expected) in [
        ("2k", "GB", "2000GB"),
        ("2k", "B", "2000B"),
        ("4k", "KB", "4KB"),
        ("0,5", "KB", "0.5KB"),
        ("512 b", "KB", "512 b"),
        ("2 million", "B", "2000000B"),
        ("5m", "/month", "5m/month"),
        ("3/h", "/s", "3/h"),
    ] {
        assert_eq!(meaning(text, unit).as_deref(), Ok(expected));
    }
    assert!(meaning("500m", "GB").unwrap_err().to_string().contains("Write 500 MB"));
    assert_eq!(Typed::number("512 b", "KB").in_unit("MB").meaning().as_deref(), Ok("512MB"));
    assert_eq!(Typed::number("2k/h", "/s").in_unit("/min").meaning().as_deref(), Ok("2k/min"));
}

#[test]
fn refused_text_leaves_the_value_from_before_the_edit() {
    let mut user = User::alone("write-size=2KB&peak-start=09:00&reads=500");
    user.type_in("write-size", "KB", "512");
    user.type_in("peak-start", "", "24:00");
    user.edit("reads", "/s", &["50", "5", ""]);
    assert_eq!(user.tab.written(), "v=1&reads=500&write-size=2KB&peak-start=09:00");
    assert_eq!(user.error("write-size").as_deref(), Some("It must be from 1 B to 400 KB."));
    assert_eq!(user.tab.editor.refused_field(), Some("write-size"));
}

#[test]
fn a_refused_minimum_is_taken_once_the_maximum_allows_it() {
    let mut user = User::alone("read-min=10&read-max=2000");
    user.type_in("read-min", "", "5000");
    assert_eq!(user.get("read-min"), "10");
    user.edit("read-max", "", &["6", "60", "600", "6000", "6000x"]);
    assert_eq!([user.get("read-min"), user.get("read-max")], ["10", "2000"]);
    user.edit("read-max", "", &["6000"]);
    assert_eq!([user.get("read-min"), user.get("read-max")], ["5000", "6000"]);
    assert_eq!(user.tab.editor.refused_field(), None);
}

#[test]
fn a_field_keeps_its_spelling_through_other_edits_and_undo() {
    let mut user = User::alone("reads=1");
    let shown = |user: &User| user.tab.editor.entry(key("read-size")).map(|entry| entry.typed.text.clone());
    user.type_in("read-size", "KB", "0.5");
    user.tab.editor.overhaul("Removed something.", &mut |scenario| scenario.table.months_ahead = 3);
    user.type_in("read-size", "KB", "3");
    user.tab.undo();
    assert_eq!((shown(&user).as_deref(), user.get("read-size").as_str()), (Some("0.5"), "512B"));
}

#[test]
fn undo_takes_refused_text_first_and_then_whole_edits() {
    let mut user = User::alone("reads=1");
    user.type_in("reads", "/s", "250");
    user.type_in("writes", "/s", "80");
    user.type_in("reads", "/s", "3x");
    let mut seen = Vec::new();
    while user.tab.editor.can_undo() {
        user.tab.undo();
        seen.push(user.tab.written());
    }
    assert_eq!(seen, ["v=1&reads=250&writes=80", "v=1&reads=250", "v=1&reads=1"]);
    user.tab.redo();
    assert_eq!(user.tab.written(), "v=1&reads=250");
}

#[test]
fn the_history_has_a_limit() {
    let mut user = User::alone("embed=units&reads=0");
    (1..=MOST_STEPS + 30).for_each(|count| user.type_in("reads", "/s", &count.to_string()));
    (0..MOST_STEPS + 30).for_each(|_| user.tab.undo());
    assert_eq!(user.get("reads"), "30");
}

#[test]
fn a_transaction_goes_back_to_the_kind_that_it_was_even_after_a_reload() {
    for kind in ["PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem"] {
        let mut user = User::alone(&format!("op2={kind}"));
        user.choose("write-type", "transactional");
        user.type_in("write-size", "KB", "1");
        user.reload();
        assert_eq!(user.get("op2"), "TransactWriteItems");
        user.choose("write-type", "standard");
        assert_eq!(*user.tab.editor.scenario(), scenario(&format!("op2={kind}")));
    }
}

#[test]
fn passing_through_other_kinds_does_no_harm_and_stopping_at_one_says_what_it_cost() {
    const QUERY: &str = "gsi1=by-date&op3=Query&op3-items=500&op3-index=by-date";
    let mut user = User::alone(QUERY);
    user.choose("op3", "BatchGetItem");
    assert_eq!(
        user.tab.editor.report.as_ref().unwrap().words,
        "BatchGetItem cannot have 500 items, so it now has 100. BatchGetItem cannot read by-date, so it no longer does."
    );
    ["GetItem", "BatchGetItem", "Query"].iter().for_each(|kind| user.choose("op3", kind));
    assert_eq!((user.tab.editor.scenario(), &user.tab.editor.report), (&scenario(QUERY), &None));
}

#[test]
fn what_an_edit_leaves_odd_is_said() {
    let odd = scenario(
        "region=eu-west-1&replicas=eu-west-1&gsi1=by-date&op3=Query&op3-name=History&op3-items=20&op3-returned=21&op3-index=by-date",
    );
    assert_eq!(
        edit::index_removed(&odd, 0),
        "Removed by-date. “History” used that index, and now reads from the table."
    );
    let note = |name: &str| settings::conflict(&odd, key(name)).unwrap().to_string();
    assert!(note("replicas").starts_with("eu-west-1 is the table's own Region"));
    assert!(note("op3-returned").contains("more items than the 20 that it examines"));
    assert_eq!(
        settings::conflict(&scenario("op3=Query&op3-items=20&op3-returned=20"), key("op3-returned")),
        None
    );
}

#[test]
fn a_lock_covers_the_other_controls_that_change_its_setting() {
    let is_locked =
        |lock: &str, name: &str| link::read(&format!("lock={lock}")).unwrap().page.is_locked(key(name));
    assert!(["op1", "op1-strong", "op1-index"].iter().all(|name| is_locked("consistency", name)));
    assert!(
        is_locked("write-type", "op2")
            && is_locked("op1-strong", "consistency")
            && is_locked("op3-items", "op3")
    );
    assert!(!is_locked("consistency", "op3-strong") && !is_locked("consistency", "op1-rate"));
}
