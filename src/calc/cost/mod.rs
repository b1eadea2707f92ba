//! Prices, and what each way of paying comes to.

pub mod bill;
pub mod break_even;
pub mod dax;
pub mod dax_prices;
pub mod hours;
pub mod line;
pub mod mode;
pub mod offer;
pub mod price_list;
pub mod prices;
pub mod reserve;
pub mod storage;
