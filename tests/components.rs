//! Components, mounted in a real browser.
#![cfg(target_arch = "wasm32")]

use leptos::prelude::document;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
fn the_app_mounts_its_heading() {
    dynamodb_capacity::ui::start();
    let heading = document().query_selector("h1").unwrap().unwrap();
    assert_eq!(heading.text_content().unwrap(), "DynamoDB Capacity Calculator");
}
