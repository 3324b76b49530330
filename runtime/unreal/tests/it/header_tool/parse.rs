//! Finds the reflected types of a header. Like the real tool, it runs no preprocessor.

use std::sync::LazyLock;

use regex_lite::Regex;

pub struct Header {
    /// The file's name without `.h`.
    pub stem: String,
    pub includes: Vec<String>,
    pub has_pragma_once: bool,
    pub types: Vec<Reflected>,
    /// What is misplaced or cannot be read.
    pub faults: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Class,
    Struct,
    Enum,
}

pub struct Reflected {
    pub kind: Kind,
    pub name: String,
    pub specifiers: String,
    /// For an enum, its base.
    pub parent: Option<String>,
    /// The line of `GENERATED_BODY()`.
    pub body_line: usize,
    pub properties: Vec<Member>,
    pub functions: Vec<Member>,
    pub variants: Vec<String>,
}

#[derive(Default)]
pub struct Member {
    pub specifiers: String,
    /// A function's includes any `virtual`.
    pub ty: String,
    pub name: String,
    /// Each type and name.
    pub params: Vec<(String, String)>,
    pub private: bool,
}

fn has(specifiers: &str, wanted: &str) -> bool {
    specifiers.split([',', '=', '(', ')']).any(|word| word.trim() == wanted)
}

impl Reflected {
    pub fn has(&self, specifier: &str) -> bool {
        has(&self.specifiers, specifier)
    }
}

impl Member {
    pub fn has(&self, specifier: &str) -> bool {
        has(&self.specifiers, specifier)
    }
}

macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).unwrap());
        &*PATTERN
    }};
}

/// Each macro stands on a line of its own, and the declaration that it marks on the next.
pub fn parse(stem: &str, text: &str) -> Header {
    let code =
        pattern!(r#"(?s)"(?:[^"\\\n]|\\.)*"|//[^\n]*|/\*.*?\*/"#).replace_all(text, |found: &regex_lite::Captures| {
            if found[0].starts_with('"') { found[0].to_owned() } else { "\n".repeat(found[0].matches('\n').count()) }
        });
    let lines: Vec<&str> = code.lines().map(str::trim).collect();
    let includes =
        lines.iter().filter_map(|line| Some(line.strip_prefix("#include ")?.trim_matches(['"', '<', '>']).into()));
    let mut header = Header {
        stem: stem.into(),
        includes: includes.collect(),
        has_pragma_once: lines.contains(&"#pragma once"),
        types: Vec::new(),
        faults: Vec::new(),
    };
    let (mut depth, mut conditions, mut private, mut inside) = (0, 0, false, false);
    for (at, &line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).copied().unwrap_or_default();
        let mut fault = |why: &str| header.faults.push(format!("line {}: {why}", at + 1));
        conditions += i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
        let current = header.types.last_mut().filter(|_| inside);
        if let Some(found) = pattern!(r"^U(CLASS|STRUCT|ENUM|PROPERTY|FUNCTION)\((.*)\)(;?)$").captures(line) {
            let is_member = matches!(&found[1], "PROPERTY" | "FUNCTION");
            if conditions > 0 || depth != i32::from(is_member) || !found[3].is_empty() {
                fault("a reflection macro is inside #if, a namespace or another type, or has a stray `;`");
            }
            match (&found[1], member(&found[2], next, private), current) {
                ("PROPERTY", Some(property), Some(ty)) => ty.properties.push(property),
                ("FUNCTION", Some(function), Some(ty)) => ty.functions.push(function),
                _ => match reflected(&found[2], next).filter(|_| !is_member) {
                    Some(ty) => {
                        (private, inside) = (ty.kind == Kind::Class, true);
                        header.types.push(ty);
                    }
                    None => fault("the declaration cannot be read"),
                },
            }
        } else if let Some(ty) = current.filter(|_| depth == 1) {
            match line {
                "GENERATED_BODY()" if lines[at - 1] == "{" => ty.body_line = at + 1,
                "public:" | "protected:" | "private:" => private = line == "private:",
                "};" => inside = false,
                _ if ty.kind == Kind::Enum => ty.variants.extend(line.split([' ', ',']).take(1).map(String::from)),
                _ if pattern!(r"^(TArray<)?TObjectPtr<[^(]*;$").is_match(line)
                    && !lines[at - 1].starts_with("UPROPERTY") =>
                {
                    fault("the garbage collector does not see a TObjectPtr without UPROPERTY");
                }
                _ => {}
            }
            ty.variants.retain(|variant| !variant.is_empty());
        }
        depth += line.matches('{').count() as i32 - line.matches('}').count() as i32;
    }
    header
}

fn reflected(specifiers: &str, line: &str) -> Option<Reflected> {
    let found = pattern!(r"^(class|struct|enum class) (?:\w+_API )?(\w+)(?: final)?(?: : (?:public )?(\w+).*)?$")
        .captures(line)?;
    Some(Reflected {
        kind: match &found[1] {
            "class" => Kind::Class,
            "struct" => Kind::Struct,
            _ => Kind::Enum,
        },
        name: found[2].into(),
        specifiers: specifiers.into(),
        parent: found.get(3).map(|parent| parent.as_str().into()),
        body_line: 0,
        properties: Vec::new(),
        functions: Vec::new(),
        variants: Vec::new(),
    })
}

fn member(specifiers: &str, line: &str, private: bool) -> Option<Member> {
    let line = &pattern!(r#"UPARAM\(DisplayName = "[^"]*"\) "#).replace_all(line, "");
    let found = pattern!(r"^([^(=]+?) (\w+)(?:\((.*?)\)(?: const)?(?:;| \{.*)|(?: = .*)?;)$").captures(line)?;
    let param = |text: &str| text.split(" = ").next()?.rsplit_once(' ').map(|(ty, name)| (ty.into(), name.into()));
    let params = found.get(3).map_or(Vec::new(), |params| params.as_str().split(", ").filter_map(param).collect());
    Some(Member { specifiers: specifiers.into(), ty: found[1].into(), name: found[2].into(), params, private })
}
