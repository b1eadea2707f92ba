//! A problem and its working in words.

use super::problem::Problem;
use crate::calc::{Access, Bytes, Kind, Period, STEP};
use crate::text::number::{counted, number};
use crate::text::{self, Prose, prose};

/// Always in KB, so that no answer turns on whether a KB is 1,000 or 1,024 bytes.
pub(super) fn kb(size: Bytes) -> String {
    format!("{} KB", number(size.0 / Bytes::KB.0))
}

impl Problem {
    /// What the answer is counted in.
    pub fn unit(&self) -> &'static str {
        if self.is_reverse() { "items a second" } else { self.capacity_unit() }
    }

    fn capacity_unit(&self) -> &'static str {
        text::unit(self.operation.direction())
    }

    pub fn prompt(&self) -> String {
        let operation = &self.operation;
        let size = kb(operation.size);
        let unit = self.capacity_unit();
        let manner = text::access(self.access());
        let verb = operation.direction().pick("read", "write");
        if self.is_reverse() {
            let capacity = number(self.capacity().0);
            return format!(
                "A table has {capacity} {unit}. How many items of {size} can it {verb} each second, using {manner}?"
            );
        }
        let count = number(operation.rate.count);
        let period = if operation.rate.per == Period::Minute { "minute, evenly spread" } else { "second" };
        let items = format!("{} of {size}", counted(operation.item_count(), "item"));
        let calls = |name: &str| format!("makes {count} {name} calls a {period}, each for {items}");
        let does = match (operation.kind, operation.before) {
            (Kind::BatchGetItem, _) => calls("BatchGetItem"),
            (Kind::BatchWriteItem, _) => calls("BatchWriteItem"),
            (Kind::Query, _) => calls("Query"),
            (Kind::UpdateItem, Some(before)) => {
                format!("updates {count} items a {period}, each from {} to {size}", kb(before))
            }
            (Kind::UpdateItem, None) => format!("updates {count} items a {period}, each of {size}"),
            _ if operation.items > 1 => format!("runs {count} transactions a {period}, each on {items}"),
            _ if self.gsi.is_some() => format!("adds {count} new items a {period}, each of {size}"),
            _ => format!("{verb}s {count} items a {period}, each of {size}"),
        };
        let asks = match &self.gsi {
            None => format!("How many {unit} does it need?"),
            Some(gsi) => {
                let holds =
                    gsi.entry.map_or("a full copy".to_owned(), |entry| format!("an entry of {}", kb(entry)));
                let moves =
                    if gsi.key_changes.0 > 0.0 { ", and every update changes the GSI's key" } else { "" };
                format!(
                    "A GSI holds {holds} for every item{moves}. How many {unit} do the table and the GSI need together?"
                )
            }
        };
        format!("An application {does}. It uses {manner}. {asks}")
    }

    /// Where the answer is on the screen that "Try it" opens.
    pub(super) fn pointer(&self) -> String {
        let capacity = format!("{} {}", number(self.capacity().0), self.capacity_unit());
        let finding = match &self.gsi {
            _ if self.is_reverse() => format!("{} {} need {capacity}", number(self.answer()), self.unit()),
            Some(_) => format!("The table and the GSI need {capacity} together"),
            None => format!("This traffic needs {capacity}"),
        };
        format!("{finding}. The calculation is further down the page.")
    }

    /// One sentence a step. The last ends in the answer.
    pub fn working(&self) -> Vec<Prose> {
        let operation = &self.operation;
        let table = self.on_table();
        let bytes = kb(table.bytes);
        let step = kb(STEP[operation.direction()]);
        let units = |count: f64| counted(count, "unit");
        let mut lines = Vec::new();
        let mut rounded = "the item";
        if operation.kind.pages() {
            let items = number(operation.item_count());
            let size = kb(operation.size);
            lines.push(prose!(
                "A Query adds its items up before rounding: {} × {} = {}.",
                items,
                size,
                bytes
            ));
            rounded = "the sum";
        } else if operation.before.is_some() {
            lines.push(prose!(
                "An update pays for the item's size before or after it, whichever is larger: {}.",
                bytes
            ));
        }
        lines.push(prose!(
            "Round {} up to whole steps of {}: {} takes {}.",
            rounded,
            step,
            bytes,
            counted(table.steps, "step")
        ));
        let steps = table.steps * table.times;
        if table.times > 1.0 {
            let items = number(table.times);
            let each = number(table.steps);
            lines.push(prose!(
                "Each item is rounded on its own: {} × {} = {} steps.",
                items,
                each,
                number(steps)
            ));
        }
        let rule = match table.access {
            Access::EventualRead => "An eventually consistent read costs half a unit",
            Access::StrongRead => "A strongly consistent read costs one unit",
            Access::Write => "A standard write costs one unit",
            Access::TransactionalRead | Access::TransactionalWrite => "A transaction costs two units",
        };
        let factor = number(table.access.factor());
        lines.push(prose!(
            "{} for each step: {} × {} = {}.",
            rule,
            number(steps),
            factor,
            units(table.units.0)
        ));
        let each = self.per_request().0;
        if let Some(gsi) = &self.gsi {
            let entry = kb(gsi.entry_size(operation.size));
            let how = match operation.kind {
                Kind::UpdateItem => "is deleted under the old key and written under the new",
                Kind::TransactWriteItems => "is written once, and a transaction does not double it",
                _ => "is written once",
            };
            lines.push(prose!(
                "The GSI's entry of {} {}: {} more, so {} in all.",
                entry,
                how,
                units(self.on_gsi().0),
                number(each)
            ));
        }
        let rate = number(operation.rate.per_second());
        if operation.rate.per == Period::Minute {
            lines.push(prose!(
                "Capacity is per second: {} ÷ 60 = {} a second.",
                number(operation.rate.count),
                rate
            ));
        }
        let capacity = number(self.capacity().0);
        let unit = self.capacity_unit();
        let result = prose!("{} {}", number(self.answer()), self.unit());
        lines.push(if self.is_reverse() {
            prose!("{} {} ÷ {} = {}.", capacity, unit, units(each), result)
        } else {
            prose!("{} a second × {} = {}.", rate, units(each), result)
        });
        lines
    }
}
