//! The Export dialog: an option as code, and the advice as a report.

use leptos::prelude::*;

use super::browser::files;
use super::cards::*;
use super::kit::*;
use super::state::app;
use crate::calc::{Mode, Offer, Outlook, Plan};
use crate::chart::costs;
use crate::export::report::{Report, Section, comparison_csv};
use crate::export::{self, Format, Part, PartKind, Scope};
use crate::link::page::View;
use crate::link::settings::{IndexKey, Key, PolicyKey, ScenarioKey};
use crate::text;

#[component]
pub fn ExportDialog(on_close: Handler) -> impl IntoView {
    any_view! {
        <Dialog title="Export" on_close>
            <Staleness />
            <Code />
            <Fold title="The report, to print or as Markdown, CSV or a chart">{while_current(whole_report)}</Fold>
        </Dialog>
    }
}

/// What was made for an earlier scenario must not be there to take.
fn while_current(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let app = app();
    when(move || !app.is_late.get() && app.refused_field().is_none(), render)
}

fn whole_report() -> AnyView {
    let plan = app().plan;
    keyed(
        move || plan.read().scenario.grows(),
        |grows: bool| if grows { with_growth() } else { report_and_files(None) },
    )
}

/// The report waits for its three years.
fn with_growth() -> AnyView {
    let outlook = in_background(|plan| Box::pin(async move { plan.outlook().await }));
    keyed(
        move || outlook.read().is_some(),
        move |is_ready: bool| match is_ready {
            true => report_and_files(outlook.get_untracked()),
            false => hint("Calculating three years of growth…"),
        },
    )
}

fn report_and_files(outlook: Option<Outlook>) -> AnyView {
    let plan = app().plan;
    let outlook = StoredValue::new(outlook);
    let report = move || {
        let mut report = Report::of_table(&plan.read());
        report.sections.extend(outlook.read_value().as_ref().map(Section::of_growth));
        report
    };
    let download = move |label: &'static str, extension: &'static str, write: fn(&Plan) -> String| {
        any_view! { <Button label on_click=move |()| files::download("comparison", extension, &write(&plan.get_untracked())) /> }
    };
    any_view! {
        <CopyBox label="Markdown" content=move || report().markdown() rows=10 file="report.md" />
        <div class="buttons">
            {print_button("Print the report", "", report)}
            {download("Download as CSV", "csv", comparison_csv)}
            {download("Download the chart as SVG", "svg", costs::bars_file)}
        </div>
        {hint("To download another chart, or the timeline as CSV, look under that chart.")}
    }
}

#[component]
fn Code() -> impl IntoView {
    let app = app();
    // It opens on the option that Simulate was told to show, and else follows the advice.
    let in_view = app.page.with_untracked(|page| page.option.filter(|_| page.view == View::Simulate));
    let chosen = RwSignal::new(in_view);
    let offer = Memo::new(move |_| export::offer_to_export(&app.plan.read(), chosen.get()).cloned());
    let mode = Memo::new(move |_| offer.read().as_ref().map(Offer::base));
    let format = RwSignal::new(Format::default());
    let scope = RwSignal::new(Scope::default());
    let is_dry_run = RwSignal::new(false);
    let exported = Memo::new(move |_| {
        let plan = app.plan.read();
        let setup = offer.get()?.trial.setup.clone();
        Some(export::export(&plan.scenario, &setup, &plan.demand.peaks(), format.get(), scope.get()))
    });
    let parts = move || exported.get().and_then(Result::ok).map(|export| export.parts).unwrap_or_default();
    let refusal =
        move || exported.get().and_then(Result::err).map(|error| error.to_string()).unwrap_or_default();
    let part = move |(_, kind): (Format, PartKind)| {
        let find = move || parts().into_iter().find(|part| part.kind == kind);
        let Some(Part { file, .. }) = untrack(find) else { return ().into_any() };
        let content = move || {
            let text = find().map(|part| part.text).unwrap_or_default();
            if is_dry_run.get() { export::dry_run(&text) } else { text }
        };
        any_view! { <CopyBox label=kind.title() content rows=12 file=file.unwrap_or_default() /> }
    };
    let kinds = move || parts().iter().map(|part| (format.get(), part.kind)).collect();
    let has_script = move || parts().iter().any(|part| export::dry_run(&part.text) != part.text);
    let dry_run = move || {
        let label = "Dry run: the script checks and prints, and changes nothing";
        any_view! { <Tick label is_on=is_dry_run on_change=move |on| is_dry_run.set(on) /> }
    };
    let changes = with_plan(move |plan| {
        let Some(offer) = &*offer.read() else {
            let words = format!("{} To export an option anyway, choose it above.", export::NOTHING_TO_RUN);
            return any_view! { <p>{words}</p> };
        };
        let Some(Ok(exported)) = &*exported.read() else { return ().into_any() };
        any_view! {
            <section class="changes" aria-label="What will change">
                <h3>"What will change"</h3>
                {list("", export::in_brief(&plan.scenario, &exported.changes))}
                {hint(text::bill::after_export(offer))}
            </section>
            {list("warning", export::cautions(plan, offer, scope.get()))}
        }
    });
    let has_one_off_actions =
        move || offer.get().is_some_and(|offer| offer.trial.setup.has_one_off_actions());
    let sale_date =
        || any_view! { <Field key=ScenarioKey::SaleDate placeholder="2027-11-26" />{with_plan(lateness)} };
    let list_format = |format: &Format| Listed::new(format.name(), format.name());
    let formats = Picker::of_signal(&Format::ALL, list_format, format);
    let is_whole = move || scope.get() == Scope::WholeTable;
    let set_scope = move |whole: bool| scope.set(if whole { Scope::WholeTable } else { Scope::Capacity });
    let whole = "Define a whole new table, instead of changing the capacity of one that exists";
    any_view! {
        <div class="pickers">
            {mode_picker(mode, move |mode: Mode| chosen.set(Some(mode)))}
            <Segments label="Format" picker=formats />
        </div>
        {keyed(move || mode.get(), |mode: Option<Mode>| mode.map(unknown_capacity).into_any())}
        {when(has_one_off_actions, sale_date)}
        {changes}
        <p class="error" role="alert">{live_text(refusal)}</p>
        <Field key=ScenarioKey::Table placeholder=export::PLACEHOLDER />
        <Tick label=whole is_on=is_whole on_change=set_scope />
        {when(is_whole, keys)}
        {when(has_script, dry_run)}
        {while_current(move || each(kinds, part))}
    }
}

/// Fields for the capacity of reads or writes that no file gave, without which there is no code.
fn unknown_capacity(mode: Mode) -> AnyView {
    let plan = app().plan.get_untracked();
    let names: &[(PolicyKey, &str)] = match mode {
        Mode::Fixed => &[(PolicyKey::Fixed, "Capacity")],
        Mode::AutoScaling | Mode::Tuned => &[(PolicyKey::Min, "Minimum"), (PolicyKey::Max, "Maximum")],
        Mode::OnDemand | Mode::HigherMaximum | Mode::PreWarmed | Mode::Reserved(_) => &[],
    };
    let mut fields = Vec::new();
    for lane in plan.demand.lanes().filter(|&lane| plan.is_unknown(lane)) {
        for &(name, label) in names {
            let key = Key::Policy(lane, name);
            let label = format!("{label} for {}", text::lane(&plan.scenario, lane));
            fields.push(any_view! { <Field key label /> });
        }
    }
    (!fields.is_empty()).then(|| any_view! { <div class="fields">{fields}</div> }).into_any()
}

fn keys() -> AnyView {
    let scenario = app().scenario.get_untracked();
    let pair = |partition: Key, sort: Key, owner: &str| {
        any_view! {
            <Field key=partition label=format!("Partition key of {owner}") />
            <Field key=sort label=format!("Sort key of {owner}") placeholder="none" />
        }
    };
    let mut fields = vec![pair(ScenarioKey::PartitionKey.into(), ScenarioKey::SortKey.into(), "the table")];
    for (at, index) in scenario.table.indexes.iter().enumerate() {
        let number = scenario.table.indexes[..=at].iter().filter(|other| other.kind == index.kind).count();
        let key = |key: IndexKey| Key::Index(index.kind, number, key);
        fields.push(pair(key(IndexKey::PartitionKey), key(IndexKey::SortKey), &index.name));
        let label = format!("Projection of {}: all, keys-only or include:a,b", index.name);
        fields.push(any_view! { <Field key=key(IndexKey::Projection) label wide=true /> });
    }
    any_view! {
        <div class="fields">
            {fields}
            {hint("Give each key as its name and type: id:S for a string, :N for a number or :B for binary.")}
        </div>
    }
}
