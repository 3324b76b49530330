//! What the viewer shows of a character when it is clicked: its task, its state and its scores.

use serde::Serialize;

use crate::Replay;

/// One evaluator's score, or with `each` one record's.
#[derive(Clone, Debug, Serialize)]
pub struct Score {
    /// The choice that holds the evaluator.
    pub choice: String,
    /// The evaluator's name.
    pub evaluator: String,
    /// Its rank. A higher rank beats any score.
    pub rank: i32,
    /// What to call the record, if there is one.
    pub target: Option<String>,
    /// `None` if the evaluator is not eligible.
    pub score: Option<f32>,
    /// Whether its branch is the one running.
    pub picked: bool,
    /// Each pair's input name, input, and value after the curve.
    pub pairs: Vec<(String, f32, f32)>,
}

impl From<usgraph::Score<'_>> for Score {
    fn from(usgraph::Score { choice, evaluator, rank, target, score, picked, pairs, .. }: usgraph::Score<'_>) -> Self {
        let pairs = pairs.iter().map(|pair| (pair.name.to_owned(), pair.input, pair.value)).collect();
        let target = target.map(|target| format!("#{}", target.id()));
        Self { choice: choice.to_owned(), evaluator: evaluator.to_owned(), rank, target, score, picked, pairs }
    }
}

#[derive(Default, Serialize)]
struct Thought {
    doing: String,
    facts: Vec<(String, String)>,
    gauges: Vec<(String, f32, f32)>,
    scores: Vec<Score>,
}

/// A character's thoughts as lines of `[frame, thought]`. A thought that has not changed is not repeated.
#[derive(Default)]
pub(crate) struct Mind {
    pub lines: String,
    last: String,
}

/// A character in the frame being recorded. If it is told nothing, it keeps what it was last told.
pub struct Character<'a> {
    replay: &'a mut Replay,
    id: u32,
    thought: Option<Thought>,
}

/// Digits that the page does not show would be most of its size.
fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

impl<'a> Character<'a> {
    pub(crate) fn new(replay: &'a mut Replay, id: u32) -> Self {
        Self { replay, id, thought: None }
    }

    /// Names it, for the whole recording. Without a name it is called by its kind and id.
    pub fn name(&mut self, name: impl Into<String>) {
        self.replay.stage.names.insert(self.id, name.into());
    }

    /// Says what it is doing, usually its running task.
    pub fn doing(&mut self, task: impl Into<String>) {
        self.thought.get_or_insert_default().doing = task.into();
    }

    /// Adds a line of its state.
    pub fn fact(&mut self, name: &str, value: impl ToString) {
        self.thought.get_or_insert_default().facts.push((name.to_owned(), value.to_string()));
    }

    /// Adds a bar, such as health, that is full at `most`.
    pub fn gauge(&mut self, name: &str, value: f32, most: f32) {
        self.thought.get_or_insert_default().gauges.push((name.to_owned(), rounded(value), most));
    }

    /// Adds a score. Give them outermost choice first.
    pub fn score(&mut self, score: impl Into<Score>) {
        let mut score = score.into();
        score.score = score.score.map(rounded);
        for (_, input, value) in &mut score.pairs {
            (*input, *value) = (rounded(*input), rounded(*value));
        }
        self.thought.get_or_insert_default().scores.push(score);
    }
}

impl Drop for Character<'_> {
    fn drop(&mut self) {
        let Some(mut thought) = self.thought.take() else { return };
        thought.scores = leading_records(&thought.scores);
        let json = serde_json::to_string(&thought).expect("a thought is plain data");
        let mind = self.replay.minds.entry(self.id).or_default();
        if json != mind.last {
            mind.lines += &format!("[{},{json}]\n", self.replay.frames.len() - 1);
            mind.last = json;
        }
    }
}

/// Keeps, of each evaluator's records, the picked one and the two best eligible others; or else the first.
fn leading_records(scores: &[Score]) -> Vec<Score> {
    let mut kept = Vec::new();
    for records in scores.chunk_by(|a, b| a.choice == b.choice && a.evaluator == b.evaluator) {
        let mut others: Vec<_> = records.iter().filter(|record| !record.picked && record.score.is_some()).collect();
        others.sort_by(|a, b| b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)));
        let before = kept.len();
        kept.extend(records.iter().filter(|record| record.picked).chain(others.into_iter().take(2)).cloned());
        if kept.len() == before {
            kept.push(Score { target: None, ..records[0].clone() });
        }
    }
    kept
}
