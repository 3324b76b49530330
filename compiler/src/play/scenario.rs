//! A `test` block after the checks. Its ids and expressions are the graph's, not the program's.

use usgraph_runtime::Status;

use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FactorId, ListId, TaskId};
use crate::interface::Cell;
use crate::interpret::Activity;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub statements: Vec<Statement>,
    /// The name's place.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

/// Its expressions read no record and make no draw.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `count` is 1 and `dt` a tenth of a second unless the statement says otherwise.
    Tick {
        count: u32,
        dt: f32,
    },
    /// Evaluates every right side, then writes.
    Set(Vec<Write>),
    /// With no task, the first that is running.
    Finish {
        task: Option<TaskId>,
        success: bool,
    },
    Abort,
    Rethink,
    /// With the parts of every field.
    Send(ListId, Vec<ExprId>),
    ExpectRunning {
        activity: Activity,
        /// The parts of each argument that the statement gives, after its parameter's position.
        args: Vec<(usize, Vec<ExprId>)>,
        negated: bool,
    },
    /// No evaluator stands for the fallback.
    ExpectPicked {
        choice: ChoiceId,
        evaluator: Option<EvaluatorId>,
    },
    ExpectStatus(Status),
    Expect(ExprId),
}

#[derive(Clone, Debug)]
pub enum Write {
    Key(Cell, ExprId),
    /// One of the game's factors that is not for a list. The value is a float.
    Factor(FactorId, ExprId),
    /// Replaces the whole list.
    List(ListId, Vec<Record>),
}

#[derive(Clone, Debug)]
pub struct Record {
    /// An entity, never none.
    pub id: Word,
    /// The parts of each of the list's fields, in order; its default where the test gives none.
    pub fields: Vec<Vec<Word>>,
    /// The game's factors for this record that the test gives. The others are 0.
    pub factors: Vec<(FactorId, f32)>,
}

impl StatementKind {
    pub fn reads(&self) -> Vec<ExprId> {
        let value = |write: &Write| if let Write::Key(_, id) | Write::Factor(_, id) = *write { Some(id) } else { None };
        match self {
            StatementKind::Set(writes) => writes.iter().filter_map(value).collect(),
            StatementKind::Send(_, parts) => parts.clone(),
            StatementKind::ExpectRunning { args, .. } => args.iter().flat_map(|(_, parts)| parts).copied().collect(),
            StatementKind::Expect(condition) => vec![*condition],
            _ => Vec::new(),
        }
    }
}
