//! Every setting of a scenario by its key. Links, saved files and form fields all go through here,
//! so each value is read, checked and written in one place. `docs/links.md` lists the keys.

mod access;
mod error;
mod key;
mod shown;
mod switch;
mod tables;
mod times;
mod values;
mod words;

pub use access::{at_first, conflict, get, set};
pub use error::SettingError;
pub use key::{Key, lane_name, lane_named};
pub use shown::shown;
pub use switch::Switch;
pub use tables::{
    ActionKey, CLASSES, CONSISTENCIES, IndexKey, OperationKey, PolicyKey, ScenarioKey, WRITE_TYPES,
};
pub use values::{CLUES, FLAGS, SHAPES, TERMS, choose};
pub use words::{FieldUnit, Words};
