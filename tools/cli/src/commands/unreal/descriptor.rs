//! A `.uproject` as the build tool reads it, with trailing commas and names in any case, and edits that keep its layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};

pub fn parse(text: &str) -> Result<CstRootNode, String> {
    let options = ParseOptions {
        allow_trailing_commas: true,
        allow_comments: false,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    CstRootNode::parse(text, &options).map_err(|error| format!("this is not valid JSON: {error}"))
}

pub fn member(object: &CstObject, name: &str) -> Result<Option<CstNode>, String> {
    let mut members = object.properties();
    members.retain(|member| member.decoded_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    if members.len() > 1 {
        return Err(format!("it has `{name}` twice; join them"));
    }
    Ok(members.first().and_then(|member| member.value()))
}

pub fn string(node: &CstNode) -> Option<String> {
    node.as_string_lit()?.decoded_value().ok()
}

/// None if it is missing, or is no string.
pub fn string_member(object: &CstObject, name: &str) -> Result<Option<String>, String> {
    Ok(member(object, name)?.as_ref().and_then(string))
}

/// Adds an empty one if it is missing.
pub fn list(object: &CstObject, name: &str) -> Result<CstArray, String> {
    let node = member(object, name)?.or_else(|| object.append(name, CstInputValue::Array(Vec::new())).value());
    node.and_then(|node| node.as_array()).ok_or_else(|| format!("its `{name}` is not a list"))
}

/// Adds an empty one if it is missing.
pub fn object(outer: &CstObject, name: &str) -> Result<CstObject, String> {
    let node = member(outer, name)?.or_else(|| outer.append(name, CstInputValue::Object(Vec::new())).value());
    node.and_then(|node| node.as_object()).ok_or_else(|| format!("its `{name}` is not an object"))
}

pub fn objects(list: &CstArray) -> impl Iterator<Item = CstObject> {
    list.elements().into_iter().filter_map(|item| item.as_object())
}
