//! Types, their sizes, and constant values.

use super::Scalar;
use std::fmt;
use std::sync::Arc;

/// The type of a variable or a member. It displays as in GLSL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Type {
    /// One number.
    Scalar(Scalar),
    /// Several numbers, side by side.
    Vector(Vector),
    /// Columns of vectors.
    Matrix(Matrix),
    /// An array, of a fixed length or not.
    Array(Array),
    /// A struct or a block.
    Struct(Arc<Struct>),
    /// A buffer reference: a 64-bit device address.
    Pointer(Pointer),
    /// Something with no bytes to see, such as an image or a ray query, with a name to show.
    Opaque(String),
}

/// A vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vector {
    /// The type of a component.
    pub scalar: Scalar,
    /// The number of components.
    pub len: u32,
}

/// A matrix. For HLSL and Slang, see [`Reflection::language`](super::Reflection::language).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Matrix {
    /// The type of an element.
    pub scalar: Scalar,
    /// The number of columns.
    pub columns: u32,
    /// The number of rows.
    pub rows: u32,
    /// Whether memory holds it row by row.
    pub row_major: bool,
    /// The bytes from one column to the next, or one row to the next if it is row-major. `None`
    /// where the type has no explicit layout.
    pub stride: Option<u32>,
}

/// An array.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Array {
    /// The type of an element.
    pub element: Arc<Type>,
    /// The number of elements, or `None` for a runtime array.
    pub len: Option<u32>,
    /// Whether `len` depends on a specialization constant.
    pub is_specialized: bool,
    /// The bytes from one element to the next. `None` where the type has no explicit layout.
    pub stride: Option<u32>,
}

/// A struct or a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Struct {
    /// The name of the type.
    pub name: String,
    /// The members, in the order of their declaration, which need not be that of their offsets.
    pub members: Vec<Member>,
    /// The bytes up to the end of the last member, or up to the start of a runtime array. WGSL
    /// states the size of a struct, and there it includes the padding at the end.
    pub fixed_size: u32,
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its distance from the start of the struct. Where the struct has no explicit layout, each
    /// member follows the one before at the alignment of its scalars.
    pub offset: u32,
    /// Its type.
    pub ty: Type,
}

/// A buffer reference.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pointer {
    /// What it points to, as an index into [`Reflection::pointees`](super::Reflection::pointees).
    pub pointee: usize,
    /// How the pointee displays.
    pub name: String,
    /// The bytes from one pointee to the next, where the shader indexes the pointer.
    pub stride: Option<u32>,
}

/// A scalar constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Value {
    /// Its type.
    pub scalar: Scalar,
    /// Its bits, with zeros above the width of the type. A `bool` is 0 or 1.
    pub bits: u64,
}

impl Scalar {
    /// The bytes that one takes in a buffer.
    pub fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 | Self::F8E4M3 | Self::F8E5M2 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// Its name in GLSL, and the prefix of its vectors and matrices.
    fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::I8 => ("int8_t", "i8"),
            Self::U8 => ("uint8_t", "u8"),
            Self::I16 => ("int16_t", "i16"),
            Self::U16 => ("uint16_t", "u16"),
            Self::I32 => ("int", "i"),
            Self::U32 => ("uint", "u"),
            Self::I64 => ("int64_t", "i64"),
            Self::U64 => ("uint64_t", "u64"),
            Self::F8E4M3 => ("floate4m3_t", "fe4m3"),
            Self::F8E5M2 => ("floate5m2_t", "fe5m2"),
            Self::BF16 => ("bfloat16_t", "bf16"),
            Self::F16 => ("float16_t", "f16"),
            Self::F32 => ("float", ""),
            Self::F64 => ("double", "d"),
        }
    }
}

impl Matrix {
    /// The number of vectors in memory, and the type of each: columns, or rows if it is row-major.
    pub fn stored_vectors(&self) -> (u32, Vector) {
        let (count, len) = match self.row_major {
            true => (self.rows, self.columns),
            false => (self.columns, self.rows),
        };
        (count, Vector { scalar: self.scalar, len })
    }
}

impl Struct {
    /// The member that is a runtime array, and that array.
    pub fn runtime_array(&self) -> Option<(&Member, &Array)> {
        self.members.iter().find_map(|member| match &member.ty {
            Type::Array(array) if array.len.is_none() => Some((member, array)),
            _ => None,
        })
    }
}

impl Type {
    /// The bytes from its start to the end of its last number, or `None` if it is opaque or ends
    /// in a runtime array. The padding after the last element of an array does not count, since
    /// HLSL and scalar layout can put another member there.
    pub fn size(&self) -> Option<u32> {
        self.is_sized().then(|| self.fixed_size())
    }

    /// Whether it has a [`size`](Self::size).
    pub fn is_sized(&self) -> bool {
        match self {
            Self::Opaque(_) => false,
            Self::Array(array) => array.len.is_some() && array.element.is_sized(),
            Self::Struct(ty) => ty.members.iter().all(|member| member.ty.is_sized()),
            _ => true,
        }
    }

    /// The fewest bytes of a buffer that holds it: the fixed part and one runtime element.
    pub fn min_size(&self) -> u32 {
        let tail = match self {
            Self::Array(array) if array.len.is_none() => array.stride,
            Self::Struct(ty) => ty.runtime_array().and_then(|(_, array)| array.stride),
            _ => None,
        };
        self.fixed_size().saturating_add(tail.unwrap_or(0))
    }

    /// Its size without any runtime array, which stops at `u32::MAX`.
    pub(crate) fn fixed_size(&self) -> u32 {
        let run = |count: u32, stride: Option<u32>, last: u32| match count {
            0 => 0,
            _ => (count - 1).saturating_mul(stride.unwrap_or(last)).saturating_add(last),
        };
        match self {
            Self::Scalar(scalar) => scalar.size(),
            Self::Vector(vector) => vector.scalar.size().saturating_mul(vector.len),
            Self::Matrix(matrix) => {
                let (count, vector) = matrix.stored_vectors();
                run(count, matrix.stride, Self::Vector(vector).fixed_size())
            }
            Self::Array(array) => {
                run(array.len.unwrap_or(0), array.stride, array.element.fixed_size())
            }
            Self::Struct(ty) => ty.fixed_size,
            Self::Pointer(_) => 8,
            Self::Opaque(_) => 0,
        }
    }

    /// Its fixed size, with all of the last stride where it ends in an array or a matrix.
    pub(crate) fn strided_size(&self) -> u32 {
        let run = |count: u32, stride: Option<u32>| count.saturating_mul(stride.unwrap_or(0));
        let end = match self {
            Self::Matrix(matrix) => run(matrix.stored_vectors().0, matrix.stride),
            Self::Array(array) => run(array.len.unwrap_or(0), array.stride),
            Self::Struct(ty) => {
                let last = ty.members.iter().max_by_key(|member| member.offset);
                last.map_or(0, |last| last.offset.saturating_add(last.ty.strided_size()))
            }
            _ => 0,
        };
        end.max(self.fixed_size())
    }

    /// The number of locations that it takes as an input or output of a stage.
    pub fn locations(&self) -> u32 {
        match self {
            Self::Vector(vector) if vector.scalar.size() == 8 && vector.len > 2 => 2,
            Self::Matrix(matrix) => {
                let (count, vector) = matrix.stored_vectors();
                count.saturating_mul(Self::Vector(vector).locations())
            }
            Self::Array(array) => array.len.unwrap_or(1).saturating_mul(array.element.locations()),
            Self::Struct(ty) => {
                ty.members.iter().fold(0, |sum, member| sum.saturating_add(member.ty.locations()))
            }
            _ => 1,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling().0)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => write!(f, "{scalar}"),
            Self::Vector(Vector { scalar, len }) => write!(f, "{}vec{len}", scalar.spelling().1),
            Self::Matrix(matrix) => {
                let order = if matrix.row_major { "row_major " } else { "" };
                write!(f, "{order}{}mat{}", matrix.scalar.spelling().1, matrix.columns)?;
                match matrix.rows == matrix.columns {
                    true => Ok(()),
                    false => write!(f, "x{}", matrix.rows),
                }
            }
            Self::Array(_) => {
                let (mut inner, mut lengths) = (self, String::new());
                while let Self::Array(array) = inner {
                    lengths += &array.len.map_or("[]".into(), |len| format!("[{len}]"));
                    inner = &array.element;
                }
                write!(f, "{inner}{lengths}")
            }
            Self::Struct(ty) if ty.name.is_empty() => f.write_str("struct"),
            Self::Struct(ty) => f.write_str(&ty.name),
            Self::Pointer(pointer) => write!(f, "{}*", pointer.name),
            Self::Opaque(name) => f.write_str(name),
        }
    }
}

impl Value {
    /// The value of an integer or a `bool`.
    pub fn as_integer(self) -> Option<i128> {
        let unused = 64 - self.scalar.size() * 8;
        match self.scalar {
            Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => {
                Some((((self.bits << unused) as i64) >> unused).into())
            }
            Scalar::Bool | Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64 => {
                Some(self.bits.into())
            }
            _ => None,
        }
    }

    /// The value of a `float` or a `double`.
    pub fn as_float(self) -> Option<f64> {
        match self.scalar {
            Scalar::F32 => Some(f32::from_bits(self.bits as u32).into()),
            Scalar::F64 => Some(f64::from_bits(self.bits)),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.scalar, self.as_integer()) {
            (Scalar::Bool, _) => write!(f, "{}", self.bits != 0),
            (_, Some(integer)) => write!(f, "{integer}"),
            (Scalar::F32, _) => write!(f, "{:?}", f32::from_bits(self.bits as u32)),
            (Scalar::F64, _) => write!(f, "{:?}", f64::from_bits(self.bits)),
            _ => write!(f, "{:#x}", self.bits),
        }
    }
}
