//! Follows the relative links of the pages.

use crate::markdown::{Page, pages};

fn targets(page: &Page) -> impl Iterator<Item = &str> {
    let outside_code = page.prose().flat_map(|line| line.split('`').step_by(2));
    outside_code.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next())
}

/// The anchors that code hosts give to the headings.
fn anchors(page: &Page) -> impl Iterator<Item = String> {
    page.prose().filter(|line| line.starts_with('#')).map(|line| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
    })
}

fn leads_somewhere(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    path.exists() && (anchor.is_empty() || anchors(&Page::read(&path)).any(|own| own == anchor))
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let (mut followed, mut broken) = (0, Vec::new());
    for page in &pages() {
        for target in targets(page).filter(|target| !target.contains("://")) {
            followed += 1;
            if !leads_somewhere(page, target) {
                broken.push(format!("{}: {target}", page.path.display()));
            }
        }
    }
    assert!(followed > 0 && broken.is_empty(), "{broken:#?}");
}
