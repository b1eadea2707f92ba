//! Every screen gives one figure.

use std::cell::OnceCell;

use dynamodb_capacity::calc::{Baseline, Direction, Mode, Plan, Planner, Scenario, Term, finish, plan};
use dynamodb_capacity::chart::costs;
use dynamodb_capacity::export::report;
use dynamodb_capacity::link::{self, settings};
use dynamodb_capacity::text::number::round_money;
use dynamodb_capacity::text::{self, Figure};
use fastrand::Rng;

use super::study::pattern;
use super::traces::{KINDS, trace};
use super::tuned;
use crate::generate::{key, random_scenario, rounds, scenario};

/// In turn an everyday pattern, a trace and a wild scenario, with a policy typed over some of them.
fn varied(seed: u64) -> Scenario {
    let rng = &mut Rng::with_seed(seed);
    let mut scenario = match seed % 3 {
        0 => scenario(&pattern(seed, 0, 1.0)),
        1 => trace(rng.choice(KINDS).unwrap(), rng.usize(2..10), seed),
        _ => return random_scenario(rng),
    };
    let mut set = |name: &str, value: String| drop(settings::set(&mut scenario, key(name), &value));
    set("commit", rng.choice(["none", "1y", "3y"]).unwrap().to_owned());
    set("region", rng.choice(["us-east-1", "eu-west-1"]).unwrap().to_owned());
    for lane in ["read", "write"].into_iter().filter(|_| seed.is_multiple_of(2)) {
        set(&format!("{lane}-target"), rng.u32(20..=90).to_string());
        set(&format!("{lane}-min"), (10f64.powf(1.0 + 3.0 * rng.f64()) as u64).to_string());
    }
    scenario
}

fn assert_one_figure(plan: &Plan, seed: u64) {
    let winner = plan.winner();
    let bill = round_money(winner.total());
    assert!(text::verdict::headline(plan).to_string().ends_with(&format!("{bill} a month")), "seed {seed}");
    let row = if plan.advice.keeps_today {
        Figure::Today(winner.total())
    } else {
        Figure::Total(winner.mode, winner.total())
    };
    assert!(Figure::of_plan(plan).contains(&row), "seed {seed}");
    if !plan.advice.keeps_today {
        let exported = text::bill::after_export(plan.advised_as(winner.base()).unwrap());
        assert!(exported.to_string().contains(&format!("{bill} a month")), "seed {seed}");
    }
    let csv = report::comparison_csv(plan);
    let chosen: Vec<f64> = csv
        .lines()
        .filter(|line| line.ends_with(",yes"))
        .map(|line| line.split(',').nth(2).unwrap().parse().unwrap())
        .collect();
    assert!(
        chosen.len() == 1 && (chosen[0] - winner.total().0).abs() <= 1e-6 * (1.0 + chosen[0]),
        "seed {seed}"
    );

    let chart = costs::break_even(plan);
    for offer in plan.offers.iter().filter(|offer| !offer.mode.is_on_demand() && offer.mode != Mode::Fixed) {
        let mark = chart.marks.iter().find(|mark| mark.label == text::mode(offer.mode));
        assert!(mark.is_none_or(|mark| mark.points[0].1 == offer.bill.throughput().0), "seed {seed}");
        assert!(mark.is_some() || offer != winner, "seed {seed}");
    }
    for commitment in Term::BOTH.into_iter().filter_map(|term| plan.commitment(term)) {
        assert_eq!(commitment.offer, plan.offer(Mode::Reserved(commitment.term)).unwrap(), "seed {seed}");
        assert!(winner.mode.term().is_some() || commitment.against == winner, "seed {seed}");
        for chart in Direction::BOTH.into_iter().filter_map(|direction| costs::blocks(commitment, direction))
        {
            let dot = chart.marks.last().unwrap().points[0].1;
            assert!((dot - commitment.offer.total().0).abs() <= 1e-9 * dot, "seed {seed}");
        }
    }
}

#[test]
fn the_verdict_its_row_the_charts_the_commitment_and_the_export_give_one_figure() {
    rounds(90).for_each(|seed| assert_one_figure(&plan(&varied(seed)), seed));
}

#[test]
fn tuned_is_safe_and_never_dearer_than_a_safe_policy_that_was_typed() {
    let mut safe_and_typed = 0;
    for seed in rounds(150) {
        let plan = plan(&varied(seed));
        let Some(own) = plan.offer(Mode::AutoScaling) else { continue };
        assert!(tuned(&plan).trial.is_safe(), "seed {seed}");
        assert!(!own.trial.is_safe() || tuned(&plan).total() <= own.total(), "seed {seed}");
        safe_and_typed += usize::from(own.trial.is_safe() && plan.scenario.policy.write.min.is_some());
    }
    assert!(safe_and_typed >= 5);
}

#[test]
fn the_recommended_keys_pin_what_was_recommended() {
    for seed in rounds(90) {
        let first = plan(&varied(seed));
        let winner = first.winner();
        if first.advice.keeps_today {
            continue;
        }
        let keys = link::recommended::keys(&first);
        let own = link::write_settings(&first.scenario);
        let read = link::read(&format!("{own}&{keys}")).unwrap();
        assert_eq!(read.problems, link::read(&own).unwrap().problems, "seed {seed}: {keys}");
        let mut pinned = read.scenario;
        pinned.workload.trace.clone_from(&first.scenario.workload.trace);
        let own = match winner.base() {
            Mode::Tuned => Mode::AutoScaling,
            Mode::HigherMaximum | Mode::PreWarmed => Mode::OnDemand,
            other => other,
        };
        assert_eq!(plan(&pinned).offer(own).unwrap().trial.run, winner.trial.run, "seed {seed}: {keys}");
    }
}

#[test]
fn the_bills_that_are_shown_before_the_search_are_those_of_the_plan() {
    for seed in rounds(30) {
        let early = OnceCell::new();
        let keep = |baseline: &Baseline| early.set(baseline.clone()).unwrap();
        let plan = finish(Plan::after(Planner::WHOLE, &Default::default(), varied(seed), &keep));
        let early = early.get().unwrap();
        assert_eq!(early.fixed_capacity, plan.break_even.capacity, "seed {seed}");
        for mode in Baseline::MODES {
            assert_eq!(early.bill(mode), plan.offer(mode).map(|offer| &offer.bill), "seed {seed}");
        }
    }
}
