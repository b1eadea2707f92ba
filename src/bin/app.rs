//! The page, which Trunk builds as wasm.

fn main() {
    #[cfg(target_arch = "wasm32")]
    dynamodb_capacity::ui::start();
}
