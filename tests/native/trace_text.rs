use dynamodb_capacity::calc::{Direction, Metric, Series, Trace};
use dynamodb_capacity::link::trace_text::{self, TraceError};

use crate::slices::{Finished, trace_as_text as write};

fn read(text: &str) -> Result<Trace, TraceError> {
    trace_text::read(text).finished()
}

fn trace(index: Option<&str>, values: Vec<f64>) -> Trace {
    let index = index.map(str::to_owned);
    let series = vec![Series { index, direction: Direction::Read, metric: Metric::Units, values }];
    Trace { start: 29_000_000, period: 5, series }
}

#[test]
fn the_format_is_fixed() {
    // Divisor 2; a step of +3 is token 12; two repeats are 9; a step of -3 is 10: bytes 02 0c 09 0a.
    let text = "1~29000000~5~4~1~ru.by.day.AgwJCg";
    let trace = trace(Some("by.day"), vec![1.5, 1.5, 1.5, 0.0]);
    assert_eq!(write(&trace), text);
    assert_eq!(read(text), Ok(trace));
    for length in 0..text.len() {
        assert!(read(&text[..length]).is_err(), "cut at {length}");
    }
}

#[test]
fn every_value_comes_back_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let kinds = rng.usize(1..=5);
        let value = |_| {
            let whole = f64::from(rng.u32(..2_000_000_000) >> rng.u32(..31));
            [whole, 0.0, whole / 2.0, whole / 100.0, whole * rng.f64()][rng.usize(..kinds)]
        };
        let trace = trace(None, (0..300).map(value).collect());
        let text = write(&trace);
        assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte)));
        assert_eq!(read(&text), Ok(trace));
    }
}

#[test]
fn limits_and_invariants_are_enforced() {
    assert_eq!(read("3~anything"), Err(TraceError::Newer));
    assert_eq!(read("1~0~1440~456~1~ru..AQA"), Err(TraceError::TooLong(456.0)));
    assert_eq!(read("1~0~1~600000~7"), Err(TraceError::TooManyMinutes(4_200_000.0)));
    assert_eq!(read(&write(&trace(None, vec![6e10]))), Err(TraceError::TooFast(2e8)));
    let gsis: String = (0..41).map(|number| format!("~ru.gsi{number}.AQA")).collect();
    assert_eq!(read(&format!("1~0~1~1~41{gsis}")), Err(TraceError::TooManyGsis));
    assert!(read("1~0~1~1~1~ru..AQA").is_ok());
    for damaged in [
        "1~-1~1~1~1~ru..AQA",
        "1~0~0~1~1~ru..AQA",
        "1~0~1~1~1~ru.x.AQA",
        "1~0~1~1~1~rp..AQA",
        "1~0~1~1~1~ru..AAA",
        "1~0~1~1~2~ru..AQA~ru..AQA",
        &write(&trace(None, vec![f64::NAN])),
        &write(&trace(None, vec![-1.0])),
    ] {
        assert_eq!(read(damaged), Err(TraceError::Damaged), "{damaged}");
    }
}
