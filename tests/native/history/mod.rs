//! Histories that were throttled. Each is made up here, and read by the real importer.

mod causes;
mod chart;
mod files;
mod fit;
mod lost;
mod study;
mod wording;

use std::ops::Range;

use dynamodb_capacity::calc::{Direction, History, Lane, Live, Resource, Scenario};
use serde_json::{Value, json};

use crate::import::applied;

/// 2026-06-01 00:00 UTC, a Monday: 20,605 days after 1970 began.
const FIRST: usize = 20_605 * DAY;
const DAY: usize = 1440;

const READS: Lane = Lane::table(Direction::Read);
const WRITES: Lane = Lane::table(Direction::Write);
const GSI_WRITES: Lane = Lane { resource: Resource::Gsi(1), direction: Direction::Write };

/// The output of `get-metric-data`, labelled as the page's command labels it.
#[derive(Clone)]
struct Metrics {
    minutes: usize,
    period: usize,
    /// The dimension of the GSI that the next series are of, or nothing.
    index: &'static str,
    results: Vec<Value>,
}

impl Metrics {
    fn over(minutes: usize) -> Self {
        Self { minutes, period: 1, index: "", results: Vec::new() }
    }

    fn of_gsi(self) -> Self {
        Self { index: "GlobalSecondaryIndexName:by-day ", ..self }
    }

    fn add(mut self, metric: &str, points: impl Iterator<Item = (usize, f64)>) -> Self {
        let (times, values): (Vec<_>, Vec<_>) = points.map(|(at, value)| ((FIRST + at) * 60, value)).unzip();
        let label = format!("TableName:Orders {}{metric} {}", self.index, self.period * 60);
        let id = format!("m{}", self.results.len());
        self.results.push(json!({ "Id": id, "Label": label, "Timestamps": times, "Values": values }));
        self
    }

    /// From the units a second in each minute.
    fn used(self, side: &str, rate: impl Fn(usize) -> f64) -> Self {
        let period = self.period;
        let sum = |start: usize| (start, (start..start + period).map(|minute| 60.0 * rate(minute)).sum());
        let points = (0..self.minutes).step_by(period).map(sum);
        self.add(&format!("Consumed{side}CapacityUnits Sum"), points)
    }

    /// As in CloudWatch, it is reported only every 5 minutes.
    fn capacity(self, side: &str, units: impl Fn(usize) -> f64) -> Self {
        let points = (0..self.minutes).step_by(self.period.max(5)).map(|minute| (minute, units(minute)));
        self.add(&format!("Provisioned{side}CapacityUnits Average"), points)
    }

    /// `kind` is `Write`, say, or `WriteAccountLimit`. There are no points where there are no events.
    fn events(self, kind: &str, minutes: impl IntoIterator<Item = usize>, each: f64) -> Self {
        self.add(&format!("{kind}ThrottleEvents Sum"), minutes.into_iter().map(|minute| (minute, each)))
    }

    fn text(&self) -> String {
        json!({ "MetricDataResults": self.results }).to_string()
    }

    fn scenario(&self) -> Scenario {
        applied(&[&self.text()], &[]).scenario
    }

    fn history(&self) -> History {
        History::of(&self.scenario()).unwrap()
    }
}

/// One value during some minutes, and another outside them.
fn during(minutes: Range<usize>, inside: f64, outside: f64) -> impl Fn(usize) -> f64 {
    move |minute| if minutes.contains(&minute) { inside } else { outside }
}

fn auto_scaling(min: u64, max: u64) -> Live {
    Live { target: Some(70), min: Some(min), max: Some(max), ..Live::default() }
}

/// 10 June, from 14:00 to 14:25.
const INCIDENT: Range<usize> = 9 * DAY + 840..9 * DAY + 865;

/// For 25 minutes of 14 days, 500 writes a second meet a maximum of 200. The table's usual 70 stand on 100 WCU.
fn fortnight() -> Scenario {
    let metrics = Metrics::over(14 * DAY)
        .used("Read", |_| 35.0)
        .used("Write", during(INCIDENT, 200.0, 70.0))
        .capacity("Write", during(INCIDENT.start + 5..INCIDENT.end + 20, 200.0, 100.0))
        .events("Read", [], 0.0)
        .events("Write", INCIDENT, 300.0 * 60.0);
    let lane =
        json!({ "ResourceId": "table/Orders", "ScalableDimension": "dynamodb:table:WriteCapacityUnits" });
    let with = |mut entry: Value| {
        entry.as_object_mut().unwrap().extend(lane.as_object().unwrap().clone());
        entry
    };
    let targets = json!({ "ScalableTargets": [with(json!({ "MinCapacity": 100, "MaxCapacity": 200 }))] });
    let policies = json!({ "ScalingPolicies": [with(json!({
        "PolicyName": "writes",
        "PolicyType": "TargetTrackingScaling",
        "TargetTrackingScalingPolicyConfiguration": {
            "TargetValue": 70,
            "PredefinedMetricSpecification": { "PredefinedMetricType": "DynamoDBWriteCapacityUtilization" },
        },
    }))] });
    applied(&[&metrics.text(), &targets.to_string(), &policies.to_string()], &[]).scenario
}

#[test]
fn the_advice_names_a_policy_that_would_have_carried_the_incident() {
    use dynamodb_capacity::calc::{Mode, Setup, plan};
    let plan = plan(&fortnight());
    assert!(!plan.advice.keeps_today && plan.winner().trial.outage.is_none());
    assert!(plan.offer(Mode::AutoScaling).unwrap().trial.outage.is_some());
    let Setup::AutoScaling(tuned) = &plan.offer(Mode::Tuned).unwrap().trial.setup else {
        panic!("it scales")
    };
    assert!(tuned[WRITES].max > 500 && tuned[WRITES].target <= 80 && plan.tuning.raised[0].from == 200);
    let notes =
        dynamodb_capacity::text::verdict::notes(&plan).iter().map(ToString::to_string).collect::<String>();
    assert!(plan.winner().mode == Mode::Tuned || notes.contains("would have served"), "{notes}");
}
