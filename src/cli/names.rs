//! Arguments that name one of a few values.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::export::Format;
use crate::text::named;

pub const FORMATS: [(&str, Format); 3] =
    [("cli", Format::Cli), ("cloudformation", Format::CloudFormation), ("terraform", Format::Terraform)];

/// The help and the error for a wrong name both list the names.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let names = PossibleValuesParser::new(choices.iter().map(|&(name, _)| name));
    names.map(move |name| named(&choices, &name).expect("clap takes only these names"))
}
