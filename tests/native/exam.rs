use Clue::*;
use ExamAnswer::*;
use dynamodb_capacity::calc::{Clue, ExamAnswer, exam_guidance};
use dynamodb_capacity::link::settings::CLUES;

fn subsets() -> impl Iterator<Item = Vec<Clue>> {
    let chosen = |bits: u32| (0..CLUES.len()).filter(move |n| bits >> n & 1 == 1).map(|n| CLUES[n].1);
    (1..1 << CLUES.len()).map(move |bits| chosen(bits).collect())
}

#[test]
fn the_usual_questions_get_the_exams_answer() {
    let cases: [(&[Clue], ExamAnswer); 14] = [
        (&[Spiky], OnDemand),
        (&[NewApplication], OnDemand),
        (&[RarelyUsed, LowestCost], OnDemand),
        (&[LeastOverhead], OnDemand),
        (&[Steady, Predictable, LowestCost], Fixed),
        (&[Predictable, Gradual], AutoScaling),
        (&[Predictable, Gradual, LowestCost, LeastOverhead], AutoScaling),
        (&[Steady, CanCommit], Reserved),
        (&[NewApplication, SettlesLater], StartThenMove),
        (&[KnownJump], Scheduled),
        (&[Predictable, KnownJump, LowestCost], Scheduled),
        (&[Steady, Spiky], OnDemand),
        (&[Spiky, CanCommit, LowestCost], OnDemand),
        (&[NewApplication, Steady, CanCommit], StartThenMove),
    ];
    for (clues, answer) in cases {
        assert_eq!(exam_guidance(clues).unwrap().answer, answer, "{clues:?}");
    }
    assert_eq!(exam_guidance(&[]), None);
}

#[test]
fn every_set_of_traits_gets_a_whole_answer_in_any_order() {
    for clues in subsets() {
        let guidance = exam_guidance(&clues).unwrap();
        assert!(!guidance.deciding.is_empty(), "{clues:?}");
        assert!(guidance.deciding.iter().all(|one| clues.contains(one)), "{clues:?}");
        for answer in ExamAnswer::ALL {
            let loses = guidance.losers.iter().filter(|loser| loser.0 == answer).count();
            assert_eq!(loses, usize::from(answer != guidance.answer), "{clues:?}");
        }
        let reversed: Vec<_> = clues.iter().rev().chain(&clues).copied().collect();
        assert_eq!(exam_guidance(&reversed).unwrap(), guidance);
    }
}

#[test]
fn no_answer_goes_against_the_traffic() {
    for clues in subsets() {
        let answer = exam_guidance(&clues).unwrap().answer;
        let has = |one| clues.contains(&one);
        assert_eq!(answer == Scheduled, has(KnownJump), "{clues:?}");
        assert!(answer != Reserved || has(CanCommit), "{clues:?}");
        assert!(answer != Fixed || !(has(Gradual) || has(LeastOverhead)), "{clues:?}");
        if [Spiky, RarelyUsed, NewApplication].into_iter().any(has) {
            assert!(![Fixed, AutoScaling, Reserved].contains(&answer), "{clues:?}");
        }
    }
}

#[test]
fn clues_that_pull_apart_get_a_note_and_others_do_not() {
    let opposed =
        [(Steady, Spiky), (Predictable, NewApplication), (Spiky, CanCommit), (LowestCost, LeastOverhead)];
    for clues in subsets() {
        if opposed.iter().any(|(one, other)| clues.contains(one) && clues.contains(other)) {
            assert!(!exam_guidance(&clues).unwrap().tensions.is_empty(), "{clues:?}");
        }
    }
    for &(_, one) in CLUES {
        assert!(exam_guidance(&[one]).unwrap().tensions.is_empty(), "{one:?}");
    }
    assert!(exam_guidance(&[Steady, Predictable, LowestCost, CanCommit]).unwrap().tensions.is_empty());
}

#[test]
fn keys_in_links_never_change() {
    assert_eq!(
        CLUES.iter().map(|clue| clue.0).collect::<Vec<_>>().join(","),
        "steady,predictable,gradual,spiky,known-jump,rarely-used,new,settles,lowest-cost,least-overhead,commit"
    );
}
