//! The lists of GSIs and LSIs.

use leptos::prelude::*;

use crate::calc::index::IndexKind;
use crate::calc::limits;
use crate::calc::operation::{Kind, Operation};
use crate::ui::app::app;
use crate::ui::kit::*;

fn names(kind: IndexKind) -> (&'static str, &'static str) {
    if kind == IndexKind::Global { ("gsi", "GSI") } else { ("lsi", "LSI") }
}

#[component]
pub fn Indexes() -> impl IntoView {
    let app = app();
    let kinds = [IndexKind::Global, IndexKind::Local];
    let rows = move |kind: IndexKind| {
        let count = move || app.scenario.read().index_count(kind);
        let at_first = untrack(count);
        numbered(count, move |number| row(kind, number, number > at_first))
    };
    let adder = move |kind: IndexKind| {
        let add = move |()| {
            app.edit(|scenario| scenario.add_index(kind));
            focus_soon(format!(
                "[name={}{}]",
                names(kind).0,
                app.scenario.read_untracked().index_count(kind)
            ));
        };
        let label = if kind == IndexKind::Global { "Add a GSI" } else { "Add an LSI" };
        let can_add =
            move || app.scenario.read().index_count(kind) < kind.limit() && app.page.read().lock.is_empty();
        when(can_add, move || view! { <Button label on_click=add /> }.into_any())
    };
    view! {
        <h2>"Indexes"</h2>
        {hint("A GSI has its own capacity. An LSI draws on the table's.")}
        <div class="parts">{Vec::from(kinds.map(rows))}</div>
        <div class="buttons">{Vec::from(kinds.map(adder))}</div>
        <Field key="vector-indexes" label="Vector indexes" hint="A table that has any must be on-demand." />
    }
}

fn row(kind: IndexKind, number: usize, open: bool) -> AnyView {
    let (app, (prefix, noun)) = (app(), names(kind));
    let key = move |name: &str| format!("{prefix}{number}{name}");
    let position = move || app.scenario.read_untracked().index_position(kind, number);
    let remove = move |()| {
        let Some(position) = position() else { return };
        app.edit_with_undo(&format!("Removed {}.", untrack(|| app.get(&key("")))), |scenario| {
            scenario.remove_index(position)
        });
        focus_soon(".toast .undo".to_owned());
    };
    let add_query = move |()| {
        let query = Operation { index: position(), ..Operation::new(Kind::Query) };
        app.edit(|scenario| scenario.operations.push(query));
        focus_soon(format!("[name=op{}-rate]", app.scenario.read_untracked().operations.len()));
    };
    let unlocked = app.page.read_untracked().lock.is_empty();
    view! {
        <Fold title=format!("{noun} {number}") value=move || app.get(&key("")) open>
            <div class="fields">
                <Field key=key("") label="Index name" units=Units::Text wide=true />
                <Field key=key("-entry") label="Entry size" units=Units::ItemSize placeholder=|| "item".to_owned() hint="Keys and projected attributes." />
                <Field key=key("-share") label="Items in the index" units=Units::Fixed("%") hint="Under 100 if it is sparse." />
                <Field key=key("-key-changes") label="Updates that change its key" units=Units::Fixed("%") />
                <Field key=key("-touched") label="Other updates that touch it" units=Units::Fixed("%") />
            </div>
            <div class="buttons">
                {when(move || unlocked && app.scenario.read().operations.len() < limits::OPERATIONS, move || {
                    view! { <Button label="Add a query on it" on_click=add_query /> }.into_any()
                })}
                {unlocked.then(|| view! { <Button label="Remove" name=format!("Remove {noun} {number}") on_click=remove /> })}
            </div>
        </Fold>
    }
    .into_any()
}
