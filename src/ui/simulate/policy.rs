//! The settings of the option and lane that the timeline shows.

use leptos::prelude::*;

use super::viewer::Viewer;
use crate::calc::demand::Lane;
use crate::calc::limits;
use crate::calc::notices::shards;
use crate::calc::plan::Mode;
use crate::calc::policy::{Policy, Scaling, Setup};
use crate::calc::quantity::Direction;
use crate::calc::scenario::Scenario;
use crate::calc::schedule::Action;
use crate::formats::number::{counted, number};
use crate::formats::settings::lane_prefix;
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::kit::*;

pub fn card(viewer: Viewer) -> AnyView {
    let app = app();
    let title = move || {
        let lane = words::lane(&app.plan.read().scenario, viewer.lane.get());
        format!("{} for {lane}", words::mode(viewer.mode.get()))
    };
    let subject = move || {
        let lane = viewer.lane.get();
        vec![lane_prefix(lane.resource, lane.direction) + words::mode(viewer.mode.get())]
    };
    let fields = move |_: &str| match (viewer.mode.get_untracked(), viewer.lane.get_untracked()) {
        (Mode::OnDemand, lane) => on_demand(lane),
        (Mode::Fixed, lane) => fixed(lane),
        (_, lane) => auto_scaling(lane),
    };
    let assumed = move || {
        let scenario = app.scenario.read();
        format!("{} min delay, burst {}", scenario.delay, if scenario.burst { "on" } else { "off" })
    };
    let sharding = with_plan(|plan| {
        let [reads, writes] = Direction::BOTH.map(|direction| counted(shards(plan, direction), "shard"));
        hint(&format!(
            "A partition serves 3,000 read and 1,000 write units a second. That key needs {reads} for its reads, and {writes} for its writes."
        ))
    });
    view! {
        // Editing must not move the form to whichever lane throttles next.
        <section class="card policy" on:focusin=listener(move |_| {
            if viewer.chosen_lane.get_untracked().is_none() {
                viewer.chosen_lane.set(Some(viewer.lane.get_untracked()));
            }
        })>
            <h2>{text(title)}</h2>
            {each(subject, fields)}
            <Fold title="Delay and burst" value=assumed>
                <div class="fields">
                    <Field key="delay" label="Scaling delay" units=Units::Fixed("min") wide=true hint="From the alarm to the new capacity. AWS publishes no figure." />
                    <Check key="burst" label="Count on burst capacity" hint="Up to 300 seconds of unused capacity. AWS does not guarantee it." />
                </div>
            </Fold>
            <div class="fields">
                <Field key="hot-key" label="The hottest key's share of the table's traffic" units=Units::Fixed("%") wide=true />
                {sharding}
            </div>
        </section>
    }
    .into_any()
}

fn key(lane: Lane, name: &str) -> String {
    format!("{}-{name}", lane_prefix(lane.resource, lane.direction))
}

fn auto_scaling(lane: Lane) -> AnyView {
    let (app, unit) = (app(), Units::Fixed(words::unit(lane.direction)));
    let in_force = move |value: fn(&Policy) -> u64| {
        Text::from(move || match &app.plan.read().auto_scaling().trial.setup {
            Setup::AutoScaling(policies) if lane.resource < policies.len() => {
                number(value(&policies[lane.resource][lane.direction]) as f64)
            }
            _ => String::new(),
        })
    };
    let actions = move || app.scenario.read().scaling_of(lane).map_or(0, |scaling| scaling.schedule.len());
    let has_conflict = app.scenario.read_untracked().scaling_of(lane).and_then(Scaling::crossing).is_some();
    let add = move |()| {
        app.edit(|scenario| edit(scenario, lane, &|scaling| scaling.schedule.push(Action::default())));
        focus_soon(format!("[name={}{}]", key(lane, "action"), untrack(actions)));
    };
    let can_add = move || actions() < limits::ACTIONS && app.page.read().lock.is_empty();
    let cooldowns = move || {
        format!(
            "in {} s, out {} s",
            app.get(&key(lane, "scale-in-cooldown")),
            app.get(&key(lane, "scale-out-cooldown"))
        )
    };
    view! {
        <div class="fields three">
            <Field key=key(lane, "target") label="Target" units=Units::Fixed("%") placeholder=in_force(|policy| policy.target) />
            <Field key=key(lane, "min") label="Minimum" units=unit placeholder=in_force(|policy| policy.min) />
            <Field key=key(lane, "max") label="Maximum" units=unit placeholder=in_force(|policy| policy.max) />
            {hint("An empty field takes the value shown, which suits this traffic.")}
        </div>
        <Fold title="Scheduled actions" open=has_conflict value=move || if actions() == 0 { "none".to_owned() } else { actions().to_string() }>
            {numbered(actions, move |number| action(lane, number))}
            <div class="buttons">{when(can_add, move || view! { <Button label="Add an action" on_click=add /> }.into_any())}</div>
        </Fold>
        <Fold title="Cooldowns" value=cooldowns>
            <div class="fields">
                <Field key=key(lane, "scale-in-cooldown") label="After scaling in" units=Units::Fixed("s") />
                <Field key=key(lane, "scale-out-cooldown") label="After scaling out" units=Units::Fixed("s") />
                {hint("A larger increase ignores the scale-out cooldown, so that one changes only the exports.")}
            </div>
        </Fold>
    }
    .into_any()
}

fn edit(scenario: &mut Scenario, lane: Lane, change: &dyn Fn(&mut Scaling)) {
    scenario
        .scalings_mut()
        .nth(lane.resource)
        .into_iter()
        .for_each(|scaling| change(&mut scaling[lane.direction]));
}

fn action(lane: Lane, number: usize) -> AnyView {
    let (app, unit) = (app(), Units::Fixed(words::unit(lane.direction)));
    let key = move |name: &str| key(lane, &format!("action{number}{name}"));
    let remove = move |()| {
        app.edit_with_undo("Removed the action.", |scenario| {
            edit(scenario, lane, &|scaling| _ = scaling.schedule.remove(number - 1))
        });
        focus_soon(".toast .undo".to_owned());
    };
    let unchanged = || "as it is".to_owned();
    view! {
        <div class="fields action" role="group" aria-label=format!("Action {number}")>
            <Field key=key("") label="At (UTC)" units=Units::Text />
            <Field key=key("-days") label="Days, such as mon-fri" units=Units::Text />
            <Field key=key("-min") label="New minimum" units=unit placeholder=unchanged />
            <Field key=key("-max") label="New maximum" units=unit placeholder=unchanged />
            {app.page.read_untracked().lock.is_empty().then(|| view! {
                <div><Button label="Remove" class="plain" name=format!("Remove action {number}") on_click=remove /></div>
            })}
        </div>
    }
    .into_any()
}

fn fixed(lane: Lane) -> AnyView {
    let app = app();
    let sized = move || {
        app.plan
            .read()
            .break_even
            .capacity
            .get(lane.resource)
            .map(|units| number(units[lane.direction] as f64))
            .unwrap_or_default()
    };
    let units = Units::Fixed(words::unit(lane.direction));
    view! { <Field key=key(lane, "fixed") label="Fixed capacity" units placeholder=sized hint="Left empty, it is the peak plus headroom." /> }.into_any()
}

fn on_demand(lane: Lane) -> AnyView {
    let (units, none) = (Units::Fixed("units/s"), || "none".to_owned());
    view! {
        <div class="fields">
            <Field
                key=key(Lane { resource: 0, ..lane }, "previous-peak")
                label=if lane.resource == 0 { "Previous peak" } else { "The table's previous peak" }
                units
                wide=true
                placeholder=|| "this traffic's own".to_owned()
                hint="Enter 0 for a new table. On-demand serves up to twice its previous peak at once."
            />
            <Field key=key(lane, "warm") label="Warm throughput" units placeholder=none />
            <Field key=key(lane, "on-demand-max") label="Maximum" units placeholder=none />
            {hint("The table and each GSI have their own. AWS charges for pre-warming, which is not priced here.")}
        </div>
    }
    .into_any()
}
