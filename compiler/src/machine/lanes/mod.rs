//! Scoring in vector lanes. A lane holds an agent of a crowd, a record of a list, or a curve of one agent.
//!
//! A choice's *survey* is all of its scoring that reads only keys and slots. It gives a leader so far, and the parts of
//! the other offers that cost the game nothing, such as their ceilings. A crowd's surveys are made ahead of its ticks,
//! and reach each tick as *hints*. A tick forgets them as soon as it changes anything, so lanes never change a result.

mod arms;
mod contest;
mod crowd;
mod kernels;
mod packs;
mod records;
mod survey;

use foldhash::HashMap;

use self::survey::Survey;
pub(super) use self::survey::free_parts;
use super::form::Constants;
use crate::expr::Exprs;
use crate::ids::{ChoiceId, ExprId, Table};
use crate::program::{Action, Program, Target};

/// More columns than this would take too much of a small stack.
const MOST_COLUMNS: usize = 1024;
/// A survey with fewer operations costs less than gathering its inputs.
const FEWEST_OPERATIONS: usize = 4;
/// The words of a block's hints, which lie on the stack.
const HINT_WORDS: usize = 8192;
/// How many agents a block has. The largest fills lanes when a sixth of it is due.
const BLOCKS: [usize; 4] = [256, 128, 64, 32];

pub(super) struct Plan<'a> {
    /// Whether crowds and records may be scored in lanes at all.
    vectors: bool,
    pub surveys: Table<ChoiceId, Survey<'a>>,
    /// For a choice that is surveyed ahead, where its words start among the hints: first a word that says what the rest
    /// hold, then its survey's results. Choices of one level share their place.
    rows: Table<ChoiceId, Option<usize>>,
    /// How many words an agent's hints are.
    pub hints: usize,
    /// What to call the expressions by which kernels pick.
    labels: HashMap<ExprId, &'static str>,
}

impl<'a> Plan<'a> {
    /// Adds to `exprs`.
    pub fn new(program: &'a Program, exprs: &mut Exprs, vectors: bool) -> Self {
        let mut labels = HashMap::default();
        let surveys: Table<ChoiceId, Survey> =
            program.choices.iter().map(|choice| Survey::new(program, choice, exprs, &mut labels)).collect();

        let mut ahead: Table<ChoiceId, bool> = surveys.iter().map(|_| false).collect();
        let mut widths = vec![0; program.levels.len()];
        for (id, survey) in surveys.entries().rev().filter(|(_, survey)| vectors && !survey.results.is_empty()) {
            let opens = program.branches(id).filter_map(|it| opening(program, it.target)).any(|next| ahead[next]);
            ahead[id] = (survey.operations >= FEWEST_OPERATIONS || opens) && survey.columns() <= MOST_COLUMNS;
            let width = &mut widths[program.choices[id].level];
            *width = (*width).max(if ahead[id] { 1 + survey.results.len() } else { 0 });
        }
        let mut hints = 0;
        let mut place = |width: usize| {
            let fits = hints + width <= HINT_WORDS / BLOCKS[BLOCKS.len() - 1];
            fits.then(|| (hints, hints += width).0)
        };
        let starts: Vec<Option<usize>> = widths.into_iter().map(&mut place).collect();
        let rows = program.choices.entries().map(|(id, choice)| starts[choice.level].filter(|_| ahead[id])).collect();
        Self { vectors, surveys, rows, hints, labels }
    }

    pub fn row(&self, choice: ChoiceId) -> Option<usize> {
        self.rows[choice]
    }

    pub fn block(&self) -> usize {
        BLOCKS.into_iter().find(|block| block * self.hints <= HINT_WORDS).expect("the hints fit the smallest block")
    }

    pub fn results(&self) -> impl Iterator<Item = ExprId> {
        self.surveys.iter().flat_map(|survey| survey.results.iter().copied())
    }

    pub fn label(&self, id: ExprId) -> Option<&'static str> {
        self.labels.get(&id).copied()
    }

    /// Whether the numbers that this operation selects from are branches.
    pub fn picks_branch(&self, id: ExprId) -> bool {
        self.label(id) == Some(contest::LEADER)
    }

    pub fn constants(&self) -> Option<Constants> {
        let doc =
            "A level's first hint names a choice that awaits its survey, or with this added, one that has had it.";
        (self.hints > 0).then(|| Constants { doc, values: vec![("surveyed".to_owned(), 1 << 30)] })
    }
}

/// The choice that control reaches from here with nothing done on the way.
fn opening(program: &Program, mut target: Target) -> Option<ChoiceId> {
    loop {
        match target {
            Target::Choice(choice) => return Some(choice),
            Target::Step(step) => match program.steps[step].action {
                Action::Do { body, .. } => target = body,
                _ => return None,
            },
            Target::End { .. } => return None,
        }
    }
}
