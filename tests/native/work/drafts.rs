use dynamodb_capacity::link;
use dynamodb_capacity::work::{SafeCopy, Shelf, StoreError, open_address};

use super::Memory;

fn edit(store: &Memory, tab: &mut SafeCopy, written: &str) -> Result<(), StoreError> {
    tab.keep(store, link::read(written).unwrap().scenario, written, "")
}

fn drafts(store: &Memory) -> Vec<String> {
    Shelf::Drafts.list(store).into_iter().map(|entry| entry.saved.unwrap().link).collect()
}

#[test]
fn a_link_is_stored_from_its_first_edit_and_in_one_draft() {
    let store = &Memory::new();
    let tab = &mut open_address(store, "v=1&reads=7", None).safe;
    edit(store, tab, "v=1&reads=7").unwrap();
    assert!(drafts(store).is_empty());
    edit(store, tab, "v=1&reads=8").unwrap();
    edit(store, tab, "v=1&reads=9").unwrap();
    assert_eq!(drafts(store), ["v=1&reads=9"]);
    assert_eq!(link::write(&open_address(store, "", None).safe.scenario), "v=1&reads=9");
}

#[test]
fn a_draft_that_another_tab_has_changed_is_left_to_it() {
    let store = &Memory::new();
    let first = &mut open_address(store, "", None).safe;
    edit(store, first, "v=1&reads=1").unwrap();
    edit(store, &mut open_address(store, "", None).safe, "v=1&reads=2").unwrap();
    edit(store, first, "v=1&reads=3").unwrap();
    assert_eq!(drafts(store), ["v=1&reads=3", "v=1&reads=2"]);
}

#[test]
fn a_full_store_keeps_the_draft_that_it_had() {
    let store = &Memory::new();
    let tab = &mut open_address(store, "", None).safe;
    edit(store, tab, "v=1&reads=1").unwrap();
    store.room.set(store.letters());
    assert_eq!(edit(store, tab, "v=1&reads=1000"), Err(StoreError::Full));
    assert_eq!(drafts(store), ["v=1&reads=1"]);
}
