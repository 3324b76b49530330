//! Values as people write them and as JSON.

use usgraph_runtime::{Entity, Name};

use crate::expr::Word;
use crate::ids::ListId;
use crate::interface::{Interface, Type, Variable, name_from, name_parts};
use crate::interpret::Activity;

/// The shortest form that reads back the same, or a string where JSON has no such number.
pub fn json_float(value: f32) -> String {
    if value.is_finite() { format!("{value:?}") } else { format!("\"{value}\"") }
}

/// `words` holds the value's parts.
pub fn json(interface: &Interface, ty: Type, words: &[Word]) -> String {
    match ty {
        Type::Float => json_float(words[0].float()),
        Type::Name | Type::Class if name_from(words) == Name::NONE => "null".into(),
        Type::Name | Type::Class => text(interface, ty, words),
        Type::Vec3 | Type::Rotator => {
            format!("[{}]", words.iter().map(|part| json_float(part.float())).collect::<Vec<_>>().join(","))
        }
        Type::Enum(_) => format!("\"{}\"", text(interface, ty, words)),
        Type::Entity if words[0].entity().is_none() => "null".into(),
        Type::Int | Type::Bool | Type::Entity => text(interface, ty, words),
    }
}

/// As a graph would write it, and exact.
pub fn text(interface: &Interface, ty: Type, words: &[Word]) -> String {
    let float = |word: &Word| format!("{:?}", word.float()).trim_end_matches(".0").to_owned();
    let floats = || words.iter().map(float).collect::<Vec<_>>().join(", ");
    match ty {
        Type::Float => float(&words[0]),
        Type::Int => words[0].int().to_string(),
        Type::Bool => words[0].bool().to_string(),
        Type::Vec3 => format!("vec3({})", floats()),
        Type::Rotator => format!("rotator({})", floats()),
        Type::Name | Type::Class => match name_from(words) {
            Name::NONE => "none".into(),
            // No spelling holds a control character, so JSON takes this too.
            name => format!("\"{}\"", interface.spelling(name).replace('\\', "\\\\").replace('"', "\\\"")),
        },
        Type::Entity => words[0].entity().map_or("none".into(), |entity| entity.id().to_string()),
        Type::Enum(id) => interface.enums[id].variants[words[0].int() as usize].name.clone(),
    }
}

/// As in `walk(to: vec3(1, 0, 0))`.
pub fn call(interface: &Interface, activity: Activity, words: &[Word]) -> String {
    with_arguments(interface, activity.name(interface), activity.arguments(interface, words))
}

/// As in `noise(loudness: 0.8)`.
pub fn event(interface: &Interface, event: ListId, mut words: &[Word]) -> String {
    let list = interface.list(event);
    let fields = list.fields.iter().map_while(|field| Some((field, words.split_off(..usize::from(field.ty.parts()))?)));
    with_arguments(interface, &list.name, fields.collect())
}

fn with_arguments(interface: &Interface, name: &str, arguments: Vec<(&Variable, &[Word])>) -> String {
    let written =
        arguments.iter().map(|(param, words)| format!("{}: {}", param.name, text(interface, param.ty, words)));
    if arguments.is_empty() { name.to_owned() } else { format!("{name}({})", written.collect::<Vec<_>>().join(", ")) }
}

/// A score or an input for reading at a glance: to three decimals, but never 0 unless it is.
pub fn rounded(value: f32) -> String {
    if value != 0.0 && value.is_finite() && !(0.001..1e6).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Puts what [`parse`] gave among the parts of a variable.
pub fn put(parts: &mut [Word], part: usize, word: Word) {
    match parts {
        // Only a name has two parts.
        [low, high] => [*low, *high] = name_parts(Name::from_bits(word.0)),
        _ => parts[part] = word,
    }
}

/// A name's text, which may stand in double quotes.
pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Reads one part of a vector or a rotator, or any other value whole, in any letter case.
///
/// # Errors
/// What was expected, such as "a number".
pub fn parse(interface: &Interface, ty: Type, text: &str) -> Result<Word, String> {
    let lower = text.to_lowercase();
    match ty {
        Type::Name | Type::Class if text.contains(char::is_control) => Err("a name on one line, without tabs".into()),
        Type::Name | Type::Class => Ok(Word(Name::new(unquoted(text)).to_bits())),
        Type::Float | Type::Vec3 | Type::Rotator => text.parse::<f32>().map(Word::from).map_err(|_| "a number".into()),
        Type::Int => whole::<i32>(text).map(Word::from).ok_or_else(|| "a whole number that fits 32 bits".into()),
        Type::Bool => match lower.as_str() {
            "true" | "yes" | "1" => Ok(true.into()),
            "false" | "no" | "0" => Ok(false.into()),
            _ => Err("`true` or `false`".into()),
        },
        Type::Entity if lower == "none" || lower == "null" => Ok(None.into()),
        Type::Entity => match whole::<u64>(text) {
            Some(id) if id < u64::MAX => Ok(Some(Entity::new(id)).into()),
            _ => Err("an entity's number or `none`".into()),
        },
        Type::Enum(id) => {
            let names = || interface.enums[id].variants.iter().map(|variant| variant.name.as_str());
            let listed = || names().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
            position(names(), text).map(|index| (index as i32).into()).ok_or_else(|| format!("one of {}", listed()))
        }
    }
}

/// Spreadsheets write `3.0` for 3.
fn whole<T: std::str::FromStr>(text: &str) -> Option<T> {
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// Finds a name that is exactly `wanted`, or else the only one that differs from it in letter case alone.
pub fn position<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| {
        let lower = |name: &'a str| name.chars().flat_map(char::to_lowercase);
        let wanted = || wanted.chars().flat_map(char::to_lowercase);
        let mut alike = names.enumerate().filter(|(_, name)| lower(name).eq(wanted()));
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    })
}

/// The name that `wanted` is likeliest to be a slip for, if any is close.
pub fn nearest<'a>(names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<&'a str> {
    let wanted: String = wanted.to_lowercase().chars().take(100).collect();
    let distances = names.map(|name| (strsim::osa_distance(&name.to_lowercase(), &wanted), name));
    distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3)).min().map(|(_, name)| name)
}

/// The end of a message about an unknown name: the nearest known one, or else some of them.
pub fn suggestion<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> String {
    const LISTED: usize = 12;
    if let Some(name) = nearest(names.clone(), wanted) {
        return format!("; did you mean `{name}`?");
    }
    let listed: Vec<String> = names.clone().take(LISTED).map(|name| format!("`{name}`")).collect();
    let more = if names.count() > LISTED { " and more" } else { "" };
    if listed.is_empty() { String::new() } else { format!("; there is {}{more}", listed.join(", ")) }
}
