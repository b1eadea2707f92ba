//! Several scenarios side by side: their results, then the settings in which they differ.

use crate::calc::{Direction, Lane, Mode, Plan, Scenario};
use crate::link::settings::{self, Key};
use crate::text;
use crate::text::number::{money, number};

pub struct ComparedScenario {
    name: String,
    scenario: Scenario,
    results: Vec<(String, String)>,
}

impl ComparedScenario {
    pub fn new(name: String, plan: &Plan) -> Self {
        let mut results = vec![
            ("Verdict".to_owned(), text::mode(plan.verdict.winner).to_owned()),
            ("Whole bill a month".to_owned(), money(plan.winner().total())),
        ];
        for direction in Direction::BOTH {
            let peak = plan.peak_units(Lane::table(direction));
            results.push((format!("{} at peak", text::unit(direction)), number(peak)));
        }
        for mode in Mode::ALL {
            let cell = match plan.offer(mode) {
                Some(offer) if offer.trial.throttled.0 > 0.0 => {
                    format!("{}, throttles {}", money(offer.total()), text::throttling(offer))
                }
                Some(offer) => money(offer.total()),
                None => "not sold".to_owned(),
            };
            results.push((text::mode(mode).to_owned(), cell));
        }
        let traffic = if plan.scenario.workload.trace.is_some() { "a trace" } else { "rates" };
        results.push(("Traffic from".to_owned(), traffic.to_owned()));
        Self { name, scenario: plan.scenario.clone(), results }
    }
}

/// The first row is the heading.
pub fn side_by_side(columns: &[ComparedScenario]) -> Vec<Vec<String>> {
    let row = |name: &str, cell: &dyn Fn(&ComparedScenario) -> String| -> Vec<String> {
        std::iter::once(name.to_owned()).chain(columns.iter().map(cell)).collect()
    };
    let mut rows = vec![row("Scenario", &|column| column.name.clone())];
    for (at, (name, _)) in columns.iter().take(1).flat_map(|first| first.results.iter().enumerate()) {
        rows.push(row(name, &|column| column.results[at].1.clone()));
    }
    let mut seen: Vec<Key> = Vec::new();
    for key in columns.iter().flat_map(|column| Key::all(&column.scenario)) {
        if seen.iter().any(|earlier| earlier.covers(key)) {
            continue;
        }
        seen.push(key);
        let cells = row(&key.to_string(), &|column| settings::get(&column.scenario, key).unwrap_or_default());
        if cells[1..].iter().any(|cell| *cell != cells[1]) {
            rows.push(cells);
        }
    }
    rows
}
