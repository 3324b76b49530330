//! What a recording says of its graph: the text of each file, and the names behind its brain's numbers.
//!
//! It is a row of fields, each its length in bytes, a colon and itself. The brain's names come first, and then for each file
//! its name, the files that its `use`s gave, and its text.

use std::collections::{BTreeSet, HashMap, VecDeque};

use usgraph_runtime::save::Layout;

use super::Packing;
use crate::check::{Checked, Loaded, Loader, Origin, check};
use crate::diagnostic::Style;
use crate::layout::layout;
use crate::lower::lower;
use crate::program::Program;
use crate::source::file_name;

/// Within what every compiler takes as one literal.
const PIECE: usize = 2000;

#[derive(Clone, Debug)]
pub struct Description(String);

impl Description {
    pub fn new(checked: &Checked, program: &Program) -> Self {
        let names = codes(&layout(program)).map(|names| names.join("\t"));
        let mut fields = vec![[slots(program), names.join("\n")].join("\n")];
        for (source, uses) in checked.sources.iter().zip(checked.uses.iter()) {
            let uses: Vec<String> = uses.iter().map(|file| file.0.to_string()).collect();
            // A checkout's line endings must not change the output.
            fields.extend([file_name(&source.name).to_owned(), uses.join(" "), source.text.replace("\r\n", "\n")]);
        }
        Self(fields.iter().map(|field| format!("{}:{field}", field.len())).collect())
    }

    pub fn text(&self) -> &str {
        &self.0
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

    /// Gives the program, the name of the graph's file, and how to read the recording's brains as the program's.
    ///
    /// # Errors
    /// Why this release cannot play it.
    pub fn compile(mut text: &str) -> Result<(Program, String, Brains), String> {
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
        let brain =
            Brains::new(recorded, &program).ok_or("its brain has other parts than this usgraph would give it")?;
        Ok((program, name.to_owned(), brain))
    }
}

/// Reads recorded brains. All is matched by name, since another release may have numbered it otherwise.
#[derive(Debug)]
pub struct Brains {
    pub packing: Packing,
    /// The program's code for each recorded one: of frames, and of steps.
    codes: [Vec<u64>; 2],
    /// The slots that hold those.
    holders: [Vec<u32>; 2],
}

impl Brains {
    fn new(recorded: &str, program: &Program) -> Option<Self> {
        let [slots, frames, steps] = recorded.split('\n').collect::<Vec<_>>()[..] else { return None };
        let translate = |recorded: &str, own: &[String]| {
            let mut codes: HashMap<&str, VecDeque<u64>> = HashMap::new();
            own.iter().zip(1..).for_each(|(name, code)| codes.entry(name).or_default().push_back(code));
            let code = |name| codes.get_mut(name).and_then(VecDeque::pop_front).unwrap_or(u64::MAX);
            [0].into_iter().chain(recorded.split('\t').map(code)).collect()
        };
        let layout = layout(program);
        let own = codes(&layout);
        let lasts = layout.choices.iter().filter_map(|choice| choice.last);
        // Copies of a choice may share a slot.
        let framed: BTreeSet<u32> = layout.levels.iter().map(|level| level.frame).chain(lasts).collect();
        let holders = [framed.into_iter().collect(), layout.strands.iter().map(|strand| strand.step).collect()];
        Some(Self {
            packing: packing(slots, program)?,
            codes: [translate(frames, &own[0]), translate(steps, &own[1])],
            holders,
        })
    }

    /// A step or a frame that the program lacks becomes a word that fits no slot.
    pub fn unpack(&self, words: &[u64], slots: &mut Vec<u64>) {
        slots.clear();
        slots.extend(self.packing.unpack(words));
        for (holders, codes) in self.holders.iter().zip(&self.codes) {
            for &slot in holders {
                let word = &mut slots[slot as usize];
                *word = codes.get(*word as usize).copied().unwrap_or(u64::MAX);
            }
        }
    }
}

/// The name of each frame, and of each step.
fn codes(layout: &Layout) -> [Vec<String>; 2] {
    [
        layout.frames.iter().map(|it| it.name.to_string()).collect(),
        layout.steps.iter().map(|it| it.path.to_string()).collect(),
    ]
}

fn packing(recorded: &str, program: &Program) -> Option<Packing> {
    // The rows of an inbox's column share a name.
    let (mut indexes, mut widths) = (HashMap::<&str, VecDeque<usize>>::new(), Vec::new());
    for slot in recorded.split(' ') {
        let (name, width) = slot.split_once('/')?;
        indexes.entry(name).or_default().push_back(widths.len());
        widths.push(width.parse().ok().filter(|width| [1, 2, 4, 8].contains(width))?);
    }
    let Packing { words, places } = Packing::new(&widths);
    let mut place = |name: &str| Some(places[indexes.get_mut(name)?.pop_front()?]);
    let places = program.slots.iter().map(|slot| place(&slot.name)).collect::<Option<_>>()?;
    (widths.len() == program.slots.len()).then_some(Packing { words, places })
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
