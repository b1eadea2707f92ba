//! The folded settings: where the table is, what else it pays for, and what the user will accept.

use leptos::prelude::*;

use crate::calc::prices::TableClass;
use crate::calc::scenario::Extras as NoExtras;
use crate::formats::number::{counted, percent, size};
use crate::formats::{prices, words};
use crate::ui::app::app;
use crate::ui::kit::*;

pub fn regions() -> Options {
    prices::regions()
        .iter()
        .map(|region| (region.code.clone(), format!("{}: {}", region.code, region.name)))
        .collect()
}

#[component]
pub fn RegionAndStorage() -> impl IntoView {
    let app = app();
    let summary = move || {
        let table = &app.scenario.read().table;
        let mut parts = vec![table.region.code.clone(), words::class(table.class).to_owned()];
        parts.extend((table.storage.0 > 0.0).then(|| size(table.storage)));
        parts.join(", ")
    };
    let classes = [
        ("standard", words::class(TableClass::Standard)),
        ("standard-ia", words::class(TableClass::InfrequentAccess)),
    ];
    view! {
        <Fold title="Region and storage" value=summary>
            <div class="fields">
                <Choice key="region" label="Region" options=regions() />
                <Choice key="class" label="Table class" options=options(&classes) segments=true />
                <Field key="storage" label="Storage" units=Units::DataSize />
                <Field key="item-count" label="Items stored" placeholder=|| "unknown".to_owned() />
                {hint("Give the table's own size: indexes are added to it. With a count, so is the overhead of 100 bytes an item.")}
                <Field key="growth" label="Growth a month" units=Units::DataSize />
                <Field key="months-ahead" label="Price it in" units=Units::Fixed("months") />
            </div>
        </Fold>
    }
}

#[component]
pub fn Extras() -> impl IntoView {
    let app = app();
    let summary = move || {
        let scenario = app.scenario.read();
        match scenario.table.regions().count() {
            1 if scenario.extras == NoExtras::default() => "none".to_owned(),
            1 => "on".to_owned(),
            regions => counted(regions as f64, "Region"),
        }
    };
    view! {
        <Fold title="Replicas, backups and streams" value=summary>
            <div class="fields">
                <Field
                    key="replicas"
                    label="Other Regions of a global table"
                    units=Units::Text
                    wide=true
                    placeholder=|| "eu-west-1, ap-south-1".to_owned()
                    hint="Each Region takes every write, and serves as many reads as this one."
                />
                <Check key="pitr" label="Point-in-time recovery" />
                <Field key="backups" label="Backups kept" />
                <Field key="restore" label="Restored a month" units=Units::DataSize />
                <Field key="exports" label="Full exports a month" />
                <Field key="import" label="Imported a month" units=Units::DataSize />
                <Field key="stream-reads" label="Stream reads a month" wide=true hint="GetRecords calls. Those by Lambda triggers are free." />
                <Check key="kinesis" label="Capture changes to Kinesis" />
            </div>
        </Fold>
    }
}

#[component]
pub fn Assumptions() -> impl IntoView {
    let app = app();
    let summary = move || {
        let scenario = app.scenario.read();
        let mut parts = vec![format!("{} headroom", percent(scenario.headroom))];
        parts.extend(scenario.free_tier.then(|| "free tier".to_owned()));
        parts.extend(
            (scenario.accepted_throttling > 0.0)
                .then(|| format!("{} throttling", percent(scenario.accepted_throttling))),
        );
        parts.extend(scenario.commit.map(|term| words::term(term).to_owned()));
        parts.join(", ")
    };
    view! {
        <Fold title="Assumptions" value=summary>
            <div class="fields">
                <Field key="headroom" label="Headroom" units=Units::Fixed("%") hint="Over the peak, for fixed capacity." />
                <Field key="throttling" label="Accepted throttling" units=Units::Fixed("%") hint="Of all units demanded." />
                <Choice key="commit" label="Longest commitment" options=options(&[("none", "None"), ("1y", "1 year"), ("3y", "3 years")]) />
                <Check key="free-tier" label="Use the free tier" hint="It belongs to the account, so other tables may have used it." />
            </div>
        </Fold>
    }
}
