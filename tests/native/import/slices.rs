//! Long files are read in slices, and give what short ones do.

use std::cell::RefCell;

use dynamodb_capacity::calc::Direction;
use dynamodb_capacity::import::{self, Progress, items};
use dynamodb_capacity::link::blank;
use fastrand::Rng;

use super::{draft_in, files, trace};
use crate::generate::rounds;
use crate::slices::Finished;

const MINUTES: usize = 20_000;
/// 2026-01-05 00:00 UTC.
const START: usize = 1_767_571_200;

fn listed(count: usize, separator: &str, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(separator)
}

/// The same reads in three formats: minute N has N units.
fn long_metrics() -> [String; 3] {
    let time = |minute: usize| (START + 60 * minute).to_string();
    let rows = listed(MINUTES, "\n", |minute| format!("{},{minute}", time(minute)));
    let times = listed(MINUTES, ",\n", time);
    let values = listed(MINUTES, ",\n", |minute| format!("{minute}.0"));
    let points =
        listed(MINUTES, ",\n", |minute| format!(r#"{{"Timestamp": {}, "Sum": {minute}}}"#, time(minute)));
    [
        format!("time,ConsumedReadCapacityUnits Sum\n{rows}"),
        format!(
            r#"{{"MetricDataResults": [{{"Label": "ConsumedReadCapacityUnits Sum", "Timestamps": [{times}], "Values": [{values}]}}]}}"#
        ),
        format!(r#"{{"Label": "ConsumedReadCapacityUnits", "Datapoints": [{points}]}}"#),
    ]
}

#[test]
fn long_metrics_keep_every_value() {
    for text in long_metrics() {
        let trace = trace(&[&text], &[]);
        let values = &trace.traffic(None, Direction::Read).unwrap().values;
        assert!(values.iter().copied().eq((0..MINUTES).map(|minute| minute as f64)), "{}", &text[..30]);
    }
}

#[test]
fn progress_rises_in_small_steps_through_all_the_files() {
    let shares = RefCell::new(vec![0.0]);
    let report = |share: f64| shares.borrow_mut().push(share);
    let scenario = blank();
    let texts = long_metrics();
    let (_, pauses) =
        import::open(files(&texts.each_ref().map(String::as_str)), &scenario, Progress::new(&report))
            .with_pauses();
    let shares = shares.borrow();
    assert!(pauses >= shares.len() - 1);
    assert!(
        shares.array_windows().all(|[before, after]| (0.0..0.1).contains(&(after - before))),
        "{shares:?}"
    );
    assert!((0.99..=1.0).contains(shares.last().unwrap()));
}

#[test]
fn a_fault_deep_in_long_json_is_named_by_its_line() {
    let [_, text, _] = long_metrics();
    // The values start on the last line of the times.
    let line = MINUTES + 12_345;
    for (wrong, words) in [("12345.0,,", "JSON"), ("\"many\",", "many")] {
        let error = draft_in(&[&text.replace("\n12345.0,", &format!("\n{wrong}"))], &blank())
            .unwrap_err()
            .to_string();
        assert!(error.contains(&format!("line {line}")) && error.contains(words), "{error}");
    }
}

#[test]
fn a_fault_in_deeply_nested_json_is_named_by_its_line() {
    let text = format!("{{\"MetricDataResults\":\n{}1,\n2 3{}}}", "[\n".repeat(20), "]".repeat(20));
    let error = draft_in(&[&text], &blank()).unwrap_err().to_string();
    assert!(error.contains("line 23"), "{error}");
}

#[test]
fn an_object_in_place_of_a_name_is_blamed_where_it_starts() {
    let text = "{\"MetricDataResults\": [\n{\n{\n\"Id\": \"a\"\n}\n}]}";
    let error = draft_in(&[text], &blank()).unwrap_err().to_string();
    assert!(error.contains("line 3"), "{error}");
}

#[test]
fn one_item_with_many_values_is_sized_in_slices() {
    let text = format!(r#"{{"l": [{}]}}"#, listed(50_000, ",", |_| "true".to_owned()));
    let (items, pauses) = items::read_in_slices(&text, None, Progress::UNSEEN).with_pauses();
    // The name takes a byte, the list 3, and each element a byte and a byte more.
    assert_eq!(items.unwrap().report.largest.0, 100_004.0);
    assert!(pauses >= 20, "{pauses}");
}

#[test]
fn long_lists_of_items_are_sized_in_any_wrapper() {
    // Each has a name of 2 bytes and a string of 5.
    let item = |number: usize| format!(r#"{{"pk": {{"S": "{number:05}"}}}}"#);
    let list = listed(9000, " ,\n", item);
    for text in [
        listed(9000, "\n", item),
        format!("[{list}]"),
        format!(r#"{{"Items": [ {list} ], "Count": 9000}}"#),
        format!(r#"{{"Responses": {{"Orders": [{list}], "Users": []}}}}"#),
    ] {
        let report = items::read(&text, None).unwrap().report;
        assert_eq!((report.count, report.smallest.0, report.largest.0), (9000, 7.0, 7.0));
        assert_eq!(
            import::open(files(&[&text]), &blank(), Progress::UNSEEN).finished().unwrap().items.len(),
            1
        );
    }
}

/// Long arrays and objects are opened by our own code, so it must draw the line where `serde_json` does.
#[test]
fn long_json_is_well_formed_just_when_serde_says_so() {
    let long = "x".repeat(40_000);
    let whole = format!(
        r#"{{"a": [{{"b": "{long}", "c": 1}}, "{long}", [], null], "d": {{"e": [true, "{long}"], "f": "{long}"}}}}"#
    );
    let places: Vec<usize> = whole.match_indices(|letter| letter != 'x').map(|(at, _)| at).collect();
    for at in places {
        for other in ["", ",", ":", "]", "}", "[", "{", "1", " ", "\""] {
            for text in [
                [&whole[..at], other, &whole[at + 1..]].concat(),
                [&whole[..at], other, &whole[at..]].concat(),
            ] {
                let is_json = serde_json::Deserializer::from_str(&text)
                    .into_iter::<serde_json::Value>()
                    .all(|value| value.is_ok());
                let is_broken = |error: items::ItemError| {
                    matches!(
                        error,
                        items::ItemError::At {
                            cause: items::ItemFault::Syntax(_) | items::ItemFault::Unfinished,
                            ..
                        }
                    )
                };
                assert_eq!(
                    items::read(&text, None).is_err_and(is_broken),
                    !is_json,
                    "{}",
                    text.replace(&long, "x")
                );
            }
        }
    }
}

/// `encoding_rs` is Firefox's decoder.
#[test]
fn bytes_are_decoded_as_a_browser_decodes_them() {
    let agrees = |bytes: &[u8]| import::decode(bytes).finished() == encoding_rs::UTF_8.decode(bytes).0;
    for seed in rounds(20) {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..60_000).map(|_| ['a', 'é', '€', '😀'][rng.usize(..4)]).collect();
        let marked = format!("\u{feff}{text}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for mut bytes in [text.into_bytes(), marked.into_bytes(), little, big] {
            assert!(agrees(&bytes), "seed {seed}");
            for _ in 0..5000 {
                let at = rng.usize(3..bytes.len() - 4);
                bytes[at] = rng.u8(..);
            }
            assert!(agrees(&bytes), "seed {seed}, damaged");
        }
    }
    assert!(agrees(b"") && agrees(b"\xff\xfea\0b"));
}
