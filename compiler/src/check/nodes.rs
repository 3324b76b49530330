//! Makes a graph of the sequences and choices, and finds those that other text names.

use usgraph_dsl::syntax::Name;

use super::checker::{Checker, StepName};
use super::declare::{Outline, WrittenSequence};
use super::files::place;
use crate::diagnostic::Code;
use crate::expr::Leaf;
use crate::graph::{Graph, Node, Sequence};
use crate::ids::{ChoiceId, EvaluatorId, SequenceId, Table};

impl Checker<'_> {
    /// Runs before any chain is checked, since a call needs the defaults.
    pub fn settle_sequences(&mut self, outline: &Outline) {
        let written = outline.sequences.iter().chain(outline.replaced_sequences.iter().map(|(_, written)| written));
        written.for_each(|it| self.settle_signature(place(it.file, it.name.span)));
    }

    /// A graph of the sequences and choices alone.
    pub fn nodes(&mut self, outline: &Outline) -> Graph {
        let sequences = outline.sequences.entries().map(|(id, written)| self.sequence(id, written)).collect();
        let mut evaluators = Table::default();
        let choices =
            outline.choices.entries().map(|(id, written)| self.choice(id, written, &mut evaluators)).collect();

        // Text that has been replaced is read only for the names in it, which a rename must reach.
        let marks = [self.report.errors.len(), self.report.warnings.len(), self.report.advice.len()];
        outline.replaced_sequences.iter().for_each(|(id, written)| drop(self.sequence(*id, written)));
        for &(choice, file, written) in &outline.replaced_evaluators {
            self.file = file;
            self.evaluator(evaluators.next_id(), choice, written);
        }
        if !self.overgrown {
            self.report.errors.truncate(marks[0]);
        }
        self.report.warnings.truncate(marks[1]);
        self.report.advice.truncate(marks[2]);
        let (interface, exprs, root, probes) = Default::default();
        Graph { interface, exprs, root, sequences, choices, evaluators, probes }
    }

    fn sequence(&mut self, id: SequenceId, written: &WrittenSequence) -> Sequence {
        self.file = written.file;
        let span = self.place(written.name.span);
        self.enter(span, |scalar| Leaf::Parameter(id, scalar));
        let chain = self.body(written.body);
        self.scope.params.clear();
        let params =
            self.signature(span).into_iter().filter_map(|param| Some((param.field.name.text.clone(), param.ty?)));
        Sequence { name: written.name.text.clone(), doc: written.doc.to_owned(), params: params.collect(), chain, span }
    }

    /// The declared step of this name, whose use is recorded.
    pub fn step_named(&mut self, name: &Name) -> Option<(StepName, usize)> {
        let Some(&(step, definition)) = self.step_names.get(name.text.as_str()) else { return self.unknown_step(name) };
        self.refer(name, definition);
        (!matches!(step, StepName::Broken)).then_some((step, definition))
    }

    /// `hint` is for a name that is something else.
    pub fn choice_named(&mut self, name: &Name, hint: &str) -> Option<ChoiceId> {
        if !self.step_names.contains_key(name.text.as_str()) {
            let error =
                self.at(Code::UnknownName, name.span, format!("there is no choice `{}`", name.text), "unknown choice");
            let choices =
                self.choice_definitions.iter().map(|&definition| self.index.definitions[definition].name.as_str());
            return self.fail_if(self.unknown(error.hint("declare it, or `use` the library that does"), name, choices));
        }
        match self.step_named(name)? {
            (StepName::Node(Node::Choice(choice)), _) => Some(choice),
            (_, definition) => self.fail(self.wrong_kind(name, definition, "a choice").hint(hint)),
        }
    }

    /// The position among its choice's of the evaluator of this name. `owner` is the choice's name.
    pub fn evaluator_named(&mut self, choice: ChoiceId, owner: &Name, name: &Name, hint: &str) -> Option<usize> {
        if let Some(&(position, definition)) = self.evaluator_names.get(&(choice, name.text.as_str())) {
            self.refer(name, definition);
            return Some(position);
        }
        let message = format!("`{}` has no evaluator `{}`", owner.text, name.text);
        let mut error = self.at(Code::UnknownName, name.span, message, "unknown evaluator").hint(hint);
        let declared = self.defined_at(self.choice_definitions[choice]);
        if declared.file != self.file {
            error = error.label(declared, "the choice is declared here");
        }
        let candidates = self.evaluator_names.keys().map(|&(owner, name)| if owner == choice { name } else { "" });
        self.fail_if(self.unknown(error, name, candidates))
    }

    /// The same, as its id, unless it has been removed.
    pub fn evaluator_of(&mut self, choice: ChoiceId, owner: &Name, name: &Name, hint: &str) -> Option<EvaluatorId> {
        let position = self.evaluator_named(choice, owner, name, hint)?;
        self.evaluator_ids[choice][position].or_else(|| {
            let message = format!("`{}` has been removed from `{}`", name.text, owner.text);
            let error = self.at(Code::Variant, name.span, message, "no longer there");
            self.fail(error.hint("an `extend` removes it; `override` it with `when false` to keep its name"))
        })
    }
}
