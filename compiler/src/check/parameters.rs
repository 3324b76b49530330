//! The parameters of sequences and functions, and the arguments that calls give to those and to tasks.

use usgraph_dsl::syntax::{Arg, Args, Expr, Field, Name, TypeKind};

use super::checker::{Checker, Declared, Member};
use super::files::place;
use super::value::{Origin, Record, Value, Want};
use crate::diagnostic::Code;
use crate::expr::Leaf;
use crate::index::DefinitionKind as Kind;
use crate::interface::EnumName;
use crate::source::Span;

/// The argument for a parameter, and where it is written unless it is the default.
pub type Given<'e> = (Value, Option<&'e Arg>);

impl<'a> Checker<'a> {
    pub fn declare_parameters(&mut self, owner: &Name, params: &'a [Field], definition: usize) {
        if params.is_empty() {
            return;
        }
        let written: Vec<String> = params.iter().map(|param| self.text(param.span)).collect();
        self.index.definitions[definition].type_text = format!("({})", written.join(", "));
        for param in params.iter().filter(|param| matches!(param.ty.kind, TypeKind::Enum(_))) {
            let error = self.at(Code::Type, param.ty.span, "this parameter's enum needs a name", "written in place");
            self.add(error.hint("declare it by itself, as in `enum gait { … }`"));
        }
        let enum_name = |param| EnumName::Param { task: owner.text.clone(), param };
        let (members, _) = self.members(params, Kind::Parameter, definition, enum_name);
        self.signatures.insert(self.place(owner.span), members);
    }

    /// The parameters of the sequence or function whose name stands here.
    pub fn signature(&self, owner: Span) -> Vec<Member<'a>> {
        self.signatures.get(&owner).cloned().unwrap_or_default()
    }

    /// Finds their ranges and defaults.
    pub fn settle_signature(&mut self, owner: Span) {
        let mut members = self.signature(owner);
        self.file = owner.file;
        for member in &mut members {
            member.range = member.ty.and_then(|ty| self.range(member.field, ty));
            let want = member.ty.map_or(Want::Unknown, Want::Type);
            member.default = member.field.default.as_ref().and_then(|value| self.typed(value, want));
        }
        self.signatures.entry(owner).and_modify(|known| *known = members);
    }

    /// Lets expressions read these parameters. `leaf` makes each scalar, given how many come before it.
    pub fn enter(&mut self, owner: Span, leaf: impl Fn(u32) -> Leaf) {
        let mut scalars = 0..;
        for Member { field, definition, ty, range, .. } in self.signature(owner) {
            let value = ty.map(|ty| {
                let value =
                    Value::from_parts(ty, |_| self.exprs.leaf(ty.kind(), leaf(scalars.next().unwrap_or_default())));
                Value { origin: range.map_or(Origin::Computed, Origin::Ranged), ..value }
            });
            self.scope.params.push((field.name.text.clone(), value, definition));
        }
    }

    /// The parameter of this name, which hides any other value, and its definition.
    pub fn parameter(&self, name: &Name) -> Option<(Option<Value>, usize)> {
        self.scope
            .params
            .iter()
            .find(|(known, ..)| *known == name.text)
            .map(|&(_, value, definition)| (value, definition))
    }

    /// A value for each parameter of the task, sequence or function with this definition.
    pub fn arguments<'e>(
        &mut self,
        params: &[Member],
        definition: usize,
        name: &Name,
        args: Option<&'e Args>,
    ) -> Option<Vec<Given<'e>>> {
        let names: Vec<&str> = params.iter().map(|param| param.field.name.text.as_str()).collect();
        self.afford(params.len(), name.span)?;
        let bound = self.bind(&name.text, &names, args);
        let (mut values, mut missing) = (Vec::new(), Vec::new());
        for (param, arg) in params.iter().zip(bound.args) {
            if arg.is_none() && param.field.default.is_none() {
                missing.push(param.field.name.text.as_str());
            }
            values.push(arg.map_or(param.default, |arg| self.argument(param, arg)).map(|value| (value, arg)));
        }
        if bound.sound && !missing.is_empty() {
            self.demand(name, args, &missing, &self.index.definitions[definition].type_text.clone())?;
        }
        values.into_iter().collect()
    }

    pub fn argument(&mut self, param: &Member, arg: &Arg) -> Option<Value> {
        arg.name.iter().for_each(|name| self.refer(name, param.definition));
        self.typed(&arg.value, param.ty.map_or(Want::Unknown, Want::Type))
    }

    /// A function's body, over `Leaf::Argument`.
    pub fn function(&mut self, declared: Declared, body: &Expr, want: Want) -> Option<Value> {
        let owner = place(declared.file, declared.name.span);
        self.settle_signature(owner);
        self.enter(owner, Leaf::Argument);
        self.scope.record = Record::Any;
        let value = self.expr(body, want)?;
        let arguments = |roots: Vec<_>| self.exprs.leaves(roots, |id| self.exprs.reads(id).argument);
        let sums = arguments(value.ids().collect()).into_iter();
        let summed = arguments(
            sums.filter_map(|(_, it)| if let Leaf::Sum { value, .. } = it { Some(value) } else { None }).collect(),
        );
        for (member, (_, own, _)) in self.signatures.get_mut(&owner)?.iter_mut().zip(&self.scope.params) {
            member.summed = own.iter().flat_map(|own| own.ids()).any(|part| summed.iter().any(|&(id, _)| id == part));
        }
        Some(Value { origin: Origin::Computed, ..value })
    }

    /// A call of the function at this position among the values.
    pub fn apply(&mut self, position: usize, name: &Name, args: Option<&Args>) -> Option<Value> {
        let (declared, resolved) = (self.values[position], self.resolved(position, name.span));
        let params = self.signature(place(declared.file, declared.name.span));
        // The arguments are read even if the function must be waited for, so that one more attempt is enough.
        let given = self.arguments(&params, declared.definition, name, args);
        let ((body, record), given) = (resolved?, given?);
        let body = body?;
        record.map_or(Some(()), |list| self.read_record(list, name.span))?;
        let (mut done, mut scalars) = (foldhash::HashMap::default(), 0..);
        for (param, (value, arg)) in params.iter().zip(given) {
            if param.summed && value.ids().map(|id| self.exprs.reads(id)).any(|it| it.record || it.x || it.draw) {
                let message = format!("`{}` reads `{}` inside a sum", name.text, param.field.name.text);
                let error = self.at(
                    Code::OutsideEach,
                    arg.map_or(name.span, |arg| arg.span),
                    message,
                    "this can differ within one scoring",
                );
                return self.fail(
                    error.hint("a sum is computed once a scoring, so it reads no outer record, `x` or `random`"),
                );
            }
            for (part, scalar) in value.ids().zip(&mut scalars) {
                done.insert(self.exprs.leaf(value.ty.kind(), Leaf::Argument(scalar)), part);
            }
        }
        let value =
            Value::from_parts(body.ty, |part| self.exprs.replace(body.parts[part], &mut done, |it| it.argument));
        self.afford(done.len(), name.span)?;
        self.not_too_deep(value, name.span)
    }
}
