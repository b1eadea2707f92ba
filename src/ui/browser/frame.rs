//! Tells the page around a frame how tall the frame should be.

use js_sys::{JSON, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

use super::{listen, size};

/// Reports each change of height, until the calling component goes.
pub fn report_height() {
    if let Some(body) = document().body() {
        size::watch(&body, Box::new(report));
    }
    // A host's resizer that loads late has missed the first report. It sends "ready" to get another.
    let on_message = |event: web_sys::Event| {
        let action =
            Reflect::get(&event, &"data".into()).and_then(|data| Reflect::get(&data, &"action".into()));
        if action == Ok(JsValue::from("ready")) {
            report();
        }
    };
    listen("message", Box::new(on_message));
}

fn report() {
    let (Some(body), Ok(Some(host))) = (document().body(), window().parent()) else { return };
    // The document's scroll height is never less than the frame's, so it could not shrink.
    let height = body.get_bounding_client_rect().height().ceil() as u32;
    let canvas = format!(r#"{{"subject":"lti.frameResize","height":{height}}}"#);
    let h5p = format!(r#"{{"context":"h5p","action":"resize","scrollHeight":{height}}}"#);
    // A frame in a hidden tab has no height.
    for message in [canvas, h5p].iter().filter(|_| height > 0) {
        let _ = JSON::parse(message).and_then(|message| host.post_message(&message, "*"));
    }
}
