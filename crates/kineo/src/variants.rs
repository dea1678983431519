//! Lists of an enum's variants that cannot fall out of date.

/// A slice of an enum's variants. It does not compile if one is left out.
macro_rules! every_variant {
    ($($variant:path),+ $(,)?) => {{
        let _is_exhaustive = |value| match value {
            $($variant => ()),+
        };
        &[$($variant),+]
    }};
}
