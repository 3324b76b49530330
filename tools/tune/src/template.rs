//! The graph with a key in the place of each number that may move. The compiler so says how every score depends on
//! them, and tuning knows no rule of the language.

use std::collections::HashMap;

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{FactorId, FileId, KeyId, ListId, TaskId};
use usgraph_compiler::interface::Cell;
use usgraph_compiler::interpret::{Game, Interpreter, Record};
use usgraph_compiler::lower::lower;
use usgraph_compiler::source::Span;
use usgraph_dsl::syntax::{self, CurveKey};
use usgraph_runtime::{Status, Ticket};

use crate::numbers::Number;
use crate::texts;

/// Its choices, evaluators, slots and own keys have the ids that they have in the graph's program.
pub struct Template {
    pub interpreter: Interpreter,
    /// The key of the first number. The others follow it.
    pub first: KeyId,
    /// Their values in the file.
    pub values: Vec<f32>,
}

/// A game for the template to read, which has those keys too.
pub struct Extended<'a, G> {
    pub game: &'a G,
    pub first: KeyId,
    pub values: &'a [f32],
}

impl<G: Game> Game for Extended<'_, G> {
    fn read(&self, cell: Cell) -> Word {
        let number = cell.key.0.checked_sub(self.first.0);
        number.map_or_else(|| self.game.read(cell), |number| self.values[number as usize].into())
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.game.factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.game.records(list, visit);
    }

    fn write(&mut self, _: Cell, _: Word) {
        unreachable!("a scoring only reads")
    }

    fn call(&mut self, _: TaskId, _: &[Word], _: bool, _: Ticket) -> Status {
        unreachable!("a scoring only reads")
    }

    fn abort(&mut self, _: TaskId, _: Ticket) {
        unreachable!("a scoring only reads")
    }
}

impl Template {
    pub fn new(checked: &Checked, numbers: &[Number], keyed_curves: &[(Span, Vec<CurveKey>)]) -> Result<Self, String> {
        let mut stem = "tuned".to_owned();
        while checked.sources.iter().any(|source| source.text.contains(&stem)) {
            stem.push('_');
        }
        let keys: Vec<String> = (0..numbers.len()).map(|index| format!("{stem}{index}")).collect();
        let mut literals: HashMap<Span, &String> = numbers.iter().map(|number| number.span).zip(&keys).collect();
        let mut replacements = Vec::new();
        for (span, points) in keyed_curves {
            let text = &checked.sources[span.file].text;
            let mut sum = vec![text[span.start..span.end].to_owned()];
            for (index, point) in points.iter().enumerate() {
                let syntax::Span { start, end } = point.value.span;
                if let Some(key) = literals.remove(&Span { file: span.file, start, end }) {
                    sum.push(format!("({key} - {}) * {}", &text[start..end], share(points, index)));
                }
            }
            replacements.push((*span, balanced(&sum)));
        }
        replacements.extend(literals.into_iter().map(|(span, key)| (span, format!("({key})"))));
        let end = checked.sources[FileId(0)].text.len();
        let declared: String = keys.iter().map(|key| format!("{key}: float, ")).collect();
        replacements.push((Span { file: FileId(0), start: end, end }, format!("\nblackboard {{ {declared} }}")));

        let open = texts::recheck(checked, replacements);
        let Some(graph) = &open.graph else {
            let cause = open.diagnostics.first().map_or("", |error| &error.message);
            return Err(format!("its numbers cannot all be set free, since then {cause}; name fewer of them"));
        };
        let first = KeyId((graph.interface.keys.len() - numbers.len()) as u32);
        let interpreter = Interpreter::new(lower(graph, &open.sources));
        Ok(Self { interpreter, first, values: numbers.iter().map(Number::value).collect() })
    }
}

/// What a curve gains as one key's value rises by 1. Keys take only literals, but the curve is linear in their values,
/// each of which reaches two keys far.
fn share(points: &[CurveKey], index: usize) -> String {
    let near = points.iter().enumerate().take(index + 3).skip(index.saturating_sub(2));
    let point = |(at, point): (usize, &CurveKey)| {
        let mode = point.mode.as_ref().map_or(String::new(), |mode| {
            let given = mode.args.iter().flat_map(|args| &args.items);
            let flat: Vec<_> =
                given.map(|arg| arg.name.as_ref().map_or("0".into(), |it| format!("{}: 0", it.text))).collect();
            if flat.is_empty() { mode.name.text.clone() } else { format!("{}({})", mode.name.text, flat.join(", ")) }
        });
        format!("{:?}: {} {mode}", point.time.value, u8::from(at == index))
    };
    format!("keys {{ {} }}", near.map(point).collect::<Vec<_>>().join(", "))
}

/// A sum that stays within the parser's limit on depth.
fn balanced(terms: &[String]) -> String {
    match terms.split_at(terms.len() / 2) {
        ([], only) => only[0].clone(),
        (left, right) => format!("({} + {})", balanced(left), balanced(right)),
    }
}
