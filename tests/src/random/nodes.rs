//! Random sequences and choices. Each leads only to those before it, so there is no cycle.

use usgraph_compiler::expr::Combine;

use super::expressions::Scope;
use super::{Ty, Writer};

/// Many curves of one shape in a choice can share vector lanes. `#` stands for a fraction, and `@` for a key.
const SHAPES: &[&str] = &[
    "logistic(#, 20 * # - 10)",
    "logistic(@, 12 * #)",
    "bell(#, #)",
    "logit(#, 9 * #)",
    "sine(#, #)",
    "power(3 * #)",
    "smoothstep(#, #)",
    "step(#)",
    "linear(#, #)",
    "# * (x * x) + #",
    "keys { 0: #, 0.2: #, 0.6: # constant, 1: # }",
    "keys { 0: # cubic, #: # cubic, 1: # }",
    "if x > # && @ < # { exp(-x) } else { int(x * 4) % 3 * # }",
];

impl Writer {
    pub(super) fn nodes(&mut self) {
        self.several(0..4, |writer| if writer.rng.one_in(3) { writer.sequence() } else { writer.choice() });
        self.choice();
        let top = self.nodes[self.nodes.len() - 1].clone();
        let root = match self.rng.below(6) {
            0 => format!("{} -> {top}", self.step(Scope::default())),
            1 => format!("try do {top} -> {}", self.chain(Scope::default())),
            _ => top,
        };
        self.items.push(format!("root -> {root}"));
    }

    fn sequence(&mut self) {
        let (name, chain) = (self.name("sequence"), self.chain(Scope::default()));
        self.items.push(format!("sequence {name} = {chain}"));
        self.nodes.push(name);
    }

    fn chain(&mut self, scope: Scope) -> String {
        let mut steps = self.several(0..3, |writer| writer.step(scope));
        let last = if self.rng.one_in(2) { self.node() } else { None };
        steps.push(last.unwrap_or_else(|| self.step(scope)));
        steps.join(" -> ")
    }

    fn node(&mut self) -> Option<String> {
        (!self.nodes.is_empty()).then(|| self.rng.pick(&self.nodes))
    }

    fn step(&mut self, scope: Scope) -> String {
        let action = match (self.rng.below(8), self.node()) {
            (0, _) => format!("wait({})", self.duration(scope)),
            (1, _) => self.set(scope),
            (2 | 3, Some(node)) => format!("do {node}"),
            _ => self.call(scope),
        };
        let atomic = if self.rng.one_in(7) { "atomic " } else { "" };
        match (self.rng.below(10), self.node()) {
            (0 | 1, _) => format!("try {atomic}{action}"),
            (2, Some(node)) => format!("{atomic}{action} else {node}"),
            (3, _) => format!("{atomic}{action} else {}", self.call(scope)),
            _ => format!("{atomic}{action}"),
        }
    }

    fn call(&mut self, scope: Scope) -> String {
        let (name, mut params) = self.rng.pick(&self.tasks);
        params.retain(|(.., has_default)| !has_default || self.rng.one_in(2));
        self.rng.shuffle(&mut params);
        let args: Vec<String> =
            params.iter().map(|(param, ty, _)| format!("{param}: {}", self.expr(*ty, 2, scope))).collect();
        if args.is_empty() { name } else { format!("{name}({})", args.join(", ")) }
    }

    fn set(&mut self, scope: Scope) -> String {
        let mut keys = self.keys.clone();
        self.rng.shuffle(&mut keys);
        let scope = Scope { random: self.rng.one_in(2), ..scope };
        keys.truncate(1 + self.rng.below(3));
        let writes: Vec<String> =
            keys.iter().map(|key| format!("{}: {}", key.text, self.expr(key.ty, 3, scope))).collect();
        format!("set({})", writes.join(", "))
    }

    /// A float that no folding makes a constant, which could be out of an option's range.
    fn varying(&mut self, scope: Scope) -> String {
        format!("{} * {} * 0.5", self.expr(Ty::Float, 1, scope), self.keys[self.rng.below(2)].text)
    }

    fn duration(&mut self, scope: Scope) -> String {
        match self.rng.below(8) {
            0 => self.varying(scope),
            1 => "random(50ms, 400ms)".into(),
            _ => self.rng.pick(&["0s", "100ms", "200ms", "250ms", "0.3", "0.5s", "1s", "33ms", "90min"]).into(),
        }
    }

    fn amount(&mut self, largest: &str) -> String {
        if self.rng.one_in(4) { self.varying(Scope::default()) } else { format!("{} * {largest}", self.fraction()) }
    }

    /// Adds an option once in `odds` times.
    fn maybe(&mut self, options: &mut Vec<String>, odds: usize, name: &str, value: impl FnOnce(&mut Self) -> String) {
        if self.rng.one_in(odds) {
            options.push(format!("{name}: {}", value(self)));
        }
    }

    fn choice(&mut self) {
        let (name, mut options) = (self.name("choice"), Vec::new());
        self.maybe(&mut options, 2, "pick", |writer| {
            writer.rng.pick(&["best", "first", "weighted", "weighted"]).into()
        });
        if options == ["pick: weighted"] {
            self.maybe(&mut options, 2, "top", |writer| writer.amount("1"));
        }
        self.maybe(&mut options, 4, "threshold", |writer| writer.amount("0.4"));
        self.maybe(&mut options, 3, "momentum", |writer| writer.amount("1"));
        match self.rng.below(4) {
            0 => {}
            1 => options.push("rethink: 0s".into()),
            _ => options.push(format!("rethink: {}", self.duration(Scope::default()))),
        }
        // A plain choice takes the paths that a back end tunes most.
        let odds = self.rng.pick(&[4, 4, 8, 100]);
        self.shapes =
            if self.rng.one_in(4) { self.several(1..3, |writer| writer.rng.pick(SHAPES)) } else { Vec::new() };
        let count = match self.rng.one_in(20) {
            true => 0..1,
            false if self.shapes.is_empty() => 1..6,
            false => 4..10,
        };
        let evaluators = self.several(count, |writer| writer.evaluator(odds)).concat();
        let fallback = if self.rng.one_in(3) { String::new() } else { format!(" -> {}", self.chain(Scope::default())) };
        self.items.push(format!("choice {name}({}) {{\n{evaluators}}}{fallback}", options.join(", ")));
        self.nodes.push(name);
    }

    fn evaluator(&mut self, odds: usize) -> String {
        let (name, mut options) = (self.name("option"), Vec::new());
        let after = Scope { history: odds < 100, ..Scope::default() };
        let scoring = Scope { list: self.some_list(), ..after };
        self.maybe(&mut options, 3, "weight", |writer| writer.expr(Ty::Float, 1, scoring));
        self.maybe(&mut options, odds, "rank", |writer| writer.rng.pick(&["-1", "1", "2"]).into());
        self.maybe(&mut options, odds, "cooldown", |writer| writer.duration(after));
        self.maybe(&mut options, odds, "commit", |_| "true".into());
        self.maybe(&mut options, 3, "combine", |writer| writer.rng.pick(&Combine::NAMES).0.into());
        if let Some(list) = scoring.list {
            options.push(format!("each: {}", self.lists[list].0));
            self.maybe(&mut options, 2, "retry", |writer| writer.duration(after));
            options.extend(self.copies(list));
        }
        self.rng.shuffle(&mut options);
        let mut clauses = self.several(0..5, |writer| match writer.rng.below(10) {
            0 | 1 => format!("when {}", writer.expr(Ty::Bool, 2, scoring)),
            2 if after.history => format!("while {}", writer.expr(Ty::Bool, 2, scoring)),
            3 => {
                let ty = writer.rng.pick(&[Ty::Float, Ty::Float, Ty::Bool, Ty::Int]);
                format!("({}): {}", writer.expr(ty, 2, scoring), writer.curve(scoring))
            }
            _ => format!("({}): {}", writer.leaf(Ty::Float, scoring), writer.curve(scoring)),
        });
        if !self.shapes.is_empty() {
            clauses.truncate(1);
            clauses.extend(self.several(2..5, |writer| writer.like_pair(scoring)));
        }
        let chain = self.chain(after);
        let finally = if self.rng.one_in(odds) { format!(" finally {}", self.set(after)) } else { String::new() };
        format!("    evaluator {name}({}) {{ {} }} -> {chain}{finally}\n", options.join(", "), clauses.join(", "))
    }

    fn like_pair(&mut self, scope: Scope) -> String {
        let (input, shape) = (self.leaf(Ty::Float, scope), self.rng.pick(&self.shapes));
        let fill = |letter: char| match letter {
            '#' => self.fraction(),
            '@' => self.keys[self.rng.below(2)].text.clone(),
            other => other.to_string(),
        };
        format!("({input}): {}", shape.chars().map(fill).collect::<String>())
    }

    fn copies(&mut self, list: usize) -> Option<String> {
        let mut copies = Vec::new();
        for key in &self.keys {
            let field = self.rng.pick(&self.lists[list].1);
            if field.ty == key.ty {
                copies.push((key.text.clone(), field.text));
            }
        }
        let written: Vec<String> = copies.iter().map(|(key, field)| format!("{key}: {field}")).collect();
        match copies.as_slice() {
            [] => None,
            [(key, field)] if field == "id" => Some(format!("into: {key}")),
            _ => Some(format!("into: {{ {} }}", written.join(", "))),
        }
    }
}
