//! Lists of things that have a file each.

/// Declares the module of each constant, and lists the constants in their order as `ALL`.
macro_rules! listed {
    ($kind:ty: $($module:ident::$item:ident,)*) => {
        $(mod $module;)*
        $(pub(crate) use self::$module::$item;)*
        pub(crate) const ALL: &[&$kind] = &[$(&$item),*];
    };
}

pub(crate) use listed;
