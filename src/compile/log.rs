//! Reads the log of a compiler.

use crate::diagnostic::{Diagnostic, Severity};

/// The errors and warnings of a log, each with the file's name as the compiler wrote it. Lines may
/// read `file:line:column: error: text`, with or without the numbers, or `ERROR: file:line: text`.
/// Other lines are passed over.
pub(crate) fn parse(log: &str) -> Vec<Diagnostic> {
    log.lines().filter_map(parse_line).collect()
}

fn parse_line(line: &str) -> Option<Diagnostic> {
    let (severity, place, text) = prefixed(line).or_else(|| infixed(line))?;
    let text = text.trim();
    if text.ends_with("No code generated.") || text.ends_with(": compilation terminated") {
        return None;
    }
    let mut diagnostic = Diagnostic { severity, ..Diagnostic::error(text) };
    let mut name = place;
    for _ in 0..2 {
        if let Some((rest, number)) = name.rsplit_once(':')
            && let Ok(number) = number.parse()
        {
            (name, diagnostic.column, diagnostic.line) = (rest, diagnostic.line, Some(number));
        }
    }
    Some(if name.is_empty() { diagnostic } else { diagnostic.in_file(name) })
}

/// The form of glslang.
fn prefixed(line: &str) -> Option<(Severity, &str, &str)> {
    let (label, rest) = line.split_once(": ")?;
    let severity = match label {
        "ERROR" | "INTERNAL ERROR" | "UNIMPLEMENTED" => Severity::Error,
        "WARNING" => Severity::Warning,
        _ => return None,
    };
    let ends_in_number = |place: &str| {
        place.rsplit_once(':').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    Some(match rest.match_indices(": ").find(|(at, _)| ends_in_number(&rest[..*at])) {
        Some((at, _)) => (severity, &rest[..at], &rest[at + 2..]),
        None => (severity, "", rest),
    })
}

/// The form of C compilers.
fn infixed(line: &str) -> Option<(Severity, &str, &str)> {
    const LABELS: [(&str, Severity); 3] = [
        ("error: ", Severity::Error),
        ("fatal error: ", Severity::Error),
        ("warning: ", Severity::Warning),
    ];
    let starts = line.match_indices(": ").map(|(at, _)| (at, at + 2));
    [(0, 0)].into_iter().chain(starts).find_map(|(end, start)| {
        LABELS.iter().find_map(|(label, severity)| {
            Some((*severity, &line[..end], line[start..].strip_prefix(label)?))
        })
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_forms_are_read() {
        let log = "ERROR: a: b.glsl:3: 'x' : error: bad \nERROR: 2 compilation errors.  No code generated.\n\
                   WARNING: Linking: odd\nC:/a.hlsl:4:7: fatal error: gone\n   ^\nb.vert: warning: hm\n\
                   error: plain\n1 error generated.";
        let read: Vec<_> = super::parse(log)
            .iter()
            .map(|d| {
                format!("{:?} {:?} {:?} {:?} {}", d.severity, d.path, d.line, d.column, d.message)
            })
            .collect();
        let expected = [
            "Error Some(\"a: b.glsl\") Some(3) None 'x' : error: bad",
            "Warning None None None Linking: odd",
            "Error Some(\"C:/a.hlsl\") Some(4) Some(7) gone",
            "Warning Some(\"b.vert\") None None hm",
            "Error None None None plain",
        ];
        assert_eq!(read, expected);
    }
}
