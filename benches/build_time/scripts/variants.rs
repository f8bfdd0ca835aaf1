// Each row of `variants.tsv` is a file, the name of a variant, and its defines as `NAME=value`.

use shaderbind::{Build, Optimize};
use std::collections::BTreeSet;

fn main() {
    let list = std::fs::read_to_string("variants.tsv").unwrap();
    let mut build = Build::new();
    let mut files = BTreeSet::new();
    for row in list.lines() {
        let cells: Vec<&str> = row.split('\t').collect();
        if files.insert(cells[0]) {
            build.file(format!("shaders/{}", cells[0]));
        }
        build.variant(cells[0], cells[1], |options| {
            for (name, value) in cells[2..].iter().filter_map(|define| define.split_once('=')) {
                options.define(name, value);
            }
            options
        });
    }
    build.optimize(Optimize::Performance).compile();
}
