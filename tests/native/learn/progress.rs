use dynamodb_capacity::calc::Percent;
use dynamodb_capacity::learn::{Progress, StoredError, Topic};

fn sync(tab: &mut Progress, storage: &mut Option<String>) -> Result<(), StoredError> {
    tab.sync(storage.clone().as_deref(), &mut |text| {
        *storage = Some(text.to_owned());
        true
    })
}

#[test]
fn two_tabs_lose_no_answer_and_count_none_twice() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut tabs, mut storage) = ([Progress::default(), Progress::default()], None);
    let mut expected = [(0, 0); Topic::ALL.len()];
    for _ in 0..2000 {
        let (tab, place, right) =
            (&mut tabs[random.usize(..2)], random.usize(..Topic::ALL.len()), random.bool());
        tab.record(Topic::ALL[place], right);
        expected[place] = (expected[place].0 + u64::from(right), expected[place].1 + 1);
        match random.u8(..3) {
            0 => sync(tab, &mut storage).unwrap(),
            1 => assert_eq!(tab.sync(storage.as_deref(), &mut |_| false), Err(StoredError::Refused)),
            _ => {}
        }
    }
    for tab in [0, 1, 0] {
        sync(&mut tabs[tab], &mut storage).unwrap();
    }
    assert_eq!(tabs[0], tabs[1]);
    assert_eq!(
        Topic::ALL.map(|topic| tabs[0].tally(topic)).map(|tally| (tally.right, tally.answered)),
        expected
    );
}

#[test]
fn nothing_unreadable_or_newer_is_saved_over() {
    let unreadable = [
        "",
        "{",
        "[1]",
        "null",
        r#"{"version":1}"#,
        r#"{"version":1,"topics":[]}"#,
        r#"{"version":1,"topics":{"reads":7}}"#,
        r#"{"version":1,"topics":{"reads":{"right":-1,"answered":1,"recent":[]}}}"#,
        r#"{"version":1,"topics":{"reads":{"right":2,"answered":1,"recent":[]}}}"#,
    ];
    let cases = unreadable.map(|text| (text, StoredError::Unreadable));
    for (text, error) in cases.into_iter().chain([(r#"{"version":2}"#, StoredError::Newer(2))]) {
        let (mut tab, mut storage) = (Progress::default(), Some(text.to_owned()));
        tab.record(Topic::Modes, true);
        assert_eq!(sync(&mut tab, &mut storage), Err(error), "{text}");
        assert_eq!(storage.unwrap(), text);
        assert_eq!(tab.tally(Topic::Modes).right, 1);
    }
}

#[test]
fn the_first_format_still_loads_and_unknown_topics_are_kept() {
    let text =
        r#"{"version":1,"topics":{"streams":[3],"reads":{"right":1,"answered":2,"recent":[true,false]}}}"#;
    let (mut tab, mut storage) = (Progress::default(), Some(text.to_owned()));
    sync(&mut tab, &mut storage).unwrap();
    assert_eq!(storage.as_deref(), Some(text), "loading writes nothing");
    assert_eq!(tab.tally(Topic::Reads).percent(), Some(Percent(50.0)));
    assert_eq!(tab.tally(Topic::Writes).percent(), None);
    tab.record(Topic::Reads, true);
    sync(&mut tab, &mut storage).unwrap();
    assert!(storage.unwrap().contains(r#""streams":[3]"#));
}

#[test]
fn early_mistakes_wear_off() {
    let mut progress = Progress::default();
    (0..20).for_each(|_| progress.record(Topic::Reads, false));
    assert!(progress.tally(Topic::Reads).is_weak());
    (0..8).for_each(|_| progress.record(Topic::Reads, true));
    let tally = progress.tally(Topic::Reads);
    assert_eq!((tally.is_weak(), tally.percent(), tally.answered), (false, Some(Percent::ALL), 28));
}

#[test]
fn saving_keeps_fields_that_it_does_not_know_and_takes_null_as_untried() {
    let mut progress = Progress::default();
    progress.record(Topic::Reads, true);
    let mut saved = String::new();
    let stored = r#"{"streak":5,"topics":{"reads":null},"version":1}"#;
    let mut save = |text: &str| {
        saved = text.to_owned();
        true
    };
    progress.sync(Some(stored), &mut save).unwrap();
    assert_eq!(
        saved,
        r#"{"streak":5,"topics":{"reads":{"answered":1,"recent":[true],"right":1}},"version":1}"#
    );
}
