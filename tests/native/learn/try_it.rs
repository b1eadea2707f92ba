use std::collections::BTreeMap;

use dynamodb_capacity::calc::{Plan, plan};
use dynamodb_capacity::learn::problem::{Problem, ProblemKind};
use dynamodb_capacity::learn::question::{BUNDLED, questions};
use dynamodb_capacity::link;
use dynamodb_capacity::text::{Figure, FigureValue};
use serde::Deserialize;

type Figures = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Checks {
    figures: Figures,
    changes: BTreeMap<String, Figures>,
}

fn open(fragment: &str) -> Plan {
    let link = link::read(fragment).unwrap();
    assert_eq!(link.problems, [], "{fragment}");
    plan(&link.scenario)
}

fn agrees(figure: FigureValue, expected: &str) -> bool {
    let value = match figure {
        FigureValue::Name(name) => return name == expected,
        FigureValue::Number(value) => value,
    };
    let decimals = expected.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    match expected.strip_prefix('>') {
        Some(bound) => value > bound.parse().unwrap(),
        None if expected == "0" => value == 0.0,
        None => format!("{value:.decimals$}") == expected,
    }
}

/// The link with some keys replaced or added.
fn changed(link: &str, change: &str) -> String {
    let pairs = link.split('&').chain(change.split('&')).filter_map(|pair| pair.split_once('='));
    let latest: BTreeMap<_, _> = pairs.collect();
    latest.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("&")
}

#[test]
fn the_calculator_agrees_with_every_question() {
    let all: Vec<Checks> = serde_json::from_str(BUNDLED).unwrap();
    for (question, checks) in questions().iter().zip(all) {
        let id = question.id;
        assert_eq!(
            question.link.is_some(),
            !checks.figures.is_empty(),
            "question {id}: give a link and figures together"
        );
        let Some(link) = &question.link else { continue };
        let options = question.right.iter().chain(&question.wrong);
        let text =
            options.fold(question.prompt.clone(), |text, (option, why)| format!("{text} {option} {why}"));
        let others = checks.changes.into_iter().map(|(change, figures)| (changed(link, &change), figures));
        for (link, figures) in others.chain([(link.clone(), checks.figures)]) {
            let plan = open(&link);
            for (name, expected) in figures {
                let shown = Figure::of_plan(&plan)
                    .iter()
                    .find(|figure| figure.name() == name)
                    .map(|figure| figure.value())
                    .unwrap_or_else(|| panic!("question {id}: no figure is named {name}"));
                assert!(
                    agrees(shown, &expected),
                    "question {id}: {name} is {shown:?}, not {expected}, for {link}"
                );
                let quoted = expected == "0"
                    || expected.parse::<f64>().is_err()
                    || text.replace(',', "").contains(&expected);
                assert!(quoted, "question {id} does not mention {expected}");
            }
        }
    }
}

#[test]
fn the_calculator_agrees_with_every_kind_of_problem() {
    for kind in ProblemKind::ALL {
        for seed in 0..20 {
            let problem = Problem::new(kind, seed);
            let (plan, direction) = (open(&problem.try_it()), problem.operation.direction());
            let units: f64 = plan
                .scenario
                .table
                .resources()
                .map(|resource| plan.demand.peak_units(resource.lane(direction)))
                .sum();
            let prompt = problem.prompt().replace(',', "");
            if problem.is_reverse() {
                assert!(prompt.starts_with(&format!("A table has {units} ")), "{prompt}");
            } else {
                assert_eq!(units, problem.answer(), "{prompt}");
            }
        }
    }
}
