//! Functions that are one `match` on the number of a step or a choice.

use super::Out;
use crate::code::put;

/// A longer `match` is split among functions. Without optimisation every arm adds to its function's stack frame, and
/// rustc's time grows faster than the arms do.
const MOST_ARMS: u32 = 256;

pub(super) struct Switch<'a> {
    /// The doc comment and the attributes.
    pub heading: &'a str,
    pub name: &'a str,
    /// All of the signature after the name.
    pub signature: &'a str,
    /// The names of the parameters. The last is the number.
    pub args: &'a str,
    /// The value for a number that has no arm.
    pub otherwise: &'a str,
}

impl Out<'_> {
    /// `items` are in the order of their numbers, and `arm` writes the whole arm of one.
    pub(super) fn switch<T>(
        &mut self,
        Switch { heading, name, signature, args, otherwise }: Switch<'_>,
        items: impl Iterator<Item = (u32, T)>,
        arm: impl Fn(&mut Self, u32, &T),
    ) {
        let items: Vec<(u32, T)> = items.collect();
        let number = args.rsplit(' ').next().unwrap_or(args);
        let function = |out: &mut Self, heading: &str, name: &str, items: &[(u32, T)]| {
            put!(out, "\n{heading}\nfn {name}{signature} {{\nmatch {number} {{");
            items.iter().for_each(|(number, item)| arm(out, *number, item));
            put!(out, "_ => {otherwise},\n}}\n}}");
        };
        if items.len() <= MOST_ARMS as usize {
            return function(self, heading, name, &items);
        }
        let parts = || items.chunk_by(|a, b| a.0 / MOST_ARMS == b.0 / MOST_ARMS).map(|it| (it[0].0 / MOST_ARMS, it));
        put!(self, "\n{heading}\nfn {name}{signature} {{\nmatch {number} / {MOST_ARMS} {{");
        parts().for_each(|(part, _)| put!(self, "{part} => {name}_{part}({args}),"));
        put!(self, "_ => {otherwise},\n}}\n}}");
        parts().for_each(|(part, items)| function(self, "#[inline(never)]", &format!("{name}_{part}"), items));
    }
}
