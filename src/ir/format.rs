//! The formats of vertex attributes and storage images.

use super::Scalar;

macro_rules! formats {
    ($($name:ident = $number:literal,)*) => {
        /// A format, with the name and number that it has in `VkFormat`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[allow(non_camel_case_types, missing_docs)]
        #[non_exhaustive]
        pub enum Format {
            $($name = $number,)*
        }

        impl Format {
            const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name, without `VK_FORMAT_`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

formats! {
    R8_UNORM = 9,
    R8_SNORM = 10,
    R8_USCALED = 11,
    R8_SSCALED = 12,
    R8_UINT = 13,
    R8_SINT = 14,
    R8G8_UNORM = 16,
    R8G8_SNORM = 17,
    R8G8_USCALED = 18,
    R8G8_SSCALED = 19,
    R8G8_UINT = 20,
    R8G8_SINT = 21,
    R8G8B8_UNORM = 23,
    R8G8B8_SNORM = 24,
    R8G8B8_USCALED = 25,
    R8G8B8_SSCALED = 26,
    R8G8B8_UINT = 27,
    R8G8B8_SINT = 28,
    R8G8B8A8_UNORM = 37,
    R8G8B8A8_SNORM = 38,
    R8G8B8A8_USCALED = 39,
    R8G8B8A8_SSCALED = 40,
    R8G8B8A8_UINT = 41,
    R8G8B8A8_SINT = 42,
    B8G8R8A8_UNORM = 44,
    A2R10G10B10_UNORM_PACK32 = 58,
    A2R10G10B10_SNORM_PACK32 = 59,
    A2R10G10B10_USCALED_PACK32 = 60,
    A2R10G10B10_SSCALED_PACK32 = 61,
    A2R10G10B10_UINT_PACK32 = 62,
    A2R10G10B10_SINT_PACK32 = 63,
    A2B10G10R10_UNORM_PACK32 = 64,
    A2B10G10R10_SNORM_PACK32 = 65,
    A2B10G10R10_USCALED_PACK32 = 66,
    A2B10G10R10_SSCALED_PACK32 = 67,
    A2B10G10R10_UINT_PACK32 = 68,
    A2B10G10R10_SINT_PACK32 = 69,
    R16_UNORM = 70,
    R16_SNORM = 71,
    R16_USCALED = 72,
    R16_SSCALED = 73,
    R16_UINT = 74,
    R16_SINT = 75,
    R16_SFLOAT = 76,
    R16G16_UNORM = 77,
    R16G16_SNORM = 78,
    R16G16_USCALED = 79,
    R16G16_SSCALED = 80,
    R16G16_UINT = 81,
    R16G16_SINT = 82,
    R16G16_SFLOAT = 83,
    R16G16B16_UNORM = 84,
    R16G16B16_SNORM = 85,
    R16G16B16_USCALED = 86,
    R16G16B16_SSCALED = 87,
    R16G16B16_UINT = 88,
    R16G16B16_SINT = 89,
    R16G16B16_SFLOAT = 90,
    R16G16B16A16_UNORM = 91,
    R16G16B16A16_SNORM = 92,
    R16G16B16A16_USCALED = 93,
    R16G16B16A16_SSCALED = 94,
    R16G16B16A16_UINT = 95,
    R16G16B16A16_SINT = 96,
    R16G16B16A16_SFLOAT = 97,
    R32_UINT = 98,
    R32_SINT = 99,
    R32_SFLOAT = 100,
    R32G32_UINT = 101,
    R32G32_SINT = 102,
    R32G32_SFLOAT = 103,
    R32G32B32_UINT = 104,
    R32G32B32_SINT = 105,
    R32G32B32_SFLOAT = 106,
    R32G32B32A32_UINT = 107,
    R32G32B32A32_SINT = 108,
    R32G32B32A32_SFLOAT = 109,
    R64_UINT = 110,
    R64_SINT = 111,
    R64_SFLOAT = 112,
    R64G64_UINT = 113,
    R64G64_SINT = 114,
    R64G64_SFLOAT = 115,
    R64G64B64_UINT = 116,
    R64G64B64_SINT = 117,
    R64G64B64_SFLOAT = 118,
    R64G64B64A64_UINT = 119,
    R64G64B64A64_SINT = 120,
    R64G64B64A64_SFLOAT = 121,
    B10G11R11_UFLOAT_PACK32 = 122,
}

impl Format {
    /// The format that holds `len` values of `scalar` without conversion.
    pub(crate) fn of(scalar: Scalar, len: u32) -> Option<Self> {
        let numeric = match scalar {
            Scalar::F16 | Scalar::F32 | Scalar::F64 => "SFLOAT",
            Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => "SINT",
            Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64 => "UINT",
            Scalar::Bool | Scalar::BF16 | Scalar::F8E4M3 | Scalar::F8E5M2 => return None,
        };
        let channels = ["R", "G", "B", "A"].get(..len as usize)?;
        let bits = (scalar.size() * 8).to_string();
        let name = format!("{}{bits}_{numeric}", channels.join(&bits));
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The part of the name that says how the bits are read, such as `UNORM`.
    pub(crate) fn numeric(self) -> &'static str {
        self.name().split('_').nth(1).unwrap_or_default()
    }

    /// The number of channels.
    pub(crate) fn channels(self) -> u32 {
        let channels = self.name().split('_').next().unwrap_or_default();
        channels.matches(char::is_alphabetic).count() as u32
    }

    /// What the host stores: a scalar type and how many of it. A packed format is one `u32`.
    pub(crate) fn storage(self) -> (Scalar, u32) {
        let name = self.name();
        if name.ends_with("PACK32") {
            return (Scalar::U32, 1);
        }
        let [unsigned, signed, float] = match name.as_bytes()[1] {
            b'8' => [Scalar::U8, Scalar::I8, Scalar::U8],
            b'1' => [Scalar::U16, Scalar::I16, Scalar::F16],
            b'3' => [Scalar::U32, Scalar::I32, Scalar::F32],
            _ => [Scalar::U64, Scalar::I64, Scalar::F64],
        };
        let scalar = match self.numeric() {
            "SFLOAT" => float,
            numeric if numeric.starts_with('S') => signed,
            _ => unsigned,
        };
        (scalar, self.channels())
    }
}
