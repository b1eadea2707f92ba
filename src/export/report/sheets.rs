//! One table's results as CSV.

use std::fmt::Write;

use crate::calc::{Plan, Timeline, pause};
use crate::text;
use crate::text::calendar::Calendar;

const ROWS_AT_ONCE: usize = 256;

/// No cell of either CSV holds a user's text, so none can be a formula.
pub fn comparison_csv(plan: &Plan) -> String {
    let mut text =
        "option,throughput_usd_a_month,whole_bill_usd_a_month,upfront_usd,throttled_percent,verdict\n"
            .to_owned();
    let today = plan.today.iter().map(|today| ("today", &today.offer));
    for (name, offer) in plan.offers.iter().map(|offer| (text::mode_name(offer.mode), offer)).chain(today) {
        let [throughput, total, upfront] =
            [offer.bill.throughput(), offer.total(), offer.bill.upfront].map(|amount| tidy(amount.0));
        let wins = if offer == plan.winner() && plan.is_today(offer) == plan.advice.keeps_today {
            "yes"
        } else {
            "no"
        };
        let _ =
            writeln!(text, "{name},{throughput},{total},{upfront},{},{wins}", tidy(offer.trial.throttled.0));
    }
    text
}

pub async fn timeline_csv(timeline: &Timeline) -> String {
    let calendar = Calendar::of(&timeline.plan.scenario);
    let unit = timeline.lane.direction.pick("read", "write");
    let capacity = if timeline.mode.is_on_demand() { "limit" } else { "provisioned" };
    let mut text = format!(
        "time_utc,demand_{unit}_units_per_s,served_per_s,throttled_per_s,{capacity}_per_s,burst_balance_units\n"
    );
    for (at, minute) in timeline.minutes(&(0..timeline.plan.demand.minutes())).enumerate() {
        let [demand, served, throttled] = [minute.demand, minute.served, minute.demand - minute.served]
            .map(|units| tidy(units.per_second().0));
        let _ = writeln!(
            text,
            "{},{demand},{served},{throttled},{},{}",
            calendar.stamp(at),
            tidy(minute.capacity.0),
            tidy(minute.bucket.0)
        );
        if (at + 1).is_multiple_of(ROWS_AT_ONCE) {
            pause().await;
        }
    }
    text
}

/// Drops the noise in a float's last digits. Adding zero turns -0 into 0.
pub fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}
