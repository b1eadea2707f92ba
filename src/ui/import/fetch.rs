//! The commands and the console link that fetch a table's files.

use leptos::prelude::*;

use crate::formats::import::fetch::{self, SPANS};
use crate::formats::import::traffic::duration;
use crate::ui::app::app;
use crate::ui::form::regions;
use crate::ui::kit::*;

pub fn fetch() -> AnyView {
    let (app, chosen) = (app(), RwSignal::new("0".to_owned()));
    let scenario = app.scenario;
    let span = move || SPANS[chosen.read().parse::<usize>().unwrap_or(0)];
    let choice = |(at, span): (usize, &fetch::Span)| {
        let days = span.fitted(&scenario.read_untracked()).days;
        (at.to_string(), format!("{days} days, in periods of {}", duration(span.period as i64)))
    };
    let now = (js_sys::Date::now() / 60_000.0) as i64;
    let link = Text::from(move || fetch::console_link(&scenario.read(), span()));
    let covers = move || {
        let gsis: Vec<String> = scenario.read().gsis().map(|gsi| gsi.name.clone()).collect();
        if gsis.is_empty() {
            "If the table has GSIs, open table.json first: the command and the link then cover them too."
                .to_owned()
        } else {
            format!("They cover the table and its GSIs: {}.", gsis.join(", "))
        }
    };
    view! {
        <div class="fields">
            <Field key="table" label="Table name" units=Units::Text placeholder=|| fetch::PLACEHOLDER.to_owned() wide=true />
            <Choice key="region" label="Region" options=regions() />
            <Select label="Span" options=SPANS.iter().enumerate().map(choice).collect() value=move || chosen.get() on_change=move |at: String| chosen.set(at) />
        </div>
        <CopyBox label="1. The table's description" content=move || fetch::describe_table(&scenario.read()) rows=2 />
        <CopyBox label="2. Its metrics" content=move || fetch::get_metric_data(&scenario.read(), span(), now) />
        <p>
            "Or "<a href=link.attribute() target="_blank" rel="noreferrer">"graph the metrics in the CloudWatch console"</a>
            ", and choose “Download as .csv” under Actions."
        </p>
        <p class="hint">{text(covers)}</p>
    }
    .into_any()
}
