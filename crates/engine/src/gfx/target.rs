//! What is drawn on: a window, or a page's canvas.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_window::Window;
use wgpu::{Instance, InstanceDescriptor, Surface};

#[cfg(target_family = "wasm")]
pub use browser::{PageCanvas, Target};
#[cfg(not(target_family = "wasm"))]
pub use native::Target;

#[cfg(not(target_family = "wasm"))]
mod native {
    use bevy::winit::DisplayHandleWrapper;
    use bevy_window::RawHandleWrapper;

    use super::*;

    #[derive(SystemParam)]
    pub struct Target<'w, 's> {
        window: Query<'w, 's, (&'static Window, &'static RawHandleWrapper)>,
        display: Res<'w, DisplayHandleWrapper>,
    }

    impl Target<'_, '_> {
        /// None while Android has taken the window away.
        pub fn size(&self) -> Option<UVec2> {
            Some(self.window.single().ok()?.0.physical_size())
        }

        pub fn descriptor(&self) -> InstanceDescriptor {
            InstanceDescriptor::new_with_display_handle(Box::new(self.display.0.clone()))
        }

        pub fn surface(&self, instance: &Instance) -> Result<Surface<'static>, String> {
            let (_, handle) = self.window.single().map_err(|error| error.to_string())?;
            // SAFETY: the renderer is a non-send resource, so this is the thread that made the window.
            instance
                .create_surface(unsafe { handle.get_handle() })
                .map_err(|error| error.to_string())
        }
    }
}

#[cfg(target_family = "wasm")]
mod browser {
    use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle};

    use super::*;

    pub struct PageCanvas(pub web_sys::HtmlCanvasElement);

    #[derive(Debug)]
    struct Page;

    impl HasDisplayHandle for Page {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Ok(DisplayHandle::web())
        }
    }

    #[derive(SystemParam)]
    pub struct Target<'w, 's> {
        window: Query<'w, 's, &'static Window>,
        canvas: NonSend<'w, PageCanvas>,
    }

    impl Target<'_, '_> {
        pub fn size(&self) -> Option<UVec2> {
            Some(self.window.single().ok()?.physical_size())
        }

        pub fn descriptor(&self) -> InstanceDescriptor {
            InstanceDescriptor::new_with_display_handle(Box::new(Page))
        }

        pub fn surface(&self, instance: &Instance) -> Result<Surface<'static>, String> {
            instance
                .create_surface(wgpu::SurfaceTarget::Canvas(self.canvas.0.clone()))
                .map_err(|error| error.to_string())
        }
    }
}
