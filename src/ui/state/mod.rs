//! What outlives a view: the tab's work and its plan, files that wait, an account, the course and the practice round.

mod account;
mod account_files;
mod app;
mod course;
mod followers;
mod imports;
mod lazy;
mod learning;
mod navigation;
mod practice;

pub(super) use account::{Account, Task};
pub(super) use account_files::{Holding, Source, holding};
pub use app::{App, OpenDialog, app};
pub(super) use course::Course;
pub(super) use imports::{Delivery, Imports, imports};
pub(super) use lazy::{account, account_inbox, course, practice, provide_lazy_state};
pub(super) use navigation::Opened;
pub use navigation::browser_stores;
pub(super) use practice::Practice;

pub(super) fn provide(opened: Opened, plan: crate::calc::Plan) {
    navigation::begin(opened, plan);
    imports::provide();
}
