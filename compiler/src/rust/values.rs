//! The machine's types and values as Rust.

use proc_macro2::{Delimiter, Group, Literal, Punct, Spacing, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::text::{ident, lexed, number};
use super::{Out, names};
use crate::expr::{Kind, Word};
use crate::interface::{Cell, Type, Variable, name_from};
use crate::machine::form::{Access, Ambient, Operation, Ty, Value};
use crate::program::{Slot, SlotType};

pub(super) fn ty(of: &Ty) -> TokenStream {
    match of {
        Ty::Scalar(Kind::Float) => quote!(f32),
        Ty::Scalar(Kind::Int) => quote!(i32),
        Ty::Scalar(Kind::Bool) => quote!(bool),
        Ty::Scalar(Kind::Entity) => quote!(Option<rt::Entity>),
        Ty::Unsigned(SlotType::U8) => quote!(u8),
        Ty::Unsigned(SlotType::U16) => quote!(u16),
        Ty::Unsigned(SlotType::U32) => quote!(u32),
        Ty::Unsigned(_) => quote!(u64),
        Ty::Index => quote!(usize),
        Ty::Status => quote!(Status),
        Ty::Struct(name) => ident(name).into_token_stream(),
        Ty::Array(element, count) => {
            let (element, count) = (ty(element), number(*count));
            quote!([#element; #count])
        }
        Ty::Columns(count) => ty(&Ty::Runtime("lanes::Columns", Vec::new(), vec![*count])),
        Ty::Runtime(path, types, sizes) => {
            let (path, sizes) = (lexed(path), sizes.iter().map(|&size| number(size).into_token_stream()));
            let args = types.iter().map(ty).chain(sizes);
            quote!(#path<#(#args),*>)
        }
    }
}

pub(super) fn place(slot: &Slot) -> TokenStream {
    let (name, row) = (ident(&slot.name), slot.row.into_iter().map(|[row, _]| number(row)));
    quote!(brain.#name #([#row])*)
}

/// A scalar of a variable, as what follows the name of its owner.
fn member(variable: &Variable, part: u8) -> TokenStream {
    let part = variable.ty.members().get(usize::from(part)).map(|it| ident(it)).into_iter();
    let name = ident(&names::value(&variable.name));
    quote!(.#name #(.#part)*)
}

/// Each scalar of a value of a game's type.
pub(super) fn scalars(ty: Type, value: &TokenStream) -> Vec<TokenStream> {
    match ty.members() {
        [] => vec![value.clone()],
        members => members.iter().map(|it| ident(it)).map(|member| quote!(#value.#member)).collect(),
    }
}

/// A value, ready to be quoted. It adds to the stream in place, since every stream costs a macro a call to rustc.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    out: &'a Out<'a>,
    value: &'a Value,
    /// Whether it stands beside an operator.
    tight: bool,
}

impl<'a> Out<'a> {
    pub(super) fn show(&'a self, value: &'a Value) -> Shown<'a> {
        Shown { out: self, value, tight: false }
    }

    pub(super) fn tight(&'a self, value: &'a Value) -> Shown<'a> {
        Shown { out: self, value, tight: true }
    }

    pub(super) fn key(&self, cell: Cell) -> TokenStream {
        let member = member(&self.program.interface.keys[cell.key], cell.part);
        quote!(blackboard #member)
    }

    /// A type, where `module` is the path to the graph's module: `self` or `super`.
    pub(super) fn type_path(&self, ty: Type, module: &str) -> TokenStream {
        lexed(&names::type_path(&self.program.interface, ty, module))
    }

    /// A value of a game's type from its scalars.
    pub(super) fn assemble(&self, ty: Type, parts: &[Value], module: &str) -> TokenStream {
        let (interface, shown) = (&self.program.interface, parts.iter().map(|part| self.show(part)));
        let path = || self.type_path(ty, module);
        if let (true, &[Value::Literal(_, low), Value::Literal(_, high)]) = (ty.is_name(), parts) {
            let (path, text) = (path(), interface.spelling(name_from(&[low, high])));
            return quote!(const { #path::new(#text) });
        }
        match (ty, &parts[0]) {
            (Type::Enum(id), Value::Literal(_, word)) => {
                let (path, name) =
                    (path(), ident(&names::variant(&interface.enums[id].variants[word.0 as usize].name)));
                quote!(#path::#name)
            }
            (Type::Enum(_), index) => {
                let (path, index) = (path(), self.tight(index));
                quote!(#path::ALL[#index as usize])
            }
            _ => self.joined(ty, shown, module),
        }
    }

    /// The same, from scalars that already have the types of its members.
    pub(super) fn joined(&self, ty: Type, parts: impl Iterator<Item = impl ToTokens>, module: &str) -> TokenStream {
        if ty.parts() == 1 {
            return quote!(#(#parts)*);
        }
        let (path, new) = (self.type_path(ty, module), ident(if ty.is_name() { "from_parts" } else { "new" }));
        quote!(#path::#new(#(#parts),*))
    }

    /// Calls a function of the machine. Its ambients must be at hand under their names.
    pub(super) fn call(&self, function: &str, args: impl IntoIterator<Item = impl ToTokens>) -> TokenStream {
        let ambients = self.needs[function].keys().map(|ambient| match ambient {
            Ambient::Crowd => quote!(brains, blackboards,),
            _ => {
                let name = ident(ambient.name());
                quote!(#name,)
            }
        });
        let (name, args) = (ident(function), args.into_iter());
        quote!(#name(#(#ambients)* #(#args),*))
    }
}

impl Shown<'_> {
    fn is_enum(&self) -> bool {
        let interface = &self.out.program.interface;
        match *self.value {
            Value::Key(cell) => matches!(interface.keys[cell.key].ty, Type::Enum(_)),
            Value::Field(list, field, _) => matches!(interface.lists[list].fields[field as usize].ty, Type::Enum(_)),
            Value::Variant(..) => true,
            _ => false,
        }
    }

    fn needs_parentheses(&self) -> bool {
        use Operation::*;
        match self.value {
            Value::Literal(Kind::Float | Kind::Int, word) => word.int() < 0,
            Value::Apply(operation, _) => {
                matches!(operation, Negate | Infix(_) | Convert(_) | FromWord(Kind::Bool) | Lend(_) | Lent)
            }
            _ => self.is_enum(),
        }
    }

    fn apply(&self, operation: &Operation, operands: &[Value], tokens: &mut TokenStream) {
        let out = self.out;
        let all = operands.iter().map(|operand| out.show(operand));
        let tight = |index: usize| out.tight(&operands[index]);
        let mut call = |path: &str| {
            let (module, name) = path.split_once("::").expect("a function of the runtime is in a module");
            tokens.append(ident(module));
            append_sign(tokens, "::");
            tokens.append(ident(name));
            let all = all.clone();
            tokens.append(Group::new(Delimiter::Parenthesis, quote!(#(#all),*)));
        };
        let more = match operation {
            Operation::Runtime(path) => return call(path),
            Operation::Select(_) => return call("math::select"),
            Operation::ToWord(Kind::Float) => return call("f32::to_bits"),
            Operation::ToWord(Kind::Int) => return call("i32::cast_unsigned"),
            Operation::ToWord(_) => return call("u32::from"),
            Operation::FromWord(Kind::Float) => return call("f32::from_bits"),
            Operation::FromWord(Kind::Int) => return call("u32::cast_signed"),
            Operation::Infix(operator) => {
                tight(0).to_tokens(tokens);
                append_sign(tokens, operator.sign());
                return tight(1).to_tokens(tokens);
            }
            Operation::Not | Operation::Negate => {
                append_sign(tokens, if *operation == Operation::Not { "!" } else { "-" });
                return tight(0).to_tokens(tokens);
            }
            Operation::Call(function) => out.call(function, all),
            Operation::Array(_) => quote!([#(#all),*]),
            Operation::Numbered => quote!(rt::entity_from_word(u64::from(#(#all)*) + 1)),
            Operation::Lent => quote!(* #(#all)*),
            Operation::Lend(Access::Reads) => quote!(& #(#all)*),
            Operation::Lend(Access::Changes) => quote!(&mut #(#all)*),
            // The reference makes a table of constants a static, which is not built anew for each lane.
            Operation::Lane if matches!(operands[0], Value::Apply(Operation::Array(_), _)) => {
                quote!((& #(#all)*)[lane])
            }
            Operation::Lane => quote!(#(#all)*[lane]),
            Operation::FromWord(_) => quote!(#(#all)* != 0),
            Operation::Convert(to) => {
                let (from, to) = (tight(0), ty(to));
                quote!(#from as #to)
            }
            Operation::Member(name) => {
                let (owner, name) = (tight(0), ident(name));
                quote!(#owner.#name)
            }
            Operation::Index => {
                let (array, index) = (tight(0), out.show(&operands[1]));
                quote!(#array[#index])
            }
            Operation::Method(name) => {
                let (receiver, name, args) = (tight(0), ident(name), all.skip(1));
                quote!(#receiver.#name(#(#args),*))
            }
        };
        tokens.extend(more);
    }
}

impl ToTokens for Shown<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (out, interface) = (self.out, &self.out.program.interface);
        if self.tight && self.needs_parentheses() {
            return tokens.append(Group::new(Delimiter::Parenthesis, out.show(self.value).into_token_stream()));
        }
        let more = match self.value {
            Value::Local(name) => return tokens.append(ident(name)),
            Value::Constant(name) => return tokens.append(ident(&name.to_ascii_uppercase())),
            Value::Ambient(ambient) => return tokens.append(ident(ambient.name())),
            Value::Number(value) => return tokens.append(number(*value)),
            Value::Literal(kind, word) => return literal(*kind, *word, tokens),
            Value::Apply(operation, operands) => return self.apply(operation, operands, tokens),
            Value::Status(status) => lexed(&format!("Status::{status:?}")),
            Value::Variant(id, index) => {
                out.assemble(Type::Enum(*id), &[Value::Literal(Kind::Int, Word(*index as u64))], "super")
            }
            Value::Zero(of) => zero(of),
            Value::NoHints => {
                let words = number(out.machine.hints);
                quote!(&[0; #words])
            }
            Value::CrowdSize => {
                let block = number(out.machine.block);
                quote!(brains.len().min(blackboards.len()).min(#block))
            }
            Value::Slot(slot) => place(&out.program.slots[*slot]),
            Value::Column(slot) => {
                let name = ident(&out.program.slots[*slot].name);
                quote!(brain.#name)
            }
            Value::Key(cell) => out.key(*cell),
            Value::Field(list, field, part) => {
                let member = member(&interface.lists[*list].fields[*field as usize], *part);
                quote!(record #member)
            }
            Value::RecordId(_) => quote!(Some(record.id)),
            Value::Ask(id) => {
                let factor = &interface.factors[*id];
                let (name, record) = (ident(&names::value(&factor.name)), factor.of.map(|_| quote!(record)));
                quote!(super::Senses::#name(game, agent, blackboard, #record))
            }
        };
        tokens.extend(more);
        if self.is_enum() {
            tokens.extend(quote!(as i32));
        }
    }
}

fn append_sign(tokens: &mut TokenStream, sign: &str) {
    let spacing = |at: usize| if at + 1 < sign.len() { Spacing::Joint } else { Spacing::Alone };
    tokens.append_all(sign.char_indices().map(|(at, c)| Punct::new(c, spacing(at))));
}

pub(super) fn zero(of: &Ty) -> TokenStream {
    match of {
        Ty::Scalar(kind) => {
            let mut tokens = TokenStream::new();
            literal(*kind, Word(0), &mut tokens);
            tokens
        }
        Ty::Unsigned(_) | Ty::Index => quote!(0),
        Ty::Array(element, count) => {
            let (element, count) = (zero(element), number(*count));
            quote!([#element; #count])
        }
        Ty::Struct(name) => {
            let name = ident(name);
            quote!(#name::default())
        }
        Ty::Status | Ty::Columns(_) | Ty::Runtime(..) => quote!(Default::default()),
    }
}

/// The only constant entity is `none`.
fn literal(kind: Kind, word: Word, tokens: &mut TokenStream) {
    match (kind, word.float()) {
        (Kind::Float, value) if value.is_nan() => tokens.extend(quote!(f32::NAN)),
        (Kind::Float, f32::INFINITY) => tokens.extend(quote!(f32::INFINITY)),
        (Kind::Float, f32::NEG_INFINITY) => tokens.extend(quote!(f32::NEG_INFINITY)),
        (Kind::Float, value) => tokens.append(Literal::f32_suffixed(value)),
        (Kind::Int, _) => tokens.append(Literal::i32_unsuffixed(word.int())),
        (Kind::Bool, _) => word.bool().to_tokens(tokens),
        (Kind::Entity, _) => tokens.extend(quote!(::core::option::Option::None)),
    }
}
