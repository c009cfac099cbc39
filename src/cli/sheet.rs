//! Results as a spreadsheet.

use std::fs::File;

use crate::json::number;

/// A table whose first row is its header. Its first few columns say which row is which.
pub struct Sheet {
    pub rows: Vec<Vec<String>>,
    pub keys: usize,
}

/// A user's text as a cell, which no spreadsheet takes for a formula.
pub fn text(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && number(text).is_none();
    if formula { format!("'{text}") } else { text.to_owned() }
}

/// A result as a cell.
pub fn figure(value: Option<f64>) -> String {
    value.map(|it| ((it * 1000.0).round() / 1000.0 + 0.0).to_string()).unwrap_or_default()
}

impl Sheet {
    /// Whether a file has just these rows and no other columns, and holds only numbers or these very
    /// cells. Then it has nothing that a user has added.
    pub fn may_replace(&self, file: File) -> bool {
        let mut sheet = csv::ReaderBuilder::new().has_headers(false).from_reader(file);
        let mut found = sheet.records();
        let is_like = |found: &csv::StringRecord, own: &[String], keys: usize| {
            let fits = |(column, cell): (usize, &str)| {
                own.get(column).is_some_and(|it| it == cell)
                    || (column >= keys && (cell.is_empty() || number(cell).is_some()))
            };
            found.len() > self.keys && found.iter().enumerate().all(fits)
        };
        let keys = |row| if row == 0 { usize::MAX } else { self.keys };
        let mut rows = self.rows.iter().enumerate();
        rows.all(|(row, own)| matches!(found.next(), Some(Ok(it)) if is_like(&it, own, keys(row))))
            && found.next().is_none()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let written = self.rows.iter().try_for_each(|row| sheet.write_record(row));
        written
            .ok()
            .and(sheet.into_inner().ok())
            .expect("the rows are equally long, and go to memory")
    }
}
