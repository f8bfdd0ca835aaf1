//! Goes through a value, and swaps each number in it for the one that has its path and its type.

use crate::shaders::{self, Address, F16, Pad, Padded, Pod, RowMajor, TightArray};

/// Numbers by their path and type, such as `.lights[1].color[2]:f32`.
pub type Numbers = Vec<(String, i32)>;

/// How a struct is read and written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Fields,
    New,
    Setters,
}

pub struct Walk {
    pub way: Way,
    path: Vec<String>,
    /// Whether the last two indices of the path are a row and then a column.
    is_by_row: bool,
    numbers: Numbers,
    visits: Vec<u32>,
}

impl Walk {
    pub fn new(way: Way, numbers: Numbers) -> Self {
        Self { way, path: Vec::new(), is_by_row: false, visits: vec![0; numbers.len()], numbers }
    }

    /// The numbers that the value had.
    pub fn finish(self) -> Numbers {
        assert!(self.visits.iter().all(|&visits| visits == 1), "{:?}", self.numbers);
        self.numbers
    }

    pub fn member<T: Visit>(&mut self, name: &str, value: T) -> T {
        self.step(format!(".{name}"), value)
    }

    pub fn element<T: Visit>(&mut self, index: usize, value: T) -> T {
        self.step(format!("[{index}]"), value)
    }

    fn step<T: Visit>(&mut self, step: String, value: T) -> T {
        self.path.push(step);
        let value = value.visit(self);
        self.path.pop();
        value
    }

    /// Visits the elements of the runtime array `name`.
    pub fn tail<T: Visit>(&mut self, name: &str, elements: &mut [T]) {
        self.path.push(format!(".{name}"));
        for (index, element) in elements.iter_mut().enumerate() {
            *element = self.element(index, *element);
        }
        self.path.pop();
    }

    fn swap(&mut self, ty: &str, old: i32) -> i32 {
        let mut path = self.path.clone();
        if self.is_by_row {
            path.swap(self.path.len() - 2, self.path.len() - 1);
        }
        let leaf = format!("{}:{ty}", path.concat());
        // In a block, SPIR-V has an integer for a `bool`. Compilers differ on its sign.
        let flag = leaf.replace(":u32", ":bool").replace(":i32", ":bool");
        let index = self.numbers.iter().position(|(known, _)| *known == leaf || *known == flag);
        let index = index.unwrap_or_else(|| panic!("the shader has no {leaf}"));
        self.visits[index] += 1;
        std::mem::replace(&mut self.numbers[index].1, old)
    }
}

/// The `exchange` of a block without a runtime array.
pub fn sized<T: Visit + Pod>(bytes: &[u8], walk: &mut Walk) -> Vec<u8> {
    shaders::as_bytes(&[shaders::from_bytes::<T>(bytes).unwrap().visit(walk)]).to_vec()
}

/// The `exchange` of a block that ends in `$len` elements of the runtime array `$name`.
macro_rules! with_tail {
    ($block:ty, $name:expr, $len:expr) => {
        |bytes, walk| {
            let (head, mut stored) = <$block>::read_from(bytes).unwrap();
            let mut elements = [stored.next().unwrap(); $len];
            for index in 1..$len {
                elements[index] = stored.next().unwrap();
            }
            walk.tail($name, &mut elements);
            let mut bytes = vec![0; <$block>::size_for($len)];
            assert_eq!(head.visit(walk).write_to(&elements, &mut bytes), Ok(bytes.len()));
            bytes
        }
    };
}

pub trait Visit: Copy {
    fn visit(self, walk: &mut Walk) -> Self;
}

macro_rules! numbers {
    ($($ty:ident)*) => {$(
        impl Visit for $ty {
            fn visit(self, walk: &mut Walk) -> Self {
                walk.swap(stringify!($ty), self as i32) as Self
            }
        }
    )*};
}

numbers!(i8 u8 i16 u16 i32 u32 i64 u64 f32 f64);

impl Visit for F16 {
    fn visit(self, walk: &mut Walk) -> Self {
        // A positive `f16` has the bits of an `f32` that is 2^112 times smaller.
        let scale = 2_f32.powi(112);
        let old = f32::from_bits(u32::from(self.0) << 13) * scale;
        Self(((walk.swap("f16", old as i32) as f32 / scale).to_bits() >> 13) as u16)
    }
}

impl<T> Visit for Address<T> {
    fn visit(self, walk: &mut Walk) -> Self {
        Self::new(walk.swap("address", self.get() as i32) as u64)
    }
}

impl<T: Visit, const N: usize> Visit for [T; N] {
    fn visit(mut self, walk: &mut Walk) -> Self {
        // An iterator would be compiled again for each of thousands of types.
        let mut index = 0;
        while index < N {
            self[index] = walk.element(index, self[index]);
            index += 1;
        }
        self
    }
}

impl<T: Visit + Pad<N>, const N: usize> Visit for Padded<T, N> {
    fn visit(self, walk: &mut Walk) -> Self {
        (*self).visit(walk).into()
    }
}

impl<T: Visit> Visit for RowMajor<T> {
    fn visit(self, walk: &mut Walk) -> Self {
        walk.is_by_row = true;
        let rows = self.rows.visit(walk);
        walk.is_by_row = false;
        Self { rows }
    }
}

impl<Head: Visit, Last: Visit, const N: usize> Visit for TightArray<[Head; N], Last> {
    fn visit(self, walk: &mut Walk) -> Self {
        Self { head: self.head.visit(walk), last: walk.element(N, self.last) }
    }
}

macro_rules! glam {
    (vectors: $($vector:ident)*; matrices: $($matrix:ident)*) => {
        $(impl Visit for glam::$vector {
            fn visit(self, walk: &mut Walk) -> Self {
                self.to_array().visit(walk).into()
            }
        })*
        $(impl Visit for glam::$matrix {
            fn visit(self, walk: &mut Walk) -> Self {
                Self::from_cols_array_2d(&self.to_cols_array_2d().visit(walk))
            }
        })*
    };
}

glam! {
    vectors: Vec2 Vec3 Vec4 DVec2 DVec3 DVec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4
        I8Vec2 I8Vec3 I8Vec4 U8Vec2 U8Vec3 U8Vec4 I16Vec2 I16Vec3 I16Vec4 U16Vec2 U16Vec3 U16Vec4
        I64Vec2 I64Vec3 I64Vec4 U64Vec2 U64Vec3 U64Vec4;
    matrices: Mat2 Mat3 Mat4 DMat2 DMat3 DMat4
}
