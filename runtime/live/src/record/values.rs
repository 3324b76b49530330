//! Converts between the interpreter's words and a trace's values.

use usgraph_program::expr::Word;
use usgraph_program::interface::{Cell, Interface, Type, name_from, name_parts};
use usgraph_program::interpret::Game;
use usgraph_runtime::{Entity, Name};

use crate::trace::{Float, Value, Values};

pub(crate) fn value(interface: &Interface, ty: Type, part: impl Fn(u8) -> Word) -> Value {
    let word = part(0);
    match ty {
        Type::Float => Value::Float(Float(word.float())),
        Type::Int => u64::try_from(word.int()).map_or(Value::Negative(word.int()), Value::Whole),
        Type::Bool => Value::Bool(word.bool()),
        Type::Vec3 => Value::Vec3([0, 1, 2].map(|index| Float(part(index).float()))),
        Type::Rotator => {
            let [pitch, yaw, roll] = [0, 1, 2].map(|index| Float(part(index).float()));
            Value::Rotator { pitch, yaw, roll }
        }
        Type::Name | Type::Class => Value::Variant(interface.spelling(name_from(&[word, part(1)]))),
        Type::Entity => word.entity().map_or(Value::None, |entity| Value::Whole(entity.id())),
        Type::Enum(id) => Value::Variant(interface.enums[id].variants[word.0 as usize].name.clone()),
    }
}

/// The parts of a recorded value as this type, if it can be one. Parts that the type lacks are zero.
pub fn words(interface: &Interface, ty: Type, value: &Value) -> Option<[Word; 3]> {
    let word = match (ty, value) {
        (Type::Vec3, Value::Vec3(parts)) => return Some(parts.map(|part| part.0.into())),
        (Type::Rotator, Value::Rotator { pitch, yaw, roll }) => return Some([pitch, yaw, roll].map(|it| it.0.into())),
        (Type::Float, Value::Float(value)) => value.0.into(),
        (Type::Float, &Value::Whole(value)) => (value as f32).into(),
        (Type::Float, &Value::Negative(value)) => (value as f32).into(),
        (Type::Int, &Value::Whole(value)) => i32::try_from(value).ok()?.into(),
        (Type::Int, &Value::Negative(value)) => value.into(),
        (Type::Bool, &Value::Bool(value)) => value.into(),
        (Type::Entity, Value::None) => Word(0),
        (Type::Entity, &Value::Whole(id)) => Some(Entity::new(id)).into(),
        // A variant or a name called `inf` or `NaN` reads back as a float.
        (Type::Enum(id), Value::Variant(_) | Value::Float(_)) => {
            let name = value.to_string();
            Word(interface.enums[id].variants.iter().position(|variant| variant.name == name)? as u64)
        }
        (Type::Name | Type::Class, Value::Variant(_) | Value::Float(_)) => {
            let [low, high] = name_parts(Name::new(&value.to_string()));
            return Some([low, high, Word(0)]);
        }
        _ => return None,
    };
    Some([word, Word(0), Word(0)])
}

pub(crate) fn blackboard(interface: &Interface, game: &dyn Game) -> Values {
    let read = |key, ty| value(interface, ty, |part| game.read(Cell { key, part }));
    interface.keys.entries().map(|(id, key)| (key.name.clone(), read(id, key.ty))).collect()
}

/// The keys that differ from `before`.
pub(crate) fn changes(before: &Values, interface: &Interface, game: &dyn Game) -> Values {
    let mut now = blackboard(interface, game);
    now.retain(|name, value| before.get(name) != Some(value));
    now
}
