//! The algorithm as plainly as it can be written: no index, no heaps, every cluster scanned every time.
//! The tests and the benchmark compare the real one with it.

use std::collections::{BTreeSet, VecDeque};

pub type Point = [f64; 3];

pub fn squared_distance(a: Point, b: Point) -> f64 {
    let [x, y, z] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    x * x + y * y + z * z
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    pub id: u64,
    pub members: Vec<u64>,
    pub centre: Point,
    sum: Point,
}

#[derive(Clone, Default)]
pub struct Plain {
    /// By rising id, so that the first of equals is the one of lowest id.
    pub clusters: Vec<Cluster>,
    pub releases: usize,
    pub merges: usize,
    radius: f64,
    positions: Vec<Point>,
    next_cluster: u64,
    to_trim: BTreeSet<u64>,
    to_nest: BTreeSet<u64>,
}

impl Plain {
    pub fn new(radius: f64) -> Self {
        Self { radius, ..Self::default() }
    }

    pub fn insert(&mut self, position: Point) {
        self.positions.push(position);
        self.place(self.positions.len() as u64 - 1, true);
        self.settle();
    }

    #[allow(dead_code, reason = "the benchmark only inserts")]
    pub fn remove(&mut self, entry: u64) {
        let index = self.clusters.iter().position(|cluster| cluster.members.contains(&entry)).unwrap();
        self.take_out(index, entry);
        self.settle();
    }

    fn distance(&self, cluster: &Cluster, entry: u64) -> f64 {
        squared_distance(cluster.centre, self.positions[entry as usize])
    }

    fn inside(&self, cluster: &Cluster, entry: u64) -> bool {
        self.distance(cluster, entry) <= self.radius * self.radius * (1.0 + 1e-9)
    }

    fn is_child(&self, a: &Cluster, b: &Cluster) -> bool {
        a.id != b.id && a.members.len() <= b.members.len() && a.members.iter().all(|&entry| self.inside(b, entry))
    }

    fn index(&self, id: u64) -> usize {
        self.clusters.binary_search_by_key(&id, |cluster| cluster.id).unwrap()
    }

    fn strongest(&self, point: Point, allowed: impl Fn(&Cluster) -> bool) -> Option<usize> {
        let score = |cluster: &Cluster| squared_distance(cluster.centre, point) / cluster.members.len() as f64;
        let candidates = self.clusters.iter().enumerate().filter(|(_, cluster)| allowed(cluster));
        let best = candidates
            .min_by(|(_, a), (_, b)| score(a).total_cmp(&score(b)).then(b.members.len().cmp(&a.members.len())));
        best.map(|(index, _)| index)
    }

    fn place(&mut self, entry: u64, may_pair: bool) {
        let position = self.positions[entry as usize];
        let mut home = self.strongest(position, |cluster| self.inside(cluster, entry));
        if home.is_none() && may_pair {
            let reach = 4.0 * self.radius * self.radius;
            home = self
                .strongest(position, |cluster| cluster.members.len() == 1 && self.distance(cluster, entry) <= reach);
        }
        let index = home.unwrap_or_else(|| {
            self.clusters.push(Cluster { id: self.next_cluster, members: vec![], centre: [0.0; 3], sum: [0.0; 3] });
            self.next_cluster += 1;
            self.clusters.len() - 1
        });
        self.clusters[index].members.push(entry);
        self.update(index, position);
    }

    fn take_out(&mut self, index: usize, entry: u64) {
        self.clusters[index].members.retain(|&member| member != entry);
        if self.clusters[index].members.is_empty() {
            self.delete(index);
        } else {
            self.update(index, self.positions[entry as usize].map(|part| -part));
        }
    }

    fn delete(&mut self, index: usize) -> Cluster {
        let cluster = self.clusters.remove(index);
        self.to_trim.remove(&cluster.id);
        self.to_nest.remove(&cluster.id);
        cluster
    }

    fn update(&mut self, index: usize, added: Point) {
        let cluster = &mut self.clusters[index];
        cluster.sum = match cluster.members[..] {
            [lone] => self.positions[lone as usize],
            _ => [0, 1, 2].map(|axis| cluster.sum[axis] + added[axis]),
        };
        cluster.centre = cluster.sum.map(|part| part / cluster.members.len() as f64);
        self.to_trim.insert(cluster.id);
        self.to_nest.insert(cluster.id);
    }

    fn settle(&mut self) {
        (self.releases, self.merges) = (0, 0);
        let mut queue = VecDeque::new();
        loop {
            if let Some(id) = self.to_trim.pop_first() {
                let cluster = &self.clusters[self.index(id)];
                let outside = cluster.members.iter().copied().filter(|&entry| !self.inside(cluster, entry));
                let farthest = outside
                    .max_by(|&a, &b| self.distance(cluster, a).total_cmp(&self.distance(cluster, b)).then(b.cmp(&a)));
                if let Some(entry) = farthest {
                    self.take_out(self.index(id), entry);
                    queue.push_back(entry);
                    self.releases += 1;
                }
            } else if let Some(entry) = queue.pop_front() {
                self.place(entry, false);
            } else if let Some(&id) = self.to_nest.first() {
                self.nest(id);
            } else {
                return;
            }
        }
    }

    fn nest(&mut self, id: u64) {
        let cluster = &self.clusters[self.index(id)];
        let upwards = self.strongest(cluster.centre, |other| self.is_child(cluster, other));
        let downwards = || self.clusters.iter().find(|other| self.is_child(other, cluster)).map(|child| (child.id, id));
        let Some((child, parent)) = upwards.map(|parent| (id, self.clusters[parent].id)).or_else(downwards) else {
            self.to_nest.remove(&id);
            return;
        };
        if self.merges == 100 {
            return self.to_nest.clear();
        }
        let child = self.delete(self.index(child));
        let parent = self.index(parent);
        self.clusters[parent].members.extend(child.members);
        self.update(parent, child.sum);
        self.merges += 1;
    }
}
