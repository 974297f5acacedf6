//! Tab completion, from the modules' declarations.

use crate::{
    call_target::find_module, help::COMMANDS, module::Module, scenario::SCENARIOS, syntax::split_first_word,
    variables::Variables,
};

/// Returns the byte offset of the last word of `line`, and its completions in alphabetical order.
pub(crate) fn list_completions(modules: &[&'static Module], variables: &Variables, line: &str) -> (usize, Vec<String>) {
    let start = line.trim_end_matches(|character: char| !character.is_whitespace() && character != ',').len();
    let earlier_words: Vec<&str> = line[..start].split_whitespace().collect();
    let prefix = line[start..].to_lowercase();
    let module_name = earlier_words.iter().skip_while(|word| **word != "module").nth(1);
    let module = module_name.and_then(|name| find_module(modules, name).ok());
    let calls = modules.iter().flat_map(|module| {
        module
            .functions
            .iter()
            .flat_map(|function| [format!("{}.{}", module.alias, function.name), function.name.to_owned()])
    });
    let mut choices: Vec<String> = match (earlier_words.last().copied(), module) {
        _ if prefix.starts_with('$') => variables.keys().map(|name| format!("${name}")).collect(),
        (Some("module"), _) => modules.iter().map(|module| module.name.to_owned()).collect(),
        (Some("scenario"), _) => SCENARIOS.iter().map(|(name, _)| (*name).to_owned()).collect(),
        (Some("-component"), Some(module)) => {
            module.components.iter().map(|component| component.name.to_owned()).collect()
        }
        (Some("-function"), Some(module)) => module.functions.iter().map(|function| function.name.to_owned()).collect(),
        (_, Some(_)) => ["-component", "-function", "-options"].map(String::from).to_vec(),
        (None, _) => COMMANDS.iter().map(|(form, _)| split_first_word(form).0.to_owned()).chain(calls).collect(),
        (Some("=" | "expect" | "help"), _) => calls.collect(),
        _ => Vec::new(),
    };
    choices.retain(|choice| choice.to_lowercase().starts_with(&prefix));
    choices.sort();
    choices.dedup();
    (start, choices)
}
