//! The user's work that is stored as settings: patterns, scenarios and engines.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tabiya_engines::EngineConfig;

use crate::{
    Result, SettingsStore,
    records::{
        encode_json,
        engine::{EngineRecord, SERVED_ENGINE_PREFIX},
    },
    settings::{self, Setting, archive_text},
};

/// In each list of texts, the one in use is first.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct WorkspaceBackup {
    patterns: Vec<String>,
    scenarios: Vec<String>,
    engines: Vec<EngineRecord>,
}

/// The settings that a restore changes.
#[derive(Default)]
pub(super) struct SettingsUpdate {
    /// Each key with its previous text and its new text.
    writes: Vec<(String, Option<String>, String)>,
    pub added_count: usize,
}

fn read_texts(
    store: &dyn SettingsStore,
    current: Setting<String>,
    earlier: Setting<Vec<String>>,
) -> Result<Vec<String>> {
    let current_text = current.read(store, "")?;
    let mut texts = earlier.read(store, "")?;
    texts.retain(|text| *text != current_text);
    archive_text(&mut texts, &current_text);
    Ok(texts)
}

impl WorkspaceBackup {
    pub fn read(store: &dyn SettingsStore) -> Result<WorkspaceBackup> {
        let mut engines = settings::ENGINES.read(store, "")?;
        engines.retain(|engine| !engine.id.starts_with(SERVED_ENGINE_PREFIX));
        Ok(WorkspaceBackup {
            patterns: read_texts(store, settings::PATTERN, settings::EARLIER_PATTERNS)?,
            scenarios: read_texts(store, settings::SCENARIO, settings::EARLIER_SCENARIOS)?,
            engines,
        })
    }

    /// Plans to add what `store` lacks. Engines are added switched off, so that no position is sent to them unasked.
    pub fn plan_update(&self, store: &dyn SettingsStore) -> Result<SettingsUpdate> {
        let mut update = SettingsUpdate::default();
        update.add_texts(store, &self.patterns, settings::PATTERN, settings::EARLIER_PATTERNS)?;
        update.add_texts(store, &self.scenarios, settings::SCENARIO, settings::EARLIER_SCENARIOS)?;
        let mut engines = settings::ENGINES.read(store, "")?;
        let stored_count = engines.len();
        let built_in = EngineConfig::list_defaults();
        for record in &self.engines {
            if engines.iter().all(|engine| engine.id != record.id) {
                let config = EngineConfig::from(record.clone());
                let config = match built_in.iter().find(|other| other.id == config.id) {
                    Some(default) => EngineConfig { options: config.options, ..default.clone() },
                    None => EngineConfig { on: false, ..config },
                };
                engines.extend((!built_in.contains(&config)).then(|| config.into()));
            }
        }
        if engines.len() > stored_count {
            update.added_count += engines.len() - stored_count;
            update.add_write(store, settings::ENGINES, &engines)?;
        }
        Ok(update)
    }
}

impl SettingsUpdate {
    fn add_write<T: Serialize + DeserializeOwned>(
        &mut self,
        store: &dyn SettingsStore,
        setting: Setting<T>,
        value: &T,
    ) -> Result<()> {
        let key = setting.get_key("");
        let previous_text = store.get_item(&key)?;
        self.writes.push((key, previous_text, encode_json(value)));
        Ok(())
    }

    fn add_texts(
        &mut self,
        store: &dyn SettingsStore,
        texts: &[String],
        current: Setting<String>,
        earlier: Setting<Vec<String>>,
    ) -> Result<()> {
        let mut current_text = current.read(store, "")?;
        let mut earlier_texts = earlier.read(store, "")?;
        let stored_count = earlier_texts.len();
        for text in texts {
            if *text == current_text || earlier_texts.contains(text) {
                continue;
            }
            self.added_count += 1;
            if current_text.is_empty() {
                current_text.clone_from(text);
                self.add_write(store, current, text)?;
            } else {
                earlier_texts.push(text.clone());
            }
        }
        if earlier_texts.len() > stored_count { self.add_write(store, earlier, &earlier_texts) } else { Ok(()) }
    }

    /// Settings have no transactions, so a failed write reverts the earlier ones.
    pub fn apply_writes(&self, store: &dyn SettingsStore) -> Result<()> {
        let result = self.writes.iter().try_for_each(|(key, _, text)| store.set_item(key, Some(text)));
        if result.is_err() {
            self.revert_writes(store)?;
        }
        result
    }

    pub fn revert_writes(&self, store: &dyn SettingsStore) -> Result<()> {
        self.writes.iter().try_for_each(|(key, previous_text, _)| store.set_item(key, previous_text.as_deref()))
    }
}
