//! A graphics device on one backend, and the window's surface on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::tasks::block_on;
use wgpu::*;

use super::target::Target;

/// In the order that they are tried.
pub const BACKENDS: &[Backends] =
    if cfg!(target_family = "wasm") { &[Backends::GL] } else { &[Backends::PRIMARY, Backends::GL] };

/// WebGL2's, which have no compute shaders for a phone's driver to abort on. A screen may be larger
/// than their 2,048 pixels, so sizes are whatever the adapter offers.
pub fn limits_for(adapter: Limits) -> Limits {
    Limits::downlevel_webgl2_defaults().or_worse_values_from(&adapter).using_resolution(adapter)
}

pub(super) struct Gpu {
    /// First, so that it is dropped before its device.
    surface: Option<Surface<'static>>,
    /// What the surface was last set up for; none if it must be again.
    size: Option<UVec2>,
    instance: Instance,
    adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    pub format: TextureFormat,
    pub is_software: bool,
    broken: Arc<AtomicBool>,
}

impl Gpu {
    pub fn open(backends: Backends, target: &Target) -> Result<Self, String> {
        let instance = Instance::new(InstanceDescriptor {
            backends,
            flags: InstanceFlags::empty(),
            ..target.descriptor()
        });
        let surface = target.surface(&instance)?;
        let options = RequestAdapterOptions { compatible_surface: Some(&surface), ..default() };
        let adapter =
            block_on(instance.request_adapter(&options)).map_err(|error| error.to_string())?;
        let wanted = DeviceDescriptor {
            required_limits: limits_for(adapter.limits()),
            memory_hints: MemoryHints::MemoryUsage,
            ..default()
        };
        let (device, queue) =
            block_on(adapter.request_device(&wanted)).map_err(|error| error.to_string())?;
        let offered = surface.get_capabilities(&adapter).formats;
        use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
        let format = [Rgba8UnormSrgb, Bgra8UnormSrgb, Rgba8Unorm, Bgra8Unorm]
            .into_iter()
            .find(|format| offered.contains(format))
            .ok_or("the window takes no 8-bit colour")?;

        // wgpu would panic on an error.
        let broken = Arc::new(AtomicBool::new(false));
        let (on_error, on_loss) = (broken.clone(), broken.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            if !on_error.swap(true, Ordering::Relaxed) {
                log::warn!("graphics: {error}");
            }
        }));
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        let is_software = adapter.get_info().device_type == DeviceType::Cpu;
        Ok(Self {
            surface: Some(surface),
            is_software,
            size: None,
            instance,
            adapter,
            device,
            queue,
            format,
            broken,
        })
    }

    /// The device was lost or reported an error, and nothing more can be expected of it.
    pub fn is_broken(&self) -> bool {
        self.broken.load(Ordering::Relaxed)
    }

    pub fn about(&self) -> AdapterInfo {
        self.adapter.get_info()
    }

    /// Android takes the window away while the game is in the background.
    pub fn drop_surface(&mut self) {
        (self.surface, self.size) = (None, None);
    }

    /// None if there is nothing to draw on just now.
    pub fn next_frame(
        &mut self,
        target: &Target,
        size: UVec2,
    ) -> Result<Option<SurfaceTexture>, String> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(target.surface(&self.instance)?),
        };
        let size = size.min(UVec2::splat(self.device.limits().max_texture_dimension_2d));
        if self.size.replace(size) != Some(size) {
            let usual = surface
                .get_default_config(&self.adapter, size.x, size.y)
                .ok_or("the window cannot be drawn on")?;
            let config = SurfaceConfiguration {
                format: self.format,
                present_mode: PresentMode::Fifo,
                // One frame in flight, so that a tap shows sooner.
                desired_maximum_frame_latency: 1,
                ..usual
            };
            surface.configure(&self.device, &config);
        }
        if self.broken.load(Ordering::Relaxed) {
            return Err("the device has failed".to_owned());
        }
        match surface.get_current_texture() {
            // Android calls every frame of a rotated screen suboptimal; a new size is seen above.
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.size = None,
            CurrentSurfaceTexture::Lost => self.drop_surface(),
            CurrentSurfaceTexture::Validation => return Err("the surface was refused".to_owned()),
        }
        Ok(None)
    }
}
