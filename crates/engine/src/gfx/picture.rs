//! Pixels to and from PNG.

use std::io::Cursor;

/// Eight bits each of sRGB and alpha, from the top row down.
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// For the baked pictures, which are all in colour.
    pub fn from_png(png: &[u8]) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let mut rgba = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let png::OutputInfo { width, height, .. } = reader.next_frame(&mut rgba)?;
        Ok(Self { width, height, rgba })
    }

    /// A browser's pictures, which are a third of the size.
    #[cfg(target_family = "wasm")]
    pub fn from_webp(webp: &[u8]) -> Option<Self> {
        let mut decoder = image_webp::WebPDecoder::new(Cursor::new(webp))
            .ok()
            .filter(|decoder| decoder.has_alpha())?;
        let (width, height) = decoder.dimensions();
        let mut rgba = vec![0; decoder.output_buffer_size()?];
        decoder.read_image(&mut rgba).ok().map(|()| Self { width, height, rgba })
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba))
            .expect("it has a pixel for each place");
        bytes
    }
}
