//! An explanation as text for a terminal.

use std::fmt;

use super::{Report, Response, Standing};
use crate::play::script::value::rounded;

/// Numbers come before the text that they belong to, which may be of any length. Ends in a line break.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "choice {}", self.choice)?;
        if self.threshold > 0.0 {
            write!(f, " (threshold {})", rounded(self.threshold))?;
        }
        writeln!(f, ": {}", self.reason)?;
        for (at, option) in self.options.iter().enumerate() {
            let mark = if self.winner == Some(at) { '>' } else { ' ' };
            writeln!(f, "  {mark} {}: {}", option.label(), option.summary())?;
            for (text, holds) in &option.conditions {
                writeln!(f, "      {:10} {holds:7}  {text}", "")?;
            }
            for Response { input_text, curve_text, input, value, .. } in &option.pairs {
                writeln!(f, "      {:>7} -> {:7}  {input_text}: {curve_text}", rounded(*input), rounded(*value))?;
            }
        }
        Ok(())
    }
}

impl Standing {
    fn summary(&self) -> String {
        let Some(score) = self.score else { return format!("not eligible ({})", self.remark) };
        let notes = [
            (self.weight != 1.0).then(|| format!("weight {}", rounded(self.weight))),
            (self.rank != 0).then(|| format!("rank {}", self.rank)),
            (!self.remark.is_empty()).then(|| self.remark.clone()),
            (self.chance > 0.0 && self.chance < 1.0).then(|| format!("chance {:.0}%", self.chance * 100.0)),
            self.active.then(|| "running".into()),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        format!("{}{}", rounded(score), if notes.is_empty() { notes } else { format!(" ({notes})") })
    }
}
