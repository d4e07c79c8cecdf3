//! Reads a table as spreadsheets save it: any separator, a title above the header, empty rows.

use crate::problem::{Problem, near_miss, quoted};

pub const MAX_ROWS: usize = 2_000;
/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 50;
/// What people call a column when they do not use its name.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("platform", "os"),
    ("platform", "device"),
    ("percent", "%"),
    ("percent", "rollout"),
    ("experiment", "test"),
    ("experiment", "ab_test"),
];
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Debug)]
pub struct Sheet {
    columns: Vec<String>,
    rows: Vec<(usize, Vec<String>)>,
    /// Spreadsheets separate with semicolons where the comma is the decimal mark.
    decimal_comma: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub number: usize,
    cells: &'a [String],
    sheet: &'a Sheet,
}

/// Text in UTF-8, or in UTF-16 with a byte-order mark.
pub fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `Speed Low` and `speed-low` are both `speed_low`.
pub fn plain_name(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

pub fn is_web_page(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

impl Sheet {
    /// The header is the first row that names every `required` column.
    pub fn read(bytes: &[u8], required: &[&str], optional: &[&str]) -> Result<Self, Problem> {
        let text = text_of(bytes);
        if text.trim().is_empty() {
            return Err(Problem::in_file("the file is empty"));
        } else if is_web_page(&text) {
            return Err(Problem::in_file(
                "this is a web page, not a sheet: share the link with anyone who has it",
            ));
        } else if bytes.starts_with(b"PK\x03\x04") {
            return Err(Problem::in_file("this is a workbook: save it as CSV"));
        }
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            records(&text, separator).take(MAX_TITLE_ROWS).map(move |(row, cells)| {
                let columns: Vec<_> = cells.iter().map(|cell| plain_name(cell)).collect();
                let missing: Vec<_> = required
                    .iter()
                    .copied()
                    .filter(|name| !columns.iter().any(|column| column == name))
                    .collect();
                (missing, separator, row, columns)
            })
        });
        let Some((missing, separator, header, mut columns)) =
            candidates.min_by_key(|found| found.0.len())
        else {
            return Err(Problem::in_file("the file is empty"));
        };
        if !missing.is_empty() {
            return Err(Problem::in_file(format!(
                "no header row has the columns {}",
                missing.join(", ")
            )));
        }
        check_header(header, &columns, required, optional)?;
        let below = records(&text, separator).filter(|(row, cells)| {
            let repeats_header =
                cells.iter().map(|cell| plain_name(cell)).eq(columns.iter().cloned());
            *row > header && !repeats_header
        });
        let rows: Vec<_> = below.take(MAX_ROWS + 1).collect();
        if rows.len() > MAX_ROWS {
            return Err(Problem::in_file("the sheet is over the limit of 2,000 rows"));
        } else if ends_inside_quotes(&text, separator) {
            return Err(Problem::in_file(
                "the file is cut short, or a quotation mark is not closed",
            ));
        }
        // A cell under no heading is as stray as one past the last column.
        while columns.pop_if(|column| column.is_empty()).is_some() {}
        Ok(Self { columns, rows, decimal_comma: separator == b';' })
    }

    /// A sheet made in memory; its rows are numbered from 1.
    pub fn from_rows(columns: &[&str], rows: Vec<Vec<String>>) -> Self {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Self { columns, rows: (1..).zip(rows).collect(), decimal_comma: false }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|(number, cells)| Row { number: *number, cells, sheet: self })
    }
}

/// Other columns are notes, but one that is nearly a known name would be silently ignored.
fn check_header(
    row: usize,
    columns: &[String],
    required: &[&str],
    optional: &[&str],
) -> Result<(), Problem> {
    let has = |name: &str| columns.iter().filter(|column| *column == name).count();
    if let Some(name) = required.iter().chain(optional).find(|name| has(name) > 1) {
        return Err(Problem::at(row, name, "this column appears twice"));
    }
    let absent: Vec<_> = optional.iter().copied().filter(|name| has(name) == 0).collect();
    for column in columns {
        let is_known = required.contains(&column.as_str()) || optional.contains(&column.as_str());
        let resembles = |name: &&str| {
            name.split('_').any(|word| word.len() > 3 && column.contains(word))
                || OTHER_NAMES.contains(&(name, column))
        };
        let meant =
            near_miss(column, absent.iter().copied()).or(absent.iter().copied().find(resembles));
        if let Some(meant) = meant.filter(|_| !is_known) {
            return Err(Problem::at(row, column, format!("unknown column; did you mean {meant}?")));
        }
    }
    Ok(())
}

/// The rows that hold anything, numbered as a spreadsheet would.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut row = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over empty lines without counting them.
        let (before, rest) = text.as_bytes().split_at(record.position()?.byte() as usize);
        let breaks = rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let mut previous = before.last().copied();
        row += 1 + breaks
            .filter(|&&byte| previous.replace(byte) != Some(b'\r') || byte == b'\r')
            .count();
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        cells.iter().any(|cell| !cell.is_empty()).then_some((row, cells))
    })
}

/// An open quotation mark swallows the rest of the file, a line added after it included.
fn ends_inside_quotes(text: &str, separator: u8) -> bool {
    let marked = format!("{text}\nend");
    records(&marked, separator).last().is_some_and(|(_, cells)| cells != ["end"])
}

impl<'a> Row<'a> {
    /// Empty if the sheet has no such column.
    pub fn cell(&self, column: &str) -> &'a str {
        let place = self.sheet.columns.iter().position(|name| name == column);
        place.and_then(|place| self.cells.get(place)).map_or("", String::as_str)
    }

    pub fn problem(&self, column: &str, message: impl ToString) -> Problem {
        Problem::at(self.number, column, message)
    }

    /// A stray separator, such as an unquoted `1,25`, moves every later cell along.
    pub fn check_width(&self) -> Result<(), Problem> {
        match self.cells.iter().skip(self.sheet.columns.len()).find(|cell| !cell.is_empty()) {
            Some(extra) => Err(Problem {
                row: Some(self.number),
                column: None,
                message: format!(
                    "{} is past the last column: put quotes round a cell that holds a comma",
                    quoted(extra)
                ),
            }),
            None => Ok(()),
        }
    }

    /// Whether `column` and the cell after it look like one number split at its decimal comma.
    pub fn is_split_number(&self, column: &str) -> bool {
        let place = self.sheet.columns.iter().position(|name| name == column).unwrap_or(usize::MAX);
        let is_digits =
            |cell: &String| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_note = self
            .sheet
            .columns
            .get(place.saturating_add(1))
            .is_some_and(|next| !matches!(next.as_str(), "percent" | "min_version"));
        is_note
            && !self.sheet.decimal_comma
            && self.cells.get(place..place + 2).is_some_and(|pair| pair.iter().all(is_digits))
    }

    pub fn number_in(&self, text: &str) -> Result<f64, String> {
        parse_number(text, self.sheet.decimal_comma)
    }

    pub fn decimal_comma(&self) -> bool {
        self.sheet.decimal_comma
    }
}

/// Takes `1.25` and `1,25`, but not `1,250`, which could be either.
pub fn parse_number(text: &str, decimal_comma: bool) -> Result<f64, String> {
    let digits = text.trim().trim_start_matches('\'').replace('−', "-");
    let thousands_mark = if decimal_comma { '.' } else { ',' };
    if let Some((whole, rest)) = digits.split_once(thousands_mark)
        && rest.len() == 3
        && rest.bytes().all(|byte| byte.is_ascii_digit())
        && whole.parse::<i16>().is_ok_and(|whole| whole != 0 && whole.abs() < 1_000)
    {
        return Err(format!(
            "{} could be thousands or a decimal: write it without the mark, or with fewer decimals",
            quoted(text)
        ));
    }
    let number =
        digits.replacen(',', ".", 1).parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("{} is not a number", quoted(text)))
}

pub fn parse_switch(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "wahr" | "vrai" | "verdadero" | "verdadeiro" => {
            Ok(true)
        }
        "false" | "no" | "n" | "off" | "0" | "falsch" | "faux" | "falso" => Ok(false),
        _ => Err(format!("{} is not yes or no", quoted(text))),
    }
}

/// Refuses text that lost letters by being saved in a legacy encoding.
pub fn parse_text(text: &str) -> Result<String, String> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("some letters cannot be read: save the sheet as CSV UTF-8".to_owned());
    }
    let formula = text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS));
    Ok(formula.unwrap_or(text).to_owned())
}

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// One line of a sheet, in which no cell can be taken for a formula.
pub fn write_row(cells: &[impl AsRef<str>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    let safe = cells.iter().map(AsRef::as_ref).map(|cell| {
        if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.to_owned() }
    });
    writer.write_record(safe).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail"))
        .into_owned()
}
