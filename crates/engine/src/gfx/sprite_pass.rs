//! One pass and one pipeline, straight onto the window: no depth, no second copy.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::math::Affine2;
use bevy::prelude::*;
use wgpu::util::DeviceExt;
use wgpu::*;

use super::gpu::Gpu;
use super::textures::{Pixels, Textures};
use super::{Canvas, Picture, Quad};

/// As `place` in the shader takes them: two sides, a corner, a colour and a part of the texture.
type Sprite = [f32; 14];
const ATTRIBUTES: [VertexAttribute; 4] =
    vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4];
const FIRST_CAPACITY: usize = 1_024;

pub(super) struct SpritePass {
    pipeline: RenderPipeline,
    sampler: Sampler,
    buffer: Buffer,
    sprites: Vec<Sprite>,
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub canvas: &'a Canvas,
    pub textures: &'a Textures,
    /// The part of the canvas that fills the window.
    pub view: Rect,
}

/// A picture on the graphics card.
#[derive(Clone)]
pub(super) struct Uploaded {
    binding: BindGroup,
    /// As baked, however small it was uploaded.
    size: Vec2,
}

fn sprite(quad: &Quad, to_screen: Affine2, sheet_size: Vec2) -> Sprite {
    let Affine2 { matrix2, translation: centre } = to_screen * quad.transform();
    let (across, down) = (matrix2.x_axis, matrix2.y_axis);
    let corner = centre - (across + down) / 2.0;
    let (from, size) = (quad.art.pixels.min / sheet_size, quad.art.pixels.size() / sheet_size);
    let LinearRgba { red, green, blue, alpha } = quad.colour;
    [
        across.x, across.y, down.x, down.y, corner.x, corner.y, red, green, blue, alpha, from.x,
        from.y, size.x, size.y,
    ]
}

fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn texture(size: UVec2, format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

impl SpritePass {
    pub fn new(gpu: &Gpu) -> Self {
        let module = &gpu.device.create_shader_module(include_wgsl!("sprite.wgsl"));
        let sprites = VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: VertexStepMode::Instance,
            attributes: &ATTRIBUTES,
        };
        let target =
            ColorTargetState { blend: Some(BlendState::ALPHA_BLENDING), ..gpu.format.into() };
        let pipeline = gpu.device.create_render_pipeline(&RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: default(),
                buffers: &[sprites],
            },
            fragment: Some(FragmentState {
                module,
                entry_point: Some(if gpu.format.is_srgb() { "paint" } else { "paint_encoded" }),
                compilation_options: default(),
                targets: &[Some(target)],
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            depth_stencil: None,
            multisample: default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = gpu.device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            ..default()
        });
        let buffer = buffer(gpu, FIRST_CAPACITY * size_of::<Sprite>(), BufferUsages::VERTEX);
        Self { pipeline, sampler, buffer, sprites: Vec::with_capacity(FIRST_CAPACITY) }
    }

    pub fn upload(&self, gpu: &Gpu, pixels: Pixels) -> Uploaded {
        let size = uvec2(pixels.width as u32, pixels.height as u32);
        let descriptor = TextureDescriptor {
            mip_level_count: pixels.levels,
            ..texture(size, TextureFormat::Rgba8UnormSrgb, TextureUsages::TEXTURE_BINDING)
        };
        let texture =
            gpu.device.create_texture_with_data(&gpu.queue, &descriptor, default(), &pixels.rgba);
        let binding = gpu.device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                BindGroupEntry {
                    binding: 0,
                    resource: BindingResource::TextureView(&texture.create_view(&default())),
                },
                BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&self.sampler) },
            ],
        });
        Uploaded { binding, size: (size << pixels.halvings).as_vec2() }
    }

    pub fn draw(&mut self, gpu: &Gpu, Scene { canvas, textures, view }: Scene, target: &Texture) {
        let to_screen = Affine2::from_scale(vec2(2.0, -2.0) / view.size())
            * Affine2::from_translation(-view.center());
        let batches = || {
            canvas.batches().filter_map(|quads| Some((quads, textures.get(quads[0].art.sheet)?)))
        };
        self.sprites.clear();
        self.sprites.extend(batches().flat_map(|(quads, sheet)| {
            quads.iter().map(|quad| sprite(quad, to_screen, sheet.size))
        }));
        let bytes: &[u8] = bytemuck::cast_slice(&self.sprites);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = buffer(gpu, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);

        let background = if gpu.format.is_srgb() {
            canvas.background.to_f32_array()
        } else {
            Srgba::from(canvas.background).to_f32_array()
        };
        let [r, g, b, _] = background.map(f64::from);
        let ops = Operations {
            load: LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: StoreOp::Store,
        };
        let rows = canvas
            .clip
            .map(|y| ((y - view.min.y) / view.height()).clamp(0.0, 1.0) * target.height() as f32);
        let view = &target.create_view(&default());
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        let mut first = 0;
        for (quads, sheet) in batches() {
            let [top, bottom] =
                if quads[0].is_clipped { rows.map(|row| row as u32) } else { [0, target.height()] };
            pass.set_scissor_rect(0, top, target.width(), bottom.saturating_sub(top));
            pass.set_bind_group(0, &sheet.binding, &[]);
            pass.draw(0..4, first..first + quads.len() as u32);
            first += quads.len() as u32;
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Draws a scene off screen. A browser hands the pixels over only in a later frame.
    pub fn draw_to_picture(&mut self, gpu: &Gpu, scene: Scene, size: UVec2) -> Developing {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = gpu.device.create_texture(&texture(size, gpu.format, usage));
        self.draw(gpu, scene, &target);
        let row = (size.x * 4).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = buffer(gpu, (row * size.y) as usize, BufferUsages::MAP_READ);
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row), ..default() };
        let mut encoder = gpu.device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        let is_ready = Arc::new(AtomicBool::new(false));
        let flag = is_ready.clone();
        buffer
            .slice(..)
            .map_async(MapMode::Read, move |result| flag.store(result.is_ok(), Ordering::Release));
        Developing { buffer, size, row: row as usize, is_ready }
    }
}

/// A picture on its way back from the graphics card.
pub(super) struct Developing {
    buffer: Buffer,
    size: UVec2,
    row: usize,
    is_ready: Arc<AtomicBool>,
}

impl Developing {
    pub fn picture(&self, gpu: &Gpu) -> Option<Picture> {
        gpu.device
            .poll(PollType::Poll)
            .ok()
            .filter(|_| self.is_ready.load(Ordering::Acquire) && !gpu.is_broken())?;
        let is_bgr = gpu.format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let rows = self.buffer.slice(..).get_mapped_range();
        let pixels =
            rows.chunks(self.row).flat_map(|row| &row.as_chunks().0[..self.size.x as usize]);
        let rgba = pixels
            .flat_map(|&[r, g, b, _]| if is_bgr { [b, g, r, u8::MAX] } else { [r, g, b, u8::MAX] })
            .collect();
        Some(Picture { width: self.size.x, height: self.size.y, rgba })
    }
}
