//! One pass straight onto the window, with Bevy's stock sprite shader: no depth, no second copy.

use bevy::asset::RenderAssetUsages;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::FallbackImage;
use bevy::render::view::ViewUniform;
use bevy::sprite_render::{SpritePipeline, SpritePipelineKey};

use super::textures::{Pixels, Textures};
use super::{Canvas, Quad};
use crate::ui::Layout;

/// What the shader takes for each sprite: three rows of a transform, a colour, and where in the
/// texture it is.
type Instance = [[f32; 4]; 5];

#[derive(Resource)]
pub(super) struct SpritePass {
    pipeline: CachedRenderPipelineId,
    view: BindGroup,
    texture_layout: BindGroupLayout,
    sampler: Sampler,
    instances: RawBufferVec<Instance>,
}

/// A picture on the graphics card.
#[derive(Clone)]
pub(super) struct Uploaded {
    binding: BindGroup,
    /// As baked, however small it was uploaded.
    size: Vec2,
}

fn instance(quad: &Quad, to_screen: Affine2, sheet_size: Vec2) -> Instance {
    let Affine2 { matrix2, translation: centre } = to_screen * quad.transform();
    let (across, down) = (matrix2.x_axis, matrix2.y_axis);
    let (corner, from, size) = (
        centre - (across + down) / 2.0,
        quad.art.pixels.min / sheet_size,
        quad.art.pixels.size() / sheet_size,
    );
    [
        [across.x, down.x, 0.0, corner.x],
        [across.y, down.y, 0.0, corner.y],
        [0.0, 0.0, 1.0, 0.5],
        quad.colour.to_f32_array(),
        [from.x, from.y, size.x, size.y],
    ]
}

impl SpritePass {
    pub fn new(render: &World, format: TextureFormat) -> Option<Self> {
        let (device, cache) =
            (render.resource::<RenderDevice>(), render.resource::<PipelineCache>());
        let key =
            SpritePipelineKey::from_target_format(format) | SpritePipelineKey::from_msaa_samples(1);
        let mut pipeline = render.get_resource::<SpritePipeline>()?.specialize(key);
        (pipeline.depth_stencil, pipeline.primitive.topology) =
            (None, PrimitiveTopology::TriangleStrip);
        // Sprites come already placed on the screen, so the view's first field is the identity.
        let mut contents: Vec<_> =
            Mat4::IDENTITY.to_cols_array().into_iter().flat_map(f32::to_ne_bytes).collect();
        contents.resize(ViewUniform::min_size().get() as usize, 0);
        let view = device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents: &contents,
            usage: BufferUsages::UNIFORM,
        });
        let (unused, linear) = (&render.get_resource::<FallbackImage>()?.d3, FilterMode::Linear);
        let entries = BindGroupEntries::sequential((
            view.as_entire_binding(),
            &unused.texture_view,
            &unused.sampler,
        ));
        Some(Self {
            view: device.create_bind_group(
                None,
                &cache.get_bind_group_layout(&pipeline.layout[0]),
                &entries,
            ),
            texture_layout: cache.get_bind_group_layout(&pipeline.layout[1]),
            sampler: device.create_sampler(&SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                mipmap_filter: MipmapFilterMode::Linear,
                ..default()
            }),
            instances: RawBufferVec::new(BufferUsages::VERTEX),
            pipeline: cache.queue_render_pipeline(pipeline),
        })
    }

    pub fn is_ready(&self, render: &World) -> bool {
        render.resource::<PipelineCache>().get_render_pipeline(self.pipeline).is_some()
    }

    fn upload(&self, render: &World, pixels: Pixels) -> Uploaded {
        let device = render.resource::<RenderDevice>();
        let size = Extent3d {
            width: pixels.width as u32,
            height: pixels.height as u32,
            depth_or_array_layers: 1,
        };
        let descriptor = TextureDescriptor {
            mip_level_count: pixels.levels,
            ..texture(size, TextureFormat::Rgba8UnormSrgb, TextureUsages::TEXTURE_BINDING)
        };
        let view = device
            .create_texture_with_data(render.resource(), &descriptor, default(), &pixels.rgba)
            .create_view(&default());
        let binding = device.create_bind_group(
            None,
            &self.texture_layout,
            &BindGroupEntries::sequential((&view, &self.sampler)),
        );
        Uploaded { binding, size: (uvec2(size.width, size.height) << pixels.halvings).as_vec2() }
    }

    pub fn draw(&mut self, main: &mut World, render: &World, target: &TextureView) {
        main.resource_mut::<Textures>().upload_with(|pixels| self.upload(render, pixels));
        let (canvas, textures, view) = (
            main.resource::<Canvas>(),
            main.resource::<Textures>(),
            main.resource::<Layout>().view,
        );
        let (device, queue) = (render.resource::<RenderDevice>(), render.resource::<RenderQueue>());
        let to_screen = Affine2::from_scale(vec2(2.0, -2.0) / view.size())
            * Affine2::from_translation(-view.center());
        let batches = || {
            canvas
                .quads
                .chunk_by(|a, b| a.art.sheet == b.art.sheet)
                .filter_map(|quads| Some((quads, textures.get(quads[0].art.sheet)?)))
        };
        self.instances.clear();
        self.instances.extend(batches().flat_map(|(quads, sheet)| {
            quads.iter().map(|quad| instance(quad, to_screen, sheet.size))
        }));
        // With room to spare, so that the buffer is not made again as effects come and go.
        self.instances.reserve(self.instances.len().next_power_of_two().max(1_024), device);
        self.instances.write_buffer(device, queue);

        let mut encoder = device.create_command_encoder(&default());
        let ops = Operations {
            load: LoadOp::Clear(canvas.background.with_alpha(1.0).into()),
            store: StoreOp::Store,
        };
        let attachments = [Some(RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops,
        })];
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &attachments,
            ..default()
        });
        if let (Some(pipeline), Some(instances)) = (
            render.resource::<PipelineCache>().get_render_pipeline(self.pipeline),
            self.instances.buffer(),
        ) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &*self.view, &[0]);
            pass.set_vertex_buffer(0, *instances.slice(..));
            let mut first = 0;
            for (quads, sheet) in batches() {
                pass.set_bind_group(1, &*sheet.binding, &[]);
                pass.draw(0..4, first..first + quads.len() as u32);
                first += quads.len() as u32;
            }
        }
        drop(pass);
        queue.submit([encoder.finish()]);
    }

    /// Draws the frame again and waits for its pixels.
    pub fn draw_to_picture(
        &mut self,
        main: &mut World,
        render: &World,
        size: UVec2,
        format: TextureFormat,
    ) -> Image {
        let device = render.resource::<RenderDevice>();
        let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let target = device.create_texture(&texture(
            extent,
            format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        ));
        self.draw(main, render, &target.create_view(&default()));
        let (row, usage) = (
            RenderDevice::align_copy_bytes_per_row(size.x as usize * 4),
            BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        );
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: (row * size.y as usize) as u64,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&default());
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row as u32), ..default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            extent,
        );
        render.resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, drop);
        device.poll(PollType::wait_indefinitely()).ok();
        let pixels = buffer
            .slice(..)
            .get_mapped_range()
            .chunks(row)
            .flat_map(|row| &row[..size.x as usize * 4])
            .copied()
            .collect();
        Image::new(extent, TextureDimension::D2, pixels, format, RenderAssetUsages::MAIN_WORLD)
    }
}

fn texture(
    size: Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
