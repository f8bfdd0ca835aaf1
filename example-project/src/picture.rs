//! The picture that is drawn, and its file.

use std::fs::File;
use std::io::BufWriter;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;

/// Writes sRGB pixels with alpha, row by row from the top, as a PNG.
pub fn save(path: &str, pixels: &[u8]) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()
}
