//! The rows of access patterns.

use leptos::prelude::*;

use super::Grid;
use super::row::{Row, SHARE, Share, Summary, head, rows};
use crate::calc::{Direction, IndexKind, Kind, Operation, Workload, limits};
use crate::link::settings::{self, Key, OperationKey, Switch};
use crate::text::{self, KINDS, name_of};
use crate::ui::cards::*;
use crate::ui::kit;
use crate::ui::kit::*;
use crate::ui::state::{App, app};

pub fn list(grid: Grid) -> AnyView {
    let app = app();
    let count = app.follow(|scenario| scenario.workload.operations.len());
    let add = move |()| add(grid, app, Operation::new(Kind::Query), OperationKey::Name);
    let has_room = can_add(app);
    let label = |key: OperationKey| label_of(Key::Operation(1, key));
    let columns = [
        label(OperationKey::Name),
        label(OperationKey::Kind),
        label_of(Key::OperationIndex(1)),
        label(OperationKey::Rate),
        label(OperationKey::Peak),
        label(OperationKey::Size),
        "Items",
        "Units for a request",
        SHARE,
    ];
    any_view! {
        {hint("Each row is one kind of request. The first two are the reads and the writes in the form above.")}
        <div class="parts patterns">{head(&columns)}{rows(count, move |number| row(grid, number))}</div>
        <div class="buttons"><Button label="Add an access pattern" on_click=add shown=has_room /></div>
    }
}

pub fn can_add(app: App) -> RwSignal<bool> {
    let is_unlocked = app.is_unlocked();
    app.follow(move |scenario| scenario.workload.operations.len() < limits::OPERATIONS && is_unlocked)
}

/// Its row starts open, with the focus in the `first` field.
pub fn add(grid: Grid, app: App, operation: Operation, first: OperationKey) {
    app.edit("Added an access pattern.", |scenario| scenario.workload.operations.push(operation.clone()));
    let number = app.scenario.read_untracked().workload.operations.len();
    grid.added.set_value(Some(Key::Operation(number, OperationKey::Kind)));
    focus_field(Key::Operation(number, first));
}

fn row(grid: Grid, number: usize) -> AnyView {
    let app = app();
    let key = move |key: OperationKey| Key::Operation(number, key);
    let is_open = grid.is_open_at_first(key(OperationKey::Kind));
    let direction = Workload::fixed_direction(number - 1);
    let allowed = KINDS.iter().filter(|(_, kind)| direction.is_none_or(|fixed| fixed == kind.direction()));
    let kinds = Vec::from_iter(allowed.map(|(name, _)| Listed::verbatim(name, name)));
    let kind = app.follow(move |scenario| Some(scenario.workload.operations.get(number - 1)?.kind));
    let indexes = move || match kind.get().is_some_and(Kind::pages) {
        true => grid.index_names.get(),
        false => Vec::new(),
    };
    let source = move |indexes: Vec<String>| {
        let key = Key::OperationIndex(number);
        let table = key.words(&app.scenario.read_untracked()).empty;
        let mut options = vec![Listed::new("", table)];
        options.extend(indexes.iter().map(|name| Listed::verbatim(name, name)));
        if indexes.is_empty() {
            fixed(table)
        } else {
            any_view! { <Choice key options /> }
        }
    };
    let items = move |kind: Option<Kind>| match kind.is_some_and(|kind| kind.most_items() > 1) {
        true => any_view! { <Field key=key(OperationKey::Items) /> },
        false => fixed("1"),
    };
    let fields = any_view! {
        <Field key=key(OperationKey::Name) wide=true />
        <Choice key=key(OperationKey::Kind) options=kinds />
        {keyed(indexes, source)}
        <Field key=key(OperationKey::Rate) />
        <Field key=key(OperationKey::Peak) />
        <Field key=key(OperationKey::Size) />
        {keyed(move || kind.get(), items)}
        {peak_note(key(OperationKey::Rate))}
    };
    let row = Row {
        name: key(OperationKey::Kind).part().unwrap_or_default(),
        number: number.to_string(),
        is_open,
        summary: Box::new(move || summary(grid, app, number).unwrap_or_default()),
        fields,
        details: Box::new(move || details(number, kind, is_open)),
    };
    row.view()
}

/// A cell that this kind of request gives no choice in.
fn fixed(value: &'static str) -> AnyView {
    any_view! { <p class="fixed" aria-hidden="true">{value}</p> }
}

fn summary(grid: Grid, app: App, number: usize) -> Option<Summary> {
    let scenario = &app.plan.read().scenario;
    let operation = scenario.workload.operations.get(number - 1)?;
    let shares = grid.shares.read();
    let kind = name_of(KINDS, operation.kind);
    let shown = |key: OperationKey| settings::shown(scenario, Key::Operation(number, key));
    // A closed card names all that its units and its share follow from.
    let items = shown(OperationKey::Items).filter(|items| items != "1").map(|items| items + " × ");
    let peak = shown(OperationKey::Peak).filter(|_| operation.peak.is_some());
    let traffic = format!(
        "{} of {}{}{}",
        shown(OperationKey::Rate)?,
        items.unwrap_or_default(),
        shown(OperationKey::Size)?,
        peak.map(|peak| format!(", {peak} at peak")).unwrap_or_default()
    );
    Some(Summary {
        outline: match operation.name.as_str() {
            "" => [kind.to_owned(), traffic],
            name => [name.to_owned(), format!("{kind}, {traffic}")],
        },
        units: text::shares::each_request(scenario, operation),
        share: shares.operations.get(number - 1).map(|&cost| Share::of(&shares, cost)),
    })
}

fn details(number: usize, kind: RwSignal<Option<Kind>>, is_open: RwSignal<bool>) -> AnyView {
    let app = app();
    let at = number - 1;
    let working = move || {
        let scenario = app.scenario.read();
        let operation = scenario.workload.operations.get(at);
        kit::list("steps", operation.map(|each| text::units::request(&scenario, each)).unwrap_or_default())
    };
    let remove = move |()| {
        // The next row takes this one's place, and must not put its own Remove under the pointer.
        is_open.set(false);
        let done = format!("Removed “{}”.", text::operation(&app.scenario.read_untracked(), at));
        app.overhaul_and_focus_undo(&done, |scenario| drop(scenario.workload.operations.remove(at)));
    };
    let is_removable = Workload::fixed_direction(at).is_none() && app.is_unlocked();
    let fields = move |kind: Option<Kind>| kind.map(|kind| rarer_fields(number, kind)).into_any();
    any_view! {
        <div class="fields">{keyed(move || kind.get(), fields)}</div>
        {live(working)}
        {is_removable.then(|| any_view! {
            <div class="buttons"><Button label="Remove" name=format!("Remove access pattern {number}") on_click=remove /></div>
        })}
    }
}

fn rarer_fields(number: usize, kind: Kind) -> AnyView {
    let app = app();
    let is_write = kind.direction() == Direction::Write;
    let offered = [
        (OperationKey::Returned, kind.pages()),
        (OperationKey::Before, is_write && kind != Kind::DeleteItem),
        (OperationKey::Failed, kind.takes_conditions()),
    ];
    let field = |(key, _)| any_view! { <Field key=Key::Operation(number, key) /> };
    let mut fields = Vec::from_iter(offered.into_iter().filter(|&(_, applies)| applies).map(field));
    let reads = move |kind: IndexKind| {
        let scenario = app.scenario.read();
        let operation = scenario.workload.operations.get(number - 1);
        operation
            .and_then(|each| each.reads_index(&scenario.table.indexes))
            .is_some_and(|index| index.kind == kind)
    };
    if !is_write && kind != Kind::TransactGetItems {
        let check = |switch: Switch| any_view! { <Check switch /> };
        fields.push(when(move || !reads(IndexKind::Global), move || check(Switch::Strong(number))));
        fields.push(when(move || reads(IndexKind::Local), move || check(Switch::Fetches(number))));
    }
    fields.into_any()
}
