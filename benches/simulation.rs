//! One policy over 30 days of minutes, as the release build runs it. `./dev bench` times it in Chromium.
#![cfg(target_arch = "wasm32")]

use dynamodb_capacity::calc::{
    DEFAULT_TARGETS, Demand, FIRST_MONDAY, Load, Pair, PerLane, Rules, Setup, default_policies, simulate,
};
use dynamodb_capacity::link;
use wasm_bindgen::prelude::wasm_bindgen;

/// Runs the default policy on these units a minute, and returns the units throttled in all.
#[wasm_bindgen]
pub fn simulate_times(reads: Vec<f64>, writes: Vec<f64>, times: usize) -> f64 {
    let demand = Demand::new(
        FIRST_MONDAY,
        PerLane::table_alone(Pair { read: Load::new(reads), write: Load::new(writes) }),
    );
    let scenario = link::blank();
    let setup = Setup::AutoScaling(default_policies(&scenario, &demand, DEFAULT_TARGETS[0]));
    (0..times)
        .map(|_| simulate(std::hint::black_box(&demand), &setup, &Rules::of(&scenario)).throttled())
        .sum()
}
