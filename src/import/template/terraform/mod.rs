//! Terraform, as `.tf` files or as the output of `terraform show -json`.

mod blocks;
mod expressions;
mod functions;
mod module;
mod plan;
mod references;
mod resources;
mod variables;

use super::fault::{Spot, Stop, TemplateFault};
use super::value::Value;
pub use module::Module;
pub use plan::Plan;

const TABLE: &str = "aws_dynamodb_table";

/// One resource, or one of those that a `count` or a `for_each` makes.
struct Instance<'a> {
    address: String,
    at: Spot,
    /// An argument, or the list of the blocks of that name. It is worked out only when it is asked for.
    get: Box<dyn Fn(&str) -> Value + 'a>,
}

/// Gives the instances of a type of resource.
type Instances<'a> = &'a dyn Fn(&str) -> Vec<Instance<'a>>;

impl Instance<'_> {
    fn get(&self, key: &str) -> Value {
        (self.get)(key)
    }
}

fn unsupported(what: &str, at: &Spot) -> Stop {
    let remedy = "Write the value in its place, or open the output of terraform show -json.";
    at.stop(TemplateFault::Unsupported { what: what.to_owned(), remedy })
}
