//! Takes the blocks of one shader to the device and back.

use crate::shaders::{self, Shader};
use crate::walk::{Numbers, Walk, Way};
use gpu_harness::{Bound, Gpu};

/// More bytes than any block has.
const ROOM: usize = 1 << 16;
/// The binding of the first block.
const FIRST: usize = 3;

pub struct Trip {
    pub language: &'static str,
    pub shader: &'static Shader,
    pub blocks: &'static [Block],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Uniform,
    Storage,
    Push,
    Reference,
}

pub struct Block {
    pub home: Home,
    /// Reads the block from bytes, takes it through the walk, and gives its new bytes.
    pub exchange: fn(&[u8], &mut Walk) -> Vec<u8>,
    /// The path and the type of each number, in the order in which the shader copies them.
    pub leaves: &'static str,
}

impl Block {
    /// A number for each leaf, which both its type and an `int` hold exactly.
    fn numbers(&self, rng: &mut fastrand::Rng) -> Numbers {
        let number = |leaf: &str| {
            let range = match leaf.split_once(':').unwrap().1 {
                "bool" => 0..2,
                "i8" | "u8" => 1..1 << 7,
                "i16" | "u16" | "f16" => 1..1 << 11,
                _ => 1..1 << 24,
            };
            (leaf.to_string(), rng.i32(range))
        };
        self.leaves.split(' ').map(number).collect()
    }

    /// Puts `numbers` into the block of `bytes`. Gives its new bytes and the numbers that it had.
    fn swap(&self, bytes: &[u8], numbers: &Numbers) -> (Vec<u8>, Numbers) {
        let [direct, by_new, by_setters] = [Way::Fields, Way::New, Way::Setters].map(|way| {
            let mut walk = Walk::new(way, numbers.clone());
            ((self.exchange)(bytes, &mut walk), walk.finish())
        });
        assert_eq!(direct, by_new, "`new` or a getter disagrees with the fields");
        assert_eq!(direct, by_setters, "a setter disagrees with the fields");
        direct
    }
}

impl Trip {
    /// Runs `words`, and describes each number that did not arrive.
    pub fn run(&self, gpu: &Gpu, words: &[u32]) -> Vec<String> {
        let mut rng = fastrand::Rng::with_seed(words.len() as u64);
        let mut numbers =
            || -> Vec<_> { self.blocks.iter().map(|b| b.numbers(&mut rng)).collect() };
        let (sent, given) = (numbers(), numbers());
        let flat: Vec<i32> = given.iter().flatten().map(|(_, number)| *number).collect();
        let seen = gpu.buffer(&vec![0; 4 * flat.len()]);
        let flat = gpu.buffer(shaders::as_bytes(&flat));

        let (mut buffers, mut push) = (Vec::new(), Vec::new());
        for (binding, (block, sent)) in (FIRST as u32..).zip(self.blocks.iter().zip(&sent)) {
            let (mut bytes, _) = block.swap(&[0; ROOM], sent);
            let declared = self.shader.bindings.iter().find(|found| found.binding == binding);
            assert!(declared.is_none_or(|found| found.min_size.unwrap() as usize <= bytes.len()));
            match block.home {
                Home::Push => {
                    let range = self.shader.push_constants.unwrap();
                    push = bytes[..(range.offset + range.size) as usize].to_vec();
                    push[..range.offset as usize].fill(0);
                }
                // Nothing checks the bounds of an address.
                Home::Reference => bytes.resize(ROOM, 0),
                // lavapipe checks bounds in whole words.
                _ => bytes.resize(bytes.len().next_multiple_of(4), 0),
            }
            buffers.push(gpu.buffer(&bytes));
        }
        let addresses = buffers.iter().map(|buffer| buffer.address());
        let addresses: Vec<u64> = [0; FIRST].into_iter().chain(addresses).collect();
        let addresses = gpu.buffer(shaders::as_bytes(&addresses));
        let mut bound = [&seen, &flat, &addresses].map(Bound::Storage).to_vec();
        bound.extend(self.blocks.iter().zip(&buffers).map(|(block, buffer)| match block.home {
            Home::Uniform => Bound::Uniform(buffer),
            _ => Bound::Storage(buffer),
        }));
        gpu.compute(words, &bound, &push);

        let (seen, file, mut wrong) = (seen.read(), self.shader.path, Vec::new());
        let seen = seen.as_chunks().0.iter().map(|bytes| i32::from_ne_bytes(*bytes));
        for ((leaf, sent), seen) in sent.iter().flatten().zip(seen) {
            if *sent != seen {
                wrong.push(format!("{file}: {leaf}: Rust wrote {sent}, the shader read {seen}"));
            }
        }
        for ((block, buffer), given) in self.blocks.iter().zip(&buffers).zip(&given) {
            if matches!(block.home, Home::Storage | Home::Reference) {
                let (_, found) = block.swap(&buffer.read(), given);
                for ((leaf, given), (_, found)) in given.iter().zip(found).filter(|(a, b)| *a != b)
                {
                    wrong.push(format!(
                        "{file}: {leaf}: the shader wrote {given}, Rust read {found}"
                    ));
                }
            }
        }
        wrong
    }
}
