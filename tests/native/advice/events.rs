//! A peak that has not happened yet.

use dynamodb_capacity::calc::RaisedLimit::{Maximum, WarmThroughput};
use dynamodb_capacity::calc::{Caveat, Direction, Lane, Lateness, Mode, Notice, Reason, Safety, Task, Term};
use dynamodb_capacity::export::{Format, Scope, export};
use dynamodb_capacity::{link, text};

use super::{planned, policies, tuned};

const SALE: &str = "writes=500&peak-writes=10000&shape=sale&ramp=2&peak-hours=6";
const WRITES: Lane = Lane::table(Direction::Write);

#[test]
fn on_demand_has_not_met_the_sale_unless_the_user_says_so() {
    let plan = planned(SALE);
    let outage = plan.offers.on_demand().trial.outage.unwrap();
    // A new table serves 4,000 of the 10,000.
    assert_eq!((outage.worst.0.round(), outage.worst_lane), (60.0, WRITES));
    assert_eq!(plan.raised_limits(plan.offer(Mode::PreWarmed).unwrap()), [WarmThroughput(WRITES, 12_000)]);
    let met = planned(&format!("{SALE}&write-previous-peak=10000"));
    assert!(met.offers.on_demand().trial.is_safe() && met.offer(Mode::PreWarmed).is_none());
    // Growth over four weeks is slow enough for on-demand's ceiling to follow.
    assert!(planned("writes=500&peak-writes=10000&shape=growth").offers.on_demand().trial.is_safe());
}

#[test]
fn the_minimum_is_raised_once_to_the_peak_and_its_headroom() {
    let plan = planned(&format!("{SALE}&sale-date=2027-11-26"));
    assert_eq!(plan.winner().mode, Mode::Tuned);
    let policy = &policies(plan.winner())[WRITES];
    let actions: Vec<_> =
        policy.schedule.iter().map(|action| (action.once, action.minute, action.min)).collect();
    // The ramp starts at 11:58 and ends at 18:02.
    assert_eq!(actions, [(Some(0), 11 * 60 + 45, Some(12_000)), (Some(0), 18 * 60 + 5, Some(625))]);
    let code = export(
        &plan.scenario,
        &plan.winner().trial.setup,
        &plan.demand.peaks(),
        Format::Cli,
        Scope::Capacity,
    );
    assert!(code.unwrap().parts[0].text.contains("at(2027-11-26T11:45:00)"));
    let checklist: Vec<_> =
        plan.checklist().iter().map(|step| text::event::step(&plan, step)[0].to_string()).collect();
    assert_eq!(checklist, ["Fri 12 Nov 2027", "Tue 23 Nov 2027", "Thu 25 Nov 2027", "Sat 27 Nov 2027"]);
}

#[test]
fn with_no_schedule_the_table_is_pre_warmed_and_the_sale_has_its_own_cost() {
    let plan = planned(&format!("{SALE}&schedule=no&commit=1y"));
    assert_eq!(
        (plan.winner().mode, link::recommended::keys(&plan).as_str()),
        (Mode::PreWarmed, "write-warm=12000")
    );
    // 9,500 more writes a second for 362 minutes, at $0.625 a million, in a month of 730 hours and not 672.
    assert!((plan.sale_cost.unwrap().0 - 9500.0 * 362.0 * 60.0 * 0.625e-6 * 730.0 / 672.0).abs() < 0.01);
    assert_eq!(plan.checklist()[1].task, Task::RaiseLimits(vec![WarmThroughput(WRITES, 12_000)]));
}

#[test]
fn no_block_is_reserved_for_the_sale() {
    for more in ["", "&schedule=no", "&write-fixed=12000&schedule=no&burst=no"] {
        let plan = planned(&format!("{SALE}{more}"));
        assert_eq!(plan.offer(Mode::Reserved(Term::OneYear)).unwrap().bill.blocks(), 6.0, "{more}");
    }
}

#[test]
fn a_sale_past_the_quota_starts_its_checklist_with_the_quota() {
    let plan = planned("writes=500&peak-writes=50000&shape=sale&schedule=no");
    assert_eq!(plan.checklist()[0].task, Task::RaiseQuota(Notice::TableQuota(WRITES, 60_000.0)));
}

#[test]
fn a_sale_at_either_end_of_the_month_starts_from_the_usual_traffic() {
    for when in
        ["sale-day=1&peak-start=00:00", "sale-day=1&peak-start=00:10&ramp=30", "sale-day=28&peak-start=23:00"]
    {
        let plan = planned(&format!("writes=500&peak-writes=10000&shape=sale&peak-hours=3&{when}"));
        assert_eq!(plan.offer(Mode::AutoScaling).unwrap().trial.safety, Safety::Throttles, "{when}");
        assert!(tuned(&plan).trial.is_safe() && tuned(&plan).total().0 < 400.0, "{when}");
    }
}

#[test]
fn an_on_demand_maximum_that_throttles_is_raised_and_put_back() {
    let capped = format!("{SALE}&schedule=no&write-on-demand-max=5000");
    let plan = planned(&capped);
    assert_eq!(plan.winner().mode, Mode::PreWarmed);
    assert_eq!(plan.raised_limits(plan.winner()), [WarmThroughput(WRITES, 12_000), Maximum(WRITES, 12_000)]);
    assert_eq!(plan.checklist().last().unwrap().task, Task::LowerMaximum);
    let warm_already = planned(&format!("{capped}&write-previous-peak=10000&vector-indexes=1"));
    assert_eq!(link::recommended::keys(&warm_already), "replace=yes&write-on-demand-max=12000");
    assert!(warm_already.winner().mode == Mode::HigherMaximum && warm_already.winner().trial.is_safe());
    assert_eq!(warm_already.reason(), Reason::MaximumThrottles);
    assert!(warm_already.caveats().contains(&Caveat::MustBeOnDemand));
}

#[test]
fn capacity_that_falls_by_itself_is_not_on_the_checklist() {
    let undo = |more: &str| planned(&format!("writes=500&shape=sale&{more}")).checklist().pop().unwrap().task;
    assert_eq!(undo("peak-writes=10000&peak-hours=0.25&throttling=70"), Task::NothingToUndo);
    assert_eq!(
        undo("peak-writes=2400&schedule=no&write-target=70&write-min=1700&owned-wcu=3000"),
        Task::LowerCapacity
    );
}

#[test]
fn a_sale_costs_nothing_on_capacity_that_is_paid_for_anyway() {
    let plan =
        planned("writes=500&peak-writes=600&shape=sale&current=provisioned&write-current=720&read-current=1");
    assert!(plan.advice.keeps_today && plan.sale_cost.unwrap().0 == 0.0);
}

#[test]
fn a_maximum_is_never_sized_on_an_average() {
    let plan = planned("writes=1000000/day&write-on-demand-max=5");
    assert_eq!(text::tuning::advised(&plan), ["Remove the on-demand maximum for writes.".into()]);
}

#[test]
fn the_accepted_share_holds_over_the_sale_as_well_as_the_month() {
    // The maximum refuses 600 of 1,000 writes a second for an hour: 60% of the sale, and 0.88% of the month.
    let safety = |more: &str| {
        let sale = "writes=100&peak-writes=1000&shape=sale&peak-hours=1&headroom=0&write-on-demand-max=400";
        planned(&format!("{sale}&{more}")).offers.on_demand().trial.safety
    };
    for when in ["", "&sale-day=28&peak-start=23:30", "&reads=20000"] {
        assert_eq!(safety(&format!("throttling=1{when}")), Safety::Throttles);
        assert_eq!(safety(&format!("throttling=59{when}")), Safety::Throttles);
        assert_eq!(safety(&format!("throttling=61{when}")), Safety::Safe);
    }
    for more in ["", "&schedule=no", "&reads=300&hot-key=20"] {
        let plan =
            planned(&format!("writes=500&peak-writes=4000&shape=sale&peak-hours=0.25&throttling=1{more}"));
        for offer in [plan.winner(), tuned(&plan)] {
            assert!(offer.trial.is_safe() && offer.trial.run.throttled() <= 0.01 * 4300.0 * 900.0, "{more}");
        }
    }
}

#[test]
fn a_sale_or_a_step_that_is_past_gets_a_warning() {
    // 26 November 2027 is 57 years, 14 leap days and 329 days after 1970 began.
    let day = 1440 * (57 * 365 + 14 + 329);
    let plan = planned(&format!("{SALE}&sale-date=2027-11-26"));
    let late = [-14 * 24, -13 * 24, -2 * 24, 0, 23].map(|hours| plan.lateness(day + 60 * hours));
    let steps = |count: usize| Some(Lateness::Steps(count));
    assert_eq!(late, [None, steps(1), steps(2), steps(3), Some(Lateness::SaleIsPast)]);
    let words = text::event::lateness(&plan, day - 2 * 1440).unwrap().to_string();
    assert!(words.starts_with("The first 2 steps of the sale's checklist are overdue."));
    assert_eq!(planned(SALE).lateness(day), None);
    assert_eq!(planned("writes=5&sale-date=2027-11-26").lateness(day + 1440), None);
}

#[test]
fn a_quota_note_gives_the_figure_that_the_export_sets() {
    let plan = planned("writes=35000&write-previous-peak=35000&write-on-demand-max=5000&vector-indexes=1");
    assert!(plan.notices(plan.winner()).contains(&Notice::TableQuota(WRITES, 35_000.0 * 1.2)));
    let plan = planned("writes=45000&write-min=45000&write-max=90000");
    let own = plan.offer(Mode::AutoScaling).unwrap();
    assert!(plan.notices(own).contains(&Notice::TableQuota(WRITES, 90_000.0)));
}
