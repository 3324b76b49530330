//! The game as one recorded frame shows it.
//!
//! The interpreter need not ask in the compiled code's order. A sense gives one answer for as long as no task runs and
//! the blackboard is the same, so an answer is found by those two.

use usgraph_compiler::record::part_types;
use usgraph_program::expr::Word;
use usgraph_program::ids::{ChoiceId, EvaluatorId, FactorId, Id, ListId, TaskId};
use usgraph_program::interface::{Cell, Type, Variable};
use usgraph_program::interpret::{self, Detail, Game, Record};
use usgraph_runtime::record::format::hash;
use usgraph_runtime::{Entity, Status, Ticket};

use super::player::Needs;
use super::reel::{Graph, Item, Reel};
use crate::record::{Notes, Sensed, UNASKED, values};
use crate::trace::{Event, Score, Senses, Value, Values};

pub(super) struct Answers<'a> {
    graph: &'a Graph,
    needs: &'a Needs,
    reel: &'a Reel,
    detail: Detail,
    cells: Vec<u64>,
    /// The item that gives the keys as the latest call, or the frame's start, left them.
    since: usize,
    /// What holds now. Factors are in order, each with the hash of its record.
    factors: Vec<((FactorId, Option<u32>), f32)>,
    lists: Vec<(ListId, &'a [u64])>,
    /// The senses as the notes last gave them.
    told: Senses,
    pub notes: Notes<'a>,
    /// The first thing that the game did otherwise.
    pub mismatch: Option<String>,
    /// A factor for which the game gave two answers in one moment.
    pub fickle: Option<FactorId>,
}

/// No NaN's bits are part of what a graph means.
pub(super) fn same(float: bool, a: u64, b: u64) -> bool {
    a == b || (float && Word(a).float().is_nan() && Word(b).float().is_nan())
}

fn first_other(types: impl Iterator<Item = Type>, a: &[u64], b: &[u64]) -> Option<usize> {
    types.zip(a.iter().zip(b)).position(|(ty, (&a, &b))| !same(ty.part() == Type::Float, a, b))
}

impl<'a> Answers<'a> {
    pub fn new(graph: &'a Graph, needs: &'a Needs, reel: &'a Reel, detail: Detail) -> Self {
        let (cells, notes) = (reel.words[..graph.cells.len()].to_vec(), Notes::new(&graph.named.program));
        let (factors, lists, told) = Default::default();
        let mut answers = Self {
            graph,
            needs,
            reel,
            detail,
            cells,
            since: 0,
            factors,
            lists,
            told,
            notes,
            mismatch: None,
            fickle: None,
        };
        answers.refresh();
        answers
    }

    fn refresh(&mut self) {
        self.factors.clear();
        self.lists.clear();
        let mut holds = false;
        for (index, item) in self.reel.items.iter().enumerate().skip(self.since) {
            match item {
                Item::Call { .. } if index > self.since => break,
                Item::Keys(keys) | Item::Call { keys, .. } => {
                    let types = self.graph.cells.iter().copied();
                    holds = first_other(types, &self.reel.words[keys.clone()], &self.cells).is_none();
                }
                _ if !holds => {}
                &Item::Factor(factor, value) => self.factors.push(((factor, None), value)),
                &Item::RecordFactor(factor, record, value) => self.factors.push(((factor, Some(record)), value)),
                Item::List(list, rows) => self.lists.push((*list, &self.reel.words[rows.clone()])),
            }
        }
        self.factors.sort_by_key(|answer| answer.0);
        self.factors.dedup_by(|next, first| {
            if next.0 == first.0 && next.1.to_bits() != first.1.to_bits() {
                self.fickle = Some(first.0.0);
            }
            next.0 == first.0
        });
    }

    fn answer(&self, factor: FactorId, record: Option<u32>) -> Option<f32> {
        self.factors.binary_search_by_key(&(factor, record), |answer| answer.0).ok().map(|at| self.factors[at].1)
    }

    fn rows(&self, list: ListId) -> Option<impl Iterator<Item = &'a [u64]> + use<'a>> {
        Some(self.lists.iter().find(|it| it.0 == list)?.1.chunks(self.graph.widths.lists[list.index()].len()))
    }

    /// The senses, if every detail is wanted and they differ from those last given.
    pub fn news(&mut self) -> Option<Senses> {
        let interface = Some(self.graph.interface()).filter(|_| self.detail == Detail::Everything)?;
        let mut senses = Sensed::from_game(interface, self).to_trace(interface);
        let records = senses.targets.values_mut().flatten().map(|record| &mut record.factors);
        for factors in records.chain([&mut senses.factors]) {
            factors.retain(|name, value| {
                let unasked = matches!(value, Value::Float(it) if it.0.to_bits() == UNASKED);
                senses.unasked.extend(unasked.then(|| name.clone()));
                !unasked
            });
        }
        for (_, list) in interface.lists.entries().filter(|(id, _)| self.rows(*id).is_none()) {
            senses.targets.remove(&list.name);
            senses.unasked.push(list.name.clone());
        }
        senses.unasked.sort();
        senses.unasked.dedup();
        (senses != self.told).then(|| {
            self.told = senses.clone();
            senses
        })
    }

    /// The same, if the game was asked anything.
    pub fn asked(&mut self) -> Option<Senses> {
        if self.factors.is_empty() && self.lists.is_empty() { None } else { self.news() }
    }

    pub fn blackboard(&self) -> Values {
        if self.detail == Detail::Everything { values::blackboard(self.graph.interface(), self) } else { Values::new() }
    }

    pub fn changes(&self, before: &Values) -> Values {
        if before.is_empty() { Values::new() } else { values::changes(before, self.graph.interface(), self) }
    }

    fn differ(&mut self, game: String, interpreter: String) {
        self.mismatch.get_or_insert_with(|| format!("the game {game}, and the interpreter {interpreter}"));
    }

    /// The first of these variables whose words differ, as `name: value` for each side.
    fn other<'v>(&self, variables: impl Iterator<Item = &'v Variable>, mut sides: [&[u64]; 2]) -> Option<[String; 2]> {
        let mut parts = variables.map(|it| {
            (it, sides.each_mut().map(|side| side.split_off(..usize::from(it.ty.parts())).unwrap_or_default()))
        });
        let (variable, sides) = parts.find(|(it, [a, b])| first_other(part_types([*it]), a, b).is_some())?;
        let value =
            |words: &[u64]| values::value(self.graph.interface(), variable.ty, |at| Word(words[usize::from(at)]));
        Some(sides.map(|words| format!("`{}: {}`", variable.name, value(words))))
    }

    /// Compares the keys with those that the game had just before this item, where it says.
    fn check_keys(&mut self, index: usize) {
        if let Some(Item::Keys(keys)) = self.reel.items[..index].last()
            && index > 1
            && let Some([game, own]) =
                self.other(self.graph.interface().keys.iter(), [&self.reel.words[keys.clone()], &self.cells])
        {
            self.differ(format!("wrote {game}"), own);
        }
    }

    fn next_call(&self) -> Option<usize> {
        (self.since + 1..self.reel.items.len()).find(|&index| matches!(self.reel.items[index], Item::Call { .. }))
    }

    fn deed(&self, task: TaskId, called: bool) -> String {
        format!("{} `{}`", if called { "called" } else { "aborted" }, self.graph.interface().tasks[task].name)
    }

    /// Plays the game's next call, or abort if there are no `args`. Gives its status, and the keys that it changed.
    fn hand_over(&mut self, task: TaskId, args: Option<&[Word]>) -> (Status, Values) {
        let next = self.next_call().map(|index| (index, &self.reel.items[index]));
        let Some((index, Item::Call { task: recorded, args: words, status, keys })) = next else {
            self.differ("called nothing more".into(), self.deed(task, args.is_some()));
            return (Status::Running, Values::new());
        };
        if (*recorded, status.is_some()) != (task, args.is_some()) {
            self.differ(self.deed(*recorded, status.is_some()), self.deed(task, args.is_some()));
            return (Status::Running, Values::new());
        }
        self.check_keys(index);
        if let Some(args) = args.filter(|args| !args.is_empty()) {
            let (own, params): (Vec<u64>, _) =
                (args.iter().map(|word| word.0).collect(), &self.graph.interface().tasks[task].params);
            if let Some([game, own]) = self.other(params.iter(), [&self.reel.words[words.clone()], &own]) {
                self.differ(format!("{} with {game}", self.deed(task, true)), format!("with {own}"));
            }
        }
        let before = self.blackboard();
        self.cells.copy_from_slice(&self.reel.words[keys.clone()]);
        self.since = index;
        self.refresh();
        (status.unwrap_or(Status::Running), self.changes(&before))
    }

    /// Notes whatever the game did after the interpreter had ended.
    pub fn finish(&mut self) {
        match self.next_call().map(|index| &self.reel.items[index]) {
            Some(Item::Call { task, status, .. }) => self.differ(self.deed(*task, status.is_some()), "did not".into()),
            _ => self.check_keys(self.reel.items.len()),
        }
    }

    /// What an evaluator reads that the game was not asked for. With no `target`, that is for any of its records.
    fn unasked(&self, evaluator: EvaluatorId, target: Option<u64>) -> Vec<String> {
        let (interface, reads) = (self.graph.interface(), &self.needs.evaluators[evaluator]);
        let factors = reads.factors.iter().filter(|&&(factor, for_all)| match interface.factors[factor].of {
            None => self.answer(factor, None).is_none(),
            Some(list) => {
                let own = |row: &&[u64]| for_all || target.is_none_or(|target| row[0].wrapping_sub(1) == target);
                let mut rows = self.rows(list).into_iter().flatten().filter(own);
                rows.any(|row| self.answer(factor, Some(hash(row.iter().copied()))).is_none())
            }
        });
        let lists = reads.lists.iter().filter(|&&list| self.rows(list).is_none()).map(|&it| &interface.lists[it].name);
        let mut names: Vec<String> = factors.map(|it| &interface.factors[it.0].name).chain(lists).cloned().collect();
        names.dedup();
        names
    }

    /// Marks the scores that rest on an answer which the game never gave.
    fn own_up(&mut self, choice: ChoiceId) {
        let (program, mut event) = (&*self.graph.named.program, self.notes.events.pop());
        if let Some(Event::Choose { branch, scores, .. }) = &mut event {
            let mut rest = std::mem::take(scores).into_iter().peekable();
            for &id in &program.choices[choice].evaluators {
                let name = &program.evaluators[id].name;
                if rest.peek().is_none_or(|score| score.evaluator != *name) {
                    // Its list was not visited, or else it is not eligible and so is left out.
                    let unasked = self.unasked(id, None);
                    scores.extend((!unasked.is_empty()).then(|| Score { unasked, ..self.notes.blank(id) }));
                }
                while let Some(mut score) = rest.next_if(|score| score.evaluator == *name) {
                    score.unasked = self.unasked(id, score.target);
                    let picked = branch.picked.as_ref() == Some(name) && branch.target == score.target;
                    if !score.unasked.is_empty() && !picked && !score.committed {
                        score.score = None;
                    }
                    scores.push(score);
                }
            }
        }
        self.notes.events.extend(event);
    }
}

impl Game for Answers<'_> {
    fn read(&self, cell: Cell) -> Word {
        Word(self.cells[self.needs.first_cells[cell.key] + usize::from(cell.part)])
    }

    fn write(&mut self, cell: Cell, value: Word) {
        if self.detail == Detail::Everything {
            let senses = self.asked();
            self.notes.set(Some(cell.key), senses);
        }
        self.cells[self.needs.first_cells[cell.key] + usize::from(cell.part)] = value.0;
        self.refresh();
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.answer(factor, None).unwrap_or(f32::from_bits(UNASKED))
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        let fields = &self.graph.interface().lists[list].fields;
        self.rows(list).into_iter().flatten().for_each(|words| visit(&Row { answers: self, fields, words }));
    }

    fn call(&mut self, task: TaskId, args: &[Word], _: bool, _: Ticket) -> Status {
        let senses = self.news();
        let (status, wrote) = self.hand_over(task, Some(args));
        if self.detail == Detail::Everything {
            self.notes.call(task, args, senses, status, wrote);
        }
        status
    }

    fn abort(&mut self, task: TaskId, _: Ticket) {
        let (_, wrote) = self.hand_over(task, None);
        self.notes.aborted(wrote);
    }

    fn detail(&self) -> Detail {
        self.detail
    }

    fn observe(&mut self, event: interpret::Event<'_>) {
        let interpret::Event::Choose { choice, .. } = event else { return self.notes.event(event, None) };
        let senses = self.news();
        self.notes.event(event, senses);
        if self.detail != Detail::Picks {
            self.own_up(choice);
        }
    }
}

struct Row<'a, 'b> {
    answers: &'a Answers<'b>,
    fields: &'a [Variable],
    words: &'a [u64],
}

impl Record for Row<'_, '_> {
    fn id(&self) -> Entity {
        Entity::new(self.words[0].wrapping_sub(1))
    }

    fn field(&self, field: u32, part: u8) -> Word {
        Word(self.words[1 + part_types(&self.fields[..field as usize]).count() + usize::from(part)])
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.answers.answer(factor, Some(hash(self.words.iter().copied()))).unwrap_or(f32::from_bits(UNASKED))
    }
}
