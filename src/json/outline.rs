//! Questions about a file's text that its tokens can answer, with no tree built and so in no
//! memory, however large the file.

use std::{borrow::Cow, iter};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

use super::{Path, Segment};

/// The most values in one file: room for the replay with the most inputs.
pub const MAX_VALUES: usize = 2_500_000;
const MAX_DEPTH: usize = 32;

/// The most members of any list or object with a certain key. A `null` does not count.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    /// The key; none for the file's outermost object.
    pub key: Option<&'static str>,
    /// What its members are called.
    pub members: &'static str,
    /// How many it may have.
    pub most: usize,
}

impl Cap {
    /// A cap on the list or object that is named for its members.
    pub const fn on(key: &'static str, most: usize) -> Self {
        Self { key: Some(key), members: key, most }
    }
}

/// Where one value starts.
struct Start<'a> {
    offset: usize,
    /// How many lists and objects are around it.
    depth: usize,
    /// Its key, if it is in an object.
    key: Option<Cow<'a, str>>,
    is_null: bool,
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
            let token = scanner.scan().ok()??;
            let is_null = token == Token::Null;
            match token {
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
            return Some(Start { offset: scanner.token_start(), depth, key, is_null });
        }
    })
}

/// Where the text passes a limit, and which.
pub(super) fn excess(text: &str, caps: &[Cap]) -> Option<(usize, String)> {
    // For each value around the current one: its cap, and how many members it has had.
    let mut around: Vec<(Option<&Cap>, usize)> = Vec::new();
    for (count, start) in starts(text).enumerate() {
        around.truncate(start.depth);
        let full = around.last_mut().and_then(|(cap, members)| {
            *members += usize::from(!start.is_null);
            cap.filter(|cap| *members > cap.most)
        });
        let cause = if let Some(Cap { members, most, .. }) = full {
            format!("too many {members}: at most {most}")
        } else if count == MAX_VALUES {
            format!("too many values: a file holds at most {MAX_VALUES}")
        } else if start.depth > MAX_DEPTH {
            format!("nested too deep: at most {MAX_DEPTH} lists and objects")
        } else {
            let named = start.key.is_some() || start.depth == 0;
            let cap = caps.iter().find(|cap| named && cap.key == start.key.as_deref());
            around.push((cap, 0));
            continue;
        };
        return Some((start.offset, cause));
    }
    None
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
