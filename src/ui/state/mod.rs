//! What outlives a view: the tab's work and its plan, files that wait, and the practice round.

mod app;
mod imports;
mod navigation;
mod practice;

pub use app::{App, OpenDialog, app};
pub(super) use imports::{Delivery, Imports, imports};
pub(super) use navigation::Opened;
pub use navigation::browser_stores;
pub(super) use practice::{Practice, practice, provide_practice};

pub(super) fn provide(opened: Opened, plan: crate::calc::Plan) {
    navigation::begin(opened, plan);
    imports::provide();
}
