//! Seeded random scenarios, built from the text that users could type.

use dynamodb_capacity::calc::{Scenario, priced_regions};
use dynamodb_capacity::link;
use dynamodb_capacity::link::settings::{self, Key};
use dynamodb_capacity::text::KINDS;
use fastrand::Rng;

/// `FUZZ_ROUNDS` turns a quick property test into a long search.
pub fn rounds(quick: u64) -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap())
}

pub fn scenario(fragment: &str) -> Scenario {
    let link = link::read(fragment).unwrap();
    assert_eq!(link.problems, [], "{fragment}");
    link.scenario
}

pub fn key(text: &str) -> Key {
    text.parse().unwrap()
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "", "yes", "no", "strong", "transactional", "standard-ia", "1y", "3y", "provisioned", "on-demand", "09:30", "23:59",
    "mon-fri", "sat,sun", "gsi-1", "lsi-1", "by-date", "a&b=c#d %41+é", "id:N", "a%2Cb, %20c:B", "include:x,y", "keys-only",
    "spiky,new", "eu-west-1,il-central-1", "400KB", "1B", "1e8", "1e15", "1e-9", "0", "1", "NaN", "inf", "-1",
    "2027-11-26", "minimum", "0B",
    "0,0,0,0,0,0,1,5,20,50,80,100,100,90,80,70,60,50,40,30,20,10,5,0",
];

pub fn value(rng: &mut Rng) -> String {
    let number = match rng.u8(..4) {
        0 => rng.u32(..100).to_string(),
        1 => rng.u32(..20_000).to_string(),
        2 => (rng.f64() * 24.0).to_string(),
        _ => 10f64.powf(rng.f64() * 12.0 - 4.0).to_string(),
    };
    match rng.u8(..12) {
        0..=3 => number,
        4 | 5 => number + rng.choice(["B", "KB", "GB", "/min", "/h", "/month"]).unwrap(),
        6 => rng.choice(KINDS).unwrap().0.to_owned(),
        7 => rng.choice(settings::SHAPES).unwrap().0.to_owned(),
        8 => rng.choice(priced_regions()).unwrap().code.clone(),
        _ => rng.choice(WORDS).unwrap().to_string(),
    }
}

pub fn random_scenario(rng: &mut Rng) -> Scenario {
    let mut scenario = link::blank();
    for part in
        ["gsi1-share", "gsi2-share", "lsi1-share", "op4-rate", "write-action2-min", "read-action1-max"]
    {
        if rng.u8(..3) == 0 {
            settings::set(&mut scenario, key(part), "50").unwrap();
        }
    }
    let keys = Key::all(&scenario);
    for attempt in 0..rng.usize(20..400) {
        let key = if attempt < 20 { keys[attempt % 9] } else { *rng.choice(&keys).unwrap() };
        let before = scenario.clone();
        if settings::set(&mut scenario, key, &value(rng)).is_err() {
            assert_eq!(scenario, before, "a refused value of {key} changed the scenario");
        }
    }
    scenario
}
