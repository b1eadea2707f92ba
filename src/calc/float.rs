//! Two things that a browser has built in. Rust's own would add 17 kB to the page's first load.

/// A decimal number such as `-1.5e3`. Words such as `inf` are not numbers here.
pub fn decimal(text: &str) -> Option<f64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit() || b".eE+-".contains(&byte)) {
        return None;
    }
    cfg_select! {
        target_arch = "wasm32" => {
            Some(wasm_bindgen::JsValue::from_str(text).unchecked_into_f64()).filter(|number| !number.is_nan())
        }
        _ => text.parse().ok(),
    }
}

pub fn cosine(radians: f64) -> f64 {
    cfg_select! {
        target_arch = "wasm32" => js_sys::Math::cos(radians),
        _ => radians.cos(),
    }
}
