//! `#[derive(Localize)]`.

use heck::ToKebabCase;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Fields, LitStr, Variant};

use crate::expand::{Variable, expand_message};

#[derive(Default)]
struct AttributeOptions {
    prefix: Option<String>,
    is_transparent: bool,
    is_skipped: bool,
}

fn parse_options(attributes: &[Attribute]) -> syn::Result<AttributeOptions> {
    let mut options = AttributeOptions::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("localize")) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "prefix" => options.prefix = Some(meta.value()?.parse::<LitStr>()?.value()),
                "transparent" => options.is_transparent = true,
                "skip" => options.is_skipped = true,
                _ => return Err(meta.error("expected `prefix`, `transparent` or `skip`")),
            }
            Ok(())
        })?;
    }
    Ok(options)
}

/// Returns the match arm that turns `path` with `fields` into the message `id`. Tuple fields are not passed.
fn expand_arm(path: &TokenStream, fields: &Fields, id: &str, span: Span) -> syn::Result<TokenStream> {
    let mut variables = Vec::new();
    for field in fields {
        if let Some(name) = &field.ident
            && !parse_options(&field.attrs)?.is_skipped
        {
            variables.push(Variable { name: name.clone(), value: quote!(#name) });
        }
    }
    let names = variables.iter().map(|variable| &variable.name);
    let message = expand_message(id, span, &variables)?;
    Ok(quote!(#path { #(#names,)* .. } => #message))
}

fn expand_variant(variant: &Variant, prefix: &str) -> syn::Result<TokenStream> {
    let name = &variant.ident;
    if !parse_options(&variant.attrs)?.is_transparent {
        let id = format!("{prefix}-{}", name.to_string().to_kebab_case());
        return expand_arm(&quote!(Self::#name), &variant.fields, &id, name.span());
    }
    match variant.fields.members().collect::<Vec<_>>().as_slice() {
        [member] => Ok(quote!(Self::#name { #member: inner } => ::tabiya_messages::Localize::to_message(inner))),
        _ => Err(Error::new(name.span(), "a transparent variant must have exactly one field")),
    }
}

pub fn expand_derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let prefix = parse_options(&input.attrs)?
        .prefix
        .ok_or_else(|| Error::new(name.span(), "expected #[localize(prefix = \"...\")]"))?;
    let arms = match &input.data {
        Data::Enum(data) => {
            data.variants.iter().map(|variant| expand_variant(variant, &prefix)).collect::<syn::Result<_>>()?
        }
        Data::Struct(data) => vec![expand_arm(&quote!(Self), &data.fields, &prefix, name.span())?],
        Data::Union(_) => return Err(Error::new(name.span(), "expected an enum or a struct")),
    };
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    Ok(quote! {
        impl #impl_generics ::tabiya_messages::Localize for #name #type_generics #where_clause {
            fn to_message(&self) -> ::tabiya_messages::Message {
                match self { #(#arms,)* }
            }
        }

        impl #impl_generics ::tabiya_messages::ToArgument for #name #type_generics #where_clause {
            fn to_argument(&self) -> ::tabiya_messages::Argument {
                ::tabiya_messages::Argument::Message(::tabiya_messages::Localize::to_message(self))
            }
        }

        impl #impl_generics ::std::fmt::Display for #name #type_generics #where_clause {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&::tabiya_messages::Localize::to_message(self), formatter)
            }
        }
    })
}
