//! The declaration of a module, from which its help, completion and reference page are generated.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use tabiya_engines::LocalFuture;

use crate::{
    error::{ConsoleError, Result},
    host::Host,
    syntax::split_items,
    workspace::Workspace,
};

pub struct Module {
    pub name: &'static str,
    /// The name in the short form of a call.
    pub alias: &'static str,
    pub summary: &'static str,
    /// Interchangeable implementations. The first is the default.
    pub components: &'static [Component],
    pub functions: &'static [Function],
}

pub struct Component {
    pub name: &'static str,
    pub summary: &'static str,
}

pub struct Function {
    pub name: &'static str,
    /// An optional one ends in `?`. The last takes the rest of the line, including commas.
    pub options: &'static [&'static str],
    pub summary: &'static str,
    /// The index of an option that names a file to write. A scenario checks that path before it starts.
    pub output_option: Option<usize>,
    pub run: for<'a> fn(Call<'a>) -> LocalFuture<'a, Result<String>>,
}

/// Declares a [`Function`]: its name, options and summary, and a body that may use `.await` and `?`.
#[macro_export]
macro_rules! function {
    ($name:literal ($($option:literal),*) $summary:literal, |$call:ident| $body:expr) => {
        $crate::Function {
            name: $name,
            options: &[$($option),*],
            summary: $summary,
            output_option: None,
            run: |$call| Box::pin(async move {
                let result = $body;
                Ok(result.to_string())
            }),
        }
    };
}

/// The context and the option values of one invocation of a [`Function`].
pub struct Call<'a> {
    pub bench: &'a mut Workspace,
    pub host: &'a dyn Host,
    /// The name of the selected component.
    pub component: &'static str,
    /// False if `component` is only the module's default.
    pub is_component_explicit: bool,
    pub(crate) function: &'static Function,
    pub(crate) options: Vec<String>,
}

impl Call<'_> {
    /// Returns an empty string if the option was omitted.
    pub fn get_text(&self, index: usize) -> String {
        self.options.get(index).cloned().unwrap_or_default()
    }

    /// Returns `None` if the option was omitted or is empty.
    pub fn get_optional_text(&self, index: usize) -> Option<String> {
        self.options.get(index).filter(|text| !text.is_empty()).cloned()
    }

    pub fn parse_number<T: FromStr>(&self, index: usize) -> Result<T> {
        let text = self.get_text(index);
        text.parse().map_err(|_| ConsoleError::InvalidNumber { option: self.get_option_name(index), text })
    }

    pub fn parse_number_in(&self, index: usize, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.parse_number(index)?;
        if !range.contains(&number) {
            let option = self.get_option_name(index);
            return Err(ConsoleError::OutOfRange { option, min: *range.start(), max: *range.end() });
        }
        Ok(number)
    }

    /// Like [`Call::parse_number`], but returns `default` if the option was omitted.
    pub fn number_or<T: FromStr>(&self, index: usize, default: T) -> Result<T> {
        if self.get_optional_text(index).is_some() { self.parse_number(index) } else { Ok(default) }
    }

    fn get_option_name(&self, index: usize) -> &'static str {
        self.function.options.get(index).map_or("", |name| name.trim_end_matches('?'))
    }
}

impl Function {
    /// Returns, for example, `perft(depth)`.
    pub fn format_signature(&self) -> String {
        format!("{}({})", self.name, self.options.join(", "))
    }

    /// Splits `text` into this function's options. Variables are not expanded.
    pub(crate) fn split_options<'a>(&self, text: &'a str) -> Result<Vec<&'a str>> {
        let required_count = self.options.iter().filter(|name| !name.ends_with('?')).count();
        let mut options = split_items(text, self.options.len());
        // One pair of quotes may enclose all the options.
        if let [only] = options[..]
            && required_count > 1
        {
            options = split_items(only, self.options.len());
        }
        if !(required_count..=self.options.len()).contains(&options.len()) {
            return Err(ConsoleError::OptionCount { signature: self.format_signature() });
        }
        Ok(options)
    }
}

/// Formats a result that has several items, one per line, so that `for` can iterate over it.
pub(crate) fn join_lines(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join("\n")
}
