//! Standard against Standard-IA, each under its own best option.

use crate::calc::cost::prices::TableClass;
use crate::calc::quantity::Money;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassChoice {
    pub own: TableClass,
    pub own_bill: Money,
    pub other_bill: Money,
    pub should_move: bool,
}
