//! Loads the same texts with generated C++ and with Rust's runtime.

use std::fs::File;

use serde_json::{Deserializer, Serializer};
use usgraph_compiler::cpp;
use usgraph_compiler::cpp::names::member;
use usgraph_compiler::cpp::{detail_namespace, namespace};
use usgraph_compiler::interface::{Type, Variable};
use usgraph_compiler::layout::layout;
use usgraph_compiler::program::Program;
use usgraph_runtime::save::{Key, KeyType, Layout, Save, deserialize_blackboard, serialize_blackboard};

use super::super::{Build, succeed};

/// Rust's side of one graph.
pub struct Graph {
    pub program: Program,
    /// The same graph with names that a header can declare, where a test has made its saves' names alike.
    pub declared: Program,
    pub layout: Layout,
    keys: Vec<Key>,
}

impl Graph {
    pub fn new(program: Program) -> Self {
        let leak = |name: &String| &*name.clone().leak();
        let key = |key: &Variable| {
            let ty = match key.ty {
                Type::Float => KeyType::Float,
                Type::Int => KeyType::Int,
                Type::Bool => KeyType::Bool,
                Type::Vec3 => KeyType::Vec3,
                Type::Rotator => KeyType::Rotator,
                Type::Name | Type::Class => KeyType::Name,
                Type::Entity => KeyType::Entity,
                Type::Enum(id) => {
                    let variants = program.interface.enums[id].variants.iter();
                    KeyType::Enum(variants.map(|it| leak(&it.name)).collect::<Vec<_>>().leak())
                }
            };
            (leak(&key.name), ty)
        };
        let keys = program.interface.keys.iter().map(key).collect();
        Self { layout: layout(&program), keys, declared: program.clone(), program }
    }

    pub fn save(&self, brain: &[u64], cells: &[u64]) -> String {
        let mut blackboard = Vec::new();
        serialize_blackboard(&self.layout.graph, &self.keys, |at| cells[at], &mut Serializer::new(&mut blackboard))
            .unwrap();
        let brain = serde_json::to_string(&self.layout.save(brain)).unwrap();
        format!("[{brain},{}]", String::from_utf8(blackboard).unwrap())
    }

    /// What the driver is to print before its message, unless the text is to be refused.
    pub fn load(&self, text: &[u8]) -> Option<String> {
        let (save, blackboard): (Save, &serde_json::value::RawValue) = serde_json::from_slice(text).ok()?;
        let (brain, restart) = self.layout.load(&save).ok()?;
        let mut cells: Vec<u64> =
            self.program.interface.keys.iter().flat_map(|key| &key.default).map(|it| it.0).collect();
        let reader = &mut Deserializer::from_str(blackboard.get());
        deserialize_blackboard(&self.layout.graph, &self.keys, |at, word| cells[at] = word, reader).ok()?;
        let words: Vec<String> = brain.iter().chain(&cells).map(u64::to_string).collect();
        let restart = restart.map_or(String::new(), |it| format!(" restarts {}", it.branches.len()));
        Some(format!("{} {}{restart}", words.join(" "), self.save(&brain, &cells)))
    }

    fn call(&self, number: usize) -> String {
        let interface = &self.program.interface;
        let (space, detail) = (namespace(interface), detail_namespace(interface));
        let slots = self.program.slots.iter().map(|slot| format!("s.{}", slot.place()));
        let cells = interface
            .keys
            .iter()
            .flat_map(|key| (0..key.ty.parts()).map(|part| format!("k.{}", member(&key.name, key.ty, part))));
        let print = format!("driver::print({});", slots.chain(cells).collect::<Vec<_>>().join(", "));
        format!(
            "if (graph == {number}) driver::load_one<{space}::Brain, {space}::Blackboard, {detail}::State>(
                text, [](auto& s, [[maybe_unused]] auto& k) {{ {print} }});\n"
        )
    }
}

/// A program that holds these graphs.
pub struct Game {
    pub graphs: Vec<Graph>,
    build: Build,
}

impl Game {
    pub fn new(graphs: Vec<Graph>, compiler: &str) -> Self {
        let build = Build::new(graphs.iter().map(|graph| &graph.declared));
        let (mut includes, mut calls) = ("#include \"saves.hpp\"\n".to_owned(), String::new());
        for (number, graph) in graphs.iter().enumerate() {
            let files = cpp::save::files(&graph.program);
            includes += &format!("#include \"{}\"\n", files[0].0);
            files.into_iter().for_each(|(name, text)| build.write(&name, text));
            calls += &graph.call(number);
        }
        let main =
            format!("int main() {{ driver::load_each([](std::size_t graph, std::string_view text) {{\n{calls}}}); }}");
        build.write("main.cpp", includes + &main);
        succeed(&mut build.compiler(&format!("{compiler} main.cpp -o main")));
        Self { graphs, build }
    }

    /// The driver's line for each graph's number and text.
    pub fn load(&self, texts: &[(usize, Vec<u8>)]) -> Vec<String> {
        let framed = texts.iter().flat_map(|(graph, text)| [format!("{graph} {}\n", text.len()).into(), text.clone()]);
        self.build.write("input", framed.collect::<Vec<Vec<u8>>>().concat());
        let input = File::open(self.build.0.path().join("input")).unwrap();
        let printed = String::from_utf8(succeed(self.build.command("./main").stdin(input))).unwrap();
        assert_eq!(printed.lines().count(), texts.len());
        printed.lines().map(String::from).collect()
    }

    /// The same, and each line must be what Rust makes of the text.
    pub fn agree(&self, texts: &[(usize, Vec<u8>)]) -> Vec<String> {
        let lines = self.load(texts);
        for ((graph, text), line) in texts.iter().zip(&lines) {
            let found = (!line.starts_with("refused ")).then(|| line.split('\t').next().unwrap().to_owned());
            assert_eq!(found, self.graphs[*graph].load(text), "{line}\nfrom {}", String::from_utf8_lossy(text));
        }
        lines
    }
}
