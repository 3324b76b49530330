//! Keys, fields and parameters: their types, stated ranges and defaults.

use usgraph_dsl::syntax::{self, Expr, ExprKind, Field, TypeKind};

use super::checker::{Checker, Member};
use super::limits::{MAX_MEMBERS, MAX_VARIANTS};
use super::value::Want;
use crate::diagnostic::Code;
use crate::expr::Word;
use crate::ids::EnumId;
use crate::index::DefinitionKind as Kind;
use crate::interface::{Enum, EnumName, Type, Variable, Variant};

const TYPES: [(&str, Type); 8] = [
    ("float", Type::Float),
    ("int", Type::Int),
    ("bool", Type::Bool),
    ("vec3", Type::Vec3),
    ("rotator", Type::Rotator),
    ("entity", Type::Entity),
    ("name", Type::Name),
    ("class", Type::Class),
];

/// The parts of a variable that expressions give.
#[derive(Default)]
pub struct Settings {
    range: Option<[f32; 2]>,
    default: Option<Vec<Word>>,
}

impl Settings {
    pub fn apply(self, variable: &mut Variable) {
        variable.range = self.range;
        if let Some(default) = self.default {
            variable.default = default;
        }
    }
}

impl<'a> Checker<'a> {
    /// Declares a variable with its type alone. Its range and default wait until values can be resolved.
    pub fn variable(
        &mut self,
        field: &'a Field,
        kind: Kind,
        parent: Option<usize>,
        called: EnumName,
    ) -> (Member<'a>, Variable) {
        let definition = self.define(kind, &field.name, &field.doc, field.span, parent);
        self.index.definitions[definition].type_text = self.text(field.ty.span);
        let (ty, base_class) = match &field.ty.kind {
            TypeKind::Named { name, args } => {
                let ty = self.named_type(name);
                (ty, ty.and_then(|ty| self.base_class(ty, args, field.ty.span)))
            }
            TypeKind::Enum(variants) => {
                if let (Kind::Key, Some(&(_, first))) = (kind, self.enum_names.get(field.name.text.as_str())) {
                    let hint = "an enum written in place is named after its key: rename one, or use the declared enum";
                    self.doubled("there is an enum", &field.name, self.defined_at(first), hint);
                }
                (self.enumeration(called, &field.doc, variants, field.name.span, definition).map(Type::Enum), None)
            }
        };
        let stand_in = ty.unwrap_or(Type::Float);
        let variable = Variable {
            name: field.name.text.clone(),
            doc: field.doc.clone(),
            ty: stand_in,
            default: vec![Word(0); stand_in.parts().into()],
            range: None,
            base_class,
            span: self.place(field.name.span),
        };
        (Member { field, definition, ty, default: None, range: None, summed: false }, variable)
    }

    pub fn members(
        &mut self,
        fields: &'a [Field],
        kind: Kind,
        parent: usize,
        enum_name: impl Fn(String) -> EnumName,
    ) -> (Vec<Member<'a>>, Vec<Variable>) {
        let has_id = self.index.definitions[parent].kind == Kind::Targets;
        let what = if kind == Kind::Field { "field" } else { "parameter" };
        if let Some(extra) = fields.get(MAX_MEMBERS) {
            let message = format!("there are more than the limit of {MAX_MEMBERS} {what}s");
            self.past_limit(extra.name.span, message, "keep the rest in the game, and pass an entity that finds them");
            self.doubtful.extend(fields.iter().map(|field| field.name.text.as_str()));
        }
        let (mut members, mut variables) = (Vec::<Member>::new(), Vec::new());
        for field in fields.iter().take(MAX_MEMBERS) {
            if let Some(first) = members.iter().find(|member| member.field.name.text == field.name.text) {
                let first = self.defined_at(first.definition);
                self.doubled(&format!("there is a {what}"), &field.name, first, "rename one of them");
            } else if kind == Kind::Field && field.name.text == if has_id { "id" } else { "age" } {
                let message =
                    if has_id { "every record has an `id` already" } else { "every event has an `age` already" };
                let error = self.at(Code::DoubledName, field.name.span, message, "declared again");
                self.add(error.hint("remove this field, or rename it"));
            } else {
                let (member, variable) = self.variable(field, kind, Some(parent), enum_name(field.name.text.clone()));
                members.push(member);
                variables.push(variable);
            }
        }
        (members, variables)
    }

    pub fn enumeration(
        &mut self,
        name: EnumName,
        doc: &str,
        written: &'a [syntax::Variant],
        span: syntax::Span,
        parent: usize,
    ) -> Option<EnumId> {
        if written.is_empty() {
            let error = self.at(Code::Type, span, "this enum has no variants", "it can hold no value");
            return self.fail(error.hint("list them, as in `enum { calm, alert }`"));
        }
        if let Some(extra) = written.get(MAX_VARIANTS) {
            let message = format!("this enum has more than the limit of {MAX_VARIANTS} variants");
            self.past_limit(extra.name.span, message, "use an `int`");
            self.doubtful.extend(written.iter().map(|variant| variant.name.text.as_str()));
            return None;
        }
        let (id, mut variants) = (self.interface.enums.next_id(), Vec::new());
        for syntax::Variant { name, doc } in written {
            let definition = self.define(Kind::Variant, name, doc, name.span, Some(parent));
            let owners = self.variants.entry(&name.text).or_default();
            if let Some(&(_, first)) = owners.get(&id) {
                self.doubled("this enum has a variant", name, self.defined_at(first), "remove one of them");
            } else {
                owners.insert(id, (variants.len() as i32, definition));
                variants.push(Variant { name: name.text.clone(), doc: doc.clone() });
            }
        }
        let span = self.place(span);
        Some(self.interface.enums.push(Enum { name, doc: doc.to_owned(), variants, span }))
    }

    fn named_type(&mut self, name: &syntax::Name) -> Option<Type> {
        if let Some(&(id, definition)) = self.enum_names.get(name.text.as_str()) {
            self.refer(name, definition);
            return id.map(Type::Enum);
        }
        if let Some(&(_, ty)) = TYPES.iter().find(|(known, _)| *known == name.text) {
            return Some(ty);
        }
        let error = self
            .at(Code::UnknownName, name.span, format!("there is no type `{}`", name.text), "unknown type")
            .hint("the types are `float`, `int`, `bool`, `vec3`, `rotator`, `entity`, `name`, `class` and enums");
        let meant = match name.text.to_lowercase().as_str() {
            "f32" | "f64" | "double" | "number" | "duration" => Some("float"),
            "i32" | "u32" | "int32" | "integer" => Some("int"),
            "boolean" => Some("bool"),
            "vector" | "vector3" | "fvector" => Some("vec3"),
            "frotator" | "rotation" => Some("rotator"),
            "fname" => Some("name"),
            "string" | "str" | "fstring" => Some("name(String)"),
            "tag" | "gameplaytag" | "fgameplaytag" => Some("name(GameplayTag)"),
            _ => None,
        };
        if let Some(meant) = meant {
            return self.fail(error.hint(format!("did you mean `{meant}`?")).suggest(self.place(name.span), meant));
        }
        let candidates = TYPES.iter().map(|(known, _)| *known).chain(self.enum_names.keys().copied());
        self.fail_if(self.unknown(error, name, candidates))
    }

    /// Also checks the form of what any other type has in parentheses.
    fn base_class(&mut self, ty: Type, args: &[Expr], span: syntax::Span) -> Option<String> {
        let hint = match (ty, args) {
            (_, []) | (Type::Float | Type::Int, [_, _]) => return None,
            (Type::Entity | Type::Class, [Expr { kind: ExprKind::Name(class), .. }]) => {
                return Some(class.text.clone());
            }
            (Type::Name, [Expr { kind: ExprKind::Name(form), .. }])
                if matches!(&*form.text, "String" | "GameplayTag") =>
            {
                return Some(form.text.clone());
            }
            (Type::Name, _) => "write `name`, `name(String)` or `name(GameplayTag)`",
            (Type::Class, _) => "`class` takes the name of one class, as in `class(Actor)`",
            (Type::Entity, _) => "`entity` takes the name of one class, as in `entity(Actor)`",
            (Type::Float | Type::Int, _) => "a range has two ends, as in `(0, 100)`",
            _ => "only `float` and `int` take a range; remove the parentheses",
        };
        self.fail(self.at(Code::Arguments, span, "this type cannot take these arguments", "here").hint(hint))
    }

    /// The range and the default of a key or a field.
    pub fn settings(&mut self, field: &Field, ty: Type) -> Settings {
        let default = field.default.as_ref().and_then(|default| self.constant(default, ty, "a default"));
        Settings { range: self.range(field, ty), default }
    }

    pub fn range(&mut self, field: &Field, ty: Type) -> Option<[f32; 2]> {
        let (TypeKind::Named { args, .. }, Type::Float | Type::Int) = (&field.ty.kind, ty) else { return None };
        let [first, last] = args.as_slice() else { return None };
        let [lo, hi] = [first, last].map(|end| {
            let word = self.constant(end, ty, "the end of a range")?[0];
            Some(if ty == Type::Int { word.int() as f32 } else { word.float() })
        });
        let (lo, hi) = (lo?, hi?);
        if lo < hi && lo.is_finite() && hi.is_finite() {
            return Some([lo, hi]);
        }
        let message = format!("a range cannot run from {lo} to {hi}");
        let error = self.at(Code::OutOfRange, first.span.to(last.span), message, "not a range");
        self.fail(error.hint("write two finite numbers, the lower one first"))
    }

    /// Runs after all values are resolved, since a parameter's default may be any expression.
    pub fn settle_params(&mut self) {
        for task in self.interface.tasks.ids() {
            self.file = self.interface.tasks[task].span.file;
            for position in 0..self.params[task].len() {
                let Member { field, ty, .. } = self.params[task][position];
                self.interface.tasks[task].params[position].range = ty.and_then(|ty| self.range(field, ty));
                let want = ty.map_or(Want::Unknown, Want::Type);
                self.params[task][position].default = field.default.as_ref().and_then(|value| self.typed(value, want));
            }
        }
    }
}
