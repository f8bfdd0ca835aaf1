//! What the stages are called.

use super::Stage;
use std::fmt;

/// Each stage, its file extension and its name in prose.
const STAGES: [(Stage, &str, &str); 14] = [
    (Stage::Vertex, "vert", "vertex"),
    (Stage::TessellationControl, "tesc", "tessellation control"),
    (Stage::TessellationEvaluation, "tese", "tessellation evaluation"),
    (Stage::Geometry, "geom", "geometry"),
    (Stage::Task, "task", "task"),
    (Stage::Mesh, "mesh", "mesh"),
    (Stage::Fragment, "frag", "fragment"),
    (Stage::Compute, "comp", "compute"),
    (Stage::RayGeneration, "rgen", "ray generation"),
    (Stage::Intersection, "rint", "intersection"),
    (Stage::AnyHit, "rahit", "any-hit"),
    (Stage::ClosestHit, "rchit", "closest-hit"),
    (Stage::Miss, "rmiss", "miss"),
    (Stage::Callable, "rcall", "callable"),
];

impl Stage {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        STAGES.iter().map(|row| row.0)
    }

    /// The file extension, which is also the name of the generated module.
    pub(crate) fn extension(self) -> &'static str {
        STAGES[self as usize].1
    }

    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        Self::all().find(|stage| stage.extension().eq_ignore_ascii_case(extension))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(STAGES[*self as usize].2)
    }
}
