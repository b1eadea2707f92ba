//! Several scenarios side by side: their results, then the settings in which they differ.
//! No figure is tagged, because a page holds each tagged figure once, for its own scenario.

use crate::calc::{Direction, Lane, Mode, Plan, Scenario};
use crate::link::settings::{self, Key};
use crate::text::number::{money, number};
use crate::text::{self, Prose, prose};

pub struct ComparedScenario {
    name: String,
    scenario: Scenario,
    results: Vec<ResultCell>,
}

struct ResultCell {
    row: Prose,
    /// A row that is empty in every column is left out.
    text: Prose,
}

impl ComparedScenario {
    pub fn new(name: String, plan: &Plan) -> Self {
        let mut results = Vec::new();
        let mut add = |row: Prose, text: Prose| results.push(ResultCell { row, text });
        add("Verdict".into(), text::verdict::label(plan).into());
        add("Whole bill a month".into(), money(plan.winner().total()).into());
        add(
            "Today's bill a month".into(),
            plan.today.as_ref().map_or_else(Prose::default, |today| money(today.offer.total()).into()),
        );
        for direction in Direction::BOTH {
            let peak = plan.demand.peak_units(Lane::table(direction));
            add(prose!("{} at peak", text::unit(direction)), number(peak).into());
        }
        for mode in Mode::ALL {
            let cell = match plan.offer(mode) {
                Some(offer) if offer.trial.outage.is_some() || !offer.trial.is_safe() => {
                    prose!("{}. Throttling: {}", money(offer.total()), text::throttling(offer).to_string())
                }
                Some(offer) => money(offer.total()).into(),
                None => text::bill::absence(mode).into(),
            };
            add(text::mode(mode).into(), cell);
        }
        let traffic = if plan.scenario.workload.trace.is_some() { "a trace" } else { "rates" };
        add("Traffic from".into(), traffic.into());
        Self { name, scenario: plan.scenario.clone(), results }
    }
}

/// The first row is the heading.
pub fn side_by_side(columns: &[ComparedScenario]) -> Vec<Vec<Prose>> {
    let row = |name: Prose, cell: &dyn Fn(&ComparedScenario) -> Prose| -> Vec<Prose> {
        std::iter::once(name).chain(columns.iter().map(cell)).collect()
    };
    let mut rows = vec![row("Scenario".into(), &|column| column.name.as_str().into())];
    for (at, cell) in columns.iter().take(1).flat_map(|first| first.results.iter().enumerate()) {
        if columns.iter().any(|column| !column.results[at].text.spans().is_empty()) {
            rows.push(row(cell.row.clone(), &|column| column.results[at].text.clone()));
        }
    }
    let mut seen: Vec<Key> = Vec::new();
    for key in columns.iter().flat_map(|column| Key::all(&column.scenario)) {
        if seen.contains(&key.unaliased()) {
            continue;
        }
        seen.push(key.unaliased());
        let cells = row(key.to_string().into(), &|column| {
            settings::get(&column.scenario, key).unwrap_or_default().into()
        });
        if cells[1..].iter().any(|cell| *cell != cells[1]) {
            rows.push(cells);
        }
    }
    rows
}
