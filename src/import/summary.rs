//! A trace in words. Reads and writes come as units a second, so that a wrong reading shows.

use super::stamp::{self, DAY, HOUR, MINUTE};
use crate::calc::{Metric, Percent, Scenario, Series, ThrottleLimit, Trace, highest};
use crate::text::capitalised;
use crate::text::number::{self, counted, number};

pub fn span(trace: &Trace) -> String {
    format!(
        "{} in periods of {}, from {} to {} UTC.",
        duration(trace.minutes() as i64 * MINUTE),
        duration(trace.period as i64 * MINUTE),
        stamp::text(trace.start, ' '),
        stamp::text(trace.start + trace.minutes() as i64, ' '),
    )
}

pub fn name(series: &Series) -> String {
    let side = series.direction.pick("read", "write");
    let what = match series.metric {
        Metric::Units => format!("{side} units"),
        Metric::Requests => format!("{side} requests"),
        Metric::Provisioned => format!("provisioned {side} capacity"),
        Metric::Throttles => format!("{side} throttle events"),
        Metric::ThrottlesBy(limit) => format!("{side} throttle events at the {}", limit_name(limit)),
    };
    match &series.index {
        Some(index) => format!("{what} of GSI {index}"),
        None => format!("{what} of the table"),
    }
}

fn limit_name(limit: ThrottleLimit) -> &'static str {
    match limit {
        ThrottleLimit::KeyRange => "partition limit",
        ThrottleLimit::Provisioned => "provisioned capacity",
        ThrottleLimit::Account => "account quota",
        ThrottleLimit::OnDemandMaximum => "on-demand maximum",
    }
}

/// `blanks` is how many of its periods had no data.
pub fn series(scenario: &Scenario, trace: &Trace, series: &Series, blanks: usize) -> String {
    let total = series.values.iter().sum::<f64>();
    let periods = series.values.len() as f64;
    let mean = total / periods;
    let peak = highest(&series.values);
    let rates = |each: f64, noun: &str| {
        let [mean, peak] =
            [mean, peak].map(|value| number(value * each / (trace.period as i64 * MINUTE) as f64));
        format!("average {mean}{noun} a second, peak {peak}")
    };
    let figures = match series.metric {
        Metric::Provisioned => format!("average {}, peak {}", number(mean), number(peak)),
        Metric::Throttles | Metric::ThrottlesBy(_) => format!("{} in all", number(total)),
        Metric::Units => rates(1.0, ""),
        Metric::Requests => {
            let each = scenario.units_of_request(series.index.as_deref(), series.direction);
            format!("{}. At the form's item size: {}", rates(1.0, ""), rates(each.0, " units"))
        }
    };
    let mut text = format!("{}: {figures}.", capitalised(&name(series)));
    if blanks > 0 {
        let share = number::percent(Percent::share(blanks as f64, periods));
        text += &format!(" No data in {} ({share}), counted as zero.", counted(blanks as f64, "period"));
    }
    text
}

/// `30 seconds`, `5 minutes`, `1.5 hours`, `14 days`.
pub fn duration(seconds: i64) -> String {
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
    let (unit, noun) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1, "second"));
    counted(seconds as f64 / unit as f64, noun)
}
