//! The macros of `tabiya-messages`. Use them through that crate.

mod catalogue;
mod derive;
mod expand;

use proc_macro::TokenStream;
use quote::quote;
use syn::{
    DeriveInput, Expr, Ident, LitStr, Token,
    parse::{ParseStream, Parser},
    parse_macro_input,
};

use crate::expand::{Variable, expand_message};

/// Creates a `Message`: `message!("count-moves", count = 3)`. `count` alone is short for `count = count`.
#[proc_macro]
pub fn message(input: TokenStream) -> TokenStream {
    let parse_call = |input: ParseStream| {
        let id: LitStr = input.parse()?;
        let mut variables = Vec::new();
        while !input.is_empty() && input.parse::<Token![,]>().map(|_| !input.is_empty())? {
            let name: Ident = input.parse()?;
            let value = if input.parse::<Option<Token![=]>>()?.is_some() {
                let expression: Expr = input.parse()?;
                quote!(&(#expression))
            } else {
                quote!(&#name)
            };
            variables.push(Variable { name, value });
        }
        expand_message(&id.value(), id.span(), &variables)
    };
    parse_call.parse(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Implements `Localize`, `ToArgument` and `Display`.
///
/// | Attribute | On | Effect |
/// |---|---|---|
/// | `#[localize(prefix = "p")]` | the type | The variant `TwoWords` has the id `p-two-words`; a struct has the id `p` |
/// | `#[localize(transparent)]` | a variant with one field | Uses the field's message |
/// | `#[localize(skip)]` | a field | Does not pass it. Other fields are variables of the same name |
#[proc_macro_derive(Localize, attributes(localize))]
pub fn derive_localize(input: TokenStream) -> TokenStream {
    derive::expand_derive(&parse_macro_input!(input as DeriveInput))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
