//! The art against the rules.

use donut_engine::gfx::gpu::limits_for;
use donut_engine::gfx::{Art, Picture};
use donut_liveops::config::KEYS;
use donut_liveops::config::value::Kind;
use donut_progress::catalogue::{BOSSES, CANDIES, FLAVOURS};
use hit_the_donut::look::art::{self, PICTURES};
use hit_the_donut::stage::{BURIED, RADIUS};

use super::*;

#[test]
fn any_two_candies_touch_at_the_widest_clash_that_config_allows() {
    let Some(Kind::Number(_, widest)) =
        KEYS.iter().find(|key| key.name == "throw.hit_width_degrees").map(|key| key.kind)
    else {
        panic!()
    };
    let atlas = Picture::from_png(PICTURES[0].2).unwrap();
    // `point` is in the donut's space, and the candy is stuck at the top, turned by `angle`.
    let is_solid = |candy: Art, angle: f32, point: Vec2| {
        let local = Vec2::from_angle(-angle).rotate(point) + Vec2::Y * BURIED;
        let pixel = (candy.pixels.min
            + (local - candy.view.min) / candy.view.size() * candy.pixels.size())
        .as_uvec2();
        candy.view.contains(local)
            && atlas.rgba[4 * (pixel.y * atlas.width + pixel.x) as usize + 3] > 127
    };
    let between: Vec<_> = (0..100)
        .flat_map(|x| (0..170).map(move |y| vec2(x as f32 / 2.0 - 10.0, -RADIUS - y as f32 / 2.0)))
        .collect();
    for (left, right) in
        CANDIES.iter().flat_map(|left| CANDIES.iter().map(move |right| (left.0, right.0)))
    {
        let (first, second) = (art::candy(left), art::candy(right));
        let touches = |&point: &Vec2| {
            is_solid(first, 0.0, point) && is_solid(second, (widest as f32).to_radians(), point)
        };
        assert!(between.iter().any(touches), "{left} and {right}");
    }
}

#[test]
fn every_flavour_and_boss_has_its_own_pictures() {
    let donuts = FLAVOURS.into_iter().chain(BOSSES).map(art::donut);
    let sheets: Vec<_> = donuts.chain(BOSSES.map(art::face)).map(|art| art.sheet).collect();
    assert!(sheets.iter().enumerate().all(|(place, sheet)| !sheets[..place].contains(sheet)));
}

#[test]
fn the_renderer_asks_for_no_compute() {
    let limits = limits_for(wgpu::Limits::default());
    assert_eq!(
        (limits.max_compute_workgroups_per_dimension, limits.max_storage_buffers_per_shader_stage),
        (0, 0)
    );
}

#[test]
fn the_weakest_gles_3_device_is_enough() {
    let weakest = wgpu::Limits::downlevel_webgl2_defaults();
    for side in [2_048, 4_096] {
        let adapter = wgpu::Limits {
            max_texture_dimension_1d: side,
            max_texture_dimension_2d: side,
            ..weakest.clone()
        };
        assert!(limits_for(adapter.clone()).check_limits(&adapter));
    }
    for (_, name, png) in PICTURES {
        let Picture { width, height, rgba } = Picture::from_png(png).unwrap();
        assert!(width.max(height) <= weakest.max_texture_dimension_2d, "{name}");
        assert_eq!(rgba.len() as u32, 4 * width * height, "{name} is RGBA");
    }
}
