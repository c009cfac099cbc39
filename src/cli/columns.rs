//! Tables for the terminal.

use std::io::{self, Write};

/// Prints rows with their columns lined up: the first to the left, and the rest to the right.
pub fn print(rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in rows {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        let cells: Vec<String> = row.iter().zip(&widths).enumerate().map(pad).collect();
        writeln!(out, "{}", cells.join("   ").trim_end())?;
    }
    Ok(())
}
