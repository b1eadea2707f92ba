//! A problem as a link to the calculator.

use super::problem::Problem;
use crate::calc::quantity::{Bytes, Period};
use crate::formats::number::number;

impl Problem {
    /// The fragment, without the `#`.
    pub fn try_it(&self) -> String {
        let operation = &self.operation;
        let size = |size: Bytes| number(size.0 / Bytes::KB.0) + "KB";
        let (name, op) = operation.direction().pick(("read", "op1"), ("write", "op2"));
        let period = if operation.rate.per == Period::Minute { "/min" } else { "" };
        let (count, kind) = (operation.rate.count as u64, operation.kind);
        let mut link =
            format!("v=1&{name}s={count}{period}&{name}-size={}&{op}={kind:?}", size(operation.size));
        let gsi = self.gsi.as_ref();
        let extras = [
            (operation.items > 1).then(|| format!("&{op}-items={}", operation.items)),
            operation.strong.then(|| format!("&{op}-strong=yes")),
            operation.before.map(|before| format!("&{op}-before={}", size(before))),
            gsi.map(|gsi| format!("&gsi1={}&gsi1-key-changes={}", gsi.name, number(gsi.key_changes))),
            gsi.and_then(|gsi| gsi.entry).map(|entry| format!("&gsi1-entry={}", size(entry))),
        ];
        link.extend(extras.into_iter().flatten());
        link
    }
}
