//! An example's peaks give way to a usual rate, and nobody else's do.

use std::rc::Rc;

use dynamodb_capacity::link::{self, examples};

use super::Memory;
use super::user::User;
use crate::generate::key;

/// The opening example's peak reads and peak writes.
const EXAMPLE: [&str; 2] = ["5000", "1000"];
const NONE: [&str; 2] = ["", ""];

fn peaks(user: &User) -> [String; 2] {
    ["peak-reads", "peak-writes"].map(|name| user.get(name))
}

/// The field beside which the page offers to bring them back.
fn offer(user: &User) -> Option<String> {
    user.tab.desk().line.example_peaks.gave_way_to().map(|key| key.to_string())
}

fn peaks_after_typing_reads(mut user: User) -> [String; 2] {
    user.type_in("reads", "/s", "80");
    peaks(&user)
}

fn example_link() -> String {
    link::write(&examples::ALL[0].scenario())
}

#[test]
fn both_peaks_give_way_to_either_usual_rate_even_to_the_same_number() {
    for (field, text) in [("reads", "80"), ("writes", "7"), ("writes", "100"), ("op1-rate", "80")] {
        let mut user = User::alone("");
        user.type_in(field, "/s", text);
        assert_eq!(peaks(&user), NONE);
        assert_eq!(offer(&user).unwrap(), field);
        assert!(!user.tab.address(&user.page).contains("peak-reads"), "the link is what is seen");
    }
}

#[test]
fn refused_text_takes_nothing_away() {
    let mut user = User::alone("");
    user.edit("reads", "/s", &["8"]);
    assert_eq!(peaks(&user), NONE);
    user.edit("reads", "/s", &["8x"]);
    assert_eq!(*user.tab.editor.scenario(), examples::ALL[0].scenario());
    assert_eq!(offer(&user), None);
    user.edit("reads", "/s", &["8", "80"]);
    assert_eq!(peaks(&user), NONE);
}

#[test]
fn the_rate_and_the_peaks_are_one_step_to_undo_and_bringing_them_back_is_another() {
    let mut user = User::alone("");
    user.type_in("reads", "/s", "800");
    user.tab.undo();
    assert_eq!(*user.tab.editor.scenario(), examples::ALL[0].scenario());
    assert_eq!((offer(&user), user.tab.editor.can_undo()), (None, false));
    user.tab.redo();
    user.type_in("read-size", "KB", "3");
    user.tab.editor.bring_back_peaks();
    assert_eq!(peaks(&user), EXAMPLE);
    assert_eq!([user.get("reads"), user.get("read-size")], ["800", "3KB"]);
    assert_eq!(offer(&user), None);
    user.tab.undo();
    assert_eq!(peaks(&user), NONE);
    assert_eq!(offer(&user).unwrap(), "reads");
}

#[test]
fn a_peak_that_was_brought_back_or_shaped_or_saved_stays() {
    let adoptions: [fn(&mut User); 4] = [
        |user| {
            user.type_in("writes", "/s", "7");
            user.tab.editor.bring_back_peaks();
        },
        |user| user.type_in("peak-hours", "", "2"),
        |user| user.choose("shape", "office"),
        |user| user.tab.save("Shop"),
    ];
    for adopt in adoptions {
        for reloads in [false, true] {
            let mut user = User::alone("");
            adopt(&mut user);
            if reloads {
                user.reload();
            }
            assert_eq!(peaks_after_typing_reads(user), EXAMPLE);
        }
    }
}

#[test]
fn a_typed_peak_stays_even_if_it_is_the_examples_number() {
    for typed in ["900", "5000"] {
        let mut user = User::alone("");
        user.type_in("peak-reads", "/s", typed);
        user.type_in("reads", "/s", "80");
        assert_eq!(peaks(&user), [typed, "1000"]);
        user.type_in("writes", "/s", "7");
        assert_eq!(peaks(&user), [typed, ""]);
    }
}

#[test]
fn the_offer_ends_when_the_user_types_a_peak_or_removes_an_operation() {
    let mut user = User::alone("");
    user.type_in("reads", "/s", "80");
    user.type_in("peak-writes", "/s", "300");
    assert_eq!(offer(&user), None);

    let mut all = examples::ALL.iter().map(examples::Example::scenario);
    user.tab.open_example(all.find(|example| example.workload.operations.len() > 3).unwrap());
    user.type_in("op3-rate", "/s", "5");
    assert_eq!((offer(&user).unwrap(), user.get("op4-peak")), ("op3-rate".into(), String::new()));
    user.tab.editor.overhaul("Removed.", &mut |scenario| drop(scenario.workload.operations.remove(2)));
    assert_eq!(offer(&user), None);
}

#[test]
fn a_links_peak_stays_even_if_the_link_is_the_examples() {
    let link = example_link();
    for fragment in [link.clone(), format!("{link}&embed=units"), "embed=units&lock=peak-reads".to_owned()] {
        assert_eq!(peaks_after_typing_reads(User::alone(&fragment)), EXAMPLE, "{fragment}");
        let mut user = User::alone("");
        user.follow_link(&fragment);
        assert_eq!(peaks_after_typing_reads(user), EXAMPLE, "{fragment}, loaded over the example");
        let mut user = User::alone("");
        user.visits.go_to(&mut user.tab, &fragment, None);
        assert_eq!(peaks_after_typing_reads(user), EXAMPLE, "{fragment}, typed in the address bar");
    }
    assert_eq!(
        peaks_after_typing_reads(User::alone("embed=units")),
        NONE,
        "this link has no peak of its own"
    );
}

#[test]
fn a_reload_or_a_later_visit_carries_on_from_either_side_of_the_change() {
    let shared = Rc::new(Memory::new());
    let mut user = User::at(&shared, "");
    user.type_in("read-size", "KB", "3");
    user.reload();
    assert_eq!(peaks_after_typing_reads(User::at(&shared, "")), NONE);
    user.type_in("reads", "/s", "90");
    user.reload();
    for mut user in [User::at(&shared, ""), user] {
        assert_eq!(peaks(&user), NONE);
        user.tab.editor.bring_back_peaks();
        assert_eq!(peaks(&user), EXAMPLE);
    }
}

#[test]
fn back_from_a_link_returns_to_the_offer() {
    let mut user = User::alone("");
    user.type_in("reads", "/s", "80");
    let first = user.visits.current;
    user.visits.go_to(&mut user.tab, "reads=1&peak-reads=2", None);
    assert_eq!(offer(&user), None);
    user.visits.go_to(&mut user.tab, "", Some(first));
    assert_eq!(user.tab.desk().line.example_peaks.gave_way_to(), Some(key("reads")));
}
