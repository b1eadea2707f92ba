//! Expected values are worked by hand from AWS's us-east-1 prices, unless a source is named.

use dynamodb_capacity::calc::{
    Advantage, Bytes, Caveat, Charge, Direction, HiddenPeak, Idea, Lane, LogEvent, Metric, Mode, Money,
    NotSold, Notice, Offer, PerSecond, Plan, Reason, Resource, Safety, Series, TableClass, Term, TodayBasis,
    Trace, finish, log_entries, plan, spending, window_of_interest,
};
use dynamodb_capacity::export::{ExportError, Format, Scope, export};
use dynamodb_capacity::link::settings;
use dynamodb_capacity::text::{self, Figure, Prose, Tag};
use fastrand::Rng;

use crate::generate::{key, random_scenario, rounds, scenario};

const SHOP: &str =
    "reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4";
const WRITES: Lane = Lane::table(Direction::Write);

fn plan_of(link: &str) -> Plan {
    plan(&scenario(link))
}

#[track_caller]
fn assert_cents(actual: Money, expected: f64) {
    assert!((actual.0 - expected).abs() <= 0.005_001, "{actual:?} is not {expected}");
}

fn cost(offer: &Offer, item: Charge) -> Money {
    offer.bill.lines.iter().filter(|line| line.charge == item).map(|line| line.cost().unwrap()).sum()
}

/// A trace of the table's writes that starts at `start`, with each series given per period.
fn traced(link: &str, start: i64, period: usize, series: &[(Metric, Vec<f64>)]) -> Plan {
    let series = series.iter().cloned().map(|(metric, values)| Series {
        index: None,
        direction: Direction::Write,
        metric,
        values,
    });
    let mut scenario = scenario(link);
    scenario.workload.trace = Some(Trace { start, period, series: series.collect() }.into());
    plan(&scenario)
}

#[test]
fn the_pricing_pages_example_at_todays_prices() {
    let link = "reads=42177000/month&writes=42177000/month&consistency=strong&free-tier=yes&storage=27GB&pitr=yes\
                &restore=29GB&kinesis=yes&stream-reads=2592000";
    let plan = plan_of(link);
    #[rustfmt::skip]
    let lines = [
        (Charge::Requests(Direction::Write), 26.36), (Charge::Requests(Direction::Read), 5.27), (Charge::Storage, 0.5),
        (Charge::Pitr, 5.4), (Charge::Restore, 4.35), (Charge::Kinesis, 4.22), (Charge::Streams, 0.02),
    ];
    lines.iter().for_each(|&(item, expected)| assert_cents(cost(plan.offers.on_demand(), item), expected));
    assert_cents(cost(plan_of("storage=25GB&backups=2").offers.on_demand(), Charge::Backups), 5.0);
    assert_cents(cost(plan_of("storage=29GB&exports=1").offers.on_demand(), Charge::Export), 2.9);
    assert_cents(
        cost(
            plan_of("writes=42177000/month&replicas=us-east-2").offers.on_demand(),
            Charge::ReplicatedRequests,
        ),
        52.72,
    );
    assert_cents(plan_of("storage=1TB&class=standard-ia").offers.on_demand().total(), 102.4);
}

#[test]
fn a_global_table_pays_for_each_write_in_each_region() {
    // DG/global-tables-billing, in millions.
    let units = |link: &str, item: Charge| -> f64 {
        let plan = plan_of(link);
        plan.offers
            .on_demand()
            .bill
            .lines
            .iter()
            .filter(|line| line.charge == item)
            .map(|line| line.quantity)
            .sum::<f64>()
            .round()
    };
    assert_eq!(units("writes=100m/month", Charge::Requests(Direction::Write)), 100.0);
    assert_eq!(units("writes=150m/month&replicas=us-west-2", Charge::ReplicatedRequests), 300.0);
    let with_gsi = "writes=200m/month&replicas=us-west-2&gsi1=all";
    assert_eq!(
        [Charge::ReplicatedRequests, Charge::Requests(Direction::Write)].map(|item| units(with_gsi, item)),
        [400.0; 2]
    );
    // Cape Town's price is $0.84.
    assert_cents(plan_of("writes=1m/month&replicas=af-south-1").offers.on_demand().total(), 0.625 + 0.84);
    assert_eq!(
        plan_of("writes=1000&replicas=us-west-2").offer(Mode::Reserved(Term::OneYear)).unwrap().bill.blocks(),
        0.0
    );
}

#[test]
fn storage_has_its_overhead_indexes_and_growth() {
    // 2^20 items of 1 KB: (1,024 + 100) / 1,024 GB, and half of them in a GSI at (156 + 100) B.
    let link = "storage=1GB&item-count=1048576&gsi1=abc&gsi1-entry=156B&gsi1-share=50&growth=1GB&months-ahead=99&pitr=yes";
    assert_cents(
        cost(plan_of(link).offers.on_demand(), Charge::Storage),
        100.0 * (1124.0 + 128.0) / 1024.0 * 0.25,
    );
    assert_cents(cost(plan_of(link).offers.on_demand(), Charge::Pitr), 100.0 * 1124.0 / 1024.0 * 0.2);
}

#[test]
fn what_aws_does_not_sell_has_no_figure() {
    let three_years = Mode::Reserved(Term::ThreeYears);
    for (link, why) in
        [("region=us-east-2", NotSold::InRegion), ("class=standard-ia", NotSold::InfrequentAccess)]
    {
        let plan = plan_of(link);
        assert_eq!((plan.offer(three_years), three_years.not_sold(&plan.scenario.table)), (None, Some(why)));
    }
    assert_eq!(plan_of("region=il-central-1&stream-reads=1m").offers.on_demand().bill.lines[0].cost(), None);
    assert!(
        plan_of("region=us-gov-west-1&writes=5&free-tier=yes").offer(Mode::Fixed).unwrap().total().0 > 0.0
    );
}

#[test]
fn the_verdict_says_what_it_rests_on() {
    let unscheduled = plan_of(&format!("{SHOP}&schedule=no"));
    assert_eq!(
        unscheduled.caveats()[0],
        Caveat::CheaperButUnsafe(unscheduled.offer(Mode::AutoScaling).unwrap())
    );
    assert_eq!(
        plan_of(&format!("{SHOP}&throttling=3")).offer(Mode::AutoScaling).unwrap().trial.safety,
        Safety::Safe
    );
    let ramped = plan_of(&format!("{SHOP}&ramp=60"));
    assert!(ramped.caveats().contains(&Caveat::LeansOnBurst));
    assert_eq!(ramped.advice.longer_commitment, Some(Mode::Reserved(Term::OneYear)));
    assert_eq!(plan_of(&format!("{SHOP}&ramp=60&commit=3y")).winner().mode, Mode::Reserved(Term::ThreeYears));
    assert_eq!(plan_of("writes=100m/month").advice.hidden_peak, Some((HiddenPeak::Average(1), Mode::Fixed)));
    assert_eq!(plan_of("free-tier=yes").winner().mode, Mode::OnDemand);
    assert!(matches!(plan_of("reads=0.02").caveats()[..], [Caveat::FreeTierWinner(Mode::Fixed, _)]));
    let hot = plan_of("writes=5000&hot-key=100");
    assert!(hot.caveats().contains(&Caveat::HotKey));
    assert_eq!(hot.notices(hot.winner()), [Notice::Shards(Direction::Write, 5.0)]);
    let large = plan_of("writes=50000");
    assert_eq!(large.notices(large.offers.on_demand()), [Notice::TableQuota(WRITES, 50_000.0)]);
}

#[test]
fn reservations_are_sized_for_the_lowest_cost() {
    for seed in rounds(40) {
        let mut rng = Rng::with_seed(seed);
        let link = format!(
            "writes={}&peak-writes={}&peak-hours={}&ramp=90&free-tier=yes",
            rng.u32(..900),
            rng.u32(..3000),
            rng.u32(..20)
        );
        let plan = plan_of(&link);
        let hours = plan.offer(Mode::AutoScaling).unwrap().trial.hours.as_ref().unwrap();
        let offer = hours
            .reservable(&plan.scenario, plan.scenario.table.region, Direction::Write, Term::OneYear)
            .unwrap();
        assert!(
            (0..60).all(|blocks| offer.cost(offer.best_blocks()) <= offer.cost(f64::from(blocks))),
            "{link}"
        );
    }
    // $150 upfront against (0.065 - 0.0128) x 730 = $38.11 a month.
    let plan = plan_of("writes=100&headroom=0");
    assert_eq!(plan.commitment(Term::OneYear).unwrap().pays_off_in(), Some(4.0));
    assert_cents(
        plan_of("writes=300&headroom=0&owned-wcu=200&owned-rcu=100").offer(Mode::Fixed).unwrap().total(),
        47.45,
    );
}

#[test]
fn the_marker_falls_on_the_side_that_the_costs_show() {
    for seed in rounds(60) {
        let mut scenario = random_scenario(&mut Rng::with_seed(seed));
        (scenario.account.free_tier, scenario.account.owned) = Default::default();
        scenario.table.vector_indexes = 0;
        let plan = plan(&scenario);
        let cheaper =
            plan.offers.on_demand().bill.throughput() < plan.offer(Mode::Fixed).unwrap().bill.throughput();
        assert_eq!(plan.break_even.utilization() < plan.break_even.percent(), cheaper, "seed {seed}");
    }
}

#[test]
fn a_trace_is_spread_scaled_and_billed_by_the_clock() {
    let sums = [(Metric::Units, vec![3000.0; 288])];
    assert_eq!(traced("", 0, 5, &sums).demand.peak_units(Lane::table(Direction::Write)), 10.0);
    assert_eq!(
        traced("scale=2&gsi1=abc&gsi1-share=50", 0, 5, &sums)
            .demand
            .peak_units(Resource::Gsi(1).lane(Direction::Write)),
        10.0
    );
    assert_eq!(traced("", 0, 60, &sums).advice.hidden_peak.unwrap().0, HiddenPeak::CoarseTrace);
    // From 00:30: half an hour at 10, then an hour that touches 100.
    let recorded = [(Metric::Units, vec![0.0; 3]), (Metric::Provisioned, vec![10.0, 100.0, 10.0])];
    let now = traced("", 30, 30, &recorded).today.unwrap();
    assert_eq!(now.basis, TodayBasis::Recorded);
    assert_cents(now.offer.bill.throughput(), (70.0 * 0.00065 + 0.00013) * 730.0);
    assert_cents(now.offer.bill.at_hourly_mean, (40.0 * 0.00065 + 0.00013) * 730.0);
    assert_eq!(traced("", 0, 5, &sums).today, None);
}

#[test]
fn findings_rerun_the_scenario() {
    let found = |link: &str| finish(plan_of(link).findings());
    let trim = found("writes=1000&size=1100B&headroom=0");
    assert_eq!(trim[0].idea, Idea::Trim(1, Bytes::KB));
    assert_cents(trim[0].saving, 474.5);
    assert_cents(found("reads=1000&consistency=strong&headroom=0")[0].saving, 47.45);
    assert_cents(found("writes=100&size=4KB&gsi1=abc&headroom=0")[0].saving, 142.35);
    assert_eq!(found("storage=1TB")[0].idea, Idea::Class(TableClass::InfrequentAccess));
    let spending = spending(&scenario(SHOP));
    assert_eq!(spending[0].operation, 1);
    assert_cents(spending[0].cost + spending[1].cost, 1231.875);
}

/// Worked from the rules in `docs/model.md`. Writes take 200 units a second, so capacity is 200 ÷ 0.7 = 286.
/// At 12:00, minute 720, they take 2,000. That minute serves 286 + 300 × 286 ÷ 60 = 1,716 a second, and throttles.
/// The alarm needs 2 minutes and the change 3, so 1,716 ÷ 0.7 = 2,452 lands at 725, and the next rise at 730.
/// The peak ends at 960. The low alarm fires at 974, and its change lands at 978. All 28 days are alike.
/// The window shown has 10 minutes before the 5 that throttle, and 20 after them.
#[test]
fn the_log_groups_a_months_repeats() {
    let plan = plan_of(SHOP);
    let run = &plan.offer(Mode::AutoScaling).unwrap().trial.run;
    assert_eq!(
        run.outage().map(|outage| (outage.episodes, outage.longest, outage.minutes)),
        Some((28, 5, 140))
    );
    assert_eq!(window_of_interest(&plan.demand, run, WRITES), 710..745);
    let entries = log_entries(run.lane(WRITES), &(0..plan.demand.minutes()));
    assert_eq!(
        entries.iter().map(|entry| (entry.minute, entry.count)).collect::<Vec<_>>(),
        [(720, 28), (725, 28), (730, 28), (978, 28)]
    );
    assert!(matches!(
        entries[1].event,
        LogEvent::Change { from: PerSecond(286.0), to: PerSecond(2452.0), .. }
    ));
}

#[test]
fn shapes_have_their_means() {
    let mean = |link: &str| (scenario(link).workload.shape.mean_weight() * 1e6).round() / 1e6;
    assert_eq!(mean("shape=steady"), 0.0);
    assert_eq!(mean("peak-hours=5&peak-start=23:00&ramp=60"), 0.25);
    assert_eq!([mean("shape=smooth"), mean("shape=growth")], [0.5; 2]);
    assert_eq!(mean("shape=office&peak-hours=8.4"), 0.25);
    assert_eq!(mean("shape=batch&every=4&peak-hours=0.5"), 0.125);
    assert_eq!(mean("shape=sale&peak-hours=21"), 0.03125);
    assert_eq!(mean(&format!("shape=curve&curve={}", ["0,50"; 12].join(","))), 0.25);
    assert_ne!(mean("shape=spikes&seed=1"), mean("shape=spikes&seed=2"));
}

#[test]
fn only_a_real_peak_or_a_harmless_average_allows_provisioned_capacity() {
    let hidden = |link: &str| plan_of(link).advice.hidden_peak.map(|(why, _)| why);
    for ignored in [
        "peak-writes=500&shape=steady",
        "peak-writes=500&peak-hours=0",
        "peak-writes=10m/day",
        "peak-writes=0",
    ] {
        assert_eq!(
            hidden(&format!("writes=100m/month&{ignored}")),
            Some(HiddenPeak::Average(1)),
            "{ignored}"
        );
    }
    assert_eq!(hidden("writes=100m/month&peak-writes=500"), None);
    assert_eq!(hidden("reads=20000&op3=Query&op3-rate=1/day"), None);
    assert_eq!(hidden("reads=20000&op3=Scan&op3-rate=1/day&op3-items=1m"), Some(HiddenPeak::Average(2)));
}

#[test]
fn the_words_match_the_figures() {
    let capped = plan_of("writes=1m/h&write-on-demand-max=10");
    assert!(text::verdict::danger(&capped, capped.offers.on_demand()).contains("96% of writes fail"));
    assert!(
        text::verdict::reason(&plan_of("writes=1&peak-writes=25&free-tier=yes"))
            .to_string()
            .contains("the free tier")
    );
    let dip = text::units::table(&scenario("reads=1000&peak-reads=100&op3-rate=1000"), Direction::Read);
    assert!(dip[..2].iter().all(|line| line.to_string().ends_with("= 500")), "{dip:?}");
    assert_eq!(finish(plan_of("writes=100&write-size=8KB").findings()), []);
}

#[test]
fn indexes_and_transactions_are_not_counted_where_they_do_not_apply() {
    // 100 changes of 1 KB a second are 262.8 million a month, at $0.10.
    assert_cents(
        cost(
            plan_of("writes=100&write-type=transactional&lsi1=abc&kinesis=yes").offers.on_demand(),
            Charge::Kinesis,
        ),
        26.28,
    );
    let mixed =
        plan_of("writes=100&write-size=200B&op3=PutItem&op3-rate=1&op3-size=8KB&gsi1=abc&gsi1-entry=4KB");
    assert_eq!(mixed.demand.peak_units(Resource::Gsi(1).lane(Direction::Write)), 104.0);
    let mut update = scenario("writes=100&op2=UpdateItem&gsi1=abc&gsi1-key-changes=100");
    for write_type in ["transactional", "standard"] {
        settings::set(&mut update, key("write-type"), write_type).unwrap();
        assert_eq!(plan(&update).demand.peak_units(Resource::Gsi(1).lane(Direction::Write)), 200.0);
    }
}

#[test]
fn an_export_is_what_was_priced() {
    let export = |plan: &Plan, offer: &Offer, scope: Scope| {
        export(&plan.scenario, &offer.trial.setup, &plan.demand.peaks(), Format::Cli, scope)
    };
    let writes_only = traced("", 0, 5, &[(Metric::Units, vec![3000.0; 288])]);
    assert_eq!(
        export(&writes_only, writes_only.offer(Mode::Fixed).unwrap(), Scope::Capacity),
        Err(ExportError::UnknownTraffic("reads".to_owned()))
    );
    assert!(export(&writes_only, writes_only.offers.on_demand(), Scope::Capacity).is_ok());
    let narrow =
        plan_of("writes=100&write-size=8KB&gsi1=abc&gsi1-entry=200B&partition-key=id&gsi1-partition-key=g");
    assert_eq!(
        export(&narrow, narrow.offer(Mode::Fixed).unwrap(), Scope::WholeTable),
        Err(ExportError::Projection("abc".to_owned()))
    );
}

#[test]
fn a_reason_is_decided_before_it_is_worded_and_its_words_are_tagged() {
    // The shop averages 1,250 of 6,000 RCU and 500 of 2,400 WCU, which is 20.8% of each. Auto scaling throttles.
    let plan = plan_of(&format!("{SHOP}&schedule=no&read-min=9000"));
    let Reason::CheaperThan(rival, Advantage::LowUse(used)) = plan.reason() else {
        panic!("{:?}", plan.reason())
    };
    assert_eq!((rival.mode, (used.0 * 10.0).round()), (Mode::Fixed, 208.0));
    let tags = |words: Prose| words.spans().iter().map(|span| span.tag).collect::<Vec<_>>();
    assert!(tags(text::bill::break_even(&plan.break_even)).contains(&Tag::Figure(Figure::Utilization(used))));
    let cells = text::bill::cells(plan.winner()).map(tags);
    assert_eq!(cells, Figure::of_offer(plan.winner()).map(|figure| [Tag::Figure(figure)]));
}
