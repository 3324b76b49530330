//! Random sequences and choices. Each leads only to those before it, so there is no cycle.

use usgraph_compiler::expr::Combine;

use super::expressions::Scope;
use super::{Node, Param, Readable, Ty, Writer};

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
        let root = match self.rng.below(if self.plain { 6 } else { 5 }) {
            0 => format!("{} -> {}", self.step(Scope::default()), top.name),
            1 => format!("try do {} -> {}", top.name, self.chain(Scope::default())),
            2 if !self.plain => {
                self.rivals = top.reach;
                let mut arms = [format!("loop {{ try do {} }}", top.name), self.body(Scope::default())];
                self.rng.shuffle(&mut arms);
                format!("{} {{ {} }}", self.rng.pick(&["all", "race"]), arms.join(", "))
            }
            _ => top.name,
        };
        self.items.push(format!("root -> {root}"));
    }

    fn add_node(&mut self, name: String, params: Vec<Param>) {
        let mut reach = std::mem::take(&mut self.reach);
        reach.insert(name.clone());
        self.nodes.push(Node { name, params, reach });
    }

    fn sequence(&mut self) {
        let name = self.name("sequence");
        let (params, written, body) =
            self.with_params(if self.plain { 0..1 } else { 0..4 }, |writer| writer.body(Scope::default()));
        self.items.push(format!("sequence {name}({written}) = {body}"));
        self.add_node(name, params);
    }

    pub(super) fn chain(&mut self, scope: Scope) -> String {
        let mut steps = self.several(if self.depth == 0 { 0..3 } else { 0..2 }, |writer| writer.step(scope));
        let last = if self.rng.one_in(2) { self.node(scope) } else { None };
        steps.push(last.unwrap_or_else(|| self.step(scope)));
        steps.join(" -> ")
    }

    fn node(&mut self, scope: Scope) -> Option<String> {
        let free: Vec<&Node> = self.nodes.iter().filter(|node| node.reach.is_disjoint(&self.rivals)).collect();
        let Node { name, params, reach } = (!free.is_empty()).then(|| self.rng.pick(&free).clone())?;
        self.reach.extend(reach);
        Some(if params.is_empty() { name } else { format!("{name}({})", self.arguments(params, 2, scope)) })
    }

    fn step(&mut self, scope: Scope) -> String {
        let action = match self.rng.below(if self.plain || self.depth > 1 { 8 } else { 11 }) {
            0 => format!("wait({})", self.duration(scope)),
            1 => self.set(scope),
            2 | 3 => self.node(scope).map_or_else(|| self.call(scope), |node| format!("do {node}")),
            8.. => self.block(scope),
            _ => self.call(scope),
        };
        let atomic = if self.rng.one_in(7) { "atomic " } else { "" };
        match self.rng.below(10) {
            0 | 1 => format!("try {atomic}{action}"),
            _ if action.starts_with("if ") => format!("{atomic}{action}"),
            2 => format!("{atomic}{action} else {}", self.node(scope).unwrap_or_else(|| self.call(scope))),
            3 if !self.plain && self.depth == 0 => format!("{atomic}{action} else {}", self.block(scope)),
            3 => format!("{atomic}{action} else {}", self.call(scope)),
            _ => format!("{atomic}{action}"),
        }
    }

    /// A task that no other arm has, or else a `set`.
    pub(super) fn call(&mut self, scope: Scope) -> String {
        let free: Vec<_> = self.tasks.iter().filter(|(name, _)| !self.rivals.contains(name)).collect();
        let Some((name, params)) = (!free.is_empty()).then(|| self.rng.pick(&free).clone()) else {
            return self.set(scope);
        };
        self.reach.insert(name.clone());
        let args = self.arguments(params, 2, scope);
        if args.is_empty() { name } else { format!("{name}({args})") }
    }

    pub(super) fn set(&mut self, scope: Scope) -> String {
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

    pub(super) fn duration(&mut self, scope: Scope) -> String {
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
        let (names, mut evaluators): (Vec<String>, Vec<String>) =
            self.several(count, |writer| writer.evaluator(odds)).into_iter().unzip();
        if let Some(last) = evaluators.pop_if(|_| self.rng.one_in(8)) {
            self.items.push(format!("extend choice {name} {{\n{last}}}"));
        }
        let evaluators = evaluators.concat();
        let fallback = if self.rng.one_in(3) { String::new() } else { format!(" -> {}", self.chain(Scope::default())) };
        self.items.push(format!("choice {name}({}) {{\n{evaluators}}}{fallback}", options.join(", ")));
        let mut peeks = vec![(format!("eligible({name})"), Ty::Bool), (format!("best({name})"), Ty::Float)];
        peeks.extend(names.first().map(|first| (format!("since({name}.{first})"), Ty::Float)));
        let peeks = peeks.into_iter().filter(|_| !self.plain);
        self.values.extend(peeks.map(|(text, ty)| Readable { text, ty, list: None, ranged: false }));
        self.add_node(name, Vec::new());
    }

    /// Its name and its text.
    fn evaluator(&mut self, odds: usize) -> (String, String) {
        let (name, mut options) = (self.name("option"), Vec::new());
        let after = Scope { history: odds < 100, ..Scope::default() };
        let scoring = Scope { list: self.some_list(), ..after };
        self.maybe(&mut options, 3, "weight", |writer| writer.expr(Ty::Float, 1, scoring));
        self.maybe(&mut options, odds, "rank", |writer| writer.rng.pick(&["-1", "1", "2"]).into());
        self.maybe(&mut options, odds, "cooldown", |writer| writer.duration(after));
        self.maybe(&mut options, odds, "commit", |writer| {
            writer.rng.pick(if writer.plain { &["true"][..] } else { &["true", "soft", "hard"] }).into()
        });
        self.maybe(&mut options, 3, "combine", |writer| writer.rng.pick(&Combine::NAMES).0.into());
        if let Some(list) = scoring.list {
            let takes = self.events.contains(&list) && !self.rng.one_in(3);
            options.push(format!("{}: {}", if takes { "on" } else { "each" }, self.lists[list].0));
            if self.rng.one_in(2) {
                options.push(format!("retry: {}", self.duration(after)));
                self.maybe(&mut options, if self.plain { 1000 } else { 2 }, "remember", |writer| {
                    (1 + writer.rng.below(3)).to_string()
                });
            }
            let option = if !self.plain && !takes && self.rng.one_in(2) { "follow" } else { "into" };
            options.extend(self.copies(list).map(|copies| format!("{option}: {copies}")));
        } else if !self.plain {
            self.maybe(&mut options, odds, "retry", |writer| writer.duration(after));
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
        let finally = if self.rng.one_in(odds) { self.finally(after) } else { String::new() };
        let text =
            format!("    evaluator {name}({}) {{ {} }} -> {chain}{finally}\n", options.join(", "), clauses.join(", "));
        (name, text)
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
            [(key, field)] if field == "id" => Some(key.clone()),
            _ => Some(format!("{{ {} }}", written.join(", "))),
        }
    }
}
