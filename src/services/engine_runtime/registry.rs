//! The user's list of engines.

use leptos::prelude::*;
use tabiya_engines::{
    EngineConfig, EngineKind, HttpError,
    http::{REQUEST_TIMEOUT_MS, encode_query_value},
    merge_engine_configs,
};
use tabiya_messages::Localize;
use tabiya_storage::{
    records::engine::{EngineRecord, SERVED_ENGINE_PREFIX},
    settings::ENGINES,
};

use super::{
    http_session::{fetch_from_engine, get_page_origin},
    runtime::configure_engines,
};
use crate::services::settings::create_setting_signal;

#[derive(Localize)]
#[localize(prefix = "engines-served-error")]
pub enum ServedEnginesError {
    OutdatedToken,
    RequestFailed { error: HttpError },
}

/// The shared pool follows this list for as long as the component that loaded it is mounted.
#[derive(Clone, Copy)]
pub struct EngineRegistry {
    overrides: RwSignal<Vec<EngineRecord>>,
    pub engines: Memo<Vec<EngineConfig>>,
}

impl EngineRegistry {
    pub fn load() -> EngineRegistry {
        let overrides = create_setting_signal(ENGINES);
        let engines = Memo::new(move |_| merge_engine_configs(overrides.get().into_iter().map(EngineConfig::from)));
        let registry = EngineRegistry { overrides, engines };
        registry.configure_pool();
        Effect::watch(move || engines.track(), move |(), _, _| registry.configure_pool(), false);
        registry
    }

    fn configure_pool(self) {
        configure_engines(&self.engines.get_untracked());
    }

    pub fn save_engine(self, config: EngineConfig) {
        self.overrides.update(|records| match records.iter_mut().find(|record| record.id == config.id) {
            Some(record) => *record = config.into(),
            None => records.push(config.into()),
        });
        self.configure_pool();
    }

    pub fn remove_engine(self, id: &str) {
        self.overrides.update(|records| records.retain(|record| record.id != id));
    }

    /// Replaces the served engines by those of the `tabiya serve` that serves this page. Returns their count.
    pub async fn add_served_engines(self, token: &str) -> Result<usize, ServedEnginesError> {
        let format_url =
            |path: &str| format!("{}/engines{path}?token={}", get_page_origin(), encode_query_value(token));
        let response = fetch_from_engine(&format_url(""), REQUEST_TIMEOUT_MS).await;
        let response = response.map_err(|error| ServedEnginesError::RequestFailed { error })?;
        if response.status != 200 {
            return Err(ServedEnginesError::OutdatedToken);
        }
        if !self.overrides.is_disposed() {
            self.overrides.update(|records| records.retain(|record| !record.id.starts_with(SERVED_ENGINE_PREFIX)));
            for (name, number) in response.body.lines().zip(1..) {
                let id = format!("{SERVED_ENGINE_PREFIX}{number}");
                self.save_engine(EngineConfig::new(&id, name, EngineKind::Http, &format_url(&format!("/{number}"))));
            }
        }
        Ok(response.body.lines().count())
    }
}
