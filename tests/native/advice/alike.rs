//! What is the same for many GSIs is said once.

use dynamodb_capacity::calc::{Direction, Mode, Plan};
use dynamodb_capacity::export::{self, Format, Scope};
use dynamodb_capacity::text::{tuning, units};

use super::planned;
use crate::words;

fn with_gsis(link: &str) -> Plan {
    planned(&(1..=20).fold(link.to_owned(), |link, number| format!("{link}&gsi{number}=by-{number}")))
}

#[test]
fn twenty_like_gsis_share_a_line() {
    let plan = with_gsis("writes=100");
    assert_eq!(
        words(&tuning::advised(&plan)),
        ["Writes: 120 WCU.", "Writes on each of the 20 GSIs: 120 WCU."]
    );
    let (titles, _): (Vec<_>, Vec<_>) =
        units::on_gsis(&plan.baseline(), Direction::Write).into_iter().unzip();
    assert_eq!(words(&titles), ["100 WCU more on each of the 20 GSIs"]);
}

#[test]
fn a_gsi_that_differs_keeps_its_own_line_and_the_others_are_named() {
    let plan = planned("writes=100&gsi1=aaa&gsi2=bbb&gsi2-share=50&gsi3=ccc");
    assert_eq!(
        words(&tuning::advised(&plan))[1..],
        ["Writes on each of aaa and ccc: 120 WCU.", "Writes on bbb: 60 WCU."]
    );
}

#[test]
fn an_export_lists_a_shared_change_once() {
    let plan = with_gsis("writes=100");
    let setup = &plan.offer(Mode::Fixed).unwrap().trial.setup;
    let exported = export::export(&plan.scenario, setup, &plan.demand.peaks(), Format::Cli, Scope::Capacity);
    let lines = export::in_brief(&plan.scenario, &exported.unwrap().changes);
    let about = |start: &str| Vec::from_iter(lines.iter().filter(|line| line.starts_with(start)));
    assert_eq!(about("Writes on"), ["Writes on each of the 20 GSIs: capacity becomes 120 WCU."]);
    assert_eq!(about("Writes:"), ["Writes: capacity becomes 120 WCU."]);
}

#[test]
fn a_warm_throughput_that_many_gsis_do_not_need_is_mentioned_once() {
    // A new on-demand table or GSI serves 4,000 writes a second.
    let plan = with_gsis(&String::from_iter(
        (1..=20).map(|number| format!("gsi{number}-write-warm=1000&")).chain(["writes=1".into()]),
    ));
    let cautions = export::cautions(&plan, plan.offer(Mode::OnDemand).unwrap(), Scope::Capacity);
    assert_eq!(
        words(&cautions),
        [
            "The warm throughput of 1,000 for writes on each of the 20 GSIs is left out: on-demand already gives 4,000, and it cannot be lowered."
        ]
    );
}
