//! Files written as each tool writes them, from traffic whose true rates are known.

use crate::slices::Finished;
use dynamodb_capacity::calc::Direction;
use dynamodb_capacity::import::Progress;
use fastrand::Rng;

use super::*;
use crate::generate::rounds;

/// Units a second in each row's period, for reads and for writes.
struct Truth {
    period: i64,
    rates: Vec<[f64; 2]>,
}

/// How a tool writes a column: its header, with `read` for the direction, and a cell from a rate and the period.
struct Dialect {
    header: &'static str,
    cell: fn(f64, f64) -> String,
    /// Whether the header and cells leave no doubt.
    is_sure: bool,
}

const fn dialect(header: &'static str, cell: fn(f64, f64) -> String, is_sure: bool) -> Dialect {
    Dialect { header, cell, is_sure }
}

fn rate(rate: f64, _: f64) -> String {
    rate.to_string()
}

fn total(rate: f64, period: f64) -> String {
    (rate * period).to_string()
}

const COUNTER: &str = "dynamodb_consumed_read_capacity_units_total";

const DIALECTS: &[Dialect] = &[
    dialect("eu-west-1:AWS/DynamoDB TableName:Orders ConsumedReadCapacityUnits Sum PERIOD", total, true),
    dialect("ConsumedReadCapacityUnits_Sum", total, true),
    dialect("consumedreadcapacityunits sum", total, true),
    dialect("Read units (sum)", total, true),
    dialect("ConsumedReadCapacityUnits", total, false),
    dialect("ConsumedReadCapacityUnits", rate, false),
    dialect("ConsumedReadCapacityUnits/PERIOD(m1)", rate, false),
    dialect("ConsumedReadCapacityUnits Sum / 60", |rate, period| total(rate / 60.0, period), false),
    dialect("SUM(ConsumedReadCapacityUnits)", rate, false),
    dialect("sum(rate(dynamodb_consumed_read_capacity_units_total[5m]))", rate, true),
    dialect(
        "sum by (table) (irate(dynamodb_consumed_read_capacity_units_total{job=\"a/b-sum\"}[1m]))",
        rate,
        true,
    ),
    dialect(
        "sum(rate(dynamodb_consumed_read_capacity_units_total[5m])) * 60",
        |rate, _| total(rate, 60.0),
        false,
    ),
    dialect(
        "sum(increase(dynamodb_consumed_read_capacity_units_total[1h]))",
        |rate, _| total(rate, 3600.0),
        true,
    ),
    dialect("sum(increase(dynamodb_consumed_read_capacity_units_total[$__interval]))", total, false),
    dialect("sum:aws.dynamodb.consumed_read_capacity_units{tablename:orders}", rate, true),
    dialect("avg:aws.dynamodb.consumed_read_capacity_units{*}", rate, true),
    dialect("sum:aws.dynamodb.consumed_read_capacity_units{*}.as_count()", total, false),
    dialect(
        "aws_dynamodb_consumed_read_capacity_units_sum{table_name=\"orders\"}",
        |rate, _| total(rate, 600.0),
        false,
    ),
    dialect("avg(aws_dynamodb_consumed_read_capacity_units_sum)", |rate, _| total(rate, 300.0), false),
    dialect("aws_dynamodb_consumedreadcapacityunits_sum", |rate, _| total(rate, 600.0), false),
    dialect("aws_dynamodb_ConsumedReadCapacityUnits_sum", |rate, _| total(rate, 600.0), false),
    dialect("Sum of read units", rate, false),
    dialect("Sum of read units", total, false),
    dialect("read units sum", rate, false),
    dialect("Read units per hour", |rate, _| total(rate, 3600.0), true),
    dialect("Read units/day", |rate, _| total(rate, 86_400.0), true),
    dialect("Read units per 5 minutes", |rate, _| total(rate, 300.0), true),
    dialect("Sum of read units/s", rate, true),
    dialect("Read units per minute (thousands)", |rate, _| format!("{:.5}", rate * 0.06), true),
    dialect("Read units per second x 1000", |rate, _| format!("{:.5}", rate / 1000.0), true),
    dialect("MillionSongs ConsumedReadCapacityUnits Sum", total, true),
    dialect("thousand-eyes read units/s", rate, true),
    dialect("Read units/s (K)", |rate, _| format!("{:.5}", rate / 1000.0), true),
    dialect("ConsumedReadCapacityUnits hourly Sum", |rate, _| total(rate, 3600.0), false),
    dialect("ConsumedReadCapacityUnits Sum rate", rate, false),
    dialect("sum(rate(dynamodb_units_total{side=\"read\",mode=\"provisioned\"}[5m]))", rate, true),
    dialect("Read units", |rate, _| format!("{rate} io/s"), true),
    dialect("Read units", |rate, _| format!("{:.5}K ops/m", rate * 0.06), true),
    dialect("Read units (sum)", |rate, _| format!("{rate} req/s"), false),
];

impl Truth {
    fn random(rng: &mut Rng, period: i64) -> Self {
        let mut rates: Vec<[f64; 2]> =
            (0..rng.usize(4..40)).map(|_| [0; 2].map(|_| f64::from(rng.u32(1..4000)) / 4.0)).collect();
        // A counter's first row has nothing to rise from.
        rates[0] = rates[1];
        Self { period, rates }
    }

    fn time(&self, row: usize) -> String {
        written(START * 60 + row as i64 * self.period, "Y-m-dTH:M:SZ")
    }

    /// The mean rate in each period of the trace: a row's, or a minute's if rows are closer than that.
    fn expected(&self, side: usize) -> Vec<f64> {
        let rows = (60 / self.period).max(1) as usize;
        self.rates
            .chunks(rows)
            .map(|rows| rows.iter().map(|rates| rates[side]).sum::<f64>() / rows.len() as f64)
            .collect()
    }

    fn is_in(&self, draft: &Draft) -> bool {
        let Ok(Some(trace)) =
            draft.apply(&blank(), Progress::UNSEEN).finished().map(|applied| applied.scenario.workload.trace)
        else {
            return false;
        };
        Direction::BOTH.into_iter().enumerate().all(|(side, direction)| {
            let read = &trace.traffic(None, direction).unwrap().values;
            let (expected, seconds) = (self.expected(side), 60.0 * trace.period as f64);
            read.len() == expected.len()
                && read.iter().zip(expected).all(|(units, rate)| (units / seconds / rate - 1.0).abs() < 1e-4)
        })
    }

    /// Tries every answer to every open question.
    fn is_reached_by_answers(&self, draft: &Draft) -> bool {
        let Some(open) = draft.questions().into_iter().find(|question| question.chosen.is_none()) else {
            return self.is_in(draft);
        };
        open.choices.iter().any(|choice| {
            let mut answered = draft.clone();
            answered.answer(&open, &choice.id).finished() && self.is_reached_by_answers(&answered)
        })
    }

    /// Wide, long, or as the CLI's JSON.
    fn written(&self, header: &str, cells: [Vec<String>; 2], rng: &mut Rng) -> String {
        let header = header.replace(" PERIOD", &format!(" {}", self.period));
        let labels = [header.clone(), header.replace("read", "write").replace("Read", "Write")];
        let quoted = labels.clone().map(|label| format!("\"{}\"", label.replace('"', "\"\"")));
        let rows = || 0..self.rates.len();
        match rng.u8(..3) {
            0 if cells[0][0].parse::<f64>().is_ok() => {
                let result = |side: usize| {
                    let values: Vec<f64> = cells[side].iter().map(|cell| cell.parse().unwrap()).collect();
                    let times: Vec<String> = rows().map(|row| self.time(row)).collect();
                    serde_json::json!({"Id": format!("m{side}"), "Label": labels[side], "Timestamps": times, "Values": values})
                };
                serde_json::json!({"MetricDataResults": [result(0), result(1)]}).to_string()
            }
            1 => {
                let line = |side: usize, row: usize| {
                    format!("{},{},{}\n", quoted[side], self.time(row), cells[side][row])
                };
                (0..2)
                    .flat_map(|side| rows().map(move |row| line(side, row)))
                    .fold("query,time,value\n".to_owned(), |all, line| all + &line)
            }
            _ => rows().fold(format!("Time,{}\n", quoted.join(",")), |all, row| {
                all + &format!("{},{},{}\n", self.time(row), cells[0][row], cells[1][row])
            }),
        }
    }
}

#[test]
fn what_is_applied_is_the_true_rate_and_what_is_asked_has_it_among_the_answers() {
    for seed in rounds(12) {
        let mut rng = Rng::with_seed(seed);
        for Dialect { header, cell, is_sure } in DIALECTS {
            // The one dialect that divides by 60 is a rate only for rows a minute apart.
            let period =
                if header.contains("/ 60") { 60 } else { rng.choice([15, 30, 60, 300, 3600]).unwrap() };
            let truth = Truth::random(&mut rng, period);
            let cells =
                [0, 1].map(|side| truth.rates.iter().map(|rates| cell(rates[side], period as f64)).collect());
            let text = truth.written(header, cells, &mut rng);
            let draft = draft(&[&text]);
            assert_eq!(draft.is_settled(), *is_sure, "seed {seed}: {:?}\n{text}", open_topics(&draft));
            assert!(truth.is_reached_by_answers(&draft), "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn a_counter_that_starts_again_is_read_by_its_rises() {
    for seed in rounds(12) {
        let mut rng = Rng::with_seed(seed);
        let truth = Truth::random(&mut rng, 300);
        let restart = rng.usize(2..truth.rates.len());
        let cells = [0, 1].map(|side| {
            let mut count = 1e7;
            let mut counted = |(row, rates): (usize, &[f64; 2])| {
                count = if row == restart { 0.0 } else { count } + rates[side] * 300.0;
                count.to_string()
            };
            truth.rates.iter().enumerate().map(&mut counted).collect()
        });
        let draft = draft(&[&truth.written(COUNTER, cells, &mut rng)]);
        assert!(!draft.is_settled() && truth.is_reached_by_answers(&draft), "seed {seed}");
    }
}

#[test]
fn files_that_were_misread_give_their_true_rates() {
    let cases: [(&str, &[&str], &[&str]); 7] = [
        ("prometheus-rate.csv", &[], &["average 400.25 a second", "average 80.5 a second"]),
        (
            "cells-with-units.csv",
            &[],
            &["average 400.25 a second, peak 400.25. At the form's item size: average 200.13 units"],
        ),
        ("datadog-rate.csv", &[], &["average 100 a second", "average 10 a second"]),
        ("exporter-600s-sum.csv", &["10-minutes"], &["average 101 a second, peak 102"]),
        ("per-hour.csv", &[], &["average 100 a second"]),
        ("last-half-minute.csv", &[], &["average 100 a second"]),
        (
            "table-and-index-rows.csv",
            &["period"],
            &["table: average 100 a second", "Write units of the table"],
        ),
    ];
    for (name, answers, lines) in cases {
        let overview = applied(&[&fault(name)], answers).overview;
        assert!(
            lines.iter().zip(&overview[1..]).all(|(line, said)| said.contains(line)),
            "{name}: {overview:?}"
        );
    }
    let average = answered(draft(&[&fault("unlabelled-average.json")]), &["request"]);
    assert!(
        average
            .apply(&blank(), Progress::UNSEEN)
            .finished()
            .unwrap_err()
            .to_string()
            .contains("Export Sum instead")
    );
}

#[test]
fn a_counter_keeps_what_it_counted_while_rows_are_missing() {
    let row = |minute: i64| format!("{},{}\n", (START + minute) * 60, 6000 * minute);
    let rows: String = (0..10).chain(20..30).map(row).collect();
    let trace = trace(&[&format!("time,{COUNTER}\n{rows}")], &["running-total"]);
    assert_eq!(trace.series[0].values, [6000.0; 30]);
}

#[test]
fn names_and_other_measures_in_a_query_settle_nothing() {
    let asked = |query: &str| {
        let rows: String = (0..3).map(|minute| format!("{};60\n", (START + minute) * 60)).collect();
        open_topics(&draft(&[&format!("time;sum(rate({query}[5m]))\n{rows}")]))
    };
    assert_eq!(asked("dynamodb_requests_total{job=read-api}"), [QuestionTopic::Direction]);
    assert_eq!(asked("dynamodb_read_total{business_unit=shop}"), [QuestionTopic::Metric]);
    assert_eq!(asked("dynamodb_read_request_bytes_total"), [QuestionTopic::Direction, QuestionTopic::Metric]);
}
