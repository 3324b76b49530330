//! Keeps a later arm's hints past the turns of the earlier ones, unless those have changed what its surveys read.

use std::collections::BTreeSet;

use crate::ids::{ExprId, StrandId};
use crate::machine::Builder;
use crate::machine::body::Body;
use crate::machine::compose::{array, number, truth};
use crate::machine::form::{Ty, Value};

/// To watch more than this would cost about as much as surveying again.
const MOST_WATCHED: usize = 64;

/// What an arm's surveys read, and the words that it held before any arm had its turn.
pub(in crate::machine) struct Watch(Vec<ExprId>, Option<Value>);

impl Builder<'_> {
    pub(in crate::machine) fn watch(&self, body: &mut Body, arm: StrandId) -> Watch {
        let (mut strands, mut reads) = (vec![arm], BTreeSet::new());
        while let Some(strand) = strands.pop() {
            strands.extend(self.program.arms_of(strand));
            let ahead = self.choices_in(strand).filter(|&id| self.lanes.row(id).is_some());
            reads.extend(ahead.flat_map(|id| self.lanes.surveys[id].reads()));
        }
        // A weighted pick checks its own draw.
        let reads: Vec<ExprId> = reads.into_iter().filter(|&id| !self.exprs.reads(id).draw).collect();
        let before = (1..=MOST_WATCHED).contains(&reads.len()).then(|| {
            let before = body.blank("watched", Ty::WORD.times(reads.len()));
            self.read_words(body, &reads, |body, words| body.store(before.clone(), array(Ty::WORD, words)));
            before
        });
        Watch(reads, before)
    }

    /// Forgets the hints if anything that is watched has changed.
    pub(in crate::machine) fn check_watch(&self, body: &mut Body, Watch(reads, before): &Watch) {
        let Some(before) = before else { return body.when(truth(!reads.is_empty()), |body| self.forget_hints(body)) };
        self.read_words(body, reads, |body, words| {
            let changes =
                words.into_iter().enumerate().map(|(index, now)| before.clone().at(number(index)).differs_from(now));
            body.when(changes.fold(truth(false), Value::or), |body| {
                body.unlikely();
                self.forget_hints(body);
            });
        });
    }

    fn read_words(&self, body: &mut Body, reads: &[ExprId], write: impl FnOnce(&mut Body, Vec<Value>)) {
        let block = body.block(|body| {
            let straight = std::mem::replace(&mut body.straight, true);
            let words = self.words(body, reads);
            body.straight = straight;
            write(body, words);
        });
        body.statements.extend(block);
    }
}
