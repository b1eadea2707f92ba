//! What a column's header says about its values.

use crate::calc::quantity::Direction;
use crate::calc::scenario::is_valid_name;
use crate::calc::trace::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Second,
    Minute,
    /// The total of its period: CloudWatch's `Sum`.
    Period,
}

/// Why a column is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unused {
    /// Of a consumed metric, these describe single requests (DG/metrics-dimensions).
    Statistic(&'static str),
    OtherMetric,
    ByChoice,
}

/// `None` is left open by the header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    pub unused: Option<Unused>,
    pub direction: Option<Direction>,
    pub metric: Option<Metric>,
    pub basis: Option<Basis>,
    /// Seconds.
    pub period: Option<i64>,
    pub region: Option<String>,
    pub table: Option<String>,
    pub index: Option<String>,
    /// Whether the header has the name of one of DynamoDB's metrics.
    pub named: bool,
}

impl Meaning {
    pub fn is_traffic(&self) -> bool {
        !matches!(self.metric, Some(Metric::Provisioned | Metric::Throttles))
    }
}

pub const STATISTICS: [&str; 5] = ["Sum", "Average", "Maximum", "Minimum", "SampleCount"];

/// The parts of a label that could be names or dimensions.
pub fn terms(label: &str) -> impl Iterator<Item = &str> {
    // The console puts live figures in brackets: "[avg: 17]" is not the statistic.
    let label = label.split_once(" [").filter(|(_, rest)| rest.contains(": ")).map_or(label, |parts| parts.0);
    label.split(|c: char| c.is_whitespace() || ",;{}()[]".contains(c)).filter(|term| !term.is_empty())
}

/// `indexes` are the GSIs that are known to exist.
pub fn meaning(label: &str, indexes: &[String]) -> Meaning {
    let mut meaning = Meaning::default();
    let mut namespace = None;
    let mut free = Vec::new();
    for term in terms(label) {
        let (key, value) = term.split_once([':', '=']).unwrap_or(("", term));
        let value = value.trim_matches('"');
        let name = || is_valid_name(value).then(|| value.to_owned());
        match key.replace('_', "").to_ascii_lowercase().as_str() {
            "tablename" => meaning.table = name(),
            "globalsecondaryindexname" => meaning.index = name(),
            _ if value.starts_with("AWS/") => {
                namespace = Some(value);
                meaning.region = Some(key.to_owned()).filter(|key| !key.is_empty());
            }
            // Any other dimension, such as Operation:GetItem.
            key if namespace.is_some() && !key.is_empty() => {}
            _ if namespace.is_none() && indexes.iter().any(|index| index == value) => meaning.index = name(),
            _ => free.push(term),
        }
    }
    if let [.., statistic, seconds] = free[..]
        && (namespace.is_some() || STATISTICS.contains(&statistic))
    {
        meaning.period = seconds.parse::<u32>().ok().filter(|&seconds| seconds > 0).map(i64::from);
    }
    let words = words(&free.join(" "));
    describe(&mut meaning, &words);
    let from_cloudwatch = meaning.named || meaning.period.is_some() || namespace.is_some();
    if namespace == Some("AWS/DynamoDB") && !meaning.named {
        meaning.unused = Some(Unused::OtherMetric);
    } else if meaning.metric != Some(Metric::Provisioned) && meaning.basis.is_none() && from_cloudwatch {
        meaning.unused = statistic(&words).map(Unused::Statistic);
    }
    meaning
}

/// `ConsumedRead/s` as ` consumed read per s `, so that whole words and phrases can be looked for.
fn words(text: &str) -> String {
    let mut words = String::from(" ");
    let mut last = ' ';
    for c in text.chars() {
        let splits = c.is_ascii_uppercase() && last.is_ascii_lowercase() || !c.is_ascii_alphanumeric();
        if splits && !words.ends_with(' ') {
            words.push(' ');
        }
        match c {
            '/' => words.push_str("per "),
            c if c.is_ascii_alphanumeric() => words.push(c.to_ascii_lowercase()),
            _ => {}
        }
        last = c;
    }
    words + " "
}

/// Whether any of the phrases, which `|` separates, is among the words.
fn has(words: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| words.contains(&format!(" {phrase} ")))
}

fn describe(meaning: &mut Meaning, words: &str) {
    let has = |phrases| has(words, phrases);
    let consumed = has("consumed read capacity units|consumed write capacity units");
    let provisioned = has("provisioned read capacity units|provisioned write capacity units");
    meaning.named = consumed || provisioned || has("throttle events");
    // The metric's name outranks a table or index with "read" or "write" in its own.
    let sides = [
        (has("read capacity units|read throttle"), has("write capacity units|write throttle")),
        (has("read|reads|rcu|rcus|rru|rrus"), has("write|writes|wcu|wcus|wru|wrus")),
    ];
    let side = sides.into_iter().find(|(read, write)| read != write);
    meaning.direction = side.map(|(read, _)| if read { Direction::Read } else { Direction::Write });
    let metrics = [
        (consumed, Metric::Units),
        (has("throttle|throttles|throttled"), Metric::Throttles),
        (has("provisioned"), Metric::Provisioned),
        (has("unit|units|consumed|rcu|rcus|wcu|wcus|rru|rrus|wru|wrus"), Metric::Units),
        (has("request|requests|req|ops|operations|calls|qps"), Metric::Requests),
    ];
    meaning.metric = metrics.into_iter().find(|metric| metric.0).map(|metric| metric.1);
    let bases = [
        ("per s|per sec|per second|rps|qps", Basis::Second),
        ("per min|per minute", Basis::Minute),
        ("sum|per period", Basis::Period),
    ];
    meaning.basis = bases.into_iter().find(|basis| has(basis.0)).map(|basis| basis.1);
}

fn statistic(words: &str) -> Option<&'static str> {
    let spellings = [
        ("average|avg|mean", "Average"),
        ("maximum|max", "Maximum"),
        ("minimum|min", "Minimum"),
        ("sample count", "SampleCount"),
        ("p50|p90|p95|p99", "percentile"),
    ];
    // "Max" is also part of ReadMaxOnDemandThroughputThrottleEvents.
    let words = words.replace(" max on demand", "");
    spellings.into_iter().find(|spelling| has(&words, spelling.0)).map(|spelling| spelling.1)
}
