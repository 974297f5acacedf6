//! Resolves a call, in its long or short form, to a module, a component and a function.

use crate::{
    error::{ConsoleError, Result},
    module::{Component, Function, Module},
    syntax::{find_unquoted, remove_quotes, split_first_word},
};

const FLAGS: [&str; 3] = ["component", "function", "options"];
/// The shortest suffix that selects a component, as `graphical` selects `ChessBoardGraphical`.
const MIN_SUFFIX_LENGTH: usize = 3;

pub(crate) struct CallTarget<'a> {
    pub(crate) module: &'static Module,
    pub(crate) component: Option<&'static Component>,
    pub(crate) function: Option<&'static Function>,
    /// Neither split nor expanded.
    pub(crate) options: &'a str,
}

pub(crate) fn find_module(modules: &[&'static Module], name: &str) -> Result<&'static Module> {
    let is_match = |module: &&Module| module.name.eq_ignore_ascii_case(name) || module.alias.eq_ignore_ascii_case(name);
    modules.iter().copied().find(is_match).ok_or_else(|| ConsoleError::UnknownModule { name: name.to_owned() })
}

fn find_component(module: &'static Module, name: &str) -> Result<&'static Component> {
    let suffix = remove_quotes(name).to_lowercase();
    let has_suffix =
        |component: &&Component| suffix.len() >= MIN_SUFFIX_LENGTH && component.name.to_lowercase().ends_with(&suffix);
    let exact_match = module.components.iter().find(|component| component.name.eq_ignore_ascii_case(&suffix));
    exact_match.or_else(|| module.components.iter().find(has_suffix)).ok_or_else(|| ConsoleError::UnknownComponent {
        name: name.to_owned(),
        choices: module.components.iter().map(|component| component.name.to_owned()).collect(),
    })
}

fn find_function(module: &'static Module, name: &str) -> Result<&'static Function> {
    let function = module.functions.iter().find(|function| function.name.eq_ignore_ascii_case(remove_quotes(name)));
    function.ok_or_else(|| ConsoleError::UnknownFunction {
        name: name.to_owned(),
        choices: module.functions.iter().map(|function| function.name.to_owned()).collect(),
    })
}

/// Returns the index in [`FLAGS`] of the flag that follows the whitespace at the start of `text`.
fn parse_flag(text: &str) -> Option<usize> {
    let word =
        text.strip_prefix(char::is_whitespace)?.strip_prefix(['-', '–', '—'])?.split(char::is_whitespace).next()?;
    FLAGS.iter().position(|flag| flag.eq_ignore_ascii_case(word.trim_start_matches('-')))
}

impl<'a> CallTarget<'a> {
    pub(crate) fn parse(modules: &[&'static Module], text: &'a str) -> Result<CallTarget<'a>> {
        match split_first_word(text) {
            (word, rest) if word.eq_ignore_ascii_case("module") => Self::parse_long_form(modules, rest),
            _ => Self::parse_short_form(modules, text),
        }
    }

    fn new(
        module: &'static Module,
        component: Option<&str>,
        function: Option<&str>,
        options: &'a str,
    ) -> Result<CallTarget<'a>> {
        let component = component.map(|name| find_component(module, name)).transpose()?;
        let function = function.map(|name| find_function(module, name)).transpose()?;
        Ok(CallTarget { module, component, function, options })
    }

    /// Parses `NAME -component C -function F -options a,b`, with the flags in any order.
    fn parse_long_form(modules: &[&'static Module], text: &'a str) -> Result<CallTarget<'a>> {
        let offsets: Vec<usize> = find_unquoted(text, |rest| parse_flag(rest).is_some()).chain([text.len()]).collect();
        let mut values = [None; FLAGS.len()];
        for part in offsets.array_windows().map(|&[start, end]| &text[start..end]) {
            if let Some(index) = parse_flag(part)
                && values[index].replace(split_first_word(part).1).is_some()
            {
                return Err(ConsoleError::DuplicateParameter { name: format!("-{}", FLAGS[index]) });
            }
        }
        let module = find_module(modules, text[..offsets[0]].trim())?;
        match values {
            [_, None, Some(_)] => Err(ConsoleError::OptionsWithoutFunction),
            [component, function, options] => Self::new(module, component, function, options.unwrap_or_default()),
        }
    }

    /// Parses `module/component.function a, b`. The component is optional, and so is the module of a unique function.
    fn parse_short_form(modules: &[&'static Module], text: &'a str) -> Result<CallTarget<'a>> {
        let (word, options) = split_first_word(text);
        if let Some((path, function)) = word.rsplit_once('.') {
            let (name, component) =
                path.split_once('/').map_or((path, None), |(name, component)| (name, Some(component)));
            return Self::new(find_module(modules, name)?, component, Some(function), options);
        }
        let has_function =
            |module: &&Module| module.functions.iter().any(|function| function.name.eq_ignore_ascii_case(word));
        let owners: Vec<&Module> = modules.iter().copied().filter(has_function).collect();
        match owners[..] {
            [owner] => Self::new(owner, None, Some(word), options),
            [] => Err(ConsoleError::UnknownCommand { name: word.to_owned() }),
            _ => Err(ConsoleError::AmbiguousFunction {
                candidates: owners.iter().map(|owner| format!("{}.{word}", owner.alias)).collect(),
            }),
        }
    }
}
