//! Stands in for Unreal's header tool: applies the rules that we know of, and writes the `.generated.h` files.

mod lint;
mod parse;
mod tests;

pub use lint::lint;
pub use parse::{Header, parse};

use self::parse::{Kind, Reflected};

/// The text of the header's `.generated.h`.
pub fn generated_header(header: &Header) -> String {
    let id = format!("FID_{}", header.stem);
    let mut text =
        format!("#pragma once\n#include \"UObject/Object.h\"\n#undef CURRENT_FILE_ID\n#define CURRENT_FILE_ID {id}\n");
    for ty in header.types.iter().filter(|ty| ty.kind != Kind::Enum) {
        let properties: Vec<&str> = ty.properties.iter().map(|property| &*property.name).collect();
        let (properties, parent) = (properties.join(", "), ty.parent.as_deref().unwrap_or_default());
        let body = match ty.kind {
            Kind::Class => {
                let flags = if ty.has("Abstract") { "CLASS_Abstract" } else { "CLASS_None" };
                format!("STANDIN_CLASS({}, {parent}, {flags}, {properties})", ty.name)
            }
            _ => format!("STANDIN_STRUCT({properties})"),
        };
        text += &format!("#define {id}_{}_GENERATED_BODY {body}\n", ty.body_line);
    }
    text
}

/// The bodies of the header's events. With no Blueprint to override it, an event calls its C++ implementation;
/// and on an object that is garbage it does nothing.
pub fn generated_source(header: &Header) -> String {
    let events = |ty: &Reflected| -> String {
        let events = ty.functions.iter().filter(|function| function.has("BlueprintNativeEvent"));
        let body = |function: &parse::Member| {
            let params: Vec<String> = function.params.iter().map(|(ty, name)| format!("{ty} {name}")).collect();
            let names: Vec<&str> = function.params.iter().map(|(_, name)| &**name).collect();
            let (params, names, name) = (params.join(", "), names.join(", "), &function.name);
            let (returns, class) = (&function.ty, &ty.name);
            let call = format!("IsValid(this) ? {name}_Implementation({names}) : {returns}()");
            format!("{returns} {class}::{name}({params}) {{ return {call}; }}\n")
        };
        events.map(body).collect()
    };
    format!("#include \"{}.h\"\n{}", header.stem, header.types.iter().map(events).collect::<String>())
}
