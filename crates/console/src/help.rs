//! Help and the reference page, both generated from the modules' declarations.

use crate::{
    call_target::{CallTarget, find_module},
    error::Result,
    module::{Module, join_lines},
    modules::SHIPPED_MODULES,
    scenario::SCENARIOS,
};

/// A longer first cell gets a line of its own.
const MAX_COLUMN_WIDTH: usize = 44;

pub(crate) const COMMANDS: [(&str, &str); 14] = [
    ("modules", "Lists the modules"),
    ("module NAME", "Shows a module's components and functions"),
    ("module NAME -component C -function F -options a,b", "Calls a function"),
    ("help NAME", "Tells of a module or a function"),
    ("let NAME = CALL", "Names a call's result, for $NAME to stand for"),
    ("set NAME = TEXT", "Names a text"),
    ("default NAME = TEXT", "The same, unless the scenario was given that name"),
    ("print TEXT", "Prints it"),
    ("expect CALL == TEXT", "Fails unless it holds. Also != < <= > >= contains, and $NAME for the call"),
    ("for NAME in a, b, $LINES", "Runs the lines up to end for each item, and each line of one"),
    ("repeat NUMBER", "Runs the lines up to end so many times"),
    ("end", "Ends a loop"),
    ("scenario FILE, NAME = TEXT", "Runs a file of commands, or a shipped scenario by its name"),
    ("quit", "Leaves"),
];

type TableRow = (String, &'static str);

fn list_component_rows(module: &Module) -> Vec<TableRow> {
    module.components.iter().map(|component| (component.name.to_owned(), component.summary)).collect()
}

fn list_function_rows(module: &Module) -> Vec<TableRow> {
    module.functions.iter().map(|function| (function.format_signature(), function.summary)).collect()
}

fn convert_rows(rows: &[(&str, &'static str)]) -> Vec<TableRow> {
    rows.iter().map(|(name, summary)| ((*name).to_owned(), *summary)).collect()
}

fn format_columns(rows: &[TableRow]) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).filter(|width| *width <= MAX_COLUMN_WIDTH).max().unwrap_or(0);
    join_lines(rows.iter().map(|(name, summary)| {
        if name.len() > width {
            format!("  {name}\n  {:width$}  {summary}", "")
        } else {
            format!("  {name:width$}  {summary}")
        }
    }))
}

fn format_markdown_table(heading: &str, rows: &[TableRow]) -> String {
    let rows: String = rows.iter().map(|(name, summary)| format!("| `{name}` | {summary} |\n")).collect();
    format!("\n| {heading} | |\n|---|---|\n{rows}")
}

pub(crate) fn format_module_list(modules: &[&Module]) -> String {
    let rows: Vec<_> =
        modules.iter().map(|module| (format!("{} ({})", module.name, module.alias), module.summary)).collect();
    format_columns(&rows)
}

pub(crate) fn format_module(module: &Module) -> String {
    let mut text = format!("{} ({}): {}\n", module.name, module.alias, module.summary);
    if !module.components.is_empty() {
        text += &format!("Components:\n{}\n", format_columns(&list_component_rows(module)));
    }
    text + "Functions:\n" + &format_columns(&list_function_rows(module))
}

/// `topic` is a module, a function, or empty for the overview.
pub(crate) fn format_topic(modules: &[&'static Module], topic: &str) -> Result<String> {
    if topic.is_empty() {
        let commands = format_columns(&convert_rows(&COMMANDS));
        let short_form = "The short form of a call is module/component.function a, b. Leave out the component, or the module too, as in: perft 3";
        return Ok(format!(
            "Commands:\n{commands}\n{short_form}\nScenarios:\n{}",
            format_columns(&convert_rows(&SCENARIOS))
        ));
    }
    if let Ok(module) = find_module(modules, topic) {
        return Ok(format_module(module));
    }
    let CallTarget { module, function, .. } = CallTarget::parse(modules, topic)?;
    Ok(match function {
        Some(function) => format!("{}.{}: {}", module.alias, function.format_signature(), function.summary),
        None => format_module(module),
    })
}

/// Returns the text of `docs/modules.md`.
pub fn format_reference() -> String {
    let mut text = "# Commands and modules\n\n`tabiya console --reference` writes this page from the declarations. [The console](console.md) says how to call them.\nAn option with `?` may be left out, and the first component is the default.\n".to_owned();
    text += &format_markdown_table("Command", &convert_rows(&COMMANDS));
    for module in SHIPPED_MODULES {
        text += &format!("\n## {}\n\n{}. For short, `{}`.\n", module.name, module.summary, module.alias);
        if !module.components.is_empty() {
            text += &format_markdown_table("Component", &list_component_rows(module));
        }
        text += &format_markdown_table("Function", &list_function_rows(module));
    }
    text
}
