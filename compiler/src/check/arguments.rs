//! Matches what stands in parentheses with parameters or options.

use usgraph_dsl::syntax::{Arg, Args, Expr, ExprKind, Name};

use super::checker::Checker;
use super::report::listed;
use crate::diagnostic::Code;

/// The argument given for each parameter.
pub struct Bound<'e> {
    pub args: Vec<Option<&'e Arg>>,
    /// False after an error, when an argument that seems to be missing may be the faulty one.
    pub sound: bool,
}

impl Checker<'_> {
    /// Arguments go by position first, and then by name.
    pub fn bind<'e>(&mut self, owner: &str, params: &[&str], args: Option<&'e Args>) -> Bound<'e> {
        self.match_up(&format!("`{owner}`"), "parameter", params, args)
    }

    /// Options go by name alone.
    pub fn options<'e, const N: usize>(
        &mut self,
        owner: &str,
        names: [&str; N],
        args: Option<&'e Args>,
    ) -> [Option<&'e Arg>; N] {
        let bound = self.match_up(owner, "option", &names, args);
        std::array::from_fn(|at| bound.args[at])
    }

    fn match_up<'e>(&mut self, owner: &str, what: &str, params: &[&str], args: Option<&'e Args>) -> Bound<'e> {
        let mut bound = Bound { args: vec![None; params.len()], sound: true };
        let known = || match params {
            [] => format!("it has no {what}s"),
            _ => format!("it has {}", listed(params.iter().copied(), "and")),
        };
        let mut by_name = what == "option";
        for (position, arg) in args.iter().flat_map(|args| &args.items).enumerate() {
            by_name |= arg.name.is_some();
            let found = match &arg.name {
                Some(name) => params.iter().position(|param| *param == name.text).ok_or_else(|| {
                    let message = format!("{owner} has no {what} `{}`", name.text);
                    let error = self.at(Code::Arguments, name.span, message, format!("unknown {what}")).hint(known());
                    self.unknown(error, name, params.iter().copied())
                }),
                None if by_name => {
                    let message =
                        if what == "option" { "this option has no name" } else { "this argument follows a named one" };
                    let error = self.at(Code::Arguments, arg.span, message, "it needs a name");
                    Err(Some(
                        error.hint(format!(
                            "write `NAME: VALUE`; {owner} has {}",
                            listed(params.iter().copied(), "and")
                        )),
                    ))
                }
                None if position < params.len() => Ok(position),
                None => Err((position == params.len()).then(|| {
                    self.at(Code::Arguments, arg.span, format!("too many arguments for {owner}"), "one too many")
                        .hint(known())
                })),
            };
            let error = match found.map(|at| (at, bound.args[at])) {
                Ok((at, None)) => {
                    bound.args[at] = Some(arg);
                    continue;
                }
                Ok((at, Some(first))) => {
                    let error =
                        self.at(Code::Arguments, arg.span, format!("`{}` is given twice", params[at]), "again here");
                    Some(error.label(self.place(first.span), "first here").hint("remove one of them"))
                }
                Err(error) => error,
            };
            bound.sound = false;
            self.fail_if::<()>(error);
        }
        bound
    }

    /// The arguments of something whose parameters have no defaults.
    pub fn required<'e>(&mut self, owner: &Name, params: &[&str], args: Option<&'e Args>) -> Option<Vec<&'e Expr>> {
        let bound = self.bind(&owner.text, params, args);
        let missing: Vec<&str> =
            params.iter().zip(&bound.args).filter(|(_, arg)| arg.is_none()).map(|(param, _)| *param).collect();
        if bound.sound {
            self.demand(owner, args, &missing, &format!("({})", params.join(", ")))?;
        }
        bound.args.iter().map(|arg| arg.map(|arg| &arg.value)).collect::<Option<_>>().filter(|_| bound.sound)
    }

    /// Reports the parameters that lack an argument, if any.
    pub fn demand(&mut self, owner: &Name, args: Option<&Args>, missing: &[&str], signature: &str) -> Option<()> {
        if missing.is_empty() {
            return Some(());
        }
        let span = args.map_or(owner.span, |args| owner.span.to(args.span));
        let message = format!("`{}` needs {}", owner.text, listed(missing.iter().copied(), "and"));
        let error = self.at(Code::Arguments, span, message, "an argument is missing");
        self.fail(error.hint(format!("it is `{}{signature}`", owner.text)))
    }

    /// An option whose value is one of a few words.
    pub fn word_option<T: Copy>(&mut self, option: &str, value: &Expr, words: &[(&str, T)]) -> Option<T> {
        let name = if let ExprKind::Name(name) = &value.kind { name.text.as_str() } else { "" };
        if let Some(&(_, meaning)) = words.iter().find(|(word, _)| *word == name) {
            return Some(meaning);
        }
        let names = || words.iter().map(|(word, _)| *word);
        let error = self
            .at(
                Code::OutOfRange,
                value.span,
                format!("`{option}` cannot be `{}`", self.text(value.span)),
                "not one of its values",
            )
            .hint(format!("write {}", listed(names(), "or")));
        self.fail(self.report.suggest(error, name, names()))
    }
}
