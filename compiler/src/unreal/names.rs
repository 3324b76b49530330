//! The reflected name of each thing in a graph. Unreal ignores case, so names are one to one even without it.

use std::fmt::Write;

use crate::expr::Word;
use crate::ids::{EnumId, ListId};
use crate::interface::{EnumName, Interface, Type, Variable, name_from};

/// What follows a prefix such as `Key_`: `on_fire` is `On_Fire`. Any other name starts with a digit: one with
/// capitals lists their places (`aB` is `1_aB`), and the rest are spelt in hexadecimal where they must be.
pub fn stem(source: &str) -> String {
    let lower = source.to_ascii_lowercase();
    let ordinary = source.split('_').all(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric()))
        && !["_implementation", "_validate"].iter().any(|end| lower.ends_with(end));
    if !ordinary {
        return source.chars().fold("0x_".to_owned(), |mut text, c| {
            let _ = match c {
                'a'..='y' | '0'..='9' => write!(text, "{c}"),
                _ => write!(text, "z{:x}z", u32::from(c)),
            };
            text
        });
    }
    if lower != source {
        let places = source.match_indices(|c: char| c.is_ascii_uppercase()).map(|(at, _)| at.to_string());
        return format!("{}_{source}", places.collect::<Vec<_>>().join("c"));
    }
    source.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect::<Vec<_>>().join("_")
}

/// The name of a graph's files, and of its types after their one-letter prefix.
pub fn base(interface: &Interface) -> String {
    format!("Usgraph_{}", stem(&interface.name))
}

pub fn component(interface: &Interface) -> String {
    format!("U{}", base(interface))
}

pub fn record(interface: &Interface, list: ListId) -> String {
    format!("F{}_Record_{}", base(interface), stem(&interface.lists[list].name))
}

pub fn enumeration(interface: &Interface, id: EnumId) -> String {
    let own = match &interface.enums[id].name {
        EnumName::Declared(own) | EnumName::Key(own) => format!("Enum_{}", stem(own)),
        EnumName::Field { list, field } => format!("List_{}_Field_{}", stem(list), stem(field)),
        EnumName::Param { task, param } => format!("Task_{}_In_{}", stem(task), stem(param)),
    };
    format!("E{}_{own}", base(interface))
}

/// The engine hides a variant whose name ends in `_MAX`, taking it for the count.
pub fn variant(source: &str) -> String {
    let name = format!("Is_{}", stem(source));
    if name.to_ascii_lowercase().ends_with("_max") { name + "_" } else { name }
}

/// The engine's classes that `entity(…)` or `class(…)` is likely to name, and their headers.
const ENGINE_CLASSES: [(&str, &str); 10] = [
    ("UObject", "UObject/Object.h"),
    ("AActor", "GameFramework/Actor.h"),
    ("APawn", "GameFramework/Pawn.h"),
    ("ACharacter", "GameFramework/Character.h"),
    ("AController", "GameFramework/Controller.h"),
    ("APlayerController", "GameFramework/PlayerController.h"),
    ("APlayerState", "GameFramework/PlayerState.h"),
    ("AAIController", "AIController.h"),
    ("UActorComponent", "Components/ActorComponent.h"),
    ("USceneComponent", "Components/SceneComponent.h"),
];

/// The class of an entity or the base of a class, and its header if it is the engine's. A game's class without a prefix is an actor.
pub fn class(variable: &Variable) -> (String, Option<&'static str>) {
    let written = variable.base_class.as_deref().unwrap_or("Object");
    if let Some(&(class, header)) = ENGINE_CLASSES.iter().find(|(class, _)| *class == written || &class[1..] == written)
    {
        return (class.to_owned(), Some(header));
    }
    let prefixed = matches!(written.as_bytes(), [b'A' | b'U', b'A'..=b'Z', ..])
        && !matches!(written.as_bytes(), [_, b'I', b'A'..=b'Z', ..]);
    (if prefixed { written.to_owned() } else { format!("A{written}") }, None)
}

/// As a parameter. A property differs only for an entity and a string.
pub fn value_type(interface: &Interface, variable: &Variable) -> String {
    match variable.ty {
        Type::Float => "float".into(),
        Type::Int => "int32".into(),
        Type::Bool => "bool".into(),
        Type::Vec3 => "FVector".into(),
        Type::Entity => format!("{}*", class(variable).0),
        Type::Rotator => "FRotator".into(),
        // The header tool declares an event's string so, whatever its header says.
        Type::Name if variable.base_class.as_deref() == Some("String") => "const FString&".into(),
        Type::Name => format!("F{}", variable.base_class.as_deref().unwrap_or("Name")),
        Type::Class => format!("TSubclassOf<{}>", class(variable).0),
        Type::Enum(id) => enumeration(interface, id),
    }
}

pub fn property_type(interface: &Interface, variable: &Variable) -> String {
    match variable.ty {
        Type::Entity => format!("TObjectPtr<{}>", class(variable).0),
        _ => value_type(interface, variable).trim_start_matches("const ").trim_end_matches('&').into(),
    }
}

fn is_tag(variable: &Variable) -> bool {
    variable.ty == Type::Name && variable.base_class.as_deref() == Some("GameplayTag")
}

pub fn default(interface: &Interface, variable: &Variable) -> String {
    let ty = property_type(interface, variable);
    let literal = |&word: &Word| crate::cpp::names::literal(variable.ty.kind(), word);
    match variable.ty {
        Type::Vec3 | Type::Rotator => {
            format!("{ty}({})", variable.default.iter().map(literal).collect::<Vec<_>>().join(", "))
        }
        Type::Entity | Type::Class => "nullptr".into(),
        Type::Name if name_from(&variable.default).to_bits() == 0 => format!("{ty}()"),
        Type::Name => {
            let own = text(&interface.spelling(name_from(&variable.default)));
            if is_tag(variable) { format!("UsgraphDetail::TagNamed({own})") } else { format!("{ty}({own})") }
        }
        Type::Enum(id) => {
            let own = &interface.enums[id].variants[variable.default[0].int() as usize];
            format!("{}::{}", enumeration(interface, id), variant(&own.name))
        }
        _ => literal(&variable.default[0]),
    }
}

/// A name as a `TCHAR` literal.
pub fn text(name: &str) -> String {
    let spelt = |c: char| match c {
        '"' | '\\' | '?' => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        _ => format!("\\U{:08X}", u32::from(c)),
    };
    format!("TEXT(\"{}\")", name.chars().map(spelt).collect::<String>())
}

#[test]
fn stems_stay_apart_without_case() {
    let sources = ["on_fire", "ab", "a_b", "aB", "AB", "a__b", "é", "a_implementation"];
    let expected = ["On_Fire", "Ab", "A_B", "1_aB", "0c1_AB", "0x_az5fzz5fzb", "0x_ze9z", "0x_az5fzimplementation"];
    assert_eq!(sources.map(stem), expected);
}
