//! Information-set Monte Carlo tree search, with one observer (Cowling, Powley and Whitehouse, 2012).
//!
//! One tree serves all resamples. A node is a move, known by its seat and key, and is judged against the visits in which
//! it could have been made. Each seat seeks its own worth, so sides and hidden roles need no rule of their own.

use std::time::Instant;

use affray_core::{Answer, Ruleset, Seat, SplitMix};
use smallvec::SmallVec;

use super::knowledge::Knowledge;
use super::playout::{Guide, Imagination, Until, by_habit};
use super::{Effort, Move};

const MOST_SAMPLES: usize = 256;
/// Here the tree stops growing, at about 40 MB.
const MOST_NODES: usize = 1 << 20;

/// How a search spends its playouts.
#[derive(Clone, Copy)]
struct Tuning {
    until: Until,
    exploration: f64,
    /// A resample costs as much as several playouts, so they share it.
    visits_per_sample: u32,
    /// A move gets children once it has been visited this often. Until then they would only be noise.
    visits_to_expand: u32,
}

const SHORT_ROLLOUTS: Tuning =
    Tuning { until: Until::Horizon, exploration: 0.5, visits_per_sample: 8, visits_to_expand: 12 };
/// Whole random games are far noisier than standings a turn from now, so each conclusion takes more of them.
const FULL_ROLLOUTS: Tuning =
    Tuning { until: Until::End, exploration: 1.5, visits_per_sample: 32, visits_to_expand: 48 };

pub(super) fn choose<R: Ruleset>(
    known: &Knowledge<'_, R>,
    mind: &mut Imagination<R>,
    effort: Effort,
) -> Option<Answer<R>> {
    let (seat, time) = (known.question().seat, effort.time.map(|time| (Instant::now(), time)));
    let mut unused = known.samples(&mut mind.rng).take(MOST_SAMPLES);
    let mut samples = vec![unused.next()?];
    let (mut moves, mut fork) = (mind.moves_of(&samples[0]), samples[0].clone());
    let tuning = if effort.has_full_rollouts { FULL_ROLLOUTS } else { SHORT_ROLLOUTS };
    let mut tree = Tree::new(tuning);
    for _ in 0..if moves.len() > 1 { effort.iterations.get() } else { 1 } {
        tree.begin();
        let first = tree.lead(seat, &moves, &mut mind.rng);
        // Every first move meets the resamples in the same order, so that none is favoured by a lucky deal.
        let wanted = (tree.nodes[tree.path[1]].visits / tuning.visits_per_sample) as usize;
        if wanted >= samples.len() {
            samples.extend(unused.next());
        }
        mind.play(&samples[wanted % samples.len()], &mut fork, &moves[first].answer, &mut tree, tuning.until);
        tree.reward(|seat| mind.worth(&fork, seat));
        if time.is_some_and(|(started, time)| started.elapsed() >= time) {
            break;
        }
    }
    let node_of = |each: &Move<R>| tree.child(ROOT, seat, each.key).map(|node| tree.nodes[node]);
    let tried = moves.iter().enumerate().filter_map(|(position, each)| Some((position, node_of(each)?)));
    let (best, _) = tried.max_by(|(_, a), (_, b)| a.visits.cmp(&b.visits).then(a.worth.total_cmp(&b.worth)))?;
    Some(moves.swap_remove(best).answer)
}

const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    key: u64,
    seat: Seat,
    visits: u32,
    /// The visits to its parent in which it was on offer.
    chances: u32,
    /// The sum over its visits, for its seat.
    worth: f64,
    /// These are 0 where there is none, since the root is nobody's child.
    first_child: u32,
    next_sibling: u32,
}

struct Tree {
    nodes: Vec<Node>,
    tuning: Tuning,
    /// The nodes of the playout under way, from the root.
    path: Vec<usize>,
    is_leading: bool,
}

impl Tree {
    fn new(tuning: Tuning) -> Self {
        Self { nodes: vec![Node::default()], tuning, path: Vec::new(), is_leading: false }
    }

    fn begin(&mut self) {
        self.path.clear();
        self.path.push(ROOT);
        self.is_leading = true;
    }

    fn child(&self, parent: usize, seat: Seat, key: u64) -> Option<usize> {
        let link = |node: u32| (node != 0).then_some(node as usize);
        std::iter::successors(link(self.nodes[parent].first_child), |&node| link(self.nodes[node].next_sibling))
            .find(|&node| (self.nodes[node].key, self.nodes[node].seat) == (key, seat))
    }

    fn child_or_new(&mut self, parent: usize, seat: Seat, key: u64) -> usize {
        self.child(parent, seat, key).unwrap_or_else(|| {
            let node = self.nodes.len();
            let next_sibling = std::mem::replace(&mut self.nodes[parent].first_child, node as u32);
            self.nodes.push(Node { key, seat, next_sibling, ..Node::default() });
            node
        })
    }

    fn reward(&mut self, worth_to: impl Fn(Seat) -> f64) {
        for &node in &self.path[1..] {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.worth += worth_to(node.seat);
        }
    }
}

impl<R: Ruleset> Guide<R> for Tree {
    #[inline]
    fn is_leading(&self) -> bool {
        self.is_leading
    }

    /// Takes the move with the best mean worth and bonus, which is PUCT's with habit as the prior. A move that has not
    /// been tried is taken to be worth as much as those that have, so that habit alone orders them.
    fn lead(&mut self, seat: Seat, moves: &[Move<R>], rng: &mut SplitMix) -> usize {
        if !self.is_leading {
            return by_habit(moves, rng);
        }
        let parent = self.path[self.path.len() - 1];
        let children: SmallVec<[usize; 32]> =
            moves.iter().map(|each| self.child_or_new(parent, seat, each.key)).collect();
        let (mut visits, mut worth) = (0.0, 0.0);
        for &child in &children {
            let node = &mut self.nodes[child];
            node.chances += 1;
            (visits, worth) = (visits + f64::from(node.visits), worth + node.worth);
        }
        let usual = if visits > 0.0 { worth / visits } else { 0.0 };
        // The root of a weight, so that a habit is a leaning and no rule.
        let leaning = |each: &Move<R>| f64::from(each.weight).sqrt();
        let scale = self.tuning.exploration / moves.iter().map(leaning).sum::<f64>();
        let urgency = |(each, &child): (&Move<R>, &usize)| {
            let Node { visits, chances, worth, .. } = self.nodes[child];
            (worth + usual + scale * leaning(each) * f64::from(chances).sqrt()) / f64::from(visits + 1)
        };
        let urgencies = moves.iter().zip(&children).map(urgency).enumerate();
        let best = urgencies.min_by(|(_, a), (_, b)| b.total_cmp(a)).map_or(0, |(position, _)| position);
        self.path.push(children[best]);
        self.is_leading =
            self.nodes[children[best]].visits >= self.tuning.visits_to_expand && self.nodes.len() < MOST_NODES;
        best
    }
}
