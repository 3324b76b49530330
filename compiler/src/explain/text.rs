//! An explanation as text for a terminal.

use std::fmt;

use super::{Report, Standing};
use crate::script::value::rounded;

/// One long condition should not push every number off the screen.
const WIDEST_LABEL: usize = 56;

/// Ends in a line break.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::new();
        for (at, option) in self.options.iter().enumerate() {
            let mark = if self.winner == Some(at) { '>' } else { ' ' };
            rows.push((format!("{mark} {}", option.label()), option.summary()));
            rows.extend(
                option.conditions.iter().map(|(text, holds)| (format!("      when {text}"), holds.to_string())),
            );
            rows.extend(option.pairs.iter().map(|pair| {
                let numbers = format!("{} -> {}", rounded(pair.input), rounded(pair.value));
                (format!("      {}: {}", pair.input_text, pair.curve_text), numbers)
            }));
        }
        let widths = rows.iter().map(|(label, _)| label.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_LABEL).max().unwrap_or(0);
        writeln!(f, "choice {}: {}", self.choice, self.reason)?;
        rows.iter().try_for_each(|(label, value)| writeln!(f, "  {label:width$}  {value}"))
    }
}

impl Standing {
    fn summary(&self) -> String {
        let Some(score) = self.score else { return format!("not eligible: {}", self.remark) };
        let notes = [
            (self.weight != 1.0).then(|| format!("weight {}", rounded(self.weight))),
            (self.rank != 0).then(|| format!("rank {}", self.rank)),
            (!self.remark.is_empty()).then(|| self.remark.clone()),
            (self.chance > 0.0 && self.chance < 1.0).then(|| format!("chance {:.0}%", self.chance * 100.0)),
            self.active.then(|| "running".into()),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        format!("score {}{}", rounded(score), if notes.is_empty() { notes } else { format!(" ({notes})") })
    }
}
