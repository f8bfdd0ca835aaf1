//! One sort for every type. Users wait for this crate to compile, and the library's sort is
//! thousands of lines for each type and closure that it is used with.

use std::cmp::Ordering;

/// Stable sorts, to be used in place of the library's.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(&|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(&T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: &dyn Fn(&T, &T) -> Ordering) {
        if self.len() < 2 {
            return;
        }
        let mut places = places(self.len(), &|a, b| compare(&self[a], &self[b]));
        for index in 0..self.len() {
            while places[index] != index {
                let place = places[index];
                self.swap(index, place);
                places.swap(index, place);
            }
        }
    }
}

/// Where each item belongs.
fn places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut places = vec![0; len];
    for (place, &index) in order.iter().enumerate() {
        places[index] = place;
    }
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_library_does() {
        let mut random = fastrand::Rng::with_seed(9);
        for len in 0..100 {
            let mut ours: Vec<_> = (0..len).map(|index| (random.u8(..9), index)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|item| item.0);
            super::Order::order_by_key(&mut ours[..], |item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
