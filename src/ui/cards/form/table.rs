//! The folded settings: where the table is, what else it pays for, and what the user will accept.

use leptos::prelude::*;

use crate::calc::{Extras, ITEM_OVERHEAD, Scenario};
use crate::link::settings::{CLASSES, ScenarioKey, Switch, TERMS};
use crate::text;
use crate::text::number::{counted, percent, size};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn RegionAndStorage() -> impl IntoView {
    let app = app();
    let summary = move || {
        let table = &app.scenario.read().table;
        let mut parts = vec![table.region.code.clone(), text::class(table.class).to_owned()];
        parts.extend((table.storage.0 > 0.0).then(|| size(table.storage)));
        parts.join(", ")
    };
    any_view! {
        <Fold title="Region and storage" value=summary>
            <div class="fields">
                <Choice key=ScenarioKey::Region label="Region" options=regions() />
                <Choice key=ScenarioKey::Class label="Table class" options=listed(CLASSES, text::class) segments=true />
                <Field key=ScenarioKey::Storage label="Storage" units=FieldUnit::DataSize />
                <Field key=ScenarioKey::ItemCount label="Items stored" placeholder="unknown" />
                {hint(format!(
                    "Give the table's own size: indexes are added to it. With a count, so is the overhead of {} an item.",
                    text::item::bytes(ITEM_OVERHEAD)
                ))}
                <Field key=ScenarioKey::Growth label="Growth a month" units=FieldUnit::DataSize />
                <Field key=ScenarioKey::MonthsAhead label="Price it in" units=FieldUnit::Fixed("months") />
            </div>
        </Fold>
    }
}

#[component]
pub fn ExtrasFold() -> impl IntoView {
    let app = app();
    let summary = move || {
        let scenario = app.scenario.read();
        match scenario.table.regions().count() {
            1 if scenario.table.extras == Extras::default() => "none".to_owned(),
            1 => "on".to_owned(),
            regions => counted(regions as f64, "Region"),
        }
    };
    any_view! {
        <Fold title="Replicas, backups and streams" value=summary>
            <div class="fields">
                <Field
                    key=ScenarioKey::Replicas
                    label="Other Regions of a global table"
                    units=FieldUnit::Text
                    wide=true
                    placeholder="eu-west-1, ap-south-1"
                    hint="Each Region takes every write, and serves as many reads as this one."
                />
                <Check switch=Switch::Pitr label="Point-in-time recovery" />
                <Field key=ScenarioKey::Backups label="Backups kept" />
                <Field key=ScenarioKey::Restore label="Restored a month" units=FieldUnit::DataSize />
                <Field key=ScenarioKey::Exports label="Full exports a month" />
                <Field key=ScenarioKey::Import label="Imported a month" units=FieldUnit::DataSize />
                <Field
                    key=ScenarioKey::StreamReads
                    label="Stream reads a month"
                    wide=true
                    hint="GetRecords calls. Those by Lambda triggers are free."
                />
                <Check switch=Switch::Kinesis label="Capture changes to Kinesis" />
            </div>
        </Fold>
    }
}

#[component]
pub fn AssumptionsFold() -> impl IntoView {
    let app = app();
    let summary = move || {
        let Scenario { assumptions, account, .. } = *app.scenario.read();
        let throttling = assumptions.accepted_throttling;
        let mut parts = vec![format!("{} headroom", percent(assumptions.headroom))];
        parts.extend(account.free_tier.then(|| "free tier".to_owned()));
        parts.extend((throttling.0 > 0.0).then(|| format!("{} throttling", percent(throttling))));
        parts.extend(assumptions.commit.map(|term| text::term(term).to_owned()));
        parts.join(", ")
    };
    any_view! {
        <Fold title="Assumptions" value=summary>
            <div class="fields">
                <Field key=ScenarioKey::Headroom label="Headroom" units=FieldUnit::Fixed("%") hint="A safe option holds with this much more traffic." />
                <Field key=ScenarioKey::Throttling label="Accepted throttling" units=FieldUnit::Fixed("%") hint="Of all units demanded, and of those in a sale." />
                <Choice key=ScenarioKey::Commit label="Longest commitment" options=listed(TERMS, |term| term.map_or("None", text::term)) />
                <Check
                    switch=Switch::Schedule
                    label="Peak times are predictable"
                    hint="The advice may then raise capacity on a schedule."
                />
                <Check
                    switch=Switch::FreeTier
                    label="Use the free tier"
                    hint="It belongs to the account, so other tables may have used it."
                />
            </div>
        </Fold>
    }
}
