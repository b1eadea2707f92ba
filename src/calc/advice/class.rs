//! Standard against Standard-IA, each under its own best option.

use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::is_worthwhile;
use crate::calc::cost::prices::TableClass;
use crate::calc::quantity::Money;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassChoice {
    pub own: TableClass,
    pub own_bill: Money,
    pub other_bill: Money,
    /// The option that gives that bill, if it is not the one that is advised now.
    pub other_mode: Option<Mode>,
    pub should_move: bool,
}

impl ClassChoice {
    pub fn is_worthwhile(&self) -> bool {
        is_worthwhile(self.other_bill, self.own_bill)
    }
}
