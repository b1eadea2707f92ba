//! The harder replay of a trace, worked by hand in units a second.

use dynamodb_capacity::calc::{Demand, Direction, Lane, Mode, Percent, finish, plan};

use super::traces::recorded;

const WRITES: Lane = Lane::table(Direction::Write);
const DAY: usize = 1440;

/// 100 a second, and 400 from 12:00 to 14:00.
fn days(count: usize) -> Vec<f64> {
    (0..count * DAY).map(|minute| if (720..840).contains(&(minute % DAY)) { 400.0 } else { 100.0 }).collect()
}

fn harder(rates: &[f64]) -> Vec<f64> {
    let demand = finish(Demand::of(&recorded(rates, rates, 1)));
    let harder = finish(demand.harder(Percent(20.0), true));
    harder.load(WRITES).minutes().iter().map(|units| units.per_second().0.round()).collect()
}

#[test]
fn a_minute_takes_the_headroom_or_its_surprise_again_whichever_is_more() {
    let mut rates = days(5);
    (rates[60], rates[70], rates[700]) = (110.0, 300.0, 400.0);
    let harder = harder(&rates);
    // A peak that is 20 minutes early is no surprise.
    assert_eq!([0, 60, 70, 700, 750].map(|minute| harder[minute]), [120.0, 132.0, 500.0, 480.0, 480.0]);
}

#[test]
fn given_two_weeks_a_weekend_has_its_own_usual_level() {
    let busy_weekends = |count: usize| -> Vec<f64> {
        (0..count * DAY).map(|minute| if minute / DAY % 7 >= 5 { 300.0 } else { 100.0 }).collect()
    };
    assert_eq!([10, 14].map(|count| harder(&busy_weekends(count))[5 * DAY]), [500.0, 360.0]);
}

#[test]
fn a_spike_at_a_quiet_hour_comes_again_at_the_busiest() {
    let mut rates = days(5);
    rates[DAY + 180..DAY + 190].fill(500.0);
    let harder = harder(&rates);
    assert_eq!([180, 720, 729, 730].map(|minute| harder[DAY + minute]), [900.0, 2000.0, 2000.0, 480.0]);
    assert_eq!(plan(&recorded(&rates, &rates, 1)).break_even.capacity[WRITES], 2000);
    // Ten times this traffic would pass on-demand's ceiling there, which is no reason to pre-warm.
    let large: Vec<f64> = rates.iter().map(|rate| 10.0 * rate).collect();
    assert_eq!(plan(&recorded(&large, &large, 1)).offer(Mode::PreWarmed), None);
}

#[test]
fn a_weekly_job_stays_where_it_is() {
    let mut rates = days(21);
    (0..3).for_each(|week| rates[7 * week * DAY + 180..][..10].fill(500.0));
    assert_eq!(harder(&rates).into_iter().fold(0.0, f64::max), 900.0);
}
