//! The list of access patterns.

use leptos::prelude::*;

use crate::calc::limits;
use crate::calc::operation::{Kind, Operation};
use crate::calc::quantity::Direction;
use crate::formats::number::counted;
use crate::formats::settings::KINDS;
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn Operations() -> impl IntoView {
    let app = app();
    let count = move || app.scenario.read().operations.len();
    let at_first = untrack(count);
    let add = move |()| {
        app.edit(|scenario| scenario.operations.push(Operation::new(Kind::Query)));
        focus_soon(format!("[name=op{}-name]", untrack(count)));
    };
    let can_add = move || count() < limits::OPERATIONS && app.page.read().lock.is_empty();
    view! {
        <h2>"Operations"</h2>
        {when(move || app.scenario.read().trace.is_some(), || hint("The trace takes the place of these rates."))}
        <div class="parts">{numbered(count, move |number| row(number, number > at_first))}</div>
        <div class="buttons">{when(can_add, move || view! { <Button label="Add an operation" on_click=add /> }.into_any())}</div>
    }
}

fn row(number: usize, open: bool) -> AnyView {
    let (app, at) = (app(), number - 1);
    let summary = move || {
        let scenario = app.scenario.read();
        let Some(operation) = scenario.operations.get(at) else { return String::new() };
        format!(
            "{} {}, {}",
            app.get(&format!("op{number}")),
            operation.name,
            counted(operation.working(&scenario.indexes).units.0, "unit")
        )
        .replace(" ,", ",")
    };
    // The fields depend on the kind, and on which indexes there are to read.
    let layout = move || {
        let names: Vec<String> = app.scenario.read().indexes.iter().map(|index| index.name.clone()).collect();
        vec![format!("{} {}", app.get(&format!("op{number}")), names.join(" "))]
    };
    let kinds = move || {
        let allowed = KINDS.iter().filter(|(_, kind)| number > 2 || kind.direction().pick(1, 2) == number);
        options(&allowed.map(|&(name, _)| (name, name)).collect::<Vec<_>>())
    };
    let working = move || {
        let scenario = app.scenario.read();
        list(
            "steps",
            scenario
                .operations
                .get(at)
                .map(|operation| words::units::request(&scenario, operation))
                .unwrap_or_default(),
        )
    };
    let remove = move |()| {
        let done = format!("Removed “{}”.", words::operation(&app.scenario.read_untracked(), at));
        app.edit_with_undo(&done, |scenario| drop(scenario.operations.remove(at)));
        focus_soon(".toast .undo".to_owned());
    };
    let removable = number > 2 && app.page.read_untracked().lock.is_empty();
    view! {
        <Fold title=format!("{number}.") value=summary open>
            <div class="fields">
                <Field key=format!("op{number}-name") label="Name" units=Units::Text wide=true />
                <Choice key=format!("op{number}") label="Kind" options=kinds() />
                <Field key=format!("op{number}-rate") label="Usual rate" units=Units::Rate />
                <Field key=format!("op{number}-peak") label="Peak rate" units=Units::Rate placeholder=|| "none".to_owned() />
                <Field key=format!("op{number}-size") label="Item size" units=Units::ItemSize />
                {each(layout, move |_| details(number))}
            </div>
            {live(working)}
            {removable.then(|| view! { <div class="buttons"><Button label="Remove" name=format!("Remove operation {number}") on_click=remove /></div> }.into_any())}
        </Fold>
    }
    .into_any()
}

fn details(number: usize) -> AnyView {
    let app = app();
    let scenario = app.scenario.get_untracked();
    let Some(kind) = scenario.operations.get(number - 1).map(|operation| operation.kind) else {
        return ().into_any();
    };
    let key = move |name: &str| format!("op{number}-{name}");
    let mut fields = Vec::new();
    let mut add = |name: &str, label: &'static str, units: Units, empty: &'static str| {
        fields.push(
            view! { <Field key=key(name) label units placeholder=move || empty.to_owned() /> }.into_any(),
        );
    };
    if kind.pages() {
        add("items", "Items examined", Units::None, "");
        add("returned", "Items returned", Units::None, "all");
    } else if kind.most_items() > 1 {
        add("items", "Items a request", Units::None, "");
    }
    if kind.direction() == Direction::Write && kind != Kind::DeleteItem {
        add("before", "Size before", Units::ItemSize, if kind == Kind::UpdateItem { "same" } else { "new" });
    }
    if kind.takes_conditions() {
        add("failed", "Failed conditions", Units::Fixed("%"), "");
    }
    if kind.pages() && !scenario.indexes.is_empty() {
        let mut sources = options(&[("", "The table")]);
        sources.extend(scenario.indexes.iter().map(|index| (index.name.clone(), index.name.clone())));
        fields.push(view! { <Choice key=key("index") label="Reads from" options=sources /> }.into_any());
    }
    let reads_gsi = move || {
        app.scenario.with(|all| Some(all.operations.get(number - 1)?.reads_index(&all.indexes)?.is_global()))
    };
    if kind.direction() == Direction::Read && kind != Kind::TransactGetItems {
        fields.push(when(
            move || reads_gsi() != Some(true),
            move || view! { <Check key=key("strong") label="Strongly consistent" /> }.into_any(),
        ));
        fields.push(when(
            move || reads_gsi() == Some(false),
            move || {
                view! { <Check key=key("fetches") label="Needs attributes that the index lacks" /> }
                    .into_any()
            },
        ));
    }
    fields.into_any()
}
