//! What the items come to. Nothing here shows while the text cannot be read.

use leptos::prelude::*;

use crate::calc::{Direction, Fit, ItemReport};
use crate::chart::bars::{self, Bar};
use crate::import::items::ItemError;
use crate::link::page::View;
use crate::link::settings::Key;
use crate::text::number::size;
use crate::text::{self, item};
use crate::ui::browser::files;
use crate::ui::kit::*;
use crate::ui::state::{app, sample};

fn with_report(render: fn(&ItemReport) -> AnyView) -> AnyView {
    let read = sample().read;
    live(move || read.read().as_ref().map_or(().into_any(), |items| render(&items.report)))
}

#[component]
pub fn Answer() -> impl IntoView {
    let app = app();
    let read = sample().read;
    let headline = move || match &*read.read() {
        Ok(items) => prose(&item::headline(&items.report)),
        Err(ItemError::NoItems) => "Paste an item to see its size".to_owned().into_any(),
        Err(_) => "No size until the JSON can be read".to_owned().into_any(),
    };
    let can_use = move || {
        let page = app.page.read();
        page.has_views()
            && !Direction::BOTH.into_iter().any(|direction| page.is_locked(Key::Size(direction)))
            && read.read().as_ref().is_ok_and(|items| matches!(items.report.fit, Fit::Within { .. }))
    };
    let sized = move || app.scenario.read().workload.sized_directions();
    let carry = move |()| {
        let Ok(report) = read.get_untracked().map(|items| items.report) else { return };
        let requests: Vec<&str> = untrack(sized).into_iter().map(text::requests).collect();
        let done =
            format!("{} now use items of {}.", text::capitalised(&requests.join(" and ")), size(report.mean));
        // The button is there only for items that fit.
        app.edit_with_undo(&done, |scenario| report.carry_into(&mut scenario.workload).unwrap_or_default());
        app.page.write().view = View::Calculate;
        focus_soon(".toast .undo");
    };
    view! {
        <section class="card verdict" aria-label="Size">
            <div aria-live="polite" aria-atomic="true"><h2 class="headline">{live(headline)}</h2></div>
            {with_report(|report| list("notes", item::distances(report)))}
            {when(move || can_use() && sized().is_empty(), || hint("Your scenario's trace already counts units, so an item's size would not change its figures."))}
            {when(move || can_use() && !sized().is_empty(), move || view! { <Button label="Use in calculator" class="primary" on_click=carry /> }.into_any())}
        </section>
    }
}

pub fn details() -> AnyView {
    let read = sample().read;
    let download = move |()| {
        if let Ok(items) = &*read.read_untracked() {
            let file = bars::file(&item::attributes_title(&items.report), &bars::attributes(&items.report));
            files::download("item size", "svg", &file);
        }
    };
    let chart = with_report(|report| {
        view! { <h2>{item::attributes_title(report)}</h2>{rows(bars::attributes(report))}{hint(&item::names(report))} }.into_any()
    });
    let numbers = |report: &ItemReport| {
        table(
            "Bytes by attribute",
            ["Attribute", "Name", "Value", "Bytes"].map(String::from).to_vec(),
            item::parts(report),
        )
    };
    view! {
        <section class="card chart">
            {chart}
            <Fold title="Numbers and download">
                {with_report(numbers)}
                <div class="buttons"><Button label="Download as SVG" on_click=download /></div>
            </Fold>
        </section>
        {with_report(units)}
        {with_report(spread)}
    }
    .into_any()
}

fn units(report: &ItemReport) -> AnyView {
    let head = ["Request", "Working", "Units"].map(String::from).to_vec();
    view! {
        <section class="card">
            <h2>"Units for one item"</h2>
            {table("Units by kind of request", head, item::requests(report))}
            {hint("A Query or Scan adds its items up first, and rounds once. Each index that a write touches costs more.")}
        </section>
    }
    .into_any()
}

fn spread(report: &ItemReport) -> AnyView {
    if report.count == 1 {
        return ().into_any();
    }
    let side = |direction: Direction| {
        let title = direction.pick("By read step", "By write step");
        view! { <div class="scroll" tabindex="0" role="group" aria-label=title><h3 class="hint">{title}</h3>{rows(bars::bands(report, direction))}</div> }
            .into_any()
    };
    view! {
        <section class="card">
            <h2>{item::spread_title(report)}</h2>
            {hint(&item::spread(report))}
            <div class="pair">{vec![side(Direction::Write), side(Direction::Read)]}</div>
        </section>
    }
    .into_any()
}

fn rows(bars: Vec<Bar>) -> AnyView {
    let row = |Bar { label, length, figures, .. }| {
        view! { <li><span>{label}</span><span class="bar"><span style:width=format!("{}%", length.0)></span></span><span>{figures}</span></li> }
            .into_any()
    };
    view! { <ul class="bars">{bars.into_iter().map(row).collect::<Vec<_>>()}</ul> }.into_any()
}
