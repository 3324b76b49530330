//! The report of what one call did.

use smallvec::SmallVec;

use crate::{ClusterId, EntryId};

/// The net effect of one call. Each list is sorted, and no cluster is in two of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub(crate) created: SmallVec<[ClusterId; 2]>,
    pub(crate) changed: SmallVec<[ClusterId; 4]>,
    pub(crate) deleted: SmallVec<[ClusterId; 2]>,
    pub(crate) inserted: SmallVec<[EntryId; 2]>,
    pub(crate) removed: SmallVec<[EntryId; 2]>,
    pub(crate) releases: usize,
    pub(crate) merges: usize,
    pub(crate) unsettled: bool,
}

impl Changes {
    /// The clusters that are new.
    pub fn created(&self) -> &[ClusterId] {
        &self.created
    }

    /// The clusters that were there before, still are, and gained or lost a member.
    pub fn changed(&self) -> &[ClusterId] {
        &self.changed
    }

    /// The clusters that were there before and have gone.
    pub fn deleted(&self) -> &[ClusterId] {
        &self.deleted
    }

    /// The entries that the call added.
    pub fn inserted(&self) -> &[EntryId] {
        &self.inserted
    }

    /// The entries that the call took out: by request, by age, or to stay within `max_entries`.
    pub fn removed(&self) -> &[EntryId] {
        &self.removed
    }

    /// How many times a cluster moved away from a member, which was then placed again.
    pub fn releases(&self) -> usize {
        self.releases
    }

    /// How many times a cluster was merged into another.
    pub fn merges(&self) -> usize {
        self.merges
    }

    /// False if one insert or removal reached the limit of 100 merges, so that a cluster may still lie within
    /// one at least as large. Every other rule holds all the same.
    pub fn settled(&self) -> bool {
        !self.unsettled
    }

    pub(crate) fn touch(&mut self, id: ClusterId) {
        if self.changed.last() != Some(&id) {
            self.changed.push(id);
        }
    }

    /// Turns the log of every cluster touched and deleted into the net effect. Ids from `first_new` are new.
    pub(crate) fn reduce(&mut self, first_new: ClusterId) {
        // Most inserts only add a member to one old cluster.
        if self.deleted.is_empty() && self.removed.is_empty() && matches!(self.changed[..], [only] if only < first_new)
        {
            return;
        }
        self.removed.sort_unstable();
        self.deleted.sort_unstable();
        self.changed.sort_unstable();
        self.changed.dedup();
        self.changed.retain(|id| self.deleted.binary_search(id).is_err());
        self.deleted.retain(|id| *id < first_new);
        let old = self.changed.partition_point(|id| *id < first_new);
        self.created.extend_from_slice(&self.changed[old..]);
        self.changed.truncate(old);
    }
}
