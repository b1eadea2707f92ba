//! What to know before running an option's code.

use super::Scope;
use super::settings::Settings;
use crate::calc::limits::TABLE_QUOTA;
use crate::calc::{Direction, Lane, Mode, NEW_TABLE, Notice, Offer, Plan};
use crate::text::number::number;
use crate::text::{self, Prose, alike, prose, verdict};

/// None for an option that cannot be exported: its error says more.
pub fn cautions(plan: &Plan, offer: &Offer, scope: Scope) -> Vec<Prose> {
    let scenario = &plan.scenario;
    let Ok(settings) = Settings::new(scenario, &offer.trial.setup, &plan.demand.peaks(), scope) else {
        return Vec::new();
    };
    let mut cautions = Vec::new();
    if plan.advice.keeps_today {
        cautions.push("The advice is to leave this table as it is.".into());
    }
    if !offer.trial.is_safe() {
        cautions.push(prose!("This option {}.", verdict::danger(plan, offer)));
    }
    if offer.base() == Mode::Tuned {
        cautions.extend(plan.tuning.raised.iter().map(|&raised| text::tuning::raised_maximum(plan, raised)));
    }
    if let Some((why, _)) = plan.advice.hidden_peak.filter(|_| !settings.is_on_demand) {
        cautions.push(verdict::hidden_peak(plan, why).join(" ").into());
    }
    if plan.history.is_some() {
        cautions.push(
            "The table throttled while this trace was recorded, so its real demand is only an estimate."
                .into(),
        );
    }
    if scope == Scope::Capacity && scenario.table.is_from_template {
        cautions.push(
            "Today's settings are those of a template. The live table may have others, so a raise here could be a cut. \
             Change the template, or its next deployment may undo this."
                .into(),
        );
    }
    let opened = &scenario.table.opened;
    if scope == Scope::Capacity && !opened.is_empty() && !opened.eq_ignore_ascii_case(settings.name) {
        let name = settings.name;
        cautions.push(prose!("The traffic and today's settings are those of {}, not of {}.", opened, name));
    }
    if scope == Scope::WholeTable && scenario.table.vector_indexes > 0 {
        cautions.push("The new table has no vector index. Add those yourself.".into());
    }
    cautions.extend(idle(&settings));
    cautions.extend(Direction::BOTH.into_iter().filter_map(|direction| quota(&settings, direction)));
    let unused = plan.demand.lanes().filter_map(|lane| Some((lane, unused_warm(&settings, lane)?)));
    for (lanes, [asked, given]) in alike::groups(unused.collect()) {
        cautions.push(prose!(
            "The warm throughput of {} for {} is left out: {} already gives {}, and it cannot be lowered.",
            number(asked),
            alike::lanes(scenario, &lanes),
            text::phrase(Mode::OnDemand),
            number(given)
        ));
    }
    let bears_on_code = |notice: &&Notice| {
        matches!(notice, Notice::AccountQuota(..) | Notice::Outgrown(_))
            || matches!(notice, Notice::IndexQuota(_)) && scope == Scope::WholeTable
    };
    let worded = |notice: &Notice| text::notice::notice(plan, notice);
    cautions.extend(plan.notices(offer).iter().filter(bears_on_code).map(worded));
    cautions
}

fn idle(settings: &Settings) -> Option<Prose> {
    let lanes: Vec<String> = settings.idle.iter().map(|&lane| text::lane(settings.scenario, lane)).collect();
    let check = match settings.schema {
        Some(_) => "",
        None => " The AWS CLI script stops if CloudWatch shows any. A template cannot check that.",
    };
    (!lanes.is_empty()).then(|| {
        prose!(
            "The scenario has no {}, so they start at 1 unit, and real traffic there would throttle.{}",
            text::any_of(&lanes),
            check
        )
    })
}

fn quota(settings: &Settings, direction: Direction) -> Option<Prose> {
    let units = settings.most_units(direction) as f64;
    (units > TABLE_QUOTA).then(|| {
        prose!(
            "The code asks for up to {} {} units, which is above the default quota of {}. Ask AWS to raise it first, \
             or lower the setting in Simulate.",
            number(units),
            direction.pick("read", "write"),
            number(TABLE_QUOTA)
        )
    })
}

/// A warm throughput that the user asked for, and that the code leaves out, with what the table has already.
fn unused_warm(settings: &Settings, lane: Lane) -> Option<[f64; 2]> {
    let scaling = settings.scenario.policy_of(lane)?;
    let asked = scaling.warm.filter(|&warm| settings.is_on_demand && Some(warm) != scaling.live.warm)?;
    let has = NEW_TABLE[lane.direction].0.max(settings.live(lane).warm.unwrap_or(0) as f64);
    settings.of(lane.resource).warm[lane.direction].is_none().then_some([asked as f64, has])
}
