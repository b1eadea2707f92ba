//! Several scenarios side by side: their answers, then all else in which they differ.
//! No figure is tagged, because a page holds each tagged figure once, for its own scenario.

use std::collections::BTreeSet;

use crate::calc::{Direction, Lane, MINUTES_PER_DAY, Mode, Plan, Scenario, Trace};
use crate::link::settings::{self, ActionKey, FieldUnit, IndexKey, Key, OperationKey, ScenarioKey};
use crate::text::number::{counted, money, number};
use crate::text::{self, calendar, capitalised};

/// In the place of a result or a part that a scenario does not have.
const ABSENT: &str = "—";

pub struct ComparedScenario {
    pub name: String,
    scenario: Scenario,
    /// Each with its label. The first two are the answer.
    results: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Section {
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub label: String,
    /// One for each scenario.
    pub cells: Vec<String>,
    /// The cells may be names or code, which a browser must not translate.
    pub is_verbatim: bool,
}

impl ComparedScenario {
    pub fn new(name: String, plan: &Plan) -> Self {
        let mut results = Vec::new();
        let mut add = |label: &str, cell: String| results.push((label.to_owned(), cell));
        add("Verdict", text::verdict::label(plan).to_string());
        add("Whole bill a month", money(plan.winner().total()));
        let today = plan.today.as_ref().map(|today| money(today.offer.total()));
        add("Today's bill a month", today.unwrap_or_else(|| ABSENT.to_owned()));
        for direction in Direction::BOTH {
            let peak = plan.demand.peak_units(Lane::table(direction));
            add(&format!("{} at peak", text::unit(direction)), number(peak));
            let gsis =
                plan.scenario.table.gsi_resources().map(|gsi| plan.demand.peak_units(gsi.lane(direction)));
            add(
                &format!("More {} at peak, on GSIs", text::unit(direction)),
                number(gsis.fold(0.0, |sum, units| sum + units)),
            );
        }
        for mode in Mode::ALL {
            let cell = match plan.offer(mode) {
                Some(offer) if offer.trial.outage.is_some() || !offer.trial.is_safe() => {
                    format!("{}. Throttling: {}", money(offer.total()), text::throttling(offer))
                }
                Some(offer) => money(offer.total()),
                None => text::bill::absence(mode).to_string(),
            };
            add(text::mode(mode), if cell.is_empty() { ABSENT.to_owned() } else { cell });
        }
        let cache = plan.cache.as_ref();
        let cluster = cache.and_then(|cache| Some(cache.cluster.ok()?.cost));
        for (label, amount) in
            [("DAX cluster", cluster), ("What DAX saves", cache.and_then(|cache| cache.saving))]
        {
            add(label, amount.map_or_else(|| ABSENT.to_owned(), money));
        }
        Self { name, scenario: plan.scenario.clone(), results }
    }
}

/// The answers come first, whether they differ or not. Then come the settings that differ, and the results that do.
pub fn side_by_side(columns: &[ComparedScenario]) -> Vec<Section> {
    let result = |at: usize| Row {
        label: columns[0].results[at].0.clone(),
        cells: columns.iter().map(|column| column.results[at].1.clone()).collect(),
        is_verbatim: false,
    };
    let mut answers = Vec::from_iter((0..columns[0].results.len()).map(result));
    let mut results = answers.split_off(2);
    results.retain(|row| row.cells.iter().any(|cell| *cell != row.cells[0]));
    let mut sections = vec![Section { title: "The answer".to_owned(), rows: answers }];
    sections.extend(differences(&Vec::from_iter(columns.iter().map(|column| &column.scenario))));
    if !results.is_empty() {
        sections.push(Section { title: "Units, and each option's cost a month".to_owned(), rows: results });
    }
    sections
}

/// The settings in which the scenarios differ, under the part that each belongs to.
pub fn differences(scenarios: &[&Scenario]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut add = |title: String, row: Row| match sections.iter_mut().find(|each| each.title == title) {
        Some(section) => section.rows.push(row),
        None => sections.push(Section { title, rows: vec![row] }),
    };
    if let Some(row) = traces(scenarios) {
        add(TRAFFIC.to_owned(), row);
    }
    let mut seen = BTreeSet::new();
    if differs(scenarios, ScenarioKey::Consistency.into()) {
        // It would say the same again.
        seen.insert(Key::Operation(1, OperationKey::Strong));
    }
    for key in scenarios.iter().flat_map(|scenario| Key::all(scenario)) {
        if seen.insert(key.unaliased()) && differs(scenarios, key) {
            add(heading(key), setting(scenarios, key));
        }
    }
    sections
}

/// Of a part that only some scenarios have, what counts is that it is there, and what was set in it.
fn differs(scenarios: &[&Scenario], key: Key) -> bool {
    let values = Vec::from_iter(scenarios.iter().map(|scenario| settings::get(scenario, key)));
    let is_part_itself = matches!(
        key,
        Key::Operation(_, OperationKey::Kind)
            | Key::Index(_, _, IndexKey::Name)
            | Key::Action(_, _, ActionKey::Time)
    );
    match values.contains(&None) {
        true => is_part_itself || values.into_iter().flatten().any(|value| value != settings::at_first(key)),
        false => values.iter().any(|value| *value != values[0]),
    }
}

fn setting(scenarios: &[&Scenario], key: Key) -> Row {
    let mut labels = Vec::new();
    for scenario in scenarios.iter().filter(|scenario| settings::get(scenario, key).is_some()) {
        let label = key.words(scenario).label;
        labels.extend((!labels.contains(&label)).then_some(label));
    }
    let cell = |scenario: &&Scenario| settings::shown(scenario, key).unwrap_or_else(|| ABSENT.to_owned());
    let is_text = key.words(scenarios[0]).unit == FieldUnit::Text;
    Row {
        label: labels.join(" / "),
        cells: scenarios.iter().map(cell).collect(),
        is_verbatim: is_text
            && key.choices().is_empty()
            && !key.is_switch()
            && key != ScenarioKey::Exam.into(),
    }
}

const TRAFFIC: &str = "Traffic";

fn heading(key: Key) -> String {
    use ScenarioKey::*;
    let of_lane = |lane: Lane| {
        let requests = text::requests(lane.direction);
        match lane.resource.position() {
            0 => format!("the table's {requests}"),
            number => format!("{requests} on GSI {number}"),
        }
    };
    match key {
        Key::Policy(lane, _) => format!("Capacity for {}", of_lane(lane)),
        Key::Action(lane, number, _) => format!("Scheduled action {number} for {}", of_lane(lane)),
        Key::Scenario(
            Shape | PeakHours | PeakStart | Ramp | Every | SaleDay | SaleDate | Spikes | Seed | Curve,
        ) => "The peak".to_owned(),
        Key::Scenario(Headroom | Throttling | Commit | FreeTier | Schedule | Delay | Burst | Exam)
        | Key::Scenario(OwnedRcu | OwnedWcu | OnDemandDiscount | ProvisionedDiscount) => {
            "Assumptions".to_owned()
        }
        Key::Scenario(Consistency | WriteType | Scale | HotKey | ReadPreviousPeak | WritePreviousPeak) => {
            TRAFFIC.to_owned()
        }
        Key::Scenario(_) => "The table".to_owned(),
        _ => key.part().unwrap_or_else(|| TRAFFIC.to_owned()),
    }
}

fn traces(scenarios: &[&Scenario]) -> Option<Row> {
    let all = Vec::from_iter(scenarios.iter().map(|scenario| scenario.workload.trace.as_deref()));
    let span = |trace: &Trace| {
        let first_day = calendar::date(trace.start.div_euclid(MINUTES_PER_DAY as i64));
        let days = trace.minutes().div_ceil(MINUTES_PER_DAY);
        format!("{} from {first_day}", counted(days as f64, "day"))
    };
    let cell = |trace: &Option<&Trace>| match (*trace, all[0]) {
        (Some(trace), Some(first)) if trace != first && span(trace) == span(first) => {
            format!("Other values for {}", span(trace))
        }
        _ => capitalised(&trace.map_or("none".to_owned(), span)),
    };
    let row = || Row {
        label: "Recorded traffic".to_owned(),
        cells: all.iter().map(cell).collect(),
        is_verbatim: false,
    };
    all.iter().any(|trace| *trace != all[0]).then(row)
}
