//! The output of `aws cloudwatch get-metric-data` and `get-metric-statistics`.

use super::error::{FileFault, ImportError};
use super::json::{JsonValue, Object};
use super::label::{self, STATISTICS};
use super::progress::{Progress, ROWS_AT_ONCE};
use super::source::{Column, Lines, Source};
use super::stamp::Stamp;

pub fn recognises(page: &Object) -> bool {
    // An item could have an attribute of either name, but not one of this shape.
    page.is_list("MetricDataResults")
        || page.is_list("Datapoints") && page.text("Label").is_some()
        || page.get("Datapoints").is_some_and(|points| points.bare().contains("\"Timestamp\""))
}

/// A query whose last page so far said that more would follow.
struct Unfinished<'a> {
    key: String,
    status: JsonValue<'a>,
    cause: FileFault,
}

/// Gathers the pages of one file.
pub struct Reader<'a> {
    source: Source,
    lines: Lines<'a>,
    progress: Progress<'a>,
    values: usize,
    unfinished: Vec<Unfinished<'a>>,
    /// Of the last page so far.
    next_token: Option<JsonValue<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(name: &str, text: &'a str, progress: Progress<'a>) -> Self {
        Self {
            source: Source::new(name),
            lines: Lines::new(text),
            progress,
            values: 0,
            unfinished: Vec::new(),
            next_token: None,
        }
    }

    pub async fn read(&mut self, page: &Object<'a>) -> Result<(), ImportError> {
        self.next_token = page.get("NextToken");
        for result in page.list("MetricDataResults")? {
            self.add_result(&result.entry_of("MetricDataResults")?).await?;
        }
        let label = page.text("Label").unwrap_or_default();
        for point in page.list("Datapoints")? {
            self.add_datapoint(&label, &point.entry_of("Datapoints")?)?;
            self.lines.report(self.progress).await;
        }
        if page.is_list("Datapoints") && self.source.tracks.iter().all(|track| !track.key.starts_with(&label))
        {
            // A metric with no points was idle.
            let full = format!("{label} (Sum)");
            self.add(&full, &full, &mut std::iter::empty())?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Source, ImportError> {
        match (self.unfinished.pop(), self.next_token) {
            (Some(Unfinished { status, cause, .. }), _) => Err(status.blame(cause)),
            (_, Some(token)) => {
                Err(token
                    .blame(FileFault::Incomplete("the output".to_owned(), "having a NextToken".to_owned())))
            }
            _ if self.source.tracks.is_empty() => Err(FileFault::NoPoints.into()),
            _ => Ok(self.source),
        }
    }

    async fn add_result(&mut self, result: &Object<'a>) -> Result<(), ImportError> {
        let id = result.text("Id").unwrap_or_default();
        let label = result.text("Label").filter(|label| !label.is_empty()).unwrap_or_else(|| id.clone());
        // Pages repeat an Id, and so do the series of one SEARCH expression.
        let key = format!("{id} {label}");
        self.unfinished.retain(|query| query.key != key);
        if let Some(status) = result.get("StatusCode").filter(|status| status.bare() != "Complete") {
            let cause = FileFault::Incomplete(label.clone(), status.bare().to_owned());
            if status.bare() != "PartialData" {
                return Err(status.blame(cause));
            }
            self.unfinished.push(Unfinished { key: key.clone(), status, cause });
        }
        let times = result.list("Timestamps")?;
        let values = result.list("Values")?;
        if times.len() != values.len() {
            return Err(result.bad("Values"));
        }
        let mut points = times.zip(values);
        loop {
            self.add(&key, &label, &mut points.by_ref().take(ROWS_AT_ONCE))?;
            self.lines.report(self.progress).await;
            if points.len() == 0 {
                return Ok(());
            }
        }
    }

    fn add_datapoint(&mut self, label: &str, point: &Object<'a>) -> Result<(), ImportError> {
        let time = point.get("Timestamp").ok_or_else(|| point.bad("Timestamp"))?;
        let found = STATISTICS.into_iter().find_map(|statistic| Some((statistic, point.get(statistic)?)));
        let (statistic, value) = found.ok_or_else(|| point.bad("Sum"))?;
        // The statistic is in brackets, so that it counts whatever the metric is called.
        let full = format!("{label} ({statistic})");
        let is_new = self.source.tracks.iter().all(|track| track.key != full);
        // For DynamoDB's own metrics the statistic is judged later, since their Sum may come too.
        if is_new && statistic != "Sum" && !label::meaning(&Column::new(label), &[]).is_aws_metric {
            return Err(value.blame(FileFault::Statistic { label: label.to_owned(), statistic }));
        }
        self.add(&full, &full, &mut std::iter::once((time, value)))
    }

    fn add(
        &mut self,
        key: &str,
        label: &str,
        points: &mut dyn Iterator<Item = (JsonValue, JsonValue)>,
    ) -> Result<(), ImportError> {
        let track = self.source.track(key, &|| vec![Column::new(label)])?;
        for (time, value) in points {
            let line = self.lines.at(time.offset());
            let stamp =
                Stamp::parse(time.bare()).ok_or_else(|| FileFault::Time(time.bare().to_owned()).at(line))?;
            track.push(stamp.on_line(line), &mut self.values)?;
            let number = value.number().filter(|&number| number >= 0.0);
            let number = number.ok_or_else(|| {
                value.blame(FileFault::Number { text: value.bare().to_owned(), label: label.to_owned() })
            })?;
            track.columns[0].values.push(number);
        }
        Ok(())
    }
}
