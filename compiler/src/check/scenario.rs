//! Checks `test` blocks.

use std::collections::HashMap;

use usgraph_dsl::syntax::{self, Arg, Args, Call, Expr, ExprKind, ItemKind, Name, StatementKind as Written};
use usgraph_runtime::Status;

use super::checker::{Checker, Member, StepName, ValueKind};
use super::effects;
use super::limits::MAX_TEST_TICKS;
use super::value::{Scope, Value, Want};
use crate::diagnostic::Code;
use crate::expr::Word;
use crate::ids::{ExprId, FactorId, ListId, TaskId};
use crate::interface::Type;
use crate::interpret::Activity;
use crate::play::scenario::{Record, Statement, StatementKind, Test, Write};

const DEFAULT_DT: f32 = 0.1;

impl Checker<'_> {
    /// Adds to `probes` the expressions that read history.
    pub fn tests(&mut self, probes: &mut Vec<ExprId>) -> Vec<Test> {
        let (mut tests, mut names, mut ticks) = (Vec::new(), HashMap::new(), 0);
        self.scope = Scope { test: true, ..Scope::default() };
        for (file, item) in &self.files.items {
            let ItemKind::Test { name, statements } = &item.kind else { continue };
            self.file = *file;
            let span = self.place(name.span);
            if let Some(first) = names.insert(&name.value, span) {
                let name = Name { text: name.value.clone(), span: name.span };
                self.doubled("there is a test", &name, first, "rename one of them");
            }
            let statements = statements.iter().filter_map(|statement| {
                Some(Statement { kind: self.statement(statement, &mut ticks)?, span: self.place(statement.span) })
            });
            tests.push(Test { name: name.value.clone(), statements: statements.collect(), span });
        }
        let read = tests.iter().flat_map(|test| &test.statements).flat_map(|statement| statement.kind.reads());
        probes.extend(read.filter(|&id| self.exprs.reads(id).history));
        tests
    }

    fn statement(&mut self, statement: &syntax::Statement, ticks: &mut u64) -> Option<StatementKind> {
        Some(match &statement.kind {
            Written::Tick(args) => {
                let (count, dt) = self.tick(args.as_ref())?;
                let before = std::mem::replace(ticks, *ticks + u64::from(count));
                if before <= MAX_TEST_TICKS && *ticks > MAX_TEST_TICKS {
                    let message = format!("the tests run more than the limit of {MAX_TEST_TICKS} ticks");
                    self.past_limit(statement.span, message, "let time pass in fewer ticks, with a longer `dt`");
                }
                StatementKind::Tick { count, dt }
            }
            Written::Set(args) => {
                let mut written = effects::Written::new();
                let writes = args.items.iter().filter_map(|arg| {
                    let name = self.assigned_name(arg, &mut written)?;
                    self.write(name, &arg.value)
                });
                StatementKind::Set(writes.flatten().collect())
            }
            Written::Finish { task, success } => {
                let task = match task {
                    Some(name) => Some(self.task_named(name, "only a task can be finished")?),
                    None => None,
                };
                StatementKind::Finish { task, success: *success }
            }
            Written::Send(call) => self.send(call)?,
            Written::Abort => StatementKind::Abort,
            Written::Rethink => StatementKind::Rethink,
            Written::ExpectRunning { task, negated } => self.running(task, *negated)?,
            Written::ExpectPicked { choice, evaluator } => self.picked(choice, evaluator.as_ref())?,
            Written::ExpectStatus(status) => StatementKind::ExpectStatus(match status.text.as_str() {
                "success" => Status::Success,
                "failure" => Status::Failure,
                _ => Status::Running,
            }),
            Written::Expect(condition) => StatementKind::Expect(self.scalar(condition, Type::Bool)?),
        })
    }

    fn tick(&mut self, args: Option<&Args>) -> Option<(u32, f32)> {
        let bound = self.bind("tick", &["count", "dt"], args);
        let mut number = |arg: Option<&Arg>, ty: Type, default: Word| {
            let Some(Arg { value, .. }) = arg else { return Some(default) };
            let word = self.constant(value, ty, "an argument of `tick`")?[0];
            if if ty == Type::Int { word.int() > 0 } else { (0.0..=f32::MAX).contains(&word.float()) } {
                return Some(word);
            }
            let error = self.at(Code::OutOfRange, value.span, "`tick` cannot take this number", "out of range");
            self.fail(error.hint("it takes a count of 1 or more, and a `dt` of `0s` or more"))
        };
        let (count, dt) =
            (number(bound.args[0], Type::Int, 1.into()), number(bound.args[1], Type::Float, DEFAULT_DT.into()));
        Some((count?.int() as u32, dt?.float()))
    }

    fn task_named(&mut self, name: &Name, hint: &str) -> Option<TaskId> {
        match self.step_named(name)? {
            (StepName::Task(task), _) => Some(task),
            (_, definition) => self.fail(self.wrong_kind(name, definition, "a task").hint(hint)),
        }
    }

    fn running(&mut self, Call { name, args, .. }: &Call, negated: bool) -> Option<StatementKind> {
        let hint = "name a task, `wait` or `until`; for a choice, write `expect picked CHOICE.EVALUATOR`";
        let activity = match (name.text.as_str(), self.step_names.contains_key(name.text.as_str())) {
            ("wait", false) => Activity::Wait,
            ("until", false) => Activity::Until,
            _ => Activity::Task(self.task_named(name, hint)?),
        };
        let params = if let Activity::Task(task) = activity { self.params[task].clone() } else { Vec::new() };
        let given = self.given(&params, name, args.as_ref())?.into_iter().enumerate();
        let args = given.filter_map(|(position, value)| Some((position, value?.ids().collect()))).collect();
        Some(StatementKind::ExpectRunning { activity, args, negated })
    }

    /// A field that is left out has its default.
    fn send(&mut self, Call { name, args, .. }: &Call) -> Option<StatementKind> {
        let event = self.event_named(name)?;
        let (given, mut parts) = (self.given(&self.fields[event].clone(), name, args.as_ref())?, Vec::new());
        for (field, value) in self.interface.list(event).fields.iter().zip(given) {
            match value {
                Some(value) => parts.extend(value.ids()),
                None => parts.extend(field.default.iter().map(|&word| self.exprs.word(field.ty.kind(), word))),
            }
        }
        Some(StatementKind::Send(event, parts))
    }

    /// The arguments that are written, where any may be left out.
    fn given(&mut self, params: &[Member], name: &Name, args: Option<&Args>) -> Option<Vec<Option<Value>>> {
        self.afford(params.len(), name.span)?;
        let names: Vec<&str> = params.iter().map(|param| param.field.name.text.as_str()).collect();
        let bound = self.bind(&name.text, &names, args);
        let values = params
            .iter()
            .zip(bound.args)
            .map(|(param, arg)| arg.map_or(Some(None), |arg| self.argument(param, arg).map(Some)));
        values.collect::<Vec<_>>().into_iter().collect()
    }

    fn picked(&mut self, name: &Name, evaluator: Option<&Name>) -> Option<StatementKind> {
        let choice = self.choice_named(name, "write `expect picked CHOICE.EVALUATOR`")?;
        let Some(evaluator) = evaluator else { return Some(StatementKind::ExpectPicked { choice, evaluator: None }) };
        let id = self.evaluator_of(choice, name, evaluator, &format!("the fallback is `{}.none`", name.text))?;
        Some(StatementKind::ExpectPicked { choice, evaluator: Some(id) })
    }

    fn write(&mut self, name: &Name, value: &Expr) -> Option<Vec<Write>> {
        let declared = self.value_names.get(name.text.as_str()).map(|&position| self.values[position]);
        let Some(declared) =
            declared.filter(|declared| !matches!(declared.kind, ValueKind::Key(..) | ValueKind::Broken))
        else {
            let key = self.key_named(name)?;
            return Some(
                self.assignment(Some(key), value).into_iter().map(|(cell, id)| Write::Key(cell, id)).collect(),
            );
        };
        self.refer(name, declared.definition);
        let hint = match declared.kind {
            ValueKind::List(list) => return Some(vec![Write::List(list, self.records(list, value)?)]),
            ValueKind::GameFactor { id, of: None } => return Some(vec![Write::Factor(id, self.reading(value)?)]),
            ValueKind::GameFactor { of: Some(list), .. } => {
                format!("give it in each record, as in `set({}: [{{ id: 1, {}: 1 }}])`", list.text, name.text)
            }
            ValueKind::Event(..) => format!("write `send {}`", name.text),
            _ => "set the keys that it is computed from".into(),
        };
        let error = self.at(Code::Type, name.span, format!("a test cannot set `{}` here", name.text), "cannot be set");
        self.fail(error.label(self.defined_at(declared.definition), "declared here").hint(hint))
    }

    /// What the game would give for a factor.
    fn reading(&mut self, expr: &Expr) -> Option<ExprId> {
        let value = self.expr(expr, Want::Type(Type::Float))?;
        self.level(value, expr)
    }

    fn records(&mut self, list: ListId, value: &Expr) -> Option<Vec<Record>> {
        let ExprKind::List(records) = &value.kind else {
            return self.faulty_record(value.span, "expected a list of records");
        };
        Some(records.iter().filter_map(|record| self.record(list, record)).collect())
    }

    fn faulty_record<T>(&mut self, span: syntax::Span, message: &str) -> Option<T> {
        let error = self.at(Code::Arguments, span, message, "here");
        self.fail(error.hint("a list is written as `[{ id: 1, distance: 4 }, { id: 2 }]`, or `[]`"))
    }

    fn record(&mut self, list: ListId, written: &Expr) -> Option<Record> {
        let ExprKind::Record(entries) = &written.kind else {
            return self.faulty_record(written.span, "expected a record");
        };
        self.afford(self.fields[list].len(), written.span)?;
        let fields = self.interface.list(list).fields.iter().map(|field| field.default.clone()).collect();
        let (mut record, mut seen) = (Record { id: Word(0), fields, factors: Vec::new() }, effects::Written::new());
        for entry in entries {
            let name = self.assigned_name(entry, &mut seen)?;
            if name.text == "id" {
                record.id = self.constant(&entry.value, Type::Entity, "a record's `id`")?[0];
            } else if let Some(factor) = self.record_factor(list, name) {
                let reading = self.reading(&entry.value)?;
                let Some(word) = self.exprs.constant(reading) else {
                    return self.faulty_record(entry.value.span, "a record's factor must be a constant");
                };
                record.factors.push((factor, word.float()));
            } else {
                let position = self.field_position(list, name)?;
                record.fields[position] =
                    self.constant(&entry.value, self.fields[list][position].ty?, "a record's field")?;
            }
        }
        if record.id == Word(0) {
            self.faulty_record(written.span, "a record needs a number for its `id`")
        } else {
            Some(record)
        }
    }

    /// The game's factor of this name for the list's records, unless a field has the name.
    fn record_factor(&mut self, list: ListId, name: &Name) -> Option<FactorId> {
        let declared = self.values[*self.value_names.get(name.text.as_str())?];
        let ValueKind::GameFactor { id, .. } = declared.kind else { return None };
        let is_field = self.fields[list].iter().any(|member| member.field.name.text == name.text);
        (self.interface.factors[id].of == Some(list) && !is_field).then(|| {
            self.refer(name, declared.definition);
            id
        })
    }
}
