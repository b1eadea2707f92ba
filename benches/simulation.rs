//! One policy over 30 days of minutes, as the release build runs it. `./dev bench` times it in Chromium.
#![cfg(target_arch = "wasm32")]

use dynamodb_capacity::calc::demand::{Demand, FIRST_MONDAY};
use dynamodb_capacity::calc::load::Load;
use dynamodb_capacity::calc::policy::Setup;
use dynamodb_capacity::calc::quantity::Pair;
use dynamodb_capacity::calc::simulate::{Rules, simulate};
use dynamodb_capacity::calc::sizing::{DEFAULT_TARGETS, policies};
use dynamodb_capacity::formats::link;
use wasm_bindgen::prelude::wasm_bindgen;

/// Runs the default policy on these units a minute, and returns the units throttled in all.
#[wasm_bindgen]
pub fn simulate_times(reads: Vec<f64>, writes: Vec<f64>, times: usize) -> f64 {
    let demand = Demand {
        start: FIRST_MONDAY,
        loads: vec![Pair { read: Load::new(reads), write: Load::new(writes) }],
    };
    let scenario = link::blank();
    let setup = Setup::AutoScaling(policies(&scenario, &demand, DEFAULT_TARGETS[0]));
    (0..times)
        .map(|_| simulate(std::hint::black_box(&demand), &setup, &Rules::of(&scenario)).throttled())
        .sum()
}
