//! The expression that builds a message.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Ident, ext::IdentExt};

use crate::catalogue::get_catalogue;

pub struct Variable {
    pub name: Ident,
    /// An expression that evaluates to a reference.
    pub value: TokenStream,
}

/// Fails if the English catalogue lacks `id`, or its text uses a variable that is not in `variables`.
pub fn expand_message(id: &str, span: Span, variables: &[Variable]) -> syn::Result<TokenStream> {
    let catalogue = get_catalogue().map_err(|error| Error::new(span, error))?;
    let entry = catalogue.get_entry(id).map_err(|error| Error::new(span, error))?;
    let names: Vec<String> = variables.iter().map(|variable| variable.name.unraw().to_string()).collect();
    let required = catalogue.collect_variables(id).map_err(|error| Error::new(span, error))?;
    if let Some(missing) = required.iter().find(|name| !names.contains(name)) {
        return Err(Error::new(span, format!("the message `{id}` uses ${missing}, which is not supplied")));
    }
    let path = &entry.path;
    let values = variables.iter().map(|variable| &variable.value);
    Ok(quote!({
        // Makes Cargo repeat the check when the catalogue changes.
        const _: &[u8] = include_bytes!(#path);
        ::tabiya_messages::Message::new(#id)
            #(.with_argument(#names, ::tabiya_messages::ToArgument::to_argument(#values)))*
    }))
}
