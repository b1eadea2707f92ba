//! What to commit to after the changes, and what the account has already.

use leptos::prelude::*;

use crate::calc::{Direction, Region, Term};
use crate::link::settings::TERMS;
use crate::text::number::{number, round_money};
use crate::text::{self, Figure, Prose, commitment, name_of};
use crate::ui::kit::*;
use crate::ui::state::Account;
use crate::work::TermsField;

pub fn commitments(account: Account) -> AnyView {
    let terms = move || account.state.read().terms.clone();
    let content = move || {
        let statement = account.statement.get();
        let rows = commitment::account_rows(&statement.commitments);
        let bill = statement.committed();
        any_view! {
            <h2>{prose(&commitment::account_headline(&statement.commitments))}</h2>
            <p>"The bill would then be "{plain_prose(&Prose::figure_as(Figure::AccountCommitted(bill), &round_money(bill)))}" a month."</p>
            {(!rows.is_empty()).then(|| purchases(rows))}
            {list("notes", commitment::account_notes(&statement.commitments, &terms()))}
        }
    };
    let listed = |&term: &Term| Listed::new(name_of(TERMS, Some(term)), text::term(term));
    let term = Picker::new(
        &Term::BOTH,
        listed,
        move || terms().term,
        move |term| account.state.write().terms.term = term,
    );
    let set_free_tier = move |is_on| account.state.write().terms.free_tier = is_on;
    any_view! {
        <section class="card committing">
            <div class="stack">{live(content)}</div>
            <div class="pickers">
                <Segments label="Term of the reservations" picker=term />
                <Tick label="The account has the free tier" is_on=move || terms().free_tier on_change=set_free_tier />
            </div>
            <Fold title="Reservations that you own, and the Savings Plan's discounts">{fields(account)}</Fold>
        </section>
    }
}

/// Each cell carries its heading, for a phone to show when the columns are stacked.
fn purchases(rows: Vec<Vec<Prose>>) -> AnyView {
    let head = commitment::ACCOUNT_HEAD.map(|heading| any_view! { <th scope="col">{heading}</th> });
    let cell = |(words, heading): (&Prose, &'static str)| any_view! { <td role="cell" data-label=heading>{plain_prose(words)}</td> };
    let row = |cells: &Vec<Prose>| any_view! { <tr role="row">{Vec::from_iter(cells.iter().zip(commitment::ACCOUNT_HEAD).map(cell))}</tr> };
    any_view! {
        <table role="table"><thead><tr role="row">{Vec::from(head)}</tr></thead><tbody>{Vec::from_iter(rows.iter().map(row))}</tbody></table>
    }
}

fn fields(account: Account) -> AnyView {
    let in_region = |region: &'static Region| {
        Direction::BOTH.map(|direction| {
            let label = format!("Reserved {} in {}", text::unit(direction), region.code);
            field(account, label, TermsField::Owned(region, direction))
        })
    };
    let owned = Vec::from_iter(account.statement.read_untracked().regions().into_iter().flat_map(in_region));
    any_view! {
        <div class="fields">
            {owned}
            {field(account, "Discount for on-demand, in %".to_owned(), TermsField::OnDemandDiscount)}
            {field(account, "Discount for provisioned, in %".to_owned(), TermsField::ProvisionedDiscount)}
            {hint("You pay for reservations that you own whatever you choose, so no bill here includes them.")}
        </div>
    }
}

/// A number that is refused leaves the last good one in the figures, and says so.
fn field(account: Account, label: String, field: TermsField) -> AnyView {
    let in_use = move || field.get(&account.state.read_untracked().terms);
    let typed = RwSignal::new(number(in_use()));
    let read = move || field.read(&typed.read());
    effect(move || {
        if let Ok(value) = read()
            && value != in_use()
        {
            field.set(&mut account.state.write().terms, value);
        }
    });
    let error = move || {
        read()
            .err()
            .map(|why| format!("{why} The figures still use {}.", number(in_use())))
            .unwrap_or_default()
    };
    let attributes = view! { <{..} inputmode="decimal" autocomplete="off" value=typed.get_untracked() /> };
    any_view! { <TextBox label text=typed attributes=attributes.into_any_attr() error /> }
}
