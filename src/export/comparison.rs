//! Several scenarios side by side: their results, then the settings in which they differ.

use crate::calc::{Direction, Lane, Mode, Plan, Scenario};
use crate::link::settings::{self, Key};
use crate::text;
use crate::text::number::{money, number};

pub struct ComparedScenario {
    name: String,
    scenario: Scenario,
    results: Vec<ResultCell>,
}

struct ResultCell {
    row: String,
    /// A row that is empty in every column is left out.
    text: String,
}

impl ComparedScenario {
    pub fn new(name: String, plan: &Plan) -> Self {
        let mut results = Vec::new();
        let mut add = |row: &str, text: String| results.push(ResultCell { row: row.to_owned(), text });
        add("Verdict", text::verdict::label(plan).to_owned());
        add("Whole bill a month", money(plan.winner().total()));
        add(
            "Today's bill a month",
            plan.today.as_ref().map_or_else(String::new, |today| money(today.offer.total())),
        );
        for direction in Direction::BOTH {
            let peak = plan.demand.peak_units(Lane::table(direction));
            add(&format!("{} at peak", text::unit(direction)), number(peak));
        }
        for mode in Mode::ALL {
            let cell = match plan.offer(mode) {
                Some(offer) if offer.trial.outage.is_some() || !offer.trial.is_safe() => {
                    format!("{}. Throttling: {}", money(offer.total()), text::throttling(offer))
                }
                Some(offer) => money(offer.total()),
                None => text::bill::absence(mode).to_owned(),
            };
            add(text::mode(mode), cell);
        }
        let traffic = if plan.scenario.workload.trace.is_some() { "a trace" } else { "rates" };
        add("Traffic from", traffic.to_owned());
        Self { name, scenario: plan.scenario.clone(), results }
    }
}

/// The first row is the heading.
pub fn side_by_side(columns: &[ComparedScenario]) -> Vec<Vec<String>> {
    let row = |name: &str, cell: &dyn Fn(&ComparedScenario) -> String| -> Vec<String> {
        std::iter::once(name.to_owned()).chain(columns.iter().map(cell)).collect()
    };
    let mut rows = vec![row("Scenario", &|column| column.name.clone())];
    for (at, cell) in columns.iter().take(1).flat_map(|first| first.results.iter().enumerate()) {
        if columns.iter().any(|column| !column.results[at].text.is_empty()) {
            rows.push(row(&cell.row, &|column| column.results[at].text.clone()));
        }
    }
    let mut seen: Vec<Key> = Vec::new();
    for key in columns.iter().flat_map(|column| Key::all(&column.scenario)) {
        if seen.contains(&key.unaliased()) {
            continue;
        }
        seen.push(key.unaliased());
        let cells = row(&key.to_string(), &|column| settings::get(&column.scenario, key).unwrap_or_default());
        if cells[1..].iter().any(|cell| *cell != cells[1]) {
            rows.push(cells);
        }
    }
    rows
}
