use dynamodb_capacity::calc::limits;
use dynamodb_capacity::import::items::{ItemError, Notation, read};

use super::{bytes, refusal, report};

/// Each holds the two items that `@A` and `@B` stand for.
pub const FORMS: [&str; 15] = [
    "[@A,@B]",
    "@A\n@B\n",
    "\u{feff}@A\r\n\r\n@B",
    "{\"Item\":@A}\n{\"Item\":@B}",
    r#"{"Item":@A,"ConsumedCapacity":{"CapacityUnits":0.5}} {"TableName":"T","Item":@B,"ReturnValues":"NONE"}"#,
    r#"{"Items":[@A,@B],"Count":2,"ScannedCount":9,"LastEvaluatedKey":@B,"ConsumedCapacity":null}"#,
    r#"{"Items":[@A],"NextToken":"x"} {"Items":[],"Count":0} {"$metadata":{},"Items":[@B]}"#,
    r#"{"Responses":{"One":[@A],"Two":[@B],"Three":[]},"UnprocessedKeys":{}}"#,
    r#"{"Responses":[{"Item":@A},{},null,{"Item":@B}]}"#,
    r#"[{"Item":@A},{"Attributes":@B}]"#,
    r#"{"T":[{"DeleteRequest":{"Key":@A}},{"PutRequest":{"Item":@A}},{"PutRequest":{"Item":@B}}]}"#,
    r#"{"RequestItems":{"T":[{"PutRequest":{"Item":@A}}],"U":[{"PutRequest":{"Item":@B}}]}}"#,
    r#"[{"Update":{"Key":@A}},{"Put":{"TableName":"T","Item":@A}},{"Put":{"Item":@B}}]"#,
    r#"{"TransactItems":[{"Put":{"Item":@A}},{"Put":{"Item":@B}}]}"#,
    r#"{"Metadata":{},"Keys":@A,"NewImage":@A} {"Keys":@A,"OldImage":@A} {"Keys":@B,"OldImage":@A,"NewImage":@B}"#,
];

#[test]
fn every_form_gives_the_same_items() {
    let notations = [
        (Notation::Plain, r#"{"id":"a"}"#, r#"{"id":"bc","n":12}"#),
        (Notation::DynamoDb, r#"{"id":{"S":"a"}}"#, r#"{"id":{"S":"bc"},"n":{"N":"12"}}"#),
    ];
    for form in FORMS {
        for (notation, a, b) in notations {
            let items = read(&form.replace("@A", a).replace("@B", b), None).expect(form);
            let report = items.report;
            assert_eq!((report.count, report.smallest.0, report.largest.0), (2, 3.0, 7.0), "{form}");
            assert_eq!((items.notation, items.untyped_line), (notation, None), "{form}");
        }
    }
}

#[test]
fn an_item_may_use_the_names_of_an_envelope() {
    assert_eq!(bytes(r#"{"Item":"pen"}"#), 7.0);
    assert_eq!(bytes(r#"{"Item":{"S":"pen"},"Count":{"N":"1"}}"#), 7.0 + 7.0);
    assert_eq!(bytes(r#"{"Count":1}"#), 7.0);
    let order = read(r#"{"id":"a","Items":[{"n":1},{"n":2}]}"#, None).unwrap();
    assert_eq!((order.report.count, order.unwrapped), (1, false));
    assert_eq!(order.report.mean.0, 3.0 + 5.0 + 3.0 + 2.0 * (1.0 + 3.0 + 1.0 + 1.0 + 2.0));
    // Only the outer `Item` is an envelope.
    assert_eq!(report(r#"{"Item":{"Item":{"n":1}}}"#).mean.0, 4.0 + 3.0 + 1.0 + 1.0 + 2.0);
}

#[test]
fn text_that_fits_both_notations_offers_the_other() {
    let text = r#"{"a":{"S":"x"}}"#;
    let outcome =
        |notation| read(text, notation).map(|items| (items.report.mean.0, items.notation, items.other));
    assert_eq!(outcome(None), Ok((2.0, Notation::DynamoDb, Some(Notation::Plain))));
    assert_eq!(outcome(Some(Notation::Plain)), Ok((7.0, Notation::Plain, Some(Notation::DynamoDb))));
    assert_eq!(read(r#"{"a":"x"}"#, None).unwrap().other, None);
    assert_eq!(read(r#"{"a":{"S":1}}"#, None).unwrap_err().other_notation(), Some(Notation::Plain));
}

#[test]
fn a_slip_in_one_type_is_pointed_out() {
    let items = read("{\"a\":{\"S\":\"x\"},\n\"b\":{\"s\":\"y\"}}", None).unwrap();
    assert_eq!((items.notation, items.untyped_line), (Notation::Plain, Some(2)));
}

#[test]
fn what_is_not_items_is_refused_by_name() {
    let cases = [
        ("", "no items"),
        ("[]", "no items"),
        (r#"{"Items":[],"Count":0}"#, "no items"),
        (r#"{"ConsumedCapacity":{"CapacityUnits":0.5}}"#, "no items"),
        ("{}", "Line 1: ‘{}’ is not an item"),
        ("[{\"a\":1},\n7]", "Line 2: ‘7’ is not an item"),
        ("$ion_1_0 {Item:{id:1.}}", "Amazon Ion"),
        ("{Item:{tags:$dynamodb_SS::[\"a\"]}}", "Amazon Ion"),
        ("\u{1f}\u{fffd}\u{8}", "gzip"),
        ("{\"a\":1}\n{\"a\":", "Line 2: the JSON stops before it is complete"),
        ("{\"a\":1,\n'b':2}", "Line 2: this is not JSON near ‘'b':2}’"),
        ("{“a”:1}", "straight double quotes"),
    ];
    for (text, cause) in cases {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert_eq!(read(&" ".repeat(limits::FILE_BYTES + 1), None), Err(ItemError::TooLong));
}
