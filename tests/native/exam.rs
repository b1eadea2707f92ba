use dynamodb_capacity::calc::exam::{Answer, Answer::*, Trait, Trait::*, guide};

fn subsets() -> impl Iterator<Item = Vec<Trait>> {
    let chosen = |bits: u32| (0..Trait::ALL.len()).filter(move |n| bits >> n & 1 == 1).map(|n| Trait::ALL[n]);
    (1..1 << Trait::ALL.len()).map(move |bits| chosen(bits).collect())
}

#[test]
fn the_usual_questions_get_the_exams_answer() {
    let cases: [(&[Trait], Answer); 14] = [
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
    for (traits, answer) in cases {
        assert_eq!(guide(traits).unwrap().answer, answer, "{traits:?}");
    }
    assert_eq!(guide(&[]), None);
}

#[test]
fn every_set_of_traits_gets_a_whole_answer_in_any_order() {
    for traits in subsets() {
        let guidance = guide(&traits).unwrap();
        assert!(!guidance.deciding.is_empty(), "{traits:?}");
        assert!(guidance.deciding.iter().all(|one| traits.contains(one)), "{traits:?}");
        for answer in Answer::ALL {
            let loses = guidance.losers.iter().filter(|loser| loser.0 == answer).count();
            assert_eq!(loses, usize::from(answer != guidance.answer), "{traits:?}");
        }
        let reversed: Vec<_> = traits.iter().rev().chain(&traits).copied().collect();
        assert_eq!(guide(&reversed).unwrap(), guidance);
    }
}

#[test]
fn no_answer_goes_against_the_traffic() {
    for traits in subsets() {
        let answer = guide(&traits).unwrap().answer;
        let has = |one| traits.contains(&one);
        assert_eq!(answer == Scheduled, has(KnownJump), "{traits:?}");
        assert!(answer != Reserved || has(CanCommit), "{traits:?}");
        assert!(answer != Fixed || !(has(Gradual) || has(LeastOverhead)), "{traits:?}");
        if [Spiky, RarelyUsed, NewApplication].into_iter().any(has) {
            assert!(![Fixed, AutoScaling, Reserved].contains(&answer), "{traits:?}");
        }
    }
}

#[test]
fn traits_that_pull_apart_get_a_note_and_others_do_not() {
    let opposed =
        [(Steady, Spiky), (Predictable, NewApplication), (Spiky, CanCommit), (LowestCost, LeastOverhead)];
    for traits in subsets() {
        if opposed.iter().any(|(one, other)| traits.contains(one) && traits.contains(other)) {
            assert!(!guide(&traits).unwrap().conflicts.is_empty(), "{traits:?}");
        }
    }
    for one in Trait::ALL {
        assert!(guide(&[one]).unwrap().conflicts.is_empty(), "{one:?}");
    }
    assert!(guide(&[Steady, Predictable, LowestCost, CanCommit]).unwrap().conflicts.is_empty());
}

#[test]
fn keys_in_links_never_change() {
    assert_eq!(
        Trait::ALL.map(Trait::key).join(","),
        "steady,predictable,gradual,spiky,known-jump,rarely-used,new,settles,lowest-cost,least-overhead,commit"
    );
}
