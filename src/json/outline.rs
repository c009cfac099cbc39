//! Questions about a file's text that its tokens can answer, with no tree built and so in no
//! memory, however large the file.

use std::{borrow::Cow, iter};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

use super::{Path, Segment};

/// The most values in one file: room for the replay with the most inputs.
pub const MAX_VALUES: usize = 2_500_000;
const MAX_DEPTH: usize = 32;

/// Where one value starts.
struct Start<'a> {
    offset: usize,
    /// How many lists and objects are around it.
    depth: usize,
    /// Its key, if it is in an object.
    key: Option<Cow<'a, str>>,
}

/// Each value, up to the first token that is not JSON. Judging the syntax is the parser's job.
fn starts(text: &str) -> impl Iterator<Item = Start<'_>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    // For each open bracket, whether it is an object's.
    let mut open = Vec::new();
    iter::from_fn(move || {
        let mut key = None;
        loop {
            let depth = open.len();
            match scanner.scan().ok()?? {
                Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_) => {
                    continue;
                }
                Token::CloseBrace | Token::CloseBracket => {
                    open.pop();
                    continue;
                }
                Token::String(text) if key.is_none() && open.last() == Some(&true) => {
                    key = Some(text);
                    continue;
                }
                Token::OpenBrace => open.push(true),
                Token::OpenBracket => open.push(false),
                _ => {}
            }
            return Some(Start { offset: scanner.token_start(), depth, key });
        }
    })
}

/// Where the text passes a limit, and which.
pub(super) fn excess(text: &str) -> Option<(usize, String)> {
    let past = |(count, start): &(usize, Start)| *count == MAX_VALUES || start.depth > MAX_DEPTH;
    let (count, start) = starts(text).enumerate().find(past)?;
    let cause = match count {
        MAX_VALUES => format!("too many values: a file holds at most {MAX_VALUES}"),
        _ => format!("nested too deep: at most {MAX_DEPTH} lists and objects"),
    };
    Some((start.offset, cause))
}

/// Where a field starts, or else the nearest list or object around it that the text has.
pub(super) fn offset_of(text: &str, path: &Path) -> Option<usize> {
    let mut rest = starts(text);
    let mut found = rest.next()?;
    for segment in &path.0 {
        let inside = rest.by_ref().take_while(|start| start.depth > found.depth);
        let mut members = inside.filter(|start| start.depth == found.depth + 1);
        let member = match segment {
            Segment::Key(key) => members.find(|start| start.key.as_deref() == Some(key)),
            Segment::Index(index) => members.nth(*index),
        };
        let Some(member) = member else { break };
        found = member;
    }
    Some(found.offset)
}
