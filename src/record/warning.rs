//! A warning as lines.

use super::{Line, write_line};
use crate::diagnostic::Diagnostic;
use std::path::{Path, PathBuf};

pub(crate) fn write_warning(
    out: &mut String,
    warning: &Diagnostic,
    spell: &dyn Fn(&Path) -> String,
) {
    let Diagnostic { severity: _, message, path, line, column, source_line, notes, help } = warning;
    write_line(out, "  warning", message);
    path.iter().for_each(|path| write_line(out, "    in", &spell(path)));
    line.iter().for_each(|line| write_line(out, "    line", &line.to_string()));
    column.iter().for_each(|column| write_line(out, "    column", &column.to_string()));
    source_line.iter().for_each(|text| write_line(out, "    quote", text));
    notes.iter().for_each(|note| write_line(out, "    remark", note));
    help.iter().for_each(|help| write_line(out, "    help", help));
}

/// Starts a warning or adds to the last one. It gives `None` for a line that does neither.
pub(crate) fn read_warning(
    warnings: &mut Vec<Diagnostic>,
    (keyword, value): &Line,
    unspell: &dyn Fn(&str) -> Option<PathBuf>,
) -> Option<()> {
    match *keyword {
        "warning" => warnings.push(Diagnostic::warning(&**value)),
        "in" => warnings.last_mut()?.path = Some(unspell(value)?),
        "line" => warnings.last_mut()?.line = Some(value.parse().ok()?),
        "column" => warnings.last_mut()?.column = Some(value.parse().ok()?),
        "quote" => warnings.last_mut()?.source_line = Some(value.to_string()),
        "remark" => warnings.last_mut()?.notes.push(value.to_string()),
        "help" => warnings.last_mut()?.help = Some(value.to_string()),
        _ => return None,
    }
    Some(())
}
