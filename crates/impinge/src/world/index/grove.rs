//! A large tree and a small one for newcomers, so that adding a collider never disorders many.

use super::Home;
use super::order::{Order, Workbench};
use super::refit::Refit;
use super::tree::Tree;
use crate::shape::Geometry;
use crate::space::Space;
use crate::world::lazy::clone_by_field;

/// What a sort costs, in searches of the whole tree for pairs. A tree is sorted once disorder has cost as much.
const SORT_COST: f32 = 2.0;
/// The large tree's sort takes a step at each of three refits, so that no frame spikes, and begins at this debt.
/// Only where one refit's disorder costs a whole sort is it done at once.
const EARLY_DEBT: f32 = SORT_COST * 2.0 / 3.0;
/// What a newcomer costs a frame, in colliders of the large tree: it is searched for from the root.
const NEWCOMER_COST: usize = 2;

#[derive(Debug, Default)]
pub struct Grove<D: Space> {
    pub old: Tree<D>,
    pub young: Tree<D>,
    /// For the old tree. While a sort is under way, it holds every collider there.
    order: Order,
    progress: Progress,
}
clone_by_field!(Grove<D: Space> { old, young, order, progress });

/// How far a sort has come, and the frame in which it began.
#[derive(Clone, Copy, Debug, Default)]
enum Progress {
    #[default]
    None,
    Placed(u64),
    Sorted(u64),
}

/// Working memory for all groves.
#[derive(Debug, Default)]
pub struct Tools {
    young_order: Order,
    spare: Vec<u64>,
    sizes: [Vec<f32>; 2],
}

/// What it takes to sort a grove's trees.
pub struct Gardener<'a, D: Geometry> {
    pub refit: Refit<'a, D>,
    pub tools: &'a mut Tools,
    pub homes: &'a mut [Home],
}

impl<D: Geometry> Gardener<'_, D> {
    /// Renews all bounds in a grove whose colliders move, and sorts where that pays.
    pub fn refit(&mut self, grove: &mut Grove<D>, number: usize) {
        let Grove { old, young, .. } = grove;
        let too_much = old.debt + SORT_COST;
        old.debt += (NEWCOMER_COST * young.len() + old.vacant) as f32 / old.used.max(1) as f32;
        if old.debt > too_much || self.tend_old(grove, number) > too_much {
            self.merge(grove, number);
        } else if grove.young.vacant > grove.young.len() || self.debt_after_refit(&mut grove.young, false) > SORT_COST {
            self.sort_young(&mut grove.young, number);
        }
    }

    /// Sorts newcomers in, without looking at the others unless much has changed.
    pub fn absorb(&mut self, grove: &mut Grove<D>, number: usize) {
        if grove.young.used + grove.old.vacant > grove.old.used / 4 {
            self.merge(grove, number);
        } else if grove.young.appended > 0 {
            self.sort_young(&mut grove.young, number);
        }
    }

    /// Takes the next step of a sort that is due, renews the old tree's bounds, and returns its debt.
    fn tend_old(&mut self, grove: &mut Grove<D>, number: usize) -> f32 {
        match grove.progress {
            Progress::None if grove.old.debt > EARLY_DEBT => {
                grove.list_all();
                self.with_bench(&mut grove.old, |bench| grove.order.place(bench));
                grove.progress = Progress::Placed(self.refit.store.clock.frame);
            }
            Progress::None => {}
            Progress::Placed(began) => {
                self.with_bench(&mut grove.old, |bench| grove.order.sort(bench));
                grove.progress = Progress::Sorted(began);
            }
            Progress::Sorted(began) => {
                let debt = grove.old.debt;
                grove.old.rank_leaves(&mut self.tools.sizes[0]);
                self.take_up_order(grove, number, began);
                let [before, sizes] = &mut self.tools.sizes;
                return debt + grove.old.doubt_order(before, sizes);
            }
        }
        self.debt_after_refit(&mut grove.old, !self.refit.store.has_measured_many)
    }

    fn debt_after_refit(&self, tree: &mut Tree<D>, has_copies: bool) -> f32 {
        if tree.used > 0 {
            tree.refit(&self.refit, has_copies);
            tree.debt += tree.disorder();
        }
        tree.debt
    }

    /// Fills the old tree in its new order, less the colliders that have left since the sort `began`. One that has
    /// taken such a collider's slot is somewhere else, and stays young.
    fn take_up_order(&mut self, Grove { old, young, order, progress }: &mut Grove<D>, number: usize, began: u64) {
        (*progress, old.layers) = (Progress::None, old.layers | young.layers);
        order.retain(|slot| {
            let Home { grove, is_young, position } = self.homes[slot as usize];
            let is_kept =
                usize::from(grove) == number && (!is_young || self.refit.store.bodies[slot as usize].born <= began);
            if is_kept && is_young {
                young.vacate(position as usize);
            }
            is_kept
        });
        self.fill(old, order, number, false);
    }

    fn merge(&mut self, grove: &mut Grove<D>, number: usize) {
        grove.list_all();
        (grove.progress, grove.old.layers) = (Progress::None, grove.old.layers | grove.young.layers);
        grove.young.clear();
        grove.young.trim(grove.old.len() / 16);
        self.sort(&mut grove.old, &mut grove.order, number, false);
    }

    fn sort_young(&mut self, young: &mut Tree<D>, number: usize) {
        let mut order = std::mem::take(&mut self.tools.young_order);
        order.list(young.len(), young.members());
        self.sort(young, &mut order, number, true);
        self.tools.young_order = order;
    }

    /// Fills a tree with the listed colliders, with all steps at once.
    fn sort(&mut self, tree: &mut Tree<D>, order: &mut Order, number: usize, is_young: bool) {
        self.with_bench(tree, |bench| {
            order.place(bench);
            order.sort(bench);
        });
        self.fill(tree, order, number, is_young);
    }

    fn with_bench(&mut self, tree: &mut Tree<D>, job: impl FnOnce(&mut Workbench<'_, D>)) {
        let (store, spare) = (self.refit.store, &mut self.tools.spare);
        tree.lend_leaves(|centres| job(&mut Workbench { store, centres, spare }));
    }

    fn fill(&mut self, tree: &mut Tree<D>, order: &Order, number: usize, is_young: bool) {
        tree.fill(order.slots(), &self.refit);
        for (position, slot) in order.slots().enumerate() {
            self.homes[slot as usize] = Home { grove: number as u8, is_young, position: position as u32 };
        }
    }
}

impl<D: Geometry> Grove<D> {
    fn list_all(&mut self) {
        self.order.list(self.young.len() + self.old.len(), self.young.members().chain(self.old.members()));
    }
}

#[cfg(test)]
mod tests {
    use crate::d2::{Collider, Shape, World};
    use crate::{Events, Layer, LayerMatrix};

    #[test]
    fn leaves_stay_small_whenever_colliders_jump() {
        let (mut rng, mut events) = (fastrand::Rng::with_seed(1), Events::new());
        let mut point = |side: f32| glam::Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side;
        let ball = Collider::new(Shape::circle(0.5).unwrap(), Layer::new(0));
        let mut world = World::new(LayerMatrix::all());
        let mut mover = |_| (world.insert(ball.clone().with_position(point(160.0))).unwrap(), point(0.4));
        let movers = Vec::from_iter((0..4000).map(&mut mover));
        let leaf_size = |world: &World| world.index.get(&world.store).tree(2).levels()[0].mean_size;
        for frame in 0..40 {
            movers.iter().for_each(|&(id, step)| world.set_position(id, world.position(id).unwrap() + step).unwrap());
            world.update(&mut events);
            for every in [1, 20] {
                let mut shaken = world.clone();
                movers.iter().step_by(every).for_each(|&(id, _)| shaken.set_position(id, point(160.0)).unwrap());
                shaken.update(&mut events);
                assert!(leaf_size(&shaken) < 1.5 * leaf_size(&world), "frame {frame}, one in {every}");
            }
        }
    }
}
