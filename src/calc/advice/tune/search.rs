//! The search on one lane. For each target it takes the lowest minimum that is safe.

use super::floor::CostFloor;
use super::grid::{self, RAISES};
use super::windows::{self, PeakWindow, Timetables};
use crate::calc::advice::sizing;
use crate::calc::cost::hours::Hours;
use crate::calc::lane::{Direction, Lane};
use crate::calc::pause::pause;
use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_HOUR, MINUTES_PER_WEEK, PerMinute, Percent};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::safety::{LaneReplay, Margins, Replay, Replays};
use crate::calc::table::policy::{Policy, PolicySettings};
use crate::calc::table::schedule::Action;
use crate::calc::traffic::load::Load;
use crate::calc::traffic::shape::Sale;

/// Costs this close are a tie, which the higher minimum wins.
const TIE: f64 = 1.002;
/// A lane gets a schedule only if that brings its cost down to this share.
const SCHEDULE_PAYS: f64 = 0.97;
/// An excerpt starts at least this many minutes before the failure that it is about.
const LEAD_IN: usize = 12 * MINUTES_PER_HOUR;

/// All that a lane's result depends on. What is quick to compare comes first.
#[derive(Debug, PartialEq)]
pub struct LaneQuestion {
    pub direction: Direction,
    pub settings: PolicySettings,
    pub start: i64,
    pub sale: Option<Sale>,
    pub rules: Rules,
    pub margins: Margins,
    pub accepted: Percent,
    pub highest_target: u64,
    pub may_schedule: bool,
    pub ruled_out: Vec<Policy>,
    pub load: Load,
}

#[derive(Debug)]
pub struct Found {
    /// With the harder replay's peak as its minimum, it is safe whatever the other lanes do.
    pub generous: Policy,
    pub unscheduled: Policy,
    /// `None` unless it is cheaper.
    pub scheduled: Option<Policy>,
    /// The best schedule that needs only one decrease after each peak. `None` unless it is cheaper than no schedule.
    pub one_decrease: Option<Policy>,
    /// The user's maximum, if it throttles. The policies then have the default one.
    pub too_low_a_maximum: Option<u64>,
}

/// A cell of the grid.
#[derive(Clone, Copy)]
struct Knobs {
    target: u64,
    min: u64,
    /// Scheduled minimums as a multiple of their peaks.
    raise: Option<f64>,
}

#[derive(Clone)]
struct Candidate {
    policy: Policy,
    /// Unit-hours a month.
    cost: f64,
}

struct Search<'a> {
    question: &'a LaneQuestion,
    /// The user's cooldowns and maximums.
    kept: PolicySettings,
    plain: LaneReplay<'a>,
    harder: LaneReplay<'a>,
    floor: CostFloor,
    minimums: Vec<u64>,
    windows: Vec<PeakWindow>,
    last_failure: usize,
}

pub async fn search(question: &LaneQuestion, replays: &Replays, lane: Lane) -> Found {
    pause().await;
    let sample = |replay: &'_ Replay| 0..sample_minutes(question).min(replay.demand.minutes());
    let [plain, harder] = [&replays.plain, &replays.harder].map(|replay| {
        let demand = replay.demand.of_lane(lane).during(sample(replay));
        LaneReplay::new(demand, replay.rules.on(lane.resource), question.accepted)
    });
    let peak = replays.harder.demand.load(lane).peak;
    let own = &question.settings;
    let maximums = own.schedule.iter().filter(|action| action.max.is_some());
    let schedule = maximums.map(|&action| Action { min: None, restores_min: false, ..action }).collect();
    let mut search = Search {
        question,
        kept: PolicySettings { schedule, ..own.clone() },
        plain,
        harder,
        floor: CostFloor::new(plain.demand, plain.rules.delay),
        minimums: grid::minimums(peak.per_second().0),
        windows: Vec::new(),
        last_failure: 0,
    };
    pause().await;
    let too_low_a_maximum = search.lift_a_maximum_that_throttles(peak);
    let generous = search.generous(peak);
    let mut unscheduled = Candidate { policy: generous.clone(), cost: f64::INFINITY };
    search.improve(&mut unscheduled, None).await;

    let mut scheduled = Candidate { cost: unscheduled.cost * SCHEDULE_PAYS, ..unscheduled.clone() };
    let mut once_settled = scheduled.clone();
    pause().await;
    let is_worth_a_look = question.may_schedule && question.load.peak > question.load.quiet;
    let timetables =
        if is_worth_a_look { windows::find(plain.demand, harder.rules.delay) } else { Timetables::default() };
    pause().await;
    search.windows = timetables.with_the_peak;
    let raises = match question.sale {
        _ if search.windows.is_empty() => &[],
        // A sale comes once, so leaning on burst capacity would save next to nothing.
        Some(_) => &RAISES[..1],
        None => &RAISES[..],
    };
    // A spike that the harder replay has moved is no guide to a regular peak, which it doubles at most.
    let hardening = (peak.0 / question.load.peak.0).min(2f64.max(1.0 + question.margins.headroom.fraction()));
    for share in raises {
        search.improve(&mut scheduled, Some(share * hardening)).await;
    }
    if !raises.is_empty() {
        search.windows = timetables.once_settled;
        search.improve(&mut once_settled, Some(hardening)).await;
    }
    if once_settled.cost * TIE < scheduled.cost {
        scheduled = once_settled.clone();
    }

    // The user's own policy may lie off the grid, and be better than anything on it.
    let own = sizing::policy(own, &question.load, sizing::DEFAULT_TARGETS[0]);
    let best = if own.schedule.is_empty() { &mut unscheduled } else { &mut scheduled };
    if let Some(cost) = search.safe_cost(&own).filter(|&cost| cost < best.cost && own.crossing().is_none()) {
        *best = Candidate { policy: own, cost };
    }
    let if_it_pays = |Candidate { policy, cost }: Candidate| {
        (cost < unscheduled.cost * SCHEDULE_PAYS && !policy.schedule.is_empty()).then_some(policy)
    };
    Found {
        generous,
        scheduled: if_it_pays(scheduled),
        one_decrease: if_it_pays(once_settled),
        unscheduled: unscheduled.policy,
        too_low_a_maximum,
    }
}

/// A pattern repeats, and so do the policy's moves once it has settled. Two rounds of it show what a month does.
fn sample_minutes(question: &LaneQuestion) -> usize {
    let unit = if question.settings.schedule.is_empty() { MINUTES_PER_DAY } else { MINUTES_PER_WEEK };
    let whole = question.load.minutes().count();
    let round = (unit..whole).step_by(unit).find(|minutes| minutes % question.load.cycle == 0);
    round.map_or(whole, |round| (2 * round).max(3 * MINUTES_PER_DAY))
}

impl Search<'_> {
    /// Returns the lowest of the maximums that it took away.
    fn lift_a_maximum_that_throttles(&mut self, peak: PerMinute) -> Option<u64> {
        let lowest = self.kept.schedule.iter().filter_map(|action| action.max).chain(self.kept.max).min()?;
        let generous = self.generous(peak);
        if self.harder.run(&generous).is_ok() && self.plain.run(&generous).is_ok() {
            return None;
        }
        // The highest of the user's maximums may be enough by itself.
        let highest = self.kept.schedule.iter().filter_map(|action| action.max).chain(self.kept.max).max();
        self.kept.max = highest.filter(|&max| max as f64 >= peak.per_second().0);
        self.kept.schedule.clear();
        Some(lowest)
    }

    /// At every hour, as much of the peak as the maximum allows.
    fn generous(&self, peak: PerMinute) -> Policy {
        let min = grid::readable(peak.per_second().0);
        let mut settings = self.settings(self.question.highest_target, min);
        settings.schedule.iter_mut().for_each(|action| action.min = action.max.map(|max| max.min(min)));
        sizing::policy(&settings, &self.question.load, self.question.highest_target)
    }

    fn settings(&self, target: u64, min: u64) -> PolicySettings {
        let min = min.min(self.kept.max.unwrap_or(u64::MAX));
        PolicySettings { target: Some(target), min: Some(min), ..self.kept.clone() }
    }

    fn policy(&self, Knobs { target, min, raise }: Knobs) -> Policy {
        let mut policy = sizing::policy(&self.settings(target, min), &self.question.load, target);
        if let Some(raise) = raise {
            let min = policy.min;
            // A scheduled maximum may be higher than the policy's own. Any minimum that passes one is lowered below.
            let max = policy.schedule.iter().filter_map(|action| action.max).fold(policy.max, u64::max);
            policy.schedule.extend(self.windows.iter().flat_map(|window| window.actions(raise, min, max)));
        }
        if !self.kept.schedule.is_empty() {
            policy.lower_crossing_minimums();
        }
        policy
    }

    /// Replaces `best` if the grid has a cheaper safe policy with this schedule.
    /// Safety is not monotonic in the minimum, so it tries each in turn. An unsafe one fails quickly.
    async fn improve(&mut self, best: &mut Candidate, raise: Option<f64>) {
        let mut winner = None;
        for target in grid::targets(self.question.highest_target) {
            let least = self.floor.least_minimum(target);
            let first = self.minimums.partition_point(|&min| min <= least).saturating_sub(1);
            for row in first..self.minimums.len() {
                let knobs =
                    Knobs { target, min: self.minimums[row].max(least).min(self.highest_minimum()), raise };
                let policy = self.policy(knobs);
                let has_lost_its_schedule =
                    raise.is_some() && policy.schedule.len() == self.kept.schedule.len();
                if has_lost_its_schedule
                    || self.floor.unit_hours(&policy, self.plain.rules.give_up_above) >= best.cost
                {
                    break;
                }
                pause().await;
                let Some(cost) = self.safe_cost(&policy) else { continue };
                if cost * TIE < best.cost {
                    *best = Candidate { policy, cost };
                    winner = Some((knobs, row));
                }
                break;
            }
        }
        let Some((knobs, row)) = winner else { return };
        let mut lowest = best.cost;
        for row in row + 1..self.minimums.len() {
            pause().await;
            let policy = self.policy(Knobs { min: self.minimums[row], ..knobs });
            let Some(cost) = self.safe_cost(&policy).filter(|&cost| cost <= lowest * TIE) else { break };
            lowest = lowest.min(cost);
            *best = Candidate { policy, cost };
        }
    }

    fn highest_minimum(&self) -> u64 {
        self.minimums[self.minimums.len() - 1]
    }

    /// Unit-hours a month, or `None` if the policy is not safe.
    fn safe_cost(&mut self, policy: &Policy) -> Option<f64> {
        if self.question.ruled_out.contains(policy) || self.fails_where_the_last_did(policy) {
            return None;
        }
        let usage = self.harder.run(policy).and_then(|_| self.plain.run(policy));
        let usage = usage.inspect_err(|&minute| self.last_failure = minute).ok()?;
        let mut hours = Hours::new(self.plain.demand);
        hours.add(&usage.changes);
        Some(hours.above(0.0))
    }

    /// Most unsafe policies fail in the same place, so a replay of that alone turns them away sooner. It starts with
    /// a guess at the capacity, so it leaves time to settle. It starts at 00:00 UTC, when the decreases are known.
    fn fails_where_the_last_did(&self, policy: &Policy) -> bool {
        if self.last_failure < 2 * MINUTES_PER_DAY || self.harder.rules.give_up_above > 0.0 {
            return false;
        }
        let demand = self.harder.demand;
        let latest = self.last_failure - LEAD_IN;
        let start = latest - (demand.week_offset + latest) % MINUTES_PER_DAY;
        let end = (self.last_failure + MINUTES_PER_HOUR).min(demand.minutes.count());
        let excerpt = LaneReplay { demand: demand.during(start..end), ..self.harder };
        excerpt.run(policy).is_err_and(|minute| minute > LEAD_IN / 2)
    }
}
