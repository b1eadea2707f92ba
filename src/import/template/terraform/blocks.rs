//! The arguments and nested blocks in a block's body, with dynamic blocks written out.

use hcl_edit::structure::{Block, Body, Structure};

use super::expressions::Scope;
use crate::import::template::fault::{Spot, Stop, TemplateFault};
use crate::import::template::value::{Entries, Value};

/// The name of an argument or a block. A dynamic block has that of the blocks that it makes.
pub fn key_of(structure: &Structure) -> &str {
    match structure {
        Structure::Attribute(attribute) => attribute.key.as_str(),
        Structure::Block(block) if block.has_ident("dynamic") => {
            block.labels.first().map_or("", |label| label.as_str())
        }
        Structure::Block(block) => block.ident.as_str(),
    }
}

impl Scope<'_> {
    /// An argument, or the list of the blocks of that name. Null if the body has neither.
    pub fn argument(&self, body: &Body, key: &str, at: &Spot) -> Value {
        at.deferred(self.evaluator.inputs.step(at, &|| {
            self.evaluator.inputs.spend(body.len() / 4, at)?;
            let mut blocks = None;
            for structure in body.iter().filter(|structure| key_of(structure) == key) {
                match structure {
                    Structure::Attribute(attribute) => return self.evaluate(&attribute.value),
                    Structure::Block(block) => {
                        blocks.get_or_insert_with(Vec::new).extend(self.blocks(block)?)
                    }
                }
            }
            Ok(blocks.map_or(at.null(), |blocks| at.list(blocks)))
        }))
    }

    fn blocks(&self, block: &Block) -> Result<Vec<Value>, Stop> {
        let at = self.spot(block);
        if !block.has_ident("dynamic") {
            return Ok(vec![self.whole(&block.body, &at)?]);
        }
        let content = block.body.get_blocks("content").next();
        let content =
            content.ok_or_else(|| at.stop(TemplateFault::Missing("this dynamic block's content")))?;
        let iterator = block.body.get_attribute("iterator").and_then(|iterator| iterator.value.as_variable());
        let label = block.labels.first().map_or("", |label| label.as_str());
        let iterator = iterator.map_or(label, |name| name.as_str());
        let each = self.argument(&block.body, "for_each", &at);
        let pairs = self.pairs(each.required("this dynamic block's for_each")?)?;
        pairs
            .into_iter()
            .map(|(key, value)| self.with_pair(iterator, key, value).whole(&content.body, &at))
            .collect()
    }

    fn whole(&self, body: &Body, at: &Spot) -> Result<Value, Stop> {
        let mut entries = Entries::new();
        for key in body.iter().map(key_of) {
            self.evaluator.inputs.spend(1, at)?;
            entries.entry(key.to_owned()).or_insert_with(|| self.argument(body, key, at));
        }
        Ok(at.map(entries))
    }
}
