use super::{bytes, refusal};

fn typed(value: &str) -> f64 {
    bytes(&format!(r#"{{"a":{value}}}"#)) - 1.0
}

#[test]
fn the_guides_shirt_is_23_bytes() {
    // DG/Constraints.
    assert_eq!(bytes(r#"{"shirt-color":"R","shirt-size":"M"}"#), 23.0);
    assert_eq!(bytes(r#"{"shirt-color":{"S":"R"},"shirt-size":{"S":"M"}}"#), 23.0);
}

#[test]
fn numbers_take_what_was_measured_on_aws() {
    // From https://github.com/paritysuite/dynamodb-conformance.
    let measured = [
        ("0", 1),
        ("-0", 1),
        ("12", 2),
        ("1234", 3),
        ("0042", 2),
        ("1010", 3),
        ("1E125", 2),
        ("1.5", 3),
        ("1.2", 3),
        ("1.234", 4),
        ("123456", 4),
        ("0.15", 2),
    ];
    for (number, size) in measured {
        assert_eq!(typed(&format!(r#"{{"N":"{number}"}}"#)), f64::from(size), "{number}");
    }
}

#[test]
fn numbers_pair_their_digits_from_the_point_in_both_notations() {
    let longest = "12345678901234567890123456789012345678";
    let straddling = format!("-1.{}", &longest[1..]);
    let cases = [
        ("42", 2),
        ("-42", 3),
        ("1000", 2),
        ("12345", 4),
        ("110", 3),
        ("0.012", 3),
        ("1.2e-2", 3),
        ("1.50000", 3),
        ("1E-130", 2),
        ("0e999999999999999999999", 1),
        ("10000000000000000000000001", 14),
        (longest, 20),
        (&straddling, 21),
    ];
    for (number, size) in cases {
        assert_eq!(typed(number), f64::from(size), "{number}");
        assert_eq!(typed(&format!(r#"{{"N":"{number}"}}"#)), f64::from(size), "{number}");
    }
}

#[test]
fn each_type_follows_its_rule() {
    let cases = [
        (r#"{"S":""}"#, 0),
        (r#"{"S":"é€😀"}"#, 2 + 3 + 4),
        (r#"{"S":"\u00e9\n\ud83d\ude00"}"#, 2 + 1 + 4),
        (r#"{"B":"aGVsbG8="}"#, 5),
        (r#"{"BOOL":false}"#, 1),
        (r#"{"NULL":true}"#, 1),
        (r#"{"L":[]}"#, 3),
        (r#"{"M":{}}"#, 3),
        (r#"{"L":[{"S":"ab"},{"N":"7"}]}"#, 3 + (1 + 2) + (1 + 2)),
        (r#"["ab",7]"#, 3 + (1 + 2) + (1 + 2)),
        (r#"{"M":{"clé":{"NULL":true}}}"#, 3 + 1 + 4 + 1),
        (r#"{"clé":null}"#, 3 + 1 + 4 + 1),
        (r#"{"SS":["ab","c"]}"#, 3),
        (r#"{"NS":["1","-1","1.5"]}"#, 2 + 3 + 3),
        (r#"{"BS":["AA==","AAA="]}"#, 1 + 2),
    ];
    for (value, size) in cases {
        assert_eq!(typed(value), f64::from(size), "{value}");
    }
}

#[test]
fn values_that_dynamodb_would_refuse_are_refused_with_their_line() {
    let too_precise = "1".repeat(39);
    let cases = [
        (r#"{"N":"1,5"}"#, "‘1,5’ is not a number"),
        (r#"{"N":"NaN"}"#, "‘NaN’ is not a number"),
        (r#"{"N":5}"#, "the type N takes text in double quotes, not ‘5’"),
        (&too_precise, "over 38 significant digits"),
        ("1e126", "outside DynamoDB's range"),
        ("1e-131", "outside DynamoDB's range"),
        ("1e99999999999999999999", "outside DynamoDB's range"),
        (r#"{"B":"not base64"}"#, "is not base64"),
        (r#"{"NULL":false}"#, "the type NULL takes true"),
        (r#"{"SS":[]}"#, "empty set"),
        (r#"{"NS":["10","1e1"]}"#, r#"‘"1e1"’ appears twice in one set"#),
        (r#"{"L":["x"]}"#, r#"‘"x"’ has no DynamoDB type"#),
        (r#""\ud83d""#, "half a character"),
    ];
    for (value, cause) in cases {
        let message = refusal(&format!("{{\n\"a\":\n{value}}}"));
        assert!(message.starts_with("Line 3: ") && message.contains(cause), "{message}");
    }
    assert!(refusal(r#"{"":1}"#).contains("empty name"));
}

#[test]
fn nesting_stops_at_32_levels() {
    for (open, leaf, close) in [("[", "true", "]"), (r#"{"L":["#, r#"{"BOOL":true}"#, "]}")] {
        let nested = |lists: usize| format!(r#"{{"a":{}{leaf}{}}}"#, open.repeat(lists), close.repeat(lists));
        assert_eq!(bytes(&nested(31)), 1.0 + 31.0 * 4.0 + 1.0);
        assert!(refusal(&nested(32)).contains("over 32 levels"));
        assert!(refusal(&nested(20_000)).contains("over 32 levels"));
    }
    assert!(refusal(&("[".repeat(20_000) + &"]".repeat(20_000))).contains("is not an item"));
}

#[test]
fn the_last_of_a_repeated_name_counts_and_the_repeat_is_reported() {
    for (text, size) in [
        ("{\"k\":\"long\",\n\"k\":\"x\"}", 2.0),
        ("{\"Items\":[{\"k\":{\"S\":\"long\"},\n\"k\":{\"S\":\"x\"}}]}", 2.0),
        ("{\"m\":{\"k\":\"long\",\n\"k\":\"x\"}}", 1.0 + 3.0 + 1.0 + 2.0),
    ] {
        let items = super::read(text, None).unwrap();
        assert_eq!((items.report.mean.0, items.repeat), (size, Some((2, "‘k’".to_owned()))), "{text}");
    }
}

#[test]
fn an_item_of_megabytes_gets_its_size_and_an_enormous_one_is_refused() {
    assert_eq!(bytes(&super::item_of(5_000_000)), 5_000_000.0);
    let wide = format!("{{{}\"z\":1}}", "\"a\":1,".repeat(2_000_000));
    let long = format!("{{\"a\":[{}1]}}", "1,".repeat(6_000_000));
    for text in [super::item_of(11 << 20), format!("{{\"Item\":{wide}}}"), wide, long] {
        assert!(refusal(&text).contains("this one item is over 10 MB"));
    }
    let many = format!("{{\"Items\":[{}]}}", vec![super::item_of(300_000); 40].join(","));
    assert_eq!(super::report(&many).count, 40);
}
