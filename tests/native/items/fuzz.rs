//! Seeded fuzzing. Set `FUZZ_ROUNDS` for a longer run.

use dynamodb_capacity::import::items::{ItemError, Notation, read};
use fastrand::Rng;

use super::forms::FORMS;

fn rounds() -> u64 {
    std::env::var("FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().expect("FUZZ_ROUNDS is a number"))
}

/// One value as plain JSON and as DynamoDB JSON, and its size worked out as it is built.
fn value(rng: &mut Rng, depth: usize) -> (String, String, usize) {
    match rng.usize(..if depth == 0 { 3 } else { 5 }) {
        0 => ("null".into(), r#"{"NULL":true}"#.into(), 1),
        1 => {
            let text: String = (0..rng.usize(..6)).map(|_| rng.char(..)).collect();
            let json = serde_json::to_string(&text).unwrap();
            (json.clone(), format!(r#"{{"S":{json}}}"#), text.len())
        }
        2 => {
            // Pairs of digits in base 100, moved by whole pairs.
            let pairs = rng.usize(1..=19);
            let digits: String = (0..pairs).map(|_| format!("{:02}", rng.u8(1..100))).collect();
            let sign = if rng.bool() { "-" } else { "" };
            let number = format!("{sign}{}e{}", digits.trim_start_matches('0'), 2 * rng.i32(-40..40));
            (number.clone(), format!(r#"{{"N":"{number}"}}"#), 1 + pairs + sign.len())
        }
        kind => {
            let (mut plain, mut typed, mut size) = (Vec::new(), Vec::new(), 3);
            for position in 0..rng.usize(..4) {
                let key = if kind == 3 { String::new() } else { format!(r#""k{position}":"#) };
                let member = value(rng, depth - 1);
                plain.push(format!("{key}{}", member.0));
                typed.push(format!("{key}{}", member.1));
                size += 1 + member.2 + if kind == 3 { 0 } else { 2 };
            }
            let (tag, open, close) = if kind == 3 { ('L', '[', ']') } else { ('M', '{', '}') };
            let (plain, typed) = (plain.join(","), typed.join(",\n"));
            (format!("{open}{plain}{close}"), format!(r#"{{"{tag}":{open}{typed}{close}}}"#), size)
        }
    }
}

fn mutate(rng: &mut Rng, text: &str) -> String {
    const PIECES: &str = r#"{ } [ ] , : " \ \u \ud800 é 😀 - + . e E 0 99999999999 null true {} [] "" S N B L M SS NS
        Item Items Responses Put {"NS":["1","2"]} {"BS":["AA=="]} $ion_"#;
    let pieces: Vec<&str> = PIECES.split_whitespace().chain(["\n", "\r"]).collect();
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let from = rng.usize(..=bytes.len());
        let to = (from + rng.usize(..3) * rng.usize(..6)).min(bytes.len());
        let patch = match rng.u8(..4) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            2 => bytes[from..to].repeat(rng.usize(2..40)),
            _ => pieces[rng.usize(..pieces.len())].into(),
        };
        bytes.splice(from..to, patch);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn random_items_have_their_size_and_damaged_ones_a_sound_answer() {
    for seed in 0..rounds() {
        let rng = &mut Rng::with_seed(seed);
        let (plain, typed, size) = value(rng, 3);
        let item = format!(r#"{{"v":{}}}"#, if rng.bool() { plain } else { typed });
        let text = FORMS[rng.usize(..FORMS.len())].replace("@A", "@B").replace("@B", &item);
        let report = read(&text, None).expect(&text).report;
        assert_eq!((report.count, report.mean.0), (2, 1.0 + size as f64), "{text}");

        let text = mutate(rng, &text);
        match read(&text, [None, Some(Notation::Plain), Some(Notation::DynamoDb)][rng.usize(..3)]) {
            Ok(items) => {
                let report = items.report;
                let parts: f64 = report.parts.iter().map(|part| part.size.0).sum();
                assert!((parts - report.mean.0).abs() < 1e-6, "{text}");
                assert!(report.smallest.0 >= 1.0 && report.mean <= report.largest, "{text}");
            }
            Err(error) => {
                assert!(error.to_string().chars().count() < 250, "{error}");
                if let ItemError::At { line, .. } = error {
                    assert!((1..=text.split('\n').count()).contains(&line), "{text}");
                }
            }
        }
    }
}
