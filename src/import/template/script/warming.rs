//! `warm.sh`, which holds the warm throughput that Terraform cannot safely give a GSI.

use super::Script;
use crate::calc::Direction;
use crate::import::description::Description;
use crate::import::template::Listed;
use crate::import::template::definition::units;
use crate::import::template::fault::{Stop, TemplateFault};

#[derive(Debug)]
pub struct Warming(pub(super) Script);

impl Warming {
    /// The script defines no table, so another file must.
    pub fn check_among(&self, tables: &[Listed]) -> Result<(), Stop> {
        let name = self.0.table.required("the table's name, as table= above main()")?.text()?;
        match tables.iter().any(|table| table.name.as_deref() == Some(name)) {
            true => Ok(()),
            false => Err(self.0.table.at.stop(TemplateFault::OnlyWarms(name.to_owned()))),
        }
    }

    /// It leaves another table as it is.
    pub fn raise(&self, table: &mut Description) -> Result<(), Stop> {
        let Script { table: name, region, steps } = &self.0;
        if name.text()? != table.name {
            return Ok(());
        }
        if let Some(home) = &table.region
            && home != region.required("the Region, as region= above main()")?.text()?
        {
            return Err(region.wrong("the Region that the table is made in"));
        }
        for step in steps.iter().filter(|step| !step.is_passive()) {
            let ["raise_warm", gsi, reads, writes] = step.words()[..] else { return Err(step.unknown()) };
            let name = step.text(gsi)?;
            let mut indexes = table.indexes.iter().zip(&mut table.index_throughputs);
            let Some((_, throughput)) = indexes.find(|(index, _)| index.is_global() && index.name == name)
            else {
                return Err(step.value(gsi)?.wrong("the name of one of the table's GSIs"));
            };
            for direction in Direction::BOTH {
                // The script never lowers a figure, and its 0 leaves one as it is.
                let asked = units(&step.value(direction.pick(reads, writes))?)?;
                throughput.warm[direction] = throughput.warm[direction].max(asked);
            }
        }
        Ok(())
    }
}
