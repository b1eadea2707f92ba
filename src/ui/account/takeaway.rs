//! What leaves the page: the report, the rows, and the chosen changes as code.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use crate::calc::Plan;
use crate::export::Format;
use crate::export::account::{AccountCode, Code};
use crate::export::report::Report;
use crate::import::account::TableEntry;
use crate::ui::browser::files;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::Account;

fn report(account: Account) -> Report {
    account.state.read_untracked().report(&account.statement.read_untracked(), account.is_example())
}

/// A download's name, which is all that can tell a spreadsheet's reader that its rows are made up.
fn title(account: Account, what: &str) -> String {
    format!("{}account {what}", if account.is_example() { "made-up " } else { "" })
}

pub fn report_buttons(account: Account) -> AnyView {
    let markdown = move |()| files::download(&title(account, "report"), "md", &report(account).markdown());
    let csv = move |()| {
        files::download(
            &title(account, "tables"),
            "csv",
            &account.state.read_untracked().csv(&account.statement.read_untracked()),
        )
    };
    any_view! {
        {print_button("Print the report", "primary", move || report(account))}
        <Button label="Download as Markdown" on_click=markdown />
        <Button label="Download as CSV" on_click=csv />
    }
}

pub fn code(account: Account) -> AnyView {
    let format = RwSignal::new(Format::default());
    let is_dry_run = RwSignal::new(false);
    let written = RwSignal::new(None::<AccountCode>);
    let asked = memo(move || {
        (
            format.get(),
            is_dry_run.get(),
            account.statement.read().rows.iter().map(|row| row.changes()).collect::<Vec<_>>(),
        )
    });
    // Code for other choices must not be there to copy.
    effect(move || asked.with(|_| written.set(None)));
    let write = move |()| {
        let as_asked = asked.get_untracked();
        let code = Code::new(&account.statement.read_untracked(), format.get_untracked())
            .for_example(account.is_example());
        let wanted = code.wanted();
        let code = Rc::new(RefCell::new(Some(code)));
        let adding = code.clone();
        let add = async move |table: TableEntry| {
            if let Ok(applied) = table.open().await {
                let plan = Plan::of(applied.scenario).await;
                adding.borrow_mut().iter_mut().for_each(|code| code.add(&plan));
            }
        };
        account.export(wanted, add, move || {
            if asked.try_get_untracked().as_ref() == Some(&as_asked) {
                written.set(code.take().map(|code| code.finish(is_dry_run.get_untracked())));
            }
        });
    };
    let shown = move |code: Option<AccountCode>| {
        let Some(AccountCode { text, file, notes }) = code else { return ().into_any() };
        any_view! { {list("warning", notes)}<CopyBox label="The code" content=move || text.clone() rows=12 file /> }
    };
    let formats = Picker::of_signal(&Format::ALL, |format| Listed::new(format.name(), format.name()), format);
    let dry_run = move || {
        let label = "Dry run: scripts check and print, and change nothing";
        any_view! { <Tick label is_on=is_dry_run on_change=move |on| is_dry_run.set(on) /> }
    };
    any_view! {
        <section class="card">
            <h2>"The chosen changes as code"</h2>
            <div class="pickers">
                <Segments label="Format" picker=formats />
                {dry_run()}
                <Button label="Write the code" on_click=write />
            </div>
            {keyed(move || written.get(), shown)}
        </section>
    }
}
