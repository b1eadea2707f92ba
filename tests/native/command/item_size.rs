use super::*;

/// As DynamoDB JSON it is 2 + 3 bytes. As plain JSON its value is a map, which adds 3 + 1 and the name's 1.
const ITEM: &[u8] = br#"{"id": {"S": "abc"}}"#;

/// An item of this many bytes.
fn item_of(bytes: usize) -> String {
    format!("{{\"a\": \"{}\"}}", "x".repeat(bytes - 1))
}

#[test]
fn an_item_is_measured_in_either_notation() {
    run_on(ITEM, &["item-size", "-"])
        .assert_prints("This item is 5 bytes")
        .assert_prints("add --notation=plain");
    run_on(ITEM, &["item-size", "-", "--markdown"]).assert_prints("| id | 2 | 3 | 5 |");
    assert_near(
        &run_on(ITEM, &["item-size", "-", "--notation=plain", "--json"]).json()["figures"]["item-bytes"],
        10.0,
    );
    run_on(br#"{"id": 1}"#, &["item-size", "-", "--notation=dynamodb"]).assert_fails(1, "--notation=plain");
    run(&["item-size", &file("cut.json", "{\"id\":")]).assert_fails(1, "cut.json: Line 1");
}

#[test]
fn several_files_are_one_sample() {
    let files = [file("small.json", item_of(1024)), file("large.json", item_of(1026))];
    let json = run(&["item-size", &files[0], &files[1], "--json"]).json();
    assert_near(&json["figures"]["item-bytes"], 1025.0);
    assert_near(&json["units"]["write"], 1.5);
    run(&["item-size", &files[0], &files[1]]).assert_prints("Up to 2 KB 1 item");
}

#[test]
fn warnings_reach_the_reader() {
    let large = file("large.json", item_of(400 * 1024 + 1));
    run(&["item-size", &large]).assert_prints("Warning: It is too large for DynamoDB.");
    assert_eq!(run(&["item-size", &large, "--json"]).json()["too-large"], 1);
    let repeated = br#"{"a": 1, "a": 2}"#;
    run_on(repeated, &["item-size", "-"]).assert_prints("repeats the name");
    run_on(repeated, &["item-size", "-", "--json"]).assert_tells("repeats the name");
}
