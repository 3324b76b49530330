//! The machine's names, which say what they stand for to whoever reads the code in a debugger or a profiler.
//!
//! Users' words always follow a prefix of ours, so they never make a keyword, a macro or a name of the runtime.

use foldhash::{HashMap, HashSet};

use super::Builder;
use super::compose::{constant, int};
use super::form::{Constants, TASKS, Value};
use crate::expr::{Leaf, Op};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FrameId, Id, SlotId, StepId, StrandId, Table, TaskId};
use crate::program::{Line, Owner, Program, Target};

/// In bytes, of the words that are taken from a user's text.
const LONGEST: usize = 40;

/// Gives no name twice.
#[derive(Default)]
pub(super) struct Namer(HashMap<String, usize>);

impl Namer {
    pub fn fresh(&mut self, wanted: &str) -> String {
        let (mut name, mut tries) = (wanted.to_owned(), self.0.get(wanted).copied().unwrap_or(1));
        while self.0.contains_key(&name) {
            tries += 1;
            name = format!("{wanted}_{tries}");
        }
        self.0.insert(name.clone(), 1);
        self.0.insert(wanted.to_owned(), tries);
        name
    }
}

/// `prefix` and the ASCII words of the texts. Other scripts could draw warnings of confusable names.
pub(super) fn words<'a>(prefix: &str, texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut name = prefix.to_owned();
    let words = texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    for word in words.filter(|word| word.is_ascii() && word.starts_with(char::is_alphabetic)) {
        if name.len() + word.len() >= prefix.len() + LONGEST {
            break;
        }
        name.extend([if name.is_empty() { "" } else { "_" }, &word.to_ascii_lowercase()]);
    }
    if name.len() == prefix.len() { words_for_none(prefix) } else { name }
}

fn words_for_none(prefix: &str) -> String {
    if prefix.is_empty() { "unnamed".to_owned() } else { format!("{prefix}_unnamed") }
}

/// Something and where it is written, for a comment.
pub(super) fn placed(what: &str, line: &Line) -> String {
    format!("{what} ({}:{})", line.file, line.number)
}

pub(super) struct Names<'a> {
    steps: Table<StepId, String>,
    frames: Table<FrameId, String>,
    /// This and the next are without a prefix.
    pub choices: Table<ChoiceId, String>,
    pub evaluators: Table<EvaluatorId, String>,
    tasks: Table<TaskId, String>,
    /// A prefix and the texts for each part of an evaluator.
    parts: HashMap<ExprId, (&'static str, [&'a str; 2])>,
    branch_slots: HashSet<SlotId>,
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program) -> Self {
        fn unique<I: Id>(wanted: impl Iterator<Item = String>) -> Table<I, String> {
            let mut namer = Namer::default();
            wanted.map(|name| namer.fresh(&name)).collect()
        }
        let path = |id: EvaluatorId| {
            let evaluator = &program.evaluators[id];
            [&*program.choices[evaluator.choice].name, &evaluator.name]
        };
        let frames = program.frames.iter().map(|frame| match frame.owner {
            Owner::Evaluator(id) => words("branch", path(id)),
            Owner::Fallback(id) => words("branch", [&*program.choices[id].name, "fallback"]),
            Owner::Do(id) => words("branch", [&*program.steps[id].path]),
        });
        let mut parts = HashMap::default();
        for offer in program.choices.iter().flat_map(|choice| &choice.offers) {
            let name = &*program.evaluators[offer.evaluator].name;
            parts.extend([(offer.raw, ("raw", [name, ""])), (offer.score, ("offer", [name, ""]))]);
        }
        for evaluator in program.evaluators.iter() {
            parts.extend(evaluator.conditions.iter().map(|it| (it.holds, (it.keyword, [&*it.text, ""]))));
            for pair in &evaluator.pairs {
                let family = pair.curve_text.split(['(', '{']).next().unwrap_or_default();
                parts.insert(pair.value, ("curve", [&pair.input_text, family]));
                parts.insert(pair.input, ("input", [&pair.input_text, ""]));
            }
        }
        let lasts = program.choices.iter().filter_map(|choice| choice.last);
        Self {
            steps: unique(program.steps.iter().map(|step| words("step", [&*step.path]))),
            frames: unique(frames),
            choices: unique(program.choices.iter().map(|choice| words("", [&*choice.name]))),
            evaluators: unique(program.evaluators.ids().map(|id| words("", path(id)))),
            tasks: unique(program.interface.tasks.iter().map(|task| words("task", [&*task.name]))),
            parts,
            branch_slots: program.levels.iter().map(|level| level.frame).chain(lasts).collect(),
        }
    }

    /// Steps and choices are numbered in one series, so that one int says where control goes.
    pub fn constants(&self) -> Vec<Constants> {
        let numbered = |first: usize, names: &mut dyn Iterator<Item = String>| names.zip(first as i32..).collect();
        let fixed = [("nowhere", 0), ("succeed", -1), ("fail", -2)].map(|(name, value)| (name.to_owned(), value));
        let choices = &mut self.choices.iter().map(|name| format!("choice_{name}"));
        vec![
            Constants { doc: "Where control goes, if not to a step or a choice.", values: fixed.into() },
            Constants { doc: "The steps.", values: numbered(1, &mut self.steps.iter().cloned()) },
            Constants { doc: "The choices.", values: numbered(self.steps.len() + 1, choices) },
            Constants {
                doc: "What can be under way at a level.",
                values: numbered(1, &mut self.frames.iter().cloned()),
            },
            Constants { doc: TASKS, values: numbered(0, &mut self.tasks.iter().cloned()) },
        ]
    }

    pub fn step(&self, id: StepId) -> Value {
        constant(&self.steps[id])
    }

    pub fn choice(&self, id: ChoiceId) -> Value {
        Value::Constant(format!("choice_{}", self.choices[id]))
    }

    pub fn task(&self, id: TaskId) -> Value {
        constant(&self.tasks[id])
    }

    pub fn branch(&self, id: FrameId) -> Value {
        constant(&self.frames[id])
    }

    /// A frame by its code, which is 0 for none.
    pub fn branch_code(&self, code: u32) -> Value {
        code.checked_sub(1).map_or(int(0), |index| self.branch(FrameId(index)))
    }

    pub fn holds_branch(&self, slot: SlotId) -> bool {
        self.branch_slots.contains(&slot)
    }

    pub fn target(&self, target: Target) -> Value {
        match target {
            Target::Step(step) => self.step(step),
            Target::Choice(choice) => self.choice(choice),
            Target::End { success } => constant(if success { "succeed" } else { "fail" }),
        }
    }

    /// Whether the expression is a part that the user would look for.
    pub fn is_labelled(&self, id: ExprId) -> bool {
        self.parts.contains_key(&id)
    }
}

impl Builder<'_> {
    /// For a function of which each strand has its own.
    pub(super) fn in_strand(&self, function: &str, strand: StrandId) -> String {
        let arms = self.program.strands[strand].name.split_terminator('.');
        arms.fold(function.to_owned(), |name, arm| format!("{name}_arm_{arm}"))
    }

    /// For a variable that holds the expression.
    pub(super) fn part_name(&self, id: ExprId) -> String {
        let interface = &self.program.interface;
        let (prefix, texts): (&str, [&str; 2]) = match self.exprs.op(id) {
            Op::Leaf(_, Leaf::Key(cell)) => ("board", [&interface.keys[cell.key].name, ""]),
            Op::Leaf(_, Leaf::Factor(id) | Leaf::RecordFactor(id)) => ("game", [&interface.factors[id].name, ""]),
            Op::Leaf(_, Leaf::Count(list)) => ("game", ["count", &interface.list(list).name]),
            Op::Leaf(_, Leaf::Sum { list, .. }) => ("over", [&interface.list(list).name, ""]),
            Op::Leaf(_, Leaf::Best(peek)) => ("score", [&self.program.peeks[peek].name, ""]),
            Op::Leaf(_, Leaf::Age(_)) => ("field", ["age", ""]),
            Op::Leaf(_, Leaf::RecordId(_)) => ("field", ["id", ""]),
            Op::Leaf(_, Leaf::Field { list, field, .. }) => {
                ("field", [&interface.list(list).fields[field as usize].name, ""])
            }
            Op::Leaf(_, Leaf::Slot(slot, _)) => return format!("slot_{}", self.program.slots[slot].name),
            _ => match self.names.parts.get(&id) {
                Some(&label) => label,
                None => return self.lanes.label(id).unwrap_or("part").to_owned(),
            },
        };
        words(prefix, texts)
    }

    /// For the function that works out a kept expression.
    pub(super) fn kept_name(&self, id: ExprId) -> String {
        format!("recall_{}_{}", id.0, self.part_name(id))
    }
}

#[test]
fn no_name_is_given_twice() {
    let mut namer = Namer::default();
    assert_eq!(["a_2", "a", "a", "a", "a_3"].map(|name| namer.fresh(name)), ["a_2", "a", "a_3", "a_4", "a_3_2"]);
    assert_eq!([words("step", ["shift.Flee/go__to#0"]), words("", ["é"])], ["step_shift_flee_go_to", "unnamed"]);
}
