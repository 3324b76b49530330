//! Evaluators. A part with an error gets its default, so that the rest is still checked.

use usgraph_dsl::syntax::{self, Arg, ClauseKind, Expr, ExprKind};

use super::checker::{Checker, Progress, ValueKind};
use super::effects::{Written, cells};
use super::value::{Record, Scope, Value};
use crate::diagnostic::{Code, Label};
use crate::expr::{Combine, Kind, Leaf};
use crate::graph::{Chain, Commit, Condition, Evaluator, Pair};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FileId, ListId};
use crate::interface::{Cell, Type};

pub const EVALUATOR_OPTIONS: [&str; 11] =
    ["weight", "rank", "cooldown", "combine", "commit", "each", "on", "into", "follow", "retry", "remember"];

impl Checker<'_> {
    /// An evaluator from another file than its choice's has errors that show both.
    pub fn evaluator_in(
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
        let [weight, rank, cooldown, combine, commit, each, on, into, follow, retry, remember] =
            self.options("an evaluator", EVALUATOR_OPTIONS, written.options.as_ref());
        let list = self.scored_list(each, on);
        // An option with a fault may be the `each`.
        let has_stray = written.options.iter().flat_map(|args| &args.items).any(is_stray);
        let (scoring, afterwards) = match each.or(on) {
            Some(each) => {
                (list.map_or(Record::Unknown, |list| Record::Of(list, self.place(each.span))), Record::Picked)
            }
            None => (if has_stray { Record::Unknown } else { Record::None }, Record::None),
        };
        for (arg, option) in [(into, "into"), (follow, "follow"), (remember, "remember")] {
            if let (Some(arg), Record::None) = (arg, scoring) {
                let error =
                    self.at(Code::OutsideEach, arg.span, format!("`{option}` needs `each`"), "there is no record");
                self.add(error.hint("add `each: LIST` to score the records of a target list"));
            }
        }
        if let (Some(remember), None, false) = (remember, retry, has_stray) {
            let error = self.at(Code::Arguments, remember.span, "`remember` needs `retry`", "no record is ever barred");
            self.add(error.hint("say for how long, as in `retry: 5s`"));
        }
        if let (Some(follow), Some(_)) = (follow, on) {
            let warning =
                self.at(Code::NoEffect, follow.span, "`follow` does no more than `into` beside `on`", "written once");
            self.add(warning.hint("`on` takes its event out of the list, so write `into`"));
        }

        self.scope = Scope { evaluator: Some(id), record: afterwards, ..Scope::default() };
        let (one, mut keys) = (self.exprs.float(1.0), Written::new());
        let [into, follow] = [(into, "into"), (follow, "follow")].map(|(arg, option)| {
            list.zip(arg).map(|(list, arg)| self.copies(list, &arg.value, option, &mut keys)).unwrap_or_default()
        });
        let mut evaluator = Evaluator {
            name: written.name.text.clone(),
            doc: written.doc.clone(),
            choice,
            rank: rank.and_then(|rank| self.constant(&rank.value, Type::Int, "`rank`")).map_or(0, |rank| rank[0].int()),
            weight: one,
            combine: combine
                .and_then(|rule| self.word_option("combine", &rule.value, &Combine::NAMES))
                .unwrap_or(Combine::Product),
            commit: commit.and_then(|arg| self.commitment(&arg.value)).unwrap_or(Commit::No),
            cooldown: self.timer(cooldown, "cooldown"),
            retry: self.timer(retry, "retry"),
            remember: remember.and_then(|arg| self.room(arg, "remember")),
            each: list,
            takes: on.is_some(),
            into,
            follow,
            whens: Vec::new(),
            whiles: Vec::new(),
            pairs: Vec::new(),
            raw: one,
            chain: self.branch_chain(written),
            options: written.options.as_ref().map(|args| self.place(args.span)),
            body: self.place(written.body),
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
        self.advise(&evaluator, written, commit, retry);
        evaluator
    }

    fn scored_list(&mut self, each: Option<&Arg>, on: Option<&Arg>) -> Option<ListId> {
        match (each, on.map(|on| (on, &on.value.kind))) {
            (each, None) => self.list_argument(&each?.value),
            (None, Some((_, ExprKind::Name(name)))) => self.event_named(name),
            (None, Some((on, _))) => {
                let error = self.at(Code::Type, on.value.span, "expected the name of an event", "not a name");
                self.fail(error.hint("`event` declares one"))
            }
            (Some(each), Some((on, _))) => {
                let error =
                    self.at(Code::Arguments, on.span, "an evaluator cannot have both `each` and `on`", "a second list");
                self.fail(
                    error.label(self.place(each.span), "the first").hint("score each list in an evaluator of its own"),
                )
            }
        }
    }

    fn commitment(&mut self, value: &Expr) -> Option<Commit> {
        if let ExprKind::Name(name) = &value.kind {
            let declared = self.value_names.get(name.text.as_str()).map(|&position| self.values[position]);
            let is_hidden = declared.is_some_and(|it| {
                matches!(
                    (it.kind, it.progress),
                    (
                        ValueKind::Let { params: [], .. },
                        Progress::Done { value: Some(Value { ty: Type::Bool, .. }), .. }
                    )
                )
            });
            match name.text.as_str() {
                "soft" if !is_hidden => return Some(Commit::Soft),
                "hard" if !is_hidden => return Some(Commit::Hard),
                _ if declared.is_none() && !self.files.incomplete && !self.doubtful.contains(name.text.as_str()) => {
                    let words = [
                        ("soft", Commit::Soft),
                        ("hard", Commit::Hard),
                        ("true", Commit::Frozen),
                        ("false", Commit::No),
                    ];
                    return self.word_option("commit", value, &words);
                }
                _ => {}
            }
        }
        Some(if self.constant(value, Type::Bool, "`commit`")?[0].bool() { Commit::Frozen } else { Commit::No })
    }

    fn branch_chain(&mut self, written: &syntax::Evaluator) -> Chain {
        let chain = written.chain.as_ref().map(|chain| self.chain(chain)).or_else(|| {
            let message = format!("the evaluator `{}` leads nowhere", written.name.text);
            let error = self.at(Code::MissingArrow, written.name.span, message, "it has no arrow");
            self.fail(error.hint("say what it runs after its braces, as in `{ … } -> flee`"))
        });
        Chain { finally: self.finally(written.finally.as_ref()), ..chain.unwrap_or_default() }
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

    /// The writes of `into` or `follow`.
    fn copies<'n>(
        &mut self,
        list: ListId,
        value: &'n Expr,
        option: &str,
        written: &mut Written<'n>,
    ) -> Vec<(Cell, ExprId)> {
        let entries = match &value.kind {
            ExprKind::Name(name) if self.interface.event(list).is_none() => {
                self.written_once(name, written);
                let id = Value::scalar(Type::Entity, self.exprs.leaf(Kind::Entity, Leaf::RecordId(list)));
                return self.copy_into(name, Some(id)).unwrap_or_default();
            }
            ExprKind::Name(name) => {
                let error = self.at(Code::Arguments, value.span, "an event has no `id` to copy", "it needs a field");
                return self
                    .fail(error.hint(format!("write `{option}: {{ {}: FIELD }}`", name.text)))
                    .unwrap_or_default();
            }
            ExprKind::Record(entries) => entries,
            _ => return self.faulty_into(value.span, option).unwrap_or_default(),
        };
        let mut writes = Vec::new();
        for entry in entries {
            let field = match &entry.value.kind {
                ExprKind::Name(field) => self.record_field(list, field),
                _ => self.faulty_into(entry.value.span, option),
            };
            let name = self.assigned_name(entry, written);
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

    fn faulty_into<T>(&mut self, span: syntax::Span, option: &str) -> Option<T> {
        let message = format!("`{option}` takes a key, or keys and fields in braces");
        let error = self.at(Code::Arguments, span, message, "expected a name");
        self.fail(error.hint(format!("write `{option}: victim`, or `{option}: {{ victim: id, goal: position }}`")))
    }
}

fn is_stray(option: &Arg) -> bool {
    option.name.as_ref().is_none_or(|name| !EVALUATOR_OPTIONS.contains(&name.text.as_str()))
}
