//! Choices and their evaluators. A part with an error gets its default, so that the rest is still checked.

use usgraph_dsl::syntax::{self, Arg, Call, ClauseKind, Expr, ExprKind};

use super::checker::Checker;
use super::declare::WrittenChoice;
use super::effects::{Written, cells};
use super::value::{Record, Scope, Value};
use crate::diagnostic::{Code, Label};
use crate::expr::{Combine, Kind, Leaf};
use crate::graph::{Assignments, Chain, Choice, Condition, Duration, Evaluator, Pair, Pick};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FileId, ListId, Table};
use crate::interface::{Cell, Type};

pub const CHOICE_OPTIONS: [&str; 5] = ["pick", "top", "threshold", "momentum", "rethink"];
pub const EVALUATOR_OPTIONS: [&str; 8] = ["weight", "rank", "cooldown", "combine", "commit", "each", "into", "retry"];
pub const PICKS: [(&str, Pick); 3] = [("best", Pick::Best), ("first", Pick::First), ("weighted", Pick::Weighted)];

impl Checker<'_> {
    pub fn choice(
        &mut self,
        id: ChoiceId,
        outlined: &WrittenChoice,
        all: &mut Table<EvaluatorId, Evaluator>,
    ) -> Choice {
        let (choice, doc) = (outlined.written, outlined.doc);
        self.file = outlined.file;
        let [pick, top, threshold, momentum, rethink] =
            self.options("a choice", CHOICE_OPTIONS, choice.options.as_ref());
        let pick = pick.map_or(Some(Pick::Best), |pick| self.word_option("pick", &pick.value, &PICKS));
        if let (Some(top), Some(Pick::Best | Pick::First)) = (top, pick) {
            let warning =
                self.at(Code::NoEffect, top.span, "`top` has an effect only with `pick: weighted`", "ignored");
            self.add(warning.hint("add `pick: weighted`, or remove `top`"));
        }
        let never = |arg: &&Arg| matches!(&arg.value.kind, ExprKind::Name(name) if name.text == "never");
        let rethink = rethink.filter(|arg| !never(arg) || self.value_names.contains_key("never"));
        Choice {
            name: choice.name.text.clone(),
            doc: doc.to_owned(),
            pick: pick.unwrap_or(Pick::Best),
            top: self.amount(top, "top", 1.0),
            threshold: self.amount(threshold, "threshold", f32::MAX),
            momentum: self.amount(momentum, "momentum", f32::MAX),
            rethink: self.timer(rethink, "rethink"),
            evaluators: (outlined.evaluators.iter().flatten())
                .map(|&(file, written)| all.push(self.evaluator_in(file, all.next_id(), id, written)))
                .collect(),
            fallback: choice.fallback.as_ref().map(|chain| self.chain(chain)),
            span: self.place(choice.name.span),
        }
    }

    /// An option that runs from 0, which is its default, to `most`.
    fn amount(&mut self, arg: Option<&Arg>, option: &str, most: f32) -> ExprId {
        let Some((arg, id)) = arg.and_then(|arg| Some((arg, self.scalar(&arg.value, Type::Float)?))) else {
            return self.exprs.float(0.0);
        };
        if let Some(value) =
            self.exprs.constant(id).map(|word| word.float()).filter(|value| !(0.0..=most).contains(value))
        {
            let hint =
                if most == 1.0 { "write a number from 0 to 1" } else { "write a finite number that is 0 or more" };
            self.add(
                self.at(Code::OutOfRange, arg.value.span, format!("`{option}` cannot be {value}"), "out of range")
                    .hint(hint),
            );
        }
        id
    }

    fn timer(&mut self, arg: Option<&Arg>, option: &str) -> Option<Duration> {
        self.duration(&arg?.value, option)
    }

    /// An evaluator from another file than its choice's has errors that show both.
    fn evaluator_in(
        &mut self,
        file: FileId,
        id: EvaluatorId,
        choice: ChoiceId,
        written: &syntax::Evaluator,
    ) -> Evaluator {
        let (home, before) = (std::mem::replace(&mut self.file, file), self.report.errors.len());
        let evaluator = self.evaluator(id, choice, written);
        let declared = self.defined_at(self.choice_definitions[choice]);
        for error in self.report.errors[before..].iter_mut().filter(|_| file != home) {
            error.labels.push(Label { span: declared, message: "in an extension of this choice".into() });
        }
        self.file = home;
        evaluator
    }

    pub fn evaluator(&mut self, id: EvaluatorId, choice: ChoiceId, written: &syntax::Evaluator) -> Evaluator {
        let [weight, rank, cooldown, combine, commit, each, into, retry] =
            self.options("an evaluator", EVALUATOR_OPTIONS, written.options.as_ref());
        let list = each.and_then(|each| self.list_argument(&each.value));
        let (scoring, afterwards) = match each {
            Some(each) => {
                (list.map_or(Record::Unknown, |list| Record::Of(list, self.place(each.span))), Record::Picked)
            }
            // An option with a fault may be the `each`.
            None if written.options.iter().flat_map(|args| &args.items).any(is_stray) => {
                (Record::Unknown, Record::None)
            }
            None => (Record::None, Record::None),
        };
        for (arg, option) in [(into, "into"), (retry, "retry")] {
            if let (Some(arg), Record::None) = (arg, scoring) {
                let error =
                    self.at(Code::OutsideEach, arg.span, format!("`{option}` needs `each`"), "there is no record");
                self.add(error.hint("add `each: LIST` to score the records of a target list"));
            }
        }

        self.scope = Scope { evaluator: Some(id), record: afterwards, ..Scope::default() };
        let one = self.exprs.float(1.0);
        let mut evaluator = Evaluator {
            name: written.name.text.clone(),
            doc: written.doc.clone(),
            choice,
            rank: rank.and_then(|rank| self.constant(&rank.value, Type::Int, "`rank`")).map_or(0, |rank| rank[0].int()),
            weight: one,
            combine: combine
                .and_then(|rule| self.word_option("combine", &rule.value, &Combine::NAMES))
                .unwrap_or(Combine::Product),
            commit: commit
                .and_then(|arg| self.constant(&arg.value, Type::Bool, "`commit`"))
                .is_some_and(|on| on[0].bool()),
            cooldown: self.timer(cooldown, "cooldown"),
            retry: self.timer(retry, "retry"),
            each: list,
            into: list.zip(into).map(|(list, into)| self.copies(list, &into.value)).unwrap_or_default(),
            whens: Vec::new(),
            whiles: Vec::new(),
            pairs: Vec::new(),
            raw: one,
            chain: self.branch_chain(written),
            finally: written.finally.as_ref().and_then(|it| match &it.calls[..] {
                [call] => self.finally(call),
                _ => self.not_yet(it.span),
            }),
            span: self.place(written.name.span),
        };

        self.scope.record = scoring;
        evaluator.weight = weight.and_then(|weight| self.scalar(&weight.value, Type::Float)).unwrap_or(one);
        for clause in &written.clauses {
            match &clause.kind {
                ClauseKind::When(expr) => evaluator.whens.extend(self.condition("when", expr, clause.span)),
                ClauseKind::While(expr) => evaluator.whiles.extend(self.condition("while", expr, clause.span)),
                ClauseKind::Pair { input, curve } => evaluator.pairs.extend(self.pair(input, curve, clause.span)),
            }
        }
        let values: Vec<ExprId> = evaluator.pairs.iter().map(|pair| pair.value).collect();
        evaluator.raw = self.exprs.raw(evaluator.weight, evaluator.combine, &values);
        self.scope = Scope::default();
        evaluator
    }

    fn branch_chain(&mut self, written: &syntax::Evaluator) -> Chain {
        let Some(chain) = &written.chain else {
            let message = format!("the evaluator `{}` leads nowhere", written.name.text);
            let error = self.at(Code::MissingArrow, written.name.span, message, "it has no arrow");
            self.add(error.hint("say what it runs after its braces, as in `{ … } -> flee`"));
            return Chain::default();
        };
        self.chain(chain)
    }

    fn finally(&mut self, call: &Call) -> Option<Assignments> {
        if call.name.text == "set" {
            return Some(self.assignments(call));
        }
        let error = self.at(Code::Step, call.span, "`finally` takes only `set(…)`", "not a `set`");
        self.fail(
            error.hint("clean-up takes no time; a task cleans up after itself when the game is told of its abort"),
        )
    }

    fn condition(&mut self, keyword: &'static str, expr: &Expr, span: syntax::Span) -> Option<Condition> {
        Some(Condition {
            keyword,
            holds: self.scalar(expr, Type::Bool)?,
            text: self.text(expr.span),
            span: self.place(span),
        })
    }

    fn pair(&mut self, written_input: &Expr, written_curve: &Expr, span: syntax::Span) -> Option<Pair> {
        let (input, curve) = (self.factor(written_input), self.curve(written_curve, None));
        let (input, curve) = (input?.id(), curve?);
        Some(Pair {
            input_text: self.text(written_input.span),
            curve_text: self.text(written_curve.span),
            input,
            curve,
            value: self.respond(curve, input, span)?,
            span: self.place(span),
        })
    }

    fn copies(&mut self, list: ListId, value: &Expr) -> Vec<(Cell, ExprId)> {
        let entries = match &value.kind {
            ExprKind::Name(name) => {
                let id = Value::scalar(Type::Entity, self.exprs.leaf(Kind::Entity, Leaf::RecordId(list)));
                return self.copy_into(name, Some(id)).unwrap_or_default();
            }
            ExprKind::Record(entries) => entries,
            _ => return self.faulty_into(value.span).unwrap_or_default(),
        };
        let (mut writes, mut written) = (Vec::new(), Written::new());
        for entry in entries {
            let field = match &entry.value.kind {
                ExprKind::Name(field) => self.record_field(list, field),
                _ => self.faulty_into(entry.value.span),
            };
            let name = self.assigned_name(entry, &mut written);
            writes.extend(name.and_then(|name| self.copy_into(name, field)).unwrap_or_default());
        }
        writes
    }

    fn copy_into(&mut self, name: &syntax::Name, field: Option<Value>) -> Option<Vec<(Cell, ExprId)>> {
        let (key, field) = (self.key_named(name)?, field?);
        let ty = self.interface.keys[key].ty;
        if ty == field.ty || (ty, field.ty) == (Type::Float, Type::Int) {
            return Some(cells(key, self.convert(field, ty, name.span)?));
        }
        let message = format!("`{}` holds {}, but would get {}", name.text, self.a_type(ty), self.a_type(field.ty));
        let error = self.at(Code::Type, name.span, message, "the wrong type of key");
        self.fail(
            error.label(self.interface.keys[key].span, "declared here").hint("give the key the type of the field"),
        )
    }

    fn faulty_into<T>(&mut self, span: syntax::Span) -> Option<T> {
        let error =
            self.at(Code::Arguments, span, "`into` takes a key, or keys and fields in braces", "expected a name");
        self.fail(error.hint("write `into: victim`, or `into: { victim: id, goal: position }`"))
    }
}

fn is_stray(option: &Arg) -> bool {
    option.name.as_ref().is_none_or(|name| !EVALUATOR_OPTIONS.contains(&name.text.as_str()))
}
