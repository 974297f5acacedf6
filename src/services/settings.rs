//! Settings as values and as signals. A personal setting is that of the current profile.

use std::{cell::RefCell, rc::Rc};

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use tabiya_messages::{Message, message};
use tabiya_protocol::TabMessage;
use tabiya_storage::{
    SettingsStore, StorageError,
    settings::{IS_DARK, IS_MUTED, PROFILE, Setting},
};

use super::{
    storage::{self, AlertScope, FailureAlert},
    with_root_owner,
};
use crate::platform::{local_storage::LocalStorage, tabs::TabChannel};

/// The id of the profile in use. Every tab follows it.
pub fn get_profile_signal() -> RwSignal<String> {
    thread_local!(static SIGNAL: RwSignal<String> = with_root_owner(|| create_signal_for_profile(PROFILE, "")));
    SIGNAL.with(|signal| *signal)
}

pub fn get_profile() -> String {
    get_profile_signal().get_untracked()
}

fn report_error(message: Message, error: StorageError, retry: Option<Rc<dyn Fn()>>) {
    // The history has one alert for blocked storage.
    if !matches!(error, StorageError::Blocked { .. }) {
        storage::add_alert(FailureAlert { message, error, retry, scope: AlertScope::Visit });
    }
}

/// On failure, the alert's retry writes every setting that is still unsaved.
fn write_text(key: String, text: String) {
    thread_local!(static UNSAVED: RefCell<Vec<(String, String)>> = Default::default());
    let result = LocalStorage.set_item(&key, Some(&text));
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|(other, _)| *other != key));
    if let Err(error) = result {
        UNSAVED.with_borrow_mut(|unsaved| unsaved.push((key, text)));
        let retry = || {
            for (key, text) in UNSAVED.take() {
                write_text(key, text);
            }
        };
        report_error(message!("storage-unsaved-setting"), error, Some(Rc::new(retry)));
    }
}

pub fn read_for_profile<T: Serialize + DeserializeOwned>(setting: Setting<T>, profile: &str) -> T {
    setting.read(&LocalStorage, profile).unwrap_or_else(|error| {
        report_error(message!("storage-unreadable-setting"), error, None);
        setting.get_default()
    })
}

pub fn read_setting<T: Serialize + DeserializeOwned>(setting: Setting<T>) -> T {
    read_for_profile(setting, &get_profile())
}

pub fn write_setting<T: Serialize + DeserializeOwned>(setting: Setting<T>, value: &T) {
    write_text(setting.get_key(&get_profile()), setting.encode_value(value));
}

/// Stores and broadcasts each change of `get_text`, and passes other tabs' changes to `set_text`.
fn synchronize_text(key: String, get_text: Box<dyn Fn() -> String>, set_text: Box<dyn Fn(&str)>) {
    let channel = TabChannel::open();
    let synchronized_text = StoredValue::new(String::new());
    let setting_key = key.clone();
    channel.add_listener(move |message| {
        if let TabMessage::SettingChanged { key, text } = message
            && key == setting_key
        {
            set_text(text);
            synchronized_text.try_set_value(text.to_owned());
        }
    });
    Effect::new(move |previous_run: Option<()>| {
        let text = get_text();
        if previous_run.is_some() && text != *synchronized_text.read_value() {
            channel.send_message(TabMessage::SettingChanged { key: &key, text: &text });
            write_text(key.clone(), text.clone());
        }
        synchronized_text.set_value(text);
    });
}

fn create_signal_for_profile<T>(setting: Setting<T>, profile: &str) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let signal = RwSignal::new(read_for_profile(setting, profile));
    let set_text = move |text: &str| {
        if let Some(value) = setting.decode_value(text) {
            signal.try_set(value);
        }
    };
    synchronize_text(
        setting.get_key(profile),
        Box::new(move || setting.encode_value(&signal.read())),
        Box::new(set_text),
    );
    signal
}

/// A signal whose changes are stored, and shared with other tabs.
pub fn create_setting_signal<T>(setting: Setting<T>) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
{
    create_signal_for_profile(setting, &get_profile())
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub muted: RwSignal<bool>,
    /// `None` follows the system.
    dark: RwSignal<Option<bool>>,
}

impl Settings {
    pub fn load() -> Settings {
        let settings = Settings { muted: create_setting_signal(IS_MUTED), dark: create_setting_signal(IS_DARK) };
        Effect::new(move || {
            if let (Some(root), Some(dark)) = (document().document_element(), settings.dark.get()) {
                _ = root.set_attribute("data-theme", if dark { "dark" } else { "light" });
            }
        });
        settings
    }

    pub fn switch_theme(self) {
        let is_system_dark =
            window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
        self.dark.update(|dark| *dark = Some(!dark.unwrap_or(is_system_dark)));
    }
}
