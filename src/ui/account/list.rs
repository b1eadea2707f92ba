//! The tables, with what to do about each.

use leptos::prelude::*;

use super::is_whole;
use crate::calc::account::{Action, Finding, Row, Status};
use crate::chart::account::sketch;
use crate::import::account::Unread;
use crate::text::account as words;
use crate::text::number::{number, round_money};
use crate::ui::kit::*;
use crate::ui::state::Account;
use crate::work::{Filter, Order, RowId};

fn unread_found(account: Account) -> Vec<Unread> {
    let listing = account.listing.read();
    let is_found = |unread: &&Unread| {
        listing.finds(unread.table.as_deref().unwrap_or(""), unread.region.as_deref().unwrap_or(""))
    };
    account.state.read().unread().iter().filter(is_found).cloned().collect()
}

fn count_on(account: Account, filter: Filter) -> usize {
    match filter {
        Filter::Unread => unread_found(account).len(),
        _ => account.listing.read().rows(&account.statement.read(), filter).len(),
    }
}

pub fn list_of_tables(account: Account) -> AnyView {
    let listing = account.listing;
    let filter = memo(move || listing.read().filter);
    let more = move |()| listing.write().more_pages += 1;
    let has_more = move || count_on(account, filter.get()) > listing.read().length();
    let content = move |filter: Filter| match filter {
        Filter::Unread => unread(account),
        _ => rows(account),
    };
    any_view! {
        <section class="card tables" aria-label="The tables">
            {controls(account)}
            {keyed(move || filter.get(), content)}
            {hint_when(move || count_on(account, filter.get()) == 0, "There are none here. The numbers above show where the others are.")}
            <Button label="Show more" on_click=more shown=has_more />
        </section>
    }
}

fn controls(account: Account) -> AnyView {
    let listing = account.listing;
    let group = new_id();
    let filter = |(filter, label): (Filter, &'static str)| {
        let is_chosen = Flag::from(move || listing.read().filter == filter).property();
        let choose =
            listener(move |_| listing.update(|listing| (listing.filter, listing.more_pages) = (filter, 0)));
        any_view! {
            <label class="chip">
                <input type="radio" name=group.clone() prop:checked=is_chosen on:change=choose />
                {live_text(move || format!("{label}: {}", number(count_on(account, filter) as f64)))}
            </label>
        }
    };
    let filters = [(Filter::ToChange, "To change"), (Filter::Fine, "Fine"), (Filter::Unread, "Not read")];
    let list_order = |order: &Order| match order {
        Order::Urgency => Listed::new("urgency", "Most urgent first"),
        Order::Saving => Listed::new("saving", "Largest saving first"),
        Order::Bill => Listed::new("bill", "Largest bill first"),
        Order::Name => Listed::new("name", "By name"),
    };
    let orders = [Order::Urgency, Order::Saving, Order::Bill, Order::Name];
    let order = Picker::new(
        &orders,
        list_order,
        move || listing.read().order,
        move |order| listing.write().order = order,
    );
    let search =
        with_value(move |text| listing.update(|listing| (listing.search, listing.more_pages) = (text, 0)));
    let id = new_id();
    any_view! {
        <div class="pickers">
            <div class="chips" role="radiogroup" aria-label="Show">{Vec::from(filters.map(filter))}</div>
            <Select label="Order" picker=order />
            <div class="field">
                <label for=id.clone()>"Search"</label>
                <div class="control">
                    <input id=id type="search" placeholder="a table or Region" autocomplete="off" prop:value=live_value(move || listing.read().search.clone()) on:input=search />
                </div>
            </div>
        </div>
    }
}

fn unread(account: Account) -> AnyView {
    let item = |Unread { table, region, why }: Unread| {
        let name = Vec::from_iter(table.into_iter().chain(region)).join(" · ");
        any_view! { <li><strong translate="no">{name}</strong><p>{why}</p></li> }
    };
    let items = move || {
        Vec::from_iter(unread_found(account).into_iter().take(account.listing.read().length()).map(item))
            .into_any()
    };
    any_view! { <ul class="unread" tabindex="-1">{live(items)}</ul> }
}

fn rows(account: Account) -> AnyView {
    let shown = memo(move || {
        let (listing, statement) = (account.listing.read(), account.statement.read());
        let rows = listing.rows(&statement, listing.filter).into_iter().take(listing.length());
        Vec::from_iter(rows.map(|row| (RowId::of(&row.table), row.clone())))
    });
    // A row stays in the page while its figures change, so that its boxes keep the focus.
    let keys =
        move || shown.read().iter().map(|(id, row)| (id.clone(), row.table.findings.clone())).collect();
    let one = move |(id, _): (RowId, Vec<Finding>)| {
        let find = move || shown.read().iter().find(|(each, _)| *each == id).map(|(_, row)| row.clone());
        let Some(first) = find() else { return ().into_any() };
        row(account, memo(move || find().unwrap_or_else(|| first.clone())))
    };
    any_view! {
        <table role="table">
            <thead>
                <tr role="row">
                    <th scope="col">"Table"</th><th scope="col">"Traffic"</th><th scope="col">"Do this"</th>
                    <th scope="col">"Today"</th><th scope="col">"After"</th><th scope="col">"Saves a month"</th>
                </tr>
            </thead>
            <tbody>{each(keys, one)}</tbody>
        </table>
    }
}

fn row(account: Account, row: Memo<Row>) -> AnyView {
    let Row { table, actions } = row.get_untracked();
    let name = (table.region.code.clone(), table.name.clone());
    let label = table.name.clone();
    // The replicas of a global table share a name.
    let place =
        if table.replicas().is_empty() { String::new() } else { format!(" in {}", table.region.code) };
    // Left-over scaling has no table to open, and a table cannot be found again while the file is still being read.
    let is_table = table.observed.is_some();
    let title = move |can_open: bool| match can_open {
        true => {
            let name = name.clone();
            let open = move |()| account.open_table(name.clone());
            any_view! { <Button label=label.clone() name=format!("Open {label}{place}") class="plain" on_click=open /> }
        }
        false => any_view! { <strong>{label.clone()}</strong> },
    };
    let picture = table.observed.as_ref().map(|seen| sketch(&seen.sketch)).unwrap_or_default();
    let to_do = match actions.is_empty() {
        true => words::actions(&row.read_untracked()).into_any(),
        false => Vec::from_iter(actions.iter().enumerate().map(|(at, each)| action(account, row, at, each)))
            .into_any(),
    };
    let saved = move || if row.read().saving().0 > 0.0 { "saved" } else { "muted" }.to_owned();
    any_view! {
        <tr role="row" data-row=format!("{}/{}", table.region.code, table.name)>
            <th scope="row" role="rowheader">
                <span translate="no">{keyed(move || is_table && is_whole(account), title)}</span>
                <small>{format!("{} · {}", words::setup(&table), table.region.code)}</small>
            </th>
            <td role="cell" class="sketch" inner_html=picture></td>
            <td role="cell" class="to-do">{to_do}{Vec::from_iter(table.caveats.iter().map(|caveat| hint_of(caveat.clone().into_any())))}</td>
            <td role="cell" data-label="Today">{live_text(move || round_money(row.read().today()))}</td>
            <td role="cell" data-label="After">{live_text(move || round_money(row.read().after()))}</td>
            <td role="cell" data-label="Saves" class=live_value(saved)>{live_text(move || words::saving(row.read().saving()))}</td>
        </tr>
    }
}

fn action(account: Account, row: Memo<Row>, at: usize, Action { finding, .. }: &Action) -> AnyView {
    let status = move || row.read().actions[at].status;
    let id = row.read_untracked().table.change_id(finding);
    let label = words::action(finding);
    let line = move |is_choice: bool| match id.clone().filter(|_| is_choice) {
        Some(id) => {
            let on_change = move |is_on: bool| account.state.write().choose(&id, is_on);
            any_view! { <Tick label=label.clone() is_on=move || status() == Status::Chosen on_change /> }
        }
        None => any_view! { <span>{label.clone()}</span> },
    };
    let class = if matches!(finding, Finding::Throttling { .. }) { "evidence throttled" } else { "evidence" };
    let why_not = move || words::why_not_counted(&row.read().actions[at]).map(hint).into_any();
    any_view! {
        <div>
            {keyed(move || matches!(status(), Status::Chosen | Status::LeftOut), line)}
            {words::evidence(finding).map(|words| any_view! { <span class=class>{words}</span> })}
            {live(why_not)}
        </div>
    }
}
