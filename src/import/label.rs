//! What a column's header says about its values.

use std::ops::Range;

use super::basis::{self, Basis};
use super::causes;
use super::source::Column;
use super::stamp;
use crate::calc::{Direction, Metric, is_valid_name, region_named};

/// Why a column is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unused {
    /// Of a consumed metric, these describe single requests (DG/metrics-dimensions).
    Statistic(&'static str),
    OtherMetric,
    /// It has no values. Only from CloudWatch does that mean idle.
    Empty,
    ByChoice,
}

/// A field is `None` where the header does not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    pub unused: Option<Unused>,
    pub direction: Option<Direction>,
    pub metric: Option<Metric>,
    pub basis: Option<Basis>,
    /// Seconds.
    pub period: Option<i64>,
    /// What 1 stands for, as in a column of thousands.
    pub counted_in: Option<f64>,
    /// The span that the query asked for, in seconds since 1970.
    pub queried: Option<Range<i64>>,
    pub region: Option<String>,
    pub table: Option<String>,
    pub index: Option<String>,
    /// The header's other terms, which may name a table, a GSI, a host or an operation.
    pub other_terms: String,
    /// Whether the header has the name of one of DynamoDB's metrics.
    pub is_aws_metric: bool,
}

impl Meaning {
    pub fn is_traffic(&self) -> bool {
        self.metric.is_none_or(Metric::is_traffic)
    }

    pub fn series(&self) -> SeriesKey<'_> {
        SeriesKey {
            index: self.index.as_deref(),
            metric: self.metric.filter(|metric| !metric.is_traffic()).unwrap_or(Metric::Units),
            direction: self.direction.unwrap_or(Direction::Read),
        }
    }
}

/// Tells one series of a trace from another, and orders them. Requests count as units, since a trace cannot have both.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct SeriesKey<'a> {
    index: Option<&'a str>,
    metric: Metric,
    direction: Direction,
}

/// Datadog writes every name in lower case.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let is_lower = |name: &str| !name.bytes().any(|byte| byte.is_ascii_uppercase());
    a == b || a.eq_ignore_ascii_case(b) && (is_lower(a) || is_lower(b))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dimension {
    Table,
    Index,
}

/// What a key in a label, or the header of a column of names, is for.
pub fn dimension(key: &str) -> Option<Dimension> {
    let key = key.replace(['_', ' ', '-'], "").to_ascii_lowercase();
    // Exporters put `dimension_` before CloudWatch's names.
    match key.trim_start_matches("dimension") {
        "tablename" | "table" => Some(Dimension::Table),
        "globalsecondaryindexname" | "indexname" | "gsiname" | "index" | "gsi" => Some(Dimension::Index),
        _ => None,
    }
}

/// Words that say what is measured, and so are not the name of a table or GSI.
const VOCABULARY: &str = "consumed provisioned read reads write writes capacity unit units rcu rcus wcu wcus rru rrus wru \
    wrus request requests req ops operations calls qps rps throttle throttles throttled events sum average avg of per s sec \
    second min minute h hour day period table value total column thousand thousands million millions k x 1000 x1000 000s 1000s \
    dynamodb dynamo db ddb rate throughput";

/// The values of the Source dimension, which CloudWatch's labels give bare.
pub const SOURCES: [&str; 2] = ["Customer", "GlobalTable"];

pub const STATISTICS: [&str; 5] = ["Sum", "Average", "Maximum", "Minimum", "SampleCount"];

/// The console puts live figures in brackets: "[avg: 17]" is not the statistic.
fn without_figures(label: &str) -> &str {
    label.split_once(" [").filter(|(_, rest)| rest.contains(": ")).map_or(label, |(before, _)| before)
}

/// The parts of a label that could be names or dimensions.
pub fn terms(label: &str) -> impl Iterator<Item = &str> {
    without_figures(label)
        .split(|c: char| c.is_whitespace() || ",;{}()[]".contains(c))
        .filter(|term| !term.is_empty())
}

/// `indexes` are the GSIs that are known to exist.
pub fn meaning(column: &Column, indexes: &[String]) -> Meaning {
    let label = column.label.as_str();
    let mut meaning = Meaning::default();
    let mut namespace = None;
    let mut from = None;
    let mut to = None;
    let mut free = Vec::new();
    for term in terms(label) {
        let (key, value) = term.split_once([':', '=']).unwrap_or(("", term));
        let value = value.trim_start_matches('~').trim_matches('"');
        let name = || is_valid_name(value).then(|| value.to_owned());
        match (dimension(key), key) {
            (Some(Dimension::Table), _) => meaning.table = name(),
            (Some(Dimension::Index), _) => meaning.index = name(),
            (_, "From") => from = stamp::instant(value),
            (_, "To") => to = stamp::instant(value),
            _ if value.starts_with("AWS/") => {
                namespace = Some(value);
                meaning.region = Some(key.to_owned()).filter(|key| !key.is_empty());
            }
            // Any other dimension, such as Operation:GetItem.
            _ if namespace.is_some() && !key.is_empty() => {}
            _ if namespace.is_none() && indexes.iter().any(|index| index == value) => meaning.index = name(),
            _ => free.push(term),
        }
    }
    meaning.queried = from.zip(to).map(|(from, to)| from..to);
    if let [.., statistic, seconds] = free[..]
        && (namespace.is_some() || STATISTICS.contains(&statistic))
    {
        meaning.period = seconds.parse::<u32>().ok().filter(|&seconds| seconds > 0).map(i64::from);
    }
    let is_known = |term: &str| {
        causes::is_metric_name(term)
            || words(term).split_whitespace().all(|word| VOCABULARY.split(' ').any(|known| known == word))
    };
    let named_terms =
        free[..free.len() - usize::from(meaning.period.is_some())].iter().filter(|term| !is_known(term));
    meaning.other_terms = named_terms.copied().collect::<Vec<_>>().join(" ");
    let known: Vec<&str> = free.iter().copied().filter(|term| is_known(term)).collect();
    meaning.counted_in = scale(&words(&known.join(" ")));
    let words = words(&about_measure(label, &free).join(" "));
    describe(&mut meaning, &words);
    let stated = basis::stated(without_figures(label), &words);
    meaning.basis = match (stated, column.cells_per.map(Basis::Every)) {
        (Some(header), Some(cells)) if header != cells => None,
        (header, cells) => header.or(cells),
    };
    let from_cloudwatch =
        (meaning.is_aws_metric || meaning.period.is_some() || namespace.is_some()) && !basis::is_query(label);
    if namespace == Some("AWS/DynamoDB") && !meaning.is_aws_metric {
        meaning.unused = Some(Unused::OtherMetric);
    } else if from_cloudwatch && stated.is_none() {
        let statistic = match (meaning.metric, has(&words, "sum")) {
            // An exporter's sum of capacity is over a period that it does not state.
            (Some(Metric::Provisioned), true) => Some("Sum"),
            (Some(Metric::Provisioned), false) | (_, true) => None,
            (_, false) => statistic(&words),
        };
        meaning.unused = statistic.map(Unused::Statistic);
    } else if !from_cloudwatch && column.is_blank() {
        meaning.unused = Some(Unused::Empty);
    }
    meaning
}

/// A query's dimensions hold names, which say nothing of what is measured unless one is just a direction.
fn about_measure<'a>(label: &str, terms: &[&'a str]) -> Vec<&'a str> {
    let outside = basis::without_braces(label);
    let is_direction = |value: &&str| {
        ["read", "reads", "write", "writes"].iter().any(|word| word.eq_ignore_ascii_case(value))
    };
    let telling = |&term: &&'a str| match term.split_once([':', '=']) {
        Some((_, value)) if !outside.contains(term) => Some(value.trim_matches('"')).filter(is_direction),
        _ => Some(term),
    };
    terms.iter().filter_map(telling).collect()
}

/// The header's terms that could be a table's or a GSI's name.
pub fn names(column: &Column) -> Vec<&str> {
    let is_name = |term: &&str| {
        let is_metric = has(&words(term), "capacity|consumed|units|requests|rcu|wcu|total");
        is_valid_name(term) && !is_metric && !SOURCES.contains(term) && region_named(term).is_none()
    };
    let terms = column.meaning.other_terms.as_str();
    if basis::is_query(&column.label) {
        Vec::new()
    } else if column.meaning.is_aws_metric {
        terms.split(' ').filter(is_name).collect()
    } else {
        // In a header that someone wrote, only a single term at the start is likely to be a name.
        Vec::from_iter((is_name(&terms) && column.label.starts_with(terms)).then_some(terms))
    }
}

/// Whether the header speaks of an index outside any query.
pub fn says_index(meaning: &Meaning) -> bool {
    meaning.other_terms.split(' ').any(|term| is_valid_name(term) && has(&words(term), "gsi|gsis|gsi1|index"))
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
    // A metric's name has no capitals to split at once it is all in one case.
    let run_together = [("capacityunits", " capacity units"), ("throttleevents", " throttle events")];
    if run_together.iter().any(|(joined, _)| words.contains(joined)) {
        let starts = [("consumed", "consumed "), ("provisioned", "provisioned ")];
        words = run_together
            .into_iter()
            .chain(starts)
            .fold(words, |words, (joined, apart)| words.replace(joined, apart));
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
    meaning.is_aws_metric = consumed || provisioned || has("throttle events");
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
    meaning.metric = metrics.into_iter().find_map(|(is_named, metric)| is_named.then_some(metric));
    if let Some((direction, limit)) = causes::named_in(words) {
        meaning.direction = Some(direction);
        meaning.metric = Some(Metric::ThrottlesBy(limit));
    }
    if !meaning.is_aws_metric && has("bytes|duration|latency|errors") {
        meaning.direction = None;
        meaning.metric = None;
    }
}

/// `words` must leave out names, or a table called MillionSongs would count in millions.
fn scale(words: &str) -> Option<f64> {
    let thousands =
        "thousand|thousands|000s|1000s|x1000|x 1000|k rcu|k wcu|k rru|k wru|k units|k requests|s k";
    let scales = [(thousands, 1e3), ("million|millions", 1e6)];
    scales.into_iter().find_map(|(phrases, scale)| has(words, phrases).then_some(scale))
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
    spellings.into_iter().find_map(|(phrases, name)| has(&words, phrases).then_some(name))
}
