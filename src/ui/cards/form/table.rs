//! The folded settings: where the table is, what else it pays for, and what the user will accept.

use leptos::prelude::*;

use crate::calc::{Extras, ITEM_OVERHEAD, Scenario};
use crate::link::settings::{ScenarioKey, Switch};
use crate::text;
use crate::text::number::{counted, percent, size};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn RegionAndStorage() -> impl IntoView {
    let summary = app().follow(|Scenario { table, .. }| {
        let mut parts = vec![table.region.code.clone(), text::class(table.class).to_owned()];
        parts.extend((table.storage.0 > 0.0).then(|| size(table.storage)));
        parts.join(", ")
    });
    any_view! { <Fold title="Region and storage" value=summary>{later!(details, region_fields())}</Fold> }
}

fn region_fields() -> AnyView {
    any_view! {
        <div class="fields">
            <Choice key=ScenarioKey::Region />
            <Choice key=ScenarioKey::Class segments=true />
            <Field key=ScenarioKey::Storage />
            <Field key=ScenarioKey::ItemCount />
            {hint(format!(
                "Enter the size of the table without its indexes. If you give the number of items, {} of overhead is added for each.",
                text::item::bytes(ITEM_OVERHEAD)
            ))}
        </div>
    }
}

#[component]
pub fn GrowthFold() -> impl IntoView {
    let summary = app().follow(|scenario| match scenario.table.months_ahead {
        _ if !scenario.grows() => "none".to_owned(),
        0 => "priced today".to_owned(),
        months => format!("after {}", counted(months as f64, "month")),
    });
    any_view! { <Fold title="Growth" value=summary>{later!(details, growth_fields())}</Fold> }
}

fn growth_fields() -> AnyView {
    any_view! {
        <div class="fields">
            <Field key=ScenarioKey::TrafficGrowth wide=true />
            <Field key=ScenarioKey::Growth wide=true />
            <Field key=ScenarioKey::MonthsAhead wide=true hint="The verdict is for that month. Calculate also charts the next three years." />
        </div>
    }
}

#[component]
pub fn ExtrasFold() -> impl IntoView {
    let summary = app().follow(|scenario| match scenario.table.regions().count() {
        1 if scenario.table.extras == Extras::default() => "none".to_owned(),
        1 => "on".to_owned(),
        regions if scenario.table.prices_one_replica => format!("1 of {regions} Regions priced"),
        regions => counted(regions as f64, "Region"),
    });
    any_view! { <Fold title="Replicas, backups and streams" value=summary>{later!(details, extra_fields())}</Fold> }
}

fn extra_fields() -> AnyView {
    any_view! {
        <div class="fields">
            <Field key=ScenarioKey::Replicas wide=true placeholder="eu-west-1, ap-south-1" hint="Write them with commas between. Each Region takes every write, and serves as many reads as this one." />
            {when(app().follow(|scenario| scenario.table.is_global()), || any_view! { <Check switch=Switch::OneReplica /> })}
            <Check switch=Switch::Pitr />
            <Field key=ScenarioKey::Backups />
            <Field key=ScenarioKey::Restore />
            <Field key=ScenarioKey::Exports />
            <Field key=ScenarioKey::Import />
            <Field key=ScenarioKey::StreamReads wide=true hint="Count the GetRecords calls. Leave out those by Lambda triggers, which are free." />
            <Check switch=Switch::Kinesis />
        </div>
    }
}

#[component]
pub fn AssumptionsFold() -> impl IntoView {
    let summary = app().follow(|Scenario { assumptions, account, .. }| {
        let throttling = assumptions.accepted_throttling;
        let mut parts = vec![format!("{} headroom", percent(assumptions.headroom))];
        parts.extend(account.free_tier.then(|| "free tier".to_owned()));
        parts.extend((throttling.0 > 0.0).then(|| format!("{} throttling", percent(throttling))));
        parts.extend(assumptions.commit.map(|term| text::term(term).to_owned()));
        parts.join(", ")
    });
    any_view! { <Fold title="Assumptions" value=summary>{later!(details, assumption_fields())}</Fold> }
}

fn assumption_fields() -> AnyView {
    any_view! {
        <div class="fields">
            <Field key=ScenarioKey::Headroom hint="A safe option must also serve this much more traffic." />
            <Field key=ScenarioKey::Throttling hint="The share of all units that may be refused. A sale must also keep within it." />
            <Choice key=ScenarioKey::Commit />
            <Check switch=Switch::Schedule hint="The advice may then raise capacity on a schedule." />
            <Check switch=Switch::FreeTier hint="The whole account shares it, so other tables may have used it." />
        </div>
    }
}
