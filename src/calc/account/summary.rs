//! All that an account keeps of one table: its findings, and its bill under each choice of them. It keeps no minutes.

use std::ops::Range;

use super::finding::{Change, Finding, Move};
use super::usage::HourlyUse;
use crate::calc::advice::plan::Plan;
use crate::calc::advice::today::Today;
use crate::calc::cost::bill::alarms_cost;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, is_worthwhile};
use crate::calc::cost::prices::Region;
use crate::calc::lane::{Direction, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::Money;

/// The points in a table's small picture of its traffic.
const SKETCH_POINTS: usize = 84;
/// Traffic that ends below this share of its earlier level may not come back.
const FADED: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct TableSummary {
    pub name: String,
    pub region: &'static Region,
    /// `None` for scaling that is left over, which is all that the summary is then about.
    pub observed: Option<Observed>,
    pub findings: Vec<Finding>,
    /// What its files left unknown, as their reader put it.
    pub caveats: Vec<String>,
    /// One for each set of the findings' changes.
    outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    pub mode: Mode,
    /// In minutes since 1970.
    pub minutes: Range<i64>,
    /// The other Regions of a global table.
    pub replicas: Vec<&'static Region>,
    pub sketch: Vec<SketchPoint>,
    /// Its metrics are good enough to commit money on.
    pub supports_commitment: bool,
    /// They are too short or too coarse to show its peak.
    pub hides_peak: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SketchPoint {
    /// The reads and writes of its busiest minute.
    pub units: f32,
    pub was_throttled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    changes: Vec<Change>,
    /// At list prices.
    pub bill: Money,
    pub hourly: Option<HourlyUse>,
}

impl TableSummary {
    /// `None` if the plan does not know what the table costs today. Each replica of a global table has a summary
    /// of its own, so its plan must price that replica only.
    pub async fn of(plan: &Plan) -> Option<Self> {
        let today = plan.today.as_ref()?;
        let mut findings = findings(plan, today);
        let unread = findings.iter().find_map(|finding| match finding {
            Finding::UnreadGsis(names) => Some(names),
            _ => None,
        });
        let lean = match unread {
            Some(names) => Some(without_gsis(plan, names).await),
            None => None,
        };
        let options = Options { plan, lean: lean.as_ref() };
        let mut changes: Vec<Change> = findings.iter().filter_map(Finding::change).collect();
        let in_own_class = options.outcome(changes.clone())?.bill;
        changes.push(Change::Class);
        if is_worthwhile(options.outcome(changes.clone())?.bill, in_own_class) {
            findings.push(Finding::Class(plan.scenario.table.class.other()));
        } else {
            changes.pop();
        }
        pause().await;
        let table = &plan.scenario.table;
        Some(Self {
            name: table.name.clone(),
            region: table.region,
            observed: Some(observed(plan, today)),
            findings,
            caveats: Vec::new(),
            outcomes: subsets(&changes).map(|chosen| options.outcome(chosen)).collect::<Option<_>>()?,
        })
    }

    /// Scaling that scales nothing. Each of its policies still has alarms, which are billed.
    pub fn left_over(
        region: &'static Region,
        table: String,
        index: Option<String>,
        targets: Vec<Direction>,
        policies: usize,
    ) -> Self {
        let outcome = |changes, bill| Outcome { changes, bill, hourly: None };
        Self {
            name: table,
            region,
            observed: None,
            findings: vec![Finding::LeftOverScaling { index, targets }],
            caveats: Vec::new(),
            outcomes: vec![
                outcome(Vec::new(), alarms_cost(policies)),
                outcome(vec![Change::RemoveScaling], Money(0.0)),
            ],
        }
    }

    /// `changes` are some of those of its findings, in the findings' order.
    pub fn outcome(&self, changes: &[Change]) -> &Outcome {
        self.outcomes
            .iter()
            .find(|outcome| outcome.changes == changes)
            .expect("there is an outcome for each set of the findings' changes")
    }

    pub fn today(&self) -> &Outcome {
        self.outcome(&[])
    }

    pub fn throttled_minutes(&self) -> usize {
        if let Some(&Finding::Throttling { minutes, .. }) = self.findings.first() { minutes } else { 0 }
    }

    /// The other Regions, if it is a global table.
    pub fn replicas(&self) -> &[&'static Region] {
        self.observed.as_ref().map_or(&[], |seen| &seen.replicas)
    }

    /// A month, with every change chosen.
    pub fn best_saving(&self) -> Money {
        let all: Vec<Change> = self.findings.iter().filter_map(Finding::change).collect();
        self.today().bill - self.outcome(&all).bill
    }
}

/// All but the table class, which is judged after the others.
fn findings(plan: &Plan, today: &Today) -> Vec<Finding> {
    let winner = plan.winner();
    let advised = (winner.trial.setup != today.offer.trial.setup).then(|| Move {
        from: today.offer.mode,
        to: winner.mode,
        has_schedule: winner.trial.setup.actions().next().is_some(),
    });
    if plan.demand.total() == 0.0 && plan.demand.shows_a_week() {
        return vec![Finding::Idle(advised)];
    }
    let name = |gsi: Resource| Some(plan.scenario.table.gsi_name(gsi)?.to_owned());
    let unread: Vec<String> = plan.unread_gsis().into_iter().filter_map(name).collect();
    let unread = (!unread.is_empty()).then_some(Finding::UnreadGsis(unread));
    let stacked = match &plan.history {
        Some(history) => {
            let worst = history.worst();
            let direction = worst.lane.direction;
            [
                Some(Finding::Throttling {
                    minutes: history.minutes,
                    direction,
                    cause: worst.cause,
                    cure: advised,
                }),
                unread,
            ]
        }
        None => [unread, advised.map(Finding::Capacity)],
    };
    stacked.into_iter().flatten().collect()
}

async fn without_gsis(plan: &Plan, names: &[String]) -> Plan {
    let mut scenario = plan.scenario.clone();
    while let Some(at) = scenario.table.indexes.iter().position(|index| names.contains(&index.name)) {
        scenario.remove_index(at);
    }
    plan.variant(scenario).await
}

/// The table's plan, and its plan without the GSIs that nothing reads.
struct Options<'a> {
    plan: &'a Plan,
    lean: Option<&'a Plan>,
}

impl Options<'_> {
    fn outcome(&self, changes: Vec<Change>) -> Option<Outcome> {
        let plan = self.lean.filter(|_| changes.contains(&Change::DeleteGsis)).unwrap_or(self.plan);
        let mut scenario = plan.scenario.clone();
        let class = scenario.table.class;
        scenario.table.class = if changes.contains(&Change::Class) { class.other() } else { class };
        scenario.table.current_class = Some(scenario.table.class);
        let offer = if changes.contains(&Change::Capacity) {
            // The advice stays the one that the table gets alone, whichever GSIs are deleted.
            let advised = plan.offer(self.plan.winner().mode).unwrap_or(plan.winner());
            Offer::new(&scenario, &plan.demand, advised.trial.clone(), None)
        } else {
            plan.today.as_ref()?.repriced(&scenario).offer
        };
        let hourly = HourlyUse::of(&scenario, &plan.demand, &offer, scenario.table.region);
        Some(Outcome { changes, bill: offer.total(), hourly: Some(hourly) })
    }
}

/// Every choice of some of these, each in their order. The first is the choice of none.
fn subsets(changes: &[Change]) -> impl Iterator<Item = Vec<Change>> {
    let chosen = |bits: usize| changes.iter().enumerate().filter(move |(at, _)| bits >> at & 1 == 1);
    (0..1 << changes.len()).map(move |bits| chosen(bits).map(|(_, &change)| change).collect())
}

fn observed(plan: &Plan, today: &Today) -> Observed {
    let demand = &plan.demand;
    let each = demand.minutes().div_ceil(SKETCH_POINTS);
    let point = |start: usize| {
        let minutes = start..demand.minutes().min(start + each);
        let units =
            demand.lanes().map(|lane| demand.load(lane).minutes().during(minutes.clone()).highest().0);
        let mut incidents = plan.history.iter().flat_map(|history| history.incidents());
        SketchPoint {
            units: units.sum::<f64>() as f32,
            was_throttled: incidents
                .any(|each| each.minutes.start < minutes.end && minutes.start < each.minutes.end),
        }
    };
    let sketch: Vec<SketchPoint> = (0..demand.minutes()).step_by(each).map(point).collect();
    Observed {
        mode: today.offer.mode,
        minutes: demand.start..demand.start + demand.minutes() as i64,
        replicas: plan.scenario.table.replicas.clone(),
        supports_commitment: plan.against_committing().is_none() && !has_faded(&sketch),
        sketch,
        hides_peak: plan.advice.hidden_peak.is_some(),
    }
}

/// Whether even the busiest moment of its last quarter is far below the mean before it. A quarter of two weeks outlasts a weekend.
fn has_faded(sketch: &[SketchPoint]) -> bool {
    let (earlier, latest) = sketch.split_at(3 * sketch.len() / 4);
    let mean = earlier.iter().map(|point| point.units).sum::<f32>() / earlier.len().max(1) as f32;
    latest.iter().all(|point| point.units < FADED * mean)
}
