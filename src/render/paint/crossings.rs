//! Sorts the places at which edges cross lines: the rows of a map, or the rays of the panorama.

/// Each crossing is the number of its line, below `lines`, and a place along that. They are sorted by both.
///
/// Few cross any one line, so they are dealt out to their lines before any are compared.
pub fn in_order<T: Copy + Ord>(crossings: &[(u16, T)], lines: usize) -> Vec<(u16, T)> {
    let mut starts = vec![0_u32; lines + 1];
    for &(line, _) in crossings {
        starts[usize::from(line) + 1] += 1;
    }
    let mut sum = 0;
    for start in &mut starts {
        sum += *start;
        *start = sum;
    }
    let mut sorted = crossings.to_vec();
    for &crossing in crossings {
        let next = &mut starts[usize::from(crossing.0)];
        sorted[*next as usize] = crossing;
        *next += 1;
    }
    for line in sorted.chunk_by_mut(|first, second| first.0 == second.0) {
        line.sort_unstable_by_key(|&(_, place)| place);
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::scramble;

    #[test]
    fn it_agrees_with_a_plain_sort() {
        for count in [0, 1, 7, 500] {
            let mut crossings = Vec::from_iter(
                (0..count).map(|number| ((scramble([number, 0]) % 40) as u16, scramble([number, 1]) % 9)),
            );
            let sorted = in_order(&crossings, 40);
            crossings.sort_unstable();
            assert_eq!(sorted, crossings);
        }
    }
}
