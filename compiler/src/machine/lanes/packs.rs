//! Scores one agent in vector lanes: curves of one shape in a stage take a lane each.

use std::collections::{BTreeMap, HashMap, HashSet};

use usgraph_runtime::lanes::PACK;

use super::survey::Stage;
use crate::expr::{Binary, Exprs, Kind, Op, Unary};
use crate::ids::ExprId;
use crate::machine::Builder;
use crate::machine::body::Body;
use crate::machine::compose::{array, local, number};
use crate::machine::form::{Block, Lanes, Operation, Shape, Statement, Ty, Value};
use crate::program::Pair;

/// Larger curves are left alone, which bounds the recursion here.
const LARGEST_CURVE: usize = 100;
/// The operations that packing must save to pay for its call.
const LEAST_SAVING: usize = 60;

/// The same part of each curve of a pack.
type Parts = [ExprId; PACK];

/// Pairs whose curves differ only in constants and inputs.
pub(super) struct Pack<'a>(Vec<&'a Pair>);

impl<'a> Builder<'a> {
    /// The packs of a stage; none if they would not pay.
    pub(super) fn packs(&self, stage: &Stage) -> Vec<Pack<'a>> {
        let (exprs, program) = (&self.exprs, self.program);
        let mut by_shape: BTreeMap<(usize, String), Vec<&Pair>> = BTreeMap::new();
        let pairs = stage.parts.iter().filter_map(|part| part.evaluator).flat_map(|id| &program.evaluators[id].pairs);
        let taken = |id| stage.takes.binary_search(&id).is_ok();
        let mut unpacked: HashSet<ExprId> = exprs.needed(stage.gives.iter().copied(), taken).into_iter().collect();
        for pair in pairs.filter(|pair| unpacked.remove(&pair.value)) {
            let ops = exprs.needed([pair.curve], |id| !exprs.reads(id).x);
            if ops.len() <= LARGEST_CURVE {
                let cost = ops.iter().map(|&id| cost(exprs.op(id))).sum();
                by_shape.entry((cost, shape(exprs, pair.curve, &mut HashMap::new()))).or_default().push(pair);
            }
        }
        let (mut packs, mut saving) = (Vec::new(), 0);
        for ((cost, _), pairs) in by_shape {
            for pairs in pairs.chunks(PACK) {
                // A pack costs two of the baseline's vectors, and a store and a load for each lane.
                if let Some(saved) = (cost * pairs.len()).checked_sub(2 * cost + pairs.len()) {
                    saving += saved;
                    packs.push(Pack(pairs.to_vec()));
                }
            }
        }
        if saving < LEAST_SAVING { Vec::new() } else { packs }
    }

    /// Computes the values of the packs' pairs, and names them.
    pub(super) fn score_packs(&self, body: &mut Body, packs: &[Pack<'_>]) {
        let mut packer = Packer { body, known: HashMap::new(), lane: Vec::new() };
        let results = packs.iter().map(|Pack(pairs)| {
            let pair = |lane: usize| pairs[lane.min(pairs.len() - 1)];
            let (values, inputs) = (std::array::from_fn(|at| pair(at).value), std::array::from_fn(|at| pair(at).input));
            packer.part(values, &inputs).word(Kind::Float)
        });
        let results = results.collect();
        let lanes = Lanes { name: "packs".to_owned(), shape: Shape::Pack, body: packer.lane, results };
        body.push(Statement::Lanes(Box::new(lanes)));
        for (index, Pack(pairs)) in packs.iter().enumerate() {
            let values: Vec<ExprId> = pairs.iter().map(|pair| pair.value).collect();
            self.name_words(body, &values, |lane| local("packs").at(number(index)).at(number(lane)));
        }
    }
}

struct Packer<'p, 'b> {
    body: &'p mut Body<'b>,
    known: HashMap<Parts, Value>,
    /// The statements of one lane.
    lane: Block,
}

impl Packer<'_, '_> {
    /// A lane's part. Where the lanes do not do the same thing, it is worked out one by one beforehand.
    fn part(&mut self, parts: Parts, inputs: &Parts) -> Value {
        if let Some(known) = self.known.get(&parts) {
            return known.clone();
        }
        let exprs = &self.body.builder.exprs;
        let (op, kind) = (exprs.op(parts[0]), exprs.kind(parts[0]));
        let operands: Vec<ExprId> = op.operands().collect();
        let like_first = |lane: usize| {
            // Which operation is printed depends on which of its operands may be NaN.
            let traits = |id: ExprId| (exprs.kind(id), exprs.bounds(id).nan, exprs.constant(id).is_some());
            let alike = exprs.op(parts[lane]).operands().map(traits).eq(op.operands().map(traits));
            let blank = |op: Op| op.map(|_| ExprId(0));
            parts[lane] > inputs[lane] && blank(exprs.op(parts[lane])) == blank(op) && alike
        };
        // Enums may differ from lane to lane, and entities fit none.
        let fits = !matches!(op, Op::Binary(Binary::Same, ..));
        let value = if parts.iter().all(|&id| id == parts[0]) {
            self.body.bind(parts[0])
        } else if fits && !operands.is_empty() && (0..PACK).all(like_first) {
            let operand = |index| parts.map(|id| exprs.op(id).operands().nth(index).unwrap_or(id));
            let values = (0..operands.len()).map(|index| self.part(operand(index), inputs)).collect();
            let (name, value) = (self.body.locals.fresh("packed"), self.body.operation(parts[0], values));
            self.lane.push(Statement::Let { name: name.clone(), ty: Ty::Scalar(kind), mutable: false, value });
            Value::Local(name)
        } else if kind == Kind::Float {
            let mut table = array(Ty::FLOAT, parts.map(|id| self.body.bind(id)));
            if parts.iter().any(|&id| exprs.constant(id).is_none()) {
                table = self.body.declare("spread", Ty::FLOAT.times(PACK), table);
            }
            table.apply(Operation::Lane)
        } else {
            let words = array(Ty::WORD, parts.map(|id| self.body.bind(id).word(kind)));
            self.body.declare("spread", Ty::WORD.times(PACK), words).apply(Operation::Lane).scalar(kind)
        };
        self.known.insert(parts, value.clone());
        value
    }
}

/// The operations of a curve that depend on `x`, without its constants and parameters.
fn shape(exprs: &Exprs, id: ExprId, seen: &mut HashMap<ExprId, usize>) -> String {
    if !exprs.reads(id).x {
        return "_".to_owned();
    } else if let Some(number) = seen.get(&id) {
        return number.to_string();
    }
    seen.insert(id, seen.len());
    let operands: Vec<String> = exprs.op(id).operands().map(|operand| shape(exprs, operand, seen)).collect();
    format!("{:?}{operands:?}", exprs.op(id).map(|_| ExprId(0))).replace(['"', '\\'], "")
}

/// Roughly, in instructions.
fn cost(op: Op) -> usize {
    match op {
        Op::Const(..) | Op::Leaf(..) => 0,
        Op::Unary(Unary::Exp2, _) => 15,
        Op::Unary(Unary::Ln | Unary::Sin | Unary::Cos, _) => 30,
        Op::Binary(Binary::Pow, ..) => 60,
        Op::Select(..) | Op::Binary(Binary::Divide, ..) => 3,
        Op::Unary(..) | Op::Binary(..) => 1,
    }
}
