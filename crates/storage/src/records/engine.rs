//! An engine that the user has added or configured, and the state of a look-up service.

use serde::{Deserialize, Serialize};
use tabiya_engines::{
    EngineConfig, EngineKind, Score,
    lookup::{CachedLine, CachedLookup, LookupState},
};

use super::{decode_json, define_enum_record, encode_json};
use crate::{Result, SettingsStore};

define_enum_record!(EngineKindRecord for EngineKind { Worker = "worker", Http = "http", Service = "service" });

/// Starts the id of an engine of `tabiya serve`, whose address contains that server's access token.
pub const SERVED_ENGINE_PREFIX: &str = "served-";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineRecord {
    pub id: String,
    name: String,
    kind: EngineKindRecord,
    address: String,
    on: bool,
    options: Vec<(String, String)>,
}

impl From<EngineConfig> for EngineRecord {
    fn from(EngineConfig { id, name, kind, address, on, options }: EngineConfig) -> EngineRecord {
        EngineRecord { id, name, kind: kind.into(), address, on, options }
    }
}

impl From<EngineRecord> for EngineConfig {
    fn from(EngineRecord { id, name, kind, address, on, options }: EngineRecord) -> EngineConfig {
        EngineConfig { id, name, kind: kind.into(), address, on, options }
    }
}

#[derive(Serialize, Deserialize)]
struct LookupStateRecord {
    cache: Vec<CachedLookupRecord>,
    blocked_until: u64,
    rate_limit_count: u32,
}

#[derive(Serialize, Deserialize)]
struct CachedLookupRecord {
    url: String,
    at: u64,
    lines: Vec<CachedLineRecord>,
}

#[derive(Serialize, Deserialize)]
struct CachedLineRecord {
    /// Moves to mate if `mate` is set, and otherwise centipawns.
    score: i32,
    mate: bool,
    depth: u32,
    moves: String,
}

impl From<&CachedLine> for CachedLineRecord {
    fn from(line: &CachedLine) -> CachedLineRecord {
        let (Score::Cp(score) | Score::Mate(score)) = line.score;
        CachedLineRecord {
            score,
            mate: matches!(line.score, Score::Mate(_)),
            depth: line.depth,
            moves: line.moves.clone(),
        }
    }
}

impl From<CachedLineRecord> for CachedLine {
    fn from(CachedLineRecord { score, mate, depth, moves }: CachedLineRecord) -> CachedLine {
        CachedLine { score: if mate { Score::Mate(score) } else { Score::Cp(score) }, depth, moves }
    }
}

fn get_lookup_key(service_id: &str) -> String {
    format!("tabiya.2.lookup.{service_id}")
}

/// The state is only a cache, so a corrupt one is read as empty.
pub fn load_lookup_state(store: &dyn SettingsStore, service_id: &str) -> Result<LookupState> {
    let key = get_lookup_key(service_id);
    let Some(Ok(record)) = store.get_item(&key)?.map(|text| decode_json::<LookupStateRecord>(&key, &text)) else {
        return Ok(LookupState::default());
    };
    let decode_entry = |CachedLookupRecord { url, at, lines }| CachedLookup {
        url,
        fetched_at_ms: at,
        lines: lines.into_iter().map(CachedLine::from).collect(),
    };
    Ok(LookupState {
        cache: record.cache.into_iter().map(decode_entry).collect(),
        blocked_until_ms: record.blocked_until,
        rate_limit_count: record.rate_limit_count,
    })
}

pub fn save_lookup_state(store: &dyn SettingsStore, service_id: &str, state: &LookupState) -> Result<()> {
    let encode_entry = |entry: &CachedLookup| CachedLookupRecord {
        url: entry.url.clone(),
        at: entry.fetched_at_ms,
        lines: entry.lines.iter().map(CachedLineRecord::from).collect(),
    };
    let record = LookupStateRecord {
        cache: state.cache.iter().map(encode_entry).collect(),
        blocked_until: state.blocked_until_ms,
        rate_limit_count: state.rate_limit_count,
    };
    store.set_item(&get_lookup_key(service_id), Some(&encode_json(&record)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stores::MemoryStore;

    #[test]
    fn lookup_state_round_trips_and_corrupt_state_is_empty() {
        let store = MemoryStore::default();
        let text = r#"{"cache":[{"url":"u","at":5,"lines":[{"score":-3,"mate":true,"depth":9,"moves":"e2e4"}]}],"blocked_until":7,"rate_limit_count":1}"#;
        store.set_item("tabiya.2.lookup.a", Some(text)).unwrap();
        let state = load_lookup_state(&store, "a").unwrap();
        assert_eq!((state.cache[0].lines[0].score, state.blocked_until_ms), (Score::Mate(-3), 7));
        save_lookup_state(&store, "b", &state).unwrap();
        assert_eq!(store.get_item("tabiya.2.lookup.b").unwrap().as_deref(), Some(text));
        store.set_item("tabiya.2.lookup.a", Some("{")).unwrap();
        assert_eq!(load_lookup_state(&store, "a").unwrap(), LookupState::default());
    }
}
