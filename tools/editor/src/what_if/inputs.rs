//! The scalars that a designer can set: keys, the game's factors, and the fields of each record.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use usgraph_compiler::expr::{Binary, Kind, Leaf, Op, Word};
use usgraph_compiler::ids::ChoiceId;
use usgraph_compiler::interface::{Cell, Interface, Type, Variable, name_from};
use usgraph_compiler::play::explain::Sendings;
use usgraph_compiler::play::script::{Place, RecordPart, World, value};
use usgraph_compiler::program::Program;
use usgraph_runtime::Name;

#[derive(Serialize)]
pub struct Input {
    pub name: String,
    /// The heading that it stands under. A record's is `LIST.INDEX`.
    group: String,
    doc: String,
    pub kind: &'static str,
    value: String,
    range: [f32; 2],
    /// For a name, those that the graph writes.
    variants: Vec<String>,
    /// Whether the choice in view depends on it.
    pub read: bool,
    /// Why what was typed for it was not taken.
    pub problem: Option<String>,
    #[serde(skip)]
    /// None in an event, which the map cannot vary.
    pub place: Option<Place>,
}

impl Input {
    /// The middles of at most `count` even steps across its range, or else each of its values.
    pub fn samples(&self, count: usize) -> Vec<Word> {
        let [low, high] = self.range;
        let whole = self.kind != "float";
        let extent = high - low + f32::from(whole);
        let count = if whole { count.min(extent as usize).max(1) } else { count };
        let middles = (0..count).map(|step| low + extent * (step as f32 + 0.5) / count as f32);
        let sample = |middle: f32| match self.kind {
            "float" => middle.into(),
            "name" => Word(Name::new(&self.variants[middle as usize]).to_bits()),
            _ => Word::from(middle.floor() as i32),
        };
        middles.map(sample).collect()
    }
}

struct Collector<'a> {
    interface: &'a Interface,
    read: HashSet<Leaf>,
    landmarks: HashMap<Leaf, [f32; 2]>,
    ranges: &'a BTreeMap<String, [f32; 2]>,
    group: String,
    inputs: Vec<Input>,
}

/// For each leaf, the least and the greatest number that the graph compares it with or divides it by.
fn landmarks(program: &Program) -> HashMap<Leaf, [f32; 2]> {
    let (exprs, mut found) = (&program.exprs, HashMap::new());
    for id in exprs.ids() {
        let Op::Binary(binary @ (Binary::Less | Binary::LessOrEqual | Binary::IntLess | Binary::Divide), a, b) =
            exprs.op(id)
        else {
            continue;
        };
        let ((Op::Leaf(_, leaf), Op::Const(kind, word)) | (Op::Const(kind, word), Op::Leaf(_, leaf))) =
            (exprs.op(a), exprs.op(b))
        else {
            continue;
        };
        // There must be room on both sides of a comparison.
        let room = if binary == Binary::Divide { 1.0 } else { 1.5 };
        let value = room * if kind == Kind::Int { word.int() as f32 } else { word.float() };
        if value.abs() < 1e9 {
            let [low, high]: &mut [f32; 2] = found.entry(leaf).or_default();
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    found
}

/// `ranges` are those of the last answer.
pub fn list(
    program: &Program,
    world: &World,
    sendings: &Sendings,
    choice: Option<ChoiceId>,
    ranges: &BTreeMap<String, [f32; 2]>,
) -> Vec<Input> {
    let interface = &program.interface;
    let scores = choice.iter().flat_map(|&choice| &program.choices[choice].offers).map(|offer| offer.score);
    let ops = program.exprs.needed(scores, |_| false).into_iter().map(|id| program.exprs.op(id));
    let read = ops.filter_map(|op| if let Op::Leaf(_, leaf) = op { Some(leaf) } else { None }).collect();
    let mut all = Collector {
        interface,
        read,
        landmarks: landmarks(program),
        ranges,
        group: "Blackboard".into(),
        inputs: Vec::new(),
    };
    for (key, variable) in interface.keys.entries() {
        all.variable("", variable, &world.keys[key], |part| {
            (Place::Key(Cell { key, part }), Leaf::Key(Cell { key, part }))
        });
    }
    all.group = "From the game".into();
    for (id, factor) in interface.factors.entries().filter(|(_, factor)| factor.of.is_none()) {
        all.scalar(
            factor.name.clone(),
            &factor.doc,
            None,
            world.factors[id].into(),
            (Place::Factor(id), Leaf::Factor(id)),
        );
    }
    for (list, declared) in interface.lists.entries() {
        for (&index, record) in world.lists[list].iter().filter(|(_, record)| record.id.is_some()) {
            all.group = format!("{}.{index}", declared.name);
            let prefix = format!("{}.", all.group);
            let place = |part| Place::Record { list, index, part };
            all.scalar(
                format!("{prefix}id"),
                "",
                None,
                record.id.into(),
                (place(RecordPart::Id), Leaf::RecordId(list)),
            );
            for (field, variable) in declared.fields.iter().enumerate() {
                let leaf = |part| Leaf::Field { list, field: field as u32, part };
                all.variable(&prefix, variable, &record.fields[field], |part| {
                    (place(RecordPart::Field { field, part }), leaf(part))
                });
            }
            for (id, factor) in interface.factors.entries().filter(|(_, factor)| factor.of == Some(list)) {
                let now = record.factors.get(&id).copied().unwrap_or(0.0);
                let source = (place(RecordPart::Factor(id)), Leaf::RecordFactor(id));
                all.scalar(format!("{prefix}{}", factor.name), &factor.doc, None, now.into(), source);
            }
        }
    }
    for (list, index, fields) in sendings.iter() {
        all.group = format!("{}.{index}", interface.list(list).name);
        let prefix = format!("{}.", all.group);
        all.input(format!("{prefix}id"), "", None, Word(1), (Type::Entity, None, Leaf::RecordId(list)));
        for ((variable, words), field) in interface.list(list).fields.iter().zip(fields).zip(0..) {
            all.parts(&prefix, variable, words, |part| (None, Leaf::Field { list, field, part }));
        }
    }
    all.inputs
}

impl Collector<'_> {
    fn variable(&mut self, prefix: &str, variable: &Variable, words: &[Word], source: impl Fn(u8) -> (Place, Leaf)) {
        self.parts(prefix, variable, words, |part| (Some(source(part).0), source(part).1));
    }

    fn parts(
        &mut self,
        prefix: &str,
        variable: &Variable,
        words: &[Word],
        source: impl Fn(u8) -> (Option<Place>, Leaf),
    ) {
        let (name, ty) = (format!("{prefix}{}", variable.name), variable.ty);
        if ty.is_name() {
            let (whole, (place, leaf)) = (Word(name_from(words).to_bits()), source(0));
            return self.input(name, &variable.doc, None, whole, (ty, place, leaf));
        }
        let range = match ty {
            Type::Vec3 => Some([-100.0, 100.0]),
            Type::Rotator => Some([-180.0, 180.0]),
            _ => variable.range,
        };
        for (part, &word) in (0..).zip(words) {
            let (place, leaf) = source(part);
            self.input(ty.scalar_name(&name, part), &variable.doc, range, word, (ty.part(), place, leaf));
        }
    }

    fn scalar(&mut self, name: String, doc: &str, stated: Option<[f32; 2]>, word: Word, (place, leaf): (Place, Leaf)) {
        self.input(name, doc, stated, word, (place.ty(self.interface), Some(place), leaf));
    }

    fn input(
        &mut self,
        name: String,
        doc: &str,
        stated: Option<[f32; 2]>,
        word: Word,
        (ty, place, leaf): (Type, Option<Place>, Leaf),
    ) {
        // Without a stated range, a slider reaches the value and the graph's own numbers, and never shrinks.
        let known = self.landmarks.get(&leaf).into_iter().chain(self.ranges.get(&name)).flatten().copied();
        let around = |value: f32, high: f32| {
            let values = known.chain([value]).filter(|value| value.is_finite());
            values.fold([0.0, high], |[low, high]: [f32; 2], value| [low.min(value), high.max(value)])
        };
        let mut variants = Vec::new();
        let (kind, range) = match ty {
            Type::Float | Type::Vec3 | Type::Rotator => ("float", around(word.float(), 1.0)),
            Type::Int => ("int", around(word.int() as f32, 10.0).map(f32::round)),
            Type::Bool => ("bool", [0.0, 1.0]),
            Type::Entity => ("entity", [0.0, 0.0]),
            Type::Name | Type::Class => {
                variants.extend(self.interface.names.values().cloned());
                variants.sort();
                variants.insert(0, Name::NONE.to_string());
                ("name", [0.0, variants.len() as f32 - 1.0])
            }
            Type::Enum(id) => {
                variants.extend(self.interface.enums[id].variants.iter().map(|variant| variant.name.clone()));
                ("enum", [0.0, variants.len() as f32 - 1.0])
            }
        };
        self.inputs.push(Input {
            name,
            group: self.group.clone(),
            doc: doc.to_owned(),
            kind,
            value: if ty.is_name() {
                self.interface.spelling(Name::from_bits(word.0))
            } else {
                value::text(self.interface, ty, &[word])
            },
            range: stated.unwrap_or(range),
            variants,
            read: self.read.contains(&leaf),
            problem: None,
            place,
        });
    }
}
