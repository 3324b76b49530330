//! The `send` column of `usl run`. Its cells are checked as the statements of a test that is added to the graph.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use usgraph_compiler::build::DiskLoader;
use usgraph_compiler::check::{Checked, check};
use usgraph_compiler::expr::{Exprs, Leaf, Word};
use usgraph_compiler::ids::{ExprId, FileId, ListId};
use usgraph_compiler::interface::{Interface, name_from};
use usgraph_compiler::interpret::Game;
use usgraph_compiler::play::scenario::StatementKind;
use usgraph_compiler::play::script::{Place, Session, World, value};
use usgraph_dsl::syntax::ExprKind;

use crate::error::Result;
use crate::sheet::{Cell, Sheet};

/// The cells of one check, which keeps it within the limits on a graph.
const BATCH: usize = 5000;

#[derive(Clone)]
pub struct Send {
    event: ListId,
    exprs: Rc<Exprs>,
    parts: Vec<ExprId>,
    /// The texts of the names in its cell.
    names: Rc<[String]>,
}

/// A key or a factor called `send` keeps that heading.
pub fn column(sheet: &Sheet, interface: &Interface) -> Option<usize> {
    sheet
        .column("send()")
        .or_else(|| sheet.column("send").filter(|&at| Place::find(interface, &sheet.header()[at]).is_err()))
}

/// The event of each cell.
pub fn read(graph: &Path, checked: &Checked, cells: &[Cell]) -> Result<Vec<Send>> {
    let mut known: HashMap<&str, Option<Send>> = HashMap::new();
    let distinct: Vec<&Cell> = cells.iter().filter(|cell| known.insert(cell.text(), None).is_none()).collect();
    for batch in distinct.chunks(BATCH) {
        known
            .extend(batch.iter().map(|cell| cell.text()).zip(read_batch(graph, checked, batch)?.into_iter().map(Some)));
    }
    Ok(cells.iter().filter_map(|cell| known[cell.text()].clone()).collect())
}

fn read_batch(graph: &Path, checked: &Checked, cells: &[&Cell]) -> Result<Vec<Send>> {
    let (mut text, mut starts) = (format!("{}\ntest \"\\0\" {{\n", checked.sources[FileId(0)].text), Vec::new());
    for cell in cells {
        let form = usgraph_dsl::parse_expression(cell.text()).map(|expr| expr.kind);
        if !matches!(form, Ok(ExprKind::Name(_) | ExprKind::Call { .. })) {
            return Err(cell.expected("one event, such as `noise(loudness: 0.8)`"));
        }
        starts.push(text.len());
        text += &format!("send {}\n", cell.text());
    }
    let checked = check(&graph.to_string_lossy(), &(text + "}"), &mut DiskLoader::default());
    let cell_at = |offset: usize| cells[starts.partition_point(|&start| start <= offset).saturating_sub(1)];
    let (Some(graph), Some(test)) = (checked.graph, checked.tests.last()) else {
        let error = &checked.diagnostics[0];
        let hint = error.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
        return Err(cell_at(error.span().start).error(format!("{}{hint}", error.message)));
    };
    let exprs = Rc::new(graph.exprs);
    let is_plain = |&(_, leaf): &(_, Leaf)| matches!(leaf, Leaf::Key(_) | Leaf::Factor(_));
    let names = |parts: &[ExprId]| {
        let constants = parts.windows(2).filter_map(|pair| Some([exprs.constant(pair[0])?, exprs.constant(pair[1])?]));
        constants.filter_map(|pair| graph.interface.names.get(&name_from(&pair).to_bits()).cloned()).collect()
    };
    let sends = test.statements.iter().zip(cells).map(|(statement, cell)| match &statement.kind {
        StatementKind::Send(event, parts) if exprs.leaves(parts.clone(), |_| true).iter().all(is_plain) => {
            Ok(Send { event: *event, exprs: exprs.clone(), parts: parts.clone(), names: names(parts) })
        }
        _ => Err(cell.error("an event here can read keys and factors, but no list or choice")),
    });
    sends.collect()
}

impl Send {
    pub fn teach(&self, interface: &mut Interface) {
        self.names.iter().for_each(|text| _ = interface.learn(text));
    }

    /// The event, and the parts of its fields.
    pub fn read(&self, world: &World) -> (ListId, Vec<Word>) {
        let read = |leaf| match leaf {
            Leaf::Key(cell) => world.read(cell),
            Leaf::Factor(factor) => world.factor(factor).into(),
            _ => unreachable!("no other was accepted"),
        };
        (self.event, self.parts.iter().map(|&part| self.exprs.evaluate(part, read)).collect())
    }

    /// Gives the event as a test would write it.
    pub fn apply(&self, session: &mut Session) -> String {
        let (event, parts) = self.read(&session.world);
        session.send(event, &parts);
        value::event(&session.program().interface, event, &parts)
    }
}
