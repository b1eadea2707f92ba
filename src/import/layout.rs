//! Where a delimited file keeps its header, times and values, judged from its first rows.

use csv::StringRecord;

use super::cell::{self, Cell};
use super::error::{FileFault, ImportError, MOST_COLUMNS};
use super::label::{self, Dimension};
use super::source::{Column, Lines};
use super::stamp::Stamp;

const SAMPLE_ROWS: usize = 300;
const SAMPLE_BYTES: usize = 1 << 20;

pub struct FileLayout {
    pub delimiter: u8,
    /// The offset of the first row of data.
    pub start: usize,
    pub time: TimeColumn,
    /// Columns whose text names a row's series, in the long form.
    pub names: Vec<Heading>,
    pub values: Vec<Heading>,
    /// Columns that are neither.
    pub left_out: Vec<Heading>,
    pub header: Option<StringRecord>,
    pub width: usize,
}

pub struct Heading {
    pub position: usize,
    pub title: String,
    pub dimension: Option<Dimension>,
}

impl Heading {
    /// The title after a prefix, or the column's number if that leaves nothing.
    pub fn label(&self, prefix: &str) -> String {
        let label = format!("{prefix}{}", self.title).trim().to_owned();
        if label.is_empty() { format!("Column {}", self.position + 1) } else { label }
    }
}

#[derive(Clone, Copy)]
pub struct TimeColumn {
    pub position: usize,
    /// Whether the time of day is in the next column.
    split: bool,
    allows_day_count: bool,
}

impl TimeColumn {
    pub fn text(self, row: &StringRecord) -> std::borrow::Cow<'_, str> {
        let first = field(row, self.position);
        if self.split { format!("{first} {}", field(row, self.position + 1)).into() } else { first.into() }
    }

    pub fn stamp(self, row: &StringRecord) -> Option<Stamp> {
        let text = self.text(row);
        let counted = if self.allows_day_count { Stamp::from_day_count(&text) } else { None };
        counted.or_else(|| Stamp::parse(&text))
    }

    fn covers(self, position: usize) -> bool {
        position == self.position || self.split && position == self.position + 1
    }
}

pub fn field(row: &StringRecord, position: usize) -> &str {
    let text = row.get(position).unwrap_or("");
    if let [b'0'..=b'9', .., b'0'..=b'9'] = text.as_bytes() {
        return text;
    }
    // A quote after a space is not CSV's, and a leading apostrophe is a spreadsheet's.
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}

pub fn is_blank(row: &StringRecord) -> bool {
    (0..row.len()).all(|position| field(row, position).is_empty())
}

pub fn reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

pub fn offset(row: &StringRecord) -> usize {
    row.position().map_or(0, |position| position.byte() as usize)
}

pub fn find(text: &str) -> Result<FileLayout, ImportError> {
    let stated = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let stated = stated.filter(u8::is_ascii);
    // Commas come last, since they are also decimal marks.
    for delimiter in stated.into_iter().chain(*b"\t;|,") {
        let head = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
        let rows = reader(head, delimiter).into_records().map_while(Result::ok);
        let rows: Vec<_> = rows.filter(|row| !is_blank(row)).take(SAMPLE_ROWS).collect();
        if let Some((first, time)) = (0..rows.len()).find_map(|row| Some((row, time_column(&rows, row)?))) {
            // Rows with a time and a bad value are data too.
            let is_data = |row: &&StringRecord| row.len() == rows[first].len() && time.stamp(row).is_some();
            let first = first - rows[..first].iter().rev().take_while(is_data).count();
            return describe(text, &rows, first, time, delimiter);
        }
    }
    Err(FileFault::NoRows.into())
}

/// The time column, if the data begins at this row.
fn time_column(rows: &[StringRecord], first: usize) -> Option<TimeColumn> {
    let row = &rows[first];
    let titled =
        |position| rows[first.saturating_sub(2)..first].iter().any(|above| names_time(above, position));
    let candidates = (0..row.len().min(MOST_COLUMNS)).flat_map(|position| {
        let split = field(row, position + 1).contains(':');
        [split, false].map(|split| TimeColumn { position, split, allows_day_count: titled(position) })
    });
    // A written date outranks a number that could be a value.
    let is_number = |time: &TimeColumn| !time.allows_day_count && cell::parse(&time.text(row)).is_some();
    let time = candidates.filter(|time| time.stamp(row).is_some()).min_by_key(is_number)?;
    let others = || (0..row.len()).filter(|&position| !time.covers(position));
    let has_value = others().any(|position| is_value(field(row, position)));
    let is_spoilt = others().any(|position| cell::is_spoilt_number(field(row, position)));
    // A title can hold a date too, but the header follows it.
    let continues = rows.get(first + 1).is_none_or(|next| time.stamp(next).is_some());
    let is_idle = others().any(|position| cell::parse(field(row, position)) == Some(Cell::Blank));
    let is_title = || rows.get(first + 1).is_some_and(|next| !next.iter().any(|cell| is_value(cell.trim())));
    (continues && (has_value || is_idle || is_spoilt) || has_value && !is_title()).then_some(time)
}

fn names_time(header: &StringRecord, position: usize) -> bool {
    let title = field(header, position).to_ascii_lowercase();
    title.contains("time") || title.contains("date")
}

/// Negative numbers count, so that their column is refused and not taken for text.
pub fn is_value(text: &str) -> bool {
    cell::parse(text.strip_prefix('-').unwrap_or(text)).is_some_and(|cell| cell != Cell::Blank)
}

fn describe(
    text: &str,
    rows: &[StringRecord],
    first: usize,
    time: TimeColumn,
    delimiter: u8,
) -> Result<FileLayout, ImportError> {
    let (above, data) = rows.split_at(first);
    let line = |row| Lines::new(text).at(offset(row));
    let titled = |title| above.iter().find(|row| field(row, time.position).eq_ignore_ascii_case(title));
    let nearest = above.iter().rfind(|row| row.len() > 1 && !field(row, 0).starts_with("sep="));
    // A row of units can stand between the header and the data.
    let (header, units) = match (titled("Full label"), above) {
        (None, [.., header, units])
            if header.len() == units.len()
                && names_time(header, time.position)
                && !names_time(units, time.position)
                && !header.iter().any(str::is_empty) =>
        {
            (Some(header), Some(units))
        }
        (full, _) => (full.or(nearest), None),
    };
    // Rows of data with a bad time must not pass for a header.
    let is_data = |row: &&StringRecord| {
        let is_dated = field(row, time.position).starts_with(|c: char| c.is_ascii_digit());
        is_dated
            && row.len() == data[0].len()
            && (0..row.len()).any(|position| is_value(field(row, position)))
    };
    if let Some(row) = above.iter().rev().take_while(is_data).last() {
        return Err(FileFault::Time(time.text(row).into_owned()).at(line(row)));
    }
    let width = header.unwrap_or(&data[0]).len();
    // Beside the series there may be a date, a time, a row's number and names.
    if width > MOST_COLUMNS + 8 {
        return Err(FileFault::TooManyColumns.into());
    }
    let data: Vec<_> = data.iter().filter(|row| time.stamp(row).is_some()).collect();
    let mut names = Vec::new();
    let mut values = Vec::new();
    let mut left_out = Vec::new();
    for position in (0..width).filter(|&position| !time.covers(position)) {
        let title = header.map_or("", |header| field(header, position));
        if let Some(statuses) = titled("StatusCode")
            && ["PartialData", "InternalError", "Forbidden"].contains(&field(statuses, position))
        {
            return Err(FileFault::Incomplete(title.to_owned(), field(statuses, position).to_owned())
                .at(line(statuses)));
        }
        let is_row_number = header.is_some() && ["", "#"].contains(&title) && position < time.position;
        let title = units.map_or(title.to_owned(), |units| format!("{title} {}", field(units, position)));
        let heading = Heading { position, dimension: label::dimension(title.trim()), title };
        match role(&heading, &data.iter().map(|row| field(row, position)).collect::<Vec<_>>()) {
            Role::Values if is_row_number => {}
            Role::Values => values.push(heading),
            Role::Names => names.push(heading),
            Role::Times => {}
            Role::Unclear => left_out.push(heading),
        }
    }
    if values.is_empty() {
        // They are then read as values, so that the error points at the first cell that is not a number.
        values = std::mem::take(&mut left_out);
    }
    if values.is_empty() {
        return Err(FileFault::NoRows.into());
    }
    let start = offset(&rows[first]);
    Ok(FileLayout { delimiter, start, time, names, values, left_out, header: header.cloned(), width })
}

enum Role {
    Values,
    Names,
    Times,
    Unclear,
}

/// What a column is for, from its title and its first cells.
fn role(heading: &Heading, cells: &[&str]) -> Role {
    let numbers = cells.iter().filter(|text| is_value(text)).count();
    let texts: Vec<&str> =
        cells.iter().copied().filter(|text| !is_value(text) && cell::parse(text).is_none()).collect();
    let meaning = label::meaning(&Column::new(&heading.title), &[]);
    let is_traffic = meaning.direction.is_some() && (meaning.metric.is_some() || meaning.basis.is_some());
    if numbers == 0 && heading.dimension.is_some() {
        Role::Names
    } else if texts.len() <= numbers || is_traffic {
        Role::Values
    } else if texts.iter().any(|text| Stamp::parse(text).is_some()) {
        Role::Times
    } else if texts.len() == cells.len() && !texts.iter().any(|text| cell::is_spoilt_number(text)) {
        Role::Names
    } else {
        Role::Unclear
    }
}
