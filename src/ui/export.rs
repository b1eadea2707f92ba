//! The Export dialog: an option as code, and the comparison as a report.

use leptos::prelude::*;

use super::app::app;
use super::browser::files;
use super::calculate::Staleness;
use super::kit::*;
use crate::calc::plan::Mode;
use crate::chart::costs;
use crate::formats::export::{self, Format, Part, Scope, report};
use crate::formats::number::round_money;
use crate::formats::settings::lane_prefix;
use crate::formats::words;

#[component]
pub fn ExportDialog(on_close: Handler) -> impl IntoView {
    let app = app();
    let download = move |label: &'static str,
                         extension: &'static str,
                         write: fn(&crate::calc::plan::Plan) -> String| {
        view! { <Button label on_click=move |()| files::download("comparison", extension, &write(&app.plan.get_untracked())) /> }
    };
    view! {
        <Dialog title="Export" on_close>
            <Staleness />
            <Code />
            <Fold title="The comparison, as Markdown, CSV or a chart">
                <CopyBox label="Markdown" content=move || report::markdown(&app.plan.read()) rows=10 file="comparison.md" />
                <div class="buttons">
                    {download("Download as CSV", "csv", report::comparison_csv)}
                    {download("Download the chart as SVG", "svg", costs::bars_file)}
                </div>
                {hint("Every other chart has its own download, and the timeline its CSV, under the chart.")}
            </Fold>
        </Dialog>
    }
}

#[component]
fn Code() -> impl IntoView {
    let app = app();
    let mode = RwSignal::new(app.plan.read_untracked().winner().base());
    let (format, scope) = (RwSignal::new(Format::default()), RwSignal::new(Scope::default()));
    let is_dry_run = RwSignal::new(false);
    let exported = Memo::new(move |_| {
        let plan = app.plan.read();
        let offer = plan.offer(mode.get()).unwrap_or(plan.winner());
        export::export(&plan.scenario, &offer.trial.setup, &plan.demand.peaks(), format.get(), scope.get())
    });
    let parts = move || exported.get().map(|export| export.parts).unwrap_or_default();
    let part = move |title: &str| {
        let title = title.to_owned();
        let find = move || parts().into_iter().find(|part| title.ends_with(part.title));
        let Some(Part { title: label, file, .. }) = untrack(&find) else { return ().into_any() };
        let content = move || {
            let text = find().map(|part| part.text).unwrap_or_default();
            if is_dry_run.get() { export::dry_run(&text) } else { text }
        };
        view! { <CopyBox label content rows=12 file=file.unwrap_or_default() /> }.into_any()
    };
    let titles = move || parts().iter().map(|part| [format.get().name(), part.title].concat()).collect();
    let has_script = move || parts().iter().any(|part| export::dry_run(&part.text) != part.text);
    let dry_run = move || {
        let label = "Dry run: the script checks and prints, and changes nothing".to_owned();
        tick(
            "check",
            label,
            (move || yes_no(is_dry_run.get())).into(),
            (move |on| is_dry_run.set(on)).into(),
            false,
        )
    };
    let changes = with_plan(move |plan| {
        let Ok(exported) = &*exported.read() else { return ().into_any() };
        let offer = plan.offer(mode.get()).unwrap_or(plan.winner());
        let cost = round_money(offer.total());
        view! {
            <section class="changes" aria-label="What will change">
                <h3>"What will change"</h3>
                {list("", exported.changes.iter().map(|change| change.text.clone()).collect())}
                {hint(&format!("Nothing else changes. The bill comes to {cost} a month. Reservations, backups and streams are not part of the code."))}
            </section>
            {list("warning", export::cautions(plan, offer, scope.get()))}
        }
        .into_any()
    });
    let set_format = move |name: String| {
        format.set(Format::ALL.into_iter().find(|format| format.name() == name).unwrap_or_default())
    };
    let is_whole = move || scope.get() == Scope::WholeTable;
    let set_scope = move |whole: bool| scope.set(if whole { Scope::WholeTable } else { Scope::Capacity });
    let whole = "Define a whole new table, instead of changing the capacity of one that exists".to_owned();
    view! {
        <div class="pickers">
            {mode_picker([Mode::OnDemand, Mode::Fixed, Mode::AutoScaling], mode)}
            <Segments label="Format" options=options(&Format::ALL.map(|format| (format.name(), format.name()))) value=move || format.get().name().to_owned() on_change=set_format />
        </div>
        {each(move || vec![words::mode(mode.get()).to_owned()], move |_| unknown_capacity(mode.get_untracked()))}
        {changes}
        <p class="error" role="alert">{text(move || exported.read().as_ref().err().map(ToString::to_string).unwrap_or_default())}</p>
        <Field key="table" label="Table name" units=Units::Text placeholder=|| "YOUR-TABLE".to_owned() />
        {tick("check", whole, (move || yes_no(is_whole())).into(), set_scope.into(), false)}
        {when(is_whole, keys)}
        {when(has_script, dry_run)}
        {when(move || app.invalid.read().is_empty(), move || each(titles, part))}
    }
}

/// Fields for the capacity of reads or writes that no file gave, without which there is no code.
fn unknown_capacity(mode: Mode) -> AnyView {
    let plan = app().plan.get_untracked();
    let names: &[(&str, &str)] = match mode {
        Mode::Fixed => &[("fixed", "Capacity")],
        Mode::AutoScaling => &[("min", "Minimum"), ("max", "Maximum")],
        Mode::OnDemand | Mode::Reserved(_) => &[],
    };
    let mut fields = Vec::new();
    for lane in plan.demand.lanes().filter(|&lane| plan.is_unknown(lane)) {
        for (name, label) in names {
            let key = format!("{}-{name}", lane_prefix(lane.resource, lane.direction));
            let label = format!("{label} for {}", words::lane(&plan.scenario, lane));
            fields.push(
                view! { <Field key label units=Units::Fixed(words::unit(lane.direction)) /> }.into_any(),
            );
        }
    }
    (!fields.is_empty()).then(|| view! { <div class="fields">{fields}</div> }).into_any()
}

fn keys() -> AnyView {
    let scenario = app().scenario.get_untracked();
    let pair = |prefix: &str, owner: &str| {
        view! {
            <Field key=format!("{prefix}partition-key") label=format!("Partition key of {owner}") units=Units::Text />
            <Field key=format!("{prefix}sort-key") label=format!("Sort key of {owner}") units=Units::Text placeholder=|| "none".to_owned() />
        }
        .into_any()
    };
    let mut fields = vec![pair("", "the table")];
    for (at, index) in scenario.indexes.iter().enumerate() {
        let number = scenario.indexes[..=at].iter().filter(|other| other.kind == index.kind).count();
        let prefix = format!("{}{number}-", if index.is_global() { "gsi" } else { "lsi" });
        fields.push(pair(&prefix, &index.name));
        let label = format!("Projection of {}: all, keys-only or include:a,b", index.name);
        fields.push(
            view! { <Field key=format!("{prefix}projection") label units=Units::Text wide=true /> }
                .into_any(),
        );
    }
    view! { <div class="fields">{fields}{hint("Give each key as its name and type: id:S for a string, :N for a number or :B for binary.")}</div> }.into_any()
}
