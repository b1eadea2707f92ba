//! One trace, saved in every way, gives one plan.

use dynamodb_capacity::calc::{Direction, Metric, Series, plan};
use dynamodb_capacity::link::saved::Saved;
use dynamodb_capacity::text::{Figure, number};

use super::*;
use crate::slices::Finished;

const READS: &str = "ConsumedReadCapacityUnits";
const WRITES: &str = "ConsumedWriteCapacityUnits";
const ISO: &str = "Y-m-dTH:M:SZ";

/// Seconds since 1970, and read and write units a minute: multiples of 30, so that rates are exact.
fn rows() -> Vec<(i64, [f64; 2])> {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut units = |minute: i64| if minute % 50 == 7 { 0.0 } else { f64::from(rng.u32(1..400) * 30) };
    (0..1500).map(|minute| ((START + minute) * 60, [units(minute), units(minute)])).collect()
}

fn lines(line: impl Fn(i64, f64, f64) -> String) -> String {
    rows().into_iter().map(|(at, [reads, writes])| line(at, reads, writes) + "\n").collect()
}

fn metric_data() -> String {
    let page = |side: usize, rows: &[(i64, [f64; 2])], status: &str| {
        let rows = || rows.iter().rev().filter(|row| row.1[side] > 0.0);
        serde_json::json!({
            "Id": format!("m{side}"),
            "Label": ([READS, WRITES][side]),
            "Timestamps": rows().map(|row| written(row.0 - 7 * 3600, "Y-m-dTH:M:S-07:00")).collect::<Vec<_>>(),
            "Values": rows().map(|row| row.1[side]).collect::<Vec<_>>(),
            "StatusCode": status,
        })
    };
    let rows = rows();
    let (old, new) = rows.split_at(700);
    let results = [page(0, new, "PartialData"), page(1, &rows, "Complete"), page(0, old, "Complete")];
    format!("{:#}", serde_json::json!({ "MetricDataResults": results, "Messages": [] }))
}

fn statistics(side: usize, range: std::ops::Range<usize>) -> String {
    let point =
        |row: &(i64, [f64; 2])| serde_json::json!({ "Timestamp": written(row.0, ISO), "Sum": row.1[side] });
    let mut points: Vec<_> = rows()[range].iter().map(point).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut points);
    serde_json::json!({ "Label": ([READS, WRITES][side]), "Datapoints": points }).to_string()
}

fn ways() -> Vec<(&'static str, Vec<String>, &'static [&'static str])> {
    let blank_zero = |value: f64| if value > 0.0 { value.to_string() } else { String::new() };
    let comma = |value: f64| value.to_string().replace('.', ",");
    let full = |metric| format!("us-east-1:AWS/DynamoDB TableName:Orders {metric} Sum 60");
    let header = "Time,Read units (sum),Write units (sum)\n";
    let plain = |pattern| header.to_owned() + &lines(|at, r, w| format!("{},{r},{w}", written(at, pattern)));
    let one = |name, text: String| (name, vec![text], &[][..]);
    vec![
        one(
            "console",
            format!(
                "Id,m1,m2\nStatusCode,Complete,Complete\nMessages,,\nFull label,{},{}\nLabel,a,b\n",
                full(READS),
                full(WRITES)
            ) + lines(|at, r, w| {
                format!("{},{},{}", written(at, "Y/m/d H:M:S"), blank_zero(r), blank_zero(w))
            })
            .trim_end(),
        ),
        ("get-metric-data", vec![metric_data()], &["period"]),
        (
            "get-metric-statistics, in files that overlap",
            vec![
                statistics(0, 0..1440),
                statistics(1, 1400..1500),
                statistics(0, 1440..1500),
                statistics(1, 0..1440),
            ],
            &[],
        ),
        one(
            "a German spreadsheet",
            "\u{feff}sep=;\r\nBericht vom 07.06.2026;;\r\n;;\r\nZeit;RCU/s;WCU/s\r\n".to_owned()
                + &lines(|at, r, w| {
                    format!("{};{};{}\r\n\r", written(at, "d.m.Y H:M"), comma(r / 60.0), comma(w / 60.0))
                }),
        ),
        one(
            "Grafana's long form",
            "Series;Time;Value\n".to_owned()
                + &lines(|at, r, _| {
                    format!("\"{READS}_Sum\";{};{r}", written(at + 19_800, "Y-m-dTH:M:S+05:30"))
                })
                + &lines(|at, _, w| format!("\"{WRITES}_Sum\";{};{w}", written(at, ISO))),
        ),
        one("short forms", header.to_owned() + &lines(|at, r, w| format!("{at}000,{} K,{w}", r / 1000.0))),
        one(
            "epoch seconds and tabs",
            header.replace(',', "\t") + &lines(|at, r, w| format!("{at}\t{r}\t{w}")),
        ),
        one(
            "a row of units",
            "Writes,Time,Reads\nunits/min,UTC,units/min\n".to_owned()
                + &lines(|at, r, w| format!("{w},{at},{r}")),
        ),
        one("day first", plain("d/m/Y H:M")),
        one("month first", plain("m/d/Y I:M:S p")),
        one("old line ends", plain(ISO).replace('\n', "\r")),
        one("a total below", plain(ISO) + "Total,1,2\n"),
        one(
            "newest first",
            header.to_owned()
                + &plain(ISO)
                    .lines()
                    .skip(1)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect::<Vec<_>>()
                    .join("\n"),
        ),
        one(
            "row numbers, and the date apart",
            ",Date,Time,Read units (sum),Write units (sum),\n".to_owned()
                + &lines(|at, r, w| format!("{},{},{r},{w},", at / 60 - START, written(at, "Y-m-d,H:M"))),
        ),
        one(
            "a spreadsheet's days",
            header.to_owned() + &lines(|at, r, w| format!("{:.6},{r},{w}", at as f64 / 86_400.0 + 25_569.0)),
        ),
        one(
            "rates every 15 seconds",
            "time,rcu per second,wcu per second\n".to_owned()
                + &lines(|at, r, w| {
                    [0, 15, 30, 45].map(|past| format!("{},{},{}", at + past, r / 60.0, w / 60.0)).join("\n")
                }),
        ),
        one(
            "totals every 30 seconds",
            header.to_owned() + &lines(|at, r, w| format!("{at},{r},0\n{},0,{w}", at + 30)),
        ),
        (
            "grouped thousands",
            vec![
                header.to_owned()
                    + &lines(|at, r, w| format!("{at},\"{}\",\"{}\"", number::number(r), number::number(w))),
            ],
            &["point"],
        ),
        (
            "no header",
            vec![lines(|at, r, w| format!("{},{r},{w}", written(at, ISO)))],
            &["reads", "units", "period", "writes", "units", "period"],
        ),
    ]
}

#[test]
fn every_way_of_saving_a_trace_gives_the_same_plan() {
    let series = Direction::BOTH.map(|direction| Series {
        index: None,
        direction,
        metric: Metric::Units,
        values: rows().iter().map(|row| row.1[direction.pick(0, 1)]).collect(),
    });
    let mut expected = blank();
    expected.workload.trace = Some(Trace { start: START, period: 1, series: series.into() }.into());
    let figures = Figure::of_plan(&plan(&expected));
    for (name, texts, answers) in ways() {
        println!("{name}");
        let scenario = applied(&texts.iter().map(String::as_str).collect::<Vec<_>>(), answers).scenario;
        // A file that names its table gives the scenario that name.
        let table = if texts.concat().contains("Orders") { "Orders" } else { "" };
        let mut expected = expected.clone();
        expected.table.name = table.to_owned();
        expected.table.opened = table.to_owned();
        assert!(scenario == expected, "{name}");
        assert_eq!(Figure::of_plan(&plan(&scenario)), figures, "{name}");
    }
    let file = Saved::of("Orders", &expected).write();
    assert_eq!(import::scenarios_apart(files(&[&file])).finished(), (files(&[&file]), Vec::new()));
    assert!(Saved::read(&file).unwrap().open().unwrap().scenario == expected);
}

#[test]
fn times_are_read_as_tools_write_them() {
    for time in [
        "2026-06-05T21:58:00.000Z",
        "2026-06-05 21:57:59.9",
        "2026-06-05 23:58:00 +0200",
        "2026-06-05 16:58 GMT-5",
        "2026-06-05 21:58:00 +0000 UTC",
        "20260605T215800Z",
        "2026年6月5日 21:58",
        "05-Jun-26 21:58",
        "5.6.2026 21.58",
        "Fri, 05 Jun 2026 21:58:00 GMT",
        "June 5th, 2026 at 9:58\u{202f}p.m.",
        "Jun 5, 2026 @ 21:58:00.000",
        "1780696680",
        "1780696680000000000",
    ] {
        assert_eq!(trace(&[&format!("time\tRCU (sum)\n{time}\t1")], &["60"]).start, START, "{time}");
    }
}

#[test]
fn numbers_are_read_as_tools_write_them() {
    for (cell, value) in [
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1\u{a0}234,5", 1234.5),
        ("1'234", 1234.0),
        ("12,34,567", 1_234_567.0),
        ("1.234.567", 1_234_567.0),
        ("0,125", 0.125),
        ("1.5E+03", 1500.0),
        ("1.1 K", 1100.0),
        ("2.5 Mil", 2_500_000.0),
        ("1.2K ops", 1200.0),
        ("null", 0.0),
    ] {
        let text = format!("time;RCU (sum)\n1780696680;1\n1780696740;{cell}");
        assert_eq!(trace(&[&text], &[]).series[0].values, [1.0, value], "{cell}");
    }
}
