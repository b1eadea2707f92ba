use dynamodb_capacity::calc::{
    Action, Days, Demand, Direction, FIRST_MONDAY, Lane, Load, OnDemand, Pair, PerLane, PerMinute, Percent,
    Playback, Policy, Resource, Rules, Run, Setup, ThrottleCause, plan, simulate,
};
use dynamodb_capacity::link;
use fastrand::Rng;

use crate::generate::{rounds, scenario};

const READS: Lane = Lane::table(Direction::Read);
const WRITES: Lane = Lane::table(Direction::Write);

fn rules() -> Rules {
    Rules::of(&link::blank())
}

/// Stretches of minutes, each at so many units a second, for reads and writes alike.
fn load(stretches: &[(usize, f64)]) -> Pair<Load> {
    Pair::from_fn(|_| {
        Load::new(stretches.iter().flat_map(|&(minutes, rate)| vec![60.0 * rate; minutes]).collect())
    })
}

fn table(stretches: &[(usize, f64)]) -> Demand {
    Demand::new(FIRST_MONDAY, PerLane::table_alone(load(stretches)))
}

fn fixed(capacities: &[u64]) -> Setup {
    Setup::Fixed(capacities.iter().map(|&units| Pair { read: units, write: units }).collect())
}

fn scaled(policy: Policy) -> Setup {
    Setup::AutoScaling(PerLane::table_alone(Pair::from_fn(|_| policy.clone())))
}

fn capacities(run: &Run) -> Vec<(usize, f64)> {
    run.lane(WRITES).changes.iter().map(|change| (change.minute, change.capacity.0)).collect()
}

#[test]
fn burst_lasts_300_p_over_the_excess() {
    let seconds = |load: f64| {
        let run = simulate(&table(&[(60, load)]), &fixed(&[10_000]), &rules());
        let usage = run.lane(WRITES);
        (!usage.throttled_spans.is_empty()).then(|| 3600.0 - usage.throttled / (load - 10_000.0))
    };
    assert_eq!(seconds(20_000.0), Some(300.0));
    assert!((seconds(3.0 * 7000.0).unwrap() - 272.7).abs() < 0.05);
    assert_eq!(seconds(3.0 * 5000.0), Some(600.0));
    assert_eq!(seconds(3.0 * 3300.0), None);
}

#[test]
fn on_demand_takes_twice_its_previous_peak() {
    let run = |previous: u64, stretches: &[(usize, f64)], max: Option<u64>| {
        let settings = Pair::from_fn(|_| OnDemand { previous_peak: Some(previous), warm: None, max });
        simulate(&table(stretches), &Setup::OnDemand(PerLane::table_alone(settings)), &rules())
    };
    assert_eq!(run(50_000, &[(30, 100_000.0), (30, 200_000.0)], None).throttled(), 0.0);
    assert_eq!(
        run(50_000, &[(29, 100_000.0), (30, 200_000.0)], None).lane(READS).throttled,
        100_000.0 * 60.0
    );
    let new_table = run(0, &[(1, 12_000.0)], None);
    assert_eq!((new_table.lane(READS).throttled, new_table.lane(WRITES).throttled), (0.0, 8000.0 * 60.0));
    assert_eq!(new_table.lane(WRITES).throttled_spans[0].cause, ThrottleCause::OnDemandCeiling);
    assert_eq!(
        run(0, &[(1, 500.0)], Some(400)).lane(READS).throttled_spans[0].cause,
        ThrottleCause::OnDemandMaximum
    );
    let warm = Pair::from_fn(|_| OnDemand { previous_peak: Some(0), warm: Some(10_000), max: None });
    assert_eq!(
        simulate(&table(&[(5, 10_000.0)]), &Setup::OnDemand(PerLane::table_alone(warm)), &rules())
            .throttled(),
        0.0
    );
}

#[test]
fn a_hot_key_throttles_in_every_mode() {
    for setup in [fixed(&[50_000]), Setup::OnDemand(PerLane::table_alone(Pair::default()))] {
        let run = simulate(&table(&[(10, 10_000.0)]), &setup, &Rules { hot_key: Percent(50.0), ..rules() });
        assert_eq!((run.lane(READS).throttled, run.lane(WRITES).throttled), (2000.0 * 600.0, 4000.0 * 600.0));
        assert_eq!(run.lane(WRITES).throttled_spans[0].cause, ThrottleCause::HotKey);
    }
    // Adaptive capacity: one partition takes half of the load, and the table has enough.
    assert_eq!(
        simulate(&table(&[(60, 300.0)]), &fixed(&[400]), &Rules { hot_key: Percent(50.0), ..rules() })
            .throttled(),
        0.0
    );
}

#[test]
fn a_short_gsi_throttles_the_tables_writes_but_not_its_reads() {
    let demand = Demand::new(FIRST_MONDAY, PerLane::from_iter([load(&[(10, 100.0)]), load(&[(10, 200.0)])]));
    let run = simulate(&demand, &fixed(&[1000, 50]), &Rules { burst: false, ..rules() });
    assert_eq!((run.lane(READS).throttled, run.lane(WRITES).throttled), (0.0, 75.0 * 600.0));
    assert_eq!(run.lane(WRITES).throttled_spans[0].cause, ThrottleCause::BackPressure(Resource::Gsi(1)));
}

#[test]
fn a_schedule_moves_capacity_after_the_delay() {
    let at = |minute: usize, min: u64| Action {
        days: Days::WEEKDAYS,
        minute,
        min: Some(min),
        ..Action::default()
    };
    let policy =
        Policy { target: 70, max: 1000, schedule: vec![at(60, 500), at(120, 10)], ..Policy::fixed(10) };
    let run = simulate(&table(&[(200, 7.0)]), &scaled(policy), &rules());
    assert_eq!(capacities(&run), [(0, 10.0), (64, 500.0), (124, 10.0)]);
}

#[test]
fn a_cooldown_holds_back_the_next_decrease() {
    let policy = Policy { target: 50, max: 1000, scale_in_cooldown: 3600, ..Policy::fixed(1) };
    let run = simulate(&table(&[(10, 400.0), (20, 100.0), (100, 10.0)]), &scaled(policy), &rules());
    assert_eq!(capacities(&run), [(0, 800.0), (28, 200.0), (92, 20.0)]);
}

fn random_load(rng: &mut Rng, minutes: usize) -> Load {
    let (scale, restlessness) = (rng.choice([3, 40, 2000]).unwrap(), rng.usize(1..60));
    let mut rate = 0;
    let mut next = |_| {
        if rng.usize(..restlessness) == 0 {
            rate = rng.u32(..=scale) >> rng.u8(..4);
        }
        60.0 * f64::from(rate)
    };
    Load::new((0..minutes).map(&mut next).collect())
}

fn random_policy(rng: &mut Rng) -> Policy {
    let min = rng.u64(1..30);
    Policy { target: rng.u64(20..=90), max: min + rng.u64(..4000), ..Policy::fixed(min) }
}

/// The rules again, a second at a time and in whole numbers, with nothing skipped.
fn by_the_second(demand: &Demand, policies: &Pair<Policy>, delay: usize) -> [(Vec<(usize, f64)>, f64); 2] {
    let policy = [&policies.read, &policies.write];
    let rate = |lane: usize, minute: usize| {
        demand.loads[Resource::Table][Direction::BOTH[lane]].minutes().at(minute).0 as u64 / 60
    };
    let size = |lane: usize, units: u64| {
        (units * 100).div_ceil(60 * policy[lane].target).clamp(policy[lane].min, policy[lane].max)
    };
    let mut capacity = [0, 1].map(|lane| size(lane, 60 * rate(lane, 0)));
    let mut bucket = capacity.map(|units| 300 * units);
    let mut result = capacity.map(|units| (vec![(0, units as f64)], 0.0));
    let (mut history, mut pending) = ([vec![], vec![]], [None, None]);
    let (mut today, mut last_decrease, mut first) = (0, 0, 1);
    for minute in 0..demand.minutes() {
        if (demand.start as usize + minute).is_multiple_of(1440) {
            today = 0;
        }
        for lane in [first, 1 - first] {
            if let Some((_, units)) = pending[lane].take_if(|(due, _)| *due == minute) {
                (capacity[lane], bucket[lane]) = (units, bucket[lane].min(300 * units));
                result[lane].0.push((minute, units as f64));
            }
            let mut served = 0;
            for _ in 0..60 {
                let now = rate(lane, minute).min(capacity[lane] + bucket[lane]);
                bucket[lane] = (bucket[lane] + capacity[lane] - now).min(300 * capacity[lane]);
                result[lane].1 += (rate(lane, minute) - now) as f64;
                served += now;
            }
            history[lane].push(served);
            let last = |count: usize| history[lane].rchunks_exact(count).next();
            let mark = |percent: u64| percent * 60 * capacity[lane];
            let high =
                last(2).filter(|window| window.iter().all(|units| units * 100 > mark(policy[lane].target)));
            let low = last(15)
                .filter(|window| window.iter().all(|units| units * 100 < mark(policy[lane].target - 20)));
            let wanted =
                high.or(low).map_or(capacity[lane], |window| size(lane, *window.iter().max().unwrap()));
            if pending[lane].is_none()
                && (wanted > capacity[lane]
                    || wanted < capacity[lane] && (today < 4 || minute >= last_decrease + 60))
            {
                pending[lane] = Some((minute + 1 + delay, wanted));
                if wanted < capacity[lane] {
                    (today, last_decrease, first) = (today + 1, minute, 1 - lane);
                }
            }
        }
    }
    result
}

#[test]
fn the_minute_model_agrees_with_a_second_by_second_one() {
    for seed in rounds(150) {
        let rng = &mut Rng::with_seed(seed);
        let demand = Demand::new(
            rng.i64(0..30_000_000),
            PerLane::table_alone(Pair::from_fn(|_| random_load(rng, 3000))),
        );
        let (policies, delay) = (Pair::from_fn(|_| random_policy(rng)), rng.usize(..8));
        let run = simulate(
            &demand,
            &Setup::AutoScaling(PerLane::table_alone(policies.clone())),
            &Rules { delay, ..rules() },
        );
        let actual = [READS, WRITES].map(|lane| {
            let usage = run.lane(lane);
            (
                usage.changes.iter().map(|change| (change.minute, change.capacity.0)).collect(),
                usage.throttled.round(),
            )
        });
        assert_eq!(actual, by_the_second(&demand, &policies, delay), "seed {seed}");
    }
}

#[test]
fn reads_that_throttle_on_one_gsi_change_nothing_on_the_table_or_on_another() {
    let rules = rules();
    let mut calm = 0;
    for seed in rounds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut gentle = |_| {
            let (level, day) = (rng.f64() * 90_000.0, rng.f64() * 100.0 + 100.0);
            Load::new((0..3000).map(|minute| level * (1.5 + (minute as f64 / day).sin())).collect())
        };
        let demand = Demand::new(FIRST_MONDAY, (0..3).map(|_| Pair::from_fn(&mut gentle)).collect());
        let mut policy = |_| Policy { target: rng.u64(30..70), max: 40_000, ..Policy::fixed(1) };
        let mut policies: PerLane<_> = (0..3).map(|_| Pair::from_fn(&mut policy)).collect();
        let apart = simulate(&demand, &Setup::AutoScaling(policies.clone()), &rules);
        let starved = demand.lanes().filter(|lane| lane.direction == Direction::Read).last().unwrap();
        policies[starved] = Policy::fixed(1);
        let together = simulate(&demand, &Setup::AutoScaling(policies), &rules);
        assert!(together.lane(starved).throttled > 0.0, "seed {seed}");
        calm += usize::from(apart.throttled() == 0.0);
        for lane in demand.lanes().filter(|lane| lane.resource != starved.resource) {
            assert_eq!(apart.lane(lane), together.lane(lane), "seed {seed}");
        }
    }
    assert!(calm >= 20, "only a run with no throttling takes its resources one at a time");
}

#[test]
fn every_run_keeps_the_rules() {
    for seed in rounds(100) {
        let rng = &mut Rng::with_seed(seed);
        let loads = (0..rng.usize(1..4)).map(|_| Pair::from_fn(|_| random_load(rng, 3 * 1440))).collect();
        let demand = Demand::new(FIRST_MONDAY, loads);
        let mut policy = |_| {
            let policy = Policy { scale_in_cooldown: rng.u64(..3) * 1000, ..random_policy(rng) };
            let actions = (0..rng.usize(..3)).map(|_| Action {
                days: Days(rng.u8(1..128)),
                minute: rng.usize(..1440),
                min: Some(rng.u64(policy.min..=policy.max)),
                max: rng.bool().then(|| rng.u64(policy.min..=policy.max)),
                ..Action::default()
            });
            Policy { schedule: actions.collect(), ..policy }
        };
        let policies: PerLane<_> = demand.loads.pairs().map(|_| Pair::from_fn(&mut policy)).collect();
        let setup = Setup::AutoScaling(policies.clone());
        let rules = Rules { burst: rng.bool(), hot_key: Percent(100.0 * rng.f64()), delay: 3, ..rules() };
        let run = simulate(&demand, &setup, &rules);
        let unskipped = simulate(&demand, &setup, &Rules { longest_skip: 0, ..rules });
        assert!(run == unskipped, "skipping changed seed {seed}");
        for lane in demand.lanes() {
            let playback = || Playback::new(&demand, &setup, &rules, &run, lane);
            let minutes = Vec::from_iter(playback());
            let window = rng.usize(..minutes.len())..minutes.len();
            assert!(playback().during(&window).eq(minutes[window].iter().copied()), "seed {seed}");
            let served: f64 = minutes.iter().map(|minute| minute.served.0).sum();
            let total = demand.load(lane).total;
            assert!((served + run.lane(lane).throttled - total).abs() <= 1e-9 * total, "seed {seed}");
            let policy = &policies[lane.resource][lane.direction];
            assert!(
                minutes.iter().all(|minute| (policy.min..=policy.max).contains(&(minute.capacity.0 as u64)))
            );
            assert!(
                minutes.iter().all(|minute| (0.0..=300.0 * minute.capacity.0).contains(&minute.bucket.0))
            );
            // A lane that is short of capacity has used up its burst capacity.
            for span in run.lane(lane).throttled_spans.iter().filter(|span| span.cause == ThrottleCause::Lag)
            {
                assert!(
                    minutes[span.minutes.clone()].iter().all(|minute| minute.bucket.0 == 0.0),
                    "seed {seed}"
                );
            }
        }
        for usage in run.usage.pairs() {
            let changes = usage.read.changes.windows(2).chain(usage.write.changes.windows(2));
            let days: Vec<_> = changes
                .filter(|pair| pair[1].capacity < pair[0].capacity)
                .map(|pair| (pair[1].minute - 4) / 1440)
                .collect();
            assert!((0..3).all(|day| days.iter().filter(|&&each| each == day).count() <= 27), "seed {seed}");
        }
    }
}

#[test]
fn a_restless_day_uses_all_27_decreases() {
    let demand = table(&[(8, 100.0), (22, 1.0)].repeat(48));
    let run = simulate(&demand, &scaled(Policy { target: 70, max: 1000, ..Policy::fixed(1) }), &rules());
    let changes = [READS, WRITES].map(|lane| {
        run.lane(lane).changes.windows(2).filter(|pair| pair[1].capacity < pair[0].capacity).count()
    });
    assert_eq!(changes[0] + changes[1], 27);
}

#[test]
fn gsis_that_a_trace_lacks_follow_the_table_at_their_own_share() {
    // 455 days of writes, and 20 GSIs that the trace does not have.
    let plan =
        plan(&scenario("writes=1&gsi20=abc&gsi20-share=50&trace=1~29892960~60~10920~1~wu..AYDTDp3VAg"));
    let [table, first, last] =
        [Resource::Table, Resource::Gsi(1), Resource::Gsi(20)].map(|resource| &plan.demand.loads[resource]);
    assert_eq!(
        (first.write.peak, last.write.peak * 2.0, last.read.peak),
        (table.write.peak, table.write.peak, PerMinute(0.0))
    );
    assert_eq!(last.write.minutes().at(600_000) * 2.0, table.write.minutes().at(600_000));
    assert_eq!(last.write.total * 2.0, table.write.total);
}
