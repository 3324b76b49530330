//! `Reflect` for a graph's data. Generated code always asks for it, and gets nothing without the feature.

/// Reflects a generated type, given the path that scenes know its module by, its own path, and its declaration again.
#[cfg(feature = "reflect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __reflect {
    ($module:literal, $path:path, $($declaration:tt)*) => {
        const _: () = {
            use $crate::__generated::bevy::reflection::*;
            use $path;
            bevy_reflect::impl_reflect!(#[type_path = $module] $($declaration)*);
        };
    };
    (register $($component:ty),* => $app:ident) => {
        $($app.register_type::<$component>();)*
    };
}

#[cfg(not(feature = "reflect"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __reflect {
    ($($anything:tt)*) => {};
}

/// What a field of one of usgraph's own types is reflected as.
#[cfg(feature = "reflect")]
#[allow(missing_docs, reason = "hidden")]
pub mod remote {
    use bevy_reflect::reflect_remote;

    #[reflect_remote(usgraph::Name)]
    pub struct Name {
        pub low: i32,
        pub high: i32,
    }

    #[reflect_remote(usgraph::Rotator)]
    pub struct Rotator {
        pub pitch: f32,
        pub yaw: f32,
        pub roll: f32,
    }
}
