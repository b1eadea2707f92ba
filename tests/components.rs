//! Components, mounted in a real browser.
#![cfg(target_arch = "wasm32")]

use std::any::Any;

use dynamodb_capacity::calc::{Direction, finish, plan};
use dynamodb_capacity::link::settings::{Key, ScenarioKey};
use dynamodb_capacity::ui::calculate::{Costs, UnitCards};
use dynamodb_capacity::ui::cards::{Field, Traffic};
use dynamodb_capacity::ui::state::{App, browser_stores};
use dynamodb_capacity::work::Tab;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

wasm_bindgen_test_configure!(run_in_browser);

const READS: Key = Key::Rate(Direction::Read);

struct Mounted {
    app: App,
    root: HtmlElement,
    _handle: Box<dyn Any>,
}

/// Lets effects and a sliced plan finish.
async fn settle(app: App) {
    loop {
        let timer = js_sys::Promise::new(&mut |done, _| drop(window().set_timeout_with_callback(&done)));
        wasm_bindgen_futures::JsFuture::from(timer).await.unwrap();
        if !app.updating.get_untracked() {
            return;
        }
    }
}

async fn mount(fragment: &str, content: fn() -> AnyView) -> Mounted {
    let root: HtmlElement = document().create_element("div").unwrap().unchecked_into();
    document().body().unwrap().append_child(&root).unwrap();
    let (tab, arrival) = finish(Tab::load(browser_stores(), fragment));
    let (sender, receiver) = std::sync::mpsc::channel();
    let handle = mount_to(root.clone(), move || {
        let plan = plan(tab.editor.scenario());
        sender.send(App::provide(tab, arrival, plan)).unwrap();
        content()
    });
    let app = receiver.try_recv().unwrap();
    settle(app).await;
    Mounted { app, root, _handle: Box::new(handle) }
}

impl Mounted {
    fn find(&self, selector: &str) -> Element {
        self.root.query_selector(selector).unwrap().expect(selector)
    }

    fn input(&self, key: &str) -> HtmlInputElement {
        self.find(&format!("[name={key}]")).unchecked_into()
    }

    async fn fire(&self, key: &str, event: &str) {
        self.input(key).dispatch_event(&Event::new(event).unwrap()).unwrap();
        settle(self.app).await;
    }

    async fn leave(&self) {
        self.find(".control").dispatch_event(&Event::new("focusout").unwrap()).unwrap();
        settle(self.app).await;
    }

    async fn type_in(&self, key: &str, text: &str) {
        self.input(key).set_value(text);
        self.fire(key, "input").await;
    }

    fn figure(&self, name: &str) -> String {
        self.find(&format!("[data-figure='{name}']")).get_attribute("value").unwrap()
    }
}

fn rate_field() -> AnyView {
    view! { <Field key=READS /> }.into_any()
}

#[wasm_bindgen_test]
async fn a_field_keeps_what_was_typed_after_the_focus_leaves() {
    let page = mount("reads=5/h", rate_field).await;
    page.type_in("reads", "2k").await;
    assert_eq!(
        (page.input("reads").value(), untrack(|| page.app.get(READS))),
        ("2k".into(), "2000/h".into())
    );
    page.leave().await;
    assert_eq!(page.input("reads").value(), "2k");
}

#[wasm_bindgen_test]
async fn a_bad_value_stays_out_of_the_scenario_until_it_is_undone() {
    let page = mount("reads=5", rate_field).await;
    page.type_in("reads", "NaN").await;
    page.leave().await;
    assert_eq!((page.input("reads").value(), untrack(|| page.app.get(READS))), ("NaN".into(), "5".into()));
    assert!(page.find(".error").text_content().unwrap().contains("is not a number"));
    assert_eq!(untrack(|| page.app.refused_field()).as_deref(), Some("Usual reads"));
    page.app.change(Tab::undo);
    settle(page.app).await;
    assert_eq!((page.input("reads").value(), untrack(|| page.app.refused_field())), ("5".into(), None));
}

#[wasm_bindgen_test]
async fn figures_follow_the_form_and_a_lock_holds() {
    let content = || view! { <Traffic direction=Direction::Write /><UnitCards /><Costs /> }.into_any();
    let page = mount("size=1400B&lock=size", content).await;
    page.type_in("writes", "1 000").await;
    assert_eq!(page.figure("wcu"), "2000");
    assert!((page.figure("cost.on-demand").parse::<f64>().unwrap() - 3285.0).abs() < 1e-6);
    assert_eq!((page.input("write-size").read_only(), page.input("writes").read_only()), (true, false));
}

#[wasm_bindgen_test]
async fn a_follower_wakes_its_readers_only_when_its_value_changes() {
    let page = mount("reads=5", rate_field).await;
    let owner = Owner::new();
    let seen = StoredValue::new(Vec::new());
    owner.with(|| {
        let is_busy = page.app.follow(|scenario| scenario.workload.first(Direction::Read).rate.count > 100.0);
        Effect::new(move || seen.write_value().push(is_busy.get()));
    });
    for reads in ["6", "7", "700", "7000", "70"] {
        page.type_in("reads", reads).await;
    }
    owner.cleanup();
    page.type_in("reads", "700").await;
    assert_eq!(seen.get_value(), [false, true, false]);
}

#[wasm_bindgen_test]
async fn a_refused_choice_shows_its_error_and_changes_nothing() {
    let page = mount("reads=5", rate_field).await;
    let before = page.app.scenario.get_untracked();
    page.app.choose(ScenarioKey::Class.into(), "Table class", "cheapest");
    let alerts = page.app.alerts.get_untracked();
    assert!(
        matches!(&alerts[..], [alert] if alert.contains("is not one of standard, standard-ia")),
        "{alerts:?}"
    );
    assert!(page.app.scenario.get_untracked() == before);
}

#[wasm_bindgen_test]
async fn a_term_keeps_the_focus_and_its_attributes_while_the_figures_around_it_change() {
    let content = || view! { <Traffic direction=Direction::Read /><UnitCards /> }.into_any();
    let page = mount("reads=5", content).await;
    let term: HtmlElement = page.find(".units .term").unchecked_into();
    // An attribute that was removed and set again would be another node.
    let tab_stop = || {
        js_sys::Reflect::get(&js_sys::Reflect::get(&term, &"attributes".into()).unwrap(), &"tabindex".into())
            .unwrap()
    };
    let before = tab_stop();
    term.focus().unwrap();
    page.type_in("reads", "80").await;
    assert_eq!(page.figure("rcu"), "40");
    assert!(before.is_object() && tab_stop() == before);
    assert_eq!(document().active_element(), Some(term.into()));
}
