//! Mutated files are refused, or give a scenario that survives being saved. `FUZZ_ROUNDS` runs more.

use crate::slices::{Finished, trace_as_text};
use dynamodb_capacity::import::Progress;
use dynamodb_capacity::link::{self, trace_text};
use fastrand::Rng;

use super::*;

const SEEDS: [&str; 11] = [
    include_str!("../../faults/scalable-targets.json"),
    include_str!("../../faults/table-and-index-rows.csv"),
    r#"{"ScheduledActions": [{"ResourceId": "table/Orders/index/by-shop", "Schedule": "cron(0/30 8-9 ? * MON-FRI *)",
        "ScalableDimension": "dynamodb:index:ReadCapacityUnits", "Timezone": "Asia/Tokyo", "ScalableTargetAction": {"MinCapacity": 9}}]}"#,
    CONSOLE,
    TABLE,
    "sep=;\r\nTitle;;\r\nTime;RCU/s;Writes\r\n05/06/2026 9:58 PM;1,5;1.234\r\n05/06/2026 9:59 PM;2 K;\r\n",
    "Series;Time;Value\na;2026-10-25 02:00;1\na;2026-10-25 02:00;2\nb;2026-10-25T03:00+01:00;3\n",
    "Date\tTime\tvalue\n5 Jun 2026\t21:58:10\t1\n5 Jun 2026\t21:58:25\t1e3\n5 Jun 2026\t21:58:40\t0\n",
    "time,value\n46178.915278,1\n46178.915972,2\n1780696800000,3\nTotal,6",
    r#"{"MetricDataResults": [{"Id": "r", "Label": "ConsumedReadCapacityUnits", "StatusCode": "Complete",
        "Timestamps": ["2026-06-05T22:03:00+00:00", "2026-06-05T21:58:00+00:00"], "Values": [3.5, 6000.0]}]}"#,
    r#"{"Label": "ConsumedWriteCapacityUnits", "Datapoints": [{"Timestamp": 1780696680, "Sum": 1.0}]}"#,
];

const TEMPLATES: [&str; 5] =
    [template::STACK, template::CDK, template::MAIN, template::VARIABLES, template::PLAN];
const TYPED: [&str; 8] = ["20", "7", "prod", "", "-1", "1e308", "{ max = 400, target = 60 }", "[var.scaling"];

const PIECES: [&str; 24] = [
    "\n",
    "\r",
    ",",
    ";",
    ".",
    "\"",
    " ",
    "-",
    ":",
    "/",
    "0",
    "9",
    "99999999999",
    "1e308",
    "é",
    "\u{feff}",
    "{",
    "]",
    "null",
    "1970-01-01",
    "2105",
    " Sum 4000000000",
    " Sum 7",
    "\"\"",
];

pub fn mutated(seed: &str, rng: &mut Rng) -> String {
    let mut text: Vec<char> = seed.chars().collect();
    for _ in 0..rng.usize(..5) {
        let from = rng.usize(..=text.len());
        let to = (from + (rng.usize(..80) >> rng.usize(..8))).min(text.len());
        let copy: String = text[from..to].iter().collect();
        let at = rng.usize(..=text.len());
        let (range, piece) = match rng.u8(..4) {
            0 => (from..to, ""),
            1 => (at..at, copy.as_str()),
            2 => (from..to, PIECES[rng.usize(..PIECES.len())]),
            _ => (at..at, PIECES[rng.usize(..PIECES.len())]),
        };
        text.splice(range, piece.chars());
    }
    text.into_iter().collect()
}

fn rounds() -> u64 {
    std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap())
}

/// Whether the files were applied.
fn check(texts: &[&str], rng: &mut Rng) -> bool {
    let Ok(import::Opened { draft: Some(mut draft), .. }) =
        import::open(files(texts), &blank(), Progress::UNSEEN).finished()
    else {
        return false;
    };
    for _ in 0..3 {
        for position in 0..draft.questions().len() {
            if let Some(question) = draft.questions().get(position)
                && (question.chosen.is_none() || rng.u8(..20) == 0)
            {
                let answer = match question.parameter.as_ref().is_some_and(|parameter| parameter.is_typed) {
                    true => TYPED[rng.usize(..TYPED.len())],
                    false => &question.choices[rng.usize(..question.choices.len())].id,
                };
                assert!(draft.answer(question, answer).finished());
            }
        }
    }
    let Ok(Applied { mut scenario, summary, .. }) = draft.apply(&blank(), Progress::UNSEEN).finished() else {
        return false;
    };
    assert!(!summary.concat().contains("NaN"));
    let saved = link::read_any_length(&link::write(&scenario)).unwrap();
    assert_eq!(saved.problems, []);
    // A link lists GSIs before LSIs.
    scenario.table.indexes.sort_by_key(|index| !index.is_global());
    assert!(saved.scenario == scenario);
    true
}

fn check_mutations_of(seeds: &[&str]) {
    let mut read = 0;
    for round in 0..rounds() {
        let mut rng = Rng::with_seed(round);
        let texts: Vec<_> =
            (0..rng.usize(1..3)).map(|_| mutated(seeds[rng.usize(..seeds.len())], &mut rng)).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let outcome = std::panic::catch_unwind(|| check(&texts, &mut Rng::with_seed(round)));
        read += u64::from(outcome.unwrap_or_else(|_| panic!("round {round}: {texts:?}")));
    }
    assert!(read > rounds() / 10, "only {read} were read");
}

#[test]
fn mutated_files_are_read_whole_or_refused() {
    check_mutations_of(&SEEDS);
}

#[test]
fn mutated_templates_are_read_whole_or_refused() {
    check_mutations_of(&[&TEMPLATES[..], &[CONSOLE]].concat());
}

#[test]
fn mutated_scripts_are_read_whole_or_refused() {
    let [table, warm] = template::script::terraform_parts();
    check_mutations_of(&[&template::script::scheduled(), &table, &warm]);
}

#[test]
fn mutated_trace_text_is_read_whole_or_refused() {
    let seed = trace_as_text(&trace(&[CONSOLE], &[]));
    for round in 0..rounds() {
        if let Ok(trace) = trace_text::read(&mutated(&seed, &mut Rng::with_seed(round))).finished() {
            assert_eq!(trace_text::read(&trace_as_text(&trace)).finished(), Ok(trace), "round {round}");
        }
    }
}
