//! Advice for tables that exist, from their metrics.

use dynamodb_capacity::calc::{
    Caveat, Direction, Lane, Metric, Mode, RaisedLimit, Scenario, Series, Term, ThrottleLimit, plan,
};
use dynamodb_capacity::export::comparison::{ComparedScenario, side_by_side};
use dynamodb_capacity::export::report;
use dynamodb_capacity::text::verdict;

use super::traces::recorded;
use super::{policies, tuned};
use crate::generate::scenario;

const WRITES: Lane = Lane::table(Direction::Write);
const MINUTES: usize = 14 * 1440;
const INCIDENT: std::ops::Range<usize> = 9000..9020;

fn each_minute(inside: f64, outside: f64) -> Vec<f64> {
    (0..MINUTES).map(|minute| if INCIDENT.contains(&minute) { inside } else { outside }).collect()
}

/// Writes in units a second, with further series of the table's writes.
fn imported(link: &str, writes: &[f64], more: &[(Metric, Vec<f64>)]) -> Scenario {
    let mut trace = (*recorded(&vec![0.0; MINUTES], writes, 1).workload.trace.unwrap()).clone();
    let series = |(metric, values)| Series { index: None, direction: Direction::Write, metric, values };
    trace.series.extend(more.iter().cloned().map(series));
    let mut scenario = scenario(link);
    scenario.workload.trace = Some(trace.into());
    scenario
}

const SCALED: &str = "current=provisioned&read-current=1&write-current=1000&write-target=70&write-min=10&write-max=9000\
                      &write-current-target=70&write-current-min=10&write-current-max=9000";

#[test]
fn todays_policy_is_replayed_on_a_scaled_trace() {
    let today = |scale: f64| {
        let link = format!("{SCALED}&scale={scale}");
        let plan = plan(&imported(&link, &[700.0; MINUTES], &[(Metric::Provisioned, vec![1000.0; MINUTES])]));
        assert!(plan.advice.saving.unwrap().0 >= 0.0);
        (plan.today.unwrap().offer.bill.throughput().0 / 0.4745).round()
    };
    assert_eq!([0.5, 1.0, 2.0].map(today), [500.0, 1000.0, 2000.0]);
}

#[test]
fn capacity_that_moves_by_an_unknown_policy_is_never_given_as_a_setting() {
    let more = [(Metric::Provisioned, each_minute(900.0, 800.0))];
    for scale in [1.0, 0.99] {
        let plan = plan(&imported(&format!("scale={scale}"), &[700.0; MINUTES], &more));
        assert!(
            plan.advice.keeps_today && !report::Report::of_table(&plan).markdown().contains("at a target")
        );
    }
}

#[test]
fn an_unknown_policy_is_not_trusted_with_more_traffic() {
    let more = [(Metric::Provisioned, each_minute(900.0, 800.0)), (Metric::Throttles, vec![0.0; MINUTES])];
    let advice = |scale: f64| {
        let plan = plan(&imported(&format!("scale={scale}"), &[700.0; MINUTES], &more));
        let notes: String = verdict::notes(&plan).iter().map(ToString::to_string).collect();
        assert!(!notes.contains("the table throttles"), "{notes}");
        (plan.advice.keeps_today, notes.contains("describe-scaling-policies"))
    };
    assert_eq!([0.5, 1.0, 3.0].map(advice), [(true, true), (true, false), (false, true)]);
}

#[test]
fn an_on_demand_table_that_was_throttled_gets_the_limit_raised() {
    let advice = |link: &str, served: f64| {
        let events = (Metric::Throttles, each_minute(60.0 * 2.0 * served, 0.0));
        plan(&imported(link, &each_minute(served, 100.0), &[events])).winner().mode
    };
    let capped = "current=on-demand&write-on-demand-max=500&write-current-on-demand-max=500";
    assert_eq!(advice(capped, 500.0), Mode::HigherMaximum);
    assert_eq!(advice("current=on-demand", 4000.0), Mode::PreWarmed);
}

#[test]
fn a_hot_key_that_is_only_a_guess_is_no_reason_for_less_capacity() {
    let advice = |link: &str, capacity: f64, events: Metric| {
        let more = [(Metric::Provisioned, vec![capacity; MINUTES]), (events, each_minute(300.0, 0.0))];
        plan(&imported(link, &[150.0; MINUTES], &more))
    };
    let guessed = advice("commit=3y", 400.0, Metric::Throttles);
    assert!(guessed.caveats().contains(&Caveat::KeepsCapacity(WRITES, 400)));
    for offer in guessed.offers.iter().filter(|offer| offer.trial.is_safe()) {
        assert!(offer.trial.run.lane(WRITES).changes.iter().all(|change| change.capacity.0 >= 400.0));
    }
    assert!(guessed.advice.keeps_today && guessed.advice.longer_commitment.is_none(), "nothing is reserved");
    let capped = advice("write-on-demand-max=700", 4000.0, Metric::Throttles);
    assert_eq!(capped.raised_limits(capped.winner()), [RaisedLimit::Maximum(WRITES, 4000)]);
    // The idle reads can still be lowered.
    let idle_reads =
        advice("current=provisioned&read-current=4000&write-current=400", 400.0, Metric::Throttles);
    assert_eq!(WRITES.resource.lanes().map(|lane| policies(idle_reads.winner())[lane].min), [1, 400]);
    assert!(
        advice("scale=0.5", 400.0, Metric::Throttles).caveats().contains(&Caveat::KeepsCapacity(WRITES, 200))
    );
    // On-demand costs $246 for these writes, and 4,000 WCU cost $1,898.
    assert_eq!(advice("", 4000.0, Metric::Throttles).winner().mode, Mode::OnDemand);
    let sure = advice("", 400.0, Metric::ThrottlesBy(ThrottleLimit::KeyRange));
    assert_eq!(sure.winner().trial.run.lane(WRITES).changes[0].capacity.0, 150.0 * 1.2);
}

#[test]
fn capacity_that_several_gsis_keep_for_a_hot_key_is_one_note() {
    let note = |capacities: [f64; 2]| {
        let mut scenario = imported("gsi1=aaa&gsi2=bbb", &[150.0; MINUTES], &[]);
        let mut trace = (*scenario.workload.trace.unwrap()).clone();
        for (name, capacity) in ["aaa", "bbb"].into_iter().zip(capacities) {
            let series = |(metric, values)| Series {
                index: Some(name.into()),
                direction: Direction::Write,
                metric,
                values,
            };
            let all = [
                (Metric::Units, vec![60.0 * 150.0; MINUTES]),
                (Metric::Provisioned, vec![capacity; MINUTES]),
                (Metric::Throttles, each_minute(300.0, 0.0)),
            ];
            trace.series.extend(all.map(series));
        }
        scenario.workload.trace = Some(trace.into());
        let mut notes = crate::words(&verdict::notes(&plan(&scenario)));
        notes.retain(|note| note.contains("probably by a hot key"));
        assert_eq!(notes.len(), 1, "{notes:?}");
        assert!(notes[0].starts_with("Writes on each of aaa and bbb were throttled"), "{notes:?}");
        notes.remove(0)
    };
    assert!(note([400.0, 400.0]).contains("less than the 400 WCU that each had"));
    assert!(note([400.0, 500.0]).contains("less than the capacity that each had"));
}

#[test]
fn an_on_demand_table_with_a_guessed_hot_key_is_not_moved_to_a_little_capacity() {
    let events = [(Metric::Throttles, each_minute(300.0, 0.0))];
    let plan = plan(&imported("current=on-demand", &[150.0; MINUTES], &events));
    assert!(plan.advice.keeps_today && plan.caveats().contains(&Caveat::KeepsCapacity(WRITES, 4000)));
}

#[test]
fn less_traffic_than_was_recorded_names_no_policy_for_the_incident() {
    let more = [(Metric::Provisioned, vec![200.0; MINUTES]), (Metric::Throttles, each_minute(600.0, 0.0))];
    let plan = plan(&imported("scale=0.9", &each_minute(200.0, 170.0), &more));
    assert!(plan.advice.keeps_today);
    assert!(!plan.caveats().iter().any(|caveat| matches!(caveat, Caveat::WouldHaveCarried(..))));
    assert_eq!(
        verdict::against_today(&plan, plan.advice.saving.unwrap()).to_string(),
        "The advice is to change nothing"
    );
}

#[test]
fn a_comparison_has_todays_bill_if_any_scenario_has_one() {
    let today = |links: &[&str]| {
        let column = |link: &&str| ComparedScenario::new(String::new(), &plan(&scenario(link)));
        let sections = side_by_side(&links.iter().map(column).collect::<Vec<_>>());
        let mut rows = sections.into_iter().flat_map(|section| section.rows);
        rows.find(|row| row.label == "Today's bill a month").map(|row| row.cells)
    };
    // 1,000 of each unit for 730 hours, at $0.00013 and $0.00065.
    let described = "writes=5&reads=5&current=provisioned&read-current=1000&write-current=1000";
    assert_eq!(today(&["writes=5", described]).unwrap(), ["—", "$569.40"]);
    assert_eq!(today(&["writes=5", "writes=6"]), None);
}

#[test]
fn an_estimated_peak_supports_no_reservation_and_accepted_throttling_is_still_reproduced() {
    let more =
        [(Metric::Provisioned, vec![1000.0; MINUTES]), (Metric::Throttles, each_minute(120_000.0, 0.0))];
    let plan = plan(&imported("commit=3y&throttling=5", &each_minute(1000.0, 600.0), &more));
    assert!(plan.winner().mode.term().is_none() && plan.commitment(Term::OneYear).unwrap().saving().0 > 0.0);
    assert!(!plan.caveats().contains(&Caveat::ThrottlingNotReproduced));
    let one_year = plan.offer(Mode::Reserved(Term::OneYear)).unwrap();
    assert!(plan.caveats().contains(&Caveat::EstimateBarsReservation(one_year)));
}

#[test]
fn a_schedule_is_not_sized_for_a_spike_that_came_once() {
    let mut writes: Vec<f64> =
        (0..MINUTES).map(|minute| if minute % 1440 < 720 { 300.0 } else { 100.0 }).collect();
    writes[INCIDENT].fill(5000.0);
    let plan = plan(&imported("", &writes, &[]));
    assert_eq!(policies(tuned(&plan))[Lane::table(Direction::Write)].schedule, []);
}

#[test]
fn the_verdict_says_when_it_drops_a_live_schedule() {
    let link = format!(
        "{SCALED}&write-current-schedule=08:00/fri/3000/;20:00/fri/10/&write-current-other-actions=month-end&writes=700\
         &peak-writes=1400&shape=smooth"
    );
    let plan = plan(&scenario(&link));
    assert!(
        [Caveat::DropsSchedule, Caveat::OtherActionsStay].iter().all(|each| plan.caveats().contains(each))
    );
}

#[test]
fn a_class_that_pays_only_in_another_mode_says_which_and_owned_blocks_are_not_the_free_tier() {
    let plan = plan(&scenario(
        "reads=100&writes=50&current=provisioned&current-class=standard&read-current=600&write-current=600&storage=2TB\
         &owned-rcu=600&owned-wcu=600",
    ));
    // The blocks cover today's capacity in Standard. They cover nothing in Standard-IA, where 600 units are too many.
    assert!(
        plan.advice.keeps_today && plan.class_choice().other_mode.is_some_and(|mode| mode != Mode::OnDemand)
    );
    assert!(!plan.caveats().contains(&Caveat::MayBeFreeToday) && !plan.is_at_list_prices());
}
