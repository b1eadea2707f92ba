use std::collections::BTreeSet;

use dynamodb_capacity::learn::problem::{Problem, ProblemKind};
use dynamodb_capacity::learn::slip::Slip;
use dynamodb_capacity::learn::slip::Slip::*;

/// Works a problem from its words alone, as a student does, in whole tenths of a KB and half units.
pub fn solve(prompt: &str) -> u64 {
    let says = |words: &str| prompt.contains(words);
    let figure = |word: &str| word.replace(',', "").parse::<f64>().ok();
    let tenths: Vec<u64> = prompt.split(' ').filter_map(figure).map(|n| (n * 10.0).round() as u64).collect();
    let step = if says("RCU") { 40 } else { 10 };
    let manners = [("eventually", 1), ("strongly", 2), ("standard", 2), ("transactional", 4)];
    let stated: Vec<_> = manners.iter().filter(|manner| says(manner.0)).collect();
    assert_eq!(stated.len(), 1, "{prompt}");
    let exactly = |top: u64, bottom: u64| {
        assert_eq!(top % bottom, 0, "the answer is not whole: {prompt}");
        top / bottom
    };
    let (first, halves) = (tenths[0] / 10, stated[0].1);
    if says("A table has") {
        return exactly(first * 2, tenths[1].div_ceil(step) * halves);
    }
    let steps = match tenths[1..] {
        [items, size] if says("Query") => (items / 10 * size).div_ceil(step),
        [items, size] if says("Batch") || says("transactions") => items / 10 * size.div_ceil(step),
        [before, after] if says(" from ") => before.max(after).div_ceil(step),
        [size, _] if says("GSI") => size.div_ceil(step),
        [size] => size.div_ceil(step),
        _ => panic!("unexpected figures: {prompt}"),
    };
    let entries = u64::from(says("GSI")) + u64::from(says("changes the GSI's key"));
    let in_gsi = entries * tenths.last().unwrap().div_ceil(10);
    exactly(first * (steps * halves + in_gsi * 2), if says("a minute") { 120 } else { 2 })
}

#[test]
fn every_problem_has_one_right_answer_which_its_words_confirm() {
    for kind in ProblemKind::ALL {
        let mut prompts = BTreeSet::new();
        for seed in 0..10_000 {
            let problem = Problem::new(kind, seed);
            let prompt = problem.prompt();
            let answer = solve(&prompt) as f64;
            assert_eq!(problem.answer(), answer, "{prompt}");
            assert!(problem.is_right(answer) && problem.slips(answer).is_empty(), "{prompt}");
            for wrong in [answer - 1.0, answer + 1.0, answer + 0.01, answer / 2.0, answer * 2.0] {
                assert!(!problem.is_right(wrong), "{prompt}");
            }
            if prompts.insert(prompt) {
                let last = problem.working().pop().unwrap().to_string().replace(',', "");
                assert!(last.ends_with(&format!("= {answer} {}.", problem.unit())), "{last}");
            }
        }
        assert!(prompts.len() >= 200, "{kind:?} has only {} problems", prompts.len());
    }
}

fn find(words: &[&str]) -> Problem {
    let all = (0..10_000).flat_map(|seed| ProblemKind::ALL.map(|kind| Problem::new(kind, seed)));
    let mut matching = all.filter(|problem| words.iter().all(|part| problem.prompt().contains(part)));
    matching.next().unwrap_or_else(|| panic!("no problem says {words:?}"))
}

#[test]
fn every_slip_is_recognised() {
    type Case = (&'static [&'static str], &'static [(f64, &'static [Slip])]);
    let cases: [Case; 10] = [
        (
            &["reads 10 items a second, each of 9 KB", "strongly"],
            &[
                (22.5, &[NotRounded]),
                (23.0, &[RoundedTotal]),
                (20.0, &[RoundedDown]),
                (90.0, &[WrongStep]),
                (15.0, &[Halved]),
                (31.0, &[]),
            ],
        ),
        (&["reads 10 items a second, each of 9 KB", "eventually"], &[(30.0, &[NotHalved])]),
        (&["writes 600 items a minute", "of 6 KB"], &[(3600.0, &[MissedMinute]), (20.0, &[WrongStep])]),
        (&["writes 10 items a second, each of 6 KB", "transactional"], &[(60.0, &[NotDoubled])]),
        (
            &["10 BatchGetItem calls", "8 items of 1.5 KB", "strongly"],
            &[(30.0, &[NotRounded, RoundedTogether]), (10.0, &[OneItem])],
        ),
        (&["10 Query calls", "8 items of 1.5 KB", "strongly"], &[(80.0, &[RoundedApart])]),
        (&["updates 10 items", "from 6 KB to 4 KB"], &[(40.0, &[SmallerSize])]),
        (
            &["adds 10 new items", "of 3 KB", "entry of 0.5 KB", "transactional"],
            &[(60.0, &[MissedIndex]), (90.0, &[WholeItemInIndex]), (80.0, &[DoubledIndex])],
        ),
        (&["updates 10 items", "of 3 KB", "entry of 0.5 KB"], &[(40.0, &[MissedKeyChange])]),
        (
            &["has 30 RCU", "of 9 KB", "strongly"],
            &[(90.0, &[Multiplied]), (13.33, &[NotRounded]), (13.0, &[RoundedTotal])],
        ),
    ];
    let mut seen = Vec::new();
    for (words, replies) in cases {
        let problem = find(words);
        for &(typed, slips) in replies {
            assert_eq!(problem.slips(typed), slips, "{typed} for {}", problem.prompt());
            seen.extend(slips);
        }
    }
    assert!(Slip::ALL.iter().all(|slip| seen.contains(&slip)));
}

#[test]
fn the_working_goes_step_by_step() {
    assert_eq!(
        find(&["reads 600 items a minute", "of 6 KB", "eventually"])
            .working()
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [
            "Round the item up to whole steps of 4 KB: 6 KB takes 2 steps.",
            "An eventually consistent read costs half a unit for each step: 2 × 0.5 = 1 unit.",
            "Capacity is per second: 600 ÷ 60 = 10 a second.",
            "10 a second × 1 unit = 10 RCU.",
        ]
    );
}
