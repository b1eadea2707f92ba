//! The settings of the option and lane that the timeline shows.

use leptos::prelude::*;

use super::tuned::EditTuned;
use super::viewer::Viewer;
use crate::calc::{
    Action, BURST_SECONDS, Direction, Lane, Mode, PARTITION, Policy, PolicySettings, Setup, limits,
};
use crate::link::settings::{ActionKey, Key, PolicyKey, ScenarioKey, Switch};
use crate::text;
use crate::text::number::{counted, money, number};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

pub fn card(viewer: Viewer) -> AnyView {
    let app = app();
    let title = move || {
        let lane = text::lane(&app.plan.read().scenario, viewer.lane.get());
        format!("{} for {lane}", text::mode(viewer.mode.get()))
    };
    let fields = |subject: (Mode, Lane)| match subject {
        (Mode::OnDemand, lane) => on_demand(lane),
        (mode @ (Mode::HigherMaximum | Mode::PreWarmed), lane) => {
            any_view! { {found(mode, lane)}{on_demand(lane)} }
        }
        (mode @ Mode::Tuned, lane) => {
            any_view! { {found(mode, lane)}<div class="buttons"><EditTuned /></div> }
        }
        (Mode::Fixed, lane) => fixed(lane),
        (_, lane) => auto_scaling(lane),
    };
    let outcome = move || {
        let timeline = viewer.timeline.read();
        format!(
            "Whole bill: {} a month. Throttling: {}.",
            money(timeline.offer().total()),
            text::throttling(timeline.offer())
        )
    };
    let assumed = move || {
        let assumptions = app.scenario.read().assumptions;
        format!("{} min delay, burst {}", assumptions.delay, if assumptions.burst { "on" } else { "off" })
    };
    let sharding = with_plan(|plan| {
        let [reads, writes] = Direction::BOTH.map(|direction| counted(plan.shards(direction), "shard"));
        hint(format!(
            "A partition serves {} read and {} write units a second. That key needs {reads} for its reads, and {writes} for its writes.",
            number(PARTITION.read.0),
            number(PARTITION.write.0)
        ))
    });
    // Editing must not move the form to whichever lane throttles next.
    let hold_lane = listener(move |_| {
        if app.page.read_untracked().timeline.is_none() {
            app.page.write().timeline = Some(viewer.lane.get_untracked());
        }
    });
    any_view! {
        <section class="card policy" on:focusin=hold_lane>
            <h2>{live_text(title)}</h2>
            <p class="outcome">{live_text(outcome)}</p>
            {keyed(move || (viewer.mode.get(), viewer.lane.get()), fields)}
            <Fold title="Scaling delay and burst capacity" value=assumed>
                <div class="fields">
                    <Field key=ScenarioKey::Delay wide=true hint="The time from the alarm until the new capacity is ready. AWS does not publish it." />
                    <Check switch=Switch::Burst hint=format!("DynamoDB saves up to {BURST_SECONDS} seconds of unused capacity for later. AWS does not guarantee it.") />
                </div>
            </Fold>
            <div class="fields">
                <Field key=ScenarioKey::HotKey wide=true />
                {sharding}
            </div>
        </section>
    }
}

/// The settings of an option that the calculator chooses, and that the user can only read.
fn found(mode: Mode, lane: Lane) -> AnyView {
    with_plan(move |plan| {
        let lanes = Vec::from_iter(plan.demand.lanes().filter(|&each| each == lane));
        list(
            "notes",
            plan.offer(mode).map(|offer| text::tuning::settings(plan, offer, &lanes)).unwrap_or_default(),
        )
    })
}

fn auto_scaling(lane: Lane) -> AnyView {
    let app = app();
    let key = move |key: PolicyKey| Key::Policy(lane, key);
    let in_force = move |value: fn(&Policy) -> u64| {
        LiveText::from(move || {
            match app.plan.read().offer(Mode::AutoScaling).map(|offer| &offer.trial.setup) {
                Some(Setup::AutoScaling(policies)) => {
                    policies.get(lane).map_or_else(String::new, |policy| number(value(policy) as f64))
                }
                _ => String::new(),
            }
        })
    };
    let actions = move || app.scenario.read().policy_of(lane).map_or(0, |scaling| scaling.schedule.len());
    let has_conflict =
        app.scenario.read_untracked().policy_of(lane).and_then(PolicySettings::crossing).is_some();
    let add = move |()| {
        app.edit("Added an action.", |scenario| {
            scenario.policy_mut(lane).map_or((), |policy| policy.schedule.push(Action::default()))
        });
        focus_field(Key::Action(lane, untrack(actions), ActionKey::Time));
    };
    let is_overridden =
        move || app.scenario.read().policy_of(lane).is_some_and(PolicySettings::overrides_its_minimum);
    let can_add = move || actions() < limits::ACTIONS && app.is_unlocked();
    let count = move || if actions() == 0 { "none".to_owned() } else { actions().to_string() };
    let cooldowns = move || {
        let seconds = |cooldown: PolicyKey| app.get(key(cooldown));
        format!(
            "{} s after scaling in, {} s after scaling out",
            seconds(PolicyKey::ScaleInCooldown),
            seconds(PolicyKey::ScaleOutCooldown)
        )
    };
    any_view! {
        <div class="fields three">
            <Field key=key(PolicyKey::Target) placeholder=in_force(|policy| policy.target) />
            <Field key=key(PolicyKey::Min) placeholder=in_force(|policy| policy.min) />
            <Field key=key(PolicyKey::Max) placeholder=in_force(|policy| policy.max) />
            {hint("If you leave a field empty, the calculator uses the grey value, which it chose for this traffic.")}
            {hint_when(is_overridden, "The scheduled actions set the minimum all week, so Minimum has no effect. Type “minimum” in the action that ends the peak.")}
        </div>
        <Fold title="Scheduled actions" is_open=RwSignal::new(has_conflict) value=count>
            {numbered(actions, move |number| action(lane, number))}
            {hint("To end a peak, type “minimum” as the new minimum. It then follows the Minimum above.")}
            <div class="buttons"><Button label="Add an action" on_click=add shown=can_add /></div>
        </Fold>
        <Fold title="Cooldowns" value=cooldowns>
            <div class="fields">
                <Field key=key(PolicyKey::ScaleInCooldown) />
                <Field key=key(PolicyKey::ScaleOutCooldown) />
                {hint("A larger increase does not wait for the cooldown after scaling out. So that cooldown changes only the exports.")}
            </div>
        </Fold>
    }
}

fn action(lane: Lane, number: usize) -> AnyView {
    let app = app();
    let key = move |key: ActionKey| Key::Action(lane, number, key);
    let remove = move |()| {
        app.overhaul_and_focus_undo("Removed the action.", |scenario| {
            scenario.policy_mut(lane).map(|policy| policy.schedule.remove(number - 1));
        });
    };
    let may_run_once =
        move || app.plan.read().demand.sale.is_some() || !app.get(key(ActionKey::Once)).is_empty();
    let once = move || {
        let hint = "0 is the day of the sale, and -1 the day before. Leave it empty to repeat every week.";
        any_view! { <Field key=key(ActionKey::Once) wide=true hint /> }
    };
    any_view! {
        <div class="fields action" role="group" aria-label=format!("Action {number}")>
            <Field key=key(ActionKey::Time) />
            <Field key=key(ActionKey::Days) />
            {when(may_run_once, once)}
            <Field key=key(ActionKey::Min) />
            <Field key=key(ActionKey::Max) />
            {app.is_unlocked().then(|| any_view! {
                <div><Button label="Remove" class="plain" name=format!("Remove action {number}") on_click=remove /></div>
            })}
        </div>
    }
}

fn fixed(lane: Lane) -> AnyView {
    let app = app();
    let sized = move || {
        app.plan.read().break_even.capacity.get(lane).map(|&units| number(units as f64)).unwrap_or_default()
    };
    any_view! {
        <Field key=Key::Policy(lane, PolicyKey::Fixed) placeholder=sized hint="If you leave it empty, it is the peak plus headroom." />
    }
}

fn on_demand(lane: Lane) -> AnyView {
    let app = app();
    let assumed_peak = move || {
        let workload = &app.scenario.read().workload;
        let is_new = workload.trace.is_none() && workload.shape.is_yet_to_come();
        if is_new { "the usual traffic" } else { "the peak of this traffic" }.to_owned()
    };
    any_view! {
        <div class="fields">
            <Field key=lane.direction.pick(ScenarioKey::ReadPreviousPeak, ScenarioKey::WritePreviousPeak) wide=true placeholder=assumed_peak hint="Enter 0 for a new table. On-demand serves up to twice its previous peak at once." />
            <Field key=Key::Policy(lane, PolicyKey::Warm) />
            <Field key=Key::Policy(lane, PolicyKey::OnDemandMax) />
            {hint("The table and each GSI have their own limits. AWS charges for pre-warming, which is not priced here.")}
        </div>
    }
}
