//! Tolerant access to the keys of a draft's header or step.

use toml_edit::{DocumentMut, Item, Value};

use crate::lesson::Choice;

/// A value of the wrong type reads as missing. A dot in a path selects a nested key, as in `quiz.pass`.
#[derive(Clone, Debug, Default)]
pub struct DraftKeys(pub(super) DocumentMut);

impl DraftKeys {
    fn get_item(&self, path: &str) -> Option<&Item> {
        path.split('.').try_fold(self.0.as_item(), |item, key| item.get(key))
    }

    pub fn has_key(&self, path: &str) -> bool {
        self.get_item(path).is_some()
    }

    pub fn get_text(&self, path: &str) -> String {
        self.get_item(path).and_then(Item::as_str).unwrap_or_default().to_owned()
    }

    pub fn get_number(&self, path: &str) -> Option<i64> {
        self.get_item(path)?.as_integer()
    }

    pub fn get_list(&self, path: &str) -> Vec<String> {
        let items = self.get_item(path).and_then(Item::as_array).into_iter().flatten();
        items.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    pub fn get_choices(&self) -> Vec<Choice> {
        #[derive(serde::Deserialize)]
        struct ChoicesTable {
            choices: Vec<Choice>,
        }
        toml::from_str::<ChoicesTable>(&self.0.to_string()).map(|table| table.choices).unwrap_or_default()
    }
}
