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
