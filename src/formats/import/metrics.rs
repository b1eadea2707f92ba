//! The output of `aws cloudwatch get-metric-data` and `get-metric-statistics`.

use super::error::{Cause, Error};
use super::json::{Object, Pages, Value};
use super::label::{self, STATISTICS};
use super::source::{Column, Lines, Source};
use super::stamp::Stamp;

pub fn recognises(page: &Object) -> bool {
    // An item could have an attribute of either name, but not this company for it.
    let is_list = |key| page.get(key).is_some_and(|value| value.bare().starts_with('['));
    is_list("MetricDataResults") || is_list("Datapoints") && page.text("Label").is_some() || is_points(page)
}

fn is_points(page: &Object) -> bool {
    page.get("Datapoints").is_some_and(|points| points.bare().contains("\"Timestamp\""))
}

pub fn read<'a>(name: &str, mut page: Object<'a>, mut rest: Pages<'a>) -> Result<Source, Error> {
    let source = Source { from_api: true, ..Source::new(name) };
    let mut points = Points { source, lines: Lines::new(rest.file), values: 0, unfinished: Vec::new() };
    loop {
        page.each("MetricDataResults", &mut |result| points.add_result(result))?;
        let label = page.text("Label").unwrap_or_default();
        page.each("Datapoints", &mut |point| points.add_datapoint(&label, point))?;
        let Some(next) = rest.next_page()? else { break };
        page = next;
    }
    if let Some((_, status, cause)) = points.unfinished.pop() {
        return Err(status.blame(cause));
    }
    match page.get("NextToken") {
        Some(token) => {
            Err(token.blame(Cause::Incomplete("the output".to_owned(), "having a NextToken".to_owned())))
        }
        None if points.values == 0 => Err(Cause::NoPoints.into()),
        None => Ok(points.source),
    }
}

struct Points<'a> {
    source: Source,
    lines: Lines<'a>,
    values: usize,
    /// Queries whose last page so far said that more would follow.
    unfinished: Vec<(String, Value<'a>, Cause)>,
}

impl<'a> Points<'a> {
    fn add_result(&mut self, result: &Object<'a>) -> Result<(), Error> {
        let id = result.text("Id").unwrap_or_default();
        let label = result.text("Label").filter(|label| !label.is_empty()).unwrap_or_else(|| id.clone());
        // Pages repeat an Id, and so do the series of one SEARCH expression.
        let key = format!("{id} {label}");
        self.unfinished.retain(|query| query.0 != key);
        if let Some(status) = result.get("StatusCode").filter(|status| status.bare() != "Complete") {
            let cause = Cause::Incomplete(label.clone(), status.bare().to_owned());
            if status.bare() != "PartialData" {
                return Err(status.blame(cause));
            }
            self.unfinished.push((key.clone(), status, cause));
        }
        let (times, values) = (result.list("Timestamps")?, result.list("Values")?);
        if times.len() != values.len() {
            return Err(result.bad("Values"));
        }
        self.add(&key, &label, &mut times.zip(values))
    }

    fn add_datapoint(&mut self, label: &str, point: &Object<'a>) -> Result<(), Error> {
        let time = point.get("Timestamp").ok_or_else(|| point.bad("Timestamp"))?;
        let found = STATISTICS.into_iter().find_map(|statistic| Some((statistic, point.get(statistic)?)));
        let (statistic, value) = found.ok_or_else(|| point.bad("Sum"))?;
        let full = format!("{label} {statistic}");
        let is_new = self.source.tracks.iter().all(|track| track.key != full);
        // These say which statistic they are, whatever the metric.
        if is_new && statistic != "Sum" && !label::meaning(label, &[]).named {
            return Err(value.blame(Cause::Statistic { label: label.to_owned(), statistic }));
        }
        self.add(&full, &full, &mut std::iter::once((time, value)))
    }

    fn add(
        &mut self,
        key: &str,
        label: &str,
        points: &mut dyn Iterator<Item = (Value, Value)>,
    ) -> Result<(), Error> {
        let track = self.source.track(key, &|| vec![Column::new(label)])?;
        for (time, value) in points {
            let line = self.lines.at(time.offset());
            let stamp = Stamp::parse(time.bare(), false, line);
            track
                .push(stamp.ok_or_else(|| Cause::Time(time.bare().to_owned()).at(line))?, &mut self.values)?;
            let number = value.number().filter(|&number| number >= 0.0);
            let number = number.ok_or_else(|| value.blame(Cause::Number(value.bare().to_owned())))?;
            track.columns[0].values.push(number);
        }
        Ok(())
    }
}
