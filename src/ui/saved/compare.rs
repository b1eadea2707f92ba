//! The ticked scenarios beside the current one.

use leptos::prelude::*;

use super::STORE;
use crate::calc::Plan;
use crate::export::comparison::{ComparedScenario, Row, Section, side_by_side};
use crate::ui::browser::slices::Job;
use crate::ui::browser::style::Styles;
use crate::ui::kit::{effect, hint, live, scrolling};
use crate::ui::state::app;
use crate::work::ShelfEntry;

static STYLES: Styles = Styles::new(include_str!("../../../style/compare.css"));

pub fn view(compared: RwSignal<Vec<String>>) -> AnyView {
    let app = app();
    let job = Job::new();
    let shown = RwSignal::new(None::<Vec<ComparedScenario>>);
    effect(move || {
        // Each change in storage is made known through the tab.
        app.with_tab(|_| ());
        let current = app.scenario.get();
        let entries = Vec::from_iter(compared.read().iter().filter_map(|key| ShelfEntry::read(STORE, key)));
        shown.set(None);
        job.start(async move {
            let mut columns = vec![ComparedScenario::new("Current".to_owned(), &Plan::of(current).await)];
            for entry in entries {
                if let Ok(link) = entry.open(STORE).await {
                    columns.push(ComparedScenario::new(entry.title(), &Plan::of(link.scenario).await));
                }
            }
            shown.set(Some(columns));
        });
    });
    STYLES.adopt();
    let content = move || shown.read().as_deref().map_or_else(|| hint("Calculating…"), table);
    any_view! { <div class="compare"><h3>"What differs"</h3>{live(content)}</div> }
}

fn table(columns: &[ComparedScenario]) -> AnyView {
    let sections = side_by_side(columns);
    let is_all_alike = sections.len() == 1;
    let name = |(at, column): (usize, &ComparedScenario)| {
        any_view! { <th scope="col" translate=if at == 0 { "yes" } else { "no" }>{column.name.clone()}</th> }
    };
    let section = |Section { title, rows }| {
        any_view! {
            <tbody>
                <tr><th scope="rowgroup" colspan=(columns.len() + 1).to_string()>{title}</th></tr>
                {Vec::from_iter(rows.into_iter().map(row))}
            </tbody>
        }
    };
    let table = any_view! {
        <table>
            <thead><tr><th scope="col">"Scenario"</th>{Vec::from_iter(columns.iter().enumerate().map(name))}</tr></thead>
            {Vec::from_iter(sections.into_iter().map(section))}
        </table>
    };
    let note = match is_all_alike {
        true => "These scenarios have the same settings.",
        false => {
            "A value in bold differs from the current scenario's. Settings that are the same in all are left out."
        }
    };
    any_view! { {hint(note)}{scrolling("Scenarios side by side", table)} }
}

fn row(Row { label, cells, is_verbatim }: Row) -> AnyView {
    let cell = |cell: &String| {
        let class = if *cell == cells[0] { "" } else { "differs" };
        any_view! { <td class=class translate=if is_verbatim { "no" } else { "yes" }>{cell.clone()}</td> }
    };
    any_view! { <tr><th scope="row">{label}</th>{Vec::from_iter(cells.iter().map(cell))}</tr> }
}
