//! Adds declarations, nodes, and the entries of lists.

use usgraph_dsl::syntax::Span;

use super::fields::valid_name;
use super::work::unused;
use super::{NEW, Splice, Work};
use crate::Refusal;
use crate::outline::{BOX, Kind, NOTHING, Part};

/// `lead` and then `rest`, which starts with the new part's anchor.
pub(super) fn creating(lead: &str, rest: &str) -> Splice {
    Splice { creates: vec![(NEW.to_owned(), lead.len())], ..Splice::insert(0, lead).then(rest) }
}

impl Work<'_> {
    pub(super) fn add(
        &mut self,
        kind: Kind,
        parent: Option<usize>,
        name: Option<&str>,
        value: Option<&str>,
    ) -> Result<(), Refusal> {
        name.map(valid_name).transpose()?;
        let fresh = |base| self.fresh(name.unwrap_or(base), |_| false);
        let declaration = |word: &str, base, rest: &str| self.declare(kind, creating(word, &(fresh(base) + rest)));
        let splice = match (kind, parent) {
            (Kind::Choice, _) => declaration("choice ", "new_choice", " {}"),
            (Kind::Task, _) => declaration("task ", "new_task", ""),
            (Kind::Targets, _) => declaration("targets ", "new_targets", " { distance: float(0, 30) }"),
            (Kind::Event, _) => declaration("event ", "new_event", ""),
            (Kind::Sequence, _) => declaration("sequence ", "new_sequence", &format!(" = {NOTHING}")),
            (Kind::Box, _) => self.declare(kind, creating("", BOX).then(" Comment")),
            (Kind::Arm, Some(block)) => self.new_arm(block)?,
            (Kind::Enum, _) => declaration("enum ", "new_enum", " { first, second }"),
            (Kind::Curve, _) => declaration("curve ", "new_curve", &format!(" = {}", value.unwrap_or("logistic"))),
            (Kind::Let, _) => declaration("let ", "new_value", &format!(" = {}", value.unwrap_or("0"))),
            (Kind::Factor, _) => {
                declaration("factor ", "new_factor", &value.map_or(String::new(), |value| format!(" = {value}")))
            }
            (Kind::Step, _) => {
                let (prefix, call) = self.call(name.unwrap_or("wait"));
                self.draft(creating(prefix, &call))
            }
            (Kind::Key, _) => {
                let key = format!("{}: {}", fresh("new_key"), value.unwrap_or("float"));
                self.declare_key(creating("", &key))?
            }
            (_, Some(parent)) => self.entry(kind, parent, name, value)?,
            (_, None) => return Err(Refusal::new("That cannot be added on its own.")),
        };
        self.apply(vec![splice])
    }

    /// Declares steps that nothing leads to yet.
    pub(super) fn draft(&self, steps: Splice) -> Splice {
        let name = self.draft_names().next().expect("only so many names are taken");
        self.declare(Kind::Sequence, Splice::insert(0, format!("sequence {name} = ")).then_splice(steps))
    }

    pub(super) fn declare_key(&self, key: Splice) -> Result<Splice, Refusal> {
        match self.outline.own().rfind(|(_, part)| part.kind == Kind::Blackboard) {
            Some((blackboard, _)) => self.child(blackboard, key, true),
            None => {
                Ok(self.declare(Kind::Blackboard, Splice::insert(0, "blackboard {\n    ").then_splice(key).then("\n}")))
            }
        }
    }

    fn entry(&self, kind: Kind, parent: usize, name: Option<&str>, value: Option<&str>) -> Result<Splice, Refusal> {
        let local = |base| {
            unused(name.unwrap_or(base), |name| self.outline.children(parent).any(|p| p.kind == kind && p.name == name))
        };
        let field = |base| creating("", &format!("{}: {}", local(base), value.unwrap_or("float")));
        let owner = &self.outline[parent];
        match (kind, owner.kind) {
            (Kind::Evaluator, Kind::Choice) => {
                self.child(parent, creating("evaluator ", &local("option")).then(" {}"), true)
            }
            (Kind::Field, Kind::Event) if owner.body.is_none() => {
                Ok(Splice::insert(owner.span.end, " { ").then_splice(field("new_field")).then(" }"))
            }
            (Kind::Field, Kind::Targets | Kind::Event) => self.child(parent, field("new_field"), false),
            (Kind::Param, Kind::Task | Kind::Sequence | Kind::Let) if owner.body.is_none() => {
                Ok(Splice::insert(owner.anchor.end, "(").then_splice(field("value")).then(")"))
            }
            (Kind::Param, Kind::Task | Kind::Sequence | Kind::Let) => self.child(parent, field("value"), false),
            (Kind::When, Kind::Evaluator) => {
                self.child(parent, creating("", "when ").then(value.unwrap_or("true")), false)
            }
            (Kind::While, Kind::Evaluator) => {
                self.child(parent, creating("", "while ").then(value.unwrap_or("true")), false)
            }
            (Kind::Pair, Kind::Evaluator) => {
                self.child(parent, creating("", value.unwrap_or("(1)")).then(": rising"), false)
            }
            (Kind::Point, Kind::Curve | Kind::Pair) => {
                let point = value.unwrap_or("0: 0");
                let time = |text: &str| {
                    text.split(':').next().and_then(|time| time.replace([' ', '_'], "").parse::<f32>().ok())
                };
                let earlier = self.outline.children(parent).take_while(|other| time(self.at(other.span)) < time(point));
                Ok(self.enlist(self.body(owner)?, earlier.last().map(|other| other.span), creating("", point), false))
            }
            _ => Err(Refusal::new("That cannot be added there.")),
        }
    }

    pub(super) fn body(&self, part: &Part) -> Result<Span, Refusal> {
        part.body.ok_or_else(|| Refusal::new("That cannot be added there."))
    }

    fn child(&self, parent: usize, entry: Splice, own_line: bool) -> Result<Splice, Refusal> {
        let last = self.outline.children(parent).filter(|part| !part.kind.is_step()).last();
        Ok(self.enlist(self.body(&self.outline[parent])?, last.map(|part| part.span), entry, own_line))
    }

    /// The prefix and the call of a step that runs `name`, with a value for each argument that needs one.
    pub(super) fn call(&self, name: &str) -> (&'static str, String) {
        let declaration = self.outline.declaration(name);
        let prefix = if declaration.is_some_and(|node| self.outline[node].kind != Kind::Task) { "do " } else { "" };
        let arguments = match declaration {
            Some(declaration) => {
                let params = self.outline.children(declaration).filter(|part| part.kind == Kind::Param);
                let needed = params.filter(|param| self.slot_text(param, "default").is_none());
                needed.map(|param| format!("{}: {}", param.name, self.placeholder(param))).collect()
            }
            None if name == "until" => vec!["true".to_owned()],
            None if name == "wait" => vec!["1s".to_owned()],
            None if name == "set" => {
                let key = self.outline.parts.iter().find(|part| part.kind == Kind::Key);
                key.map(|key| format!("{0}: {0}", key.name)).into_iter().collect()
            }
            None => Vec::new(),
        };
        (prefix, if arguments.is_empty() { name.to_owned() } else { format!("{name}({})", arguments.join(", ")) })
    }

    fn slot_text(&self, part: &Part, slot: &str) -> Option<&str> {
        Some(&self.source_of(part)[part.slot(slot)?.value?.range()])
    }

    /// The zero of a parameter's type.
    fn placeholder(&self, param: &Part) -> &str {
        fn words(text: &str) -> impl Iterator<Item = &str> {
            let words =
                usgraph_dsl::token::tokens(text).filter(|token| token.kind == usgraph_dsl::token::TokenKind::Word);
            words.map(|token| &text[token.span.range()])
        }
        let mut ty = words(self.slot_text(param, "type").unwrap_or_default());
        match ty.next().unwrap_or_default() {
            "float" | "int" => "0",
            "bool" => "false",
            "vec3" => "vec3(0, 0, 0)",
            "entity" => "none",
            "enum" => ty.next().unwrap_or("0"),
            name => {
                let declared = self.outline.find(&format!("enum:{name}"));
                declared
                    .and_then(|index| words(self.slot_text(&self.outline[index], "variants")?).next())
                    .unwrap_or("0")
            }
        }
    }
}
