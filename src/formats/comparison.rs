//! Several scenarios side by side: their results, then the settings in which they differ.

use super::number::{money, number};
use super::{settings, words};
use crate::calc::plan::{Mode, Plan};
use crate::calc::quantity::Direction;
use crate::calc::scenario::Scenario;

pub struct Column {
    name: String,
    scenario: Scenario,
    results: Vec<(String, String)>,
}

impl Column {
    pub fn new(name: String, plan: &Plan) -> Self {
        let mut results = vec![
            ("Verdict".to_owned(), words::mode(plan.verdict.winner).to_owned()),
            ("Whole bill a month".to_owned(), money(plan.winner().total())),
        ];
        for direction in Direction::BOTH {
            results
                .push((format!("{} at peak", words::unit(direction)), number(plan.peak_units(0, direction))));
        }
        for mode in Mode::ALL {
            let cell = match plan.offer(mode) {
                Some(offer) if offer.trial.throttled > 0.0 => {
                    format!("{}, throttles {}", money(offer.total()), words::throttling(offer))
                }
                Some(offer) => money(offer.total()),
                None => "not sold".to_owned(),
            };
            results.push((words::mode(mode).to_owned(), cell));
        }
        results.push((
            "Traffic from".to_owned(),
            if plan.scenario.trace.is_some() { "a trace" } else { "rates" }.to_owned(),
        ));
        Self { name, scenario: plan.scenario.clone(), results }
    }
}

/// The first row is the heading.
pub fn side_by_side(columns: &[Column]) -> Vec<Vec<String>> {
    let row = |name: &str, cell: &dyn Fn(&Column) -> String| -> Vec<String> {
        std::iter::once(name.to_owned()).chain(columns.iter().map(cell)).collect()
    };
    let mut rows = vec![row("Scenario", &|column| column.name.clone())];
    for (at, (name, _)) in columns.iter().take(1).flat_map(|first| first.results.iter().enumerate()) {
        rows.push(row(name, &|column| column.results[at].1.clone()));
    }
    let mut seen: Vec<settings::Path> = Vec::new();
    for key in columns.iter().flat_map(|column| settings::all_keys(&column.scenario)) {
        let Some(path) = settings::path(&key).filter(|path| !seen.contains(path)) else { continue };
        seen.push(path);
        let cells = row(&key, &|column| settings::get(&column.scenario, &key).unwrap_or_default());
        if cells[1..].iter().any(|cell| *cell != cells[1]) {
            rows.push(cells);
        }
    }
    rows
}
