//! The advice, judged on traffic that it was not worked out on. `docs/advice.md` has the method and the figures.
//! `FUZZ_ROUNDS=1000 cargo test --release --test native study -- --nocapture` prints them.

use std::f64::consts::TAU;

use dynamodb_capacity::calc::{Demand, Plan, Rules, Scenario, finish, plan, simulate};
use fastrand::Rng;

use super::planned;
use super::traces::recorded;
use crate::generate::rounds;

const MINUTES: usize = 14 * 1440;

fn fortnight(means: [f64; 2], spikes: usize, rng: &mut Rng) -> Scenario {
    let [mut reads, mut writes] = means.map(|mean| {
        let rate = |minute: usize| {
            mean * (1.0 - 0.7 * (TAU * minute as f64 / 1440.0).cos()) * (0.9 + 0.2 * rng.f64())
        };
        (0..MINUTES).map(rate).collect::<Vec<_>>()
    });
    for _ in 0..spikes {
        let (start, length, factor) = (rng.usize(..MINUTES - 50), rng.usize(2..=50), 3.0 + 6.0 * rng.f64());
        for rates in [&mut reads, &mut writes] {
            rates[start..start + length].iter_mut().for_each(|rate| *rate *= factor);
        }
    }
    recorded(&reads, &writes, 1)
}

/// The advice for one fortnight, and whether its setup throttles in the next.
fn advise_and_replay(seed: u64, spikes: usize) -> (Plan, bool) {
    let rng = &mut Rng::with_seed(seed);
    // A smooth table is large enough for tuning to save $10. A spiky one is small enough for on-demand to serve any spike.
    let least = if spikes == 0 { 200.0 } else { 20.0 };
    let means = [(); 2].map(|()| least * 10f64.powf(rng.f64()));
    let advised = plan(&fortnight(means, spikes, rng));
    let next = fortnight(means, spikes, rng);
    let run = simulate(&finish(Demand::of(&next)), &advised.winner().trial.setup, &Rules::of(&next));
    (advised, run.throttled() > 0.0)
}

fn over_on_demand(plan: &Plan) -> f64 {
    plan.winner().total().0 / plan.offers.on_demand().total().0
}

#[test]
fn on_smooth_days_the_next_fortnight_never_throttles_and_costs_under_half() {
    let mut ratios = Vec::new();
    for seed in rounds(20) {
        let (plan, throttles) = advise_and_replay(10_000 + seed, 0);
        assert!(!throttles, "seed {seed}");
        ratios.push(over_on_demand(&plan));
    }
    let highest = ratios.iter().copied().fold(0.0, f64::max);
    println!(
        "smooth: {:.3} of on-demand on average, {highest:.3} at most",
        ratios.iter().sum::<f64>() / ratios.len() as f64
    );
    assert!(highest <= 0.47);
}

#[test]
fn with_one_to_three_spikes_at_most_one_next_fortnight_in_ten_throttles() {
    let (mut periods, mut throttled) = (0, 0);
    for spikes in 1..=3 {
        let results: Vec<_> = rounds(40)
            .map(|seed| advise_and_replay(20_000 * spikes as u64 + seed, spikes))
            .map(|(plan, throttles)| (over_on_demand(&plan), throttles))
            .collect();
        let count = results.iter().filter(|result| result.1).count();
        let mean = results.iter().map(|result| result.0).sum::<f64>() / results.len() as f64;
        println!("{spikes} spikes: {count} of {} throttle, at {mean:.3} of on-demand", results.len());
        (periods, throttled) = (periods + results.len(), throttled + count);
    }
    assert!(10 * throttled <= periods, "{throttled} of {periods}");
}

/// A pattern's link, with peaks of `least` to 20 times the usual rates, and with one of its four rates multiplied.
fn pattern_from(least: f64, seed: u64, changed: usize, factor: f64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut rates = [0.0; 4];
    for usual in [0, 2] {
        rates[usual] = 10.0 * 200f64.powf(rng.f64());
        rates[usual + 1] = rates[usual] * least * (20.0 / least).powf(rng.f64());
    }
    rates[changed] *= factor;
    let [reads, peak_reads, writes, peak_writes] = rates;
    format!(
        "reads={reads:.4}&peak-reads={peak_reads:.4}&writes={writes:.4}&peak-writes={peak_writes:.4}&read-size={}KB&shape={}\
         &peak-hours={}&ramp={}&peak-start={:02}:00",
        rng.u8(1..12),
        rng.choice(["daily", "daily", "smooth", "office", "batch", "sale", "spikes", "growth", "curve"])
            .unwrap(),
        rng.choice([0.25, 1.0, 2.0, 4.0]).unwrap(),
        rng.choice([0, 5, 15, 30, 60, 120]).unwrap(),
        rng.u8(..24),
    )
}

pub fn pattern(seed: u64, changed: usize, factor: f64) -> String {
    pattern_from(2.0, seed, changed, factor)
}

/// The patterns in which a change of 1% in one rate moves the advised bill by 5% or more.
fn jumps(least: f64) -> usize {
    let mut advised = 0;
    let mut cheapest = 0;
    for seed in rounds(300) {
        let factor = if seed % 8 < 4 { 0.99 } else { 1.01 };
        let before = planned(&pattern_from(least, 30_000 + seed, 0, 1.0));
        let after = planned(&pattern_from(least, 30_000 + seed, seed as usize % 4, factor));
        let moves =
            |bill: &dyn Fn(&Plan) -> f64| usize::from((bill(&after) / bill(&before) - 1.0).abs() >= 0.05);
        advised += moves(&|plan| plan.winner().total().0);
        cheapest += moves(&|plan| {
            let safe =
                plan.offers.iter().filter(|offer| offer.trial.is_safe() && offer.mode.term().is_none());
            safe.map(|offer| offer.total().0).fold(f64::INFINITY, f64::min)
        });
    }
    println!(
        "peaks from {least} times: the advised bill jumps in {advised}, and the lowest safe one in {cheapest}"
    );
    advised
}

#[test]
fn a_change_of_one_percent_rarely_moves_the_bill_by_five() {
    assert!(100 * jumps(2.0) <= rounds(300).count());
    // With flatter patterns too, it is about one in a hundred, so a small sample can have more.
    assert!(50 * jumps(1.02) <= rounds(300).count());
}
