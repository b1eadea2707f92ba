//! The rows of GSIs and LSIs.

use leptos::prelude::*;

use super::row::{Row, SHARE, Share, Summary, head, rows};
use super::{Grid, operations};
use crate::calc::{IndexKind, Kind, Operation};
use crate::link::settings::{IndexKey, Key, OperationKey, ScenarioKey};
use crate::text;
use crate::text::number::size;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::{App, app};

const KINDS: [IndexKind; 2] = [IndexKind::Global, IndexKind::Local];
const COLUMNS: [IndexKey; 5] =
    [IndexKey::Name, IndexKey::Entry, IndexKey::Share, IndexKey::KeyChanges, IndexKey::Touched];

pub fn list(grid: Grid) -> AnyView {
    let app = app();
    let count = move |kind: IndexKind| app.follow(move |scenario| scenario.table.index_count(kind));
    let all = move || {
        let mut columns = COLUMNS.map(|key| label_of(Key::Index(IndexKind::Global, 1, key))).to_vec();
        columns.extend(["Units", SHARE]);
        let rows = KINDS.map(|kind| rows(count(kind), move |number| row(grid, kind, number)));
        any_view! {
            <div class="parts indexes">{head(&columns)}{Vec::from(rows)}</div>
            {when(move || app.has_trace(), move || grid.whole())}
            {hint_when(move || !app.has_trace(), "These costs are already in the shares of the access patterns that cause them.")}
        }
    };
    let adder = move |kind: IndexKind| {
        let count = count(kind);
        let add = move |()| {
            app.edit("Added an index.", |scenario| scenario.table.add_index(kind));
            let key = Key::Index(kind, count.get_untracked(), IndexKey::Name);
            grid.added.set_value(Some(key));
            focus_field(key);
        };
        let label = if kind == IndexKind::Global { "Add a GSI" } else { "Add an LSI" };
        any_view! { <Button label on_click=add shown=move || count.get() < kind.limit() && app.is_unlocked() /> }
    };
    let vectors = app.follow(|scenario| match scenario.table.vector_indexes {
        0 => "none".to_owned(),
        count => count.to_string(),
    });
    any_view! {
        <h2>"Indexes"</h2>
        {hint("A GSI has its own capacity, and an LSI uses the table's.")}
        {when(move || !grid.index_names.read().is_empty(), all)}
        <div class="buttons">{Vec::from(KINDS.map(adder))}</div>
        <Fold title="Vector indexes" value=vectors>
            <div class="fields"><Field key=ScenarioKey::VectorIndexes hint="A table that has any must be on-demand." /></div>
        </Fold>
    }
}

fn row(grid: Grid, kind: IndexKind, number: usize) -> AnyView {
    let app = app();
    let key = move |key: IndexKey| Key::Index(kind, number, key);
    let is_open = grid.is_open_at_first(key(IndexKey::Name));
    let name = key(IndexKey::Name).part().unwrap_or_default();
    let field = |column: IndexKey| any_view! { <Field key=key(column) wide=column == IndexKey::Name /> };
    let row = Row {
        number: name.clone(),
        name,
        is_open,
        summary: Box::new(move || summary(grid, app, kind, number).unwrap_or_default()),
        fields: Vec::from(COLUMNS.map(field)).into_any(),
        details: Box::new(move || details(grid, kind, number, is_open)),
    };
    row.view()
}

fn summary(grid: Grid, app: App, kind: IndexKind, number: usize) -> Option<Summary> {
    let table = &app.plan.read().scenario.table;
    let position = table.index_position(kind, number)?;
    let index = &table.indexes[position];
    let shares = grid.shares.read();
    let used = *shares.indexes.get(position)?;
    let holds = index.entry.map_or("whole items".to_owned(), |entry| format!("entries of {}", size(entry)));
    let part = Key::Index(kind, number, IndexKey::Name).part()?;
    Some(Summary {
        outline: [index.name.clone(), format!("{part}, {holds}")],
        units: text::shares::at_peak(used),
        share: used.map(|used| Share::of(&shares, used.cost)),
    })
}

fn details(grid: Grid, kind: IndexKind, number: usize, is_open: RwSignal<bool>) -> AnyView {
    let app = app();
    let position = move || app.scenario.read_untracked().table.index_position(kind, number);
    let remove = move |()| {
        // The next row takes this one's place, and must not put its own Remove under the pointer.
        is_open.set(false);
        let Some(position) = position() else { return };
        let done = text::edit::index_removed(&app.scenario.read_untracked(), position);
        app.overhaul_and_focus_undo(&done, |scenario| scenario.remove_index(position));
        if kind == IndexKind::Global {
            app.page.write().remove_gsi(number);
        }
    };
    let add_query = move |()| {
        let query = Operation { index: position(), ..Operation::new(Kind::Query) };
        operations::add(grid, app, query, OperationKey::Rate);
    };
    let has_room = operations::can_add(app);
    let name = format!("Remove {}", Key::Index(kind, number, IndexKey::Name).part().unwrap_or_default());
    any_view! {
        {hint("An entry holds an item's keys and its projected attributes. A sparse index has entries for less than 100% of the items. An update that changes the index's key deletes one entry and writes another.")}
        <div class="buttons">
            <Button label="Add a query on it" on_click=add_query shown=move || has_room.get() && !app.has_trace() />
            {app.is_unlocked().then(|| any_view! { <Button label="Remove" name on_click=remove /> })}
        </div>
    }
}
