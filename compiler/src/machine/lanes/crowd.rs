//! `look_ahead`. Level by level it finds which agents of a block are about to score which choice, and surveys those in
//! lanes.
//!
//! A survey can be made ahead only where nothing comes between: for a rethink that is due, and for the choices that
//! open a pass. Any other is made when the tick gets there.

use std::collections::BTreeMap;

use super::opening;
use crate::expr::Kind;
use crate::ids::{ChoiceId, FrameId};
use crate::machine::Builder;
use crate::machine::body::Body;
use crate::machine::compose::{call, int, local, number};
use crate::machine::form::{Access, Ambient, Function, Inline, Lanes, Operation, Shape, Statement, Ty, Value};
use crate::machine::switches::{CONSTANT_ARMS, Case, Switch};
use crate::program::Rethink;

/// Shuffling more inputs than this into columns takes the compiler longer than it is worth.
const MOST_SHUFFLED: usize = 16;

/// Makes the agent at this index of the crowd the one that the rest of the block is about.
fn turn_to(body: &mut Body, index: &Value) {
    body.push(Statement::Bind(Ambient::Brain, index.clone()));
    body.push(Statement::Bind(Ambient::Blackboard, index.clone()));
}

/// A word of an agent's hints, in the block's.
fn hint(index: &Value, word: usize) -> Value {
    local("ahead").at(index.clone()).at(number(word))
}

impl Builder<'_> {
    /// The rest of the function must work out its surveys afresh, since something has changed.
    pub(in crate::machine) fn forget_hints(&self, body: &mut Body) {
        if self.lanes.hints > 0 {
            body.store(Value::Ambient(Ambient::Hints), Value::NoHints);
        }
    }

    fn hints_type(&self) -> Ty {
        Ty::WORD.times(self.lanes.hints).times(self.lanes.block())
    }

    pub(in crate::machine) fn crowd(&self) {
        let function =
            Function::new("group_of", "A number that is the same for agents who are about to run the same steps.");
        self.define(function.entry().returns(Ty::INT), |body| {
            // In a block, it is the first arm that says what comes next.
            let steps = self.program.strands.iter().take(2).map(|strand| self.read(strand.step));
            body.give(steps.reduce(Value::plus).expect("every graph has a strand"));
        });
        if self.lanes.hints > 0 {
            let function =
                Function::new("look_ahead", "Moves a block's clocks on, and writes each agent's hints over zeros.");
            let function =
                function.entry().borrow("ahead", self.hints_type(), Access::Changes).param("micros", Ty::MICROS);
            self.define(function, |body| self.look_ahead(body));
        }
    }

    fn look_ahead(&self, body: &mut Body) {
        let mut outermost = true;
        for (depth, choices) in self.levels.iter().enumerate() {
            let choices: Vec<ChoiceId> = choices.iter().copied().filter(|&id| self.lanes.row(id).is_some()).collect();
            if choices.is_empty() {
                continue;
            }
            let (name, doc) =
                (format!("look_at_level_{depth}"), "Surveys what each agent is about to score at this level.");
            let mut function = Function::new(&name, doc).borrow("ahead", self.hints_type(), Access::Changes);
            let mut args = vec![local("ahead")];
            if outermost {
                function = function.param("micros", Ty::MICROS);
                args.push(local("micros"));
            }
            self.define(function.inline(Inline::Never), |body| self.look_at_level(body, depth, &choices, outermost));
            body.run(call(&name, args));
            outermost = false;
        }
    }

    fn look_at_level(&self, body: &mut Body, depth: usize, choices: &[ChoiceId], outermost: bool) {
        let program = self.program;
        let row = self.lanes.row(choices[0]).expect("these choices are surveyed ahead");
        let queue_type = Ty::Runtime("crowd::Queue", Vec::new(), vec![self.lanes.block(), choices.len()]);
        let queue = body.blank("queue", queue_type.clone());
        let queued = body.variable("queued", Ty::Index, number(0));
        body.count("index", Value::CrowdSize, |body, index| {
            turn_to(body, &index);
            if outermost {
                self.advance(body);
            }
            let due = body.declare("due", Ty::INT, self.due_choice(depth, |id| self.lanes.row(id).is_some()));
            let opened = match opening(program, program.root).filter(|id| choices.contains(id)) {
                Some(id) => self.names.choice(id),
                None if outermost => int(0),
                None => hint(&index, row).scalar(Kind::Int),
            };
            let wanted = Value::Slot(program.first_strand().step).is(number(0)).select(Kind::Int, opened, due);
            body.store(queued.clone(), queue.clone().method("add", [queued.clone(), index, wanted]));
        });
        body.run(queue.clone().method("close", [queued]));

        let function = |name: &str, doc: &str| {
            let function = Function::new(name, doc).borrow("queue", queue_type.clone(), Access::Reads);
            function.borrow("ahead", self.hints_type(), Access::Changes)
        };
        let batch_name = |id: ChoiceId| format!("batch_{}", self.names.choices[id]);
        for &id in choices {
            let doc = format!("Surveys {} for a batch of agents.", self.describe_choice(id));
            self.define(function(&batch_name(id), &doc).inline(Inline::Never), |body| self.survey_batch(body, id, row));
        }
        let mut name = batch_name(choices[0]);
        if choices.len() > 1 {
            name = format!("sort_out_level_{depth}");
            let (function, key) = (function(&name, "Surveys a batch's choice."), local("queue").method("choice", []));
            let cases = choices.iter().map(|&id| Case::new(self.names.choice(id), None, id)).collect();
            self.switch(Switch { function, key, most_arms: CONSTANT_ARMS, otherwise: None }, cases, |body, &id| {
                body.run(call(&batch_name(id), [local("queue"), local("ahead")]));
            });
        }
        body.labelled("batches", true, |body, label| {
            body.leave_unless(queue.clone().method("next_batch", []), label);
            body.run(call(&name, [queue.lend(Access::Reads), local("ahead")]));
        });
    }

    fn survey_batch(&self, body: &mut Body, id: ChoiceId, row: usize) {
        let survey = &self.lanes.surveys[id];
        self.start_survey(body);
        let size = body.declare("agents", Ty::Index, local("queue").method("size", []));
        let (reads, inputs, mut results) = (survey.reads(), local("inputs"), Vec::new());
        let gather = body.block(|body| results = self.words(body, &reads));
        let is_often = matches!(self.program.choices[id].rethink, Rethink::EveryTick);
        let shape = Shape::Queued { neighbours: is_often && reads.len() <= MOST_SHUFFLED };
        body.push(Statement::Lanes(Box::new(Lanes { name: "inputs".to_owned(), shape, body: gather, results })));

        let mut columns = BTreeMap::new();
        for (index, stage) in survey.stages.iter().enumerate() {
            let (name, count) = (body.locals.fresh("found"), stage.gives.len());
            let mut results = Vec::new();
            let block = body.block(|body| {
                let read = |id| inputs.clone().at(number(reads.partition_point(|other| other < id)));
                let given = stage
                    .reads
                    .iter()
                    .map(|id| (id, read(id)))
                    .chain(stage.takes.iter().map(|id| (id, Value::clone(&columns[id]))));
                given
                    .for_each(|(&id, column)| body.name(id, column.apply(Operation::Lane).scalar(self.exprs.kind(id))));
                let words = self.call_kernel(body, id, index);
                let words = body.declare("words", Ty::WORD.times(count), words);
                results.extend((0..count).map(|index| words.clone().at(number(index))));
            });
            columns.extend(stage.gives.iter().enumerate().map(|(index, &id)| (id, local(&name).at(number(index)))));
            body.push(Statement::Lanes(Box::new(Lanes {
                name,
                shape: Shape::Batch(size.clone()),
                body: block,
                results,
            })));
        }

        body.count("place", size, |body, place| {
            let index = &body.declare("index", Ty::Index, local("queue").method("agent", [place.clone()]));
            turn_to(body, index);
            body.store(hint(index, row), self.surveyed_mark(id).word(Kind::Int));
            for (word, result) in survey.results.iter().enumerate() {
                body.store(hint(index, row + 1 + word), columns[result].clone().at(place.clone()));
            }
            let leader = match self.exprs.constant(survey.lead.branch) {
                Some(code) => self.names.branch_code(code.0 as u32),
                None => columns[&survey.lead.branch].clone().at(place.clone()).scalar(Kind::Int),
            };
            self.open_ahead(body, id, leader, index);
        });
    }

    /// Between passes, the choice that the leader's branch opens is the next to be surveyed.
    fn open_ahead(&self, body: &mut Body, id: ChoiceId, leader: Value, index: &Value) {
        let mut opened: BTreeMap<usize, Vec<(Vec<FrameId>, Value)>> = BTreeMap::new();
        for branch in self.program.branches(id) {
            let Some(next) = opening(self.program, branch.target) else { continue };
            let Some(row) = self.lanes.row(next) else { continue };
            opened.entry(row).or_default().push((vec![branch.frame], self.names.choice(next)));
        }
        body.when(Value::Slot(self.program.first_strand().step).is(number(0)), |body| {
            for (row, rows) in opened {
                let name = format!("opened_{row}_{}", self.names.choices[id]);
                let next = self.look_up(&name, "The choice that a branch opens.", leader.clone(), rows);
                let next = body.declare("opened", Ty::INT, next);
                body.when(next.clone().differs_from(int(0)), |body| body.store(hint(index, row), next.word(Kind::Int)));
            }
        });
    }
}
