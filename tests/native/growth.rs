//! Growth of traffic and storage. Prices are us-east-1's.

use dynamodb_capacity::calc::{Direction, Lane, Mode, Percent, Plan, Quota, Shares, finish, plan};
use dynamodb_capacity::export::Format;
use dynamodb_capacity::link;
use dynamodb_capacity::text::{self, verdict};

use crate::advice::traces::recorded;
use crate::export_safety::exported;
use crate::generate::scenario;
use crate::words;

fn planned(link: &str) -> Plan {
    plan(&scenario(link))
}

fn notes(link: &str) -> String {
    words(&verdict::notes(&planned(link))).join(" ")
}

#[test]
fn a_later_month_gets_the_advice_of_its_own_traffic() {
    let rest = "gsi1=by-day&lsi1=by-name&peak-hours=4";
    let grown =
        planned(&format!("reads=100&peak-reads=900&writes=50&traffic-growth=100%25&months-ahead=2&{rest}"));
    let typed = planned(&format!("reads=400&peak-reads=3600&writes=200&{rest}"));
    assert_eq!(grown.advice, typed.advice);
    assert!(Shares::of(&grown.scenario, &grown.demand) == Shares::of(&typed.scenario, &typed.demand));
    assert_eq!(planned("writes=50&traffic-growth=100").advice, planned("writes=50").advice);
}

#[test]
fn a_trace_grows_as_if_it_were_scaled() {
    let mut scaled = recorded(&[1000.0; 2880], &[100.0; 2880], 1);
    let mut grown = scaled.clone();
    scaled.workload.trace_scale = 2.25;
    grown.workload.growth = Percent(50.0);
    grown.table.months_ahead = 2;
    assert_eq!(plan(&grown).demand.peak_units(Lane::table(Direction::Write)), 225.0);
    assert_eq!(plan(&grown).advice, plan(&scaled).advice);
}

#[test]
fn the_working_ends_at_the_grown_figure() {
    let scenario = scenario("writes=1000&traffic-growth=8&months-ahead=12");
    let working = words(&text::units::table(&scenario, Direction::Write));
    assert_eq!(
        working.last().unwrap(),
        "1,000 grows by 8% a month for 12 months = 2,518.17, rounded up to 2,519 WCU"
    );
}

#[test]
fn storage_grows_by_a_size_or_by_a_share() {
    // $0.25 for each GB.
    let bill =
        |growth: &str| planned(&format!("storage=100GB&months-ahead=2&growth={growth}")).winner().total().0;
    assert!((bill("10GB") - 30.0).abs() < 1e-9 && (bill("10%25") - 30.25).abs() < 1e-9);
    let shared = scenario("growth=8%25");
    assert_eq!(scenario(&link::write_settings(&shared)), shared);
}

#[test]
fn the_outlook_marks_a_change_of_option_and_a_quota() {
    // Fixed capacity is a fifth above the traffic: 1,200 × 1.12^31 = 40,267, and 1,200 × 1.12^38 is past the chart.
    let outlook = finish(planned("writes=1000&traffic-growth=12&months-ahead=5").outlook());
    assert_eq!((outlook.0.len(), outlook.0[0].peak.write, outlook.changes()), (37, 1000.0, vec![]));
    assert_eq!(outlook.quotas_passed(), [(31, Quota::Table(Direction::Write))]);

    // One WCU and one RCU cost $0.5694 a month. On demand, 0.1 writes a second cost $0.16425, and 1.5^4 times that is more.
    let outlook = finish(planned("writes=0.1&traffic-growth=50").outlook());
    let change = outlook.changes()[0];
    assert_eq!((outlook.0[0].mode, change, outlook.0[change].mode), (Mode::OnDemand, 4, Mode::Fixed));
    // 1.5^23 is the first power past 10,000.
    assert_eq!(outlook.0.len(), 23);
}

#[test]
fn the_outlook_finds_the_month_in_which_a_key_gets_too_hot() {
    // 500 × 1.1^8 is the first to pass a partition's 1,000 WCU.
    assert_eq!(
        finish(planned("writes=500&hot-key=100&traffic-growth=10").outlook()).first_throttling(),
        Some(8)
    );
}

#[test]
fn code_for_a_later_month_says_so() {
    for format in Format::ALL {
        let code = exported("writes=100&traffic-growth=100&months-ahead=1", Mode::Fixed, format).unwrap();
        assert!(
            code.changes[0]
                .text
                .starts_with("This is sized for 1 month from now, when the traffic is 2 times")
        );
    }
}

#[test]
fn the_total_is_that_of_36_bills() {
    // 0 to 35 GB, at $0.25.
    let outlook = finish(planned("growth=1GB").outlook());
    assert!((outlook.total().0 - 630.0 * 0.25).abs() < 1e-9);
}

#[test]
fn the_verdict_says_what_growth_and_an_unused_scale_do() {
    assert!(
        notes("writes=10&traffic-growth=100&months-ahead=3")
            .contains("3 months from now, when the traffic is 8 times")
    );
    assert!(
        notes("writes=1e8&size=400KB&traffic-growth=100&months-ahead=120")
            .contains("stops growth at 10,000 times")
    );
    assert!(notes("storage=1GB&growth=1GB&months-ahead=2").contains("are for 2 months from now."));
    // 1.08^3 is the first power above 1.2.
    assert!(notes("writes=100&traffic-growth=8").contains("headroom within 3 months"));
    assert!(!notes("writes=100").contains("headroom within"));
    assert!(notes("writes=10&scale=2").contains("scale of 2 does nothing"));
    assert_eq!(planned("writes=10&scale=2").advice, planned("writes=10").advice);
}
