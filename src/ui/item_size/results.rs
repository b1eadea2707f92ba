//! What the items come to. Nothing here shows while the text cannot be read.

use std::sync::Arc;

use leptos::prelude::*;

use super::sample;
use crate::calc::{Direction, Fit, ItemReport};
use crate::chart::bars::{self, Bar};
use crate::import::items::ItemError;
use crate::link::page::View;
use crate::link::settings::Key;
use crate::text::number::size;
use crate::text::{self, TermFinder, item};
use crate::ui::browser::files;
use crate::ui::kit::*;
use crate::ui::state::app;

fn with_report(render: fn(&ItemReport) -> AnyView) -> AnyView {
    let app = app();
    live(move || sample(app).read().as_ref().map_or(().into_any(), |items| render(&items.report)))
}

#[component]
pub fn Answer() -> impl IntoView {
    let app = app();
    let conclusion = move || match sample(app).read() {
        Ok(items) => prose(&item::headline(&items.report)),
        Err(ItemError::NoItems) => "Paste an item to see its size".to_owned().into_any(),
        Err(_) => "Fix the JSON to see its size".to_owned().into_any(),
    };
    let consequence = with_report(|report| {
        let words = item::consequence(report);
        match report.fit {
            Fit::Over { .. } => warning(&words),
            Fit::Within { .. } => any_view! { <p>{term(&words)}</p> },
        }
    });
    let can_use = move || {
        let page = app.page.read();
        page.has_views()
            && !Direction::BOTH.into_iter().any(|direction| page.is_locked(Key::Size(direction)))
            && sample(app).read().as_ref().is_ok_and(|items| matches!(items.report.fit, Fit::Within { .. }))
    };
    let sized = move || app.scenario.read().workload.sized_directions();
    let carry = move |()| {
        let Ok(report) = untrack(|| sample(app)).read().clone().map(|items| items.report) else { return };
        let requests: Vec<&str> = untrack(sized).into_iter().map(text::requests).collect();
        let done =
            format!("{} now use items of {}.", text::capitalised(&requests.join(" and ")), size(report.mean));
        // The button is there only for items that fit.
        app.overhaul_and_focus_undo(&done, |scenario| {
            report.carry_into(&mut scenario.workload).unwrap_or_default()
        });
        app.page.write().view = View::Calculate;
    };
    any_view! {
        <section class="card verdict" aria-label="Size">
            {headline(live(conclusion))}
            <div aria-live="polite">{consequence}</div>
            {with_report(|report| list("notes", item::distances(report)))}
            {hint_when(
                move || can_use() && sized().is_empty(),
                "Your scenario's trace already counts units, so an item's size would not change its figures."
            )}
            <Button label="Use in calculator" class="primary" on_click=carry shown=move || can_use() && !sized().is_empty() />
        </section>
    }
}

pub fn details() -> AnyView {
    let app = app();
    let download = move |()| {
        if let Ok(items) = untrack(|| sample(app)).read() {
            let title = item::attributes_title(&items.report).to_string();
            files::download("item size", "svg", &bars::file(&title, &bars::attributes(&items.report)));
        }
    };
    let chart = with_report(|report| {
        any_view! { <h2>{prose(&item::attributes_title(report))}</h2>{rows(bars::attributes(report))}{hint(item::names(report))} }
    });
    let numbers = || with_report(|report| table("Bytes by attribute", item::PARTS_HEAD, item::parts(report)));
    any_view! {
        <section class="card chart">{chart}{numbers_and_download(Arc::new(numbers), download.into())}</section>
        {with_report(units)}
        {with_report(spread)}
    }
}

fn units(report: &ItemReport) -> AnyView {
    let finder = &mut TermFinder::default();
    let table = table_in("Units by kind of request", item::REQUESTS_HEAD, item::requests(report), finder);
    let note = hint_in(item::BEYOND_ONE_ITEM, finder);
    any_view! { <section class="card"><h2>"Units for one item"</h2>{table}{note}</section> }
}

fn spread(report: &ItemReport) -> AnyView {
    if report.count == 1 {
        return ().into_any();
    }
    let side = |direction: Direction| {
        let title = direction.pick("Grouped by the cost of a read", "Grouped by the cost of a write");
        scrolling(title, any_view! { <h3 class="hint">{title}</h3>{rows(bars::bands(report, direction))} })
    };
    any_view! {
        <section class="card">
            <h2>{prose(&item::spread_title(report))}</h2>
            {hint(item::spread(report))}
            <div class="pair">{vec![side(Direction::Write), side(Direction::Read)]}</div>
        </section>
    }
}

fn rows(bars: Vec<Bar>) -> AnyView {
    let row = |Bar { label, length, figures, .. }| {
        any_view! { <li><span translate="no">{label}</span><span class="bar">{fill(length)}</span><span>{figures}</span></li> }
    };
    any_view! { <ul class="bars">{bars.into_iter().map(row).collect::<Vec<_>>()}</ul> }
}
