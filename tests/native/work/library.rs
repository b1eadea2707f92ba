use dynamodb_capacity::work::{Library, Shelf};

use super::Memory;

/// Each as its name and its link, newest first.
fn saved(store: &Memory) -> Vec<String> {
    Shelf::Named
        .list(store)
        .into_iter()
        .map(|entry| format!("{}: {}", entry.title(), entry.saved.unwrap().link))
        .collect()
}

#[test]
fn undo_brings_back_what_was_deleted_and_then_what_was_replaced() {
    let store = &Memory::new();
    let mut library = Library::default();
    library.save(store, "Shop", "reads=1".to_owned());
    library.save(store, " Shop ", "reads=2".to_owned());
    assert_eq!(saved(store), ["Shop: reads=2"]);
    library.delete(store, Shelf::Named.list(store).remove(0));
    assert!(saved(store).is_empty());
    library.undo(store);
    assert_eq!(saved(store), ["Shop: reads=2"]);
    library.undo(store);
    assert_eq!(saved(store), ["Shop: reads=1"]);
    assert!(!library.can_undo());
}

#[test]
fn a_name_that_is_taken_gets_a_number() {
    let store = &Memory::new();
    let mut library = Library::default();
    assert_eq!(library.save(store, "", "reads=1".to_owned()), "My scenario");
    assert_eq!(library.save(store, "", "reads=2".to_owned()), "My scenario 2");
    library.save(store, "Shop", "reads=3".to_owned());
    library.rename(store, Shelf::Named.list(store).remove(0), "My scenario");
    assert_eq!(saved(store)[0], "My scenario 3: reads=3");
}
