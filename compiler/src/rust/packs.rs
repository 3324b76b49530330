//! Scores one agent in vector lanes: curves of one shape in a choice take a lane each.

use std::collections::{BTreeMap, HashMap, HashSet};

use usgraph_runtime::lanes::PACK;

use super::scope::Scope;
use super::values::{literal, scalar};
use super::{INLINE, Out};
use crate::code::put;
use crate::expr::{Binary, Exprs, Op, Unary};
use crate::graph::Pair;
use crate::ids::ExprId;
use crate::program::Choice;

/// Larger curves are left alone, which bounds the recursion here.
const LARGEST_CURVE: usize = 100;
/// The operations that packing must save to pay for its call.
const LEAST_SAVING: usize = 60;

/// The same part of each curve of a pack.
type Parts = [ExprId; PACK];

/// Pairs whose curves differ only in constants and inputs.
pub(super) struct Pack<'a>(Vec<&'a Pair>);

impl<'a> Out<'a> {
    /// The packs of a choice; none if they would not pay.
    pub(super) fn packs(&self, choice: &Choice) -> Vec<Pack<'a>> {
        let exprs = &self.program.exprs;
        let mut by_shape: BTreeMap<(usize, String), Vec<&Pair>> = BTreeMap::new();
        let mut seen = HashSet::new();
        let pairs = choice.evaluators.iter().flat_map(|&id| &self.program.evaluators[id].pairs);
        let used: HashSet<ExprId> =
            exprs.needed(choice.offers.iter().map(|it| it.score), |_| false).into_iter().collect();
        for pair in pairs.filter(|pair| used.contains(&pair.value) && seen.insert(pair.value)) {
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
    pub(super) fn score_packs(&mut self, scope: &mut Scope<'_>, packs: &[Pack<'_>]) {
        let mut packer = Packer { scope, out: self, known: HashMap::new(), body: String::new() };
        let values: Vec<String> = (packs.iter())
            .map(|Pack(pairs)| {
                let pair = |lane: usize| pairs[lane.min(pairs.len() - 1)];
                packer.part(std::array::from_fn(|lane| pair(lane).value), &std::array::from_fn(|lane| pair(lane).input))
            })
            .collect();
        let body = packer.body;
        put!(self, "let packs = lanes::pack({INLINE} |lane| {{\n{body}[{}]\n}});", values.join(", "));
        for (index, Pack(pairs)) in packs.iter().enumerate() {
            for (lane, pair) in pairs.iter().enumerate() {
                scope.name(pair.value, format!("packs[{index}][{lane}]"));
            }
        }
    }
}

struct Packer<'p, 's, 'o> {
    scope: &'p mut Scope<'s>,
    out: &'p mut Out<'o>,
    known: HashMap<Parts, String>,
    /// The statements of one lane.
    body: String,
}

impl Packer<'_, '_, '_> {
    /// Text for a lane's part. Where the lanes do not do the same thing, it is worked out one by one beforehand.
    fn part(&mut self, parts: Parts, inputs: &Parts) -> String {
        if let Some(known) = self.known.get(&parts) {
            return known.clone();
        }
        let exprs = &self.out.program.exprs;
        let (op, kind) = (exprs.op(parts[0]), exprs.kind(parts[0]));
        let operands: Vec<ExprId> = op.operands().collect();
        let like_first = |lane: usize| {
            let theirs: Vec<ExprId> = exprs.op(parts[lane]).operands().collect();
            let place = |ids: &[ExprId], index: usize| ids.iter().position(|&id| id == ids[index]);
            // The text of an operation depends on which of its operands may be NaN.
            let traits = |ids: &[ExprId], index: usize| {
                (place(ids, index), exprs.bounds(ids[index]).nan, exprs.constant(ids[index]).is_some())
            };
            let alike = |index: usize| traits(&operands, index) == traits(&theirs, index);
            let blank = |op: Op| op.map(|_| ExprId(0));
            parts[lane] > inputs[lane] && blank(exprs.op(parts[lane])) == blank(op) && (0..operands.len()).all(alike)
        };
        let text = if parts.iter().all(|&id| id == parts[0]) {
            self.scope.bind(self.out, parts[0]);
            format!("({})", self.scope.value(self.out, parts[0]))
        } else if let Some(words) = parts.iter().map(|&id| exprs.constant(id)).collect::<Option<Vec<_>>>() {
            // The reference makes the table a static, which is not built anew for each lane.
            format!("(&[{}])[lane]", words.into_iter().map(|word| literal(kind, word)).collect::<Vec<_>>().join(", "))
        } else if !operands.is_empty() && (0..PACK).all(like_first) {
            let operand = |index| parts.map(|id| exprs.op(id).operands().nth(index).unwrap_or(id));
            let texts: Vec<String> = (0..operands.len()).map(|index| self.part(operand(index), inputs)).collect();
            let text_of = |id, _| texts[operands.iter().position(|&operand| operand == id).unwrap_or(0)].clone();
            let name = format!("p{}", self.known.len());
            self.body += &format!("let {name}: {} = {};\n", scalar(kind), self.scope.operation(parts[0], text_of).0);
            name
        } else {
            parts.iter().for_each(|&id| self.scope.bind(self.out, id));
            let values = parts.map(|id| self.scope.value(self.out, id));
            put!(self.out, "let p{}: [{}; lanes::PACK] = [{}];", self.known.len(), scalar(kind), values.join(", "));
            format!("p{}[lane]", self.known.len())
        };
        self.known.insert(parts, text.clone());
        text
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
