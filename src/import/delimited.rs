//! CSV and its kin: the CloudWatch console, Grafana, spreadsheets and any table of times and values.

use csv::StringRecord;

use super::cell::{self, Cell, DecimalMark};
use super::error::{FileFault, ImportError, short};
use super::label::Dimension;
use super::layout::{self, FileLayout, field, is_blank};
use super::progress::{BYTES_AT_ONCE, Progress};
use super::source::{Column, Convention, Lines, Source};
use super::stamp::Stamp;
use crate::calc::limits::TRACE_MINUTES;
use crate::calc::pause;

pub async fn read(name: &str, text: &str, progress: Progress<'_>) -> Result<Source, ImportError> {
    let layout = layout::find(text)?;
    let most_rows = line_breaks(text).await.min(TRACE_MINUTES / layout.values.len()) + 1;
    let mut rows = Rows {
        source: Source::new(name),
        layout: &layout,
        proof: None,
        key: String::new(),
        values: 0,
        most_rows,
    };
    let mut reader = layout::reader(&text.as_bytes()[layout.start..], layout.delimiter);
    let mut lines = Lines::new(text);
    let mut row = StringRecord::new();
    // The first row without a time. It is a footer, unless data follows.
    let mut stray: Option<(u32, String)> = None;
    let mut next_pause = BYTES_AT_ONCE;
    while reader.read_record(&mut row).map_err(|_| FileFault::NoRows)? {
        let offset = layout.start + layout::offset(&row);
        let line = lines.at(offset);
        if offset >= next_pause {
            next_pause = offset + BYTES_AT_ONCE;
            lines.report(progress).await;
        }
        if let Some(stamp) = layout.time.stamp(&row) {
            if let Some((line, time)) = stray {
                return Err(FileFault::Time(time).at(line));
            }
            rows.push(&row, stamp.on_line(line))?;
        } else if !(is_blank(&row) || field(&row, 0).starts_with('#') || layout.header.as_ref() == Some(&row))
        {
            let time = layout.time.text(&row).into_owned();
            if time.starts_with(|c: char| c.is_ascii_digit()) && row.len() > 1 {
                return Err(FileFault::Time(time).at(line));
            }
            stray = stray.or(Some((line, time)));
        }
    }
    let mut source = rows.finish();
    source.notes.extend(layout.left_out.iter().map(|heading| {
        format!("{name}: “{}” is left out, since its cells are not plain numbers.", short(&heading.label("")))
    }));
    if let Some((line, time)) = stray {
        let time = short(&time);
        source
            .notes
            .push(format!("{name}: the rows from line {line} (“{time}”) have no time, and are left out."));
    }
    Ok(source)
}

async fn line_breaks(text: &str) -> usize {
    let mut count = 0;
    for bytes in text.as_bytes().chunks(BYTES_AT_ONCE) {
        count += bytes.iter().filter(|&&byte| byte == b'\n').count();
        pause().await;
    }
    count
}

struct Rows<'a> {
    source: Source,
    layout: &'a FileLayout,
    /// The decimal mark, and the first line that proved it.
    proof: Option<(DecimalMark, u32)>,
    /// The names in the row at hand, which pick its track.
    key: String,
    values: usize,
    most_rows: usize,
}

impl Rows<'_> {
    fn push(&mut self, row: &StringRecord, stamp: Stamp) -> Result<(), ImportError> {
        let Self { source, layout, proof, key, values, most_rows } = self;
        if (layout.width..row.len()).any(|position| !field(row, position).is_empty()) {
            return Err(FileFault::ExtraCells.at(stamp.line));
        }
        key.clear();
        for heading in &layout.names {
            match (field(row, heading.position), heading.dimension) {
                (name, None) if layout::is_value(name) => {
                    return Err(FileFault::NumberAmongNames(heading.label("")).at(stamp.line));
                }
                (name, None) => key.extend([name, " "]),
                (name, Some(_)) if cell::parse(name) == Some(Cell::Blank) => {}
                (name, Some(Dimension::Table)) => key.extend(["TableName:", name, " "]),
                (name, Some(Dimension::Index)) => key.extend(["GlobalSecondaryIndexName:", name, " "]),
            }
        }
        let columns = || layout.values.iter().map(|heading| Column::new(&heading.label(key))).collect();
        let track = source.track(key, &columns)?;
        if track.stamps.is_empty() && layout.names.is_empty() {
            // Wasm never gives memory back, so growing by doubling would cost it for good.
            track.stamps.reserve_exact(*most_rows);
            track.columns.iter_mut().for_each(|column| column.values.reserve_exact(*most_rows));
        }
        track.push(stamp, values)?;
        for (column, heading) in track.columns.iter_mut().zip(&layout.values) {
            let text = field(row, heading.position);
            if text.ends_with(|c: char| c.is_ascii_alphabetic())
                && let Some(per) = cell::per(text)
                && column.cells_per.replace(per).is_some_and(|before| before != per)
            {
                return Err(FileFault::MixedRates(column.label.clone()).at(stamp.line));
            }
            let not_a_number =
                || FileFault::Number { text: text.to_owned(), label: column.label.clone() }.at(stamp.line);
            let value = match cell::parse(text).ok_or_else(not_a_number)? {
                Cell::Blank => f64::NAN,
                Cell::Number(value, None) => value,
                Cell::Number(value, Some(mark)) => {
                    let (proved, line) = *proof.get_or_insert((mark, stamp.line));
                    if proved != mark {
                        return Err(FileFault::MixedMarks(line).at(stamp.line));
                    }
                    value
                }
                Cell::Doubtful(value, mark) => {
                    let row = column.values.len() as u32;
                    column.doubts.push((row, mark));
                    value
                }
            };
            column.values.push(value);
        }
        Ok(())
    }

    fn finish(mut self) -> Source {
        for track in &mut self.source.tracks {
            // A separator at the end of each line makes a column of nothing.
            let mut titles = self.layout.values.iter().map(|heading| &heading.title);
            track
                .columns
                .retain(|column| titles.next().is_some_and(|title| !title.is_empty()) || !column.is_blank());
            track.stamps.shrink_to_fit();
            track.columns.iter_mut().for_each(|column| column.values.shrink_to_fit());
        }
        if self.source.columns().any(|column| !column.doubts.is_empty()) {
            self.source.mark =
                self.proof.map_or(Convention::Free(None), |(mark, _)| Convention::Proved(mark));
        }
        self.source
    }
}
