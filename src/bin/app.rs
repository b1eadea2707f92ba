//! The page, which Trunk builds as wasm.

/// It is smaller and quicker than Rust's own allocator for wasm. Its one heap grows, so that freed space can be joined up.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::cell::TalcSyncCell<talc::wasm::WasmGrowAndExtend, talc::wasm::WasmBinning> =
    talc::cell::TalcSyncCell::new_wasm(talc::wasm::WasmGrowAndExtend::new());

fn main() {
    #[cfg(target_arch = "wasm32")]
    dynamodb_capacity::ui::start();
}
