//! Hands the canvas to Bevy's sprite pipeline, set up to ask the least of a phone's driver.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::math::{Affine2, Affine3A, Vec3A};
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::settings::{
    InstanceFlags, MemoryHints, WgpuLimits, WgpuSettings, WgpuSettingsPriority,
};
use bevy::render::{Extract, RenderApp};
use bevy::sprite_render::{ExtractedSprite, ExtractedSpriteKind, ExtractedSprites, SpriteSystems};

use super::Canvas;
pub use super::textures::Textures;
use crate::Frame;
use crate::ui::Layout;

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(keep_going));
    app.add_systems(Update, (super::textures::load, set_background).in_set(Frame::Finish));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    let carrier =
        Carrier(app.world_mut().spawn((Sprite::sized(Vec2::ZERO), NoFrustumCulling)).id());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(carrier);
        render_app.add_systems(ExtractSchedule, extract.after(SpriteSystems::ExtractSprites));
    }
}

/// WebGL2's limits rule out compute shaders, which some phone drivers abort on.
pub fn gpu_settings() -> WgpuSettings {
    let limits =
        WgpuLimits { max_texture_dimension_2d: 8_192, ..WgpuLimits::downlevel_webgl2_defaults() };
    WgpuSettings {
        priority: WgpuSettingsPriority::WebGL2,
        limits,
        instance_flags: InstanceFlags::empty(),
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    }
}

/// Bevy would quit on any error.
fn keep_going(error: &RenderError, main_world: &mut World, _: &mut World) -> RenderErrorPolicy {
    if error.ty != ErrorType::DeviceLost {
        return RenderErrorPolicy::Ignore;
    }
    main_world.resource_mut::<Textures>().forget();
    RenderErrorPolicy::Recover(gpu_settings().into())
}

fn set_background(canvas: Res<Canvas>, mut clear: ResMut<ClearColor>) {
    clear.0 = canvas.background.into();
}

/// The one sprite entity. Bevy draws only for visible entities, so every quad is drawn as this.
#[derive(Resource)]
struct Carrier(Entity);

fn extract(
    mut commands: Commands,
    mut sprites: ResMut<ExtractedSprites>,
    // Bevy tells sprites apart by render entity, so each quad borrows an empty one.
    mut keys: Local<Vec<Entity>>,
    carrier: Res<Carrier>,
    scene: Extract<(Res<Canvas>, Res<Textures>, Res<Layout>)>,
) {
    let (canvas, textures, layout) = &*scene;
    while keys.len() < canvas.quads.len() {
        keys.push(commands.spawn_empty().id());
    }
    let to_world = Affine2::from_scale(vec2(layout.scale, -layout.scale))
        * Affine2::from_translation(-layout.view.center());
    sprites.sprites.clear();
    for (depth, (quad, &key)) in canvas.quads.iter().zip(&keys).enumerate() {
        let Some((image, scale)) = textures.get(quad.art.sheet).filter(|_| quad.colour.alpha > 0.0)
        else {
            continue;
        };
        let Affine2 { matrix2, translation } = to_world * quad.transform();
        let (across, up) = (matrix2.x_axis.extend(0.0), -matrix2.y_axis.extend(0.0));
        let transform = Affine3A::from_cols(
            across.into(),
            up.into(),
            Vec3A::Z,
            translation.extend(depth as f32 * 0.01).into(),
        );
        let pixels = Rect { min: quad.art.pixels.min * scale, max: quad.art.pixels.max * scale };
        sprites.sprites.push(ExtractedSprite {
            main_entity: carrier.0,
            render_entity: key,
            transform: transform.into(),
            color: quad.colour,
            image_handle_id: image,
            flip_x: false,
            flip_y: false,
            kind: ExtractedSpriteKind::Single {
                anchor: Vec2::ZERO,
                rect: Some(pixels),
                scaling_mode: None,
                custom_size: Some(Vec2::ONE),
            },
        });
    }
}
