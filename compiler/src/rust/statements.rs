//! The machine's statements as Rust.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::items::inline_always;
use super::text::{ident, lexed, number};
use super::values::ty;
use super::{Out, names};
use crate::ids::ListId;
use crate::machine::breaks;
use crate::machine::form::{Ambient, Block, Lanes, Report, Shape, Sliced, Statement, Value};

fn label(name: &str) -> Lifetime {
    Lifetime::new(&format!("'{name}"), Span::call_site())
}

impl Out<'_> {
    /// In a `tail`, nothing of the function follows, so what it returns needs no keyword.
    pub(super) fn block(&self, block: &Block, tail: bool) -> TokenStream {
        block.iter().enumerate().map(|(index, it)| self.statement(it, tail && index + 1 == block.len())).collect()
    }

    fn statement(&self, statement: &Statement, tail: bool) -> TokenStream {
        let interface = &self.program.interface;
        match statement {
            Statement::Rare => quote!(lanes::unlikely();),
            Statement::Comment(text) => self.comment(text).unwrap_or_default(),
            Statement::Let { name, ty: of, mutable, value } => {
                let (mutable, name, of, value) = (mutable.then(|| quote!(mut)), ident(name), ty(of), self.show(value));
                quote!(let #mutable #name: #of = #value;)
            }
            Statement::Bind(ambient, value) => {
                let (name, value) = (ident(ambient.name()), self.show(value));
                match ambient {
                    Ambient::Brain => quote!(let brain = &mut brains[#value];),
                    Ambient::Blackboard => quote!(let blackboard = &mut blackboards[#value];),
                    Ambient::Memo | Ambient::RecordMemo => quote!(let #name = &mut #value;),
                    _ => quote!(let #name = #value;),
                }
            }
            Statement::Store(Value::Key(cell), value) => {
                let of = interface.keys[cell.key].ty.part();
                let (place, value) = (self.key(*cell), self.assemble(of, std::slice::from_ref(value), "super"));
                quote!(#place = #value;)
            }
            Statement::Store(place, value) => {
                let (place, value) = (self.show(place), self.show(value));
                quote!(#place = #value;)
            }
            Statement::Do(value) => {
                let value = self.show(value);
                quote!(#value;)
            }
            Statement::If(condition, then, otherwise) => {
                let (condition, tail) = (self.show(condition), tail && !otherwise.is_empty());
                let (then, rest) = (self.block(then, tail), self.block(otherwise, tail));
                match otherwise[..] {
                    [] => quote!(if #condition { #then }),
                    [Statement::If(..)] => quote!(if #condition { #then } else #rest),
                    _ => quote!(if #condition { #then } else { #rest }),
                }
            }
            Statement::Switch(key, arms, otherwise) => {
                let arms = arms.iter().map(|arm| {
                    let comment = arm.comment.as_ref().and_then(|text| self.arm_comment(text));
                    let labels = arm.labels.iter().map(|label| self.show(label));
                    let body = match &arm.body[..] {
                        [Statement::Return(Some(value))] => {
                            let value = self.show(value);
                            quote!(return #value,)
                        }
                        _ => {
                            let body = self.block(&arm.body, false);
                            quote!({ #body })
                        }
                    };
                    quote!(#comment #(#labels)|* => #body)
                });
                let (key, otherwise) = (self.show(key), self.block(otherwise, false));
                quote!(match #key { #(#arms)* _ => { #otherwise } })
            }
            Statement::Labelled { label: name, repeats, body } => {
                let (label, repeats) =
                    (breaks(body, name).then(|| label(name)).into_iter(), repeats.then(|| quote!(loop)));
                let body = self.block(body, false);
                quote!(#(#label:)* #repeats { #body })
            }
            Statement::Break(name) => {
                let label = label(name);
                quote!(break #label;)
            }
            Statement::For { index, count, body } => {
                let (index, count, body) = (ident(index), self.show(count), self.block(body, false));
                quote!(for #index in 0..#count { #body })
            }
            Statement::Return(value) => {
                let value = value.as_ref().map(|value| self.show(value));
                if tail { value.into_token_stream() } else { quote!(return #value;) }
            }
            Statement::Task { task, args, first, ticket, .. } => {
                let (task, mut parts) = (&interface.tasks[*task], &args[..]);
                let args = task.params.iter().map(|param| {
                    let own = parts.split_off(..usize::from(param.ty.parts())).expect("every parameter has its parts");
                    self.assemble(param.ty, own, "super")
                });
                let (name, first, ticket) = (ident(&names::task(&task.name)), self.show(first), self.show(ticket));
                quote! {
                    let step = &mut rt::Step::new(blackboard, agent, dt, #first, #ticket);
                    let status = super::Tasks::#name(game, step, #(#args),*);
                }
            }
            Statement::Abort { task, ticket, step } => {
                let (tasks, task, ticket) = (self.own_tasks(), self.tight(task), self.show(ticket));
                let step = step.map(Value::Slot);
                let left = step.iter().map(|slot| self.show(slot));
                quote! {
                    #(#left = 0;)*
                    let step = &mut rt::Step::new(blackboard, agent, dt, false, #ticket);
                    super::Tasks::abort(game, step, #tasks[#task as usize]);
                }
            }
            Statement::Visit(list, body) => self.visit(*list, &self.block(body, false)),
            Statement::Sliced(sliced) => self.sliced(sliced),
            Statement::Report(report) => self.report(report),
            Statement::Lanes(lanes) => self.lanes(lanes),
            Statement::Optimised(with_vectors, without) => {
                let (inline, with_vectors, without) =
                    (inline_always(), self.block(with_vectors, true), self.block(without, tail));
                quote! {
                    #[cfg(not(debug_assertions))]
                    return lanes::widest(#inline || { #with_vectors });
                    #[cfg(debug_assertions)]
                    { #without }
                }
            }
        }
    }

    /// Runs `body` with a reference to each `record` of a list.
    pub(super) fn visit(&self, list: ListId, body: &TokenStream) -> TokenStream {
        let interface = &self.program.interface;
        let (name, record) =
            (ident(&names::value(&interface.lists[list].name)), lexed(&names::record_path(interface, list)));
        quote!(super::Senses::#name(game, agent, blackboard, #[inline] |ref record: super::#record| { #body });)
    }

    fn sliced(&self, Sliced { list, each, batch, otherwise, .. }: &Sliced) -> TokenStream {
        let otherwise = self.block(otherwise, false);
        let Some(name) = names::slice(self.shared(), &self.program.interface.lists[*list].name) else {
            return otherwise;
        };
        let [each, batch] = [each, batch].map(|it| self.block(it, false));
        let (name, inline) = (ident(&name), inline_always());
        quote! {
            if let Some(slice) = super::Senses::#name(game, agent, blackboard) {
                for slice in slice.chunks(lanes::BATCH) {
                    let size = slice.len();
                    lanes::gather(slice, #inline |batch, lane, record| { #each }, |batch| { #batch });
                }
            } else {
                #otherwise
            }
        }
    }

    fn report(
        &self,
        Report { names: [choice, evaluator], rank, record, score, picked, pairs }: &Report,
    ) -> TokenStream {
        let pairs = pairs.iter().map(|(text, values)| {
            let [input, value] = values.each_ref().map(|value| self.show(value));
            quote!(rt::Pair::new(#text, #input, #value))
        });
        let record = record.as_ref().map_or(quote!(None), |(list, id)| {
            let (list, id) = (&self.program.interface.list(*list).name, self.show(id));
            quote!(Some(#list).zip(#id))
        });
        let (score, picked) = (self.show(score), self.show(picked));
        quote!(report(rt::Score::new([#choice, #evaluator], #rank, #record, #score, #picked, &[#(#pairs),*]));)
    }

    fn lanes(&self, Lanes { name, shape, body, results }: &Lanes) -> TokenStream {
        let (name, inline, body) = (ident(name), inline_always(), self.block(body, false));
        let (rows, row, results) =
            (number(results.len()), (0..results.len()).map(number), results.iter().map(|it| self.show(it)));
        match shape {
            Shape::Best(count) => {
                let count = self.show(count);
                quote!(let #name = lanes::best(#count, #inline move |lane| { #body #(#results)* });)
            }
            Shape::Batch(count) => {
                let count = self.show(count);
                quote!(let #name = lanes::rows::<#rows>(#count, #inline |lane, rows| { #body #(rows[#row][lane] = #results;)* });)
            }
            Shape::Queued { neighbours } => quote! {
                let #name = queue.gather::<#rows, #neighbours, _, _>(brains, blackboards, #inline |brain, blackboard| {
                    #body
                    [#(#results),*]
                });
            },
            Shape::Pack => {
                quote!(let #name = lanes::pack::<#rows>(#inline |lane, rows| { #body #(rows[#row][lane] = #results;)* });)
            }
        }
    }
}
