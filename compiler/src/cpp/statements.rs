//! The machine's statements as C++.

use super::names::{cell, literal, name, record_type, slice};
use super::text::{comment, string};
use super::values::ty;
use super::{Printer, Setting};
use crate::code::put;
use crate::expr::Kind;
use crate::machine::breaks;
use crate::machine::form::{Ambient, Arm, Block, Lanes, Report, Shape, Sliced, Statement, Ty, Value};

impl Printer<'_> {
    /// `open`, the statements and `close`, each on lines of their own.
    pub(super) fn block(&mut self, open: &str, block: &Block, close: &str) {
        self.code.lines(open);
        block.iter().for_each(|statement| self.statement(statement));
        if !close.is_empty() {
            self.code.lines(close);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let interface = &self.program.interface;
        let line = match statement {
            Statement::Rare => return,
            Statement::Comment(text) => format!("\n// {}", comment(text)),
            Statement::Let { name, ty: of, value: Value::Zero(_), .. } => format!("{} {name}{{}};", ty(of)),
            Statement::Let { name, ty: of, mutable, value } => {
                let of = if self.setting == Setting::Scalar { ty(of) } else { "auto".to_owned() };
                format!(
                    "{}{}{of} {name} = {};",
                    self.if_unread(name),
                    if *mutable { "" } else { "const " },
                    self.value(value)
                )
            }
            Statement::Bind(ambient, Value::Zero(of)) => format!("{} {}{{}};", ty(of), ambient.name()),
            Statement::Bind(ambient, value) => match (ambient, self.value(value)) {
                (Ambient::Brain, index) => format!("State& brain = crowd.brains[{index}];"),
                (Ambient::Blackboard, index) => format!("const Blackboard& blackboard = crowd.blackboards[{index}];"),
                (_, value) => format!("const auto {} = {value};", ambient.name()),
            },
            Statement::Store(Value::Key(to), value) => {
                let of = interface.keys[to.key].ty.part();
                format!("blackboard.{} = {};", cell(interface, *to), self.assemble(of, std::slice::from_ref(value)))
            }
            Statement::Store(place, value) => format!("{} = {};", self.value(place), self.value(value)),
            Statement::Do(value) => format!("{};", self.value(value)),
            Statement::If(condition, then, otherwise) => return self.branch("", condition, then, otherwise),
            Statement::Switch(key, arms, otherwise) => return self.switch(key, arms, otherwise),
            Statement::Labelled { label, repeats, body } => {
                let after = if breaks(body, label) { format!("}}\nafter_{label}:;") } else { "}".to_owned() };
                return self.block(if *repeats { "for (;;) {" } else { "{" }, body, &after);
            }
            Statement::Break(label) => format!("goto after_{label};"),
            Statement::For { index, count, body } => {
                let open = format!("for (std::size_t {index} = 0; {index} < {}; ++{index}) {{", self.value(count));
                return self.block(&open, body, "}");
            }
            Statement::Return(None) => "return;".to_owned(),
            Statement::Return(Some(value)) => format!("return {};", self.value(value)),
            Statement::Task { task, args, first, ticket, cleanup } => {
                let (task, mut parts) = (&interface.tasks[*task], &args[..]);
                let args = task.params.iter().map(|param| {
                    let own = parts.split_off(..usize::from(param.ty.parts())).expect("every parameter has its parts");
                    format!(", {}", self.assemble(param.ty, own))
                });
                let (step, args) = (self.step(&self.value(first), ticket, *cleanup), args.collect::<String>());
                format!("{step}\nconst Status status = game.{}(step{args});", name(&task.name))
            }
            Statement::Abort { task, ticket, .. } => {
                format!(
                    "{}\ntell_abort(game, step, static_cast<Task>({}));",
                    self.step("false", ticket, false),
                    self.value(task)
                )
            }
            Statement::Visit(list, body) => {
                let (method, record) = (name(&interface.lists[*list].name), record_type(interface, *list));
                let visitor = format!("[&]([[maybe_unused]] const {record}& record) {{");
                return self.block(&format!("game.{method}(agent, viewed(blackboard), {visitor}"), body, "});");
            }
            Statement::Sliced(it) => return self.sliced(it),
            Statement::Report(report) => self.report(report),
            Statement::Lanes(lanes) => return self.lanes(lanes),
            Statement::Optimised(with_vectors, without) => {
                self.block(
                    "#if USGRAPH_VECTORS\nreturn widest([&](auto vectors) USGRAPH_ALWAYS {",
                    with_vectors,
                    "});",
                );
                return self.block("#else", without, "#endif");
            }
        };
        self.code.lines(&line);
    }

    fn step(&self, first: &str, ticket: &Value, cleanup: bool) -> String {
        format!("Step step{{blackboard, agent, dt, {first}, static_cast<Ticket>({}), {cleanup}}};", self.value(ticket))
    }

    fn branch(&mut self, before: &str, condition: &Value, then: &Block, otherwise: &Block) {
        let is_rare = |block: &Block| block.iter().any(|statement| matches!(statement, Statement::Rare));
        let mut condition = self.value(condition);
        if is_rare(then) || is_rare(otherwise) {
            condition = format!("USGRAPH_EXPECT({condition}, {})", is_rare(otherwise));
        }
        self.block(&format!("{before}if ({condition}) {{"), then, "");
        match &otherwise[..] {
            [] => self.code.lines("}"),
            [Statement::If(condition, then, otherwise)] => self.branch("} else ", condition, then, otherwise),
            _ => self.block("} else {", otherwise, "}"),
        }
    }

    fn switch(&mut self, key: &Value, arms: &[Arm], otherwise: &Block) {
        put!(self.code, "switch ({}) {{", self.value(key));
        for arm in arms {
            arm.comment.iter().for_each(|text| put!(self.code, "\n// {}", comment(text)));
            let labels: Vec<String> = arm.labels.iter().map(|label| format!("case {}:", self.value(label))).collect();
            self.arm(&labels.join("\n"), &arm.body);
        }
        self.arm("default:", otherwise);
        self.code.lines("}");
    }

    fn arm(&mut self, labels: &str, body: &Block) {
        match &body[..] {
            [] => put!(self.code, "{labels} break;"),
            [Statement::Return(Some(value))] => put!(self.code, "{labels} return {};", self.value(value)),
            [.., Statement::Return(_)] => self.block(&format!("{labels} {{"), body, "}"),
            _ => self.block(&format!("{labels} {{"), body, "break;\n}"),
        }
    }

    fn sliced(&mut self, Sliced { list, room, each, batch, otherwise }: &Sliced) {
        let interface = &self.program.interface;
        let (method, record) = (slice(&interface.lists[*list].name), record_type(interface, *list));
        let opening = format!(
            "if constexpr (has_slice_{}<Game>) {{
            in_batches<{}>(game.{method}(agent, viewed(blackboard)), [&](auto& batch, std::size_t lane, const {record}& record) USGRAPH_ALWAYS {{",
            list.0,
            ty(room)
        );
        self.block(&opening, each, "");
        self.block("}, [&](const auto& batch, std::size_t size) USGRAPH_ALWAYS {", batch, "});");
        self.block("} else {", otherwise, "}");
    }

    fn report(&self, Report { names, rank, record, score, picked, pairs }: &Report) -> String {
        let (names, rank) = (names.each_ref().map(|name| string(name)).join(", "), literal(Kind::Int, (*rank).into()));
        let record = record.as_ref().map_or("nullptr, Entity()".to_owned(), |(list, id)| {
            format!("{}, {}", string(&self.program.interface.list(*list).name), self.value(id))
        });
        let pairs: Vec<String> =
            pairs.iter().map(|(text, both)| format!("{{{}, {}}}", string(text), self.list(both))).collect();
        let head =
            format!("{names}, {rank}, {record}, {}, static_cast<bool>({})", self.value(score), self.value(picked));
        match pairs.len() {
            0 => format!("report(Score{{{head}, nullptr, 0}});"),
            count => format!(
                "{{\nconst Pair pairs[] = {{{}}};\nreport(Score{{{head}, pairs, {count}}});\n}}",
                pairs.join(", ")
            ),
        }
    }

    fn lanes(&mut self, Lanes { name, shape, body, results }: &Lanes) {
        let (opening, rows) = match shape {
            Shape::Batch(count) => (format!("in_rows<{}>({}, ", results.len(), self.value(count)), ", auto& rows"),
            Shape::Pack => (format!("in_pack<{}>(vectors, ", results.len()), ", auto& rows"),
            Shape::Best(count) => (format!("best_lane({}, ", self.value(count)), ""),
            Shape::Queued { .. } => {
                put!(self.code, "{} {name}{{}};", ty(&Ty::Columns(results.len())));
                let each = "for (std::size_t lane = 0; lane < queue.size(); ++lane) {
                    [[maybe_unused]] const State& brain = crowd.brains[queue.agent(lane)];
                    [[maybe_unused]] const Blackboard& blackboard = crowd.blackboards[queue.agent(lane)];";
                self.block(each, body, "");
                for (row, result) in results.iter().enumerate() {
                    put!(self.code, "{name}[{row}][lane] = {};", self.value(result));
                }
                return self.code.lines("}");
            }
        };
        self.setting = Setting::Lanes;
        self.block(
            &format!("const auto {name} = {opening}[&]([[maybe_unused]] auto lane{rows}) USGRAPH_ALWAYS {{"),
            body,
            "",
        );
        for (row, result) in results.iter().enumerate() {
            match (shape, self.value(result)) {
                (Shape::Best(_), score) => put!(self.code, "return {score};"),
                (_, word) => put!(self.code, "lane.put(rows[{row}], {word});"),
            }
        }
        self.code.lines("});");
        self.setting = Setting::Scalar;
    }
}
