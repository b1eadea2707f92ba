//! The verdict's picture: a day of use under the line of what is paid for.
//! It stretches to its box, so it needs no measuring and can be drawn before there is a page.

use super::model::Ink;
use crate::calc::{MINUTES_PER_HOUR, SampleDay, highest};
use crate::text::calendar::Calendar;

/// The drawing's own height. Its width is the day's minutes.
const HEIGHT: f64 = 1000.0;
/// The highest line stays this share of the height below the top.
const TOP_MARGIN: f64 = 0.04;
/// Each point of use is the highest of this many minutes, so that no spike is lost.
const STEP: usize = 5;
/// A minute of throttling is drawn at least this wide, so that it can be seen.
const NARROWEST: usize = 6;
/// Throttling is a strip of this height along the floor. It shows when, and not how much.
const STRIP: usize = 70;

/// `ink` is the advice's, and `other_ink` is its alternative's.
pub fn draw(day: &SampleDay, calendar: Calendar, ink: Ink, other_ink: Ink) -> String {
    let width = day.minutes.len();
    let series = [Some(&day.used), day.paid.as_ref(), day.paid_instead.as_ref()];
    let top = series.into_iter().flatten().map(|units| highest(units)).fold(0.0, f64::max);
    let y = |units: f64| (HEIGHT * (1.0 - (1.0 - TOP_MARGIN) * units / top)).round() as usize;
    let used = curve(&day.used, &y);
    let floor = y(0.0);
    let mut marks = path("used", ink, &format!("{used}V{floor}H0z"));
    if let Some(paid) = &day.paid_instead {
        marks += &path("instead", other_ink, &steps(paid, &y));
    }
    marks += &path("paid", ink, &day.paid.as_ref().map_or(used, |paid| steps(paid, &y)));
    for span in &day.throttled {
        let left = span.start - day.minutes.start;
        let outline = format!("M{left} {}h{}V{floor}H{left}z", floor - STRIP, span.len().max(NARROWEST));
        marks += &path("lost", Ink::Throttled, &outline);
    }
    format!(
        r#"<svg class="marks" viewBox="0 0 {width} {floor}" preserveAspectRatio="none">{marks}</svg><svg class="times">{}</svg>"#,
        times(day, calendar)
    )
}

fn path(class: &str, ink: Ink, outline: &str) -> String {
    format!(r#"<path class="{class} {}" d="{outline}"/>"#, ink.class())
}

fn curve(units: &[f64], y: &dyn Fn(f64) -> usize) -> String {
    let heights: Vec<usize> = units.chunks(STEP).map(|minutes| y(highest(minutes))).collect();
    let mut outline = format!("M0 {}", heights[0]);
    for (at, height) in heights.iter().enumerate() {
        let neighbours = &heights[at.saturating_sub(1)..heights.len().min(at + 2)];
        if neighbours.iter().any(|other| other != height) {
            outline += &format!(" {} {height}", (at * STEP + STEP / 2).min(units.len()));
        }
    }
    outline + &format!("H{}", units.len())
}

fn steps(units: &[f64], y: &dyn Fn(f64) -> usize) -> String {
    let mut outline = format!("M0 {}", y(units[0]));
    for minute in (1..units.len()).filter(|&minute| units[minute] != units[minute - 1]) {
        outline += &format!("H{minute}V{}", y(units[minute]));
    }
    outline + &format!("H{}", units.len())
}

/// The start of each quarter of the day, moved to a whole hour where the quarters are long enough.
fn times(day: &SampleDay, calendar: Calendar) -> String {
    let width = day.minutes.len();
    let quarter = width.div_ceil(4);
    let is_long = quarter >= 4 * MINUTES_PER_HOUR;
    let label = |offset: usize| {
        let to_the_hour = calendar.minutes_to_the_hour(day.minutes.start + offset);
        let offset = if is_long { offset + to_the_hour } else { offset };
        let anchor = if offset < quarter { "start" } else { "middle" };
        let time = calendar.time(day.minutes.start + offset);
        format!(r#"<text x="{}%" y="14" text-anchor="{anchor}">{time}</text>"#, 100 * offset / width)
    };
    (0..width).step_by(quarter).map(label).collect()
}
