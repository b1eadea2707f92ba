//! The worked cases in `tests/cases`.

use dynamodb_capacity::calc::{
    Demand, Direction, FIRST_MONDAY, Load, Pair, PerLane, Policy, Resource, Rules, Setup, plan, simulate,
};
use dynamodb_capacity::link;
use dynamodb_capacity::text::{Figure, FigureValue};
use serde_json::{Value, json};

fn cases(text: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(text).unwrap()["cases"].as_array().unwrap().clone()
}

#[test]
fn links_give_their_figures() {
    for case in cases(include_str!("../cases/links.json")) {
        let link = link::read(case["link"].as_str().unwrap()).unwrap();
        assert_eq!(link.problems, []);
        let plan = plan(&link.scenario);
        for (name, expected) in case["figures"].as_object().unwrap() {
            let why = &case["why"];
            match Figure::of_plan(&plan).iter().find(|figure| figure.name() == *name).unwrap().value() {
                FigureValue::Name(actual) => assert_eq!(actual, expected, "{why}: {name}"),
                FigureValue::Number(actual) => {
                    assert!((actual - expected.as_f64().unwrap()).abs() <= 0.01, "{why}: {name} is {actual}");
                }
            }
        }
    }
}

#[test]
fn simulations_take_their_steps() {
    for case in cases(include_str!("../cases/simulation.json")) {
        let load = |direction: Direction| {
            let key = direction.pick("read_units_per_s", "write_units_per_s");
            let stretch = |part: &Value| {
                vec![60.0 * part[key].as_f64().unwrap(); part["minutes"].as_u64().unwrap() as usize]
            };
            Load::new(case["demand"].as_array().unwrap().iter().flat_map(stretch).collect())
        };
        let demand = Demand::new(FIRST_MONDAY, PerLane::table_alone(Pair::from_fn(load)));
        let [target, min, max] = ["target", "min", "max"].map(|key| case["policy"][key].as_u64().unwrap());
        let setup = Setup::AutoScaling(PerLane::table_alone(Pair::from_fn(|_| Policy {
            target,
            max,
            ..Policy::fixed(min)
        })));
        let run = simulate(&demand, &setup, &Rules::of(&link::blank()));
        for direction in Direction::BOTH {
            let (usage, expected) =
                (&run.usage[Resource::Table][direction], &case[direction.pick("reads", "writes")]);
            let steps: Vec<_> =
                usage.changes.iter().map(|change| (change.minute, change.capacity.0 as u64)).collect();
            assert_eq!(json!(steps), expected["capacity_from_minute"], "{}", case["name"]);
            assert!(
                (usage.throttled - expected["throttled_units"].as_f64().unwrap()).abs() < 1e-6,
                "{}",
                case["name"]
            );
        }
    }
}
