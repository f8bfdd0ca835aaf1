#!/usr/bin/env bash
# Installs what the tests need, then runs every lint and every test that needs no outside folder.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/tools.sh

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

feature_sets=("" "--no-default-features" "--no-default-features --features shaderc" "--all-features")

step cargo fetch --locked
step cargo fmt --all --check
for features in "${feature_sets[@]}"; do
    step cargo clippy --locked --all-targets $features -- -D warnings
done
for feature in wgsl reload serde cli; do
    step cargo check --locked --no-default-features --features $feature
done
step cargo clippy --locked --workspace --all-targets -- -D warnings
step env RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps --all-features
step cargo package --locked --allow-dirty --no-default-features

for features in "${feature_sets[@]}"; do
    step cargo test --locked $features
done
step cargo test --locked --all-features --tests -- --ignored slang clippy_has_no_warning

# The consumer crates. Those that draw and compute run on the system's Vulkan driver.
consumers=(--workspace --exclude shaderbind --features example-project/watch)
step cargo test --locked "${consumers[@]}"
step on_newer_driver cargo test --locked "${consumers[@]}" --tests -- --ignored modern:: an_array_has_the_count
step cargo test --locked -p layouts --features wgsl,hlsl,bytemuck,glam
# Debian 12's validation layer does not know Slang as a source language.
step on_newer_driver cargo test --locked -p layouts --features hlsl,slang
