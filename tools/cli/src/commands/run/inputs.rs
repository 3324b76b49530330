//! The table of inputs of `usl run`, checked in full before the first tick.

use std::collections::VecDeque;
use std::path::Path;

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::Interface;
use usgraph_compiler::play::script::{Place, Session, value};

use super::sends::{self, Send};
use crate::columns::{self, word};
use crate::error::Result;
use crate::sheet::Cell;

#[derive(Clone, Default)]
pub struct Inputs {
    /// What each column sets, if anything.
    places: Vec<Option<Place>>,
    /// Each row's tick and how many of `writes` are its own, in order.
    rows: VecDeque<(u64, usize)>,
    /// A column and its value.
    writes: VecDeque<(u32, Word)>,
    /// Each event after its tick, in order.
    sends: VecDeque<(u64, Send)>,
}

impl Inputs {
    /// `checked` is what the checks found in `graph`. The interface learns how the table spells its names.
    pub fn read(path: &Path, interface: &mut Interface, graph: &Path, checked: &Checked) -> Result<Self> {
        let sheet = columns::read(path, interface, &["tick", "send", "send()"])?;
        let (tick_column, send_column) = (columns::own(&sheet, interface, "tick"), sends::column(&sheet, interface));
        let own = [("tick", tick_column), ("send", send_column)];
        let own = if interface.events.is_empty() && send_column.is_none() { &own[..1] } else { &own };
        let mut inputs = Self { places: columns::places(&sheet, interface, own)?, ..Self::default() };
        let (mut send_ticks, mut send_cells) = (Vec::new(), Vec::new());
        for row in sheet.rows() {
            let tick = match tick_column {
                Some(column) => inputs.named_tick(row.cell(column))?,
                None => inputs.ticks().unwrap_or(0) + u64::from(row.hollow_before()),
            };
            let before = inputs.writes.len();
            for (column, place) in inputs.places.iter().enumerate().take(row.width()) {
                if let Some(place) = place.filter(|_| !row.cell(column).is_empty()) {
                    inputs.writes.push_back((column as u32, word(row.cell(column), place.ty(interface), interface)?));
                    if place.ty(interface).is_name() {
                        interface.learn(value::unquoted(row.cell(column).text()));
                    }
                }
            }
            inputs.rows.push_back((tick, inputs.writes.len() - before));
            if let Some(cell) = send_column.map(|column| row.cell(column)).filter(|cell| !cell.is_empty()) {
                send_ticks.push(tick);
                send_cells.push(cell);
            }
        }
        inputs.sends = send_ticks.into_iter().zip(sends::read(graph, checked, &send_cells)?).collect();
        inputs.sends.iter().for_each(|(_, send)| send.teach(interface));
        // A row of empty cells is a tick in which nothing changes, but a spreadsheet's spacing looks the same.
        if let Some(row) = sheet.rows().find(|row| row.hollow_before() > 0).filter(|_| tick_column.is_none()) {
            let hint = "if it is only spacing, delete it or add a `tick` column";
            errln!("warning: {}: an empty row above row {} counts as a tick; {hint}", path.display(), row.line());
        }
        Ok(inputs)
    }

    fn named_tick(&self, cell: Cell) -> Result<u64> {
        let tick = u64::from(cell.int::<u32>()?);
        match self.rows.back() {
            Some(&(last, _)) if tick < last => {
                Err(cell.error(format!("tick {tick} comes after tick {last}; sort the rows")))
            }
            _ => Ok(tick),
        }
    }

    /// How many ticks it takes to apply every row, if there is one.
    pub fn ticks(&self) -> Option<u64> {
        self.rows.back().map(|(tick, _)| tick + 1)
    }

    /// To be called for each tick in turn. Gives the events that it sent, which it does last.
    pub fn apply(&mut self, tick: u64, session: &mut Session) -> Vec<String> {
        while let Some(&(_, count)) = self.rows.front().filter(|(due, _)| *due == tick) {
            for (column, value) in self.writes.drain(..count) {
                session.world.set(self.places[column as usize].expect("only columns with a place are read"), value);
            }
            self.rows.pop_front();
        }
        let due = self.sends.partition_point(|&(due, _)| due <= tick);
        self.sends.drain(..due).map(|(_, send)| send.apply(session)).collect()
    }
}
