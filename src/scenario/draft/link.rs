//! A draft or a short replay as a link: all of the address that follows the page's own.
//!
//! `?scenario=NAME&set=PATH=VALUE` says what it can. The rest is JSON, deflated, in base64url after
//! `#draft=` or `#replay=`, which no server is sent.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec, inflate};
use serde::Serialize;

use super::{CheckedDraft, Draft, Layer, Origin};
use crate::{
    json::{self, Document, Error},
    scenario::{
        Attempt, DEFAULT, Loader, ScenarioFile, Shown, builtin, loader::caps, replay::DraftFile,
    },
    tuning::{Layers, Setting, differences},
};

/// The most JSON in a link, in bytes.
const MAX_EXPANDED: usize = 2 << 20;
/// The longest link to a draft, which every browser takes; and to a replay, which is to be pasted.
const LONGEST: usize = 500_000;
const LONGEST_REPLAY: usize = 16_000;
/// Edits that would make a longer query go in the fragment, since servers refuse long addresses.
const LONGEST_QUERY: usize = 1500;
/// Each edit that is refused costs a check of the whole tuning.
const MAX_EDITS: usize = 2000;
const COMPRESSION: u8 = 9;
const ORIGIN: &str = "This link";

/// What a link holds.
pub enum Linked {
    /// A draft, and why each `set` that is not in it could not be read.
    Draft(Draft, Vec<String>),
    /// The text of a replay.
    Replay(Vec<u8>),
}

fn pack(key: &str, value: &impl Serialize, longest: usize) -> Option<String> {
    let text = serde_json::to_vec(value).ok().filter(|text| text.len() <= MAX_EXPANDED)?;
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec(&text, COMPRESSION));
    (packed.len() <= longest).then(|| format!("#{key}={packed}"))
}

fn unpack(packed: &str) -> Result<Vec<u8>, Error> {
    let damaged = || Error::whole(ORIGIN, "it is cut short or damaged; copy the whole of it");
    let too_large = || Error::whole(ORIGIN, format!("it holds over {} MiB", MAX_EXPANDED >> 20));
    if packed.len() > LONGEST {
        return Err(too_large());
    }
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    inflate::decompress_to_vec_with_limit(&bytes, MAX_EXPANDED).map_err(|error| {
        if error.status == inflate::TINFLStatus::HasMoreOutput { too_large() } else { damaged() }
    })
}

fn query(scenario: Option<&str>, edits: &[Setting]) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(scenario.map(|name| ("scenario", name)));
    query.extend_pairs(edits.iter().map(|edit| ("set", edit.to_string())));
    Some(query.finish().replace("%3D", "="))
        .filter(|it| !it.is_empty())
        .map_or(String::new(), |it| format!("?{it}"))
}

/// The link to a draft; none if it is too large for one.
pub fn to_draft(checked: &CheckedDraft) -> Option<String> {
    let mut draft =
        Draft { built: false, edits: checked.edits().to_vec(), ..checked.draft().clone() };
    if checked.tree(Layer::Config) != checked.tree(Layer::Default) {
        // Whoever follows it may not have this config folder.
        let theirs = Layers::built_in().tree_under(&draft.file.tuning);
        let mut mine = differences(&theirs, checked.tree(Layer::Scenario));
        mine.retain(|it| draft.lesson.iter().all(|fault| fault.path != it.path));
        mine.retain(|it| draft.edits.iter().all(|edit| edit.path != it.path));
        draft.edits.splice(..0, mine);
    }
    let origin = draft.origin.clone();
    let stock = if let Origin::BuiltIn(name) = &origin { builtin::file(name) } else { None };
    let name = stock.is_some().then(|| origin.name());
    let mut start = query(name, &draft.edits);
    if draft.edits.len() > MAX_EDITS {
        return None;
    } else if start.len() > LONGEST_QUERY {
        start = query(name, &[]);
    } else {
        draft.edits.clear();
    }
    let rest = DraftFile { built_in: None, ..draft.stored(&stock.unwrap_or_default()) };
    if name.is_some() && rest == DraftFile::default() {
        return Some(start);
    }
    Some(start + &pack("draft", &rest, LONGEST)?)
}

/// The link to one attempt, which opens where `shown` says; none if it is too long for one.
pub fn to_replay(draft: &CheckedDraft, attempt: &Attempt, shown: Shown) -> Option<String> {
    let thinned = Attempt { tape: attempt.tape.thinned(), ..attempt.clone() };
    pack("replay", &draft.replay(&[Arc::new(thinned)], Some(shown)), LONGEST_REPLAY)
}

/// Whether some text is a link to something, with or without a page's address before it.
pub fn is_link(text: &str) -> bool {
    ["?scenario=", "&scenario=", "?set=", "&set=", "#draft=", "#replay="]
        .iter()
        .any(|it| text.contains(it))
}

/// Reads a link.
pub fn read(link: &str, loader: &Loader) -> Result<Linked, Error> {
    let (address, fragment) = link.trim().split_once('#').unwrap_or((link.trim(), ""));
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let values = |key| form_urlencoded::parse(query.as_bytes()).filter(move |(it, _)| it == key);
    let mut stored = match fragment.split_once('=') {
        Some(("replay", packed)) => return unpack(packed).map(Linked::Replay),
        Some(("draft", packed)) => {
            let document = Document::parse_within(&caps(), ORIGIN, &unpack(packed)?)?;
            json::typed(&document.tree).map_err(|fault| Error::field(ORIGIN, fault))?
        }
        _ => DraftFile { built_in: Some(DEFAULT.to_owned()), ..DraftFile::default() },
    };
    let named = values("scenario").map(|(_, name)| name.into_owned()).find(|it| !it.is_empty());
    stored.built_in = named.or(stored.built_in);
    let base = match &stored.built_in {
        None => ScenarioFile::default(),
        Some(name) => match builtin::file(name) {
            Some(file) => file,
            None => ScenarioFile::clone(&loader.built_in(name)?.file),
        },
    };
    if stored.edits.len() + values("set").count() > MAX_EDITS {
        return Err(Error::whole(ORIGIN, format!("too many edits: at most {MAX_EDITS}")));
    }
    let mut draft = Draft::read(&stored, &base).map_err(|fault| Error::field(ORIGIN, fault))?;
    draft.built = stored.scenario.keys().any(|key| key != "difficulty");
    let mut unread = Vec::new();
    for (_, text) in values("set") {
        draft.edits.extend(text.parse::<Setting>().map_err(|why| unread.push(why)));
    }
    Ok(Linked::Draft(draft, unread))
}
