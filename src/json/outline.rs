//! Questions about a file's text that its tokens can answer, with no tree built and so in no
//! memory, however large the file.

use std::{borrow::Cow, iter};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

use super::{Fault, Path, Segment};

/// The most values in one file: room for the replay with the most inputs.
pub const MAX_VALUES: usize = 2_500_000;
const MAX_DEPTH: usize = 32;

/// The most members of any list or object with a certain key. A `null` does not count.
///
/// The keys of those members are names that a designer chose, so no cap takes them for its own.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    /// The key; [`Self::OUTERMOST`] for the object that is the whole file.
    pub key: &'static str,
    /// Counts only the members that have this key.
    pub having: Option<&'static str>,
    /// What a message calls them.
    pub members: &'static str,
    /// How many there may be.
    pub most: usize,
}

impl Cap {
    /// Stands for the key of the object that has none.
    pub const OUTERMOST: &str = "(file)";

    /// A cap on the list or object that is named for its members.
    pub const fn on(key: &'static str, most: usize) -> Self {
        Self { key, having: None, members: key, most }
    }
}

/// A list or an object that the scan is inside.
struct Open<'a> {
    key: Option<Cow<'a, str>>,
    /// How many members it has had so far.
    members: usize,
    /// The caps on it, and how many members each has counted.
    tallies: Vec<(&'a Cap, usize)>,
}

/// Counts a member of the innermost toward the caps that ask for `having`.
fn tally(around: &mut [Open], having: Option<&str>) -> Option<Fault> {
    let tallies = &mut around.last_mut()?.tallies;
    let mut asking = tallies.iter_mut().filter(|(cap, _)| cap.having == having);
    let Cap { members, most, .. } = asking.find_map(|(cap, count)| {
        *count += 1;
        (*count > cap.most).then_some(**cap)
    })?;
    Some(Fault::new(path_of(around), format!("too many {members}: at most {most}")))
}

/// The path of the innermost.
fn path_of(around: &[Open]) -> Path {
    let segment = |[outer, inner]: &[Open; 2]| match &inner.key {
        Some(key) => Segment::Key(key.to_string()),
        None => Segment::Index(outer.members - 1),
    };
    Path(around.array_windows().map(segment).collect())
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
pub(super) fn excess(text: &str, caps: &[Cap]) -> Option<(usize, Fault)> {
    let mut around = Vec::<Open>::new();
    for (values, Start { offset, depth, key, is_null }) in starts(text).enumerate() {
        let refuse = |cause| Some((offset, Fault::new(Path::default(), cause)));
        if values == MAX_VALUES {
            return refuse(format!("too many values: a file holds at most {MAX_VALUES}"));
        } else if depth > MAX_DEPTH {
            return refuse(format!("nested too deep: at most {MAX_DEPTH} lists and objects"));
        }
        around.truncate(depth);
        if let Some(parent) = around.last_mut() {
            parent.members += 1;
        }
        let key = if depth == 0 { Some(Cap::OUTERMOST.into()) } else { key };
        if !is_null {
            // A value is a member of what is around it, and its key says what that has.
            let fault = tally(&mut around, None)
                .or_else(|| tally(around.split_last_mut()?.1, Some(key.as_deref()?)));
            if let Some(fault) = fault {
                return Some((offset, fault));
            }
        }
        let is_field = around.last().is_none_or(|parent| parent.tallies.is_empty());
        let own = caps.iter().filter(|cap| is_field && key.as_deref() == Some(cap.key));
        let tallies = own.map(|cap| (cap, 0)).collect();
        around.push(Open { key, members: 0, tallies });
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
