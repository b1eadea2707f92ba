//! The browser's services. Each can be denied, as in a sandboxed frame, and none of them panics then.

pub mod address;
pub mod files;
pub mod frame;
pub mod scorm;
pub mod size;
pub mod slices;
pub mod storage;
