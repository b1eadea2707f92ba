//! A trace as text that needs no escaping in a link. Links and saved files hold it, so it never changes.
//!
//! `1~START~PERIOD~PERIODS~SERIES COUNT`, then `~CODE.INDEX.DATA` for each series. The index is empty
//! for the table. The data is base64url of LEB128 numbers: a divisor, then one token a value or run.
//!
//! Version 2 adds the codes of throttle events by cause. Only a trace that has some is written with it, so that a
//! release which reads version 1 alone opens the others, and calls these newer and not damaged.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::calc::limits::{GSIS, REQUESTS_PER_SECOND, TRACE_DAYS, TRACE_MINUTES};
use crate::calc::{
    Direction, MINUTES_PER_DAY, Metric, SECONDS_PER_MINUTE, Series, ThrottleLimit, Trace, is_valid_name,
    pause,
};
use crate::text::number::number;

/// The minutes at which a trace may start: the years 1970 to 2199.
pub const STARTS: std::ops::Range<i64> = 0..84_006 * MINUTES_PER_DAY as i64;

const CODES: [(&str, Direction, Metric); 16] = [
    ("ru", Direction::Read, Metric::Units),
    ("wu", Direction::Write, Metric::Units),
    ("rr", Direction::Read, Metric::Requests),
    ("wr", Direction::Write, Metric::Requests),
    ("rp", Direction::Read, Metric::Provisioned),
    ("wp", Direction::Write, Metric::Provisioned),
    ("rt", Direction::Read, Metric::Throttles),
    ("wt", Direction::Write, Metric::Throttles),
    ("rtk", Direction::Read, Metric::ThrottlesBy(ThrottleLimit::KeyRange)),
    ("wtk", Direction::Write, Metric::ThrottlesBy(ThrottleLimit::KeyRange)),
    ("rtp", Direction::Read, Metric::ThrottlesBy(ThrottleLimit::Provisioned)),
    ("wtp", Direction::Write, Metric::ThrottlesBy(ThrottleLimit::Provisioned)),
    ("rta", Direction::Read, Metric::ThrottlesBy(ThrottleLimit::Account)),
    ("wta", Direction::Write, Metric::ThrottlesBy(ThrottleLimit::Account)),
    ("rtm", Direction::Read, Metric::ThrottlesBy(ThrottleLimit::OnDemandMaximum)),
    ("wtm", Direction::Write, Metric::ThrottlesBy(ThrottleLimit::OnDemandMaximum)),
];

/// Most values are whole multiples of one of these fractions. Eventual reads come in halves.
const DIVISORS: [u32; 6] = [1, 2, 10, 100, 1000, 1_000_000];

/// They take a few milliseconds to write.
const RUNS_AT_ONCE: usize = 1 << 16;

/// The low two bits of a token. An even token is a zigzag step from the last whole multiple.
const REPEAT: u64 = 0b01;
const RAW: u64 = 0b11;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("The trace is damaged or cut short. Copy the whole link again, or open the scenario file.")]
    Damaged,
    #[error("The trace was saved in a newer format. Reload the page to update it.")]
    Newer,
    #[error("The trace covers {} days, and the limit is {TRACE_DAYS}. Use a shorter span.", number(*.0))]
    TooLong(f64),
    #[error(
        "The trace has {} minutes over all its series, and the limit is {}. Use fewer days or series.",
        number(*.0), number(TRACE_MINUTES as f64)
    )]
    TooManyMinutes(f64),
    #[error("The trace names more than {GSIS} GSIs, which is the limit. Leave some out.")]
    TooManyGsis,
    #[error(
        "The trace has a rate of {} a second, and the limit is {}. Check what its values count.",
        number(*.0), number(REQUESTS_PER_SECOND)
    )]
    TooFast(f64),
}

pub async fn append(trace: &Trace, text: &mut String) {
    let periods = trace.minutes() / trace.period;
    let version = if trace.series.iter().any(|series| series.metric.is_by_cause()) { 2 } else { 1 };
    *text += &format!("{version}~{}~{}~{periods}~{}", trace.start, trace.period, trace.series.len());
    for series in &trace.series {
        let code = CODES.iter().find(|code| (code.1, code.2) == (series.direction, series.metric));
        text.extend(["~", code.map_or("", |code| code.0), ".", series.index.as_deref().unwrap_or(""), "."]);
        URL_SAFE_NO_PAD.encode_string(encode(&series.values).await, text);
        pause().await;
    }
}

pub async fn read(text: &str) -> Result<Trace, TraceError> {
    pause().await;
    let mut parts = text.split('~');
    let mut whole = || parts.next().and_then(|part| part.parse::<u32>().ok()).ok_or(TraceError::Damaged);
    match whole()? {
        0 => return Err(TraceError::Damaged),
        1 | 2 => {}
        _ => return Err(TraceError::Newer),
    }
    let start = whole()?.into();
    let period = whole()?;
    let periods = whole()?;
    let count = whole()?;
    if !STARTS.contains(&start) || period == 0 || periods == 0 || count == 0 {
        return Err(TraceError::Damaged);
    }
    let is_by_cause = |part: &&str| {
        part.split_once('.')
            .and_then(|(code, _)| meaning(code))
            .is_some_and(|(_, metric)| metric.is_by_cause())
    };
    let by_cause = parts.clone().take(count as usize).filter(is_by_cause).count();
    check_size(f64::from(period) * f64::from(periods), count as usize - by_cause)?;
    check_causes(periods as usize, by_cause)?;
    let mut trace = Trace { start, period: period as usize, series: Vec::new() };
    for _ in 0..count {
        pause().await;
        let part = parts.next().ok_or(TraceError::Damaged)?;
        let series = series(part, periods as usize).await.ok_or(TraceError::Damaged)?;
        push(&mut trace, series)?;
    }
    let has_traffic = trace.series.iter().any(|one| one.metric.is_traffic());
    if parts.next().is_some() || !has_traffic { Err(TraceError::Damaged) } else { Ok(trace) }
}

/// Refuses a trace that is too large, before anything is allocated for it.
pub(crate) fn check_size(minutes: f64, series: usize) -> Result<(), TraceError> {
    let days = minutes / MINUTES_PER_DAY as f64;
    if days > TRACE_DAYS as f64 {
        return Err(TraceError::TooLong(days.ceil()));
    }
    let all = minutes * series as f64;
    if all > TRACE_MINUTES as f64 { Err(TraceError::TooManyMinutes(all)) } else { Ok(()) }
}

/// Series by cause have an allowance of their own, so that asking for them does not shorten a trace.
/// They are never spread over minutes, so a period counts once.
pub(crate) fn check_causes(periods: usize, series: usize) -> Result<(), TraceError> {
    check_size(periods as f64, series)
}

/// Adds a series, unless that would take the trace past a limit.
pub(crate) fn push(trace: &mut Trace, series: Series) -> Result<(), TraceError> {
    if trace.find(series.index.as_deref(), series.direction, series.metric).is_some() {
        return Err(TraceError::Damaged);
    }
    let seconds =
        if series.metric == Metric::Provisioned { 1.0 } else { SECONDS_PER_MINUTE * trace.period as f64 };
    let rate = series.values.iter().copied().fold(0.0, f64::max) / seconds;
    if rate > REQUESTS_PER_SECOND {
        return Err(TraceError::TooFast(rate));
    }
    trace.series.push(series);
    let mut names = Vec::new();
    for name in trace.series.iter().filter_map(|series| series.index.as_ref()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.len() > GSIS { Err(TraceError::TooManyGsis) } else { Ok(()) }
}

fn meaning(code: &str) -> Option<(Direction, Metric)> {
    CODES.iter().find(|known| known.0 == code).map(|&(_, direction, metric)| (direction, metric))
}

async fn series(part: &str, periods: usize) -> Option<Series> {
    let (code, rest) = part.split_once('.')?;
    let (name, data) = rest.rsplit_once('.')?;
    let (direction, metric) = meaning(code)?;
    let index = if name.is_empty() { None } else { Some(is_valid_name(name).then(|| name.to_owned())?) };
    let bytes = URL_SAFE_NO_PAD.decode(data).ok()?;
    pause().await;
    Some(Series { index, direction, metric, values: decode(&bytes, periods)? })
}

/// How many times `1 / divisor` the value is, if that gives it back exactly.
fn multiple(value: f64, divisor: u32) -> Option<i64> {
    let whole = (value * f64::from(divisor)).round();
    (whole < 9e15 && whole / f64::from(divisor) == value).then_some(whole as i64)
}

async fn encode(values: &[f64]) -> Vec<u8> {
    // A sample is enough: a value that does not fit the divisor is written raw.
    let sample = || values.iter().step_by(values.len() / 1000 + 1);
    let misfits = |&divisor: &u32| sample().filter(|&&value| multiple(value, divisor).is_none()).count();
    let divisor = DIVISORS.into_iter().min_by_key(misfits).unwrap_or(1);
    let mut bytes = Vec::new();
    put(&mut bytes, divisor.into());
    let mut last = 0;
    for (count, run) in values.chunk_by(|a, b| a == b).enumerate() {
        if count % RUNS_AT_ONCE == 0 {
            pause().await;
        }
        if let Some(whole) = multiple(run[0], divisor) {
            let step = whole - std::mem::replace(&mut last, whole);
            put(&mut bytes, (((step << 1) ^ (step >> 63)) as u64) << 1);
        } else {
            put(&mut bytes, RAW);
            bytes.extend(run[0].to_le_bytes());
        }
        if run.len() > 1 {
            put(&mut bytes, ((run.len() as u64 - 1) << 2) | REPEAT);
        }
    }
    bytes
}

fn decode(mut bytes: &[u8], periods: usize) -> Option<Vec<f64>> {
    let divisor = take(&mut bytes)? as f64;
    let mut values = Vec::with_capacity(periods);
    let mut last = 0i64;
    while values.len() < periods {
        let token = take(&mut bytes)?;
        let (value, times) = if token == RAW {
            let (raw, rest) = bytes.split_first_chunk()?;
            bytes = rest;
            (f64::from_le_bytes(*raw), 1)
        } else if token & 0b11 == REPEAT {
            (*values.last()?, usize::try_from(token >> 2).ok()?)
        } else if token & 1 == 0 {
            last = last.checked_add((token >> 2) as i64 ^ -((token >> 1 & 1) as i64))?;
            (last as f64 / divisor, 1)
        } else {
            return None;
        };
        if !(value.is_finite() && value >= 0.0) || times > periods - values.len() {
            return None;
        }
        if times == 1 { values.push(value) } else { values.resize(values.len() + times, value) }
    }
    bytes.is_empty().then_some(values)
}

fn put(bytes: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

/// The page is built for size, so this is inlined by request: it runs once for each minute of a trace.
#[inline(always)]
fn take(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..63).step_by(7) {
        let byte = *bytes.split_off_first()?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
