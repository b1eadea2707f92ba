//! The Open file dialog: what is left to ask, what was read, and ways to add more.

use leptos::prelude::*;

use super::fetch::fetch;
use super::opener::{Opener, Request, applied, opener};
use super::questions::questions;
use crate::import::Place;
use crate::ui::browser::focus::rescue_focus;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::{Delivery, app, imports};
use crate::work::{QuestionGroup, ShownQuestion};

/// Reads what waits. The dialog comes into sight only if the user asked for it, or has something to see there.
pub fn dialog() -> AnyView {
    Opener::provide();
    let imports = imports();
    when(move || imports.is_open.get(), in_sight)
}

fn in_sight() -> AnyView {
    let app = app();
    let imports = imports();
    let opener = opener();
    let intake = opener.intake;
    opener.follow_receipt();
    effect(move || opener.follow_receipt());
    let has = move |group: QuestionGroup| intake.read().questions.iter().any(|shown| shown.group == group);
    let was_read = move || {
        let applied = match intake.read().has_unapplied() {
            true => intake.read().preview.clone(),
            false => applied(app),
        };
        // It is about to be out of date.
        let Some(applied) = applied.filter(|_| !opener.reading.is_slow.get()) else { return ().into_any() };
        any_view! { <div class="was-read"><h3>"What was read"</h3>{list("", applied.summary)}{list("notes", applied.notes)}</div> }
    };
    let lacks_traffic = applied(app).is_some_and(|read| read.scenario.workload.trace.is_none());
    let cancel = move |()| {
        opener.cancel();
        rescue_focus(if imports.is_open.get_untracked() { "dialog button" } else { ".open-file" });
        // A phone may be hiding that button behind this one.
        rescue_focus(".top .more");
    };
    let closed = move |()| {
        opener.cancel();
        opener.close();
        // A drop opens the dialog with the focus nowhere.
        if document().active_element().is_none_or(|element| element.tag_name() == "BODY") {
            super::focus_open_file();
        }
    };
    any_view! {
        <Dialog title="Open file" on_close=closed>
            {opener.reading.bar(cancel.into())}
            {when(move || has(QuestionGroup::Asked), asked)}
            {alert((move || intake.read().error.clone()).into())}
            {when(move || !intake.read().unknown.is_empty(), unknown)}
            {live(was_read)}
            {when(move || has(QuestionGroup::Settled), settled)}
            {when(move || intake.read().preview.is_some(), confirm)}
            <div class="drop-zone">
                <FileButton label="Choose files" on_choose=move |files| imports.deliver(Delivery::Files(files)) />
                <p>"or drop them anywhere on the page, several at once."</p>
                {hint(
                    "You can open CloudWatch metrics, any CSV of times and values, a table's description, its auto scaling or backup settings, a CloudFormation, SAM or Terraform template, items, or a scenario file. They stay in your browser."
                )}
            </div>
            <div class="ways">
                <Fold title="Paste instead">{paste_box()}</Fold>
                <Fold title="Get your table's files from AWS" is_open=RwSignal::new(lacks_traffic)>{fetch()}</Fold>
            </div>
        </Dialog>
    }
}

fn asked() -> AnyView {
    any_view! { <p>"The calculator needs these answers, which the files do not give:"</p>{questions(QuestionGroup::Asked)} }
}

fn settled() -> AnyView {
    let is_of_template =
        |shown: &ShownQuestion| matches!(shown.question.place, Place::Template | Place::Parameter(_));
    let title = match opener().intake.read_untracked().questions.iter().any(is_of_template) {
        true => "Change how the files are read",
        false => "Change the time zone, period or series",
    };
    any_view! { <Fold title>{questions(QuestionGroup::Settled)}</Fold> }
}

fn confirm() -> AnyView {
    let opener = opener();
    any_view! { <div class="buttons confirm"><Button label="Use these files" class="primary" on_click=move |()| opener.request(Request::Confirm) /></div> }
}

fn unknown() -> AnyView {
    let opener = opener();
    let names = move || {
        opener.intake.read().unknown.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    any_view! {
        <div class="warning row unknown">
            <p>{live_text(names)}": this JSON is not metrics, a table's settings or a scenario, so it is not used."</p>
            <Button label="Measure it as an item" on_click=move |()| opener.request(Request::SizeAsItems) />
        </div>
    }
}

fn paste_box() -> AnyView {
    let imports = imports();
    let id = new_id();
    let pasted = StoredValue::new(String::new());
    any_view! {
        <div class="field wide">
            <label for=id.clone()>"The text of a file"</label>
            <textarea id=id rows="6" spellcheck="false" translate="no" on:input=with_value(move |text| pasted.set_value(text))></textarea>
        </div>
        <div class="buttons"><Button label="Read this text" on_click=move |()| imports.deliver(Delivery::Text(pasted.get_value())) /></div>
    }
}
