//! Commands and a console link that fetch what the importer needs for a scenario's table.
//!
//! Only valid DynamoDB names reach them, and those mean nothing special to a shell or in an address.

use super::{causes, stamp};
use crate::calc::limits::{TRACE_DAYS, TRACE_MINUTES};
use crate::calc::{MINUTES_PER_DAY, MINUTES_PER_HOUR, Scenario, is_valid_name};

/// Stands in for the name of a table that has none yet.
pub const PLACEHOLDER: &str = "YOUR_TABLE";

/// The most days that CloudWatch keeps at one minute, 5 minutes and an hour, less one to spare.
pub const SPANS: [FetchSpan; 3] = [
    FetchSpan { days: 14, period: 60 },
    FetchSpan { days: 62, period: 300 },
    FetchSpan { days: TRACE_DAYS - 1, period: 3600 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FetchSpan {
    pub days: usize,
    /// Seconds.
    pub period: usize,
}

const METRICS: [(&str, &str); 6] = [
    ("ConsumedReadCapacityUnits", "Sum"),
    ("ConsumedWriteCapacityUnits", "Sum"),
    ("ProvisionedReadCapacityUnits", "Average"),
    ("ProvisionedWriteCapacityUnits", "Average"),
    ("ReadThrottleEvents", "Sum"),
    ("WriteThrottleEvents", "Sum"),
];

/// A command with more queries would pass the 32,767 characters that Windows allows, so causes are asked for only up to it.
const MOST_QUERIES: usize = 90;

impl FetchSpan {
    /// Shortened so that every metric of the table and its GSIs fits in a trace.
    pub fn fitted(self, scenario: &Scenario) -> Self {
        let series = METRICS.len() * (1 + scenario.table.gsis().count());
        Self { days: self.days.min(TRACE_MINUTES / MINUTES_PER_DAY / series), ..self }
    }
}

fn table(scenario: &Scenario) -> &str {
    if is_valid_name(&scenario.table.name) { &scenario.table.name } else { PLACEHOLDER }
}

struct Query<'a> {
    metric: String,
    statistic: &'static str,
    dimensions: Vec<(&'static str, &'a str)>,
}

fn queries(scenario: &Scenario) -> Vec<Query<'_>> {
    let gsis = scenario.table.gsis().map(|gsi| gsi.name.as_str()).filter(|name| is_valid_name(name));
    let mut queries = Vec::new();
    let mut by_cause = Vec::new();
    for gsi in std::iter::once(None).chain(gsis.map(Some)) {
        let mut dimensions = vec![("TableName", table(scenario))];
        dimensions.extend(gsi.map(|name| ("GlobalSecondaryIndexName", name)));
        for (metric, statistic) in METRICS {
            queries.push(Query { metric: metric.to_owned(), statistic, dimensions: dimensions.clone() });
        }
        by_cause.extend(causes::all().map(|(direction, limit)| Query {
            metric: causes::metric_name(direction, limit),
            statistic: "Sum",
            dimensions: dimensions.clone(),
        }));
    }
    // The table comes first, and a table or GSI gets all of its causes or none.
    let each = causes::all().count();
    by_cause.truncate(MOST_QUERIES.saturating_sub(queries.len()) / each * each);
    queries.append(&mut by_cause);
    queries
}

pub fn describe_table(scenario: &Scenario) -> String {
    // With "=", a name that begins with a hyphen is not taken for an option.
    let region = &scenario.table.region.code;
    let table = table(scenario);
    format!("aws dynamodb describe-table --region {region} --table-name={table} --output json > table.json")
}

/// A line each for the table's scaling targets, policies, scheduled actions and recovery.
pub fn describe_settings(scenario: &Scenario) -> String {
    let region = &scenario.table.region.code;
    let table = table(scenario);
    let lists = [
        ("scalable-targets", "ScalableTargets"),
        ("scaling-policies", "ScalingPolicies"),
        ("scheduled-actions", "ScheduledActions"),
    ];
    let scaling = lists.map(|(list, key)| {
        format!(
            "aws application-autoscaling describe-{list} --region {region} --service-namespace dynamodb --query \
             \"{{{key}:{key}[?ResourceId=='table/{table}'||starts_with(ResourceId,'table/{table}/')]}}\" \
             --output json > {list}.json\n"
        )
    });
    scaling.concat()
        + &format!(
            "aws dynamodb describe-continuous-backups --region {region} --table-name={table} --output json > backups.json"
        )
}

/// One line in the CLI's shorthand, whose quoting is the same in POSIX shells, PowerShell and cmd.
/// `now` is in minutes since 1970.
pub fn get_metric_data(scenario: &Scenario, span: FetchSpan, now: i64) -> String {
    let FetchSpan { days, period } = span.fitted(scenario);
    let end = now - now % MINUTES_PER_HOUR as i64;
    let [from, to] =
        [end - (days * MINUTES_PER_DAY) as i64, end].map(|minute| stamp::text(minute, 'T') + ":00Z");
    let region = &scenario.table.region.code;
    let mut command = format!(
        "aws cloudwatch get-metric-data --region {region} --start-time {from} --end-time {to} --metric-data-queries"
    );
    for (number, Query { metric, statistic, dimensions }) in queries(scenario).into_iter().enumerate() {
        // The output states nothing but the label, so the label says what the console's would.
        // An idle table has no points, so the first label also says where and when the query looked.
        let mut named =
            if number == 0 { format!("{region}:AWS/DynamoDB From:{from} To:{to} ") } else { String::new() };
        named.extend(dimensions.iter().map(|(name, value)| format!("{name}:{value} ")));
        let listed: Vec<_> =
            dimensions.iter().map(|(name, value)| format!("{{Name={name},Value={value}}}")).collect();
        command += &format!(
            " \"Id=m{number},Label={named}{metric} {statistic} {period},MetricStat={{Metric={{Namespace=AWS/DynamoDB,\
             MetricName={metric},Dimensions=[{}]}},Period={period},Stat={statistic}}}\"",
            listed.join(","),
        );
    }
    command + " --output json > metrics.json"
}

/// A CloudWatch graph of the same metrics, for "Download as .csv".
pub fn console_link(scenario: &Scenario, span: FetchSpan) -> String {
    let FetchSpan { days, period } = span.fitted(scenario);
    let region = &scenario.table.region.code;
    let host = match scenario.table.region.is_gov_cloud() {
        true => "console.amazonaws-us-gov.com".to_owned(),
        false => format!("{region}.console.aws.amazon.com"),
    };
    let mut link = format!("https://{host}/cloudwatch/home?region={region}#metricsV2:graph=~(metrics~(");
    for Query { metric, statistic, dimensions } in queries(scenario) {
        link += &format!("~(~'AWS*2fDynamoDB~'{metric}");
        link.extend(dimensions.iter().map(|(name, value)| format!("~'{name}~'{value}")));
        link += &format!("~(stat~'{statistic}))");
    }
    link + &format!(
        ")~view~'timeSeries~region~'{region}~period~{period}~start~'-P{days}D~end~'P0D~timezone~'*2b0000)"
    )
}
