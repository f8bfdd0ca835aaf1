//! One sort for every type. Users wait for this crate to compile, and the library's sort is
//! thousands of lines for each type and closure that it is used with.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut places = places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for index in 0..items.len() {
        while places[index] != index {
            let place = places[index];
            items.swap(index, place);
            places.swap(index, place);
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
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            assert_eq!(ours, expected);
        }
    }
}
