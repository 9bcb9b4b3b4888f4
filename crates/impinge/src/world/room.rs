//! Keeps lists near the size that they need. Doubling would leave a large world up to half empty.

/// Makes sure that a list can take `more` items. If it must grow, it gets an eighth of what it had to spare.
#[inline]
pub fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.capacity() / 8 + 16);
    }
}

#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) {
    make_room(list, 1);
    list.push(item);
}

/// Lengthens a list to `len`, if it is shorter.
#[inline]
pub fn lengthen<T: Clone>(list: &mut Vec<T>, len: usize, filler: T) {
    if list.len() < len {
        make_room(list, len - list.len());
        list.resize(len, filler);
    }
}

/// Gives back the memory of a large list that now needs only `needed` items, such as after a level's first frame.
/// The margin is wide, so that frames of ordinary variety never allocate.
#[inline]
pub fn trim<T>(list: &mut Vec<T>, needed: usize) {
    const SMALL: usize = 256 * 1024;
    if list.capacity() * size_of::<T>() > SMALL && list.capacity() / 8 > needed {
        list.shrink_to(2 * needed);
    }
}
