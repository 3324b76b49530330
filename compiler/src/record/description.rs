//! What a recording says of its graph: the text of each file, and the names of the brain's slots.
//!
//! It is a row of fields, each its length in bytes, a colon and itself. The slots come first, and then for each file
//! its name, the files that its `use`s gave, and its text.

use std::collections::VecDeque;

use crate::check::{Checked, Loaded, Loader, Origin, check};
use crate::diagnostic::Style;
use crate::lower::lower;
use crate::program::Program;
use crate::source::file_name;

/// Within what every compiler takes as one literal.
const PIECE: usize = 2000;

#[derive(Clone, Debug)]
pub struct Description(String);

impl Description {
    pub fn new(checked: &Checked, program: &Program) -> Self {
        let mut fields = vec![slots(program)];
        for (source, uses) in checked.sources.iter().zip(checked.uses.iter()) {
            let uses: Vec<String> = uses.iter().map(|file| file.0.to_string()).collect();
            // A checkout's line endings must not change the output.
            fields.extend([file_name(&source.name).to_owned(), uses.join(" "), source.text.replace("\r\n", "\n")]);
        }
        Self(fields.iter().map(|field| format!("{}:{field}", field.len())).collect())
    }

    /// A line each, or a part of a long one.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &str> {
        self.0.split_inclusive('\n').flat_map(|mut line| {
            std::iter::from_fn(move || {
                let end = (0..=PIECE.min(line.len())).rfind(|&end| line.is_char_boundary(end))?;
                let piece;
                (piece, line) = line.split_at(end);
                (end > 0).then_some(piece)
            })
        })
    }

    /// Gives the program, and the name of the graph's file.
    ///
    /// # Errors
    /// Why this release cannot play it.
    pub fn compile(mut text: &str) -> Result<(Program, String), String> {
        const MALFORMED: &str = "its graph is malformed";
        let mut fields = Vec::new();
        while !text.is_empty() {
            let (length, rest) = text.split_once(':').ok_or(MALFORMED)?;
            let (field, rest) =
                length.parse().ok().and_then(|length| rest.split_at_checked(length)).ok_or(MALFORMED)?;
            fields.push(field);
            text = rest;
        }
        let (recorded, files) = fields.split_first().ok_or(MALFORMED)?;
        let files = files.as_chunks().0;
        let [name, _, text] = *files.first().ok_or(MALFORMED)?;
        let uses = files.iter().map(|[_, uses, _]| uses.split(' ').filter_map(|file| file.parse().ok()).collect());
        let checked = check(name, text, &mut Again { files, uses: uses.collect() });
        let Some(graph) = &checked.graph else {
            let errors = checked.render(Style::Short);
            return Err(format!("its graph does not compile: {}", errors.lines().next().unwrap_or("it is a library")));
        };
        let program = lower(graph, &checked.sources);
        if slots(&program) != *recorded {
            return Err("its brain is laid out as this usgraph would not lay it out".into());
        }
        Ok((program, name.to_owned()))
    }
}

fn slots(program: &Program) -> String {
    let slots = program.slots.iter().zip(super::Widths::of(program).slots);
    slots.map(|(slot, width)| format!("{}/{width}", slot.name)).collect::<Vec<_>>().join(" ")
}

/// Answers as the disk did when the game was built.
struct Again<'a> {
    files: &'a [[&'a str; 3]],
    uses: Vec<VecDeque<usize>>,
}

impl Loader for Again<'_> {
    fn identify(&mut self, _: &str) -> String {
        0.to_string()
    }

    fn load(&mut self, from: &Origin, _: &str) -> Result<Loaded, String> {
        let index = from.identity.parse().ok().and_then(|from: usize| self.uses[from].pop_front());
        let (index, [name, _, text]) =
            index.and_then(|it| Some((it, *self.files.get(it)?))).ok_or("it was not recorded")?;
        Ok(Loaded { origin: Origin { identity: index.to_string(), name: name.to_owned() }, text: text.to_owned() })
    }
}
