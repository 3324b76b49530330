//! The C++ name of each thing in a graph. It follows from the source name alone, one to one.

use std::fmt::Write;

use crate::expr::{Kind, Word};
use crate::ids::{EnumId, ListId};
use crate::interface::{Cell, EnumName, Interface, Type};

/// Keywords; lower-case macros of the C library, Windows and Unreal; and hooks that a game defines beside its tasks.
/// A word added here would rename what games have written, so a new hook must have a capital.
const TAKEN: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for \
    friend goto if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq \
    private protected public register reinterpret_cast requires restrict return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename typeof \
    union unsigned using virtual void volatile wchar_t while xor xor_eq \
    alloca assert assert_perror be16toh be32toh be64toh complex errno htobe16 htobe32 htobe64 htole16 htole32 htole64 \
    i386 le16toh le32toh le64toh linux major makedev math_errhandling minor mips offsetof sa_handler sa_sigaction \
    setjmp sigsetjmp st_atime st_ctime st_mtime stderr stdin stdout strdupa strndupa sun unix va_arg va_copy va_end \
    va_start environ h_addr h_errno howmany isset nil roundup s_addr typeof_unqual \
    cdecl exception_code exception_info far hyper interface max min near pascal small \
    check checkCode checkNoEntry checkNoRecursion checkNoReentry checkSlow checkf checkfSlow ensure ensureAlways \
    ensureAlwaysMsgf ensureMsgf unimplemented verify verifySlow verifyf \
    int8 int16 int32 int64 uint8 uint16 uint32 uint64 \
    abort std usgraph usl";

/// A name as it is; with `_` after it if it is taken, or starts with a capital as macros do; or, if C++ reserves its
/// shape or it is not ASCII, after `X_` with each awkward character spelt in hexadecimal between two `Z`s.
pub fn name(source: &str) -> String {
    let ordinary = source.starts_with(|c: char| c.is_ascii_alphabetic())
        && source.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !source.ends_with('_')
        && !source.contains("__");
    if !ordinary {
        return format!("X_{}", spelt_out(source));
    }
    let taken = source.starts_with(|c: char| c.is_ascii_uppercase()) || TAKEN.split(' ').any(|word| word == source);
    if taken { format!("{source}_") } else { source.to_owned() }
}

/// The brain's member function that sends an event.
pub fn send(event: &str) -> String {
    format!("send_{}", name(event))
}

/// The game's optional member function that gives a list as a slice.
pub fn slice(list: &str) -> String {
    name(&format!("{list}_slice"))
}

fn spelt_out(source: &str) -> String {
    source.chars().fold(String::new(), |mut text, c| {
        let _ = match c {
            'a'..='z' | 'A'..='Y' | '0'..='9' => write!(text, "{c}"),
            _ => write!(text, "Z{:x}Z", u32::from(c)),
        };
        text
    })
}

/// The namespace that holds an enum, inside the graph's own, and its name there. No user's name can hide these
/// namespaces, since none comes out capitalised without an underscore.
pub fn enum_place(interface: &Interface, id: EnumId) -> (String, String) {
    match &interface.enums[id].name {
        EnumName::Declared(own) | EnumName::Key(own) => ("Enum".into(), name(own)),
        EnumName::Field { list, field } => (format!("Field::{}", name(list)), name(field)),
        EnumName::Param { task, param } => (format!("Param::{}", name(task)), name(param)),
    }
}

pub fn type_name(interface: &Interface, ty: Type) -> String {
    match ty {
        Type::Vec3 => "usgraph::Vec3".into(),
        Type::Rotator => "usgraph::Rotator".into(),
        Type::Name | Type::Class => "usgraph::Name".into(),
        Type::Enum(id) => {
            let (namespace, own) = enum_place(interface, id);
            format!("{namespace}::{own}")
        }
        _ => kind_name(ty.kind()).into(),
    }
}

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Float => "float",
        Kind::Int => "std::int32_t",
        Kind::Bool => "bool",
        Kind::Entity => "usgraph::Entity",
    }
}

pub fn record_type(interface: &Interface, list: ListId) -> String {
    format!("Record::{}", name(&interface.lists[list].name))
}

/// One scalar of a variable, as a member.
pub fn member(source: &str, ty: Type, part: u8) -> String {
    ty.scalar_name(&name(source), part)
}

pub fn cell(interface: &Interface, cell: Cell) -> String {
    let key = &interface.keys[cell.key];
    member(&key.name, key.ty, cell.part)
}

/// A value of this type, from the text of each of its scalars.
pub fn assemble(interface: &Interface, ty: Type, parts: &[String]) -> String {
    match ty {
        Type::Vec3 | Type::Rotator => format!("{}{{{}}}", type_name(interface, ty), parts.join(", ")),
        Type::Name | Type::Class => format!("usgraph::Name::from_parts({})", parts.join(", ")),
        Type::Enum(id) => match parts[0].parse().ok().and_then(|at: usize| interface.enums[id].variants.get(at)) {
            Some(variant) => format!("{}::{}", type_name(interface, ty), name(&variant.name)),
            None => format!("static_cast<{}>({})", type_name(interface, ty), parts[0]),
        },
        _ => parts[0].clone(),
    }
}

pub fn literal(kind: Kind, word: Word) -> String {
    match kind {
        Kind::Float => match word.float() {
            value if value.is_nan() => "usgraph::detail::not_a_number".into(),
            f32::INFINITY => "usgraph::detail::infinite".into(),
            f32::NEG_INFINITY => "-usgraph::detail::infinite".into(),
            value => format!("{value:?}f"),
        },
        Kind::Int if word.int() == i32::MIN => "INT32_MIN".into(),
        Kind::Int => word.int().to_string(),
        Kind::Bool => word.bool().to_string(),
        Kind::Entity => word.entity().map_or("usgraph::Entity()".into(), |e| format!("usgraph::Entity({}u)", e.id())),
    }
}

#[test]
fn names_are_legal_and_stay_apart() {
    let sources = ["a_b", "aB", "class", "class_", "PI", "check", "_", "a__b", "é", "X_Ze9Z", "Brain"];
    let expected = [
        "a_b",
        "aB",
        "class_",
        "X_classZ5fZ",
        "PI_",
        "check_",
        "X_Z5fZ",
        "X_aZ5fZZ5fZb",
        "X_Ze9Z",
        "X_Ze9Z_",
        "Brain_",
    ];
    assert_eq!(sources.map(name), expected);
}
